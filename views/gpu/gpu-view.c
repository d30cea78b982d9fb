/* Where the time of each GPU goes, as a whole or step by step. */
#include "core/i18n.h"
#include "core/statistics.h"
#include "views/gpu/common.h"

static const SlChoice groupings[] = {{"gpu", N_("By GPU")}, {"step", N_("By step")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    SL_LOOP_OPTION,
    {NULL},
};

typedef struct {
  const SlKernels *kernels;
  const SlLoop *loop; /* NULL unless it is by step. */
} Subject;

static GArray *measure(const SlRequest *request, Subject *subject, GError **error) {
  *subject = (Subject){sl_require_kernels(request, error)};
  if (!subject->kernels)
    return NULL;
  if (sl_options_get_choice(request->options, "by", groupings) == 0)
    return sl_gpu_times(request->trace, subject->kernels, request->filter);
  subject->loop = sl_loop_get(request->trace, request->options, request->job, error);
  return subject->loop ? sl_gpu_step_times(request->trace, subject->kernels, request->filter, subject->loop)
                       : NULL;
}

static void add_row(SlTable *table, const SlGpuTime *time) {
  const SlTrace *trace = sl_table_trace(table);
  const SlThread *stream = &trace->threads[time->stream];
  SlPlace place = sl_gpu_time_place(trace, time);
  g_autofree char *name = sl_gpu_name(stream);
  sl_table_add_row(table, &place);
  sl_table_put_integer(table, stream->process->number);
  sl_table_put_integer(table, stream->device);
  sl_table_put_text(table, name);
  if (time->step != SL_NONE) {
    sl_table_put_integer(table, time->step);
    sl_table_put_real(table, sl_trace_moment(trace, time->range.from));
  }
  const SlTicks parts[] = {time->span,
                           time->compute,
                           time->communication,
                           time->exposed_communication,
                           time->communication - time->exposed_communication,
                           time->memory,
                           time->exposed_memory,
                           time->idle};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    sl_table_put_ticks(table, parts[i]);
  sl_table_put_real(table, sl_ratio((double)time->idle, (double)time->span));
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn names[] = {
      {"process", N_("Process"), SL_COLUMN_ID},   {"gpu", N_("GPU"), SL_COLUMN_ID},
      {"name", N_("Name"), SL_COLUMN_TEXT},       {"iteration", N_("Step"), SL_COLUMN_ID},
      {"start_s", N_("Start"), SL_COLUMN_MOMENT},
  };
  static const SlColumn parts[] = {
      {"span_s", N_("Span"), SL_COLUMN_SECONDS},
      {"compute_s", N_("Computation"), SL_COLUMN_SECONDS},
      {"communication_s", N_("Communication"), SL_COLUMN_SECONDS},
      {"exposed_communication_s", N_("Exposed"), SL_COLUMN_SECONDS},
      {"overlapped_communication_s", N_("Overlapped"), SL_COLUMN_SECONDS},
      {"memory_s", N_("Copies"), SL_COLUMN_SECONDS},
      {"exposed_memory_s", N_("Exposed copies"), SL_COLUMN_SECONDS},
      {"idle_s", N_("Idle"), SL_COLUMN_SECONDS},
      {"idle_share", N_("Idle share"), SL_COLUMN_FRACTION},
  };
  Subject subject;
  g_autoptr(GArray) times = measure(request, &subject, error);
  if (!times)
    return NULL;
  SlTable *table = sl_table_new(request->trace, names, G_N_ELEMENTS(names) - (subject.loop ? 0 : 2));
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    sl_table_add_column(table, &parts[i]);
  for (guint i = 0; i < times->len; i++)
    add_row(table, &g_array_index(times, SlGpuTime, i));
  if (subject.loop)
    sl_table_add_note(
        table, _("A step is an iteration of %s. On a GPU it ends when the work launched in it is done."),
        subject.loop->title);
  else
    sl_table_add_note(table, "%s", _("The span runs from a GPU's first kernel, copy or fill to its last."));
  return table;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  Subject subject;
  g_autoptr(GArray) times = measure(request, &subject, error);
  if (times)
    sl_draw_gpu_times(request, subject.kernels, times, subject.loop, scene);
  return times != NULL;
}

const SlView sl_gpu_view = {
    .name = "gpu",
    .title = N_("GPU Time"),
    .summary = N_("Computation, communication, copies and idling of each GPU"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

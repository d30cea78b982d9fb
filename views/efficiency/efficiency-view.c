#include "views/efficiency/efficiency-view.h"

#include "analysis/matching/startup.h"
#include "analysis/matching/threads.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/waits/wording.h"

enum { DEFAULT_STEPS = 40 };

typedef enum { BY_FACTOR, BY_TIME } By;

static const SlChoice by_choices[] = {
    [BY_FACTOR] = {"factor", N_("Tree of factors")}, [BY_TIME] = {"time", N_("Over time")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What one row stands for"), SL_OPTION_CHOICE, by_choices},
    {"steps", N_("Steps"), N_("How many parts the time is cut into; 40 by default"), SL_OPTION_INTEGER, NULL,
     1, 2000},
    {NULL},
};

/* An array of SlEfficiency. */
static GArray *measure(const SlRequest *request, By by, SlProblems *problems, GError **error) {
  if (!sl_require_timed_calls(request->trace, error))
    return NULL;
  gint64 wanted = by == BY_TIME ? sl_options_get_integer(request->options, "steps", DEFAULT_STEPS) : 1;
  guint count = MAX(MIN(wanted, sl_range_length(sl_filter_range(request->filter))), 1);
  g_autoptr(GArray) steps = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(SlEfficiency)), count);
  if (!sl_efficiency_measure(request->trace, request->filter, (SlEfficiency *)steps->data, count, problems,
                             request->job, error))
    return NULL;
  return g_steal_pointer(&steps);
}

/* The factors compare threads over one and the same stretch of time. */
static const char *note_on_windows(const SlRequest *request) {
  for (guint32 i = 0; i < request->trace->n_threads; i++) {
    guint count = 0;
    sl_filter_windows(request->filter, &request->trace->threads[i], &count);
    if (count > 1)
      return _("These factors cover the whole time range, not only the selected iterations.");
  }
  return NULL;
}

/* NULL unless the start of MPI takes enough of the range to mislead. */
static char *note_on_start_up(const SlRequest *request) {
  SlRange range = sl_filter_range(request->filter);
  SlTicks end = sl_end_of_mpi_init(request->trace);
  if (end <= range.from || (end - range.from) * 50 < sl_range_length(range))
    return NULL;
  g_autofree char *moment = sl_format_seconds(sl_trace_moment(request->trace, end));
  if (end >= range.to)
    return g_strdup_printf(_("All of this range passes before MPI_Init ends, at %s. These factors describe "
                             "the start of MPI, not the program’s work."),
                           moment);
  g_autofree char *share = sl_format_percent((double)(end - range.from) / (double)sl_range_length(range));
  return g_strdup_printf(_("The first %s of this range passes before MPI_Init ends, at %s. A range that "
                           "starts later leaves that out."),
                         share, moment);
}

static char *note_on_omissions(const SlRequest *request, const SlEfficiency *efficiency) {
  const SlTrace *trace = request->trace;
  if (sl_range_length(efficiency->range) < sl_range_length(sl_filter_range(request->filter))) {
    g_autofree char *from = sl_format_seconds(sl_trace_moment(trace, efficiency->range.from)),
                    *to = sl_format_seconds(sl_trace_moment(trace, efficiency->range.to));
    return g_strdup_printf(_("These factors cover %s to %s. Outside that, only the tracer is recorded."),
                           from, to);
  }
  if (efficiency->n_helpers > 0)
    return g_strdup_printf(_("Helper threads, such as those of autograd and gloo, are left out: %u."),
                           efficiency->n_helpers);
  guint n_idle = 0;
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++)
    n_idle += sl_filter_has_process(request->filter, process) && sl_process_only_idles(trace, process);
  return n_idle > 0 ? g_strdup_printf(_("Processes that are idle throughout are left out: %u."), n_idle)
                    : NULL;
}

static SlTable *tabulate_factors(const SlTrace *trace, const SlEfficiency *efficiency) {
  static const SlColumn columns[] = {
      {"name", N_("Factor"), SL_COLUMN_TEXT},
      {"value", N_("Value"), SL_COLUMN_FRACTION},
      {"meaning", N_("Meaning"), SL_COLUMN_TEXT},
      {"metric", N_("Metric"), SL_COLUMN_TEXT},
  };
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  guint rows[SL_N_FACTORS];
  for (SlFactor factor = 0; factor < SL_N_FACTORS; factor++) {
    if (!sl_factor_applies(efficiency, factor))
      continue;
    const SlFactorInfo *info = sl_factor_info(factor);
    g_autofree char *sentence = sl_factor_sentence(trace, efficiency, factor);
    rows[factor] = sl_table_add_row(table, NULL);
    if (info->parent != SL_N_FACTORS)
      sl_table_set_parent(table, rows[info->parent]);
    sl_table_put_text(table, _(info->title));
    sl_table_put_real(table, efficiency->factors[factor]);
    sl_table_put_text(table, sentence);
    sl_table_put_text(table, info->name);
  }
  return table;
}

static SlTable *tabulate_steps(const SlTrace *trace, const SlEfficiency *steps, guint count) {
  static const SlColumn columns[] = {{"start_s", N_("Start"), SL_COLUMN_MOMENT},
                                     {"end_s", N_("End"), SL_COLUMN_MOMENT}};
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (SlFactor factor = 0; factor < SL_N_FACTORS; factor++)
    if (sl_factor_applies(steps, factor)) {
      const SlFactorInfo *info = sl_factor_info(factor);
      /* The titles repeat in each tree. */
      sl_table_add_column(table,
                          &(SlColumn){info->name, factor < SL_FACTOR_MPI_PARALLEL ? info->title : info->name,
                                      SL_COLUMN_FRACTION});
    }
  for (const SlEfficiency *step = steps; step != steps + count; step++) {
    SlPlace place = sl_place_of_range(step->range);
    sl_table_add_row(table, &place);
    sl_table_put_real(table, sl_trace_moment(trace, step->range.from));
    sl_table_put_real(table, sl_trace_moment(trace, step->range.to));
    for (SlFactor factor = 0; factor < SL_N_FACTORS; factor++)
      if (sl_factor_applies(steps, factor))
        sl_table_put_real(table, step->factors[factor]);
  }
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  By by = sl_options_get_choice(request->options, "by", by_choices);
  g_autoptr(SlProblems) problems = sl_problems_new();
  g_autoptr(GArray) measured = measure(request, by, problems, error);
  if (!measured)
    return NULL;
  const SlEfficiency *steps = (const SlEfficiency *)measured->data;
  SlTable *table = by == BY_TIME ? tabulate_steps(request->trace, steps, measured->len)
                                 : tabulate_factors(request->trace, steps);
  const char *note = note_on_windows(request);
  if (note)
    sl_table_add_note(table, "%s", note);
  g_autofree char *start_up = by == BY_FACTOR ? note_on_start_up(request) : NULL;
  if (start_up)
    sl_table_add_note(table, "%s", start_up);
  g_autofree char *omissions = by == BY_FACTOR ? note_on_omissions(request, steps) : NULL;
  if (omissions)
    sl_table_add_note(table, "%s", omissions);
  sl_table_note_problems(table, problems);
  return table;
}

/* Takes its room off `area`, and returns whether what is left can hold the course over time. */
static gboolean draw_tree(const SlRequest *request, const SlEfficiency *efficiency, SlScene *scene,
                          SlRect *area) {
  double em = sl_scene_em(scene), height = sl_efficiency_tree_height(scene, efficiency);
  g_autofree char *start_up = note_on_start_up(request);
  if (area->height > 0.8 * height + 3 * em) {
    if (start_up)
      sl_frame_add_note(scene, area, start_up);
    sl_frame_add_note(scene, area,
                      efficiency->has_threads && efficiency->has_mpi && !efficiency->has_gpus
                          ? _("Each factor is the product of its branches, and the first tree that of the "
                              "others. Red marks a factor under 80 %.")
                          : _("Each factor is the product of its branches. Red marks a factor under 80 %."));
  }
  if (area->height > 0.7 * height + 14 * em) {
    sl_efficiency_draw_tree(request->trace, efficiency, scene,
                            sl_rect_cut_top(area, MIN(height, area->height - 14 * em)));
    sl_frame_add_heading(scene, area, _("Over time"));
    return TRUE;
  }
  gboolean is_beside = area->width > 95 * em && area->height > 10 * em;
  sl_efficiency_draw_tree(request->trace, efficiency, scene,
                          sl_rect_cut_left(area, is_beside ? 64 * em : area->width));
  return is_beside;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  By by = sl_options_get_choice(request->options, "by", by_choices);
  g_autoptr(SlProblems) problems = sl_problems_new();
  g_autoptr(GArray) whole = measure(request, BY_FACTOR, problems, error);
  if (!whole)
    return FALSE;
  const SlEfficiency *efficiency = (const SlEfficiency *)whole->data;
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  const char *title = by == BY_TIME ? _("Efficiency over time") : _("Efficiency");
  SlRect area = sl_frame_draw(scene, title, caption, NULL);
  const char *note = note_on_windows(request);
  sl_frame_note_problems(scene, &area, problems);
  if (note)
    sl_frame_add_note(scene, &area, note);
  g_autofree char *omissions = note_on_omissions(request, efficiency);
  if (omissions)
    sl_frame_add_note(scene, &area, omissions);
  if (by == BY_FACTOR && !draw_tree(request, efficiency, scene, &area))
    return TRUE;
  g_autoptr(GArray) steps = measure(request, BY_TIME, NULL, error);
  if (steps)
    sl_efficiency_draw_steps(request->trace, (const SlEfficiency *)steps->data, steps->len, scene, area);
  return steps != NULL;
}

const SlView sl_efficiency_view = {
    .name = "efficiency",
    .title = N_("Efficiency"),
    .summary = N_("How much time is useful work, and what takes the rest"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

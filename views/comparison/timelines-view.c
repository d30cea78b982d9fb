#include "core/error.h"
#include "core/i18n.h"
#include "views/comparison/changes.h"
#include "views/comparison/pair.h"

#include <math.h>

static const SlOptionSpec options[] = {
    {"region", N_("Align at"), N_("A region at whose call the runs are aligned; the main loop by default"),
     SL_OPTION_REGION},
    {"number", N_("Number"), N_("The iteration or call at which the runs are aligned, from 0"),
     SL_OPTION_INTEGER, NULL, 0, G_MAXINT32},
    {"processes", N_("Processes"), N_("Keep only these processes, such as 0-3,8"), SL_OPTION_TEXT},
    {"messages", N_("Messages"), N_("Draws the messages as arrows"), SL_OPTION_FLAG},
    {"from-start", N_("Align the starts"), N_("Aligns the runs at their first events"), SL_OPTION_FLAG},
    {"left", N_("Left edge"), N_("The time at the left edge, from the aligned moment, such as -2ms"),
     SL_OPTION_TEXT},
    {"right", N_("Right edge"), N_("The time at the right edge, such as 30ms"), SL_OPTION_TEXT},
    SL_LOOP_OPTION,
    {NULL},
};

static void add_iteration(SlTable *table, const SlRun runs[2], const SlLoop *const loops[2], guint32 number) {
  SlRunIteration both[] = {sl_run_iteration(&runs[0], loops[0], number),
                           sl_run_iteration(&runs[1], loops[1], number)};
  gboolean passes = FALSE;
  for (guint i = 0; i < 2; i++)
    passes |= !isnan(both[i].seconds) && both[i].range.from >= sl_filter_range(runs[i].filter).from &&
              both[i].range.from <= sl_filter_range(runs[i].filter).to;
  if (!passes)
    return;
  SlPlace place = isnan(both[0].seconds) ? SL_NOWHERE : sl_place_of_range(both[0].range);
  sl_table_add_row(table, &place);
  sl_table_put_integer(table, number);
  sl_table_put_change(table, (double[]){both[0].seconds, both[1].seconds});
  for (guint i = 0; i < 2; i++)
    sl_table_put_real(table,
                      isnan(both[i].seconds) ? NAN : sl_trace_moment(runs[i].trace, both[i].range.from));
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autoptr(GArray) array = sl_request_runs(request, FALSE, error);
  const SlRun *runs = array ? (const SlRun *)array->data : NULL;
  const SlLoop *loops[2];
  if (!runs || !sl_find_both_loops(runs, request->options, loops, request->job, error))
    return NULL;
  g_autoptr(SlTable) table =
      sl_table_new(runs[0].trace, &(SlColumn){"number", N_("Number"), SL_COLUMN_ID}, 1);
  sl_table_add_change_columns(table);
  sl_table_add_column(table, &(SlColumn){"a_start_s", N_("Start in A"), SL_COLUMN_MOMENT});
  sl_table_add_column(table, &(SlColumn){"b_start_s", N_("Start in B"), SL_COLUMN_MOMENT});
  if (!loops[0]) {
    sl_table_add_note(table, _("One of the runs has no loop. Choose a region to align them at."));
    return g_steal_pointer(&table);
  }
  guint32 count = MAX(loops[0]->most_iterations, loops[1]->most_iterations);
  for (guint32 number = 0; number < count && !sl_job_is_cancelled(request->job); number++)
    add_iteration(table, runs, loops, number);
  sl_table_add_note(table, _("The lengths of %s in A and of %s in B are means over processes."),
                    loops[0]->title, loops[1]->title);
  return sl_job_continue(request->job, error) ? g_steal_pointer(&table) : NULL;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  SlPairRange range;
  g_autoptr(SlRunPair) pair =
      sl_pair_range_from_options(&range, request->options, error) ? sl_run_pair_new(request, error) : NULL;
  if (!pair)
    return FALSE;
  sl_run_pair_draw(pair, &(SlPairViewport){sl_run_pair_close_range(pair, range), request->focus}, scene,
                   sl_frame_draw(scene, _("Two runs"), NULL, NULL), request->job);
  return sl_job_continue(request->job, error);
}

const SlView sl_timelines_view = {
    .name = "timelines",
    .title = N_("Timelines"),
    .summary = N_("Two runs on one time axis, aligned at an iteration or at a call"),
    .options = options,
    .compares_runs = TRUE,
    .tabulate = tabulate,
    .draw = draw,
};

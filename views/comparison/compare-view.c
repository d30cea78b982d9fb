#include "core/i18n.h"
#include "views/comparison/changes.h"
#include "views/comparison/pair.h"

enum { BY_TIMELINE = SL_COMPARE_TREE + 1 };

static const SlChoice by_choices[] = {
    [SL_COMPARE_PATHS] = {"callpath", N_("Call path")},
    [SL_COMPARE_REGIONS] = {"region", N_("Region")},
    [SL_COMPARE_WAITS] = {"wait", N_("Wait pattern and call path")},
    [SL_COMPARE_PATTERNS] = {"pattern", N_("Wait pattern")},
    [SL_COMPARE_TREE] = {"flame", N_("Flame graph")},
    [BY_TIMELINE] = {"timeline", N_("Timelines and phases")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("By"), N_("What is compared"), SL_OPTION_CHOICE, by_choices},
    SL_PHASE_OPTION,
    SL_LOOP_OPTION,
    {NULL},
};

static SlChanges changes_of(const SlRun *runs, SlComparisonKey key, const GArray *found) {
  return (SlChanges){runs, key, (const SlChangeBetweenRuns *)found->data, found->len};
}

static SlTable *tabulate_changes(const SlRun *runs, SlComparisonKey key, SlJob *job, GError **error) {
  g_autoptr(GArray) found = sl_compare_runs(runs, key, job, error);
  if (!found)
    return NULL;
  SlChanges changes = changes_of(runs, key, found);
  return sl_changes_table(&changes);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autoptr(GArray) array = sl_request_runs(request, FALSE, error);
  if (!array)
    return NULL;
  const SlRun *runs = (const SlRun *)array->data;
  guint by = sl_options_get_choice(request->options, "by", by_choices);
  SlTable *table = by == BY_TIMELINE ? sl_phases_table(request, runs, error)
                                     : tabulate_changes(runs, by, request->job, error);
  g_autofree char *description = sl_describe_runs(runs);
  if (table)
    sl_table_add_note(table, "%s", description);
  return table;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  guint by = sl_options_get_choice(request->options, "by", by_choices);
  if (by == BY_TIMELINE)
    return sl_timelines_view.draw(request, scene, error);
  g_autoptr(GArray) runs = sl_request_runs(request, FALSE, error);
  g_autoptr(GArray) found = runs ? sl_compare_runs((const SlRun *)runs->data, by, request->job, error) : NULL;
  if (!found)
    return FALSE;
  SlChanges changes = changes_of((const SlRun *)runs->data, by, found);
  if (by == SL_COMPARE_TREE)
    sl_changes_draw_flame(&changes, request, scene);
  else
    sl_changes_draw_bars(&changes, scene);
  return TRUE;
}

const SlView sl_compare_view = {
    .name = "compare",
    .title = N_("Compare"),
    .summary = N_("Compare two runs: their call paths, their waits or their phases"),
    .options = options,
    .compares_runs = TRUE,
    .tabulate = tabulate,
    .draw = draw,
};

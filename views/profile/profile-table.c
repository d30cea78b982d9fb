#include "views/profile/profile.h"

#include "analysis/profile/profiler.h"
#include "analysis/samples/samples.h"
#include "core/i18n.h"
#include "views/profile/extras.h"

#include <math.h>

static const SlColumn callpath_column = {"callpath", N_("Call path"), SL_COLUMN_PATH};
static const SlColumn region_column = {"region", N_("Region"), SL_COLUMN_TEXT};
static const SlColumn exclusive_column = {"exclusive_s", N_("Exclusive"), SL_COLUMN_SECONDS};
static const SlColumn inclusive_column = {"inclusive_s", N_("Inclusive"), SL_COLUMN_SECONDS};
static const SlColumn share_column = {"share", N_("Share"), SL_COLUMN_FRACTION};
static const SlColumn visits_column = {"visits", N_("Visits"), SL_COLUMN_COUNT};

static const SlColumn spread_columns[] = {
    {"min_s", N_("Process min"), SL_COLUMN_SECONDS},    {"mean_s", N_("Process mean"), SL_COLUMN_SECONDS},
    {"max_s", N_("Process max"), SL_COLUMN_SECONDS},    {"max_process", N_("Max on"), SL_COLUMN_ID},
    {"imbalance", N_("Imbalance"), SL_COLUMN_FRACTION},
};

static void put_share(SlTable *table, SlTicks part, SlTicks whole) {
  sl_table_put_real(table, whole > 0 ? (double)part / (double)whole : NAN);
}

/* Samples cannot count calls. */
static void put_visits(SlTable *table, guint64 visits) {
  if (visits == 0 && sl_trace_is_sampled(sl_table_trace(table)))
    sl_table_put_empty(table);
  else
    sl_table_put_integer(table, (gint64)visits);
}

/* The cells from the second to the last of the spread. */
static void put_profile_row(SlTable *table, const SlProfile *profile, const SlProfileRow *row) {
  const SlTrace *trace = sl_table_trace(table);
  SlTicks weight = sl_profile_weight(profile, row);
  sl_table_put_ticks(table, weight);
  put_share(table, weight, profile->total);
  sl_table_put_ticks(table, profile->key == SL_PROFILE_BY_PATH ? row->exclusive : row->inclusive);
  put_visits(table, row->visits);
  sl_table_put_ticks(table, row->least);
  sl_table_put_real(table, sl_trace_seconds(trace, weight) / profile->n_processes);
  sl_table_put_ticks(table, row->most);
  sl_table_put_integer(table, trace->processes[row->busiest].number);
  sl_table_put_real(table, sl_profile_imbalance(profile, row));
}

static void add_callpaths(SlTable *table, const SlProfile *profile, SlExtras *extras) {
  const SlTrace *trace = sl_table_trace(table);
  g_autofree guint *row_of_path = g_new(guint, trace->n_paths);
  row_of_path[SL_ROOT_PATH] = SL_NONE;
  for (guint32 path = 1; path < trace->n_paths; path++) {
    guint32 parent = trace->paths[path].parent;
    row_of_path[path] = SL_NONE;
    if (profile->rows[path].n_processes == 0 || sl_profile_is_own_span(trace, profile, path) ||
        (parent != SL_ROOT_PATH && row_of_path[parent] == SL_NONE))
      continue;
    SlPlace place = sl_place_of_path(trace, path);
    row_of_path[path] = sl_table_add_row(table, &place);
    sl_table_set_parent(table, row_of_path[parent]);
    sl_table_put_integer(table, path);
    put_profile_row(table, profile, &profile->rows[path]);
    sl_extras_put(extras, path);
  }
}

static double *sum_by_region(gconstpointer unused, const SlTrace *trace, const double *by_path) {
  double *sums = g_new0(double, trace->definitions->regions->len);
  for (guint32 path = 1; path < trace->n_paths; path++)
    sums[trace->paths[path].region] += by_path[path];
  return sums;
}

static void add_regions(SlTable *table, const SlProfile *profile, SlExtras *extras) {
  sl_extras_regroup(extras, sum_by_region, NULL);
  for (guint32 region = 0; region < profile->n_rows; region++) {
    if (profile->rows[region].n_processes == 0)
      continue;
    SlPlace place = sl_place_of_region(region);
    sl_table_add_row(table, &place);
    sl_table_put_text(table, sl_definitions_region(sl_table_trace(table)->definitions, region)->name);
    put_profile_row(table, profile, &profile->rows[region]);
    sl_extras_put(extras, region);
  }
}

static double *sum_by_caller(gconstpointer callers, const SlTrace *trace, const double *by_path) {
  return sl_callers_sum(callers, trace, by_path);
}

static void add_callers(SlTable *table, const SlProfile *profile, SlExtras *extras) {
  const SlTrace *trace = sl_table_trace(table);
  g_autoptr(SlCallers) callers = sl_callers_new(trace, profile);
  const SlPath *nodes = sl_call_tree_paths(callers->tree);
  sl_extras_regroup(extras, sum_by_caller, callers);
  for (guint32 node = 1; node < sl_call_tree_size(callers->tree); node++) {
    SlPlace place = sl_place_of_region(nodes[node].region);
    sl_table_add_row(table, &place);
    sl_table_set_parent(table, nodes[node].parent == SL_ROOT_PATH ? SL_NONE : nodes[node].parent - 1);
    sl_table_put_text(table, sl_definitions_region(trace->definitions, nodes[node].region)->name);
    sl_table_put_ticks(table, callers->totals[node].ticks);
    put_share(table, callers->totals[node].ticks, profile->total);
    put_visits(table, callers->totals[node].visits);
    sl_table_put_integer(table, nodes[node].depth - 1);
    sl_extras_put(extras, node);
  }
  if (callers->cut_after)
    sl_table_add_note(table, _("Callers more than %u levels up are left out."), callers->cut_after);
}

static SlTable *new_table(const SlTrace *trace, SlProfileShape shape) {
  if (shape == SL_BY_CALLER) {
    const SlColumn columns[] = {region_column,
                                exclusive_column,
                                share_column,
                                visits_column,
                                {"level", N_("Levels up"), SL_COLUMN_ID}};
    return sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  }
  const SlColumn of_paths[] = {callpath_column, inclusive_column, share_column, exclusive_column,
                               visits_column};
  const SlColumn of_regions[] = {region_column, exclusive_column, share_column, inclusive_column,
                                 visits_column};
  SlTable *table =
      sl_table_new(trace, shape == SL_BY_CALLPATH ? of_paths : of_regions, G_N_ELEMENTS(of_paths));
  for (guint i = 0; i < G_N_ELEMENTS(spread_columns); i++)
    sl_table_add_column(table, &spread_columns[i]);
  return table;
}

static SlTable *tabulate_totals(const SlRequest *request, SlProfileShape shape, GError **error) {
  SlProfileKey key = shape == SL_BY_REGION ? SL_PROFILE_BY_REGION : SL_PROFILE_BY_PATH;
  g_autoptr(SlProfile) profile = sl_profile_new(request->trace, request->filter, key, request->job, error);
  g_autoptr(SlTable) table = new_table(request->trace, shape);
  g_autoptr(SlExtras) extras = profile ? sl_extras_new(request, table, shape == SL_BY_CALLPATH, error) : NULL;
  if (!extras || !sl_extras_measure_all(extras, error))
    return NULL;
  if (shape == SL_BY_CALLPATH)
    add_callpaths(table, profile, extras);
  else if (shape == SL_BY_REGION)
    add_regions(table, profile, extras);
  else
    add_callers(table, profile, extras);
  g_autofree char *outside = sl_profile_describe_outside(request->trace, profile);
  if (outside)
    sl_table_add_note(table, "%s", outside);
  return g_steal_pointer(&table);
}

static void add_location(SlTable *table, const SlThread *thread, const SlProfileEntry *entry) {
  SlPlace place = sl_place_of_path(sl_table_trace(table), entry->path);
  place.process = thread->process->index;
  place.thread = thread->index;
  sl_table_add_row(table, &place);
  sl_table_put_integer(table, entry->path);
  sl_table_put_integer(table, thread->process->number);
  sl_table_put_integer(table, thread->number);
  put_visits(table, entry->visits);
  sl_table_put_ticks(table, entry->exclusive);
  sl_table_put_ticks(table, entry->inclusive);
}

static SlTable *tabulate_locations(const SlRequest *request, GError **error) {
  const SlTrace *trace = request->trace;
  const SlColumn columns[] = {
      callpath_column,
      {"process", N_("Process"), SL_COLUMN_ID},
      {"thread", N_("Thread"), SL_COLUMN_ID},
      visits_column,
      exclusive_column,
      inclusive_column,
  };
  g_autoptr(SlTable) table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  g_autoptr(SlProfiler) profiler = sl_profiler_new(trace, request->filter);
  g_autoptr(SlExtras) extras = sl_extras_new(request, table, FALSE, error);
  if (!extras)
    return NULL;
  for (const SlThread *thread = trace->threads; thread < trace->threads + trace->n_threads; thread++) {
    if (!sl_job_continue(request->job, error))
      return NULL;
    const GArray *entries = sl_profiler_run(profiler, thread, 1);
    sl_extras_measure_thread(extras, thread);
    for (guint i = 0; i < entries->len; i++) {
      add_location(table, thread, &g_array_index(entries, SlProfileEntry, i));
      sl_extras_put(extras, g_array_index(entries, SlProfileEntry, i).path);
    }
  }
  return g_steal_pointer(&table);
}

SlTable *sl_profile_table(const SlRequest *request, SlProfileShape shape, GError **error) {
  SlTable *table =
      shape == SL_BY_LOCATION ? tabulate_locations(request, error) : tabulate_totals(request, shape, error);
  if (table)
    sl_table_sort(table, shape == SL_BY_CALLPATH ? "inclusive_s" : "exclusive_s", TRUE);
  return table;
}

#include "analysis/timeline/thread-metrics.h"

#include "analysis/counters/steps.h"
#include "analysis/timeline/counter-columns.h"
#include "analysis/waits/waits.h"
#include "core/error.h"
#include "core/i18n.h"

#define REGION_PREFIX "region:"
#define COUNTER_PREFIX "counter:"

typedef enum { WAITING, CALLS, MESSAGES, BYTES, END, ACTIVITY, REGION, COUNTER, UNKNOWN } Source;

static const struct {
  const char *name, *title;
  SlAmountKind kind;
} sources[UNKNOWN] = {
    [WAITING] = {"waiting", N_("Waiting"), SL_AMOUNT_SECONDS},
    [CALLS] = {"calls", N_("Calls"), SL_AMOUNT_COUNT},
    [MESSAGES] = {"messages", N_("Messages sent"), SL_AMOUNT_COUNT},
    [BYTES] = {"bytes", N_("Bytes sent"), SL_AMOUNT_BYTES},
    [END] = {"end", N_("End time"), SL_AMOUNT_SECONDS},
    [COUNTER] = {.kind = SL_AMOUNT_PLAIN},
};

typedef struct {
  Source source;
  guint32 id; /* Of the activity, the counter, or the first region of that name. */
} Metric;

static const char *region_name(const SlTrace *trace, guint32 region) {
  return sl_definitions_region(trace->definitions, region)->name;
}

static Metric find_metric(const SlTrace *trace, const char *name) {
  for (Source source = 0; source < ACTIVITY; source++)
    if (g_str_equal(name, sources[source].name))
      return (Metric){source};
  for (SlActivity activity = SL_ACTIVITY_USER; activity < SL_N_ACTIVITIES; activity++)
    if (g_str_equal(name, sl_activity_name(activity)))
      return (Metric){ACTIVITY, activity};
  if (g_str_has_prefix(name, REGION_PREFIX))
    for (guint32 region = 0; region < trace->definitions->regions->len; region++)
      if (g_str_equal(name + strlen(REGION_PREFIX), region_name(trace, region)))
        return (Metric){REGION, region};
  guint32 counter = g_str_has_prefix(name, COUNTER_PREFIX)
                        ? sl_trace_find_counter(trace, name + strlen(COUNTER_PREFIX))
                        : SL_NONE;
  return (Metric){counter == SL_NONE ? UNKNOWN : COUNTER, counter};
}

GStrv sl_thread_metric_names(const SlTrace *trace) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  gboolean is_present[SL_N_ACTIVITIES] = {FALSE};
  for (guint32 path = 0; path < trace->n_paths; path++)
    is_present[sl_trace_path_activity(trace, path)] = TRUE;
  for (SlActivity activity = SL_ACTIVITY_USER; activity < SL_N_ACTIVITIES; activity++)
    if (is_present[activity])
      g_strv_builder_add(names, sl_activity_name(activity));
  for (Source source = 0; source < ACTIVITY; source++)
    g_strv_builder_add(names, sources[source].name);
  for (guint32 counter = 0; counter < trace->definitions->counters->len; counter++) {
    g_autofree char *name = g_strconcat(COUNTER_PREFIX, sl_trace_counter(trace, counter)->name, NULL);
    g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}

char *sl_thread_metric_title(const SlTrace *trace, const char *name) {
  Metric metric = find_metric(trace, name);
  switch (metric.source) {
  case UNKNOWN:
    return NULL;
  case ACTIVITY:
    return g_strdup(sl_activity_title(metric.id));
  case REGION:
    return g_strdup(region_name(trace, metric.id));
  case COUNTER:
    return sl_counter_title(trace, metric.id);
  default:
    return g_strdup(_(sources[metric.source].title));
  }
}

static gboolean *counted_paths(const SlTrace *trace, Metric metric) {
  gboolean *is_counted = g_new0(gboolean, trace->n_paths);
  for (guint32 path = 1; path < trace->n_paths; path++)
    is_counted[path] =
        metric.source == REGION
            ? is_counted[trace->paths[path].parent] ||
                  g_str_equal(region_name(trace, trace->paths[path].region), region_name(trace, metric.id))
            : metric.source == CALLS || sl_trace_path_activity(trace, path) == metric.id;
  return is_counted;
}

static double sum_tallies(const SlThread *thread, const gboolean *is_counted, gboolean counts_visits) {
  double sum = 0;
  SlTally tally;
  for (const SlLane *lane = thread->lanes; lane < thread->lanes + thread->n_lanes; lane++)
    for (SlTallies tallies = sl_lane_tallies(lane); sl_tallies_next(&tallies, &tally);) {
      guint32 entered = lane->states[(gsize)tally.local_path << 1 | 1];
      if (is_counted[entered >> 1])
        sum += counts_visits ? (double)(entered & 1) * tally.visits : (double)tally.ticks;
    }
  return sum;
}

static double sum_sends(const SlThread *thread, gboolean counts_bytes) {
  SlSlice slice = sl_thread_sends(thread, SL_ALL_TIME);
  double bytes = 0;
  for (guint32 i = slice.first; counts_bytes && i < slice.end; i++)
    bytes += (double)sl_process_records(thread->process)->sends[i].bytes;
  return counts_bytes ? bytes : slice.end - slice.first;
}

/* The first thread stands for the locations of its process that carry only counters. */
static double mean_counter(const SlTrace *trace, const SlThread *thread, guint32 counter,
                           const SlCounterIndex *index) {
  SlCounterColumn whole = SL_EMPTY_COUNTER_COLUMN;
  SlGrid grid = {{trace->span.from, trace->span.to + 1}, 1};
  const SlRecords *records = sl_process_records(thread->process);
  for (guint32 i = 0; i < records->n_counter_series; i++) {
    guint32 owner = records->counter_series[i].thread;
    if ((owner == SL_NONE ? 0 : owner) == thread->number &&
        sl_series_carries(trace, thread->process, &records->counter_series[i], counter))
      sl_counter_columns_add(index, trace, thread->process, i, grid, &whole);
  }
  return sl_counter_column_mean(whole);
}

static gboolean measure(const SlTrace *trace, Metric metric, double *values, SlJob *job, GError **error) {
  const SlWaits *waits = NULL;
  const SlCounterIndex *index = NULL;
  if ((metric.source == WAITING && !(waits = sl_waits_get(trace, job, error))) ||
      (metric.source == COUNTER && !(index = sl_counter_index_get(trace, metric.id, job, error))))
    return FALSE;
  g_autofree gboolean *is_counted = counted_paths(trace, metric);
  for (guint32 i = 0; i < trace->n_threads && !sl_job_is_cancelled(job); i++) {
    const SlThread *thread = &trace->threads[i];
    if (waits)
      values[i] = (double)sl_waits_time_within(waits, thread, trace->span);
    else if (index)
      values[i] = mean_counter(trace, thread, metric.id, index);
    else if (metric.source == MESSAGES || metric.source == BYTES)
      values[i] = sum_sends(thread, metric.source == BYTES);
    else if (metric.source == END)
      values[i] = (double)(thread->span.to - trace->origin);
    else
      values[i] = sum_tallies(thread, is_counted, metric.source == CALLS);
    if (sources[metric.source].kind == SL_AMOUNT_SECONDS && trace->definitions->ticks_per_second)
      values[i] /= (double)trace->definitions->ticks_per_second;
  }
  return sl_job_continue(job, error);
}

static void free_metric(gpointer data) {
  SlThreadMetric *metric = data;
  g_free(metric->title);
  g_free(metric->values);
  g_free(metric);
}

static gpointer compute_metric(const SlTrace *trace, const char *name, SlJob *job, GError **error) {
  Metric metric = find_metric(trace, name);
  if (metric.source == UNKNOWN) {
    g_auto(GStrv) names = sl_thread_metric_names(trace);
    g_autofree char *list = g_strjoinv(", ", names);
    sl_fail(error, SL_ERROR_USAGE, _("Rows cannot be sorted by “%s”. This trace offers %s, and region:NAME."),
            name, list);
    return NULL;
  }
  SlAmountKind kind = sources[metric.source].kind;
  SlThreadMetric *result = g_new(SlThreadMetric, 1);
  *result = (SlThreadMetric){
      sl_thread_metric_title(trace, name),
      kind == SL_AMOUNT_SECONDS && !trace->definitions->ticks_per_second ? SL_AMOUNT_COUNT : kind,
      g_new0(double, trace->n_threads)};
  if (!measure(trace, metric, result->values, job, error))
    g_clear_pointer(&result, free_metric);
  return result;
}

const SlThreadMetric *sl_thread_metric_get(const SlTrace *trace, const char *name, SlJob *job,
                                           GError **error) {
  static const SlAnalysis analysis = {compute_metric, free_metric};
  return sl_trace_analyse(trace, &analysis, name, job, error);
}

static int compare_regions(gconstpointer a, gconstpointer b, gpointer data) {
  const double *ticks = data;
  return SL_COMPARE(ticks[*(const guint32 *)b], ticks[*(const guint32 *)a]);
}

static gpointer rank_regions(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  g_autofree double *ticks = g_new0(double, trace->definitions->regions->len + 1);
  g_autofree gboolean *is_called = g_new0(gboolean, trace->n_paths);
  for (guint32 i = 0; i < trace->n_threads && !sl_job_is_cancelled(job); i++) {
    const SlThread *thread = &trace->threads[i];
    SlTally tally;
    for (guint32 lane = 0; lane < thread->n_lanes && thread->kind != SL_THREAD_LABELS; lane++)
      for (SlTallies tallies = sl_lane_tallies(&thread->lanes[lane]); sl_tallies_next(&tallies, &tally);) {
        guint32 path = sl_lane_translate(&thread->lanes[lane], tally.local_path);
        is_called[path] = TRUE;
        if (path != SL_ROOT_PATH)
          ticks[trace->paths[path].region] += (double)tally.ticks;
      }
  }
  g_autoptr(GArray) ranking = g_array_new(FALSE, FALSE, sizeof(guint32));
  /* A caller may have no time of its own. */
  for (guint32 path = trace->n_paths; path-- > 1;)
    if (is_called[path]) {
      is_called[trace->paths[path].parent] = TRUE;
      ticks[trace->paths[path].region] += G_MINDOUBLE;
    }
  for (guint32 region = 0; region < trace->definitions->regions->len; region++)
    if (ticks[region] > 0)
      g_array_append_val(ranking, region);
  g_array_sort_with_data(ranking, compare_regions, ticks);
  return sl_job_continue(job, error) ? g_steal_pointer(&ranking) : NULL;
}

const GArray *sl_region_ranking_get(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {rank_regions, (GDestroyNotify)g_array_unref};
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

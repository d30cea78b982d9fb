#include "views/timeline/rows.h"

#include "analysis/counters/derived.h"
#include "core/order.h"
#include "views/timeline/options.h"

#include <math.h>

enum { DEEPEST_FLAME = 48 };

typedef struct {
  const SlRequest *request;
  const SlThreadMetric *metric;
  const GArray *tracked;
  SlRowSet *pinned, *hidden, *unfolded, *collapsed;
  SlRowSet *chosen; /* NULL for all. */
  GArray *rows, *tracks, *series;
  SlRows *result;
  GHashTable *kin;
} Builder;

/* A process or a thread to be ordered. */
typedef struct {
  guint32 index;
  const char *node;
  double metric;
  guint32 kin;      /* The first thread whose name differs only in its digits. */
  const char *name; /* Orders those. */
} Entry;

static int compare_entries(gconstpointer left, gconstpointer right, gpointer is_reversed) {
  const Entry *a = is_reversed ? right : left;
  const Entry *b = is_reversed ? left : right;
  if (!isnan(a->metric) != !isnan(b->metric))
    return isnan(((const Entry *)left)->metric) ? 1 : -1;
  int order = a->node == b->node ? 0 : strverscmp(a->node, b->node);
  if (order == 0)
    order = SL_COMPARE(b->metric, a->metric);
  if (order == 0 && a->name && b->name)
    order = a->kin == b->kin ? strverscmp(a->name, b->name) : SL_COMPARE(a->kin, b->kin);
  return order ? order : SL_COMPARE(a->index, b->index);
}

static void sort_entries(const Builder *builder, Entry *entries, guint count) {
  gboolean is_reversed = sl_options_get(builder->request->options, "reverse") != NULL;
  if (count > 1)
    g_qsort_with_data(entries, (int)count, sizeof *entries, compare_entries, GINT_TO_POINTER(is_reversed));
}

static double mean_metric(const Builder *builder, const SlThread *threads, guint32 count) {
  double sum = 0;
  guint measured = 0;
  for (guint32 i = 0; builder->metric && i < count; i++)
    if (!isnan(builder->metric->values[threads[i].index])) {
      sum += builder->metric->values[threads[i].index];
      measured++;
    }
  return measured ? sum / measured : NAN;
}

static SlRow *last_row(const Builder *builder) {
  return &g_array_index(builder->rows, SlRow, builder->rows->len - 1);
}

static void add_row(Builder *builder, SlRowKind kind, const SlProcess *process, double metric) {
  SlRow row = {
      kind, process, builder->tracks->len, builder->tracks->len, builder->series->len, .metric = metric};
  g_array_append_val(builder->rows, row);
}

static void add_track(Builder *builder, const SlThread *thread, guint32 lane) {
  g_array_append_vals(builder->tracks, &(SlTrack){thread, lane}, 1);
  last_row(builder)->end_track++;
  if (lane == 0)
    builder->result->row_of_thread[thread->index] = builder->rows->len - 1;
}

/* Gives the last row the tracks of thread number `owner`, or with SL_NONE those of the process itself. */
static void add_series(Builder *builder, const SlProcess *process, guint32 owner) {
  for (guint counter = 0; counter < builder->tracked->len; counter++)
    for (guint32 i = 0; i < process->counts.counter_series; i++) {
      const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
      SlCounterTrack track = {g_array_index(builder->tracked, guint32, counter), i};
      if (series->thread == owner &&
          sl_series_carries(builder->request->trace, process, series, track.counter)) {
        g_array_append_val(builder->series, track);
        last_row(builder)->n_series++;
      }
    }
}

static guint32 flame_depth(const SlTrace *trace, const SlLane *lane) {
  guint32 depth = 1;
  SlTallies tallies = sl_lane_tallies(lane);
  for (SlTally tally; sl_tallies_next(&tallies, &tally);)
    depth = MAX(depth, trace->paths[sl_lane_translate(lane, tally.local_path)].depth);
  return MIN(depth, DEEPEST_FLAME);
}

static void add_thread(Builder *builder, const SlThread *thread, gboolean has_own_rows) {
  for (guint32 lane = 0; lane < thread->n_lanes; lane++) {
    if (has_own_rows)
      add_row(builder, SL_ROW_LANE, thread->process, lane ? NAN : mean_metric(builder, thread, 1));
    add_track(builder, thread, lane);
    if (has_own_rows && sl_row_set_has(builder->unfolded, thread->process, thread))
      last_row(builder)->flame_depth = flame_depth(builder->request->trace, &thread->lanes[lane]);
  }
  if (has_own_rows)
    add_series(builder, thread->process, thread->number);
}

static gboolean is_left_out(const Builder *builder, const SlProcess *process, const SlThread *thread) {
  return builder->chosen && !sl_row_set_has(builder->chosen, process, thread) &&
         !sl_row_set_has(builder->pinned, process, thread);
}

static gboolean is_listed(const Builder *builder, const SlProcess *process, const SlThread *thread,
                          gboolean is_pinned) {
  return (!thread || sl_filter_has_thread(builder->request->filter, thread)) &&
         !sl_row_set_has(builder->hidden, process, thread) && !is_left_out(builder, process, thread) &&
         sl_row_set_has(builder->pinned, process, thread) == is_pinned;
}

static guint32 find_kin(GHashTable *firsts, const SlThread *thread) {
  GString *stem = g_string_new(NULL);
  for (const char *c = thread->name; c && *c; c++)
    if (!g_ascii_isdigit(*c))
      g_string_append_c(stem, *c);
  const SlThread *first = g_hash_table_lookup(firsts, stem->str);
  first = first ? first : thread;
  g_hash_table_insert(firsts, g_string_free(stem, FALSE), (gpointer)first);
  return first->number;
}

/* A library may make a stream for each call, and hundreds of rows would leave no room for those that work.
 * Moves such streams to the end of `entries`, and returns how many entries come before them. */
static guint set_minor_streams_aside(const Builder *builder, const SlProcess *process, Entry *entries,
                                     guint count) {
  enum { LEAST_CROWD = 32, MINOR_PART = 200 };
  guint64 n_changes = 0;
  for (const SlThread *thread = process->threads; thread < process->threads + process->n_threads; thread++)
    n_changes += thread->kind == SL_THREAD_GPU_STREAM ? thread->lanes->n_changes : 0;
  g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_autoptr(GArray) minor = g_array_new(FALSE, FALSE, sizeof(Entry));
  for (guint i = 0; i < count; i++) {
    const SlThread *thread = &process->threads[entries[i].index];
    gboolean is_minor = thread->kind == SL_THREAD_GPU_STREAM &&
                        thread->lanes->n_changes < n_changes / MINOR_PART &&
                        !sl_row_set_has(builder->unfolded, process, thread);
    g_array_append_val(is_minor ? minor : others, entries[i]);
  }
  if (minor->len < LEAST_CROWD)
    return count;
  g_array_append_vals(others, minor->data, minor->len);
  memcpy(entries, others->data, count * sizeof *entries);
  return count - minor->len;
}

/* Within a collapsed node, the threads join the node's row, which the first of them starts. */
static void add_process(Builder *builder, const SlProcess *process, gboolean is_pinned, gboolean is_in_node) {
  g_autofree Entry *threads = g_new(Entry, process->n_threads);
  guint count = 0;
  g_hash_table_remove_all(builder->kin);
  for (const SlThread *thread = process->threads; thread < process->threads + process->n_threads; thread++)
    if (is_listed(builder, process, thread, is_pinned))
      threads[count++] = (Entry){thread->number, NULL, mean_metric(builder, thread, 1),
                                 find_kin(builder->kin, thread), thread->name ? thread->name : ""};
  if (count == 0 && (process->n_threads > 0 || !is_listed(builder, process, NULL, is_pinned)))
    return;
  sort_entries(builder, threads, count);

  gboolean has_lanes = process->n_threads > 1 || (count && process->threads->n_lanes > 1);
  gboolean is_one_row = count == 0 || (has_lanes && sl_row_set_has(builder->collapsed, process, NULL));
  const SlRow *last = builder->rows->len ? last_row(builder) : NULL;
  if (is_in_node && !(last && last->kind == SL_ROW_NODE && last->process->node == process->node))
    add_row(builder, SL_ROW_NODE, process, NAN);
  else if (!is_in_node && is_one_row)
    add_row(builder, SL_ROW_PROCESS, process, mean_metric(builder, process->threads, process->n_threads));
  gboolean has_own_rows = !is_in_node && !is_one_row;
  guint n_major = has_own_rows && !is_pinned && !builder->metric
                      ? set_minor_streams_aside(builder, process, threads, count)
                      : count;
  for (guint i = 0; i < count; i++) {
    if (i == n_major)
      add_row(builder, SL_ROW_STREAMS, process, NAN);
    add_thread(builder, &process->threads[threads[i].index], has_own_rows && i < n_major);
  }
  if (!is_in_node && (!is_pinned || sl_row_set_has(builder->pinned, process, NULL)))
    add_series(builder, process, SL_NONE);
}

/* Nodes are worth a level where there are several, and some node has several processes. */
static gboolean groups_by_node(const Builder *builder) {
  const SlTrace *trace = builder->request->trace;
  g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
  for (guint32 i = 0; i < trace->n_processes; i++)
    g_hash_table_add(nodes, GUINT_TO_POINTER(trace->processes[i].node));
  return !builder->metric && !sl_options_get(builder->request->options, "no-nodes") &&
         g_hash_table_size(nodes) > 1 && g_hash_table_size(nodes) < trace->n_processes;
}

static void add_rows(Builder *builder) {
  const SlTrace *trace = builder->request->trace;
  g_auto(GStrv) collapsed_names = sl_options_get_list(builder->request->options, "collapse-node");
  g_autoptr(GHashTable) collapsed_nodes = g_hash_table_new(g_str_hash, g_str_equal);
  for (GStrv name = collapsed_names; *name; name++)
    g_hash_table_add(collapsed_nodes, *name);
  g_autofree Entry *order = g_new(Entry, trace->n_processes);
  for (guint32 i = 0; i < trace->n_processes; i++) {
    const SlProcess *process = &trace->processes[i];
    const char *node = builder->result->has_nodes ? sl_trace_node_name(trace, process->node) : NULL;
    order[i] = (Entry){i, node ? node : "", mean_metric(builder, process->threads, process->n_threads)};
  }
  sort_entries(builder, order, trace->n_processes);

  for (guint32 i = 0; i < trace->n_processes; i++)
    add_process(builder, &trace->processes[order[i].index], TRUE, FALSE);
  builder->result->n_pinned = builder->rows->len;
  for (guint i = 0; i < builder->rows->len; i++)
    g_array_index(builder->rows, SlRow, i).is_pinned = TRUE;
  for (guint32 i = 0; i < trace->n_processes; i++)
    add_process(builder, &trace->processes[order[i].index], FALSE,
                *order[i].node && g_hash_table_contains(collapsed_nodes, order[i].node));
}

const char *const sl_row_list_options[] = {"show-rows", "highlight-rows", "pin", "hide-rows",
                                           "unfold",    "collapse",       NULL};

SlRows *sl_rows_new(const SlRequest *request, const SlThreadMetric *metric, const GArray *tracked) {
  const SlTrace *trace = request->trace;
  const SlOptions *options = request->options;
  g_autoptr(SlRowSet) pinned = sl_row_set_parse(trace, sl_options_get(options, "pin"));
  g_autoptr(SlRowSet) hidden = sl_row_set_parse(trace, sl_options_get(options, "hide-rows"));
  g_autoptr(SlRowSet) unfolded = sl_row_set_parse(trace, sl_options_get(options, "unfold"));
  g_autoptr(SlRowSet) collapsed = sl_row_set_parse(trace, sl_options_get(options, "collapse"));
  const char *choice = sl_options_get(options, "show-rows");
  g_autoptr(SlRowSet) chosen = sl_row_set_parse(trace, choice);
  /* A choice that cannot be understood, or not yet, leaves all rows rather than none. */
  gboolean chooses = choice && (!sl_row_set_is_empty(chosen) || sl_row_set_check(chosen, NULL));

  SlRows *rows = g_new0(SlRows, 1);
  g_autoptr(GHashTable) kin = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Builder builder = {request,
                     metric,
                     tracked,
                     pinned,
                     hidden,
                     unfolded,
                     collapsed,
                     chooses ? chosen : NULL,
                     g_array_new(FALSE, FALSE, sizeof(SlRow)),
                     g_array_new(FALSE, FALSE, sizeof(SlTrack)),
                     g_array_new(FALSE, FALSE, sizeof(SlCounterTrack)),
                     rows,
                     kin};
  rows->has_nodes = groups_by_node(&builder);
  rows->highlighted = sl_row_set_parse(trace, sl_options_get(options, "highlight-rows"));
  rows->row_of_thread = g_new(guint32, trace->n_threads);
  for (guint32 i = 0; i < trace->n_threads; i++) {
    rows->row_of_thread[i] = SL_NONE;
    const SlThread *thread = &trace->threads[i];
    gboolean is_hidden = sl_row_set_has(hidden, thread->process, thread);
    rows->n_hidden += is_hidden;
    rows->n_left_out += !is_hidden && is_left_out(&builder, thread->process, thread);
    rows->n_highlighted += sl_row_set_has(rows->highlighted, thread->process, thread);
  }
  add_rows(&builder);
  rows->n_rows = builder.rows->len;
  rows->rows = (SlRow *)g_array_free(builder.rows, FALSE);
  rows->tracks = (SlTrack *)g_array_free(builder.tracks, FALSE);
  rows->series = (SlCounterTrack *)g_array_free(builder.series, FALSE);
  return rows;
}

void sl_rows_free(SlRows *rows) {
  g_free(rows->rows);
  g_free(rows->tracks);
  g_free(rows->series);
  g_free(rows->row_of_thread);
  sl_row_set_free(rows->highlighted);
  g_free(rows);
}

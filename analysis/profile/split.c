#include "analysis/profile/split.h"

#include "analysis/profile/overlap.h"
#include "core/error.h"
#include "core/i18n.h"
#include "store/trace/arguments.h"

typedef struct {
  SlTicks enter;
  guint32 path, row;
} OpenCall;

typedef struct {
  SlTicks launched;
  SlTicks work; /* Of this launch and all the thread's earlier ones. */
} Launch;

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  const char *argument;
  GArray *rows;
  GArray *n_open;        /* guint32 for each row: a call within its like adds no inclusive time. */
  GHashTable *positions; /* From "region value" to the row, counted from 1. */
  const SlThread *thread;
  GArray *launches;
} Splitting;

static GArray *list_launches(const SlThread *thread) {
  const SlRecords *records = sl_process_records(thread->process);
  GArray *launches = g_array_new(FALSE, FALSE, sizeof(Launch));
  for (gsize i = 0; thread->kind == SL_THREAD_CPU && i < records->n_launches; i++)
    if (records->launches[i].thread == thread->number)
      g_array_append_vals(
          launches, &(Launch){records->launches[i].call.from, sl_range_length(records->launches[i].work)}, 1);
  g_array_sort(launches, sl_compare_int64);
  for (guint i = 1; i < launches->len; i++)
    g_array_index(launches, Launch, i).work += g_array_index(launches, Launch, i - 1).work;
  return launches;
}

static SlTicks work_launched_before(const GArray *array, SlTicks time) {
  const Launch *launches = (const Launch *)array->data;
  guint count = SL_FIRST_WHERE(i, 0, array->len, launches[i].launched >= time);
  return count > 0 ? launches[count - 1].work : 0;
}

/* SL_NONE for a call without the argument. */
static guint32 find_row(Splitting *splitting, SlCallKey call) {
  const SlArgument *argument =
      sl_call_argument(splitting->trace, splitting->thread->process, call, splitting->argument);
  if (!argument)
    return SL_NONE;
  g_autofree char *value = sl_argument_text(splitting->trace, argument);
  g_autofree char *key = g_strdup_printf("%u %s", call.region, value);
  guint position = GPOINTER_TO_UINT(g_hash_table_lookup(splitting->positions, key));
  if (position == 0) {
    SlSplitRow row = {call.region, g_steal_pointer(&value), .longest = SL_NOWHERE};
    position = g_array_append_val(splitting->rows, row)->len;
    g_array_set_size(splitting->n_open, position);
    g_hash_table_insert(splitting->positions, g_steal_pointer(&key), GUINT_TO_POINTER(position));
  }
  return position - 1;
}

static void leave(const Splitting *splitting, const OpenCall *call, SlTicks time) {
  SlSplitRow *row = &g_array_index(splitting->rows, SlSplitRow, call->row);
  SlRange range = {call->enter, time};
  SlTicks overlap = sl_filter_overlap(splitting->filter, splitting->thread, range);
  gboolean is_visit = sl_filter_has_moment(splitting->filter, splitting->thread, range.from);
  gboolean is_outermost = --g_array_index(splitting->n_open, guint32, call->row) == 0;
  row->visits += is_visit != FALSE;
  row->inclusive += is_outermost ? overlap : 0;
  if (is_outermost && is_visit)
    row->on_gpu += work_launched_before(splitting->launches, range.to) -
                   work_launched_before(splitting->launches, range.from);
  if ((is_visit || overlap > 0) &&
      (row->longest.thread == SL_NONE || sl_range_length(range) > sl_range_length(row->longest.range)))
    row->longest = sl_thread_place(splitting->trace, splitting->thread->index, call->path, range);
}

static void split_lane(Splitting *splitting, const SlLane *lane) {
  const SlPath *paths = splitting->trace->paths;
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(OpenCall));
  for (guint64 i = 0; i < lane->n_changes; i++) {
    guint32 path = sl_lane_path(lane, i);
    SlTicks time = sl_lane_time(lane, i);
    for (;
         open->len > 0 && paths[g_array_index(open, OpenCall, open->len - 1).path].depth > paths[path].depth;
         open->len--)
      leave(splitting, &g_array_index(open, OpenCall, open->len - 1), time);
    guint32 row = sl_lane_is_enter(lane, i)
                      ? find_row(splitting, (SlCallKey){time, splitting->thread->number, paths[path].region})
                      : SL_NONE;
    if (row != SL_NONE) {
      g_array_append_vals(open, &(OpenCall){time, path, row}, 1);
      g_array_index(splitting->n_open, guint32, row)++;
    }
    const OpenCall *top = open->len > 0 ? &g_array_index(open, OpenCall, open->len - 1) : NULL;
    if (top && top->path == path)
      g_array_index(splitting->rows, SlSplitRow, top->row).exclusive +=
          sl_filter_overlap(splitting->filter, splitting->thread, (SlRange){time, sl_lane_time(lane, i + 1)});
  }
}

static gboolean has_argument(const SlTrace *trace, const char *name, GError **error) {
  enum { MOST_NAMED = 40 };
  g_autofree guint8 *is_seen = g_new0(guint8, trace->definitions->strings->len);
  g_autoptr(GString) names = g_string_new(NULL);
  guint count = 0;
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++)
    for (gsize i = 0; i < process->counts.arguments; i++) {
      guint32 id = sl_process_records(process)->arguments[i].name;
      if (is_seen[id])
        continue;
      is_seen[id] = TRUE;
      const char *known = sl_definitions_string(trace->definitions, id);
      if (g_str_equal(known, name))
        return TRUE;
      if (count++ <= MOST_NAMED)
        g_string_append_printf(names, "%s%s", count > 1 ? ", " : "", count <= MOST_NAMED ? known : "…");
    }
  if (count > 0)
    return sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("No call has an argument “%s”. These do occur: %s."),
                   name, names->str);
  return sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                 _("This trace holds no arguments of calls. PyTorch's profiler records the shapes of tensors "
                   "with record_shapes=True."));
}

static void clear_row(gpointer row) {
  g_free(((SlSplitRow *)row)->value);
}

/* Rows that have no call within the filter come last. */
static int compare_most_time_first(gconstpointer left, gconstpointer right) {
  const SlSplitRow *a = left, *b = right;
  return a->inclusive != b->inclusive ? SL_COMPARE(b->inclusive, a->inclusive)
                                      : SL_COMPARE(b->visits, a->visits);
}

GArray *sl_profile_split(const SlTrace *trace, const SlFilter *filter, const char *argument, SlJob *job,
                         GError **error) {
  if (!has_argument(trace, argument, error))
    return NULL;
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(SlSplitRow));
  g_array_set_clear_func(rows, clear_row);
  g_autoptr(GArray) n_open = g_array_new(FALSE, TRUE, sizeof(guint32));
  g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    if (thread->process->counts.argument_lists == 0 || !sl_filter_has_thread(filter, thread))
      continue;
    g_autoptr(GArray) launches = list_launches(thread);
    Splitting splitting = {trace, filter, argument, rows, n_open, positions, thread, launches};
    for (guint32 lane = 0; lane < thread->n_lanes; lane++)
      split_lane(&splitting, &thread->lanes[lane]);
    if (!sl_job_continue(job, error))
      return NULL;
  }
  g_array_sort(rows, compare_most_time_first);
  g_array_set_size(
      rows, SL_FIRST_WHERE(i, 0, rows->len, g_array_index(rows, SlSplitRow, i).longest.thread == SL_NONE));
  return g_steal_pointer(&rows);
}

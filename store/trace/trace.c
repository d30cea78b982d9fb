#include "store/trace/trace.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "core/order.h"
#include "store/trace/kept-results.h"
#include "store/trace/process-store.h"

#include <math.h>

typedef struct {
  SlTrace face;
  GPtrArray *stores;
  GPtrArray *allocations; /* The arrays that `face` points to. */
  SlCallTree *tree;
  SlProblems *problems;
  SlKeptResults *results;
  guint64 n_loose_events;
  const SlRange *limit;
  const gboolean *is_hidden;
} Trace;

static gpointer own(Trace *trace, gpointer memory) {
  g_ptr_array_add(trace->allocations, memory);
  return memory;
}

static guint32 *translate_states(Trace *trace, const SlProcessStore *store) {
  guint32 *states = own(trace, g_new0(guint32, 2 * store->n_paths));
  for (gsize local = 1; local < store->n_paths; local++) {
    const SlPath *path = &store->paths[local];
    guint32 parent = states[(gsize)path->parent << 1] >> 1;
    gboolean is_shown = !trace->is_hidden || !trace->is_hidden[path->region];
    states[2 * local] = (is_shown ? sl_call_tree_child(trace->tree, parent, path->region) : parent) << 1;
    states[2 * local + 1] = states[2 * local] | (guint32)is_shown;
  }
  return states;
}

static SlLane *make_lanes(Trace *trace, const SlProcessStore *store, const guint32 *states) {
  SlLane *lanes = own(trace, g_new(SlLane, store->n_lanes));
  for (gsize i = 0; i < store->n_lanes; i++)
    lanes[i] = sl_process_store_lane(store, i, states);
  return lanes;
}

/* Labels do not lengthen the run. */
static SlRange span_without_labels(SlProcessStore *store) {
  SlRange span = SL_NO_SPAN;
  gboolean has_labels = FALSE;
  for (const SlStoredThread *thread = store->threads; thread != store->threads + store->n_threads; thread++)
    if (thread->kind == SL_THREAD_LABELS)
      has_labels = TRUE;
    else
      span = sl_span_union(span, thread->span);
  for (gsize i = 0; has_labels && i < store->records.n_counter_values; i++) {
    SlTicks time = sl_process_store_records(store)->counter_values[i].time;
    span = sl_span_union(span, (SlRange){time, time});
  }
  return has_labels && span.from <= span.to ? span : store->facts.span;
}

static void add_process(Trace *trace, SlProcessStore *store, SlProcess *process, SlThread *threads) {
  SlTrace *face = &trace->face;
  *process = (SlProcess){.index = face->n_processes++,
                         .number = store->facts.number,
                         .name = store->names,
                         .node = store->facts.node,
                         .n_threads = (guint32)store->n_threads,
                         .threads = threads,
                         .stored_records = &store->records,
                         .is_unpacked = &store->is_unpacked,
                         .n_local_paths = (guint32)store->n_paths,
                         .states = translate_states(trace, store),
                         .store = store};
#define COUNT(Type, name) process->counts.name = store->records.n_##name;
  SL_RECORD_TABLES(COUNT)
#undef COUNT
  const SlLane *lanes = make_lanes(trace, store, process->states);
  SlRange unused_span = {store->facts.span.from, store->facts.span.from};
  for (gsize i = 0; i < store->n_threads; i++) {
    const SlStoredThread *stored = &store->threads[i];
    threads[i] = (SlThread){.process = process,
                            .index = face->n_threads++,
                            .number = stored->number,
                            .name = store->names + stored->name,
                            .kind = stored->kind,
                            .device = stored->device,
                            .span = stored->span.from <= stored->span.to ? stored->span : unused_span,
                            .n_lanes = stored->n_lanes,
                            .lanes = lanes + stored->first_lane};
  }
  face->span = sl_span_union(face->span, span_without_labels(store));
  face->n_events += store->facts.n_events;
  face->n_locations += store->facts.n_locations;
}

static int compare_stores(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(SlProcessStore *const *)a)->facts.number, (*(SlProcessStore *const *)b)->facts.number);
}

static void add_processes(Trace *trace, const SlTraceParts *parts) {
  gsize n_threads = 0;
  for (guint i = 0; i < parts->n_stores; i++) {
    g_ptr_array_add(trace->stores, sl_process_store_ref(parts->stores[i]));
    n_threads += parts->stores[i]->n_threads;
  }
  /* In this order, path ids do not depend on which worker finished first. */
  g_ptr_array_sort(trace->stores, compare_stores);
  SlProcess *processes = own(trace, g_new(SlProcess, parts->n_stores));
  SlThread *threads = own(trace, g_new(SlThread, n_threads + 1));
  for (guint i = 0; i < parts->n_stores; i++)
    add_process(trace, g_ptr_array_index(trace->stores, i), &processes[i], threads + trace->face.n_threads);
  trace->face.processes = processes;
  trace->face.threads = threads;
  trace->face.paths = sl_call_tree_paths(trace->tree);
  trace->face.n_paths = sl_call_tree_size(trace->tree);
}

gboolean sl_check_total_time(const GPtrArray *stores, const char *name, GError **error) {
  SlRange span = SL_NO_SPAN;
  guint64 n_threads = 0;
  for (guint i = 0; i < stores->len; i++) {
    const SlProcessStore *store = stores->pdata[i];
    span = sl_span_union(span, store->facts.span);
    n_threads += store->n_threads;
  }
  return n_threads == 0 || ((double)span.to - (double)span.from) * (double)n_threads <= (double)G_MAXINT64 ||
         sl_fail(error, SL_ERROR_UNREADABLE,
                 _("%s: its threads together span more time than can be added up, which is 292 years of "
                   "nanoseconds. Are some time stamps wrong?"),
                 name);
}

SlTrace *sl_trace_assemble(const SlTraceParts *parts) {
  Trace *trace = g_atomic_rc_box_new0(Trace);
  trace->stores = g_ptr_array_new_with_free_func((GDestroyNotify)sl_process_store_unref);
  trace->allocations = g_ptr_array_new_with_free_func(g_free);
  trace->tree = sl_call_tree_new();
  trace->problems = sl_problems_new();
  sl_problems_merge(trace->problems, parts->problems);
  trace->results = sl_kept_results_new();
  trace->n_loose_events = parts->n_loose_events;
  trace->limit = own(trace, g_memdup2(parts->limit, sizeof(SlRange)));
  trace->is_hidden =
      own(trace, g_memdup2(parts->is_hidden, parts->definitions->regions->len * sizeof(gboolean)));

  SlTrace *face = &trace->face;
  *face = (SlTrace){.name = own(trace, g_utf8_make_valid(parts->name, -1)),
                    .definitions = sl_definitions_ref(parts->definitions),
                    .span = SL_NO_SPAN,
                    .n_events = parts->n_loose_events,
                    .is_preview = parts->is_preview,
                    .lacks_processes = parts->lacks_processes,
                    .problems = trace->problems};
  add_processes(trace, parts);
  face->origin = parts->origin == SL_NO_TIME ? face->span.from : parts->origin;
  if (parts->limit)
    face->span = sl_range_intersect(face->span, *parts->limit);
  return face;
}

SlTraceParts sl_trace_parts(const SlTrace *trace) {
  const Trace *whole = (const Trace *)trace;
  return (SlTraceParts){.name = trace->name,
                        .definitions = trace->definitions,
                        .stores = (SlProcessStore *const *)whole->stores->pdata,
                        .n_stores = whole->stores->len,
                        .problems = trace->problems,
                        .n_loose_events = whole->n_loose_events,
                        .origin = trace->origin,
                        .limit = whole->limit,
                        .is_hidden = whole->is_hidden,
                        .is_preview = trace->is_preview,
                        .lacks_processes = trace->lacks_processes};
}

SlTrace *sl_trace_ref(const SlTrace *trace) {
  return g_atomic_rc_box_acquire((gpointer)trace);
}

static void clear_trace(gpointer data) {
  Trace *trace = data;
  sl_kept_results_free(trace->results);
  sl_problems_free(trace->problems);
  sl_call_tree_free(trace->tree);
  g_ptr_array_unref(trace->allocations);
  g_ptr_array_unref(trace->stores);
  sl_definitions_unref(trace->face.definitions);
}

void sl_trace_unref(SlTrace *trace) {
  g_atomic_rc_box_release_full(trace, clear_trace);
}

SlTrace *sl_trace_hide_regions(const SlTrace *trace, const gboolean *is_hidden) {
  SlTraceParts parts = sl_trace_parts(trace);
  parts.is_hidden = is_hidden;
  return sl_trace_assemble(&parts);
}

static SlTicks ticks_after(SlTicks origin, double seconds, guint64 ticks_per_second) {
  /* Clamped, so that no time that a user types can overflow. */
  const double most = 0x1p62;
  SlTicks offset = llround(CLAMP(seconds * (double)ticks_per_second, -most, most)), time;
  if (__builtin_add_overflow(origin, offset, &time))
    return offset > 0 ? G_MAXINT64 : G_MININT64 + 1;
  return time;
}

gboolean sl_part_is_whole(const SlPart *part) {
  return !part->has_from && !part->has_to && !part->processes;
}

static SlRange part_range(const SlPart *part, SlTicks origin, guint64 ticks_per_second) {
  return (SlRange){part->has_from ? ticks_after(origin, part->from, ticks_per_second) : G_MININT64,
                   part->has_to ? ticks_after(origin, part->to, ticks_per_second) : G_MAXINT64};
}

SlTrace *sl_trace_select_part(const SlTrace *trace, const SlPart *part, GError **error) {
  if ((part->has_from || part->has_to) && !trace->definitions->ticks_per_second) {
    sl_fail(error, SL_ERROR_USAGE, _("The clock of %s has no unit, so it has no time ranges."), trace->name);
    return NULL;
  }
  g_autoptr(GPtrArray) stores = g_ptr_array_new();
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (sl_number_ranges_contain(part->processes, trace->processes[i].number))
      g_ptr_array_add(stores, trace->processes[i].store);
  SlRange limit = part_range(part, trace->origin, trace->definitions->ticks_per_second);
  SlTraceParts parts = sl_trace_parts(trace);
  parts.stores = (SlProcessStore *const *)stores->pdata;
  parts.n_stores = stores->len;
  parts.limit = &limit;
  parts.lacks_processes |= stores->len < trace->n_processes;
  g_autoptr(SlTrace) selected = sl_trace_assemble(&parts);
  if (selected->span.from > selected->span.to) {
    sl_fail(error, SL_ERROR_USAGE, _("Nothing of %s lies in the part that was asked for."), trace->name);
    return NULL;
  }
  return g_steal_pointer(&selected);
}

double sl_trace_seconds(const SlTrace *trace, SlTicks duration) {
  guint64 rate = trace->definitions->ticks_per_second;
  return rate ? (double)duration / (double)rate : NAN;
}

double sl_trace_moment(const SlTrace *trace, SlTicks time) {
  return sl_trace_seconds(trace, time - trace->origin);
}

SlTicks sl_trace_time_at(const SlTrace *trace, double seconds) {
  return ticks_after(trace->origin, seconds, trace->definitions->ticks_per_second);
}

gconstpointer sl_trace_analyse(const SlTrace *trace, const SlAnalysis *analysis, const char *variant,
                               SlJob *job, GError **error) {
  return sl_kept_results_get(((const Trace *)trace)->results, trace, analysis, variant, job, error);
}

gconstpointer sl_trace_peek(const SlTrace *trace, const SlAnalysis *analysis, const char *variant) {
  return sl_kept_results_peek(((const Trace *)trace)->results, analysis, variant);
}

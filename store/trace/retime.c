#include "store/trace/retime.h"

#include "core/order.h"
#include "core/parallel.h"
#include "store/trace/building/lane-writer.h"

typedef struct {
  GArray *knots;
  guint next; /* The first knot after the time that was moved last; most times come in order. */
} Clock;

/* Says whose clock one time of a table's records is on. */
typedef struct {
  guint table;
  gsize time;
  enum { OF_THREAD, OF_16_BIT_THREAD, OF_CALL, OF_FIRST_THREAD } owner_kind;
  gsize owner;
} TimeField;

#define FIELD(Type, table, time, owner_kind, owner) \
  { SL_TABLE_##table, offsetof(Type, time), owner_kind, offsetof(Type, owner) }
#define PROCESS_FIELD(Type, table, time) \
  { SL_TABLE_##table, offsetof(Type, time), OF_FIRST_THREAD }

static const TimeField time_fields[] = {
    FIELD(SlCall, calls, enter, OF_THREAD, thread),
    FIELD(SlCall, calls, leave, OF_THREAD, thread),
    FIELD(SlSend, sends, time, OF_CALL, call),
    FIELD(SlReceive, receives, time, OF_CALL, call),
    FIELD(SlReceive, receives, posted, OF_CALL, posting_call),
    FIELD(SlCollective, collectives, begin, OF_CALL, starting_call),
    FIELD(SlCollective, collectives, end, OF_CALL, call),
    FIELD(SlTeam, teams, fork, OF_THREAD, thread),
    FIELD(SlTeam, teams, join, OF_THREAD, thread),
    FIELD(SlTeamMember, team_members, begin, OF_THREAD, thread),
    FIELD(SlTeamMember, team_members, end, OF_THREAD, thread),
    FIELD(SlLockHold, lock_holds, acquired, OF_CALL, call),
    FIELD(SlLockHold, lock_holds, released, OF_CALL, call),
    FIELD(SlThreadEvent, thread_events, time, OF_CALL, call),
    FIELD(SlTransfer, transfers, time, OF_CALL, call),
    FIELD(SlTransfer, transfers, completed, OF_CALL, call),
    FIELD(SlIoOperation, io_operations, begin, OF_CALL, call),
    FIELD(SlIoOperation, io_operations, end, OF_CALL, call),
    FIELD(SlAllocation, allocations, allocated, OF_THREAD, thread),
    FIELD(SlAllocation, allocations, freed, OF_THREAD, thread),
    FIELD(SlStackSample, stack_samples, time, OF_THREAD, thread),
    FIELD(SlEventSample, event_samples, time, OF_THREAD, thread),
    FIELD(SlAccess, accesses, time, OF_16_BIT_THREAD, thread),
    FIELD(SlLaunch, launches, call.from, OF_THREAD, thread),
    FIELD(SlLaunch, launches, call.to, OF_THREAD, thread),
    FIELD(SlLaunch, launches, work.from, OF_THREAD, stream),
    FIELD(SlLaunch, launches, work.to, OF_THREAD, stream),
    FIELD(SlTaskEvent, task_events, time, OF_THREAD, thread),
    FIELD(SlDeviceWait, device_waits, call.from, OF_THREAD, thread),
    FIELD(SlDeviceWait, device_waits, call.to, OF_THREAD, thread),
    FIELD(SlDeviceWait, device_waits, launched_by, OF_THREAD, thread),
    FIELD(SlArgumentList, argument_lists, enter, OF_THREAD, thread),
    PROCESS_FIELD(SlObject, objects, allocated),
    PROCESS_FIELD(SlObject, objects, freed),
    PROCESS_FIELD(SlPartitionAccess, partition_accesses, time),
    FIELD(SlStoredThread, threads, span.from, OF_THREAD, number),
    FIELD(SlStoredThread, threads, span.to, OF_THREAD, number),
};

typedef struct {
  const SlTrace *trace;
  const SlRetiming *retiming;
  SlSpool *spool;
  SlProcessStore **stores;
  SlJob *job;
} Work;

static guint first_knot_after(const GArray *knots, SlTicks time) {
  return SL_FIRST_WHERE(i, 0, knots->len, g_array_index(knots, SlKnot, i).from > time);
}

static SlTicks move(Clock *clock, SlTicks time) {
  guint count = clock->knots->len;
  if (count == 0 || time == SL_NO_TIME || time == G_MAXINT64)
    return time;
  const SlKnot *knots = (const SlKnot *)clock->knots->data;
  if ((clock->next > 0 && time < knots[clock->next - 1].from) ||
      (clock->next < count && time >= knots[clock->next].from))
    clock->next = first_knot_after(clock->knots, time);
  const SlKnot *before = &knots[MAX(clock->next, 1) - 1], *after = &knots[MIN(clock->next, count - 1)];
  if (after->to - before->to == after->from - before->from)
    return before->to + (time - before->from);
  return before->to +
         (SlTicks)((__int128)(time - before->from) * (after->to - before->to) / (after->from - before->from));
}

/* What belongs to no thread goes with the first. */
static Clock *clock_of(const SlProcess *process, Clock *clocks, guint32 thread) {
  return &clocks[thread < process->n_threads ? thread : 0];
}

static void move_field(const SlProcess *process, Clock *clocks, const TimeField *field, GArray *table) {
  for (gsize i = 0; i < table->len; i++) {
    char *record = table->data + i * g_array_get_element_size(table);
    guint32 owner = field->owner_kind == OF_FIRST_THREAD    ? 0
                    : field->owner_kind == OF_16_BIT_THREAD ? G_STRUCT_MEMBER(guint16, record, field->owner)
                                                            : G_STRUCT_MEMBER(guint32, record, field->owner);
    if (field->owner_kind == OF_CALL)
      owner = sl_process_records(process)->calls[owner].thread;
    SlTicks *time = G_STRUCT_MEMBER_P(record, field->time);
    *time = move(clock_of(process, clocks, owner), *time);
  }
}

static void move_counters(const SlProcess *process, Clock *clocks, GArray *values) {
  for (gsize i = 0; i < process->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    SlCounterValue *first = &g_array_index(values, SlCounterValue, series->first);
    for (SlCounterValue *value = first; value < first + series->count; value++)
      value->time = move(clock_of(process, clocks, series->thread), value->time);
  }
}

static void drop_records(const SlProcess *process, GArray *table,
                         gboolean (*keeps)(const SlProcess *, guint32, gpointer), gpointer data) {
  if (!keeps)
    return;
  gsize size = g_array_get_element_size(table), n_kept = 0;
  for (guint32 i = 0; i < table->len; i++)
    if (keeps(process, i, data))
      memmove(table->data + n_kept++ * size, table->data + i * size, size);
  g_array_set_size(table, (guint)n_kept);
}

static void write_lanes(const SlProcess *process, Clock *clocks, SlProcessDraft *draft, SlJob *job) {
  const SlProcessStore *store = process->store;
  g_autoptr(SlCallTree) tree = sl_call_tree_new();
  for (gsize path = 1; path < store->n_paths; path++)
    sl_call_tree_child(tree, store->paths[path].parent, store->paths[path].region);
  SlLaneWriter *writer = sl_lane_writer_new(draft, tree);
  for (guint32 number = 0; number < process->n_threads; number++) {
    const SlThread *thread = &process->threads[number];
    g_array_index(SL_DRAFT_TABLE(draft, threads), SlStoredThread, number).first_lane =
        SL_DRAFT_TABLE(draft, lanes)->len;
    for (const SlLane *lane = thread->lanes; lane < thread->lanes + thread->n_lanes; lane++) {
      for (guint64 i = 0; i < lane->n_changes && (i % SL_PAGE_SIZE || !sl_job_is_cancelled(job)); i++)
        sl_lane_writer_append(writer, move(&clocks[number], sl_lane_time(lane, i)), sl_lane_state(lane, i));
      sl_lane_writer_end_lane(writer);
    }
  }
  sl_lane_writer_free(writer);
}

static void copy_tables(SlProcessStore *store, SlProcessDraft *draft) {
  const SlRecords *records = sl_process_store_records(store);
#define COPY(owner, name) \
  g_array_append_vals(SL_DRAFT_TABLE(draft, name), (owner).name, (guint)(owner).n_##name);
#define COPY_RECORDS(Type, name) COPY(*records, name)
  SL_RECORD_TABLES(COPY_RECORDS)
  COPY(*store, threads)
  COPY(*store, paths)
  COPY(*store, names)
  draft->facts = store->facts;
}

static SlRange moved_span(const SlProcess *process, Clock *clocks, const SlProcessDraft *draft) {
  SlRange span = SL_NO_SPAN, before = SL_NO_SPAN, whole = draft->facts.span;
  for (guint32 i = 0; i < process->n_threads; i++) {
    span = sl_span_union(span, g_array_index(SL_DRAFT_TABLE(draft, threads), SlStoredThread, i).span);
    before = sl_span_union(before, process->store->threads[i].span);
  }
  /* Counter sources may reach beyond the threads. */
  return (SlRange){whole.from < before.from ? MIN(span.from, move(clocks, whole.from)) : span.from,
                   whole.to > before.to ? MAX(span.to, move(clocks, whole.to)) : span.to};
}

static void retime_process(guint index, guint worker, gpointer data) {
  const Work *work = data;
  const SlRetiming *retiming = work->retiming;
  const SlProcess *process = &work->trace->processes[index];
  if (process->n_threads == 0) {
    work->stores[index] = sl_process_store_ref(process->store);
    return;
  }
  g_autofree Clock *clocks = g_new0(Clock, process->n_threads);
  for (guint32 i = 0; i < process->n_threads; i++)
    clocks[i].knots = retiming->knots(&process->threads[i], retiming->data);

  SlProcessDraft draft;
  sl_process_draft_init(&draft, work->spool);
  copy_tables(process->store, &draft);
  for (gsize i = 0; i < G_N_ELEMENTS(time_fields); i++)
    move_field(process, clocks, &time_fields[i], draft.tables[time_fields[i].table]);
  move_counters(process, clocks, SL_DRAFT_TABLE(&draft, counter_values));
  drop_records(process, SL_DRAFT_TABLE(&draft, sends), retiming->keeps_send, retiming->data);
  drop_records(process, SL_DRAFT_TABLE(&draft, receives), retiming->keeps_receive, retiming->data);
  write_lanes(process, clocks, &draft, work->job);
  draft.facts.span = moved_span(process, clocks, &draft);
  work->stores[index] = sl_process_draft_seal(&draft);

  sl_process_draft_clear(&draft);
  for (guint32 i = 0; i < process->n_threads; i++)
    g_array_unref(clocks[i].knots);
  sl_job_advance(work->job, 1);
}

SlTrace *sl_trace_retime(const SlTrace *trace, const SlRetiming *retiming, SlJob *job, GError **error) {
  g_autoptr(SlSpool) spool = sl_spool_new_in_memory();
  g_autofree SlProcessStore **stores = g_new0(SlProcessStore *, trace->n_processes);
  Work work = {trace, retiming, spool, stores, job};
  sl_job_begin_stage(job, trace->n_processes);
  SlTraceParts parts = sl_trace_parts(trace);
  parts.stores = stores;
  if (retiming->problems)
    parts.problems = retiming->problems;
  SlTrace *retimed = sl_parallel_for(trace->n_processes, retime_process, &work, job, error)
                         ? sl_trace_assemble(&parts)
                         : NULL;
  for (guint32 i = 0; i < trace->n_processes; i++)
    g_clear_pointer(&stores[i], sl_process_store_unref);
  return retimed;
}

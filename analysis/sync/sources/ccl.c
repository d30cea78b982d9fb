/* NCCL, RCCL and gloo: an operation ends after its last member has come. gloo runs collectives on threads of
 * its own, between the call that issues one and the moment at which that thread needs the result. */
#include "analysis/matching/ccl.h"
#include "analysis/sync/sources/streams.h"

/* A send or receive of gloo lasts until its thread has waited for it, and that thread may work meanwhile. */
static SlEdge edge_of_end(const SlCclCall *call, SlPattern pattern) {
  SlEdge edge = {sl_moment_before(call->thread, call->range.to), .ready = call->range.from,
                 .local_path = call->local_path, .pattern = pattern};
  SlStillness last = sl_stillness_at(call->thread, call->range.to - 1);
  if (call->thread->kind == SL_THREAD_CPU &&
      !sl_path_is_within(call->thread->lanes[0].local_paths, last.local_path, call->local_path)) {
    edge.flags = SL_EDGE_SPREAD;
    edge.ready = MAX(edge.ready, last.range.from);
  }
  return edge;
}

static SlMoment arrival_of(const SlCclCall *call) {
  return sl_moment_of_start(call->thread, call->range);
}

static void emit_pair(const SlEmitter *emitter, const SlCclCall *send, const SlCclCall *receive,
                      SlEdgeFlags flags) {
  sl_emit(emitter, edge_of_end(receive, SL_PATTERN_LATE_PEER), arrival_of(send), flags);
  if (receive->range.from <= send->range.to)
    sl_emit(emitter, edge_of_end(send, SL_PATTERN_LATE_PEER), arrival_of(receive), flags);
}

static void emit_operation(const SlEmitter *emitter, const GPtrArray *members,
                           const SlCclOperation *operation) {
  SlSlice slice = operation->members;
  SlEdgeFlags flags = operation->is_inferred ? SL_EDGE_INFERRED : 0;
  if (operation->is_pair) {
    emit_pair(emitter, members->pdata[slice.first], members->pdata[slice.first + 1], flags);
    return;
  }
  g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(SlMoment));
  for (guint32 i = slice.first; i < slice.end; i++)
    g_array_append_vals(arrivals, (SlMoment[]){arrival_of(members->pdata[i])}, 1);
  SlMoment meeting = sl_new_meeting(emitter);
  sl_emit_arrivals(emitter, &meeting, arrivals);
  for (guint32 i = slice.first; i < slice.end; i++)
    sl_emit(emitter, edge_of_end(members->pdata[i], SL_PATTERN_LATE_RANK), meeting, flags | SL_EDGE_MEETS);
}

/* TRUE where the thread has only returned from calls since it issued the operation. */
static gboolean follows_issue(const SlCclCall *call, SlStillness rest) {
  const SlLane *lane = &call->issuer->lanes[0];
  for (guint64 i = sl_lane_seek(lane, call->issued + 1);
       i < lane->n_changes && sl_lane_time(lane, i) <= rest.range.from; i++) {
    guint32 state = sl_lane_state(lane, i);
    if (state & 1 && (state >> 1 == call->issuer_path ||
                      !sl_path_is_within(lane->local_paths, state >> 1, call->issuer_path)))
      return FALSE;
  }
  return TRUE;
}

/* Waiting for a result is no recorded call. It shows as a stillness that ends with the operation. */
static gboolean is_waiting(const SlTrace *trace, const SlCclCall *call, SlStillness rest) {
  if (rest.range.to == G_MAXINT64)
    return FALSE;
  const SlRegion *region = sl_process_recorded_region(trace, call->issuer->process, rest.local_path);
  SlTicks before = call->range.to - MAX(rest.range.from, call->issued),
          after = rest.range.to - call->range.to;
  if (region && (region->activity != SL_ACTIVITY_USER || g_str_has_prefix(region->name, "aten::")))
    return FALSE;
  if (follows_issue(call, rest) || (region && strstr(region->name, "wait")))
    return TRUE;
  return after <= (rest.is_whole_call ? before / 20 : MAX(before, sl_trace_microseconds(trace, 1000)));
}

/* A result that was there in time is needed by the optimiser at the latest. SL_NO_TIME without one. */
static SlTicks next_optimiser_step(const SlTrace *trace, const SlThread *thread, SlTicks since) {
  const SlLane *lane = &thread->lanes[0];
  for (guint64 i = sl_lane_seek(lane, since); i < lane->n_changes; i++) {
    guint32 state = sl_lane_state(lane, i);
    if (state & 1 && g_str_has_prefix(sl_process_recorded_region(trace, thread->process, state >> 1)->name,
                                      "Optimizer.step"))
      return sl_lane_time(lane, i);
  }
  return SL_NO_TIME;
}

/* `next_step` is that of the issuer as last looked up: G_MAXINT64 once there is no more. */
static void emit_result(const SlEmitter *emitter, const SlCclCall *call, SlTicks *next_step) {
  SlStillness rest = sl_stillness_at(call->issuer, call->range.to - 1);
  SlEdge edge = {sl_moment_before(call->issuer, rest.range.to),
                 .ready = MAX(rest.range.from, call->issued + 1), .local_path = rest.local_path,
                 .pattern = SL_PATTERN_COMMUNICATION_WAIT};
  if (!is_waiting(emitter->trace, call, rest)) {
    if (*next_step < call->range.to) {
      SlTicks found = next_optimiser_step(emitter->trace, call->issuer, call->range.to);
      *next_step = found == SL_NO_TIME ? G_MAXINT64 : found;
    }
    edge =
        (SlEdge){sl_moment_before(call->issuer, *next_step), .ready = *next_step, .pattern = SL_NO_PATTERN};
  }
  if (edge.end.time != G_MAXINT64)
    sl_emit(emitter, edge, sl_moment_before(call->thread, call->range.to), SL_EDGE_INFERRED | SL_EDGE_SPREAD);
}

static void emit_helpers(const SlEmitter *emitter, const GArray *calls) {
  guint32 n_threads = emitter->trace->n_threads;
  g_autofree SlTicks *free_since = g_new(SlTicks, n_threads), *next_steps = g_new(SlTicks, n_threads);
  for (guint32 i = 0; i < n_threads; i++)
    free_since[i] = next_steps[i] = SL_NO_TIME;
  for (guint i = 0; i < calls->len; i++) {
    const SlCclCall *call = &g_array_index(calls, SlCclCall, i);
    if (!call->issuer)
      continue;
    SlEdge start = {arrival_of(call), .ready = MIN(free_since[call->thread->index], call->range.from),
                    .pattern = SL_NO_PATTERN};
    sl_emit(emitter, start, sl_moment_after(call->issuer, call->issued), SL_EDGE_INFERRED);
    free_since[call->thread->index] = call->range.to;
    emit_result(emitter, call, &next_steps[call->issuer->index]);
  }
}

/* Whoever opens one file knows that the others are absent. */
static guint count_absent_ranks(const SlTrace *trace) {
  const GArray *groups = trace->definitions->communicators;
  g_autoptr(GHashTable) absent = g_hash_table_new(NULL, NULL);
  for (guint i = 0; trace->n_processes > 1 && i < groups->len; i++) {
    const SlCommunicator *group = &g_array_index(groups, SlCommunicator, i);
    for (guint32 rank = 0; rank < group->n_members; rank++)
      if (!sl_trace_find_process(trace, group->members[rank]))
        g_hash_table_add(absent, GUINT_TO_POINTER(group->members[rank]));
  }
  return g_hash_table_size(absent);
}

void sl_emit_ccl(const SlEmitter *emitter) {
  g_autoptr(GArray) calls = sl_find_ccl_calls(emitter->trace);
  if (calls->len == 0)
    return;
  g_autoptr(SlCclMatches) matches = sl_match_ccl_calls(emitter->trace, calls, TRUE);
  for (guint i = 0; i < matches->operations->len; i++)
    emit_operation(emitter, matches->members, &g_array_index(matches->operations, SlCclOperation, i));
  emit_helpers(emitter, calls);
  emitter->facts[0].n_unmatched_operations = matches->n_unmatched;
  emitter->facts[0].n_absent_ranks = count_absent_ranks(emitter->trace);
}

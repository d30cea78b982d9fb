#include "analysis/matching/threads.h"

static GArray *sorted_copy(gconstpointer records, gsize count, guint size, GCompareFunc compare) {
  GArray *copy = g_array_append_vals(g_array_sized_new(FALSE, FALSE, size, count), records, count);
  g_array_sort(copy, compare);
  return copy;
}

static int compare_barriers(gconstpointer left, gconstpointer right) {
  const SlTeamBarrier *a = left, *b = right;
  return a->team != b->team ? SL_COMPARE(a->team, b->team) : SL_COMPARE(a->ordinal, b->ordinal);
}

guint32 sl_team_barrier_end(const GArray *barriers, guint32 first) {
  const SlTeamBarrier *records = (const SlTeamBarrier *)barriers->data;
  guint32 end = first + 1;
  while (end < barriers->len && compare_barriers(&records[first], &records[end]) == 0)
    end++;
  return end;
}

GArray *sl_match_team_barriers(const SlProcess *process, guint32 *n_incomplete) {
  const SlRecords *records = sl_process_records(process);
  g_autofree guint32 *sizes = g_new0(guint32, records->n_teams + 1);
  for (gsize i = 0; i < records->n_team_members; i++)
    sizes[records->team_members[i].team]++;

  GArray *barriers =
      sorted_copy(records->team_barriers, records->n_team_barriers, sizeof(SlTeamBarrier), compare_barriers);
  SlTeamBarrier *sorted = (SlTeamBarrier *)barriers->data;
  guint32 kept = 0;
  for (guint32 first = 0, end; first < barriers->len; first = end) {
    end = sl_team_barrier_end(barriers, first);
    gboolean is_whole = sorted[first].team < records->n_teams && end - first == sizes[sorted[first].team];
    for (guint32 i = first; is_whole && i < end; i++)
      sorted[kept++] = sorted[i];
  }
  if (n_incomplete)
    *n_incomplete = barriers->len - kept;
  return g_array_set_size(barriers, kept);
}

static void add_handover(GArray *handovers, const SlProcess *process, SlHandover handover) {
  handover.giver = sl_process_call(process, handover.giving_call)->thread;
  if (handover.giver != sl_process_call(process, handover.call)->thread)
    g_array_append_val(handovers, handover);
}

static int compare_holds(gconstpointer left, gconstpointer right) {
  const SlLockHold *a = left, *b = right;
  if (a->lock != b->lock)
    return SL_COMPARE(a->lock, b->lock);
  return a->order != b->order ? SL_COMPARE(a->order, b->order) : SL_COMPARE(a->acquired, b->acquired);
}

GArray *sl_match_locks(const SlProcess *process) {
  g_autoptr(GArray) holds = sorted_copy(sl_process_records(process)->lock_holds, process->counts.lock_holds,
                                        sizeof(SlLockHold), compare_holds);
  GArray *handovers = g_array_new(FALSE, FALSE, sizeof(SlHandover));
  for (guint i = 1; i < holds->len; i++) {
    const SlLockHold *hold = &g_array_index(holds, SlLockHold, i), *before = hold - 1;
    if (before->lock == hold->lock && before->releasing_call != SL_NONE)
      add_handover(handovers, process,
                   (SlHandover){hold->call, hold->acquired, .giving_call = before->releasing_call,
                                .given = before->released,
                                .asked = sl_process_call(process, before->call)->enter,
                                .held = before->released - before->acquired});
  }
  return handovers;
}

GArray *sl_match_thread_events(const SlProcess *process, SlThreadEventKind kind) {
  const SlThreadEvent *events = sl_process_records(process)->thread_events;
  g_autoptr(GHashTable) givers = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (gsize i = 0; i < process->counts.thread_events; i++)
    if (events[i].kind == (kind == SL_THREAD_JOIN ? SL_THREAD_END : SL_THREAD_CREATE))
      g_hash_table_insert(givers, (gpointer)&events[i].identity, (gpointer)&events[i]);

  GArray *handovers = g_array_new(FALSE, FALSE, sizeof(SlHandover));
  for (gsize i = 0; i < process->counts.thread_events; i++) {
    const SlThreadEvent *giver =
        events[i].kind == kind ? g_hash_table_lookup(givers, &events[i].identity) : NULL;
    if (giver)
      add_handover(
          handovers, process,
          (SlHandover){events[i].call, events[i].time, .giving_call = giver->call, .given = giver->time});
  }
  return handovers;
}

static int compare_stays(gconstpointer left, gconstpointer right) {
  const SlTeamMember *a = left, *b = right;
  if (a->thread != b->thread)
    return SL_COMPARE(a->thread, b->thread);
  return a->begin != b->begin ? SL_COMPARE(a->begin, b->begin) : SL_COMPARE(b->end, a->end);
}

GArray *sl_outermost_team_stays(const SlProcess *process) {
  GArray *stays = sorted_copy(sl_process_records(process)->team_members, process->counts.team_members,
                              sizeof(SlTeamMember), compare_stays);
  SlTeamMember *sorted = (SlTeamMember *)stays->data;
  guint32 kept = 0;
  for (guint32 i = 0; i < stays->len; i++)
    if (kept == 0 || sorted[i].thread != sorted[kept - 1].thread || sorted[i].begin >= sorted[kept - 1].end)
      sorted[kept++] = sorted[i];
  return g_array_set_size(stays, kept);
}

gboolean sl_is_worker_stay(const SlProcess *process, const SlTeamMember *stay) {
  guint32 master = sl_process_records(process)->teams[stay->team].thread;
  return master != SL_NONE && master != stay->thread;
}

static gboolean does_more_than(const SlTrace *trace, const SlThread *thread, SlActivity first,
                               SlActivity second) {
  const SlLane *lane = &thread->lanes[0];
  for (guint64 i = 0; i < lane->n_changes; i++) {
    const SlRegion *region = sl_process_recorded_region(trace, thread->process, sl_lane_state(lane, i) >> 1);
    if (region && region->activity != first && region->activity != second)
      return TRUE;
  }
  return FALSE;
}

gboolean sl_thread_runs_program(const SlTrace *trace, const SlThread *thread) {
  return thread->kind != SL_THREAD_LABELS &&
         does_more_than(trace, thread, SL_ACTIVITY_MEASUREMENT, SL_ACTIVITY_MEASUREMENT);
}

gboolean sl_process_only_idles(const SlTrace *trace, const SlProcess *process) {
  gboolean idles = FALSE;
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++) {
    /* A thread may do its work outside the part that was loaded. */
    if (does_more_than(trace, thread, SL_ACTIVITY_MEASUREMENT, SL_ACTIVITY_IDLE) ||
        thread->span.from < trace->span.from || thread->span.to > trace->span.to)
      return FALSE;
    idles |= sl_thread_runs_program(trace, thread);
  }
  return idles;
}

SlRange sl_program_span(const SlTrace *trace) {
  SlRange span = {G_MAXINT64, G_MININT64};
  gboolean has_tracer = FALSE;
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++)
    if (thread->lanes[0].n_changes > 0 && !sl_thread_runs_program(trace, thread))
      has_tracer = TRUE;
    else
      span = (SlRange){MIN(span.from, thread->span.from), MAX(span.to, thread->span.to)};
  span = sl_range_intersect(span, trace->span);
  return has_tracer && sl_range_length(span) > 0 ? span : trace->span;
}

/* Collectives of which the trace has only the calls. The k-th of one name on each process is one operation,
 * if the times agree. */
#include "analysis/matching/alignment.h"
#include "analysis/sync/inference/clues.h"
#include "analysis/sync/sources/sources.h"

typedef struct {
  guint32 scope; /* The process whose threads take part, or SL_NONE where processes do. */
  GQuark name;
  guint32 party; /* That thread or process. */
  SlMember member;
} Visit;

/* The visits of one name and scope. */
typedef struct {
  const SlEmitter *emitter;
  const SlCallKind *kind;
  Visit *visits;
  GArray *queues;   /* SlSlice of the visits, for each party. */
  GArray *members;  /* SlMember of the present operation. */
  GArray *arrivals; /* SlMoment */
} Series;

static void add_visit(const SlEmitter *emitter, GArray *visits, SlUnrecordedVisit found) {
  SlSyncCall *calls = emitter->calls[found.thread].calls;
  SlMember member = {&emitter->trace->threads[found.thread], &calls[found.start], &calls[found.end]};
  const SlProcess *process = member.thread->process;
  gboolean is_local = sl_sync_call_is(member.start, SL_CALL_AMONG_THREADS);
  const char *name = sl_process_recorded_region(emitter->trace, process, member.start->local_path)->name;
  Visit visit = {is_local ? process->index : SL_NONE,
                 g_quark_from_string(is_local ? sl_sync_call_kind(member.start)->name : name),
                 is_local ? member.thread->index : process->index, member};
  g_array_append_val(visits, visit);
}

/* No record says which request a call completes: they are taken to complete in the order they started. A test
 * that others follow, or a wait, has completed nothing. */
static guint count_completed(const SlSyncCalls *calls, const SlSyncCall *call, guint n_pending) {
  gboolean is_followed = call + 1 < calls->calls + calls->count &&
                         sl_sync_call_is(call + 1, SL_CALL_COMPLETES_ONE | SL_CALL_COMPLETES_ALL);
  if (sl_sync_call_is(call, SL_CALL_POLLS) && (is_followed || call->holdings))
    return 0;
  if (sl_sync_call_is(call, SL_CALL_COMPLETES_ALL))
    return n_pending;
  return sl_sync_call_is(call, SL_CALL_COMPLETES_ONE) && !call->holdings ? MIN(n_pending, 1) : 0;
}

void sl_find_unrecorded_visits(const SlThread *thread, const SlSyncCalls *calls, GArray *visits) {
  g_auto(GQueue) pending = G_QUEUE_INIT;
  for (SlSyncCall *call = calls->calls; call != calls->calls + calls->count; call++) {
    gboolean has_teams = sl_sync_call_is(call, SL_CALL_RUNS_TASKS) && thread->process->counts.teams > 0;
    if (sl_sync_call_is(call, SL_CALL_STARTS) && !call->holdings)
      g_queue_push_tail(&pending, call);
    else if (sl_sync_call_kind(call)->shape && !call->holdings && call->is_last && !has_teams)
      g_array_append_vals(visits,
                          &(SlUnrecordedVisit){thread->index, call - calls->calls, call - calls->calls}, 1);
    guint count = pending.length > 0 ? count_completed(calls, call, pending.length) : 0, n_collectives = 0;
    for (guint i = 0; i < count; i++) {
      SlSyncCall *start = g_queue_pop_head(&pending);
      n_collectives += sl_sync_call_kind(start)->shape != SL_SHAPE_NONE;
      if (sl_sync_call_kind(start)->shape)
        g_array_append_vals(
            visits, &(SlUnrecordedVisit){thread->index, start - calls->calls, call - calls->calls}, 1);
    }
    if (count > 0 && n_collectives == count)
      call->holdings |= SL_HOLDS_COLLECTIVE;
  }
}

static int compare_visits(gconstpointer left, gconstpointer right) {
  const Visit *a = left, *b = right;
  if (a->scope != b->scope)
    return SL_COMPARE(a->scope, b->scope);
  if (a->name != b->name)
    return strcmp(g_quark_to_string(a->name), g_quark_to_string(b->name));
  return a->party != b->party ? SL_COMPARE(a->party, b->party)
                              : SL_COMPARE(a->member.start->enter, b->member.start->enter);
}

static SlSlice *queue_at(const Series *series, guint32 party) {
  return &g_array_index(series->queues, SlSlice, party);
}

static SlRange visit_range(guint32 party, guint32 position, gconstpointer data) {
  const Series *series = data;
  const SlMember *member = &series->visits[queue_at(series, party)->first + position].member;
  return (SlRange){member->start->enter, member->end->leave};
}

static void take_operation(const Series *series, guint32 position) {
  g_array_set_size(series->members, 0);
  for (guint32 party = 0; party < series->queues->len; party++)
    g_array_append_val(series->members, series->visits[queue_at(series, party)->first + position].member);
}

static void mark_known(const SlEmitter *emitter, const SlMember *member) {
  if (sl_owns(emitter->own, member->thread->process))
    member->end->is_known = TRUE;
}

static void emit_meeting(const Series *series, SlSlice group, SlMoment last) {
  const SlMember *members = (const SlMember *)series->members->data;
  gboolean has_last = FALSE;
  g_array_set_size(series->arrivals, 0);
  for (guint32 i = group.first; i < group.end; i++) {
    g_array_append_vals(series->arrivals,
                        (SlMoment[]){sl_sync_call_start(members[i].thread, members[i].start)}, 1);
    has_last |= members[i].thread->index == last.line;
  }
  if (!has_last)
    g_array_append_val(series->arrivals, last);
  if (series->arrivals->len < 2)
    return;
  SlMoment meeting = sl_new_meeting(series->emitter);
  sl_emit_arrivals(series->emitter, &meeting, series->arrivals);
  for (const SlMember *member = &members[group.first]; member != &members[group.end]; member++) {
    sl_emit(series->emitter, sl_edge_of_sync_call(member->thread, member->end, series->kind->pattern),
            meeting, SL_EDGE_INFERRED | (member->start == member->end ? SL_EDGE_MEETS : 0));
    mark_known(series->emitter, member);
  }
}

static int compare_leaves(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlMember *)a)->end->leave, ((const SlMember *)b)->end->leave);
}

static int compare_times(gconstpointer a, gconstpointer b) {
  return sl_moment_compare(*(const SlMoment *)a, *(const SlMoment *)b);
}

/* Those that leave after the same arrival, and before the next, are one communicator. */
static void emit_groups(const Series *series) {
  g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(SlMoment), series->members->len);
  g_array_sort(series->members, compare_leaves);
  const SlMember *members = (const SlMember *)series->members->data;
  guint32 count = series->members->len;
  for (guint32 i = 0; i < count; i++)
    g_array_append_vals(sorted, (SlMoment[]){sl_sync_call_start(members[i].thread, members[i].start)}, 1);
  g_array_sort(sorted, compare_times);
  const SlMoment *starts = (const SlMoment *)sorted->data;
  for (guint32 first = 0, end; first < count; first = end) {
    guint32 next = SL_FIRST_WHERE(i, 0, count, starts[i].time > members[first].end->leave);
    end = next == count ? count : SL_FIRST_WHERE(i, first, count, members[i].end->leave >= starts[next].time);
    emit_meeting(series, (SlSlice){first, end}, starts[next - 1]);
  }
}

/* The root of a reduction and the members of a scan need others whether or not they are seen to wait. */
static void emit_needs_of_shape(const Series *series, const guint8 *is_refuted) {
  const SlMember *members = (const SlMember *)series->members->data;
  const SlEmitter *emitter = series->emitter;
  gboolean is_scan = series->kind->shape == SL_SHAPE_SCAN;
  SlMoment meeting = sl_new_meeting(emitter);
  for (guint32 i = 0; !is_scan && i < series->members->len; i++)
    sl_add_arrival(sl_edges_of(emitter, members[0].thread->process), &meeting,
                   sl_sync_call_start(members[i].thread, members[i].start));
  for (guint32 i = 0; i < series->members->len; i++) {
    if (!is_refuted[i] && meeting.order > 0) {
      sl_emit(emitter, sl_edge_of_sync_call(members[i].thread, members[i].end, series->kind->pattern),
              meeting, SL_EDGE_INFERRED);
      mark_known(emitter, &members[i]);
    }
    if (is_scan)
      sl_add_arrival(sl_edges_of(emitter, members[0].thread->process), &meeting,
                     sl_sync_call_start(members[i].thread, members[i].start));
  }
}

typedef struct {
  guint32 n_overlapping;
  double start_spread, end_spread;
  guint8 *is_refuted; /* For each party: it has left before one that its shape would make it need. */
} Evidence;

static Evidence weigh(const Series *series, guint32 count) {
  Evidence evidence = {.is_refuted = g_new0(guint8, series->queues->len)};
  for (guint32 position = 0; position < count; position++) {
    SlRange starts = SL_NO_SPAN, ends = SL_NO_SPAN;
    for (guint32 party = 0; party < series->queues->len; party++) {
      SlRange range = visit_range(party, position, series);
      evidence.is_refuted[party] |= range.to < starts.to;
      starts = sl_span_union(starts, (SlRange){range.from, range.from});
      ends = sl_span_union(ends, (SlRange){range.to, range.to});
    }
    for (guint32 party = 0; series->kind->shape != SL_SHAPE_SCAN && party < series->queues->len; party++)
      evidence.is_refuted[party] |= visit_range(party, position, series).to < starts.to;
    evidence.n_overlapping += starts.to <= ends.from;
    evidence.start_spread += (double)sl_range_length(starts);
    evidence.end_spread += (double)sl_range_length(ends);
  }
  return evidence;
}

/* Returns how many operations the order tells. */
static guint32 emit_in_order(const Series *series, guint32 count, gboolean are_even) {
  SlCollectiveShape shape = series->kind->shape;
  Evidence evidence = weigh(series, count);
  g_autofree guint8 *is_refuted = evidence.is_refuted;
  if (!are_even && evidence.n_overlapping * 2 < count)
    return 0;
  gboolean are_together =
      shape == SL_SHAPE_ALL || (shape == SL_SHAPE_MAYBE && evidence.n_overlapping >= 0.9 * count &&
                                evidence.end_spread <= evidence.start_spread / 2);
  for (guint32 position = 0; position < count; position++) {
    take_operation(series, position);
    if (shape == SL_SHAPE_TO_ROOT || shape == SL_SHAPE_SCAN)
      emit_needs_of_shape(series, is_refuted);
    if (are_together)
      emit_groups(series);
    else
      sl_clues_add_operation(series->emitter, series->members,
                             shape == SL_SHAPE_TO_ROOT || shape == SL_SHAPE_SCAN ? SL_PATTERN_LATE_MEMBER
                                                                                 : series->kind->pattern);
    if (series->kind->flags & SL_CALL_STARTS)
      sl_clues_add_operation(series->emitter, series->members, SL_PATTERN_LATE_PROGRESS);
  }
  return count;
}

static void emit_series(Series *series, guint32 n_visits) {
  g_array_set_size(series->queues, 0);
  for (guint32 first = 0, end; first < n_visits; first = end) {
    end = SL_FIRST_WHERE(i, first, n_visits, series->visits[i].party > series->visits[first].party);
    g_array_append_vals(series->queues, &(SlSlice){first, end}, 1);
  }
  guint32 n_parties = series->queues->len, least = G_MAXUINT32, most = 0;
  if (n_parties < 2)
    return;
  g_autofree guint32 *lengths = g_new(guint32, n_parties), *skips = g_new0(guint32, n_parties);
  for (guint32 party = 0; party < n_parties; party++)
    lengths[party] = queue_at(series, party)->end - queue_at(series, party)->first;
  if (series->kind->shape == SL_SHAPE_ALL && !series->emitter->matching->all_init)
    sl_align_series(&(SlTimedSeries){n_parties, lengths, visit_range, series}, skips);
  for (guint32 party = 0; party < n_parties; party++) {
    queue_at(series, party)->first += skips[party];
    least = MIN(least, lengths[party] - skips[party]);
    most = MAX(most, lengths[party] - skips[party]);
  }
  guint32 count = emit_in_order(series, least, least == most);
  /* Any of the others may be the partner of any. */
  g_array_set_size(series->members, 0);
  for (guint32 party = 0; party < n_parties; party++)
    for (guint32 i = queue_at(series, party)->first + count; i < queue_at(series, party)->end; i++)
      g_array_append_val(series->members, series->visits[i].member);
  sl_clues_add_operation(series->emitter, series->members, series->kind->pattern);
}

void sl_emit_unrecorded_collectives(const SlEmitter *emitter) {
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Visit));
  for (guint32 i = 0; i < emitter->visits->len; i++)
    add_visit(emitter, found, g_array_index(emitter->visits, SlUnrecordedVisit, i));
  g_array_sort(found, compare_visits);
  g_autoptr(GArray) queues = g_array_new(FALSE, FALSE, sizeof(SlSlice));
  g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(SlMember));
  g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(SlMoment));
  Visit *visits = (Visit *)found->data;
  for (guint32 first = 0, end; first < found->len; first = end) {
    end = SL_FIRST_WHERE(i, first, found->len,
                         visits[i].scope != visits[first].scope || visits[i].name != visits[first].name);
    emit_series(&(Series){emitter, sl_sync_call_kind(visits[first].member.start), &visits[first], queues,
                          members, arrivals},
                end - first);
  }
}

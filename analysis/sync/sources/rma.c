/* One-sided synchronisation among some of a window's processes: epochs of post and start, and locks. */
#include "analysis/sync/sources/sources.h"

/* One record of a group, between an origin and a target. */
typedef struct {
  guint32 window, origin, target; /* Process numbers. */
  guint32 step;
  const SlThread *thread;
  const SlSyncCall *call;
} Greeting;

enum { POST, START, COMPLETE, WAIT, N_STEPS };

static int compare_pairs(const Greeting *a, const Greeting *b) {
  if (a->window != b->window)
    return SL_COMPARE(a->window, b->window);
  return a->origin != b->origin ? SL_COMPARE(a->origin, b->origin) : SL_COMPARE(a->target, b->target);
}

static int compare_greetings(gconstpointer left, gconstpointer right) {
  const Greeting *a = left, *b = right;
  if (compare_pairs(a, b) != 0)
    return compare_pairs(a, b);
  return a->step != b->step ? SL_COMPARE(a->step, b->step) : SL_COMPARE(a->call->enter, b->call->enter);
}

static guint32 step_of(const SlCallKind *kind) {
  if (kind->gives & (SL_GIVES_POST | SL_GIVES_COMPLETE))
    return kind->gives & SL_GIVES_POST ? POST : COMPLETE;
  if (kind->needs & (SL_GIVES_POST | SL_GIVES_COMPLETE))
    return kind->needs & SL_GIVES_POST ? START : WAIT;
  return N_STEPS;
}

static void find_greetings(const SlEmitter *emitter, const SlProcess *process, GArray *greetings) {
  for (gsize i = 0; i < process->counts.window_syncs; i++) {
    const SlWindowSync *sync = &sl_process_records(process)->window_syncs[i];
    const SlSyncCall *call =
        sync->kind == SL_WINDOW_GROUP ? sl_emitter_find_call(emitter, process, sync->call) : NULL;
    guint32 step = call ? step_of(sl_sync_call_kind(call)) : N_STEPS;
    gboolean is_origin = step == START || step == COMPLETE;
    Greeting greeting = {
        sync->window, is_origin ? process->number : sync->peer, is_origin ? sync->peer : process->number,
        step,         sl_call_thread(process, sync->call),      call};
    if (step != N_STEPS && sync->peer != process->number)
      g_array_append_val(greetings, greeting);
  }
}

/* The first call from `first` to `last` that ends after `source` is the one that needs it. May be NULL. */
static const SlSyncCall *find_held_up(const SlEmitter *emitter, const SlThread *thread,
                                      const SlSyncCall *first, const SlSyncCall *last, SlMoment source) {
  const SlSyncCalls *calls = &emitter->calls[thread->index];
  const SlSyncCall *call = MAX(first, &calls->calls[sl_sync_calls_seek(calls, source.time)]);
  while (call < last && !sl_sync_call_is(call, SL_CALL_ON_WINDOW))
    call++;
  return call <= last ? call : NULL;
}

static void hold_up(const SlEmitter *emitter, const SlThread *thread, const SlSyncCall *first,
                    const SlSyncCall *last, SlPattern pattern, SlMoment source) {
  const SlSyncCall *call = find_held_up(emitter, thread, first, last, source);
  if (call)
    sl_emit(emitter, sl_edge_of_sync_call(thread, call, pattern), source, 0);
}

/* Each step's records of one pair follow each other, and the k-th of each are one epoch. */
static void emit_pair(const SlEmitter *emitter, const Greeting *greetings, guint32 count) {
  guint32 starts[N_STEPS + 1], n_epochs = count;
  for (guint32 step = 0; step <= N_STEPS; step++)
    starts[step] = SL_FIRST_WHERE(i, 0, count, greetings[i].step >= step);
  for (guint32 step = 0; step < N_STEPS; step++)
    n_epochs = MIN(n_epochs, starts[step + 1] - starts[step]);
  for (guint32 epoch = 0; epoch < n_epochs; epoch++) {
    const Greeting *post = &greetings[starts[POST] + epoch], *start = &greetings[starts[START] + epoch],
                   *complete = &greetings[starts[COMPLETE] + epoch], *wait = &greetings[starts[WAIT] + epoch];
    hold_up(emitter, start->thread, start->call,
            complete->thread == start->thread ? complete->call : start->call, SL_PATTERN_LATE_POST,
            sl_sync_call_start(post->thread, post->call));
    hold_up(emitter, wait->thread, wait->call, wait->call, SL_PATTERN_LATE_COMPLETE,
            sl_sync_call_start(complete->thread, complete->call));
  }
}

void sl_emit_epochs(const SlEmitter *emitter) {
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Greeting));
  for (guint32 i = 0; i < emitter->trace->n_processes; i++)
    find_greetings(emitter, &emitter->trace->processes[i], found);
  g_array_sort(found, compare_greetings);
  const Greeting *greetings = (const Greeting *)found->data;
  for (guint32 first = 0, end; first < found->len; first = end) {
    end = SL_FIRST_WHERE(i, first, found->len, compare_pairs(&greetings[i], &greetings[first]) > 0);
    emit_pair(emitter, &greetings[first], end - first);
  }
}

/* From asking for a lock to giving it back. */
typedef struct {
  guint32 window, target; /* SL_NONE for all. */
  gboolean is_exclusive;
  const SlThread *thread;
  const SlSyncCall *lock, *unlock;
} Hold;

static guint64 target_key(guint32 window, guint32 target) {
  return (guint64)window << 32 | target;
}

static void find_holds(const SlEmitter *emitter, const SlProcess *process, GArray *holds) {
  g_autoptr(GHashTable) open = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
  for (gsize i = 0; i < process->counts.window_syncs; i++) {
    const SlWindowSync *sync = &sl_process_records(process)->window_syncs[i];
    const SlSyncCall *call =
        sync->kind != SL_WINDOW_GROUP ? sl_emitter_find_call(emitter, process, sync->call) : NULL;
    guint64 key = target_key(sync->window, sync->peer);
    Hold *held = g_hash_table_lookup(open, &key),
         hold = {sync->window, sync->peer, sync->kind == SL_WINDOW_LOCK_EXCLUSIVE,
                 sl_call_thread(process, sync->call), call};
    if (call && sync->kind != SL_WINDOW_UNLOCK) {
      g_hash_table_insert(open, g_memdup2(&key, sizeof key), g_memdup2(&hold, sizeof hold));
    } else if (call && held && held->thread == hold.thread) {
      held->unlock = call;
      g_array_append_vals(holds, held, 1);
      g_hash_table_remove(open, &key);
    }
  }
}

static int compare_targets(gconstpointer left, gconstpointer right) {
  const Hold *a = left, *b = right;
  return SL_COMPARE(target_key(a->window, a->target), target_key(b->window, b->target));
}

static int compare_releases(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const Hold *)a)->unlock->leave, ((const Hold *)b)->unlock->leave);
}

static void follow(const SlEmitter *emitter, const Hold *hold, const Hold *before) {
  SlMoment release = sl_sync_call_start(before->thread, before->unlock);
  const SlSyncCall *call = find_held_up(emitter, hold->thread, hold->lock, hold->unlock, release);
  if (!call || before->thread == hold->thread)
    return;
  SlEdge edge = sl_edge_of_sync_call(hold->thread, call, SL_PATTERN_RMA_LOCK_CONTENTION);
  sl_emit_handover(emitter, call, sl_edge_of_lock(edge, before->lock->enter, release), release,
                   before->unlock->leave - before->lock->leave);
}

/* No record tells when a lock is granted, but those that exclude each other end in that order. */
static void emit_target(const SlEmitter *emitter, GArray *sorted) {
  g_array_sort(sorted, compare_releases);
  const Hold *holds = (const Hold *)sorted->data, *exclusive = NULL;
  for (const Hold *hold = holds; hold != holds + sorted->len; hold++) {
    if (exclusive)
      follow(emitter, hold, exclusive);
    for (const Hold *shared = exclusive ? exclusive + 1 : holds; hold->is_exclusive && shared != hold;
         shared++)
      follow(emitter, hold, shared);
    exclusive = hold->is_exclusive ? hold : exclusive;
  }
}

void sl_emit_window_locks(const SlEmitter *emitter) {
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Hold));
  g_autoptr(GArray) of_target = g_array_new(FALSE, FALSE, sizeof(Hold));
  for (guint32 i = 0; i < emitter->trace->n_processes; i++)
    find_holds(emitter, &emitter->trace->processes[i], found);
  g_array_sort(found, compare_targets);
  const Hold *holds = (const Hold *)found->data;
  for (guint32 first = 0, end; first < found->len; first = end) {
    gboolean has_exclusive = FALSE;
    for (end = first; end < found->len && compare_targets(&holds[end], &holds[first]) == 0; end++)
      has_exclusive |= holds[end].is_exclusive;
    if (!has_exclusive)
      continue;
    guint32 window_end = SL_FIRST_WHERE(i, end, found->len, holds[i].window > holds[first].window);
    guint32 on_all = SL_FIRST_WHERE(i, end, window_end, holds[i].target == SL_NONE);
    g_array_append_vals(g_array_set_size(of_target, 0), &holds[first], end - first);
    emit_target(emitter, g_array_append_vals(of_target, &holds[on_all], window_end - on_all));
  }
}

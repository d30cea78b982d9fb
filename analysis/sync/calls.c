#include "analysis/sync/calls.h"

/* What a local path is to the scan. */
typedef struct {
  guint32 owner; /* The path of the call that it belongs to, or SL_NONE for work. */
  guint32 body;  /* The innermost body that it lies in, or SL_NONE. */
  guint8 kind;
} PathRole;

typedef struct {
  const SlProcess *process;
  const SlPath *paths;
  const PathRole *roles;
  const guint8 *holdings; /* For each of the process's `calls`. */
  GArray *recorded;       /* The thread's, by their enter. */
  guint next_recorded;
  GArray *found;
  gboolean is_polling; /* No work has followed the last call, which is a poll. */
} Scan;

static PathRole *find_roles(const SlProcess *process, const SlPath *paths, const guint8 *kinds,
                            gboolean *has_any) {
  PathRole *roles = g_new(PathRole, process->n_local_paths);
  roles[SL_ROOT_PATH] = (PathRole){SL_NONE, SL_NONE};
  for (guint32 path = SL_ROOT_PATH + 1; path < process->n_local_paths; path++) {
    PathRole role = roles[paths[path].parent];
    role.kind = kinds[paths[path].region];
    guint flags = sl_call_kinds[role.kind].flags,
          outer = role.owner == SL_NONE ? 0 : sl_call_kinds[roles[role.owner].kind].flags;
    if (outer & SL_CALL_HAS_BODY ||
        (outer & SL_CALL_RUNS_TASKS && role.kind && !(flags & SL_CALL_PASSES_TIME)))
      role.owner = SL_NONE;
    if (role.owner == SL_NONE && flags & SL_CALL_IS_BODY)
      role.body = path;
    else if (role.owner == SL_NONE && role.kind && !(flags & SL_CALL_PASSES_TIME))
      role.owner = path;
    *has_any |= role.owner != SL_NONE || role.body != SL_NONE;
    roles[path] = role;
  }
  return roles;
}

static void note(guint8 *holdings, guint32 call, guint what, gboolean is_matched) {
  if (call != SL_NONE)
    holdings[call] |= what | (is_matched ? 0 : SL_HOLDS_UNMATCHED);
}

static guint8 *find_holdings(const SlTrace *trace, const SlProcess *process,
                             const SlProcessMatches *matches) {
  const SlRecords *records = sl_process_records(process);
  guint8 *holdings = g_new0(guint8, records->n_calls + 1);
  for (gsize i = 0; i < records->n_sends; i++) {
    gboolean is_matched = matches->receive_of_send[i].process != SL_NONE;
    note(holdings, records->sends[i].call, SL_HOLDS_SEND, is_matched);
    note(holdings, records->sends[i].completing_call, SL_HOLDS_SEND_END, is_matched);
  }
  for (gsize i = 0; i < records->n_receives; i++) {
    gboolean is_matched = matches->send_of_receive[i].process != SL_NONE;
    note(holdings, records->receives[i].posting_call, SL_HOLDS_POSTING, is_matched);
    note(holdings, records->receives[i].call, SL_HOLDS_RECEIVE, is_matched);
  }
  for (gsize i = 0; i < records->n_collectives; i++) {
    const SlCollective *collective = &records->collectives[i];
    gboolean is_matched = matches->memberships[i].instance != SL_NONE ||
                          !sl_shared_communicator(trace, collective->communicator, collective->window);
    note(holdings, collective->starting_call, SL_HOLDS_COLLECTIVE, is_matched);
    note(holdings, collective->call, SL_HOLDS_COLLECTIVE, is_matched);
  }
  for (gsize i = 0; i < records->n_lock_holds; i++) {
    note(holdings, records->lock_holds[i].call, SL_HOLDS_OTHER, TRUE);
    note(holdings, records->lock_holds[i].releasing_call, SL_HOLDS_OTHER, TRUE);
  }
  for (gsize i = 0; i < records->n_window_syncs; i++)
    note(holdings, records->window_syncs[i].call, SL_HOLDS_OTHER, TRUE);
  for (gsize i = 0; i < records->n_team_barriers; i++)
    note(holdings, records->team_barriers[i].call, SL_HOLDS_OTHER, TRUE);
  for (gsize i = 0; i < records->n_thread_events; i++)
    note(holdings, records->thread_events[i].call, SL_HOLDS_OTHER, TRUE);
  return holdings;
}

static int compare_enters(gconstpointer a, gconstpointer b, gpointer data) {
  const SlCall *calls = data;
  return SL_COMPARE(calls[*(const guint32 *)a].enter, calls[*(const guint32 *)b].enter);
}

/* For each thread, its recorded calls that belong to one of ours. */
static GPtrArray *list_recorded(const SlProcess *process, const PathRole *roles) {
  const SlCall *calls = sl_process_records(process)->calls;
  GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint32 number = 0; number < process->n_threads; number++)
    g_ptr_array_add(lists, g_array_new(FALSE, FALSE, sizeof(guint32)));
  gboolean is_in_order = TRUE;
  for (guint32 call = 0; call < process->counts.calls; call++) {
    GArray *list = lists->pdata[calls[call].thread];
    if (roles[calls[call].local_path].owner == SL_NONE)
      continue;
    is_in_order &=
        list->len == 0 || calls[g_array_index(list, guint32, list->len - 1)].enter <= calls[call].enter;
    g_array_append_val(list, call);
  }
  for (guint i = 0; !is_in_order && i < lists->len; i++)
    g_array_sort_with_data(lists->pdata[i], compare_enters, (gpointer)calls);
  return lists;
}

/* The records of calls within it count as its own. */
static void take_records(Scan *scan, SlSyncCall *call) {
  for (; scan->next_recorded < scan->recorded->len; scan->next_recorded++) {
    guint32 index = g_array_index(scan->recorded, guint32, scan->next_recorded);
    const SlCall *recorded = sl_process_call(scan->process, index);
    if (recorded->enter < call->enter)
      continue;
    gboolean is_itself = recorded->local_path == call->local_path;
    gboolean may_last = sl_sync_call_is(call, SL_CALL_RUNS_TASKS | SL_CALL_HAS_BODY);
    if (recorded->enter > call->leave || scan->roles[recorded->local_path].owner != call->local_path ||
        (recorded->leave > call->leave && !may_last) ||
        (is_itself && (call->call != SL_NONE || recorded->enter > call->enter)))
      return;
    call->holdings |= scan->holdings[index];
    call->call = is_itself ? index : call->call;
  }
}

static void add_call(Scan *scan, guint32 path, SlRange range, gboolean is_last) {
  SlSyncCall call = {range.from,
                     range.from,
                     range.to,
                     range.from,
                     path,
                     SL_NONE,
                     .kind = scan->roles[path].kind,
                     .is_last = is_last,
                     .follows_poll = scan->is_polling};
  take_records(scan, &call);
  call.is_known = call.holdings && !(call.holdings & SL_HOLDS_UNMATCHED);
  gboolean polls = sl_sync_call_is(&call, SL_CALL_POLLS);
  SlSyncCall *before =
      scan->is_polling ? &g_array_index(scan->found, SlSyncCall, scan->found->len - 1) : NULL;
  scan->is_polling = polls;
  if (!polls || !before || before->holdings) {
    g_array_append_val(scan->found, call);
    return;
  }
  call.ready = call.since = before->ready;
  call.n_polls = before->n_polls + (before->n_polls < G_MAXUINT32);
  call.follows_poll = before->follows_poll;
  *before = call;
}

/* A function that holds the poll is no work, and nor is a nap. */
static gboolean is_work(const Scan *scan, guint32 path) {
  guint32 poll = g_array_index(scan->found, SlSyncCall, scan->found->len - 1).local_path;
  for (guint32 outer = path; !sl_path_is_within(scan->paths, poll, outer); outer = scan->paths[outer].parent)
    if (sl_call_kinds[scan->roles[outer].kind].flags & SL_CALL_PASSES_TIME)
      return FALSE;
  return !sl_path_is_within(scan->paths, poll, path);
}

static void scan_lane(Scan *scan, const SlLane *lane) {
  const PathRole *roles = scan->roles;
  PathRole now = roles[SL_ROOT_PATH];
  SlTicks enter = SL_NO_TIME;
  SlChange block[SL_BLOCK_SIZE];
  for (guint64 i = 0; i < lane->n_changes; i++) {
    if (i % SL_BLOCK_SIZE == 0)
      sl_lane_read(lane, i, block);
    guint32 state = block[i % SL_BLOCK_SIZE].state, path = state >> 1;
    const PathRole *next = &roles[path];
    if (next->owner == now.owner && next->body == now.body && !scan->is_polling)
      continue;
    SlTicks time = sl_lane_block_start(lane, i) + block[i % SL_BLOCK_SIZE].offset;
    if (next->owner != now.owner && enter != SL_NO_TIME)
      add_call(scan, now.owner, (SlRange){enter, time}, !sl_path_is_within(scan->paths, path, now.owner));
    if (next->body != now.body && now.body != SL_NONE && !sl_path_is_within(scan->paths, path, now.body))
      add_call(scan, now.body, (SlRange){time, time}, TRUE);
    /* A call that was only sampled has no times to go by. */
    if (next->owner != now.owner)
      enter = next->owner != SL_NONE &&
                      (state & 1 || sl_call_kinds[roles[next->owner].kind].flags & SL_CALL_RUNS_TASKS)
                  ? time
                  : SL_NO_TIME;
    if (scan->is_polling && next->owner == SL_NONE && is_work(scan, path))
      scan->is_polling = FALSE;
    now = *next;
  }
}

/* Polls that go on after one has succeeded, and lead to nothing, only keep messages moving during work. */
static void doubt_polls(SlSyncCalls *found) {
  for (SlSyncCall *call = found->calls; call + 1 < found->calls + found->count; call++)
    if (call->holdings && call[1].follows_poll && call[1].n_polls > 0 && !call[1].holdings &&
        call[1].local_path == call->local_path) {
      call[0].ready = call[0].since = call[0].enter;
      call[1].ready = call[1].since = call[1].enter;
      call[0].n_polls = call[1].n_polls = 0;
    }
}

GArray *sl_find_sync_calls(const SlTrace *trace, const SlMatching *matching, const SlProcess *process,
                           const guint8 *kinds, guint32 *counts) {
  GArray *found = g_array_sized_new(FALSE, FALSE, sizeof(SlSyncCall), (guint)process->counts.calls + 1);
  if (process->n_threads == 0)
    return found;
  const SlPath *paths = process->threads[0].lanes[0].local_paths;
  gboolean has_any = FALSE;
  g_autofree PathRole *roles = find_roles(process, paths, kinds, &has_any);
  if (!has_any)
    return found;
  g_autofree guint8 *holdings = find_holdings(trace, process, &matching->processes[process->index]);
  g_autoptr(GPtrArray) recorded = list_recorded(process, roles);
  for (guint32 number = 0; number < process->n_threads; number++) {
    if (process->threads[number].kind == SL_THREAD_LABELS)
      continue;
    guint first = found->len;
    scan_lane(&(Scan){process, paths, roles, holdings, recorded->pdata[number], 0, found},
              &process->threads[number].lanes[0]);
    counts[number] = found->len - first;
    doubt_polls(&(SlSyncCalls){&g_array_index(found, SlSyncCall, first), counts[number]});
  }
  return found;
}

guint32 sl_sync_calls_seek(const SlSyncCalls *calls, SlTicks time) {
  return SL_FIRST_WHERE(i, 0, calls->count, calls->calls[i].leave >= time);
}

SlSyncCall *sl_sync_calls_find(const SlSyncCalls *calls, const SlProcess *process, guint32 call) {
  SlTicks enter = sl_process_call(process, call)->enter;
  for (guint32 i = sl_sync_calls_seek(calls, enter); i < calls->count && calls->calls[i].enter <= enter; i++)
    if (calls->calls[i].call == call)
      return &calls->calls[i];
  return NULL;
}

SlMoment sl_sync_call_start(const SlThread *thread, const SlSyncCall *call) {
  if (call->call != SL_NONE && call->ready == sl_process_call(thread->process, call->call)->enter)
    return sl_moment_entering(thread->process, call->call);
  return (SlMoment){call->ready, thread->index,
                    sl_sync_call_is(call, SL_CALL_IS_BODY) ? SL_ORDER_FIRST : SL_ORDER_ENTERING};
}

SlEdge sl_edge_of_sync_call(const SlThread *thread, const SlSyncCall *call, SlPattern pattern) {
  SlMoment end = {call->leave, thread->index, call->leave > call->ready ? SL_ORDER_FIRST : SL_ORDER_LAST};
  /* A single poll does not wait. */
  if (call->n_polls == 0 && sl_sync_call_is(call, SL_CALL_POLLS))
    pattern = SL_NO_PATTERN;
  else if (call->n_polls > 0 && sl_pattern_family(pattern) <= SL_FAMILY_COLLECTIVE)
    pattern = SL_PATTERN_POLLING;
  return (SlEdge){.end = call->call == SL_NONE ? end
                                               : sl_moment_passing(thread->process, call->call, call->leave),
                  .source = {SL_NO_TIME, SL_NONE},
                  .ready = call->ready,
                  .local_path = call->local_path,
                  .pattern = pattern,
                  .flags = call->n_polls > 0 ? SL_EDGE_SPREAD | SL_EDGE_INFERRED : 0};
}

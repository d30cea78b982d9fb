/* Reads the calls of NCCL, RCCL and gloo from the lanes, with what their arguments tell. */
#include "analysis/gpu/launches.h"
#include "analysis/matching/ccl.h"
#include "analysis/matching/devices.h"
#include "analysis/matching/roles.h"
#include "store/trace/arguments.h"

/* Names come as "ncclDevKernel_AllReduce_Sum", "gloo:all_reduce" and "_reduce_scatter_base". */
static SlCclKind kind_of(const char *name) {
  static const struct {
    const char *mark;
    SlCclKind kind;
  } marks[] = {{"sendrecv", SL_CCL_EXCHANGE}, {"send", SL_CCL_SEND},          {"recv", SL_CCL_RECEIVE},
               {"all", SL_CCL_ALL},           {"reduce_scatter", SL_CCL_ALL}, {"reducescatter", SL_CCL_ALL},
               {"barrier", SL_CCL_ALL},       {"broadcast", SL_CCL_ROOTED},   {"reduce", SL_CCL_ROOTED},
               {"gather", SL_CCL_ROOTED},     {"scatter", SL_CCL_ROOTED}};
  g_autofree char *lower = g_ascii_strdown(name, (gssize)strcspn(name, "("));
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    if (strstr(lower, marks[i].mark))
      return marks[i].kind;
  return SL_CCL_ALL;
}

static guint32 text_of(const SlTrace *trace, const SlProcess *process, SlCallKey key, const char *name) {
  const SlArgument *argument = sl_call_argument(trace, process, key, name);
  return argument && argument->type == SL_ARGUMENT_TEXT ? argument->value.text : SL_NONE;
}

static guint32 find_peer(const SlTrace *trace, const SlCclCall *call, SlCallKey key) {
  const SlArgument *rank = sl_call_argument(trace, call->thread->process, key,
                                            call->kind == SL_CCL_SEND ? "Dst Rank" : "Src Rank");
  const char *group = sl_definitions_string(trace->definitions, call->group);
  const GArray *communicators = trace->definitions->communicators;
  if (!rank || !group || (rank->type != SL_ARGUMENT_INTEGER && rank->type != SL_ARGUMENT_UNSIGNED))
    return SL_NONE;
  for (guint i = 0; i < communicators->len; i++) {
    const SlCommunicator *communicator = &g_array_index(communicators, SlCommunicator, i);
    if (g_strcmp0(communicator->name, group) == 0 && rank->value.unsigned_integer < communicator->n_members)
      return communicator->members[rank->value.unsigned_integer];
  }
  return SL_NONE;
}

static SlCclCall read_call(const SlTrace *trace, const SlThread *thread, SlRange range, guint32 local_path) {
  const SlProcess *process = thread->process;
  SlCallKey key = {range.from, thread->number, thread->lanes[0].local_paths[local_path].region};
  const char *name =
      sl_definitions_string(trace->definitions, text_of(trace, process, key, "Collective name"));
  const SlLaunch *launch = sl_launch_of_work(process, key);
  SlCclCall call = {range,
                    launch ? launch->call.from : range.from,
                    thread,
                    .name = name ? name : sl_definitions_region(trace->definitions, key.region)->name,
                    .party = (guint64)process->index << 32 | thread->device,
                    .local_path = local_path,
                    .group = text_of(trace, process, key, SL_ARGUMENT_GROUP),
                    .size = SL_NONE,
                    .peer = SL_NONE};
  call.kind = kind_of(call.name);
  gboolean has_peer = call.kind == SL_CCL_SEND || call.kind == SL_CCL_RECEIVE;
  if (has_peer)
    call.peer = find_peer(trace, &call, key);
  if (has_peer || g_str_equal(call.name, "gloo:all_reduce"))
    call.size = text_of(trace, process, key, "Input Dims");
  return call;
}

typedef struct {
  SlRange range;
  const SlThread *thread;
  guint32 local_path;
} Issue;

static void read_lane(const SlTrace *trace, const SlThread *thread, const SlLane *lane, const guint8 *deeds,
                      GArray *calls, GArray *issues) {
  for (guint64 i = 0; i + 1 < lane->n_changes; i++) {
    guint32 state = sl_lane_state(lane, i), path = state >> 1;
    if (!(state & 1) || !(deeds[path] & (SL_DOES_CCL | SL_DOES_ISSUE)))
      continue;
    guint64 last = i;
    SlRange range = sl_take_call(lane, &last);
    const char *name = sl_process_recorded_region(trace, thread->process, path)->name;
    if (deeds[path] & SL_DOES_CCL && sl_range_length(range) > 0) {
      g_array_append_vals(calls, (SlCclCall[]){read_call(trace, thread, range, path)}, 1);
      i = last;
    } else if (deeds[path] & SL_DOES_ISSUE && kind_of(name) <= SL_CCL_ROOTED) {
      g_array_append_vals(issues, &(Issue){range, thread, path}, 1);
    }
  }
}

/* A call that a free thread has left lying until just after the next was issued was none of gloo's. */
static gboolean is_passed_over(const SlTrace *trace, const Issue *issue, const SlCclCall *call,
                               SlTicks free_since) {
  SlTicks pending = issue[1].range.from - MAX(issue->range.to, free_since);
  return issue[1].range.from <= call->range.from && pending > 10 * (call->range.from - issue[1].range.from) &&
         pending > sl_trace_microseconds(trace, 2000);
}

/* gloo's threads take what is issued in order. One call may issue several operations. */
static void find_issuers(const SlTrace *trace, const SlProcess *process, GArray *calls, GArray *found) {
  g_array_sort(found, sl_compare_int64);
  const Issue *issues = (const Issue *)found->data, *issue = NULL;
  g_autofree SlTicks *free_since = g_new(SlTicks, process->n_threads);
  for (guint32 i = 0; i < process->n_threads; i++)
    free_since[i] = SL_NO_TIME;
  for (guint i = 0, next = 0; i < calls->len; i++) {
    SlCclCall *call = &g_array_index(calls, SlCclCall, i);
    if (call->thread->kind != SL_THREAD_CPU || call->kind > SL_CCL_ROOTED)
      continue;
    while (next + 1 < found->len &&
           is_passed_over(trace, &issues[next], call, free_since[call->thread->number]))
      next++;
    if (next < found->len && issues[next].range.from <= call->range.from)
      issue = &issues[next++];
    free_since[call->thread->number] = call->range.to;
    if (issue && issue->thread != call->thread) {
      call->issued = issue->range.from;
      call->issuer = issue->thread;
      call->issuer_path = issue->local_path;
    }
  }
}

static gboolean has_ccl_region(const SlDefinitions *definitions) {
  for (guint i = 0; i < definitions->regions->len; i++)
    if (sl_definitions_region(definitions, i)->activity == SL_ACTIVITY_CCL)
      return TRUE;
  return FALSE;
}

GArray *sl_find_ccl_calls(const SlTrace *trace) {
  GArray *all = g_array_new(FALSE, FALSE, sizeof(SlCclCall));
  if (!has_ccl_region(trace->definitions))
    return all;
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++) {
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(SlCclCall));
    g_autoptr(GArray) issues = g_array_new(FALSE, FALSE, sizeof(Issue));
    g_autofree guint8 *deeds = sl_path_deeds(trace, process);
    for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++)
      for (guint32 lane = 0; thread->kind != SL_THREAD_LABELS && lane < thread->n_lanes; lane++)
        read_lane(trace, thread, &thread->lanes[lane], deeds, calls, issues);
    g_array_sort(calls, sl_compare_int64);
    find_issuers(trace, process, calls, issues);
    g_array_append_vals(all, calls->data, calls->len);
  }
  return all;
}

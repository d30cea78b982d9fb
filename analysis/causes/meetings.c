#include "analysis/causes/meetings.h"

#include "analysis/causes/wait-order.h"
#include "analysis/sync/gates.h"
#include "core/parallel.h"
#include "store/cache/home.h"

/* How many sets of members a thread's meetings are remembered for. A program may make a new communicator in
 * every step. */
enum { MOST_GROUPS = 256 };

typedef struct {
  const SlTrace *trace;
  const SlGraph *graph;
  const guint64 *groups; /* For each meeting's line, a hash of its members. */
  guint32 *forks;        /* For each edge of a team's thread, the last up to it that is a fork. */
  SlMeetings *meetings;
} Search;

static void postpone(SlMeeting *meeting, SlMeeting later) {
  *meeting = (SlMeeting){MAX(meeting->own, later.own), MAX(meeting->partner, later.partner)};
}

static guint64 *hash_groups(const SlGraph *graph, SlScratch *scratch) {
  guint64 *groups = sl_scratch_zeros(scratch, guint64, graph->n_lines);
  for (guint32 line = graph->n_threads; line < graph->n_lines; line++)
    for (guint32 i = 0; i < graph->lines[line].count; i++)
      groups[line] = (groups[line] + graph->lines[line].edges[i].source.line + 1) *
                     G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return groups;
}

/* `latest` has the thread's last meeting with each set of members, the most recent at its end. */
static void note_meeting(const Search *search, const SlEdge *edge, GPtrArray *latest) {
  for (guint i = latest->len; i-- > 0;)
    if (search->groups[((const SlEdge *)latest->pdata[i])->source.line] ==
        search->groups[edge->source.line]) {
      g_ptr_array_remove_index(latest, i);
      break;
    }
  if (latest->len == MOST_GROUPS)
    g_ptr_array_remove_index(latest, 0);
  g_ptr_array_add(latest, (gpointer)edge);
}

/* When its last member came: how long each then took to leave can be the cause of the next wait. Another
 * process takes part through any of its threads. */
static SlTicks last_shared_meeting(const Search *search, const GPtrArray *latest, const SlThread *own,
                                   const SlThread *partner) {
  const SlProcess *process = partner->process;
  SlSlice threads = process == own->process ? (SlSlice){partner->index, partner->index + 1}
                                            : (SlSlice){process->threads[0].index,
                                                        process->threads[0].index + process->n_threads};
  for (guint position = latest->len; position-- > 0;) {
    const SlEdge *edge = latest->pdata[position];
    const SlGraphLine *members = &search->graph->lines[edge->source.line];
    guint32 found = SL_FIRST_WHERE(i, 0, members->count, members->edges[i].source.line >= threads.first);
    if (found < members->count && members->edges[found].source.line < threads.end)
      return MIN(edge->source.time, edge->end.time);
  }
  return SL_NO_TIME;
}

/* Until `time`, the last fork that has put the thread to work. */
static SlTicks last_fork(const Search *search, const guint32 *forks, const SlThread *thread, SlTicks time) {
  const SlGraphLine *line = &search->graph->lines[thread->index];
  guint32 after = SL_FIRST_WHERE(i, 0, line->count, line->edges[i].end.time > time);
  guint32 fork = after > 0 ? forks[line->first + after - 1] : SL_NONE;
  return fork == SL_NONE ? SL_NO_TIME : line->edges[fork].source.time;
}

static void meet_on_thread(const Search *search, const SlThread *thread, const guint32 *forks) {
  const SlWaits *waits = search->meetings->waits;
  const SlGraphLine *line = &search->graph->lines[thread->index];
  g_autoptr(GPtrArray) latest = g_ptr_array_new();
  SlWaitRun run = sl_thread_waits(waits, thread->index);
  guint32 next = 0;
  for (const SlWait *wait = run.first; wait != run.end; wait++) {
    const SlThread *partner = &search->trace->threads[wait->partner_thread];
    for (; next < line->count && line->edges[next].end.time <= wait->range.from; next++)
      if (line->edges[next].flags & SL_EDGE_MEETS)
        note_meeting(search, &line->edges[next], latest);
    SlTicks shared = last_shared_meeting(search, latest, thread, partner);
    if (forks && partner->process == thread->process)
      shared = MAX(shared, MAX(last_fork(search, forks, thread, wait->range.from),
                               last_fork(search, forks, partner, wait->range.from)));
    search->meetings->before[sl_wait_number(waits, wait)] =
        (SlMeeting){MAX(thread->span.from, shared), MAX(partner->span.from, shared)};
  }
}

static void meet_in_process(guint index, guint worker, gpointer data) {
  const Search *search = data;
  const SlProcess *process = &search->trace->processes[index];
  const SlThread *end = process->threads + process->n_threads;
  for (const SlThread *thread = process->threads; process->counts.teams > 0 && thread != end; thread++) {
    const SlGraphLine *line = &search->graph->lines[thread->index];
    for (guint32 i = 0, fork = SL_NONE; i < line->count; i++)
      search->forks[line->first + i] = fork = line->edges[i].pattern == SL_PATTERN_IDLE_THREAD ? i : fork;
  }
  for (const SlThread *thread = process->threads; thread != end; thread++)
    meet_on_thread(search, thread, process->counts.teams > 0 ? search->forks : NULL);
}

/* The two ends of a message part when their calls end, since the transfer belongs to their meeting. A call
 * that goes on to wait for another has parted by then. */
static SlTicks end_of_meeting(const SlTrace *trace, const SlWaits *waits, const SlWait *wait,
                              guint32 thread) {
  if (sl_pattern_family(wait->pattern) != SL_FAMILY_MESSAGE)
    return wait->range.to;
  const SlEdge *edge = sl_wait_edge(trace, wait);
  guint32 call = sl_moment_call(sl_edge_origin(sl_graph_peek(trace), edge));
  SlRange rest = {wait->range.to, thread == wait->thread ? edge->end.time : wait->range.to};
  if (thread != wait->thread && call != SL_NONE)
    rest.to = sl_process_call(trace->threads[thread].process, call)->leave;
  SlWaitRun further = sl_waits_overlapping(waits, &trace->threads[thread], rest);
  return further.first < further.end ? MAX(rest.from, further.first->range.from) : rest.to;
}

/* A holder that has jumped the queue is not to blame for what it ran before it asked for the lock. */
static SlTicks start_of_blame(const SlTrace *trace, const SlWait *wait) {
  const SlEdge *edge = sl_wait_edge(trace, wait);
  return edge->of == SL_OF_LOCK ? MAX(wait->range.from, edge->source.time - (SlTicks)edge->turn)
                                : wait->range.from;
}

static void meet_in_waits(const SlTrace *trace, SlMeetings *meetings) {
  g_autoptr(GHashTable) last_of_pair = g_hash_table_new(NULL, NULL);
  for (guint64 i = 0; i < meetings->waits->n_waits; i++) {
    const SlWait *wait = meetings->order[i];
    SlMeeting *meeting = &meetings->before[sl_wait_number(meetings->waits, wait)];
    gpointer pair = GSIZE_TO_POINTER((gsize)MIN(wait->thread, wait->partner_thread) * trace->n_threads +
                                     MAX(wait->thread, wait->partner_thread));
    const SlWait *last = g_hash_table_lookup(last_of_pair, pair);
    if (sl_pattern_blames_meanwhile(wait->pattern))
      *meeting = (SlMeeting){wait->range.from, start_of_blame(trace, wait)};
    else if (last)
      postpone(meeting, (SlMeeting){end_of_meeting(trace, meetings->waits, last, wait->thread),
                                    end_of_meeting(trace, meetings->waits, last, wait->partner_thread)});
    g_hash_table_insert(last_of_pair, pair, (gpointer)wait);
  }
}

/* A task hangs below whichever call ran it, and is the same work there. NULL where there are no tasks. */
static guint32 *find_twins(const SlTrace *trace) {
  g_autoptr(SlCallTree) tasks = sl_call_tree_new();
  g_autoptr(GArray) firsts = g_array_new(FALSE, TRUE, sizeof(guint32));
  g_autofree guint32 *in_task = g_new0(guint32, trace->n_paths), *twins = g_new0(guint32, trace->n_paths);
  for (guint32 path = SL_ROOT_PATH + 1; path < trace->n_paths; path++) {
    guint32 outer = in_task[trace->paths[path].parent];
    gboolean is_task = sl_trace_path_region(trace, path)->role == SL_ROLE_TASK;
    twins[path] = path;
    if (!is_task && outer == SL_ROOT_PATH)
      continue;
    in_task[path] = sl_call_tree_child(tasks, is_task ? SL_ROOT_PATH : outer, trace->paths[path].region);
    if (in_task[path] >= firsts->len)
      g_array_index(g_array_set_size(firsts, in_task[path] + 1), guint32, in_task[path]) = path;
    twins[path] = g_array_index(firsts, guint32, in_task[path]);
  }
  return firsts->len > 0 ? g_steal_pointer(&twins) : NULL;
}

static void free_meetings(gpointer data) {
  SlMeetings *meetings = data;
  g_free(meetings->twins);
  sl_scratch_free(meetings->scratch);
  g_free(meetings);
}

static gpointer compute_meetings(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const SlWaits *waits = sl_waits_get(trace, job, error);
  if (!waits)
    return NULL;
  SlMeetings *meetings = g_new0(SlMeetings, 1);
  meetings->waits = waits;
  meetings->scratch = sl_trace_new_scratch(trace);
  meetings->before = sl_scratch_zeros(meetings->scratch, SlMeeting, waits->n_waits);
  const SlGraph *graph = sl_graph_peek(trace);
  g_autoptr(SlScratch) passing = sl_trace_new_scratch(trace);
  const guint64 *groups = hash_groups(graph, passing);
  guint32 *forks = sl_scratch_zeros(passing, guint32, graph->n_edges);
  if (!sl_parallel_for(trace->n_processes, meet_in_process, &(Search){trace, graph, groups, forks, meetings},
                       job, error)) {
    free_meetings(meetings);
    return NULL;
  }
  meetings->twins = find_twins(trace);
  meetings->order = sl_scratch_zeros(meetings->scratch, const SlWait *, waits->n_waits);
  sl_order_waits(trace, waits, meetings->order);
  meet_in_waits(trace, meetings);
  return meetings;
}

const SlMeetings *sl_meetings_get(const SlTrace *trace, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {compute_meetings, free_meetings};
  return sl_trace_analyse(trace, &analysis, NULL, job, error);
}

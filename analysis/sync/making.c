/* Runs the sources, sorts their edges, and notes what they leave unexplained. A process's edges are on the
 * heap only while it is worked on. In a crew, a rank makes those of its own processes. */
#include "analysis/sync/inference/clues.h"
#include "analysis/sync/sources/operations.h"
#include "analysis/sync/sources/sources.h"
#include "core/error.h"
#include "core/i18n.h"

typedef void (*ProcessSource)(const SlEmitter *emitter, const SlProcess *process);

static void (*const sources_of_run[])(const SlEmitter *emitter) = {
    sl_emit_init_and_finalize, sl_emit_unrecorded_collectives, sl_emit_epochs, sl_emit_window_locks,
    sl_emit_ccl};
static const ProcessSource sources_of_process[] = {
    sl_emit_collectives, sl_emit_messages,     sl_emit_teams,   sl_emit_tasks,
    sl_emit_locks,       sl_emit_thread_lives, sl_emit_devices, sl_emit_handovers};
static const ProcessSource sources_of_remainders[] = {sl_emit_progress, sl_leave_clues, sl_emit_meetings};

enum { FOUND_CALLS, FOUND_COUNTS, FOUND_VISITS, FOUND_LARGEST_BUFFERED };

static const SlResultKind found_results = {
    "calls",
    {sizeof(SlSyncCall), sizeof(guint32), sizeof(SlUnrecordedVisit), sizeof(gint64)},
    .is_passing = TRUE};

typedef struct {
  SlEmitter emitter;
  SlResults *found, *results;
  SlScratch *scratch;
  SlGraphPart *settled; /* For each process, its edges before inference. */
} Making;

/* Sorts the process's edges, and sets each call's `since` from them. */
static void settle(const SlEmitter *emitter, const SlProcess *process) {
  GArray *edges = emitter->edges[process->index];
  sl_sort_edges(edges);
  guint32 next = 0;
  for (guint i = 0; i < edges->len && g_array_index(edges, SlEdge, i).end.line < emitter->trace->n_threads;
       i++) {
    const SlEdge *edge = &g_array_index(edges, SlEdge, i);
    const SlSyncCalls *calls = &emitter->calls[edge->end.line];
    if (i > 0 && edge[-1].end.line != edge->end.line)
      next = 0;
    while (next < calls->count && calls->calls[next].leave < edge->end.time)
      next++;
    if (next < calls->count)
      calls->calls[next].since = MAX(calls->calls[next].since, MIN(edge->source.time, edge->end.time));
  }
}

static void find_calls(const SlProcess *process, gpointer data) {
  const Making *making = data;
  const SlEmitter *emitter = &making->emitter;
  GArray *counts = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint32)), process->n_threads);
  GArray *calls =
      sl_find_sync_calls(emitter->trace, emitter->matching, process, emitter->kinds, (guint32 *)counts->data);
  GArray *visits = g_array_new(FALSE, FALSE, sizeof(SlUnrecordedVisit));
  for (guint32 number = 0, first = 0; number < process->n_threads && first < calls->len; number++) {
    SlSyncCalls own = {&g_array_index(calls, SlSyncCall, first), g_array_index(counts, guint32, number)};
    sl_find_unrecorded_visits(&process->threads[number], &own, visits);
    first += own.count;
  }
  gint64 largest = sl_largest_buffered_message(emitter->trace, emitter->matching, process);
  sl_results_put(making->found, process->index,
                 (GArray *[]){calls, counts, visits, sl_table_of_one(&largest, sizeof largest)});
}

static void list_calls(Making *making, const SlProcess *process) {
  SlEmitter *emitter = &making->emitter;
  SlSyncCall *next = (SlSyncCall *)sl_results_get(making->found, process->index, FOUND_CALLS, NULL);
  const guint32 *counts = sl_results_get(making->found, process->index, FOUND_COUNTS, NULL);
  for (guint32 number = 0; number < process->n_threads; next += counts[number++])
    emitter->calls[process->threads[number].index] = (SlSyncCalls){next, counts[number]};
  gsize n_visits;
  gconstpointer visits = sl_results_get(making->found, process->index, FOUND_VISITS, &n_visits);
  g_array_append_vals(emitter->visits, visits, (guint)n_visits);
  const gint64 *largest = sl_results_get(making->found, process->index, FOUND_LARGEST_BUFFERED, NULL);
  emitter->largest_buffered = MAX(emitter->largest_buffered, *largest);
}

static gboolean may_wait_unseen(const SlProcess *process, const SlSyncCall *call) {
  const SlCallKind *kind = sl_sync_call_kind(call);
  if (call->is_known || kind->flags & SL_CALL_STARTS || (kind->flags & SL_CALL_POLLS && call->n_polls == 0) ||
      (kind->flags & SL_CALL_RUNS_TASKS && process->counts.teams > 0))
    return FALSE;
  return kind->needs || kind->shape;
}

static GArray *find_unexplained(const SlEmitter *emitter, const SlProcess *process) {
  GArray *unexplained = g_array_new(FALSE, FALSE, sizeof(SlUnexplained));
  gboolean is_alone = emitter->trace->n_threads == 1 && !emitter->trace->lacks_processes;
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++)
    for (guint32 i = 0; i < emitter->calls[thread->index].count; i++) {
      const SlSyncCall *call = &emitter->calls[thread->index].calls[i];
      SlUnexplained rest = {
          {call->since, call->leave}, thread->index, sl_process_path(process, call->local_path)};
      if (call->since < call->leave && may_wait_unseen(process, call) && (!is_alone || call->holdings))
        g_array_append_val(unexplained, rest);
    }
  return unexplained;
}

static GArray *take_edges(const SlEmitter *emitter, const SlProcess *process) {
  GArray *edges = emitter->edges[process->index];
  emitter->edges[process->index] = g_array_new(FALSE, FALSE, sizeof(SlEdge));
  return edges;
}

static void put_process(const Making *making, const SlProcess *process) {
  const SlEmitter *emitter = &making->emitter;
  settle(emitter, process);
  sl_graph_put(making->results, process, &emitter->facts[process->index], take_edges(emitter, process),
               find_unexplained(emitter, process));
}

static gboolean awaits_inference(const SlEmitter *emitter, const SlProcess *process) {
  return emitter->clues->hopes[process->index]->len > 0;
}

static void run_sources(const SlProcess *process, gpointer data) {
  const Making *making = data;
  const SlEmitter *emitter = &making->emitter;
  for (gsize i = 0; i < G_N_ELEMENTS(sources_of_process); i++)
    sources_of_process[i](emitter, process);
  settle(emitter, process);
  for (gsize i = 0; i < G_N_ELEMENTS(sources_of_remainders); i++)
    sources_of_remainders[i](emitter, process);
  SlGraphPart *settled = &making->settled[process->index];
  settled->n_edges = emitter->edges[process->index]->len;
  if (awaits_inference(emitter, process)) {
    settled->edges = sl_scratch_take(making->scratch, take_edges(emitter, process));
  } else {
    put_process(making, process);
    settled->edges = sl_results_get(making->results, process->index, SL_GRAPH_EDGES, NULL);
  }
}

/* One that hoped for nothing may still have got the mirror image of another's edges. */
static void add_inferred(const SlProcess *process, gpointer data) {
  const Making *making = data;
  const SlGraphPart *settled = &making->settled[process->index];
  GArray *inferred = making->emitter.edges[process->index];
  if (inferred->len == 0 && !awaits_inference(&making->emitter, process))
    return;
  g_array_prepend_vals(inferred, settled->edges, (guint)settled->n_edges);
  put_process(making, process);
}

static gboolean run_sources_of_run(const SlEmitter *emitter, GError **error) {
  const SlTrace *trace = emitter->trace;
  for (gsize i = 0; i < G_N_ELEMENTS(sources_of_run); i++)
    sources_of_run[i](emitter);
  /* A barrier takes two lines, and has two records or more. */
  for (guint32 i = 0; i < trace->n_processes; i++) {
    emitter->next_meetings[i] = (guint32)*emitter->n_lines;
    *emitter->n_lines += trace->processes[i].counts.team_barriers;
  }
  emitter->facts[0].n_lines = (guint32)*emitter->n_lines;
  return *emitter->n_lines < SL_NONE ||
         sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                 _("The run has more than 4 billion barriers and collective operations, which is the limit. "
                   "Record a shorter part of it."));
}

static gboolean emit_all(Making *making, SlJob *job, GError **error) {
  SlEmitter *emitter = &making->emitter;
  const SlTrace *trace = emitter->trace;
  if (!sl_for_own_processes(trace, find_calls, making, job, error) ||
      !sl_results_finish(making->found, error))
    return FALSE;
  for (guint32 i = 0; i < trace->n_processes; i++)
    list_calls(making, &trace->processes[i]);
  return sl_find_operations(emitter, job, error) && run_sources_of_run(emitter, error) &&
         sl_for_own_processes(trace, run_sources, making, job, error) &&
         sl_infer_edges(emitter, job, error) &&
         sl_for_own_processes(trace, add_inferred, making, job, error) &&
         sl_results_finish(making->results, error);
}

SlResults *sl_graph_make(const SlTrace *trace, const SlMatching *matching, SlJob *job, GError **error) {
  g_autoptr(SlResults) found = sl_results_begin(trace, &found_results, NULL),
                       results = sl_results_begin(trace, &sl_graph_results, NULL);
  g_autoptr(SlScratch) scratch = sl_trace_new_scratch(trace);
  g_autofree SlGraphPart *settled = g_new0(SlGraphPart, trace->n_processes + 1);
  Making making = {sl_emitter_begin(trace, matching), found, results, scratch, settled};
  gboolean is_done = emit_all(&making, job, error);
  sl_emitter_end(&making.emitter);
  return is_done ? g_steal_pointer(&results) : NULL;
}

#include "importers/perf/pairing.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"
#include "importers/attaching.h"

static const SlProblemKind processes_guessed = {
    "perf_processes_guessed",
    N_("The samples name no ranks, so their busiest processes were taken for the trace's, in the order of "
       "their "
       "files and pids. To be sure, record a file for each rank, with the rank in its name.")};
static const SlProblemKind threads_guessed = {"perf_threads_guessed",
                                              N_("The trace does not name the ids of its threads, so perf's "
                                                 "busiest threads were taken for them, in the "
                                                 "order in which they were created.")};

/* Of `count` things with these weights, marks the `wanted` heaviest. */
static guint8 *mark_heaviest(const guint64 *weights, guint count, guint wanted) {
  guint8 *is_marked = g_new0(guint8, count + 1);
  g_autofree guint64 *sorted = g_memdup2(weights, count * sizeof *weights);
  if (count == 0 || wanted == 0)
    return is_marked;
  qsort(sorted, count, sizeof *sorted, sl_compare_uint64);
  guint64 least = MAX(1, sorted[count - MIN(count, wanted)]);
  for (guint i = 0; i < count; i++)
    wanted -= is_marked[i] = weights[i] > least;
  for (guint i = 0; i < count && wanted > 0; i++)
    if (weights[i] == least)
      wanted -= is_marked[i] = TRUE;
  return is_marked;
}

/* A system's ids are larger than any rank or thread number that a name could hold by chance. */
static gboolean names_id(const char *name, guint32 id, guint32 number) {
  for (const char *at = name + strcspn(name, "0123456789"); *at; at += strcspn(at, "0123456789"))
    if (g_ascii_strtoull(at, (char **)&at, 10) == id && id > 255 && id != number)
      return TRUE;
  return FALSE;
}

static void pair_threads(const SlPerfProcess *sampled, const SlProcess *traced, const SlPerfThread **pairs,
                         SlProblems *problems) {
  guint count = sampled->threads->len, n_open = 0, n_left = count;
  const SlPerfThread *const *threads = (const SlPerfThread *const *)sampled->threads->pdata;
  g_autofree guint64 *weights = g_new(guint64, count);
  for (guint i = 0; i < count; i++)
    weights[i] = threads[i]->samples->len;
  for (guint32 number = 0; number < traced->n_threads; number++) {
    for (guint i = 0; i < count && !pairs[number] && traced->threads[number].kind == SL_THREAD_CPU; i++)
      if (weights[i] > 0 && names_id(traced->threads[number].name, threads[i]->tid, number)) {
        pairs[number] = threads[i];
        weights[i] = 0;
        n_left--;
      }
    n_open += !pairs[number] && traced->threads[number].kind == SL_THREAD_CPU;
  }
  if (n_left < count)
    return;
  /* The main thread comes first in both, however little it does. */
  weights[0] = threads[0]->tid == sampled->pid ? G_MAXUINT64 : weights[0];
  g_autofree guint8 *is_taken = mark_heaviest(weights, count, n_open);
  for (guint32 number = 0, i = 0; number < traced->n_threads; number++) {
    while (i < count && !is_taken[i])
      i++;
    if (i < count && traced->threads[number].kind == SL_THREAD_CPU)
      pairs[number] = threads[i++];
  }
  sl_problems_add(problems, &threads_guessed, n_open > 2 || (n_open == 2 && count != 2));
}

static gboolean pair_by_rank(const GArray *processes, const SlTrace *trace, const SlPerfProcess **pairs) {
  gboolean has_ranks = FALSE;
  for (guint i = 0; i < processes->len; i++) {
    const SlPerfProcess *sampled = &g_array_index(processes, SlPerfProcess, i);
    const SlProcess *traced = sampled->is_rank ? sl_trace_find_process(trace, sampled->number) : NULL;
    has_ranks |= sampled->is_rank;
    if (traced)
      pairs[traced->index] = sampled;
  }
  return has_ranks;
}

static gboolean pair_in_order(const GArray *processes, const SlTrace *trace, const SlPerfProcess **pairs,
                              SlProblems *problems, GError **error) {
  if (processes->len < trace->n_processes || trace->lacks_processes)
    return sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("The samples do not say which processes of %s they are of. Record a file for each rank, with "
          "the rank in its name, such as rank-3.data."),
        trace->name);
  g_autofree guint64 *weights = g_new(guint64, processes->len);
  for (guint i = 0; i < processes->len; i++)
    weights[i] = g_array_index(processes, SlPerfProcess, i).n_samples;
  g_autofree guint8 *is_taken = mark_heaviest(weights, processes->len, trace->n_processes);
  for (guint i = 0; i < processes->len; i++)
    if (is_taken[i])
      *pairs++ = &g_array_index(processes, SlPerfProcess, i);
  sl_problems_add(problems, &processes_guessed, trace->n_processes > 1);
  return TRUE;
}

const SlPerfThread **sl_perf_pair_threads(const SlPerfRecording *recording, const GArray *processes,
                                          const SlTrace *trace, GError **error) {
  SlProblems *problems = sl_import_problems(recording->import);
  g_autofree const SlPerfProcess **paired = g_new0(const SlPerfProcess *, trace->n_processes + 1);
  if (!pair_by_rank(processes, trace, paired) && !pair_in_order(processes, trace, paired, problems, error))
    return NULL;
  const SlPerfThread **pairs = g_new0(const SlPerfThread *, trace->n_threads + 1);
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (paired[i] && trace->processes[i].n_threads > 0)
      pair_threads(paired[i], &trace->processes[i], &pairs[trace->processes[i].threads->index], problems);
  guint64 n_left = 0;
  for (guint i = 0; i < processes->len; i++)
    n_left += g_array_index(processes, SlPerfProcess, i).n_samples;
  for (guint32 i = 0; i < trace->n_threads; i++)
    n_left -= pairs[i] ? pairs[i]->samples->len : 0;
  sl_problems_add(problems, &sl_attachment_without_thread, trace->lacks_processes ? 0 : n_left);
  return pairs;
}

#include "analysis/efficiency/efficiency.h"

#include "analysis/efficiency/useful-time.h"
#include "analysis/gpu/gpu-time.h"
#include "analysis/matching/threads.h"
#include "analysis/replay/replay.h"
#include "analysis/samples/samples.h"
#include "core/parallel.h"
#include "core/statistics.h"
#include "store/cache/results.h"
#include "store/trace/stretches.h"

#include <math.h>

/* The times of a set of threads, GPUs or processes. */
typedef struct {
  double sum, most;
  guint count, n_helpers;
  guint32 busiest;
} Load;

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  const SlUsefulTime *useful;
  const SlReplayModel *ideal;
  gboolean can_replay;
  SlReplay **replays; /* For each worker, made when it needs one. */
  SlEfficiency *steps;
  SlProblems **problems; /* For each step. */
  SlJob *job;
  const GArray *gpu_times; /* SlGpuTime: for each GPU, its `n_steps`. NULL without GPUs. */
  guint n_steps;
  gboolean has_mpi;
} Measuring;

static gpointer compute_ideal_model(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  g_autoptr(SlScenario) scenario =
      sl_scenario_new(trace, &(SlScenarioText){.has_ideal_network = TRUE}, error);
  return sl_replay_model_new(trace, scenario, job, error);
}

static void add_load(Load *load, SlTicks ticks, const SlThread *thread) {
  load->sum += (double)ticks;
  load->count++;
  if ((double)ticks > load->most) {
    load->most = (double)ticks;
    load->busiest = thread->index;
  }
}

/* The process is in MPI for as long as the thread that is there longest. */
static void add_process(const Measuring *measuring, const SlProcess *process, SlRange range, Load *threads,
                        Load *processes) {
  SlRange alive = SL_NO_SPAN;
  SlTicks in_mpi = 0;
  guint count_before = threads->count;
  if (sl_process_only_idles(measuring->trace, process))
    return;
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++) {
    if (thread->kind != SL_THREAD_CPU || !sl_thread_runs_program(measuring->trace, thread) ||
        !sl_filter_has_thread(measuring->filter, thread))
      continue;
    if (sl_useful_time_is_helper(measuring->useful, thread)) {
      threads->n_helpers++;
      continue;
    }
    add_load(threads, sl_useful_time_of_thread(measuring->useful, thread, range), thread);
    alive = (SlRange){MIN(alive.from, thread->span.from), MAX(alive.to, thread->span.to)};
    SlTicks outside = sl_work_clock_elapsed(measuring->ideal->clock, thread->index, range) -
                      sl_useful_time_polling(measuring->useful, thread, range);
    in_mpi = MAX(in_mpi, sl_range_length(sl_range_intersect(thread->span, range)) - outside);
  }
  if (threads->count > count_before)
    add_load(processes, sl_range_length(sl_range_intersect(alive, range)) - in_mpi, process->threads);
}

/* Fills parallel efficiency, load balance and communication, which follow each other at every level. */
static void set_level(double *factors, const Load *load, double runtime) {
  double mean = sl_ratio(load->sum, load->count);
  factors[0] = sl_ratio(mean, runtime);
  factors[1] = sl_ratio(mean, load->most);
  factors[2] = load->count > 0 ? sl_ratio(load->most, runtime) : NAN;
}

static void set_quotients(double *factors, const double *whole, const double *part) {
  for (int i = 0; i < 3; i++)
    factors[i] = sl_ratio(whole[i], part[i]);
}

static double find_ideal_time(const Measuring *measuring, guint index, guint worker) {
  if (!measuring->can_replay)
    return NAN;
  if (!measuring->replays[worker])
    measuring->replays[worker] = sl_replay_new(measuring->ideal);
  if (!sl_replay_run(measuring->replays[worker], measuring->steps[index].range, measuring->job, NULL))
    return NAN;
  sl_replay_add_problems(measuring->replays[worker], measuring->problems[index]);
  return (double)sl_replay_duration(measuring->replays[worker], measuring->filter);
}

static void measure_step(guint index, guint worker, gpointer data) {
  const Measuring *measuring = data;
  SlEfficiency *step = &measuring->steps[index];
  Load threads = {.busiest = SL_NONE}, processes = threads;
  for (guint32 i = 0; i < measuring->trace->n_processes; i++)
    add_process(measuring, &measuring->trace->processes[i], step->range, &threads, &processes);
  Load all = threads, gpus = {.busiest = SL_NONE};
  for (guint i = index; measuring->gpu_times && i < measuring->gpu_times->len; i += measuring->n_steps) {
    const SlGpuTime *time = &g_array_index(measuring->gpu_times, SlGpuTime, i);
    add_load(&all, time->compute, &measuring->trace->threads[time->stream]);
    add_load(&gpus, time->compute, &measuring->trace->threads[time->stream]);
  }
  step->useful = all.sum;
  step->busiest = all.busiest;
  step->n_helpers = threads.n_helpers;
  /* Samples do not tell whether a thread that does not run waits in MPI or for other threads. */
  step->has_threads = threads.count > processes.count && !sl_trace_is_sampled(measuring->trace);
  step->has_gpus = gpus.count > 0;
  step->has_mpi = measuring->has_mpi;

  double runtime = (double)sl_range_length(step->range), ideal = find_ideal_time(measuring, index, worker);
  double *factors = step->factors, on_cpus[3];
  set_level(&factors[SL_FACTOR_PARALLEL], &all, runtime);
  set_level(&factors[SL_FACTOR_MPI_PARALLEL], &processes, runtime);
  set_level(on_cpus, &threads, runtime);
  set_quotients(&factors[SL_FACTOR_OPENMP_PARALLEL], on_cpus,
                step->has_mpi ? &factors[SL_FACTOR_MPI_PARALLEL] : (const double[]){1, 1, 1});
  set_level(&factors[SL_FACTOR_GPU_PARALLEL], &gpus, runtime);
  factors[SL_FACTOR_SERIALISATION] = sl_ratio(all.most, ideal);
  factors[SL_FACTOR_MPI_SERIALISATION] = sl_ratio(processes.most, ideal);
  factors[SL_FACTOR_TRANSFER] = factors[SL_FACTOR_MPI_TRANSFER] = sl_ratio(ideal, runtime);
  for (SlFactor factor = 0; factor < SL_N_FACTORS; factor++)
    if (!sl_factor_applies(step, factor))
      factors[factor] = NAN;
}

static gboolean calls_mpi(const SlTrace *trace) {
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++)
    for (guint32 path = SL_ROOT_PATH + 1; path < process->n_local_paths; path++)
      if (sl_process_recorded_region(trace, process, path)->activity == SL_ACTIVITY_MPI)
        return TRUE;
  return FALSE;
}

static gboolean measure_steps(const SlTrace *trace, const SlFilter *filter, SlEfficiency *steps,
                              guint n_steps, SlProblems *problems, SlJob *job, GError **error) {
  static const SlAnalysis ideal_model = {compute_ideal_model, (GDestroyNotify)sl_replay_model_free};
  Measuring measuring = {trace, filter, sl_useful_time_get(trace, job, error), .steps = steps, .job = job};
  measuring.ideal = measuring.useful ? sl_trace_analyse(trace, &ideal_model, NULL, job, error) : NULL;
  if (!measuring.ideal)
    return FALSE;
  const SlMatching *matching = sl_matching_peek(trace);
  measuring.can_replay = sl_replay_is_credible(trace, TRUE);
  g_autofree SlReplay **replays = measuring.replays = g_new0(SlReplay *, sl_worker_count());
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)sl_problems_free);
  SlRange range = sl_range_intersect(sl_filter_range(filter), sl_program_span(trace));
  if (sl_range_length(range) == 0)
    range = sl_filter_range(filter);
  for (guint i = 0; i < n_steps; i++) {
    steps[i].range = sl_range_part(range, i, n_steps);
    g_ptr_array_add(found, sl_problems_new());
  }
  measuring.problems = (SlProblems **)found->pdata;
  const SlKernels *kernels = sl_kernels_get(trace, job, NULL);
  g_autoptr(GArray) gpu_times = kernels ? sl_gpu_course(trace, kernels, filter, range, n_steps) : NULL;
  measuring.gpu_times = gpu_times;
  measuring.n_steps = n_steps;
  measuring.has_mpi = calls_mpi(trace);

  gboolean is_done = sl_parallel_for(n_steps, measure_step, &measuring, job, error);
  for (guint i = 0; i < sl_worker_count(); i++)
    g_clear_pointer(&replays[i], sl_replay_free);
  if (problems)
    sl_problems_merge(problems, matching->problems);
  for (guint i = 0; problems && i < n_steps; i++)
    sl_problems_merge(problems, found->pdata[i]);
  return is_done;
}

gboolean sl_efficiency_measure(const SlTrace *trace, const SlFilter *filter, SlEfficiency *steps,
                               guint n_steps, SlProblems *problems, SlJob *job, GError **error) {
  static const SlResultKind of_run = {"efficiency", {sizeof(SlEfficiency)}};
  gboolean is_kept = n_steps == 1 && !problems && sl_filter_is_whole(filter);
  g_autoptr(SlResults) results = is_kept ? sl_results_find(trace, &of_run, NULL, job) : NULL;
  if (results) {
    *steps = *(const SlEfficiency *)sl_results_get(results, 0, 0, NULL);
    return sl_graph_get(trace, job, error) != NULL;
  }
  if (!measure_steps(trace, filter, steps, n_steps, problems, job, error))
    return FALSE;
  if (is_kept)
    sl_results_keep(trace, &of_run, NULL, (GArray *[]){sl_table_of_one(steps, sizeof *steps)});
  return TRUE;
}

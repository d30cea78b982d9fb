#include "tests/gpu-graph/simulation.h"

#include "tests/support/scratch.h"
#include "tests/support/traces.h"

enum { N_STEPS = 6, N_BUCKETS = 4, LAUNCH = 4, LATENCY = 3, START = 1000000 };
enum { MAIN = 100, AUTOGRAD = 101, WATCHDOG = 50, COMPUTE = 7, COMMUNICATION = 20 };

typedef struct {
  const TestTraining *training;
  GString *json;
  int number, thread, correlation;
  int host, compute, communication; /* Until when each is busy. */
  GArray *ends;                     /* Of the work on the computing stream. */
} Rank;

static void write_event(Rank *rank, const char *category, const char *name, int row, int from, int to,
                        const char *arguments) {
  g_string_append_printf(
      rank->json,
      "{\"ph\":\"X\",\"cat\":\"%s\",\"name\":\"%s\",\"pid\":%d,\"tid\":%d,\"ts\":%d,\"dur\":%d,"
      "\"args\":{\"correlation\":%d%s}},\n",
      category, name, row < WATCHDOG ? 0 : MAIN, row,
      START + from + rank->training->clock_offsets[rank->number], to - from,
      g_str_equal(category, "cpu_op") ? 0 : rank->correlation, arguments);
}

static void leave(Rank *rank, const char *name, int entered) {
  write_event(rank, "cpu_op", name, rank->thread, entered, rank->host, "");
}

static void call_runtime(Rank *rank, const char *name, int until) {
  int from = rank->host;
  rank->host = MAX(from, until) + LAUNCH;
  rank->correlation++;
  write_event(rank, "cuda_runtime", name, rank->thread, from, rank->host, "");
}

static void run_operator(Rank *rank, const char *name) {
  const TestTraining *training = rank->training;
  int entered = rank->host, oldest = (int)rank->ends->len - training->queue;
  rank->host += training->host_work;
  call_runtime(rank, "cudaLaunchKernel",
               training->queue > 0 && oldest >= 0 ? g_array_index(rank->ends, int, oldest) : 0);
  int start = MAX(rank->host + LATENCY, rank->compute);
  rank->compute = start + training->kernel + training->slow_kernel[rank->number];
  g_array_append_val(rank->ends, rank->compute);
  write_event(rank, "kernel", "gemm", COMPUTE, start, rank->compute, "");
  leave(rank, name, entered);
  rank->host++;
}

static void wait_for_event(Rank *rank, int waiting, int awaited) {
  call_runtime(rank, "cudaEventRecord", 0);
  g_autofree char *arguments = g_strdup_printf(
      ",\"wait_on_stream\":%d,\"wait_on_cuda_event_record_corr_id\":%d", awaited, rank->correlation);
  call_runtime(rank, "cudaStreamWaitEvent", 0);
  if (rank->training->records_events)
    write_event(rank, "cuda_sync", "Stream Wait Event", waiting, rank->host - 1, rank->host, arguments);
}

static void run_forward(Rank *rank) {
  const TestTraining *training = rank->training;
  int entered = rank->host;
  rank->host += training->loading[rank->number] + 1;
  leave(rank, "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", entered);
  if (training->copy > 0) {
    int start = MAX(rank->host + LATENCY, rank->compute);
    call_runtime(rank, "cudaMemcpyAsync", rank->compute = start + training->copy);
    write_event(rank, "gpu_memcpy", "Memcpy HtoD (Pageable -> Device)", COMPUTE, start, rank->compute, "");
  }
  entered = rank->host;
  for (int i = 0; i < training->n_kernels; i++)
    run_operator(rank, "aten::mm");
  leave(rank, "forward", entered);
}

static void reduce_bucket(Rank *ranks, const TestTraining *training) {
  int starts[TEST_MOST_RANKS], last = 0;
  for (Rank *rank = ranks; rank != ranks + training->n_ranks; rank++) {
    wait_for_event(rank, COMMUNICATION, COMPUTE);
    call_runtime(rank, "cudaLaunchKernel", 0);
    starts[rank->number] = MAX(MAX(rank->host, rank->compute) + LATENCY, rank->communication);
    last = MAX(last, starts[rank->number]);
  }
  for (Rank *rank = ranks; rank != ranks + training->n_ranks; rank++)
    write_event(rank, "kernel", "ncclDevKernel_AllReduce_Sum_f32_RING_LL", COMMUNICATION,
                starts[rank->number], rank->communication = last + training->transfer,
                training->names_group ? ",\"Collective name\":\"allreduce\",\"Process Group Name\":\"0\""
                                      : "");
}

static void finish_step(Rank *rank, int step_entered, int backward_entered) {
  wait_for_event(rank, COMPUTE, COMMUNICATION);
  rank->compute = MAX(rank->compute, rank->communication + LATENCY);
  rank->thread = MAIN;
  rank->host++;
  leave(rank, "backward", backward_entered);
  run_operator(rank, "aten::add_");
  if (rank->training->reads_loss) {
    int entered = rank->host++;
    call_runtime(rank, "cudaStreamSynchronize", rank->compute);
    leave(rank, "aten::item", entered);
  }
  rank->host++;
  leave(rank, "ProfilerStep", step_entered);
}

static void run_step(Rank *ranks, const TestTraining *training) {
  int entered[TEST_MOST_RANKS], backward[TEST_MOST_RANKS];
  for (Rank *rank = ranks; rank != ranks + training->n_ranks; rank++) {
    entered[rank->number] = rank->host++;
    run_forward(rank);
    backward[rank->number] = rank->host++;
    rank->thread = AUTOGRAD;
  }
  for (int bucket = 0; bucket < N_BUCKETS; bucket++) {
    for (Rank *rank = ranks; rank != ranks + training->n_ranks; rank++)
      for (int i = 0; i < training->n_kernels / N_BUCKETS; i++)
        run_operator(rank, "autograd::engine::evaluate_function: MmBackward0");
    if (training->transfer > 0)
      reduce_bucket(ranks, training);
  }
  for (Rank *rank = ranks; rank != ranks + training->n_ranks; rank++)
    finish_step(rank, entered[rank->number], backward[rank->number]);
}

/* Writes the files if there is a folder. */
static double simulate(const TestTraining *training, const char *folder) {
  Rank ranks[TEST_MOST_RANKS];
  for (int i = 0; i < training->n_ranks; i++)
    ranks[i] = (Rank){training, g_string_new(NULL), i, MAIN, .ends = g_array_new(FALSE, FALSE, sizeof(int))};
  for (int step = 0; step < N_STEPS; step++)
    run_step(ranks, training);
  int end = 0;
  for (Rank *rank = ranks; rank != ranks + training->n_ranks; rank++) {
    call_runtime(rank, "cudaDeviceSynchronize", rank->compute);
    end = MAX(end, rank->host);
    write_event(rank, "cpu_op", "sleep", WATCHDOG, 0, rank->host, "");
    g_string_truncate(rank->json, rank->json->len - 2);
    g_autofree char *text = g_strdup_printf(
                        "{\"host_name\":\"node%d\",\"distributedInfo\":{\"rank\":%d},\"traceEvents\":[%s]}",
                        training->has_one_host ? 0 : rank->number, rank->number, rank->json->str),
                    *path = folder ? g_strdup_printf("%s/rank%d.json", folder, rank->number) : NULL;
    g_assert_true(!path || g_file_set_contents(path, text, -1, NULL));
    g_string_free(rank->json, TRUE);
    g_array_unref(rank->ends);
  }
  return end * 1e-6;
}

double test_training_duration(const TestTraining *training) {
  return simulate(training, NULL);
}

SlTrace *test_training_trace(const TestTraining *training) {
  g_autofree char *folder = g_build_filename(test_scratch(), "training-XXXXXX", NULL);
  simulate(training, g_mkdtemp(folder));
  return test_open_trace(folder);
}

/* Findings for GPUs and training. Each gain is held to a rerun: of the simulation, or of the recorded
 * program. */
#include "analysis/causes/chain.h"
#include "analysis/replay/host-clocks.h"
#include "analysis/waits/summary.h"
#include "tests/gpu-graph/simulation.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"
#include "tests/support/waits.h"
#include "views/findings/findings.h"

/* The GPUs set the pace, and hide all but the last bucket. */
static const TestTraining healthy = {4, 20, .host_work = 20, .kernel = 500, .transfer = 300};

static SlDiagnosis *diagnose(const SlTrace *trace) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  SlDiagnosis *diagnosis = sl_diagnose_request(&(SlRequest){trace, filter}, NULL, NULL);
  g_auto(GStrv) faults = sl_diagnosis_faults(diagnosis);
  g_assert_cmpstr(faults[0], ==, NULL);
  return diagnosis;
}

static void assert_first(const SlTrace *trace, const char *rule, const char *region, guint32 process,
                         double saved) {
  g_autoptr(SlDiagnosis) diagnosis = diagnose(trace);
  g_assert_cmpuint(diagnosis->findings->len, >, 0);
  const SlFinding *first = diagnosis->findings->pdata[0];
  g_test_message("%s Predicted %g s, rerun %g s.", first->explanation, first->gain, saved);
  g_assert_cmpstr(first->rule->name, ==, rule);
  test_assert_contains(first->explanation, region);
  if (process != SL_NONE)
    g_assert_cmpuint(trace->threads[first->place.thread].process->number, ==, process);
  g_assert_cmpfloat_with_epsilon(first->gain, saved, 0.1 * saved);
}

static void assert_mended(const TestTraining *faulty, const TestTraining *mended, const char *rule,
                          const char *region, guint32 process) {
  g_autoptr(SlTrace) trace = test_training_trace(faulty);
  assert_first(trace, rule, region, process, test_training_duration(faulty) - test_training_duration(mended));
}

static double predict(const SlTrace *trace, const char *scale) {
  g_autofree char *command = g_strconcat("whatif --scale ", scale, NULL);
  g_autoptr(SlTable) table = test_view_table(trace, command);
  return test_table_number(table, 1, "value");
}

static double waiting(const SlTrace *trace, SlPattern pattern) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(GArray) groups =
      sl_waits_group(trace, sl_waits_get(trace, NULL, NULL), &(SlWaitQuery){filter, SL_N_PATTERNS});
  SlWaitSum sums[SL_N_PATTERNS];
  sl_waits_by_pattern(groups, sums);
  return sl_trace_seconds(trace, sums[pattern].ticks);
}

static void test_healthy_runs(void) {
  g_autoptr(SlTrace) simulated = test_training_trace(&healthy),
                     recorded = test_open_trace("training/ddp_healthy");
  g_autoptr(SlDiagnosis) first = diagnose(simulated), second = diagnose(recorded);
  g_assert_cmpuint(first->findings->len, ==, 0);
  g_assert_cmpuint(second->findings->len, ==, 0);
}

static void test_slow_loader(void) {
  for (int variant = 0; variant < 8; variant++) {
    TestTraining mended = healthy;
    mended.records_events = variant & 1;
    mended.names_group = variant & 2;
    mended.reads_loss = variant & 4;
    TestTraining faulty = mended;
    faulty.loading[2] = mended.reads_loss ? 6000 : 40000;
    assert_mended(&faulty, &mended, "slow_data_loader", "DataLoader", 2);
  }
}

/* The late rank is late for every bucket, but its backward pass is no slower than the others'. */
static void test_every_bucket_leads_to_the_loader(void) {
  TestTraining training = healthy;
  training.reads_loss = TRUE;
  training.loading[1] = 6000;
  g_autoptr(SlTrace) trace = test_training_trace(&training);
  const SlMeetings *meetings = sl_meetings_get(trace, NULL, NULL);
  guint count = 0;
  for (const SlWait *wait = NULL; (wait = test_next_wait(meetings->waits, wait));) {
    if (wait->pattern != SL_PATTERN_LATE_RANK)
      continue;
    g_autoptr(GArray) chain = sl_chain_follow(trace, meetings, wait);
    SlExcess cause = g_array_index(chain, SlChainLink, chain->len - 1).largest;
    test_assert_contains(sl_trace_path_region(trace, cause.path)->name, "DataLoader");
    g_assert_cmpuint(trace->threads[cause.thread].process->number, ==, 1);
    g_assert_cmpint(trace->threads[cause.thread].kind, ==, SL_THREAD_CPU);
    count++;
  }
  g_assert_cmpuint(count, ==, 72); /* 3 ranks, 6 steps, 4 buckets. */
}

static void test_slow_gpu(void) {
  TestTraining faulty = healthy, mended = healthy;
  faulty.slow_kernel[3] = 200;
  mended.kernel += 200 / 4;
  assert_mended(&faulty, &mended, "straggler", "gemm", 3);
}

static void test_exposed_communication(void) {
  for (int n_ranks = 1; n_ranks <= 2; n_ranks++) {
    TestTraining faulty = healthy, mended = healthy;
    faulty.n_ranks = mended.n_ranks = n_ranks;
    faulty.transfer = 8000;
    mended.transfer = 1;
    assert_mended(&faulty, &mended, "exposed_communication", "AllReduce", SL_NONE);
  }
}

static void test_small_kernels(void) {
  TestTraining faulty = {1, 100, .host_work = 60, .kernel = 10}, mended = faulty;
  mended.host_work = 0;
  assert_mended(&faulty, &mended, "launch_bound", "1,206 of them take 10.0 µs", SL_NONE);
}

static void test_needless_synchronisation(void) {
  TestTraining mended = {1, 20, .host_work = 20, .kernel = 500, .loading = {2000}}, faulty = mended;
  faulty.reads_loss = TRUE;
  g_autoptr(SlTrace) trace = test_training_trace(&faulty);
  assert_first(trace, "host_sync", "for aten::item in ProfilerStep", 0,
               test_training_duration(&faulty) - test_training_duration(&mended));
}

static void test_pageable_copies(void) {
  TestTraining faulty = {1, 20, .host_work = 20, .kernel = 500, .copy = 8000}, mended = faulty;
  mended.copy /= 2;
  assert_mended(&faulty, &mended, "pageable_copies", "48.0 ms in 6 transfers", 0);
}

/* The host is held up by the GPU, so faster kernels count in full and a faster host does not. */
static void test_full_queue(void) {
  TestTraining recorded = {1, 200, .host_work = 5, .kernel = 100, .queue = 300}, faster = recorded;
  faster.kernel /= 2;
  g_autoptr(SlTrace) trace = test_training_trace(&recorded);
  g_assert_cmpfloat(waiting(trace, SL_PATTERN_FULL_QUEUE), >, 0.7 * test_training_duration(&recorded));
  g_assert_cmpfloat_with_epsilon(predict(trace, "gemm=0.5"), test_training_duration(&faster), 0.002);
  g_assert_cmpfloat_with_epsilon(predict(trace, "aten::mm=0"), test_training_duration(&recorded), 0.002);
}

/* Half of the operators run on autograd's thread, while the main thread is in `backward`. */
static void test_a_factor_reaches_autograd(void) {
  TestTraining recorded = {1, 100, .host_work = 200, .kernel = 10}, faster = recorded;
  faster.host_work /= 2;
  g_autoptr(SlTrace) trace = test_training_trace(&recorded);
  g_assert_cmpfloat_with_epsilon(predict(trace, "backward=0"), test_training_duration(&faster), 0.002);
}

static void test_hosts_are_aligned(void) {
  TestTraining training = healthy;
  training.slow_kernel[0] = 100;
  g_autoptr(SlTrace) exact = test_training_trace(&training), kept = sl_align_hosts(exact, NULL, NULL);
  g_assert_true(kept == exact);
  memcpy(training.clock_offsets, (int[]){0, 200, -30000, 700000}, sizeof training.clock_offsets);
  g_autoptr(SlTrace) skewed = test_training_trace(&training), aligned = sl_align_hosts(skewed, NULL, NULL);
  g_assert_cmpuint(sl_problems_count(aligned->problems, "shifted_clock"), ==, 3);
  g_assert_cmpint(aligned->span.from, ==, aligned->origin);
  g_assert_cmpint(sl_range_length(aligned->span), ==, sl_range_length(exact->span));
  g_assert_cmpfloat(waiting(aligned, SL_PATTERN_LATE_RANK), ==, waiting(exact, SL_PATTERN_LATE_RANK));
  training.has_one_host = TRUE;
  g_autoptr(SlTrace) of_one_host = test_training_trace(&training),
                     untouched = sl_align_hosts(of_one_host, NULL, NULL);
  g_assert_true(untouched == of_one_host);
}

/* clang-format off */
#define GPU_RANK(rank, end)                                                                                \
  "thread " #rank ".0; 0 enter cudaLaunchKernel; 1 leave; 1 enter cudaDeviceSynchronize;" #end " leave;" \
  #end " enter MPI_Barrier; 72 barrier; 72 leave;"                                                         \
  "stream " #rank ".1; 1 enter flux; 41 leave; 41 enter chemistry;" #end " leave;"
/* clang-format on */

/* flux takes longer than chemistry, but the same on both ranks. */
static void test_a_kernel_makes_mpi_wait(void) {
  g_autoptr(SlTrace) trace = test_script_trace(GPU_RANK(0, 51) GPU_RANK(1, 71));
  assert_first(trace, "load_imbalance", "chemistry", 1, 10);
}

static void test_calls_that_synchronise_unasked(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0; 0 enter cudaLaunchKernel; 1 leave; 1 enter cudaFree; 42 leave;"
                        "42 enter cudaLaunchKernel; 43 leave; 43 enter cudaMemcpy; 70 leave;"
                        "stream 0.1; 1 enter flux; 41 leave; 43 enter flux; 63 leave;");
  g_assert_cmpfloat(waiting(trace, SL_PATTERN_DEVICE_SYNC), ==, 40);
  g_assert_cmpfloat(waiting(trace, SL_PATTERN_BLOCKING_COPY), ==, 20);
  g_assert_cmpfloat(predict(trace, "flux=0.5"), ==, 40);
}

/* What each program saved when it was run again without slow_attention. */
static void test_recorded_stragglers(void) {
  static const struct {
    const char *name;
    guint32 rank;
    double saved;
  } runs[] = {{"training/fsdp_straggler", 2, 0.438},
              {"training/pipeline_stage", 2, 0.275},
              {"training/two_groups", 1, 0.456}};
  for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_autoptr(SlTrace) trace = test_open_trace(runs[i].name);
    assert_first(trace, "straggler", "slow_attention", runs[i].rank, runs[i].saved);
  }
}

/* gloo names no peer, but the program sends only to the next stage and the one before. */
static void test_stages_wait_for_their_neighbours(void) {
  g_autoptr(SlTrace) trace = test_open_trace("training/pipeline_stage");
  const SlWaits *waits = sl_waits_get(trace, NULL, NULL);
  g_assert_cmpuint(waits->n_waits, >=, 96); /* One for each message. */
  for (const SlWait *wait = NULL; (wait = test_next_wait(waits, wait));)
    g_assert_cmpint(ABS((int)trace->threads[wait->thread].process->number -
                        (int)trace->threads[wait->partner_thread].process->number),
                    ==, 1);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/gpu-graph/healthy-runs", test_healthy_runs);
  g_test_add_func("/gpu-graph/slow-loader", test_slow_loader);
  g_test_add_func("/gpu-graph/every-bucket-leads-to-the-loader", test_every_bucket_leads_to_the_loader);
  g_test_add_func("/gpu-graph/slow-gpu", test_slow_gpu);
  g_test_add_func("/gpu-graph/exposed-communication", test_exposed_communication);
  g_test_add_func("/gpu-graph/small-kernels", test_small_kernels);
  g_test_add_func("/gpu-graph/needless-synchronisation", test_needless_synchronisation);
  g_test_add_func("/gpu-graph/pageable-copies", test_pageable_copies);
  g_test_add_func("/gpu-graph/full-queue", test_full_queue);
  g_test_add_func("/gpu-graph/a-factor-reaches-autograd", test_a_factor_reaches_autograd);
  g_test_add_func("/gpu-graph/hosts-are-aligned", test_hosts_are_aligned);
  g_test_add_func("/gpu-graph/recorded-stragglers", test_recorded_stragglers);
  g_test_add_func("/gpu-graph/stages-wait-for-their-neighbours", test_stages_wait_for_their_neighbours);
  g_test_add_func("/gpu-graph/a-kernel-makes-mpi-wait", test_a_kernel_makes_mpi_wait);
  g_test_add_func("/gpu-graph/calls-that-synchronise-unasked", test_calls_that_synchronise_unasked);
  return g_test_run();
}

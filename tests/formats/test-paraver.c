/* What Extrae's event types mean, in traces small enough to count by hand. */
#include "store/trace/arguments.h"
#include "tests/formats/inputs.h"

/* `tasks` is the header's list, such as "1(2:1)". The trace lasts 100 s. */
static SlTrace *open_run(const char *tasks, const char *labels, const char *records) {
  g_free(test_save("run.pcf", labels));
  g_autofree char *text =
      g_strdup_printf("#Paraver (01/01/2026 at 10:00):100_s:1(4):1:%s\n%s", tasks, records);
  return test_open_text("run.prv", text, NULL);
}

/* The first set counts 10 a second while it is on, from 0 to 10 and from 30 to 50. */
static void test_rotating_sets(void) {
  g_autoptr(SlTrace) trace =
      open_run("1(1:1)", "EVENT_TYPE\n7 42000000 L1\n7 43000000 Absolute L1\n7 42000002 L2\n",
               "1:1:1:1:1:0:100:1\n"
               "2:1:1:1:1:0:41999999:1:42000000:0:43000000:0\n"
               "2:1:1:1:1:10:41999999:2:42000002:0:42000000:100:43000000:100\n"
               "2:1:1:1:1:30:42000002:40:41999999:1:42000000:0:43000000:0\n"
               "2:1:1:1:1:40:42000000:100:43000000:100\n"
               "2:1:1:1:1:50:42000000:100:43000000:200\n");
  test_assert_view(trace, "counters",
                   "counter,total,min,mean\nAbsolute L1,300,10,10\nL1,300,10,10\nL2,40,2,2\n");
}

static void test_levels_and_large_values(void) {
  g_autoptr(SlTrace) trace = open_run(
      "1(1:1)", "EVENT_TYPE\n0 46000004 Heap (in use)\n0 45000002 RSS\n0 45000006 Faults\n0 900 Ticket\n",
      "1:1:1:1:1:0:100:1\n"
      "2:1:1:1:1:0:46000004:500:45000002:70:45000006:0:900:-2\n"
      "2:1:1:1:1:50:46000004:500:45000002:70:45000006:70:900:18446744073709551614\n");
  test_assert_view(
      trace, "counters",
      "counter,measure,min,max\nFaults,per_second,1.4,1.4\nHeap (in use),level,500,500\nRSS,level,70,70\n"
      "Ticket,level,-2,1.84467e+19\n");
}

#define MPI_LABELS "EVENT_TYPE\n9 50000001 MPI\nVALUES\n1 MPI_Send\n3 MPI_Isend\n4 MPI_Irecv\n5 MPI_Wait\n"
#define PHASE_LABELS "EVENT_TYPE\n0 31 Phase\nVALUES\n0 End\n3 assemble\n4 exchange\n4294967299 large\n"

static void test_phases_hold_calls(void) {
  g_autoptr(SlTrace) trace = open_run("1(1:1)", MPI_LABELS PHASE_LABELS,
                                      "2:1:1:1:1:0:31:3\n"
                                      "2:1:1:1:1:40:50000001:1:31:4\n"
                                      "2:1:1:1:1:70:31:4294967299:50000001:0\n"
                                      "2:1:1:1:1:90:31:7\n"
                                      "2:1:1:1:1:100:31:0\n");
  test_assert_problems(trace, "");
  test_assert_view(trace, "profile --by region",
                   "region,inclusive_s\nassemble,40\nMPI_Send,30\nlarge,20\nPhase 7,10\nexchange,30\n");
  g_assert_cmpuint(trace->paths[test_find_path(trace, "exchange;MPI_Send")].depth, ==, 2);
  g_assert_cmpuint(trace->definitions->counters->len, ==, 0);
}

static void test_stacked_phases(void) {
  g_autoptr(SlTrace) trace = open_run(
      "1(1:1)", PHASE_LABELS, "2:1:1:1:1:0:31:3\n2:1:1:1:1:10:31:4\n2:1:1:1:1:30:31:0\n2:1:1:1:1:100:31:0\n");
  test_assert_view(trace, "profile --by region", "region,inclusive_s\nassemble,100\nexchange,20\n");
}

static void test_phase_that_crosses_a_call(void) {
  g_autoptr(SlTrace) trace = open_run("1(1:1)", MPI_LABELS PHASE_LABELS,
                                      "2:1:1:1:1:0:31:3\n2:1:1:1:1:10:50000001:1\n"
                                      "2:1:1:1:1:20:31:0\n2:1:1:1:1:50:50000001:0\n");
  test_assert_view(trace, "profile --by region", "region,visits,inclusive_s\nMPI_Send,1,40\n");
  g_assert_cmpint(trace->threads[1].kind, ==, SL_THREAD_LABELS);
  g_assert_true(sl_range_equal(trace->threads[1].span, (SlRange){0, 20000000000}));
}

/* A launch, a wait for its stream, and a copy back that follows the kernel at once. */
static void test_cuda(void) {
  g_free(test_save("run.row", "LEVEL THREAD SIZE 2\nTHREAD 1.1.1\nCUDA-D2.S1-node\n"));
  g_autoptr(SlTrace) trace = open_run(
      "1(2:1)", "EVENT_TYPE\n0 63000019 CUDA kernel\nVALUES\n1 saxpy\nEVENT_TYPE\n0 63000007 Blocks\n",
      "1:1:1:1:1:0:10:1\n1:1:1:1:1:10:100:5\n"
      "1:2:1:1:2:0:20:0\n1:2:1:1:2:20:60:1\n1:2:1:1:2:60:70:17\n"
      "2:1:1:1:1:10:63000001:1\n2:1:1:1:1:12:63000001:0:63000001:7\n"
      "2:1:1:1:1:14:63000001:0:63000001:5:63300000:2\n2:1:1:1:1:71:63000001:0\n"
      "2:2:1:1:2:20:63000019:1:63000007:128\n2:2:1:1:2:60:63000019:0\n"
      "3:1:1:1:1:10:10:2:1:1:2:20:20:0:1001\n"
      "3:2:1:1:2:60:60:1:1:1:1:14:14:4096:1002\n");
  test_assert_problems(trace, "");
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpint(trace->threads[1].kind, ==, SL_THREAD_GPU_STREAM);
  g_assert_cmpuint(records->n_sends + records->n_receives, ==, 0);
  g_assert_cmpuint(records->n_launches, ==, 2);
  static const char *const names[][2] = {{"cudaLaunch", "saxpy"}, {"cudaMemcpyAsync", "GPU copy"}};
  for (guint i = 0; i < 2; i++) {
    g_assert_cmpstr(sl_definitions_region(trace->definitions, records->launches[i].call_region)->name, ==,
                    names[i][0]);
    g_assert_cmpstr(sl_definitions_region(trace->definitions, records->launches[i].work_region)->name, ==,
                    names[i][1]);
  }
  g_assert_cmpuint(records->transfers[0].bytes_got + records->transfers[0].bytes_put, ==, 4096);
  g_assert_cmpuint(records->n_device_waits, ==, 1);
  g_assert_cmpuint(records->device_waits[0].awaited_stream, ==, 1);
  SlCallKey kernel = {records->launches[0].work.from, 1, records->launches[0].work_region};
  g_assert_cmpuint(sl_call_argument(trace, trace->processes, kernel, "Blocks")->value.unsigned_integer, ==,
                   128);
}

/* Without a .row file, thread 2 is a stream because it is launched into. Thread 3 only gets a task. */
static void test_links_within_a_task(void) {
  g_autoptr(SlTrace) trace = open_run("1(3:1)", MPI_LABELS,
                                      "1:1:1:1:1:0:100:1\n1:1:1:1:2:20:60:1\n1:1:1:1:3:50:60:1\n"
                                      "2:1:1:1:1:10:63000001:1\n2:1:1:1:1:12:63000001:0\n"
                                      "3:1:1:1:1:10:10:2:1:1:2:20:20:0:1001\n"
                                      "3:1:1:1:1:40:40:2:1:1:3:50:50:0:7\n");
  test_assert_problems(trace, "thread_link:1");
  g_assert_cmpuint(sl_trace_count_threads(trace, SL_THREAD_GPU_STREAM), ==, 1);
  g_assert_cmpuint(trace->processes[0].counts.launches, ==, 1);
  g_assert_cmpuint(trace->processes[0].counts.sends, ==, 0);
}

static const char *call_name(const SlTrace *trace, const SlProcess *process, guint32 call) {
  guint32 path = sl_process_path(process, sl_process_records(process)->calls[call].local_path);
  return sl_definitions_region(trace->definitions, trace->paths[path].region)->name;
}

static void test_non_blocking_mpi(void) {
  g_autoptr(SlTrace) trace = open_run(
      "2(1:1,1:1),1", MPI_LABELS "EVENT_TYPE\n9 50000002 MPI\nVALUES\n163 MPI_Iallreduce\n",
      "c:1:1:2:1:2\n"
      "2:1:1:1:1:30:50000001:3\n2:1:1:1:1:31:50000001:0\n"
      "2:1:1:2:1:5:50000001:4\n2:1:1:2:1:6:50000001:0\n2:1:1:2:1:10:50000001:5\n2:1:1:2:1:35:50000001:0\n"
      "3:1:1:1:1:30:31:1:1:2:1:6:35:8:0\n"
      "2:1:1:1:1:50:50000002:163:50100004:1\n2:1:1:1:1:51:50000002:0\n");
  const SlProcess *receiver = &trace->processes[1];
  g_assert_false(sl_process_records(&trace->processes[0])->sends[0].is_blocking);
  g_assert_cmpstr(call_name(trace, receiver, sl_process_records(receiver)->receives[0].posting_call), ==,
                  "MPI_Irecv");
  g_assert_cmpstr(call_name(trace, receiver, sl_process_records(receiver)->receives[0].call), ==, "MPI_Wait");
  test_assert_problems(trace, "unfinished_request:1");
}

static void test_damaged_labels(void) {
  g_autoptr(SlTrace) empty = open_run("1(1:1)", "", "1:1:1:1:1:0:100:1\n");
  test_assert_problems(empty, "missing_labels:1");
  g_autoptr(SlTrace) pasted = open_run("1(1:1)", "STATES\n0 Idle\n1\u00a0Running\n", "1:1:1:1:1:0:100:1\n");
  test_assert_problems(pasted, "bad_label:1");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/paraver/rotating-sets", test_rotating_sets);
  g_test_add_func("/paraver/levels", test_levels_and_large_values);
  g_test_add_func("/paraver/phases/calls", test_phases_hold_calls);
  g_test_add_func("/paraver/phases/stacked", test_stacked_phases);
  g_test_add_func("/paraver/phases/crossing", test_phase_that_crosses_a_call);
  g_test_add_func("/paraver/cuda", test_cuda);
  g_test_add_func("/paraver/links", test_links_within_a_task);
  g_test_add_func("/paraver/non-blocking", test_non_blocking_mpi);
  g_test_add_func("/paraver/damaged-labels", test_damaged_labels);
  return g_test_run();
}

/* The views of GPUs, on a trace small enough to count by hand. In milliseconds:
 *
 *   host       load 0-20, aten::mm 20-30 and 30-36, all_reduce 40-46, aten::copy_ 80-88 | load 100-150,
 *              aten::mm 150-160; the launches begin at 22, 32, 41, 82 and 152, and the steps end at 100 and
 * 200 stream 7   gemm 30-60 and 60-70, a copy 85-110, gemm 160-190 stream 8   NCCL 50-90 */
#include "analysis/core/error.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"
#include "views/catalog.h"

#define TIMES "span_s,compute_s,communication_s,exposed_communication_s,memory_s,exposed_memory_s,idle_s\n"

static SlTrace *open_steps(void) {
  return test_open_trace("formats/two-steps.json");
}

static void assert_query(const SlTrace *trace, const char *sql, const char *expected) {
  g_autoptr(SlOptions) options = sl_options_new();
  sl_options_set(options, "sql", sql);
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(GError) error = NULL;
  g_autoptr(SlTable) table =
      sl_view_find("query")->tabulate(&(SlRequest){trace, filter, options, SL_NOWHERE}, &error);
  g_assert_no_error(error);
  test_assert_table(table, expected);
}

static void test_time_of_a_gpu(void) {
  g_autoptr(SlTrace) trace = open_steps();
  test_assert_view(trace, "gpu", "gpu,name," TIMES "0,GPU 3,0.16,0.07,0.04,0.02,0.025,0.02,0.05\n");
  test_assert_view(trace, "gpu --from 65ms --to 120ms", TIMES "0.055,0.005,0.025,0.02,0.025,0.02,0.01\n");
  assert_query(trace, "SELECT * FROM gpus", TIMES "0.16,0.07,0.04,0.02,0.025,0.02,0.05\n");
}

static void test_a_step_ends_with_its_work(void) {
  g_autoptr(SlTrace) trace = open_steps();
  test_assert_view(trace, "gpu --by step --loop ProfilerStep",
                   "iteration,start_s," TIMES "0,0,0.11,0.04,0.04,0.02,0.025,0.02,0.03\n"
                   "1,0.11,0.09,0.03,0,0,0,0,0.06\n");
}

static void test_kernels_in_sql(void) {
  g_autoptr(SlTrace) trace = open_steps();
  assert_query(trace, "SELECT * FROM kernels ORDER BY start_s",
               "activity,operator,launch_start_s,latency_s,queue_depth\n"
               "gpu_kernel,aten::mm,0.022,0.008,0\n"
               "ccl,all_reduce,0.041,0.009,0\n"
               "gpu_kernel,aten::mm,0.032,0.028,1\n"
               "gpu_copy,aten::copy_,0.082,0.003,0\n"
               "gpu_kernel,aten::mm,0.152,0.008,0\n");
  assert_query(trace, "SELECT launch_callpath FROM kernels WHERE start_s > 0.1",
               "launch_callpath\nProfilerStep;aten::mm;cudaLaunchKernel\n");
}

static void test_arguments_in_sql(void) {
  g_autoptr(SlTrace) trace = open_steps();
  assert_query(trace,
               "SELECT text, sum(duration_s) AS total_s FROM kernels JOIN arguments "
               "USING (process, thread, start_s, path) WHERE name = 'grid' GROUP BY 1",
               "text,total_s\n[1, 1, 1],0.01\n[4, 1, 1],0.06\n");
  assert_query(trace, "SELECT * FROM arguments WHERE name = 'bytes'", "text,number,whole_number\n,512,512\n");
}

static void assert_lacks(const SlTrace *trace, const char *command, const char *advice) {
  g_autoptr(GError) error = NULL;
  g_assert_null(test_try_view_table(trace, command, &error));
  g_assert_error(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE);
  g_assert_nonnull(strstr(error->message, advice));
}

static void test_what_is_missing_is_named(void) {
  g_autoptr(SlTrace) on_cpus = test_script_trace("thread 0.0; 0 enter main; 5 leave");
  assert_lacks(on_cpus, "gpu", "--kernel-trace");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/gpu/time", test_time_of_a_gpu);
  g_test_add_func("/gpu/steps", test_a_step_ends_with_its_work);
  g_test_add_func("/gpu/kernels-in-sql", test_kernels_in_sql);
  g_test_add_func("/gpu/arguments-in-sql", test_arguments_in_sql);
  g_test_add_func("/gpu/missing", test_what_is_missing_is_named);
  return g_test_run();
}

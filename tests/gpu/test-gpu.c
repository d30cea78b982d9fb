/* The views of GPUs, on a trace small enough to count by hand. In milliseconds:
 *
 *   host       load 0-20, aten::mm 20-30 and 30-36, all_reduce 40-46, aten::copy_ 80-88 | load 100-150,
 *              aten::mm 150-160; the launches begin at 22, 32, 41, 82 and 152, and the steps end at 100 and
 * 200 stream 7   gemm 30-60 and 60-70, a copy 85-110, gemm 160-190 stream 8   NCCL 50-90 */
#include "core/error.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"
#include "views/catalog.h"
#include "views/inspection/inspection.h"
#include "views/timeline/rows.h"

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

static void test_idling_by_host_code(void) {
  g_autoptr(SlTrace) trace = open_steps();
  /* Idle in 0-30, 110-160 and 190-200. */
  test_assert_view(
      trace, "gpu-idle --by region",
      "region,idle_s,gaps\nload,0.06,2\naten::mm,0.016,0\nProfilerStep,0.01,1\ncudaLaunchKernel,0.004,0\n");
  test_assert_view(trace, "gpu-idle --from 100ms",
                   "callpath,idle_s,exclusive_s\nProfilerStep,0.06,0.01\nProfilerStep;load,0.04,0.04\n"
                   "ProfilerStep;aten::mm,0.01,0.008\nProfilerStep;aten::mm;cudaLaunchKernel,0.002,0.002\n");
}

static void test_kernel_totals(void) {
  g_autoptr(SlTrace) trace = open_steps();
  test_assert_view(trace, "kernels",
                   "kernel,seconds,launches,main_operator\ngemm,0.07,3,aten::mm\n"
                   "ncclKernel_AllReduce,0.04,1,all_reduce\nMemcpy DtoH,0.025,1,aten::copy_\n");
  test_assert_view(trace, "kernels --by operator --from 55ms --to 80ms",
                   "operator,seconds,launches,mean_s\nall_reduce,0.025,1,0.04\naten::mm,0.015,2,0.02\n");
}

static void test_queues(void) {
  g_autoptr(SlTrace) trace = open_steps();
  test_assert_view(trace, "launches",
                   "launches,call_s,latency_s,max_latency_s,unqueued_share,mean_depth,max_depth\n"
                   "4,0.002,0.008,0.028,0.75,0.25,1\n1,0.002,0.009,0.009,1,0,0\n");
}

#define MEMORY "name,kind,peak_bytes,peak_s,first_bytes,last_bytes\n"

static void test_memory(void) {
  g_autoptr(SlTrace) trace = open_steps();
  test_assert_view(trace, "gpu-memory",
                   MEMORY "GPU 3,allocated,3000,0.031,1000,500\nGPU 3,reserved,4096,0.021,4096,4096\n");
  test_assert_view(trace, "gpu-memory --from 150ms",
                   MEMORY "GPU 3,allocated,500,0.15,500,500\nGPU 3,reserved,4096,0.15,4096,4096\n");
}

static void test_profile_split_by_an_argument(void) {
  g_autoptr(SlTrace) trace = open_steps();
  test_assert_view(trace, "profile --split grid",
                   "region,value,inclusive_s\ngemm,[4, 1, 1],0.06\ngemm,[1, 1, 1],0.01\n");
  test_assert_view(trace, "profile --split number",
                   "value,visits,inclusive_s,exclusive_s,gpu_s\n1,1,0.1,0.05,0.105\n2,1,0.1,0.04,0.03\n");
  test_assert_view(trace, "profile --split number --from 155ms",
                   "value,visits,inclusive_s,exclusive_s\n2,0,0.045,0.04\n");
}

static SlFact find_fact(const SlInspection *inspection, const char *title) {
  for (guint i = 0; i < inspection->sections->len; i++) {
    const GArray *facts = g_array_index(inspection->sections, SlSection, i).facts;
    for (guint at = 0; at < facts->len; at++)
      if (g_str_equal(g_array_index(facts, SlFact, at).title, title))
        return g_array_index(facts, SlFact, at);
  }
  g_error("No fact %s", title);
}

static void test_the_inspector_leads_to_the_other_end(void) {
  g_autoptr(SlTrace) trace = open_steps();
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(SlTable) launches = test_view_table(trace, "launches");
  SlRequest request = {trace, filter, .focus = *sl_table_place(launches, 0)};
  g_autoptr(SlInspection) of_kernel = sl_inspect(&request, NULL);
  g_assert_cmpstr(find_fact(of_kernel, "grid").value, ==, "[1, 1, 1]");
  g_assert_cmpstr(find_fact(of_kernel, "Latency").value, ==, "28.0 ms");
  g_assert_cmpfloat_with_epsilon(sl_trace_moment(trace, find_fact(of_kernel, "Launched by").place.range.from),
                                 0.032, 1e-9);
  request.focus = find_fact(of_kernel, "Operator").place;
  g_autoptr(SlInspection) of_operator = sl_inspect(&request, NULL);
  g_assert_nonnull(strstr(find_fact(of_operator, "Input Dims").value, "[8, 8]"));
  g_assert_true(
      sl_range_equal(find_fact(of_operator, "gemm").place.range, sl_table_place(launches, 0)->range));
}

static void test_a_glance_keeps_gpus_and_threads_apart(void) {
  g_autoptr(SlTrace) trace = open_steps();
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(SlInspection) glance = sl_inspect(&(SlRequest){trace, filter, .focus = SL_NOWHERE}, NULL);
  g_assert_true(g_str_has_prefix(glance->subtitle, "1 process, 1 GPU"));
  g_assert_cmpstr(find_fact(glance, "Exposed communication").value, ==, "12.5 %");
  g_assert_cmpstr(find_fact(glance, "GPU runtime").value, ==, "5.0 %");
}

static void test_factors_are_the_gpus_own(void) {
  g_autoptr(SlTrace) trace = open_steps();
  g_autoptr(SlTable) table = test_view_table(trace, "efficiency --by time --steps 1");
  test_assert_table(table, "gpu_parallel,gpu_load_balance,gpu_communication\n0.35,1,0.35\n");
  g_assert_cmpuint(sl_table_find_column(table, "mpi_parallel"), ==, SL_NONE);
}

/* The run takes 1.18 s. Without rank 2's extra work, so with that of the other three, it took 0.674 s less.
 */
static void test_helper_threads_do_not_count(void) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", "examples", "training", NULL);
  g_autoptr(SlTrace) trace = test_open_trace(path);
  g_autoptr(SlTable) table = test_view_table(trace, "efficiency --by time --steps 1");
  g_assert_cmpfloat_with_epsilon(test_table_number(table, 0, "load_balance"),
                                 (3 * (1.18 - 0.674) + 1.18) / (4 * 1.18), 0.03);
  g_assert_cmpuint(sl_table_find_column(table, "openmp_parallel"), ==, SL_NONE);
}

static void test_the_profilers_span_is_no_branch(void) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", "examples", "training", NULL);
  g_autoptr(SlTrace) trace = test_open_trace(path);
  g_autoptr(SlTable) table = test_view_table(trace, "profile");
  g_autofree char *paths = test_table_text(table, "callpath\n");
  g_assert_true(g_str_has_prefix(paths, "callpath\nProfilerStep\n"));
  g_assert_null(strstr(paths, "PyTorch Profiler"));
}

static void test_a_crowd_of_streams_shares_a_row(void) {
  g_autoptr(GString) script = g_string_new(NULL);
  for (int i = 1; i <= 40; i++)
    g_string_append_printf(script, "stream 0.%d; %d enter fill; %d leave\n", i - 1, i, i + 1);
  g_string_append(script, "stream 0.40\n");
  for (int i = 0; i < 1000; i++)
    g_string_append_printf(script, "%d enter gemm; %d leave\n", 2 * i, 2 * i + 1);
  g_autoptr(SlTrace) trace = test_script_trace(script->str);
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(GArray) no_counters = g_array_new(FALSE, FALSE, sizeof(guint32));
  SlRows *rows = sl_rows_new(&(SlRequest){trace, filter}, NULL, no_counters);
  g_assert_cmpuint(rows->n_rows, ==, 2);
  g_assert_cmpuint(rows->row_of_thread[40], ==, 0);
  g_autofree char *label = sl_row_label(rows, &rows->rows[1]);
  g_assert_cmpstr(label, ==, "40 minor streams");
  sl_rows_free(rows);
}

static void test_figures_of_any_range(void) {
  g_autoptr(SlTrace) trace = open_steps();
  const char *const views[] = {"gpu",
                               "gpu --by step --loop ProfilerStep",
                               "gpu-idle",
                               "kernels",
                               "launches",
                               "gpu-memory",
                               "profile --split grid"};
  const char *const ranges[] = {"", " --to 1ms", " --from 40ms --to 41ms", " --from 195ms"};
  for (gsize i = 0; i < G_N_ELEMENTS(views) * G_N_ELEMENTS(ranges); i++) {
    g_autofree char *command =
        g_strconcat(views[i / G_N_ELEMENTS(ranges)], ranges[i % G_N_ELEMENTS(ranges)], NULL);
    g_autoptr(SlScene) scene = test_view_scene(trace, command);
    g_assert_nonnull(scene);
  }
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
  assert_lacks(on_cpus, "gpu-memory", "profile_memory=True");
  assert_lacks(on_cpus, "profile --split grid", "record_shapes=True");
  g_autoptr(SlTrace) only_kernels = test_script_trace("stream 0.0; 0 enter gemm; 5 leave");
  assert_lacks(only_kernels, "launches", "--runtime-trace");
  assert_lacks(only_kernels, "gpu-idle", "--runtime-trace");
  g_autoptr(SlTrace) trace = open_steps();
  assert_lacks(trace, "profile --split shape", "Input Dims");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/gpu/time", test_time_of_a_gpu);
  g_test_add_func("/gpu/steps", test_a_step_ends_with_its_work);
  g_test_add_func("/gpu/kernels-in-sql", test_kernels_in_sql);
  g_test_add_func("/gpu/arguments-in-sql", test_arguments_in_sql);
  g_test_add_func("/gpu/idling", test_idling_by_host_code);
  g_test_add_func("/gpu/kernel-totals", test_kernel_totals);
  g_test_add_func("/gpu/queues", test_queues);
  g_test_add_func("/gpu/memory", test_memory);
  g_test_add_func("/gpu/split", test_profile_split_by_an_argument);
  g_test_add_func("/gpu/inspector", test_the_inspector_leads_to_the_other_end);
  g_test_add_func("/gpu/glance", test_a_glance_keeps_gpus_and_threads_apart);
  g_test_add_func("/gpu/efficiency", test_factors_are_the_gpus_own);
  g_test_add_func("/gpu/helpers", test_helper_threads_do_not_count);
  g_test_add_func("/gpu/profilers-span", test_the_profilers_span_is_no_branch);
  g_test_add_func("/gpu/crowd-of-streams", test_a_crowd_of_streams_shares_a_row);
  g_test_add_func("/gpu/figures", test_figures_of_any_range);
  g_test_add_func("/gpu/missing", test_what_is_missing_is_named);
  return g_test_run();
}

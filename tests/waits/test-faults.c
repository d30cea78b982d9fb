/* Recordings of programs/noisy-faults.c, whose fault is in `culprit`. Each saving is that of a second, mended
 * run. */
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "tests/waits/scripts.h"

enum { ANY_PROCESS = -1 };

static const struct {
  const char *name;
  int process;
  double saved;
  const char *pattern;
} faults[] = {
    {"gatherv_late_member", 3, 0.277, "early_reduce"},
    {"sendrecv_replace", 4, 0.230, "late_sender"},
    {"matched_probe", 1, 0.305, "probe_wait"},
    {"slow_worker", 4, 0.267, "late_sender"},
    {"testsome_backoff", 0, 0.309, "polling"},
    {"polls_between_work", 3, 0.193, "late_sender"},
    {"cart_create", 0, 0.230, "wait_at_communicator"},
    {"file_read_all", 2, 0.293, "wait_at_collective_io"},
    {"neighbor_allgather", 0, 0.298, "late_neighbour"},
    {"ibcast_late_root", 2, 0.267, "nonblocking_collective"},
    {"rma_win_test", 1, 0.275, "late_complete"},
    {"rma_exclusive_lock", ANY_PROCESS, 0.273, "rma_lock_contention"},
    {"slow_producer", 0, 0.345, "condition_wait"},
    {"thread_barrier", 0, 0.290, "thread_barrier_wait"},
    {"omp_critical", 0, 0.294, "lock_contention"},
    {"omp_taskgroup", 0, 0.300, "task_wait"},
    {"omp_task_in_barrier", 0, 0.285, "omp_barrier_wait"},
    {"ssend_chain-eztrace", 4, 0.283, "late_receiver"},
    {"pipeline-eztrace", 2, 0.244, "late_sender"},
};

static char **first_finding(const char *trace) {
  g_autofree char *output = test_cli_output("diagnose %s --format csv", trace);
  return g_strsplit(strchr(output, '\n') + 1, ",", 9);
}

static void assert_found(const char *trace, guint index) {
  g_auto(GStrv) finding = first_finding(trace);
  g_assert_cmpuint(g_strv_length(finding), ==, 9);
  g_assert_true(g_str_has_suffix(finding[1], ";culprit"));
  if (faults[index].process != ANY_PROCESS)
    g_assert_cmpint(g_ascii_strtoll(finding[2], NULL, 10), ==, faults[index].process);
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(finding[7], NULL), faults[index].saved,
                                 0.25 * faults[index].saved);
}

static void test_fault(gconstpointer data) {
  guint index = GPOINTER_TO_UINT(data);
  g_autofree char *name = g_strconcat("faults/", faults[index].name, NULL);
  assert_found(name, index);
  g_autofree char *waits = test_cli_output("waits --by pattern --format csv %s", name);
  test_assert_contains(waits, faults[index].pattern);
}

static void test_the_calls_alone_give_the_gain(void) {
  for (guint i = 0; !g_str_has_suffix(faults[i].name, "eztrace"); i++) {
    g_autofree char *name = g_strconcat("faults/", faults[i].name, NULL);
    g_autoptr(SlTrace) whole = test_open_trace(name), bare = test_calls_only(whole);
    if (whole->n_processes == 1)
      continue;
    g_autoptr(SlTable) table = test_view_table(bare, "whatif --scale culprit=0");
    g_test_message("%s", name);
    g_assert_cmpfloat_with_epsilon(test_table_number(table, 2, "value"), faults[i].saved,
                                   0.25 * faults[i].saved);
  }
}

static void test_polls_between_work_are_healthy(void) {
  g_auto(GStrv) finding = first_finding("faults/healthy_polls");
  g_assert_null(finding[0]);
}

/* The program calls `compute` for 0.3 ms under the lock, and for 8 to 12 ms outside. */
static void test_a_function_on_both_sides_of_a_lock(void) {
  g_autofree char *output = test_cli_output("diagnose faults/omp_critical --format csv");
  test_assert_contains(
      output, "openmp_imbalance,main;run_steps;omp_critical;!$omp parallel @noisy-faults.c:586;compute,");
}

static void test_a_polling_loop_is_no_load(void) {
  g_autofree char *output = test_cli_output("diagnose faults/testsome_backoff --format csv");
  g_assert_null(strstr(output, ";testsome_backoff,"));
}

static void test_some_processes_do_not_tell_the_whole(void) {
  static const char *const commands[] = {"waits", "causes", "diagnose"};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *output = test_cli_output("%s pipeline --load-processes 0,2", commands[i]);
    test_assert_contains(output, "Only some of the processes are loaded");
    g_assert_null(strstr(output, "uneven_ranks"));
  }
  g_autoptr(TestRun) path = test_run_cli("critical-path pipeline --load-processes 0,2");
  test_assert_contains(path->err, "the critical path may run through the others");
}

/* Its first rank's clock is 0.1 s behind the others'. */
static void test_ranks_with_clocks_of_their_own_are_aligned(void) {
  g_autofree char *info = test_cli_output("info lammps-eztrace");
  test_assert_contains(info, "3 × shifted_rank");
  test_assert_contains(info, "process 1, by -0.101");
  g_assert_null(strstr(info, "clock_error"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_autofree char *path = g_strconcat("/faults/", faults[i].name, NULL);
    g_test_add_data_func(path, GUINT_TO_POINTER(i), test_fault);
  }
  g_test_add_func("/faults/the-calls-alone-give-the-gain", test_the_calls_alone_give_the_gain);
  g_test_add_func("/faults/polls-between-work-are-healthy", test_polls_between_work_are_healthy);
  g_test_add_func("/faults/a-function-on-both-sides-of-a-lock", test_a_function_on_both_sides_of_a_lock);
  g_test_add_func("/faults/a-polling-loop-is-no-load", test_a_polling_loop_is_no_load);
  g_test_add_func("/faults/some-processes-do-not-tell-the-whole", test_some_processes_do_not_tell_the_whole);
  g_test_add_func("/faults/ranks-with-clocks-of-their-own-are-aligned",
                  test_ranks_with_clocks_of_their_own_are_aligned);
  return g_test_run();
}

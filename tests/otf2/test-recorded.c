/* What the recorded archives are known to hold, by their programs and by otf2-print. */
#include "importers/open.h"
#include "tests/support/traces.h"

static void test_counts(void) {
  static const struct {
    const char *name;
    guint64 n_events;
    guint32 n_processes, n_threads;
  } expected[] = {
      {"patterns", 7534, 8, 8},        {"pipeline/traces.otf2", 5808, 8, 8},
      {"hybrid/traces", 43422, 4, 12}, {"heap/traces.def", 7938, 4, 8},
      {"onesided", 1824, 4, 4},        {"threads", 2224, 1, 4},
      {"sampled", 422, 1, 4},          {"lammps", 229128, 8, 8},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
    g_autoptr(SlTrace) trace = test_open_trace(expected[i].name);
    g_assert_cmpuint(trace->n_events, ==, expected[i].n_events);
    g_assert_cmpuint(trace->n_processes, ==, expected[i].n_processes);
    g_assert_cmpuint(trace->n_threads, ==, expected[i].n_threads);
    g_assert_cmpuint(sl_problems_length(trace->problems), ==, 0);
  }
}

static void test_eztrace_regions_merge_and_are_known_as_mpi(void) {
  g_autoptr(SlTrace) trace = test_open_trace("lammps-eztrace");
  g_assert_cmpuint(trace->n_events, ==, 68352);
  g_assert_cmpuint(sl_problems_count(trace->problems, "unfinished_request"), ==, 8136);
  guint32 path = sl_process_path(&trace->processes[0],
                                 sl_process_records(&trace->processes[0])
                                     ->calls[sl_process_records(&trace->processes[0])->sends[0].call]
                                     .local_path);
  const SlRecords *last = sl_process_records(&trace->processes[3]);
  g_assert_cmpuint(sl_process_path(&trace->processes[3], last->calls[last->sends[0].call].local_path), ==,
                   path);
  g_assert_cmpint(sl_trace_path_activity(trace, path), ==, SL_ACTIVITY_MPI);
}

static void test_system_tree(void) {
  g_autoptr(SlTrace) trace = test_open_trace("pipeline");
  const SlSystemNode *nodes = (const SlSystemNode *)trace->definitions->nodes->data;
  guint32 first = trace->processes[0].node, last = trace->processes[7].node;
  g_assert_cmpuint(first, !=, last);
  g_assert_cmpstr(nodes[first].kind, ==, "node");
  g_assert_cmpstr(nodes[nodes[last].parent].kind, ==, "machine");
}

static void test_counters_and_io(void) {
  g_autoptr(SlTrace) trace = test_open_trace("threads");
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpuint(records->n_counter_values, ==, 2088);
  g_assert_cmpfloat(records->counter_values[records->counter_series[0].first].value, ==, 5412 * 1024);
  g_assert_cmpfloat_with_epsilon(records->counter_values[records->counter_series[1].first].value, 3355e-6,
                                 1e-15);
  g_assert_cmpuint(records->n_io_operations, ==, 30);
  g_assert_cmpuint(records->io_operations[29].bytes, ==, 65536);
  g_assert_cmpstr(sl_definitions_string(trace->definitions, records->io_operations[0].file), ==,
                  "demo/project/result.bin");
}

static void test_samples(void) {
  g_autoptr(SlTrace) trace = test_open_trace("sampled");
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpuint(records->n_stack_samples, ==, 216);
  g_assert_cmpuint(records->stack_samples[0].line, ==, 9);
  g_autofree char *name =
      sl_trace_path_name(trace, sl_process_path(trace->processes, records->stack_samples[0].local_path));
  g_assert_nonnull(strstr(name, "worker;descend;"));
}

/* In 20 steps, each rank posts, starts, completes and waits with its two neighbours. */
static void test_window_epochs(void) {
  g_autoptr(SlTrace) trace = test_open_trace("otf2/rma-epochs");
  const SlRecords *records = sl_process_records(&trace->processes[3]);
  g_assert_cmpuint(records->n_window_syncs, ==, 160);
  for (gsize i = 0; i < records->n_window_syncs; i++) {
    g_assert_cmpuint(records->window_syncs[i].kind, ==, SL_WINDOW_GROUP);
    g_assert_cmpuint(records->window_syncs[i].peer, ==, i % 2 ? 4 : 2);
  }
}

static void test_window_locks(void) {
  g_autoptr(SlTrace) trace = test_open_trace("otf2/rma-lock");
  const SlRecords *records = sl_process_records(&trace->processes[3]);
  g_assert_cmpuint(records->n_window_syncs, ==, 40);
  for (gsize i = 0; i < records->n_window_syncs; i++) {
    g_assert_cmpuint(records->window_syncs[i].kind, ==, i % 2 ? SL_WINDOW_UNLOCK : SL_WINDOW_LOCK_EXCLUSIVE);
    g_assert_cmpuint(records->window_syncs[i].peer, ==, 0);
  }
}

static void test_tasks(void) {
  g_autoptr(SlTrace) trace = test_open_trace("otf2/long-task");
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  guint counts[3] = {0};
  guint64 id_sums[3] = {0};
  for (gsize i = 0; i < records->n_task_events; i++) {
    counts[records->task_events[i].kind]++;
    id_sums[records->task_events[i].kind] += records->task_events[i].task;
  }
  g_assert_cmpuint(counts[SL_TASK_CREATE], ==, 80);
  g_assert_cmpuint(counts[SL_TASK_RUN], ==, 160);
  g_assert_cmpuint(counts[SL_TASK_COMPLETE], ==, 80);
  g_assert_cmpuint(id_sums[SL_TASK_RUN], ==, id_sums[SL_TASK_CREATE]);
  g_assert_cmpuint(id_sums[SL_TASK_COMPLETE], ==, id_sums[SL_TASK_CREATE]);
}

static void test_path_ids_do_not_depend_on_workers(void) {
  g_setenv("SLACKLINE_THREADS", "1", TRUE);
  g_autoptr(SlTrace) alone = test_open_trace("patterns");
  g_setenv("SLACKLINE_THREADS", "8", TRUE);
  g_autoptr(SlTrace) together = test_open_trace("patterns");
  g_unsetenv("SLACKLINE_THREADS");
  g_assert_cmpmem(alone->paths, alone->n_paths * sizeof(SlPath), together->paths,
                  together->n_paths * sizeof(SlPath));
}

static void test_cancelled_import_gives_no_trace(void) {
  g_autofree char *path = test_trace_path("lammps");
  g_autoptr(SlJob) job = sl_job_new("open");
  sl_job_cancel(job);
  g_autoptr(GError) error = NULL;
  g_assert_null(
      sl_open_trace((const char *[]){path, NULL}, &(SlOpenSettings){.skips_cache = TRUE}, job, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/otf2/counts", test_counts);
  g_test_add_func("/otf2/eztrace", test_eztrace_regions_merge_and_are_known_as_mpi);
  g_test_add_func("/otf2/system-tree", test_system_tree);
  g_test_add_func("/otf2/counters-and-io", test_counters_and_io);
  g_test_add_func("/otf2/samples", test_samples);
  g_test_add_func("/otf2/window-epochs", test_window_epochs);
  g_test_add_func("/otf2/window-locks", test_window_locks);
  g_test_add_func("/otf2/tasks", test_tasks);
  g_test_add_func("/otf2/workers", test_path_ids_do_not_depend_on_workers);
  g_test_add_func("/otf2/cancel", test_cancelled_import_gives_no_trace);
  return g_test_run();
}

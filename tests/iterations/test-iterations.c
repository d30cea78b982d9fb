#include "analysis/iterations/anomalies.h"
#include "analysis/iterations/lane-sweep.h"
#include "tests/iterations/program.h"
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "views/scene/shapes.h"

#include <math.h>

enum { N_SEEDS = 6 };

/* Classes by call paths (every 10th, every 50th) and by time alone (every 7th, and a slow stretch). */
static const char planted[] =
    "200*( step( relax:1000-1150 %7( relax:700 ) @120-159( #1( relax:2500 ) ) shift1 "
    "%10( residual:200 MPI_Allreduce ) %50( checkpoint:5000 ) ) )";

static const SlIterations *iterations_of(const SlTrace *trace) {
  g_autoptr(GError) error = NULL;
  const SlIterations *iterations = sl_iterations_get(trace, NULL, NULL, &error);
  g_assert_no_error(error);
  return iterations;
}

/* Iterations share a cluster exactly if they share a class. */
static void assert_classes(const SlIterations *iterations, guint32 process, guint (*class_of)(guint32)) {
  const guint32 *clusters = iterations->rows[process].clusters;
  for (guint32 i = 0; i < iterations->loop->rows[process].count; i++)
    for (guint32 j = 0; j < i; j++)
      if ((clusters[i] == clusters[j]) != (class_of(i) == class_of(j)))
        g_error("On process %u, iterations %u and %u are in clusters %u and %u.", process, i, j, clusters[i],
                clusters[j]);
}

static guint class_by_period(guint32 i) {
  return ((i + 1) % 10 == 0) + 2 * (i % 10 == 2);
}

static guint class_by_stretch(guint32 i) {
  return i >= 60 && i < 90 ? 1 : i >= 140 && i < 150 ? 2 : 0;
}

static void test_planted_periods(void) {
  const char *program =
      "20*( 10*( step( relax:1000 @2( relax:800 ) halo %10( residual:200 MPI_Allreduce ) ) ) )";
  for (guint32 seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr(SlTrace) trace = test_program_trace(program, (TestSetup){.seed = seed, .noise = 0.08});
    for (guint32 process = 0; process < trace->n_processes; process++)
      assert_classes(iterations_of(trace), process, class_by_period);
  }
}

static void test_planted_stretches_with_drift(void) {
  const char *program = "200*( step( a:1000-1200 @60-89( a:1500 ) b:500 @140-149( b:1200 ) MPI_Allreduce ) )";
  for (guint32 seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr(SlTrace) trace = test_program_trace(program, (TestSetup){.seed = seed, .noise = 0.08});
    for (guint32 process = 0; process < trace->n_processes; process++)
      assert_classes(iterations_of(trace), process, class_by_stretch);
    g_assert_cmpuint(iterations_of(trace)->n_clusters, ==, 3);
  }
}

static void test_noise_and_drift_are_no_classes(void) {
  for (guint32 seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr(SlTrace) trace = test_program_trace(seed % 2 ? "150*( step( a:1000-2000 halo ) )"
                                                           : "150*( step( a:1000 b:400 MPI_Allreduce ) )",
                                                  (TestSetup){.seed = seed, .noise = 0.3});
    g_assert_cmpuint(iterations_of(trace)->n_clusters, ==, 1);
  }
}

static void test_polling_does_not_matter(void) {
  g_autoptr(SlTrace) trace = test_program_trace("60*( step( a:1000 poll MPI_Barrier ) )", (TestSetup){0});
  g_assert_cmpuint(iterations_of(trace)->n_clusters, ==, 1);
}

static double column_total(const SlTrace *trace, const char *command, const char *column) {
  g_autoptr(SlTable) table = test_view_table(trace, command);
  double total = 0;
  for (guint row = 0; row < sl_table_n_rows(table); row++)
    total += test_table_number(table, row, column);
  return total;
}

static double total_over_clusters(const SlTrace *trace, const char *view, guint limit, const char *column) {
  g_autofree char *listing = g_strdup_printf("iterations --clusters %u", limit);
  g_autoptr(SlTable) clusters = test_view_table(trace, listing);
  double total = 0;
  for (guint cluster = 0; cluster < sl_table_n_rows(clusters); cluster++) {
    g_autofree char *command = g_strdup_printf("%s --clusters %u --cluster %u", view, limit, cluster);
    total += column_total(trace, command, column);
  }
  return total;
}

/* All the time of this program is in its steps, but for a tick each in MPI_Init and MPI_Finalize. */
static void test_totals(void) {
  g_autoptr(SlTrace) trace = test_program_trace(planted, (TestSetup){.noise = 0.2});
  double time = column_total(trace, "profile --by region --phase loop", "exclusive_s");
  double in_steps = column_total(trace, "iterations --by iteration", "duration_s");
  double waiting = column_total(trace, "iterations --by iteration", "waiting_s");
  g_assert_cmpfloat_with_epsilon(in_steps, time, 4 * 1000);
  for (guint limit = 1; limit <= 11; limit += 5) {
    g_autofree char *command = g_strdup_printf("iterations --clusters %u", limit);
    g_assert_cmpfloat(column_total(trace, command, "members"), ==, 4 * 200);
    g_assert_cmpfloat(column_total(trace, command, "total_s"), ==, in_steps);
    g_assert_cmpfloat(total_over_clusters(trace, "profile --by region", limit, "exclusive_s"), ==, in_steps);
    g_assert_cmpfloat(total_over_clusters(trace, "waits --by location", limit, "seconds"), ==, waiting);
  }
  g_assert_cmpfloat(waiting, >, 0);
}

static void test_independent_of_workers(void) {
  static const char *const commands[] = {"iterations --by iteration", "iterations --clusters 9", "loops",
                                         "groups", "bursts --by burst"};
  g_autoptr(GString) first = NULL;
  for (guint workers = 1; workers <= 7; workers += 3) {
    g_autofree char *count = g_strdup_printf("%u", workers);
    g_setenv("SLACKLINE_THREADS", count, TRUE);
    g_autoptr(SlTrace) trace = test_program_trace(planted, (TestSetup){6, 1, 0.3});
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
      g_autoptr(SlTable) table = test_view_table(trace, commands[i]);
      for (guint column = 0; column < sl_table_n_columns(table); column++) {
        g_autofree char *text = test_table_text(table, sl_table_column(table, column)->name);
        g_string_append(all, text);
      }
    }
    if (first)
      g_assert_true(g_string_equal(first, all));
    else
      first = g_steal_pointer(&all);
  }
  g_unsetenv("SLACKLINE_THREADS");
}

static void test_names_and_difference(void) {
  g_autoptr(SlTrace) trace = test_program_trace(
      "40*( step( relax:100 @10-17( relax:200 ) %20( checkpoint( write:50 ) ) ) )", (TestSetup){.ranks = 1});
  test_assert_view(trace, "iterations",
                   "cluster,name,members,mean_s,typical_iteration\n"
                   "0,usual,30,100,0\n"
                   "1,more calls of relax,8,300,10\n"
                   "2,+ checkpoint,2,150,19\n");
  g_autoptr(SlTable) difference = test_view_table(trace, "iterations --by callpath --of 2 --against 1");
  g_autofree char *text = test_table_text(difference, "callpath,difference_s,of_visits,against_visits");
  test_assert_contains(text, "\nmain;step;relax,-200,1,2\nmain;step;checkpoint;write,50,1,0\n");
}

/* Six steps of 100 and six of 200 are each 50 from their mean, which is a third of all time. */
static void test_true_error(void) {
  g_autoptr(SlTrace) trace =
      test_program_trace("12*( step( a( :100 @6-11( :100 ) ) ) )", (TestSetup){.ranks = 1});
  g_autoptr(SlTable) errors = test_view_table(trace, "iterations --by count");
  g_assert_cmpfloat_with_epsilon(test_table_number(errors, 0, "error"), 1.0 / 3, 1e-9);
  g_assert_cmpfloat(test_table_number(errors, 1, "error"), ==, 0);
  test_assert_view(trace, "iterations", "name,members\na 2× slower,6\nusual,6\n");
  test_assert_view(trace, "iterations --clusters 1", "members,mean_s\n12,150\n");
}

static void test_limit_below_path_sets(void) {
  g_autoptr(SlTrace) trace = test_program_trace(planted, (TestSetup){0});
  g_autoptr(SlTable) table = test_view_table(trace, "iterations --clusters 2");
  g_assert_cmpuint(sl_table_n_rows(table), ==, 3);
  test_assert_contains(sl_table_notes(table)[0], "up to 3 clusters rather than 2");
}

static SlAnomalies *anomalies_of(const char *program, guint32 seed) {
  g_autoptr(SlTrace) trace = test_program_trace(program, (TestSetup){.seed = seed, .noise = 0.08});
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(SlExcerpt) excerpt = sl_excerpt_new(trace, filter, iterations_of(trace));
  return sl_anomalies_find(excerpt);
}

static void test_outliers_and_drift(void) {
  for (guint32 seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr(SlAnomalies) odd =
        anomalies_of("100*( step( a( :1000-1500 @37( #2( :2000 ) ) ) %10( io:3000 ) MPI_Barrier ) )", seed);
    g_assert_cmpuint(odd->outliers->len, ==, 1);
    g_assert_cmpuint(g_array_index(odd->outliers, SlOddIteration, 0).iteration, ==, 37);
    g_assert_cmpfloat_with_epsilon(odd->drift, 1475.0 / 1025 - 1, 0.06);
    g_autoptr(SlAnomalies) calm = anomalies_of("100*( step( a:1000 %10( io:3000 ) MPI_Barrier ) )", seed);
    g_assert_cmpuint(calm->outliers->len, ==, 0);
    g_assert_cmpfloat(calm->drift, ==, 0);
  }
}

/* LAMMPS counts its steps from 1. */
static guint lammps_class(guint32 i) {
  return ((i + 1) % 20 == 0) + 2 * ((i + 1) % 50 == 0);
}

static void test_lammps(void) {
  g_autoptr(SlTrace) trace = test_open_trace("lammps");
  const SlIterations *iterations = iterations_of(trace);
  g_assert_cmpuint(iterations->n_clusters, ==, 4);
  for (guint32 process = 0; process < trace->n_processes; process++) {
    g_assert_cmpuint(iterations->loop->rows[process].count, ==, 250);
    assert_classes(iterations, process, lammps_class);
  }
}

static guint hybrid_class(guint32 i) {
  return ((i + 1) % 10 == 0) + ((i + 1) % 50 == 0) + 3 * (i >= 62 && i <= 77);
}

static void test_hybrid(void) {
  g_autoptr(SlTrace) trace = test_open_trace("hybrid");
  const SlIterations *iterations = iterations_of(trace);
  assert_classes(iterations, 1, hybrid_class);
  g_assert_cmpstr(iterations->clusters[iterations->rows[1].clusters[65]].name, ==,
                  "relax_rows 2.9× slower on MPI Rank 1");
  g_assert_cmpuint(iterations->rows[0].clusters[9], ==, iterations->rows[3].clusters[9]);
}

static void test_figures(void) {
  static const char *const commands[] = {
      "iterations",
      "iterations --by iteration --metric waiting",
      "iterations --by time",
      "iterations --by count",
      "iterations --by callpath --of 1",
      "loops",
      "groups",
      "timeline --colour cluster",
  };
  static const char *const words[] = {"+ residual",  "Waiting",        "Computation", "True error",
                                      "Longer in 1", "200 iterations", "usual",       "+ checkpoint"};
  g_autoptr(SlTrace) trace = test_program_trace(planted, (TestSetup){.noise = 0.05});
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(SlScene) scene = test_view_scene(trace, commands[i]);
    g_autofree char *text = sl_scene_text(scene);
    test_assert_contains(text, words[i]);
  }
}

/* Thread 1 rests in one call from the first step to the fourth, and thread 2 works between two steps. */
static void test_threads_that_seldom_change(void) {
  g_autoptr(GString) script = g_string_new("thread 0.0;");
  for (guint step = 0; step < 6; step++)
    g_string_append_printf(script, "%u enter step; %u leave;", 10 * step, 10 * step + 8);
  g_string_append(
      script,
      "thread 0.1; 3 enter long; 35 leave; thread 0.2; 18 enter gap; 19 leave; 49 enter late; 52 leave");
  g_autoptr(SlTrace) trace = test_script_trace(script->str);
  const SlLoopRow *row = sl_loop_of_region(trace, "step", NULL, NULL)->rows;
  static const SlTicks in_long[] = {5, 8, 8, 5, 0, 0}, in_late[] = {0, 0, 0, 0, 0, 2};
  g_autoptr(SlPathSum) sum = sl_path_sums_new(trace, 1);
  for (guint32 stride = 1; stride < 6; stride++) {
    g_autoptr(SlLaneSweep) sweep = sl_lane_sweep_new(trace->processes, row);
    for (guint32 step = stride - 1; step < 6; step += stride, sl_path_sum_reset(sum)) {
      sl_lane_sweep_add_others(sweep, step, sum);
      g_assert_cmpint(sl_path_sum_get(sum, test_find_path(trace, "long")).ticks, ==, in_long[step]);
      g_assert_cmpint(sl_path_sum_get(sum, test_find_path(trace, "late")).ticks, ==, in_late[step]);
      g_assert_cmpint(sl_path_sum_get(sum, test_find_path(trace, "gap")).ticks, ==, 0);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/iterations/planted/periods", test_planted_periods);
  g_test_add_func("/iterations/planted/stretches-with-drift", test_planted_stretches_with_drift);
  g_test_add_func("/iterations/planted/nothing", test_noise_and_drift_are_no_classes);
  g_test_add_func("/iterations/planted/outliers-and-drift", test_outliers_and_drift);
  g_test_add_func("/iterations/polling", test_polling_does_not_matter);
  g_test_add_func("/iterations/totals", test_totals);
  g_test_add_func("/iterations/independent-of-workers", test_independent_of_workers);
  g_test_add_func("/iterations/names-and-difference", test_names_and_difference);
  g_test_add_func("/iterations/true-error", test_true_error);
  g_test_add_func("/iterations/limit-below-path-sets", test_limit_below_path_sets);
  g_test_add_func("/iterations/recorded/lammps", test_lammps);
  g_test_add_func("/iterations/recorded/hybrid", test_hybrid);
  g_test_add_func("/iterations/figures", test_figures);
  g_test_add_func("/iterations/quiet-threads", test_threads_that_seldom_change);
  return g_test_run();
}

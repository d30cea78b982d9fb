/* Whole runs under a sampler, simulated and recorded: their loops, and their samples beside their calls. */
#include "analysis/loops/loop.h"
#include "analysis/samples/samples.h"
#include "tests/formats/inputs.h"

typedef struct {
  guint32 seed;
  guint n_steps;
  double step_us,
      jitter;           /* A step's three functions take 50, 30 and 20 % of it, each give or take `jitter`. */
  double stray_share;   /* Of the samples: those whose stack breaks off. */
  gint64 trace_zero_us; /* On perf's clock. */
} Run;

enum { START_US = 50000000, PERIOD_US = 1000 };

static void add_sample(GString *text, gint64 time, const char *function, gboolean has_caller) {
  g_string_append_printf(text, "app 900/900 %d.%06d: 1000000 cpu-clock:\n\t11 %s (/app)\n%s\n",
                         (int)(time / 1000000), (int)(time % 1000000), function,
                         has_caller ? "\t22 main (/app)\n" : "");
}

/* Saves NAME.txt and NAME.csv. perf starts earlier than the tracer. */
static void simulate(const char *name, Run run) {
  static const char *const functions[] = {"assemble", "solve", "update"};
  static const double shares[] = {0.5, 0.3, 0.2};
  g_autoptr(GRand) random = g_rand_new_with_seed(run.seed);
  g_autoptr(GString) samples = g_string_new("# clockid: monotonic (1)\n"),
                     calls = g_string_new("name,start (us),end (us)\n");
  gint64 now = START_US, next = now - 100L * PERIOD_US + 137;
  for (; next < now; next += PERIOD_US)
    add_sample(samples, next, "load", FALSE);
  for (guint i = 0; i < 3 * run.n_steps; i++) {
    gint64 end =
        now + (gint64)(run.step_us * shares[i % 3] * (1 + run.jitter * g_rand_double_range(random, -1, 1)));
    g_string_append_printf(calls, "%s,%lld,%lld\n", functions[i % 3], (long long)(now - run.trace_zero_us),
                           (long long)(end - run.trace_zero_us));
    for (; next < end; next += PERIOD_US) {
      gboolean is_stray = g_rand_double(random) < run.stray_share;
      add_sample(samples, next, is_stray ? "memcpy" : functions[i % 3], !is_stray);
    }
    now = end;
  }
  g_autofree char *script = g_strconcat(name, ".txt", NULL), *table = g_strconcat(name, ".csv", NULL);
  g_free(test_save(script, samples->str));
  g_free(test_save(table, calls->str));
}

static guint32 count_iterations(const char *file) {
  g_autofree char *path = g_build_filename(test_scratch(), file, NULL);
  g_autoptr(SlTrace) trace = test_open(path);
  const SlLoop *loop = sl_loop_get(trace, NULL, NULL, NULL);
  return loop ? loop->most_iterations : 0;
}

static void test_loops_are_counted(void) {
  for (guint32 seed = 1; seed <= 12; seed++) {
    Run run = {seed, 5 + 3 * seed, seed % 2 ? 15000 : 40000, 0.2, seed % 3 ? 0.03 : 0};
    simulate("run", run);
    g_assert_cmpuint(count_iterations("run.txt"), ==, run.n_steps);
  }
}

static void test_chance_makes_no_loop(void) {
  simulate("fast", (Run){1, 3000, 700, 0.3});
  g_assert_cmpuint(count_iterations("fast.txt"), ==, 0);
  for (guint32 seed = 1; seed <= 20; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) samples = g_string_new(NULL);
    for (gint64 i = 0; i < 1500; i++)
      add_sample(samples, START_US + i * PERIOD_US,
                 g_rand_double(random) < 0.5 + 0.02 * seed ? "dot" : "axpy", TRUE);
    g_free(test_save("mixed.txt", samples->str));
    g_assert_cmpuint(count_iterations("mixed.txt"), ==, 0);
  }
}

static SlTrace *try_attaching(const char *calls, const char *samples, const char *options, GError **error) {
  g_autofree char *words =
      g_strdup_printf("%s/%s.csv %s/%s.txt%s", test_scratch(), calls, test_scratch(), samples, options);
  return test_try_open(words, error);
}

/* The share of the samples in `function` that fell into a call of `region`. */
static double share_within(const SlTrace *trace, const char *function, const char *region) {
  double n_samples = 0, n_within = 0;
  for (guint32 t = 0; t < trace->n_threads; t++) {
    SlThreadSamples samples = sl_thread_samples(trace, &trace->threads[t]);
    for (gsize i = 0; i < samples.count; i++) {
      SlSample sample = sl_thread_sample(&samples, i);
      const SlRegion *call = sl_trace_path_region(trace, sample.path);
      n_samples += g_str_equal(sample.function, function);
      n_within += g_str_equal(sample.function, function) && call && g_str_equal(call->name, region);
    }
  }
  return n_within / n_samples;
}

static void test_shared_clock(void) {
  simulate("run", (Run){1, 20, 20000, 0.2});
  g_autoptr(SlTrace) trace = try_attaching("run", "run", "", NULL);
  test_assert_problems(trace, "attachment_outside_run:100");
  g_assert_cmpfloat(share_within(trace, "solve", "solve"), ==, 1);
  g_autoptr(SlTrace) small = test_open("formats/perf/calls.csv formats/perf/stacks.txt");
  test_assert_problems(small, "perf_idle_samples:1 attachment_without_thread:1 perf_clock_unconfirmed:1");
  test_assert_view(
      small, "lines --by region",
      "region,line,function,seconds\nstep,,,0.003\nstep,12,solve(int (*)()),0.002\nstep,3,square,0.001\n"
      "sync,,,0.001\nsync,6,MPI_Barrier,0.001\n");
  g_autofree char *listed =
      test_cli_output("query formats/perf/calls.csv 'SELECT line FROM lines WHERE activity = \"mpi\"' "
                      "--attach formats/perf/stacks.txt --format csv");
  g_assert_cmpstr(listed, ==, "line\n6\n");
  test_assert_view(small, "profile", "callpath,visits\nstep,1\nsync,1\n");
}

/* A clock that is a little off overlaps the run as well as the right one does. */
static void test_fitted_clock(void) {
  const gint64 zeros[] = {START_US, 7000, -20000, -86400000000};
  for (guint32 i = 0; i < G_N_ELEMENTS(zeros); i++) {
    simulate("run", (Run){i, 40, 20000, 0.3, 0.03, zeros[i]});
    g_autoptr(SlTrace) trace = try_attaching("run", "run", "", NULL);
    g_assert_cmpuint(sl_problems_count(trace->problems, "perf_clock_fitted"), ==, 1);
    g_assert_cmpfloat(share_within(trace, "solve", "solve"), >, 0.98);
  }
}

static void test_unknown_clock_is_refused(void) {
  simulate("run", (Run){1, 40, 20000, 0.3, 0, START_US});
  simulate("other", (Run){2, 40, 20000, 0.3});
  simulate("even", (Run){1, 40, 20000, 0, 0, START_US});
  const char *const pairs[][2] = {{"run", "other"}, {"other", "run"}, {"even", "even"}};
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(try_attaching(pairs[i][0], pairs[i][1], "", &error));
    test_assert_contains(error->message, "cannot be put on the clock");
  }
  g_autoptr(SlTrace) placed =
      try_attaching("even", "even", " --attach-origin=clock --attach-offset=-50s", NULL);
  g_assert_cmpfloat(share_within(placed, "solve", "solve"), ==, 1);
}

/* heat.c ran 30 steps, under perf and EZTrace at once, and also timed its calls on perf's clock. */
static void test_recorded_run(void) {
  g_autoptr(SlTrace) alone = test_open("heat");
  g_assert_cmpstr(alone->name, ==, "heat");
  const SlLoop *loop = sl_loop_get(alone, NULL, NULL, NULL);
  g_assert_cmpuint(loop->rows[0].count, ==, 30);
  g_assert_cmpuint(loop->rows[1].count, ==, 30);
  g_autoptr(SlTrace) timed = test_open("heat/calls heat");
  g_assert_cmpuint(sl_problems_count(timed->problems, "perf_clock_fitted"), ==, 0);
  g_assert_cmpfloat(share_within(timed, "diffuse", "diffuse"), ==, 1);
  g_autoptr(SlTable) lines = test_view_table(timed, "lines --region radiate");
  g_assert_cmpfloat(test_table_number(lines, 0, "line"), ==, 30);
  g_autoptr(SlTrace) traced = test_open("heat-eztrace heat");
  g_assert_cmpuint(sl_problems_count(traced->problems, "perf_clock_fitted"), ==, 2);
  g_assert_cmpfloat(share_within(traced, "diffuse", "Working"), >, 0.98);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/sampled/loops", test_loops_are_counted);
  g_test_add_func("/sampled/no-loop", test_chance_makes_no_loop);
  g_test_add_func("/sampled/shared-clock", test_shared_clock);
  g_test_add_func("/sampled/fitted-clock", test_fitted_clock);
  g_test_add_func("/sampled/unknown-clock", test_unknown_clock_is_refused);
  g_test_add_func("/sampled/recorded", test_recorded_run);
  return g_test_run();
}

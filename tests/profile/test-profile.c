#include "analysis/profile/hiding.h"
#include "analysis/profile/profiler.h"
#include "core/error.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"

static const char recursive_run[] = "thread 0.0; 0 enter main; 1 enter f; 2 enter f; 3 enter g; 5 leave; 6 "
                                    "leave; 7 leave; 7 enter g; 7 leave; 10 leave;"
                                    "thread 1.0; 0 enter main; 2 enter g; 6 leave; 6 leave";

static void test_shapes(void) {
  g_autoptr(SlTrace) trace = test_script_trace(recursive_run);
  test_assert_view(trace, "profile",
                   "callpath,inclusive_s,exclusive_s,visits,min_s,mean_s,max_s,max_process,imbalance,share\n"
                   "main,16,6,2,6,8,10,0,0.2,1\n"
                   "main;f,6,2,1,0,3,6,0,0.5,0.375\n"
                   "main;f;f,4,2,1,0,2,4,0,0.5,0.25\n"
                   "main;f;f;g,2,2,1,0,1,2,0,0.5,0.125\n"
                   "main;g,4,4,2,0,2,4,1,0.5,0.25\n");
  test_assert_view(
      trace, "profile --by region",
      "region,exclusive_s,inclusive_s,visits,min_s,max_s\nmain,6,16,2,2,4\ng,6,6,3,2,4\nf,4,6,2,0,4\n");
  test_assert_view(trace, "profile --by caller --processes 0",
                   "region,level,exclusive_s,visits\n"
                   "main,0,4,1\nf,0,4,2\nmain,1,2,1\nf,1,2,1\nmain,2,2,1\n"
                   "g,0,2,2\nf,1,2,1\nf,2,2,1\nmain,3,2,1\nmain,1,0,1\n");
}

static void test_a_window_clips_calls(void) {
  g_autoptr(SlTrace) trace = test_script_trace(recursive_run);
  test_assert_view(trace, "profile --from 4s --to 7s --processes 0",
                   "callpath,inclusive_s,exclusive_s,visits,imbalance\n"
                   "main,3,0,0,0\nmain;f,3,1,0,0\nmain;f;f,2,1,0,0\nmain;f;f;g,1,1,0,0\n");
}

static void test_time_outside_calls_is_noted(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0; 0 counter c 1; 1 enter f; 3 leave; 5 enter f; 8 leave; 10 counter c 2");
  g_autoptr(SlTable) whole = test_view_table(trace, "profile");
  g_assert_nonnull(strstr(sl_table_notes(whole)[0], "50.0 %"));
  g_autoptr(SlTable) part = test_view_table(trace, "profile --from 4s --to 9s");
  g_assert_nonnull(strstr(sl_table_notes(part)[0], "40.0 %"));
}

static void test_hidden_time_goes_to_the_caller(void) {
  g_autoptr(SlTrace) trace = test_script_trace(recursive_run);
  g_autoptr(SlTrace) hidden = sl_trace_hide_matching(trace, (const char *const[]){"f*", NULL});
  test_assert_view(hidden, "profile", "callpath,exclusive_s,visits\nmain,10,2\nmain;g,6,3\n");
  test_assert_view(hidden, "durations --region main", "process,duration_s\n0,10\n1,6\n");

  g_autoptr(SlTrace) nothing = sl_trace_hide_matching(trace, (const char *const[]){"*", NULL});
  g_autoptr(GError) error = NULL;
  g_assert_null(test_try_view_table(nothing, "profile", &error));
  g_assert_error(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE);
}

static void test_waiting_and_counters(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0; 0 counter ops 100; 0 enter main; 1 counter ops 110; 1 enter MPI_Recv; 6 "
                        "receive 1; 6 leave; 11 counter ops 130; 11 leave;"
                        "thread 1.0; 0 enter main; 4 enter MPI_Send; 4 send 0; 5 leave; 5 leave");
  test_assert_view(
      trace, "profile --waiting --counters",
      "callpath,inclusive_waiting_s,inclusive_ops\nmain,3,30\nmain;MPI_Recv,3,10\nmain;MPI_Send,0,0\n");
  test_assert_view(trace, "profile --by location --waiting --counters --from 3s",
                   "callpath,process,exclusive_waiting_s,exclusive_ops\n"
                   "main,0,0,10\nmain;MPI_Recv,0,1,6\nmain,1,0,\nmain;MPI_Send,1,0,\n");
  test_assert_view(trace, "profile --by caller --waiting --processes 0",
                   "region,exclusive_waiting_s\nmain,0\nMPI_Recv,3\nmain,3\n");
}

static void test_deep_recursion_cuts_the_callers(void) {
  g_autoptr(GString) script = g_string_new("thread 0.0");
  for (guint i = 0; i < 2000; i++)
    g_string_append_printf(script, i < 1000 ? ";%u enter f" : ";%u leave", i);
  g_autoptr(SlTrace) trace = test_script_trace(script->str);
  test_assert_view(trace, "profile --by region", "inclusive_s,exclusive_s\n1999,1999\n");
  g_autoptr(SlTable) callers = test_view_table(trace, "profile --by caller");
  g_assert_cmpuint(sl_table_n_rows(callers), ==, 65);
  g_assert_cmpstr(sl_table_notes(callers)[0], ==, "Callers more than 64 levels up are left out.");
}

/* Scalasca's figures have six digits, and leave out cells that are 0. */
static void assert_as_expected(const SlTable *table, const char *reference, const char *metric) {
  g_autofree char *header = g_strconcat("callpath,process,thread,", metric, NULL);
  g_autofree char *text = test_table_text(table, header);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  guint n_found = 0, n_expected = 0;
  for (guint row = 0; row < sl_table_n_rows(table); row++) {
    g_autofree char *key = g_strdup_printf(
        "\n%s,%.*s,", metric, (int)(strrchr(lines[row + 1], ',') - lines[row + 1]), lines[row + 1]);
    const char *found = strstr(reference, key);
    double expected = found ? g_ascii_strtod(found + strlen(key), NULL) : 0;
    g_assert_cmpfloat_with_epsilon(test_table_number(table, row, metric), expected, 2e-5 * expected + 1e-7);
    n_found += found != NULL;
  }
  g_autofree char *start = g_strdup_printf("\n%s,", metric);
  for (const char *at = reference; (at = strstr(at, start)); at++)
    n_expected++;
  g_assert_cmpuint(n_expected, >, 0);
  g_assert_cmpuint(n_found, ==, n_expected);
}

static void test_recorded(gconstpointer name) {
  g_autoptr(SlTrace) trace = test_open_trace(name);
  g_autoptr(SlTable) table = test_view_table(trace, "profile --by location");
  g_autofree char *folder = test_trace_path(name);
  g_autofree char *path = g_build_filename(folder, "expected.csv", NULL);
  g_autofree char *reference = NULL;
  g_assert_true(g_file_get_contents(path, &reference, NULL, NULL));
  assert_as_expected(table, reference, "visits");
  assert_as_expected(table, reference, "exclusive_s");
}

static SlTicks sum_exclusive(const SlTrace *trace, const SlThread *thread, SlRange range) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  sl_filter_limit_range(filter, range);
  g_autoptr(SlProfiler) profiler = sl_profiler_new(trace, filter);
  const GArray *entries = sl_profiler_run(profiler, thread, 1);
  SlTicks exclusive = 0, outermost = 0;
  for (guint i = 0; i < entries->len; i++) {
    const SlProfileEntry *entry = &g_array_index(entries, SlProfileEntry, i);
    exclusive += entry->exclusive;
    outermost += trace->paths[entry->path].depth == 1 ? entry->inclusive : 0;
  }
  g_assert_cmpint(outermost, ==, exclusive);
  return exclusive;
}

/* A random run is inside a call from each thread's first record to its last. */
static void test_exclusive_times_sum_to_the_traced_time(void) {
  for (guint32 seed = 1; seed <= 6; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(SlTrace) trace = test_random_trace(seed, 3, seed == 1 ? 4000 : 50);
    g_assert_true(seed > 1 || trace->threads[0].lanes[0].n_changes > SL_PAGE_SIZE);
    for (const SlThread *thread = trace->threads; thread < trace->threads + trace->n_threads; thread++) {
      g_assert_cmpint(sum_exclusive(trace, thread, trace->span), ==, sl_range_length(thread->span));
      for (guint i = 0; i < 20; i++) {
        SlRange range = trace->span;
        range.from += (SlTicks)(g_rand_double(random) * (double)sl_range_length(range));
        range.to -= (SlTicks)(g_rand_double(random) * (double)sl_range_length(range));
        g_assert_cmpint(sum_exclusive(trace, thread, range), ==,
                        sl_range_length(sl_range_intersect(range, thread->span)));
      }
    }
  }
}

static void test_durations(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0; 0 enter main; 0 enter f; 2 leave; 2 enter f; 3 "
                                               "enter g; 4 leave; 4 leave; 10 enter f; 19 leave; 90 leave;"
                                               "thread 1.0; 0 enter f; 3 leave");
  test_assert_view(trace, "durations",
                   "callpath,process,start_s,duration_s,times_mean\n"
                   "main;f,0,10,9,2.25\nf,1,0,3,0.75\nmain;f,0,0,2,0.5\nmain;f,0,2,2,0.5\n");
  test_assert_view(trace, "durations --by bin --bins 4",
                   "from_s,to_s,calls,seconds\n2,4,3,7\n4,6,0,0\n6,8,0,0\n8,10,1,9\n");
  test_assert_view(trace, "durations --region f --from 1s --to 11s", "start_s,duration_s\n10,9\n2,2\n");
  g_autoptr(SlTable) bins = test_view_table(trace, "durations --by bin --bins 4");
  g_assert_cmpint(sl_table_place(bins, 3)->range.from, ==, 10);
}

static void test_bins_hold_every_call(void) {
  g_autoptr(SlTrace) trace = test_open_trace("lammps");
  g_autoptr(SlTable) regions = test_view_table(trace, "profile --by region");
  for (guint region = 0; region < sl_table_n_rows(regions); region++) {
    g_autofree char *command =
        g_strdup_printf("durations --by bin --region '%s'", sl_table_cell(regions, region, 0).text);
    g_autoptr(SlTable) bins = test_view_table(trace, command);
    double calls = 0, seconds = 0;
    for (guint bin = 0; bin < sl_table_n_rows(bins); bin++) {
      calls += test_table_number(bins, bin, "calls");
      seconds += test_table_number(bins, bin, "seconds");
    }
    g_assert_cmpfloat(calls, ==, test_table_number(regions, region, "visits"));
    g_assert_cmpfloat_with_epsilon(seconds, test_table_number(regions, region, "inclusive_s"), 1e-9);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/profile/shapes", test_shapes);
  g_test_add_func("/profile/a-window-clips-calls", test_a_window_clips_calls);
  g_test_add_func("/profile/time-outside-calls-is-noted", test_time_outside_calls_is_noted);
  g_test_add_func("/profile/hidden-time-goes-to-the-caller", test_hidden_time_goes_to_the_caller);
  g_test_add_func("/profile/waiting-and-counters", test_waiting_and_counters);
  g_test_add_func("/profile/deep-recursion-cuts-the-callers", test_deep_recursion_cuts_the_callers);
  g_test_add_func("/profile/exclusive-times-sum-to-the-traced-time",
                  test_exclusive_times_sum_to_the_traced_time);
  g_test_add_func("/profile/durations", test_durations);
  g_test_add_func("/profile/bins-hold-every-call", test_bins_hold_every_call);
  const char *const recorded[] = {"hybrid", "lammps", "onesided", "patterns", "pipeline", "threads"};
  for (guint i = 0; i < G_N_ELEMENTS(recorded); i++) {
    g_autofree char *path = g_strconcat("/profile/recorded/", recorded[i], NULL);
    g_test_add_data_func(path, recorded[i], test_recorded);
  }
  return g_test_run();
}

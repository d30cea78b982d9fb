#include "analysis/comparison/comparison.h"
#include "analysis/comparison/elapsed.h"
#include "core/error.h"
#include "tests/iterations/program.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "views/catalog.h"
#include "views/scene/shapes.h"

/* `option` and `value` may be NULL. */
static void assert_runs(const char *view, SlTrace *first, SlTrace *second, const char *option,
                        const char *value, const char *expected) {
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  g_ptr_array_add(others, second);
  g_autoptr(SlOptions) options = sl_options_new();
  if (option)
    sl_options_set(options, option, value);
  g_autoptr(SlFilter) filter = sl_filter_new(first);
  g_autoptr(GError) error = NULL;
  g_autoptr(SlTable) table =
      sl_view_find(view)->tabulate(&(SlRequest){first, filter, options, SL_NOWHERE, others}, &error);
  g_assert_no_error(error);
  test_assert_table(table, expected);
}

static void test_differences(void) {
  g_autoptr(SlTrace) before =
      test_program_trace("read:500 10*( step( a:100 #0( fix:40 ) MPI_Barrier ) )", (TestSetup){.ranks = 2});
  g_autoptr(SlTrace) after =
      test_program_trace("plan:30 read:500 10*( step( a:50 MPI_Barrier ) )", (TestSetup){0});
  g_autoptr(SlTrace) same =
      test_program_trace("read:9 10*( step( a:100 #0( fix:40 ) MPI_Barrier ) )", (TestSetup){.ranks = 2});
  assert_runs("compare", before, after, NULL, NULL,
              "callpath,a_s,b_s,change\n"
              "main;step;a,1000,500,-0.5\n"
              "main;step;fix,200,0,-1\n"
              "main;step;MPI_Barrier,210,10,-0.952381\n"
              "main;plan,0,30,\n"
              "main,0,0,\n"
              "main;MPI_Init,1,1,0\n"
              "main;read,500,500,0\n"
              "main;step,0,0,\n"
              "main;MPI_Finalize,1,1,0\n");
  assert_runs("compare", before, after, "by", "wait",
              "pattern,callpath,difference_s,a_count\nwait_at_barrier,main;step;MPI_Barrier,-200,10\n");
  assert_runs(
      "compare", before, after, "by", "timeline",
      "phase,a_s,b_s\nall,1912,1042\nstartup,501,531\nloop,1410,510\nshutdown,1,1\niteration,141,51\n");
  assert_runs("compare", before, same, "phase", "loop", "difference_s\n0\n0\n0\n0\n0\n");
}

/* Each process takes 10 alone, and then each of its threads takes `work`. */
static SlTrace *team_trace(guint n_processes, guint n_threads, guint work) {
  g_autoptr(GString) script = g_string_new(NULL);
  for (guint process = 0; process < n_processes; process++)
    for (guint thread = 0; thread < n_threads; thread++)
      g_string_append_printf(script, "thread %u.%u; %s 10 enter work; %u leave\n", process, thread,
                             thread == 0 ? "0 enter serial; 10 leave;" : "", 10 + work);
  return test_script_trace(script->str);
}

static void test_layouts_of_threads(void) {
  g_autoptr(SlTrace) six_by_two = team_trace(6, 2, 60);
  g_autoptr(SlTrace) four_by_three = team_trace(4, 3, 60);
  g_autoptr(SlTrace) four_by_one = team_trace(4, 1, 150);
  assert_runs(
      "compare", six_by_two, four_by_three, "by", "region",
      "region,a_s,b_s,a_count,b_count,a_sum_s,b_sum_s\nserial,10,10,6,4,60,40\nwork,60,60,12,12,720,720\n");
  /* Three threads do more work in all, but finish sooner. */
  assert_runs("compare", four_by_one, four_by_three, NULL, NULL,
              "callpath,a_s,b_s,a_sum_s,b_sum_s\nwork,150,60,600,720\nserial,10,10,40,40\n");
}

static void test_threads_that_do_not_share(void) {
  g_autoptr(SlTrace) plain = test_script_trace("thread 0.0; 0 enter work; 30 leave");
  g_autoptr(SlTrace) in_turn =
      test_script_trace("thread 0.0; 0 enter pthread_join; 30 leave; thread 0.1; 0 enter work; 10 leave;"
                        "thread 0.2; 10 enter work; 30 leave");
  assert_runs("compare", plain, in_turn, NULL, NULL, "callpath,a_s,b_s\npthread_join,0,30\nwork,30,30\n");
  g_autoptr(SlTrace) with_gpu =
      test_script_trace("thread 0.0; 0 enter work; 30 leave; stream 0.1; 0 enter kernel; 20 leave");
  assert_runs("compare", plain, with_gpu, NULL, NULL, "callpath,a_s,b_s\nkernel,0,20\nwork,30,30\n");
}

static void test_time_outside_calls(void) {
  g_autoptr(SlTrace) slow = test_program_trace("5*( a:100 MPI_Barrier )", (TestSetup){.only_mpi = TRUE});
  g_autoptr(SlTrace) fast = test_program_trace("5*( a:40 MPI_Barrier )", (TestSetup){.only_mpi = TRUE});
  assert_runs("compare", slow, fast, "by", "region",
              "region,a_s,b_s,a_count\n(outside any call),500,200,\nMPI_Init,1,1,4\nMPI_Barrier,5,5,20\n"
              "MPI_Finalize,1,1,4\n");
}

/* Whatever the threads do, within the windows too, the parts add up to the time that has passed. */
static void test_parts_add_up(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  for (guint round = 0; round < 30; round++) {
    g_autoptr(GString) script = g_string_new("thread 0.0; 0 enter a; 1 leave; 999 enter a; 1000 leave\n");
    for (int thread = g_rand_int_range(random, 0, 9); thread > 0; thread--) {
      g_string_append_printf(script, "thread 0.%d\n", thread);
      for (int time = g_rand_int_range(random, 0, 300); time < 900; time += g_rand_int_range(random, 50, 99))
        g_string_append_printf(script, "%d enter b; %d enter c; %d leave; %d leave\n", time, time + 5,
                               time + g_rand_int_range(random, 5, 40), time + 50);
    }
    g_autoptr(SlTrace) trace = test_script_trace(script->str);
    g_autoptr(SlFilter) filter = sl_filter_new(trace);
    if (round % 2)
      sl_filter_limit_windows(filter, trace->processes, (SlRange[]){{100, 300}, {300, 310}, {555, 777}}, 3);
    g_autofree double *seconds = sl_elapsed_by_path(&(SlRun){trace, filter}, NULL, NULL);
    double sum = 0;
    for (guint32 path = 0; path < trace->n_paths; path++)
      sum += seconds[path];
    g_assert_cmpfloat_with_epsilon(sum, round % 2 ? 432 : 1000, 1e-9);
  }
}

/* Rank 0 waits 30 for rank 1, however many threads the two have. */
static void test_waits_between_layouts(void) {
  static const char ranks[] = "thread 0.0; 0 enter MPI_Recv; 31 receive 1; 31 leave;"
                              "thread 1.0; 0 enter a; 30 leave; 30 enter MPI_Send; 30 send 0; 31 leave;";
  g_autofree char *script = g_strconcat(ranks, "thread 1.1; 0 enter a; 30 leave", NULL);
  g_autoptr(SlTrace) plain = test_script_trace(ranks);
  g_autoptr(SlTrace) threaded = test_script_trace(script);
  assert_runs("compare", plain, threaded, "by", "pattern", "pattern,a_s,b_s,b_sum_s\nlate_sender,15,15,30\n");
  g_autoptr(SlTrace) silent = test_script_trace("thread 0.0; 0 enter a; 30 leave");
  g_autoptr(SlFilter) first = sl_filter_new(plain);
  g_autoptr(SlFilter) second = sl_filter_new(silent);
  g_autoptr(GError) error = NULL;
  g_assert_null(
      sl_compare_runs((SlRun[]){{plain, first}, {silent, second}}, SL_COMPARE_PATTERNS, NULL, &error));
  g_assert_error(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE);
}

static SlScene *draw_runs(const char *view, SlTrace *first, SlTrace *second, const char *const *settings) {
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  g_ptr_array_add(others, second);
  g_autoptr(SlOptions) options = sl_options_new();
  for (; *settings; settings += 2)
    sl_options_set(options, settings[0], settings[1]);
  g_autoptr(SlFilter) filter = sl_filter_new(first);
  SlScene *scene = sl_scene_new(NULL);
  g_autoptr(GError) error = NULL;
  sl_view_find(view)->draw(&(SlRequest){first, filter, options, SL_NOWHERE, others}, scene, &error);
  g_assert_no_error(error);
  return scene;
}

static void test_flame_graph(void) {
  g_autoptr(SlTrace) before =
      test_script_trace("thread 0.0; 0 enter main; 0 enter a; 40 leave; 40 enter old; 60 leave; 60 leave");
  g_autoptr(SlTrace) after =
      test_script_trace("thread 0.0; 0 enter main; 0 enter a; 10 leave; 10 enter new; 45 leave; 45 leave");
  assert_runs("compare", before, after, "by", "flame",
              "callpath,a_s,b_s\nmain;new,0,35\nmain;a,40,10\nmain;old,20,0\nmain,60,45\n");
  g_autoptr(SlScene) scene = draw_runs("compare", before, after, (const char *[]){"by", "flame", NULL});
  g_autofree char *text = sl_scene_text(scene);
  test_assert_contains(text, "main · −25.0 %\na · −75.0 %\nnew · only in B\nold · only in A\n");
  test_assert_contains(text, "B is 15.0 s shorter (25.0 %)");
}

/* Where the topmost and the lowest call of that name begin. */
static void find_starts(const SlScene *scene, const char *name, int starts[2]) {
  starts[0] = -1;
  for (int y = 0; y < sl_scene_bounds(scene).height; y += 20)
    for (int x = 0; x < sl_scene_bounds(scene).width; x++) {
      g_auto(SlHit) hit = {0};
      if (sl_scene_hit(scene, (SlPoint){x, y}, &hit) && hit.tooltip && g_str_has_prefix(hit.tooltip, name)) {
        starts[0] = starts[0] < 0 ? x : starts[0];
        starts[1] = x;
        break;
      }
    }
  g_assert_cmpint(starts[0], >, 0);
}

static void test_alignment(void) {
  g_autoptr(SlTrace) before = test_program_trace("read:500 10*( step( a:100 @4-4( mark:40 ) MPI_Barrier ) )",
                                                 (TestSetup){.ranks = 2});
  g_autoptr(SlTrace) after =
      test_program_trace("read:70 9*( step( a:50 @4-4( mark:40 ) MPI_Barrier ) )", (TestSetup){.ranks = 12});
  assert_runs("timelines", before, after, "region", "mark",
              "number,a_s,b_s,a_start_s,b_start_s\n0,40,40,1005,325\n");
  assert_runs("timelines", before, after, NULL, NULL,
              "a_s,b_s\n101,51\n101,51\n101,51\n101,51\n141,91\n101,51\n101,51\n101,51\n101,51\n101,\n");
  int starts[2];
  g_autoptr(SlScene) at_call =
      draw_runs("timelines", before, after, (const char *[]){"region", "mark", NULL});
  find_starts(at_call, "mark\n", starts);
  g_assert_cmpint(starts[0], ==, starts[1]);
  /* From the start of its iteration, it begins after 100 in A and after 50 in B. */
  g_autoptr(SlScene) at_step = draw_runs("timelines", before, after,
                                         (const char *[]){"number", "4", "left", "0", "right", "200s", NULL});
  int left[2];
  find_starts(at_step, "mark\n", starts);
  find_starts(at_step, "a\n", left);
  g_assert_cmpint(left[0], ==, left[1]);
  g_assert_cmpfloat_with_epsilon(starts[0] - left[0], 2 * (starts[1] - left[1]), 4);
}

static void test_namesakes(void) {
  static const char *const folders[] = {"old/2", "new/2", "new/4"};
  g_autoptr(GString) paths = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_autofree char *folder = g_build_filename(test_scratch(), folders[i], NULL),
                    *path = g_build_filename(folder, "run.csv", NULL);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, "name,start_s,end_s\nwork,0,1\n", -1, NULL));
    g_string_append_printf(paths, " '%s'", path);
  }
  g_autofree char *three = test_cli_output("scaling%s", paths->str);
  test_assert_contains(three, "run.csv (2, old) ");
  test_assert_contains(three, "run.csv (2, new) ");
  test_assert_contains(three, "run.csv (4) ");
  g_autofree char *twice = test_cli_output("compare heap heap");
  test_assert_contains(twice, "A: heap (1)");
  test_assert_contains(twice, "B: heap (2)");
}

/* A step has 2 × 99 of work on two ranks, and 4 × 59 + 20 on four. */
static void test_scaling(void) {
  g_autoptr(SlTrace) small = test_program_trace("10*( step( a:99 MPI_Barrier ) )", (TestSetup){.ranks = 2});
  g_autoptr(SlTrace) large = test_program_trace("10*( step( a:59 #0( a:20 ) MPI_Barrier ) )", (TestSetup){0});
  assert_runs("scaling", large, small, "phase", "loop",
              "processes,duration_s,speedup,load_balance,parallel,computation_scaling,global,ipc_scaling\n"
              "2,1000,1,1,0.99,1,0.99,\n"
              "4,800,1.25,0.810127,0.8,0.773438,0.61875,\n");
  assert_runs("scaling", small, large, "mode", "weak",
              "duration_s,speedup,computation_scaling\n1002,1,1\n802,2.49875,1.54688\n");
}

static void test_scaling_by_counters(void) {
  g_autoptr(SlTrace) reference =
      test_script_trace("thread 0.0; 0 counter PAPI_TOT_INS 0; 0 counter PAPI_TOT_CYC 0; 0 enter a;"
                        "10 counter PAPI_TOT_INS 400; 10 counter PAPI_TOT_CYC 200; 10 leave");
  g_autoptr(SlTrace) other =
      test_script_trace("thread 0.0; 0 counter PAPI_TOT_INS 0; 0 counter PAPI_TOT_CYC 0; 0 enter a;"
                        "50 counter PAPI_TOT_INS 500; 50 counter PAPI_TOT_CYC 500; 50 leave");
  assert_runs(
      "scaling", reference, other, NULL, NULL,
      "computation_scaling,instruction_scaling,ipc_scaling,frequency_scaling\n1,1,1,1\n0.2,0.8,0.5,0.5\n");
}

static void test_command_line(void) {
  g_autofree char *waits = test_cli_output("compare hybrid heap --by pattern --format csv");
  test_assert_contains(waits, "\nlate_sender,");
  g_autoptr(TestRun) alone = test_run_cli("compare hybrid");
  g_assert_cmpint(alone->status, ==, 2);
  test_assert_contains(alone->err, "two runs");
}

static char *write_run(const char *name, const char *rows) {
  char *path = g_build_filename(test_scratch(), name, NULL);
  g_autofree char *text = g_strconcat("name,start_s,end_s\n", rows, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

/* The run grows from 10 to 11 s, and solve, which calls itself, from 4 to 6 s. */
static void test_thresholds(void) {
  g_autofree char *before = write_run("a.csv", "main,0,10\nsolve,0,4\nsolve,1,2\noperator=,5,8\n"),
                  *after = write_run("b.csv", "main,0,11\nsolve,0,6\nsolve,1,2\noperator=,6,7\n@new,8,9\n");
  static const struct {
    const char *threshold;
    int status;
  } cases[] = {{"10%", 0},          {"9.9%", 3},
               {"1s", 0},           {"999ms", 3},
               {"solve=50%", 0},    {"solve=1.9s", 3},
               {"operator==0s", 0}, {"@new=900%", 3},
               {"@new=1s", 0},      {"slove=1s", 2},
               {"10", 2},           {"''", 2},
               {"wait:x=1s", 2},    {"20% --fail-above solve=49%", 3}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TestRun) run =
        test_run_cli("compare '%s' '%s' --fail-above %s", before, after, cases[i].threshold);
    g_assert_cmpint(run->status, ==, cases[i].status);
    g_assert_cmpint(strstr(run->out, "Failed:") != NULL, ==, cases[i].status == 3);
  }
  g_autoptr(TestRun) run =
      test_run_cli("compare '%s' '%s' --fail-above solve=20%% --format markdown", before, after);
  test_assert_contains(run->out, "### B is 1.00 s longer (10.0 %)\n");
  test_assert_contains(run->out,
                       "- **Failed:** solve takes 4.00 s in A and 6.00 s in B, which is 50.0 % more.");
  test_assert_contains(run->out, "\n| `main;@new` |");
  g_autoptr(TestRun) waits = test_run_cli("compare heap hybrid --fail-above wait:late_sender=100%%");
  g_assert_cmpint(waits->status, ==, 3);
  g_autoptr(TestRun) cut = test_run_cli("compare hybrid small/cut-short --fail-above 10%%");
  g_assert_cmpint(cut->status, ==, 1);
  test_assert_contains(cut->err, "a part of cut-short is lost");
}

static void test_figures(void) {
  static const char *const commands[] = {"compare hybrid heap", "compare hybrid heap --by timeline",
                                         "scaling hybrid heap pipeline"};
  static const char *const words[] = {"Shorter in B", "Time from iteration 0", "Load balance"};
  g_autofree char *path = g_build_filename(test_scratch(), "figure.svg", NULL);
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_free(test_cli_output("export %s -o '%s'", commands[i], path));
    g_autofree char *svg = NULL;
    g_assert_true(g_file_get_contents(path, &svg, NULL, NULL));
    test_assert_contains(svg, words[i]);
  }
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/comparison/differences", test_differences);
  g_test_add_func("/comparison/layouts-of-threads", test_layouts_of_threads);
  g_test_add_func("/comparison/threads-that-do-not-share", test_threads_that_do_not_share);
  g_test_add_func("/comparison/time-outside-calls", test_time_outside_calls);
  g_test_add_func("/comparison/parts-add-up", test_parts_add_up);
  g_test_add_func("/comparison/waits-between-layouts", test_waits_between_layouts);
  g_test_add_func("/comparison/flame-graph", test_flame_graph);
  g_test_add_func("/comparison/alignment", test_alignment);
  g_test_add_func("/comparison/namesakes", test_namesakes);
  g_test_add_func("/comparison/scaling", test_scaling);
  g_test_add_func("/comparison/scaling-by-counters", test_scaling_by_counters);
  g_test_add_func("/comparison/command-line", test_command_line);
  g_test_add_func("/comparison/thresholds", test_thresholds);
  g_test_add_func("/comparison/figures", test_figures);
  return g_test_run();
}

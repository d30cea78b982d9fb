/* The text of perf script and perf.data, in files small enough to count by hand. */
#include "importers/memory/levels.h"
#include "tests/formats/inputs.h"

#include <glib/gstdio.h>
#include <math.h>

static void test_stacks(void) {
  g_autoptr(SlTrace) trace = test_open("formats/perf/stacks.txt");
  test_assert_problems(trace, "perf_idle_samples:1");
  g_assert_cmpstr(trace->processes->name, ==, "my app 2 700");
  g_assert_cmpstr(sl_trace_node_name(trace, trace->processes->node), ==, "node01");
  /* The pause from 3 ms to 9 ms belongs to no function, and MPI's inner workings belong to MPI. */
  test_assert_view(trace, "profile",
                   "callpath,inclusive_s,visits\nmain,0.004,\nmain;solve(int (*)()),0.003,\n"
                   "main;solve(int (*)());square,0.001,\nmain;MPI_Barrier,0.001,\nwork,0.001,\n");
  test_assert_view(trace, "lines --region square",
                   "file,line,function,seconds,samples\n/src/solve.h,3,square,0.001,1\n");
  test_assert_view(trace, "lines --region MPI_Barrier", "file,line\n/src/main.c,6\n");
  g_autofree char *listed = test_cli_output("query formats/perf/stacks.txt 'SELECT thread, line, duration_s "
                                            "FROM samples WHERE file LIKE \"%%solve.c\"' --format csv");
  g_assert_cmpstr(listed, ==, "thread,line,duration_s\n0,12,0.001\n0,12,0.001\n1,30,0.001\n");
}

static void test_samples_are_no_calls(void) {
  g_autoptr(SlTrace) trace = test_open("formats/perf/stacks.txt");
  const char *const commands[] = {"critical-path", "whatif --scale main=0.5", "bursts", "durations", "loops"};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try_view_table(trace, commands[i], &error));
    g_assert_error(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE);
  }
  /* The threads compute for 3 ms and 1 ms of 10. */
  test_assert_view(
      trace, "efficiency",
      "metric,value\nparallel,0.2\nload_balance,0.666667\ncommunication,0.3\nserialisation,\ntransfer,\n");
  /* A lone thread that does not run waits for no other. */
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", "examples", "pond", NULL);
  g_autoptr(SlTrace) alone = test_open_trace(path);
  g_autoptr(SlTable) factors = test_view_table(alone, "efficiency");
  g_assert_true(isnan(test_table_number(factors, 3, "value")));
}

static void test_several_events(void) {
  g_autoptr(SlTrace) trace = test_open("formats/perf/events.txt");
  test_assert_problems(trace, "");
  test_assert_view(trace, "lines", "line,function,seconds\n12,solve,0.002\n40,pack,0.001\n");
  test_assert_view(trace, "lines --event cache-misses:u",
                   "line,events,share,samples\n13,1200,0.8,2\n40,300,0.2,1\n");
  test_assert_view(trace, "profile --counters",
                   "callpath,inclusive_s,inclusive_cache-misses:u\nsolve,0.002,1200\npack,0.001,300\n");
  test_assert_view(trace, "counters", "counter,total\ncache-misses:u,1500\ncycles:u,9e+06\n");
  g_autoptr(GError) error = NULL;
  g_assert_null(test_try_view_table(trace, "lines --event branches", &error));
  test_assert_contains(error->message, "time, cache-misses:u");
}

static void test_memory_samples(void) {
  g_autoptr(SlTrace) trace = test_open("formats/perf/memory.txt");
  test_assert_problems(trace, "memory_level_unknown:1 perf_no_time_samples:1");
  const SlAccess *accesses = sl_process_records(trace->processes)->accesses;
  const SlMemoryLevel levels[] = {SL_LEVEL_L1, SL_LEVEL_LOCAL_RAM, SL_LEVEL_REMOTE_RAM, SL_LEVEL_UNKNOWN};
  g_assert_cmpuint(trace->processes->counts.accesses, ==, G_N_ELEMENTS(levels));
  for (gsize i = 0; i < G_N_ELEMENTS(levels); i++)
    g_assert_cmpuint(accesses[i].level, ==, levels[i]);
  g_assert_cmphex(accesses[3].address, ==, 0x7f0000001000);
  test_assert_view(trace, "variable --variable grid --by line", "line,samples,cost\n13,1,400\n12,2,281\n");
}

static void test_level_names(void) {
  const struct {
    const char *name;
    SlMemoryLevel level;
  } cases[] = {{"DRAM", SL_LEVEL_LOCAL_RAM},
               {"ram", SL_LEVEL_LOCAL_RAM},
               {"LLC", SL_LEVEL_L3},
               {"RemoteDRAM", SL_LEVEL_REMOTE_RAM},
               {"LFB/MAB hit", SL_LEVEL_L1},
               {"N/A", SL_LEVEL_UNKNOWN},
               {"L3 miss, local DRAM", SL_LEVEL_LOCAL_RAM},
               {"L3 miss", SL_LEVEL_UNKNOWN},
               {"tape", SL_LEVEL_UNKNOWN}};
  g_autoptr(SlProblems) problems = sl_problems_new();
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    g_assert_cmpuint(sl_level_of_name(cases[i].name, "", problems), ==, cases[i].level);
  g_assert_cmpuint(sl_problems_count(problems, "memory_level_unknown"), ==, 2);
}

#define SAMPLE(task, time, code) task " " time ": 1000000 cpu-clock: 4011 " code "\n"
#define FOUR(task, code)      \
  SAMPLE(task, "5.001", code) \
  SAMPLE(task, "5.002", code) SAMPLE(task, "5.003", code) SAMPLE(task, "5.004", code)

static void test_a_file_for_each_rank(void) {
  g_free(test_save("rank-0.txt", FOUR("app 900/900", "solve (/app)")));
  g_free(test_save("rank-10.txt",
                   SAMPLE("sh 799/799", "5.000", "parse (/bin/sh)")
                       FOUR("app 800/800", "MPI_Recv (/libmpi.so)") FOUR("app 800/801", "solve (/app)")
                           FOUR("app 800/802", "solve (/app)")));
  g_autoptr(SlTrace) trace = test_open(test_scratch());
  test_assert_problems(trace, "perf_launcher_samples:1");
  g_assert_cmpuint(trace->n_processes, ==, 2);
  g_assert_cmpuint(sl_trace_find_process(trace, 10)->n_threads, ==, 3);
  g_autofree char *words = g_strconcat(test_scratch(), " --keep-launchers=1", NULL);
  g_autoptr(SlTrace) whole = test_open(words);
  g_assert_cmpuint(whole->n_processes, ==, 3);
}

#define BELOW_OPENMP(time, code) \
  "app 9/9 " time ": 1000000 cpu-clock:\n\t11 " code "\n\t22 gomp_thread_start (/libgomp.so.1)\n\n"

static void test_libraries_below_openmp(void) {
  g_autoptr(SlTrace) trace = test_open_text("omp.txt",
                                            BELOW_OPENMP("5.000", "__sin_fma (/libm.so.6)")
                                                BELOW_OPENMP("5.001", "__memset_avx2 (/libc.so.6)")
                                                    BELOW_OPENMP("5.002", "syscall (/libc.so.6)"),
                                            NULL);
  test_assert_view(trace, "lines --by function",
                   "function,samples\n__sin_fma,1\ngomp_thread_start,1\n__memset_avx2,1\n");
}

static void test_damage_is_named(void) {
  g_autoptr(SlTrace) trace = test_open_text(
      "lost.txt",
      FOUR("app 900/900", "solve (/app)") "app 900/900 5.005: PERF_RECORD_LOST lost 17\nWarning: garbled\n",
      NULL);
  test_assert_problems(trace, "perf_lost_samples:17 bad_row:1");
  g_autoptr(SlTrace) garbled = test_open_text(
      "garbled.txt",
      SAMPLE("  app 9/9", "5.000000",
             "solve (/app)") "  a.c:7\n  app 9/9 ?5.001000: 1000000 cpu-clock: 4011 solve (/app)\n  a.c:8\n",
      NULL);
  test_assert_problems(garbled, "bad_row:1");
  test_assert_view(garbled, "lines", "line,samples\n7,1\n");
  test_assert_text_refused("# perf version : 6.1\napp 900 cpu-clock:\n\t4011 solve (/app)\n",
                           SL_ERROR_UNREADABLE, "no time stamps");
}

/* `script` stands in for perf; NULL for none. */
static TestRun *open_recording(const char *script) {
  g_autofree char *data = test_save("perf.data", "PERFILE2 and what only perf can read"),
                  *path = g_strdup(g_getenv("PATH"));
  g_autofree char *program = script ? test_save("perf", script) : NULL;
  g_assert_true(!program || g_chmod(program, 0700) == 0);
  g_setenv("PATH", test_scratch(), TRUE);
  TestRun *run = test_run_cli("lines %s --format csv", data);
  g_setenv("PATH", path, TRUE);
  return run;
}

static void test_recording_goes_through_perf(void) {
  g_autoptr(TestRun) missing = open_recording(NULL);
  g_assert_cmpint(missing->status, ==, 1);
  test_assert_contains(missing->err, "takes the program perf, which is not in your PATH");
  g_autoptr(TestRun) failing = open_recording("#!/bin/sh\necho 'incompatible file format' >&2\nexit 1\n");
  g_assert_cmpint(failing->status, ==, 1);
  test_assert_contains(failing->err, "incompatible file format");
  g_autoptr(TestRun) working = open_recording("#!/bin/sh\ncase \"$*\" in script*+srcline*) echo '" SAMPLE(
      "app 9/9", "5.0", "solve (/app)") "  a.c:7';; esac\n");
  test_assert_contains(working->out, "a.c,7,solve,0.001,1,1");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/perf/stacks", test_stacks);
  g_test_add_func("/perf/samples-are-no-calls", test_samples_are_no_calls);
  g_test_add_func("/perf/several-events", test_several_events);
  g_test_add_func("/perf/memory-samples", test_memory_samples);
  g_test_add_func("/perf/level-names", test_level_names);
  g_test_add_func("/perf/a-file-for-each-rank", test_a_file_for_each_rank);
  g_test_add_func("/perf/libraries-below-openmp", test_libraries_below_openmp);
  g_test_add_func("/perf/damage", test_damage_is_named);
  g_test_add_func("/perf/recording", test_recording_goes_through_perf);
  return g_test_run();
}

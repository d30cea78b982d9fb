/* The Slackline CSV, as programs print it and as `convert` writes it. */
#include "core/order.h"
#include "importers/csv/writing/writer.h"
#include "store/unordered/unordered.h"
#include "table/csv.h"
#include "tests/formats/inputs.h"
#include "tests/support/archives.h"

#define WAITS "pattern,callpath,process,seconds\n"

static void test_first_version(void) {
  g_autoptr(SlTrace) trace = test_open("formats/slackline-1.csv");
  test_assert_problems(trace, "");
  test_assert_view(trace, "waits --by location",
                   WAITS "wait_at_nxn,MPI_Allreduce,0,2.3e-05\nlate_sender,MPI_Wait,1,2e-05\n");
  test_assert_view(trace, "counters", "counter,unit,total\nFlops,op,600\n");
  g_assert_cmpstr(trace->processes[1].name, ==, "Consumer");
  g_assert_cmpstr(sl_trace_path_region(trace, test_find_path(trace, "solve"))->file, ==, "solve.c");
  test_assert_text_refused("event_type,time (s),name,value\ndefine_format,,,3\n", SL_ERROR_UNREADABLE,
                           "newer Slackline");
}

/* The example of the manual. */
static void test_least_for_waits(void) {
  g_autoptr(SlTrace) trace = test_open_text("printed.csv",
                                            "event_type,process,start (ms),end (ms),name,peer,bytes\n"
                                            "call,0,0,30,compute,,\nsend,0,30,31,MPI_Send,1,800\n"
                                            "receive,1,5,32,MPI_Recv,0,800\n"
                                            "barrier,0,31,41,MPI_Barrier,,\nbarrier,1,40,41,MPI_Barrier,,\n",
                                            NULL);
  test_assert_view(trace, "waits --by location",
                   WAITS "late_sender,MPI_Recv,1,0.025\nwait_at_barrier,MPI_Barrier,0,0.009\n");
}

static void test_own_names_for_messages(void) {
  g_autoptr(SlTrace) trace = test_open_text("own.csv",
                                            "event_type,process,start (s),end (s),name,peer\n"
                                            "call,0,0,3,work,\nsend,0,3,4,push,1\nreceive,1,0,4,pull,0\n",
                                            NULL);
  g_assert_cmpint(sl_trace_path_activity(trace, test_find_path(trace, "pull")), ==, SL_ACTIVITY_MPI);
  g_assert_cmpint(sl_trace_path_activity(trace, test_find_path(trace, "work")), ==, SL_ACTIVITY_USER);
}

static gboolean append(const char *text, gpointer whole, GError **error) {
  return g_string_append(whole, text) != NULL;
}

/* In full precision. Rows of equal weight may come in another order. */
static char *sorted_table(const SlTrace *trace, const char *command) {
  g_autoptr(SlTable) table = test_try_view_table(trace, command, NULL);
  g_autofree char *text = table ? sl_table_to_csv(table) : g_strdup("");
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  qsort(lines, g_strv_length(lines), sizeof *lines, sl_compare_strings);
  return g_strjoinv("\n", lines);
}

static gsize count_arguments(const SlRecords *records) {
  gsize count = 0;
  for (gsize i = 0; i < records->n_argument_lists; i++)
    count += records->argument_lists[i].count;
  return count;
}

static void assert_same_records(const SlRecords *copy, const SlRecords *original) {
  g_assert_cmpuint(copy->n_launches, ==, original->n_launches);
  g_assert_cmpuint(copy->n_window_syncs, ==, original->n_window_syncs);
  g_assert_cmpuint(count_arguments(copy), ==, count_arguments(original));
  g_assert_cmpmem(copy->task_events, copy->n_task_events * sizeof(SlTaskEvent), original->task_events,
                  original->n_task_events * sizeof(SlTaskEvent));
  g_assert_cmpmem(copy->device_waits, copy->n_device_waits * sizeof(SlDeviceWait), original->device_waits,
                  original->n_device_waits * sizeof(SlDeviceWait));
  g_assert_cmpuint(copy->n_transfers, ==, original->n_transfers);
  for (gsize i = 0; i < original->n_transfers; i++)
    g_assert_cmpmem(&copy->transfers[i], offsetof(SlTransfer, call), &original->transfers[i],
                    offsetof(SlTransfer, call));
}

static void assert_round_trip(const SlTrace *trace, const char *first_command) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(SlProblems) left_out = sl_problems_new();
  g_assert_true(sl_write_slackline_csv(trace, append, text, left_out, NULL, NULL));
  g_autoptr(SlTrace) copy = test_open_text("copy.csv", text->str, NULL);
  g_assert_cmpuint(sl_problems_count(copy->problems, "bad_row"), ==, 0);
  g_assert_cmpint(copy->span.from, ==, trace->span.from);
  g_assert_cmpint(copy->span.to, ==, trace->span.to);
  for (guint32 i = 0; i < trace->n_threads; i++)
    g_assert_cmpint(copy->threads[i].kind, ==, trace->threads[i].kind);
  for (guint32 i = 0; i < trace->n_processes; i++)
    assert_same_records(sl_process_records(&copy->processes[i]), sl_process_records(&trace->processes[i]));
  const char *const commands[] = {first_command, "profile --by location", "counters --by location",
                                  "efficiency"};
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *expected = sorted_table(trace, commands[i]), *found = sorted_table(copy, commands[i]);
    g_assert_cmpstr(found, ==, expected);
    if (i == 0)
      g_assert_true(strchr(expected, '\n') != strrchr(expected, '\n'));
  }
}

static void test_same_waits(gconstpointer name) {
  g_autoptr(SlTrace) trace = test_open(name);
  assert_round_trip(trace, "waits --by location");
}

static void test_same_profile(gconstpointer name) {
  g_autoptr(SlTrace) trace = test_open(name);
  assert_round_trip(trace, "profile --by region");
}

static void test_gpu_records(void) {
  g_autofree char *path = test_save_database("run.sqlite", "nsys.sql", ""),
                  *copy_path = g_build_filename(test_scratch(), "copy.csv", NULL);
  g_autoptr(SlTrace) trace = test_open(path);
  assert_round_trip(trace, "profile --by region");
  g_autoptr(SlTrace) copy = test_open(copy_path);
  test_assert_arguments(
      copy, "stencil(double *)",
      "grid=[64, 2, 1] block=[128, 1, 1] registers per thread=40 shared memory=1040 correlation=4");
  test_assert_arguments(copy, "aten::mm", "op_id=17 payload=-5");
}

static void test_lanes_and_gaps(void) {
  g_autoptr(SlTrace) trace = test_open_text(
      "aside.csv",
      "event_type,process,time (s),name,duration (s),peer,value,attributes\ndefine_format,,,,,,2,\n"
      "define_counter,,,misses,,,,\"mode: 'relative', timing: 'since_last'\"\n"
      "call,0,0,main,9,,,\ncall,0,2,fetch,3,,,lane: '1'\n"
      "counter,0,0,misses,,,0,\ncounter,0,3,misses,,,gap,\ncounter,0,6,misses,,,30,\n",
      NULL);
  test_assert_view(trace, "profile --by location", "callpath,exclusive_s\nmain,9\nfetch,3\n");
  test_assert_view(trace, "counters", "counter,mean\nmisses,10\n");
  assert_round_trip(trace, "profile --by region");
}

static void test_tasks(void) {
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0; 0 enter main; 1 task 7; 1 enter work; 3 task 0; 4 task 7; 6 leave; 6 task 0; 9 leave");
  g_assert_cmpuint(trace->processes[0].counts.task_events, ==, 4);
  assert_round_trip(trace, "profile --by region");
}

static void test_random_runs(void) {
  for (guint32 seed = 1; seed <= 10; seed++) {
    g_autoptr(SlTrace) trace = test_random_trace(seed, 5, 40);
    assert_round_trip(trace, "waits --by location");
  }
}

static void test_command(void) {
  g_autofree char *path = g_build_filename(test_scratch(), "heap.csv.gz", NULL);
  g_autoptr(TestRun) run = test_run_cli("convert heap -o %s", path);
  g_assert_cmpint(run->status, ==, 0);
  test_assert_contains(run->err, "memory_not_written");
  g_autoptr(GBytes) saved = test_read_file(test_scratch(), "heap.csv.gz");
  g_assert_cmpmem(g_bytes_get_data(saved, NULL), 2, "\x1f\x8b", 2);
  g_autofree char *expected = test_cli_output("efficiency heap --format csv");
  g_autofree char *found = test_cli_output("efficiency %s --format csv", path);
  g_assert_cmpstr(found, ==, expected);

  g_autoptr(TestRun) onto_itself = test_run_cli("convert %s -o %s", path, path);
  g_assert_cmpint(onto_itself->status, ==, 2);
  g_autoptr(TestRun) failed = test_run_cli("convert dhat/dhat.out.json -o %s", path);
  g_assert_cmpint(failed->status, ==, 1);
  g_autoptr(GBytes) kept = test_read_file(test_scratch(), "heap.csv.gz");
  g_assert_true(g_bytes_equal(kept, saved));
}

static void test_names_stay_text(void) {
  g_autofree char *path =
      test_save("names.csv", "name,start (s),end (s)\n=1+1,0,4\n\x1b[2J</text>&,4,7\n'a\xff,7,9\n");
  g_autofree char *saved = test_cli_output("convert %s", path), *shown = test_cli_output("profile %s", path);
  test_assert_contains(saved, ",'=1+1,");
  g_assert_null(strstr(saved, ",=1+1"));
  g_assert_null(strchr(saved, '\x1b'));
  test_assert_contains(shown, "␛[2J</text>&");
  g_autoptr(SlTrace) copy = test_open_text("copy.csv", saved, NULL);
  test_assert_view(copy, "profile --by region", "region\n=1+1\n\x1b[2J</text>&\n'a\xef\xbf\xbd\n");

  g_free(test_cli_output("export profile %s -o %s/names.svg", path, test_scratch()));
  g_autoptr(GBytes) svg = test_read_file(test_scratch(), "names.svg");
  test_assert_contains((const char *)g_bytes_get_data(svg, NULL), "&lt;/text&gt;&amp;");

  g_autofree char *bad = test_save("bad.csv", "name,start (s),end (s)\nf,0,1\nf,\x1b]0;x\a,1\n");
  g_autoptr(TestRun) warned = test_run_cli("profile %s", bad);
  test_assert_contains(warned->err, "␛]0;x");
}

static void test_any_name_survives(void) {
  static const char *const pieces[] = {"for(i=0;i<n;++i)",
                                       "=",
                                       "-",
                                       "'",
                                       "\"",
                                       ",",
                                       ";",
                                       " ",
                                       "\t",
                                       "\n",
                                       "\r",
                                       "\\",
                                       "\\x41",
                                       "#",
                                       ":",
                                       "{",
                                       "\x1b",
                                       "\xc2\x9b",
                                       "\xef\xbf\xbf",
                                       "é",
                                       "None",
                                       "1,5"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 300; i++) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint n = i % 6; n > 0; n--)
      g_string_append(name, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    g_autoptr(SlImport) import = sl_import_new("names", NULL);
    g_autoptr(SlUnordered) run = sl_unordered_new(import);
    sl_definitions_set_clock(sl_import_definitions(import), "csv", 1000);
    sl_location_call(sl_draft_thread(sl_unordered_rank(run, 0), "0"), (SlRange){0, 1},
                     sl_unordered_described_region(run, &(SlRegion){name->str, name->str}));
    g_assert_true(sl_unordered_finish(run, NULL));
    g_autoptr(SlTrace) trace = sl_import_finish(import, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(SlProblems) left_out = sl_problems_new();
    g_assert_true(sl_write_slackline_csv(trace, append, text, left_out, NULL, NULL));
    g_assert_false(g_regex_match_simple("(^|;|\\t)[ \"]*[-=+@]", text->str, G_REGEX_MULTILINE, 0));
    g_autoptr(SlTrace) copy = test_open_text("copy.csv", text->str, NULL);
    const SlRegion *sent = sl_trace_path_region(trace, 1), *back = sl_trace_path_region(copy, 1);
    g_assert_cmpstr(back->name, ==, sent->name);
    g_assert_cmpstr(back->file, ==, sent->file);
  }
}

int main(int argc, char **argv) {
  static const char *const with_waits[] = {
      "heap",     "hybrid",   "lammps",  "lammps-eztrace",  "onesided",
      "patterns", "pipeline", "threads", "formats/paraver", "formats/nsys-mpi.csv"};
  static const char *const others[] = {"sampled", "small/overlap.csv", "formats/nsys",
                                       "formats/chrome-ranks"};
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/convert/first-version", test_first_version);
  g_test_add_func("/convert/least-for-waits", test_least_for_waits);
  g_test_add_func("/convert/own-names-for-messages", test_own_names_for_messages);
  for (guint i = 0; i < G_N_ELEMENTS(with_waits); i++) {
    g_autofree char *name = g_strconcat("/convert/same-waits/", with_waits[i], NULL);
    g_test_add_data_func(name, with_waits[i], test_same_waits);
  }
  for (guint i = 0; i < G_N_ELEMENTS(others); i++) {
    g_autofree char *name = g_strconcat("/convert/same-profile/", others[i], NULL);
    g_test_add_data_func(name, others[i], test_same_profile);
  }
  g_test_add_func("/convert/random-runs", test_random_runs);
  g_test_add_func("/convert/command", test_command);
  g_test_add_func("/convert/names-stay-text", test_names_stay_text);
  g_test_add_func("/convert/any-name-survives", test_any_name_survives);
  g_test_add_func("/convert/gpu-records", test_gpu_records);
  g_test_add_func("/convert/tasks", test_tasks);
  g_test_add_func("/convert/lanes-and-gaps", test_lanes_and_gaps);
  return g_test_run();
}

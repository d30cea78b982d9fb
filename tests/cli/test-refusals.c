/* Files that cannot be read, and traces that cannot fill a view. */
#include "tests/cli/failing-calls.h"
#include "tests/support/archives.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/traces.h"

#include <elf.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

static void test_files_without_a_trace(void) {
  test_make_scratch_folder("empty");
  test_write_scratch_text("blank.txt", " \n");
  g_autofree char *fifo = g_build_filename(test_scratch(), "pipe.csv", NULL);
  g_assert_cmpint(mkfifo(fifo, 0600), ==, 0);
  static const TestFailingCall calls[] = {
      {"info @/empty", TEST_UNREADABLE, "empty holds no OTF2 archive"},
      {"info @/blank.txt", TEST_UNREADABLE, "blank.txt is empty"},
      {"info @/pipe.csv", TEST_UNREADABLE, "pipe.csv is not a regular file"},
      {"variables small/relay --attach @/empty", TEST_UNREADABLE, "empty holds no OTF2"},
      {"variables small/relay --attach small/recursion.csv", TEST_UNREADABLE, "holds no memory samples"},
  };
  test_check_failing_calls(calls, G_N_ELEMENTS(calls));
}

static void test_traces_beyond_the_limits(void) {
  g_autoptr(GString) calls_in_calls = g_string_new("#Paraver (01/03/2024 at 10:00):20000_ns:1(1):1:1(1:1)\n");
  for (int time = 0; time <= 10000; time++)
    g_string_append_printf(calls_in_calls, "2:1:1:1:1:%d:60000019:1\n", time);
  test_write_scratch_text("deep.prv", calls_in_calls->str);
  g_autoptr(GString) samples = g_string_new("variable,latency,time,thread\n");
  for (int thread = 0; thread <= G_MAXUINT16; thread++)
    g_string_append_printf(samples, "a,1,1,%d\n", thread);
  test_write_scratch_text("threads.csv", samples->str);
  static const TestFailingCall calls[] = {
      {"info @/deep.prv", TEST_UNREADABLE, "deeper than the limit of 10000"},
      {"info @/threads.csv", TEST_UNREADABLE, "more than 65,535 threads"},
  };
  test_check_failing_calls(calls, G_N_ELEMENTS(calls));
}

static void test_archive_without_a_clock_rate(void) {
  enum { RATE_OFFSET = 21 };
  static const guint8 million[] = {0x40, 0x42, 0x0f};
  g_autofree char *archive = test_copy_archive("small/relay");
  gsize size = 0;
  g_autofree guint8 *definitions = g_bytes_unref_to_data(test_read_file(archive, "traces.def"), &size);
  g_assert_cmpmem(definitions + RATE_OFFSET, sizeof million, million, sizeof million);
  memset(definitions + RATE_OFFSET, 0, sizeof million);
  test_write_file(archive, "traces.def", definitions, size);
  test_check_failing_calls(&(TestFailingCall){"info @/small/relay", TEST_UNREADABLE, "give no clock rate"},
                           1);
}

static void test_programs(void) {
  g_autofree char *program = g_test_build_filename(G_TEST_BUILT, "app", "cli", "slackline-cli", NULL);
  g_autofree char *shortcut = g_build_filename(test_scratch(), "program", NULL);
  g_assert_cmpint(symlink(program, shortcut), ==, 0);
  g_autoptr(GBytes) bytes = test_read_file(test_scratch(), "program");
  Elf64_Ehdr header = *(const Elf64_Ehdr *)g_bytes_get_data(bytes, NULL);
  test_write_file(test_scratch(), "cut", &header, sizeof header);
  header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
  test_write_file(test_scratch(), "stripped", &header, sizeof header);
  static const TestFailingCall calls[] = {
      {"info @/program", TEST_UNREADABLE, "is a program, not a trace"},
      {"info formats/memory/samples.csv @/program @/program", TEST_UNREADABLE, "is a second program"},
      {"info formats/memory/samples.csv @/stripped", TEST_UNREADABLE, "before it was stripped"},
      {"info formats/memory/samples.csv @/cut", TEST_UNREADABLE, "is damaged"},
  };
  test_check_failing_calls(calls, G_N_ELEMENTS(calls));
}

static void write_changed_project(const char *name, const char *sql) {
  g_autofree char *folder = test_trace_path("../project"),
                  *path = g_build_filename(test_scratch(), name, NULL);
  g_autoptr(GBytes) bytes = test_read_file(folder, "version-1.slackline");
  test_write_file(test_scratch(), name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  sqlite3 *database = NULL;
  g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
  g_assert_cmpint(sqlite3_exec(database, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close(database);
}

static void test_projects(void) {
  write_changed_project("no-trace.slackline", "DELETE FROM sources");
  write_changed_project("no-recipe.slackline", "DELETE FROM recipe_options; DELETE FROM recipes");
  write_changed_project("damaged.slackline", "DROP TABLE marks");
  static const TestFailingCall calls[] = {
      {"recipes absent.slackline", TEST_UNREADABLE, "cannot be used: No such file"},
      {"recipes @/damaged.slackline", TEST_UNREADABLE, "cannot be used: no such table: marks"},
      {"recipes @/no-trace.slackline", TEST_UNREADABLE, "names no trace"},
      {"render @/no-recipe.slackline -o @", TEST_UNREADABLE, "no recipe to draw"},
  };
  test_check_failing_calls(calls, G_N_ELEMENTS(calls));
}

static void test_clock_without_a_unit(void) {
  test_write_scratch_text("ticks.csv", "variable,latency,time\ngrid,40,1\ngrid,40,9\n");
  static const TestFailingCall calls[] = {
      {"info @/ticks.csv --load-from 1s", TEST_WRONG_CALL, "has no time ranges"},
      {"variables @/ticks.csv --from 1s", TEST_WRONG_CALL, "--from and --to cannot apply"},
      {"variables @/ticks.csv --attach @/ticks.csv --attach-offset 1s", TEST_WRONG_CALL, "takes no offset"},
      {"variables @/ticks.csv --attach formats/memory/samples.csv", TEST_UNREADABLE,
       "samples.csv have a unit"},
      {"variables @/ticks.csv --attach remora", TEST_UNREADABLE, "Remora’s times have a unit"},
  };
  test_check_failing_calls(calls, G_N_ELEMENTS(calls));
}

static void test_records_that_a_view_needs(void) {
  static const TestFailingCall calls[] = {
      {"waits remora", TEST_UNREADABLE, "no timed calls"},
      {"durations remora", TEST_UNREADABLE, "Durations need instrumented functions"},
      {"export timeline small/relay -o @/a.svg --colour counter", TEST_UNREADABLE, "has no counters"},
      {"heap formats/memory/samples.csv", TEST_UNREADABLE, "has no allocations"},
      {"variable formats/memory/samples.csv --by iteration", TEST_UNREADABLE, "There are no iterations"},
      {"variables formats/memory/samples.csv --measure allocated", TEST_UNREADABLE,
       "give: auto, cost, samples"},
      {"variables small/relay --attach formats/memory/blame.csv", TEST_UNREADABLE,
       "Blame needs time samples"},
  };
  test_check_failing_calls(calls, G_N_ELEMENTS(calls));
}

static void test_selections_with_nothing_to_show(void) {
  test_write_scratch_text("even.csv",
                          "process,name,start (ns),end (ns)\n"
                          "0,step,0,10\n0,step,10,20\n0,step,20,30\n0,step,30,40\n0,step,40,50\n");
  static const TestFailingCall calls[] = {
      {"profile @/even.csv --phase startup", TEST_UNREADABLE, "phase takes no time"},
      {"iterations @/even.csv --by callpath", TEST_UNREADABLE, "All iterations are in one cluster"},
      {"iterations pipeline --by callpath --to 1ms", TEST_UNREADABLE, "No iteration of cluster 1"},
      {"folding patterns --region MPI_Init --from 500ms", TEST_UNREADABLE, "No instance of MPI_Init"},
  };
  test_check_failing_calls(calls, G_N_ELEMENTS(calls));
}

static void test_bad_heap_site_is_left_out_with_a_warning(void) {
  g_autofree char *folder = test_trace_path("dhat");
  g_autoptr(GBytes) bytes = test_read_file(folder, "dhat.out.json");
  g_autoptr(GString) text = g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
  g_assert_cmpuint(g_string_replace(text, "\"tb\":800000,", "\"tb\":-1,", 1), ==, 1);
  test_write_scratch_text("dhat.json", text->str);
  g_autoptr(TestRun) run = test_run_cli("info '%s/dhat.json' --format json", test_scratch());
  test_assert_contains(run->err, "dhat.json: pps[0]");
  test_assert_contains(run->out, "\"events\": 2,");
  g_assert_cmpint(run->status, ==, 0);
}

static void test_bad_counter_value_is_left_out_with_a_warning(void) {
  test_write_scratch_text(
      "a.json", "[{\"ph\":\"C\",\"ts\":1,\"name\":\"load\",\"args\":{\"a\":1e999,\"b\":\"NaN\",\"c\":0.5}}]");
  g_autoptr(TestRun) run = test_run_cli("counters '%s/a.json'", test_scratch());
  test_assert_contains(run->err, "2 × bad_counter_value");
  test_assert_contains(run->out, "load c");
  g_assert_cmpint(run->status, ==, 0);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/refusals/files-without-a-trace", test_files_without_a_trace);
  g_test_add_func("/refusals/traces-beyond-the-limits", test_traces_beyond_the_limits);
  g_test_add_func("/refusals/archive-without-a-clock-rate", test_archive_without_a_clock_rate);
  g_test_add_func("/refusals/programs", test_programs);
  g_test_add_func("/refusals/projects", test_projects);
  g_test_add_func("/refusals/clock-without-a-unit", test_clock_without_a_unit);
  g_test_add_func("/refusals/records-that-a-view-needs", test_records_that_a_view_needs);
  g_test_add_func("/refusals/selections-with-nothing-to-show", test_selections_with_nothing_to_show);
  g_test_add_func("/refusals/bad-heap-site", test_bad_heap_site_is_left_out_with_a_warning);
  g_test_add_func("/refusals/bad-counter-value", test_bad_counter_value_is_left_out_with_a_warning);
  return g_test_run();
}

/* The extension in a host that shares no code with it. What it gives must be what the command line prints. */
#include "tests/support/cli.h"
#include "tests/support/traces.h"

#include <locale.h>
#include <sqlite3.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* In place of the tests' library, which would bring all of Slackline with it. */
char *test_trace_path(const char *name) {
  return g_test_build_filename(G_TEST_DIST, "tests", "traces", name, NULL);
}

static void load(sqlite3 *connection) {
  const char *path = g_test_get_filename(G_TEST_BUILT, "app", "extension", "libslackline", NULL);
  char *message = NULL;
  sqlite3_enable_load_extension(connection, TRUE);
  sqlite3_load_extension(connection, path, NULL, &message);
  g_assert_cmpstr(message, ==, NULL);
}

static int add_row(void *text, int count, char **cells, char **names) {
  for (int i = 0; i < count; i++)
    g_string_append_printf(text, "%s%c", cells[i] ? cells[i] : "", i + 1 < count ? ',' : '\n');
  return SQLITE_OK;
}

/* The rows without a header and unquoted, or "error: " and the message. */
static char *run(sqlite3 *connection, const char *sql) {
  GString *text = g_string_new(NULL);
  if (sqlite3_exec(connection, sql, add_row, text, NULL) != SQLITE_OK)
    g_string_printf(text, "error: %s", sqlite3_errmsg(connection));
  return g_string_free(text, FALSE);
}

static void assert_gives(sqlite3 *connection, const char *sql, const char *part) {
  g_autofree char *text = run(connection, sql);
  test_assert_contains(text, part);
  g_assert_cmpint(g_str_has_prefix(text, "error"), ==, g_str_has_prefix(part, "error"));
}

static sqlite3 *connect_with(const char *sql) {
  sqlite3 *connection = NULL;
  sqlite3_open(":memory:", &connection);
  load(connection);
  assert_gives(connection, sql, "");
  return connection;
}

static void assert_as_command(sqlite3 *connection, const char *trace, const char *sql) {
  g_autofree char *hosted = run(connection, sql);
  g_autofree char *printed = test_cli_output("query %s \"%s\" --format csv", trace, sql);
  g_assert_cmpstr(hosted, ==, strchr(printed, '\n') + 1);
}

static void test_every_table(void) {
  g_autoptr(sqlite3) connection = connect_with("SELECT slackline_open('pipeline', '--to=0.5s')");
  g_autofree char *counting = run(
      connection, "SELECT group_concat('(SELECT count(*) FROM ' || \"table\" || ')') FROM slackline_tables");
  g_autofree char *sql = g_strconcat("SELECT ", counting, NULL);
  assert_as_command(connection, "pipeline --to 0.5s", g_strdelimit(sql, "\n", ' '));
  assert_as_command(connection, "pipeline --to 0.5s",
                    "SELECT callpath, thread, CAST(duration_s * 1e9 AS INTEGER) FROM calls "
                    "WHERE process = 2 AND start_s BETWEEN 0.3 AND 0.4");
  assert_gives(connection, "SELECT slackline_notes()", "The table “gpus” is empty");
  assert_gives(connection, "SELECT 'none', slackline_notes() IS NULL", "none,1");
}

/* pipeline.c makes rank 2 slow in refine_mesh. */
static void test_findings_and_what_ifs(void) {
  g_autoptr(sqlite3) connection = connect_with("SELECT slackline_open('pipeline')");
  assert_gives(connection, "SELECT * FROM findings LIMIT 1", "refine_mesh");
  assert_gives(connection, "CREATE VIRTUAL TABLE temp.gain USING slackline(whatif, '--balance=refine_mesh')",
               "");
  g_autofree char *hosted = run(connection, "SELECT value FROM gain WHERE metric = 'saved_s'");
  g_autofree char *printed = test_cli_output("whatif pipeline --balance refine_mesh --format csv");
  double saved = g_ascii_strtod(strstr(printed, "Saved,") + strlen("Saved,"), NULL);
  g_assert_cmpfloat(saved, >, 0);
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(hosted, NULL), saved, 1e-9);
  assert_gives(connection, "SELECT slackline_notes()", "The run would take");
  assert_gives(connection, "SELECT slackline_figure('svg', 'timeline', '--title=It''s; 5%')", "s; 5%");
  load(connection);
  assert_gives(connection, "SELECT processes FROM run", "8\n");
}

static void test_refusals(void) {
  static const char *const steps[][2] = {
      {"SELECT * FROM waits", "error: No trace is open"},
      {"SELECT * FROM findings", "error: No trace is open"},
      {"SELECT slackline_figure('svg', 'timeline')", "error: A figure needs"},
      {"SELECT slackline_open()", "error: Name the file"},
      {"SELECT slackline_open(NULL)", "error: Argument 1"},
      {"SELECT slackline_open('pipeline', '--help')", "error: There is no option --help"},
      {"SELECT slackline_open('pipeline', '--from', '1s')", "error: Write --from=VALUE"},
      {"SELECT slackline_open('missing')", "error: "},
      {"CREATE VIEW stored AS SELECT slackline_open('pipeline'); SELECT * FROM stored", "error: unsafe use"},
      {"SELECT slackline_open('pipeline', '--hide=nothing')", "pipeline"},
      {"SELECT slackline_notes()", "matches no region"},
      {"SELECT slackline_open('hybrid')", "error: This connection has pipeline open"},
      {"DELETE FROM waits", "error: table waits may not be modified"},
      {"CREATE VIRTUAL TABLE kept USING slackline(profile)", "error: A view's table must be temporary"},
      {"CREATE VIRTUAL TABLE temp.t USING slackline", "error: No view"},
      {"CREATE VIRTUAL TABLE temp.t USING slackline(profile, '--by=colour')", "error: "},
      {"CREATE VIRTUAL TABLE temp.t USING slackline(profile, region)", "error: “profile” takes options only"},
      {"CREATE VIRTUAL TABLE temp.t USING slackline(variables)", "error: This trace names no variables"},
      {"SELECT slackline_figure('gif', 'timeline')", "error: "},
      {"CREATE TABLE threads (mine); INSERT INTO threads VALUES ('own'); SELECT * FROM threads", "own"},
  };
  g_autoptr(sqlite3) connection = connect_with("");
  for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
    assert_gives(connection, steps[i][0], steps[i][1]);
}

/* glibc takes two real-time signals for itself with the first thread, so only the first 31 count. */
static char *describe_process(void) {
  GString *state = g_string_new(setlocale(LC_ALL, NULL));
  for (int number = 1; number < 32; number++) {
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    g_string_append_printf(state, " %zx", (gsize)action.sa_handler);
  }
  return g_string_free(state, FALSE);
}

static void test_the_process_is_left_alone(void) {
  if (!g_test_subprocess()) {
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stdout("");
    g_test_trap_assert_stderr("");
    return;
  }
  g_setenv("SLACKLINE_CACHE_MIB", "much", TRUE);
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL), *before = describe_process();
  g_setenv("XDG_CACHE_HOME", folder, TRUE);
  g_autoptr(sqlite3) connection = connect_with("SELECT slackline_open('small/cut-short')");
  assert_gives(connection, "SELECT count(*) FROM findings; SELECT slackline_notes()", "SLACKLINE_CACHE_MIB");
  assert_gives(connection, "SELECT slackline_figure('png', 'timeline')", "PNG");
  g_autofree char *after = describe_process();
  g_assert_cmpstr(after, ==, before);
  g_spawn_sync(NULL, (char *[]){"/bin/rm", "-r", folder, NULL}, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL);
}

int main(int argc, char **argv) {
  /* A subprocess is started by this name, from another folder. */
  g_autofree char *program = argv[0] = g_canonicalize_filename(argv[0], NULL);
  g_test_init(&argc, &argv, NULL);
  g_autofree char *traces = test_trace_path("");
  g_assert_no_errno(chdir(traces));
  g_test_add_func("/extension/every-table", test_every_table);
  g_test_add_func("/extension/findings-and-what-ifs", test_findings_and_what_ifs);
  g_test_add_func("/extension/refusals", test_refusals);
  g_test_add_func("/extension/the-process-is-left-alone", test_the_process_is_left_alone);
  return g_test_run();
}

/* SQL over the store: the tables, what is pushed down, the sandbox and the export. */
#include "core/error.h"
#include "sql/database.h"
#include "sql/examples.h"
#include "table/csv.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/waits/scripts.h"

#include <sqlite3.h>

static SlTable *try_query(const SlTrace *trace, const char *sql, double time_limit, SlJob *job,
                          GError **error) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(SlSql) database = sl_sql_new(&(SlSqlSource){trace, filter, job}, time_limit);
  return sl_sql_query(database, sql, error);
}

static SlTable *query(const SlTrace *trace, const char *sql) {
  g_autoptr(GError) error = NULL;
  SlTable *table = try_query(trace, sql, 0, NULL, &error);
  g_assert_no_error(error);
  return table;
}

#define assert_query(trace, sql, expected)            \
  G_STMT_START {                                      \
    g_autoptr(SlTable) rows_ = query((trace), (sql)); \
    test_assert_table(rows_, (expected));             \
  }                                                   \
  G_STMT_END

static void test_tables(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  assert_query(trace, "SELECT * FROM run", "duration_s,processes,threads,gpus,all_time_s\n15,3,3,0,45\n");
  assert_query(trace, "SELECT * FROM threads",
               "process,thread,kind,end_s\n0,0,cpu,11\n1,0,cpu,12\n2,0,cpu,15\n");
  assert_query(
      trace, "SELECT * FROM calls WHERE process = 2",
      "start_s,end_s,duration_s,callpath,activity,depth\n0,12,12,MPI_Recv,mpi,1\n12,15,3,finish,user,1\n");
  assert_query(trace, "SELECT * FROM messages",
               "process,receiver,start_s,end_s,bytes,communicator\n0,1,10,11,8,world\n1,2,11,12,8,world\n");
  assert_query(trace, "SELECT * FROM waits",
               "process,pattern,duration_s,partner\n1,late_sender,10,0\n2,late_sender,11,1\n");
  assert_query(trace, "SELECT * FROM causes WHERE region = 'slow'",
               "process,short_term_s,long_term_s\n0,10,10\n");
  assert_query(trace,
               "SELECT delays.region, delays.waiting_s, callpaths.region AS victim FROM delays "
               "JOIN callpaths ON callpaths.path = waiting_path WHERE process = 0",
               "region,waiting_s,victim\nslow,20,MPI_Recv\n");
  assert_query(trace, "SELECT * FROM mpi_costs",
               "region,kind,visits,cost_s\nMPI_Recv,message,2,2\nMPI_Send,message,2,2\n");
  assert_query(trace, "SELECT * FROM traffic", "process,receiver,messages,waiting_s\n0,1,1,10\n1,2,1,11\n");
}

static void test_recorded_tables(void) {
  g_autoptr(SlTrace) hybrid = test_open_trace("hybrid"), threads = test_open_trace("threads"),
                     heap = test_open_trace("heap");
  assert_query(hybrid, "SELECT count(*) AS calls, (SELECT sum(visits) FROM profile) AS visits FROM calls",
               "calls,visits\n16219,16219\n");
  assert_query(hybrid, "SELECT count(*) AS n, max(iteration) AS last FROM iterations WHERE process = 1",
               "n,last\n150,149\n");
  assert_query(threads, "SELECT * FROM files", "kind,operations,bytes\nwrite,30,1966080\n");
  assert_query(threads, "SELECT DISTINCT counter FROM counters ORDER BY 1", "counter\nru_maxrss\nru_utime\n");
  assert_query(heap, "SELECT * FROM variables WHERE leaked_bytes > 0",
               "variable,leaked_bytes,cost\nallocate_coefficients,92274688,\n");
  for (const SlSqlExample *example = sl_sql_examples; example->title; example++) {
    g_autoptr(SlTable) rows = query(strstr(example->sql, "counters") ? threads : hybrid, example->sql);
    g_assert_cmpuint(sl_table_n_rows(rows), >, 0);
  }
}

/* A unary plus hides a column from the planner, so the second query reads everything. */
static guint compare_with_full_scan(const SlTrace *trace, const char *table, const char *condition) {
  g_autoptr(GString) pushed = g_string_new(NULL), plain = g_string_new(NULL);
  g_string_printf(pushed, "SELECT count(*) AS n, sum(CAST(start_s * 1e9 AS INTEGER)) FROM %s WHERE %s", table,
                  condition);
  if (g_str_equal(table, "counters")) {
    g_string_replace(pushed, "start_s", "time_s", 0);
    g_string_replace(pushed, "end_s", "time_s", 0);
  }
  g_string_replace(g_string_assign(plain, pushed->str), "@", "+", 0);
  g_string_replace(pushed, "@", "", 0);
  g_autoptr(SlTable) got = query(trace, pushed->str), expected = query(trace, plain->str);
  g_autofree char *got_text = sl_table_to_csv(got), *expected_text = sl_table_to_csv(expected);
  g_assert_cmpstr(got_text, ==, expected_text);
  return (guint)test_table_number(got, 0, "n");
}

static void test_pushing_down_changes_nothing(void) {
  static const char *const conditions[] = {
      "@start_s > 0.3 AND @start_s <= 0.4",
      "@end_s >= 0.35 AND @start_s < 0.351",
      "@process = 0 AND @thread = 1 AND @end_s > 0.5",
      "@process = 1.5",
      "@process = 99 AND @process = 0",
      "@start_s < 0.2 OR @process = 0",
      "@start_s >= -1e300 AND @end_s > 0",
      "@start_s > 1e300",
      "@thread = -1",
      "@start_s > 0.5 AND @start_s < 0.3",
  };
  g_autoptr(SlTrace) hybrid = test_open_trace("hybrid"), threads = test_open_trace("threads");
  for (const char *const *table =
           (const char *const[]){"calls", "messages", "waits", "iterations", "counters", NULL};
       *table; table++) {
    const SlTrace *trace = g_str_equal(*table, "counters") ? threads : hybrid;
    g_autofree char *exact =
        g_strdup_printf("@start_s = (SELECT start_s FROM %s LIMIT 1 OFFSET 100)", *table);
    g_assert_cmpuint(compare_with_full_scan(trace, *table, exact), >, 0);
    for (guint i = 0; i < G_N_ELEMENTS(conditions); i++)
      compare_with_full_scan(trace, *table, conditions[i]);
  }
}

static void test_constraints_are_pushed_down(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  g_autoptr(SlTable) plan = query(trace, "EXPLAIN QUERY PLAN SELECT * FROM calls WHERE process = 1 AND "
                                         "thread = 0 AND start_s < 3 AND end_s > 2");
  g_autofree char *text = test_table_text(plan, "detail");
  test_assert_contains(text, "INDEX 0:ptue");
}

static void test_rows_lead_to_places(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  g_autoptr(SlTable) rows =
      query(trace, "SELECT process, thread, start_s, end_s, callpath FROM calls WHERE region = 'finish' "
                   "UNION ALL SELECT 7, 7, NULL, 1e300, 'nowhere'");
  const SlPlace *place = sl_table_place(rows, 0), *none = sl_table_place(rows, 1);
  g_assert_cmpint(place->range.from, ==, 12);
  g_assert_cmpint(place->range.to, ==, 15);
  g_assert_cmpuint(place->thread, ==, 2);
  g_assert_cmpuint(place->path, ==, test_find_path(trace, "finish"));
  g_assert_true(none->range.from == SL_NO_TIME && none->process == SL_NONE && none->path == SL_NONE);
}

static void test_odd_results(void) {
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  assert_query(trace, "SELECT 1 AS a, 1 AS a, x'ff' AS b UNION ALL SELECT 'x', 2.5, NULL",
               "a,a:2,b\n1,1,\uFFFD\nx,2.5,\n");
  g_autoptr(SlTable) empty = query(trace, "SELECT count(*) AS n FROM variables; -- none");
  test_assert_table(empty, "n\n0\n");
  test_assert_contains(sl_table_notes(empty)[0], "“variables” is empty");
}

static void test_a_query_can_only_read(void) {
  static const char *const refused[] = {
      "ATTACH '%s' AS other",
      "VACUUM INTO '%s'",
      "SELECT 1; ATTACH '%s' AS other",
      "SELECT load_extension('%s')",
      "CREATE TEMP TABLE t AS SELECT '%s'",
      "DELETE FROM calls WHERE region = '%s'",
      "DROP VIEW imbalance -- %s",
      "PRAGMA temp_store_directory = '%s'",
      "BEGIN -- %s",
      "-- %s",
  };
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  g_autofree char *path = g_build_filename(test_scratch(), "other.db", NULL);
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_autofree char *sql = g_strdup_printf(refused[i], path);
    g_autoptr(GError) error = NULL;
    g_assert_null(try_query(trace, sql, 0, NULL, &error));
    g_assert_error(error, SL_ERROR, SL_ERROR_USAGE);
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
  }
}

static void test_an_endless_query_stops(void) {
  static const char endless[] =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n";
  g_autoptr(SlTrace) trace = test_script_trace(CHAIN_SCRIPT);
  g_autoptr(GError) late = NULL, cancelled = NULL;
  g_assert_null(try_query(trace, endless, 0.01, NULL, &late));
  test_assert_contains(late->message, "time limit");
  g_autoptr(SlJob) job = sl_job_new("query");
  sl_job_cancel(job);
  g_assert_null(try_query(trace, endless, 0, job, &cancelled));
  g_assert_error(cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_the_command(void) {
  g_autofree char *count =
      test_cli_output("query pipeline 'SELECT count(*) AS n FROM messages' --processes 2 --format csv");
  g_assert_cmpstr(count, ==, "n\n40\n");
  g_autofree char *schema = test_cli_output("query --schema --format csv");
  test_assert_contains(schema, "wait_totals");
  g_autoptr(TestRun) wrong = test_run_cli("query pipeline 'SELECT colour FROM calls'");
  g_assert_cmpint(wrong->status, ==, 2);
  test_assert_contains(wrong->err, "no such column: colour");
}

static int append_row(void *text, int count, char **values, char **names) {
  for (int i = 0; i < count; i++)
    g_string_append_printf(text, "%s ", values[i]);
  return 0;
}

static void test_export(void) {
  g_autofree char *path = g_build_filename(test_scratch(), "it's.sqlite", NULL);
  g_free(test_cli_output("export-sqlite pipeline -o \"%s\"", path));
  g_autoptr(TestRun) wrong = test_run_cli("export-sqlite pipeline -o \"%s\" --tables waits,nothing", path);
  g_assert_cmpint(wrong->status, ==, 2);
  sqlite3 *file = NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  sqlite3_open(path, &file);
  g_assert_cmpint(sqlite3_exec(file,
                               "SELECT count(*) FROM calls; SELECT region FROM imbalance ORDER BY waiting_s "
                               "DESC LIMIT 1; PRAGMA user_version",
                               append_row, text, NULL),
                  ==, SQLITE_OK);
  sqlite3_close(file);
  g_assert_cmpstr(text->str, ==, "2288 refine_mesh 1 ");
}

static void test_the_manual_lists_every_column(void) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "docs", "sql.md", NULL), *manual = NULL;
  g_assert_true(g_file_get_contents(path, &manual, NULL, NULL));
  for (const SlSqlTable *const *table = sl_sql_tables; *table; table++) {
    g_autofree char *columns = sl_sql_column_names(*table),
                    *row = g_strdup_printf("| `%s` | `%s` |", (*table)->name, columns);
    test_assert_contains(manual, row);
  }
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/sql/tables", test_tables);
  g_test_add_func("/sql/recorded-tables", test_recorded_tables);
  g_test_add_func("/sql/pushing-down-changes-nothing", test_pushing_down_changes_nothing);
  g_test_add_func("/sql/constraints-are-pushed-down", test_constraints_are_pushed_down);
  g_test_add_func("/sql/rows-lead-to-places", test_rows_lead_to_places);
  g_test_add_func("/sql/odd-results", test_odd_results);
  g_test_add_func("/sql/can-only-read", test_a_query_can_only_read);
  g_test_add_func("/sql/endless", test_an_endless_query_stops);
  g_test_add_func("/sql/command", test_the_command);
  g_test_add_func("/sql/export", test_export);
  g_test_add_func("/sql/manual", test_the_manual_lists_every_column);
  return g_test_run();
}

/* What holds for every file that a command writes. */
#include "core/listing.h"
#include "tests/support/archives.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <sqlite3.h>
#include <sys/resource.h>

typedef struct {
  const char *command, *name, *start;
} Writer;

static const Writer writers[] = {
    {"convert", "run.csv", "event_type"},         {"index", "run.slx", "Slackline index"},
    {"export-sqlite", "run.db", "SQLite format"}, {"export timeline", "run.svg", "<?xml"},
    {"report", "run.html", "<!DOCTYPE"},
};

static char *scratch_path(const char *name) {
  return g_build_filename(test_scratch(), name, NULL);
}

static void write_to(const Writer *writer, const char *path) {
  g_free(test_cli_output("%s small/relay -o '%s'", writer->command, path));
}

static void assert_written(const Writer *writer, GBytes *bytes) {
  g_assert_cmpmem(g_bytes_get_data(bytes, NULL), MIN(g_bytes_get_size(bytes), strlen(writer->start)),
                  writer->start, strlen(writer->start));
}

static GStatBuf status_of(const char *path) {
  GStatBuf status;
  g_assert_cmpint(g_lstat(path, &status), ==, 0);
  return status;
}

static void test_link_and_mode_are_kept(gconstpointer writer) {
  g_autofree char *link = scratch_path(((const Writer *)writer)->name), *file = scratch_path("target");
  g_assert_cmpint(symlink("target", link), ==, 0);
  write_to(writer, link);
  g_assert_cmpint(g_chmod(file, 0600), ==, 0);
  write_to(writer, link);
  g_assert_true(S_ISLNK(status_of(link).st_mode));
  g_assert_cmpuint(status_of(file).st_mode, ==, S_IFREG | 0600);
  g_autoptr(GBytes) bytes = test_read_file(file, NULL);
  assert_written(writer, bytes);
}

static gpointer drain(gpointer path) {
  return test_read_file(path, NULL);
}

static void test_pipe_is_written_through(gconstpointer writer) {
  g_autofree char *path = scratch_path(((const Writer *)writer)->name);
  g_assert_cmpint(mkfifo(path, 0600), ==, 0);
  GThread *reader = g_thread_new("reader", drain, path);
  write_to(writer, path);
  g_assert_true(S_ISFIFO(status_of(path).st_mode));
  g_autoptr(GBytes) bytes = g_thread_join(reader);
  assert_written(writer, bytes);
}

static void test_failure_keeps_the_old_file(gconstpointer data) {
  const Writer *writer = data;
  g_autofree char *path = scratch_path(writer->name);
  write_to(writer, path);
  g_autoptr(GBytes) before = test_read_file(path, NULL);
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000, usual.rlim_max});
  g_autoptr(TestRun) run = test_run_cli("%s pipeline -o '%s'", writer->command, path);
  setrlimit(RLIMIT_FSIZE, &usual);
  g_assert_cmpint(run->status, ==, 1);
  test_assert_contains(run->err, "cannot be written");
  g_autoptr(GBytes) after = test_read_file(path, NULL);
  g_assert_true(g_bytes_equal(before, after));
  g_autoptr(GPtrArray) drafts = sl_files_ending_in(test_scratch(), ".part");
  g_assert_cmpuint(drafts->len, ==, 0);
}

static void assert_export_spares(const char *path, const char *sql) {
  sqlite3 *file = NULL;
  sqlite3_open(path, &file);
  g_assert_cmpint(sqlite3_exec(file, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close(file);
  g_autoptr(GBytes) before = test_read_file(path, NULL);
  g_autoptr(TestRun) run = test_run_cli("export-sqlite small/relay -o '%s'", path);
  g_assert_cmpint(run->status, ==, 2);
  test_assert_contains(run->err, "other than an earlier export");
  g_autoptr(GBytes) after = test_read_file(path, NULL);
  g_assert_true(g_bytes_equal(before, after));
  g_unlink(path);
}

static void test_foreign_database_is_spared(void) {
  g_autofree char *path = scratch_path("theirs.db");
  assert_export_spares(path, "CREATE TABLE results (value)");
  assert_export_spares(path, "PRAGMA user_version = 1; CREATE TABLE calls (telephone)");
  static const char *const additions[] = {"CREATE VIEW mine AS SELECT 1",
                                          "ALTER TABLE calls ADD COLUMN remark"};
  for (gsize i = 0; i < G_N_ELEMENTS(additions); i++) {
    g_free(test_cli_output("export-sqlite small/relay -o '%s'", path));
    assert_export_spares(path, additions[i]);
  }
}

static void test_odd_names_stay_text(void) {
  /* U+FFFF, U+FFFE, U+FDD0, U+1FFFF, and two control characters. */
  static const char rows[] = "name,start (s),end (s)\n=1+1,0,1\n"
                             "a\xef\xbf\xbf\xef\xbf\xbe\xef\xb7\x90\xf0\x9f\xbf\xbf\x01\xc2\x85z,1,9\n";
  g_autofree char *trace = scratch_path("odd\xef\xbf\xbf.csv");
  test_write_file(trace, NULL, rows, strlen(rows));
  static const Writer documents[] = {{"export timeline", "a.svg", "a\uFFFD\uFFFD\uFFFD\uFFFD  z"},
                                     {"report", "a.html", "odd\uFFFD.csv"},
                                     {"export timeline", "a.pdf", "%PDF"},
                                     {"report", "b.pdf", "%PDF"}};
  for (gsize i = 0; i < G_N_ELEMENTS(documents); i++) {
    g_autofree char *path = scratch_path(documents[i].name), *text = NULL;
    g_free(test_cli_output("%s '%s' -o '%s'", documents[i].command, trace, path));
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    test_assert_contains(text, documents[i].start);
    g_assert_null(strstr(text, "\xef\xbf\xbf"));
  }
  g_autofree char *csv = test_cli_output("profile '%s' --by region --format csv", trace);
  g_autofree char *json = test_cli_output("profile '%s' --by region --format json", trace);
  test_assert_contains(csv, "\n'=1+1,");
  test_assert_contains(json, "\"=1+1\"");
}

static void test_lack_of_memory_is_said(void) {
#ifdef __SANITIZE_ADDRESS__
  g_test_skip("A sanitizer needs more than any limit.");
#else
  g_autoptr(GString) rows = g_string_new("name,start (s),end (s)\n");
  for (guint i = 0; i < 200000; i++)
    g_string_append_printf(rows, "f%u,%u,%u\n", i, i, i + 1);
  g_autofree char *trace = scratch_path("wide.csv");
  test_write_file(trace, NULL, rows->str, rows->len);
  g_autofree char *program = g_test_build_filename(G_TEST_BUILT, "app", "cli", "slackline-cli", NULL);
  const char *limits[] = {"6000", "16000", "30000"};
  for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
    const char *words[] = {"sh",  "-c", "ulimit -d $0; exec \"$1\" profile \"$2\"", limits[i], program,
                           trace, NULL};
    g_autofree char *err = NULL;
    int status = 0;
    g_assert_true(
        g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &err, &status, NULL));
    g_assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    test_assert_contains(err, "not enough memory");
  }
#endif
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  static const struct {
    const char *name;
    GTestDataFunc run;
  } tests[] = {{"link", test_link_and_mode_are_kept},
               {"pipe", test_pipe_is_written_through},
               {"failure", test_failure_keeps_the_old_file}};
  for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
    for (gsize k = 0; k < G_N_ELEMENTS(writers); k++) {
      g_autofree char *name = g_strdup_printf("/outputs/%s/%s", tests[i].name, writers[k].name);
      g_test_add_data_func(name, &writers[k], tests[i].run);
    }
  g_test_add_func("/outputs/foreign-database", test_foreign_database_is_spared);
  g_test_add_func("/outputs/odd-names", test_odd_names_stay_text);
  g_test_add_func("/outputs/lack-of-memory", test_lack_of_memory_is_said);
  return g_test_run();
}

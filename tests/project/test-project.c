/* The project file: what it keeps, and what cannot harm it. */
#include "app/project/database.h"
#include "app/project/project-file.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>

static char *scratch_file(const char *name) {
  return g_build_filename(test_scratch(), name, NULL);
}

static SlProject *new_project(const char *trace, const char *title, guint n_marks) {
  SlProject *project = sl_project_new();
  sl_project_add_run(project, (const char *const[]){trace, NULL});
  for (guint i = 0; i < n_marks; i++)
    sl_project_add_mark(project, (SlRange){i, i + 1}, title, "a note that helps to fill several pages");
  return project;
}

static void save(const SlProject *project, const SlProject *earlier, const char *path) {
  g_autoptr(GError) error = NULL;
  sl_project_save(project, earlier, path, &error);
  g_assert_no_error(error);
}

static SlProject *load(const char *path) {
  g_autoptr(GError) error = NULL;
  SlProject *project = sl_project_load(path, &error);
  g_assert_no_error(error);
  return project;
}

static const SlProjectMark *mark_at(const SlProject *project, guint index) {
  g_assert_cmpuint(index, <, project->marks->len);
  return &g_array_index(project->marks, SlProjectMark, index);
}

static const char *path_at(const SlProject *project, guint run, guint index) {
  return ((GStrv)project->runs->pdata[run])[index];
}

static void test_round_trip(void) {
  g_autofree char *path = scratch_file("a.slackline");
  g_autoptr(SlProject) project = new_project("/runs/not \xff UTF-8", "", 0);
  sl_project_add_run(project, (const char *const[]){"/runs/b.csv", "/runs/c.csv", NULL});
  sl_project_add_mark(project, (SlRange){3, G_MAXINT64}, "It's “slow”", "two\nlines");
  sl_options_set(sl_project_settings(project, "timeline"), "region-colour", "a=#010203\nb=#040506");
  sl_options_set(sl_project_keep_recipe(project, "'; DROP", "waits", NULL)->options, "title", "");
  save(project, NULL, path);

  g_autoptr(SlProject) loaded = load(path);
  g_assert_cmpuint(loaded->runs->len, ==, 2);
  g_assert_cmpstrv(loaded->runs->pdata[0], project->runs->pdata[0]);
  g_assert_cmpstrv(loaded->runs->pdata[1], project->runs->pdata[1]);
  g_assert_cmpint(mark_at(loaded, 0)->range.to, ==, G_MAXINT64);
  g_assert_cmpstr(mark_at(loaded, 0)->title, ==, "It's “slow”");
  g_assert_cmpstr(mark_at(loaded, 0)->note, ==, "two\nlines");
  g_assert_true(
      sl_options_equal(sl_project_settings(loaded, "timeline"), sl_project_settings(project, "timeline")));
  g_assert_cmpstr(sl_options_get(sl_project_find_recipe(loaded, "'; DROP")->options, "title"), ==, "");
}

static void test_version_1(void) {
  g_autoptr(SlProject) project =
      load(g_test_get_filename(G_TEST_DIST, "tests/project/version-1.slackline", NULL));
  g_assert_null(sl_project_missing_path(project, 0));
  g_assert_true(g_str_has_suffix(path_at(project, 0, 0), "traces/pipeline"));
  g_assert_cmpstr(mark_at(project, 0)->title, ==, "Slow step");
  g_assert_cmpstr(mark_at(project, 0)->note, ==, "Every rank waits here.");
  g_assert_cmpstr(sl_options_get(sl_project_settings(project, "window"), "page"), ==, "waits");
  const SlRecipe *recipe = sl_project_find_recipe(project, "waiting");
  g_assert_cmpstr(recipe->view, ==, "waits");
  g_assert_cmpstr(sl_options_get(recipe->options, "size"), ==, "column");
}

static guint writes_left;
static ssize_t (*real_write)(int, const void *, size_t, off_t);

static ssize_t write_or_die(int file, const void *bytes, size_t size, off_t offset) {
  if (writes_left-- == 0)
    raise(SIGKILL);
  return real_write(file, bytes, size, offset);
}

/* FALSE if the save needed no more than `n_writes` writes, and so was completed. */
static gboolean is_killed_while_saving(const SlProject *project, const char *path, guint n_writes) {
  pid_t child = fork();
  if (child == 0) {
    sqlite3_vfs *files = sqlite3_vfs_find(NULL);
    const char *call = files->xGetSystemCall(files, "pwrite64") ? "pwrite64" : "pwrite";
    writes_left = n_writes;
    real_write = pwrite;
    files->xSetSystemCall(files, call, (sqlite3_syscall_ptr)write_or_die);
    _exit(!sl_project_save(project, NULL, path, NULL));
  }
  int status;
  g_assert_cmpint(waitpid(child, &status, 0), ==, child);
  g_assert_true(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
  return status != 0;
}

static GBytes *contents_of(const char *path) {
  char *contents;
  gsize size;
  g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
  return g_bytes_new_take(contents, size);
}

static void test_killed_at_every_write(void) {
  g_autofree char *path = scratch_file("a.slackline");
  g_autoptr(SlProject) old = new_project("/old", "old", 150);
  g_autoptr(SlProject) new = new_project("/new", "new", 200);
  save(old, NULL, path);
  g_autoptr(GBytes) intact = contents_of(path);
  guint n_torn = 0;
  for (guint n_writes = 0; is_killed_while_saving(new, path, n_writes); n_writes++) {
    g_autoptr(GBytes) left = contents_of(path);
    n_torn += !g_bytes_equal(left, intact);
    g_autoptr(SlProject) loaded = load(path);
    g_assert_cmpstr(path_at(loaded, 0, 0), ==, "/old");
    g_assert_cmpuint(loaded->marks->len, ==, 150);
    g_assert_cmpstr(mark_at(loaded, 149)->title, ==, "old");
  }
  g_assert_cmpuint(n_torn, >, 2);
  g_autoptr(SlProject) loaded = load(path);
  g_assert_cmpuint(loaded->marks->len, ==, 200);
}

static void assert_refused_untouched(const char *path, const char *reason) {
  g_autoptr(GBytes) before = contents_of(path);
  g_autoptr(SlProject) project = new_project("/trace", "", 1);
  g_autoptr(GError) loading = NULL;
  g_autoptr(GError) saving = NULL;
  g_assert_null(sl_project_load(path, &loading));
  g_assert_false(sl_project_save(project, NULL, path, &saving));
  test_assert_contains(loading->message, reason);
  test_assert_contains(saving->message, reason);
  g_autoptr(GBytes) after = contents_of(path);
  g_assert_true(g_bytes_equal(before, after));
}

static void run_sql(const char *path, const char *sql) {
  g_autoptr(sqlite3) database = NULL;
  g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
  g_assert_true(sl_database_run(database, sql));
}

static void test_newer_version(void) {
  g_autofree char *path = scratch_file("a.slackline");
  g_autoptr(SlProject) project = new_project("/trace", "", 1);
  save(project, NULL, path);
  run_sql(path, "PRAGMA user_version = 2");
  assert_refused_untouched(path, "newer version");
}

static void test_foreign_files(void) {
  g_autofree char *text = scratch_file("text.slackline"), *database = scratch_file("database.slackline");
  g_assert_true(
      g_file_set_contents(text, "A letter, long enough to be taken for a header of something.", -1, NULL));
  assert_refused_untouched(text, "is not a Slackline project");
  run_sql(database, "CREATE TABLE marks (pupil, mark)");
  assert_refused_untouched(database, "is not a Slackline project");
}

static void test_moved_together(void) {
  g_autofree char *here = scratch_file("here"), *there = scratch_file("there");
  g_autofree char *trace = scratch_file("here/runs/a"), *notes = scratch_file("here/notes");
  g_mkdir_with_parents(trace, 0700);
  g_mkdir_with_parents(notes, 0700);
  g_autofree char *path = scratch_file("here/notes/a.slackline");
  g_autoptr(SlProject) project = new_project(trace, "", 0);
  save(project, NULL, path);
  g_assert_cmpint(g_rename(here, there), ==, 0);

  g_autofree char *moved_path = scratch_file("there/notes/a.slackline"),
                  *moved_trace = scratch_file("there/runs/a");
  g_autoptr(SlProject) loaded = load(moved_path);
  g_assert_cmpstr(path_at(loaded, 0, 0), ==, moved_trace);
}

static void test_two_writers(void) {
  g_autofree char *path = scratch_file("a.slackline");
  g_autoptr(SlProject) start = new_project("/trace", "shared", 1);
  sl_project_keep_recipe(start, "shared", "waits", NULL);
  save(start, NULL, path);
  g_autoptr(SlProject) first = load(path);
  sl_project_add_mark(first, (SlRange){5, 6}, "first", "");
  sl_options_set(sl_project_keep_recipe(first, "first", "waits", NULL)->options, "size", "slide");
  save(first, start, path);
  g_autoptr(SlProject) second = new_project("/trace", "second", 1);
  save(second, start, path);
  save(second, second, path);

  g_autoptr(SlProject) loaded = load(path);
  g_assert_cmpuint(loaded->marks->len, ==, 2);
  g_assert_cmpstr(mark_at(loaded, 0)->title, ==, "first");
  g_assert_cmpstr(mark_at(loaded, 1)->title, ==, "second");
  g_assert_cmpuint(loaded->recipes->len, ==, 1);
  g_assert_cmpstr(sl_options_get(sl_project_find_recipe(loaded, "first")->options, "size"), ==, "slide");
}

static SlProject *with_rules(const char *const *names) {
  SlProject *project = new_project("/trace", "", 0);
  g_autoptr(GString) text = g_string_new(NULL);
  for (; *names; names++)
    g_string_append_printf(
        text,
        "[Rule]\nVersion=1\nName=%s\nTitle=T\nNeeds=profile\nExplanation=E\nAdvice=A\n[Query]\nSELECT 1\n",
        *names);
  sl_options_set(sl_project_settings(project, "rules"), "rule-text", text->str);
  return project;
}

static void test_an_idle_writer_undoes_nothing(void) {
  g_autofree char *path = scratch_file("a.slackline");
  g_autoptr(SlProject) start = with_rules((const char *[]){"old", NULL});
  g_autoptr(SlProject) first = with_rules((const char *[]){"first", NULL});
  g_autoptr(SlProject) second = with_rules((const char *[]){"old", "second", NULL});
  SlProject *const unchanged[] = {start, second};
  for (guint i = 0; i < G_N_ELEMENTS(unchanged); i++) {
    sl_project_add_mark(unchanged[i], (SlRange){1, 2}, "removed", "");
    sl_project_keep_recipe(unchanged[i], "edited", "waits", NULL);
  }
  sl_project_keep_recipe(first, "edited", "profile", NULL);
  sl_project_add_run(first, (const char *[]){"/compared", NULL});
  save(start, NULL, path);
  save(first, start, path);
  save(second, start, path);

  g_autoptr(SlProject) loaded = load(path);
  g_assert_cmpuint(loaded->marks->len, ==, 0);
  g_assert_cmpstr(sl_project_find_recipe(loaded, "edited")->view, ==, "profile");
  g_assert_cmpstr(path_at(loaded, 1, 0), ==, "/compared");
  const char *rules = sl_options_get(sl_project_settings(loaded, "rules"), "rule-text");
  test_assert_contains(rules, "Name=first");
  test_assert_contains(rules, "Name=second");
  g_assert_null(strstr(rules, "Name=old"));
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/project/round-trip", test_round_trip);
  g_test_add_func("/project/version-1", test_version_1);
  g_test_add_func("/project/killed-at-every-write", test_killed_at_every_write);
  g_test_add_func("/project/newer-version", test_newer_version);
  g_test_add_func("/project/foreign-files", test_foreign_files);
  g_test_add_func("/project/moved-together", test_moved_together);
  g_test_add_func("/project/two-writers", test_two_writers);
  g_test_add_func("/project/idle-writer", test_an_idle_writer_undoes_nothing);
  return g_test_run();
}

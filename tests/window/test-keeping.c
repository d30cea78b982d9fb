/* What lasts: figures, recipes and projects. */
#include "tests/support/cli.h"
#include "tests/support/traces.h"
#include "tests/window/harness.h"

#include <glib/gstdio.h>

static char *save_project(void) {
  char *path = test_scratch_path("study.slackline");
  test_press("ctrl+s");
  test_choose_file(path);
  test_find("Saved “study.slackline”*");
  return path;
}

static void test_copy_at_a_size(void) {
  test_window_open("pipeline");
  test_press("ctrl+e");
  test_assert_controls_are_named(GTK_WIDGET(gtk_widget_get_root(test_find("exported-view"))));
  test_press("alt+w 4 0 0 alt+h 3 0 0 Tab");
  test_choose("Light", "Dark");
  test_click("Copy");
  g_autoptr(GdkTexture) image = test_clipboard_image();
  g_assert_cmpint(gdk_texture_get_width(image), ==, 400);
  g_assert_cmpint(gdk_texture_get_height(image), ==, 300);
  g_autofree guchar *pixels = g_malloc_n(400 * 300UL, 4);
  gdk_texture_download(image, pixels, 400 * 4UL);
  g_assert_cmpuint(pixels[1], <, 80);
}

static void test_recipe_is_the_saved_figure(void) {
  test_window_open("pipeline");
  test_press("w w a ctrl+e");
  test_choose("Screen", "Two columns");
  test_click("Standard");
  test_type("Monospace");
  test_click("Monospace");
  test_click("Name this figure");
  test_type("zoom");
  test_click("Keep");
  test_find("Delete the recipe");
  test_press("ctrl+s");
  g_autofree char *exported = test_scratch_path("exported.svg");
  g_autofree char *without_suffix = test_scratch_path("exported");
  test_choose_file(without_suffix);
  g_autofree char *project = save_project(), *folder = test_scratch_path("");

  g_free(test_cli_output("render %s -o %s", project, folder));
  g_autofree char *rendered = test_scratch_path("zoom.svg");
  g_autofree char *from_window = test_read_text(exported), *from_recipe = test_read_text(rendered);
  test_assert_contains(from_window, "width=\"672.76\""); /* 178 mm */
  test_assert_contains(from_window, "font-family=\"monospace\"");
  g_assert_cmpstr(from_window, ==, from_recipe);
}

static void test_back_where_one_was(void) {
  SlWindow *window = test_window_open("pipeline");
  test_press("w w Down Down p ctrl+2 w ctrl+d");
  test_type("Slow\tWhy here?");
  test_click("Keep");
  test_click("Waits");
  SlSelection *selection = test_selection(window);
  sl_selection_set_option(selection, "timeline", "region-colour", "sweep=#102030");
  SlRange visible = sl_selection_visible(selection), range, restored;
  g_assert_true(sl_selection_range(selection, &range));
  SlPlace focus = sl_selection_focus(selection);
  g_autoptr(SlOptions) rows = sl_options_copy(sl_selection_options(selection, "timeline"));
  test_window_close(window);

  window = test_window_new();
  test_click("pipeline");
  selection = test_selection(window);
  test_find("Late sender");
  g_assert_true(sl_selection_range(selection, &restored));
  g_assert_cmpmem(&restored, sizeof restored, &range, sizeof range);
  restored = sl_selection_visible(selection);
  g_assert_cmpmem(&restored, sizeof restored, &visible, sizeof visible);
  g_assert_cmpuint(sl_selection_focus(selection).thread, ==, 1);
  g_assert_cmpuint(sl_selection_focus(selection).path, ==, focus.path);
  g_assert_true(sl_options_equal(sl_selection_options(selection, "timeline"), rows));
  g_assert_cmpstr(g_array_index(sl_selection_marks(selection), SlMark, 0).note, ==, "Why here?");

  test_click("Bookmarks and notes");
  test_click("Slow");
  restored = sl_selection_visible(selection);
  g_assert_cmpmem(&restored, sizeof restored, &range, sizeof range);
}

static void test_two_windows(void) {
  SlWindow *first = test_window_open("pipeline"), *second = test_window_new();
  /* Past the application, which would raise the first window: as a second program would. */
  sl_window_open(second, sl_keeper_paths(sl_window_keeper(first)), NULL);
  test_settle();
  sl_selection_set_option(test_selection(first), "profile", "by", "region");
  sl_selection_set_option(test_selection(first), "timeline", "region-colour", "sweep=#102030");
  sl_selection_set_option(test_selection(second), "waits", "by", "location");
  sl_selection_set_option(test_selection(second), "timeline", "region-colour", "update=#405060");
  test_window_close(first);
  test_window_close(second);
  SlWindow *third = test_window_open("pipeline");
  g_assert_cmpstr(test_option(third, "profile", "by"), ==, "region");
  g_assert_cmpstr(test_option(third, "waits", "by"), ==, "location");
  g_assert_cmpstr(test_option(third, "timeline", "region-colour"), ==, "sweep=#102030\nupdate=#405060");
}

static const char calls[] = "process,name,start (s),end (s)\n0,main,0,20\n";

static void test_moved_trace(void) {
  g_autofree char *old = test_write_scratch("old.csv", calls), *new = test_scratch_path("new.csv");
  SlWindow *window = test_window_open(old);
  sl_selection_add_mark(test_selection(window), &(SlMark){{0, 1}, "kept", ""});
  g_autofree char *project = save_project();
  test_window_close(window);
  g_assert_cmpint(g_rename(old, new), ==, 0);

  /* The project that the user named, and then the one that the trace had by itself. */
  const char *const opened[][2] = {{project, project}, {old, new}};
  for (guint i = 0; i < G_N_ELEMENTS(opened); i++) {
    window = test_window_open(opened[i][0]);
    test_click("Locate Files…");
    test_choose_file(new);
    test_window_close(window);
    window = test_window_open(opened[i][1]);
    g_assert_cmpstr(sl_document_paths(sl_window_document(window))[0], ==, new);
    g_assert_cmpuint(sl_selection_marks(test_selection(window))->len, ==, 1);
  }
}

static void test_sample_of_version_1(void) {
  char *sample;
  gsize size;
  g_autofree char *path = test_scratch_path("copy.slackline"), *trace = test_trace_path("pipeline");
  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "tests/project/version-1.slackline", NULL), &sample, &size, NULL));
  g_autoptr(GBytes) owner = g_bytes_new_take(sample, size);
  g_assert_true(g_file_set_contents(path, sample, (gssize)size, NULL));
  SlWindow *window = test_window_open(path);
  sl_keeper_relocate(sl_window_keeper(window), (const char *const[]){trace, NULL});
  test_find("Late sender");
  SlSelection *selection = test_selection(window);
  g_assert_cmpint(sl_selection_visible(selection).from - sl_selection_trace(selection)->origin, ==,
                  287618435);
  test_window_close(window);

  /* SQLite's header ends the user_version here. */
  sample[63] = 2;
  g_assert_true(g_file_set_contents(path, sample, (gssize)size, NULL));
  window = test_window_open(path);
  test_assert_contains(sl_document_error(sl_window_document(window))->message, "newer version");
  test_find("Cannot Open This");
  test_window_close(window);
  g_autofree char *after = test_read_text(path);
  g_assert_cmpmem(after, size, sample, size);
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/figures/copy-at-a-size", test_copy_at_a_size);
  test_window_add("/figures/recipe-is-the-saved-figure", test_recipe_is_the_saved_figure);
  test_window_add("/project/back-where-one-was", test_back_where_one_was);
  test_window_add("/project/two-windows", test_two_windows);
  test_window_add("/project/moved-trace", test_moved_trace);
  test_window_add("/project/sample-of-version-1", test_sample_of_version_1);
  return test_window_run();
}

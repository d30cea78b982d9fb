/* Opening traces, and what a desktop program is expected to do. */
#include "app/own-files/own-files.h"
#include "app/window/manual/manual.h"
#include "tests/support/cli.h"
#include "tests/support/traces.h"
#include "tests/window/harness.h"
#include "views/scene/shapes.h"
#include "views/widgets/figure/figure-view.h"

#include <gdk/x11/gdkx.h>

static const SlTrace *trace_of(SlWindow *window) {
  return sl_selection_trace(test_selection(window));
}

static void test_example_and_second_trace(void) {
  SlWindow *first = test_window_new();
  test_assert_controls_are_named(GTK_WIDGET(first));
  test_click("pipeline");
  g_assert_cmpuint(trace_of(first)->n_processes, ==, 8);

  test_press("ctrl+shift+o");
  g_autofree char *path = test_trace_path("threads");
  test_choose_file(path);
  SlWindow *second = test_find_type(SL_TYPE_WINDOW);
  g_assert_true(second != first);
  g_assert_cmpstr(trace_of(second)->name, ==, "threads");
  g_assert_cmpstr(trace_of(first)->name, ==, "pipeline");

  test_press("ctrl+w");
  g_assert_true(test_find_type(SL_TYPE_WINDOW) == first);
  test_press("ctrl+w");
  g_assert_null(sl_window_document(first));
  test_click("Take off the list");
  g_assert_null(test_look_for("threads"));
}

static void test_two_archives(void) {
  SlWindow *first = test_window_new();
  g_autofree char *one = test_trace_path("pipeline"), *other = test_trace_path("threads");
  sl_open_in_window(first, (const char *const[]){one, other, NULL}, NULL);
  test_settle();
  g_assert_cmpstr(trace_of(first)->name, ==, "pipeline");
  g_assert_cmpstr(trace_of(test_find_type(SL_TYPE_WINDOW))->name, ==, "threads");
}

/* GTK begins a drag only at a move that comes some time after the press. */
static gboolean move_and_see_drag(GtkWidget *source, GtkDragSource *dragging) {
  test_point_and(source, 0.8, 0.8, "");
  return gtk_drag_source_get_drag(dragging) != NULL;
}

static void test_drop(void) {
  SlWindow *window = test_window_new();
  g_autofree char *path = test_trace_path("pipeline");
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *uri = g_file_get_uri(file);
  g_autoptr(GBytes) list = g_bytes_new(uri, strlen(uri));
  g_autoptr(GdkContentProvider) content = gdk_content_provider_new_for_bytes("text/uri-list", list);
  test_point_and(GTK_WIDGET(window), 0.1, 0.2, "");
  GtkWindow *source =
      g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", 100, "default-height", 100, NULL);
  GtkDragSource *dragging = g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL);
  gtk_widget_add_controller(GTK_WIDGET(source), GTK_EVENT_CONTROLLER(dragging));
  gtk_window_present(source);
  test_settle();

  test_point_and(GTK_WIDGET(source), 0.2, 0.2, "mousedown 1");
  test_wait_until(move_and_see_drag(GTK_WIDGET(source), dragging));
  test_drop_at(GTK_WIDGET(window), 0.1, 0.2);
  test_wait_until(sl_window_workspace(window));
  g_assert_cmpstr(trace_of(window)->name, ==, "pipeline");
  gtk_window_destroy(source);
}

static void test_part(void) {
  SlWindow *window = test_window_open("pipeline");
  test_press("ctrl+shift+p");
  test_type("soon");
  test_find("“soon”*");
  test_press("ctrl+a 0 period 5 s alt+p 2 minus 4 Return");
  test_wait_until(trace_of(window)->n_processes == 3 && !trace_of(window)->is_preview);
  g_assert_cmpfloat_with_epsilon(sl_trace_moment(trace_of(window), trace_of(window)->span.from), 0.5, 1e-6);
  test_click("Read the whole trace");
  g_assert_cmpuint(trace_of(window)->n_processes, ==, 8);
}

static void test_empty_part_is_not_kept(void) {
  SlWindow *window = test_window_open("pipeline");
  sl_selection_set_option(test_selection(window), SL_SCOPE_OPEN, "load-processes", "99");
  test_find("Cannot Open This");
  test_window_close(window);
  g_assert_nonnull(sl_document_recorded(sl_window_document(test_window_open("pipeline"))));
}

static void test_unreadable_file(void) {
  g_autofree char *path = test_write_scratch("<letter> & more.txt", "Dear reader\n");
  SlWindow *window = test_window_open(path);
  test_find("Cannot Open This");
  test_assert_contains(sl_document_error(sl_window_document(window))->message, "<letter> & more.txt");
}

static void test_cancel(void) {
  SlWindow *window = test_window_open("pipeline");
  /* The job reports to a context that does not run, so it lasts however fast the machine is. */
  g_autoptr(GMainContext) held = g_main_context_new();
  g_main_context_push_thread_default(held);
  sl_document_reload(sl_window_document(window));
  g_main_context_pop_thread_default(held);
  test_tolerate_jobs(TRUE);
  test_find("Reading the trace");
  test_click("Cancel");
  test_tolerate_jobs(FALSE);
  g_assert_nonnull(test_look_for("Cancelled"));
  test_wait_until(g_main_context_iteration(held, FALSE));
  g_assert_null(sl_document_recorded(sl_window_document(window)));
  test_click("Try Again");
  g_assert_nonnull(sl_document_recorded(sl_window_document(window)));
}

static void test_samples_alone(void) {
  g_autofree char *path = test_write_scratch("samples.csv", "variable,source,line,time,latency,cpu\n"
                                                            "grid,a.c,3,10,200,0\nhalo,a.c,4,20,7,1\n");
  test_window_open(path);
  g_autofree char *text = sl_scene_text(sl_figure_view_scene(test_find_type(SL_TYPE_FIGURE_VIEW)));
  test_assert_contains(text, "grid");
  g_assert_null(test_look_for("timeline"));
}

static const SlSceneSettings *figure_settings(void) {
  return sl_scene_settings(sl_figure_view_scene(test_find_type(SL_TYPE_FIGURE_VIEW)));
}

static void test_dark(void) {
  test_window_open("pipeline");
  test_click("Efficiency");
  g_assert_false(figure_settings()->is_dark);
  test_press("F10");
  test_click("Style");
  test_click("Dark");
  g_assert_true(figure_settings()->is_dark);
}

static void test_sharp(void) {
  if (!GDK_IS_X11_DISPLAY(gdk_display_get_default())) {
    g_test_skip("Weston cannot change its scale while it runs");
    return;
  }
  SlWindow *window = test_window_open("pipeline");
  test_click("Efficiency");
  gdk_x11_display_set_surface_scale(gtk_widget_get_display(GTK_WIDGET(window)), 2);
  test_wait_until(figure_settings()->scale == 2);
  gdk_x11_display_set_surface_scale(gtk_widget_get_display(GTK_WIDGET(window)), 1);
}

static void test_shortcuts_window(void) {
  test_window_new();
  test_press("ctrl+question");
  g_assert_cmpint(gtk_widget_get_height(test_find_type(GTK_TYPE_SHORTCUTS_WINDOW)), <=, 720);
  test_press("Escape");
  test_find("Examples");
}

static void test_help(void) {
  SlWindow *window = test_window_new();
  test_click("Main menu");
  test_click("Help");
  test_find("Files can also be dropped on a window.*");
  test_click("Tutorial*");
  test_find("Press Show Me.*");
  test_press("alt+Left ctrl+f");
  test_type("USER_VERSION");
  test_wait_until(!test_look_for("Tutorial*"));
  test_press("Return");
  GtkWidget *found = test_find("An SQLite database, with application_id*");
  g_assert_true(gtk_widget_has_css_class(found, "marked"));
  test_press("ctrl+w");
  g_assert_true(test_find_type(GTK_TYPE_WINDOW) == window);
}

static void test_links_of_the_manual(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) pages = sl_manual_read(sl_own_folders()->manual, &error);
  g_assert_no_error(error);
  guint page, block;
  g_assert_true(sl_manual_follow(pages, "docs/window.md#two-pages-at-once", &page, &block));
  const GPtrArray *blocks = ((const SlManualPage *)pages->pdata[page])->blocks;
  g_assert_cmpstr(((const SlManualBlock *)blocks->pdata[block])->text->str, ==, "Two pages at once");
  const SlManualBlock *below = blocks->pdata[block + 1];
  test_assert_contains((const char *)below->cells->pdata[0], "<a href=\"docs/project-file.md\">project</a>");
  g_assert_null(sl_manual_read("/nonexistent", &error));
  test_assert_contains(error->message, "README.md");
}

static void test_closing_frees_all(void) {
  SlWindow *window = test_window_open("pipeline");
  test_press("Down alt+2 alt+3 ctrl+e");
  test_press("Escape");
  gpointer selection = test_selection(window);
  g_object_add_weak_pointer(selection, &selection);
  test_press("ctrl+w");
  test_wait_until(!selection);
  gpointer closed = window;
  g_object_add_weak_pointer(closed, &closed);
  test_window_close(window);
  test_wait_until(!closed);
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/desktop/example-and-second-trace", test_example_and_second_trace);
  test_window_add("/desktop/two-archives", test_two_archives);
  test_window_add("/desktop/part", test_part);
  test_window_add("/desktop/empty-part-is-not-kept", test_empty_part_is_not_kept);
  test_window_add("/desktop/unreadable-file", test_unreadable_file);
  test_window_add("/desktop/cancel", test_cancel);
  test_window_add("/desktop/samples-alone", test_samples_alone);
  test_window_add("/desktop/shortcuts-window", test_shortcuts_window);
  test_window_add("/desktop/help", test_help);
  test_window_add("/desktop/links-of-the-manual", test_links_of_the_manual);
  test_window_add("/desktop/closing-frees-all", test_closing_frees_all);
  test_window_add("/desktop/drop", test_drop);
  test_window_add("/desktop/dark", test_dark);
  test_window_add("/desktop/sharp", test_sharp);
  return test_window_run();
}

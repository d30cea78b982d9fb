/* The Variables page, and what it does to the rest of the window. */
#include "tests/window/harness.h"
#include "views/charts/frame.h"
#include "views/scene/shapes.h"
#include "views/widgets/figure/figure-view.h"
#include "views/widgets/timeline/scene-area.h"

#include <glib/gstdio.h>

static SlWindow *open_cloud(void) {
  SlWindow *window = test_window_new();
  /* It lies below the edge of the screen. */
  gtk_widget_grab_focus(gtk_widget_get_ancestor(test_find("cloud"), GTK_TYPE_LIST_BOX_ROW));
  test_press("Return");
  test_click("Variables");
  return window;
}

static gboolean figure_says(const char *part) {
  const SlScene *scene = sl_figure_view_scene(test_find_type(SL_TYPE_FIGURE_VIEW));
  g_autofree char *text = scene ? sl_scene_text(scene) : NULL;
  return text && strstr(text, part);
}

/* Searches a column of the figure for what leads to the variable. */
static void click_variable(const char *name) {
  SlFigureView *figure = test_find_type(SL_TYPE_FIGURE_VIEW);
  const SlScene *scene = sl_figure_view_scene(figure);
  SlRect bounds = sl_scene_bounds(scene);
  for (guint y = 0; y < bounds.height; y++) {
    g_auto(SlHit) hit = {0};
    if (sl_scene_hit(scene, (SlPoint){bounds.width / 2, y}, &hit) &&
        g_strcmp0(hit.place.variable, name) == 0) {
      test_click_at(GTK_WIDGET(figure), 0.5, (hit.area.y + hit.area.height / 2) / bounds.height);
      return;
    }
  }
  g_error("The figure has no %s.", name);
}

static gboolean timeline_names(const char *name) {
  const SlTimelinePicture *picture = sl_scene_area_picture(SL_SCENE_AREA(test_find("timeline-rows")));
  g_autoptr(SlScene) scene = sl_scene_new(NULL);
  if (picture)
    sl_frame_draw(scene, "", NULL, picture->legend);
  g_autofree char *text = sl_scene_text(scene);
  return strstr(text, name) != NULL;
}

static gboolean source_shows_line(int line) {
  GtkTextView *view = test_find_type(GTK_TYPE_TEXT_VIEW);
  GtkTextIter start;
  GdkRectangle place, visible;
  gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &start, line - 1);
  gtk_text_view_get_iter_location(view, &start, &place);
  gtk_text_view_get_visible_rect(view, &visible);
  return visible.y > 0 && place.y >= visible.y && place.y < visible.y + visible.height / 2;
}

static void test_a_selected_variable_shows_everywhere(void) {
  SlWindow *window = open_cloud();
  g_assert_false(timeline_names("grid.density"));
  click_variable("grid.density");
  g_assert_cmpstr(sl_selection_focus(test_selection(window)).variable, ==, "grid.density");
  test_wait_until(timeline_names("grid.density"));
  test_find("step › smooth_rows");
  test_wait_until(source_shows_line(62));

  test_choose("The views on this page", "One variable");
  test_find("Uses of: grid.density.");
  test_wait_until(figure_says("cloud.c:62"));
  test_wait_until(test_is_row_selected("grid.density"));
  test_click("particles");
  test_wait_until(figure_says("cloud.c:48") && timeline_names("particles.position"));
  test_click("Give the pages the whole window");
  test_choose("The views on this page", "Source lines");
  test_wait_until(figure_says("potential[y][x]"));
}

static void test_a_range_or_a_cluster_ranks_anew(void) {
  SlSelection *selection = test_selection(open_cloud());
  test_click("Give the pages the whole window");
  test_wait_until(figure_says("unsorted"));
  SlRange span = sl_selection_trace(selection)->span;
  sl_selection_set_range(selection, &(SlRange){span.from, span.from + sl_range_length(span) / 3});
  test_wait_until(figure_says("grid.density") && !figure_says("unsorted"));
  sl_selection_set_range(selection, NULL);
  test_wait_until(figure_says("unsorted"));

  SlPlace usual = SL_NOWHERE;
  usual.cluster = 0;
  sl_selection_set_focus(selection, &usual);
  test_wait_until(figure_says("grid.density") && !figure_says("unsorted"));
}

static void test_an_attachment_is_kept(void) {
  g_autofree char *calls = test_write_scratch("calls.csv", "name,start (s),end (s)\npack,0,4\nsolve,4,10\n");
  g_autofree char *samples = test_write_scratch("loads.csv", "variable,time (s),latency\nhalo,1,30\n");
  SlWindow *window = test_window_open(calls);
  test_click("Variables");
  test_find("This trace names no variables*");
  test_click("Attach");
  test_click("Add Files…");
  test_choose_file(samples);
  test_wait_until(figure_says("halo"));
  test_click("1 Attached");
  test_click("attach-offset");
  test_type("4s\n");
  test_press("Escape");
  test_choose("The views on this page", "One variable");
  test_wait_until(figure_says("solve"));
  test_window_close(window);

  window = test_window_open(calls);
  test_wait_until(figure_says("solve"));
  test_window_close(window);

  g_assert_cmpint(g_remove(samples), ==, 0);
  test_window_open(calls);
  test_find("The attached files are left out*");
  test_find("This trace names no variables*");
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/variables/a-selected-variable-shows-everywhere",
                  test_a_selected_variable_shows_everywhere);
  test_window_add("/variables/a-range-or-a-cluster-ranks-anew", test_a_range_or_a_cluster_ranks_anew);
  test_window_add("/variables/an-attachment-is-kept", test_an_attachment_is_kept);
  return test_window_run();
}

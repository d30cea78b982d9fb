/* The timeline of the window under test: its picture, and places in it. */
#pragma once

#include "tests/window/harness.h"
#include "views/scene/shapes.h"
#include "views/widgets/timeline/scene-area.h"
#include "views/widgets/timeline/timeline.h"

static SlSelection *selection;
static GtkWidget *rows;

/* Waits for it to be up to date. */
static inline const SlTimelinePicture *picture(void) {
  test_wait_until(sl_timeline_is_settled(gtk_widget_get_ancestor(rows, SL_TYPE_TIMELINE)));
  return sl_scene_area_picture(SL_SCENE_AREA(rows));
}

static inline const SlTrace *open_trace(const char *name) {
  selection = test_selection(test_window_open(name));
  rows = test_find("timeline-rows");
  picture();
  return sl_selection_trace(selection);
}

static inline SlRange visible(void) {
  return picture()->canvas.grid.range;
}

static inline const SlRow *row(guint index) {
  return &picture()->model->rows->rows[index];
}

static inline void point_and(SlPoint at, const char *gesture) {
  test_point_and(rows, at.x / gtk_widget_get_width(rows), at.y / gtk_widget_get_height(rows), gesture);
}

/* `across` is a fraction of the visible time. */
static inline SlPoint in_row(guint line, double across) {
  SlRect band = picture()->layout.lines[line].band;
  return (SlPoint){band.x + across * band.width, band.y + band.height / 2};
}

/* The last place where the scene has that text: for a region, its entry in the legend. */
static inline SlPoint on_text(const char *text) {
  guint count = 0;
  const SlShape *shapes = sl_scene_shapes(picture()->canvas.scene, &count);
  while (count-- > 0)
    if (shapes[count].kind == SL_SHAPE_TEXT && g_str_equal(shapes[count].text.string, text))
      return (SlPoint){shapes[count].rect.x + 4, shapes[count].rect.y - 4};
  g_error("The timeline does not show “%s”.", text);
}

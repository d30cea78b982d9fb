#include "views/charts/palette.h"
#include "views/timeline/picture.h"

double sl_timeline_x(const SlTimelineCanvas *canvas, SlTicks time) {
  double fraction = (double)(time - canvas->grid.range.from) / (double)sl_range_length(canvas->grid.range);
  return canvas->area.x + canvas->area.width * CLAMP(fraction, -100, 100);
}

gboolean sl_timeline_band(const SlTimelineCanvas *canvas, const SlThread *thread, SlRect *band) {
  guint32 row = canvas->model->rows->row_of_thread[thread->index];
  const SlLine *line = sl_timeline_line_of_thread(canvas->layout, canvas->model->rows, thread->index);
  double beyond = row < canvas->layout->first_row ? canvas->area.y - 2 : sl_rect_bottom(canvas->area) + 2;
  *band = line ? sl_line_ink(line) : (SlRect){canvas->area.x, beyond, canvas->area.width, 0};
  return line != NULL;
}

const SlThread *sl_timeline_shown_thread(const SlTimelineCanvas *canvas, guint index) {
  const GPtrArray *threads = sl_timeline_picture_of(canvas)->shown_threads;
  return index < threads->len ? g_ptr_array_index(threads, index) : NULL;
}

void sl_timeline_add_filter(const SlTimelineCanvas *canvas, SlLegend *legend, const char *key,
                            const char *label, SlColour colour) {
  g_autofree char *action = g_strconcat(SL_ACTION_MUTE, key, NULL);
  sl_legend_add_entry(legend, &(SlLegendEntry){label, colour, .action = action,
                                               .is_dimmed = sl_timeline_model_is_muted(canvas->model, key)});
}

SlColour sl_timeline_filtered(const SlTimelineCanvas *canvas, const char *key, SlColour colour) {
  return sl_timeline_model_is_muted(canvas->model, key) ? sl_palette_muted(canvas->scene) : colour;
}

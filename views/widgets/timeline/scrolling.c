/* Which rows are in sight. */
#include "views/widgets/timeline/timeline-private.h"

#include "core/i18n.h"

/* In pixels. A row that is to be shown gets more room if it is too thin to be told from its neighbours. */
enum { THIN_ROW = 5, ROOMY_ROW = 20 };

static void set_count(SlTimeline *self, const char *name, guint32 count) {
  g_autofree char *text = count ? g_strdup_printf("%u", count) : NULL;
  sl_timeline_set(self->selection, name, text);
}

static guint32 count_shown(const SlTimelinePicture *picture) {
  return picture->layout.end_row - picture->layout.first_row;
}

static guint32 count_scrolling(const SlTimelinePicture *picture) {
  return picture->model->rows->n_rows - picture->layout.n_fixed;
}

/* By the options, which are ahead of the picture while steps come quickly. */
static guint32 count_wanted(SlTimeline *self, const SlTimelinePicture *picture) {
  guint32 wanted = sl_row_window_of(sl_timeline_settings(self->selection)).most_rows;
  return wanted == picture->viewport.rows.most_rows ? count_shown(picture)
         : wanted                                   ? wanted
                                                    : count_scrolling(picture);
}

guint32 sl_timeline_first_row(SlTimeline *self) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  guint32 wanted = sl_row_window_of(sl_timeline_settings(self->selection)).first_row;
  return picture && wanted == picture->viewport.rows.first_row
             ? picture->layout.first_row - picture->layout.n_fixed
             : wanted;
}

void sl_timeline_scroll_to(SlTimeline *self, double first_row) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  if (picture)
    set_count(self, "first-row", (guint32)CLAMP(round(first_row), 0, MAX(count_scrolling(picture), 1) - 1));
}

void sl_timeline_zoom_rows(SlTimeline *self, double factor, double pivot) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  if (!picture)
    return;
  double before = count_wanted(self, picture);
  double after = MAX(factor > 1 ? ceil(before * factor) : floor(before * factor), 1);
  gboolean shows_all = after >= count_scrolling(picture);
  double first = sl_timeline_first_row(self) + (before - after) * pivot;
  set_count(self, "rows", shows_all ? 0 : (guint32)after);
  sl_timeline_scroll_to(self, shows_all ? 0 : first);
}

void sl_timeline_show_thread(SlTimeline *self, guint32 thread) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  guint32 row = picture ? picture->model->rows->row_of_thread[thread] : SL_NONE;
  if (row == SL_NONE) {
    sl_timeline_run_on(self, "show:", thread);
    return;
  }
  const SlLine *line = sl_timeline_line_of_thread(&picture->layout, picture->model->rows, thread);
  guint32 count = count_shown(picture);
  double row_height = line ? line->band.height / (line->end_row - line->first_row)
                           : picture->canvas.area.height / MAX(count, 1);
  if (row_height < THIN_ROW) {
    count = (guint32)MAX(picture->canvas.area.height / ROOMY_ROW, 1);
    set_count(self, "rows", count);
  } else if (line) {
    return;
  }
  sl_timeline_scroll_to(self, (double)row - picture->layout.n_fixed - floor((count - 1) / 2.0));
}

static void on_value_changed(SlTimeline *self, GtkAdjustment *adjustment) {
  if (!self->is_setting_scrollbar)
    sl_timeline_scroll_to(self, gtk_adjustment_get_value(adjustment));
}

static void update_scrollbar(SlTimeline *self) {
  const SlTimelinePicture *picture = sl_scene_area_picture(self->area);
  guint32 shown = count_shown(picture);
  gtk_widget_set_visible(self->scrollbar, shown < count_scrolling(picture));
  self->is_setting_scrollbar = TRUE;
  gtk_adjustment_configure(gtk_scrollbar_get_adjustment(GTK_SCROLLBAR(self->scrollbar)),
                           sl_timeline_first_row(self), 0, count_scrolling(picture), 1, shown, shown);
  self->is_setting_scrollbar = FALSE;
}

GtkWidget *sl_timeline_scrollbar_new(SlTimeline *self) {
  GtkAdjustment *adjustment = gtk_adjustment_new(0, 0, 1, 1, 1, 1);
  GtkWidget *scrollbar = gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, adjustment);
  gtk_widget_set_visible(scrollbar, FALSE);
  gtk_accessible_update_property(GTK_ACCESSIBLE(scrollbar), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Rows"), -1);
  g_signal_connect_swapped(adjustment, "value-changed", G_CALLBACK(on_value_changed), self);
  g_signal_connect_swapped(self->area, "shown", G_CALLBACK(update_scrollbar), self);
  return scrollbar;
}

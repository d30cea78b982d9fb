#include "views/widgets/table/cell-view.h"

#include "table/text.h"

enum { PADDING = 6, INDENT = 14, EXPANDER = 16, HEIGHT_MARGIN = 3, LEAST_NAME_WIDTH = 120 };

struct _SlCellView {
  GtkWidget parent;
  SlTableRows *rows;
  GtkListItem *item; /* Weak. */
  guint column;
  gboolean is_drawn;
};

G_DEFINE_FINAL_TYPE(SlCellView, sl_cell_view, GTK_TYPE_WIDGET)

static const SlOrderedRow *row_of(SlCellView *self) {
  const SlRowOrder *order = sl_table_rows_order(self->rows);
  if (!self->item || !order || self->column >= sl_table_n_columns(order->table))
    return NULL;
  return sl_table_rows_at(self->rows, gtk_list_item_get_position(self->item));
}

char *sl_cell_view_text(SlCellView *self) {
  const SlOrderedRow *row = row_of(self);
  return row ? sl_table_format_cell(sl_table_rows_order(self->rows)->table, row->row, self->column) : NULL;
}

static gboolean shows_tree(SlCellView *self) {
  return self->column == 0 && sl_table_rows_order(self->rows)->is_tree;
}

/* Deep rows stop moving right where their name would be pushed out. */
static int indent_of(SlCellView *self, const SlOrderedRow *row) {
  int most = MAX(gtk_widget_get_width(GTK_WIDGET(self)) - LEAST_NAME_WIDTH, 0);
  return (int)MIN(row->depth * INDENT, (guint)most);
}

/* GTK keeps some 200 rows of widgets and would have all of them shape their text. */
static gboolean is_in_sight(GtkWidget *widget) {
  GtkWidget *view = gtk_widget_get_ancestor(widget, GTK_TYPE_COLUMN_VIEW);
  graphene_rect_t bounds;
  return view && gtk_widget_compute_bounds(widget, view, &bounds) &&
         bounds.origin.y + bounds.size.height > 0 && bounds.origin.y < (float)gtk_widget_get_height(view);
}

static void draw_expander(SlCellView *self, GtkSnapshot *snapshot, const SlOrderedRow *row,
                          const GdkRGBA *ink) {
  GtkWidget *widget = GTK_WIDGET(self);
  g_autoptr(GtkIconPaintable) icon = gtk_icon_theme_lookup_icon(
      gtk_icon_theme_get_for_display(gtk_widget_get_display(widget)),
      sl_table_rows_is_unfolded(self->rows, row) ? "pan-down-symbolic" : "pan-end-symbolic", NULL, EXPANDER,
      gtk_widget_get_scale_factor(widget), GTK_TEXT_DIR_LTR, 0);
  int top = (gtk_widget_get_height(widget) - EXPANDER) / 2;
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(indent_of(self, row) + 2, top));
  gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), snapshot, EXPANDER, EXPANDER, ink,
                                           1);
  gtk_snapshot_restore(snapshot);
}

static void draw_bar(GtkWidget *widget, GtkSnapshot *snapshot, double length) {
  GdkRGBA colour = {0};
  gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), "accent_bg_color", &colour);
  colour.alpha = 0.3F;
  gtk_snapshot_append_color(snapshot, &colour,
                            &GRAPHENE_RECT_INIT(2, 2, (gtk_widget_get_width(widget) - 4) * length,
                                                gtk_widget_get_height(widget) - 4));
}

static void draw_text(SlCellView *self, GtkSnapshot *snapshot, const char *text, int left,
                      const GdkRGBA *ink) {
  GtkWidget *widget = GTK_WIDGET(self);
  const SlTable *table = sl_table_rows_order(self->rows)->table;
  gboolean is_path = !shows_tree(self) && sl_table_column(table, self->column)->kind == SL_COLUMN_PATH;
  gboolean is_name = shows_tree(self) || sl_table_column_shows_names(table, self->column);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
  pango_layout_set_width(layout, MAX(gtk_widget_get_width(widget) - left - PADDING, 1) * PANGO_SCALE);
  /* A call path ends in what matters most. */
  pango_layout_set_ellipsize(layout, is_path ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment(layout, is_name ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT);
  int height;
  pango_layout_get_pixel_size(layout, NULL, &height);
  int top = (gtk_widget_get_height(widget) - height) / 2;
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(left, top));
  gtk_snapshot_append_layout(snapshot, layout, ink);
}

static void sl_cell_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  SlCellView *self = SL_CELL_VIEW(widget);
  const SlOrderedRow *row = row_of(self);
  self->is_drawn = row && is_in_sight(widget);
  if (!self->is_drawn)
    return;
  const SlRowOrder *order = sl_table_rows_order(self->rows);
  GdkRGBA ink;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &ink);
  if (self->column == order->bar_column)
    draw_bar(widget, snapshot, sl_row_order_bar(order, row->row));
  g_autofree char *text = sl_cell_view_text(self);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  if (!shows_tree(self)) {
    draw_text(self, snapshot, text, PADDING, &ink);
    return;
  }
  if (row->n_below)
    draw_expander(self, snapshot, row, &ink);
  draw_text(self, snapshot, text, indent_of(self, row) + EXPANDER + PADDING, &ink);
}

void sl_cell_view_refresh(SlCellView *self) {
  if (self->is_drawn || is_in_sight(GTK_WIDGET(self)))
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void sl_cell_view_follow_scroll(SlCellView *self) {
  if (!self->is_drawn)
    sl_cell_view_refresh(self);
}

static void sl_cell_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                 int *natural, int *minimum_baseline, int *natural_baseline) {
  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;
  /* The view's font is the cell's, and asking it spares each cell a Pango context. */
  GtkWidget *view = gtk_widget_get_ancestor(widget, GTK_TYPE_COLUMN_VIEW);
  PangoContext *context = gtk_widget_get_pango_context(view ? view : widget);
  PangoFontMetrics *metrics = pango_context_get_metrics(context, NULL, NULL);
  *minimum = *natural = PANGO_PIXELS_CEIL(pango_font_metrics_get_height(metrics)) + 2 * HEIGHT_MARGIN;
  pango_font_metrics_unref(metrics);
}

static gboolean sl_cell_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                           GtkTooltip *tooltip) {
  SlCellView *self = SL_CELL_VIEW(widget);
  const SlOrderedRow *row = row_of(self);
  if (!row)
    return FALSE;
  g_autofree char *text = sl_cell_view_text(self);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
  int width, left = shows_tree(self) ? indent_of(self, row) + EXPANDER : 0;
  pango_layout_get_pixel_size(layout, &width, NULL);
  gtk_tooltip_set_text(tooltip, text);
  return left + width + 2 * PADDING > gtk_widget_get_width(widget);
}

static void toggle_on_expander(GtkGestureClick *click, int n_presses, double x, double y, SlCellView *self) {
  const SlOrderedRow *row = row_of(self);
  if (!row || !row->n_below || !shows_tree(self) || x > indent_of(self, row) + EXPANDER + PADDING)
    return;
  gtk_gesture_set_state(GTK_GESTURE(click), GTK_EVENT_SEQUENCE_CLAIMED);
  sl_table_rows_set_unfolded(self->rows, gtk_list_item_get_position(self->item),
                             !sl_table_rows_is_unfolded(self->rows, row));
}

GtkWidget *sl_cell_view_new(SlTableRows *rows, GtkListItem *item, guint column) {
  SlCellView *self = g_object_new(SL_TYPE_CELL_VIEW, "has-tooltip", TRUE, NULL);
  self->rows = g_object_ref(rows);
  g_set_weak_pointer(&self->item, item);
  self->column = column;
  if (column == 0) {
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect(click, "pressed", G_CALLBACK(toggle_on_expander), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
  }
  return GTK_WIDGET(self);
}

static void sl_cell_view_finalize(GObject *object) {
  SlCellView *self = SL_CELL_VIEW(object);
  g_clear_weak_pointer(&self->item);
  g_object_unref(self->rows);
  G_OBJECT_CLASS(sl_cell_view_parent_class)->finalize(object);
}

static void sl_cell_view_class_init(SlCellViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = sl_cell_view_finalize;
  widget_class->snapshot = sl_cell_view_snapshot;
  widget_class->measure = sl_cell_view_measure;
  widget_class->query_tooltip = sl_cell_view_query_tooltip;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void sl_cell_view_init(SlCellView *self) {}

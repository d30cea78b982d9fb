#include "app/window/manual/manual-view.h"

#include "app/window/findings/parts.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "views/widgets/controls/tab-order.h"

#include <math.h>

/* A long page is laid out over several frames, so that the window keeps answering. */
enum { BLOCKS_PER_FRAME = 6, GRID_COLUMNS = 24, INDENT = 20, LINE_WIDTH = 860 };

struct _SlManualView {
  AdwBin parent;
  GtkScrolledWindow *scroller;
  GtkWidget *column, *marked;
  const SlManualPage *page;
  guint n_shown, target, filling;
  GArray *spans; /* int: the grid columns of each column of the table that is being added. */
};

G_DEFINE_FINAL_TYPE(SlManualView, sl_manual_view, ADW_TYPE_BIN)

static guint link_signal;

static gboolean follow_link(SlManualView *self, const char *link) {
  if (g_uri_peek_scheme(link))
    return FALSE;
  g_signal_emit(self, link_signal, 0, link);
  return TRUE;
}

static GtkWidget *new_text(SlManualView *self, const char *markup, const char *classes) {
  GtkWidget *label = sl_paragraph_new(NULL, classes);
  g_autofree char *trimmed = g_strchomp(g_strdup(markup));
  gtk_label_set_markup(GTK_LABEL(label), trimmed);
  g_signal_connect_swapped(label, "activate-link", G_CALLBACK(follow_link), self);
  return label;
}

static const SlManualBlock *block_at(SlManualView *self, guint index) {
  return index < self->page->blocks->len ? self->page->blocks->pdata[index] : NULL;
}

/* By the root of its longest text, a column of sentences gets more room and leaves enough for one of words.
 */
static void share_width(SlManualView *self, guint head) {
  guint n_columns = block_at(self, head)->cells->len;
  g_autofree double *weights = g_new0(double, n_columns);
  const SlManualBlock *row = block_at(self, head);
  do {
    g_auto(GStrv) texts = g_strsplit(row->text->str, "\t", -1);
    for (guint i = 0; i < n_columns && texts[i]; i++)
      weights[i] = MAX(weights[i], sqrt((double)g_utf8_strlen(texts[i], -1) + 4));
    row = block_at(self, ++head);
  } while (row && row->kind == SL_MANUAL_ROW && !row->level);
  double sum = 0;
  for (guint i = 0; i < n_columns; i++)
    sum += weights[i];
  g_array_set_size(self->spans, n_columns);
  for (guint i = 0; i < n_columns; i++)
    g_array_index(self->spans, int, i) = (int)ceil(GRID_COLUMNS * weights[i] / sum);
}

static GtkWidget *new_row(SlManualView *self, const SlManualBlock *row) {
  if (row->level)
    share_width(self, self->n_shown);
  GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "css-classes",
                                 (const char *[]){"table-row", row->level ? "heading" : NULL, NULL}, NULL);
  int left = 0;
  for (guint i = 0; i < MIN(row->cells->len, self->spans->len); left += g_array_index(self->spans, int, i++))
    gtk_grid_attach(GTK_GRID(grid), new_text(self, row->cells->pdata[i], "cell"), left, 0,
                    g_array_index(self->spans, int, i), 1);
  return grid;
}

static GtkWidget *new_paragraph(SlManualView *self, const SlManualBlock *block) {
  GtkWidget *text = new_text(self, block->cells->pdata[0], "paragraph");
  if (!block->level)
    return text;
  GtkBox *item = g_object_new(GTK_TYPE_BOX, "margin-start", INDENT * (int)(block->level - 1), NULL);
  GtkWidget *bullet = sl_paragraph_new(block->bullet, "paragraph");
  g_object_set(bullet, "width-request", INDENT, "wrap", FALSE, NULL);
  gtk_widget_set_hexpand(text, TRUE);
  gtk_box_append(item, bullet);
  gtk_box_append(item, text);
  return GTK_WIDGET(item);
}

static GtkWidget *new_block(SlManualView *self, const SlManualBlock *block) {
  switch (block->kind) {
  case SL_MANUAL_HEADING:
    return new_text(self, block->cells->pdata[0],
                    block->level == 1   ? "title-1"
                    : block->level == 2 ? "title-2"
                                        : "title-4");
  case SL_MANUAL_CODE: {
    GtkWidget *code = new_text(self, block->cells->pdata[0], "code monospace");
    gtk_label_set_selectable(GTK_LABEL(code), TRUE);
    return code;
  }
  case SL_MANUAL_ROW:
    return new_row(self, block);
  case SL_MANUAL_IMAGE:
    return g_object_new(GTK_TYPE_PICTURE, "paintable", block->image, "alternative-text", block->text->str,
                        "margin-top", 8, "height-request", 440, NULL);
  default:
    return new_paragraph(self, block);
  }
}

static gboolean fill(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  SlManualView *self = SL_MANUAL_VIEW(widget);
  graphene_rect_t bounds;
  if (self->marked && gtk_widget_compute_bounds(self->marked, self->column, &bounds))
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y);
  if (!block_at(self, self->n_shown)) {
    self->filling = 0;
    return G_SOURCE_REMOVE;
  }
  for (guint i = 0; i < BLOCKS_PER_FRAME && block_at(self, self->n_shown); i++, self->n_shown++) {
    GtkWidget *block = new_block(self, block_at(self, self->n_shown));
    gtk_box_append(GTK_BOX(self->column), block);
    if (self->n_shown == self->target)
      gtk_widget_add_css_class(self->marked = block, "marked");
  }
  return G_SOURCE_CONTINUE;
}

void sl_manual_view_show(SlManualView *self, const SlManualPage *page, guint block) {
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  if (gtk_widget_get_focus_child(self->column))
    gtk_root_set_focus(root, GTK_WIDGET(self->scroller));
  sl_remove_children(self->column);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  self->page = page;
  self->target = block;
  self->marked = NULL;
  self->n_shown = 0;
  if (!self->filling)
    self->filling = gtk_widget_add_tick_callback(GTK_WIDGET(self), fill, NULL, NULL);
}

void sl_manual_view_show_failure(SlManualView *self, const GError *error) {
  gtk_box_append(GTK_BOX(self->column), sl_paragraph_new(_("The manual cannot be read"), "title-2"));
  gtk_box_append(GTK_BOX(self->column), sl_paragraph_new(error->message, "paragraph"));
}

static gboolean sl_manual_view_grab_focus(GtkWidget *widget) {
  gtk_root_set_focus(gtk_widget_get_root(widget), GTK_WIDGET(SL_MANUAL_VIEW(widget)->scroller));
  return TRUE;
}

static void sl_manual_view_finalize(GObject *object) {
  g_array_unref(SL_MANUAL_VIEW(object)->spans);
  G_OBJECT_CLASS(sl_manual_view_parent_class)->finalize(object);
}

static void sl_manual_view_class_init(SlManualViewClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = sl_manual_view_finalize;
  GTK_WIDGET_CLASS(klass)->grab_focus = sl_manual_view_grab_focus;
  GTK_WIDGET_CLASS(klass)->focus = sl_focus_children;
  link_signal = g_signal_new("link-followed", SL_TYPE_MANUAL_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void sl_manual_view_init(SlManualView *self) {
  self->spans = g_array_new(FALSE, FALSE, sizeof(int));
  self->column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "css-classes",
                              (const char *[]){"manual", NULL}, NULL);
  GtkWidget *clamp = g_object_new(ADW_TYPE_CLAMP, "child", self->column, "maximum-size", LINE_WIDTH,
                                  "tightening-threshold", LINE_WIDTH, NULL);
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", clamp, "scroll-to-focus", TRUE, NULL);
  self->scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "view");
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->scroller));
}

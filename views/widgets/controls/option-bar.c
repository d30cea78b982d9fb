#include "views/widgets/controls/option-bar.h"

#include "core/i18n.h"
#include "views/widgets/controls/option-control.h"

enum { MOST_IN_LINE = 4, SPACING = 10 };

/* Its children are the controls of the line, and then the menu's button. */
struct _SlOptionBar {
  GtkWidget parent;
  GtkWidget *more;
  GtkGrid *menu;
  guint n_options;
};

G_DEFINE_FINAL_TYPE(SlOptionBar, sl_option_bar, GTK_TYPE_WIDGET)

SlOptionBar *sl_option_bar_new(void) {
  return g_object_new(SL_TYPE_OPTION_BAR, "hexpand", TRUE, NULL);
}

void sl_option_bar_add(SlOptionBar *self, SlSelection *selection, const char *scope,
                       const SlOptionSpec *spec) {
  sl_option_grid_append(self->menu, spec, sl_option_control_new(selection, scope, spec));
  if (self->n_options++ >= MOST_IN_LINE)
    return;
  GtkWidget *item = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  if (spec->kind != SL_OPTION_FLAG) {
    GtkWidget *title = gtk_label_new(_(spec->title));
    gtk_widget_add_css_class(title, "dim-label");
    gtk_box_append(GTK_BOX(item), title);
  }
  gtk_box_append(GTK_BOX(item), sl_option_control_new(selection, scope, spec));
  gtk_widget_insert_before(item, GTK_WIDGET(self), self->more);
}

static int natural_size(GtkWidget *widget, GtkOrientation orientation) {
  int size;
  gtk_widget_measure(widget, orientation, -1, NULL, &size, NULL, NULL);
  return size;
}

static int width_of(GtkWidget *child) {
  return natural_size(child, GTK_ORIENTATION_HORIZONTAL);
}

static int line_width(SlOptionBar *self) {
  int width = 0;
  for (GtkWidget *item = self->more; (item = gtk_widget_get_prev_sibling(item));)
    width += width_of(item) + SPACING;
  return width;
}

static void sl_option_bar_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                  int *natural, int *minimum_baseline, int *natural_baseline) {
  SlOptionBar *self = SL_OPTION_BAR(widget);
  *minimum = *natural = 0;
  if (self->n_options && orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = width_of(self->more);
    *natural = *minimum + line_width(self);
  } else if (self->n_options) {
    for (GtkWidget *child = self->more; child; child = gtk_widget_get_prev_sibling(child))
      *minimum = *natural = MAX(*natural, natural_size(child, orientation));
  }
}

static void sl_option_bar_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  SlOptionBar *self = SL_OPTION_BAR(widget);
  gboolean needs_menu = self->n_options > MOST_IN_LINE || line_width(self) > width;
  int room = needs_menu ? width - width_of(self->more) : width, x = 0;
  gboolean fits = TRUE;
  for (GtkWidget *item = gtk_widget_get_first_child(widget); item != self->more;
       item = gtk_widget_get_next_sibling(item)) {
    fits = fits && x + width_of(item) + SPACING <= room;
    gtk_widget_set_child_visible(item, fits);
    if (!fits)
      continue;
    gtk_widget_size_allocate(item, &(GtkAllocation){x, 0, width_of(item), height}, -1);
    x += width_of(item) + SPACING;
  }
  gtk_widget_set_child_visible(self->more, needs_menu);
  if (needs_menu)
    gtk_widget_size_allocate(self->more, &(GtkAllocation){x, 0, width_of(self->more), height}, -1);
}

static void sl_option_bar_dispose(GObject *object) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(sl_option_bar_parent_class)->dispose(object);
}

static void sl_option_bar_class_init(SlOptionBarClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_option_bar_dispose;
  GTK_WIDGET_CLASS(klass)->measure = sl_option_bar_measure;
  GTK_WIDGET_CLASS(klass)->size_allocate = sl_option_bar_size_allocate;
}

static void sl_option_bar_init(SlOptionBar *self) {
  self->menu = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->menu), "form");
  self->more = g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("More"), "popover",
                            g_object_new(GTK_TYPE_POPOVER, "child", self->menu, NULL), "tooltip-text",
                            _("All options"), "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_set_parent(self->more, GTK_WIDGET(self));
}

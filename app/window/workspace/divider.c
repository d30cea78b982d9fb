#include "app/window/workspace/divider.h"

#include "app/window/workspace/layout.h"

struct _SlDivider {
  GtkWidget parent;
  SlSelection *selection;
  const char *option;
  int default_percent, room;
  gboolean is_placing;
};

G_DEFINE_FINAL_TYPE(SlDivider, sl_divider, GTK_TYPE_WIDGET)

static void keep_share(SlDivider *self, GParamSpec *position, GtkPaned *paned) {
  if (self->is_placing || !self->room || !self->selection)
    return;
  g_autofree char *percent = g_strdup_printf("%.0f", 100.0 * gtk_paned_get_position(paned) / self->room);
  sl_selection_set_option(self->selection, SL_SCOPE_WINDOW, self->option, percent);
}

void sl_divider_follow(SlDivider *self, SlSelection *selection, const char *option, int default_percent) {
  self->selection = g_object_ref(selection);
  self->option = option;
  self->default_percent = default_percent;
  g_signal_connect_object(gtk_widget_get_first_child(GTK_WIDGET(self)), "notify::position",
                          G_CALLBACK(keep_share), self, G_CONNECT_SWAPPED);
}

void sl_divider_move(SlDivider *self, int percent) {
  GtkPaned *paned = GTK_PANED(gtk_widget_get_first_child(GTK_WIDGET(self)));
  if (!gtk_widget_get_visible(gtk_paned_get_start_child(paned)) ||
      !gtk_widget_get_visible(gtk_paned_get_end_child(paned)))
    return;
  int least, most, wanted = gtk_paned_get_position(paned) + self->room * percent / 100;
  g_object_get(paned, "min-position", &least, "max-position", &most, NULL);
  gtk_paned_set_position(paned, CLAMP(wanted, least, most));
}

static void sl_divider_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  SlDivider *self = SL_DIVIDER(widget);
  GtkWidget *paned = gtk_widget_get_first_child(widget);
  int room =
      gtk_orientable_get_orientation(GTK_ORIENTABLE(paned)) == GTK_ORIENTATION_VERTICAL ? height : width;
  self->is_placing = TRUE;
  if (room != self->room) {
    gint64 percent = sl_options_get_integer(sl_selection_options(self->selection, SL_SCOPE_WINDOW),
                                            self->option, self->default_percent);
    self->room = room;
    gtk_paned_set_position(GTK_PANED(paned), room * (int)CLAMP(percent, 0, 100) / 100);
  }
  int least;
  gtk_widget_measure(paned, GTK_ORIENTATION_VERTICAL, width, &least, NULL, NULL, NULL);
  gtk_widget_allocate(paned, width, MAX(height, least), baseline, NULL);
  self->is_placing = FALSE;
}

static void sl_divider_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                               int *natural, int *minimum_baseline, int *natural_baseline) {
  gtk_widget_measure(gtk_widget_get_first_child(widget), orientation, for_size, minimum, natural, NULL, NULL);
}

static void sl_divider_dispose(GObject *object) {
  GtkWidget *paned = gtk_widget_get_first_child(GTK_WIDGET(object));
  g_clear_object(&SL_DIVIDER(object)->selection);
  g_clear_pointer(&paned, gtk_widget_unparent);
  G_OBJECT_CLASS(sl_divider_parent_class)->dispose(object);
}

static void sl_divider_class_init(SlDividerClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_divider_dispose;
  GTK_WIDGET_CLASS(klass)->measure = sl_divider_measure;
  GTK_WIDGET_CLASS(klass)->size_allocate = sl_divider_size_allocate;
}

static void sl_divider_init(SlDivider *self) {}

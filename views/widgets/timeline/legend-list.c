/* The whole legend as a list of check boxes: the strip below the rows has room for a few entries only. */
#include "views/widgets/timeline/timeline-private.h"

#include "core/i18n.h"

enum { MOST_ENTRIES = 300, TALLEST_LIST = 360, WIDEST_LABEL = 48 };

static void on_toggled(GObject *check, SlTimeline *self) {
  sl_timeline_run(self, g_object_get_data(check, "action"));
}

static GtkWidget *make_check(SlTimeline *self, const SlLegendEntry *entry) {
  g_autofree char *markup = g_markup_printf_escaped("<span foreground='#%06x'>██</span>  %s",
                                                    entry->colour & 0xffffff, entry->label);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign", 0.0F,
                                  "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", WIDEST_LABEL, NULL);
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, "active", !entry->is_dimmed, "name",
                                  entry->action, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_LABEL, entry->label, -1);
  g_object_set_data_full(G_OBJECT(check), "action", g_strdup(entry->action), g_free);
  g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), self);
  return check;
}

static void fill_list(SlTimeline *self, GtkBox *list) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  guint count = 0;
  const SlLegendEntry *entry = NULL;
  for (guint i = 0; picture && (entry = sl_legend_entry(picture->legend, i)); i++)
    if (entry->action && count++ < MOST_ENTRIES)
      gtk_box_append(list, make_check(self, entry));
  if (count == 0)
    gtk_box_append(list, gtk_label_new(_("Nothing here can be greyed out.")));
  else if (count > MOST_ENTRIES)
    gtk_box_append(list, gtk_label_new(_("Zoom in, or search, for the other regions.")));
}

static void make_popover(GtkMenuButton *button, gpointer timeline) {
  SlTimeline *self = timeline;
  GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  fill_list(self, GTK_BOX(list));
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", list, "scroll-to-focus", TRUE, NULL);
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER,
                   "propagate-natural-width", TRUE, "propagate-natural-height", TRUE, "max-content-height",
                   TALLEST_LIST, NULL);
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
  gtk_menu_button_set_popover(button, popover);
  sl_timeline_take_focus_after(self, GTK_POPOVER(popover));
}

GtkWidget *sl_timeline_legend_button_new(SlTimeline *self) {
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "name", "timeline-legend", "label", _("Legend"),
                                   "has-frame", FALSE, NULL);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_popover, self, NULL);
  return button;
}

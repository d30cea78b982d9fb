#include "app/window/rows.h"

#include "views/widgets/controls/flat-button.h"

GtkWidget *sl_icon_button_new(const char *icon, const char *title, GCallback clicked, gpointer data) {
  GtkWidget *button = sl_flat_button_new(icon, title);
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  g_signal_connect(button, "clicked", clicked, data);
  return button;
}

GtkWidget *sl_removable_row_new(const char *text, const char *removal, GCallback clicked, gpointer data) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  gtk_box_append(GTK_BOX(row),
                 g_object_new(GTK_TYPE_LABEL, "label", text, "tooltip-text", text, "xalign", 0.0F, "hexpand",
                              TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 40, NULL));
  gtk_box_append(GTK_BOX(row), sl_icon_button_new("window-close-symbolic", removal, clicked, data));
  return row;
}

AdwActionRow *sl_action_row_new(const char *title, const char *subtitle) {
  g_autofree char *title_markup = g_markup_escape_text(title, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text(subtitle ? subtitle : "", -1);
  return g_object_new(ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup, "title-lines",
                      1, "activatable", TRUE, NULL);
}

void sl_remove_children(GtkWidget *container) {
  GtkWidget *child;
  while ((child = gtk_widget_get_first_child(container)))
    if (GTK_IS_LIST_BOX(container))
      gtk_list_box_remove(GTK_LIST_BOX(container), child);
    else
      gtk_box_remove(GTK_BOX(container), child);
}

GtkWidget *sl_load_widget(const char *name) {
  g_autofree char *path = g_strdup_printf("/org/slackline/Slackline/ui/%s.ui", name);
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(path);
  GObject *root = gtk_builder_get_object(builder, "root");
  g_autoptr(GSList) parts = gtk_builder_get_objects(builder);
  for (GSList *part = parts; part; part = part->next)
    if (GTK_IS_BUILDABLE(part->data))
      g_object_set_data(root, gtk_buildable_get_buildable_id(part->data), part->data);
  if (!GTK_IS_WINDOW(root))
    g_object_force_floating(g_object_ref(root));
  return GTK_WIDGET(root);
}

gpointer sl_widget_part(GtkWidget *root, const char *id) {
  return g_object_get_data(G_OBJECT(root), id);
}

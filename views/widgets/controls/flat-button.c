#include "views/widgets/controls/flat-button.h"

GtkWidget *sl_flat_button_new(const char *icon, const char *title) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", title, "has-frame", FALSE, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  return button;
}

#include "views/widgets/controls/tab-order.h"

gboolean sl_focus_children(GtkWidget *widget, GtkDirectionType direction) {
  gboolean is_forward =
      direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_DOWN || direction == GTK_DIR_RIGHT;
  GtkWidget *child = gtk_widget_get_focus_child(widget);
  if (!child)
    child = is_forward ? gtk_widget_get_first_child(widget) : gtk_widget_get_last_child(widget);
  while (child && !(gtk_widget_get_mapped(child) && gtk_widget_child_focus(child, direction)))
    child = is_forward ? gtk_widget_get_next_sibling(child) : gtk_widget_get_prev_sibling(child);
  return child != NULL;
}

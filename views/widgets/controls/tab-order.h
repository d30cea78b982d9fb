/* For widgets that hand the focus on to a child when they are given it. */
#pragma once

#include <gtk/gtk.h>

/* Their class's `focus`. GTK's own gives them the focus as Tab passes, so that Tab skips their first children
 * and Shift+Tab never gets out. */
gboolean sl_focus_children(GtkWidget *widget, GtkDirectionType direction);

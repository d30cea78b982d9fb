/* A button that is only an icon. */
#pragma once

#include <gtk/gtk.h>

/* `title` is its tooltip and its accessible name. */
GtkWidget *sl_flat_button_new(const char *icon, const char *title);

#include "views/widgets/inspector/source-buffer.h"

#include <adwaita.h>

static void follow_style(GtkSourceBuffer *buffer) {
  gboolean is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  gtk_source_buffer_set_style_scheme(
      buffer, gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                         is_dark ? "Adwaita-dark" : "Adwaita"));
}

GtkSourceBuffer *sl_source_buffer_new(void) {
  GtkSourceBuffer *buffer = gtk_source_buffer_new(NULL);
  follow_style(buffer);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(follow_style), buffer,
                          G_CONNECT_SWAPPED);
  return buffer;
}

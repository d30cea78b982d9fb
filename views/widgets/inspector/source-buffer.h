/* A buffer for highlighted code. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Its colours follow the light or dark style of the desktop. */
GtkSourceBuffer *sl_source_buffer_new(void);

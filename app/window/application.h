/* The application: its command line, its shortcuts, and which window opens what. */
#pragma once

#include "app/window/window.h"

AdwApplication *sl_application_new(void);

/* Opens `paths` in `window` if that shows no trace, and otherwise in a new one. A trace that is open already
 * is brought to the front instead. Several archives or projects get a window each. See sl_keeper_new(). */
void sl_open_in_window(SlWindow *window, const char *const *paths, const SlOptions *open_options);
/* Its SlWindows, without those of single pages. Free the list. */
GList *sl_trace_windows(GtkApplication *application);

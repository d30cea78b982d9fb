/* Previews a view as a figure, and saves it, copies it or keeps it as a recipe. */
#pragma once

#include "app/window/window.h"

#define SL_TYPE_EXPORT_DIALOG (sl_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(SlExportDialog, sl_export_dialog, SL, EXPORT_DIALOG, AdwWindow)

/* Starts with the view of that name, or with the timeline where that has no figure. */
void sl_export_dialog_show(SlWindow *window, const char *view);

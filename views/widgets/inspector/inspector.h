/* The side pane that describes the selection's focus. Its source folder is the selection's option
 * "source-folder" of "inspector". */
#pragma once

#include "views/widgets/selection/selection.h"

#include <adwaita.h>

#define SL_TYPE_INSPECTOR (sl_inspector_get_type())
G_DECLARE_FINAL_TYPE(SlInspector, sl_inspector, SL, INSPECTOR, AdwBin)

/* Sources are also looked for beside `trace_path`, which may be NULL. */
GtkWidget *sl_inspector_new(SlSelection *selection, const char *trace_path);

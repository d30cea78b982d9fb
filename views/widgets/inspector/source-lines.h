/* Shows the lines of a call or a region in its source file, or asks for the folder that holds it.
 *
 * Signals:
 *   "folder-chosen" (const char *path) */
#pragma once

#include "views/inspection/inspection.h"

#include <adwaita.h>

#define SL_TYPE_SOURCE_LINES (sl_source_lines_get_type())
G_DECLARE_FINAL_TYPE(SlSourceLines, sl_source_lines, SL, SOURCE_LINES, AdwBin)

GtkWidget *sl_source_lines_new(void);
/* `path` and `text` are those of the inspection's file, or NULL where it was not found. `call_lines` are
 * those of sl_find_call_lines(). */
void sl_source_lines_show(SlSourceLines *self, const SlInspection *inspection, const char *path,
                          const char *text, const GArray *call_lines);

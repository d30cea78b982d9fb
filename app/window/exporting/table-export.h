/* A pane's whole table as CSV, written by the command line's writer in a job. */
#pragma once

#include "app/window/window.h"

/* `pane` may be NULL, and the user is then told that there is no table. */
void sl_table_export_copy(SlWindow *window, SlViewPane *pane);
/* Asks for the file. */
void sl_table_export_save(SlWindow *window, SlViewPane *pane);

/* Lets the user say what the columns of a table mean, beside its first rows. */
#pragma once

#include "app/window/window.h"

/* Gives the window's document the mapping that is remembered for its table, or asks where one is needed. */
void sl_import_dialog_follow(SlWindow *window);
void sl_import_dialog_show(SlWindow *window);
/* Before the window's document goes. */
void sl_import_dialog_drop(SlWindow *window);

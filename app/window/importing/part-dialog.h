/* Asks for a time range and processes, and reads only that part of the window's trace or of another. */
#pragma once

#include "app/window/window.h"

void sl_part_dialog_show(SlWindow *window);

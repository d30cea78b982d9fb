/* Help: the manual that came with the program, with its contents and a search. */
#pragma once

#include <adwaita.h>

#define SL_TYPE_MANUAL_WINDOW (sl_manual_window_get_type())
G_DECLARE_FINAL_TYPE(SlManualWindow, sl_manual_window, SL, MANUAL_WINDOW, AdwWindow)

/* Opens it, or raises the one that is open. */
void sl_manual_window_present(void);

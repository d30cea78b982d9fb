/* A page in a window of its own. It shares the selection and the actions of the trace's window. */
#pragma once

#include "app/window/workspace/page-stack.h"

#define SL_TYPE_PAGE_WINDOW (sl_page_window_get_type())
G_DECLARE_FINAL_TYPE(SlPageWindow, sl_page_window, SL, PAGE_WINDOW, AdwWindow)

/* Opens and closes them as the layout says. `actions` are those named "view.*". */
void sl_page_windows_follow(GtkApplicationWindow *owner, SlDocument *document, GActionGroup *actions);
/* Closes those of the selection, and leaves them in the layout. */
void sl_page_windows_drop(SlSelection *selection);
void sl_page_window_present(SlSelection *selection, const SlPage *page);

/* The one that the user works in. NULL while that is any other window. */
SlPageWindow *sl_page_window_in_use(void);
GtkWindow *sl_page_window_owner(SlPageWindow *self);
const SlPage *sl_page_window_page(SlPageWindow *self);
SlViewPane *sl_page_window_pane(SlPageWindow *self);

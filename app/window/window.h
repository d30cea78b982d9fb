/* A window shows one trace, or the welcome page while it has none. */
#pragma once

#include "app/window/document/keeper.h"
#include "app/window/workspace/workspace.h"

#define SL_TYPE_WINDOW (sl_window_get_type())
G_DECLARE_FINAL_TYPE(SlWindow, sl_window, SL, WINDOW, AdwApplicationWindow)

SlWindow *sl_window_new(GtkApplication *application);
/* The window that `widget` is in, or that its dialog or its page's window belongs to. */
SlWindow *sl_window_of(GtkWidget *widget);

/* Replaces what the window shows; sl_open_in_window() finds the right window first. See sl_keeper_new(). */
void sl_window_open(SlWindow *self, const char *const *paths, const SlOptions *open_options);
/* Goes back to the welcome page. */
void sl_window_close_trace(SlWindow *self);

/* NULL on the welcome page. */
SlKeeper *sl_window_keeper(SlWindow *self);
SlDocument *sl_window_document(SlWindow *self);
/* NULL until there is something to show. */
SlWorkspace *sl_window_workspace(SlWindow *self);

/* Shows plain text for a while. */
void sl_window_notify(SlWindow *self, const char *message);

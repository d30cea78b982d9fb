/* What a window shows of a trace: overview, timeline, pages and inspector. */
#pragma once

#include "app/window/findings/finding-bar.h"
#include "app/window/workspace/page-book.h"

#define SL_TYPE_WORKSPACE (sl_workspace_get_type())
G_DECLARE_FINAL_TYPE(SlWorkspace, sl_workspace, SL, WORKSPACE, AdwBin)

SlWorkspace *sl_workspace_new(SlDocument *document);
SlPageBook *sl_workspace_pages(SlWorkspace *self);
SlSelection *sl_workspace_selection(SlWorkspace *self);
SlFindingBar *sl_workspace_finding_bar(SlWorkspace *self);
/* Of the page that the user last worked in, in whichever window. NULL on a page that shows no view. */
SlViewPane *sl_workspace_pane(SlWorkspace *self);
/* The one between the timeline and the pages. */
void sl_workspace_move_divider(SlWorkspace *self, int percent);
/* Brings its window before that of a page, if the user is in one. */
void sl_workspace_raise(SlWorkspace *self);
/* These three bring the timeline back where it is put away. */
void sl_workspace_show_involved(SlWorkspace *self);
void sl_workspace_focus_timeline(SlWorkspace *self);
void sl_workspace_start_search(SlWorkspace *self);
/* TRUE unless the timeline is put away, or the user last worked in the pages. */
gboolean sl_workspace_is_at_timeline(SlWorkspace *self);

/* The window's options "pages-only" and "inspector", with their defaults for the trace and the window. */
gboolean sl_workspace_shows_pages_only(SlWorkspace *self);
gboolean sl_workspace_shows_inspector(SlWorkspace *self);

/* Which page is where, and which of its views it shows there. All of it is in the selection's options, so the
 * project keeps it, and the widgets only follow. A page may be in several spots at once. */
#pragma once

#include "app/window/workspace/pages.h"

/* The selection's options for the window itself. Setting "page" to a page's name turns to it. */
#define SL_SCOPE_WINDOW "window"

typedef enum {
  SL_SPOT_TABS,
  SL_SPOT_BESIDE,
  SL_SPOT_APART, /* In a window of its own, of which each page can have one. */
} SlSpot;

/* The page below the tabs, or the one beside it, which may be NULL. */
const SlPage *sl_layout_page(SlSelection *selection, SlSpot spot);
gboolean sl_layout_has(SlSelection *selection, SlSpot spot, const SlPage *page);
void sl_layout_put(SlSelection *selection, SlSpot spot, const SlPage *page);
/* There is always a page below the tabs: it gives way to another. */
void sl_layout_remove(SlSelection *selection, SlSpot spot, const SlPage *page);
/* The page takes its view along. */
void sl_layout_move(SlSelection *selection, const SlPage *page, SlSpot from, SlSpot to);

/* The scope whose option with a page's name holds the view that it shows in that spot. */
const char *sl_layout_views_scope(SlSpot spot);
const SlPaneSpec *sl_layout_pane(SlSelection *selection, SlSpot spot, const SlPage *page);

/* Of the page's own window. */
void sl_layout_get_size(SlSelection *selection, const SlPage *page, int *width, int *height);
void sl_layout_set_size(SlSelection *selection, const SlPage *page, int width, int height);

/* Shows the view of that name where its page is open, or else below the tabs. */
void sl_show_view(SlSelection *selection, const char *view);

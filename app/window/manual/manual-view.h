/* One page of the manual on screen.
 *
 * Signals:
 *   "link-followed" (const char *link)   one that leads to a page of the manual */
#pragma once

#include "app/window/manual/manual.h"

#include <adwaita.h>

#define SL_TYPE_MANUAL_VIEW (sl_manual_view_get_type())
G_DECLARE_FINAL_TYPE(SlManualView, sl_manual_view, SL, MANUAL_VIEW, AdwBin)

/* Scrolls to the block and marks it, unless it is SL_MANUAL_NO_BLOCK. `page` must last while it is shown. */
void sl_manual_view_show(SlManualView *self, const SlManualPage *page, guint block);
void sl_manual_view_show_failure(SlManualView *self, const GError *error);

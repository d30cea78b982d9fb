/* Shows the page that the layout has in one spot. A view's pane is made when it is first shown. */
#pragma once

#include "app/window/workspace/layout.h"
#include "views/widgets/pane/view-pane.h"

#define SL_TYPE_PAGE_STACK (sl_page_stack_get_type())
G_DECLARE_FINAL_TYPE(SlPageStack, sl_page_stack, SL, PAGE_STACK, AdwBin)

/* `page` is for SL_SPOT_APART, and otherwise NULL. */
SlPageStack *sl_page_stack_new(SlDocument *document, SlSpot spot, const SlPage *page);
/* NULL on a page that shows no view. */
SlViewPane *sl_page_stack_pane(SlPageStack *self);

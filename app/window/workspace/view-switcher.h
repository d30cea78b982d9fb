/* The buttons or the list in a pane's toolbar that lead to the other views of its page. */
#pragma once

#include "app/window/workspace/pages.h"

/* The choice goes to the option of `scope`, which is static, that has the page's name. */
GtkWidget *sl_view_switcher_new(SlSelection *selection, const char *scope, const SlPage *page,
                                const SlPaneSpec *shown);

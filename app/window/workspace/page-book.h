/* The pages below the timeline. A view's pane is made when it is first shown. */
#pragma once

#include "app/window/document/document.h"
#include "views/widgets/pane/view-pane.h"

/* The selection's options for the window itself. Setting "page" to a page's name turns to it. */
#define SL_SCOPE_WINDOW "window"

#define SL_TYPE_PAGE_BOOK (sl_page_book_get_type())
G_DECLARE_FINAL_TYPE(SlPageBook, sl_page_book, SL, PAGE_BOOK, AdwBin)

SlPageBook *sl_page_book_new(SlDocument *document);
/* NULL on a page that shows no view. */
SlViewPane *sl_page_book_pane(SlPageBook *self);
/* Turns to the page with that number and gives it the keyboard. */
void sl_page_book_turn(SlPageBook *self, guint index);
/* `step` is 1 or -1. The first page follows the last. */
void sl_page_book_turn_by(SlPageBook *self, int step);

/* Has the window of `selection` show the view of that name. */
void sl_show_view(SlSelection *selection, const char *view);

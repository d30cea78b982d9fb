/* The pages below the timeline: their tabs, the page that those turn to, and the one that stands beside it.
 */
#pragma once

#include "app/window/workspace/page-stack.h"

#define SL_TYPE_PAGE_BOOK (sl_page_book_get_type())
G_DECLARE_FINAL_TYPE(SlPageBook, sl_page_book, SL, PAGE_BOOK, AdwBin)

SlPageBook *sl_page_book_new(SlDocument *document);
/* Of the two, the one that the user last worked in. */
SlSpot sl_page_book_spot(SlPageBook *self);
/* The pane in that spot. NULL on a page that shows no view. */
SlViewPane *sl_page_book_pane(SlPageBook *self);
/* Gives the keyboard to the page there, if there is one. */
void sl_page_book_focus(SlPageBook *self, SlSpot spot);
/* Turns the tabs to the page with that number and gives it the keyboard. */
void sl_page_book_turn(SlPageBook *self, guint index);
/* Turns the page that the user last worked in. `step` is 1 or -1. The first page follows the last. */
void sl_page_book_turn_by(SlPageBook *self, int step);
void sl_page_book_move_divider(SlPageBook *self, int percent);

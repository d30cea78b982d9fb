/* When a menu or another popover closes, the keyboard goes back to where it was. GTK leaves it on the menu's
 * button, or, after a submenu, on a hidden item, where every key is lost. */
#pragma once

/* Holds for each window that is made from now on. */
void sl_return_focus_after_popovers(void);

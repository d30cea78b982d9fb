/* Which part of the window the user works in: what a command without a target is meant for. */
#pragma once

#include <gtk/gtk.h>

/* Sets `*last_used` to `part` whenever that is clicked or gets the keyboard. It must last as long as `part`.
 */
void sl_note_whereabouts(GtkWidget *part, GtkWidget **last_used);

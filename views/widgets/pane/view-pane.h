/* An SlView in the window: controls for its options, its table beside its figure, and its notes. It follows
 * the selection, and computes only while it is on screen. */
#pragma once

#include "views/widgets/pane/pane-spec.h"

#include <adwaita.h>

#define SL_TYPE_VIEW_PANE (sl_view_pane_get_type())
G_DECLARE_FINAL_TYPE(SlViewPane, sl_view_pane, SL, VIEW_PANE, AdwBin)

/* `spec` must be static. */
SlViewPane *sl_view_pane_new(SlSelection *selection, const SlPaneSpec *spec);
/* Puts a widget at the very start of its toolbar. */
void sl_view_pane_prepend_control(SlViewPane *self, GtkWidget *control);

const SlPaneSpec *sl_view_pane_spec(SlViewPane *self);
/* NULL while there is no table, or it is out of date. */
const SlTable *sl_view_pane_table(SlViewPane *self);

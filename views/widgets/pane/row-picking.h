/* What picking a row of a table, or a shape of a figure, does to the selection. */
#pragma once

#include "views/widgets/selection/selection.h"

typedef struct {
  SlSelection *selection;
  SlJob *job;
  gboolean is_picking; /* The change that the selection is announcing comes from here. */
} SlRowPicking;

void sl_row_picking_pick(SlRowPicking *self, const SlPlace *place, gboolean reveals);
/* Goes to the place in the timeline. For a total, which has no time, that is its longest call. */
void sl_row_picking_go(SlRowPicking *self, const SlPlace *place);
/* Gives up looking for that call: when something else is picked, and before `self` goes. */
void sl_row_picking_stop(SlRowPicking *self);

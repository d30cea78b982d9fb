/* The figure of the view "timelines": two runs that zoom and pan together. It keeps its range in that view's
 * options, and has the signals of a figure view. */
#pragma once

#include "views/widgets/pane/pane-spec.h"

#define SL_TYPE_PAIR_VIEW (sl_pair_view_get_type())
G_DECLARE_FINAL_TYPE(SlPairView, sl_pair_view, SL, PAIR_VIEW, GtkBox)

extern const SlOwnFigure sl_pair_figure;

/* One finding on the Summary page. */
#pragma once

#include "analysis/findings/diagnosis.h"
#include "views/widgets/selection/selection.h"

#include <adwaita.h>

/* The finding and the selection must outlive the row. */
GtkWidget *sl_finding_row_new(const SlFinding *finding, SlSelection *selection);

/* Keeps the finding in sight that Show Me has led away from, and steps to the others. Hidden until then. */
#pragma once

#include "analysis/findings/diagnosis.h"
#include "views/widgets/selection/selection.h"

#include <adwaita.h>

#define SL_TYPE_FINDING_BAR (sl_finding_bar_get_type())
G_DECLARE_FINAL_TYPE(SlFindingBar, sl_finding_bar, SL, FINDING_BAR, AdwBin)

SlFindingBar *sl_finding_bar_new(SlSelection *selection);
/* Shows one of the diagnosis's findings, and its evidence. */
void sl_finding_bar_show(SlFindingBar *self, SlDiagnosis *diagnosis, const SlFinding *finding);
/* Goes on by 1 or -1 in the order of the Summary, round at its ends, or with 0 back to the evidence. */
void sl_finding_bar_step(SlFindingBar *self, int step);
void sl_finding_bar_close(SlFindingBar *self);

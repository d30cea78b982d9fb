/* One card on the Summary page. */
#pragma once

#include "analysis/findings/diagnosis.h"
#include "views/widgets/selection/selection.h"

#include <adwaita.h>

/* For one of sl_findings_group(). The diagnosis and the selection must outlive the row. */
GtkWidget *sl_finding_row_new(const SlDiagnosis *diagnosis, const GPtrArray *group, SlSelection *selection);

/* What Show Me does. */
void sl_show_finding(SlSelection *selection, const SlFinding *finding);

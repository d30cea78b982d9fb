/* The figures of a report. One that cannot be drawn is replaced by the reason. */
#pragma once

#include "app/report/compose.h"

/* The family that the project exports in, or NULL. */
const char *sl_report_font(const SlReportSource *source);

/* The whole run where `place` is NULL. */
void sl_report_add_timeline(GArray *report, const SlReportSource *source, const SlPlace *place,
                            const char *caption);
void sl_report_add_efficiency(GArray *report, const SlReportSource *source);
/* The regions that take the most time, and the call tree. */
void sl_report_add_profile(GArray *report, const SlReportSource *source);
void sl_report_add_evidence(GArray *report, const SlReportSource *source, const SlFinding *finding);
void sl_report_add_recipe(GArray *report, const SlReportSource *source, const SlRecipe *recipe);

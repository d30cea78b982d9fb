/* The right-hand panel of a figure whose bars are by call path: the same time in stacked columns by process.
 */
#pragma once

#include "store/trace/trace.h"
#include "views/scene/scene.h"

typedef struct SlProcessChart SlProcessChart;

SlProcessChart *sl_process_chart_new(const SlTrace *trace, guint n_series);
void sl_process_chart_free(SlProcessChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlProcessChart, sl_process_chart_free)

/* Adds to the column of the place's process, which leads to the place that adds most. */
void sl_process_chart_add(SlProcessChart *chart, guint series, double ticks, const SlPlace *place);
/* Takes its panel, and a heading for the rest, off `area`. Does nothing where there is one process only. */
void sl_process_chart_draw(const SlProcessChart *chart, const char *title, const SlColour *colours,
                           SlScene *scene, SlRect *area);

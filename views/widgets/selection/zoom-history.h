/* The ranges that the timeline has shown, to go back and forth among. */
#pragma once

#include "store/trace/ticks.h"

typedef struct SlZoomHistory SlZoomHistory;

SlZoomHistory *sl_zoom_history_new(void);
void sl_zoom_history_free(SlZoomHistory *history);

/* Adds `shown` to the past, and forgets the future. */
void sl_zoom_history_remember(SlZoomHistory *history, SlRange shown);
/* `step` is -1 for back and 1 for forward. Entries equal to `shown` would go nowhere, and are passed over. */
gboolean sl_zoom_history_can_travel(const SlZoomHistory *history, SlRange shown, int step);
/* The range to show next: `shown` where there is none. */
SlRange sl_zoom_history_travel(SlZoomHistory *history, SlRange shown, int step);

/* The whole state of a timeline but its time range, as options. */
#pragma once

#include "core/options.h"
#include "store/trace/trace.h"

extern const SlOptionSpec sl_timeline_options[];
extern const SlChoice sl_timeline_colourings[];

/* The first of sl_timeline_colourings. The others belong to layers. */
typedef enum {
  SL_COLOUR_BY_REGION,
  SL_COLOUR_BY_ACTIVITY,
  SL_COLOUR_BY_PATTERN,
  SL_COLOUR_BY_COUNTER,
  SL_COLOUR_BY_LAYER,
} SlColouring;

/* The counters to draw. Where none is named, a heat map or a trace without calls takes the first. */
GStrv sl_timeline_counter_names(const SlTrace *trace, const SlOptions *options);

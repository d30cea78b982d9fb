/* A flat profile of the calls that have a certain argument, split by its value. */
#pragma once

#include "store/trace/filter.h"
#include "store/trace/place.h"

typedef struct {
  guint32 region;
  char *value;
  guint64 visits; /* Counted where they are entered; times are clipped to the filter. */
  SlTicks inclusive, exclusive;
  SlTicks on_gpu; /* The whole length of the work that these visits launch. */
  SlPlace longest;
} SlSplitRow;

/* SlSplitRow, the most inclusive time first. For workers. Fails with SL_ERROR_NOT_MEASURABLE where no call
 * has such an argument, and then names those that there are. */
GArray *sl_profile_split(const SlTrace *trace, const SlFilter *filter, const char *argument, SlJob *job,
                         GError **error);

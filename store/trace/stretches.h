/* A union of ranges that tells how much of any range it covers: a GArray of SlStretch. */
#pragma once

#include "store/trace/ticks.h"

typedef struct {
  SlRange range;
  SlTicks before; /* The length of all earlier ones. */
} SlStretch;

GArray *sl_stretches_new(void);
/* Ranges come in the order of their starts. */
void sl_stretches_add(GArray *stretches, SlRange range);
/* Costs two binary searches. `stretches` may be NULL. */
SlTicks sl_stretches_within(const GArray *stretches, SlRange range);

/* The `index`-th of `count` parts that tile `range`, and differ by a tick at most. */
SlRange sl_range_part(SlRange range, guint index, guint count);

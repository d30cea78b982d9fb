/* Time stays in integer ticks until it is shown: epoch nanoseconds do not fit a double. */
#pragma once

#include <glib.h>

typedef gint64 SlTicks;

/* From `from` up to, but without, `to`. */
typedef struct {
  SlTicks from, to;
} SlRange;

#define SL_NO_TIME G_MININT64
#define SL_ALL_TIME ((SlRange){G_MININT64, G_MAXINT64})
/* A span that any time widens. */
#define SL_NO_SPAN ((SlRange){G_MAXINT64, G_MININT64})
/* An index or id that refers to nothing. */
#define SL_NONE G_MAXUINT32

static inline SlTicks sl_range_length(SlRange range) {
  return range.to > range.from ? range.to - range.from : 0;
}

static inline SlRange sl_range_intersect(SlRange a, SlRange b) {
  return (SlRange){MAX(a.from, b.from), MIN(a.to, b.to)};
}

static inline SlRange sl_span_union(SlRange a, SlRange b) {
  return (SlRange){MIN(a.from, b.from), MAX(a.to, b.to)};
}

static inline gboolean sl_range_equal(SlRange a, SlRange b) {
  return a.from == b.from && a.to == b.to;
}

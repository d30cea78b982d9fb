/* A marker is a short run of calls that occurs once in every step of a loop, whatever else a step does. */
#pragma once

#include "analysis/loops/sequence.h"

/* Of a loop's time, at least this share is in iterations that are comparable to the median one. */
#define SL_LEAST_COMPARABLE_SHARE 0.2

static inline gboolean sl_is_comparable(SlTicks time, SlTicks median) {
  return time / 3 <= median && median / 3 <= time;
}

typedef struct {
  guint position, length;             /* Of one of its occurrences in the sequence. */
  guint usual_position, usual_length; /* The most common stretch from one occurrence to the next. */
  SlTicks typical;                    /* The median time from one occurrence to the next. */
  double steps;                       /* How many steps it marks, estimated in a very long sequence. */
  double merit;                       /* Against other markers of the same period. */
  double regularity;                  /* The share of the steps that are the usual one. */
  double evenness;                    /* The share of the steps that take much the typical time. */
  gboolean is_erratic;                /* Even the usual steps have most of their time in a few. */
  gboolean is_loose; /* No step is usual, as round an inner loop whose length varies. Never the main one. */
  gboolean is_light; /* Loose only because its usual steps have little of the time. */
  double span;       /* The ticks that they take. */
} SlMarker;

/* An array of SlMarker: the best for each period that the symbols have, the main one first. With
 * `by_time_alone`, steps need not make the same calls, but must be many and take much the same time. */
GArray *sl_markers_find(const GArray *sequence, const guint64 *symbols, gboolean by_time_alone);

/* An array of guint: where the marker's steps have it. */
GArray *sl_marker_positions(const GArray *sequence, const guint64 *symbols, const SlMarker *marker);

/* Small numerical helpers. */
#pragma once

#include <glib.h>
#include <math.h>

/* NaN, which is shown as not measured, unless `below` is positive. */
static inline double sl_ratio(double above, double below) {
  return below > 0 ? above / below : NAN;
}

/* Scrambles `value`, so that sums of results make a hash of a set. Never maps two values to one. */
static inline guint64 sl_scramble(guint64 value) {
  value = (value + 1) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  value = (value ^ value >> 31) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
  return value ^ value >> 32;
}

/* The value that `share` of the others lie below. Reorders `values`; NaN if there are none. Linear time. */
double sl_quantile(double *values, gsize count, double share);

static inline double sl_median(double *values, gsize count) {
  return sl_quantile(values, count, 0.5);
}

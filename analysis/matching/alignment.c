#include "analysis/matching/alignment.h"

/* The share of the first operations that hold all members at once. */
static double rate_agreement(const SlTimedSeries *series, const guint32 *skips) {
  guint32 count = SL_MOST_ALIGNED, n_agreeing = 0;
  for (guint32 member = 0; member < series->n_members; member++)
    count = MIN(count, MIN(series->lengths[member], SL_MOST_ALIGNED) - (skips ? skips[member] : 0));
  for (guint32 position = 0; position < count; position++) {
    SlRange shared = SL_ALL_TIME;
    for (guint32 member = 0; member < series->n_members; member++)
      shared = sl_range_intersect(
          shared, series->range(member, position + (skips ? skips[member] : 0), series->data));
    n_agreeing += shared.from <= shared.to;
  }
  return count > 0 ? (double)n_agreeing / count : 0;
}

gboolean sl_align_series(const SlTimedSeries *series, guint32 *skips) {
  SlTicks last_start = SL_NO_TIME;
  for (guint32 member = 0; member < series->n_members; member++)
    if (series->lengths[member] > 0)
      last_start = MAX(last_start, series->range(member, 0, series->data).from);
  gboolean has_skips = FALSE;
  for (guint32 member = 0; member < series->n_members; member++) {
    guint32 count = MIN(series->lengths[member], SL_MOST_ALIGNED);
    for (skips[member] = 0;
         skips[member] < count && series->range(member, skips[member], series->data).to < last_start;)
      skips[member]++;
    has_skips |= skips[member] > 0;
  }
  if (has_skips && rate_agreement(series, skips) > rate_agreement(series, NULL) + 0.5)
    return TRUE;
  memset(skips, 0, series->n_members * sizeof *skips);
  return FALSE;
}

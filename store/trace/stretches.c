#include "store/trace/stretches.h"

#include "core/order.h"

GArray *sl_stretches_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(SlStretch));
}

void sl_stretches_add(GArray *stretches, SlRange range) {
  SlStretch *last = stretches->len > 0 ? &g_array_index(stretches, SlStretch, stretches->len - 1) : NULL;
  if (last && range.from <= last->range.to)
    last->range.to = MAX(last->range.to, range.to);
  else
    g_array_append_vals(stretches,
                        &(SlStretch){range, last ? last->before + sl_range_length(last->range) : 0}, 1);
}

static SlTicks time_before(const GArray *stretches, SlTicks time) {
  const SlStretch *all = (const SlStretch *)stretches->data;
  guint32 after = SL_FIRST_WHERE(i, 0, stretches->len, all[i].range.from > time);
  return after > 0 ? all[after - 1].before + MIN(time, all[after - 1].range.to) - all[after - 1].range.from
                   : 0;
}

SlTicks sl_stretches_within(const GArray *stretches, SlRange range) {
  return stretches && range.from < range.to
             ? time_before(stretches, range.to) - time_before(stretches, range.from)
             : 0;
}

static SlTicks edge_of_part(SlRange range, guint index, guint count) {
  SlTicks length = sl_range_length(range);
  return range.from + length / count * index + length % count * index / count;
}

SlRange sl_range_part(SlRange range, guint index, guint count) {
  return (SlRange){edge_of_part(range, index, count), edge_of_part(range, index + 1, count)};
}

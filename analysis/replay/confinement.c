#include "analysis/replay/confinement.h"

#include "core/order.h"

struct SlConfinement {
  const SlTrace *trace;
  const SlWorkClock *clock;
  const SlFilter *filter;
  GPtrArray *gains; /* For each thread and each of its windows, what the clock has gained before that. */
};

static SlTicks gain_within(const SlConfinement *confinement, guint32 thread, SlRange range) {
  range = sl_range_intersect(range, confinement->trace->threads[thread].span);
  return sl_work_clock_elapsed(confinement->clock, thread, range) - sl_range_length(range);
}

SlConfinement *sl_confinement_new(const SlTrace *trace, const SlWorkClock *clock, const SlFilter *filter) {
  SlConfinement *confinement = g_new(SlConfinement, 1);
  *confinement = (SlConfinement){trace, clock, filter, g_ptr_array_new_with_free_func(g_free)};
  for (guint32 thread = 0; thread < trace->n_threads; thread++) {
    guint count = 0;
    const SlRange *windows = sl_filter_windows(filter, &trace->threads[thread], &count);
    SlTicks *gains = g_new0(SlTicks, count + 1);
    for (guint i = 0; i < count; i++)
      gains[i + 1] = gains[i] + gain_within(confinement, thread, windows[i]);
    g_ptr_array_add(confinement->gains, gains);
  }
  return confinement;
}

void sl_confinement_free(SlConfinement *confinement) {
  g_ptr_array_unref(confinement->gains);
  g_free(confinement);
}

SlTicks sl_confinement_read(const SlConfinement *confinement, guint32 thread, SlTicks time) {
  guint count = 0;
  const SlRange *windows =
      sl_filter_windows(confinement->filter, &confinement->trace->threads[thread], &count);
  guint next = SL_FIRST_WHERE(i, 0, count, windows[i].to > time);
  return time + ((const SlTicks *)confinement->gains->pdata[thread])[next] +
         (next < count ? gain_within(confinement, thread, (SlRange){windows[next].from, time}) : 0);
}

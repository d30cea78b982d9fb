#include "analysis/counters/modes.h"

/* Steps spread over each series are enough to tell, and keep the cost apart from the number of readings. */
enum { MOST_STEPS_TRIED = 8192, CHANGES_PER_FALL = 100 };

typedef struct {
  guint64 changes, falls, falling_series;
} Evidence;

static void try_series(Evidence *evidence, const SlCounterValue *values, guint64 count) {
  guint64 stride = count / MOST_STEPS_TRIED + 1, falls_before = evidence->falls;
  for (guint64 i = stride; i < count; i += stride) {
    evidence->changes += values[i].value != values[i - stride].value;
    evidence->falls += values[i].value < values[i - stride].value;
  }
  evidence->falling_series += evidence->falls > falls_before;
}

static gpointer find_modes(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  GArray *counters = g_array_copy(trace->definitions->counters);
  g_autofree Evidence *evidence = g_new0(Evidence, counters->len);
  for (guint32 process = 0; process < trace->n_processes; process++) {
    const SlRecords *records = sl_process_records(&trace->processes[process]);
    for (gsize i = 0; i < records->n_counter_series; i++) {
      const SlCounterSeries *series = &records->counter_series[i];
      try_series(&evidence[series->counter], records->counter_values + series->first, series->count);
    }
  }
  for (guint i = 0; i < counters->len; i++) {
    SlCounter *counter = &g_array_index(counters, SlCounter, i);
    if (counter->mode == SL_COUNTER_ACCUMULATED && evidence[i].falls > evidence[i].falling_series &&
        evidence[i].falls * CHANGES_PER_FALL > evidence[i].changes)
      counter->mode = SL_COUNTER_ABSOLUTE;
  }
  return counters;
}

const SlCounter *sl_trace_counter(const SlTrace *trace, guint32 counter) {
  static const SlAnalysis modes = {find_modes, (GDestroyNotify)g_array_unref};
  const GArray *counters = sl_trace_analyse(trace, &modes, NULL, NULL, NULL);
  return &g_array_index(counters, SlCounter, counter);
}

gboolean sl_counter_is_misdeclared(const SlTrace *trace, guint32 counter) {
  return sl_trace_counter(trace, counter)->mode !=
         g_array_index(trace->definitions->counters, SlCounter, counter).mode;
}

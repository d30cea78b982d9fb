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

/* Score-P's x86_energy plugin declares its running totals as changes. True changes go up and down. */
static SlCounterMode mode_of_energy(const SlCounter *counter, const Evidence *evidence) {
  enum { CHANGES_PER_WRAP = 4, TELLING_RISES = 32 };
  if (counter->mode == SL_COUNTER_RELATIVE) {
    gboolean is_suspect = g_regex_match_simple("x86_energy/|RAPL.* \\w+\\[\\d+\\]$", counter->name, 0, 0);
    gboolean only_rises = evidence->falls == 0 && evidence->changes >= (is_suspect ? 2 : TELLING_RISES);
    return only_rises ? SL_COUNTER_ACCUMULATED : SL_COUNTER_RELATIVE;
  }
  gboolean is_total =
      evidence->falls * CHANGES_PER_WRAP < evidence->changes ||
      (counter->mode == SL_COUNTER_ACCUMULATED && evidence->falls == evidence->falling_series);
  return is_total ? SL_COUNTER_ACCUMULATED : SL_COUNTER_ABSOLUTE;
}

static SlCounterMode true_mode(const SlCounter *counter, SlMeterKind meter, const Evidence *evidence) {
  if (meter.scale != 0)
    return meter.is_power ? SL_COUNTER_ABSOLUTE : mode_of_energy(counter, evidence);
  gboolean often_falls =
      evidence->falls > evidence->falling_series && evidence->falls * CHANGES_PER_FALL > evidence->changes;
  return counter->mode == SL_COUNTER_ACCUMULATED && often_falls ? SL_COUNTER_ABSOLUTE : counter->mode;
}

typedef struct {
  GArray *counters;
  SlMeterKind *meters;
} Modes;

static void free_modes(gpointer data) {
  Modes *modes = data;
  g_array_unref(modes->counters);
  g_free(modes->meters);
  g_free(modes);
}

static gpointer find_modes(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  GArray *counters = g_array_copy(trace->definitions->counters);
  g_autofree Evidence *evidence = g_new0(Evidence, counters->len);
  for (const SlProcess *process = trace->processes; process < trace->processes + trace->n_processes;
       process++)
    for (gsize i = 0; i < process->counts.counter_series; i++) {
      const SlRecords *records = sl_process_records(process);
      const SlCounterSeries *series = &records->counter_series[i];
      try_series(&evidence[series->counter], records->counter_values + series->first, series->count);
    }
  Modes *modes = g_new(Modes, 1);
  *modes = (Modes){counters, g_new(SlMeterKind, counters->len)};
  for (guint i = 0; i < counters->len; i++) {
    SlCounter *counter = &g_array_index(counters, SlCounter, i);
    modes->meters[i] = sl_meter_kind_of(counter);
    counter->mode = true_mode(counter, modes->meters[i], &evidence[i]);
  }
  return modes;
}

static const Modes *get_modes(const SlTrace *trace) {
  static const SlAnalysis analysis = {find_modes, free_modes};
  return sl_trace_analyse(trace, &analysis, NULL, NULL, NULL);
}

const GArray *sl_trace_counters(const SlTrace *trace) {
  return get_modes(trace)->counters;
}

const SlCounter *sl_trace_counter(const SlTrace *trace, guint32 counter) {
  return &g_array_index(sl_trace_counters(trace), SlCounter, counter);
}

SlMeterKind sl_trace_meter_kind(const SlTrace *trace, guint32 counter) {
  return get_modes(trace)->meters[counter];
}

gboolean sl_counter_is_misdeclared(const SlTrace *trace, guint32 counter) {
  return sl_trace_counter(trace, counter)->mode !=
         g_array_index(trace->definitions->counters, SlCounter, counter).mode;
}

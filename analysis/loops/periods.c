#include "analysis/loops/periods.h"

#include "analysis/loops/numbered.h"

#include "analysis/loops/main-period.h"
#include "analysis/loops/stays.h"
#include "analysis/loops/steps.h"
#include "core/statistics.h"

#include <math.h>

static const SlMarker *marker_of(const SlPeriods *periods, guint index) {
  return &g_array_index(periods->markers, SlMarker, index);
}

typedef enum {
  BY_CALLS,
  BY_SEVERAL_CALLS, /* Without partners, the sends to all neighbours would pass for steps of one call. */
  BY_TIME,
} Evidence;

/* Takes `symbols`, and keeps them if their main period has at least `fewest` steps. */
static gboolean try_symbols(SlPeriods *periods, guint64 *symbols, Evidence evidence, double fewest) {
  g_autofree guint64 *owned = symbols;
  g_autoptr(GArray) markers = sl_markers_find(periods->sequence, symbols, evidence == BY_TIME);
  if (markers->len == 0 || g_array_index(markers, SlMarker, 0).steps < fewest ||
      (evidence == BY_SEVERAL_CALLS && g_array_index(markers, SlMarker, 0).usual_length == 1))
    return FALSE;
  g_free(periods->symbols);
  g_array_unref(periods->markers);
  periods->symbols = g_steal_pointer(&owned);
  periods->markers = g_steal_pointer(&markers);
  return TRUE;
}

/* Two ranks exchange with their only neighbour several times a step, so the calls alone look like several
 * steps. But most of those hold no computation. Returns the pause that marks a true step, or 0. */
static SlTicks find_telling_pause(const SlPeriods *periods, const SlMarker *marker) {
  g_autoptr(GArray) array = sl_marker_positions(periods->sequence, periods->symbols, marker);
  const guint *positions = (const guint *)array->data;
  g_autofree double *pauses = g_new0(double, array->len);
  double total = 0;
  guint count = 0;
  for (guint step = 0; step + 1 < array->len; step++) {
    if (positions[step + 1] - positions[step] != marker->usual_length)
      continue;
    for (guint i = positions[step] + 1; i <= positions[step + 1]; i++)
      pauses[count] += (double)sl_sequence_pause(periods->sequence, i);
    total += pauses[count++];
  }
  double mean = total / count;
  gboolean is_telling = count > 0 && mean * 4 > (double)marker->typical &&
                        sl_quantile(pauses, count, 0.4) * 5 < mean && sl_quantile(pauses, count, 0.95) > mean;
  return is_telling ? (SlTicks)(mean / 2) : 0;
}

static void tell_apart_by_pauses(SlPeriods *periods) {
  const SlMarker *chosen = marker_of(periods, 0), *finest = sl_markers_finest(periods->markers);
  SlTicks pause = find_telling_pause(periods, finest);
  if (pause == 0)
    return;
  guint64 *symbols = g_memdup2(periods->symbols, periods->sequence->len * sizeof *symbols);
  for (guint i = 1; i < periods->sequence->len; i++)
    if (sl_sequence_pause(periods->sequence, i) > pause)
      symbols[i] = sl_scramble(symbols[i]);
  try_symbols(periods, symbols, BY_CALLS, chosen == finest ? 0 : 1.5 * chosen->steps);
}

SlPeriods *sl_periods_find(const SlThread *thread, const guint8 *parts) {
  SlPeriods *periods = g_new0(SlPeriods, 1);
  periods->thread = thread;
  periods->sequence = sl_sequence_read(thread, parts);
  periods->markers = g_array_new(FALSE, FALSE, sizeof(SlMarker));
  if (try_symbols(periods, sl_sequence_symbols(thread, periods->sequence, TRUE), BY_CALLS, 0) ||
      try_symbols(periods, sl_sequence_symbols(thread, periods->sequence, FALSE), BY_SEVERAL_CALLS, 0))
    tell_apart_by_pauses(periods);
  else
    try_symbols(periods, sl_sequence_symbols(thread, periods->sequence, FALSE), BY_TIME, 0);
  return periods;
}

/* Chance also breaks one function's time into stays, but of any length. It does not make two take turns. */
static gboolean is_beyond_chance(const SlPeriods *periods, const SlMarker *marker) {
  const guint64 *usual = periods->symbols + marker->usual_position;
  gboolean takes_turns = FALSE;
  for (guint i = 1; i < marker->usual_length; i++)
    takes_turns |= usual[i] != usual[0];
  return !marker->is_loose &&
         ((marker->steps >= 8 && marker->evenness >= 0.75) || (takes_turns && marker->regularity >= 0.8));
}

SlPeriods *sl_periods_find_in_samples(const SlTrace *trace, const SlThread *thread, guint32 holder) {
  SlPeriods *periods = g_new0(SlPeriods, 1);
  g_autoptr(GArray) in_work = NULL;
  periods->thread = thread;
  periods->sequence = sl_stays_read(trace, thread, holder, &in_work);
  periods->symbols = sl_sequence_symbols(thread, in_work, FALSE);
  /* Time comes first, since a step that lacks a stay is still a step. */
  for (int by_time = TRUE; by_time >= FALSE && (!periods->markers || periods->markers->len == 0); by_time--) {
    g_clear_pointer(&periods->markers, g_array_unref);
    periods->markers = sl_markers_find(in_work, periods->symbols, by_time);
    for (guint i = periods->markers->len; i-- > 0;)
      if (!is_beyond_chance(periods, marker_of(periods, i)))
        g_array_remove_index(periods->markers, i);
  }
  return periods;
}

void sl_periods_free(SlPeriods *periods) {
  g_array_unref(periods->sequence);
  g_array_unref(periods->markers);
  g_free(periods->symbols);
  g_free(periods);
}

SlLoopRow sl_periods_cut(const SlPeriods *periods, guint index) {
  SlLoopRow row = {.thread = periods->thread->number};
  sl_steps_cut(periods->thread, periods->sequence, periods->symbols, marker_of(periods, index), &row);
  return row;
}

guint sl_periods_nearest(const SlPeriods *periods, guint32 count) {
  guint nearest = 0;
  double least = log(1.5);
  for (guint i = 0; i < periods->markers->len; i++) {
    double distance = fabs(log(marker_of(periods, i)->steps / count));
    if (distance < least) {
      least = distance;
      nearest = i;
    }
  }
  return nearest;
}

void sl_loop_row_clear(SlLoopRow *row) {
  g_clear_pointer(&row->ranges, g_free);
  g_clear_pointer(&row->changes, g_free);
}

const SlThread *sl_loop_thread(const SlTrace *trace, const SlProcess *process, gboolean busiest) {
  const SlThread *numbered = busiest ? NULL : sl_numbered_thread(trace, process, NULL);
  if (numbered)
    return numbered;
  const SlThread *chosen = process->n_threads > 0 ? &process->threads[0] : NULL;
  for (guint32 i = 1; busiest && i < process->n_threads; i++)
    if (process->threads[i].kind != SL_THREAD_LABELS &&
        process->threads[i].lanes[0].n_changes > chosen->lanes[0].n_changes)
      chosen = &process->threads[i];
  return chosen;
}

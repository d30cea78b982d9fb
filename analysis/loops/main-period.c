#include "analysis/loops/main-period.h"

#include "core/order.h"
#include "core/statistics.h"

#include <math.h>

enum { MOST_COMPARED_STEPS = 2000 };

/* A coarser period has at least this many steps of a finer one in each of its own. */
static const double fewest_stages = 1.8;

typedef struct {
  const GArray *sequence;
  const guint64 *symbols;
} Calls;

static SlMarker *marker_at(const GArray *markers, guint index) {
  return &g_array_index(markers, SlMarker, index);
}

static guint count_in_usual_step(const Calls *calls, const SlMarker *marker, guint64 symbol) {
  guint count = 0;
  for (guint i = 0; i < marker->usual_length; i++)
    count += calls->symbols[marker->usual_position + i] == symbol;
  return count;
}

/* TRUE if the fine steps differ by more than extra calls: one of the usual calls is not in all of them. */
static gboolean lacks_usual_calls(const Calls *calls, const SlMarker *fine, const SlMarker *coarse,
                                  double stages) {
  for (guint i = 0; i < MIN(fine->usual_length, MOST_COMPARED_STEPS); i++)
    if (count_in_usual_step(calls, coarse, calls->symbols[fine->usual_position + i]) < stages - 0.5)
      return TRUE;
  return FALSE;
}

/* TRUE if a coarse step holds a second loop of much the same length and pace, as with sweeps in two
 * directions. */
static gboolean has_sibling_loop(const Calls *calls, const SlMarker *fine, const SlMarker *coarse,
                                 double stages) {
  g_autoptr(GHashTable) last_seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) returns = g_hash_table_new(NULL, NULL);
  for (guint i = coarse->usual_position; i < coarse->usual_position + coarse->usual_length; i++) {
    gpointer symbol = GSIZE_TO_POINTER(calls->symbols[i]);
    const SlElement *now = sl_sequence_element(calls->sequence, i),
                    *last = g_hash_table_lookup(last_seen, symbol);
    g_hash_table_insert(last_seen, symbol, (gpointer)now);
    if (!last || !sl_is_comparable(now->range.from - last->range.from, fine->typical))
      continue;
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(returns, symbol)) + 1;
    g_hash_table_insert(returns, symbol, GUINT_TO_POINTER(count));
    if (count == MAX(3, (guint)(stages / 2)) && count_in_usual_step(calls, fine, calls->symbols[i]) == 0)
      return TRUE;
  }
  return FALSE;
}

/* What most differences between values that lie `lag` apart exceed. */
static double difference_at(const double *values, guint count, guint lag) {
  g_autofree double *differences = g_new(double, count);
  for (guint i = lag; i < count; i++)
    differences[i - lag] = fabs(values[i] - values[i - lag]);
  return sl_quantile(differences, count - lag, 0.4);
}

/* TRUE if neighbouring steps take very different times, and those `stages` apart much the same. */
static gboolean times_recur(const Calls *calls, const SlMarker *fine, guint stages) {
  g_autoptr(GArray) array = sl_marker_positions(calls->sequence, calls->symbols, fine);
  guint count = MIN(array->len - 1, MOST_COMPARED_STEPS);
  if (count < 2 * stages)
    return FALSE;
  const guint *positions = &g_array_index(array, guint, (array->len - 1 - count) / 2);
  g_autofree double *logarithms = g_new(double, count);
  for (guint i = 0; i < count; i++)
    logarithms[i] = log1p((double)(sl_sequence_element(calls->sequence, positions[i + 1])->range.from -
                                   sl_sequence_element(calls->sequence, positions[i])->range.from));
  return difference_at(logarithms, count, 1) > fmax(log(1.5), 3 * difference_at(logarithms, count, stages));
}

/* TRUE if the steps of `fine` are only stages of those of `coarse`. */
static gboolean is_stage_of(const Calls *calls, const SlMarker *fine, const SlMarker *coarse) {
  double stages = fine->steps / coarse->steps;
  if (stages < fewest_stages || coarse->is_erratic)
    return FALSE;
  if (fine->is_erratic)
    return TRUE;
  if (stages < 3.3 && coarse->regularity > fine->regularity &&
      (fine->usual_length == 1 || fine->evenness < 0.6 || lacks_usual_calls(calls, fine, coarse, stages)))
    return TRUE;
  return has_sibling_loop(calls, fine, coarse, stages) || times_recur(calls, fine, (guint)lround(stages));
}

static double least_span(const GArray *markers) {
  double longest = 0;
  for (guint i = 0; i < markers->len; i++)
    longest = MAX(longest, marker_at(markers, i)->is_loose ? 0 : marker_at(markers, i)->span);
  return 0.6 * longest;
}

const SlMarker *sl_markers_finest(const GArray *markers) {
  const SlMarker *finest = marker_at(markers, 0);
  double least = least_span(markers);
  for (guint i = 1; i < markers->len; i++)
    if (!marker_at(markers, i)->is_loose && marker_at(markers, i)->span >= least &&
        marker_at(markers, i)->steps > finest->steps)
      finest = marker_at(markers, i);
  return finest;
}

static gboolean adds_period(const GArray *markers, const SlMarker *loose) {
  for (guint i = 1; i < markers->len; i++)
    if (!marker_at(markers, i)->is_loose && fabs(log(marker_at(markers, i)->steps / loose->steps)) < log(1.3))
      return FALSE;
  double ratio = marker_at(markers, 0)->steps / loose->steps;
  return (loose->is_light ? 1 / ratio : ratio) >= fewest_stages && loose->span >= least_span(markers);
}

static void drop_loose(GArray *markers, gboolean has_main) {
  gboolean may_keep[] = {has_main, has_main}; /* A coarser one, and a light one. */
  for (guint i = 0; i < markers->len;) {
    const SlMarker *marker = marker_at(markers, i);
    if (marker->is_loose && !(may_keep[marker->is_light] && adds_period(markers, marker))) {
      g_array_remove_index(markers, i);
    } else {
      may_keep[marker->is_light] &= !marker->is_loose;
      i++;
    }
  }
}

static int compare_by_steps(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlMarker *)b)->steps, ((const SlMarker *)a)->steps);
}

/* The main period is the finest that spans the run and is no mere stage of another. */
void sl_markers_put_main_first(GArray *markers, const GArray *sequence, const guint64 *symbols) {
  g_array_sort(markers, compare_by_steps);
  Calls calls = {sequence, symbols};
  double least = least_span(markers);
  guint chosen = SL_NONE;
  for (guint i = 0; i < markers->len; i++) {
    const SlMarker *marker = marker_at(markers, i);
    if (!marker->is_loose && marker->span >= least &&
        (chosen == SL_NONE || is_stage_of(&calls, marker_at(markers, chosen), marker)))
      chosen = i;
  }
  if (chosen != SL_NONE) {
    SlMarker main_marker = *marker_at(markers, chosen);
    g_array_remove_index(markers, chosen);
    g_array_prepend_val(markers, main_marker);
  }
  drop_loose(markers, chosen != SL_NONE);
}

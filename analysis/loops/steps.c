#include "analysis/loops/steps.h"

#include "core/statistics.h"

enum { MOST_SURVEYED_CALLS = 1 << 16 };

typedef struct {
  const SlThread *thread;
  const GArray *sequence;
  const guint64 *symbols;
  const guint64 *usual; /* From one marker to the next. */
  guint usual_length, longest;
  GArray *positions;       /* Of the marker. */
  GHashTable *transitions; /* How often one symbol follows another between the markers. */
  guint lead;              /* How many calls of a usual step come before the marker. */
  gboolean extras_lead;    /* Extra calls between two steps belong to the later one. */
} Cutter;

/* Elements of the sequence. */
typedef struct {
  guint first, end;
} Step;

static guint marker_at(const Cutter *cutter, guint index) {
  return g_array_index(cutter->positions, guint, index);
}

static guint last_marker(const Cutter *cutter) {
  return marker_at(cutter, cutter->positions->len - 1);
}

static gboolean is_boundary(const Cutter *cutter, guint index) {
  return sl_sequence_element(cutter->sequence, index)->path == SL_NONE;
}

/* How far the calls from a marker on, and those before it, are the usual ones. */
static guint match_forwards(const Cutter *cutter, guint position, guint most) {
  guint count = 0;
  while (count < most && position + count < cutter->sequence->len &&
         cutter->symbols[position + count] == cutter->usual[count % cutter->usual_length])
    count++;
  return count;
}

static guint match_backwards(const Cutter *cutter, guint position, guint most) {
  guint count = 0;
  while (count < MIN(most, position) &&
         cutter->symbols[position - 1 - count] == cutter->usual[cutter->usual_length - 1 - count])
    count++;
  return count;
}

static gpointer transition_into(const Cutter *cutter, guint index) {
  return GSIZE_TO_POINTER(sl_scramble(cutter->symbols[index - 1]) + cutter->symbols[index]);
}

static guint transition_count(const Cutter *cutter, guint index) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(cutter->transitions, transition_into(cutter, index)));
}

static void count_transitions(Cutter *cutter) {
  guint usual_steps = 0;
  for (guint step = 0; step + 1 < cutter->positions->len; step++) {
    guint from = marker_at(cutter, step), length = marker_at(cutter, step + 1) - from;
    cutter->longest = MAX(cutter->longest, length);
    if (length == cutter->usual_length && match_forwards(cutter, from, length) == length && ++usual_steps > 2)
      continue;
    for (guint i = from + 1; i <= from + length; i++)
      g_hash_table_insert(cutter->transitions, transition_into(cutter, i),
                          GUINT_TO_POINTER(transition_count(cutter, i) + 1));
  }
}

/* TRUE if the loop itself goes from the element before `index` to that one, and more than once. */
static gboolean recurs(const Cutter *cutter, guint index) {
  return index > 0 && index < cutter->sequence->len && transition_count(cutter, index) > 1;
}

/* TRUE if the step has a call that those in the middle of the loop lack, in a way that never recurs. */
static gboolean is_one_of_a_kind(const Cutter *cutter, GHashTable *in_middle, guint step) {
  gboolean is_unique = FALSE, is_foreign = FALSE;
  for (guint i = marker_at(cutter, step) + 1; i <= marker_at(cutter, step + 1); i++) {
    is_unique |= !recurs(cutter, i);
    is_foreign |= !g_hash_table_contains(in_middle, GSIZE_TO_POINTER(cutter->symbols[i]));
  }
  return is_unique && is_foreign;
}

/* Start-up and shutdown often make a step's calls too, but something unique parts them from the loop. */
static void drop_outer_markers(Cutter *cutter) {
  guint most = (cutter->positions->len + 2) / 6, first = 0, last = cutter->positions->len - 1;
  g_autoptr(GHashTable) in_middle = g_hash_table_new(NULL, NULL);
  guint begin = marker_at(cutter, most),
        end = MIN(marker_at(cutter, last - most), begin + MOST_SURVEYED_CALLS);
  for (guint i = begin; i < end; i++)
    g_hash_table_add(in_middle, GSIZE_TO_POINTER(cutter->symbols[i]));
  while (first < most && is_one_of_a_kind(cutter, in_middle, first))
    first++;
  while (cutter->positions->len - 1 - last < most && is_one_of_a_kind(cutter, in_middle, last - 1))
    last--;
  g_array_set_size(cutter->positions, last + 1);
  g_array_remove_range(cutter->positions, 0, first);
}

/* A marker that straddles two steps is missing from the last. */
static void add_missing_marker(Cutter *cutter) {
  guint position = last_marker(cutter) + cutter->usual_length;
  if (match_forwards(cutter, last_marker(cutter), cutter->usual_length + 1) > cutter->usual_length)
    g_array_append_val(cutter->positions, position);
}

/* Where the loop is entered and left tells at which of its calls a step begins. Returns the whole loop. */
static Step find_phase(Cutter *cutter) {
  guint first = marker_at(cutter, 0), last = last_marker(cutter), length = cutter->usual_length;
  guint before = match_backwards(cutter, first, length - 1);
  guint after = MAX(1, match_forwards(cutter, last, length));
  Step loop = {first - before, last + after};
  while (first - loop.first + 1 < cutter->longest && recurs(cutter, loop.first) &&
         !is_boundary(cutter, loop.first - 1))
    loop.first--;
  while (loop.end - last < cutter->longest && recurs(cutter, loop.end) && !is_boundary(cutter, loop.end))
    loop.end++;
  gboolean starts_oddly = loop.first<first - before, ends_oddly = loop.end> last + after;
  if (before + after > length) {
    /* A call of the start-up happens to be the one that ends a step. */
    cutter->lead = length - after;
    loop.first = first - cutter->lead;
  } else if (before + after < length) {
    cutter->lead = starts_oddly && !ends_oddly ? length - after : before;
  } else {
    cutter->lead = before;
    cutter->extras_lead = starts_oddly && !ends_oddly;
    if (!cutter->extras_lead)
      loop.first = first - before;
  }
  return loop;
}

static guint cut_between(const Cutter *cutter, guint from, guint to) {
  guint tail = cutter->usual_length - cutter->lead;
  guint before = match_backwards(cutter, to, MIN(cutter->lead, to - from - 1));
  gboolean has_tail = tail <= to - from && match_forwards(cutter, from, tail) == tail;
  return has_tail && (cutter->extras_lead || before < cutter->lead) ? from + tail : to - before;
}

static Step *divide(const Cutter *cutter, Step loop) {
  guint count = cutter->positions->len;
  Step *steps = g_new(Step, count);
  steps[0].first = loop.first;
  steps[count - 1].end = loop.end;
  for (guint i = 0; i + 1 < count; i++) {
    guint from = marker_at(cutter, i), to = marker_at(cutter, i + 1);
    steps[i].end = steps[i + 1].first = cut_between(cutter, from, to);
    /* The steps of a nested loop stay within the call that holds them. */
    for (guint at = from + 1; at < to; at++)
      if (is_boundary(cutter, at)) {
        steps[i].end = MIN(steps[i].end, at);
        steps[i + 1].first = MAX(steps[i + 1].first, at + 1);
      }
  }
  return steps;
}

/* The time before an element, where the thread's own first and last records stand in for missing ones. */
static SlTicks pause_before(const Cutter *cutter, guint index) {
  if (index == 0)
    return sl_sequence_element(cutter->sequence, 0)->range.from - cutter->thread->span.from;
  if (index == cutter->sequence->len)
    return cutter->thread->span.to - sl_sequence_element(cutter->sequence, index - 1)->range.to;
  return sl_sequence_pause(cutter->sequence, index);
}

static double mismatch(SlTicks pause, SlTicks typical) {
  return (double)(MAX(pause, typical) + 1) / (double)(MIN(pause, typical) + 1);
}

/* A step's share of the pause at the edge of the loop, which may hold other work too. */
static SlTicks edge_pause(SlTicks pause, SlTicks typical) {
  return pause > 2 * typical ? typical : pause;
}

/* The computation between two steps belongs to the later one if the loop opens with the like of it, and to
 * the earlier one if the loop closes with it. */
static void place_in_time(const Cutter *cutter, const Step *steps, SlLoopRow *row) {
  const SlLane *lane = &cutter->thread->lanes[0];
  g_autofree double *pauses = g_new(double, row->count);
  for (guint i = 0; i < row->count; i++)
    pauses[i] = (double)pause_before(cutter, steps[i].end);
  SlTicks typical = (SlTicks)sl_median(pauses, MAX(1, row->count - 1));
  SlTicks opening = pause_before(cutter, steps[0].first),
          closing = pause_before(cutter, steps[row->count - 1].end);
  gboolean pause_leads = MIN(opening, closing) * 2 < typical
                             ? opening >= closing
                             : mismatch(opening, typical) <= mismatch(closing, typical);
  for (guint i = 0; i < row->count; i++) {
    const SlElement *first = sl_sequence_element(cutter->sequence, steps[i].first);
    const SlElement *last = sl_sequence_element(cutter->sequence, steps[i].end - 1);
    SlRange range = {first->range.from, last->range.to};
    SlChangeRange changes = {first->changes.first, last->changes.end};
    if (pause_leads) {
      SlTicks pause = pause_before(cutter, steps[i].first);
      range.from -= i > 0 && steps[i - 1].end == steps[i].first ? pause : edge_pause(pause, typical);
      changes.first = MAX(sl_lane_seek(lane, range.from), steps[i].first > 0 ? first[-1].changes.end : 0);
    } else {
      SlTicks pause = pause_before(cutter, steps[i].end);
      range.to +=
          i + 1 < row->count && steps[i].end == steps[i + 1].first ? pause : edge_pause(pause, typical);
      changes.end = MAX(sl_lane_seek(lane, range.to), changes.end);
    }
    row->ranges[i] = range;
    row->changes[i] = changes;
  }
}

void sl_steps_cut(const SlThread *thread, const GArray *sequence, const guint64 *symbols,
                  const SlMarker *marker, SlLoopRow *row) {
  g_autoptr(GArray) positions = sl_marker_positions(sequence, symbols, marker);
  g_autoptr(GHashTable) transitions = g_hash_table_new(NULL, NULL);
  Cutter cutter = {
      .thread = thread,
      .sequence = sequence,
      .symbols = symbols,
      .usual = symbols + marker->usual_position,
      .usual_length = marker->usual_length,
      .positions = positions,
      .transitions = transitions,
  };
  count_transitions(&cutter);
  drop_outer_markers(&cutter);
  add_missing_marker(&cutter);
  g_autofree Step *steps = divide(&cutter, find_phase(&cutter));
  row->count = positions->len;
  row->ranges = g_new(SlRange, row->count);
  row->changes = g_new(SlChangeRange, row->count);
  place_in_time(&cutter, steps, row);
}

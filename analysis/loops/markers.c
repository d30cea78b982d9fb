#include "analysis/loops/markers.h"

#include "analysis/loops/main-period.h"
#include "core/statistics.h"

enum {
  MOST_SYMBOLS = 1 << 18, /* Of a longer sequence, the middle stands for the whole. */
  FEWEST_OCCURRENCES = 3,
  FEWEST_LOOSE = 5,
  N_CONTENDERS = 4,
  FEWEST_BY_TIME = 10,
  LONGEST_BY_TIME = 2,
};

static const guint marker_lengths[] = {1, 2, 3, 4, 8, 16, 64};
static const guint64 hash_base = G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);

typedef struct {
  const GArray *sequence;
  guint first, count; /* The part of the sequence that is searched. Other indices count from `first`. */
  gboolean by_time_alone;
  guint64 *prefixes, *powers; /* Give the hash of any stretch in constant time. */
  guint *next;                /* The next occurrence of the run that starts here, or 0. */
  guint *positions;
  double *durations;
  GArray *markers;
} Search;

static guint64 stretch_hash(const Search *search, guint from, guint to) {
  return search->prefixes[to] - search->prefixes[from] * search->powers[to - from];
}

static SlTicks time_between(const GArray *sequence, guint from, guint to) {
  return sl_sequence_element(sequence, to)->range.from - sl_sequence_element(sequence, from)->range.from;
}

static SlTicks step_time(const Search *search, guint step) {
  return time_between(search->sequence, search->first + search->positions[step],
                      search->first + search->positions[step + 1]);
}

static guint step_length(const Search *search, guint step) {
  return search->positions[step + 1] - search->positions[step];
}

static guint64 step_hash(const Search *search, guint step) {
  return stretch_hash(search, search->positions[step], search->positions[step + 1]);
}

/* Too little to be a step: the marker's calls are also among a step's extra calls. */
static gboolean is_fragment(const SlMarker *marker, guint length, SlTicks time) {
  return length < marker->usual_length && time * 2 < marker->typical;
}

/* Misra and Gries's count in one pass: if a kind of step is far more common than the others, it wins. */
static guint vote_for_usual_step(const Search *search, guint n_steps) {
  guint steps[N_CONTENDERS] = {0}, votes[N_CONTENDERS] = {0}, winner = 0;
  guint64 hashes[N_CONTENDERS] = {0};
  for (guint step = 0; step < n_steps; step++) {
    guint64 hash = step_hash(search, step);
    guint seat = SL_NONE;
    for (guint i = 0; i < N_CONTENDERS; i++)
      if (votes[i] > 0 ? hashes[i] == hash : seat == SL_NONE)
        seat = i;
    for (guint i = 0; seat == SL_NONE && i < N_CONTENDERS; i++)
      votes[i]--;
    if (seat != SL_NONE && votes[seat]++ == 0) {
      steps[seat] = step;
      hashes[seat] = hash;
    }
  }
  for (guint i = 1; i < N_CONTENDERS; i++)
    winner = votes[i] > votes[winner] ? i : winner;
  return steps[winner];
}

typedef struct {
  double usual, usual_symbols, usual_time, even, even_time, comparable_time, fragments, incomplete;
  double steady, steady_time; /* Of the steps, usual or not, that are comparable to the typical one. */
} Evidence;

static Evidence weigh(const Search *search, const SlMarker *marker, guint n_steps, guint64 usual_hash) {
  Evidence evidence = {0};
  for (guint step = 0; step < n_steps; step++) {
    SlTicks time = step_time(search, step);
    if (step_hash(search, step) == usual_hash) {
      evidence.usual++;
      evidence.usual_symbols += step_length(search, step);
      evidence.usual_time += (double)time;
      evidence.comparable_time += sl_is_comparable(time, marker->typical) ? (double)time : 0;
    } else {
      evidence.incomplete += step_length(search, step) <= marker->usual_length;
    }
    if (time * 3 >= marker->typical * 2 && time * 2 <= marker->typical * 3) {
      evidence.even++;
      evidence.even_time += (double)time;
    }
    if (sl_is_comparable(time, marker->typical)) {
      evidence.steady++;
      evidence.steady_time += (double)time;
    }
    evidence.fragments += is_fragment(marker, step_length(search, step), time);
  }
  return evidence;
}

static gboolean is_convincing(const Search *search, const Evidence *evidence, guint n_steps, double time) {
  gboolean is_even = evidence->even >= 0.8 * n_steps && evidence->even_time >= 0.5 * time;
  if (search->by_time_alone)
    return is_even && n_steps >= FEWEST_BY_TIME;
  /* A run that repeats within a step, like the sends of a halo exchange, has few of the calls or little time.
   */
  double symbols = search->positions[n_steps] - search->positions[0];
  if (evidence->usual_time < 0.25 * time)
    return FALSE;
  if (is_even && n_steps >= FEWEST_BY_TIME)
    return evidence->usual >= 0.4 * n_steps;
  return evidence->usual > 0.5 * n_steps && (evidence->usual_symbols >= 0.5 * symbols || is_even);
}

static gboolean is_steady(const Search *search, const Evidence *evidence, guint n_steps, double time) {
  return !search->by_time_alone && n_steps + 1 >= FEWEST_LOOSE && evidence->steady >= 0.9 * n_steps &&
         evidence->steady_time >= 0.5 * time;
}

/* Steps whose extra calls take most of the time look like an inner loop of little weight. */
static gboolean is_outweighed(const Search *search, const Evidence *evidence, guint n_steps, double time) {
  return !search->by_time_alone && n_steps >= FEWEST_BY_TIME && evidence->usual >= 0.6 * n_steps &&
         evidence->even >= 0.6 * n_steps && evidence->usual_time >= 0.05 * time;
}

static gboolean have_one_period(const Search *search, const SlMarker *a, const SlMarker *b) {
  gboolean are_alike = search->by_time_alone ? MAX(a->steps, b->steps) < 1.3 * MIN(a->steps, b->steps)
                                             : a->usual_length == b->usual_length;
  return are_alike && MAX(a->span, b->span) <= 2 * MIN(a->span, b->span);
}

static void keep_if_best(Search *search, const SlMarker *marker) {
  for (guint i = 0; i < search->markers->len; i++) {
    SlMarker *rival = &g_array_index(search->markers, SlMarker, i);
    if (!rival->is_loose && have_one_period(search, marker, rival)) {
      if (marker->span > 1.25 * rival->span ||
          (rival->span <= 1.25 * marker->span && marker->merit > rival->merit))
        *rival = *marker;
      return;
    }
  }
  g_array_append_vals(search->markers, marker, 1);
}

static void try_marker(Search *search, guint position, guint length) {
  guint n_steps = 0;
  for (search->positions[0] = position; search->next[search->positions[n_steps]]; n_steps++)
    search->positions[n_steps + 1] = search->next[search->positions[n_steps]];
  if (n_steps + 1 < FEWEST_OCCURRENCES)
    return;
  double time = 0;
  for (guint step = 0; step < n_steps; step++) {
    search->durations[step] = (double)step_time(search, step);
    time += search->durations[step];
  }
  guint usual = vote_for_usual_step(search, n_steps);
  SlMarker marker = {
      .position = search->first + position,
      .length = length,
      .usual_position = search->first + search->positions[usual],
      .usual_length = step_length(search, usual),
      .typical = (SlTicks)sl_median(search->durations, n_steps),
  };
  Evidence evidence = weigh(search, &marker, n_steps, step_hash(search, usual));
  marker.is_loose = !is_convincing(search, &evidence, n_steps, time);
  if (marker.is_loose && !(length == 1 && (is_steady(search, &evidence, n_steps, time) ||
                                           is_outweighed(search, &evidence, n_steps, time))))
    return;
  marker.is_light = marker.is_loose && !is_steady(search, &evidence, n_steps, time);
  marker.steps = (n_steps + 1 - 2 * evidence.fragments) * search->sequence->len / search->count;
  /* Too few steps come of a marker that some steps lack, too many of one that extra calls repeat. */
  marker.merit = search->by_time_alone ? marker.steps : n_steps - 1.5 * evidence.incomplete;
  marker.regularity = evidence.usual / n_steps;
  marker.evenness = evidence.even / n_steps;
  marker.is_erratic = evidence.comparable_time < SL_LEAST_COMPARABLE_SHARE * evidence.usual_time;
  marker.span = time * (n_steps + 1) / n_steps;
  /* Occurrences that overlap would mark the longer period of the steps that lack extra calls. */
  if (!marker.is_loose && length <= marker.usual_length)
    keep_if_best(search, &marker);
  else if (marker.is_loose)
    g_array_append_vals(search->markers, &marker, 1);
}

static void try_length(Search *search, guint length) {
  g_autoptr(GHashTable) last_seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) firsts = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i + length <= search->count; i++) {
    gpointer key = GSIZE_TO_POINTER(stretch_hash(search, i, i + length));
    guint previous = GPOINTER_TO_UINT(g_hash_table_lookup(last_seen, key));
    g_hash_table_insert(last_seen, key, GUINT_TO_POINTER(i + 1));
    search->next[i] = 0;
    if (previous)
      search->next[previous - 1] = i;
    else if (sl_sequence_element(search->sequence, search->first + i)->path != SL_NONE)
      g_array_append_val(firsts, i);
  }
  for (guint i = 0; i < firsts->len; i++)
    try_marker(search, g_array_index(firsts, guint, i), length);
}

GArray *sl_markers_find(const GArray *sequence, const guint64 *symbols, gboolean by_time_alone) {
  guint count = MIN(sequence->len, MOST_SYMBOLS), first = (sequence->len - count) / 2;
  g_autofree guint64 *prefixes = g_new0(guint64, count + 1);
  g_autofree guint64 *powers = g_new(guint64, count + 1);
  g_autofree guint *next = g_new(guint, count + 1);
  g_autofree guint *positions = g_new(guint, count + 1);
  g_autofree double *durations = g_new(double, count + 1);
  powers[0] = 1;
  for (guint i = 0; i < count; i++) {
    prefixes[i + 1] = prefixes[i] * hash_base + symbols[first + i];
    powers[i + 1] = powers[i] * hash_base;
  }
  GArray *markers = g_array_new(FALSE, FALSE, sizeof(SlMarker));
  Search search = {sequence, first, count,     by_time_alone, prefixes,
                   powers,   next,  positions, durations,     markers};
  for (guint i = 0; i < G_N_ELEMENTS(marker_lengths); i++)
    if (marker_lengths[i] * FEWEST_OCCURRENCES <= count &&
        (!by_time_alone || marker_lengths[i] <= LONGEST_BY_TIME))
      try_length(&search, marker_lengths[i]);
  sl_markers_put_main_first(markers, sequence, symbols);
  return markers;
}

GArray *sl_marker_positions(const GArray *sequence, const guint64 *symbols, const SlMarker *marker) {
  GArray *positions = g_array_new(FALSE, FALSE, sizeof(guint));
  const guint64 *run = symbols + marker->position;
  guint last = SL_NONE;
  for (guint i = 0; i + marker->length <= sequence->len; i++) {
    if (symbols[i] != run[0] || memcmp(symbols + i, run, marker->length * sizeof *run) != 0)
      continue;
    if (last == SL_NONE || !is_fragment(marker, i - last, time_between(sequence, last, i))) {
      g_array_append_val(positions, i);
      last = i;
    }
  }
  return positions;
}

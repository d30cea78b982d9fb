/* The profile of a chapter as it is stored. A tally is a byte that gives the lengths of its three numbers,
 * and then those without their leading zeros. */
#pragma once

#include "store/trace/packing/bits.h"
#include "store/trace/ticks.h"

/* What one chapter adds to the profile of one path. */
typedef struct {
  SlTicks ticks;
  guint32 local_path, visits;
} SlTally;

typedef struct {
  const guint8 *next, *end;
} SlTallies;

enum { SL_LARGEST_TALLY = 1 + 8 + 4 + 4 };

static inline guint sl_tally_ticks_size(guint8 lengths) {
  return (lengths & 7U) + 1;
}

static inline guint sl_tally_path_size(guint8 lengths) {
  return (lengths >> 3 & 3U) + 1;
}

static inline guint sl_tally_visits_size(guint8 lengths) {
  return (lengths >> 5 & 3U) + 1;
}

static inline guint sl_tally_size(guint8 lengths) {
  return 1 + sl_tally_ticks_size(lengths) + sl_tally_path_size(lengths) + sl_tally_visits_size(lengths);
}

static inline gboolean sl_tallies_next(SlTallies *tallies, SlTally *tally) {
  const guint8 *at = tallies->next;
  if (at >= tallies->end)
    return FALSE;
  guint ticks_size = sl_tally_ticks_size(*at), path_bits = 8 * sl_tally_path_size(*at);
  guint64 rest = sl_load_word(at + 1 + ticks_size);
  *tally = (SlTally){(SlTicks)(sl_load_word(at + 1) & G_MAXUINT64 >> (64 - 8 * ticks_size)),
                     (guint32)sl_low_bits(rest, path_bits),
                     (guint32)sl_low_bits(rest >> path_bits, 8 * sl_tally_visits_size(*at))};
  tallies->next += sl_tally_size(*at);
  return TRUE;
}

static inline guint sl_bytes_beyond_one(guint64 number) {
  return (sl_bit_width(number | 1) - 1) / 8;
}

/* Returns its end. */
static inline guint8 *sl_tally_put(guint8 *at, SlTally tally) {
  guint more_ticks = sl_bytes_beyond_one((guint64)tally.ticks),
        more_path = sl_bytes_beyond_one(tally.local_path);
  *at = (guint8)(more_ticks | more_path << 3 | sl_bytes_beyond_one(tally.visits) << 5);
  sl_store_word(at + 1, (guint64)tally.ticks);
  sl_store_word(at + 2 + more_ticks, tally.local_path | (guint64)tally.visits << 8 * (more_path + 1));
  return at + sl_tally_size(*at);
}

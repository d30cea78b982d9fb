#include "store/trace/packing/columns.h"

enum { GROUP_SIZE = 32, MOST_COLUMNS = 32, GROUPS_PER_CHOICE = 32 };

/* The two in the middle equal their distance in columns. */
typedef enum { NO_GUESS, ONE_LEFT, TWO_LEFT, RECORD_BEFORE, N_GUESSES } Guess;

/* One column of a group. It is stored as a byte with the guess and the width, a byte with the shift and the
 * size of the base, the base, and the bits. */
typedef struct {
  Guess guess;
  guint width, shift; /* The `shift` lowest bits are 0 in all. */
  guint32 base;
} Shape;

enum { SMALLEST_COLUMN = 2, LARGEST_COLUMN = SMALLEST_COLUMN + 4 + 4 * GROUP_SIZE };

/* A group, column by column. Each begins with its value in the record before the group. Past the end of the
 * table, the values mean nothing. */
typedef struct {
  guint32 values[MOST_COLUMNS][1 + GROUP_SIZE];
} Group;

static const guint32 *guesses(const Group *group, guint column, Guess guess) {
  static const guint32 zeros[GROUP_SIZE];
  if (guess == RECORD_BEFORE)
    return group->values[column];
  return guess == NO_GUESS || guess > column ? zeros : group->values[column - guess] + 1;
}

/* Loops over whole groups become vector code. */
static Shape find_shape(const Group *group, guint column, Guess guess, guint count,
                        guint32 *restrict differences) {
  const guint32 *values = group->values[column] + 1, *guessed = guesses(group, column, guess);
  for (guint i = 0; i < GROUP_SIZE; i++)
    differences[i] = values[i] - guessed[i];
  for (guint i = count; i < GROUP_SIZE; i++)
    differences[i] = differences[0];
  gint32 least = G_MAXINT32;
  for (guint i = 0; i < GROUP_SIZE; i++)
    least = MIN(least, (gint32)differences[i]);
  guint32 used_bits = 0;
  for (guint i = 0; i < GROUP_SIZE; i++)
    used_bits |= differences[i] -= (guint32)least;
  guint shift = used_bits ? (guint)__builtin_ctz(used_bits) : 0;
  return (Shape){guess, sl_bit_width(used_bits >> shift), shift, (guint32)least};
}

/* So that a small number below zero is short too. */
static guint32 fold_sign(guint32 number) {
  return number << 1 ^ -(number >> 31);
}

static guint32 unfold_sign(guint32 folded) {
  return folded >> 1 ^ -(folded & 1);
}

static guint base_size(Shape shape) {
  return (sl_bit_width(fold_sign(shape.base)) + 7) / 8;
}

static Guess choose_guess(const Group *group, guint column, guint count) {
  Guess best = NO_GUESS;
  guint least_bits = G_MAXUINT;
  for (Guess guess = NO_GUESS; guess < N_GUESSES; guess++) {
    guint32 differences[GROUP_SIZE];
    Shape shape = find_shape(group, column, guess, count, differences);
    guint n_bits = shape.width * count + 8 * base_size(shape);
    best = n_bits < least_bits ? guess : best;
    least_bits = MIN(least_bits, n_bits);
  }
  return best;
}

static guint8 *pack_column(const Group *group, guint column, Guess guess, guint count, guint8 *at) {
  guint32 differences[GROUP_SIZE];
  Shape shape = find_shape(group, column, guess, count, differences);
  *at++ = (guint8)(shape.guess << 6 | shape.width);
  *at++ = (guint8)(base_size(shape) << 5 | shape.shift);
  sl_store_word(at, fold_sign(shape.base));
  SlBitWriter writer = {at + base_size(shape)};
  for (guint i = 0; shape.width > 0 && i < count; i++)
    sl_put_bits(&writer, differences[i] >> shape.shift, shape.width);
  return sl_bits_end(&writer);
}

void sl_columns_pack(gconstpointer records, gsize count, gsize record_size, SlByteSink *sink) {
  guint n_columns = (guint)(record_size / 4);
  g_assert(record_size % 4 == 0 && n_columns <= MOST_COLUMNS);
  Group group = {0};
  Guess chosen[MOST_COLUMNS];
  for (gsize first = 0; first < count; first += GROUP_SIZE) {
    guint n_records = (guint)MIN(GROUP_SIZE, count - first);
    guint8 *at = sl_sink_reserve(sink, (gsize)n_columns * LARGEST_COLUMN);
    for (guint column = 0; column < n_columns; column++) {
      const char *field = (const char *)records + first * record_size + (gsize)column * 4;
      group.values[column][0] = group.values[column][GROUP_SIZE];
      for (gsize i = 0; i < n_records; i++)
        memcpy(&group.values[column][1 + i], field + i * record_size, 4);
      /* The first group has no record before it, so it says little about the others. */
      if (first == 0 || first / GROUP_SIZE % GROUPS_PER_CHOICE == 1)
        chosen[column] = choose_guess(&group, column, n_records);
      at = pack_column(&group, column, chosen[column], n_records, at);
    }
    sl_sink_advance_to(sink, at);
  }
}

guint64 sl_columns_least_size(guint64 count, gsize record_size) {
  return (count / GROUP_SIZE + (count % GROUP_SIZE > 0)) * (record_size / 4) * SMALLEST_COLUMN;
}

static const guint8 *unpack_column(const guint8 *at, const guint8 *end, Group *group, guint column,
                                   guint count) {
  if (end - at < SMALLEST_COLUMN)
    return NULL;
  Shape shape = {at[0] >> 6, at[0] & 63U, at[1] & 31U};
  guint n_base_bytes = at[1] >> 5, n_bytes = (count * shape.width + 7) / 8;
  at += SMALLEST_COLUMN;
  if (shape.width > 32 || n_base_bytes > 4 || end - at < n_base_bytes + n_bytes)
    return NULL;
  shape.base = unfold_sign((guint32)sl_low_bits(sl_load_word(at), 8 * n_base_bytes));
  at += n_base_bytes;

  guint32 differences[GROUP_SIZE] = {0}, *values = group->values[column];
  for (guint i = 0; shape.width > 0 && i < count; i++)
    differences[i] = (guint32)sl_low_bits(sl_bits_at(at, (gsize)i * shape.width), shape.width);
  for (guint i = 0; i < GROUP_SIZE; i++)
    differences[i] = (differences[i] << shape.shift) + shape.base;
  guint32 last = values[0] = values[GROUP_SIZE];
  const guint32 *guessed = guesses(group, column, shape.guess);
  if (shape.guess == RECORD_BEFORE)
    for (guint i = 0; i < GROUP_SIZE; i++)
      differences[i] = last += differences[i];
  else
    for (guint i = 0; i < GROUP_SIZE; i++)
      differences[i] += guessed[i];
  memcpy(values + 1, differences, sizeof differences);
  return at + n_bytes;
}

const guint8 *sl_columns_unpack(const guint8 *at, const guint8 *end, gpointer records, gsize count,
                                gsize record_size) {
  Group group = {0};
  for (gsize first = 0; first < count; first += GROUP_SIZE) {
    guint n_records = (guint)MIN(GROUP_SIZE, count - first);
    for (guint column = 0; column < record_size / 4; column++) {
      at = unpack_column(at, end, &group, column, n_records);
      if (!at)
        return NULL;
      char *field = (char *)records + first * record_size + (gsize)column * 4;
      for (gsize i = 0; i < n_records; i++)
        memcpy(field + i * record_size, &group.values[column][1 + i], 4);
    }
  }
  return at;
}

#include "store/trace/packing/columns.h"

enum { GROUP_SIZE = 32, MOST_COLUMNS = 32, GROUPS_PER_CHOICE = 32 };

/* The two in the middle equal their distance in columns. */
typedef enum { NO_GUESS, ONE_LEFT, TWO_LEFT, RECORD_BEFORE, N_GUESSES } Guess;

/* One column of a group. It is stored as a byte with the guess and the width, a byte with the shift and the
 * size of the base, the base, and the bits. A split column has SPLIT_MARK added to its width, and after the
 * base its narrow width and `wide`. */
typedef struct {
  Guess guess;
  guint width, shift; /* The `shift` lowest bits are 0 in all. */
  guint32 base;
  guint32 wide; /* 0 unless it is split. Then a bit for each value that needs more than `narrow_width`. */
  guint narrow_width;
} Shape;

enum {
  SMALLEST_COLUMN = 2,
  LARGEST_COLUMN = SMALLEST_COLUMN + 4 + 4 * GROUP_SIZE,
  SPLIT_MARK = 31,
  SPLIT_SIZE = 1 + 4,
  LEAST_SPLIT_WIDTH = 8,
};

static inline guint width_of(Shape shape, guint index) {
  return shape.wide >> index & 1 ? shape.width : shape.narrow_width;
}

static guint count_bits(Shape shape, guint count) {
  guint n_wide = shape.wide ? (guint)__builtin_popcount(shape.wide) : 0;
  return n_wide * shape.width + (count - n_wide) * shape.narrow_width;
}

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

/* A few long gaps between many short ones would make them all wide. */
static void consider_split(Shape *shape, const guint32 *differences, guint count) {
  guint8 n_of_width[32 + 1] = {0};
  for (guint i = 0; i < count; i++)
    n_of_width[sl_bit_width(differences[i] >> shape->shift)]++;
  guint most_saved = 8 * SPLIT_SIZE;
  for (guint width = 0, n_narrow = 0; width < shape->width; width++) {
    n_narrow += n_of_width[width];
    guint saved = n_narrow * (shape->width - width);
    shape->narrow_width = saved > most_saved ? width : shape->narrow_width;
    most_saved = MAX(most_saved, saved);
  }
  for (guint i = 0; shape->narrow_width < shape->width && i < count; i++)
    shape->wide |= (guint32)(differences[i] >> shape->shift >> shape->narrow_width != 0) << i;
}

/* Differences wrap round, so they may be taken as signed or not. */
static guint32 find_base(const guint32 *differences) {
  gint32 least = G_MAXINT32, most = G_MININT32;
  for (guint i = 0; i < GROUP_SIZE; i++) {
    least = MIN(least, (gint32)differences[i]);
    most = MAX(most, (gint32)differences[i]);
  }
  return (gint64)most - least < 1 << 30 ? (guint32)least : 0;
}

/* Loops over whole groups become vector code. */
static Shape find_shape(const Group *group, guint column, Guess guess, guint count,
                        guint32 *restrict differences) {
  const guint32 *values = group->values[column] + 1, *guessed = guesses(group, column, guess);
  for (guint i = 0; i < GROUP_SIZE; i++)
    differences[i] = values[i] - guessed[i];
  for (guint i = count; i < GROUP_SIZE; i++)
    differences[i] = differences[0];
  guint32 base = find_base(differences);
  guint32 used_bits = 0;
  for (guint i = 0; i < GROUP_SIZE; i++)
    used_bits |= differences[i] -= base;
  guint shift = used_bits ? (guint)__builtin_ctz(used_bits) : 0;
  guint width = sl_bit_width(used_bits >> shift);
  Shape shape = {guess, width, shift, base, .narrow_width = width};
  if (width >= LEAST_SPLIT_WIDTH)
    consider_split(&shape, differences, count);
  return shape;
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
    guint n_bits = count_bits(shape, count) + 8 * (base_size(shape) + (shape.wide ? SPLIT_SIZE : 0));
    best = n_bits < least_bits ? guess : best;
    least_bits = MIN(least_bits, n_bits);
  }
  return best;
}

static guint8 *pack_column(const Group *group, guint column, Guess guess, guint count, guint8 *at) {
  guint32 differences[GROUP_SIZE];
  Shape shape = find_shape(group, column, guess, count, differences);
  *at++ = (guint8)(shape.guess << 6 | (shape.width + (shape.wide ? SPLIT_MARK : 0)));
  *at++ = (guint8)(base_size(shape) << 5 | shape.shift);
  sl_store_word(at, fold_sign(shape.base));
  SlBitWriter writer = {at + base_size(shape)};
  if (shape.wide)
    sl_put_bits(&writer, shape.narrow_width | (guint64)shape.wide << 8, 8 * SPLIT_SIZE);
  for (guint i = 0; shape.width > 0 && i < count; i++)
    sl_put_bits(&writer, differences[i] >> shape.shift, width_of(shape, i));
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

/* Returns where the bits begin; NULL unless they are all there. */
static const guint8 *read_shape(const guint8 *at, const guint8 *end, guint count, Shape *shape) {
  if (end - at < SMALLEST_COLUMN)
    return NULL;
  *shape = (Shape){at[0] >> 6, at[0] & 63U, at[1] & 31U, .narrow_width = at[0] & 63U};
  guint n_base_bytes = at[1] >> 5, n_split_bytes = shape->width > 32 ? SPLIT_SIZE : 0;
  at += SMALLEST_COLUMN;
  if (n_base_bytes > 4 || end - at < n_base_bytes + n_split_bytes)
    return NULL;
  shape->base = unfold_sign((guint32)sl_low_bits(sl_load_word(at), 8 * n_base_bytes));
  at += n_base_bytes;
  if (n_split_bytes) {
    shape->width -= SPLIT_MARK;
    shape->narrow_width = MIN(*at, shape->width);
    shape->wide = (guint32)sl_low_bits(sl_load_word(at) >> 8, count);
  }
  at += n_split_bytes;
  return end - at >= (count_bits(*shape, count) + 7) / 8 ? at : NULL;
}

static const guint8 *unpack_column(const guint8 *at, const guint8 *end, Group *group, guint column,
                                   guint count) {
  Shape shape;
  at = read_shape(at, end, count, &shape);
  if (!at)
    return NULL;
  guint32 differences[GROUP_SIZE] = {0}, *values = group->values[column];
  gsize position = 0;
  for (guint i = 0; shape.width > 0 && i < count; position += width_of(shape, i++))
    differences[i] = (guint32)sl_low_bits(sl_bits_at(at, position), width_of(shape, i));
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
  return at + (position + 7) / 8;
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

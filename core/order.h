/* Comparisons for sorting, and binary search. */
#pragma once

#include <glib.h>

/* The first `index` from `low` up to `high` for which `condition` holds, or `high`. Once the condition holds,
 * it must hold for all later indices. */
#define SL_FIRST_WHERE(index, low, high, condition)                                          \
  __extension__({                                                                            \
    __auto_type index##_high = (high) + 0U;                                                  \
    __typeof__(index##_high) index##_low = (low);                                            \
    while (index##_low < index##_high) {                                                     \
      const __auto_type index = index##_low + (index##_high - index##_low) / 2; /* NOLINT */ \
      if (condition)                                                                         \
        index##_high = index;                                                                \
      else                                                                                   \
        index##_low = (index) + 1;                                                           \
    }                                                                                        \
    index##_low;                                                                             \
  })

/* For comparison functions: negative, 0 or positive. */
#define SL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Each of these takes pointers to two elements of an array. */
static inline int sl_compare_uint32(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(*(const guint32 *)a, *(const guint32 *)b);
}

static inline int sl_compare_uint64(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(*(const guint64 *)a, *(const guint64 *)b);
}

static inline int sl_compare_int64(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(*(const gint64 *)a, *(const gint64 *)b);
}

static inline int sl_compare_strings(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

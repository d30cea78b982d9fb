/* A merge sort that costs little where the items are nearly in order, as most files have them. */
#include "store/unordered/private.h"

enum { SMALL_RUN = 12 };

typedef struct {
  gboolean is_for_nesting;
  SlItem *scratch;
} Sort;

static inline gboolean precedes(const Sort *sort, const SlItem *a, const SlItem *b) {
  if (a->time != b->time || !sort->is_for_nesting)
    return a->time < b->time;
  if (sl_item_is_call(a) && sl_item_is_call(b) && a->end != b->end)
    return a->end > b->end;
  return a->phase < b->phase;
}

static void insert_each(const Sort *sort, SlItem *items, gsize count) {
  for (gsize i = 1; i < count; i++) {
    SlItem moved = items[i];
    gsize at = i;
    for (; at > 0 && precedes(sort, &moved, &items[at - 1]); at--)
      items[at] = items[at - 1];
    items[at] = moved;
  }
}

static void merge(const Sort *sort, SlItem *items, gsize middle, gsize count) {
  gsize settled = 0;
  for (gsize high = middle; settled < high;) {
    gsize probe = settled + (high - settled) / 2;
    if (precedes(sort, &items[middle], &items[probe]))
      high = probe;
    else
      settled = probe + 1;
  }
  const SlItem *left = memcpy(sort->scratch, items + settled, (middle - settled) * sizeof *items);
  const SlItem *left_end = left + (middle - settled), *right = items + middle;
  for (SlItem *out = items + settled; left < left_end; out++)
    *out = right < items + count && precedes(sort, right, left) ? *right++ : *left++;
}

static void sort_items(GArray *array, gboolean is_for_nesting, SlJob *job) {
  g_autofree SlItem *scratch = g_new(SlItem, array->len);
  Sort sort = {is_for_nesting, scratch};
  SlItem *items = (SlItem *)array->data;
  gsize count = array->len;
  for (gsize at = 0; at < count; at += SMALL_RUN)
    insert_each(&sort, items + at, MIN(SMALL_RUN, count - at));
  for (gsize run = SMALL_RUN; run < count && !sl_job_is_cancelled(job); run *= 2)
    for (gsize at = 0; at + run < count; at += 2 * run)
      if (precedes(&sort, &items[at + run], &items[at + run - 1]))
        merge(&sort, items + at, run, MIN(2 * run, count - at));
}

void sl_items_sort_by_time(GArray *items, SlJob *job) {
  sort_items(items, FALSE, job);
}

void sl_items_sort_for_nesting(GArray *items, SlJob *job) {
  sort_items(items, TRUE, job);
}

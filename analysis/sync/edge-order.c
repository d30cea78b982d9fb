/* Each source gives its edges in order, so merging those runs takes a few passes. */
#include "analysis/sync/stored.h"

static inline gboolean comes_after(const SlEdge *a, const SlEdge *b) {
  return a->end.line != b->end.line ? a->end.line > b->end.line : sl_moment_compare(a->end, b->end) > 0;
}

static const SlEdge *end_of_run(const SlEdge *first, const SlEdge *end) {
  while (first != end && ++first != end && !comes_after(first - 1, first))
    ;
  return first;
}

/* Returns how many runs are left. */
static gsize merge_neighbours(const SlEdge *next, const SlEdge *end, SlEdge *merged) {
  gsize n_runs = 0;
  for (; next != end; n_runs++) {
    const SlEdge *left = next, *middle = end_of_run(left, end), *right = middle;
    next = end_of_run(middle, end);
    while (left != middle && right != next)
      *merged++ = comes_after(left, right) ? *right++ : *left++;
    merged = mempcpy(merged, left, (gsize)(middle - left) * sizeof *merged);
    merged = mempcpy(merged, right, (gsize)(next - right) * sizeof *merged);
  }
  return n_runs;
}

void sl_sort_edges(GArray *edges) {
  SlEdge *all = (SlEdge *)edges->data;
  if (edges->len == 0 || end_of_run(all, all + edges->len) == all + edges->len)
    return;
  g_autofree SlEdge *spare = g_new(SlEdge, edges->len);
  while (merge_neighbours(all, all + edges->len, spare) > 1)
    if (merge_neighbours(spare, spare + edges->len, all) == 1)
      return;
  memcpy(all, spare, edges->len * sizeof *all);
}

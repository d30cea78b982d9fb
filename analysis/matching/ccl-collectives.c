/* The k-th call of one group, name and size on each rank is one collective. Where no group is recorded, those
 * of several groups come at the same place in that order, and the times tell them apart. */
#include "analysis/matching/alignment.h"
#include "analysis/matching/ccl.h"

typedef struct {
  const GPtrArray *calls;
  GArray *queues; /* SlSlice of the calls, for each party. */
  gboolean trusts_clocks;
  SlCclMatches *matches;
} Series;

static int compare_series(const SlCclCall *a, const SlCclCall *b) {
  if (a->group != b->group)
    return SL_COMPARE(a->group, b->group);
  return a->size != b->size ? SL_COMPARE(a->size, b->size) : strcmp(a->name, b->name);
}

static int compare_calls(gconstpointer left, gconstpointer right) {
  const SlCclCall *a = *(const SlCclCall *const *)left, *b = *(const SlCclCall *const *)right;
  int order = compare_series(a, b);
  return order != 0             ? order
         : a->party != b->party ? SL_COMPARE(a->party, b->party)
                                : SL_COMPARE(a->issued, b->issued);
}

static int compare_ends(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(const SlCclCall *const *)a)->range.to, (*(const SlCclCall *const *)b)->range.to);
}

static const SlCclCall *call_at(const Series *series, guint32 party, guint32 position) {
  return sl_ccl_call_at(series->calls, g_array_index(series->queues, SlSlice, party).first + position);
}

static SlRange range_at(guint32 party, guint32 position, gconstpointer series) {
  return call_at(series, party, position)->range;
}

static guint32 length_of(SlSlice slice) {
  return slice.end - slice.first;
}

/* The members from `first` on become an operation, if they are several. */
static void close_operation(SlCclMatches *matches, guint first) {
  SlCclOperation operation = {{first, matches->members->len},
                              .is_inferred = sl_ccl_call_at(matches->members, first)->group == SL_NONE};
  if (length_of(operation.members) > 1)
    g_array_append_val(matches->operations, operation);
  else
    g_ptr_array_set_size(matches->members, (int)first);
}

/* Those that leave before anyone else arrives are one group. Nobody leaves an all-reduce alone. */
static void split_by_leaving(SlCclMatches *matches, GPtrArray *calls) {
  g_ptr_array_sort(calls, compare_ends);
  while (calls->len > 0) {
    const SlCclCall *earliest = sl_ccl_call_at(calls, 0);
    SlTicks next_arrival = G_MAXINT64;
    for (guint i = 0; i < calls->len; i++)
      if (sl_ccl_call_at(calls, i)->range.from > earliest->range.to)
        next_arrival = MIN(next_arrival, sl_ccl_call_at(calls, i)->range.from);
    guint first = matches->members->len, n_left = 0;
    for (guint i = 0; i < calls->len; i++) {
      const SlCclCall *call = sl_ccl_call_at(calls, i);
      gboolean needs_partner = earliest->kind == SL_CCL_ALL && matches->members->len == first + 1;
      if (call->range.from <= earliest->range.to && (call->range.to < next_arrival || needs_partner))
        g_ptr_array_add(matches->members, (gpointer)call);
      else
        calls->pdata[n_left++] = (gpointer)call;
    }
    g_ptr_array_set_size(calls, (int)n_left);
    close_operation(matches, first);
  }
}

static guint32 count_overlapping(const Series *series, guint32 count) {
  guint32 n_overlapping = 0;
  for (guint32 position = 0; position < count; position++) {
    SlRange shared = SL_ALL_TIME;
    for (guint32 party = 0; party < series->queues->len; party++)
      shared = sl_range_intersect(shared, range_at(party, position, series));
    n_overlapping += shared.from <= shared.to;
  }
  return n_overlapping;
}

/* Leaves out what some have before the first operation that all share. Returns how many they then share. */
static guint32 line_up(const Series *series, gboolean *are_even) {
  guint32 n_parties = series->queues->len, least = G_MAXUINT32, most = 0;
  g_autofree guint32 *lengths = g_new(guint32, n_parties), *skips = g_new0(guint32, n_parties);
  for (guint32 party = 0; party < n_parties; party++)
    lengths[party] = length_of(g_array_index(series->queues, SlSlice, party));
  if (series->trusts_clocks && call_at(series, 0, 0)->kind != SL_CCL_ROOTED)
    sl_align_series(&(SlTimedSeries){n_parties, lengths, range_at, series}, skips);
  for (guint32 party = 0; party < n_parties; party++) {
    g_array_index(series->queues, SlSlice, party).first += skips[party];
    least = MIN(least, lengths[party] - skips[party]);
    most = MAX(most, lengths[party] - skips[party]);
  }
  *are_even = least == most;
  return least;
}

/* FALSE, with nothing added, where the times speak against the order. */
static gboolean match_in_order(const Series *series) {
  SlCclMatches *matches = series->matches;
  const SlCclCall *sample = call_at(series, 0, 0);
  gboolean are_even = FALSE;
  guint32 count = line_up(series, &are_even), n_overlapping = count_overlapping(series, count);
  gboolean is_one_group =
      sample->kind != SL_CCL_ROOTED && n_overlapping >= (sample->group == SL_NONE ? 0.9 : 0.5) * count;
  if (!series->trusts_clocks ? sample->kind != SL_CCL_ALL
                             : sample->kind == SL_CCL_EXCHANGE && !(is_one_group && are_even))
    return FALSE;
  guint n_members = matches->members->len, n_operations = matches->operations->len;
  g_autoptr(GPtrArray) calls = g_ptr_array_new();
  for (guint32 position = 0; position < count; position++) {
    for (guint32 party = 0; party < series->queues->len; party++)
      g_ptr_array_add(calls, (gpointer)call_at(series, party, position));
    if (is_one_group || !series->trusts_clocks) {
      g_ptr_array_extend(matches->members, calls, NULL, NULL);
      close_operation(matches, matches->members->len - calls->len);
      g_ptr_array_set_size(calls, 0);
    } else {
      split_by_leaving(matches, calls);
    }
  }
  if ((sample->kind == SL_CCL_ROOTED && are_even) ||
      matches->members->len - n_members >= 0.75 * count * series->queues->len)
    return TRUE;
  g_ptr_array_set_size(matches->members, (int)n_members);
  g_array_set_size(matches->operations, n_operations);
  return FALSE;
}

static int compare_lengths(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(length_of(*(const SlSlice *)a), length_of(*(const SlSlice *)b));
}

/* The stages of a pipeline do different things, but the ranks of one stage do the same. */
static void match_by_count(Series series, GArray *all) {
  g_array_sort(all, compare_lengths);
  const SlSlice *queues = (const SlSlice *)all->data;
  for (guint first = 0, end; first < all->len; first = end) {
    end = SL_FIRST_WHERE(i, first, all->len, length_of(queues[i]) > length_of(queues[first]));
    g_array_append_vals(g_array_set_size(series.queues, 0), &queues[first], end - first);
    if (end - first > 1 && end - first < all->len)
      match_in_order(&series);
  }
}

/* What may yet be pairs goes to `rest`. */
static void match_series(Series series, SlSlice slice, GPtrArray *rest) {
  const GPtrArray *calls = series.calls;
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(SlSlice));
  for (guint32 first = slice.first, end; first < slice.end; first = end) {
    end = SL_FIRST_WHERE(i, first, slice.end,
                         sl_ccl_call_at(calls, i)->party > sl_ccl_call_at(calls, first)->party);
    g_array_append_vals(all, &(SlSlice){first, end}, 1);
  }
  g_autoptr(GArray) queues = series.queues = g_array_copy(all);
  SlCclKind kind = sl_ccl_call_at(calls, slice.first)->kind;
  guint n_before = series.matches->members->len;
  gboolean is_matched =
      all->len > 1 && kind != SL_CCL_SEND && kind != SL_CCL_RECEIVE && match_in_order(&series);
  if (!is_matched && kind <= SL_CCL_ROOTED)
    match_by_count(series, all);
  for (guint32 i = slice.first; !is_matched && kind > SL_CCL_ROOTED && i < slice.end; i++)
    g_ptr_array_add(rest, calls->pdata[i]);
  if (kind == SL_CCL_ALL && all->len > 1)
    series.matches->n_unmatched += length_of(slice) - (series.matches->members->len - n_before);
}

SlCclMatches *sl_match_ccl_calls(const SlTrace *trace, const GArray *all, gboolean trusts_clocks) {
  SlCclMatches *matches = g_new(SlCclMatches, 1);
  *matches = (SlCclMatches){g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(SlCclOperation))};
  g_autoptr(GPtrArray) calls = g_ptr_array_sized_new(all->len), rest = g_ptr_array_new();
  for (guint i = 0; i < all->len; i++)
    g_ptr_array_add(calls, &g_array_index(all, SlCclCall, i));
  g_ptr_array_sort(calls, compare_calls);
  for (guint32 first = 0, end; first < calls->len; first = end) {
    end = SL_FIRST_WHERE(i, first, calls->len, compare_series(calls->pdata[i], calls->pdata[first]) > 0);
    match_series((Series){calls, NULL, trusts_clocks, matches}, (SlSlice){first, end}, rest);
  }
  if (trusts_clocks)
    sl_match_ccl_pairs(rest, trace->n_processes, matches);
  return matches;
}

void sl_ccl_matches_free(SlCclMatches *matches) {
  g_ptr_array_unref(matches->members);
  g_array_unref(matches->operations);
  g_free(matches);
}

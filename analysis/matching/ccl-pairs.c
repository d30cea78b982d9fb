/* Sends and receives: in order where they name their peers, and otherwise by ending together. */
#include "analysis/matching/ccl.h"

static void add_pair(SlCclMatches *matches, const SlCclCall *a, const SlCclCall *b, gboolean is_inferred) {
  gboolean is_reversed = a->kind == SL_CCL_RECEIVE || b->kind == SL_CCL_SEND;
  guint first = matches->members->len;
  g_ptr_array_add(matches->members, (gpointer)(is_reversed ? b : a));
  g_ptr_array_add(matches->members, (gpointer)(is_reversed ? a : b));
  g_array_append_vals(matches->operations, &(SlCclOperation){{first, first + 2}, TRUE, is_inferred}, 1);
}

/* Its sender and receiver. */
static guint64 link_of(const SlCclCall *call) {
  guint64 own = call->thread->process->number;
  return call->kind == SL_CCL_SEND ? own << 32 | call->peer : (guint64)call->peer << 32 | own;
}

static int compare_links(const SlCclCall *a, const SlCclCall *b) {
  return a->group != b->group ? SL_COMPARE(a->group, b->group) : SL_COMPARE(link_of(a), link_of(b));
}

static int compare_in_links(gconstpointer left, gconstpointer right) {
  const SlCclCall *a = *(const SlCclCall *const *)left, *b = *(const SlCclCall *const *)right;
  int order = compare_links(a, b);
  return order != 0           ? order
         : a->kind != b->kind ? SL_COMPARE(a->kind, b->kind)
                              : SL_COMPARE(a->issued, b->issued);
}

/* Leaves those in `calls` that order cannot pair. */
static void pair_in_order(GPtrArray *calls, SlCclMatches *matches) {
  g_ptr_array_sort(calls, compare_in_links);
  guint n_left = 0;
  for (guint first = 0, end; first < calls->len; first = end) {
    end = SL_FIRST_WHERE(i, first, calls->len, compare_links(calls->pdata[i], calls->pdata[first]) > 0);
    guint receives = SL_FIRST_WHERE(i, first, end, sl_ccl_call_at(calls, i)->kind != SL_CCL_SEND);
    gboolean is_paired = sl_ccl_call_at(calls, first)->peer != SL_NONE && receives - first == end - receives;
    for (guint i = first; is_paired && i < receives; i++)
      add_pair(matches, calls->pdata[i], calls->pdata[receives + i - first], FALSE);
    for (guint i = first; !is_paired && i < end; i++)
      calls->pdata[n_left++] = calls->pdata[i];
  }
  g_ptr_array_set_size(calls, (int)n_left);
}

static gboolean may_be_pair(const SlCclCall *a, const SlCclCall *b) {
  SlRange shared = sl_range_intersect(a->range, b->range);
  return a->party != b->party && shared.from <= shared.to &&
         (a->kind != b->kind || a->kind == SL_CCL_EXCHANGE) &&
         (a->size == b->size || a->size == SL_NONE || b->size == SL_NONE) &&
         (a->peer == SL_NONE || a->peer == b->thread->process->number) &&
         (b->peer == SL_NONE || b->peer == a->thread->process->number);
}

typedef struct {
  double distance;
  guint32 first, second;
} Candidate;

static int compare_ends(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(const SlCclCall *const *)a)->range.to, (*(const SlCclCall *const *)b)->range.to);
}

static int compare_distances(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const Candidate *)a)->distance, ((const Candidate *)b)->distance);
}

/* A transfer begins when both are there, and both end soon after. */
static GArray *find_candidates(const GPtrArray *by_end, guint n_parties) {
  enum { MOST_NEIGHBOURS = 64 };
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  guint reach = MIN(4 * n_parties + 8, MOST_NEIGHBOURS);
  for (guint first = 0; first < by_end->len; first++)
    for (guint second = first + 1; second < MIN(by_end->len, first + reach); second++) {
      const SlCclCall *a = by_end->pdata[first], *b = by_end->pdata[second];
      Candidate candidate = {(double)(b->range.to - MAX(a->range.from, b->range.from)), first, second};
      if (may_be_pair(a, b))
        g_array_append_val(candidates, candidate);
    }
  return candidates;
}

/* The closest first. Returns those that are taken. */
static GArray *choose(GArray *candidates, guint n_calls) {
  GArray *chosen = g_array_new(FALSE, FALSE, sizeof(Candidate));
  g_autofree guint8 *is_taken = g_new0(guint8, n_calls + 1);
  g_array_sort(candidates, compare_distances);
  for (guint i = 0; i < candidates->len; i++) {
    const Candidate *candidate = &g_array_index(candidates, Candidate, i);
    if (is_taken[candidate->first] || is_taken[candidate->second])
      continue;
    is_taken[candidate->first] = is_taken[candidate->second] = TRUE;
    g_array_append_vals(chosen, candidate, 1);
  }
  return chosen;
}

static gpointer processes_of(const GPtrArray *calls, const Candidate *candidate) {
  gsize a = sl_ccl_call_at(calls, candidate->first)->thread->process->index,
        b = sl_ccl_call_at(calls, candidate->second)->thread->process->index;
  return GSIZE_TO_POINTER(MIN(a, b) << 32 | MAX(a, b));
}

/* Ranks keep their neighbours, so a second round favours those that the first has often paired. */
void sl_match_ccl_pairs(GPtrArray *calls, guint n_parties, SlCclMatches *matches) {
  pair_in_order(calls, matches);
  g_ptr_array_sort(calls, compare_ends);
  g_autoptr(GArray) candidates = find_candidates(calls, n_parties);
  g_autoptr(GArray) first_round = choose(candidates, calls->len);
  g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < first_round->len; i++) {
    gpointer key = processes_of(calls, &g_array_index(first_round, Candidate, i));
    g_hash_table_insert(counts, key,
                        GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1));
  }
  for (guint i = 0; i < candidates->len; i++) {
    Candidate *candidate = &g_array_index(candidates, Candidate, i);
    double count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, processes_of(calls, candidate))) + 1;
    candidate->distance /= count * count;
  }
  g_autoptr(GArray) chosen = choose(candidates, calls->len);
  matches->n_unmatched += n_parties > 1 ? calls->len - 2 * chosen->len : 0;
  for (guint i = 0; i < chosen->len; i++)
    add_pair(matches, calls->pdata[g_array_index(chosen, Candidate, i).first],
             calls->pdata[g_array_index(chosen, Candidate, i).second], TRUE);
}

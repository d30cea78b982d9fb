/* A cluster is founded by one process's part. Parts of other processes with the same call paths join it if
 * they share iterations with that part or have a like profile. */
#include "analysis/clustering/labels.h"
#include "analysis/iterations/parts.h"
#include "core/order.h"

#include <math.h>

enum { MOST_AUTOMATIC_PER_SET = 8 };

static const double least_overlap = 0.4, least_likeness = 0.8;

typedef struct {
  SlClusterParts *parts;
  const SlLoop *loop;
  const SlIterationRow *rows;
  gboolean is_strict;
  GHashTable *clusters_of_set; /* Path set to a GArray of the parts that founded its clusters. */
  GHashTable *widest_of_set;   /* Path set to the most parts that one process has of it. */
  guint32 n_clusters;
  SlPathSum *sum;
} Matcher;

typedef struct {
  guint32 part, founder;
  double score;
  gboolean is_good;
} Pairing;

/* The members that two parts share, of those that either has. */
static double overlap(const Matcher *matcher, const SlClusterPart *part, const guint32 *members,
                      guint32 founder) {
  const SlClusterPart *other = sl_cluster_part(matcher->parts, founder);
  const guint32 *labels = matcher->rows[other->process].clusters;
  guint32 shared = 0, count = matcher->loop->rows[other->process].count;
  for (guint32 i = 0; i < part->n_members; i++)
    shared += members[i] < count && labels[members[i]] == founder;
  return (double)shared / (part->n_members + other->n_members - shared);
}

/* The time that the mean members of two parts have in common, as a share of the longer. The first is in
 * `sum`. */
static double likeness(const SlPathSum *sum, const SlClusterPart *part, const SlClusterPart *other) {
  double common = 0, own = 0, others = 0;
  for (guint32 i = 0; i < sum->count; i++)
    own += (double)sum->entries[i].ticks / part->n_members;
  for (guint32 i = 0; i < other->profile.count; i++) {
    const SlPathTime *entry = &other->profile.entries[i];
    double mean = (double)entry->ticks / other->n_members;
    others += mean;
    common += fmin(mean, (double)sl_path_sum_get(sum, entry->path).ticks / part->n_members);
  }
  return own > 0 || others > 0 ? common / fmax(own, others) : 1;
}

static GArray *founders_of(const Matcher *matcher, const SlClusterPart *part) {
  gpointer key = GSIZE_TO_POINTER(part->path_set);
  GArray *founders = g_hash_table_lookup(matcher->clusters_of_set, key);
  if (!founders) {
    founders = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_hash_table_insert(matcher->clusters_of_set, key, founders);
  }
  return founders;
}

static int compare_by_score(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const Pairing *)b)->score, ((const Pairing *)a)->score);
}

static GArray *list_pairings(const Matcher *matcher, guint32 process) {
  guint32 first = matcher->parts->starts[process], n_parts = matcher->parts->starts[process + 1] - first;
  guint32 count = matcher->loop->rows[process].count;
  g_autofree guint32 *labels = g_new(guint32, count);
  for (guint32 i = 0; i < count; i++)
    labels[i] = matcher->rows[process].clusters[i] - first;
  g_autofree guint32 *starts = NULL;
  g_autofree guint32 *members = sl_sort_by_label(labels, count, n_parts, &starts);
  GArray *pairings = g_array_new(FALSE, FALSE, sizeof(Pairing));
  for (guint32 i = 0; i < n_parts; i++) {
    const SlClusterPart *part = sl_cluster_part(matcher->parts, first + i);
    const GArray *founders = founders_of(matcher, part);
    sl_path_sum_add(matcher->sum, part->profile);
    for (guint j = 0; j < founders->len; j++) {
      guint32 founder = g_array_index(founders, guint32, j);
      double shared = overlap(matcher, part, members + starts[i], founder);
      double alike = likeness(matcher->sum, part, sl_cluster_part(matcher->parts, founder));
      Pairing pairing = {first + i, founder, shared + alike,
                         shared >= least_overlap || alike >= least_likeness};
      g_array_append_val(pairings, pairing);
    }
    sl_path_sum_reset(matcher->sum);
  }
  g_array_sort(pairings, compare_by_score);
  return pairings;
}

static void join_founders(const Matcher *matcher, const GArray *pairings, gboolean only_good,
                          GHashTable *taken) {
  for (guint i = 0; i < pairings->len; i++) {
    const Pairing *pairing = &g_array_index(pairings, Pairing, i);
    SlClusterPart *part = sl_cluster_part(matcher->parts, pairing->part);
    if (part->cluster == SL_NONE && (pairing->is_good || !only_good) &&
        g_hash_table_add(taken, GUINT_TO_POINTER(pairing->founder + 1)))
      part->cluster = sl_cluster_part(matcher->parts, pairing->founder)->cluster;
  }
}

static guint widest_of(const Matcher *matcher, const SlClusterPart *part) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(matcher->widest_of_set, GSIZE_TO_POINTER(part->path_set)));
}

static void match_process(Matcher *matcher, guint32 process) {
  g_autoptr(GArray) pairings = list_pairings(matcher, process);
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  join_founders(matcher, pairings, TRUE, taken);
  for (guint32 i = matcher->parts->starts[process]; i < matcher->parts->starts[process + 1]; i++) {
    SlClusterPart *part = sl_cluster_part(matcher->parts, i);
    GArray *founders = founders_of(matcher, part);
    if (part->cluster == SL_NONE &&
        founders->len < MAX(widest_of(matcher, part), matcher->is_strict ? 0 : MOST_AUTOMATIC_PER_SET)) {
      part->cluster = matcher->n_clusters++;
      g_array_append_val(founders, i);
    }
  }
  join_founders(matcher, pairings, FALSE, taken);
}

/* The parts of one set are adjacent on each process. */
static void find_widest(Matcher *matcher) {
  guint run = 0;
  for (guint i = 0; i < matcher->parts->parts->len; i++) {
    const SlClusterPart *part = sl_cluster_part(matcher->parts, i);
    run = i > 0 && part[-1].process == part->process && part[-1].path_set == part->path_set ? run + 1 : 1;
    if (run > widest_of(matcher, part))
      g_hash_table_insert(matcher->widest_of_set, GSIZE_TO_POINTER(part->path_set), GUINT_TO_POINTER(run));
  }
}

guint32 sl_cluster_parts_match(SlClusterParts *parts, const SlTrace *trace, const SlLoop *loop,
                               const SlIterationRow *rows, gboolean is_strict) {
  g_autoptr(GHashTable) clusters_of_set =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  g_autoptr(GHashTable) widest_of_set = g_hash_table_new(NULL, NULL);
  g_autoptr(SlPathSum) sum = sl_path_sums_new(trace, 1);
  Matcher matcher = {parts, loop, rows, is_strict, clusters_of_set, widest_of_set, 0, sum};
  find_widest(&matcher);
  for (guint32 process = 0; process < trace->n_processes; process++)
    match_process(&matcher, process);
  return matcher.n_clusters;
}

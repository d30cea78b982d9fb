/* Aligns the cluster sequences of the threads one after another. Each burst takes a place that an earlier
 * thread has made for its cluster, or makes a new one. */
#include "analysis/bursts/stages.h"
#include "core/order.h"
#include "core/statistics.h"

#include <math.h>

enum {
  MOST_THREADS = 64,
  MOST_BURSTS = 1000,
  LONGEST_SEQUENCE = 2 * MOST_BURSTS,
  MOST_PLACES = 4 * MOST_BURSTS
};

typedef struct {
  GArray *places; /* The cluster of each, in order. */
  const float *weights;
  guint64 *n_bursts, *n_places; /* For each cluster. */
} Alignment;

static GPtrArray *choose_rows(SlBursts *bursts) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  for (guint32 i = 0; i < bursts->n_rows; i++)
    if (bursts->rows[i].count > 0)
      g_ptr_array_add(all, &bursts->rows[i]);
  GPtrArray *chosen = g_ptr_array_new();
  guint count = MIN(all->len, MOST_THREADS);
  for (guint64 i = 0; i < count; i++) {
    guint64 first = i * all->len / count, end = (i + 1) * all->len / count;
    /* Not at a fixed stride, which might meet only master threads. */
    g_ptr_array_add(chosen, all->pdata[first + sl_scramble(i) % (end - first)]);
  }
  bursts->is_aligned_in_part = count < all->len;
  return chosen;
}

static int compare_by_count(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(const SlBurstRow *const *)a)->count, (*(const SlBurstRow *const *)b)->count);
}

static GArray *sequence_of(SlBursts *bursts, const SlBurstRow *row, SlRange window) {
  GArray *sequence = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = SL_FIRST_WHERE(at, 0, row->count, row->ranges[at].from >= window.from);
       i < row->count && row->ranges[i].from < window.to && sequence->len < LONGEST_SEQUENCE; i++)
    if (row->clusters[i] != SL_NONE)
      g_array_append_val(sequence, row->clusters[i]);
  bursts->is_aligned_in_part |= sequence->len == LONGEST_SEQUENCE;
  return sequence;
}

/* For each pair of tails of the two sequences, the weight of their heaviest common subsequence. */
static float *measure_tails(const GArray *first, const GArray *second, const float *weights) {
  const guint32 *a = (const guint32 *)first->data, *b = (const guint32 *)second->data;
  gsize width = second->len + 1;
  float *best = g_new0(float, (first->len + 1) * width);
  for (gsize i = first->len; i-- > 0;) {
    float *row = best + i * width, *below = row + width;
    for (gsize j = second->len; j-- > 0;)
      row[j] = a[i] == b[j] ? below[j + 1] + weights[a[i]] : MAX(below[j], row[j + 1]);
  }
  return best;
}

/* A place beyond the limit is counted, but not offered to later threads. */
static void align(Alignment *alignment, const GArray *sequence) {
  g_autoptr(GArray) earlier = alignment->places;
  const guint32 *places = (const guint32 *)earlier->data, *own = (const guint32 *)sequence->data;
  g_autofree float *best = measure_tails(earlier, sequence, alignment->weights);
  alignment->places = g_array_new(FALSE, FALSE, sizeof(guint32));
  gsize width = sequence->len + 1, count = earlier->len;
  for (gsize i = 0, j = 0; i < earlier->len || j < sequence->len;) {
    gboolean has_both = i < earlier->len && j < sequence->len;
    if (has_both && places[i] == own[j]) {
      alignment->n_bursts[own[j++]]++;
      g_array_append_val(alignment->places, places[i++]);
    } else if (has_both ? best[(i + 1) * width + j] >= best[i * width + j + 1] : i < earlier->len) {
      g_array_append_val(alignment->places, places[i++]);
    } else {
      alignment->n_bursts[own[j]]++;
      alignment->n_places[own[j]]++;
      if (count++ < MOST_PLACES)
        g_array_append_val(alignment->places, own[j]);
      j++;
    }
  }
}

void sl_bursts_align(SlBursts *bursts, SlJob *job) {
  g_autoptr(GPtrArray) rows = choose_rows(bursts);
  if (rows->len == 0)
    return;
  g_ptr_array_sort(rows, compare_by_count);
  const SlBurstRow *typical = rows->pdata[rows->len / 2];
  SlRange window = SL_ALL_TIME;
  if (typical->count > MOST_BURSTS) {
    guint32 first = (typical->count - MOST_BURSTS) / 2;
    window = (SlRange){typical->ranges[first].from, typical->ranges[first + MOST_BURSTS].from};
    bursts->is_aligned_in_part = TRUE;
  }
  g_autofree guint64 *n_bursts = g_new0(guint64, bursts->n_clusters);
  g_autofree guint64 *n_places = g_new0(guint64, bursts->n_clusters);
  /* Long bursts line up first: the many short ones between them vary by chance. */
  g_autofree float *weights = g_new(float, bursts->n_clusters);
  for (guint32 id = 0; id < bursts->n_clusters; id++)
    weights[id] = (float)sl_range_length(
        bursts->rows[bursts->clusters[id].typical_thread].ranges[bursts->clusters[id].typical_burst]);
  Alignment alignment = {g_array_new(FALSE, FALSE, sizeof(guint32)), weights, n_bursts, n_places};
  for (guint i = 0; i < rows->len && !sl_job_is_cancelled(job); i++) {
    g_autoptr(GArray) sequence = sequence_of(bursts, rows->pdata[(rows->len / 2 + i) % rows->len], window);
    align(&alignment, sequence);
  }
  g_array_unref(alignment.places);
  bursts->n_aligned_threads = rows->len;
  for (guint32 id = 0; id < bursts->n_clusters; id++)
    bursts->clusters[id].spmd =
        n_places[id] > 0 ? (double)n_bursts[id] / (double)(n_places[id] * rows->len) : NAN;
}

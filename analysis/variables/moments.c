#include "analysis/variables/moments.h"

#include "core/order.h"

enum { MOST_VOTES = 9 };

typedef struct {
  /* Once sorted, `to` is the latest end so far, and `variable` is that of the one that ends then. */
  SlRange span;
  guint32 variable;
} Moment;

struct SlMoments {
  guint32 n_threads;
  GArray **threads; /* Moment; NULL where a thread has none. */
};

static void add_moment(const SlUse *use, gpointer data) {
  GArray **list = &((SlMoments *)data)->threads[use->thread->index];
  if (use->time == SL_NO_TIME)
    return;
  if (!*list)
    *list = g_array_new(FALSE, FALSE, sizeof(Moment));
  Moment moment = {
      {use->time, MAX(use->block && !use->access ? use->block->life.to : use->time, use->time + 1)},
      use->variable};
  g_array_append_val(*list, moment);
}

static int compare_moments(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const Moment *)a)->span.from, ((const Moment *)b)->span.from);
}

static void order_moments(GArray *list) {
  Moment *moments = (Moment *)list->data;
  /* Samples most often come in order, and sorting would copy them all. */
  guint n_ordered = 1;
  while (n_ordered < list->len && compare_moments(&moments[n_ordered - 1], &moments[n_ordered]) <= 0)
    n_ordered++;
  if (n_ordered < list->len)
    g_array_sort(list, compare_moments);
  for (guint i = 1; i < list->len; i++)
    if (moments[i - 1].span.to > moments[i].span.to)
      moments[i] = (Moment){{moments[i].span.from, moments[i - 1].span.to}, moments[i - 1].variable};
}

SlMoments *sl_moments_new(const SlScope *scope, GError **error) {
  SlMoments *moments = g_new(SlMoments, 1);
  *moments = (SlMoments){scope->trace->n_threads, g_new0(GArray *, scope->trace->n_threads)};
  SlMeasures uses = SL_MEASURE_BIT(SL_MEASURE_SAMPLES) | SL_MEASURE_BIT(SL_MEASURE_BLAME) |
                    SL_MEASURE_BIT(SL_MEASURE_OPERATIONS);
  if (!sl_uses_visit(scope, sl_scope_measures(scope) & uses ? uses : SL_MEASURE_BIT(SL_MEASURE_ALLOCATIONS),
                     add_moment, moments, error)) {
    sl_moments_free(moments);
    return NULL;
  }
  for (guint32 t = 0; t < moments->n_threads; t++)
    if (moments->threads[t])
      order_moments(moments->threads[t]);
  return moments;
}

void sl_moments_free(SlMoments *moments) {
  for (guint32 t = 0; t < moments->n_threads; t++)
    g_clear_pointer(&moments->threads[t], g_array_unref);
  g_free(moments->threads);
  g_free(moments);
}

guint32 sl_moments_variable(const SlMoments *moments, const SlThread *thread, SlRange range) {
  const GArray *list = moments->threads[thread->index];
  if (!list)
    return SL_NONE;
  const Moment *all = (const Moment *)list->data;
  guint32 first = SL_FIRST_WHERE(i, 0, list->len, all[i].span.to > range.from);
  guint32 end = SL_FIRST_WHERE(i, first, list->len, all[i].span.from >= range.to);
  SlVote vote = {SL_NONE};
  for (guint32 i = first; i < end; i += (end - first) / MOST_VOTES + 1)
    sl_vote_for(&vote, all[i].variable);
  return vote.variable;
}

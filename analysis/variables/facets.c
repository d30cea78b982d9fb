#include "analysis/variables/facets.h"

#include "analysis/variables/partners.h"
#include "analysis/variables/steps.h"
#include "core/error.h"
#include "core/i18n.h"

#include <math.h>

enum { CLASSES_PER_DOUBLING = 4, MOST_INDEX_BINS = 128, LEAST_SLICE_BINS = 48, MOST_SLICE_BINS = 128 };

typedef struct {
  const SlSteps *steps;
  const SlBins *bins;
  SlCut cut;
} Context;

gboolean sl_line_key_of(const SlUse *use, gconstpointer unused, SlKey *key) {
  key->first = (guint64)use->file << 32 | use->line;
  return use->file != SL_NONE && use->line != SL_NONE;
}

static gboolean callpath_key(const SlUse *use, gconstpointer context, SlKey *key) {
  *key = (SlKey){sl_use_path(use), use->site ? use->site->callpath : 0};
  return use->site || key->first != SL_NONE;
}

static gboolean thread_key(const SlUse *use, gconstpointer context, SlKey *key) {
  key->first = use->thread->index;
  return TRUE;
}

static gboolean iteration_key(const SlUse *use, gconstpointer context, SlKey *key) {
  guint32 iteration = SL_NONE;
  SlRange extent;
  gboolean is_found = sl_steps_find(((const Context *)context)->steps, use, &iteration, &extent);
  key->first = iteration;
  return is_found;
}

static gboolean level_key(const SlUse *use, gconstpointer context, SlKey *key) {
  key->first = use->access ? use->access->level : SL_LEVEL_UNKNOWN;
  return key->first != SL_LEVEL_UNKNOWN;
}

guint64 sl_latency_class_start(guint64 latency_class) {
  return latency_class ? (guint64)ceil(exp2((double)(latency_class - 1) / CLASSES_PER_DOUBLING)) : 0;
}

static gboolean latency_key(const SlUse *use, gconstpointer context, SlKey *key) {
  guint32 latency = use->access ? use->access->latency : SL_NONE;
  key->first = latency ? (guint64)(log2(latency) * CLASSES_PER_DOUBLING) + 1 : 0;
  return latency != SL_NONE;
}

static gboolean index_key(const SlUse *use, gconstpointer context, SlKey *key) {
  return sl_bins_find(((const Context *)context)->bins, use, &key->first);
}

static gboolean slice_key(const SlUse *use, gconstpointer data, SlKey *key) {
  const Context *context = data;
  guint64 layer = 0;
  sl_use_position(use, context->cut.normal, &layer);
  return (context->cut.layer < 0 || layer == (guint64)context->cut.layer) &&
         sl_bins_find(&context->bins[0], use, &key->first) &&
         sl_bins_find(&context->bins[1], use, &key->second);
}

static gboolean lay_bins(const SlScope *scope, const SlFacetQuery *query, SlFacetResult *result,
                         GError **error) {
  SlBins *bins = result->bins;
  SlSpread spreads[SL_N_POSITIONS];
  if (!sl_measure_spreads(scope, spreads, error))
    return FALSE;
  if (query->facet == SL_FACET_INDEX)
    bins[0] = sl_bins_over(spreads, sl_best_position(spreads), MOST_INDEX_BINS);
  /* On a finer grid, most cells would have no sample. */
  guint side =
      (guint)CLAMP(sqrt((double)spreads[query->cut.axes[0]].count) / 2, LEAST_SLICE_BINS, MOST_SLICE_BINS);
  result->has_layers = spreads[query->cut.normal].count > 0;
  for (guint axis = 0; axis < 2 && query->facet == SL_FACET_SLICE; axis++)
    bins[axis] = sl_bins_over(spreads, query->cut.axes[axis], side);
  return TRUE;
}

static const struct {
  SlKeyFunc key_of;
  const char *lack;
} facets[] = {
    [SL_FACET_LINE] = {sl_line_key_of, N_("No use of it here has a source line. Memory and time samples have "
                                          "them when the program is compiled with -g.")},
    [SL_FACET_CALLPATH] = {callpath_key, N_("No use of it here lies in a call. Attach the samples to a trace "
                                            "of the same run to give them call paths.")},
    [SL_FACET_THREAD] = {thread_key, N_("It is not used in this part of the run.")},
    [SL_FACET_ITERATION] = {iteration_key, N_("No use of it here lies in an iteration.")},
    [SL_FACET_LEVEL] = {level_key, N_("No sample of it here tells its memory level. Mitos records that.")},
    [SL_FACET_LATENCY] = {latency_key, N_("No sample of it here has a latency. Mitos records that.")},
    [SL_FACET_INDEX] = {index_key, N_("No sample of it here has an index or an address.")},
    [SL_FACET_SLICE] = {slice_key,
                        N_("No sample of it here has coordinates in that plane. They come from the "
                           "columns xidx, yidx and zidx.")},
    [SL_FACET_NODE] = {NULL,
                       N_("Nothing here says where its data lay. That takes RMA records, a table of local "
                          "and remote accesses, or samples that went to RAM and name their NUMA node.")},
    [SL_FACET_PROCESS] = {NULL,
                          N_("None of it is put or got here. That takes RMA records, or a table of local "
                             "and remote accesses.")},
};

gboolean sl_split_by_facet(const SlScope *scope, const SlFacetQuery *query, SlFacetResult *result,
                           GError **error) {
  SlFacet facet = query->facet;
  g_autoptr(SlSteps) steps = facet == SL_FACET_ITERATION ? sl_steps_new(scope, query->options, error) : NULL;
  if ((facet == SL_FACET_ITERATION && !steps) ||
      ((facet == SL_FACET_INDEX || facet == SL_FACET_SLICE) && !lay_bins(scope, query, result, error)))
    return FALSE;
  Context context = {steps, result->bins, query->cut};
  g_autoptr(SlBreakdown) breakdown =
      facets[facet].key_of
          ? sl_break_down(scope, query->measures, facets[facet].key_of, &context, FALSE, error)
          : sl_break_down_by_partners(scope, query->measure, facet == SL_FACET_NODE, error);
  if (!breakdown)
    return FALSE;
  if (breakdown->groups->len == 0)
    return sl_fail(error, SL_ERROR_NOT_MEASURABLE, "%s", _(facets[facet].lack));
  result->breakdown = g_steal_pointer(&breakdown);
  return TRUE;
}

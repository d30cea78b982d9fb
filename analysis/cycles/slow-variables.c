#include "analysis/cycles/slow-variables.h"

#include "analysis/variables/uses.h"
#include "core/id-map.h"

/* A few samples may well be chance, and a small share is no culprit. */
enum { FEWEST_SAMPLES = 10 };
static const double least_share = 0.25;

typedef struct {
  guint32 region, variable;
  double samples, cost;
} Weight;

typedef struct {
  const SlTrace *trace;
  guint32 n_regions;
  GArray *weights;
  GHashTable *indices;
  double *costs; /* By region. */
} Weighing;

static void weigh(const SlUse *use, gpointer data) {
  Weighing *weighing = data;
  if (!use->access || !use->thread || use->time == SL_NO_TIME)
    return;
  guint32 path = sl_use_path(use);
  guint32 region =
      path == SL_NONE ? weighing->n_regions : MIN(weighing->trace->paths[path].region, weighing->n_regions);
  guint64 key = sl_id_pair(region, use->variable);
  guint32 index = sl_id_map_get(weighing->indices, key);
  if (index == SL_NONE)
    sl_id_map_set(weighing->indices, key,
                  index =
                      g_array_append_vals(weighing->weights, &(Weight){region, use->variable}, 1)->len - 1);
  g_array_index(weighing->weights, Weight, index).samples++;
  g_array_index(weighing->weights, Weight, index).cost += (double)use->amounts[SL_MEASURE_COST];
  weighing->costs[region] += (double)use->amounts[SL_MEASURE_COST];
}

static gboolean has_accesses(const SlTrace *trace) {
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (trace->processes[i].counts.accesses > 0)
      return TRUE;
  return FALSE;
}

SlSlowVariable *sl_slow_variables(const SlTrace *trace, const SlFilter *filter, SlJob *job) {
  guint32 n_regions = trace->definitions->regions->len;
  SlSlowVariable *slowest = g_new0(SlSlowVariable, n_regions + 1);
  const SlInventory *inventory = has_accesses(trace) ? sl_inventory(trace, job, NULL) : NULL;
  if (!inventory)
    return slowest;
  g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(Weight));
  g_autoptr(GHashTable) indices = sl_id_map_new();
  g_autofree double *costs = g_new0(double, n_regions + 1);
  sl_uses_visit(&(SlScope){trace, inventory, filter, SL_NONE, job}, SL_MEASURE_BIT(SL_MEASURE_COST), weigh,
                &(Weighing){trace, n_regions, weights, indices, costs}, NULL);
  for (guint i = 0; i < weights->len; i++) {
    const Weight *weight = &g_array_index(weights, Weight, i);
    double share = weight->cost / costs[weight->region];
    if (weight->variable != SL_UNKNOWN_VARIABLE && weight->samples >= FEWEST_SAMPLES &&
        share >= least_share && share > slowest[weight->region].share)
      slowest[weight->region] =
          (SlSlowVariable){sl_inventory_variable(inventory, weight->variable)->name, share};
  }
  return slowest;
}

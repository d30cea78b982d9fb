/* The energy of a run by region, phase, node or process. Each grouping adds up to what the counted meters
 * measured. */
#pragma once

#include "analysis/energy/meters.h"
#include "core/options.h"
#include "store/trace/filter.h"
#include "store/trace/place.h"

typedef enum {
  SL_ENERGY_BY_REGION,
  SL_ENERGY_BY_PHASE,
  SL_ENERGY_BY_NODE,
  SL_ENERGY_BY_PROCESS,
  SL_N_ENERGY_GROUPINGS
} SlEnergyGrouping;

/* Each number is NaN where it is not measured. */
typedef struct {
  char *name;
  SlPlace place;
  double joules;
  double waiting, idle; /* Parts of the joules: in waits, and while threads or GPUs have nothing to do. */
  double seconds;       /* That were measured: those of a node or phase once, others summed over threads. */
} SlEnergyRow;

typedef struct {
  const SlMeters *meters;
  GArray *rows; /* SlEnergyRow */
  SlEnergyRow total;
} SlEnergy;

/* Reads the option "meter", and for phases those of sl_loop_get(). For workers. */
SlEnergy *sl_energy_new(const SlTrace *trace, const SlFilter *filter, SlEnergyGrouping grouping,
                        const SlOptions *options, SlJob *job, GError **error);
void sl_energy_free(SlEnergy *energy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlEnergy, sl_energy_free)

static inline const SlEnergyRow *sl_energy_row(const SlEnergy *energy, guint index) {
  return &g_array_index(energy->rows, SlEnergyRow, index);
}

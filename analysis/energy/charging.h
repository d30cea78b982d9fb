/* Charges the energy of one node to what its threads and GPU streams do. */
#pragma once

#include "analysis/energy/meters.h"
#include "analysis/waits/waits.h"
#include "store/trace/filter.h"

typedef struct {
  double joules, waiting, idle;
  double ticks; /* In which a meter was read. */
} SlCharge;

/* What belongs to no thread. */
typedef enum { SL_UNUSED_HOST, SL_UNUSED_GPU, SL_N_UNUSED } SlUnused;

typedef struct {
  const SlTrace *trace;
  const SlMeters *meters;
  const SlWaits *waits; /* NULL where the trace cannot tell them. */
  const SlFilter *filter;
  /* These are added to. */
  SlCharge *regions; /* With a last for the time outside any call. */
  SlCharge *processes;
  SlCharge unused[SL_N_UNUSED];
  gboolean has_charged_threads; /* Where only GPUs are metered, waiting is not measured. */
} SlCharging;

/* Returns the node's own sum, whose ticks count once for all its threads. */
SlCharge sl_charge_node(SlCharging *charging, const SlMeteredNode *node);

static inline void sl_charge_add(SlCharge *sum, SlCharge more) {
  *sum = (SlCharge){sum->joules + more.joules, sum->waiting + more.waiting, sum->idle + more.idle,
                    sum->ticks + more.ticks};
}

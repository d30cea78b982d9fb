/* How far apart two processes are in the system tree. */
#pragma once

#include "store/trace/trace.h"

typedef enum {
  SL_LOCALITY_UNKNOWN,
  SL_LOCALITY_WITHIN_NODE,
  SL_LOCALITY_BETWEEN_NODES,
  SL_LOCALITY_BETWEEN_MACHINES,
  SL_N_LOCALITIES
} SlLocality;

SlLocality sl_locality_between(const SlTrace *trace, const SlProcess *a, const SlProcess *b);
/* Stable, for scripts: "within_node". NULL for UNKNOWN. */
const char *sl_locality_name(SlLocality locality);
const char *sl_locality_title(SlLocality locality);

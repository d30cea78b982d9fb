/* One of several runs that are compared, and the part of it that counts. */
#pragma once

#include "store/trace/filter.h"

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
} SlRun;

/* A work clock that keeps its pace only within a filter, and runs as recorded elsewhere. */
#pragma once

#include "analysis/replay/work-clock.h"
#include "store/trace/filter.h"

typedef struct SlConfinement SlConfinement;

/* Its arguments must outlive it. */
SlConfinement *sl_confinement_new(const SlTrace *trace, const SlWorkClock *clock, const SlFilter *filter);
void sl_confinement_free(SlConfinement *confinement);
SlTicks sl_confinement_read(const SlConfinement *confinement, guint32 thread, SlTicks time);

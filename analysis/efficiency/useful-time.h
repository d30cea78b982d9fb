/* How long each CPU thread and each GPU does useful work, for any range. */
#pragma once

#include "analysis/replay/work-clock.h"
#include "analysis/trace/filter.h"

typedef struct SlUsefulTime SlUsefulTime;

/* Computed once, and lives as long as the trace. For workers only; fails only if the job is cancelled. */
const SlUsefulTime *sl_useful_time_get(const SlTrace *trace, SlJob *job, GError **error);

/* The time outside runtime calls, without the waiting between polls. An OpenMP worker has none outside its
 * teams. */
SlTicks sl_useful_time_of_thread(const SlUsefulTime *useful, const SlThread *thread, SlRange range);
/* That waiting. */
SlTicks sl_useful_time_polling(const SlUsefulTime *useful, const SlThread *thread, SlRange range);

/* SlRange: the stretches that make up that time, none of them empty. */
GArray *sl_useful_time_stretches(const SlUsefulTime *useful, const SlThread *thread);

/* GPUs are counted from 0 over the whole trace. */
guint sl_useful_time_n_gpus(const SlUsefulTime *useful);
/* The first of its streams that passes the filter, or NULL. */
const SlThread *sl_useful_time_gpu_stream(const SlUsefulTime *useful, guint gpu, const SlFilter *filter);
/* The time in which any of its streams runs a kernel. */
SlTicks sl_useful_time_of_gpu(const SlUsefulTime *useful, guint gpu, SlRange range);

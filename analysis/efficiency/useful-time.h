/* How long each CPU thread does useful work, for any range. */
#pragma once

#include "analysis/replay/work-clock.h"
#include "store/trace/filter.h"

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

/* TRUE for a thread that only serves those that drive GPUs or training: autograd's, gloo's, a watchdog. Such
 * a one sleeps between its calls, or within them, so its time says nothing of efficiency. */
gboolean sl_useful_time_is_helper(const SlUsefulTime *useful, const SlThread *thread);

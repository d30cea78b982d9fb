/* Time per call path over short stretches. Filling and clearing cost what the stretch holds, however many
 * paths the trace has. */
#pragma once

#include "analysis/waits/waits.h"

typedef struct {
  SlTicks *ticks; /* By path. */
  guint32 *paths; /* Each path that has been added to, once. */
  guint32 n_paths;

  /*< private >*/
  guint8 *is_listed;
  guint32 capacity;
} SlPathTimes;

SlPathTimes *sl_path_times_new(const SlTrace *trace);
void sl_path_times_free(SlPathTimes *times);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlPathTimes, sl_path_times_free)

void sl_path_times_clear(SlPathTimes *times);
void sl_path_times_add(SlPathTimes *times, guint32 path, SlTicks ticks);
/* Adds `sign` times the thread's exclusive times within `range`. Time outside any call goes to the root. */
void sl_path_times_add_thread(SlPathTimes *times, const SlThread *thread, SlRange range, int sign);
/* The same for a thread that runs on behalf of `principal`: between its calls, and before and after all of
 * them, that one's times count. */
void sl_path_times_add_helper(SlPathTimes *times, const SlThread *thread, const SlThread *principal,
                              SlRange range);
/* Adds `sign` times the thread's waiting within `range`, each part to the call path that it lies in. */
void sl_path_times_add_waiting(SlPathTimes *times, const SlWaits *waits, const SlThread *thread,
                               SlRange range, int sign);

/* What the GPUs of a process do, and which call launched each piece. */
#pragma once

#include "analysis/matching/threads.h"

/* A kernel or a copy. Threads and devices are numbered within the process. */
typedef struct {
  SlRange range;
  SlRange call;     /* The launch. Empty where the trace has no such call; it then tells the latest time. */
  SlTicks launched; /* When the GPU was given it: no later than its start. */
  guint32 launcher; /* SL_NONE where the launch lies before the recording, or no host is recorded. */
  guint32 thread, device, local_path;
  guint8 is_copy, is_communication;
  guint8 is_recorded; /* Otherwise the launch is the last call that can have started it. */
} SlDeviceWork;

/* The SlDeviceWork of all streams, by device and start. */
GArray *sl_device_work(const SlTrace *trace, const SlProcess *process);
/* TRUE for a copy to or from host memory that is not pinned. */
gboolean sl_device_work_is_pageable(const SlTrace *trace, const SlProcess *process, const SlDeviceWork *work);

/* The call that the lane enters at `change`, which moves on to the last change within that call. */
SlRange sl_take_call(const SlLane *lane, guint64 *change);

/* The first CPU thread. NULL if there is none. */
const SlThread *sl_process_host(const SlProcess *process);

static inline SlTicks sl_trace_microseconds(const SlTrace *trace, double count) {
  return (SlTicks)(count * 1e-6 * (double)trace->definitions->ticks_per_second);
}

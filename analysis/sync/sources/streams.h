/* What the sources for GPUs and training share. */
#pragma once

#include "analysis/matching/devices.h"
#include "analysis/sync/sources/sources.h"

/* The work of one process. The lists hold const SlDeviceWork *. */
typedef struct {
  const SlEmitter *emitter;
  const SlProcess *process;
  GArray *work;
  GPtrArray *of_stream; /* A list for each thread, by start. */
  GPtrArray *by_end, *by_launch;
} SlStreams;

static inline const SlDeviceWork *sl_work_at(const GPtrArray *list, guint index) {
  return list->pdata[index];
}

/* Within a tick, one piece of work ends before the next begins. */
static inline SlMoment sl_moment_of_start(const SlThread *thread, SlRange range) {
  return (SlMoment){range.from, thread->index, SL_ORDER_ENTERING};
}

static inline SlMoment sl_work_end(const SlStreams *streams, const SlDeviceWork *work) {
  return sl_moment_before(sl_process_thread(streams->process, work->thread), work->range.to);
}

/* The stream's last work that was launched and has ended by these times, or NULL. */
const SlDeviceWork *sl_last_work(const SlStreams *streams, guint32 stream, SlTicks launched_by,
                                 SlTicks ended_by);

/* The host's calls that wait for a GPU. */
void sl_emit_device_waits(const SlStreams *streams);

/* A stretch in which a thread neither enters nor leaves a call. */
typedef struct {
  SlRange range;
  guint32 local_path;
  gboolean is_whole_call;
} SlStillness;

/* The one that holds `time`. It has no bound before the thread's first call, or after its last. */
SlStillness sl_stillness_at(const SlThread *thread, SlTicks time);

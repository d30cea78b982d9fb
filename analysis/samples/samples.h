/* The samples of a trace, whether its lanes show them or they were attached, as one kind of thing. */
#pragma once

#include "store/trace/trace.h"

/* TRUE for a trace of samples alone. It has no calls, and so no visits, waits or dependencies. For workers.
 */
gboolean sl_trace_is_sampled(const SlTrace *trace);
/* TRUE where it also has several threads, which may wait for each other unseen. */
gboolean sl_samples_hide_waits(const SlTrace *trace);
/* Fails with SL_ERROR_NOT_MEASURABLE in that case. */
gboolean sl_require_dependencies(const SlTrace *trace, GError **error);

/* Marks, by their index, the threads of a process that hardly ever run and are no OpenMP workers, such as
 * those that MPI starts. */
void sl_mark_seldom_sampled(const SlTrace *trace, const SlProcess *process, guint8 *marks);

/* An array of guint32: the string ids of the events that were sampled, after SL_NONE if time was. */
GArray *sl_sampled_events(const SlTrace *trace);

/* "time" for SL_NONE. */
const char *sl_event_name(const SlTrace *trace, guint32 event);

typedef struct {
  SlTicks time;
  guint64 weight; /* Events, or ticks. */
  guint32 event;  /* As in SlEventSample. */
  guint32 path;   /* What the lane shows meanwhile. */
  const char *function;
  guint32 file, line;  /* Of the innermost frame that has a line. */
  SlActivity activity; /* Of the function. */
} SlSample;

/* The samples of one thread: first those that its lane shows, then the others, each in time order. */
typedef struct {
  const SlTrace *trace;
  const SlThread *thread;
  gsize first_shown, n_shown, first_other, count;
} SlThreadSamples;

SlThreadSamples sl_thread_samples(const SlTrace *trace, const SlThread *thread);
SlSample sl_thread_sample(const SlThreadSamples *samples, gsize index);

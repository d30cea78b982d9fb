/* Gives every gate a new time, each after its sources. Where edges form a circle, as bad clocks can
 * make them, the one that closes it is ignored and counted. */
#pragma once

#include "analysis/sync/graph.h"

typedef struct {
  SlRange range;     /* As recorded. */
  SlTicks ready;     /* When its last source came, as recorded but within the range. */
  SlTicks new_ready; /* When that is now; SL_NO_TIME if it has none. */
  gboolean is_free;  /* All its edges are dropped. */
} SlGate;

/* How threads move. Between gates, a thread's new times follow from one number, its state. */
typedef struct {
  SlTicks (*begin)(gconstpointer data, guint32 thread, SlTicks time);
  SlTicks (*new_time)(gconstpointer data, guint32 thread, SlTicks state, SlTicks time);
  /* The state after the gate. */
  SlTicks (*pass)(gconstpointer data, guint32 thread, SlTicks state, const SlGate *gate);
  gboolean tolerates_clock_errors; /* A gate that ended before its source may do so again, by as much. */
} SlMotion;

typedef struct SlSchedule SlSchedule;

/* All its arguments must outlive it. The sources of edges with any of the flags `ignored` do not count. */
SlSchedule *sl_schedule_new(const SlGraph *graph, SlEdgeFlags ignored, const SlMotion *motion,
                            gconstpointer data);
void sl_schedule_free(SlSchedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlSchedule, sl_schedule_free)

/* Moves what lies within `range`, at whose start all threads are as recorded, in place of any earlier run.
 * FALSE if the job is cancelled. */
gboolean sl_schedule_run(SlSchedule *schedule, SlRange range, SlJob *job, GError **error);

guint64 sl_schedule_n_circles(const SlSchedule *schedule);
/* For a time within the range. */
SlTicks sl_schedule_new_time(const SlSchedule *schedule, guint32 thread, SlTicks time);
/* The thread's states after each of its edges, following a run over the whole trace. */
const SlTicks *sl_schedule_states(const SlSchedule *schedule, guint32 thread, guint32 *count);
/* The thread's map for sl_trace_retime(). `bends` are the rising times, apart from gates, at which it may
 * change its slope. */
GArray *sl_schedule_knots(const SlSchedule *schedule, const SlThread *thread, const GArray *bends);

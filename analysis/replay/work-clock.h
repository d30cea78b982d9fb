/* A clock for each thread that runs at a rate of its own in each call path: at 1 in useful code and at 0
 * elsewhere, for instance. A reading costs a binary search and a block of changes. */
#pragma once

#include "store/trace/trace.h"

/* The part that a call path plays in a visit that is balanced. */
typedef enum {
  SL_SHARE_NONE,
  SL_SHARE_BALANCED, /* Its work becomes the mean of the processes. */
  SL_SHARE_HOST,     /* It takes that mean on top of its own, in a visit that has no such work. */
  SL_N_SHARES
} SlShare;

/* How a clock runs in one call path. */
typedef struct {
  double rate;
  guint8 is_in_visit,
      is_chosen_caller; /* The path lies within a region whose visits are balanced one by one. */
  guint8 share;         /* SlShare */
  guint8 is_in_mpi;     /* This and the rest are for the rule to pass down the call tree. */
  guint8 is_in_balanced;
  guint32 scaled_by;
  double factor;
} SlPace;

typedef struct {
  /* The pace in `region`, when called at the pace `caller`. Called from several threads. */
  SlPace (*pace)(const SlRegion *region, SlPace caller, gconstpointer data);
  gconstpointer data;
  gboolean workers_rest;     /* Outside any call the rate is 1, but with this, 0 on an OpenMP worker. */
  gboolean balances_threads; /* Those of each process, and not the processes. */
  const SlPace *outside;     /* In place of that rate of 1; may be NULL. */
} SlPaceRule;

typedef struct SlWorkClock SlWorkClock;

/* NULL if the job is cancelled. It keeps no reference to the trace, which must outlive it. */
SlWorkClock *sl_work_clock_new(const SlTrace *trace, const SlPaceRule *rule, SlJob *job, GError **error);
void sl_work_clock_free(SlWorkClock *clock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlWorkClock, sl_work_clock_free)

SlTicks sl_work_clock_read(const SlWorkClock *clock, guint32 thread, SlTicks time);
/* What passes on the clock within both `range` and the thread's span. */
SlTicks sl_work_clock_elapsed(const SlWorkClock *clock, guint32 thread, SlRange range);
/* The times, as SlTicks, at which the thread's rate changes. */
GArray *sl_work_clock_bends(const SlWorkClock *clock, guint32 thread);

/* TRUE for time that does not advance the program's own work: runtimes, idling and measurement. */
static inline gboolean sl_activity_is_runtime(SlActivity activity) {
  return activity == SL_ACTIVITY_MPI || activity == SL_ACTIVITY_OPENMP || activity == SL_ACTIVITY_THREADS ||
         activity == SL_ACTIVITY_GPU_API || activity == SL_ACTIVITY_CCL || activity == SL_ACTIVITY_IDLE ||
         activity == SL_ACTIVITY_MEASUREMENT;
}

/* Who meets whom among the threads of one process. */
#pragma once

#include "analysis/matching/slices.h"

/* The process's SlTeamBarrier records, sorted so that those of one barrier follow each other. A barrier that
 * lacks a member of its team is left out, and its records are counted in `n_incomplete`, which may be NULL.
 */
GArray *sl_match_team_barriers(const SlProcess *process, guint32 *n_incomplete);
/* Where the barrier ends whose records begin at `first`. */
guint32 sl_team_barrier_end(const GArray *barriers, guint32 first);

/* A call that can only go on once another thread has come to some point. */
typedef struct {
  guint32 call;
  SlTicks passed; /* When it went on. */
  guint32 giver;  /* The number of that other thread. */
  guint32 giving_call;
  SlTicks given;
  SlTicks asked, held; /* When that thread asked for the lock, where it is one, and how long it had it. */
} SlHandover;

/* Each of these returns an array of SlHandover. */
/* Acquisitions of a lock that another thread held before. */
GArray *sl_match_locks(const SlProcess *process);
/* For SL_THREAD_BEGIN, threads with their creation; for SL_THREAD_JOIN, joins with the thread's end. */
GArray *sl_match_thread_events(const SlProcess *process, SlThreadEventKind kind);

/* The process's SlTeamMember records by thread and time, without stays nested in another. */
GArray *sl_outermost_team_stays(const SlProcess *process);
/* FALSE for a thread without calls, and for one that only shows the tracer's own doing. */
gboolean sl_thread_runs_program(const SlTrace *trace, const SlThread *thread);
/* TRUE for one that is idle throughout, as the tasks are that Extrae adds to read a node's counters. */
gboolean sl_process_only_idles(const SlTrace *trace, const SlProcess *process);
/* The trace's span without the time before and after the program in which only a thread of the tracer is
 * recorded. PyTorch's profiler may add seconds. */
SlRange sl_program_span(const SlTrace *trace);
/* TRUE if another thread forked the team. */
gboolean sl_is_worker_stay(const SlProcess *process, const SlTeamMember *stay);

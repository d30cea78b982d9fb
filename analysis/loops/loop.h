/* The loops of a run, and where their iterations begin and end. docs/iterations.md gives the rules. */
#pragma once

#include "core/options.h"
#include "store/trace/filter.h"

typedef enum {
  SL_LOOP_REGION,  /* An iteration is a call of one region. */
  SL_LOOP_BODY,    /* An iteration is a period in the calls that one region makes. */
  SL_LOOP_MPI,     /* An iteration is a period in the MPI calls, whoever makes them. */
  SL_LOOP_SAMPLES, /* An iteration is a period in the functions that samples show below one region. */
} SlLoopKind;

typedef struct {
  SlLoopKind kind;
  guint32 path;    /* The region's path, the path that holds the body, or the root for SL_LOOP_MPI. */
  guint32 count;   /* Iterations of a typical process. */
  double coverage; /* Their share of the run between MPI_Init and MPI_Finalize. */
  guint32 parent;  /* The candidate that it is nested in, or SL_NONE. */
  gboolean is_on_busiest_thread; /* Rather than on each process's first. */
  guint32 rival_count; /* For a main loop: the iterations under another period of the same calls, or 0. */
} SlLoopCandidate;

/* SlLoopCandidate: the main loop, then the others. Fails with SL_ERROR_NOT_MEASURABLE if there is no loop. */
const GArray *sl_loop_candidates(const SlTrace *trace, SlJob *job, GError **error);
/* Translated: "timestep", "body of solve". */
char *sl_loop_candidate_title(const SlTrace *trace, const SlLoopCandidate *candidate);

typedef struct {
  guint64 first, end;
} SlChangeRange;

/* The iterations of one process, in time order and disjoint. It may have none. */
typedef struct {
  guint32 thread; /* The number of the thread that runs the loop. */
  guint32 count;
  SlRange *ranges;
  SlChangeRange *changes; /* In that thread's first lane: several iterations may meet in one tick. */
} SlLoopRow;

typedef struct {
  char *key;   /* Tells the loops of a trace apart. */
  char *title; /* Translated. */
  SlLoopKind kind;
  SlRange span; /* From the earliest start of an iteration to the latest end. */
  guint32 most_iterations;
  guint32 rival_count; /* As its candidate's. */
  guint32 n_rows;
  SlLoopRow *rows; /* Indexed like the trace's processes. */
} SlLoop;

/* The loop that `options` choose: "region" names a region, "loop" gives a candidate's index or a region's
 * name, and with neither it is the main loop. Lives as long as the trace. For workers. */
const SlLoop *sl_loop_get(const SlTrace *trace, const SlOptions *options, SlJob *job, GError **error);
/* For lists of SlOptionSpec. */
#define SL_LOOP_OPTION                                                                                 \
  {                                                                                                    \
    "loop", N_("Loop"),                                                                                \
        N_("The loop, by its number in the list of loops or by its region; the main loop by default"), \
        SL_OPTION_TEXT                                                                                 \
  }

/* The loop that has this `key`. */
const SlLoop *sl_loop_of_key(const SlTrace *trace, const char *key, SlJob *job, GError **error);
/* The calls of the region with this name. */
const SlLoop *sl_loop_of_region(const SlTrace *trace, const char *name, SlJob *job, GError **error);

/* The first iteration that ends after `time`; `count` if there is none. */
guint32 sl_loop_row_seek(const SlLoopRow *row, SlTicks time);
/* The iteration that runs at `time`, or SL_NONE. */
guint32 sl_loop_row_at(const SlLoopRow *row, SlTicks time);
/* TRUE if the process has that iteration, and it starts within the filter. */
gboolean sl_loop_passes(const SlLoop *loop, const SlFilter *filter, const SlProcess *process,
                        guint32 iteration);

typedef enum { SL_PHASE_ALL, SL_PHASE_STARTUP, SL_PHASE_LOOP, SL_PHASE_SHUTDOWN, SL_N_PHASES } SlPhase;

/* Start-up, loop and shutdown tile the trace's span. */
SlRange sl_loop_phase(const SlTrace *trace, const SlLoop *loop, SlPhase phase);
/* Indexed by SlPhase. */
extern const SlChoice sl_phase_choices[];
#define SL_PHASE_OPTION                                                                             \
  {                                                                                                 \
    "phase", N_("Phase"), N_("Keep only the start-up, the loop or the shutdown"), SL_OPTION_CHOICE, \
        sl_phase_choices                                                                            \
  }

/* What the name of a call tells: what it is for, how it waits, and what others may wait for in it. All rules
 * about such names are here, apart from the few roles that are stored with a region. */
#pragma once

#include "analysis/sync/kinds.h"
#include "store/trace/records.h"
#include "store/trace/region.h"

/* What one call gives and another needs. The first group reaches all processes, the second only its own. */
typedef enum {
  SL_GIVES_MESSAGE = 1 << 0,
  SL_GIVES_ROOM = 1 << 1, /* For a message: a receive is posted, or moved on. */
  SL_GIVES_POST = 1 << 2,
  SL_GIVES_COMPLETE = 1 << 3,
  SL_GIVES_WINDOW = 1 << 4, /* By unlocking it. */
  SL_GIVES_LOCK = 1 << 5,
  SL_GIVES_SIGNAL = 1 << 6,
  SL_GIVES_TASK_END = 1 << 7,
  SL_GIVES_THREAD_END = 1 << 8, /* No call gives it. */
} SlGift;

enum { SL_GIFTS_WITHIN_PROCESS = SL_GIVES_LOCK | SL_GIVES_SIGNAL | SL_GIVES_TASK_END | SL_GIVES_THREAD_END };

/* How the members of a collective operation depend on each other. */
typedef enum {
  SL_SHAPE_NONE,
  SL_SHAPE_ALL,    /* Each needs all. */
  SL_SHAPE_MAYBE,  /* The library decides whether each needs all. */
  SL_SHAPE_SPARSE, /* Each needs some. */
  SL_SHAPE_FROM_ROOT,
  SL_SHAPE_TO_ROOT,
  SL_SHAPE_SCAN,
} SlCollectiveShape;

typedef enum {
  SL_CALL_POLLS = 1 << 0,
  SL_CALL_PROBES = 1 << 1,
  SL_CALL_STARTS = 1 << 2, /* What it starts, a later call completes. */
  SL_CALL_COMPLETES_ONE = 1 << 3,
  SL_CALL_COMPLETES_ALL = 1 << 4,
  SL_CALL_SYNCHRONOUS = 1 << 5,   /* A send that always needs its receive. */
  SL_CALL_ON_WINDOW = 1 << 6,     /* It may need the target of an RMA epoch to call MPI. */
  SL_CALL_RUNS_TASKS = 1 << 7,    /* It waits only between the tasks that run within it. */
  SL_CALL_HAS_BODY = 1 << 8,      /* It waits only until its body begins, which one thread runs at a time. */
  SL_CALL_IS_BODY = 1 << 9,       /* Such a body, or a task: work, whose end others wait for. */
  SL_CALL_PASSES_TIME = 1 << 10,  /* It is no work between two polls. */
  SL_CALL_AMONG_THREADS = 1 << 11 /* A collective of the threads of one process. */
} SlCallFlags;

/* What an MPI call does with messages and requests. */
typedef enum {
  SL_USE_SENDS = 1 << 0,
  SL_USE_RECEIVES = 1 << 1,
  SL_USE_PREPARES = 1 << 2,  /* It only makes a persistent request for that. */
  SL_USE_RESTARTS = 1 << 3,  /* It starts persistent requests. */
  SL_USE_ENDS_EACH = 1 << 4, /* Every request that it is given is complete after it. */
  SL_USE_ENDS_SOME = 1 << 5, /* As many as are ready, so the number of its calls varies. */
  SL_USE_ACCESSES = 1 << 6,  /* It moves data in a way that no analysis follows. */
} SlCallUse;

typedef struct {
  const char *name;
  guint8 pattern;       /* SlPattern of its waiting. */
  guint8 shape;         /* SlCollectiveShape */
  guint16 needs, gives; /* SlGift */
  guint16 flags;        /* SlCallFlags */
  guint8 uses;          /* SlCallUse */
} SlCallKind;

/* 0 for a region of no kind; otherwise its place in sl_call_kinds. */
guint8 sl_call_kind_of(const SlRegion *region);

extern const SlCallKind sl_call_kinds[];

/* For a name that comes without a region. Never NULL. */
const SlCallKind *sl_call_kind_named(const char *name);
/* That of a blocking collective of MPI which moves data, or is a barrier. FALSE for any other call. */
gboolean sl_call_kind_collective(const SlCallKind *kind, SlCollectiveKind *collective);

static inline gboolean sl_region_starts_or_ends_mpi(const SlRegion *region) {
  return region->role == SL_ROLE_MPI_INIT || region->role == SL_ROLE_MPI_FINALIZE;
}

typedef enum {
  SL_MPI_STARTUP, /* MPI_Init and MPI_Finalize. */
  SL_MPI_SETUP,   /* Communicators, windows, types and queries. */
  SL_MPI_COLLECTIVE,
  SL_MPI_MESSAGE,
  SL_MPI_POLL,
  SL_MPI_OTHER, /* One-sided calls, and the states that some tracers name in place of calls. */
} SlMpiPurpose;

/* For a region whose activity is MPI. */
SlMpiPurpose sl_mpi_purpose(const SlRegion *region);
/* Stable, for scripts: "startup". */
const char *sl_mpi_purpose_name(SlMpiPurpose purpose);

/* TRUE where what the call takes beyond its waiting is transfer. */
gboolean sl_call_kind_moves_data(const SlCallKind *kind);

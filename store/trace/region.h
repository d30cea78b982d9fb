/* A region is a function or another stretch of code that can be entered. */
#pragma once

#include <glib.h>

typedef enum {
  SL_ACTIVITY_NONE, /* Outside any call. */
  SL_ACTIVITY_USER, /* The program's own code, the bodies of OpenMP constructs included. */
  SL_ACTIVITY_MPI,
  SL_ACTIVITY_OPENMP, /* The runtime: barriers, locks, task waits. */
  SL_ACTIVITY_THREADS,
  SL_ACTIVITY_IO,
  SL_ACTIVITY_MEMORY,
  SL_ACTIVITY_GPU_API,
  SL_ACTIVITY_GPU_KERNEL,
  SL_ACTIVITY_GPU_COPY,
  SL_ACTIVITY_IDLE,
  SL_ACTIVITY_MEASUREMENT, /* The tracer's own work, such as buffer flushes. */
  SL_ACTIVITY_CCL,         /* An operation of NCCL or RCCL on a stream, or of gloo on a thread. */
  SL_N_ACTIVITIES
} SlActivity;

/* What the analyses need to know of a region beyond its activity. */
typedef enum {
  SL_ROLE_PLAIN,
  SL_ROLE_MPI_INIT,
  SL_ROLE_MPI_FINALIZE,
  SL_ROLE_MPI_BLOCKING_SEND, /* MPI_Send and MPI_Ssend: the sends that may wait for their receive. */
  SL_ROLE_MPI_SENDRECV,
  SL_ROLE_MPI_WAIT,
  SL_ROLE_MPI_TEST,
  SL_ROLE_TEAM_BARRIER,
  SL_ROLE_PARALLEL,
  SL_ROLE_TASK,
  SL_ROLE_DEVICE_SYNC,
  SL_ROLE_ALLOCATOR,
  SL_ROLE_BLOCKING_COPY, /* cudaMemcpy and its like, which wait for their copy and the work before it. */
  SL_ROLE_USER_CODE,     /* The trace says that it is the program's own, whatever its name suggests. */
  SL_N_ROLES
} SlRole;

typedef struct {
  const char *name;
  const char *file;              /* NULL where unknown. */
  guint32 first_line, last_line; /* 0 where unknown. */
  SlActivity activity;
  SlRole role;
} SlRegion;

/* Fills in what the name tells, since many tracers call every region a user function. An activity other
 * than USER and a role other than PLAIN are kept, except that a kernel may turn out to be one of NCCL. */
void sl_region_classify(SlRegion *region);

/* TRUE for what keeps a GPU busy when it lies on a stream. */
gboolean sl_activity_is_gpu_work(SlActivity activity);
/* Stable, for scripts: "mpi". */
const char *sl_activity_name(SlActivity activity);
/* Translated: "MPI". */
const char *sl_activity_title(SlActivity activity);

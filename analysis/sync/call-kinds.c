#include "analysis/sync/call-kinds.h"

#define WAITS(kind) .pattern = SL_PATTERN_##kind
#define BOTH_ENDS (SL_GIVES_MESSAGE | SL_GIVES_ROOM)
#define COLLECTIVE(kind, how) WAITS(kind), .shape = SL_SHAPE_##how
#define STARTED(how) COLLECTIVE(NONBLOCKING_COLLECTIVE, how), .flags = SL_CALL_STARTS
#define ACCESSES(kind, what) WAITS(kind), .needs = (what), .flags = SL_CALL_ON_WINDOW

enum { NO_KIND, ANY_MPI_CALL, TEAM_BARRIER, TASK, FIRST_BY_NAME };

/* A name stands for alternatives between "|", of which each may end in "*". The first match wins. */
const SlCallKind sl_call_kinds[] = {
    [NO_KIND] = {""},
    [ANY_MPI_CALL] = {""},
    [TEAM_BARRIER] = {"", COLLECTIVE(OMP_BARRIER_WAIT, ALL),
                      .flags = SL_CALL_RUNS_TASKS | SL_CALL_AMONG_THREADS},
    [TASK] = {"", .gives = SL_GIVES_TASK_END, .flags = SL_CALL_IS_BODY},

    {"MPI_Sendrecv*", WAITS(LATE_SENDER), .needs = BOTH_ENDS, .gives = BOTH_ENDS},
    {"MPI_Send", WAITS(LATE_RECEIVER), .needs = SL_GIVES_ROOM, .gives = SL_GIVES_MESSAGE},
    {"MPI_Ssend", WAITS(LATE_RECEIVER), .needs = SL_GIVES_ROOM, .gives = SL_GIVES_MESSAGE,
     .flags = SL_CALL_SYNCHRONOUS},
    {"MPI_Bsend|MPI_Rsend", .gives = SL_GIVES_MESSAGE},
    {"MPI_Isend|MPI_Ibsend|MPI_Irsend", .gives = SL_GIVES_MESSAGE, .flags = SL_CALL_STARTS},
    {"MPI_Issend", .gives = SL_GIVES_MESSAGE, .flags = SL_CALL_STARTS | SL_CALL_SYNCHRONOUS},
    {"MPI_Start|MPI_Startall|MPI_Isendrecv*", .gives = BOTH_ENDS, .flags = SL_CALL_STARTS},
    {"MPI_Recv", WAITS(LATE_SENDER), .needs = SL_GIVES_MESSAGE, .gives = SL_GIVES_ROOM},
    {"MPI_Mrecv", .gives = SL_GIVES_ROOM},
    {"MPI_Irecv|MPI_Imrecv", .gives = SL_GIVES_ROOM, .flags = SL_CALL_STARTS},
    {"MPI_Probe|MPI_Mprobe", WAITS(PROBE_WAIT), .needs = SL_GIVES_MESSAGE, .flags = SL_CALL_PROBES},
    {"MPI_Iprobe|MPI_Improbe", WAITS(POLLING), .needs = SL_GIVES_MESSAGE,
     .flags = SL_CALL_PROBES | SL_CALL_POLLS},
    {"MPI_Waitall|MPI_Waitsome", WAITS(LATE_SENDER), .needs = BOTH_ENDS, .gives = SL_GIVES_ROOM,
     .flags = SL_CALL_COMPLETES_ALL},
    {"MPI_Wait|MPI_Waitany", WAITS(LATE_SENDER), .needs = BOTH_ENDS, .gives = SL_GIVES_ROOM,
     .flags = SL_CALL_COMPLETES_ONE},
    {"MPI_Test|MPI_Testall|MPI_Testany|MPI_Testsome|MPI_Request_get_status|MPI_Parrived", WAITS(POLLING),
     .needs = BOTH_ENDS, .flags = SL_CALL_POLLS | SL_CALL_COMPLETES_ALL},
    {"MPI_Buffer_detach", WAITS(LATE_RECEIVER), .needs = SL_GIVES_ROOM},

    {"MPI_Barrier", COLLECTIVE(WAIT_AT_BARRIER, ALL)},
    {"MPI_Alltoallv|MPI_Alltoallw", COLLECTIVE(WAIT_AT_NXN, MAYBE)},
    {"MPI_Allreduce|MPI_Allgather|MPI_Allgatherv|MPI_Alltoall|MPI_Reduce_scatter|MPI_Reduce_scatter_block",
     COLLECTIVE(WAIT_AT_NXN, ALL)},
    {"MPI_Bcast|MPI_Scatter|MPI_Scatterv", COLLECTIVE(LATE_BROADCAST, FROM_ROOT)},
    {"MPI_Reduce|MPI_Gather|MPI_Gatherv", COLLECTIVE(EARLY_REDUCE, TO_ROOT)},
    {"MPI_Scan|MPI_Exscan", COLLECTIVE(EARLY_SCAN, SCAN)},
    {"MPI_Neighbor_allgather|MPI_Neighbor_allgatherv|MPI_Neighbor_alltoall|MPI_Neighbor_alltoallv|MPI_"
     "Neighbor_alltoallw",
     COLLECTIVE(LATE_NEIGHBOUR, SPARSE)},
    {"MPI_Ialltoallv|MPI_Ialltoallw", STARTED(MAYBE)},
    {"MPI_Ibarrier|MPI_Iall*|MPI_Ireduce_scatter*|MPI_Comm_idup*", STARTED(ALL)},
    {"MPI_Ibcast|MPI_Iscatter*", STARTED(FROM_ROOT)},
    {"MPI_Ireduce|MPI_Igather*", STARTED(TO_ROOT)},
    {"MPI_Iscan|MPI_Iexscan", STARTED(SCAN)},
    {"MPI_Ineighbor_*|MPI_File_iread_all|MPI_File_iread_at_all|MPI_File_iwrite_all|MPI_File_iwrite_at_all",
     STARTED(SPARSE)},
    {"MPI_Comm_split*|MPI_Comm_dup|MPI_Comm_dup_with_info|MPI_Comm_create|MPI_Comm_create_group|MPI_Comm_"
     "create_from_group|"
     "MPI_Cart_create|MPI_Cart_sub|MPI_Graph_create|MPI_Dist_graph_create*|MPI_Intercomm_*",
     COLLECTIVE(WAIT_AT_COMMUNICATOR, ALL)},
    {"MPI_Comm_free|MPI_Comm_disconnect|MPI_Comm_spawn*", COLLECTIVE(WAIT_AT_COMMUNICATOR, MAYBE)},
    {"MPI_File_open|MPI_File_close|MPI_File_sync|MPI_File_set_view|MPI_File_set_size|MPI_File_set_info|MPI_"
     "File_set_atomicity|"
     "MPI_File_preallocate|MPI_File_seek_shared|MPI_File_read_all*|MPI_File_read_at_all*|MPI_File_read_"
     "ordered*|"
     "MPI_File_write_all*|MPI_File_write_at_all*|MPI_File_write_ordered*",
     COLLECTIVE(WAIT_AT_COLLECTIVE_IO, MAYBE)},

    {"MPI_Win_fence", COLLECTIVE(WAIT_AT_FENCE, MAYBE)},
    {"MPI_Win_create|MPI_Win_create_dynamic|MPI_Win_allocate*", COLLECTIVE(WAIT_AT_WINDOW_CREATE, ALL)},
    {"MPI_Win_free", COLLECTIVE(WAIT_AT_WINDOW_FREE, MAYBE)},
    {"MPI_Win_post", .gives = SL_GIVES_POST},
    {"MPI_Win_start", ACCESSES(LATE_POST, SL_GIVES_POST)},
    {"MPI_Win_complete", ACCESSES(LATE_POST, SL_GIVES_POST), .gives = SL_GIVES_COMPLETE},
    {"MPI_Win_wait", WAITS(LATE_COMPLETE), .needs = SL_GIVES_COMPLETE},
    {"MPI_Win_test", WAITS(LATE_COMPLETE), .needs = SL_GIVES_COMPLETE, .flags = SL_CALL_POLLS},
    {"MPI_Win_lock*|MPI_Win_flush*", ACCESSES(RMA_LOCK_CONTENTION, SL_GIVES_WINDOW)},
    {"MPI_Win_unlock*", ACCESSES(RMA_LOCK_CONTENTION, SL_GIVES_WINDOW), .gives = SL_GIVES_WINDOW},
    {"MPI_Put|MPI_Get|MPI_Accumulate|MPI_Get_accumulate|MPI_Fetch_and_op|MPI_Compare_and_swap",
     .flags = SL_CALL_ON_WINDOW},

    {"!$omp taskwait*|!$omp taskgroup*|OpenMP taskwait|OpenMP taskgroup", WAITS(TASK_WAIT),
     .needs = SL_GIVES_TASK_END, .flags = SL_CALL_RUNS_TASKS},
    {"!$omp ordered sblock*|!$omp critical sblock*", .flags = SL_CALL_IS_BODY},
    {"!$omp ordered*", WAITS(ORDERED_WAIT), .flags = SL_CALL_HAS_BODY},
    {"!$omp critical*", WAITS(LOCK_CONTENTION), .flags = SL_CALL_HAS_BODY},
    {"pthread_mutex_lock|pthread_mutex_timedlock|pthread_spin_lock|pthread_rwlock_rdlock|pthread_rwlock_"
     "wrlock|omp_set_lock|omp_set_nest_lock",
     WAITS(LOCK_CONTENTION), .needs = SL_GIVES_LOCK},
    {"pthread_mutex_trylock|pthread_spin_trylock|omp_test_lock|omp_test_nest_lock", WAITS(LOCK_CONTENTION),
     .needs = SL_GIVES_LOCK, .flags = SL_CALL_POLLS},
    {"pthread_mutex_unlock|pthread_spin_unlock|pthread_rwlock_unlock|omp_unset_lock|omp_unset_nest_lock",
     .gives = SL_GIVES_LOCK},
    {"pthread_cond_wait|pthread_cond_timedwait|pthread_cond_clockwait|sem_wait|sem_timedwait",
     WAITS(CONDITION_WAIT), .needs = SL_GIVES_SIGNAL},
    {"pthread_cond_signal|pthread_cond_broadcast|sem_post", .gives = SL_GIVES_SIGNAL},
    {"pthread_barrier_wait", COLLECTIVE(THREAD_BARRIER_WAIT, ALL), .flags = SL_CALL_AMONG_THREADS},
    {"pthread_join", WAITS(THREAD_JOIN), .needs = SL_GIVES_THREAD_END},

    {"MPI_Wtime|sleep|usleep|nanosleep|clock_nanosleep|sched_yield|pthread_yield|clock_gettime|gettimeofday",
     .flags = SL_CALL_PASSES_TIME},
};

/* Case is ignored for Fortran, and a name may go on with its parameters or MPI's mark of large counts. */
static gboolean matches(const char *name, const char *pattern, gsize length) {
  if (pattern[length - 1] == '*')
    return g_ascii_strncasecmp(name, pattern, length - 1) == 0;
  return g_ascii_strncasecmp(name, pattern, length) == 0 &&
         (name[length] == '\0' || name[length] == '(' || g_str_equal(name + length, "_c"));
}

static guint8 find_by_name(const char *name) {
  for (guint kind = FIRST_BY_NAME; kind < G_N_ELEMENTS(sl_call_kinds); kind++)
    for (const char *pattern = sl_call_kinds[kind].name; *pattern;) {
      gsize length = strcspn(pattern, "|");
      if (matches(name, pattern, length))
        return kind;
      pattern += length + (pattern[length] == '|');
    }
  return NO_KIND;
}

guint8 sl_call_kind_of(const SlRegion *region) {
  if (region->role == SL_ROLE_TEAM_BARRIER)
    return TEAM_BARRIER;
  if (region->role == SL_ROLE_TASK)
    return TASK;
  gboolean is_mpi = region->activity == SL_ACTIVITY_MPI;
  if (!is_mpi && g_ascii_strncasecmp(region->name, "MPI_", 4) == 0)
    return NO_KIND;
  guint8 kind = find_by_name(region->name);
  return kind == NO_KIND && is_mpi ? ANY_MPI_CALL : kind;
}

gboolean sl_call_kind_moves_data(const SlCallKind *kind) {
  if (kind->shape != SL_SHAPE_NONE)
    return kind->pattern != SL_PATTERN_WAIT_AT_COMMUNICATOR &&
           kind->pattern != SL_PATTERN_WAIT_AT_COLLECTIVE_IO &&
           kind->pattern != SL_PATTERN_WAIT_AT_WINDOW_CREATE &&
           kind->pattern != SL_PATTERN_WAIT_AT_WINDOW_FREE;
  return !(kind->flags & (SL_CALL_POLLS | SL_CALL_PROBES)) &&
         (kind->needs || kind->gives || kind->flags & SL_CALL_ON_WINDOW);
}

#include "analysis/sync/call-kinds.h"

#define WAITS(kind) .pattern = SL_PATTERN_##kind
#define BOTH_ENDS (SL_GIVES_MESSAGE | SL_GIVES_ROOM)
#define SENDS .gives = SL_GIVES_MESSAGE, .uses = SL_USE_SENDS
#define RECEIVES .gives = SL_GIVES_ROOM, .uses = SL_USE_RECEIVES
#define COMPLETES(count) \
  WAITS(LATE_SENDER), .needs = BOTH_ENDS, .gives = SL_GIVES_ROOM, .flags = SL_CALL_COMPLETES_##count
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

    {"MPI_Sendrecv*", WAITS(LATE_SENDER), .needs = BOTH_ENDS, .gives = BOTH_ENDS,
     .uses = SL_USE_SENDS | SL_USE_RECEIVES},
    {"MPI_Send", WAITS(LATE_RECEIVER), .needs = SL_GIVES_ROOM, SENDS},
    {"MPI_Ssend", WAITS(LATE_RECEIVER), .needs = SL_GIVES_ROOM, SENDS, .flags = SL_CALL_SYNCHRONOUS},
    {"MPI_Bsend|MPI_Rsend", SENDS},
    {"MPI_Isend|MPI_Ibsend|MPI_Irsend", SENDS, .flags = SL_CALL_STARTS},
    {"MPI_Issend", SENDS, .flags = SL_CALL_STARTS | SL_CALL_SYNCHRONOUS},
    {"MPI_Send_init|MPI_Bsend_init|MPI_Rsend_init|MPI_Ssend_init|MPI_Psend_init",
     .uses = SL_USE_SENDS | SL_USE_PREPARES},
    {"MPI_Recv_init|MPI_Precv_init", .uses = SL_USE_RECEIVES | SL_USE_PREPARES},
    {"MPI_Start|MPI_Startall", .gives = BOTH_ENDS, .flags = SL_CALL_STARTS, .uses = SL_USE_RESTARTS},
    {"MPI_Isendrecv*", .gives = BOTH_ENDS, .flags = SL_CALL_STARTS},
    {"MPI_Recv", WAITS(LATE_SENDER), .needs = SL_GIVES_MESSAGE, RECEIVES},
    {"MPI_Mrecv", RECEIVES},
    {"MPI_Irecv|MPI_Imrecv", RECEIVES, .flags = SL_CALL_STARTS},
    {"MPI_Probe|MPI_Mprobe", WAITS(PROBE_WAIT), .needs = SL_GIVES_MESSAGE, .flags = SL_CALL_PROBES},
    {"MPI_Iprobe|MPI_Improbe", WAITS(POLLING), .needs = SL_GIVES_MESSAGE,
     .flags = SL_CALL_PROBES | SL_CALL_POLLS},
    {"MPI_Waitall", COMPLETES(ALL), .uses = SL_USE_ENDS_EACH},
    {"MPI_Waitsome", COMPLETES(ALL), .uses = SL_USE_ENDS_SOME},
    {"MPI_Wait", COMPLETES(ONE), .uses = SL_USE_ENDS_EACH},
    {"MPI_Waitany", COMPLETES(ONE)},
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
    {"MPI_Rput|MPI_Rget*|MPI_Raccumulate|MPI_Pready*", .uses = SL_USE_ACCESSES},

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

const SlCallKind *sl_call_kind_named(const char *name) {
  return &sl_call_kinds[find_by_name(name)];
}

gboolean sl_call_kind_collective(const SlCallKind *kind, SlCollectiveKind *collective) {
  static const SlPattern patterns[] = {[SL_COLLECTIVE_BARRIER] = SL_PATTERN_WAIT_AT_BARRIER,
                                       [SL_COLLECTIVE_ALL_TO_ALL] = SL_PATTERN_WAIT_AT_NXN,
                                       [SL_COLLECTIVE_ONE_TO_ALL] = SL_PATTERN_LATE_BROADCAST,
                                       [SL_COLLECTIVE_ALL_TO_ONE] = SL_PATTERN_EARLY_REDUCE,
                                       [SL_COLLECTIVE_SCAN] = SL_PATTERN_EARLY_SCAN};
  for (guint i = 0; kind->shape != SL_SHAPE_NONE && i < G_N_ELEMENTS(patterns); i++)
    if (kind->pattern == patterns[i]) {
      *collective = i;
      return TRUE;
    }
  return FALSE;
}

static gboolean makes_or_frees(const SlCallKind *kind) {
  return kind->shape != SL_SHAPE_NONE && (kind->pattern == SL_PATTERN_WAIT_AT_COMMUNICATOR ||
                                          kind->pattern == SL_PATTERN_WAIT_AT_WINDOW_CREATE ||
                                          kind->pattern == SL_PATTERN_WAIT_AT_WINDOW_FREE);
}

SlMpiPurpose sl_mpi_purpose(const SlRegion *region) {
  const SlCallKind *kind = &sl_call_kinds[sl_call_kind_of(region)];
  if (sl_region_starts_or_ends_mpi(region))
    return SL_MPI_STARTUP;
  if (kind->flags & (SL_CALL_POLLS | SL_CALL_PROBES))
    return SL_MPI_POLL;
  if (kind->shape != SL_SHAPE_NONE)
    return makes_or_frees(kind) ? SL_MPI_SETUP : SL_MPI_COLLECTIVE;
  if ((kind->needs | kind->gives) & BOTH_ENDS || kind->uses & SL_USE_PREPARES)
    return SL_MPI_MESSAGE;
  return kind->needs || kind->gives || kind->uses || kind->flags & SL_CALL_ON_WINDOW ||
                 g_ascii_strncasecmp(region->name, "MPI_", 4) != 0
             ? SL_MPI_OTHER
             : SL_MPI_SETUP;
}

const char *sl_mpi_purpose_name(SlMpiPurpose purpose) {
  static const char *const names[] = {"startup", "setup", "collective", "message", "poll", "other"};
  return names[purpose];
}

gboolean sl_call_kind_moves_data(const SlCallKind *kind) {
  if (kind->shape != SL_SHAPE_NONE)
    return !makes_or_frees(kind) && kind->pattern != SL_PATTERN_WAIT_AT_COLLECTIVE_IO;
  return !(kind->flags & (SL_CALL_POLLS | SL_CALL_PROBES)) &&
         (kind->needs || kind->gives || kind->flags & SL_CALL_ON_WINDOW);
}

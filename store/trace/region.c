#include "store/trace/region.h"

#include "core/i18n.h"
#include "store/trace/api-names.h"

typedef struct {
  const char *pattern; /* A final "*" stands for anything. */
  SlActivity activity;
  SlRole role;
} KnownName;

/* The first match wins. MPI names are compared without regard to case, for Fortran. */
static const KnownName known_names[] = {
    {"MPI_Init", SL_ACTIVITY_MPI, SL_ROLE_MPI_INIT},
    {"MPI_Init_thread", SL_ACTIVITY_MPI, SL_ROLE_MPI_INIT},
    {"MPI_Finalize", SL_ACTIVITY_MPI, SL_ROLE_MPI_FINALIZE},
    {"MPI_Send", SL_ACTIVITY_MPI, SL_ROLE_MPI_BLOCKING_SEND},
    {"MPI_Ssend", SL_ACTIVITY_MPI, SL_ROLE_MPI_BLOCKING_SEND},
    {"MPI_Send_c", SL_ACTIVITY_MPI, SL_ROLE_MPI_BLOCKING_SEND},
    {"MPI_Ssend_c", SL_ACTIVITY_MPI, SL_ROLE_MPI_BLOCKING_SEND},
    {"MPI_Sendrecv*", SL_ACTIVITY_MPI, SL_ROLE_MPI_SENDRECV},
    {"MPI_Wait*", SL_ACTIVITY_MPI, SL_ROLE_MPI_WAIT},
    {"MPI_Test*", SL_ACTIVITY_MPI, SL_ROLE_MPI_TEST},
    {"!$omp barrier*", SL_ACTIVITY_OPENMP, SL_ROLE_TEAM_BARRIER},
    {"!$omp implicit barrier*", SL_ACTIVITY_OPENMP, SL_ROLE_TEAM_BARRIER},
    {"OpenMP barrier", SL_ACTIVITY_OPENMP, SL_ROLE_TEAM_BARRIER},
    {"OpenMP implicit barrier", SL_ACTIVITY_OPENMP, SL_ROLE_TEAM_BARRIER},
    {"!$omp parallel*", SL_ACTIVITY_USER, SL_ROLE_PARALLEL},
    {"!$omp task @*", SL_ACTIVITY_USER, SL_ROLE_TASK},
    {"!$omp critical @*", SL_ACTIVITY_OPENMP},
    {"!$omp taskwait*", SL_ACTIVITY_OPENMP},
    {"!$omp idle*", SL_ACTIVITY_IDLE},
    {"omp_set_*", SL_ACTIVITY_OPENMP},
    {"omp_unset_*", SL_ACTIVITY_OPENMP},
    {"omp_test_*", SL_ACTIVITY_OPENMP},
    {"gloo:*", SL_ACTIVITY_CCL},
    {"cudaDeviceSynchronize*", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"cudaThreadSynchronize*", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"cudaStreamSynchronize*", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"cudaEventSynchronize*", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"cudaSynchronize", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"cuCtxSynchronize*", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"cuStreamSynchronize*", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"cuEventSynchronize*", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"hipDeviceSynchronize", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"hipStreamSynchronize", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"hipEventSynchronize", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"clFinish", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"clWaitForEvents", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"DEVICE SYNCHRONIZE", SL_ACTIVITY_GPU_API, SL_ROLE_DEVICE_SYNC},
    {"hsa_*", SL_ACTIVITY_GPU_API},
    {"clEnqueue*", SL_ACTIVITY_GPU_API},
    {"malloc", SL_ACTIVITY_MEMORY, SL_ROLE_ALLOCATOR},
    {"calloc", SL_ACTIVITY_MEMORY, SL_ROLE_ALLOCATOR},
    {"realloc", SL_ACTIVITY_MEMORY, SL_ROLE_ALLOCATOR},
    {"free", SL_ACTIVITY_MEMORY, SL_ROLE_ALLOCATOR},
    {"posix_memalign", SL_ACTIVITY_MEMORY, SL_ROLE_ALLOCATOR},
    {"aligned_alloc", SL_ACTIVITY_MEMORY, SL_ROLE_ALLOCATOR},
    {"operator new*", SL_ACTIVITY_MEMORY, SL_ROLE_ALLOCATOR},
    {"operator delete*", SL_ACTIVITY_MEMORY, SL_ROLE_ALLOCATOR},
    {"TRACE BUFFER FLUSH", SL_ACTIVITY_MEASUREMENT},
    {"MEASUREMENT OFF", SL_ACTIVITY_MEASUREMENT},
    {"EZTrace finalize", SL_ACTIVITY_MEASUREMENT},
};

static gboolean matches(const char *name, const char *pattern, gboolean is_mpi) {
  gsize length = strlen(pattern) - 1;
  char last = pattern[length];
  if (last != '*')
    length++;
  if ((is_mpi ? g_ascii_strncasecmp(name, pattern, length) : strncmp(name, pattern, length)) != 0)
    return FALSE;
  return last == '*' || name[length] == '\0' || name[length] == '(';
}

static KnownName look_up(const char *name) {
  gboolean is_mpi = sl_is_mpi_function(name);
  for (gsize i = 0; i < G_N_ELEMENTS(known_names); i++)
    if ((known_names[i].activity == SL_ACTIVITY_MPI) == is_mpi &&
        matches(name, known_names[i].pattern, is_mpi))
      return known_names[i];
  if (sl_is_gpu_function(name))
    return (KnownName){name, SL_ACTIVITY_GPU_API,
                       sl_is_blocking_copy(name) ? SL_ROLE_BLOCKING_COPY : SL_ROLE_PLAIN};
  return (KnownName){name, is_mpi                         ? SL_ACTIVITY_MPI
                           : sl_is_pthread_function(name) ? SL_ACTIVITY_THREADS
                                                          : SL_ACTIVITY_USER};
}

void sl_region_classify(SlRegion *region) {
  if (region->activity == SL_ACTIVITY_NONE)
    region->activity = SL_ACTIVITY_USER;
  if (region->activity == SL_ACTIVITY_GPU_KERNEL && sl_is_ccl_kernel(region->name))
    region->activity = SL_ACTIVITY_CCL;
  if (region->role == SL_ROLE_USER_CODE || sl_activity_is_gpu_work(region->activity))
    return;
  KnownName known = look_up(region->name);
  if (region->activity == SL_ACTIVITY_USER)
    region->activity = known.activity;
  if (region->role == SL_ROLE_PLAIN)
    region->role = known.role;
}

gboolean sl_activity_is_gpu_work(SlActivity activity) {
  return activity == SL_ACTIVITY_GPU_KERNEL || activity == SL_ACTIVITY_GPU_COPY ||
         activity == SL_ACTIVITY_CCL;
}

static const struct {
  const char *name, *title;
} activities[SL_N_ACTIVITIES] = {
    [SL_ACTIVITY_NONE] = {"none", N_("Outside calls")},
    [SL_ACTIVITY_USER] = {"user", N_("Computation")},
    [SL_ACTIVITY_MPI] = {"mpi", N_("MPI")},
    [SL_ACTIVITY_OPENMP] = {"openmp", N_("OpenMP")},
    [SL_ACTIVITY_THREADS] = {"threads", N_("POSIX threads")},
    [SL_ACTIVITY_IO] = {"io", N_("I/O")},
    [SL_ACTIVITY_MEMORY] = {"memory", N_("Allocation")},
    [SL_ACTIVITY_GPU_API] = {"gpu_api", N_("GPU runtime")},
    [SL_ACTIVITY_GPU_KERNEL] = {"gpu_kernel", N_("GPU kernel")},
    [SL_ACTIVITY_GPU_COPY] = {"gpu_copy", N_("GPU copy")},
    [SL_ACTIVITY_IDLE] = {"idle", N_("Idle")},
    [SL_ACTIVITY_MEASUREMENT] = {"measurement", N_("Measurement")},
    [SL_ACTIVITY_CCL] = {"ccl", N_("NCCL, RCCL or gloo")},
};

const char *sl_activity_name(SlActivity activity) {
  return activities[activity].name;
}

const char *sl_activity_title(SlActivity activity) {
  return _(activities[activity].title);
}

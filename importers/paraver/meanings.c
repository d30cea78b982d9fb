#include "importers/paraver/meanings.h"

#include "core/id-map.h"
#include "importers/text/csv-header.h"

/* Stands for SL_NONE in the maps, where that means "not yet known". */
#define UNRESOLVED (SL_NONE - 1)

enum { SYNCHRONISATION = 5 };

struct SlPrvMeanings {
  const SlPrv *prv;
  GHashTable *states, *regions;
  GHashTable *large_values; /* Gives values beyond 31 bits a shorter number. */
};

/* Only running is useful work. I/O and allocation count as useful in other formats, so here they are idle. */
static const struct {
  const char *name;
  SlActivity activity;
} states[] = {
    {"Idle", SL_ACTIVITY_IDLE},
    {"Running", SL_ACTIVITY_USER},
    {"Not created", SL_ACTIVITY_IDLE},
    {"Waiting a message", SL_ACTIVITY_MPI},
    {"Blocking Send", SL_ACTIVITY_MPI},
    {"Synchronization", SL_ACTIVITY_OPENMP},
    {"Test/Probe", SL_ACTIVITY_MPI},
    {"Scheduling and Fork/Join", SL_ACTIVITY_OPENMP},
    {"Wait/WaitAll", SL_ACTIVITY_MPI},
    {"Blocked", SL_ACTIVITY_IDLE},
    {"Immediate Send", SL_ACTIVITY_MPI},
    {"Immediate Receive", SL_ACTIVITY_MPI},
    {"I/O", SL_ACTIVITY_IDLE},
    {"Group Communication", SL_ACTIVITY_MPI},
    {"Tracing Disabled", SL_ACTIVITY_MEASUREMENT},
    {"Others", SL_ACTIVITY_MEASUREMENT},
    {"Send Receive", SL_ACTIVITY_MPI},
    {"Memory transfer", SL_ACTIVITY_GPU_API},
    {"Profiling", SL_ACTIVITY_MEASUREMENT},
    {"On-line analysis", SL_ACTIVITY_MEASUREMENT},
    {"Remote memory access", SL_ACTIVITY_MPI},
    [24] = {"Overhead", SL_ACTIVITY_MEASUREMENT},
    [30] = {"Allocating memory", SL_ACTIVITY_IDLE},
    {"Freeing memory", SL_ACTIVITY_IDLE},
};

/* For a trace without its .pcf file. */
static const char *const mpi_calls[] = {
    [1] = "MPI_Send",       "MPI_Recv",      "MPI_Isend",       "MPI_Irecv",    "MPI_Wait",
    "MPI_Waitall",          "MPI_Bcast",     "MPI_Barrier",     "MPI_Reduce",   "MPI_Allreduce",
    [19] = "MPI_Comm_rank", "MPI_Comm_size", [31] = "MPI_Init", "MPI_Finalize", [41] = "MPI_Sendrecv",
};

static const char *const cuda_calls[] = {
    [1] = "cudaLaunch",      "cudaConfigureCall", "cudaMemcpy",      "cudaDeviceSynchronize",
    "cudaStreamSynchronize", "cudaStreamCreate",  "cudaMemcpyAsync", "cudaDeviceReset",
    "cudaThreadExit",        "cudaStreamDestroy",
};

SlPrvMeanings *sl_prv_meanings_new(const SlPrv *prv) {
  SlPrvMeanings *meanings = g_new(SlPrvMeanings, 1);
  *meanings = (SlPrvMeanings){prv, sl_id_map_new(), sl_id_map_new(), sl_id_map_new()};
  return meanings;
}

void sl_prv_meanings_free(SlPrvMeanings *meanings) {
  g_hash_table_unref(meanings->states);
  g_hash_table_unref(meanings->regions);
  g_hash_table_unref(meanings->large_values);
  g_free(meanings);
}

gboolean sl_prv_is_runtime_call(const SlPrv *prv, guint32 type) {
  if (type <= SL_PRV_CUDA_CALL || type >= SL_PRV_CALLER)
    return sl_prv_is_mpi_call(type) || type == SL_PRV_CUDA_CALL;
  return type == SL_PRV_OPENCL_CALL ||
         g_strcmp0(sl_prv_type_label(prv->labels, type), "HIP library call") == 0;
}

gboolean sl_prv_is_call(const SlPrv *prv, guint32 type) {
  return sl_prv_is_runtime_call(prv, type) || type == SL_PRV_FLUSH || type == SL_PRV_TEAM_BARRIER ||
         type == SL_PRV_TASK_WAIT || type == SL_PRV_TASK_FUNCTION ||
         (type >= SL_PRV_PARALLEL_FUNCTION && type <= SL_PRV_THREAD_FUNCTION);
}

guint32 sl_prv_state_region(SlPrvMeanings *meanings, guint32 state) {
  guint32 region = sl_id_map_get(meanings->states, state);
  if (region != SL_NONE)
    return region;
  const SlPrv *prv = meanings->prv;
  gboolean is_known = state < G_N_ELEMENTS(states) && states[state].name;
  SlActivity activity = is_known ? states[state].activity : SL_ACTIVITY_IDLE;
  if (state == SYNCHRONISATION && prv->threads->len == prv->first_threads->len - 1)
    activity = SL_ACTIVITY_MPI;
  const char *label = sl_prv_state_label(prv->labels, state);
  g_autofree char *numbered = g_strdup_printf("State %u", state);
  region = sl_unordered_region(prv->run, label ? label : is_known ? states[state].name : numbered, activity);
  sl_id_map_set(meanings->states, state, region);
  return region;
}

/* Extrae shortens a long name, and follows it with the whole in brackets. */
static char *function_name(const char *label, guint64 value) {
  if (!label)
    return g_strdup_printf("Function %" G_GUINT64_FORMAT, value);
  const char *bracket = strstr(label, " ["), *gap = strstr(label, "..");
  if (bracket && gap && gap < bracket && g_str_has_suffix(label, "]"))
    return g_strndup(bracket + 2, strlen(bracket + 2) - 1);
  return g_strdup(label);
}

/* One label may read "cudaThreadSynchronize/cudaDeviceSynchronize". */
static guint32 define_gpu_call(const SlPrv *prv, const SlPrvEvent *event, const char *label) {
  if (!label && event->type == SL_PRV_CUDA_CALL && event->value < G_N_ELEMENTS(cuda_calls))
    label = cuda_calls[event->value];
  if (label && strchr(label, '/'))
    label = strrchr(label, '/') + 1;
  g_autofree char *numbered = g_strdup_printf("GPU call %" G_GUINT64_FORMAT, event->value);
  return sl_unordered_region(prv->run, label ? label : numbered, SL_ACTIVITY_GPU_API);
}

static guint32 define_phase(const SlPrv *prv, const SlPrvEvent *event, const char *label) {
  const char *type = sl_prv_type_label(prv->labels, event->type);
  g_autofree char *numbered =
      g_strdup_printf("%s %s%" G_GUINT64_FORMAT, type ? type : "Phase", event->is_negative ? "-" : "",
                      event->is_negative ? -event->value : event->value);
  /* The type is its file, or it would be one with the state or the MPI call of that name. */
  return sl_definitions_add_region(
      prv->definitions,
      &(SlRegion){label ? label : numbered, type, .activity = SL_ACTIVITY_USER, .role = SL_ROLE_USER_CODE});
}

static guint32 define_region(const SlPrv *prv, const SlPrvEvent *event) {
  const char *label = sl_prv_value_label(prv->labels, event->type, event->value);
  if (sl_prv_is_mpi_call(event->type)) {
    if (!label && event->value < G_N_ELEMENTS(mpi_calls))
      label = mpi_calls[event->value];
    g_autofree char *numbered = g_strdup_printf("MPI call %" G_GUINT64_FORMAT, event->value);
    return sl_unordered_region(prv->run, label ? label : numbered, SL_ACTIVITY_MPI);
  }
  if (sl_prv_is_runtime_call(prv, event->type))
    return define_gpu_call(prv, event, label);
  if (sl_prv_is_phase(prv, event->type))
    return define_phase(prv, event, label);
  if (event->type == SL_PRV_FLUSH)
    return sl_unordered_region(prv->run, "Flushing Traces", SL_ACTIVITY_MEASUREMENT);
  if (event->type == SL_PRV_TEAM_BARRIER || event->type == SL_PRV_TASK_WAIT)
    return sl_unordered_region(
        prv->run, event->type == SL_PRV_TASK_WAIT ? "OpenMP taskwait" : "OpenMP barrier", SL_ACTIVITY_OPENMP);
  if (label && !sl_prv_is_call(prv, event->type) && sl_csv_key_is(label, "Unresolved|_NOT_Found"))
    return UNRESOLVED;
  g_autofree char *name = function_name(label, event->value);
  SlRole role = event->type == SL_PRV_PARALLEL_FUNCTION ? SL_ROLE_PARALLEL : SL_ROLE_PLAIN;
  if (event->type == SL_PRV_USER_FUNCTION || event->type == SL_PRV_THREAD_FUNCTION)
    role = SL_ROLE_USER_CODE;
  return sl_unordered_described_region(prv->run,
                                       &(SlRegion){name, .activity = SL_ACTIVITY_USER, .role = role});
}

static guint64 key_of(SlPrvMeanings *meanings, const SlPrvEvent *event) {
  if (event->value <= G_MAXINT32)
    return sl_id_pair(event->type, (guint32)event->value);
  if (sl_id_map_get(meanings->large_values, event->value) == SL_NONE)
    sl_id_map_set(meanings->large_values, event->value, g_hash_table_size(meanings->large_values));
  return sl_id_pair(event->type, ~sl_id_map_get(meanings->large_values, event->value));
}

guint32 sl_prv_event_region(SlPrvMeanings *meanings, const SlPrvEvent *event) {
  guint64 key = key_of(meanings, event);
  guint32 region = sl_id_map_get(meanings->regions, key);
  if (region == SL_NONE)
    sl_id_map_set(meanings->regions, key, region = define_region(meanings->prv, event));
  return region == UNRESOLVED ? SL_NONE : region;
}

guint32 sl_prv_kernel_region(SlPrvMeanings *meanings, const SlPrvEvent *event) {
  g_autofree char *name =
      function_name(sl_prv_value_label(meanings->prv->labels, event->type, event->value), event->value);
  return sl_unordered_region(meanings->prv->run, name, SL_ACTIVITY_GPU_KERNEL);
}

/* Labels read "71 (balance.F90, epoch2d)", shortened as those of functions are. */
void sl_prv_locate(SlPrvMeanings *meanings, guint64 value, SlContext *context) {
  const char *label = sl_prv_value_label(meanings->prv->labels, SL_PRV_SAMPLED_LINE, value);
  g_autofree char *whole = function_name(label, value);
  const char *file = strchr(whole, '(');
  context->line = file ? (guint32)g_ascii_strtoull(whole, NULL, 10) : 0;
  g_autofree char *name = context->line ? g_strndup(file + 1, strcspn(file + 1, ",)")) : NULL;
  context->file = name ? sl_definitions_add_string(meanings->prv->definitions, name) : SL_NONE;
}

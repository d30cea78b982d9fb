#include "importers/rocprofv3/recording.h"

#include "core/i18n.h"
#include "importers/gpu/call-arguments.h"
#include "importers/gpu/gpu-memory.h"
#include "importers/gpu/rocm-streams.h"
#include "importers/text/known-names.h"
#include "importers/text/numbers.h"

enum { AGENT_IS_CPU = 1 };

static const SlProblemKind bad_event = {"bad_event", N_("An event has no valid time, and was left out.")};

typedef struct {
  SlUnordered *run;
  const SlRocprofRecording *recording;
  SlDraft *process;
  GHashTable *by_id[SL_ROCPROF_N_LISTS]; /* Of the lists that define. */
  GArray *allocations;
} Adder;

static const SlRocprofRecord *look_up(const Adder *adder, SlRocprofList list, gint64 id) {
  return g_hash_table_lookup(adder->by_id[list], &id);
}

/* NULL for a processor. */
static char *gpu_named(const Adder *adder, gint64 id) {
  const SlRocprofRecord *agent = look_up(adder, SL_ROCPROF_AGENTS, id);
  if (agent && agent->numbers[SL_ROCPROF_KIND] == AGENT_IS_CPU)
    return NULL;
  gint64 number = agent ? agent->numbers[SL_ROCPROF_DETAIL] : -1;
  return g_strdup_printf("%lld", (long long)(number >= 0 ? number : id));
}

static const char *operation_of(const Adder *adder, const gint64 *numbers) {
  const GPtrArray *kinds = adder->recording->operations;
  const GPtrArray *names =
      (guint64)numbers[SL_ROCPROF_KIND] < kinds->len ? kinds->pdata[numbers[SL_ROCPROF_KIND]] : NULL;
  return names && (guint64)numbers[SL_ROCPROF_OPERATION] < names->len
             ? names->pdata[numbers[SL_ROCPROF_OPERATION]]
             : "(unnamed)";
}

static SlLocation *stream_of(const Adder *adder, const gint64 *numbers) {
  g_autofree char *gpu = gpu_named(adder, numbers[SL_ROCPROF_AGENT]);
  if (!gpu)
    gpu = gpu_named(adder, numbers[SL_ROCPROF_SOURCE_AGENT]);
  return sl_rocm_stream(adder->process, gpu, numbers[SL_ROCPROF_STREAM], numbers[SL_ROCPROF_QUEUE]);
}

static void add_call(const Adder *adder, const gint64 *numbers, SlLocation *location, guint32 region,
                     gboolean is_correlated) {
  SlRange extent = {numbers[SL_ROCPROF_START], numbers[SL_ROCPROF_END]};
  sl_location_call(location, extent, region);
  if (is_correlated && numbers[SL_ROCPROF_CORRELATION] > 0)
    sl_location_correlate(location, extent, region, (guint64)numbers[SL_ROCPROF_CORRELATION]);
}

static void add_kernel(const Adder *adder, const gint64 *numbers) {
  const SlRocprofRecord *symbol = look_up(adder, SL_ROCPROF_SYMBOLS, numbers[SL_ROCPROF_ID]);
  const gint64 *grid = &numbers[SL_ROCPROF_GRID], *block = &numbers[SL_ROCPROF_BLOCK];
  SlCallArguments arguments;
  sl_arguments_init(&arguments, adder->run);
  sl_arguments_add_extents(&arguments, "grid", grid[0], grid[1], grid[2]);
  sl_arguments_add_extents(&arguments, "block", block[0], block[1], block[2]);
  sl_arguments_add_count(&arguments, "registers per thread",
                         symbol ? symbol->numbers[SL_ROCPROF_DETAIL] : -1);
  sl_arguments_add_count(&arguments, "shared memory", numbers[SL_ROCPROF_BYTES]);
  guint32 region = sl_unordered_region(adder->run, symbol && symbol->text ? symbol->text : "(unnamed)",
                                       SL_ACTIVITY_GPU_KERNEL);
  SlLocation *stream = stream_of(adder, numbers);
  add_call(adder, numbers, stream, region, TRUE);
  sl_arguments_attach(&arguments, stream, numbers[SL_ROCPROF_START], region);
}

static void add_copy(const Adder *adder, const gint64 *numbers) {
  const char *name = operation_of(adder, numbers);
  guint32 region = sl_unordered_region(adder->run, name, SL_ACTIVITY_GPU_COPY);
  SlLocation *stream = stream_of(adder, numbers);
  add_call(adder, numbers, stream, region, TRUE);
  SlCallArguments arguments;
  sl_arguments_init(&arguments, adder->run);
  sl_arguments_add_count(&arguments, "bytes", numbers[SL_ROCPROF_BYTES]);
  sl_arguments_attach(&arguments, stream, numbers[SL_ROCPROF_START], region);
  if (numbers[SL_ROCPROF_BYTES] >= 0)
    sl_location_named_copy(stream, (SlRange){numbers[SL_ROCPROF_START], numbers[SL_ROCPROF_END]}, name,
                           (guint64)numbers[SL_ROCPROF_BYTES]);
}

static void add_host_call(const Adder *adder, const gint64 *numbers, gboolean is_marker) {
  const SlRocprofRecord *marker =
      is_marker ? look_up(adder, SL_ROCPROF_MARKER_TEXTS, numbers[SL_ROCPROF_CORRELATION]) : NULL;
  SlCallArguments arguments;
  sl_arguments_init(&arguments, adder->run);
  g_autofree char *name = sl_arguments_take_from_name(
      &arguments, marker && marker->text ? marker->text : operation_of(adder, numbers));
  g_autofree char *id = g_strdup_printf("%lld", (long long)numbers[SL_ROCPROF_THREAD]);
  guint32 region = sl_unordered_region(adder->run, name, is_marker ? SL_ACTIVITY_USER : SL_ACTIVITY_GPU_API);
  SlLocation *thread = sl_draft_thread(adder->process, id);
  add_call(adder, numbers, thread, region, !is_marker);
  sl_arguments_attach(&arguments, thread, numbers[SL_ROCPROF_START], region);
}

static void add_allocation(const Adder *adder, const gint64 *numbers) {
  gboolean is_release = strstr(operation_of(adder, numbers), "FREE") != NULL;
  g_autofree char *gpu = is_release ? NULL : gpu_named(adder, numbers[SL_ROCPROF_AGENT]);
  SlGpuAllocation block = {numbers[SL_ROCPROF_END], adder->process, (guint64)numbers[SL_ROCPROF_ID],
                           gpu ? sl_gpu_memory_source(adder->process, gpu) : NULL,
                           (guint64)MAX(numbers[SL_ROCPROF_BYTES], 0)};
  if (gpu || is_release)
    g_array_append_val(adder->allocations, block);
}

static void add_record(const Adder *adder, SlRocprofList list, const gint64 *numbers) {
  if (numbers[SL_ROCPROF_START] < 0 || numbers[SL_ROCPROF_END] < numbers[SL_ROCPROF_START] ||
      numbers[SL_ROCPROF_END] > SL_LATEST_NANOSECOND)
    sl_problems_add(sl_import_problems(sl_unordered_import(adder->run)), &bad_event, 1);
  else if (list == SL_ROCPROF_KERNELS)
    add_kernel(adder, numbers);
  else if (list == SL_ROCPROF_COPIES)
    add_copy(adder, numbers);
  else if (list == SL_ROCPROF_ALLOCATIONS)
    add_allocation(adder, numbers);
  else
    add_host_call(adder, numbers, list == SL_ROCPROF_MARKERS);
}

/* Numbered host by host. A pid may return, in another container or another run. */
static SlDraft *find_process(SlUnordered *run, const SlRocprofRecording *recording) {
  g_autofree char *name = g_strconcat("PID ", recording->pid, NULL);
  g_autofree char *shown = g_filename_display_name(recording->path);
  g_autofree char *key = g_strjoin(" ", recording->host ? recording->host : "", name, shown, NULL);
  SlDraft *process = sl_unordered_process(run, key);
  if (recording->pid)
    sl_draft_set_name(process, name);
  if (recording->host && *recording->host)
    sl_draft_set_node(process, recording->host);
  return process;
}

void sl_rocprof_add_recording(SlUnordered *run, const SlRocprofRecording *recording) {
  g_autoptr(GArray) allocations = g_array_new(FALSE, FALSE, sizeof(SlGpuAllocation));
  Adder adder = {run, recording, find_process(run, recording), .allocations = allocations};
  for (guint list = SL_ROCPROF_AGENTS; list < SL_ROCPROF_N_LISTS; list++) {
    adder.by_id[list] = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < recording->lists[list]->len; i++) {
      SlRocprofRecord *record = &g_array_index(recording->lists[list], SlRocprofRecord, i);
      g_hash_table_insert(adder.by_id[list], &record->numbers[SL_ROCPROF_ID], record);
    }
  }
  for (guint list = 0; list < SL_ROCPROF_AGENTS; list++) {
    sl_import_count_events(sl_unordered_import(run), recording->lists[list]->len);
    for (guint i = 0; i < recording->lists[list]->len && !sl_unordered_has_failed(run); i++)
      add_record(&adder, list, g_array_index(recording->lists[list], SlRocprofRecord, i).numbers);
  }
  sl_add_gpu_memory(run, allocations);
  for (guint list = SL_ROCPROF_AGENTS; list < SL_ROCPROF_N_LISTS; list++)
    g_hash_table_unref(adder.by_id[list]);
}

/* CUDA's calls, the work on its streams, and its memory. */
#include "importers/nsys/report.h"

#include "importers/gpu/gpu-memory.h"
#include "importers/text/known-names.h"

#define ON_STREAM "start end globalPid deviceId streamId correlationId "

enum { DEVICE = SL_NSYS_FURTHER, STREAM, CORRELATION, OWN };
enum { SHORTEST_VERSION = 4, FIRST_DEVICE_MEMORY = 2 };

/* As in "cudaLaunchKernel_v7000". The "_v2" of "cuMemAlloc_v2" is part of the name. */
static char *without_version(const char *name) {
  const char *suffix = g_strrstr(name, "_v");
  gsize n_digits = suffix ? strspn(suffix + 2, "0123456789") : 0;
  return n_digits >= SHORTEST_VERSION && !suffix[2 + n_digits] ? g_strndup(name, (gsize)(suffix - name))
                                                               : g_strdup(name);
}

static void read_calls(SlNsysReport *report, const char *table) {
  enum { NAME = SL_NSYS_FURTHER, CALL_CORRELATION };
  sl_database_scan(report->database, table, "start end globalTid nameId correlationId");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    SlNsysThread *thread = sl_nsys_thread(report);
    g_autofree char *name = without_version(sl_nsys_name(report, NAME));
    guint32 region = sl_unordered_region(report->whole->run, name, SL_ACTIVITY_GPU_API);
    gint64 correlation = sl_database_integer(report->database, CALL_CORRELATION, 0);
    sl_nsys_note_call(report, thread, extent);
    sl_location_call(thread->location, extent, region);
    if (correlation)
      sl_location_correlate(thread->location, extent, region, (guint64)correlation);
    if (strstr(name, "Query"))
      sl_id_table_insert(thread->process->queries, correlation, thread);
  }
}

static SlLocation *add_work(SlNsysReport *report, SlRange extent, const char *name, SlActivity activity,
                            const SlCallArguments *arguments) {
  SlNsysProcess *process = sl_nsys_process(report);
  process->is_traced = report->has_traced_process = TRUE;
  gint64 id = sl_database_integer(report->database, STREAM, 0);
  g_autofree char *device =
      g_strdup_printf("%lld", (long long)sl_database_integer(report->database, DEVICE, 0));
  g_autofree char *number = g_strdup_printf("%lld", (long long)id);
  SlLocation *stream = sl_draft_stream(process->draft, device, number);
  if (!sl_id_table_lookup(process->streams, id))
    sl_id_table_insert(process->streams, id, stream);
  guint32 region = sl_unordered_region(report->whole->run, name, activity);
  gint64 correlation = sl_database_integer(report->database, CORRELATION, 0);
  sl_location_call(stream, extent, region);
  if (correlation)
    sl_location_correlate(stream, extent, region, (guint64)correlation);
  sl_arguments_attach(arguments, stream, extent.from, region);
  return stream;
}

static gint64 count_at(const SlNsysReport *report, int column) {
  return sl_database_integer(report->database, column, -1);
}

static void read_kernels(SlNsysReport *report) {
  enum {
    NAME = OWN,
    SHORT_NAME,
    GRID,
    BLOCK = GRID + 3,
    REGISTERS = BLOCK + 3,
    STATIC_MEMORY,
    DYNAMIC_MEMORY
  };
  sl_database_scan(report->database, "CUPTI_ACTIVITY_KIND_KERNEL",
                   ON_STREAM
                   "demangledName|name shortName gridX gridY gridZ blockX blockY blockZ registersPerThread "
                   "staticSharedMemory dynamicSharedMemory");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    SlCallArguments arguments = {report->whole->run};
    sl_arguments_add_extents(&arguments, "grid", count_at(report, GRID), count_at(report, GRID + 1),
                             count_at(report, GRID + 2));
    sl_arguments_add_extents(&arguments, "block", count_at(report, BLOCK), count_at(report, BLOCK + 1),
                             count_at(report, BLOCK + 2));
    sl_arguments_add_count(&arguments, "registers per thread", count_at(report, REGISTERS));
    sl_arguments_add_count(&arguments, "shared memory",
                           (gint64)((guint64)count_at(report, STATIC_MEMORY) +
                                    (guint64)MAX(count_at(report, DYNAMIC_MEMORY), 0)));
    add_work(report, extent, sl_nsys_name(report, sl_nsys_string(report, NAME) ? NAME : SHORT_NAME),
             SL_ACTIVITY_GPU_KERNEL, &arguments);
  }
}

/* Unless Nsight is told to trace the nodes of a graph, it records each launch of one as a whole. */
static void read_graphs(SlNsysReport *report) {
  sl_database_scan(report->database, "CUPTI_ACTIVITY_KIND_GRAPH_TRACE", ON_STREAM "graphId");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    g_autofree char *name =
        g_strdup_printf("CUDA graph %lld", (long long)sl_database_integer(report->database, OWN, 0));
    add_work(report, extent, name, SL_ACTIVITY_GPU_KERNEL, &(SlCallArguments){0});
  }
}

static const char *memory_at(const SlNsysReport *report, int column) {
  static const char *const kinds[] = {"Pageable", "Pinned",        "Device",        "Array",
                                      "Managed",  "Device Static", "Managed Static"};
  guint64 kind = (guint64)count_at(report, column);
  return kind < G_N_ELEMENTS(kinds) ? kinds[kind] : NULL;
}

/* Named as PyTorch's profiler names them. */
static void read_copies(SlNsysReport *report) {
  static const char *const directions[] = {"Unknown", "HtoD", "DtoH", "HtoA", "AtoH", "AtoA", "AtoD",
                                           "DtoA",    "DtoD", "HtoH", "PtoP", "HtoD", "DtoH", "DtoD"};
  enum { BYTES = OWN, DIRECTION, SOURCE, DESTINATION };
  sl_database_scan(report->database, "CUPTI_ACTIVITY_KIND_MEMCPY",
                   ON_STREAM "bytes copyKind srcKind dstKind");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    guint64 kind = (guint64)count_at(report, DIRECTION);
    const char *direction = directions[kind < G_N_ELEMENTS(directions) ? kind : 0];
    const char *source = memory_at(report, SOURCE), *destination = memory_at(report, DESTINATION);
    g_autofree char *name = source && destination
                                ? g_strdup_printf("Memcpy %s (%s -> %s)", direction, source, destination)
                                : g_strconcat("Memcpy ", direction, NULL);
    gint64 bytes = count_at(report, BYTES);
    SlCallArguments arguments = {report->whole->run};
    sl_arguments_add_count(&arguments, "bytes", bytes);
    sl_arguments_add_text(&arguments, SL_SOURCE_MEMORY, source);
    sl_arguments_add_text(&arguments, SL_DESTINATION_MEMORY, destination);
    SlLocation *stream = add_work(report, extent, name, SL_ACTIVITY_GPU_COPY, &arguments);
    if (bytes >= 0)
      sl_location_named_copy(stream, extent, name, (guint64)bytes);
  }
}

static void read_fills(SlNsysReport *report) {
  sl_database_scan(report->database, "CUPTI_ACTIVITY_KIND_MEMSET", ON_STREAM "bytes");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    SlCallArguments arguments = {report->whole->run};
    sl_arguments_add_count(&arguments, "bytes", count_at(report, OWN));
    add_work(report, extent, "Memset (Device)", SL_ACTIVITY_GPU_COPY, &arguments);
  }
}

static void read_memory(SlNsysReport *report) {
  enum { ADDRESS = DEVICE + 1, BYTES, MEMORY, IS_RELEASE };
  SlDatabase *database = report->database;
  sl_database_scan(database, "CUDA_GPU_MEMORY_USAGE_EVENTS",
                   "start start globalPid deviceId address bytes memKind memoryOperationType");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    if (sl_database_integer(database, MEMORY, FIRST_DEVICE_MEMORY) < FIRST_DEVICE_MEMORY)
      continue;
    SlDraft *process = sl_nsys_process(report)->draft;
    g_autofree char *device = g_strdup_printf("%lld", (long long)sl_database_integer(database, DEVICE, 0));
    SlGpuAllocation block = {
        extent.from, process, (guint64)count_at(report, ADDRESS),
        sl_database_integer(database, IS_RELEASE, 0) ? NULL : sl_gpu_memory_source(process, device),
        (guint64)MAX(count_at(report, BYTES), 0)};
    g_array_append_val(report->whole->allocations, block);
  }
}

void sl_nsys_read_cuda(SlNsysReport *report) {
  static const char *const call_tables[] = {"CUPTI_ACTIVITY_KIND_RUNTIME", "CUPTI_ACTIVITY_KIND_DRIVER",
                                            "CUBLAS_EVENTS", "CUDNN_EVENTS"};
  for (guint i = 0; i < G_N_ELEMENTS(call_tables); i++)
    read_calls(report, call_tables[i]);
  read_kernels(report);
  read_graphs(report);
  read_copies(report);
  read_fills(report);
  read_memory(report);
}

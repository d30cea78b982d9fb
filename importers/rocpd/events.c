/* The calls, kernels, copies and allocations of one recording. */
#include "importers/rocpd/capture.h"

#include "importers/gpu/call-arguments.h"
#include "importers/gpu/gpu-memory.h"
#include "importers/gpu/rocm-streams.h"
#include "importers/text/known-names.h"

#define COMMON "start end start_id end_id track_id pid tid agent_id queue_id stream_id event_id "

enum { START, END, START_ID, END_ID, TRACK, PROCESS, THREAD, AGENT, QUEUE, STREAM, EVENT, OWN };

typedef struct {
  SlRange extent;
  SlRocpdTrack track;
  SlDraft *process;
  SlRocpdEvent event;
} Row;

typedef struct {
  char *name;
  gint64 registers;
} Symbol;

static gint64 number_at(const SlCapture *capture, int column) {
  return sl_database_integer(capture->database, column, -1);
}

static SlTicks time_at(const SlCapture *capture, int column, int id_column) {
  const SlTicks *time = sl_id_table_lookup(capture->times, number_at(capture, id_column));
  return sl_database_integer(capture->database, column, time ? *time : SL_NO_TIME);
}

static gboolean next_row(const SlCapture *capture, Row *row) {
  while (!sl_unordered_has_failed(capture->run) && sl_database_next(capture->database)) {
    const SlRocpdTrack *track = sl_id_table_lookup(capture->tracks, number_at(capture, TRACK));
    const SlRocpdEvent *event = sl_id_table_lookup(capture->events, number_at(capture, EVENT));
    *row = (Row){{time_at(capture, START, START_ID), time_at(capture, END, END_ID)},
                 track ? *track
                       : (SlRocpdTrack){number_at(capture, PROCESS), number_at(capture, THREAD),
                                        number_at(capture, AGENT), number_at(capture, QUEUE),
                                        number_at(capture, STREAM)},
                 .event = event ? *event : (SlRocpdEvent){0}};
    row->process = sl_id_table_lookup(capture->processes, row->track.process);
    if (!row->process)
      row->process = sl_unordered_process(capture->run, capture->suffix);
    if (sl_database_accept(capture->database, row->extent))
      return TRUE;
  }
  return FALSE;
}

static const char *name_at(const SlCapture *capture, int column) {
  const char *name = sl_id_table_lookup(capture->strings, number_at(capture, column));
  return name ? name : "(unnamed)";
}

static void add_call(SlLocation *location, const Row *row, guint32 region, const SlCallArguments *arguments) {
  sl_location_call(location, row->extent, region);
  if (row->event.correlation && !row->event.message)
    sl_location_correlate(location, row->extent, region, (guint64)row->event.correlation);
  sl_arguments_attach(arguments, location, row->extent.from, region);
}

static void read_regions(const SlCapture *capture) {
  sl_capture_scan(capture, "region", COMMON "name_id");
  for (Row row; next_row(capture, &row);) {
    SlCallArguments arguments = {capture->run};
    g_autofree char *name = sl_arguments_take_from_name(
        &arguments, row.event.message ? row.event.message : name_at(capture, OWN));
    const char *tid = sl_id_table_lookup(capture->threads, row.track.thread);
    g_autofree char *id = g_strdup_printf("%lld", (long long)row.track.thread);
    add_call(sl_draft_thread(row.process, tid ? tid : id), &row,
             sl_unordered_region(capture->run, name, SL_ACTIVITY_USER), &arguments);
  }
}

static SlLocation *stream_of(const SlCapture *capture, const Row *row, gint64 agent) {
  return sl_rocm_stream(row->process, sl_id_table_lookup(capture->gpus, agent), row->track.stream,
                        row->track.queue);
}

static void free_symbol(gpointer symbol) {
  g_free(((Symbol *)symbol)->name);
  g_free(symbol);
}

static GHashTable *read_symbols(const SlCapture *capture) {
  GHashTable *symbols = sl_id_table_new(free_symbol);
  for (sl_capture_scan(capture, "info_kernel_symbol", "id display_name kernel_name arch_vgpr_count");
       sl_database_next(capture->database);) {
    const char *shown = sl_database_text(capture->database, 1);
    Symbol symbol = {g_strdup(shown && *shown ? shown : sl_database_text(capture->database, 2)),
                     number_at(capture, 3)};
    sl_id_table_insert(symbols, number_at(capture, 0), g_memdup2(&symbol, sizeof symbol));
  }
  return symbols;
}

static void read_kernels(const SlCapture *capture) {
  enum { SYMBOL = OWN, GRID, BLOCK = GRID + 3, SHARED_MEMORY = BLOCK + 3 };
  g_autoptr(GHashTable) symbols = read_symbols(capture);
  sl_capture_scan(capture, "kernel_dispatch",
                  COMMON "kernel_id grid_size_x grid_size_y grid_size_z workgroup_size_x workgroup_size_y "
                         "workgroup_size_z group_segment_size");
  for (Row row; next_row(capture, &row);) {
    const Symbol *symbol = sl_id_table_lookup(symbols, number_at(capture, SYMBOL));
    SlCallArguments arguments = {capture->run};
    sl_arguments_add_extents(&arguments, "grid", number_at(capture, GRID), number_at(capture, GRID + 1),
                             number_at(capture, GRID + 2));
    sl_arguments_add_extents(&arguments, "block", number_at(capture, BLOCK), number_at(capture, BLOCK + 1),
                             number_at(capture, BLOCK + 2));
    sl_arguments_add_count(&arguments, "registers per thread", symbol ? symbol->registers : -1);
    sl_arguments_add_count(&arguments, "shared memory", number_at(capture, SHARED_MEMORY));
    guint32 region = sl_unordered_region(capture->run, symbol && symbol->name ? symbol->name : "(unnamed)",
                                         SL_ACTIVITY_GPU_KERNEL);
    add_call(stream_of(capture, &row, row.track.agent), &row, region, &arguments);
  }
}

static void read_copies(const SlCapture *capture) {
  enum { NAME = OWN, BYTES, SOURCE, DESTINATION };
  sl_capture_scan(capture, "memory_copy", COMMON "name_id size src_agent_id dst_agent_id");
  for (Row row; next_row(capture, &row);) {
    gint64 destination = number_at(capture, DESTINATION), bytes = number_at(capture, BYTES);
    SlLocation *stream =
        stream_of(capture, &row,
                  sl_id_table_lookup(capture->gpus, destination) ? destination : number_at(capture, SOURCE));
    SlCallArguments arguments = {capture->run};
    sl_arguments_add_count(&arguments, "bytes", bytes);
    add_call(stream, &row, sl_unordered_region(capture->run, name_at(capture, NAME), SL_ACTIVITY_GPU_COPY),
             &arguments);
    if (bytes >= 0)
      sl_location_named_copy(stream, row.extent, name_at(capture, NAME), (guint64)bytes);
  }
}

static void read_allocations(const SlCapture *capture) {
  enum { TYPE = OWN, LEVEL, ADDRESS, BYTES };
  sl_capture_scan(capture, "memory_allocate", COMMON "type level address size");
  for (Row row; next_row(capture, &row);) {
    const char *gpu = sl_id_table_lookup(capture->gpus, row.track.agent);
    gboolean is_release = g_strcmp0(sl_database_text(capture->database, TYPE), "FREE") == 0;
    if (g_strcmp0(sl_database_text(capture->database, LEVEL), "SCRATCH") == 0 || !(gpu || is_release))
      continue;
    SlGpuAllocation block = {row.extent.to, row.process, (guint64)number_at(capture, ADDRESS),
                             is_release ? NULL : sl_gpu_memory_source(row.process, gpu),
                             (guint64)MAX(number_at(capture, BYTES), 0)};
    g_array_append_val(capture->allocations, block);
  }
}

void sl_capture_read_events(const SlCapture *capture) {
  read_regions(capture);
  read_kernels(capture);
  read_copies(capture);
  read_allocations(capture);
}

/* What the rows of GPU profilers hold beyond a call: launches, arguments, copies and allocations. */
#include "importers/csv/rows.h"

#include "importers/csv/launchers.h"
#include "importers/database/id-table.h"
#include "importers/gpu/gpu-memory.h"
#include "importers/text/known-names.h"
#include "importers/text/numbers.h"

static const char *const keys[SL_N_GPU_COLUMNS] = {
    [SL_GPU_GRID] = "grdx|gridx|gridsizex|gridsize|grd",
    "grdy|gridy|gridsizey",
    "grdz|gridz|gridsizez",
    [SL_GPU_BLOCK] = "blkx|blockx|workgroupsizex|workgroupsize|wgr",
    "blky|blocky|workgroupsizey",
    "blkz|blockz|workgroupsizez",
    [SL_GPU_REGISTERS] = "regtrd|registersperthread|vgprcount|archvgpr|vgpr",
    [SL_GPU_STATIC_MEMORY] = "stcsmem|staticsmem|ldsblocksize|groupsegmentsize|lds",
    [SL_GPU_DYNAMIC_MEMORY] = "dymsmem|dynamicsmem",
    [SL_GPU_SOURCE] = "srcmemkd|srcmemtype",
    [SL_GPU_DESTINATION] = "dstmemkd|dstmemtype",
    [SL_GPU_CALL_START] = "apistart",
    [SL_GPU_CALL_DURATION] = "apidur",
    [SL_GPU_CALL_NAME] = "apifunction",
};

void sl_event_table_find_gpu_columns(SlEventTable *table, gboolean has_unit_row) {
  const SlDialect *dialect = table->mapping.dialect;
  for (guint i = 0; i < SL_N_GPU_COLUMNS; i++) {
    guint column = table->gpu_columns[i] =
        dialect->quirks & SL_QUIRK_GPU_TOOL ? sl_csv_find(table->csv, keys[i]) : SL_NONE;
    if (column == SL_NONE)
      continue;
    const char *unit = has_unit_row ? sl_csv_text(table->csv, column)
                                    : g_array_index(sl_csv_columns(table->csv), SlCsvColumn, column).unit;
    table->gpu_scales[i] = i >= SL_GPU_CALL_START
                               ? sl_time_unit(unit)
                               : sl_size_unit(unit, (dialect->quirks & SL_QUIRK_BINARY_SIZES) != 0);
  }
}

static const char *text_of(const SlEventTable *table, guint which) {
  const char *text = sl_csv_text(table->csv, table->gpu_columns[which]);
  return sl_cell_is_blank(text) ? "" : text;
}

/* -1 where there is none. It is not worth the row. */
static gint64 count_of(const SlEventTable *table, guint which) {
  gint64 count;
  const char *text = text_of(table, which);
  return *text && sl_parse_scaled(text, sl_csv_decimal_mark(table->csv), table->gpu_scales[which], &count) <=
                      SL_NUMBER_ROUNDED
             ? count
             : -1;
}

gboolean sl_row_read_gpu_work(SlEventTable *table, SlRange extent, guint32 region) {
  if (!table->is_on_gpu)
    return TRUE;
  SlCallArguments arguments = {table->set->run};
  guint64 bytes = 0;
  if (sl_row_has(table, SL_FIELD_BYTES) && sl_is_gpu_copy(sl_row_name(table))) {
    if (!sl_row_bytes(table, SL_FIELD_BYTES, &bytes))
      return FALSE;
    sl_location_named_copy(table->location, extent, sl_row_name(table), bytes);
    sl_arguments_add_count(&arguments, "bytes", (gint64)bytes);
  }
  sl_arguments_add_extents(&arguments, "grid", count_of(table, SL_GPU_GRID), count_of(table, SL_GPU_GRID + 1),
                           count_of(table, SL_GPU_GRID + 2));
  sl_arguments_add_extents(&arguments, "block", count_of(table, SL_GPU_BLOCK),
                           count_of(table, SL_GPU_BLOCK + 1), count_of(table, SL_GPU_BLOCK + 2));
  sl_arguments_add_count(&arguments, "registers per thread", count_of(table, SL_GPU_REGISTERS));
  sl_arguments_add_count(&arguments, "shared memory",
                         count_of(table, SL_GPU_STATIC_MEMORY) +
                             MAX(count_of(table, SL_GPU_DYNAMIC_MEMORY), 0));
  sl_arguments_add_text(&arguments, SL_SOURCE_MEMORY, text_of(table, SL_GPU_SOURCE));
  sl_arguments_add_text(&arguments, SL_DESTINATION_MEMORY, text_of(table, SL_GPU_DESTINATION));
  sl_arguments_attach(&arguments, table->location, extent.from, region);
  return TRUE;
}

/* Nsight's report of kernel executions has the launch in the kernel's row. Its start serves as the id. */
static guint64 correlate_own_launch(const SlEventTable *table) {
  gint64 start = count_of(table, SL_GPU_CALL_START), duration = count_of(table, SL_GPU_CALL_DURATION);
  if (start < 0 || duration < 0 || start + duration > SL_LATEST_NANOSECOND ||
      !table->gpu_scales[SL_GPU_CALL_START])
    return 0;
  guint64 correlation = (guint64)start + ((guint64)1 << 32);
  sl_location_correlate(
      sl_draft_thread(table->process, sl_row_text(table, SL_FIELD_THREAD)),
      (SlRange){start, start + duration},
      sl_unordered_region(table->set->run, text_of(table, SL_GPU_CALL_NAME), SL_ACTIVITY_USER), correlation);
  return correlation;
}

void sl_row_correlate(SlEventTable *table, guint32 region, guint64 correlation) {
  if (!correlation && table->is_on_gpu)
    correlation = correlate_own_launch(table);
  if (!correlation)
    return;
  sl_location_correlate(table->location, table->extent, region, correlation);
  const char *name = sl_row_text(table, SL_FIELD_NAME);
  if (!table->is_on_gpu && (strstr(name, "Launch") || strstr(name, "Memcpy") || strstr(name, "Memset"))) {
    SlLaunchCall call = {correlation, table->extent.from, table->process, table->path,
                         strstr(name, "Graph") != NULL};
    g_array_append_val(table->set->launches, call);
  }
}

/* Nsight adds an option such as "base" to a report's name, after an underscore. */
static gboolean is_variant_of(const char *path, const char *other) {
  gsize shared = sl_likeness_of_paths(path, other);
  return path[shared] == '_' && g_str_has_prefix(other + shared, ".csv");
}

gboolean sl_row_is_repeated(const SlEventTable *table) {
  guint quirks = table->mapping.dialect->quirks;
  if (!table->set->works || !(quirks & SL_QUIRK_GPU_TOOL) || (quirks & SL_QUIRK_ALLOCATIONS) ||
      !(sl_row_has(table, SL_FIELD_DEVICE) || sl_row_has(table, SL_FIELD_STREAM)))
    return FALSE;
  gint64 hash =
      (gint64)sl_hash_numbers((const guint64[]){(guint64)table->extent.from, (guint64)table->extent.to}, 2);
  const SlWorkSource *first = sl_id_table_lookup(table->set->works, hash);
  if (!first)
    sl_id_table_insert(table->set->works, hash, table->source);
  return first && (first->header != table->header || is_variant_of(table->path, first->path));
}

gboolean sl_row_read_allocation(SlEventTable *table) {
  SlGpuAllocation block = {table->extent.to, table->process, sl_row_key(table, SL_FIELD_ID, 0)};
  const char *operation = sl_row_text(table, SL_FIELD_NAME);
  if (!sl_row_bytes(table, SL_FIELD_BYTES, &block.bytes))
    return FALSE;
  if (!strstr(operation, "FREE"))
    block.source = sl_gpu_memory_source(table->process, sl_row_device(table));
  if (!strstr(operation, "SCRATCH"))
    g_array_append_val(table->set->allocations, block);
  return TRUE;
}

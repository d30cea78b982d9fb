/* The tables that users write: objects, accesses to a partitioned address space, and feeds. */
#include "importers/memory/cells.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"

typedef struct {
  SlProcessColumn process;
  SlTimeColumn allocated, freed;
  guint name, address, bytes, element_bytes, offset;
} ObjectColumns;

static gboolean read_object(SlCsv *csv, const ObjectColumns *columns, SlObject *object) {
  gboolean is_field = !sl_cell_is_unknown(csv, columns->offset) && sl_cell_is_unknown(csv, columns->address);
  guint place = is_field ? columns->offset : columns->address;
  object->kind = is_field ? SL_OBJECT_FIELD : SL_OBJECT_LISTED;
  if (!sl_cell_require(csv, columns->name) || !sl_cell_require(csv, place) ||
      !sl_cell_address(csv, place, 10, &object->address) ||
      !sl_cell_size(csv, columns->bytes, &object->bytes) ||
      !sl_cell_number(csv, columns->element_bytes, &object->element_bytes) ||
      !sl_cell_time(csv, columns->allocated, &object->allocated) ||
      !sl_cell_time(csv, columns->freed, &object->freed) || !sl_csv_is_no_total(csv, object->bytes))
    return FALSE;
  if (object->element_bytes == SL_NONE)
    object->element_bytes = 0;
  return object->freed == SL_NO_TIME || object->freed >= object->allocated ||
         sl_csv_reject(csv, _("the object is freed before it is allocated"));
}

gboolean sl_read_objects(SlRecording *recording, SlCsv *csv, GError **error) {
  ObjectColumns columns = {
      sl_process_column(recording, csv),
      sl_time_column(recording, csv, "allocated|allocatedat|alloctime|allocationtime|alloc|start|begin", 0),
      sl_time_column(recording, csv, "freed|freedat|freetime|free|end", 0),
      sl_csv_find(csv, SL_OBJECT_KEYS),
      sl_csv_find(csv, SL_ADDRESS_KEYS),
      sl_csv_find(csv, SL_BYTES_KEYS),
      sl_csv_find(csv, "elementbytes|elementsize"),
      sl_csv_find(csv, "offset")};
  if (columns.allocated.column == SL_NONE)
    sl_report_lookalike(recording, csv, "^m?alloc(?!ator)|birth|creat|start|begin", "allocated");
  if (columns.freed.column == SL_NONE)
    sl_report_lookalike(recording, csv, "free|dealloc|death|releas|destr|lifetime", "freed");
  while (sl_csv_next(csv)) {
    SlObject object = {.name = sl_cell_string(recording, csv, columns.name)};
    SlProcessId id;
    gboolean is_common = sl_cell_is_unknown(csv, columns.process.column) &&
                         (columns.process.column != SL_NONE || sl_cell_is_unknown(csv, columns.process.host));
    if (!read_object(csv, &columns, &object) ||
        (!is_common && !sl_cell_process(recording, csv, columns.process, &id)))
      continue;
    g_array_append_val(is_common ? recording->common_objects : sl_recording_process(recording, id)->objects,
                       object);
    recording->n_events++;
  }
  return sl_csv_finish(csv, error);
}

typedef struct {
  SlTimeColumn time;
  SlProcessColumn from, to;
  guint variable, operation, bytes, count, file, line;
} PartitionColumns;

static gboolean read_direction(SlCsv *csv, guint column, guint64 bytes, SlPartitionAccess *access) {
  g_autofree char *operation = g_ascii_strdown(sl_csv_text(csv, column), -1);
  gboolean is_atomic = sl_csv_key_is(operation, "atomic|update");
  gboolean gets = is_atomic || sl_csv_key_is(operation, "get|read|load");
  gboolean puts = is_atomic || sl_csv_key_is(operation, "put|write|store");
  access->bytes_got = gets ? bytes : 0;
  access->bytes_put = puts ? bytes : 0;
  return gets || puts || sl_csv_reject_cell(csv, column);
}

static void read_partition_access(SlRecording *recording, SlCsv *csv, const PartitionColumns *columns) {
  SlPartitionAccess access = {.count = 1,
                              .variable = sl_cell_string(recording, csv, columns->variable),
                              .file = sl_cell_string(recording, csv, columns->file)};
  SlProcessId from, to;
  guint64 bytes;
  if (!sl_cell_size(csv, columns->bytes, &bytes) ||
      !read_direction(csv, columns->operation, bytes, &access) ||
      !sl_cell_process(recording, csv, columns->from, &from) ||
      !sl_cell_process(recording, csv, columns->to, &to) || !sl_cell_time(csv, columns->time, &access.time) ||
      !sl_cell_number(csv, columns->line, &access.line) ||
      (!sl_cell_is_unknown(csv, columns->count) && !sl_cell_size(csv, columns->count, &access.count)))
    return;
  if (access.variable == SL_NONE)
    access.variable = sl_definitions_add_string(recording->definitions, "unknown");
  access.target = to.id;
  g_array_append_val(sl_recording_process(recording, from)->partition_accesses, access);
  recording->n_events++;
}

gboolean sl_read_partition_accesses(SlRecording *recording, SlCsv *csv, GError **error) {
  PartitionColumns columns = {sl_time_column(recording, csv, SL_TIME_KEYS, 0),
                              {sl_csv_find(csv, "from"), TRUE, SL_NONE},
                              {sl_csv_find(csv, "to"), TRUE, SL_NONE},
                              sl_csv_find(csv, SL_VARIABLE_KEYS),
                              sl_csv_find(csv, SL_OPERATION_KEYS),
                              sl_csv_find(csv, SL_BYTES_KEYS),
                              sl_csv_find(csv, "count"),
                              sl_csv_find(csv, SL_FILE_KEYS),
                              sl_csv_find(csv, "line")};
  if (columns.bytes == SL_NONE)
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("%s holds local and remote accesses, but has no “bytes” column."),
                   sl_lines_name(sl_csv_lines(csv)));
  while (sl_csv_next(csv))
    read_partition_access(recording, csv, &columns);
  return sl_csv_finish(csv, error);
}

/* The items of a cell, which blanks, commas or semicolons part. */
static GStrv split_list(const char *text) {
  g_auto(GStrv) words = g_strsplit_set(text, " ,;", -1);
  g_autoptr(GStrvBuilder) items = g_strv_builder_new();
  for (char **word = words; *word; word++)
    if (**word)
      g_strv_builder_add(items, *word);
  return g_strv_builder_end(items);
}

static gboolean read_lines(SlRecording *recording, SlCsv *csv, guint32 variable) {
  guint lines = sl_csv_find(csv, "lines|line"), file = sl_csv_find(csv, SL_FILE_KEYS),
        through = sl_csv_find(csv, "through");
  if (sl_cell_is_unknown(csv, lines))
    return TRUE;
  g_auto(GStrv) items = split_list(sl_csv_text(csv, lines));
  g_autofree char *list = g_strjoinv(",", items);
  g_autoptr(GArray) ranges = sl_number_ranges_parse(list, NULL);
  if (!ranges)
    return sl_csv_reject_cell(csv, lines);
  if (!sl_cell_require(csv, file))
    return FALSE;
  for (guint i = 0; i < ranges->len; i++) {
    SlNumberRange range = g_array_index(ranges, SlNumberRange, i);
    SlFeed feed = {variable, sl_cell_string(recording, csv, through), sl_cell_string(recording, csv, file),
                   range.first, range.last};
    g_array_append_val(recording->feeds, feed);
  }
  return TRUE;
}

gboolean sl_read_feeds(SlRecording *recording, SlCsv *csv, GError **error) {
  guint name = sl_csv_find(csv, SL_VARIABLE_KEYS), depends_on = sl_csv_find(csv, "dependson");
  while (sl_csv_next(csv)) {
    guint32 variable = sl_cell_string(recording, csv, name);
    if (!sl_cell_require(csv, name) || !read_lines(recording, csv, variable))
      continue;
    g_auto(GStrv) dependencies = split_list(sl_csv_text(csv, depends_on));
    for (char **dependency = dependencies; *dependency; dependency++) {
      SlFeed feed = {variable, sl_definitions_add_string(recording->definitions, *dependency), SL_NONE};
      g_array_append_val(recording->feeds, feed);
    }
  }
  return sl_csv_finish(csv, error);
}

#include "sql/places.h"

struct SlPlaceReader {
  const SlTable *result;
  guint start, end, process, thread, path, callpath, region, variable; /* Columns, or SL_NONE. */
  GHashTable *paths, *regions;                                         /* From a name to its id + 1. */
};

SlPlaceReader *sl_place_reader_new(const SlTable *result, char *const *path_names) {
  const SlTrace *trace = sl_table_trace(result);
  SlPlaceReader *reader = g_new(SlPlaceReader, 1);
  *reader =
      (SlPlaceReader){result,
                      MIN(sl_table_find_column(result, "start_s"), sl_table_find_column(result, "time_s")),
                      sl_table_find_column(result, "end_s"),
                      sl_table_find_column(result, "process"),
                      sl_table_find_column(result, "thread"),
                      sl_table_find_column(result, "path"),
                      sl_table_find_column(result, "callpath"),
                      sl_table_find_column(result, "region"),
                      sl_table_find_column(result, "variable"),
                      g_hash_table_new(g_str_hash, g_str_equal),
                      g_hash_table_new(g_str_hash, g_str_equal)};
  for (guint32 path = SL_ROOT_PATH + 1; path < trace->n_paths; path++) {
    if (path_names[path])
      g_hash_table_insert(reader->paths, path_names[path], GUINT_TO_POINTER(path + 1));
    g_hash_table_insert(reader->regions, (gpointer)sl_trace_path_region(trace, path)->name,
                        GUINT_TO_POINTER(trace->paths[path].region + 1));
  }
  return reader;
}

void sl_place_reader_free(SlPlaceReader *reader) {
  g_hash_table_unref(reader->paths);
  g_hash_table_unref(reader->regions);
  g_free(reader);
}

static gboolean holds(const SlPlaceReader *reader, const SlCell *row, guint column, SlColumnKind kind) {
  return column != SL_NONE && sl_table_column(reader->result, column)->kind == kind && !row[column].is_empty;
}

/* SL_NONE unless it is below `end`. */
static guint32 read_id(const SlPlaceReader *reader, const SlCell *row, guint column, guint32 end) {
  return holds(reader, row, column, SL_COLUMN_ID) && row[column].integer >= 0 && row[column].integer < end
             ? (guint32)row[column].integer
             : SL_NONE;
}

static guint32 read_name(const SlPlaceReader *reader, const SlCell *row, guint column, GHashTable *ids) {
  return holds(reader, row, column, SL_COLUMN_TEXT)
             ? GPOINTER_TO_UINT(g_hash_table_lookup(ids, row[column].text)) - 1
             : SL_NONE;
}

static SlTicks read_time(const SlPlaceReader *reader, const SlCell *row, guint column) {
  const SlTrace *trace = sl_table_trace(reader->result);
  if (!holds(reader, row, column, SL_COLUMN_MOMENT) || trace->definitions->ticks_per_second == 0)
    return SL_NO_TIME;
  double last = sl_trace_moment(trace, trace->span.to);
  return CLAMP(sl_trace_time_at(trace, CLAMP(row[column].real, 0, last)), trace->span.from, trace->span.to);
}

SlPlace sl_place_reader_read(const SlPlaceReader *reader, const SlCell *row) {
  const SlTrace *trace = sl_table_trace(reader->result);
  SlPlace place = SL_NOWHERE;
  SlTicks start = read_time(reader, row, reader->start), end = read_time(reader, row, reader->end);
  if (start != SL_NO_TIME)
    place.range = (SlRange){start, MAX(start, end)};
  const SlProcess *process = sl_trace_find_process(trace, read_id(reader, row, reader->process, SL_NONE));
  if (process) {
    guint32 thread = read_id(reader, row, reader->thread, process->n_threads);
    place.process = process->index;
    place.thread = thread == SL_NONE ? SL_NONE : sl_process_thread(process, thread)->index;
  }
  place.path = MIN(read_id(reader, row, reader->path, trace->n_paths),
                   read_name(reader, row, reader->callpath, reader->paths));
  place.region = place.path != SL_NONE ? trace->paths[place.path].region
                                       : read_name(reader, row, reader->region, reader->regions);
  place.variable = holds(reader, row, reader->variable, SL_COLUMN_TEXT) ? row[reader->variable].text : NULL;
  return place;
}

/* Access samples, as MemAxes and Mitos write them and in our own, freer layout. */
#include "importers/memory/cells.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/memory/levels.h"

enum { LARGEST_INTEL_SOURCE = 0xffff };

static const SlProblemKind index_too_large = {"sample_index_too_large",
                                              N_("A sample's NUMA node is above 254, a coordinate above "
                                                 "65,534, or its line or iteration above 8 million. "
                                                 "The sample counts, but without that value.")};

static const SlProblemKind samples_joined = {
    "samples_joined",
    N_("Two files of samples have the same process id, or none, and were read as one process. "
       "If they are of two, add a “rank” or a “host” column.")};

typedef struct {
  SlRecording *recording;
  SlCsv *csv;
  SlTimeColumn time;
  SlProcessColumn process;
  guint variable, address, file, line, latency, thread, index, iteration, node, home, load_address;
  gboolean is_perf_source;
  guint level, outcome, data_source, has_coordinates, dimensions, coordinates[3];
  guint base; /* Of the time and the data source. */
  guint file_number;
  guint64 n_too_large;
  SlRecordedProcess *recent; /* Of the row before. */
} Reader;

static void read_level(Reader *reader, SlAccess *access) {
  SlCsv *csv = reader->csv;
  SlProblems *problems = sl_import_problems(reader->recording->import);
  const char *name = sl_csv_text(csv, reader->level), *coded = sl_csv_text(csv, reader->data_source);
  guint64 source = 0;
  if (!*name && !sl_parse_address(coded, reader->base, &source))
    name = coded;
  /* Intel's codes have a few bits. perf's always say more than the operation and the level. */
  if (*name)
    access->level = sl_level_of_name(name, sl_csv_text(csv, reader->outcome), problems);
  else if (reader->is_perf_source || source > LARGEST_INTEL_SOURCE)
    access->level = sl_level_of_perf_source(source, problems);
  else
    access->level = sl_level_of_intel_source(source, problems);
}

/* For the narrow fields of an access. */
static guint32 keep_below(Reader *reader, guint32 limit, guint32 number) {
  reader->n_too_large += number != SL_NONE && number >= limit;
  return number < limit ? number : SL_NONE;
}

/* Both tools write 0 for the coordinates that a variable does not have. */
static gboolean read_position(Reader *reader, SlAccess *access) {
  guint32 dimensions, has_coordinates;
  if (!sl_cell_number(reader->csv, reader->dimensions, &dimensions) ||
      !sl_cell_number(reader->csv, reader->has_coordinates, &has_coordinates))
    return FALSE;
  if (has_coordinates == 0 || (reader->dimensions != SL_NONE && access->variable == SL_NONE))
    dimensions = 0;
  gboolean is_flat = dimensions == 1;
  for (guint axis = 0; axis < 3; axis++) {
    guint32 coordinate;
    if (!sl_cell_number(reader->csv, axis < dimensions && !is_flat ? reader->coordinates[axis] : SL_NONE,
                        &coordinate))
      return FALSE;
    access->coordinates[axis] = (guint16)keep_below(reader, G_MAXUINT16, coordinate);
  }
  return sl_cell_number(reader->csv,
                        is_flat && reader->index == SL_NONE ? reader->coordinates[0] : reader->index,
                        &access->index);
}

static gboolean read_time(Reader *reader, SlTicks *time) {
  guint64 stamp = 0;
  if (!sl_cell_require(reader->csv, reader->time.column))
    return FALSE;
  if (reader->base == 10)
    return sl_csv_time(reader->csv, reader->time.column, reader->time.unit, time);
  if (!sl_cell_address(reader->csv, reader->time.column, reader->base, &stamp))
    return FALSE;
  return (!__builtin_mul_overflow(stamp, reader->time.unit, time) && *time <= G_MAXINT64 / 2) ||
         sl_csv_reject_cell(reader->csv, reader->time.column);
}

static gboolean read_circumstances(Reader *reader, SlAccess *access) {
  SlCsv *csv = reader->csv;
  guint32 file = sl_cell_string(reader->recording, csv, reader->file), line, iteration, node, home;
  if (!sl_cell_number(csv, reader->line, &line) || !sl_cell_number(csv, reader->iteration, &iteration) ||
      !sl_cell_number(csv, reader->node, &node) || !sl_cell_number(csv, reader->home, &home))
    return FALSE;
  access->file = (gint32)keep_below(reader, SL_ACCESS_FIELD_LIMIT, file);
  access->line = (gint32)keep_below(reader, SL_ACCESS_FIELD_LIMIT, line ? line : SL_NONE);
  access->iteration = (gint32)keep_below(reader, SL_ACCESS_FIELD_LIMIT, iteration);
  access->node = keep_below(reader, G_MAXUINT8, node);
  access->home = keep_below(reader, G_MAXUINT8, home);
  return TRUE;
}

static guint64 amount_of(const Reader *reader, const SlAccess *access) {
  if (reader->latency == SL_NONE)
    return (guint64)access->time;
  return access->latency == SL_NONE ? 0 : access->latency;
}

static void turn_to_process(Reader *reader, SlProcessId id) {
  SlRecordedProcess *process = reader->recent = sl_recording_process(reader->recording, id);
  if (process->sample_file && process->sample_file != reader->file_number && !id.is_rank && !id.host)
    sl_problems_add_detailed(sl_import_problems(reader->recording->import), &samples_joined, 1, "%s",
                             sl_lines_name(sl_csv_lines(reader->csv)));
  process->sample_file = reader->file_number;
}

static void read_row(Reader *reader) {
  SlCsv *csv = reader->csv;
  SlAccess access = {.variable = sl_cell_string(reader->recording, csv, reader->variable)};
  SlProcessId id;
  guint32 thread;
  if (!read_time(reader, &access.time) || !sl_cell_process(reader->recording, csv, reader->process, &id) ||
      !sl_cell_number(csv, reader->thread, &thread) ||
      !sl_cell_address(csv, reader->address, 10, &access.address) ||
      !sl_cell_number(csv, reader->latency, &access.latency) || !read_position(reader, &access) ||
      !read_circumstances(reader, &access) || !sl_csv_is_no_total(csv, amount_of(reader, &access)))
    return;
  read_level(reader, &access);
  if (!reader->recent || reader->recent->id.id != id.id || reader->recent->id.host != id.host)
    turn_to_process(reader, id);
  SlRecordedProcess *process = reader->recent;
  if (!process->is_load_known && !sl_cell_is_unknown(csv, reader->load_address))
    process->is_load_known =
        sl_parse_address(sl_csv_text(csv, reader->load_address), 10, &process->load_address);
  thread = sl_recorded_thread(process, reader->thread == SL_NONE ? 0 : thread);
  access.thread = (guint16)thread;
  sl_span_include(&g_array_index(process->threads, SlRecordedThread, thread).span, access.time);
  g_array_append_val(process->accesses, access);
  reader->recording->n_events++;
}

static Reader find_columns(SlRecording *recording, SlCsv *csv) {
  /* Mitos passes on the kernel's time stamps, which are nanoseconds. */
  gboolean is_mitos = sl_csv_find(csv, "buffersize") != SL_NONE && sl_csv_find(csv, "ip") != SL_NONE;
  Reader reader = {
      .recording = recording,
      .csv = csv,
      .time = sl_time_column(recording, csv, SL_TIME_KEYS, is_mitos ? 1 : 0),
      .process = sl_process_column(recording, csv),
      .variable = sl_csv_find(csv, SL_VARIABLE_KEYS),
      .address = sl_csv_find(csv, SL_ADDRESS_KEYS),
      .file = sl_csv_find(csv, SL_FILE_KEYS),
      .line = sl_csv_find(csv, "line"),
      .latency = sl_csv_find(csv, SL_LATENCY_KEYS),
      .thread = sl_csv_find(csv, "thread|tid|threadid|cpu"),
      .index = sl_csv_find(csv, "index"),
      .iteration = sl_csv_find(csv, "iteration|iter"),
      .node = sl_csv_find(csv, "node|numa"),
      .home = sl_csv_find(csv, "homenode"),
      .load_address = sl_csv_find(csv, "loadaddress|virtaddroffset"),
      .level = sl_csv_find(csv, "level|memorylevel|memlevel|memoryaccess"),
      .outcome = sl_csv_find(csv, "hittype"),
      .data_source = sl_csv_find(csv, "datasource|datasrc"),
      .is_perf_source = sl_csv_find(csv, "datasource") == SL_NONE,
      .has_coordinates = sl_csv_find(csv, "map3d"),
      .dimensions = sl_csv_find(csv, "dims"),
      .coordinates = {sl_csv_find(csv, "xidx|x"), sl_csv_find(csv, "yidx|y"), sl_csv_find(csv, "zidx|z")},
      .base = 10,
      .file_number = ++recording->n_sample_files,
  };
  /* Only this spelling tells the hexadecimal layout from the decimal one. */
  if (reader.data_source != SL_NONE &&
      g_str_equal(g_array_index(sl_csv_columns(csv), SlCsvColumn, reader.data_source).title, "dataSource"))
    reader.base = 16;
  recording->threads_are_cpus |= reader.thread != SL_NONE && reader.thread == sl_csv_find(csv, "cpu");
  recording->lacks_threads |= reader.thread == SL_NONE;
  return reader;
}

gboolean sl_read_samples(SlRecording *recording, SlCsv *csv, GError **error) {
  Reader reader = find_columns(recording, csv);
  const char *name = sl_lines_name(sl_csv_lines(csv));
  if (reader.time.column == SL_NONE)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s holds memory samples, but has no “time” column."), name);
  if (reader.latency == SL_NONE)
    sl_report_lookalike(recording, csv, "latenc|cycle|cost", "latency");
  if (reader.thread == SL_NONE)
    sl_report_lookalike(recording, csv, "thread", "thread");
  while (sl_csv_next(csv))
    read_row(&reader);
  sl_problems_add_detailed(sl_import_problems(recording->import), &index_too_large, reader.n_too_large, "%s",
                           name);
  return sl_csv_finish(csv, error);
}

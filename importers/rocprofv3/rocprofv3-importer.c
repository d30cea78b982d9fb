#include "importers/rocprofv3/rocprofv3-importer.h"

#include "core/i18n.h"
#include "importers/rocprofv3/recording.h"
#include "importers/text/folder.h"
#include "importers/text/json.h"
#include "importers/text/numbers.h"

/* {"rocprofiler-sdk-tool": [{"agents": [{…}], "buffer_records": {"hip_api": [{…}]}}]} */
enum { PROCESS_DEPTH = 2, DEFINITION_DEPTH = 4, RECORD_DEPTH = 5 };

static const char suffix[] = "\\.json", telling_key[] = "\"rocprofiler-sdk-tool\"";

static const SlProblemKind unsupported_record = {
    "unsupported_record", N_("Hardware counters, samples and scratch memory of rocprofv3 are not read.")};

/* An id may be a number, or an object with a "handle". */
static const struct {
  const char *outer, *key; /* `outer` is NULL where it does not matter. */
  SlRocprofNumber number;
} numbers[] = {
    {NULL, "kind", SL_ROCPROF_KIND},
    {NULL, "operation", SL_ROCPROF_OPERATION},
    {NULL, "thread_id", SL_ROCPROF_THREAD},
    {"correlation_id", "internal", SL_ROCPROF_CORRELATION},
    {NULL, "start_timestamp", SL_ROCPROF_START},
    {NULL, "end_timestamp", SL_ROCPROF_END},
    {NULL, "agent_id", SL_ROCPROF_AGENT},
    {NULL, "dst_agent_id", SL_ROCPROF_AGENT},
    {NULL, "src_agent_id", SL_ROCPROF_SOURCE_AGENT},
    {NULL, "queue_id", SL_ROCPROF_QUEUE},
    {NULL, "stream_id", SL_ROCPROF_STREAM},
    {NULL, "kernel_id", SL_ROCPROF_ID},
    {"", "id", SL_ROCPROF_ID},
    {"", "key", SL_ROCPROF_ID},
    {"", "address", SL_ROCPROF_ID},
    {"", "starting_address", SL_ROCPROF_ID},
    {"", "bytes", SL_ROCPROF_BYTES},
    {"", "allocation_size", SL_ROCPROF_BYTES},
    {NULL, "group_segment_size", SL_ROCPROF_BYTES},
    {"grid_size", "x", SL_ROCPROF_GRID},
    {"grid_size", "y", SL_ROCPROF_GRID + 1},
    {"grid_size", "z", SL_ROCPROF_GRID + 2},
    {"workgroup_size", "x", SL_ROCPROF_BLOCK},
    {"workgroup_size", "y", SL_ROCPROF_BLOCK + 1},
    {"workgroup_size", "z", SL_ROCPROF_BLOCK + 2},
    {"", "type", SL_ROCPROF_KIND},
    {"", "logical_node_type_id", SL_ROCPROF_DETAIL},
    {"", "arch_vgpr_count", SL_ROCPROF_DETAIL},
};

typedef struct {
  SlUnordered *run;
  SlRocprofRecording recording;
  SlRocprofRecord record;
  SlRocprofList list; /* That of the open record; SL_ROCPROF_N_LISTS outside any. */
  guint depth;        /* Of that record. */
  gboolean is_in_process;
} Reader;

static gboolean is_in(const SlJsonPath *path, const char *section, const char *part) {
  return path->depth > PROCESS_DEPTH + 1 && g_str_equal(path->keys[PROCESS_DEPTH], section) &&
         g_str_equal(path->keys[PROCESS_DEPTH + 1], part);
}

static SlRocprofList list_of(const SlJsonPath *path) {
  if (path->depth == DEFINITION_DEPTH && is_in(path, "agents", ""))
    return SL_ROCPROF_AGENTS;
  if (path->depth == DEFINITION_DEPTH && is_in(path, "kernel_symbols", ""))
    return SL_ROCPROF_SYMBOLS;
  if (path->depth != RECORD_DEPTH)
    return SL_ROCPROF_N_LISTS;
  if (is_in(path, "strings", "marker_api"))
    return SL_ROCPROF_MARKER_TEXTS;
  static const char *const names[] = {[SL_ROCPROF_KERNELS] = "kernel_dispatch",
                                      [SL_ROCPROF_COPIES] = "memory_copy",
                                      [SL_ROCPROF_CALLS] = "hip_api",
                                      [SL_ROCPROF_MARKERS] = "marker_api",
                                      [SL_ROCPROF_ALLOCATIONS] = "memory_allocation"};
  for (guint list = 0; list < G_N_ELEMENTS(names); list++)
    if (is_in(path, "buffer_records", names[list]))
      return list;
  const char *part = path->keys[PROCESS_DEPTH + 1];
  return g_str_has_suffix(part, "_api") && is_in(path, "buffer_records", part) ? SL_ROCPROF_CALLS
                                                                               : SL_ROCPROF_N_LISTS;
}

static void finish_process(Reader *reader) {
  SlRocprofRecording *recording = &reader->recording;
  if (!reader->is_in_process)
    return;
  reader->is_in_process = FALSE;
  sl_rocprof_add_recording(reader->run, recording);
  for (guint list = 0; list < SL_ROCPROF_N_LISTS; list++)
    g_array_unref(recording->lists[list]);
  g_ptr_array_unref(recording->operations);
  g_string_chunk_free(recording->text);
}

static void begin_process(Reader *reader) {
  enum { TEXT_CHUNK_SIZE = 4096 };
  finish_process(reader);
  reader->is_in_process = TRUE;
  reader->recording =
      (SlRocprofRecording){reader->recording.path, .text = g_string_chunk_new(TEXT_CHUNK_SIZE),
                           .operations = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
  for (guint list = 0; list < SL_ROCPROF_N_LISTS; list++)
    reader->recording.lists[list] = g_array_new(FALSE, FALSE, sizeof(SlRocprofRecord));
}

static void on_begin(const SlJsonPath *path, gpointer data) {
  Reader *reader = data;
  if (path->depth == PROCESS_DEPTH)
    begin_process(reader);
  if (reader->list != SL_ROCPROF_N_LISTS && path->depth > reader->depth)
    return;
  reader->list = list_of(path);
  reader->depth = path->depth;
  reader->record.text = NULL;
  for (guint i = 0; i < SL_ROCPROF_N_NUMBERS; i++)
    reader->record.numbers[i] = -1;
  if (path->depth != RECORD_DEPTH || reader->list != SL_ROCPROF_N_LISTS)
    return;
  if (is_in(path, "strings", "buffer_records"))
    g_ptr_array_add(reader->recording.operations, g_ptr_array_new());
  else if (g_str_has_suffix(path->keys[PROCESS_DEPTH], "_records"))
    sl_problems_add(sl_import_problems(sl_unordered_import(reader->run)), &unsupported_record, 1);
}

static void on_end(const SlJsonPath *path, gpointer data) {
  Reader *reader = data;
  if (reader->list != SL_ROCPROF_N_LISTS && path->depth == reader->depth) {
    g_array_append_val(reader->recording.lists[reader->list], reader->record);
    reader->list = SL_ROCPROF_N_LISTS;
  }
}

static void take_field(Reader *reader, const SlJsonPath *path, const char *text) {
  guint last = path->depth - 1 - g_str_equal(path->keys[path->depth - 1], "handle");
  const char *key = path->keys[last], *outer = path->keys[last - 1];
  /* Deeper down are the arguments of a call, whose names may be anything. */
  if (last > reader->depth + 1 + g_str_equal(path->keys[reader->depth], "dispatch_info") ||
      g_str_equal(path->keys[reader->depth], "args"))
    return;
  if (g_str_equal(key, "formatted_kernel_name") || g_str_equal(key, "value") ||
      (g_str_equal(key, "kernel_name") && !reader->record.text))
    reader->record.text = g_string_chunk_insert(reader->recording.text, text);
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
    const char *wanted = numbers[i].outer;
    if (*key == *numbers[i].key && g_str_equal(key, numbers[i].key) &&
        (!wanted || (*wanted ? g_str_equal(outer, wanted) : last == reader->depth)))
      reader->record.numbers[numbers[i].number] =
          g_ascii_isdigit(*text) ? (gint64)g_ascii_strtoull(text, NULL, 0) : -1;
  }
}

static void on_value(const SlJsonPath *path, const char *text, gpointer data) {
  Reader *reader = data;
  SlRocprofRecording *recording = &reader->recording;
  if (reader->list != SL_ROCPROF_N_LISTS && path->depth > reader->depth)
    take_field(reader, path, text);
  else if (path->depth == RECORD_DEPTH + 2 && is_in(path, "strings", "buffer_records"))
    g_ptr_array_add(recording->operations->pdata[recording->operations->len - 1],
                    g_string_chunk_insert(recording->text, text));
  else if (is_in(path, "metadata", "pid"))
    recording->pid = g_string_chunk_insert(recording->text, text);
  else if (is_in(path, "metadata", "node") && g_str_equal(path->keys[path->depth - 1], "hostname"))
    recording->host = g_string_chunk_insert(recording->text, text);
}

/* The tables that rocprofv3 may leave beside its JSON hold the same events. */
static gboolean recognises(const SlProbe *probe) {
  enum { HEAD_SIZE = 64 };
  g_auto(GStrv) files = sl_list_files((const char *[]){probe->path, NULL}, suffix);
  g_auto(GStrv) tables = sl_list_files((const char *[]){probe->path, NULL}, "\\.csv");
  g_autoptr(SlInput) input =
      files[0] && !(probe->is_folder && tables[0]) ? sl_input_open(files[0], NULL, NULL) : NULL;
  char head[HEAD_SIZE + 1] = {0};
  return input && sl_input_read(input, head, HEAD_SIZE, NULL) > 0 && head[strspn(head, " \t\r\n")] == '{' &&
         strstr(head, telling_key);
}

static void list_sources(const char *path, GPtrArray *sources) {
  sl_add_files(sources, path, suffix);
}

static gboolean read_files(const char *const *paths, const SlOptions *options, SlImport *import,
                           GError **error) {
  static const SlJsonHandler handler = {on_begin, on_end, on_value};
  g_autoptr(SlUnordered) run = sl_unordered_new(import);
  sl_definitions_set_clock(sl_import_definitions(import), "rocprofv3", SL_SECOND);
  g_auto(GStrv) files = sl_list_files(paths, suffix);
  sl_input_begin_stage((const char *const *)files, import);
  for (char **file = files; *file; file++) {
    Reader reader = {run, {*file}, .list = SL_ROCPROF_N_LISTS};
    sl_unordered_set_source(run, *file);
    gboolean is_read = sl_json_read(*file, &handler, &reader, import, error);
    finish_process(&reader);
    if (!is_read)
      return FALSE;
  }
  return sl_unordered_finish(run, error);
}

const SlImporter sl_rocprofv3_importer = {recognises, read_files, list_sources};

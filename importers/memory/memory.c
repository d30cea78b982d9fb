/* Tells the memory files apart, and makes a trace of them alone. */
#include "importers/memory/memory.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/memory/attach.h"
#include "importers/memory/bitcode.h"
#include "importers/memory/cells.h"

#include <elf.h>
#include <glib/gstdio.h>

enum { HEAD_SIZE = 64 << 10 };

typedef gboolean (*TableReader)(SlRecording *recording, SlCsv *csv, GError **error);
typedef gboolean (*FileReader)(SlRecording *recording, const char *path, GError **error);

static gboolean knows(const char *key) {
  return sl_csv_key_is(key, SL_OBJECT_KEYS "|" SL_ADDRESS_KEYS "|" SL_BYTES_KEYS "|" SL_TIME_KEYS
                                           "|" SL_LATENCY_KEYS "|" SL_FILE_KEYS "|" SL_OPERATION_KEYS
                                           "|line|lines|dependson|from|to");
}

static gboolean has(const SlCsv *csv, const char *keys) {
  return sl_csv_find(csv, keys) != SL_NONE;
}

/* A table of calls may have a column of addresses or variables too, but it names its calls. */
static TableReader reader_of_table(const SlCsv *csv) {
  gboolean has_variable = has(csv, SL_VARIABLE_KEYS), has_address = has(csv, SL_ADDRESS_KEYS);
  gboolean has_time = has(csv, SL_TIME_KEYS), names_calls = has(csv, "name|function|region|kernel|event");
  if (has_variable && has(csv, SL_OPERATION_KEYS) && has(csv, "from") && has(csv, "to"))
    return sl_read_partition_accesses;
  gboolean lists_objects = has_address && has(csv, SL_BYTES_KEYS) && !has_time;
  if (has(csv, "start|begin|eventtype"))
    return lists_objects && has_variable && !names_calls ? sl_read_objects : NULL;
  if ((has_variable || has_address) && (has(csv, SL_LATENCY_KEYS) || (has_time && !names_calls)))
    return sl_read_samples;
  if (lists_objects && has(csv, SL_OBJECT_KEYS))
    return sl_read_objects;
  return has_variable && has(csv, "lines|line|dependson") && !has_time ? sl_read_feeds : NULL;
}

gboolean sl_is_blame_table(const char *path) {
  g_autoptr(SlCsv) csv = sl_csv_open(path, knows, NULL, NULL);
  return csv && reader_of_table(csv) == sl_read_feeds;
}

static FileReader reader_of_head(const char *head) {
  if (g_str_has_prefix(head, ELFMAG))
    return sl_read_symbols;
  /* In any order of the keys, one of these comes before the first long value. A trace's events have phases.
   */
  gboolean is_dhat = head[strspn(head, " \t\r\n")] == '{' && !strstr(head, "\"ph\"") &&
                     g_regex_match_simple("\"(dhatFileVersion|ftbl|pps)\"\\s*:", head, G_REGEX_RAW, 0);
  return is_dhat ? sl_read_dhat : NULL;
}

/* MemAxes and Mitos keep the samples below the folder of a run. NULL if `folder` is no such thing. */
static char *samples_in(const char *folder) {
  static const char *const places[] = {"data/samples.csv", "data/samples.out"};
  for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *path = g_build_filename(folder, places[i], NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&path);
  }
  return NULL;
}

static gboolean recognises(const SlProbe *probe) {
  g_autofree char *inside = probe->is_folder ? samples_in(probe->path) : NULL;
  if (probe->is_folder || reader_of_head(probe->head) || sl_is_bitcode(probe->head))
    return !probe->is_folder || inside;
  g_autoptr(SlCsv) csv = sl_csv_open(probe->path, knows, NULL, NULL);
  return csv && reader_of_table(csv);
}

/* Bitcode is only added to `bitcode`, since all of a program's is read together. */
static gboolean read_file(SlRecording *recording, const char *path, GPtrArray *bitcode, GError **error) {
  g_autofree char *head = g_malloc0(HEAD_SIZE + 1);
  g_autoptr(SlInput) input = sl_input_open(path, NULL, error);
  if (!input || sl_input_read(input, head, HEAD_SIZE, error) < 0)
    return FALSE;
  if (sl_is_bitcode(head)) {
    g_ptr_array_add(bitcode, (gpointer)path);
    return TRUE;
  }
  FileReader read_whole = reader_of_head(head);
  if (read_whole)
    return read_whole(recording, path, error);
  g_autoptr(SlCsv) csv = sl_csv_open(path, knows, recording->import, error);
  if (!csv)
    return FALSE;
  sl_csv_choose_decimal_mark(csv, sl_options_get(recording->options, "decimal-mark"));
  TableReader read_table = reader_of_table(csv);
  if (!read_table)
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("%s holds no memory samples, objects, local and remote accesses or blame table."),
                   sl_input_name(input));
  return read_table(recording, csv, error);
}

gboolean sl_recording_read(SlRecording *recording, const char *const *paths, GError **error) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (const char *const *path = paths; *path; path++) {
    char *inside = samples_in(*path);
    g_ptr_array_add(files, inside ? inside : g_strdup(*path));
  }
  sl_input_begin_stage((const char *const *)files->pdata, recording->import);
  g_autoptr(GPtrArray) bitcode = g_ptr_array_new();
  for (guint i = 0; i < files->len; i++)
    if (!read_file(recording, files->pdata[i], bitcode, error))
      return FALSE;
  if (bitcode->len == 0)
    return TRUE;
  char *table = sl_derive_blame_table(bitcode, sl_import_job(recording->import), error);
  if (!table)
    return FALSE;
  g_ptr_array_add(files, table);
  gboolean is_read = read_file(recording, table, bitcode, error);
  g_unlink(table);
  return is_read;
}

static void build_thread(SlBuilder *builder, const SlRecording *recording, const SlRecordedProcess *process,
                         guint32 number) {
  SlRecordedThread thread = {SL_NONE, process->span};
  if (number < process->threads->len)
    thread = g_array_index(process->threads, SlRecordedThread, number);
  if (number == 0)
    sl_span_widen(&thread.span, process->span);
  g_autofree char *name = g_strdup_printf(recording->threads_are_cpus ? "CPU %u" : "Thread %u",
                                          thread.id == SL_NONE ? number : thread.id);
  sl_builder_begin_thread(builder, number, name, SL_THREAD_CPU, SL_NONE);
  if (thread.span.from > thread.span.to)
    thread.span.from = thread.span.to = recording->span.from <= recording->span.to ? recording->span.from : 0;
  sl_builder_note(builder, thread.span.from);
  sl_builder_note(builder, thread.span.to);
}

static void build_process(SlBuilder *builder, guint index, guint worker, gpointer data) {
  SlRecording *recording = data;
  SlRecordedProcess *process = recording->processes->pdata[index];
  for (guint32 number = 0; number < MAX(process->threads->len, 1); number++)
    build_thread(builder, recording, process, number);
  sl_builder_take_table(builder, SL_TABLE_accesses, &process->accesses);
  sl_builder_take_table(builder, SL_TABLE_objects, &process->objects);
  sl_builder_take_table(builder, SL_TABLE_heap_sites, &process->heap_sites);
  sl_builder_take_table(builder, SL_TABLE_partition_accesses, &process->partition_accesses);
}

static gboolean read_alone(const char *const *paths, const SlOptions *options, SlImport *import,
                           GError **error) {
  SlDefinitions *definitions = sl_import_definitions(import);
  g_autoptr(SlRecording) recording = sl_recording_new(import, definitions, options);
  if (!sl_recording_read(recording, paths, error) || !sl_recording_settle(recording, NULL, error))
    return FALSE;
  g_autofree char *name = g_filename_display_name(paths[0]);
  if (recording->feeds->len > 0)
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("%s: a blame table needs a trace with time samples. Open the two together."), name);
  if (recording->n_events == 0 && recording->symbols->len > 0)
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("%s is a program, not a trace. Open it together with memory samples of its run."), name);
  const SlRecordedProcess *first = recording->processes->pdata[0];
  sl_definitions_set_clock(definitions, first->heap_sites->len > 0 ? "dhat" : "memory",
                           recording->timed_file ? SL_NANOSECONDS : 0);
  sl_import_count_events(import, recording->n_events);
  for (guint p = 0; p < recording->processes->len && recording->n_events > 0; p++) {
    guint32 number = ((const SlRecordedProcess *)recording->processes->pdata[p])->id.id;
    g_autofree char *title = g_strdup_printf("Process %u", number);
    sl_import_add_process(import, number, title, SL_NONE);
  }
  return sl_import_read_processes(import, build_process, recording, error);
}

static const SlOptionSpec option_specs[] = {
    {"program-address", N_("Load address"), N_("Where a position-independent program was loaded"),
     SL_OPTION_TEXT},
    {NULL},
};

const SlImporter sl_memory_importer = {recognises, read_alone, NULL, option_specs, sl_memory_attach};

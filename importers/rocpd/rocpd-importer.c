/* Finds the recordings in the files of a run, and reads what their events refer to. */
#include "importers/rocpd/rocpd-importer.h"

#include "core/i18n.h"
#include "importers/gpu/gpu-memory.h"
#include "importers/rocpd/capture.h"
#include "importers/text/numbers.h"

static const char telling_table[] = "rocpd_info_process";

static const SlProblemKind repeated_recording = {"repeated_recording",
                                                 N_("Two files hold the same recording. It counts once.")};

static gboolean recognises(const SlProbe *probe) {
  return sl_probe_has_table(probe, telling_table);
}

static void list_sources(const char *path, GPtrArray *sources) {
  sl_add_databases(sources, path, telling_table);
}

void sl_capture_scan(const SlCapture *capture, const char *table, const char *columns) {
  g_autofree char *name = g_strconcat("rocpd_", table, capture->suffix, NULL);
  sl_database_scan(capture->database, name, columns);
}

static GHashTable *read_texts(const SlCapture *capture, const char *table, const char *columns) {
  g_autofree char *name = g_strconcat("rocpd_", table, capture->suffix, NULL);
  return sl_database_read_texts(capture->database, name, columns);
}

/* Numbered host by host. A pid may return, in another container or another run. */
static GHashTable *read_processes(const SlCapture *capture, guint index) {
  SlDatabase *database = capture->database;
  g_autoptr(GHashTable) hosts = read_texts(capture, "info_node", "id hostname");
  GHashTable *processes = sl_id_table_new(NULL);
  for (sl_capture_scan(capture, "info_process", "id nid pid"); sl_database_next(database);) {
    const char *host = sl_id_table_lookup(hosts, sl_database_integer(database, 1, -1));
    g_autofree char *name = g_strdup_printf("PID %lld", (long long)sl_database_integer(database, 2, 0));
    g_autofree char *key = g_strdup_printf("%s %s %u", host ? host : "", name, index);
    SlDraft *process = sl_unordered_process(capture->run, key);
    sl_draft_set_name(process, name);
    if (host && *host)
      sl_draft_set_node(process, host);
    sl_id_table_insert(processes, sl_database_integer(database, 0, -1), process);
  }
  return processes;
}

static GHashTable *read_gpus(const SlCapture *capture) {
  SlDatabase *database = capture->database;
  GHashTable *gpus = sl_id_table_new(g_free);
  for (sl_capture_scan(capture, "info_agent", "id type type_index"); sl_database_next(database);) {
    gint64 id = sl_database_integer(database, 0, -1);
    if (g_strcmp0(sl_database_text(database, 1), "CPU") != 0)
      sl_id_table_insert(gpus, id, g_strdup_printf("%lld", (long long)sl_database_integer(database, 2, id)));
  }
  return gpus;
}

static void free_event(gpointer event) {
  g_free(((SlRocpdEvent *)event)->message);
  g_free(event);
}

/* The column correlation_id is the user's own. rocprofv3's, which joins a call to its work, is in stack_id.
 */
static GHashTable *read_events(const SlCapture *capture) {
  SlDatabase *database = capture->database;
  GHashTable *events = sl_id_table_new(free_event);
  for (sl_capture_scan(capture, "event", "id stack_id extdata"); sl_database_next(database);) {
    SlRocpdEvent event = {sl_database_integer(database, 1, 0),
                          sl_database_json_text(database, 2, "$.message")};
    sl_id_table_insert(events, sl_database_integer(database, 0, -1), g_memdup2(&event, sizeof event));
  }
  return events;
}

/* Each row's further columns, as an array of gint64. */
static GHashTable *read_numbers(const SlCapture *capture, const char *table, const char *columns, int count) {
  GHashTable *rows = sl_id_table_new(g_free);
  for (sl_capture_scan(capture, table, columns); sl_database_next(capture->database);) {
    gint64 *numbers = g_new(gint64, count);
    for (int i = 0; i < count; i++)
      numbers[i] = sl_database_integer(capture->database, i + 1, -1);
    sl_id_table_insert(rows, sl_database_integer(capture->database, 0, -1), numbers);
  }
  return rows;
}

static void read_capture(SlCapture capture, guint index) {
  g_autoptr(GHashTable) strings = capture.strings = read_texts(&capture, "string", "id string");
  g_autoptr(GHashTable) processes = capture.processes = read_processes(&capture, index);
  g_autoptr(GHashTable) threads = capture.threads = read_texts(&capture, "info_thread", "id tid");
  g_autoptr(GHashTable) gpus = capture.gpus = read_gpus(&capture);
  g_autoptr(GHashTable) events = capture.events = read_events(&capture);
  g_autoptr(GHashTable) tracks = capture.tracks = read_numbers(
      &capture, "track", "id pid tid agent_id queue_id stream_id", sizeof(SlRocpdTrack) / sizeof(gint64));
  g_autoptr(GHashTable) times = capture.times = read_numbers(&capture, "timestamp", "id value", 1);
  sl_capture_read_events(&capture);
}

static gboolean read_run(const char *const *paths, const SlOptions *options, SlImport *import,
                         GError **error) {
  g_auto(GStrv) files = sl_list_databases(paths, telling_table);
  sl_definitions_set_clock(sl_import_definitions(import), "rocpd", SL_SECOND);
  g_autoptr(SlUnordered) run = sl_unordered_new(import);
  g_autoptr(GArray) allocations = g_array_new(FALSE, FALSE, sizeof(SlGpuAllocation));
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  sl_job_begin_stage(sl_import_job(import), g_strv_length(files));
  for (guint i = 0, n_captures = 0; files[i]; i++) {
    g_autoptr(SlDatabase) database = sl_database_open(files[i], import, error);
    if (!database)
      return FALSE;
    sl_unordered_set_source(run, files[i]);
    g_auto(GStrv) suffixes = sl_database_find_tables(database, telling_table);
    for (char **suffix = suffixes; *suffix; suffix++)
      if (!**suffix || g_hash_table_add(seen, g_strdup(*suffix)))
        read_capture((SlCapture){run, database, *suffix, allocations}, n_captures++);
      else
        sl_problems_add(sl_import_problems(import), &repeated_recording, 1);
    sl_job_advance(sl_import_job(import), 1);
    if (!sl_job_continue(sl_import_job(import), error))
      return FALSE;
  }
  sl_add_gpu_memory(run, allocations);
  return sl_unordered_finish(run, error);
}

const SlImporter sl_rocpd_importer = {recognises, read_run, list_sources};

#include "importers/chrome/chrome-importer.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/parallel.h"
#include "importers/chrome/file.h"
#include "importers/text/folder.h"
#include "importers/text/input.h"
#include "importers/text/numbers.h"

static const char suffix[] = "\\.json";

static void list_sources(const char *path, GPtrArray *sources) {
  sl_add_files(sources, path, suffix);
}

/* rocprofv3 may leave JSON of its own kind beside its tables. */
static gboolean holds_traces(const char *folder) {
  enum { HEAD_SIZE = 64 << 10 };
  g_auto(GStrv) files = sl_list_files((const char *[]){folder, NULL}, suffix);
  g_autoptr(SlInput) input = files[0] ? sl_input_open(files[0], NULL, NULL) : NULL;
  g_autofree char *head = g_malloc0(HEAD_SIZE + 1);
  return input && sl_input_read(input, head, HEAD_SIZE, NULL) > 0 &&
         (strstr(head, "\"traceEvents\"") || strstr(head, "\"ph\""));
}

/* The list of events may follow any amount of other data, so JSON that no other importer takes is tried. */
static gboolean recognises(const SlProbe *probe) {
  if (probe->is_folder)
    return holds_traces(probe->path);
  return g_regex_match_simple("\\A\\s*(\\{|\\[\\s*[{\\]])", probe->head, G_REGEX_RAW, 0);
}

/* Files are read side by side, and added in their order, so that ids do not depend on which is read first. */
typedef struct {
  SlChromeRun run;
  SlImport *import;
  char **paths;
  GMutex lock;
  GCond turn_changed;
  guint turn;
  GError *error;
  gboolean has_failed;
} Reading;

static gboolean add_file(Reading *reading, SlChromeFile *file, GError **error) {
  g_autofree char *name = g_filename_display_name(file->path);
  if (file->events->len == 0 && sl_problems_length(file->problems) == 0)
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("%s is JSON, but its list of trace events is missing or empty."), name);
  sl_problems_merge(sl_import_problems(reading->import), file->problems);
  sl_import_count_events(reading->import, file->n_seen);
  sl_input_count_rounded(reading->import, name, file->n_rounded);
  sl_chrome_add_file(file, &reading->run);
  return TRUE;
}

static void read_file(guint index, guint worker, gpointer data) {
  Reading *reading = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(SlChromeFile) file = g_atomic_int_get(&reading->has_failed)
                                     ? NULL
                                     : sl_chrome_read_file(reading->paths[index], reading->import, &error);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reading->lock);
  while (reading->turn != index && !sl_job_is_cancelled(sl_import_job(reading->import)))
    g_cond_wait_until(&reading->turn_changed, &reading->lock,
                      g_get_monotonic_time() + G_TIME_SPAN_SECOND / 10);
  if (reading->turn == index && !reading->error && !(file && add_file(reading, file, &error))) {
    reading->error = g_steal_pointer(&error);
    g_atomic_int_set(&reading->has_failed, TRUE);
  }
  reading->turn += reading->turn == index;
  g_cond_broadcast(&reading->turn_changed);
}

static gboolean read_files(const char *const *paths, const SlOptions *options, SlImport *import,
                           GError **error) {
  g_autoptr(SlUnordered) run = sl_unordered_new(import);
  sl_definitions_set_clock(sl_import_definitions(import), "chrome", SL_SECOND);
  g_auto(GStrv) files = sl_list_files(paths, suffix);
  sl_input_begin_stage((const char *const *)files, import);
  g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) windows =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  Reading reading = {{run, groups, windows}, import, files};
  g_mutex_init(&reading.lock);
  g_cond_init(&reading.turn_changed);
  gboolean is_done = sl_parallel_for(g_strv_length(files), read_file, &reading, sl_import_job(import), error);
  g_mutex_clear(&reading.lock);
  g_cond_clear(&reading.turn_changed);
  if (reading.error)
    g_propagate_error(is_done ? error : NULL, reading.error);
  return is_done && !reading.has_failed && sl_unordered_finish(run, error);
}

const SlImporter sl_chrome_importer = {recognises, read_files, list_sources};

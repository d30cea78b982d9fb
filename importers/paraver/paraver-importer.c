#include "importers/paraver/paraver-importer.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "importers/paraver/prv.h"
#include "importers/text/folder.h"
#include "importers/text/numbers.h"

static gboolean is_companion(const char *path) {
  return g_str_has_suffix(path, ".pcf") || g_str_has_suffix(path, ".row");
}

/* The file of the same trace that ends in `suffix`, plain or gzip. NULL if there is none. */
static char *find_part(const char *path, const char *suffix) {
  g_autofree char *stem = g_strdup(path);
  if (g_str_has_suffix(stem, ".gz"))
    *strrchr(stem, '.') = '\0';
  if (g_str_has_suffix(stem, ".prv") || is_companion(stem))
    *strrchr(stem, '.') = '\0';
  for (guint is_packed = 0; is_packed < 2; is_packed++) {
    g_autofree char *part = g_strconcat(stem, suffix, is_packed ? ".gz" : "", NULL);
    if (g_file_test(part, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&part);
  }
  return NULL;
}

static GStrv list_traces(const char *const *paths) {
  return sl_list_files(paths, "\\.prv");
}

static char *find_records(const char *path) {
  g_auto(GStrv) traces = list_traces((const char *[]){path, NULL});
  return is_companion(path) ? find_part(path, ".prv") : g_strdup(traces[0]);
}

static gboolean recognises(const SlProbe *probe) {
  g_autofree char *records = find_records(probe->path);
  return g_str_has_prefix(probe->head, "#Paraver") ||
         ((probe->is_folder || is_companion(probe->path)) && records);
}

static void list_sources(const char *path, GPtrArray *sources) {
  char *records = find_records(path);
  if (!records)
    return;
  char *parts[] = {records, find_part(records, ".pcf"), find_part(records, ".row")};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i])
      g_ptr_array_add(sources, parts[i]);
}

static gboolean read_labels(SlPrvLabels *labels, const char *path, SlImport *import, GError **error) {
  g_autofree char *pcf = find_part(path, ".pcf"), *row = find_part(path, ".row");
  sl_problems_add(sl_import_problems(import), &sl_prv_missing_labels, !pcf);
  return (!pcf || sl_prv_labels_read_pcf(labels, pcf, import, error)) &&
         (!row || sl_prv_labels_read_row(labels, row, import, error));
}

static void clear_thread(gpointer data) {
  SlPrvThread *thread = data;
  g_clear_pointer(&thread->states, g_array_unref);
  g_clear_pointer(&thread->events, g_array_unref);
  g_array_unref(thread->runtime_calls);
  g_clear_pointer(&thread->phases, g_array_unref);
}

static gboolean translate(SlUnordered *run, const SlPrvLabels *labels, SlLines *lines, GError **error) {
  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(SlPrvThread));
  g_array_set_clear_func(threads, clear_thread);
  g_autoptr(GArray) first_threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GArray) first_processes = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GHashTable) communicators = sl_id_map_new();
  g_autoptr(GArray) messages = g_array_new(FALSE, FALSE, sizeof(SlPrvMessage));
  g_autoptr(GArray) collectives = g_array_new(FALSE, FALSE, sizeof(SlPrvCollective));
  SlPrv prv = {sl_lines_name(lines),
               run,
               sl_import_definitions(sl_unordered_import(run)),
               labels,
               .threads = threads,
               first_threads,
               first_processes,
               communicators,
               messages,
               collectives};
  sl_definitions_set_clock(prv.definitions, "paraver", SL_SECOND);
  if (!sl_prv_read_header(&prv, lines, error) || !sl_prv_read_records(&prv, lines, error) ||
      !sl_prv_translate_threads(&prv, error))
    return FALSE;
  sl_prv_add_messages(&prv);
  sl_prv_add_collectives(&prv);
  return TRUE;
}

static gboolean read_trace(const char *const *paths, const SlOptions *options, SlImport *import,
                           GError **error) {
  g_autofree char *path = find_records(paths[0]);
  g_auto(GStrv) traces = list_traces(paths);
  for (char **other = traces; *other; other++) {
    g_autofree char *records = find_records(*other);
    if (!records || g_strcmp0(records, path) != 0)
      return sl_fail(error, SL_ERROR_UNREADABLE, _("A Paraver trace is a whole run. Open one at a time."));
  }
  g_autoptr(SlPrvLabels) labels = sl_prv_labels_new();
  if (!read_labels(labels, path, import, error))
    return FALSE;
  sl_input_begin_stage((const char *[]){path, NULL}, import);
  g_autoptr(SlLines) lines = sl_lines_open(path, import, error);
  g_autoptr(SlUnordered) run = sl_unordered_new(import);
  sl_unordered_set_source(run, path);
  return lines && translate(run, labels, lines, error) && sl_unordered_finish(run, error);
}

const SlImporter sl_paraver_importer = {
    .recognises = recognises, .read = read_trace, .list_sources = list_sources};

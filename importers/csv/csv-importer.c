/* Reads the tables of one run, and works out to which process those belong that name none. */
#include "importers/csv/csv-importer.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/csv/inference/inference.h"
#include "importers/csv/rows.h"
#include "importers/database/id-table.h"
#include "importers/gpu/gpu-memory.h"
#include "importers/text/folder.h"

static const char suffixes[] = "\\.csv|\\.tsv";

typedef enum { NAMES_RANKS, NAMES_PIDS, NAMES_NO_PROCESS, REPEATS_OTHERS } Naming;

typedef struct {
  const char *path;
  SlMapping mapping;
  Naming naming;
  char *header;
  SlDraft *only_process; /* Once it is read; NULL where it has several. */
} File;

GStrv sl_list_tables(const char *const *paths) {
  return sl_list_files(paths, suffixes);
}

static void list_sources(const char *path, GPtrArray *sources) {
  sl_add_files(sources, path, suffixes);
}

static gboolean recognises(const SlProbe *probe) {
  g_auto(GStrv) tables = sl_list_tables((const char *[]){probe->path, NULL});
  if (probe->is_folder)
    return tables[0] != NULL;
  /* Among the tables of a run, Nsight Systems leaves an empty one for each report without data. */
  if (probe->head_length == 0)
    return g_str_has_suffix(probe->path, ".csv");
  return sl_is_text(probe->head, probe->head_length) && strpbrk(probe->head, ",;\t|") &&
         !g_regex_match_simple("\\A\\s*(\\{|\\[\\s*[{\\[\"]|<[?!a-z])", probe->head, G_REGEX_RAW, 0);
}

static void clear_file(gpointer file) {
  g_free(((File *)file)->header);
}

static gboolean survey(File *file, const SlOptions *options, GError **error) {
  g_autoptr(SlCsv) csv = sl_csv_open(file->path, sl_dialects_know, NULL, error);
  if (!csv || !sl_mapping_init(&file->mapping, csv, options, error) ||
      !sl_mapping_check(&file->mapping, csv, error))
    return FALSE;
  file->header = sl_csv_columns_signature(sl_csv_columns(csv));
  return TRUE;
}

static void settle_mappings(GArray *files, const SlOptions *options, guint64 most_rows, SlImport *import) {
  for (guint i = 0; i < files->len; i++) {
    File *file = &g_array_index(files, File, i);
    SlInquiry inquiry = {file->path, options, most_rows, sl_import_job(import), sl_import_problems(import)};
    for (guint other = 0; other < files->len && !inquiry.is_one_process; other++)
      inquiry.is_one_process =
          other != i && strcmp(g_array_index(files, File, other).header, file->header) == 0;
    sl_mapping_infer(&file->mapping, &inquiry);
    if (file->mapping.columns[SL_FIELD_PROCESS] == SL_NONE)
      file->naming = file->mapping.columns[SL_FIELD_PID] != SL_NONE ? NAMES_PIDS : NAMES_NO_PROCESS;
    if (file->mapping.dialect->quirks & SL_QUIRK_SECOND_HAND)
      file->naming = REPEATS_OTHERS;
  }
}

static int compare_files(gconstpointer a, gconstpointer b) {
  const File *one = a, *other = b;
  return one->naming != other->naming ? (int)one->naming - (int)other->naming
                                      : strverscmp(one->path, other->path);
}

/* A GPU's table joins the process of the file that is named most like it, unless that has such a table. */
static SlDraft *find_home(SlEventTable *table, const File *files, guint index) {
  const File *file = &files[index], *nearest = NULL;
  for (const File *other = files; other < file; other++)
    if (!nearest ||
        sl_likeness_of_paths(file->path, other->path) >= sl_likeness_of_paths(file->path, nearest->path))
      nearest = other;
  table->follows_several_processes = nearest && !nearest->only_process;
  SlDraft *home = nearest ? nearest->only_process : NULL;
  for (const File *other = files; other < file; other++)
    if (other->only_process == home && strcmp(other->header, file->header) == 0)
      home = NULL;
  return home ? home : sl_unordered_process(table->set->run, file->path);
}

static gboolean read_file(SlTableSet *set, File *files, guint index, GError **error) {
  File *file = &files[index];
  g_autoptr(SlCsv) csv = sl_csv_open(file->path, sl_dialects_know, sl_unordered_import(set->run), error);
  if (!csv)
    return FALSE;
  sl_unordered_set_source(set->run, file->path);
  SlEventTable table = {set, csv, file->mapping, file->path};
  table.home =
      file->naming == NAMES_RANKS ? sl_unordered_process(set->run, "") : find_home(&table, files, index);
  if (!sl_event_table_read(&table, error))
    return FALSE;
  file->only_process = table.only_process;
  return TRUE;
}

static gboolean read_files(SlTableSet *set, GArray *files, GError **error) {
  guint n_gpu_tables = 0;
  for (guint i = 0; i < files->len; i++)
    n_gpu_tables += (g_array_index(files, File, i).mapping.dialect->quirks & SL_QUIRK_GPU_TOOL) != 0;
  /* Nsight may print several reports into one file. */
  if (n_gpu_tables > 1 ||
      (files->len == 1 && g_str_has_prefix(g_array_index(files, File, 0).mapping.dialect->format, "nsys")))
    set->works = sl_id_table_new(NULL);
  for (guint i = 0; i < files->len; i++)
    if (!read_file(set, (File *)files->data, i, error))
      return FALSE;
  sl_add_mpi_calls(set->run, set->communicators, set->mpi_calls);
  sl_add_gpu_memory(set->run, set->allocations);
  SlDefinitions *definitions = sl_import_definitions(sl_unordered_import(set->run));
  sl_definitions_set_clock(definitions, g_array_index(files, File, 0).mapping.dialect->format,
                           (guint64)set->ticks_per_second);
  sl_communicators_define(set->communicators, definitions);
  return sl_unordered_finish(set->run, error);
}

/* Profilers write summaries beside their traces, so a table without events fails only where all do. */
static gboolean survey_all(GArray *files, GStrv paths, const SlOptions *options, SlImport *import,
                           GError **error) {
  g_autoptr(GError) refusal = NULL;
  for (char **path = paths; *path; path++) {
    File file = {*path};
    g_autoptr(GError) cause = NULL;
    if (!sl_job_continue(sl_import_job(import), error))
      return FALSE;
    if (survey(&file, options, &cause)) {
      g_array_append_val(files, file);
      continue;
    }
    sl_problems_add_detailed(sl_import_problems(import), &sl_table_without_events, 1, "%s", cause->message);
    if (!refusal || cause->code == SL_ERROR_NEEDS_MAPPING) {
      g_clear_error(&refusal);
      refusal = g_steal_pointer(&cause);
    }
  }
  if (files->len == 0 && refusal)
    g_propagate_error(error, g_steal_pointer(&refusal));
  else if (files->len == 0)
    sl_fail(error, SL_ERROR_UNREADABLE, _("The folder holds no table."));
  return files->len > 0;
}

gboolean sl_read_tables(const char *const *paths, const SlOptions *options, guint64 most_rows,
                        SlImport *import, GError **error) {
  g_auto(GStrv) tables = sl_list_tables(paths);
  g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(File));
  g_array_set_clear_func(files, clear_file);
  if (!survey_all(files, tables, options, import, error))
    return FALSE;
  sl_input_begin_stage((const char *const *)tables, import);
  settle_mappings(files, options, most_rows, import);
  g_array_sort(files, compare_files);
  sl_input_begin_stage((const char *const *)tables, import);
  g_auto(SlTableSet) set = {0};
  sl_table_set_init(&set, import, options, most_rows);
  return read_files(&set, files, error);
}

static gboolean read_whole(const char *const *paths, const SlOptions *options, SlImport *import,
                           GError **error) {
  return sl_read_tables(paths, options, G_MAXUINT64, import, error);
}

static GStrv list_folder(const char *path) {
  return sl_list_tables((const char *[]){path, NULL});
}

const SlImporter sl_csv_importer = {recognises, read_whole, list_sources, sl_mapping_options,
                                    .list_folder = list_folder};

#include "importers/perf/perf-importer.h"

#include "core/i18n.h"
#include "importers/memory/memory.h"
#include "importers/perf/recording.h"
#include "importers/text/folder.h"

static GStrv list_others(const char *folder) {
  return sl_list_files((const char *[]){folder, NULL}, "\\.csv|\\.tsv|\\.json");
}

/* A stray perf.data does not turn a folder of tables or JSON files into perf's. */
static gboolean recognises(const SlProbe *probe) {
  if (!probe->is_folder)
    return sl_perf_is_file(probe->head);
  g_auto(GStrv) others = list_others(probe->path);
  for (char **other = others; *other; other++)
    if (!sl_is_blame_table(*other))
      return FALSE;
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
  sl_perf_list_files(probe->path, files);
  return files->len > 0;
}

static GStrv list_folder(const char *folder) {
  g_auto(GStrv) tables = list_others(folder);
  GPtrArray *files = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  /* Without a table to attach, the folder opens as it is, and names the run. */
  if (tables[0])
    sl_perf_list_files(folder, files);
  for (char **table = tables; *table; table++)
    g_ptr_array_add(files, g_strdup(*table));
  return (GStrv)g_ptr_array_free(files, FALSE);
}

static gboolean read_alone(const char *const *paths, const SlOptions *options, SlImport *import,
                           GError **error) {
  g_autoptr(SlPerfRecording) recording = sl_perf_recording_new(import, sl_import_definitions(import));
  return sl_perf_read(recording, paths, options, error) && sl_perf_build(recording, error);
}

static const SlOptionSpec option_specs[] = {
    {"no-source-lines", N_("No source lines"), N_("Read perf.data without source lines, which is faster"),
     SL_OPTION_FLAG},
    {"keep-launchers", N_("Keep launchers"),
     N_("Keep perf's samples of the scripts and daemons that start an MPI run"), SL_OPTION_FLAG},
    {NULL},
};

const SlImporter sl_perf_importer = {recognises,
                                     read_alone,
                                     sl_perf_list_files,
                                     option_specs,
                                     sl_perf_attach,
                                     .is_whole_trace = TRUE,
                                     .list_folder = list_folder};

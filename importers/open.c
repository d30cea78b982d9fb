#include "importers/open.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "importers/code-digest.h"
#include "importers/csv/csv-importer.h"
#include "importers/memory/attach.h"
#include "importers/memory/memory.h"
#include "importers/registry.h"
#include "importers/remora/attach.h"
#include "importers/remora/remora-importer.h"
#include "store/cache/cache.h"
#include "store/cache/index-file.h"
#include "store/cache/source-stamp.h"

#include <utime.h>

/* The files of one run, and how they are to be read. */
typedef struct {
  const char *const *paths;
  const SlOpenSettings *settings;
  const SlImporter *importer;
  char *name;
  char *entry_path, *stamp; /* Of its entry in the cache. The stamp is NULL where it can have none. */
} Source;

static void clear_source(Source *source) {
  g_free(source->name);
  g_free(source->entry_path);
  g_free(source->stamp);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, clear_source)

/* An anchor is nearly always "traces.otf2", so its folder names the run better. */
static char *name_of_run(const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL), *folder = g_path_get_dirname(absolute);
  return g_filename_display_basename(g_str_has_suffix(absolute, "/traces.otf2") ? folder : absolute);
}

static GPtrArray *list_sources(const SlImporter *importer, const char *const *paths) {
  GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
  for (; *paths; paths++) {
    g_autofree char *absolute = g_canonicalize_filename(*paths, NULL);
    if (importer && importer->list_sources)
      importer->list_sources(absolute, sources);
    else
      g_ptr_array_add(sources, g_steal_pointer(&absolute));
  }
  return sources;
}

GPtrArray *sl_trace_sources(const char *const *paths) {
  return list_sources(sl_importer_for(paths, NULL), paths);
}

/* An entry is found by its files, its options, the processes that were asked for and the language that its
 * rows and problems are named in: so it holds just what an import would give. It is valid for one state of
 * the files and of this program's code. */
static void find_cache_entry(Source *source) {
  g_autoptr(GPtrArray) files = list_sources(source->importer, source->paths);
  g_autofree char *state = sl_source_stamp(files);
  if (!state || files->len == 0)
    return;
  g_autoptr(GString) key = g_string_new(_("process %u"));
  for (guint i = 0; i < files->len; i++)
    g_string_append_printf(key, "%s\n", (const char *)g_ptr_array_index(files, i));
  g_auto(GStrv) names = sl_options_names(source->settings->options);
  for (char **name = names; *name; name++)
    g_string_append_printf(key, "--%s=%s\n", *name, sl_options_get(source->settings->options, *name));
  const GArray *processes = source->settings->part.processes;
  for (guint i = 0; processes && i < processes->len; i++)
    g_string_append_printf(key, "%u-%u,", g_array_index(processes, SlNumberRange, i).first,
                           g_array_index(processes, SlNumberRange, i).last);
  source->entry_path = sl_cache_entry_path(key->str);
  source->stamp = g_strjoin(" ", state, SL_CODE_DIGEST, NULL);
}

static gboolean identify(Source *source, const char *const *paths, const SlOpenSettings *settings,
                         GError **error) {
  *source = (Source){paths, settings, sl_importer_for(paths, error), name_of_run(paths[0])};
  if (source->importer && !settings->skips_cache)
    find_cache_entry(source);
  return source->importer != NULL;
}

static SlTrace *import_source(const Source *source, SlIndexWriter *writer, SlJob *job, GError **error) {
  g_autoptr(SlImport) import = sl_import_new(source->name, job);
  if (writer)
    sl_import_set_spool(import, sl_index_writer_spool(writer));
  sl_import_set_part(import, &source->settings->part);
  sl_import_set_preview(import, source->settings->on_preview, source->settings->preview_data);
  return source->importer->read(source->paths, source->settings->options, import, error)
             ? sl_import_finish(import, error)
             : NULL;
}

static SlTrace *open_cached(const Source *source, SlJob *job) {
  SlTrace *trace = source->stamp ? sl_index_file_open(source->entry_path, source->stamp, SL_INDEX_OWN,
                                                      source->name, job, NULL)
                                 : NULL;
  /* Eviction goes by when an entry was last used. */
  if (trace)
    utime(source->entry_path, NULL);
  return trace;
}

static gboolean add_to_cache(const Source *source, SlIndexWriter *writer, const SlTrace *trace,
                             GError **error) {
  guint64 size = sl_index_writer_size(writer), limit = sl_cache_limit();
  if (size > limit) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                _("%s is larger than the limit of the cache. Raise SLACKLINE_CACHE_MIB."), source->name);
    return FALSE;
  }
  return sl_cache_shrink(limit - size, error) &&
         sl_index_writer_commit(writer, trace, source->stamp, SL_INDEX_DISPOSABLE, error);
}

/* Takes `whole`. */
static SlTrace *cut_to_part(SlTrace *whole, const SlPart *part, GError **error) {
  if (!whole || sl_part_is_whole(part))
    return whole;
  SlTrace *selected = sl_trace_select_part(whole, part, error);
  sl_trace_unref(whole);
  return selected;
}

static SlTrace *open_source(const Source *source, SlJob *job, GError **error) {
  const SlPart *part = &source->settings->part;
  SlTrace *trace = open_cached(source, job);
  if (trace)
    return cut_to_part(trace, part, error);
  g_autoptr(SlIndexWriter) writer = source->stamp ? sl_index_writer_new(source->entry_path, NULL) : NULL;
  trace = import_source(source, writer, job, error);
  if (trace && writer)
    add_to_cache(source, writer, trace, NULL);
  return trace;
}

static SlTrace *open_run(const char *const *paths, const SlOpenSettings *settings, SlJob *job,
                         GError **error) {
  if (!paths[1] && sl_is_index_file(paths[0])) {
    g_autofree char *name = name_of_run(paths[0]);
    return cut_to_part(sl_index_file_open(paths[0], NULL, SL_INDEX_FOREIGN, name, job, error),
                       &settings->part, error);
  }
  g_auto(Source) source = {0};
  return identify(&source, paths, settings, error) ? open_source(&source, job, error) : NULL;
}

/* Moves the paths that `importer` reads to a list of their own. */
static GPtrArray *take_paths(GPtrArray *paths, const SlImporter *importer) {
  GPtrArray *taken = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; i < paths->len; i++)
    if (sl_importer_for((const char *[]){paths->pdata[i], NULL}, NULL) == importer)
      g_ptr_array_add(taken, g_ptr_array_remove_index(paths, i--));
  return taken;
}

static GPtrArray *list_paths(const char *const *paths) {
  GPtrArray *list = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (; *paths; paths++)
    g_ptr_array_add(list, (gpointer)*paths);
  return list;
}

SlTrace *sl_attach_files(const SlTrace *trace, const char *const *paths, const SlOptions *options, SlJob *job,
                         GError **error) {
  g_autoptr(GPtrArray) memory = list_paths(paths);
  g_autoptr(GPtrArray) remora = take_paths(memory, &sl_remora_importer);
  g_autoptr(SlTrace) joined =
      memory->len > 0 ? sl_memory_attach(trace, (const char *const *)memory->pdata, options, job, error)
                      : sl_trace_ref(trace);
  if (!joined || remora->len == 0)
    return g_steal_pointer(&joined);
  return sl_remora_attach(joined, (const char *const *)remora->pdata, options, job, error);
}

/* The tables of a folder that has memory files among them; otherwise NULL. */
static GStrv list_mixed_folder(const char *const *paths) {
  if (paths[1] || !g_file_test(paths[0], G_FILE_TEST_IS_DIR) ||
      sl_importer_for(paths, NULL) != &sl_csv_importer)
    return NULL;
  g_auto(GStrv) tables = sl_list_tables(paths);
  g_autoptr(GPtrArray) others = list_paths((const char *const *)tables);
  g_autoptr(GPtrArray) memory = take_paths(others, &sl_memory_importer);
  return memory->len > 0 ? g_steal_pointer(&tables) : NULL;
}

SlTrace *sl_open_trace(const char *const *paths, const SlOpenSettings *settings, SlJob *job, GError **error) {
  static const SlOpenSettings defaults = {0};
  if (!settings)
    settings = &defaults;
  g_auto(GStrv) tables = list_mixed_folder(paths);
  if (tables)
    paths = (const char *const *)tables;
  if (!paths[1])
    return open_run(paths, settings, job, error);
  g_autoptr(GPtrArray) run = list_paths(paths);
  g_autoptr(GPtrArray) attached = take_paths(run, &sl_memory_importer);
  g_autoptr(GPtrArray) remora = take_paths(run, &sl_remora_importer);
  if (run->len == 0)
    return open_run(paths, settings, job, error);
  for (guint i = 0; i < remora->len; i++)
    g_ptr_array_add(attached, remora->pdata[i]);
  g_autoptr(SlTrace) trace = open_run((const char *const *)run->pdata, settings, job, error);
  return trace ? sl_attach_files(trace, (const char *const *)attached->pdata, settings->options, job, error)
               : NULL;
}

SlTrace *sl_index_trace(const char *const *paths, const SlOptions *options, const char *output, SlJob *job,
                        GError **error) {
  SlOpenSettings settings = {.options = options, .skips_cache = output != NULL};
  g_auto(Source) source = {0};
  if (sl_is_index_file(paths[0])) {
    sl_fail(error, SL_ERROR_USAGE, _("%s is an index file already."), paths[0]);
    return NULL;
  }
  if (!identify(&source, paths, &settings, error))
    return NULL;
  if (!output && !source.stamp) {
    sl_fail(error, SL_ERROR_USAGE, _("%s is no regular file, so it cannot be cached."), source.name);
    return NULL;
  }
  g_autoptr(SlTrace) trace = open_cached(&source, job);
  if (trace)
    return g_steal_pointer(&trace);
  g_autoptr(SlIndexWriter) writer = sl_index_writer_new(output ? output : source.entry_path, error);
  trace = writer ? import_source(&source, writer, job, error) : NULL;
  if (!trace || !(output ? sl_index_writer_commit(writer, trace, NULL, SL_INDEX_LASTING, error)
                         : add_to_cache(&source, writer, trace, error)))
    return NULL;
  return g_steal_pointer(&trace);
}

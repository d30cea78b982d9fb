#include "importers/open.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "importers/code-digest.h"
#include "importers/index-files.h"
#include "importers/registry.h"
#include "store/cache/cache.h"
#include "store/cache/home.h"
#include "store/cache/index-file.h"
#include "store/cache/source-stamp.h"

#include <glib/gstdio.h>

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

const char *sl_code_digest(void) {
  return SL_CODE_DIGEST;
}

/* An anchor is nearly always "traces.otf2", so its folder names the run better. */
char *sl_name_of_run(const char *path) {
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
  *source = (Source){paths, settings, sl_importer_for(paths, error), sl_name_of_run(paths[0])};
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
  if (!source->stamp)
    return NULL;
  SlIndexAuthor author = sl_cache_needs_check(source->entry_path) ? SL_INDEX_OWN : SL_INDEX_FRESH;
  SlTrace *trace = sl_index_file_open(source->entry_path, source->stamp, author, source->name, job, NULL);
  if (trace)
    sl_cache_note_use(source->entry_path);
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
  if (!sl_cache_shrink(limit - size, NULL, error) ||
      !sl_index_writer_commit(writer, trace, source->stamp, SL_INDEX_DISPOSABLE, error))
    return FALSE;
  sl_cache_note_use(source->entry_path);
  return TRUE;
}

/* Takes `whole`. */
static SlTrace *cut_to_part(SlTrace *whole, const SlPart *part, GError **error) {
  if (!whole || sl_part_is_whole(part))
    return whole;
  SlTrace *selected = sl_trace_select_part(whole, part, error);
  if (selected && selected->n_processes == whole->n_processes)
    sl_trace_share_home(selected, whole);
  sl_trace_unref(whole);
  return selected;
}

/* Lets the trace keep its results beside its entry. Returns it. */
static SlTrace *settle(SlTrace *trace, const Source *source) {
  GStatBuf entry;
  guint64 limit = trace && source->stamp ? sl_cache_limit() : 0;
  gboolean is_kept = limit > 0 && g_stat(source->entry_path, &entry) == 0 && (guint64)entry.st_size < limit;
  if (trace && source->stamp)
    sl_trace_settle(trace, source->entry_path, source->stamp, is_kept ? limit - (guint64)entry.st_size : 0);
  return trace;
}

static SlTrace *open_source(const Source *source, SlJob *job, GError **error) {
  const SlPart *part = &source->settings->part;
  SlTrace *trace = open_cached(source, job);
  if (trace)
    return cut_to_part(settle(trace, source), part, error);
  g_autoptr(SlIndexWriter) writer = source->stamp ? sl_index_writer_new(source->entry_path, NULL) : NULL;
  trace = import_source(source, writer, job, error);
  if (trace && writer)
    add_to_cache(source, writer, trace, NULL);
  return settle(trace, source);
}

static SlTrace *open_run(const char *const *paths, const SlOpenSettings *settings, SlJob *job,
                         GError **error) {
  if (!paths[1] && sl_is_index(paths[0]))
    return cut_to_part(sl_open_index(paths[0], settings, job, error), &settings->part, error);
  g_auto(Source) source = {0};
  return identify(&source, paths, settings, error) ? open_source(&source, job, error) : NULL;
}

/* The paths of one opening, each with its importer or, where none knows it, NULL. */
typedef struct {
  const char *const *paths;
  GPtrArray *importers;
} Inputs;

static GPtrArray *recognise_each(const char *const *paths) {
  GPtrArray *importers = g_ptr_array_new();
  for (; *paths; paths++)
    g_ptr_array_add(importers, (gpointer)sl_importer_for((const char *[]){*paths, NULL}, NULL));
  return importers;
}

static gboolean attaches(const SlImporter *importer) {
  return importer && importer->attach;
}

/* The paths that `wanted` reads or, for NULL, those that attach to nothing. */
static GPtrArray *select_paths(Inputs inputs, const SlImporter *wanted) {
  GPtrArray *selected = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; inputs.paths[i]; i++)
    if (wanted ? inputs.importers->pdata[i] == wanted : !attaches(inputs.importers->pdata[i]))
      g_ptr_array_add(selected, (gpointer)inputs.paths[i]);
  return selected;
}

/* In the registry's order, and without the files of `base`, which `trace` was read from. */
static SlTrace *attach_inputs(const SlTrace *trace, Inputs inputs, const SlImporter *base,
                              const SlOptions *options, SlJob *job, GError **error) {
  SlTrace *joined = sl_trace_ref(trace);
  for (const SlImporter *const *importer = sl_importers(); joined && *importer; importer++) {
    g_autoptr(GPtrArray) own = select_paths(inputs, *importer);
    if (own->len == 0 || !attaches(*importer) || *importer == base)
      continue;
    g_autoptr(SlTrace) before = joined;
    joined = (*importer)->attach(before, (const char *const *)own->pdata, options, job, error);
  }
  return joined;
}

SlTrace *sl_attach_files(const SlTrace *trace, const char *const *paths, const SlOptions *options, SlJob *job,
                         GError **error) {
  g_autoptr(GPtrArray) importers = recognise_each(paths);
  g_autoptr(GPtrArray) others = select_paths((Inputs){paths, importers}, NULL);
  if (others->len == 0)
    return attach_inputs(trace, (Inputs){paths, importers}, NULL, options, job, error);
  g_autofree char *name = g_filename_display_name(others->pdata[0]);
  if (sl_importer_for((const char *[]){others->pdata[0], NULL}, error))
    sl_fail(error, SL_ERROR_UNREADABLE,
            _("%s holds no memory samples, objects, local and remote accesses, blame table, samples of perf "
              "or output of Remora, so it cannot be attached."),
            name);
  return NULL;
}

/* The files of a folder that has files to attach among them; otherwise NULL. */
static GStrv list_mixed_folder(const char *const *paths) {
  gboolean is_folder = !paths[1] && g_file_test(paths[0], G_FILE_TEST_IS_DIR);
  const SlImporter *importer = is_folder ? sl_importer_for(paths, NULL) : NULL;
  if (!importer || !importer->list_folder)
    return NULL;
  g_auto(GStrv) files = importer->list_folder(paths[0]);
  g_autoptr(GPtrArray) importers = recognise_each((const char *const *)files);
  g_autoptr(GPtrArray) run = select_paths((Inputs){(const char *const *)files, importers}, NULL);
  return run->len < importers->len ? g_steal_pointer(&files) : NULL;
}

/* Where all inputs could attach, the importer whose files are the trace. Otherwise NULL. */
static const SlImporter *find_base(const GPtrArray *importers) {
  const SlImporter *base = NULL;
  for (guint i = 0; i < importers->len; i++) {
    const SlImporter *importer = importers->pdata[i];
    if (!attaches(importer))
      return NULL;
    base = importer->is_whole_trace ? importer : base;
  }
  return base;
}

SlTrace *sl_open_trace(const char *const *paths, const SlOpenSettings *settings, SlJob *job, GError **error) {
  static const SlOpenSettings defaults = {0};
  if (!settings)
    settings = &defaults;
  g_auto(GStrv) files = list_mixed_folder(paths);
  if (files)
    paths = (const char *const *)files;
  if (!paths[1])
    return open_run(paths, settings, job, error);
  g_autoptr(GPtrArray) importers = recognise_each(paths);
  const SlImporter *base = find_base(importers);
  g_autoptr(GPtrArray) run = select_paths((Inputs){paths, importers}, base);
  if (run->len == 0)
    return open_run(paths, settings, job, error);
  g_autoptr(SlTrace) trace = open_run((const char *const *)run->pdata, settings, job, error);
  return trace ? attach_inputs(trace, (Inputs){paths, importers}, base, settings->options, job, error) : NULL;
}

SlTrace *sl_index_trace(const char *const *paths, const SlOptions *options, const char *output, SlJob *job,
                        GError **error) {
  SlOpenSettings settings = {.options = options, .skips_cache = output != NULL};
  g_auto(Source) source = {0};
  if (sl_is_index(paths[0])) {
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

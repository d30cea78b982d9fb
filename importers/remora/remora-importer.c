#include "importers/remora/remora-importer.h"

#include "core/listing.h"
#include "importers/remora/attach.h"
#include "importers/remora/modules.h"
#include "importers/text/numbers.h"

typedef struct {
  const char *pattern; /* Of the file's name. Its group is the node. */
  void (*read)(SlRemoraFile *file);
  const char *group, *unit;
  const char *headline; /* The counter to define first, since the timeline shows the first few. */
} Module;

/* In the order of reading: the GPUs' files need the others' times. */
static const Module modules[] = {
    {"^cpu_(.+)\\.txt$", sl_remora_read_cpu, .headline = "CPU load"},
    {"^memory_stats_(.+)\\.txt$", sl_remora_read_table, "Memory", "GiB", "RMEM"},
    {"^numa_stats_(.+)\\.txt$", sl_remora_read_table, "NUMA", ""},
    {"^network_eth_traffic-(.+)\\.txt$", sl_remora_read_table, "Network", "", "rx_bytes"},
    {"^gpu_memory_stats_(.+)\\.txt$", sl_remora_read_table, "GPU memory", "MiB"},
    {"^gpu_(?!memory_stats_)(.+)_\\d+\\.txt$", sl_remora_read_gpu},
};

typedef struct {
  const Module *module;
  char *path, *node;
} Source;

static void clear_source(gpointer source) {
  g_free(((Source *)source)->path);
  g_free(((Source *)source)->node);
}

static void add_file(const char *path, GArray *sources) {
  g_autofree char *name = g_filename_display_basename(path);
  for (guint i = 0; i < G_N_ELEMENTS(modules); i++) {
    g_auto(GStrv) parts = g_regex_split_simple(modules[i].pattern, name, G_REGEX_CASELESS, 0);
    if (g_strv_length(parts) > 1)
      g_array_append_vals(sources, &(Source){&modules[i], g_strdup(path), g_strdup(parts[1])}, 1);
  }
}

static void add_folder(const char *path, GArray *sources) {
  g_autoptr(GPtrArray) files = sl_files_ending_in(path, ".txt");
  for (guint i = 0; i < files->len; i++)
    add_file(files->pdata[i], sources);
}

static int compare_sources(gconstpointer a, gconstpointer b) {
  const Source *one = a, *other = b;
  return one->module != other->module ? (int)(one->module - other->module)
                                      : strverscmp(one->path, other->path);
}

static GArray *find_sources(const char *const *paths) {
  static const char *const folders[] = {".", "CPU", "MEMORY", "NUMA", "NETWORK", "GPU"};
  GArray *sources = g_array_new(FALSE, FALSE, sizeof(Source));
  g_array_set_clear_func(sources, clear_source);
  for (; *paths; paths++) {
    if (!g_file_test(*paths, G_FILE_TEST_IS_DIR))
      add_file(*paths, sources);
    for (guint i = 0; i < G_N_ELEMENTS(folders); i++) {
      g_autofree char *folder = g_build_filename(*paths, i ? folders[i] : NULL, NULL);
      add_folder(folder, sources);
    }
  }
  g_array_sort(sources, compare_sources);
  return sources;
}

/* A table of the user's own may be called cpu_times.txt. */
static gboolean recognises(const SlProbe *probe) {
  if (strpbrk(probe->head, ",;") && !strstr(probe->head, "%time"))
    return FALSE;
  g_autoptr(GArray) sources = find_sources((const char *[]){probe->path, NULL});
  return sources->len > 0 &&
         (probe->is_folder || g_regex_match_simple("\\A\\s*([#%]time|time[( ]|APP_START|GPU_ID|\\d)",
                                                   probe->head, G_REGEX_RAW | G_REGEX_CASELESS, 0));
}

static gboolean read_source(SlUnordered *run, const Source *source, SlTicks *first_time, GError **error) {
  g_autoptr(SlLines) lines = sl_lines_open(source->path, sl_unordered_import(run), error);
  if (!lines)
    return FALSE;
  sl_unordered_set_source(run, source->path);
  g_autoptr(GPtrArray) words = g_ptr_array_new();
  SlDraft *process = sl_unordered_process(run, source->node);
  sl_draft_set_name(process, source->node);
  sl_draft_set_node(process, source->node);
  SlRemoraFile file = {run,
                       lines,
                       process,
                       sl_draft_counter_source(process, source->node),
                       source->node,
                       source->module->group,
                       source->module->unit,
                       first_time,
                       words};
  source->module->read(&file);
  g_free(file.text);
  return sl_lines_finish(lines, error);
}

static gboolean read_folders(const char *const *paths, const SlOptions *options, SlImport *import,
                             GError **error) {
  g_autoptr(GArray) sources = find_sources(paths);
  g_autofree const char **files = g_new0(const char *, sources->len + 1);
  for (guint i = 0; i < sources->len; i++)
    files[i] = g_array_index(sources, Source, i).path;
  sl_input_begin_stage(files, import);
  sl_definitions_set_clock(sl_import_definitions(import), "remora", SL_SECOND);
  g_autoptr(SlUnordered) run = sl_unordered_new(import);
  for (guint i = 0; i < sources->len; i++) {
    const Module *module = g_array_index(sources, Source, i).module;
    if (module->headline)
      sl_remora_define_headline(&(SlRemoraFile){run, .group = module->group, .unit = module->unit},
                                module->headline);
  }
  SlTicks first_time = G_MAXINT64;
  for (guint i = 0; i < sources->len; i++)
    if (!read_source(run, &g_array_index(sources, Source, i), &first_time, error))
      return FALSE;
  return sl_unordered_finish(run, error);
}

const SlImporter sl_remora_importer = {
    .recognises = recognises, .read = read_folders, .attach = sl_remora_attach};

#include "importers/hpctoolkit/hpctoolkit-importer.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/statistics.h"
#include "importers/hpctoolkit/database.h"
#include "importers/text/input.h"
#include "importers/text/numbers.h"

enum { NOT_RUNNING = 0, GAPS_TO_MEASURE = 255 };

static const SlProblemKind bad_sample = {
    "hpctoolkit_bad_sample",
    N_("A sample names a context that meta.db lacks, or an impossible time, and was left out.")};

typedef struct {
  const SlCodeTree *tree;
  GHashTable *frames;
  const GArray *lines;
  const GArray *firsts;    /* For each process, its first line. */
  const guint32 *gpu_work; /* For each frame, its region on a stream. NULL without streams. */
} Run;

typedef struct {
  guint64 time;
  guint32 context;
} Element;

static Element element_at(const SlHpcLine *line, guint64 index) {
  Element element;
  memcpy(&element.time, line->elements + index * SL_HPC_ELEMENT_SIZE, 8);
  memcpy(&element.context, line->elements + index * SL_HPC_ELEMENT_SIZE + 8, 4);
  return (Element){GUINT64_FROM_LE(element.time), GUINT32_FROM_LE(element.context)};
}

/* The database does not keep the sampling period. */
static SlTicks usual_gap(const SlHpcLine *line) {
  double gaps[GAPS_TO_MEASURE];
  guint count = (guint)MIN(line->count - 1, GAPS_TO_MEASURE);
  for (guint i = 0; i < count; i++)
    gaps[i] =
        (double)(element_at(line, line->count - 1 - i).time - element_at(line, line->count - 2 - i).time);
  return count > 0 ? (SlTicks)CLAMP(sl_median(gaps, count), 1, G_MAXUINT32) : 1;
}

/* SL_NO_FRAME where the thread does not run; SL_NONE for an element that makes no sense. */
static guint32 frame_of(SlBuilder *builder, const Run *run, Element element) {
  guint32 frame = element.time > SL_LATEST_NANOSECOND ? SL_NONE
                  : element.context == NOT_RUNNING    ? SL_NO_FRAME
                                                      : sl_id_map_get(run->frames, element.context);
  sl_builder_report(builder, &bad_sample, frame == SL_NONE);
  return frame;
}

/* hpcrun marks a pause with an element of its own, so a sample holds until the next. */
static void build_thread(SlBuilder *builder, const Run *run, const SlHpcLine *line) {
  g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(guint32));
  SlTicks gap = usual_gap(line);
  for (guint64 i = 0; i < line->count; i++) {
    Element element = element_at(line, i);
    guint32 frame = frame_of(builder, run, element);
    if (frame == SL_NONE || frame == SL_NO_FRAME)
      continue;
    guint64 next = i + 1 < line->count ? element_at(line, i + 1).time : 0;
    SlTicks time = (SlTicks)element.time,
            end = next >= element.time && next <= SL_LATEST_NANOSECOND ? (SlTicks)next : time + gap;
    SlContext context = sl_code_tree_context(run->tree, frame, regions);
    sl_builder_sample(builder, time, &context, MAX(1, end - time));
    sl_builder_note(builder, end);
  }
}

/* The elements of a stream are no samples: each is the start or the end of a kernel or a copy. */
static void build_stream(SlBuilder *builder, const Run *run, const SlHpcLine *line) {
  guint32 open = SL_NONE;
  for (guint64 i = 0; i < line->count; i++) {
    Element element = element_at(line, i);
    guint32 frame = frame_of(builder, run, element);
    if (frame == SL_NONE)
      continue;
    if (open != SL_NONE)
      sl_builder_leave(builder, (SlTicks)element.time, open);
    open = run->gpu_work[frame];
    if (open != SL_NONE)
      sl_builder_enter(builder, (SlTicks)element.time, open);
  }
}

static void build_process(SlBuilder *builder, guint index, guint worker, gpointer data) {
  const Run *run = data;
  guint first = g_array_index(run->firsts, guint, index), end = g_array_index(run->firsts, guint, index + 1);
  for (guint32 number = 0; number < end - first; number++) {
    const SlHpcLine *line = &g_array_index(run->lines, SlHpcLine, first + number);
    gboolean is_stream = line->stream != SL_NONE;
    g_autofree char *name =
        g_strdup_printf(is_stream ? "Stream %u" : "Thread %u", is_stream                 ? line->stream
                                                               : line->thread != SL_NONE ? line->thread
                                                                                         : number);
    sl_builder_begin_thread(builder, number, name, is_stream ? SL_THREAD_GPU_STREAM : SL_THREAD_CPU,
                            !is_stream                     ? SL_NONE
                            : line->gpu_context == SL_NONE ? 0
                                                           : line->gpu_context);
    (is_stream ? build_stream : build_thread)(builder, run, line);
    sl_builder_count_events(builder, line->count);
  }
}

/* A kernel's context is that of its launch, then "<gpu kernel>", then its function. */
static guint32 *name_gpu_work(const SlCodeTree *tree, SlDefinitions *definitions) {
  guint32 *regions = g_new(guint32, sl_code_tree_size(tree));
  regions[SL_NO_FRAME] = SL_NONE;
  for (guint32 frame = 1; frame < sl_code_tree_size(tree); frame++) {
    const SlCodeNode *node = sl_code_tree_node(tree, frame), *above = sl_code_tree_node(tree, node->parent);
    const char *name = sl_definitions_region(definitions, node->region)->name;
    gboolean is_kernel =
        g_str_equal(name, "<gpu kernel>") ||
        (above->depth > 0 &&
         g_str_equal(sl_definitions_region(definitions, above->region)->name, "<gpu kernel>"));
    gboolean is_copy = g_str_has_prefix(name, "<gpu copy") || g_str_has_prefix(name, "<gpu memset");
    /* A file of its own keeps the region apart from the host's of that name. */
    SlRegion work = {name, "GPU", .activity = is_kernel ? SL_ACTIVITY_GPU_KERNEL : SL_ACTIVITY_GPU_COPY};
    regions[frame] =
        is_kernel || is_copy ? sl_definitions_add_region(definitions, &work) : regions[node->parent];
  }
  return regions;
}

static guint32 add_node(SlDefinitions *definitions, GHashTable *nodes, const SlHpcLine *line) {
  if (line->node != SL_NONE && sl_id_map_get(nodes, line->host) == SL_NONE) {
    g_autofree char *name = g_strdup_printf("host %" G_GINT64_MODIFIER "x", line->host);
    sl_id_map_set(nodes, line->host,
                  sl_definitions_add_node(definitions, &(SlSystemNode){name, "node", SL_NONE}));
  }
  return line->node == SL_NONE ? SL_NONE : sl_id_map_get(nodes, line->host);
}

/* Returns Run's `firsts`, with the number of lines at the end. Processes without a rank follow the others. */
static GArray *declare_processes(SlImport *import, const GArray *lines) {
  GArray *firsts = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GHashTable) nodes = sl_id_map_new();
  guint32 number = SL_NONE;
  for (guint i = 0; i < lines->len; i++) {
    const SlHpcLine *line = &g_array_index(lines, SlHpcLine, i);
    if (i > 0 && sl_hpc_share_process(line - 1, line))
      continue;
    number = line->rank != SL_NONE ? line->rank : number + 1;
    g_autofree char *name = g_strdup_printf(line->rank != SL_NONE ? "Rank %u" : "Process %u", number);
    sl_import_add_process(import, number, name, add_node(sl_import_definitions(import), nodes, line));
    g_array_append_val(firsts, i);
  }
  return g_array_append_val(firsts, lines->len);
}

static char *folder_of(const char *path) {
  return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
}

static gboolean holds(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static gboolean check_folder(const char *const *paths, const char *folder, GError **error) {
  g_autofree char *name = g_filename_display_name(folder);
  for (const char *const *path = paths + 1; *path; path++) {
    g_autofree char *other = folder_of(*path);
    if (!g_str_equal(other, folder))
      return sl_fail(error, SL_ERROR_UNREADABLE,
                     _("%s is a whole run, so no other database can be opened with it."), name);
  }
  if (!holds(folder, "meta.db") && holds(folder, "experiment.xml"))
    return sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("%s is an HPCToolkit database from before format 4. Run a newer hpcprof on the measurements."),
        name);
  return holds(folder, "trace.db") ||
         sl_fail(error, SL_ERROR_UNREADABLE,
                 _("The HPCToolkit database %s has a profile, but no trace.db. Record with hpcrun --trace."),
                 name);
}

static gboolean read_database(const char *const *paths, const SlOptions *options, SlImport *import,
                              GError **error) {
  g_autofree char *folder = folder_of(paths[0]);
  g_auto(SlHpcFile) meta = {0}, profiles = {0}, traces = {0};
  if (!check_folder(paths, folder, error) || !sl_hpc_open(&meta, folder, "meta.db", "meta", error) ||
      !sl_hpc_open(&profiles, folder, "profile.db", "prof", error) ||
      !sl_hpc_open(&traces, folder, "trace.db", "trce", error))
    return FALSE;
  SlDefinitions *definitions = sl_import_definitions(import);
  sl_definitions_set_clock(definitions, "hpctoolkit", SL_SECOND);
  g_autoptr(SlCodeTree) tree = sl_code_tree_new(definitions);
  g_autoptr(GHashTable) frames = sl_hpc_read_contexts(&meta, tree, definitions, error);
  g_autoptr(GArray) lines =
      frames ? sl_hpc_read_lines(&meta, &profiles, &traces, sl_import_problems(import), error) : NULL;
  if (!lines)
    return FALSE;
  g_autoptr(GArray) firsts = declare_processes(import, lines);
  g_autofree guint32 *gpu_work = name_gpu_work(tree, definitions);
  return sl_import_read_processes(import, build_process, &(Run){tree, frames, lines, firsts, gpu_work},
                                  error);
}

static gboolean recognises(const SlProbe *probe) {
  if (probe->is_folder)
    return holds(probe->path, "experiment.xml") ||
           (holds(probe->path, "meta.db") && holds(probe->path, "profile.db"));
  return g_str_has_prefix(probe->head, SL_HPC_MAGIC) && !sl_is_text(probe->head, probe->head_length);
}

static void list_sources(const char *path, GPtrArray *sources) {
  static const char *const names[] = {"meta.db", "profile.db", "trace.db"};
  g_autofree char *folder = folder_of(path);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    g_ptr_array_add(sources, g_build_filename(folder, names[i], NULL));
}

const SlImporter sl_hpctoolkit_importer = {recognises, read_database, list_sources};

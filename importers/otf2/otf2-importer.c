/* Reads the processes of an archive, location by location. */
#include "importers/otf2/otf2-importer.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/otf2/events.h"
#include "store/trace/side-by-side.h"

typedef struct {
  const SlOtf2Archive *archive;
  SlOtf2Handlers for_counters, for_threads, for_streams;
  guint32 *source_names; /* By location: the string id of a counter source's name. */
} Run;

typedef struct {
  const Run *run;
  const SlOtf2Process *process;
  const SlOtf2Migrations *migrations;
} Process;

static void build_location(SlBuilder *builder, SlArgumentLog *arguments, guint index, gpointer data) {
  const Process *process = data;
  const Run *run = process->run;
  const SlOtf2Location *location = sl_otf2_process_location(run->archive, process->process, index);
  SlOtf2Stream stream = {run->archive,        builder,  location, process->process->number,
                         process->migrations, arguments};
  g_autoptr(GArray) regions = stream.scratch_regions = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GArray) values = stream.scratch_arguments = g_array_new(FALSE, FALSE, sizeof(SlArgument));
  g_autoptr(GArray) allocators = stream.allocators = g_array_new(FALSE, FALSE, sizeof(SlOtf2Allocator));
  g_autoptr(GHashTable) locks = stream.requested_locks = sl_id_map_new();
  g_autoptr(GArray) plain_regions = stream.plain_regions = g_array_new(FALSE, TRUE, sizeof(guint32));
  const SlOtf2Handlers *handlers = &run->for_counters;
  if (location->thread == SL_NONE) {
    sl_builder_begin_counter_source(
        stream.builder, run->source_names[sl_id_map_get(run->archive->location_ids, location->id)]);
  } else {
    sl_builder_begin_thread(stream.builder, location->thread, location->name, location->kind,
                            location->device);
    handlers = location->kind == SL_THREAD_GPU_STREAM ? &run->for_streams : &run->for_threads;
  }
  sl_otf2_read_location(run->archive, location, stream.builder, handlers, &stream);
}

/* The locations up to the last that leads a team. The first may lead one that the definitions do not show. */
static guint count_masters(const SlOtf2Archive *archive, const SlOtf2Process *process) {
  g_autoptr(GHashTable) masters = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < process->locations->len; i++)
    for (const GSList *master = sl_otf2_process_location(archive, process, i)->masters; master;
         master = master->next)
      g_hash_table_add(masters, master->data);
  guint count = process->locations->len;
  while (count > 1 && !g_hash_table_contains(
                          masters, GUINT_TO_POINTER(g_array_index(process->locations, guint32, count - 1))))
    count--;
  return count;
}

static void build_process(SlBuilder *builder, guint index, guint worker, gpointer data) {
  const Run *run = data;
  const SlOtf2Archive *archive = run->archive;
  const SlOtf2Process *process = &g_array_index(archive->processes, SlOtf2Process, index);
  g_autoptr(SlOtf2Migrations) migrations = sl_otf2_migrations_find(archive, process);
  g_autoptr(SlArgumentLog) arguments = sl_argument_log_new();
  sl_builder_read_locations(builder, arguments, process->locations->len, count_masters(archive, process),
                            build_location, &(Process){run, process, migrations});
  sl_argument_log_finish(arguments, builder);
}

static gboolean find_origin(const SlOtf2Archive *archive, GError **error) {
  SlOtf2Stamps stamps;
  if (!sl_otf2_find_stamps(archive, FALSE, &stamps, error))
    return FALSE;
  sl_import_set_origin(archive->import, sl_otf2_to_ticks(archive, stamps.first));
  return TRUE;
}

static void choose_handlers(Run *run) {
  sl_otf2_listen_for_times(&run->for_counters);
  sl_otf2_listen_for_counters(&run->for_counters);
  run->for_threads = run->for_counters;
  sl_otf2_listen_for_calls(&run->for_threads);
  sl_otf2_listen_for_parameters(&run->for_threads);
  sl_otf2_listen_for_messages(&run->for_threads);
  sl_otf2_listen_for_window_use(&run->for_threads);
  sl_otf2_listen_for_threading(&run->for_threads);
  sl_otf2_listen_for_io(&run->for_threads);
  run->for_streams = run->for_threads;
  sl_otf2_listen_for_device_work(&run->for_streams);
}

static gboolean read_processes(const SlOtf2Archive *archive, GError **error) {
  g_autofree guint32 *source_names = g_new0(guint32, archive->locations->len);
  Run run = {archive, .source_names = source_names};
  choose_handlers(&run);
  for (guint i = 0; i < archive->locations->len; i++) {
    const SlOtf2Location *location = &g_array_index(archive->locations, SlOtf2Location, i);
    if (location->thread == SL_NONE)
      source_names[i] = sl_definitions_add_string(archive->definitions, location->name);
  }
  if (sl_import_wants_origin(archive->import) && !find_origin(archive, error))
    return FALSE;
  sl_job_begin_stage(sl_import_job(archive->import),
                     (guint64)archive->locations->len * SL_OTF2_PROGRESS_PER_LOCATION);
  return sl_import_read_processes(archive->import, build_process, &run, error);
}

static gboolean read_archive(const char *const *paths, const SlOptions *options, SlImport *import,
                             GError **error) {
  if (paths[1])
    return sl_fail(error, SL_ERROR_USAGE, _("An OTF2 archive is a whole run. Open one at a time."));
  g_autofree char *stem = sl_otf2_find_stem(paths[0], error);
  g_autoptr(SlOtf2Archive) archive = stem ? sl_otf2_archive_read(stem, import, error) : NULL;
  return archive && read_processes(archive, error);
}

static void list_sources(const char *path, GPtrArray *sources) {
  g_autofree char *stem = sl_otf2_find_stem(path, NULL);
  static const char *const suffixes[] = {".otf2", ".def", ""};
  for (gsize i = 0; stem && i < G_N_ELEMENTS(suffixes); i++)
    g_ptr_array_add(sources, g_strconcat(stem, suffixes[i], NULL));
}

const SlImporter sl_otf2_importer = {
    .recognises = sl_otf2_recognises, .read = read_archive, .list_sources = list_sources};

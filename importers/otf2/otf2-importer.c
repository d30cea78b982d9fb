/* Reads the processes of an archive, each through a libotf2 reader of its own, as far as its files are good.
 */
#include "importers/otf2/otf2-importer.h"

#include "analysis/core/error.h"
#include "analysis/core/i18n.h"
#include "analysis/core/parallel.h"
#include "importers/otf2/events.h"
#include "importers/otf2/file-survey.h"

#include <errno.h>

/* Between two looks at Cancel. */
enum { EVENTS_PER_BATCH = 1 << 16, PROGRESS_PER_LOCATION = 1 << 16 };

static const SlProblemKind missing_events = {
    "missing_event_file", N_("An event file is missing or empty, so its thread has no events.")};
static const SlProblemKind cut_events = {
    "damaged_event_file", N_("An event file is cut short or damaged. It was read as far as it is good.")};
static const SlProblemKind damaged_definitions = {
    "damaged_local_definitions",
    N_("A thread's own definitions are damaged. Its events were left out, as their names would be wrong.")};
static const SlProblemKind missing_definitions = {
    "missing_local_definitions",
    N_("A thread's own definitions are missing while others have them. Its names and clock may be wrong.")};

typedef struct {
  const SlOtf2Archive *archive;
  OTF2_EvtReaderCallbacks *time_callbacks, *counter_callbacks, *thread_callbacks;
  guint32 *source_names; /* By location: the string id of a counter source's name. */
  gboolean has_local_definitions;
  SlTicks *first_times; /* By process. */
} Run;

/* The reading of one location. */
typedef struct {
  const Run *run;
  OTF2_Reader *reader;
  const SlOtf2Location *location;
  SlOtf2Stream *stream;
} Reading;

static SlOtf2Survey survey_location(const SlOtf2Archive *archive, const SlOtf2Location *location,
                                    gboolean events) {
  g_autofree char *path =
      g_strdup_printf("%s/%" G_GUINT64_FORMAT ".%s", archive->stem, location->id, events ? "evt" : "def");
  return sl_otf2_survey_file(path, events ? archive->event_chunk_size : archive->definition_chunk_size,
                             events);
}

static void report(const Reading *reading, const SlProblemKind *kind, const char *extension,
                   const char *loss) {
  if (reading->stream->builder)
    sl_problems_add_detailed(sl_builder_problems(reading->stream->builder), kind, 1,
                             _("process %u, %s (%llu.%s): %s"), reading->stream->process,
                             reading->location->name, (unsigned long long)reading->location->id, extension,
                             loss);
}

/* They map the location's ids to the global ones, and correct its clock. */
static gboolean read_local_definitions(const Reading *reading) {
  SlOtf2Survey survey = survey_location(reading->run->archive, reading->location, FALSE);
  if (survey.failure == ENOENT && reading->run->has_local_definitions)
    report(reading, &missing_definitions, "def", g_strerror(survey.failure));
  if (survey.failure == ENOENT || (survey.is_whole && !survey.has_records))
    return TRUE;
  OTF2_DefReader *definitions =
      survey.is_whole ? OTF2_Reader_GetDefReader(reading->reader, reading->location->id) : NULL;
  uint64_t count;
  gboolean is_read = definitions && OTF2_Reader_ReadAllLocalDefinitions(reading->reader, definitions,
                                                                        &count) == OTF2_SUCCESS;
  if (definitions)
    OTF2_Reader_CloseDefReader(reading->reader, definitions);
  if (!is_read)
    report(reading, &damaged_definitions, "def", _("all events are lost"));
  return is_read;
}

/* Returns how many were read. */
static guint64 read_events(const Reading *reading, const OTF2_EvtReaderCallbacks *callbacks, guint64 wanted) {
  OTF2_EvtReader *events = wanted ? OTF2_Reader_GetEvtReader(reading->reader, reading->location->id) : NULL;
  if (!events)
    return 0;
  SlJob *job = sl_import_job(reading->run->archive->import);
  OTF2_Reader_RegisterEvtCallbacks(reading->reader, events, callbacks, reading->stream);
  guint64 total = 0;
  for (gboolean has_more = TRUE; has_more && total < wanted && !sl_job_is_cancelled(job);) {
    uint64_t batch = MIN(EVENTS_PER_BATCH, wanted - total), count = 0;
    has_more =
        OTF2_Reader_ReadLocalEvents(reading->reader, events, batch, &count) == OTF2_SUCCESS && count == batch;
    sl_job_advance(job,
                   (total + count) * PROGRESS_PER_LOCATION / wanted - total * PROGRESS_PER_LOCATION / wanted);
    total += count;
  }
  OTF2_Reader_CloseEvtReader(reading->reader, events);
  return total;
}

static void report_cut(const Reading *reading, guint64 n_read) {
  guint64 declared = reading->location->n_declared_events;
  g_autofree char *loss =
      declared > n_read
          ? g_strdup_printf(_("%llu events read of %llu declared"), (unsigned long long)n_read,
                            (unsigned long long)declared)
          : g_strdup_printf(_("%llu events read; the rest is lost"), (unsigned long long)n_read);
  report(reading, &cut_events, "evt", loss);
}

static void build_location(const Reading *reading) {
  const Run *run = reading->run;
  const SlOtf2Location *location = reading->location;
  SlBuilder *builder = reading->stream->builder;
  gboolean is_thread = location->thread != SL_NONE;
  if (is_thread)
    sl_builder_begin_thread(builder, location->thread, location->name,
                            location->device == SL_NONE ? SL_THREAD_CPU : SL_THREAD_GPU_STREAM,
                            location->device);
  else
    sl_builder_begin_counter_source(
        builder, run->source_names[sl_id_map_get(run->archive->location_ids, location->id)]);

  SlOtf2Survey survey = survey_location(run->archive, location, TRUE);
  if (survey.size == 0) {
    if (location->n_declared_events > 0 || survey.failure != ENOENT)
      report(reading, &missing_events, "evt",
             survey.failure ? g_strerror(survey.failure) : _("the file is empty"));
  } else if (read_local_definitions(reading)) {
    guint64 n_read =
        read_events(reading, is_thread ? run->thread_callbacks : run->counter_callbacks, survey.n_events);
    sl_builder_count_events(builder, n_read);
    if (!survey.is_whole || n_read < survey.n_events)
      report_cut(reading, n_read);
  }
}

static void find_first_time(const Reading *reading) {
  SlTicks *first = &reading->run->first_times[reading->location->process];
  guint64 n_events = survey_location(reading->run->archive, reading->location, TRUE).n_events;
  if (read_local_definitions(reading) && read_events(reading, reading->run->time_callbacks, MIN(n_events, 1)))
    *first = MIN(*first, reading->stream->last_time);
}

/* libotf2 searches a reader's locations one by one, so a reader for all of them would cost their square. */
static void visit_locations(const Run *run, guint index, SlBuilder *builder, void (*visit)(const Reading *)) {
  const SlOtf2Archive *archive = run->archive;
  const SlOtf2Process *process = &g_array_index(archive->processes, SlOtf2Process, index);
  const SlOtf2Location *locations = (const SlOtf2Location *)archive->locations->data;
  g_autoptr(GArray) context = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GHashTable) locks = sl_id_map_new();
  for (guint i = 0; i < process->locations->len; i++) {
    g_autoptr(OTF2_Reader) reader = sl_otf2_open_reader(archive->stem);
    SlOtf2Stream stream = {.archive = archive,
                           .builder = builder,
                           .process = process->number,
                           .context = context,
                           .requested_locks = locks};
    Reading reading = {run, reader, &locations[g_array_index(process->locations, guint32, i)], &stream};
    OTF2_Reader_SelectLocation(reader, reading.location->id);
    OTF2_Reader_OpenDefFiles(reader);
    OTF2_Reader_OpenEvtFiles(reader);
    visit(&reading);
  }
}

static void build_process(SlBuilder *builder, guint index, guint worker, gpointer run) {
  visit_locations(run, index, builder, build_location);
}

static void peek_at_process(guint index, guint worker, gpointer data) {
  const Run *run = data;
  run->first_times[index] = G_MAXINT64;
  visit_locations(run, index, NULL, find_first_time);
}

static void begin_stage(const SlOtf2Archive *archive) {
  sl_job_begin_stage(sl_import_job(archive->import),
                     (guint64)archive->locations->len * PROGRESS_PER_LOCATION);
}

static gboolean find_origin(Run *run, GError **error) {
  const SlOtf2Archive *archive = run->archive;
  g_autofree SlTicks *first_times = g_new(SlTicks, archive->processes->len);
  run->first_times = first_times;
  begin_stage(archive);
  if (!sl_parallel_for(archive->processes->len, peek_at_process, run, sl_import_job(archive->import), error))
    return FALSE;
  SlTicks origin = G_MAXINT64;
  for (guint i = 0; i < archive->processes->len; i++)
    origin = MIN(origin, first_times[i]);
  sl_import_set_origin(archive->import, origin);
  return TRUE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OTF2_EvtReaderCallbacks, OTF2_EvtReaderCallbacks_Delete)

static OTF2_EvtReaderCallbacks *new_callbacks(gboolean with_counters, gboolean with_all) {
  OTF2_EvtReaderCallbacks *callbacks = OTF2_EvtReaderCallbacks_New();
  sl_otf2_listen_for_times(callbacks);
  if (with_counters)
    sl_otf2_listen_for_counters(callbacks);
  if (with_all) {
    sl_otf2_listen_for_calls(callbacks);
    sl_otf2_listen_for_messages(callbacks);
    sl_otf2_listen_for_window_use(callbacks);
    sl_otf2_listen_for_threading(callbacks);
    sl_otf2_listen_for_io(callbacks);
  }
  return callbacks;
}

static gboolean read_processes(const SlOtf2Archive *archive, GError **error) {
  g_autoptr(OTF2_EvtReaderCallbacks) for_times = new_callbacks(FALSE, FALSE);
  g_autoptr(OTF2_EvtReaderCallbacks) for_counters = new_callbacks(TRUE, FALSE);
  g_autoptr(OTF2_EvtReaderCallbacks) for_threads = new_callbacks(TRUE, TRUE);
  g_autofree guint32 *source_names = g_new0(guint32, archive->locations->len);
  Run run = {archive, for_times, for_counters, for_threads, source_names};
  for (guint i = 0; i < archive->locations->len; i++) {
    const SlOtf2Location *location = &g_array_index(archive->locations, SlOtf2Location, i);
    if (location->thread == SL_NONE)
      source_names[i] = sl_definitions_add_string(archive->definitions, location->name);
    run.has_local_definitions =
        run.has_local_definitions || survey_location(archive, location, FALSE).has_records;
  }
  if (sl_import_wants_origin(archive->import) && !find_origin(&run, error))
    return FALSE;
  begin_stage(archive);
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

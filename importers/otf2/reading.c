#include "importers/otf2/reading.h"

#include "core/i18n.h"
#include "importers/otf2/chunk-reader.h"
#include "importers/otf2/file-survey.h"
#include "importers/otf2/library-reader.h"
#include "store/trace/side-by-side.h"

#include <errno.h>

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
  const SlOtf2Location *location;
  SlBuilder *builder; /* NULL in a scan. */
  const SlOtf2Handlers *handlers;
  gpointer data;
  OTF2_Reader *reader; /* NULL until it is needed. */
  SlOtf2Corrections *corrections;
  guint64 n_wanted, progress;
} Reading;

static char *file_path(const SlOtf2Archive *archive, const SlOtf2Location *location, gboolean events) {
  return g_strdup_printf("%s/%" G_GUINT64_FORMAT ".%s", archive->stem, location->id, events ? "evt" : "def");
}

static SlOtf2Survey survey_location(const SlOtf2Archive *archive, const SlOtf2Location *location,
                                    gboolean events) {
  g_autofree char *path = file_path(archive, location, events);
  return sl_otf2_survey_file(path, events ? archive->event_chunk_size : archive->definition_chunk_size,
                             events);
}

static void report(const Reading *reading, const SlProblemKind *kind, const char *extension,
                   const char *loss) {
  if (reading->builder)
    sl_problems_add_detailed(
        sl_builder_problems(reading->builder), kind, 1, _("process %u, %s (%llu.%s): %s"),
        g_array_index(reading->archive->processes, SlOtf2Process, reading->location->process).number,
        reading->location->name, (unsigned long long)reading->location->id, extension, loss);
}

/* libotf2 searches a reader's locations one by one, so a reader for all of them would cost their square. */
static OTF2_Reader *own_reader(Reading *reading) {
  if (!reading->reader) {
    reading->reader = sl_otf2_open_reader(reading->archive->stem);
    OTF2_Reader_SelectLocation(reading->reader, reading->location->id);
    OTF2_Reader_OpenDefFiles(reading->reader);
    OTF2_Reader_OpenEvtFiles(reading->reader);
  }
  return reading->reader;
}

static gboolean read_local_definitions(Reading *reading) {
  SlOtf2Survey survey = survey_location(reading->archive, reading->location, FALSE);
  if (survey.failure == ENOENT && reading->archive->has_local_definitions)
    report(reading, &missing_definitions, "def", g_strerror(survey.failure));
  if (survey.failure == ENOENT || (survey.is_whole && !survey.has_records))
    return TRUE;
  if (survey.is_whole &&
      sl_otf2_corrections_read(reading->corrections, own_reader(reading), reading->location->id))
    return TRUE;
  report(reading, &damaged_definitions, "def", _("all events are lost"));
  return FALSE;
}

static gboolean advance(guint64 n_read, gpointer data) {
  Reading *reading = data;
  SlJob *job = sl_import_job(reading->archive->import);
  guint64 progress = n_read * SL_OTF2_PROGRESS_PER_LOCATION / reading->n_wanted;
  if (reading->builder)
    sl_job_advance(job, progress - reading->progress);
  reading->progress = progress;
  return !sl_job_is_cancelled(job) && !(reading->builder && sl_builder_is_abandoned(reading->builder));
}

/* Returns how many were read. */
static guint64 read_events(Reading *reading, guint64 n_wanted) {
  if (n_wanted == 0 || sl_job_is_cancelled(sl_import_job(reading->archive->import)))
    return 0;
  reading->n_wanted = n_wanted;
  SlOtf2Order order = {reading->location->id, n_wanted, reading->handlers, reading->data, advance, reading};
  if (!reading->archive->is_decodable)
    return sl_otf2_read_with_library(own_reader(reading), &order);
  g_autofree char *path = file_path(reading->archive, reading->location, TRUE);
  return sl_otf2_read_chunks(path, reading->archive->event_chunk_size, reading->corrections, &order);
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

void sl_otf2_read_location(const SlOtf2Archive *archive, const SlOtf2Location *location, SlBuilder *builder,
                           const SlOtf2Handlers *handlers, gpointer data) {
  g_auto(SlOtf2Corrections) corrections = {0};
  Reading reading = {archive, location, builder, handlers, data, .corrections = &corrections};
  SlOtf2Survey survey = survey_location(archive, location, TRUE);
  if (survey.size == 0) {
    if (location->n_declared_events > 0 || survey.failure != ENOENT)
      report(&reading, &missing_events, "evt",
             survey.failure ? g_strerror(survey.failure) : _("the file is empty"));
  } else if (read_local_definitions(&reading)) {
    guint64 n_read = read_events(&reading, survey.n_events);
    if (builder)
      sl_builder_count_events(builder, n_read);
    if (!survey.is_whole || n_read < survey.n_events)
      report_cut(&reading, n_read);
  }
  g_clear_pointer(&reading.reader, OTF2_Reader_Close);
}

void sl_otf2_scan_location(const SlOtf2Archive *archive, const SlOtf2Location *location,
                           const SlOtf2Handlers *handlers, gpointer data) {
  if (!sl_job_is_cancelled(sl_import_job(archive->import)))
    sl_otf2_read_location(archive, location, NULL, handlers, data);
}

void sl_otf2_find_local_definitions(SlOtf2Archive *archive) {
  for (guint i = 0; i < archive->locations->len && !archive->has_local_definitions; i++)
    archive->has_local_definitions =
        survey_location(archive, &g_array_index(archive->locations, SlOtf2Location, i), FALSE).has_records;
}

#include "importers/otf2/reading.h"

#include "analysis/core/i18n.h"
#include "importers/otf2/file-survey.h"

#include <errno.h>

/* Between two looks at Cancel. */
enum { EVENTS_PER_BATCH = 1 << 16 };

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
  const OTF2_EvtReaderCallbacks *callbacks;
  gpointer data;
  OTF2_Reader *reader;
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
  if (reading->builder)
    sl_problems_add_detailed(
        sl_builder_problems(reading->builder), kind, 1, _("process %u, %s (%llu.%s): %s"),
        g_array_index(reading->archive->processes, SlOtf2Process, reading->location->process).number,
        reading->location->name, (unsigned long long)reading->location->id, extension, loss);
}

/* They map the location's ids to the global ones, and correct its clock. */
static gboolean read_local_definitions(const Reading *reading) {
  SlOtf2Survey survey = survey_location(reading->archive, reading->location, FALSE);
  if (survey.failure == ENOENT && reading->archive->has_local_definitions)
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
static guint64 read_events(const Reading *reading, guint64 wanted) {
  OTF2_EvtReader *events = wanted ? OTF2_Reader_GetEvtReader(reading->reader, reading->location->id) : NULL;
  if (!events)
    return 0;
  SlJob *job = sl_import_job(reading->archive->import);
  OTF2_Reader_RegisterEvtCallbacks(reading->reader, events, reading->callbacks, reading->data);
  guint64 total = 0;
  for (gboolean has_more = TRUE; has_more && total < wanted && !sl_job_is_cancelled(job);) {
    uint64_t batch = MIN(EVENTS_PER_BATCH, wanted - total), count = 0;
    has_more =
        OTF2_Reader_ReadLocalEvents(reading->reader, events, batch, &count) == OTF2_SUCCESS && count == batch;
    if (reading->builder)
      sl_job_advance(job, (total + count) * SL_OTF2_PROGRESS_PER_LOCATION / wanted -
                              total * SL_OTF2_PROGRESS_PER_LOCATION / wanted);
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

/* libotf2 searches a reader's locations one by one, so a reader for all of them would cost their square. */
void sl_otf2_read_location(const SlOtf2Archive *archive, const SlOtf2Location *location, SlBuilder *builder,
                           const OTF2_EvtReaderCallbacks *callbacks, gpointer data) {
  g_autoptr(OTF2_Reader) reader = sl_otf2_open_reader(archive->stem);
  Reading reading = {archive, location, builder, callbacks, data, reader};
  OTF2_Reader_SelectLocation(reader, location->id);
  OTF2_Reader_OpenDefFiles(reader);
  OTF2_Reader_OpenEvtFiles(reader);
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
}

void sl_otf2_scan_location(const SlOtf2Archive *archive, const SlOtf2Location *location,
                           const OTF2_EvtReaderCallbacks *callbacks, gpointer data) {
  if (!sl_job_is_cancelled(sl_import_job(archive->import)))
    sl_otf2_read_location(archive, location, NULL, callbacks, data);
}

void sl_otf2_find_local_definitions(SlOtf2Archive *archive) {
  for (guint i = 0; i < archive->locations->len && !archive->has_local_definitions; i++)
    archive->has_local_definitions =
        survey_location(archive, &g_array_index(archive->locations, SlOtf2Location, i), FALSE).has_records;
}

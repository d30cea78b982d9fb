/* What CUDA's synchronising calls wait for. */
#include "importers/nsys/report.h"

#include "core/i18n.h"
#include "core/order.h"

static const SlProblemKind event_not_recorded = {
    "event_not_recorded",
    N_("A call waits for a CUDA event whose stream the report does not tell, so that wait "
       "orders nothing. Record with --cuda-event-trace=true.")};

enum { WAITS_FOR_EVENT = 1, STREAM_WAITS_FOR_EVENT, WAITS_FOR_STREAM, WAITS_FOR_CONTEXT };
enum { CORRELATION, EVENT, OWNER = SL_NSYS_OWNER, STREAM, KIND };

/* An event is put on a stream. */
typedef struct {
  const SlNsysProcess *process;
  gint64 event, correlation, stream;
} Recording;

static Recording read_row(SlNsysReport *report) {
  SlDatabase *database = report->database;
  return (Recording){sl_nsys_process(report), sl_database_integer(database, EVENT, -1),
                     sl_database_integer(database, CORRELATION, 0),
                     sl_database_integer(database, STREAM, -1)};
}

static int compare_recordings(gconstpointer a, gconstpointer b) {
  const Recording *one = a, *other = b;
  if (one->process != other->process)
    return SL_COMPARE((guintptr)one->process, (guintptr)other->process);
  return one->event != other->event ? SL_COMPARE(one->event, other->event)
                                    : SL_COMPARE(one->correlation, other->correlation);
}

/* Correlations count a process's calls, so the last one below the wait's is the event's latest recording. */
static const Recording *find_recording(const GArray *recordings, const Recording *wait) {
  const Recording *all = (const Recording *)recordings->data;
  guint after = SL_FIRST_WHERE(i, 0, recordings->len, compare_recordings(&all[i], wait) >= 0);
  return after > 0 && all[after - 1].process == wait->process && all[after - 1].event == wait->event
             ? &all[after - 1]
             : NULL;
}

/* Streams are found by their id alone: these tables may name another device than the stream's. */
static void add_wait(SlNsysReport *report, const GArray *recordings) {
  Recording wait = read_row(report);
  gint64 kind = sl_database_integer(report->database, KIND, 0);
  if (kind < WAITS_FOR_EVENT || kind > WAITS_FOR_CONTEXT ||
      sl_id_table_lookup(wait.process->queries, wait.correlation))
    return;
  SlLocation *stream = sl_id_table_lookup(wait.process->streams, wait.stream);
  SlDeviceSync sync = {(guint64)wait.correlation, kind <= STREAM_WAITS_FOR_EVENT,
                       .waiting_stream = kind == STREAM_WAITS_FOR_EVENT ? stream : NULL,
                       .awaited_stream = kind == WAITS_FOR_STREAM ? stream : NULL};
  if (sync.has_event) {
    const Recording *recording = find_recording(recordings, &wait);
    sl_problems_add(sl_import_problems(sl_unordered_import(report->whole->run)), &event_not_recorded,
                    !recording);
    sync.event_record = recording ? (guint64)recording->correlation : 0;
    sync.awaited_stream = recording ? sl_id_table_lookup(wait.process->streams, recording->stream) : NULL;
  }
  if (kind == WAITS_FOR_CONTEXT || (sync.awaited_stream && (kind != STREAM_WAITS_FOR_EVENT || stream)))
    sl_draft_device_sync(wait.process->draft, &sync);
}

void sl_nsys_read_synchronisation(SlNsysReport *report) {
  /* A second export of one session repeats these. */
  if (report->session != report->index && !report->has_traced_process)
    return;
  static const char columns[] = "correlationId eventId globalPid streamId syncType";
  g_autoptr(GArray) recordings = g_array_new(FALSE, FALSE, sizeof(Recording));
  for (sl_database_scan(report->database, "CUPTI_ACTIVITY_KIND_CUDA_EVENT", columns);
       sl_database_next(report->database);) {
    Recording recording = read_row(report);
    g_array_append_val(recordings, recording);
  }
  g_array_sort(recordings, compare_recordings);
  for (sl_database_scan(report->database, "CUPTI_ACTIVITY_KIND_SYNCHRONIZATION", columns);
       sl_database_next(report->database);)
    add_wait(report, recordings);
}

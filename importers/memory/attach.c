#include "importers/memory/attach.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/attaching.h"
#include "importers/memory/recording.h"
#include "store/trace/added-records.h"

static const SlProblemKind origin_guessed = {
    "attachment_origin_guessed",
    N_("The attached times are not on the trace's clock, so their origin was guessed. Call paths, iterations "
       "and objects are only as right as that guess; set it with --attach-origin and --attach-offset.")};
static const SlProblemKind threads_guessed = {
    "attachment_threads_guessed",
    N_("The attached samples do not tell the trace's threads apart, so they were given to its threads in "
       "order. Their call paths may be wrong; add a “thread” column that counts from 0.")};
static const SlProblemKind fewer_processes = {
    "attachment_processes_guessed",
    N_("The attached files have no ranks, and not as many processes as the trace. They were given to its "
       "first processes; add a “rank” column if that is wrong.")};

typedef struct {
  SlTicks from, to; /* One moment on the files' clock, and on the trace's. */
  guint64 ticks, per_stamps;
  SlRange run; /* First to last event, also where only a part is loaded. */
} Clock;

static SlTicks convert(const Clock *clock, SlTicks time) {
  if (time == SL_NO_TIME)
    return time;
  __int128 ticks = clock->to + ((__int128)time - clock->from) * clock->ticks / clock->per_stamps;
  return (SlTicks)CLAMP(ticks, G_MININT64 / 2, G_MAXINT64 / 2);
}

static gboolean is_in_run(const Clock *clock, SlTicks time) {
  return time == SL_NO_TIME || (time >= clock->run.from && time <= clock->run.to);
}

static Clock clock_from(Clock clock, SlAttachOrigin origin, SlTicks first_stamp, SlTicks offset) {
  clock.from = origin == SL_ORIGIN_FIRST ? first_stamp : 0;
  clock.to = (origin == SL_ORIGIN_CLOCK ? 0 : clock.run.from) + offset;
  return clock;
}

static gboolean overlaps_run(Clock clock, SlRange stamps) {
  return convert(&clock, stamps.from) <= clock.run.to && convert(&clock, stamps.to) >= clock.run.from;
}

/* The offset may be what brings the stamps into the run, but a wrong one must not change the origin. */
static SlAttachOrigin guess_origin(Clock plain, SlRange stamps, SlTicks offset) {
  SlAttachOrigin origin = SL_ORIGIN_CLOCK;
  while (origin < SL_ORIGIN_FIRST && stamps.from <= stamps.to &&
         !overlaps_run(clock_from(plain, origin, stamps.from, 0), stamps) &&
         !overlaps_run(clock_from(plain, origin, stamps.from, offset), stamps))
    origin++;
  return origin;
}

/* Stamps without a unit are taken for the trace's ticks. */
static gboolean set_clock(const SlTrace *trace, SlRecording *recording, Clock *clock, GError **error) {
  guint64 rate = trace->definitions->ticks_per_second;
  SlTicks offset;
  if (recording->timed_file && !rate)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("The times of %s have a unit, but those of %s have none."),
                   recording->timed_file, trace->name);
  if (!sl_attach_read_offset(trace, recording->options, &offset, error))
    return FALSE;
  Clock plain = {0,
                 0,
                 recording->timed_file ? rate : 1,
                 recording->timed_file ? SL_NANOSECONDS : 1,
                 {trace->origin, trace->span.to}};
  for (guint32 i = 0; i < trace->n_threads; i++)
    sl_span_widen(&plain.run, trace->threads[i].span);
  SlRange stamps =
      recording->sample_span.from <= recording->sample_span.to ? recording->sample_span : recording->span;
  SlAttachOrigin chosen = sl_options_get_choice(recording->options, "attach-origin", sl_attach_origins);
  SlAttachOrigin origin = chosen ? chosen : guess_origin(plain, stamps, offset);
  *clock = clock_from(plain, origin, stamps.from, offset);
  if (!chosen && origin != SL_ORIGIN_CLOCK)
    sl_problems_add_detailed(sl_import_problems(recording->import), &origin_guessed, 1, "--attach-origin %s",
                             sl_attach_origins[origin].value);
  return TRUE;
}

/* The number in the trace of each recorded thread. Ids that could all be such numbers are; others, such as
 * the system's, are an order. One thread alone may have run on many processors. */
static guint32 *match_threads(const SlRecording *recording, const GArray *recorded,
                              const SlProcess *process) {
  const SlRecordedThread *threads = (const SlRecordedThread *)recorded->data;
  guint32 *numbers = g_new0(guint32, recorded->len + 1), n_threads = 0;
  while (n_threads < process->n_threads && process->threads[n_threads].kind == SL_THREAD_CPU)
    n_threads++;
  if (recorded->len == 0 || (recording->threads_are_cpus && n_threads == 1))
    return numbers;
  gboolean has_numbers = threads[recorded->len - 1].id < process->n_threads;
  for (guint i = 0; i < recorded->len; i++)
    numbers[i] = has_numbers ? threads[i].id : i;
  if (n_threads > 1 && (recording->threads_are_cpus || recording->lacks_threads ||
                        (!has_numbers && recorded->len < n_threads)))
    sl_problems_add(sl_import_problems(recording->import), &threads_guessed, 1);
  return numbers;
}

static void move_accesses(const SlRecording *recording, SlRecordedProcess *recorded, const SlProcess *process,
                          const Clock *clock) {
  SlProblems *problems = sl_import_problems(recording->import);
  g_autofree guint32 *numbers = match_threads(recording, recorded->threads, process);
  SlAccess *accesses = (SlAccess *)recorded->accesses->data;
  guint n_kept = 0, n_threadless = 0;
  for (guint i = 0; i < recorded->accesses->len; i++) {
    SlAccess access = accesses[i];
    access.time = convert(clock, access.time);
    access.thread = (guint16)numbers[access.thread];
    if (numbers[accesses[i].thread] >= MIN(process->n_threads, G_MAXUINT16))
      n_threadless++;
    else if (is_in_run(clock, access.time))
      accesses[n_kept++] = access;
  }
  sl_problems_add(problems, &sl_attachment_without_thread, n_threadless);
  sl_problems_add(problems, &sl_attachment_outside_run, recorded->accesses->len - n_kept - n_threadless);
  g_array_set_size(recorded->accesses, n_kept);
}

static SlAddedTables move_process(const SlRecording *recording, SlRecordedProcess *recorded,
                                  const SlProcess *process, const Clock *clock) {
  move_accesses(recording, recorded, process, clock);
  for (guint i = 0; i < recorded->objects->len; i++) {
    SlObject *object = &g_array_index(recorded->objects, SlObject, i);
    object->allocated = convert(clock, object->allocated);
    object->freed = convert(clock, object->freed);
  }
  for (guint i = 0; i < recorded->partition_accesses->len; i++) {
    SlPartitionAccess *access = &g_array_index(recorded->partition_accesses, SlPartitionAccess, i);
    access->time = convert(clock, access->time);
    sl_problems_add(sl_import_problems(recording->import), &sl_attachment_outside_run,
                    !is_in_run(clock, access->time));
  }
  return (SlAddedTables){{[SL_TABLE_accesses] = recorded->accesses,
                          [SL_TABLE_objects] = recorded->objects,
                          [SL_TABLE_partition_accesses] = recorded->partition_accesses}};
}

static gboolean move_processes(const SlTrace *trace, SlRecording *recording, SlAddedTables *tables,
                               GError **error) {
  SlProblems *problems = sl_import_problems(recording->import);
  Clock clock = {0};
  if (!set_clock(trace, recording, &clock, error))
    return FALSE;
  if (recording->n_unranked > 0 && recording->n_unranked < trace->n_processes && !trace->lacks_processes)
    sl_problems_add(problems, &fewer_processes, 1);
  for (guint i = 0; i < recording->processes->len; i++) {
    SlRecordedProcess *recorded = recording->processes->pdata[i];
    const SlProcess *process = sl_trace_find_process(trace, recorded->id.id);
    if (recorded->heap_sites->len > 0)
      return sl_fail(error, SL_ERROR_UNREADABLE,
                     _("A DHAT profile has no times and is of a run of its own, so it cannot be attached. "
                       "Open it alone."));
    if (process && process->n_threads > 0)
      tables[process->index] = move_process(recording, recorded, process, &clock);
    else if (!trace->lacks_processes)
      sl_problems_add(problems, &sl_attachment_without_thread,
                      (guint64)recorded->accesses->len + recorded->partition_accesses->len);
  }
  tables[0].tables[SL_TABLE_feeds] = recording->feeds;
  return TRUE;
}

SlTrace *sl_memory_attach(const SlTrace *trace, const char *const *paths, const SlOptions *options,
                          SlJob *job, GError **error) {
  g_autoptr(SlImport) import = sl_import_new(trace->name, job);
  g_autoptr(SlDefinitions) definitions = sl_definitions_copy(trace->definitions);
  g_autoptr(SlRecording) recording = sl_recording_new(import, definitions, options);
  g_autofree SlAddedTables *tables = g_new0(SlAddedTables, trace->n_processes + 1);
  if (!sl_recording_read(recording, paths, error) || !sl_recording_settle(recording, trace, error) ||
      !move_processes(trace, recording, tables, error))
    return NULL;
  return sl_trace_add_records(
      trace, &(SlAddedRecords){definitions, tables, sl_import_problems(import), recording->n_events});
}

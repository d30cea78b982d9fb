/* A function for each table of records.h, named after it. A process number needs no check: every reader
 * looks it up, since the process may be absent. */
#include "store/cache/checks.h"

/* What the ids and times of one process's records must stay within. */
typedef struct {
  SlRange span;
  const SlRecords *records;
  const SlStoredThread *thread_table;
  gsize threads, paths, regions, communicators, counters, windows, strings;
} Bounds;

static gboolean is_optional(guint32 id, gsize count) {
  return id == SL_NONE || id < count;
}

static gboolean is_time(const Bounds *in, SlTicks time) {
  return in->span.from <= time && time <= in->span.to;
}

static gboolean is_optional_time(const Bounds *in, SlTicks time) {
  return time == SL_NO_TIME || is_time(in, time);
}

static gboolean is_range(const Bounds *in, SlTicks from, SlTicks to) {
  return in->span.from <= from && from <= to && to <= in->span.to;
}

static gboolean is_call(const Bounds *in, guint32 call) {
  return call < in->records->n_calls;
}

static gboolean is_slice(guint64 first, guint64 count, gsize whole) {
  return first <= whole && count <= whole - first;
}

static gboolean check_calls(const Bounds *in, const SlCall *call) {
  return is_range(in, call->enter, call->leave) && call->local_path < in->paths && call->thread < in->threads;
}

static gboolean check_sends(const Bounds *in, const SlSend *send) {
  return is_time(in, send->time) && is_call(in, send->call) &&
         is_optional(send->completing_call, in->records->n_calls) &&
         is_optional(send->communicator, in->communicators);
}

static gboolean check_receives(const Bounds *in, const SlReceive *receive) {
  return is_time(in, receive->time) && is_time(in, receive->posted) && is_call(in, receive->call) &&
         is_call(in, receive->posting_call) && is_optional(receive->communicator, in->communicators);
}

static gboolean check_collectives(const Bounds *in, const SlCollective *collective) {
  return is_time(in, collective->begin) && is_time(in, collective->end) && is_call(in, collective->call) &&
         is_call(in, collective->starting_call) && is_optional(collective->communicator, in->communicators) &&
         is_optional(collective->window, in->windows) && collective->kind <= SL_COLLECTIVE_OTHER;
}

static gboolean check_teams(const Bounds *in, const SlTeam *team) {
  return is_optional_time(in, team->fork) && is_optional_time(in, team->join) &&
         is_optional(team->thread, in->threads) && team->local_path < in->paths;
}

static gboolean check_team_members(const Bounds *in, const SlTeamMember *member) {
  return is_range(in, member->begin, member->end) && member->team < in->records->n_teams &&
         member->thread < in->threads;
}

static gboolean check_team_barriers(const Bounds *in, const SlTeamBarrier *barrier) {
  return is_call(in, barrier->call) && barrier->team < in->records->n_teams &&
         barrier->ordinal < in->records->n_team_barriers;
}

static gboolean check_lock_holds(const Bounds *in, const SlLockHold *hold) {
  return is_time(in, hold->acquired) && is_call(in, hold->call) &&
         (hold->released == SL_NO_TIME ? hold->releasing_call == SL_NONE
                                       : is_time(in, hold->released) && is_call(in, hold->releasing_call));
}

/* The calls have been checked by now. */
static gboolean check_thread_events(const Bounds *in, const SlThreadEvent *event) {
  return is_time(in, event->time) && is_call(in, event->call) && event->kind <= SL_THREAD_JOIN &&
         in->thread_table[in->records->calls[event->call].thread].kind == SL_THREAD_CPU;
}

static gboolean check_transfers(const Bounds *in, const SlTransfer *transfer) {
  return is_time(in, transfer->time) && is_optional_time(in, transfer->completed) &&
         is_call(in, transfer->call) && is_optional(transfer->window, in->windows) &&
         transfer->kind <= SL_TRANSFER_ATOMIC;
}

static gboolean check_io_operations(const Bounds *in, const SlIoOperation *operation) {
  return is_time(in, operation->begin) && is_optional_time(in, operation->end) &&
         is_call(in, operation->call) && is_optional(operation->file, in->strings) &&
         operation->kind <= SL_IO_FLUSH;
}

static gboolean check_allocations(const Bounds *in, const SlAllocation *allocation) {
  return is_time(in, allocation->allocated) && is_optional_time(in, allocation->freed) &&
         allocation->local_path < in->paths && allocation->thread < in->threads;
}

static gboolean check_stack_samples(const Bounds *in, const SlStackSample *sample) {
  return is_time(in, sample->time) && sample->local_path < in->paths && sample->thread < in->threads &&
         is_optional(sample->file, in->strings);
}

static gboolean check_event_samples(const Bounds *in, const SlEventSample *sample) {
  return is_time(in, sample->time) && sample->thread < in->threads && sample->function < in->strings &&
         sample->activity < SL_N_ACTIVITIES && is_optional(sample->event, in->strings) &&
         is_optional(sample->file, in->strings);
}

static gboolean check_counter_values(const Bounds *in, const SlCounterValue *value) {
  return is_time(in, value->time);
}

static gboolean check_counter_series(const Bounds *in, const SlCounterSeries *series) {
  if (!is_slice(series->first, series->count, in->records->n_counter_values) || series->count == 0)
    return FALSE;
  const SlCounterValue *values = in->records->counter_values + series->first;
  for (guint64 i = 1; i < series->count; i++)
    if (values[i].time < values[i - 1].time)
      return FALSE;
  return series->counter < in->counters && is_optional(series->source, in->strings) &&
         (series->thread == SL_NONE ? series->source != SL_NONE : series->thread < in->threads);
}

static gboolean check_accesses(const Bounds *in, const SlAccess *access) {
  return is_optional_time(in, access->time) && is_optional(access->variable, in->strings) &&
         is_optional((guint32)access->file, in->strings) && access->level < SL_N_LEVELS &&
         access->thread < in->threads;
}

static gboolean check_objects(const Bounds *in, const SlObject *object) {
  return is_optional_time(in, object->allocated) && is_optional_time(in, object->freed) &&
         object->name < in->strings && object->kind <= SL_OBJECT_FIELD;
}

static gboolean check_heap_sites(const Bounds *in, const SlHeapSite *site) {
  return site->callpath < in->strings && site->frames < in->strings && is_optional(site->file, in->strings);
}

static gboolean check_partition_accesses(const Bounds *in, const SlPartitionAccess *access) {
  return is_optional_time(in, access->time) && access->variable < in->strings &&
         is_optional(access->file, in->strings);
}

static gboolean check_feeds(const Bounds *in, const SlFeed *feed) {
  return feed->variable < in->strings && is_optional(feed->dependency, in->strings) &&
         is_optional(feed->file, in->strings) && (feed->dependency != SL_NONE || feed->file != SL_NONE);
}

static gboolean check_launches(const Bounds *in, const SlLaunch *launch) {
  return is_range(in, launch->call.from, launch->call.to) &&
         is_range(in, launch->work.from, launch->work.to) && launch->thread < in->threads &&
         launch->stream < in->threads && launch->call_region < in->regions &&
         launch->work_region < in->regions;
}

static gboolean check_window_syncs(const Bounds *in, const SlWindowSync *sync) {
  return is_call(in, sync->call) && is_optional(sync->window, in->windows) && sync->kind <= SL_WINDOW_UNLOCK;
}

static gboolean check_task_events(const Bounds *in, const SlTaskEvent *event) {
  return is_time(in, event->time) && event->thread < in->threads && event->kind <= SL_TASK_COMPLETE;
}

static gboolean check_device_waits(const Bounds *in, const SlDeviceWait *wait) {
  return is_range(in, wait->call.from, wait->call.to) && is_time(in, wait->launched_by) &&
         wait->thread < in->threads && is_optional(wait->waiting_stream, in->threads) &&
         is_optional(wait->awaited_stream, in->threads);
}

static gboolean check_arguments(const Bounds *in, const SlArgument *argument) {
  return argument->name < in->strings && argument->type <= SL_ARGUMENT_TEXT &&
         (argument->type != SL_ARGUMENT_TEXT || argument->value.text < in->strings);
}

static gboolean check_argument_lists(const Bounds *in, const SlArgumentList *list) {
  return list->thread < in->threads && list->region < in->regions &&
         is_slice(list->first, list->count, in->records->n_arguments);
}

static gboolean check_call_sites(const Bounds *in, const SlCallSite *site) {
  return is_optional(site->file, in->strings) &&
         is_optional(site->caller, (gsize)(site - in->records->call_sites));
}

static gboolean check_sample_sites(const Bounds *in, const SlSampleSite *site) {
  return site->sample < in->records->n_stack_samples && site->site < in->records->n_call_sites;
}

#define DEFINE_TABLE_CHECK(Type, name)                      \
  static gboolean check_all_##name(const Bounds *bounds) {  \
    for (gsize i = 0; i < bounds->records->n_##name; i++)   \
      if (!check_##name(bounds, &bounds->records->name[i])) \
        return FALSE;                                       \
    return TRUE;                                            \
  }
SL_RECORD_TABLES(DEFINE_TABLE_CHECK)

gboolean sl_check_records(const SlProcessStore *store, const SlDefinitions *definitions) {
#define LIST_TABLE_CHECK(Type, name) check_all_##name,
  static gboolean (*const checks[])(const Bounds *) = {SL_RECORD_TABLES(LIST_TABLE_CHECK)};
  g_autoptr(SlScratch) scratch = sl_scratch_new(NULL);
  SlRecords records = store->records;
  if (!sl_process_store_unpack(store, scratch, &records))
    return FALSE;
  const Bounds bounds = {.span = store->facts.span,
                         .records = &records,
                         .thread_table = store->threads,
                         .threads = store->n_threads,
                         .paths = store->n_paths,
                         .regions = definitions->regions->len,
                         .communicators = definitions->communicators->len,
                         .counters = definitions->counters->len,
                         .windows = definitions->windows->len,
                         .strings = definitions->strings->len};
  for (gsize table = 0; table < G_N_ELEMENTS(checks); table++)
    if (!checks[table](&bounds))
      return FALSE;
  return TRUE;
}

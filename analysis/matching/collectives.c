/* Gathers the k-th collective of each member of a communicator into one instance. */
#include "analysis/matching/alignment.h"
#include "analysis/matching/matching-private.h"
#include "analysis/matching/queues.h"
#include "core/i18n.h"
#include "core/parallel.h"

static const SlProblemKind unmatched_collective = {
    "unmatched_collective",
    N_("A collective operation lacks the record of some member, or its members disagree "
       "on what it is. It is left out of the waits.")};

typedef struct {
  guint32 count;
  SlTicks largest;
} ClockErrors;

typedef struct {
  const SlTrace *trace;
  SlMatching *matching;
  const SlQueues *queues;
  GArray *instances;
  guint32 *seen_in; /* For each process, the last series that has it as a member. */
  guint32 n_series;
  ClockErrors *clock_errors; /* For each instance. */
} Gathering;

/* One member's collectives on a communicator or window. */
typedef struct {
  guint32 process;
  SlQueue queue;
} Member;

const SlCommunicator *sl_shared_communicator(const SlTrace *trace, guint32 communicator, guint32 window) {
  const SlDefinitions *definitions = trace->definitions;
  if (communicator >= definitions->communicators->len ||
      (window < definitions->windows->len &&
       g_array_index(definitions->windows, SlRmaWindow, window).is_device_memory))
    return NULL;
  const SlCommunicator *found = &g_array_index(definitions->communicators, SlCommunicator, communicator);
  return found->n_members > 1 ? found : NULL;
}

static const SlCommunicator *shared_communicator(const SlTrace *trace, SlQueueKey key) {
  return sl_shared_communicator(trace, key.communicator, key.tag);
}

/* Empty if a member is absent or has recorded nothing. */
static GArray *find_members(Gathering *gathering, const SlCommunicator *communicator, SlQueueKey key) {
  GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
  gathering->n_series++;
  for (guint32 rank = 0; rank < communicator->n_members; rank++) {
    const SlProcess *process = sl_trace_find_process(gathering->trace, communicator->members[rank]);
    const SlQueue *queue = process ? sl_queues_find(&gathering->queues[process->index], key) : NULL;
    if (!queue)
      return g_array_set_size(members, 0);
    if (gathering->seen_in[process->index] != gathering->n_series)
      g_array_append_vals(members, &(Member){process->index, *queue}, 1);
    gathering->seen_in[process->index] = gathering->n_series;
  }
  return members;
}

static const SlCollective *member_record(const SlTrace *trace, const Member *member, guint32 position) {
  return sl_trace_collective(trace, (SlRecordRef){member->process, member->queue.records[position]});
}

/* Once the members disagree, one of them lacks a record, and all later instances would be shifted. */
static guint32 count_whole_instances(const SlTrace *trace, const Member *members, guint32 n_members) {
  guint32 count = members[0].queue.length;
  for (guint32 rank = 1; rank < n_members; rank++) {
    count = MIN(count, members[rank].queue.length);
    for (guint32 i = 0; i < count; i++)
      if (member_record(trace, &members[rank], i)->kind != member_record(trace, &members[0], i)->kind)
        count = i;
  }
  return count;
}

/* The first barriers and all-to-alls of each member. */
typedef struct {
  const SlTrace *trace;
  const Member *members;
  guint32 (*positions)[SL_MOST_ALIGNED];
} Anchors;

static SlRange anchor_range(guint32 rank, guint32 position, gconstpointer data) {
  const Anchors *anchors = data;
  const SlCollective *record =
      member_record(anchors->trace, &anchors->members[rank], anchors->positions[rank][position]);
  return (SlRange){record->begin, record->end};
}

/* Leaves out what only some members have of the time before the trace starts for all. */
static void align_members(const SlTrace *trace, Member *members, guint32 n_members) {
  g_autofree guint32 *lengths = g_new0(guint32, n_members), *skips = g_new(guint32, n_members);
  g_autofree gpointer storage = g_new(guint32, (gsize)n_members * SL_MOST_ALIGNED);
  Anchors anchors = {trace, members, storage};
  for (guint32 rank = 0; rank < n_members; rank++)
    for (guint32 i = 0; i < members[rank].queue.length && lengths[rank] < SL_MOST_ALIGNED; i++)
      if (member_record(trace, &members[rank], i)->kind <= SL_COLLECTIVE_ALL_TO_ALL)
        anchors.positions[rank][lengths[rank]++] = i;
  sl_align_series(&(SlSeries){n_members, lengths, anchor_range, &anchors}, skips);
  guint32 n_shared = G_MAXUINT32; /* Before the first anchor. */
  for (guint32 rank = 0; rank < n_members; rank++) {
    if (skips[rank] == lengths[rank])
      return;
    n_shared = MIN(n_shared, anchors.positions[rank][skips[rank]]);
  }
  for (guint32 rank = 0; rank < n_members; rank++) {
    guint32 n_left_out = anchors.positions[rank][skips[rank]] - n_shared;
    members[rank].queue.records += n_left_out;
    members[rank].queue.length -= n_left_out;
  }
}

static void add_instances(Gathering *gathering, Member *members, guint32 n_members) {
  SlMatching *matching = gathering->matching;
  if (!matching->all_init)
    align_members(gathering->trace, members, n_members);
  guint32 count = count_whole_instances(gathering->trace, members, n_members);
  SlRecordRef *records = sl_matching_allocate(matching, (gsize)count * n_members, sizeof(SlRecordRef));
  for (guint32 i = 0; i < count; i++, records += n_members) {
    for (guint32 rank = 0; rank < n_members; rank++) {
      records[rank] = (SlRecordRef){members[rank].process, members[rank].queue.records[i]};
      matching->processes[records[rank].process].instance_of_collective[records[rank].index] =
          gathering->instances->len;
    }
    SlInstance instance = {.members = records,
                           .n_members = n_members,
                           .kind = member_record(gathering->trace, members, i)->kind};
    g_array_append_val(gathering->instances, instance);
  }
}

/* A series of instances is made when its first member's turn comes. */
static void gather_process(Gathering *gathering, const SlProcess *process) {
  const SlQueues *queues = &gathering->queues[process->index];
  for (guint32 i = 0; i < queues->n_queues; i++) {
    const SlCommunicator *communicator = shared_communicator(gathering->trace, queues->queues[i].key);
    if (!communicator || communicator->members[0] != process->number)
      continue;
    g_autoptr(GArray) members = find_members(gathering, communicator, queues->queues[i].key);
    if (members->len > 0)
      add_instances(gathering, (Member *)members->data, members->len);
  }
}

static void report_process(const Gathering *gathering, const SlProcess *process) {
  const SlQueues *queues = &gathering->queues[process->index];
  const guint32 *instances = gathering->matching->processes[process->index].instance_of_collective;
  guint64 count = 0;
  for (const SlQueue *queue = queues->queues; queue != queues->queues + queues->n_queues; queue++)
    for (guint32 i = 0; i < queue->length && shared_communicator(gathering->trace, queue->key); i++)
      count += instances[queue->records[i]] == SL_NONE;
  sl_problems_add_detailed(gathering->matching->problems, &unmatched_collective, count, _("process %u"),
                           process->number);
}

static gboolean all_overlap(const SlTrace *trace, const SlInstance *instance) {
  SlRange shared = SL_ALL_TIME;
  for (guint32 rank = 0; rank < instance->n_members; rank++) {
    SlRecordRef member = instance->members[rank];
    shared = sl_range_intersect(shared, (SlRange){sl_collective_start(trace, member)->enter,
                                                  sl_trace_collective(trace, member)->end});
  }
  return shared.from <= shared.to;
}

static SlTicks later_supply(const SlTrace *trace, const SlInstance *instance, SlTicks last,
                            SlRecordRef member) {
  return sl_instance_supplies(trace, instance, member) ? MAX(last, sl_collective_start(trace, member)->enter)
                                                       : last;
}

/* A member that ends before one that it cannot do without has started is a clock error. */
static void review_instance(guint index, guint worker, gpointer data) {
  const Gathering *gathering = data;
  const SlTrace *trace = gathering->trace;
  SlInstance *instance = &gathering->matching->instances[index];
  instance->all_overlap = all_overlap(trace, instance);

  SlTicks last = SL_NO_TIME;
  gboolean is_scan = instance->kind == SL_COLLECTIVE_SCAN;
  for (guint32 rank = 0; !is_scan && rank < instance->n_members; rank++)
    last = later_supply(trace, instance, last, instance->members[rank]);
  for (guint32 rank = 0; rank < instance->n_members; rank++) {
    SlRecordRef member = instance->members[rank];
    SlTicks end = sl_trace_collective(trace, member)->end;
    ClockErrors *errors = &gathering->clock_errors[index];
    if (end < last && sl_instance_needs(trace, instance, member))
      *errors = (ClockErrors){errors->count + 1, MAX(errors->largest, last - end)};
    if (is_scan)
      last = later_supply(trace, instance, last, member);
  }
}

gboolean sl_match_collectives(const SlTrace *trace, SlMatching *matching, SlJob *job, GError **error) {
  SlQueues *queues = sl_queues_new(trace, SL_QUEUES_OF_COLLECTIVES, job, error);
  if (!queues)
    return FALSE;
  g_autofree guint32 *seen_in = g_new0(guint32, trace->n_processes);
  Gathering gathering = {trace, matching, queues, g_array_new(FALSE, FALSE, sizeof(SlInstance)), seen_in};
  for (guint32 i = 0; i < trace->n_processes; i++)
    gather_process(&gathering, &trace->processes[i]);
  for (guint32 i = 0; i < trace->n_processes; i++)
    report_process(&gathering, &trace->processes[i]);
  sl_queues_free(trace, queues);
  matching->n_instances = gathering.instances->len;
  matching->instances = (SlInstance *)g_array_free(gathering.instances, FALSE);

  g_autofree ClockErrors *clock_errors = gathering.clock_errors = g_new0(ClockErrors, matching->n_instances);
  if (!sl_parallel_for(matching->n_instances, review_instance, &gathering, job, error))
    return FALSE;
  for (guint32 i = 0; i < matching->n_instances; i++) {
    matching->n_clock_errors += clock_errors[i].count;
    matching->skew = MAX(matching->skew, clock_errors[i].largest);
  }
  return TRUE;
}

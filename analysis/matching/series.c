#include "analysis/matching/series.h"

#include "analysis/matching/alignment.h"
#include "core/error.h"
#include "core/i18n.h"

typedef struct {
  const SlTrace *trace;
  SlAllSeries *all;
  gboolean all_init;
  guint32 *seen_in; /* For each process, the last search that has found it. */
  guint32 n_series;
} Gathering;

const SlCommunicator *sl_shared_communicator(const SlTrace *trace, guint32 communicator, guint32 window) {
  const SlDefinitions *definitions = trace->definitions;
  if (communicator >= definitions->communicators->len ||
      (window < definitions->windows->len &&
       g_array_index(definitions->windows, SlRmaWindow, window).is_device_memory))
    return NULL;
  const SlCommunicator *found = &g_array_index(definitions->communicators, SlCommunicator, communicator);
  return found->n_members > 1 ? found : NULL;
}

/* Empty if a member is absent or has recorded nothing. */
static GArray *find_members(Gathering *gathering, const SlCommunicator *communicator, SlQueueKey key) {
  GArray *members = g_array_new(FALSE, FALSE, sizeof(SlSeriesMember));
  gathering->n_series++;
  for (guint32 rank = 0; rank < communicator->n_members; rank++) {
    const SlProcess *process = sl_trace_find_process(gathering->trace, communicator->members[rank]);
    const SlQueue *queue = process ? sl_queues_find(gathering->all->queues, process, key) : NULL;
    if (!queue)
      return g_array_set_size(members, 0);
    if (gathering->seen_in[process->index] != gathering->n_series)
      g_array_append_vals(members, &(SlSeriesMember){process->index, *queue}, 1);
    gathering->seen_in[process->index] = gathering->n_series;
  }
  return members;
}

static const SlCollective *member_record(const SlTrace *trace, const SlSeriesMember *member,
                                         guint32 position) {
  return sl_trace_collective(trace, (SlRecordRef){member->process, member->queue.records[position]});
}

/* Once the members disagree, one of them lacks a record, and all later instances would be shifted. */
static guint32 count_whole_instances(const SlTrace *trace, const SlSeriesMember *members, guint32 n_members) {
  guint32 count = members[0].queue.length;
  for (guint32 rank = 1; rank < n_members; rank++) {
    count = MIN(count, members[rank].queue.length);
    if (members[rank].queue.digest && members[rank].queue.digest == members[0].queue.digest &&
        members[rank].queue.length == members[0].queue.length)
      continue;
    for (guint32 i = 0; i < count; i++)
      if (member_record(trace, &members[rank], i)->kind != member_record(trace, &members[0], i)->kind)
        count = i;
  }
  return count;
}

/* The first barriers and all-to-alls of each member. */
typedef struct {
  const SlTrace *trace;
  const SlSeriesMember *members;
  guint32 (*positions)[SL_MOST_ALIGNED];
} Anchors;

static SlRange anchor_range(guint32 rank, guint32 position, gconstpointer data) {
  const Anchors *anchors = data;
  const SlCollective *record =
      member_record(anchors->trace, &anchors->members[rank], anchors->positions[rank][position]);
  return (SlRange){record->begin, record->end};
}

/* Leaves out what only some members have of the time before the trace starts for all. */
static void align_members(const SlTrace *trace, SlSeriesMember *members, guint32 n_members) {
  g_autofree guint32 *lengths = g_new0(guint32, n_members), *skips = g_new(guint32, n_members);
  g_autofree gpointer storage = g_new(guint32, (gsize)n_members * SL_MOST_ALIGNED);
  Anchors anchors = {trace, members, storage};
  for (guint32 rank = 0; rank < n_members; rank++)
    for (guint32 i = 0; i < members[rank].queue.length && lengths[rank] < SL_MOST_ALIGNED; i++)
      if (member_record(trace, &members[rank], i)->kind <= SL_COLLECTIVE_ALL_TO_ALL)
        anchors.positions[rank][lengths[rank]++] = i;
  sl_align_series(&(SlTimedSeries){n_members, lengths, anchor_range, &anchors}, skips);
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
    if (n_left_out > 0)
      members[rank].queue.digest = 0;
  }
}

static gboolean add_series(Gathering *gathering, GArray *found) {
  SlAllSeries *all = gathering->all;
  SlSeriesMember *members = (SlSeriesMember *)found->data;
  if (!gathering->all_init)
    align_members(gathering->trace, members, found->len);
  guint32 count = count_whole_instances(gathering->trace, members, found->len);
  if (count == 0 || count > SL_MOST_INSTANCES - all->n_instances)
    return count == 0;
  for (guint32 rank = 0; rank < found->len; rank++)
    g_array_append_vals(all->seats[members[rank].process], &(SlSeat){all->series->len, rank}, 1);
  g_array_append_vals(all->series, &(SlSeriesOfRun){all->n_instances, count, g_array_ref(found)}, 1);
  all->n_instances += count;
  return TRUE;
}

/* A series is made when its first member's turn comes. */
static gboolean gather_process(Gathering *gathering, const SlProcess *process) {
  for (const SlQueue *end, *queue = sl_queues_of(gathering->all->queues, process, &end); queue != end;
       queue++) {
    const SlCommunicator *communicator =
        sl_shared_communicator(gathering->trace, queue->key.communicator, queue->key.tag);
    if (!communicator || communicator->members[0] != process->number)
      continue;
    g_autoptr(GArray) members = find_members(gathering, communicator, queue->key);
    if (members->len > 0 && !add_series(gathering, members))
      return FALSE;
  }
  return TRUE;
}

static void clear_series(gpointer series) {
  g_array_unref(((SlSeriesOfRun *)series)->members);
}

SlAllSeries *sl_all_series_new(const SlTrace *trace, const SlQueues *queues, gboolean all_init,
                               GError **error) {
  SlAllSeries *all = g_new(SlAllSeries, 1);
  *all = (SlAllSeries){queues, trace->n_processes, 0, g_array_new(FALSE, FALSE, sizeof(SlSeriesOfRun)),
                       g_new(GArray *, trace->n_processes + 1)};
  g_array_set_clear_func(all->series, clear_series);
  for (guint32 i = 0; i < trace->n_processes; i++)
    all->seats[i] = g_array_new(FALSE, FALSE, sizeof(SlSeat));
  g_autofree guint32 *seen_in = g_new0(guint32, trace->n_processes);
  Gathering gathering = {trace, all, all_init, seen_in};
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (!gather_process(&gathering, &trace->processes[i])) {
      sl_fail(error, SL_ERROR_NOT_MEASURABLE,
              _("The run has more than %d collective operations, which is the limit. Record a shorter part "
                "of it."),
              SL_MOST_INSTANCES);
      g_clear_pointer(&all, sl_all_series_free);
      break;
    }
  return all;
}

void sl_all_series_free(SlAllSeries *all) {
  for (guint32 i = 0; i < all->n_processes; i++)
    g_array_unref(all->seats[i]);
  g_free(all->seats);
  g_array_unref(all->series);
  g_free(all);
}

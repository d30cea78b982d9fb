/* Lists the members of each instance, and tells each record its instance. */
#include "analysis/matching/series.h"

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
static void count_clock_errors(const SlTrace *trace, const SlInstance *instance, SlMatchingFacts *facts) {
  SlTicks last = SL_NO_TIME;
  gboolean is_scan = instance->kind == SL_COLLECTIVE_SCAN;
  for (guint32 rank = 0; !is_scan && rank < instance->n_members; rank++)
    last = later_supply(trace, instance, last, instance->members[rank]);
  for (guint32 rank = 0; rank < instance->n_members; rank++) {
    SlRecordRef member = instance->members[rank];
    SlTicks end = sl_trace_collective(trace, member)->end;
    if (end < last && sl_instance_needs(trace, instance, member)) {
      facts->n_clock_errors++;
      facts->skew = MAX(facts->skew, last - end);
    }
    if (is_scan)
      last = later_supply(trace, instance, last, member);
  }
}

static void add_instance(const SlTrace *trace, const SlSeriesOfRun *series, guint32 position, GArray **tables,
                         SlMatchingFacts *facts) {
  guint32 first = tables[SL_MATCHED_MEMBERS]->len, count = series->members->len;
  SlRecordRef *members =
      &g_array_index(g_array_set_size(tables[SL_MATCHED_MEMBERS], first + count), SlRecordRef, first);
  for (guint32 rank = 0; rank < count; rank++) {
    const SlSeriesMember *member = &g_array_index(series->members, SlSeriesMember, rank);
    members[rank] = (SlRecordRef){member->process, member->queue.records[position]};
  }
  SlInstance instance = {members, count, sl_trace_collective(trace, members[0])->kind};
  instance.all_overlap = all_overlap(trace, &instance);
  if (!instance.all_overlap)
    count_clock_errors(trace, &instance, facts);
  g_array_append_vals(tables[SL_MATCHED_INSTANCES],
                      &(SlStoredInstance){first, count, instance.kind, instance.all_overlap}, 1);
}

static GArray *list_memberships(const SlTrace *trace, const SlAllSeries *all, const SlProcess *process,
                                SlMatchingFacts *facts) {
  GArray *memberships = sl_table_of_none(process->counts.collectives, sizeof(SlMembership));
  for (const SlQueue *end, *queue = sl_queues_of(all->queues, process, &end); queue != end; queue++)
    if (sl_shared_communicator(trace, queue->key.communicator, queue->key.tag))
      facts->n_unmatched_collectives += queue->length;
  for (guint i = 0; i < all->seats[process->index]->len; i++) {
    SlSeat seat = g_array_index(all->seats[process->index], SlSeat, i);
    const SlSeriesOfRun *series = &g_array_index(all->series, SlSeriesOfRun, seat.series);
    const guint32 *records = g_array_index(series->members, SlSeriesMember, seat.rank).queue.records;
    for (guint32 position = 0; position < series->n_instances; position++)
      g_array_index(memberships, SlMembership, records[position]) =
          (SlMembership){series->first_instance + position, seat.rank};
    facts->n_unmatched_collectives -= series->n_instances;
  }
  return memberships;
}

void sl_match_collectives(const SlTrace *trace, const SlAllSeries *all, const SlProcess *process,
                          GArray **tables, SlMatchingFacts *facts) {
  tables[SL_MATCHED_MEMBERSHIPS] = list_memberships(trace, all, process, facts);
  tables[SL_MATCHED_INSTANCES] = g_array_new(FALSE, FALSE, sizeof(SlStoredInstance));
  tables[SL_MATCHED_MEMBERS] = g_array_new(FALSE, FALSE, sizeof(SlRecordRef));
  SlSlice held = sl_run_of_instances(all->n_instances, trace->n_processes, process->index);
  const SlSeriesOfRun *series = (const SlSeriesOfRun *)all->series->data;
  guint next =
      SL_FIRST_WHERE(i, 0, all->series->len, series[i].first_instance + series[i].n_instances > held.first);
  for (guint32 id = held.first; id < held.end; id++) {
    next += id == series[next].first_instance + series[next].n_instances;
    add_instance(trace, &series[next], id - series[next].first_instance, tables, facts);
  }
}

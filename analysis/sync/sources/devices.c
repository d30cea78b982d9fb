/* GPUs: work follows its launch, the work before it on its stream, and the events that the stream waits for.
 */
#include "analysis/matching/roles.h"
#include "analysis/sync/sources/streams.h"

/* In microseconds. Work that starts later than this after its launch has waited for something. */
enum { LONGEST_LATENCY = 20 };

const SlDeviceWork *sl_last_work(const SlStreams *streams, guint32 stream, SlTicks launched_by,
                                 SlTicks ended_by) {
  const GPtrArray *list = streams->of_stream->pdata[stream];
  guint after =
      SL_FIRST_WHERE(i, 0, list->len,
                     sl_work_at(list, i)->range.to > ended_by ||
                         (sl_work_at(list, i)->is_recorded && sl_work_at(list, i)->call.from > launched_by));
  return after > 0 ? sl_work_at(list, after - 1) : NULL;
}

static SlEdge edge_of_start(const SlStreams *streams, const SlDeviceWork *work) {
  const GPtrArray *list = streams->of_stream->pdata[work->thread];
  guint place = SL_FIRST_WHERE(i, 0, list->len, sl_work_at(list, i) >= work);
  return (SlEdge){sl_moment_of_start(sl_process_thread(streams->process, work->thread), work->range),
                  .ready =
                      place > 0 ? MIN(sl_work_at(list, place - 1)->range.to, work->range.from) : SL_NO_TIME,
                  .pattern = SL_NO_PATTERN};
}

/* Many tracers record no events. Late work that starts as another stream's ends has waited for that. */
static void infer_event(const SlStreams *streams, const SlDeviceWork *work, SlEdge edge) {
  const GPtrArray *by_end = streams->by_end;
  guint after = SL_FIRST_WHERE(i, 0, by_end->len, sl_work_at(by_end, i)->range.to > work->range.from);
  SlTicks free_since = work->launcher == SL_NONE ? edge.ready : MAX(edge.ready, work->launched);
  if (after == 0 || free_since == SL_NO_TIME)
    return;
  const SlDeviceWork *other = sl_work_at(by_end, after - 1);
  SlTicks explained = other->range.to - free_since;
  if (other->thread != work->thread && explained > work->range.from - other->range.to &&
      explained > sl_trace_microseconds(streams->emitter->trace, LONGEST_LATENCY))
    sl_emit(streams->emitter, edge, sl_work_end(streams, other), SL_EDGE_INFERRED);
}

/* Communication needs its data, whether or not it is seen to wait: what its thread launched just before. */
static void infer_input(const SlStreams *streams, guint place, SlEdge edge) {
  enum { MOST_STEPS = 16 };
  const SlDeviceWork *work = sl_work_at(streams->by_launch, place);
  for (guint i = place; i-- > 0 && place - i <= MOST_STEPS;) {
    const SlDeviceWork *other = sl_work_at(streams->by_launch, i);
    if (other->launcher != work->launcher || other->device != work->device || other->thread == work->thread)
      continue;
    if (other->range.to <= work->range.from)
      sl_emit(streams->emitter, edge, sl_work_end(streams, other), SL_EDGE_INFERRED);
    return;
  }
}

static void emit_starts(const SlStreams *streams) {
  for (guint i = 0; i < streams->by_launch->len; i++) {
    const SlDeviceWork *work = sl_work_at(streams->by_launch, i);
    SlEdge edge = edge_of_start(streams, work);
    if (work->launcher != SL_NONE)
      sl_emit(streams->emitter, edge,
              sl_moment_after(sl_process_thread(streams->process, work->launcher), work->launched),
              work->is_recorded ? 0 : SL_EDGE_INFERRED);
    infer_event(streams, work, edge);
    if (work->is_communication && work->is_recorded)
      infer_input(streams, i, edge);
  }
}

static void emit_event(const SlStreams *streams, const SlDeviceWait *wait) {
  const GPtrArray *list = streams->of_stream->pdata[wait->waiting_stream];
  guint next = SL_FIRST_WHERE(i, 0, list->len, sl_work_at(list, i)->call.from >= wait->call.from);
  for (guint32 stream = 0; next < list->len && stream < streams->process->n_threads; stream++) {
    if (stream == wait->waiting_stream || (wait->awaited_stream != SL_NONE && stream != wait->awaited_stream))
      continue;
    const SlDeviceWork *work = sl_work_at(list, next),
                       *awaited = sl_last_work(streams, stream, wait->launched_by, work->range.from);
    if (awaited)
      sl_emit(streams->emitter, edge_of_start(streams, work), sl_work_end(streams, awaited), 0);
  }
}

static void emit_gap(const SlStreams *streams, const SlThread *stream, SlRange gap, SlMoment source) {
  SlEdge edge = {
      {gap.to, stream->index, SL_ORDER_ENTERING}, .ready = gap.from, .pattern = SL_PATTERN_IDLE_DEVICE};
  if (sl_range_length(gap) > 0)
    sl_emit(streams->emitter, edge, source, SL_EDGE_ONLY_SEEN);
}

/* A gap goes to the stream whose work ends it, so a device counts once. Its partner launches that work. */
static void emit_idleness(const SlStreams *streams) {
  const SlProcess *process = streams->process;
  const SlThread *host = sl_process_main_thread(streams->emitter->trace, process);
  const SlDeviceWork *work = (const SlDeviceWork *)streams->work->data;
  SlTicks busy_until = SL_NO_TIME;
  for (guint i = 0, count = streams->work->len; i < count; i++) {
    const SlThread *stream = sl_process_thread(process, work[i].thread),
                   *partner =
                       work[i].launcher == SL_NONE ? stream : sl_process_thread(process, work[i].launcher);
    if (i == 0 || work[i - 1].device != work[i].device)
      busy_until = host ? host->span.from : work[i].range.from;
    emit_gap(streams, stream, (SlRange){busy_until, work[i].range.from},
             sl_moment_after(partner, work[i].launched));
    busy_until = MAX(busy_until, work[i].range.to);
    if (host && (i + 1 == count || work[i + 1].device != work[i].device))
      emit_gap(streams, stream, (SlRange){busy_until, host->span.to}, sl_moment_after(host, host->span.to));
  }
}

static int compare_ends(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(const SlDeviceWork *const *)a)->range.to, (*(const SlDeviceWork *const *)b)->range.to);
}

static int compare_launches(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(const SlDeviceWork *const *)a)->call.from,
                    (*(const SlDeviceWork *const *)b)->call.from);
}

void sl_emit_devices(const SlEmitter *emitter, const SlProcess *process) {
  g_autoptr(GArray) work = sl_device_work(emitter->trace, process);
  if (work->len == 0)
    return;
  g_autoptr(GPtrArray) of_stream = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GPtrArray) by_end = g_ptr_array_sized_new(work->len);
  for (guint32 i = 0; i < process->n_threads; i++)
    g_ptr_array_add(of_stream, g_ptr_array_new());
  for (guint i = 0; i < work->len; i++) {
    SlDeviceWork *item = &g_array_index(work, SlDeviceWork, i);
    g_ptr_array_add(of_stream->pdata[item->thread], item);
    g_ptr_array_add(by_end, item);
  }
  g_autoptr(GPtrArray) by_launch = g_ptr_array_copy(by_end, NULL, NULL);
  g_ptr_array_sort(by_end, compare_ends);
  g_ptr_array_sort(by_launch, compare_launches);

  SlStreams streams = {emitter, process, work, of_stream, by_end, by_launch};
  for (gsize i = 0; i < process->counts.device_waits; i++)
    if (sl_process_records(process)->device_waits[i].waiting_stream != SL_NONE)
      emit_event(&streams, &sl_process_records(process)->device_waits[i]);
  emit_starts(&streams);
  emit_idleness(&streams);
  sl_emit_device_waits(&streams);
}

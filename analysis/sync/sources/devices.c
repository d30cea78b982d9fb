/* GPUs: work follows its launch, and a synchronising call follows the work. */
#include "analysis/matching/devices.h"
#include "analysis/sync/sources/sources.h"

static void emit_launches(const SlEmitter *emitter, const SlProcess *process, const SlThread *host,
                          const GArray *work) {
  g_autofree const SlDeviceWork **previous = g_new0(const SlDeviceWork *, process->n_threads + 1);
  for (guint i = 0; i < work->len; i++) {
    const SlDeviceWork *item = &g_array_index(work, SlDeviceWork, i), *before = previous[item->thread];
    SlEdge edge = {sl_moment_before(sl_process_thread(process, item->thread), item->range.from),
                   .ready = before ? MIN(before->range.to, item->range.from) : SL_NO_TIME,
                   .pattern = SL_NO_PATTERN};
    sl_emit_local(emitter, edge, sl_moment_after(host, item->launched), 0);
    previous[item->thread] = item;
  }
}

static void emit_gap(const SlEmitter *emitter, const SlThread *stream, SlRange gap, const SlThread *partner) {
  SlEdge edge = {sl_moment_before(stream, gap.to), .ready = gap.from, .pattern = SL_PATTERN_IDLE_DEVICE};
  if (sl_range_length(gap) > 0)
    sl_emit(emitter, edge, sl_moment_after(partner, gap.to), SL_EDGE_ONLY_SEEN);
}

/* A gap goes to the stream whose work ends it, so a device counts once. */
static void emit_idleness(const SlEmitter *emitter, const SlProcess *process, const SlThread *host,
                          const SlDeviceWork *work, guint count) {
  SlTicks busy_until = SL_NO_TIME;
  for (guint i = 0; i < count; i++) {
    const SlThread *stream = sl_process_thread(process, work[i].thread);
    if (i == 0 || work[i - 1].device != work[i].device)
      busy_until = host ? host->span.from : work[i].range.from;
    emit_gap(emitter, stream, (SlRange){busy_until, work[i].range.from}, host ? host : stream);
    busy_until = MAX(busy_until, work[i].range.to);
    if (host && (i + 1 == count || work[i + 1].device != work[i].device))
      emit_gap(emitter, stream, (SlRange){busy_until, host->span.to}, host);
  }
}

void sl_emit_devices(const SlEmitter *emitter, const SlProcess *process) {
  g_autoptr(GArray) work = sl_device_work(emitter->trace, process);
  g_autoptr(GArray) syncs = sl_match_device_syncs(emitter->trace, process, work);
  for (guint i = 0; i < syncs->len; i++) {
    const SlHandover *sync = &g_array_index(syncs, SlHandover, i);
    sl_emit_local(emitter, sl_edge_of_call(process, sync->call, SL_PATTERN_DEVICE_SYNC),
                  sl_moment_after(sl_process_thread(process, sync->giver), sync->given), 0);
  }
  const SlThread *host = sl_process_host(process);
  if (host)
    emit_launches(emitter, process, host, work);
  emit_idleness(emitter, process, host, (const SlDeviceWork *)work->data, work->len);
}

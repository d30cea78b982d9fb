/* Transfers and synchronisations on RMA windows. */
#include "core/id-map.h"
#include "store/trace/building/builder-private.h"

void sl_on_transfer(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  guint32 call = sl_builder_current_call(builder, time);
  SlTransfer record = {builder->lane_span.to, SL_NO_TIME,  event->bytes,  event->bytes_received, call,
                       event->window,         event->peer, event->variant};
  sl_id_map_set(builder->open_transfers, event->key, SL_APPEND(builder, transfers, record));
}

/* A transfer may complete twice, locally and then remotely. The first counts. */
void sl_on_complete_transfer(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  time = sl_builder_advance(builder, time);
  guint32 index = sl_id_map_take(builder->open_transfers, event->key);
  if (index != SL_NONE)
    SL_RECORD(builder, SlTransfer, transfers, index)->completed = time;
}

void sl_on_window_sync(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  SlWindowSync sync = {sl_builder_current_call(builder, time), event->window, event->peer, event->variant};
  g_array_append_val(SL_TABLE(builder, window_syncs), sync);
}

/* Transfers and synchronisations on RMA windows. */
#include "core/id-map.h"
#include "store/trace/building/builder-private.h"

void sl_builder_transfer(SlBuilder *builder, const SlTransfer *transfer, guint64 match) {
  SlTransfer record = *transfer;
  record.call = sl_builder_current_call(builder, transfer->time);
  record.time = builder->lane_span.to;
  record.completed = SL_NO_TIME;
  sl_id_map_set(builder->open_transfers, match, SL_APPEND(builder, transfers, record));
}

/* A transfer may complete twice, locally and then remotely. The first counts. */
void sl_builder_complete_transfer(SlBuilder *builder, SlTicks time, guint64 match) {
  time = sl_builder_advance(builder, time);
  guint32 index = sl_id_map_take(builder->open_transfers, match);
  if (index != SL_NONE)
    SL_RECORD(builder, SlTransfer, transfers, index)->completed = time;
}

void sl_builder_window_sync(SlBuilder *builder, SlTicks time, SlWindowSyncKind kind, guint32 window,
                            guint32 peer) {
  SlWindowSync sync = {sl_builder_current_call(builder, time), window, peer, kind};
  g_array_append_val(SL_TABLE(builder, window_syncs), sync);
}

/* What is measured beside the calls: transfers, I/O, counters and memory accesses. */
#include "analysis/core/i18n.h"
#include "analysis/core/id-map.h"
#include "analysis/trace/building/builder-private.h"

static const SlProblemKind unmatched_io = {
    "unmatched_io", N_("An I/O operation completes that this thread did not begin. Its bytes are left out.")};

struct SlMeasurementLog {
  GHashTable *open_transfers, *open_io;
  GPtrArray *values; /* By counter: a GArray of SlCounterValue, or NULL. */
};

static void free_values(gpointer values) {
  if (values)
    g_array_unref(values);
}

SlMeasurementLog *sl_measurement_log_new(void) {
  SlMeasurementLog *log = g_new(SlMeasurementLog, 1);
  log->open_transfers = sl_id_map_new();
  log->open_io = sl_id_map_new();
  log->values = g_ptr_array_new_with_free_func(free_values);
  return log;
}

void sl_measurement_log_free(SlMeasurementLog *log) {
  g_hash_table_unref(log->open_transfers);
  g_hash_table_unref(log->open_io);
  g_ptr_array_unref(log->values);
  g_free(log);
}

void sl_builder_transfer(SlBuilder *builder, const SlTransfer *transfer, guint64 match) {
  SlTransfer record = *transfer;
  record.call = sl_builder_current_call(builder, transfer->time);
  record.time = builder->lane_span.to;
  record.completed = SL_NO_TIME;
  sl_id_map_set(builder->measurements->open_transfers, match, SL_APPEND(builder, transfers, record));
}

/* A transfer may complete twice, locally and then remotely. The first counts. */
void sl_builder_complete_transfer(SlBuilder *builder, SlTicks time, guint64 match) {
  time = sl_builder_advance(builder, time);
  guint32 index = sl_id_map_take(builder->measurements->open_transfers, match);
  if (index != SL_NONE)
    SL_RECORD(builder, SlTransfer, transfers, index)->completed = time;
}

void sl_builder_window_sync(SlBuilder *builder, SlTicks time, SlWindowSyncKind kind, guint32 window,
                            guint32 peer) {
  SlWindowSync sync = {sl_builder_current_call(builder, time), window, peer, kind};
  g_array_append_val(SL_TABLE(builder, window_syncs), sync);
}

void sl_builder_begin_io(SlBuilder *builder, SlTicks time, SlIoKind kind, guint32 file, gboolean is_nested,
                         guint64 match) {
  guint32 call = sl_builder_current_call(builder, time);
  SlIoOperation operation = {builder->lane_span.to, SL_NO_TIME, SL_UNKNOWN_BYTES, call, file, kind,
                             (guint32)is_nested};
  sl_id_map_set(builder->measurements->open_io, match, SL_APPEND(builder, io_operations, operation));
}

void sl_builder_complete_io(SlBuilder *builder, SlTicks time, guint64 bytes, guint64 match) {
  time = sl_builder_advance(builder, time);
  guint32 index = sl_id_map_take(builder->measurements->open_io, match);
  if (index == SL_NONE) {
    sl_builder_report(builder, &unmatched_io, 1);
    return;
  }
  SlIoOperation *operation = SL_RECORD(builder, SlIoOperation, io_operations, index);
  operation->end = time;
  operation->bytes = bytes;
}

void sl_builder_counter(SlBuilder *builder, SlTicks time, guint32 counter, double value) {
  GPtrArray *values = builder->measurements->values;
  if (counter >= values->len)
    g_ptr_array_set_size(values, (int)counter + 1);
  if (!values->pdata[counter])
    values->pdata[counter] = g_array_new(FALSE, FALSE, sizeof(SlCounterValue));
  SlCounterValue reading = {sl_builder_advance(builder, time), value};
  g_array_append_val(values->pdata[counter], reading);
}

void sl_measurements_end_location(SlBuilder *builder) {
  SlMeasurementLog *log = builder->measurements;
  for (guint32 counter = 0; counter < log->values->len; counter++) {
    const GArray *values = g_ptr_array_index(log->values, counter);
    if (!values)
      continue;
    SlCounterSeries series = {SL_TABLE(builder, counter_values)->len, values->len, counter, builder->thread,
                              builder->source};
    g_array_append_val(SL_TABLE(builder, counter_series), series);
    g_array_append_vals(SL_TABLE(builder, counter_values), values->data, values->len);
  }
  g_ptr_array_set_size(log->values, 0);
  g_hash_table_remove_all(log->open_transfers);
  g_hash_table_remove_all(log->open_io);
}

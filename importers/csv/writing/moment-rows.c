/* The row of each kind of moment. */
#include "importers/csv/writing/moment-kinds.h"

#include "core/i18n.h"

#include <math.h>

void sl_sheet_add_counter_row(SlSheet *sheet, const SlProcess *process, const SlCounterSeries *series,
                              guint64 value) {
  static const SlProblemKind no_number = {"counter_not_finite",
                                          N_("A counter’s value is no number, and was not written.")};
  const SlDefinitions *definitions = sheet->trace->definitions;
  SlCounterValue reading = sl_process_records(process)->counter_values[value];
  gboolean is_gap =
      isnan(reading.value) &&
      g_array_index(definitions->counters, SlCounter, series->counter).mode == SL_COUNTER_RELATIVE;
  if (!isfinite(reading.value) && !is_gap) {
    sl_problems_add(sheet->left_out, &no_number, 1);
    return;
  }
  sl_sheet_begin_row(sheet, sl_plain_row_word(SL_ROW_COUNTER), reading.time);
  sl_sheet_put_text(sheet, SL_CELL_NAME,
                    g_array_index(definitions->counters, SlCounter, series->counter).name);
  if (is_gap)
    sl_sheet_put_text(sheet, SL_CELL_VALUE, "gap");
  else
    sl_sheet_put_real(sheet, SL_CELL_VALUE, reading.value);
  if (series->thread == SL_NONE)
    sl_sheet_put_attributes(
        sheet, (const char *[]){"source", sl_definitions_string(definitions, series->source), NULL});
  sl_sheet_end_row(sheet);
}

static void begin_event(SlSheet *sheet, const SlCsvMoment *moment, SlEventKind kind, guint32 variant) {
  sl_sheet_begin_row(sheet, sl_row_type_word(SL_ROW_EVENT, kind, variant), moment->time);
}

static void put_id_or_none(SlSheet *sheet, SlSheetCell cell, guint32 id) {
  if (id != SL_NONE)
    sl_sheet_put_number(sheet, cell, id);
}

static void put_envelope(SlSheet *sheet, guint32 peer, guint32 tag, guint32 communicator, guint64 bytes) {
  put_id_or_none(sheet, SL_CELL_PEER, peer);
  put_id_or_none(sheet, SL_CELL_TAG, tag);
  put_id_or_none(sheet, SL_CELL_COMMUNICATOR, communicator);
  sl_sheet_put_number(sheet, SL_CELL_BYTES, bytes);
}

/* Sends, receives and collectives share the requests of their process. */
static void put_request(SlSheet *sheet, const SlCsvMoment *moment, Kind start) {
  sl_sheet_put_number(sheet, SL_CELL_ID, (guint64)moment->record * (COLLECTIVE_STARTED + 1) + start);
}

static void write_send(SlSheet *sheet, const SlCsvMoment *moment, const SlSend *send) {
  begin_event(sheet, moment, moment->kind == SEND ? SL_EVENT_SEND : SL_EVENT_COMPLETE_SEND, 0);
  if (moment->kind == SEND)
    put_envelope(sheet, send->peer, send->tag, send->communicator, send->bytes);
  if (!send->is_blocking)
    put_request(sheet, moment, SEND);
}

static void write_receive(SlSheet *sheet, const SlCsvMoment *moment, const SlRecords *records) {
  const SlReceive *receive = &records->receives[moment->record];
  begin_event(sheet, moment, moment->kind == RECEIVE ? SL_EVENT_RECEIVE : SL_EVENT_POST, 0);
  if (moment->kind == RECEIVE)
    put_envelope(sheet, receive->peer, receive->tag, receive->communicator, receive->bytes);
  if (is_posted_apart(records, receive))
    put_request(sheet, moment, RECEIVE_POSTED);
}

static void put_window(SlSheet *sheet, guint32 id) {
  if (id == SL_NONE)
    return;
  const SlRmaWindow *window = &g_array_index(sheet->trace->definitions->windows, SlRmaWindow, id);
  sl_sheet_put_number(sheet, SL_CELL_VALUE, id);
  sl_sheet_put_attributes(sheet, (const char *[]){"window", window->name, "memory",
                                                  window->is_device_memory ? "device" : NULL, NULL});
}

static void write_collective(SlSheet *sheet, const SlCsvMoment *moment, const SlCollective *collective) {
  if (moment->kind == COLLECTIVE) {
    begin_event(sheet, moment, SL_EVENT_END_COLLECTIVE, collective->kind);
    put_envelope(sheet, collective->root, SL_NONE, collective->communicator, collective->bytes_sent);
    sl_sheet_put_number(sheet, SL_CELL_BYTES_RECEIVED, collective->bytes_received);
  } else {
    begin_event(sheet, moment, collective->is_blocking ? SL_EVENT_BEGIN_COLLECTIVE : SL_EVENT_POST, 0);
  }
  if (!collective->is_blocking)
    put_request(sheet, moment, COLLECTIVE_STARTED);
  if (moment->kind == COLLECTIVE)
    put_window(sheet, collective->window);
}

static guint32 communicator_of(const SlSheet *sheet, guint32 window) {
  return window == SL_NONE
             ? SL_NONE
             : g_array_index(sheet->trace->definitions->windows, SlRmaWindow, window).communicator;
}

static void write_transfer(SlSheet *sheet, const SlCsvMoment *moment, const SlTransfer *transfer) {
  gboolean is_start = moment->kind == TRANSFER;
  begin_event(sheet, moment, is_start ? SL_EVENT_TRANSFER : SL_EVENT_COMPLETE_TRANSFER,
              is_start ? transfer->kind : 0);
  if (is_start) {
    put_envelope(sheet, transfer->target, SL_NONE, communicator_of(sheet, transfer->window),
                 transfer->bytes_put);
    sl_sheet_put_number(sheet, SL_CELL_BYTES_RECEIVED, transfer->bytes_got);
  }
  sl_sheet_put_number(sheet, SL_CELL_ID, moment->record);
  put_window(sheet, is_start ? transfer->window : SL_NONE);
}

static void write_window_sync(SlSheet *sheet, const SlCsvMoment *moment, const SlWindowSync *sync) {
  begin_event(sheet, moment, SL_EVENT_WINDOW_SYNC, sync->kind);
  put_id_or_none(sheet, SL_CELL_PEER, sync->peer);
  put_id_or_none(sheet, SL_CELL_COMMUNICATOR, communicator_of(sheet, sync->window));
  put_window(sheet, sync->window);
}

void sl_moment_write(SlSheet *sheet, const SlProcess *process, const SlCsvMoment *moment) {
  const SlRecords *records = sl_process_records(process);
  switch ((Kind)moment->kind) {
  case SEND:
  case SEND_COMPLETED:
    write_send(sheet, moment, &records->sends[moment->record]);
    break;
  case RECEIVE_POSTED:
  case RECEIVE:
    write_receive(sheet, moment, records);
    break;
  case COLLECTIVE_STARTED:
  case COLLECTIVE:
    write_collective(sheet, moment, &records->collectives[moment->record]);
    break;
  case ACQUIRE:
  case RELEASE:
    begin_event(sheet, moment, moment->kind == ACQUIRE ? SL_EVENT_ACQUIRE : SL_EVENT_RELEASE, 0);
    sl_sheet_put_number(sheet, SL_CELL_ID, records->lock_holds[moment->record].lock);
    sl_sheet_put_number(sheet, SL_CELL_VALUE, records->lock_holds[moment->record].order);
    break;
  case THREAD_EVENT:
    begin_event(sheet, moment, SL_EVENT_THREAD, records->thread_events[moment->record].kind);
    sl_sheet_put_number(sheet, SL_CELL_ID, records->thread_events[moment->record].identity);
    break;
  case TRANSFER:
  case TRANSFER_COMPLETED:
    write_transfer(sheet, moment, &records->transfers[moment->record]);
    break;
  case WINDOW_SYNC:
    write_window_sync(sheet, moment, &records->window_syncs[moment->record]);
    break;
  case TASK_EVENT:
    begin_event(sheet, moment, SL_EVENT_TASK, records->task_events[moment->record].kind);
    sl_sheet_put_number(sheet, SL_CELL_ID, records->task_events[moment->record].task);
    break;
  case COUNTER:
    sl_sheet_add_counter_row(sheet, process, &records->counter_series[moment->record], moment->order);
    return;
  }
  sl_sheet_end_row(sheet);
}

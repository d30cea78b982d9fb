/* Point-to-point messages: each, by pair of processes, and by size. */
#include "analysis/communication/traffic.h"
#include "sql/cells.h"

static SlCell locality_cell(const SlTrace *trace, guint32 sender, guint32 receiver) {
  const SlProcess *from = sl_trace_find_process(trace, sender), *to = sl_trace_find_process(trace, receiver);
  return sl_cell_text(from && to ? sl_locality_name(sl_locality_between(trace, from, to)) : NULL);
}

static gconstpointer match(const SlSqlSource *source, GError **error) {
  return sl_sql_need_sends(source, error) ? sl_matching_get(source->trace, source->job, error) : NULL;
}

static gboolean next_message(SlSqlScan *scan) {
  if (scan->thread && sl_sql_begins(scan))
    scan->position.slice = sl_thread_sends(scan->thread, scan->starts);
  if (scan->position.slice.first >= scan->position.slice.end)
    return FALSE;
  const SlTrace *trace = scan->source->trace;
  const GArray *communicators = trace->definitions->communicators;
  guint32 index = scan->position.slice.first++;
  const SlSend *send = &sl_process_records(scan->process)->sends[index];
  guint32 path = sl_process_path(scan->process, sl_process_call(scan->process, send->call)->local_path);
  SlMessage message;
  gboolean is_matched = sl_message_of_send(trace, scan->analysis, scan->process, index, &message);
  SlRange range = {send->time, is_matched ? message.receive->time : SL_NO_TIME};
  sl_sql_yield(scan, index, send->time, SL_THREAD_CELLS(scan->thread), SL_RANGE_CELLS(trace, range),
               is_matched ? sl_cell_length(trace, range) : SL_EMPTY_CELL, SL_PATH_CELLS(trace, path),
               sl_cell_id(send->peer), sl_cell_id(is_matched ? message.receiver->number : SL_NONE),
               sl_cell_count(send->bytes), sl_cell_id(send->tag),
               sl_cell_text(send->communicator < communicators->len
                                ? g_array_index(communicators, SlCommunicator, send->communicator).name
                                : NULL));
  return TRUE;
}

const SlSqlTable sl_sql_messages = {
    "messages",
    N_("One message, from its send to its receive"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("duration_s", SECONDS),
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("receiver", ID),
                       SL_SQL_COLUMN("receiver_thread", ID),
                       SL_SQL_COLUMN("bytes", BYTES),
                       SL_SQL_COLUMN("tag", ID),
                       SL_SQL_COLUMN("communicator", TEXT),
                       {NULL}},
    match,
    .next = next_message,
};

static gboolean fill_traffic(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(GArray) links =
      sl_traffic_links(trace, source->filter, SL_TRAFFIC_BY_PROCESS, source->job, error);
  for (guint i = 0; links && i < links->len; i++) {
    const SlLink *link = &g_array_index(links, SlLink, i);
    sl_sql_add_row(rows, sl_cell_id(link->sender), sl_cell_id(link->receiver),
                   locality_cell(trace, link->sender, link->receiver), sl_cell_count(link->messages),
                   sl_cell_count(link->bytes), sl_cell_seconds(trace, (double)link->waiting));
  }
  return links != NULL;
}

const SlSqlTable sl_sql_traffic = {
    "traffic",
    N_("The messages from one process to another"),
    (const SlColumn[]){SL_SQL_COLUMN("process", ID),
                       SL_SQL_COLUMN("receiver", ID),
                       SL_SQL_COLUMN("locality", TEXT),
                       SL_SQL_COLUMN("messages", COUNT),
                       SL_SQL_COLUMN("bytes", BYTES),
                       SL_SQL_COLUMN("waiting_s", SECONDS),
                       {NULL}},
    sl_sql_need_sends,
    .fill = fill_traffic,
};

static gboolean fill_sizes(const SlSqlSource *source, gconstpointer none, SlTable *rows, GError **error) {
  SlSizeClass classes[SL_N_SIZE_CLASSES] = {0};
  if (!sl_traffic_sizes(source->trace, source->filter, classes, source->job, error))
    return FALSE;
  for (guint i = 0; i < SL_N_SIZE_CLASSES; i++)
    if (classes[i].messages > 0)
      sl_sql_add_row(rows, sl_cell_count(sl_size_class_start(i)), sl_cell_count(classes[i].messages),
                     sl_cell_count(classes[i].bytes));
  return TRUE;
}

const SlSqlTable sl_sql_message_sizes = {
    "message_sizes",
    N_("The messages from least_bytes to below twice that"),
    (const SlColumn[]){SL_SQL_COLUMN("least_bytes", BYTES),
                       SL_SQL_COLUMN("messages", COUNT),
                       SL_SQL_COLUMN("bytes", BYTES),
                       {NULL}},
    sl_sql_need_sends,
    .fill = fill_sizes,
};

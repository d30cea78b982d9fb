/* Rows that hold messages, collectives, the events of threads, and counters. */
#include "importers/csv/rows.h"

#include "core/i18n.h"
#include "importers/text/known-names.h"

#include <math.h>

static guint32 find_window(SlEventTable *table, guint32 communicator) {
  g_autofree char *name = sl_row_attribute(table, "window");
  if (!name)
    return SL_NONE;
  g_autofree char *key = g_strdup_printf("%s\n%s", name, sl_row_text(table, SL_FIELD_VALUE));
  guint32 id = GPOINTER_TO_UINT(g_hash_table_lookup(table->set->windows, key)) - 1;
  if (id == SL_NONE) {
    g_autofree char *memory = sl_row_attribute(table, "memory");
    id = sl_definitions_add_window(sl_import_definitions(sl_unordered_import(table->set->run)),
                                   &(SlRmaWindow){name, communicator, g_strcmp0(memory, "device") == 0});
    g_hash_table_insert(table->set->windows, g_steal_pointer(&key), GUINT_TO_POINTER(id + 1));
  }
  return id;
}

static gboolean read_envelope(SlEventTable *table, SlEvent *event) {
  gboolean is_message = event->kind != SL_EVENT_END_COLLECTIVE;
  gboolean has_root =
      event->variant == SL_COLLECTIVE_ONE_TO_ALL || event->variant == SL_COLLECTIVE_ALL_TO_ONE;
  SlField partner = is_message || !sl_row_has(table, SL_FIELD_ROOT) ? SL_FIELD_PEER : SL_FIELD_ROOT;
  if (event->kind == SL_EVENT_RECEIVE && sl_row_has(table, SL_FIELD_SENDER))
    partner = SL_FIELD_SENDER;
  if (table->rank == SL_NONE)
    return sl_csv_reject(
        table->csv,
        _("a message or collective needs the rank of its process; --column process=TITLE names its column"));
  if (!sl_row_number(table, partner, &event->peer) || !sl_row_number(table, SL_FIELD_TAG, &event->tag) ||
      !sl_row_bytes(table, SL_FIELD_BYTES, &event->bytes))
    return FALSE;
  if (event->peer == SL_NONE && (is_message || has_root))
    return sl_row_reject_field(table, partner);
  /* Only the members that send or receive take part in a collective's waits. */
  if (!is_message && event->variant != SL_COLLECTIVE_BARRIER && !sl_row_has(table, SL_FIELD_BYTES))
    return sl_row_reject_field(table, SL_FIELD_BYTES);
  event->bytes_received = event->bytes;
  if (!sl_row_bytes(table, SL_FIELD_BYTES_RECEIVED, &event->bytes_received))
    return FALSE;
  event->communicator =
      sl_communicators_use(table->set->communicators, sl_row_text(table, SL_FIELD_COMMUNICATOR), table->rank);
  event->window = find_window(table, event->communicator);
  return TRUE;
}

static gboolean read_window_use(SlEventTable *table, SlEvent *event) {
  if (!sl_row_number(table, SL_FIELD_PEER, &event->peer) ||
      !sl_row_bytes(table, SL_FIELD_BYTES, &event->bytes) ||
      !sl_row_bytes(table, SL_FIELD_BYTES_RECEIVED, &event->bytes_received))
    return FALSE;
  event->window =
      find_window(table, sl_communicators_use(table->set->communicators,
                                              sl_row_text(table, SL_FIELD_COMMUNICATOR), table->rank));
  return event->window != SL_NONE || sl_row_reject_field(table, SL_FIELD_ATTRIBUTES);
}

static gboolean happens_at_start(const SlEvent *event) {
  return event->kind == SL_EVENT_SEND || event->kind == SL_EVENT_POST || event->kind == SL_EVENT_RELEASE ||
         event->kind == SL_EVENT_BEGIN_COLLECTIVE || event->kind == SL_EVENT_FORK ||
         event->kind == SL_EVENT_BEGIN_TEAM || event->kind == SL_EVENT_TRANSFER;
}

gboolean sl_row_read_event(SlEventTable *table, const SlRowType *type, SlRange extent) {
  SlEvent event = {type->event, type->variant, .peer = SL_NONE};
  gboolean is_mpi = event.kind <= SL_EVENT_END_COLLECTIVE;
  event.key = sl_row_key(table, SL_FIELD_ID, is_mpi ? SL_NO_REQUEST : 0);
  gboolean has_envelope =
      event.kind == SL_EVENT_SEND || event.kind == SL_EVENT_RECEIVE || event.kind == SL_EVENT_END_COLLECTIVE;
  if (has_envelope && !read_envelope(table, &event))
    return FALSE;
  if ((event.kind == SL_EVENT_WINDOW_SYNC || event.kind == SL_EVENT_TRANSFER) &&
      !read_window_use(table, &event))
    return FALSE;
  if (is_mpi && !has_envelope && event.kind != SL_EVENT_BEGIN_COLLECTIVE && event.key == SL_NO_REQUEST)
    return sl_row_reject_field(table, SL_FIELD_ID);
  if (event.kind == SL_EVENT_ACQUIRE || event.kind == SL_EVENT_RELEASE) {
    if (!sl_row_has(table, SL_FIELD_VALUE))
      return sl_row_reject_field(table, SL_FIELD_VALUE);
    if (!sl_row_number(table, SL_FIELD_VALUE, &event.tag))
      return FALSE;
  }
  sl_location_event(table->location, happens_at_start(&event) ? extent.from : extent.to, &event);
  return TRUE;
}

gboolean sl_row_read_counter(SlEventTable *table, const char *name, SlTicks time) {
  double value = NAN;
  gboolean is_gap = table->has_escapes && strcmp(sl_row_text(table, SL_FIELD_VALUE), "gap") == 0;
  if (!is_gap && !sl_csv_real(table->csv, table->mapping.columns[SL_FIELD_VALUE], &value))
    return FALSE;
  guint32 counter = sl_unordered_counter(table->set->run,
                                         &(SlCounter){name, "", SL_COUNTER_ABSOLUTE, SL_COUNTER_UNTIL_NEXT});
  const GArray *counters = sl_import_definitions(sl_unordered_import(table->set->run))->counters;
  if (is_gap && g_array_index(counters, SlCounter, counter).mode != SL_COUNTER_RELATIVE)
    return sl_row_reject_field(table, SL_FIELD_VALUE);
  g_autofree char *source = sl_row_attribute(table, "source");
  sl_location_counter(source ? sl_draft_counter_source(table->process, source) : table->location, time,
                      counter, value);
  return TRUE;
}

static gboolean read_pipit_collective(const SlEventTable *table, SlEvent *event) {
  g_autofree char *operation = sl_row_attribute(table, "collective_op");
  if (!operation)
    return FALSE;
  const char *dot = strrchr(operation, '.');
  SlCollectiveKind kind = SL_COLLECTIVE_OTHER;
  sl_collective_named(dot ? dot + 1 : operation, &kind);
  event->variant = kind;
  event->peer = (guint32)sl_row_attribute_number(table, "root", SL_NONE);
  event->bytes = sl_row_attribute_number(table, "size_sent", 0);
  event->bytes_received = sl_row_attribute_number(table, "size_received", 0);
  return TRUE;
}

/* FALSE where the attributes lack what the record needs. */
static gboolean read_pipit_event(SlEventTable *table, SlEvent *event) {
  event->key = sl_row_attribute_number(table, "request_id", SL_NO_REQUEST);
  if (event->kind == SL_EVENT_POST || event->kind == SL_EVENT_COMPLETE_SEND || event->kind == SL_EVENT_CANCEL)
    return event->key != SL_NO_REQUEST;
  g_autofree char *communicator = sl_row_attribute(table, "communicator");
  if (!communicator || table->rank == SL_NONE)
    return FALSE;
  event->communicator = sl_communicators_use(table->set->communicators, communicator, table->rank);
  if (event->kind == SL_EVENT_END_COLLECTIVE)
    return read_pipit_collective(table, event);
  event->peer =
      (guint32)sl_row_attribute_number(table, event->kind == SL_EVENT_SEND ? "receiver" : "sender", SL_NONE);
  event->tag = (guint32)sl_row_attribute_number(table, "msg_tag", 0);
  event->bytes = sl_row_attribute_number(table, "msg_length", 0);
  return event->peer != SL_NONE;
}

void sl_row_read_instant(SlEventTable *table, SlTicks time) {
  static const char *const names[] = {
      [SL_EVENT_SEND] = "MpiSend|MpiIsend",      [SL_EVENT_COMPLETE_SEND] = "MpiIsendComplete",
      [SL_EVENT_POST] = "MpiIrecvRequest",       [SL_EVENT_RECEIVE] = "MpiRecv|MpiIrecv",
      [SL_EVENT_CANCEL] = "MpiRequestCancelled", [SL_EVENT_END_COLLECTIVE] = "MpiCollectiveEnd",
  };
  for (guint kind = 0; kind < G_N_ELEMENTS(names); kind++) {
    SlEvent event = {kind, .window = SL_NONE};
    if (names[kind] && sl_csv_key_is(sl_row_name(table), names[kind]) && read_pipit_event(table, &event)) {
      sl_location_event(table->location, time, &event);
      return;
    }
  }
  sl_location_note(table->location, time);
}

gboolean sl_row_keep_mpi_call(SlEventTable *table, SlRange extent, guint32 region) {
  SlMpiCall call = {table->location,
                    extent,
                    table->rank,
                    region,
                    SL_NONE,
                    SL_NONE,
                    0,
                    SL_NONE,
                    sl_csv_find(table->csv, "request") != SL_NONE
                        ? sl_row_key(table, SL_FIELD_ID, SL_NO_REQUEST)
                        : SL_NO_REQUEST};
  gboolean has_sender = sl_row_has(table, SL_FIELD_SENDER) && sl_is_mpi_receive(sl_row_name(table));
  if (!sl_row_number(table, has_sender ? SL_FIELD_SENDER : SL_FIELD_PEER, &call.peer) ||
      !sl_row_number(table, SL_FIELD_ROOT, &call.root) || !sl_row_number(table, SL_FIELD_TAG, &call.tag) ||
      !sl_row_bytes(table, SL_FIELD_BYTES, &call.bytes) ||
      (table->mapping.dialect->keys[SL_FIELD_VALUE] && !sl_row_bytes(table, SL_FIELD_VALUE, &call.bytes)) ||
      !sl_row_bytes(table, SL_FIELD_BYTES_RECEIVED, &call.bytes_received))
    return FALSE;
  if (sl_row_has(table, SL_FIELD_COMMUNICATOR))
    call.communicator = sl_communicators_use(table->set->communicators,
                                             sl_row_text(table, SL_FIELD_COMMUNICATOR), table->rank);
  g_array_append_val(table->set->mpi_calls, call);
  return TRUE;
}

/* The lines of a .prv file: numbers joined by colons. */
#include "importers/paraver/prv.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "importers/text/numbers.h"

/* After a record's type come its CPU, application, task and thread, and then a time. */
enum { PLACE = 1, TIME = 5, RECEIVER_PLACE = 7, RECEIVER_TIME = 11, MESSAGE_BYTES = 13, MESSAGE_TAG = 14 };
enum { STATE_FIELDS = 8, MESSAGE_FIELDS = 15, COLLECTIVE_FIELDS = 11 };
enum { STATE_RECORD = 1, EVENT_RECORD, MESSAGE_RECORD, COLLECTIVE_RECORD };

typedef struct {
  SlPrv *prv;
  guint64 *fields;
  guint8 *is_negative;
  gsize n_fields, capacity;
} Record;

/* A negative number comes out as its two's complement. */
static gboolean split(Record *record, const char *text, const char *end) {
  gsize most = (gsize)(end - text) / 2 + 1;
  if (most > record->capacity) {
    record->fields = g_renew(guint64, record->fields, record->capacity = most);
    record->is_negative = g_renew(guint8, record->is_negative, most);
  }
  record->n_fields = 0;
  do {
    gboolean is_negative = *text == '-';
    const char *digits = text += is_negative;
    guint64 number = 0;
    for (; *text >= '0' && *text <= '9'; text++)
      if (__builtin_mul_overflow(number, 10, &number) || __builtin_add_overflow(number, *text - '0', &number))
        return FALSE;
    if (text == digits)
      return FALSE;
    record->is_negative[record->n_fields] = (guint8)is_negative;
    record->fields[record->n_fields++] = is_negative ? -number : number;
  } while (*text == ':' && ++text < end);
  return text + strspn(text, " \t") == end;
}

/* `starts` holds where each group starts, and groups and their members count from 1. */
static guint32 member_of(const GArray *starts, guint64 group, guint64 member) {
  if (group == 0 || group >= starts->len)
    return SL_NONE;
  guint32 first = g_array_index(starts, guint32, group - 1), end = g_array_index(starts, guint32, group);
  return member == 0 || member > end - first ? SL_NONE : first + (guint32)member - 1;
}

static guint32 thread_at(const Record *record, guint place) {
  const guint64 *fields = record->fields + place;
  guint32 process = member_of(record->prv->first_processes, fields[1], fields[2]);
  return member_of(record->prv->first_threads, (guint64)process + 1, fields[3]);
}

static gboolean time_at(const Record *record, guint field, SlTicks *time) {
  return !__builtin_mul_overflow(record->fields[field], record->prv->tick, time) &&
         *time <= SL_LATEST_NANOSECOND;
}

static gboolean add_state(const Record *record, const SlPrvThread *thread, SlTicks time) {
  SlPrvState state = {{time}};
  if (record->n_fields != STATE_FIELDS || !time_at(record, TIME + 1, &state.extent.to) ||
      state.extent.to < time)
    return FALSE;
  state.state = (guint32)record->fields[TIME + 2];
  g_array_append_val(thread->states, state);
  record->prv->has_states = TRUE;
  return TRUE;
}

static void add_event(const SlPrvThread *thread, SlTicks time, guint64 type, guint64 value) {
  SlPrvEvent event = {time, value, (guint32)type};
  g_array_append_val(thread->events, event);
}

static gboolean add_events(const Record *record, const SlPrvThread *thread, SlTicks time) {
  if (record->n_fields % 2 != 0)
    return FALSE;
  for (gsize i = TIME + 1; i < record->n_fields; i += 2)
    if (record->fields[i] > G_MAXUINT32)
      return FALSE;
  for (gsize i = TIME + 1; i < record->n_fields; i += 2) {
    SlPrvEvent event = {time, record->fields[i + 1], (guint32)record->fields[i], record->is_negative[i + 1]};
    g_array_append_val(thread->events, event);
  }
  return TRUE;
}

static gboolean add_message(const Record *record, guint32 sender, SlTicks time) {
  if (record->n_fields < MESSAGE_FIELDS)
    return FALSE;
  SlPrvMessage message = {sender, thread_at(record, RECEIVER_PLACE), time,
                          .bytes = record->fields[MESSAGE_BYTES],
                          .tag = (guint32)record->fields[MESSAGE_TAG]};
  if (message.receiver == SL_NONE || !time_at(record, RECEIVER_TIME, &message.posted) ||
      !time_at(record, RECEIVER_TIME + 1, &message.received))
    return FALSE;
  g_array_append_val(record->prv->messages, message);
  return TRUE;
}

/* Old tracers describe a collective in a record of its own: communicator, bytes, operation and root. */
static gboolean add_collective(const Record *record, const SlPrvThread *thread, SlTicks time) {
  if (record->n_fields < COLLECTIVE_FIELDS)
    return FALSE;
  add_event(thread, time, SL_PRV_COMMUNICATOR, record->fields[TIME + 1]);
  add_event(thread, time, SL_PRV_BYTES_SENT, record->fields[TIME + 2]);
  add_event(thread, time, SL_PRV_BYTES_RECEIVED, record->fields[TIME + 3]);
  add_event(thread, time, SL_PRV_ROOT_RANK, record->fields[COLLECTIVE_FIELDS - 1]);
  return TRUE;
}

static gboolean add_record(const Record *record) {
  SlTicks time;
  guint32 index = record->n_fields > TIME ? thread_at(record, PLACE) : SL_NONE;
  if (index == SL_NONE || !time_at(record, TIME, &time))
    return FALSE;
  const SlPrvThread *thread = &g_array_index(record->prv->threads, SlPrvThread, index);
  switch (record->fields[0]) {
  case STATE_RECORD:
    return add_state(record, thread, time);
  case EVENT_RECORD:
    return add_events(record, thread, time);
  case MESSAGE_RECORD:
    return add_message(record, index, time);
  default:
    return record->fields[0] == COLLECTIVE_RECORD && add_collective(record, thread, time);
  }
}

/* Extrae lists the tasks of all applications under the first. */
static guint32 task_of(const SlPrv *prv, guint64 application, guint64 task) {
  guint32 first = member_of(prv->first_processes, application, 1);
  return first == SL_NONE || task == 0 || task >= prv->first_threads->len - first ? SL_NONE
                                                                                  : first + (guint32)task - 1;
}

/* After "c:" come the application, an id, the size and the tasks. A task of -1 stands for each one's own. */
static gboolean add_communicator(const Record *record) {
  enum { FIRST_TASK = 3 };
  const guint64 *fields = record->fields;
  if (record->n_fields < FIRST_TASK)
    return FALSE;
  g_autofree char *name = g_strdup_printf("Communicator %" G_GUINT64_FORMAT, fields[1]);
  g_autofree guint32 *members = g_new(guint32, record->n_fields);
  SlCommunicator communicator = {name, .members = members};
  for (gsize i = FIRST_TASK; i < record->n_fields && !communicator.is_self; i++) {
    communicator.is_self = fields[i] == G_MAXUINT64;
    members[communicator.n_members] = task_of(record->prv, fields[0], fields[i]);
    if (members[communicator.n_members++] == SL_NONE && !communicator.is_self)
      return FALSE;
  }
  if (communicator.is_self)
    communicator.n_members = 0;
  sl_id_map_set(record->prv->communicators, sl_prv_communicator_key((guint32)fields[0] - 1, fields[1]),
                sl_definitions_add_communicator(record->prv->definitions, &communicator));
  return TRUE;
}

gboolean sl_prv_read_records(SlPrv *prv, SlLines *lines, GError **error) {
  Record record = {prv};
  guint64 n_records = 0;
  for (SlTextLine line; sl_lines_next(lines, &line);) {
    if (line.length == 0 || *line.text == '#' || *line.text == 'i')
      continue;
    gboolean is_communicator = line.length > 2 && line.text[0] == 'c';
    if (split(&record, line.text + (is_communicator ? 2 : 0), line.text + line.length) &&
        (is_communicator ? add_communicator(&record) : add_record(&record)))
      n_records += !is_communicator;
    else
      sl_lines_reject(lines, sl_lines_number(lines), _("it is no Paraver record of a declared thread"));
  }
  g_free(record.fields);
  g_free(record.is_negative);
  sl_import_count_events(sl_unordered_import(prv->run), n_records);
  if (n_records == 0)
    sl_lines_fail(lines, SL_ERROR_UNREADABLE, _("the trace is empty: no record follows the header."));
  return sl_lines_finish(lines, error);
}

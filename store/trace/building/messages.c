/* Messages and collectives. A request may complete on a thread that is read earlier than the one that
 * started it, so starts and completions are logged, and paired in time order once the process is whole. */
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/order.h"
#include "store/trace/building/builder-private.h"

static const SlProblemKind unfinished_request = {
    "unfinished_request",
    N_("A non-blocking receive or collective has no recorded completion, so its partners are unknown.")};
static const SlProblemKind unknown_request = {
    "unknown_request", N_("A request completes whose start was not recorded. It counts as started there.")};

typedef enum {
  SEND_STARTS,
  POSTED,
  SEND_COMPLETES,
  RECEIVE_COMPLETES,
  COLLECTIVE_COMPLETES,
  CANCELLED
} StepKind;

typedef struct {
  SlTicks time;
  guint64 request;
  guint32 call;
  guint32 record; /* The send, receive or collective; for POSTED, the posting order. */
  StepKind kind;
} RequestStep;

struct SlMessageLog {
  GArray *steps;
  gboolean is_out_of_order;
  guint32 next_order;
  SlTicks last_posted, collective_begin;
};

SlMessageLog *sl_message_log_new(void) {
  SlMessageLog *log = g_new0(SlMessageLog, 1);
  log->steps = g_array_new(FALSE, FALSE, sizeof(RequestStep));
  return log;
}

void sl_message_log_free(SlMessageLog *log) {
  g_array_unref(log->steps);
  g_free(log);
}

GArray **sl_message_log_steps(SlMessageLog *log) {
  return &log->steps;
}

void sl_messages_end_thread(SlBuilder *builder) {
  builder->messages->last_posted = builder->messages->collective_begin = SL_NO_TIME;
}

static void add_step(SlMessageLog *log, RequestStep step) {
  log->is_out_of_order |=
      log->steps->len && step.time < g_array_index(log->steps, RequestStep, log->steps->len - 1).time;
  g_array_append_val(log->steps, step);
}

static void log_step(SlBuilder *builder, StepKind kind, guint64 request, guint32 call, guint32 record) {
  add_step(builder->messages, (RequestStep){builder->lane_span.to, request, call, record, kind});
}

/* When a blocking operation was posted: as its call was entered, but never before the operation before it. */
static SlTicks blocking_start(const SlBuilder *builder, guint32 call) {
  return MAX(SL_RECORD(builder, SlCall, calls, call)->enter, builder->messages->last_posted);
}

void sl_on_send(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  guint32 call = sl_builder_current_call(builder, time);
  gboolean is_blocking = event->key == SL_NO_REQUEST;
  SlSend send = {.time = builder->lane_span.to,
                 .bytes = event->bytes,
                 .call = call,
                 .completing_call = is_blocking ? call : SL_NONE,
                 .peer = event->peer,
                 .communicator = event->communicator,
                 .tag = event->tag,
                 .is_blocking = (guint32)is_blocking};
  guint32 index = SL_APPEND(builder, sends, send);
  if (!is_blocking)
    log_step(builder, SEND_STARTS, event->key, call, index);
}

void sl_on_complete_send(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  log_step(builder, SEND_COMPLETES, event->key, sl_builder_current_call(builder, time), SL_NONE);
}

void sl_on_post(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  log_step(builder, POSTED, event->key, sl_builder_current_call(builder, time),
           builder->messages->next_order++);
  builder->messages->last_posted = builder->lane_span.to;
}

void sl_on_receive(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  guint32 call = sl_builder_current_call(builder, time);
  SlReceive receive = {.time = builder->lane_span.to,
                       .posted = blocking_start(builder, call),
                       .bytes = event->bytes,
                       .call = call,
                       .posting_call = call,
                       .peer = event->peer,
                       .communicator = event->communicator,
                       .tag = event->tag,
                       .posting_order = builder->messages->next_order++};
  guint32 index = SL_APPEND(builder, receives, receive);
  if (event->key == SL_NO_REQUEST)
    builder->messages->last_posted = receive.posted;
  else
    log_step(builder, RECEIVE_COMPLETES, event->key, call, index);
}

void sl_on_cancel(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  sl_builder_advance(builder, time);
  log_step(builder, CANCELLED, event->key, SL_NONE, SL_NONE);
}

void sl_on_begin_collective(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  builder->messages->collective_begin = sl_builder_advance(builder, time);
}

void sl_on_end_collective(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  SlMessageLog *log = builder->messages;
  SlCollective record = {.kind = event->variant,
                         .communicator = event->communicator,
                         .window = event->window,
                         .root = event->peer,
                         .bytes_sent = event->bytes,
                         .bytes_received = event->bytes_received};
  record.call = record.starting_call = sl_builder_current_call(builder, time);
  record.begin = MAX(log->collective_begin, blocking_start(builder, record.call));
  record.end = builder->lane_span.to;
  record.starting_order = log->next_order++;
  record.is_blocking = event->key == SL_NO_REQUEST;
  guint32 index = SL_APPEND(builder, collectives, record);
  if (record.is_blocking)
    log->last_posted = record.begin;
  else
    log_step(builder, COLLECTIVE_COMPLETES, event->key, record.call, index);
}

guint32 sl_messages_adopt(SlBuilder *trunk, const SlBuilder *branch) {
  SlMessageLog *log = trunk->messages;
  const SlMessageLog *more = branch->messages;
  const guint32 firsts[CANCELLED + 1] = {[SEND_STARTS] = SL_TABLE(trunk, sends)->len,
                                         [POSTED] = log->next_order,
                                         [RECEIVE_COMPLETES] = SL_TABLE(trunk, receives)->len,
                                         [COLLECTIVE_COMPLETES] = SL_TABLE(trunk, collectives)->len};
  for (guint i = 0; i < more->steps->len; i++) {
    RequestStep step = g_array_index(more->steps, RequestStep, i);
    step.call = sl_shifted_id(step.call, SL_TABLE(trunk, calls)->len);
    step.record = sl_shifted_id(step.record, firsts[step.kind]);
    add_step(log, step);
  }
  log->next_order += more->next_order;
  return firsts[POSTED];
}

/* FALSE if `end` cannot complete what `start` began. */
static gboolean complete_request(SlBuilder *builder, const RequestStep *start, const RequestStep *end) {
  if (start->kind == SEND_STARTS) {
    SlSend *send = SL_RECORD(builder, SlSend, sends, start->record);
    if (end->kind == CANCELLED)
      send->call = SL_NONE;
    else if (end->kind == SEND_COMPLETES)
      send->completing_call = end->call;
    return end->kind == CANCELLED || end->kind == SEND_COMPLETES;
  }
  if (end->kind == RECEIVE_COMPLETES) {
    SlReceive *receive = SL_RECORD(builder, SlReceive, receives, end->record);
    receive->posted = start->time;
    receive->posting_call = start->call;
    receive->posting_order = start->record;
  } else if (end->kind == COLLECTIVE_COMPLETES) {
    SlCollective *collective = SL_RECORD(builder, SlCollective, collectives, end->record);
    collective->begin = start->time;
    collective->starting_call = start->call;
    collective->starting_order = start->record;
  }
  return end->kind != SEND_COMPLETES;
}

static void drop_cancelled_sends(GArray *sends) {
  guint kept = 0;
  for (guint i = 0; i < sends->len; i++)
    if (g_array_index(sends, SlSend, i).call != SL_NONE)
      g_array_index(sends, SlSend, kept++) = g_array_index(sends, SlSend, i);
  g_array_set_size(sends, kept);
}

static int compare_steps(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const RequestStep *)a)->time, ((const RequestStep *)b)->time);
}

void sl_messages_finish(SlBuilder *builder) {
  GArray *log = builder->messages->steps;
  if (builder->messages->is_out_of_order)
    g_array_sort(log, compare_steps);
  const RequestStep *steps = (const RequestStep *)log->data;
  g_autoptr(GHashTable) open = sl_id_map_new();
  guint64 n_unfinished = 0, n_unknown = 0;
  for (guint i = 0; i < log->len; i++) {
    if (steps[i].kind == SEND_STARTS || steps[i].kind == POSTED) {
      sl_id_map_set(open, steps[i].request, i);
      n_unfinished += steps[i].kind == POSTED;
      continue;
    }
    guint32 start = sl_id_map_take(open, steps[i].request);
    if (start != SL_NONE && complete_request(builder, &steps[start], &steps[i]))
      n_unfinished -= steps[start].kind == POSTED;
    else
      n_unknown++;
  }
  drop_cancelled_sends(SL_TABLE(builder, sends));
  sl_builder_report(builder, &unfinished_request, n_unfinished);
  sl_builder_report(builder, &unknown_request, n_unknown);
}

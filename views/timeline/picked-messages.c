#include "views/timeline/picked-messages.h"

#include "analysis/profile/calls.h"

enum { MOST_OF_CALL = 64, MOST_PASSED_OVER = 100000 };

/* A send or a receive of a thread. They are in the order of their time, sends first. */
typedef struct {
  SlTicks time;
  gboolean is_receive;
  guint32 index;
} End;

static SlSlice slice_of(const SlThread *thread, gboolean is_receive, SlRange range) {
  return (is_receive ? sl_thread_receives : sl_thread_sends)(thread, range);
}

static End end_at(const SlThread *thread, gboolean is_receive, guint32 index) {
  const SlRecords *records = sl_process_records(thread->process);
  return (End){is_receive ? records->receives[index].time : records->sends[index].time, is_receive, index};
}

static gboolean read_message(const SlTimelineModel *model, const SlThread *thread, End end,
                             SlMessage *message) {
  return (end.is_receive ? sl_message_of_receive : sl_message_of_send)(model->trace, model->matching,
                                                                       thread->process, end.index, message) &&
         sl_message_filter_has_send(model->message_filter, message->sender->process, message->send);
}

SlPlace sl_message_end_place(const SlTrace *trace, const SlMessage *message, gboolean is_receiver) {
  return is_receiver ? sl_call_place(trace, message->receiver->process, message->receive->call)
                     : sl_call_place(trace, message->sender->process, message->send->call);
}

GArray *sl_messages_of_call(const SlTimelineModel *model, const SlPlace *focus) {
  GArray *messages = g_array_new(FALSE, FALSE, sizeof(SlMessage));
  if (!model->matching || focus->thread >= model->trace->n_threads || focus->range.from == SL_NO_TIME ||
      focus->range.to == SL_NO_TIME)
    return messages;
  const SlThread *thread = &model->trace->threads[focus->thread];
  for (int is_receive = FALSE; is_receive <= TRUE; is_receive++) {
    SlSlice slice = slice_of(thread, is_receive, (SlRange){focus->range.from, focus->range.to + 1});
    for (guint32 i = slice.first; i < slice.end && i - slice.first < MOST_OF_CALL; i++) {
      SlMessage message;
      if (!read_message(model, thread, end_at(thread, is_receive, i), &message))
        continue;
      /* A wait is a part of its call, and a caller holds messages that are not its own. */
      SlPlace call = sl_message_end_place(model->trace, &message, is_receive);
      if (call.path == focus->path && call.range.from <= focus->range.from &&
          call.range.to >= focus->range.to)
        g_array_append_val(messages, message);
    }
  }
  return messages;
}

static int compare_ends(End a, End b) {
  return a.time != b.time               ? SL_COMPARE(a.time, b.time)
         : a.is_receive != b.is_receive ? SL_COMPARE(a.is_receive, b.is_receive)
                                        : SL_COMPARE(a.index, b.index);
}

/* Where `message` touches the thread; without it, just before all that happens at `time`. */
static End start_of(const SlThread *thread, SlTicks time, const SlMessage *message) {
  const SlRecords *records = sl_process_records(thread->process);
  if (message && message->sender == thread)
    return end_at(thread, FALSE, (guint32)(message->send - records->sends));
  if (message && message->receiver == thread)
    return end_at(thread, TRUE, (guint32)(message->receive - records->receives));
  return (End){time, -1};
}

gboolean sl_message_after(const SlTimelineModel *model, const SlThread *thread, SlTicks time,
                          const SlMessage *from, int direction, SlMessage *found) {
  End start = start_of(thread, time, from);
  SlRange ahead =
      direction > 0 ? (SlRange){start.time, SL_ALL_TIME.to} : (SlRange){SL_ALL_TIME.from, start.time + 1};
  End best = {0};
  gboolean has_found = FALSE;
  for (int is_receive = FALSE; is_receive <= TRUE && model->matching; is_receive++) {
    SlSlice slice = slice_of(thread, is_receive, ahead);
    for (guint32 i = 0; i < MIN(slice.end - slice.first, MOST_PASSED_OVER); i++) {
      End end = end_at(thread, is_receive, direction > 0 ? slice.first + i : slice.end - 1 - i);
      SlMessage message;
      if (has_found && compare_ends(end, best) == direction)
        break;
      if (compare_ends(end, start) != direction || !read_message(model, thread, end, &message) ||
          (from && message.send == from->send))
        continue;
      best = end;
      *found = message;
      has_found = TRUE;
    }
  }
  return has_found;
}

/* Picking a message, and following it to its ends. */
#include "views/widgets/timeline/timeline-private.h"

#include "core/i18n.h"
#include "views/timeline/picked-messages.h"

/* The model, if it is of the selection's trace and knows its messages. */
static const SlTimelineModel *model_with_messages(SlTimeline *self) {
  const SlTimelineModel *model = self->model;
  return model && model->matching && model->trace == sl_selection_trace(self->selection) ? model : NULL;
}

/* By the option, which is ahead of the model while keys come quickly. */
static gboolean find_picked(SlTimeline *self, SlMessage *message) {
  const SlTimelineModel *model = model_with_messages(self);
  const char *key = sl_options_get(sl_timeline_settings(self->selection), "message");
  return model && key && sl_message_of_key(model->trace, model->matching, key, message, NULL);
}

/* Without a picked one, the last that the picked call receives, or else sends: that one ends a wait. */
static gboolean find_meant(SlTimeline *self, gboolean prefers_sent, SlMessage *message) {
  const SlTimelineModel *model = model_with_messages(self);
  SlPlace focus = sl_selection_focus(self->selection);
  if (!model || find_picked(self, message))
    return model != NULL;
  g_autoptr(GArray) messages = sl_messages_of_call(model, &focus);
  for (guint i = 0; i < messages->len; i++) {
    const SlMessage *candidate = &g_array_index(messages, SlMessage, i);
    if (i == 0 || !prefers_sent || candidate->sender->index == focus.thread)
      *message = *candidate;
  }
  return messages->len > 0;
}

void sl_timeline_pick_message(SlTimeline *self, const SlMessage *message) {
  g_autofree char *key = message ? sl_message_key(message) : NULL;
  sl_timeline_set(self->selection, "message", key);
}

void sl_timeline_drop_left_message(SlTimeline *self) {
  SlPlace focus = sl_selection_focus(self->selection);
  SlMessage message;
  if (!find_picked(self, &message))
    return;
  for (int is_receiver = FALSE; is_receiver <= TRUE; is_receiver++) {
    SlPlace end = sl_message_end_place(self->model->trace, &message, is_receiver);
    if (end.thread == focus.thread && sl_range_equal(end.range, focus.range))
      return;
  }
  sl_timeline_pick_message(self, NULL);
}

/* Keeps the zoom, so that the eye keeps its scale. */
static void go_to_end(SlTimeline *self, const SlMessage *message, gboolean is_receiver) {
  SlPlace place = sl_message_end_place(self->model->trace, message, is_receiver);
  SlTicks time = is_receiver ? message->receive->time : message->send->time;
  SlRange visible = sl_selection_visible(self->selection);
  SlTicks length = sl_range_length(visible);
  sl_timeline_pick_message(self, message);
  sl_selection_set_focus(self->selection, &place);
  if (time < visible.from || time >= visible.to)
    sl_selection_zoom_to(self->selection, (SlRange){time - length / 2, time - length / 2 + length});
  sl_timeline_show_thread(self, place.thread);
}

static void follow(SlTimeline *self, const char *option, const char *object) {
  gboolean is_receiver = g_str_equal(object, "receiver");
  SlMessage message;
  if (find_meant(self, is_receiver, &message))
    go_to_end(self, &message, is_receiver);
}

static void step(SlTimeline *self, const char *option, const char *object) {
  const SlTimelineModel *model = model_with_messages(self);
  SlPlace focus = sl_selection_focus(self->selection);
  if (!model || focus.thread >= model->trace->n_threads)
    return;
  const SlThread *thread = &model->trace->threads[focus.thread];
  SlTicks time =
      focus.range.from == SL_NO_TIME ? sl_selection_visible(self->selection).from : focus.range.from;
  SlMessage picked, next;
  if (sl_message_after(model, thread, time, find_picked(self, &picked) ? &picked : NULL,
                       g_str_equal(object, "next") ? 1 : -1, &next))
    go_to_end(self, &next, next.sender != thread);
}

gboolean sl_timeline_zoom_to_message(SlTimeline *self) {
  SlMessage message;
  if (!find_picked(self, &message))
    return FALSE;
  SlTicks from = MIN(message.send->time, message.receive->time);
  SlTicks to = MAX(message.send->time, message.receive->time);
  SlTicks margin = MAX((to - from) / 2, 1);
  sl_selection_zoom_to(self->selection, (SlRange){from - margin, to + margin});
  return TRUE;
}

static void set_filter(SlTimeline *self, const char *option, const char *object) {
  sl_timeline_set(self->selection, option, object);
}

static void open_filter(SlTimeline *self, const char *option, const char *object) {
  gtk_menu_button_popup(GTK_MENU_BUTTON(self->messages_button));
}

const SlTimelineCommand sl_message_commands[] = {
    {"follow:", follow},
    {"step-message:", step},
    {"message-size:", set_filter, "message-size"},
    {"message-tags:", set_filter, "message-tags"},
    {"message-communicator:", set_filter, "message-communicator"},
    {"message-partner:", set_filter, "message-partner"},
    {"filter-messages:", open_filter},
    {NULL},
};

static void add_filter_items(GMenu *menu, const SlTrace *trace, const SlSend *send) {
  g_autoptr(GMenu) choices = g_menu_new();
  sl_menu_add_command(choices, _("Of This Size"), "message-size:%" G_GUINT64_FORMAT, send->bytes);
  sl_menu_add_command(choices, _("With This Tag"), "message-tags:%u", send->tag);
  if (send->communicator < trace->definitions->communicators->len) {
    g_autofree char *key = sl_communicator_key(trace, send->communicator);
    sl_menu_add_command(choices, _("On This Communicator"), "message-communicator:%s", key);
  }
  g_menu_append_submenu(menu, _("Show Only Messages"), G_MENU_MODEL(choices));
}

void sl_timeline_add_message_items(SlTimeline *self, GMenu *menu) {
  SlMessage message;
  if (!find_meant(self, FALSE, &message))
    return;
  sl_menu_add_command(menu, _("Go to the Sender"), "follow:sender");
  sl_menu_add_command(menu, _("Go to the Receiver"), "follow:receiver");
  add_filter_items(menu, self->model->trace, message.send);
}

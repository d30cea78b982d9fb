#include "store/trace/building/builder-private.h"

void sl_builder_event(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  static SlEventHandler *const handlers[SL_N_EVENT_KINDS] = {
      [SL_EVENT_SEND] = sl_on_send,
      [SL_EVENT_COMPLETE_SEND] = sl_on_complete_send,
      [SL_EVENT_POST] = sl_on_post,
      [SL_EVENT_RECEIVE] = sl_on_receive,
      [SL_EVENT_CANCEL] = sl_on_cancel,
      [SL_EVENT_BEGIN_COLLECTIVE] = sl_on_begin_collective,
      [SL_EVENT_END_COLLECTIVE] = sl_on_end_collective,
      [SL_EVENT_JOIN] = sl_on_join,
      [SL_EVENT_FORK] = sl_on_fork,
      [SL_EVENT_BEGIN_TEAM] = sl_on_begin_team,
      [SL_EVENT_END_TEAM] = sl_on_end_team,
      [SL_EVENT_ACQUIRE] = sl_on_acquire,
      [SL_EVENT_RELEASE] = sl_on_release,
      [SL_EVENT_THREAD] = sl_on_thread,
      [SL_EVENT_WINDOW_SYNC] = sl_on_window_sync,
      [SL_EVENT_TASK] = sl_on_task,
      [SL_EVENT_TRANSFER] = sl_on_transfer,
      [SL_EVENT_COMPLETE_TRANSFER] = sl_on_complete_transfer,
  };
  handlers[event->kind](builder, time, event);
}

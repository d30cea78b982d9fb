/* The messages that the user has picked: one by itself, or those of a call. */
#pragma once

#include "views/timeline/model.h"

/* SlMessage: the first few that the call at `focus` sends, then those that it receives. */
GArray *sl_messages_of_call(const SlTimelineModel *model, const SlPlace *focus);

/* The calls in which a message leaves and arrives. */
SlPlace sl_message_end_place(const SlTrace *trace, const SlMessage *message, gboolean is_receiver);

/* The message that `thread` sends or receives next after `time`, or last before it, and that passes the
 * filter. `from` is where to go on among several of one tick, and may be NULL. Gives up after some 100,000.
 */
gboolean sl_message_after(const SlTimelineModel *model, const SlThread *thread, SlTicks time,
                          const SlMessage *from, int direction, SlMessage *found);

/* The records of one thread, stream or counter source, in any order.
 *
 * Enters and leaves that come in time order and nest are replayed exactly as given. Otherwise they are paired
 * by name, and the order within one tick is worked out: longer calls hold shorter ones, and a message at the
 * border of two calls belongs to the MPI call. */
#pragma once

#include "store/trace/event.h"

typedef struct SlLocation SlLocation;

/* The first name holds. */
void sl_location_set_name(SlLocation *location, const char *name);

/* Makes a thread a stream of that GPU, which keeps its place among the threads. */
void sl_location_set_device(SlLocation *location, const char *device);

/* `extent` must not run backwards. */
void sl_location_call(SlLocation *location, SlRange extent, guint32 region);
/* The rest of a call that had to be split. It is no visit. */
void sl_location_resumed_call(SlLocation *location, SlRange extent, guint32 region);
/* One that is no part of the stack, such as an asynchronous span. It goes to the `lane`-th lane, from 0 and
 * below SL_MOST_LANES, after those of the other calls. The calls of one lane must nest. */
void sl_location_call_aside(SlLocation *location, SlRange extent, guint32 region, guint lane);
/* A call whose end is given later, with the handle that these return. */
guint sl_location_open_call(SlLocation *location, SlTicks time, guint32 region);
guint sl_location_open_context(SlLocation *location, SlTicks time, guint32 context);
void sl_location_close_call(SlLocation *location, guint handle, SlTicks time);

void sl_location_enter(SlLocation *location, SlTicks time, guint32 region);
/* An enter that is no visit. It becomes one where the enters and leaves have to be paired. */
void sl_location_resume(SlLocation *location, SlTicks time, guint32 region);
/* SL_NONE leaves whichever call is on top. */
void sl_location_leave(SlLocation *location, SlTicks time, guint32 region);

void sl_location_note(SlLocation *location, SlTicks time);
void sl_location_counter(SlLocation *location, SlTicks time, guint32 counter, double value);
void sl_location_sample(SlLocation *location, SlTicks time, guint32 context, SlTicks period);
void sl_location_event(SlLocation *location, SlTicks time, const SlEvent *event);

/* For a call that was given as well: what it copied between host and device. Its end may be SL_NO_TIME. */
void sl_location_copy(SlLocation *location, SlRange extent, guint64 bytes, gboolean is_to_device);
/* The same: work on a stream was launched by the call, on any thread of the process, that has its
 * `correlation`. Both get it as an argument. Work is cut short where it overruns the next on its stream. */
void sl_location_correlate(SlLocation *location, SlRange extent, guint32 region, guint64 correlation);
/* The same: arguments of the call that begins at `enter`. Names and texts are from sl_unordered_string(). See
 * store/trace/arguments.h. */
void sl_location_arguments(SlLocation *location, SlTicks enter, guint32 region, const SlArgument *arguments,
                           guint count);

/* The row for the labels of a stream: ranges that only name its work, and records of synchronisation. */
SlLocation *sl_location_labels(SlLocation *stream);

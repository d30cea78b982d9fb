/* Takes the records of one process from an importer, and makes every repair, once for all formats.
 *
 * Threads come one after another, those that fork teams before their workers, each with its records in time
 * order. A time that runs backwards is raised to the one before, and counted. */
#pragma once

#include "store/trace/event.h"
#include "store/trace/trace.h"

typedef struct SlBuilder SlBuilder;

/* A trace whose calls nest deeper is refused. */
enum { SL_MOST_CALL_DEPTH = 10000 };

/* For whoever must pair enters and leaves before the builder sees them. */
extern const SlProblemKind sl_unmatched_leave, sl_unfinished_call;

SlProblems *sl_builder_problems(SlBuilder *builder);
/* Counts a problem, and tells the process with the first one. */
void sl_builder_report(SlBuilder *builder, const SlProblemKind *kind, guint64 count);
/* Adds to the trace's count of records read. */
void sl_builder_count_events(SlBuilder *builder, guint64 count);

/* Each of these three ends the thread or lane before it. A process's thread numbers must come to 0..n-1. */
void sl_builder_begin_thread(SlBuilder *builder, guint32 number, const char *name, SlThreadKind kind,
                             guint32 device);
/* A further lane of the present thread, with a stack and a clock of its own. For enters and leaves only. */
void sl_builder_begin_lane(SlBuilder *builder);
/* A location that carries only counters. `name` is a string id. */
void sl_builder_begin_counter_source(SlBuilder *builder, guint32 name);

/* A record that has a time and nothing else that the store keeps. */
void sl_builder_note(SlBuilder *builder, SlTicks time);

void sl_builder_enter(SlBuilder *builder, SlTicks time, guint32 region);
/* Puts a call on the stack without counting a visit: it was entered elsewhere, or only sampled. */
void sl_builder_resume(SlBuilder *builder, SlTicks time, guint32 region);
/* SL_NONE leaves whichever call is on top. */
void sl_builder_leave(SlBuilder *builder, SlTicks time, guint32 region);

/* A stack as the unwinder saw it. */
typedef struct {
  const guint32 *regions; /* The outermost first. */
  guint32 depth;
  guint32 file, line; /* As in SlStackSample. */
  /* The same array for all contexts of a process; NULL where callers have no lines. */
  const SlCallSite *sites;
  guint32 site; /* Of its caller, in `sites`. */
} SlContext;

/* The context holds until the thread's next record, and for `period` ticks at most (0: no limit). */
void sl_builder_sample(SlBuilder *builder, SlTicks time, const SlContext *context, SlTicks period);
/* Enters the innermost region of `context`, below callers that were never entered. */
void sl_builder_enter_context(SlBuilder *builder, SlTicks time, const SlContext *context);

void sl_builder_event(SlBuilder *builder, SlTicks time, const SlEvent *event);

/* Suspends the running task and resumes or starts `task`. 0 is the thread's own, implicit one. */
void sl_builder_switch_task(SlBuilder *builder, SlTicks time, guint64 task);
void sl_builder_create_task(SlBuilder *builder, SlTicks time, guint64 task);
/* Also returns to the implicit task, as not every writer records that switch. */
void sl_builder_complete_task(SlBuilder *builder, SlTicks time, guint64 task);

void sl_builder_begin_io(SlBuilder *builder, SlTicks time, SlIoKind kind, guint32 file, gboolean is_nested,
                         guint64 match);
/* The operation goes on beside the program, until any thread completes it. Only the calls that issue, test
 * and complete it take time. */
void sl_builder_issue_io(SlBuilder *builder, SlTicks time, guint64 match);
void sl_builder_test_io(SlBuilder *builder, SlTicks time, guint64 match);
void sl_builder_complete_io(SlBuilder *builder, SlTicks time, guint64 bytes, guint64 match);

/* Both are given while the allocator's call is open. */
void sl_builder_allocate(SlBuilder *builder, SlTicks time, guint64 address, guint64 bytes);
void sl_builder_deallocate(SlBuilder *builder, SlTicks time, guint64 address);

void sl_builder_counter(SlBuilder *builder, SlTicks time, guint32 counter, double value);

/* What a value is about, as in SlCounterSeries. */
typedef struct {
  guint32 thread, source;
} SlCounterScope;

/* For a value that is not about the location that records it. Each scope has a series of its own. */
void sl_builder_scoped_counter(SlBuilder *builder, SlTicks time, guint32 counter, double value,
                               SlCounterScope scope);

/* The open call launches work, or is that work. The k-th launch into a queue belongs to its k-th work. Of
 * several queues given for one call, the last holds. */
void sl_builder_launch(SlBuilder *builder, SlTicks time, guint64 queue);
void sl_builder_launched_work(SlBuilder *builder, SlTicks time, guint64 queue);
/* Streams are thread numbers, with SL_NONE as in SlDeviceWait. It is the open call that awaits. */
void sl_builder_record_device_event(SlBuilder *builder, SlTicks time, guint64 event, guint32 stream);
void sl_builder_await_device_event(SlBuilder *builder, SlTicks time, guint64 event, guint32 waiting_stream);
void sl_builder_await_stream(SlBuilder *builder, SlTicks time, guint32 stream);

/* Appends a record that needs no repair or pairing. Call sl_builder_note() for its time, if it has one. */
void sl_builder_add_record(SlBuilder *builder, SlRecordTable table, gconstpointer record);
/* The same for a whole table, which must still be empty. Takes `*records` without a copy. */
void sl_builder_take_table(SlBuilder *builder, SlRecordTable table, GArray **records);
/* The innermost open call, for the `call` field of such a record. Notes the time. */
guint32 sl_builder_current_call(SlBuilder *builder, SlTicks time);
/* The region of the innermost open call and when it was entered; SL_NONE outside any call. */
guint32 sl_builder_open_call(const SlBuilder *builder, SlTicks *enter);

/* The kinds of waiting. docs/waits.md defines each. A new one is an item here, a row in kinds.c, and an
 * emitter in sources/. */
#pragma once

#include "core/options.h"

/* Where a call waits in several ways at once, the time goes to the first of them. */
typedef enum {
  SL_PATTERN_LATE_SENDER,
  SL_PATTERN_WRONG_ORDER, /* A part of LATE_SENDER: no wait has it as its own pattern. */
  SL_PATTERN_LATE_RECEIVER,
  SL_PATTERN_WAIT_AT_BARRIER,
  SL_PATTERN_WAIT_AT_NXN,
  SL_PATTERN_LATE_BROADCAST,
  SL_PATTERN_EARLY_REDUCE,
  SL_PATTERN_EARLY_SCAN,
  SL_PATTERN_WAIT_AT_FINALIZE,
  SL_PATTERN_OMP_BARRIER_WAIT,
  SL_PATTERN_CONDITION_WAIT,
  SL_PATTERN_LOCK_CONTENTION,
  SL_PATTERN_EXCHANGE_WAIT,
  SL_PATTERN_PROBE_WAIT,
  SL_PATTERN_POLLING,
  SL_PATTERN_LATE_MEMBER,
  SL_PATTERN_LATE_NEIGHBOUR,
  SL_PATTERN_NONBLOCKING_COLLECTIVE,
  SL_PATTERN_WAIT_AT_COMMUNICATOR,
  SL_PATTERN_WAIT_AT_COLLECTIVE_IO,
  SL_PATTERN_WAIT_AT_FENCE,
  SL_PATTERN_WAIT_AT_WINDOW_CREATE,
  SL_PATTERN_WAIT_AT_WINDOW_FREE,
  SL_PATTERN_LATE_POST,
  SL_PATTERN_LATE_COMPLETE,
  SL_PATTERN_RMA_LOCK_CONTENTION,
  SL_PATTERN_LATE_PROGRESS,
  SL_PATTERN_TASK_WAIT,
  SL_PATTERN_ORDERED_WAIT,
  SL_PATTERN_THREAD_BARRIER_WAIT,
  SL_PATTERN_THREAD_JOIN,
  SL_PATTERN_DEVICE_SYNC,
  SL_PATTERN_BLOCKING_COPY,
  SL_PATTERN_FULL_QUEUE,
  SL_PATTERN_LATE_RANK,
  SL_PATTERN_LATE_PEER,
  SL_PATTERN_COMMUNICATION_WAIT,
  SL_PATTERN_IDLE_THREAD,
  SL_PATTERN_IDLE_DEVICE,
  SL_N_PATTERNS
} SlPattern;

/* Of a dependency whose waiting is not listed, such as that of a thread for its creation. */
#define SL_NO_PATTERN SL_N_PATTERNS

/* What rules go by. */
typedef enum {
  SL_FAMILY_MESSAGE,
  SL_FAMILY_COLLECTIVE,
  SL_FAMILY_RMA,
  SL_FAMILY_THREAD,
  SL_FAMILY_LOCK,
  SL_FAMILY_DEVICE,
  SL_FAMILY_CCL,
  SL_FAMILY_IDLE,
} SlFamily;

/* For options: "all", then each pattern in order. */
extern const SlChoice sl_pattern_choices[];

/* Stable, for scripts: "late_sender". */
const char *sl_pattern_name(SlPattern pattern);
/* Translated: "Late sender". */
const char *sl_pattern_title(SlPattern pattern);
/* One translated sentence each: who waits for what, and what helps. */
const char *sl_pattern_description(SlPattern pattern);
const char *sl_pattern_advice(SlPattern pattern);

SlFamily sl_pattern_family(SlPattern pattern);
/* Stable, for scripts: "message". */
const char *sl_family_name(SlFamily family);

/* Idleness lies outside any call, and lasts until the next work begins. */
static inline gboolean sl_pattern_is_idleness(SlPattern pattern) {
  return pattern >= SL_PATTERN_IDLE_THREAD && pattern < SL_N_PATTERNS;
}

/* TRUE where the cause is whatever the partner does meanwhile, and not that it has had more to do. */
gboolean sl_pattern_blames_meanwhile(SlPattern pattern);

/* The call stack of the thread being translated: the calls that its events enter, and on top of them its
 * state, wherever the call alone would give the wrong answer to whether the time is useful. */
#pragma once

#include "importers/paraver/phases.h"
#include "importers/paraver/stacks.h"

typedef struct {
  guint32 type; /* 0 for a state. */
  guint32 region, path;
  guint handle;
  SlRange extent; /* Only a phase knows its end beforehand. */
  gboolean is_phase, ends_team;
  guint64 awaited_thread; /* As the file numbers it; 0 for none. */
  SlEvent collective;     /* Its communicator is SL_NONE until the events name one. */
} SlPrvFrame;

typedef struct {
  SlPrv *prv;
  SlPrvMeanings *meanings;
  SlPrvStacks *stacks;
  const SlPrvThread *thread;
  GArray *frames;
  GArray *parallel_regions; /* SlRange: those that the process's first thread forked. */
  guint next_team;          /* Of those, the first that this thread may still join. */
  guint n_forks;            /* That are open. */
  guint32 state;
  guint next_phase;
} SlPrvCalls;

/* `events` are the `count` of one moment. */
void sl_prv_calls_apply(SlPrvCalls *calls, const SlPrvEvent *events, guint count);
/* Brings the top of the stack in line with the state. */
void sl_prv_calls_show_state(SlPrvCalls *calls, SlTicks time);
/* Call it after the state has been shown. */
void sl_prv_calls_sample(SlPrvCalls *calls, const SlPrvEvent *events, guint count);
void sl_prv_calls_end(SlPrvCalls *calls, SlTicks time);

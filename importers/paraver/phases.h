/* An event type of the program's own whose values have names is a row of phases: a value lasts until the
 * next, and 0 ends it. Phases are calls where they nest with the others, and otherwise get rows of labels. */
#pragma once

#include "importers/paraver/meanings.h"

typedef struct {
  SlRange extent; /* Up to G_MAXINT64 if it never ends. */
  guint32 type;
  guint32 region; /* SL_NONE for a call, while phases are compared with calls. */
} SlPrvPhase;

/* For events in time order. Leaves in each thread's `phases` those that are calls, outer ones first. */
void sl_prv_find_phases(SlPrv *prv, SlPrvMeanings *meanings);

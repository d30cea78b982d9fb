/* Single calls: walking those of a lane in the order they are entered, and finding the one at a place. */
#pragma once

#include "store/trace/place.h"
#include "store/trace/trace.h"

typedef struct {
  SlRange range; /* Whole, also where it lasts beyond the window. */
  guint32 path;
} SlLaneCall;

typedef struct {
  const SlLane *lane;
  const SlPath *paths;
  guint32 region;
  guint64 next, end;
} SlCallWalk;

/* The calls of `region`, or of any for SL_NONE, that are entered within `window`. */
SlCallWalk sl_call_walk(const SlTrace *trace, const SlLane *lane, SlRange window, guint32 region);
/* FALSE after the last. */
gboolean sl_call_walk_next(SlCallWalk *walk, SlLaneCall *call);

/* The place of one of the process's `calls`. */
SlPlace sl_call_place(const SlTrace *trace, const SlProcess *process, guint32 call);

/* A call, by a change of its lane during which it is open. */
typedef struct {
  guint32 thread, path;
  const SlLane *lane;
  guint64 change;
} SlFoundCall;

/* The call of the place's thread and path that is open where its range begins. */
gboolean sl_find_call(const SlTrace *trace, const SlPlace *place, SlFoundCall *call);
/* The place of the call itself, or of the caller with that `path`. */
SlPlace sl_found_call_place(const SlTrace *trace, const SlFoundCall *call, guint32 path);

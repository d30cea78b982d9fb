/* Leads from work on a GPU to the call that launched it, and back. Needs no analysis, and never blocks. */
#pragma once

#include "analysis/trace/arguments.h"
#include "analysis/trace/place.h"

/* The path of the call that `call` names; the root if the thread has no such call. */
guint32 sl_call_key_path(const SlProcess *process, SlCallKey call);

/* NULL where none is recorded. Costs a binary search. */
const SlLaunch *sl_launch_of_work(const SlProcess *process, SlCallKey work);
/* The launches that have the call at `place` at either end: const SlLaunch *, by the start of the work. The
 * launch of a graph has many. */
GPtrArray *sl_launches_at(const SlTrace *trace, const SlPlace *place);

SlPlace sl_launch_call_place(const SlTrace *trace, const SlProcess *process, const SlLaunch *launch);
SlPlace sl_launch_work_place(const SlTrace *trace, const SlProcess *process, const SlLaunch *launch);

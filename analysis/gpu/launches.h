/* Leads from work on a GPU to the call that launched it, and back. Needs no analysis. */
#pragma once

#include "store/trace/arguments.h"
#include "store/trace/place.h"

/* The path of the call that `call` names; the root if the thread has no such call. */
guint32 sl_call_key_path(const SlProcess *process, SlCallKey call);

/* NULL where none is recorded. Costs a binary search. */
const SlLaunch *sl_launch_of_work(const SlProcess *process, SlCallKey work);
/* The launch of the work at `place`, or those that a host's call there makes, itself or through its callees:
 * const SlLaunch *, by the start of the work. On a host, it costs a pass over the process's launches. */
GPtrArray *sl_launches_at(const SlTrace *trace, const SlPlace *place);

/* The innermost call of `path` that is not the GPU's runtime, such as aten::mm; the root where there is none.
 */
guint32 sl_launch_operator(const SlTrace *trace, guint32 path);

SlPlace sl_launch_call_place(const SlTrace *trace, const SlProcess *process, const SlLaunch *launch);
SlPlace sl_launch_work_place(const SlTrace *trace, const SlProcess *process, const SlLaunch *launch);

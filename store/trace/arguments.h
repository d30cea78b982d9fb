/* The arguments of calls: shapes, grids, bytes, a step's number. Calls with equal arguments share them.
 *
 * Importers use the names of PyTorch's profiler where it has one: "grid" and "block" (as in "[8, 1, 1]"),
 * "registers per thread", "shared memory", "bytes". A launch and its work both have "correlation", and a call
 * whose name was numbered has "number".
 *
 * A collective's group: an NCCL kernel has "Process Group Name", which is the name of a communicator of the
 * definitions that has its process, wherever the file tells the group's ranks. Beside it stand "Collective
 * name", "Seq", "In msg nelems", "Out msg nelems", "dtype", "Group size", and "Src Rank" or "Dst Rank" (ranks
 * within the group), as far as recorded. They are copied to the kernel where only the host's call had them.
 * gloo's calls name no group: a run with a single communicator leaves no doubt, and otherwise it has to be
 * inferred. */
#pragma once

#include "store/trace/builder.h"

#define SL_ARGUMENT_CORRELATION "correlation"
#define SL_ARGUMENT_NUMBER "number"
#define SL_ARGUMENT_GROUP "Process Group Name"

/* A call as its arguments know it. `thread` is a number within the process. */
typedef struct {
  SlTicks enter;
  guint32 thread, region;
} SlCallKey;

/* All arguments of the call, in the order given: SlArgument. */
GArray *sl_call_arguments(const SlProcess *process, SlCallKey call);
/* NULL where the call has none of that name. */
const SlArgument *sl_call_argument(const SlTrace *trace, const SlProcess *process, SlCallKey call,
                                   const char *name);
char *sl_argument_text(const SlTrace *trace, const SlArgument *argument);

/* Collects the arguments of one process for its builder, in any order. */
typedef struct SlArgumentLog SlArgumentLog;

SlArgumentLog *sl_argument_log_new(void);
void sl_argument_log_free(SlArgumentLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlArgumentLog, sl_argument_log_free)

/* A call may be given several times. What differs from call to call is best given apart, so that the rest is
 * shared. */
void sl_argument_log_add(SlArgumentLog *log, SlCallKey call, const SlArgument *arguments, guint count);
/* SlArgumentList, for whoever moves or renames calls afterwards. One whose `count` is set to 0 is dropped. */
GArray *sl_argument_log_lists(SlArgumentLog *log);
/* SlArgument: what the lists point into. */
const GArray *sl_argument_log_values(const SlArgumentLog *log);
/* Call once, for a builder that has no arguments yet. */
void sl_argument_log_finish(SlArgumentLog *log, SlBuilder *builder);

/* What a lane does in each column of a grid. The cost follows the columns: where changes are denser, the
 * lane's summaries stand in for them, each with its dominant path. */
#pragma once

#include "analysis/timeline/grid.h"
#include "store/trace/trace.h"

/* How a path competes for a column. Indexed by path. */
typedef struct {
  guint32 team;   /* A path: those of one team pool their time. */
  guint16 depth;  /* Saturates. */
  guint16 yields; /* It only gets a column that no other call wants. */
} SlContender;

enum { SL_NO_CHANGE = G_MAXUINT16, SL_WHOLE_COLUMN = G_MAXUINT8 };

typedef struct {
  guint32 path;        /* Of the team with the most time. The root only if the column has no call at all. */
  guint16 least_depth; /* The fewest calls that stay open through it, or SL_NO_CHANGE. */
  guint8 busy;         /* The part of it that lies within calls, up to SL_WHOLE_COLUMN. */
  guint8 share;        /* The part of it that the team has at least. */
} SlCallColumn;

/* Scratch space for one thread. `contenders` must outlive it. */
typedef struct SlCallSampler SlCallSampler;

/* A summary stands in for its changes where it is at most `grain` columns long. */
SlCallSampler *sl_call_sampler_new(const SlContender *contenders, guint32 n_paths, guint grain);
void sl_call_sampler_free(SlCallSampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlCallSampler, sl_call_sampler_free)

void sl_call_sampler_run(SlCallSampler *sampler, const SlLane *lane, SlGrid grid, SlCallColumn *columns);

/* Nearly all events of a large trace are enters and leaves that need no repair. A reader can give a run of
 * them to the builder through these, which keep its state in registers. */
#pragma once

#include "store/trace/building/builder-private.h"
#include "store/trace/call-tree-children.h"

typedef struct {
  SlBuilder *builder;
  SlLaneWriter *writer;
  SlChildren children;
  SlFrame *top;
  const SlFrame *floor, *ceiling;
  guint32 anchor;
  SlTicks now;
} SlCallRun;

/* TRUE for the calls that get an SlCall even if they hold no record. */
static inline gboolean sl_role_keeps_call(SlRole role) {
  return role == SL_ROLE_MPI_INIT || role == SL_ROLE_MPI_FINALIZE || role == SL_ROLE_TEAM_BARRIER ||
         role == SL_ROLE_DEVICE_SYNC;
}

/* FALSE where the next event needs care anyway. Otherwise, the builder is the run's until that ends. */
static inline gboolean sl_call_run_begin(SlCallRun *run, SlBuilder *builder) {
  const SlStack *stack = &builder->stack;
  *run = (SlCallRun){.builder = builder,
                     .writer = builder->writer,
                     .children = builder->tree->children,
                     .top = &stack->frames[stack->depth],
                     .floor = &stack->frames[stack->task_floor],
                     .ceiling = &stack->frames[SL_MOST_CALL_DEPTH],
                     .anchor = stack->anchor,
                     .now = builder->lane_span.to};
  return stack->sample_end == SL_NO_TIME && stack->written == run->top->path &&
         builder->lane_span.from <= run->now;
}

static inline void sl_call_run_end(const SlCallRun *run) {
  SlStack *stack = &run->builder->stack;
  stack->depth = (guint32)(run->top - stack->frames);
  stack->anchor = run->anchor;
  stack->written = run->top->path;
  run->builder->lane_span.to = run->now;
}

/* Both give FALSE, and change nothing, for an event that must go to the builder's own function. A region
 * whose role keeps its calls must always be entered there. */
static inline gboolean sl_call_run_enter(SlCallRun *run, SlTicks time, guint32 region) {
  guint32 parent = run->anchor, path = sl_children_find(run->children, parent, region)->child;
  if (G_UNLIKELY(time < run->now || path == SL_ROOT_PATH || parent != run->top->path ||
                 run->top == run->ceiling))
    return FALSE;
  *++run->top = (SlFrame){time, region, path, SL_NONE, parent};
  run->anchor = path;
  run->now = time;
  sl_lane_writer_append(run->writer, time, path << 1 | 1);
  return TRUE;
}

static inline gboolean sl_call_run_leave(SlCallRun *run, SlTicks time, guint32 region) {
  const SlFrame *left = run->top;
  if (G_UNLIKELY(time < run->now || left->region != region || left <= run->floor || left->is_grafted))
    return FALSE;
  if (left->call != SL_NONE)
    SL_RECORD(run->builder, SlCall, calls, left->call)->leave = time;
  run->anchor = left->outer_anchor;
  run->now = time;
  sl_lane_writer_append(run->writer, time, (--run->top)->path << 1);
  return TRUE;
}

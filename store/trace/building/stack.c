/* The call stack of the lane being built: enters, leaves, samples and tasks. */
#include "core/i18n.h"
#include "core/id-map.h"
#include "store/trace/building/call-run.h"
#include "store/trace/call-sites.h"

const SlProblemKind sl_unmatched_leave = {
    "unmatched_leave", N_("A leave names no open call. It closed the call on top, where there was one.")};
static const SlProblemKind misordered_leave = {
    "misordered_leave", N_("A leave names a call below the top of the stack, and ended that call alone.")};
const SlProblemKind sl_unfinished_call = {
    "unfinished_call", N_("A call was never left, and ends at the last record of its thread.")};

void sl_stack_init(SlStack *stack) {
  stack->frames = g_new(SlFrame, SL_MOST_CALL_DEPTH + 1);
  stack->frames[0] = (SlFrame){.region = SL_NONE, .path = SL_ROOT_PATH, .call = SL_NONE};
  stack->sample_end = SL_NO_TIME;
  stack->sites = sl_id_map_new();
  stack->suspended_tasks =
      g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref);
}

void sl_stack_clear(SlStack *stack) {
  g_free(stack->frames);
  g_hash_table_unref(stack->sites);
  g_hash_table_unref(stack->suspended_tasks);
}

static void write_path(SlBuilder *builder, SlTicks time, guint32 path, gboolean is_enter) {
  const SlPath *paths = sl_call_tree_paths(builder->tree);
  guint32 written = builder->stack.written;
  guint32 turn = sl_path_common_ancestor(paths, written, is_enter ? paths[path].parent : path);
  if (turn != written)
    sl_lane_writer_append(builder->writer, time, turn << 1);
  if (turn != path)
    sl_lane_writer_append(builder->writer, time, path << 1 | (guint32)is_enter);
  builder->stack.written = path;
}

/* Ends a sample that ran out before `time`. One that lasts until then is simply replaced. */
static void expire_sample(SlBuilder *builder, SlTicks time) {
  SlStack *stack = &builder->stack;
  if (stack->sample_end != SL_NO_TIME && stack->sample_end < time)
    write_path(builder, stack->sample_end, stack->frames[stack->depth].path, FALSE);
  stack->sample_end = SL_NO_TIME;
}

static SlTicks begin_change(SlBuilder *builder, SlTicks time) {
  time = sl_builder_advance(builder, time);
  expire_sample(builder, time);
  return time;
}

static void write_top(SlBuilder *builder, SlTicks time) {
  write_path(builder, time, builder->stack.frames[builder->stack.depth].path, FALSE);
}

guint32 sl_builder_current_call(SlBuilder *builder, SlTicks time) {
  time = sl_builder_advance(builder, time);
  SlFrame *top = &builder->stack.frames[builder->stack.depth];
  if (top->call != SL_NONE)
    return top->call;
  gboolean is_in_call = builder->stack.depth > 0;
  SlCall call = {is_in_call ? top->enter : time, time, top->path, builder->thread};
  guint32 index = SL_APPEND(builder, calls, call);
  if (is_in_call)
    top->call = index;
  return index;
}

guint32 sl_builder_open_call(const SlBuilder *builder, SlTicks *enter) {
  const SlFrame *top = &builder->stack.frames[builder->stack.depth];
  *enter = top->enter;
  return top->region;
}

static gboolean push(SlBuilder *builder, SlFrame frame, guint32 parent) {
  SlStack *stack = &builder->stack;
  builder->is_too_deep |= stack->depth == SL_MOST_CALL_DEPTH;
  if (builder->is_too_deep)
    return FALSE;
  frame.outer_anchor = stack->anchor;
  stack->anchor = frame.path = sl_call_tree_child(builder->tree, parent, frame.region);
  const SlPath *paths = sl_call_tree_paths(builder->tree);
  frame.is_grafted = !sl_path_is_within(paths, parent, stack->frames[stack->depth].path);
  stack->frames[++stack->depth] = frame;
  return TRUE;
}

static void enter_below(SlBuilder *builder, SlTicks time, guint32 parent, guint32 region) {
  time = begin_change(builder, time);
  if (!push(builder, (SlFrame){.enter = time, .region = region, .call = SL_NONE}, parent))
    return;
  write_path(builder, time, builder->stack.anchor, TRUE);
  SlRole role = sl_definitions_region(builder->setup.definitions, region)->role;
  guint32 call = sl_role_keeps_call(role) ? sl_builder_current_call(builder, time) : SL_NONE;
  if (role == SL_ROLE_TEAM_BARRIER)
    sl_teams_enter_barrier(builder, call);
}

void sl_builder_enter(SlBuilder *builder, SlTicks time, guint32 region) {
  SlCallRun run;
  if (!sl_role_keeps_call(sl_definitions_region(builder->setup.definitions, region)->role) &&
      sl_call_run_begin(&run, builder) && sl_call_run_enter(&run, time, region))
    sl_call_run_end(&run);
  else
    enter_below(builder, time, builder->stack.anchor, region);
}

void sl_builder_resume(SlBuilder *builder, SlTicks time, guint32 region) {
  time = begin_change(builder, time);
  if (push(builder, (SlFrame){.enter = time, .region = region, .call = SL_NONE}, builder->stack.anchor))
    write_top(builder, time);
}

static inline void close_call(SlBuilder *builder, const SlFrame *frame, SlTicks time) {
  if (frame->call != SL_NONE)
    SL_RECORD(builder, SlCall, calls, frame->call)->leave = time;
}

/* Takes the frames above `depth` off the stack without ending their calls. */
static GArray *lift_frames(SlStack *stack, guint32 depth) {
  GArray *frames = g_array_new(FALSE, FALSE, sizeof(SlFrame));
  if (stack->depth > depth) {
    g_array_append_vals(frames, &stack->frames[depth + 1], stack->depth - depth);
    stack->anchor = stack->frames[depth + 1].outer_anchor;
    stack->depth = depth;
  }
  return frames;
}

static void restore_frames(SlBuilder *builder, const GArray *frames, guint first) {
  for (guint i = first; i < frames->len; i++)
    push(builder, g_array_index(frames, SlFrame, i), builder->stack.anchor);
}

/* The depth of the call that a leave of `region` ends, or 0. A task cannot end the calls that it runs in. */
static guint32 depth_to_leave(SlBuilder *builder, guint32 region) {
  const SlStack *stack = &builder->stack;
  for (guint32 depth = stack->depth; depth > stack->task_floor; depth--)
    if (region == SL_NONE || stack->frames[depth].region == region) {
      sl_builder_report(builder, &misordered_leave, depth != stack->depth);
      return depth;
    }
  sl_builder_report(builder, &sl_unmatched_leave, 1);
  return stack->depth > stack->task_floor ? stack->depth : 0;
}

static void leave_with_care(SlBuilder *builder, SlTicks time, guint32 region) {
  if (builder->is_too_deep)
    return;
  SlStack *stack = &builder->stack;
  time = begin_change(builder, time);
  guint32 depth = depth_to_leave(builder, region);
  if (depth) {
    close_call(builder, &stack->frames[depth], time);
    g_autoptr(GArray) lifted = lift_frames(stack, depth - 1);
    write_top(builder, time);
    restore_frames(builder, lifted, 1);
  }
  write_top(builder, time);
}

void sl_builder_leave(SlBuilder *builder, SlTicks time, guint32 region) {
  SlCallRun run;
  if (sl_call_run_begin(&run, builder) &&
      sl_call_run_leave(&run, time, region == SL_NONE ? run.top->region : region))
    sl_call_run_end(&run);
  else
    leave_with_care(builder, time, region);
}

static guint32 context_path(SlBuilder *builder, const SlContext *context, guint32 depth) {
  guint32 path = sl_teams_inherited_path(builder);
  builder->is_too_deep |= depth > SL_MOST_CALL_DEPTH;
  for (guint32 i = 0; i < depth && !builder->is_too_deep; i++)
    path = sl_call_tree_child(builder->tree, path, context->regions[i]);
  return path;
}

static void add_sample_site(SlBuilder *builder, const SlContext *context) {
  SlSampleSite row = {
      SL_TABLE(builder, stack_samples)->len,
      sl_keep_call_site(SL_TABLE(builder, call_sites), builder->stack.sites, context->sites, context->site)};
  g_array_append_val(SL_TABLE(builder, sample_sites), row);
}

void sl_builder_sample(SlBuilder *builder, SlTicks time, const SlContext *context, SlTicks period) {
  time = begin_change(builder, time);
  SlStackSample sample = {time, context_path(builder, context, context->depth), builder->thread,
                          context->file, context->line};
  if (context->sites)
    add_sample_site(builder, context);
  g_array_append_val(SL_TABLE(builder, stack_samples), sample);
  write_path(builder, time, sample.local_path, FALSE);
  builder->stack.sample_end = period > 0 && time < G_MAXINT64 - period ? time + period : G_MAXINT64;
}

void sl_builder_enter_context(SlBuilder *builder, SlTicks time, const SlContext *context) {
  guint32 callers = context->depth - 1;
  enter_below(builder, time, context_path(builder, context, callers), context->regions[callers]);
}

static void switch_task(SlBuilder *builder, SlTicks time, guint64 task) {
  SlStack *stack = &builder->stack;
  time = begin_change(builder, time);
  if (task != stack->task) {
    if (stack->task && stack->depth > stack->task_floor)
      g_hash_table_insert(stack->suspended_tasks, g_memdup2(&stack->task, sizeof task),
                          lift_frames(stack, stack->task_floor));
    write_top(builder, time);
    stack->task = task;
    stack->task_floor = task ? stack->depth : 0;
    const GArray *resumed = g_hash_table_lookup(stack->suspended_tasks, &task);
    if (resumed)
      restore_frames(builder, resumed, 0);
    g_hash_table_remove(stack->suspended_tasks, &task);
  }
  write_top(builder, time);
}

static void add_task_event(SlBuilder *builder, SlTicks time, SlTaskEventKind kind, guint64 task) {
  SlTaskEvent event = {sl_builder_advance(builder, time), task, builder->thread, kind};
  g_array_append_val(SL_TABLE(builder, task_events), event);
}

void sl_on_task(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  add_task_event(builder, time, event->variant, event->key);
}

void sl_builder_create_task(SlBuilder *builder, SlTicks time, guint64 task) {
  add_task_event(builder, time, SL_TASK_CREATE, task);
}

void sl_builder_switch_task(SlBuilder *builder, SlTicks time, guint64 task) {
  add_task_event(builder, time, SL_TASK_RUN, task);
  switch_task(builder, builder->lane_span.to, task);
}

void sl_builder_complete_task(SlBuilder *builder, SlTicks time, guint64 task) {
  add_task_event(builder, time, SL_TASK_COMPLETE, task);
  switch_task(builder, builder->lane_span.to, 0);
}

static gboolean close_unfinished(gpointer task, gpointer frames, gpointer data) {
  SlBuilder *builder = data;
  const GArray *open = frames;
  for (guint i = 0; i < open->len; i++)
    close_call(builder, &g_array_index(open, SlFrame, i), builder->lane_span.to);
  sl_builder_report(builder, &sl_unfinished_call, open->len);
  return TRUE;
}

void sl_stack_end_lane(SlBuilder *builder) {
  SlStack *stack = &builder->stack;
  SlTicks end = builder->lane_span.to;
  expire_sample(builder, end);
  g_autoptr(GArray) open = lift_frames(stack, 0);
  close_unfinished(NULL, open, builder);
  g_hash_table_foreach_remove(stack->suspended_tasks, close_unfinished, builder);
  write_top(builder, end);
  stack->anchor = SL_ROOT_PATH;
  stack->task = 0;
  stack->task_floor = 0;
}

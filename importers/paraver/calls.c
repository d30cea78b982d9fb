#include "importers/paraver/calls.h"

#include "importers/paraver/streams.h"

static SlPrvFrame *top_of(const SlPrvCalls *calls) {
  return calls->frames->len ? &g_array_index(calls->frames, SlPrvFrame, calls->frames->len - 1) : NULL;
}

/* The innermost frame that is no state. */
static SlPrvFrame *top_call(const SlPrvCalls *calls) {
  SlPrvFrame *top = top_of(calls);
  if (top && top->type == 0)
    return calls->frames->len > 1 ? top - 1 : NULL;
  return top;
}

static guint32 path_of(const SlPrvFrame *frame) {
  return frame ? frame->path : SL_ROOT_PATH;
}

static const SlRegion *region_of(const SlPrvCalls *calls, const SlPrvFrame *frame) {
  return sl_definitions_region(calls->prv->definitions, frame->region);
}

static void add_event(const SlPrvCalls *calls, SlTicks time, SlEventKind kind, guint64 key) {
  sl_location_event(calls->thread->location, time, &(SlEvent){kind, .key = key});
}

static void pop(SlPrvCalls *calls, SlTicks time) {
  SlPrvFrame *frame = top_of(calls);
  sl_location_close_call(calls->thread->location, frame->handle, time);
  if (sl_prv_is_runtime_call(calls->prv, frame->type)) {
    SlPrvCall call = {{frame->extent.from, time}, frame->region};
    g_array_append_val(calls->thread->runtime_calls, call);
    sl_prv_add_stream_wait(calls->prv, calls->thread, frame->awaited_thread);
    sl_prv_end_collective(calls->prv, calls->thread, &call, frame->collective);
  }
  if (frame->ends_team)
    add_event(calls, time, SL_EVENT_END_TEAM, 0);
  g_array_set_size(calls->frames, calls->frames->len - 1);
}

static void hide_state(SlPrvCalls *calls, SlTicks time) {
  if (top_of(calls) != top_call(calls))
    pop(calls, time);
}

/* `callers` is the path that the call is made from. */
static void push(SlPrvCalls *calls, SlTicks time, guint32 type, guint32 region, guint32 callers) {
  SlPrvFrame frame = {type, region, sl_prv_stacks_child(calls->stacks, callers, region),
                      .extent = {time, G_MAXINT64},
                      .collective = {SL_EVENT_END_COLLECTIVE, .peer = SL_NONE, .communicator = SL_NONE,
                                     .window = SL_NONE, .key = SL_NO_REQUEST}};
  SlLocation *location = calls->thread->location;
  frame.handle =
      callers == path_of(top_of(calls))
          ? sl_location_open_call(location, time, region)
          : sl_location_open_context(location, time, sl_prv_stacks_context(calls->stacks, frame.path, 0));
  g_array_append_val(calls->frames, frame);
}

static void leave(SlPrvCalls *calls, SlTicks time, guint32 type) {
  guint depth = calls->frames->len;
  while (depth > 0 && g_array_index(calls->frames, SlPrvFrame, depth - 1).type != type)
    depth--;
  while (depth > 0 && calls->frames->len >= depth)
    pop(calls, time);
}

/* A worker belongs to the team whose parallel region holds the time at which it enters the region's body. */
static gboolean join_team(SlPrvCalls *calls, SlTicks time) {
  const GArray *regions = calls->parallel_regions;
  while (calls->next_team < regions->len && g_array_index(regions, SlRange, calls->next_team).to <= time)
    calls->next_team++;
  if (calls->next_team == regions->len || g_array_index(regions, SlRange, calls->next_team).from > time)
    return FALSE;
  add_event(calls, time, SL_EVENT_BEGIN_TEAM, calls->next_team++);
  return TRUE;
}

static void enter(SlPrvCalls *calls, const SlPrvEvent *event, const SlPrvEvent *events, guint count) {
  gboolean is_mpi = sl_prv_is_mpi_call(event->type);
  hide_state(calls, event->time);
  guint32 callers = path_of(top_of(calls));
  if (is_mpi)
    callers = sl_prv_stacks_extend(calls->stacks, callers, events, count, SL_PRV_CALLER);
  gboolean joins =
      event->type == SL_PRV_PARALLEL_FUNCTION && calls->thread->number > 0 && join_team(calls, event->time);
  push(calls, event->time, event->type, sl_prv_event_region(calls->meanings, event), callers);
  top_of(calls)->ends_team = joins;
}

/* Only the outermost regions of a process's first thread make teams. */
static void fork_or_join(SlPrvCalls *calls, const SlPrvEvent *event) {
  GArray *regions = calls->parallel_regions;
  if (event->value != 0 && calls->n_forks++ == 0) {
    hide_state(calls, event->time);
    add_event(calls, event->time, SL_EVENT_FORK, 0);
    add_event(calls, event->time, SL_EVENT_BEGIN_TEAM, regions->len);
    g_array_append_vals(regions, &(SlRange){event->time, G_MAXINT64}, 1);
  } else if (event->value == 0 && calls->n_forks > 0 && --calls->n_forks == 0) {
    add_event(calls, event->time, SL_EVENT_END_TEAM, 0);
    add_event(calls, event->time, SL_EVENT_JOIN, 0);
    g_array_index(regions, SlRange, regions->len - 1).to = event->time;
  }
}

/* Phases nest with calls, so those that end are on top. */
static void end_phases(SlPrvCalls *calls, SlTicks time) {
  for (const SlPrvFrame *call; (call = top_call(calls)) && call->extent.to <= time;) {
    hide_state(calls, time);
    pop(calls, time);
  }
}

static void begin_phases(SlPrvCalls *calls, SlTicks time) {
  const GArray *phases = calls->thread->phases;
  for (; phases && calls->next_phase < phases->len && calls->frames->len <= SL_MOST_CALL_DEPTH;
       calls->next_phase++) {
    const SlPrvPhase *phase = &g_array_index(phases, SlPrvPhase, calls->next_phase);
    if (phase->extent.from > time)
      break;
    hide_state(calls, time);
    push(calls, time, phase->type, phase->region, path_of(top_of(calls)));
    top_of(calls)->extent = phase->extent;
    top_of(calls)->is_phase = TRUE;
    end_phases(calls, time);
  }
}

/* Whatever the order of a moment's events, its phases change after the leaves that open it. */
static void change_phases(SlPrvCalls *calls, SlTicks time) {
  end_phases(calls, time);
  begin_phases(calls, time);
}

static void describe_call(SlPrvCalls *calls, SlPrvFrame *call, const SlPrvEvent *event) {
  if (event->type == SL_PRV_CUDA_AWAITED_THREAD || event->type == SL_PRV_OPENCL_AWAITED_THREAD)
    call->awaited_thread = MAX(call->awaited_thread, event->value);
  else if (sl_prv_is_mpi_call(call->type))
    sl_prv_describe_collective(calls->prv, calls->thread, &call->collective, event);
}

void sl_prv_calls_apply(SlPrvCalls *calls, const SlPrvEvent *events, guint count) {
  for (const SlPrvEvent *event = events; event < events + count && calls->frames->len <= SL_MOST_CALL_DEPTH;
       event++) {
    gboolean forks = event->type == SL_PRV_PARALLEL && calls->thread->number == 0;
    if (!forks && !sl_prv_is_call(calls->prv, event->type))
      continue;
    if (event->value != 0 && sl_prv_is_runtime_call(calls->prv, event->type))
      leave(calls, event->time, event->type);
    if (event->value != 0)
      change_phases(calls, event->time);
    if (forks)
      fork_or_join(calls, event);
    else if (event->value != 0)
      enter(calls, event, events, count);
    else
      leave(calls, event->time, event->type);
  }
  change_phases(calls, events->time);
  SlPrvFrame *call = top_call(calls);
  for (guint i = 0; call && i < count; i++)
    describe_call(calls, call, &events[i]);
}

void sl_prv_calls_show_state(SlPrvCalls *calls, SlTicks time) {
  if (!calls->prv->has_states)
    return;
  const SlPrvFrame *call = top_call(calls), *top = top_of(calls);
  gboolean is_needed =
      !call || (region_of(calls, call)->activity == SL_ACTIVITY_USER) != (calls->state == SL_PRV_RUNNING);
  guint32 region = is_needed ? sl_prv_state_region(calls->meanings, calls->state) : SL_NONE;
  if (top != call && top->region == region)
    return;
  hide_state(calls, time);
  if (is_needed)
    push(calls, time, 0, region, path_of(top_of(calls)));
}

/* A sample outside useful work keeps the path that is on top, so that the time stays what it is. */
void sl_prv_calls_sample(SlPrvCalls *calls, const SlPrvEvent *events, guint count) {
  gboolean has_sample = FALSE;
  guint32 line = 0;
  for (guint i = 0; i < count; i++) {
    has_sample |= events[i].type == SL_PRV_SAMPLED_FUNCTION && events[i].value != 0;
    if (events[i].type == SL_PRV_SAMPLED_LINE)
      line = (guint32)events[i].value;
  }
  if (!has_sample)
    return;
  const SlPrvFrame *top = top_of(calls);
  guint32 callers = path_of(top_call(calls)), path = callers;
  if (!top || region_of(calls, top)->activity == SL_ACTIVITY_USER)
    path = sl_prv_stacks_extend(calls->stacks, callers, events, count, SL_PRV_SAMPLED_FUNCTION);
  if (path == callers)
    path = path_of(top);
  if (path != SL_ROOT_PATH)
    sl_location_sample(calls->thread->location, events->time,
                       sl_prv_stacks_context(calls->stacks, path, line), 0);
}

void sl_prv_calls_end(SlPrvCalls *calls, SlTicks time) {
  hide_state(calls, time);
  while (calls->frames->len > 0) {
    sl_problems_add(sl_import_problems(sl_unordered_import(calls->prv->run)), &sl_unfinished_call,
                    top_of(calls)->type != 0 && !top_of(calls)->is_phase);
    pop(calls, time);
  }
}

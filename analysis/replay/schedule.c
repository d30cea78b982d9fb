/* A line runs until it needs another to have come further; that one then runs, on a stack of its own. */
#include "analysis/replay/schedule.h"

#include "analysis/sync/gates.h"
#include "store/trace/retime.h"

typedef struct {
  SlSlice live; /* The edges within the range. */
  guint32 next; /* Those before it have their state. */
  gboolean is_running;
  SlTicks first_state;
} Progress;

/* A line that runs until `goal`, and its gate so far. */
typedef struct {
  guint32 line, goal;
  guint32 pending; /* The edge to look at next. */
  SlGate gate;
} Frame;

struct SlSchedule {
  const SlGraph *graph;
  SlEdgeFlags ignored;
  const SlMotion *motion;
  gconstpointer data;
  SlRange range;
  Progress *progress;
  SlTicks *states; /* For each edge, after its gate. That of a meeting is its new time. */
  GArray *stack;   /* Frame */
  SlScratch *scratch;
  guint64 n_circles;
};

SlSchedule *sl_schedule_new(const SlGraph *graph, SlEdgeFlags ignored, const SlMotion *motion,
                            gconstpointer data) {
  SlSchedule *schedule = g_new(SlSchedule, 1);
  SlScratch *scratch = sl_scratch_new_beside(graph->scratch);
  *schedule = (SlSchedule){graph,
                           ignored,
                           motion,
                           data,
                           .progress = sl_scratch_zeros(scratch, Progress, graph->n_lines),
                           .states = sl_scratch_zeros(scratch, SlTicks, graph->n_edges + 1),
                           .scratch = scratch,
                           .stack = g_array_new(FALSE, FALSE, sizeof(Frame))};
  return schedule;
}

void sl_schedule_free(SlSchedule *schedule) {
  sl_scratch_free(schedule->scratch);
  g_array_unref(schedule->stack);
  g_free(schedule);
}

static gboolean is_thread(const SlSchedule *schedule, guint32 line) {
  return line < schedule->graph->n_threads;
}

static SlTicks state_before(const SlSchedule *schedule, guint32 line, guint32 index) {
  const Progress *progress = &schedule->progress[line];
  return index > progress->live.first ? schedule->states[schedule->graph->lines[line].first + index - 1]
                                      : progress->first_state;
}

static SlTicks new_time_before(const SlSchedule *schedule, guint32 line, guint32 index, SlTicks time) {
  SlTicks state = state_before(schedule, line, index);
  return is_thread(schedule, line) ? schedule->motion->new_time(schedule->data, line, state, time) : state;
}

/* The first edge of the moment's line that ends after it. It is most often near the line's progress. */
static guint32 index_after(const SlSchedule *schedule, SlMoment moment) {
  enum { NEAR = 16 };
  const SlEdge *all = schedule->graph->lines[moment.line].edges;
  const Progress *progress = &schedule->progress[moment.line];
  SlSlice slice = progress->live;
  if (progress->next > slice.first + NEAR && sl_moment_compare(all[progress->next - NEAR].end, moment) <= 0)
    slice.first = progress->next - NEAR;
  if (progress->next + NEAR < slice.end && sl_moment_compare(all[progress->next + NEAR].end, moment) > 0)
    slice.end = progress->next + NEAR;
  return SL_FIRST_WHERE(i, slice.first, slice.end, sl_moment_compare(all[i].end, moment) > 0);
}

static void push(SlSchedule *schedule, guint32 line, guint32 goal) {
  schedule->progress[line].is_running = TRUE;
  g_array_append_vals(schedule->stack, &(Frame){line, goal, schedule->progress[line].next}, 1);
}

/* A gate starts no earlier than the one before it ends. */
static SlRange gate_range(const SlSchedule *schedule, guint32 line, SlSlice gate) {
  const SlEdge *all = schedule->graph->lines[line].edges;
  SlRange range = {G_MAXINT64, all[gate.first].end.time};
  for (guint32 i = gate.first; i < gate.end; i++)
    range.from = MIN(range.from, all[i].ready);
  if (gate.first > 0)
    range.from = MAX(range.from, all[gate.first - 1].end.time);
  return sl_range_intersect(range, schedule->range);
}

static gboolean counts(const SlSchedule *schedule, const SlEdge *edge) {
  return edge->source.line != SL_NONE &&
         !(edge->flags & (schedule->ignored | SL_EDGE_ONLY_SEEN | SL_EDGE_DROPPED));
}

/* FALSE where the source's line has to run first, and is now on the stack. */
static gboolean take_source(SlSchedule *schedule, SlGate *gate, const SlEdge *edge) {
  SlMoment source = edge->source;
  if (source.time < schedule->range.from || source.time > MAX(schedule->range.to, edge->end.time))
    return TRUE;
  if (source.time <= schedule->range.to) {
    guint32 goal = index_after(schedule, source);
    const Progress *progress = &schedule->progress[source.line];
    if (progress->next < goal && progress->is_running) {
      schedule->n_circles++;
      if (is_thread(schedule, edge->end.line))
        return TRUE;
      /* A meeting has no time but that of its members, so this one is taken to go on as it has so far. */
      goal = progress->next;
    }
    if (progress->next < goal) {
      push(schedule, source.line, goal);
      return FALSE;
    }
    SlTicks lead = schedule->motion->tolerates_clock_errors ? MAX(source.time - gate->range.to, 0) : 0;
    gate->new_ready = MAX(gate->new_ready, new_time_before(schedule, source.line, goal, source.time) - lead);
  }
  gate->ready = CLAMP(source.time, gate->ready, gate->range.to);
  return TRUE;
}

static void pass_gate(SlSchedule *schedule, const Frame *frame) {
  Progress *progress = &schedule->progress[frame->line];
  SlTicks state = state_before(schedule, frame->line, progress->next);
  if (is_thread(schedule, frame->line))
    state = schedule->motion->pass(schedule->data, frame->line, state, &frame->gate);
  else
    state = MAX(state, frame->gate.new_ready);
  while (progress->next < frame->pending)
    schedule->states[schedule->graph->lines[frame->line].first + progress->next++] = state;
}

/* Takes one edge of the line on top of the stack. */
static void step(SlSchedule *schedule) {
  Frame *frame = &g_array_index(schedule->stack, Frame, schedule->stack->len - 1);
  Progress *progress = &schedule->progress[frame->line];
  if (progress->next >= frame->goal) {
    progress->is_running = FALSE;
    g_array_set_size(schedule->stack, schedule->stack->len - 1);
    return;
  }
  const SlGraphLine *line = &schedule->graph->lines[frame->line];
  const SlEdge *edge = &line->edges[frame->pending];
  if (frame->pending == progress->next) {
    SlRange range = gate_range(schedule, frame->line, sl_gate_from(line, progress->next));
    frame->gate = (SlGate){range, range.from, SL_NO_TIME, TRUE};
  }
  if (counts(schedule, edge) && !take_source(schedule, &frame->gate, edge))
    return;
  frame->gate.is_free &= (edge->flags & SL_EDGE_DROPPED) != 0;
  if (++frame->pending == line->count || sl_moment_compare(edge[1].end, edge->end) != 0)
    pass_gate(schedule, frame);
}

static void begin_line(SlSchedule *schedule, guint32 index) {
  const SlGraphLine *line = &schedule->graph->lines[index];
  SlRange range = schedule->range;
  guint32 first = SL_FIRST_WHERE(i, 0, line->count, line->edges[i].end.time >= range.from);
  guint32 end = SL_FIRST_WHERE(i, first, line->count, line->edges[i].end.time > range.to);
  if (end < line->count && line->edges[end].ready < range.to)
    end = sl_gate_from(line, end).end;
  SlTicks state =
      is_thread(schedule, index) ? schedule->motion->begin(schedule->data, index, range.from) : range.from;
  schedule->progress[index] = (Progress){{first, end}, first, FALSE, state};
}

gboolean sl_schedule_run(SlSchedule *schedule, SlRange range, SlJob *job, GError **error) {
  schedule->range = range;
  schedule->n_circles = 0;
  g_array_set_size(schedule->stack, 0);
  for (guint32 line = 0; line < schedule->graph->n_lines; line++)
    begin_line(schedule, line);
  guint32 steps = 0;
  for (guint32 thread = 0; thread < schedule->graph->n_threads; thread++)
    for (push(schedule, thread, schedule->progress[thread].live.end); schedule->stack->len > 0;
         step(schedule))
      if (steps++ % 65536 == 0 && !sl_job_continue(job, error))
        return FALSE;
  return TRUE;
}

guint64 sl_schedule_n_circles(const SlSchedule *schedule) {
  return schedule->n_circles;
}

SlTicks sl_schedule_new_time(const SlSchedule *schedule, guint32 thread, SlTicks time) {
  guint32 index = time >= schedule->range.to ? schedule->progress[thread].live.end
                                             : index_after(schedule, (SlMoment){time, thread, G_MAXUINT32});
  return new_time_before(schedule, thread, index, time);
}

const SlTicks *sl_schedule_states(const SlSchedule *schedule, guint32 thread, guint32 *count) {
  *count = schedule->progress[thread].live.end;
  return &schedule->states[schedule->graph->lines[thread].first];
}

/* A later knot of the same tick replaces the earlier. */
static void add_knot(GArray *knots, SlTicks from, SlTicks to) {
  SlKnot *last = knots->len > 0 ? &g_array_index(knots, SlKnot, knots->len - 1) : NULL;
  if (last && last->from >= from)
    last->to = MAX(last->to, to);
  else
    g_array_append_vals(knots, &(SlKnot){from, last ? MAX(last->to, to) : to}, 1);
}

typedef struct {
  const SlSchedule *schedule;
  guint32 thread;
  const GArray *bends;
  guint next_bend;
  GArray *knots;
} Mapping;

/* `index` is the first edge that has no bearing on the time. */
static void map_time(Mapping *mapping, guint32 index, SlTicks time) {
  add_knot(mapping->knots, time, new_time_before(mapping->schedule, mapping->thread, index, time));
}

static void map_until(Mapping *mapping, guint32 index, SlTicks end) {
  for (; mapping->next_bend < mapping->bends->len; mapping->next_bend++) {
    SlTicks bend = g_array_index(mapping->bends, SlTicks, mapping->next_bend);
    if (bend >= end)
      break;
    if (bend > g_array_index(mapping->knots, SlKnot, mapping->knots->len - 1).from)
      map_time(mapping, index, bend);
  }
  map_time(mapping, index, end);
}

/* The waiting stretches or shrinks, and the records after it stay behind their sources. */
static void map_gate(Mapping *mapping, SlSlice gate) {
  const SlEdge *all = mapping->schedule->graph->lines[mapping->thread].edges;
  SlRange range = gate_range(mapping->schedule, mapping->thread, gate);
  SlTicks ready = range.from + 1;
  for (guint32 i = gate.first; i < gate.end; i++)
    if (counts(mapping->schedule, &all[i]))
      ready = MAX(ready, all[i].source.time);
  map_until(mapping, gate.first, range.from);
  map_time(mapping, gate.end, MIN(ready, range.to));
  map_time(mapping, gate.end, range.to);
}

GArray *sl_schedule_knots(const SlSchedule *schedule, const SlThread *thread, const GArray *bends) {
  Mapping mapping = {schedule, thread->index, bends, 0, g_array_new(FALSE, FALSE, sizeof(SlKnot))};
  SlSlice live = schedule->progress[thread->index].live;
  map_time(&mapping, live.first, schedule->range.from);
  for (guint32 first = live.first, end; first < live.end; first = end) {
    end = sl_gate_from(&schedule->graph->lines[thread->index], first).end;
    map_gate(&mapping, (SlSlice){first, end});
  }
  map_until(&mapping, live.end, schedule->range.to);
  return mapping.knots;
}

/* Turns a thread's state changes back into enters and leaves, with each other row inside its call. */
#include "importers/csv/writing/moments.h"

typedef struct {
  SlTicks enter;
  guint32 path, outer_anchor;
} Frame;

typedef struct {
  SlTicks time;
  SlEventKind kind;
  guint32 team;
} TeamStep;

typedef struct {
  SlSheet *sheet;
  const SlThread *thread;
  const SlPath *paths;
  gboolean writes_whole_calls;
  GArray *stack;  /* Frame: the calls that a reader of the rows so far has open. */
  guint32 anchor; /* Below which that reader puts the next call. On a team's worker, the master's path. */
  GArray *moments, *steps, *outer_anchors;
  guint next_moment, next_step;
  SlTicks latest;
  guint32 lane;
} Walk;

static const Frame *top(const Walk *walk) {
  return walk->stack->len > 0 ? &g_array_index(walk->stack, Frame, walk->stack->len - 1) : NULL;
}

static void add_step(GArray *steps, SlTicks time, SlEventKind kind, guint32 team) {
  if (time != SL_NO_TIME)
    g_array_append_vals(steps, &(TeamStep){time, kind, team}, 1);
}

/* `stays` holds SlTeamMember in the order of their beginnings. They nest. */
static GArray *list_team_steps(const SlThread *thread, const GArray *stays) {
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(TeamStep));
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  const SlTeam *teams = sl_process_records(thread->process)->teams;
  for (guint i = 0; i <= stays->len; i++) {
    const SlTeamMember *stay = i < stays->len ? &g_array_index(stays, SlTeamMember, i) : NULL;
    for (const SlTeamMember *inner;
         open->len > 0 && (inner = open->pdata[open->len - 1], !stay || inner->end <= stay->begin);
         open->len--) {
      add_step(steps, inner->end, SL_EVENT_END_TEAM, inner->team);
      if (teams[inner->team].thread == thread->number)
        add_step(steps, teams[inner->team].join, SL_EVENT_JOIN, inner->team);
    }
    if (!stay)
      break;
    if (teams[stay->team].thread == thread->number)
      add_step(steps, teams[stay->team].fork, SL_EVENT_FORK, stay->team);
    add_step(steps, stay->begin, SL_EVENT_BEGIN_TEAM, stay->team);
    g_ptr_array_add(open, (gpointer)stay);
  }
  return steps;
}

static guint32 path_of_team(const Walk *walk, const TeamStep *step) {
  const SlProcess *process = walk->thread->process;
  return sl_process_path(process, sl_process_records(process)->teams[step->team].local_path);
}

static gboolean is_worker(const Walk *walk, const TeamStep *step) {
  return sl_process_records(walk->thread->process)->teams[step->team].thread != walk->thread->number;
}

static void write_step(Walk *walk, const TeamStep *step) {
  walk->latest = step->time;
  sl_sheet_begin_row(walk->sheet, sl_row_type_word(SL_ROW_EVENT, step->kind, 0), step->time);
  if (step->kind == SL_EVENT_BEGIN_TEAM) {
    sl_sheet_put_number(walk->sheet, SL_CELL_ID, step->team);
    g_array_append_val(walk->outer_anchors, walk->anchor);
    if (is_worker(walk, step))
      walk->anchor = path_of_team(walk, step);
  } else if (step->kind == SL_EVENT_END_TEAM) {
    if (is_worker(walk, step))
      walk->anchor = g_array_index(walk->outer_anchors, guint32, walk->outer_anchors->len - 1);
    g_array_set_size(walk->outer_anchors, walk->outer_anchors->len - 1);
  }
  sl_sheet_end_row(walk->sheet);
}

static void write_moment(Walk *walk, SlCsvMoment *moment) {
  if (!moment->is_written)
    sl_moment_write(walk->sheet, walk->thread->process, moment);
  moment->is_written = TRUE;
  walk->latest = moment->time;
}

static void write_all_before(Walk *walk, SlTicks time) {
  for (;;) {
    SlCsvMoment *moment = walk->next_moment < walk->moments->len
                              ? &g_array_index(walk->moments, SlCsvMoment, walk->next_moment)
                              : NULL;
    const TeamStep *step =
        walk->next_step < walk->steps->len ? &g_array_index(walk->steps, TeamStep, walk->next_step) : NULL;
    if (moment && moment->time < time && (!step || moment->time <= step->time)) {
      write_moment(walk, moment);
      walk->next_moment++;
    } else if (step && step->time < time) {
      write_step(walk, step);
      walk->next_step++;
    } else {
      return;
    }
  }
}

static void write_moments_of_top_call(Walk *walk, SlTicks time) {
  SlCsvMoment place = {time, top(walk) ? top(walk)->enter : time,
                       .path = top(walk) ? top(walk)->path : SL_ROOT_PATH};
  SlCsvMoment *moments = (SlCsvMoment *)walk->moments->data;
  guint first = walk->next_moment, count = walk->moments->len;
  if (first == count || moments[first].time > time)
    return;
  for (guint end = count; first < end;) {
    guint middle = first + (end - first) / 2;
    if (sl_moment_compare_places(&moments[middle], &place) < 0)
      first = middle + 1;
    else
      end = middle;
  }
  for (;
       first < count && !moments[first].is_written && sl_moment_compare_places(&moments[first], &place) == 0;
       first++)
    write_moment(walk, &moments[first]);
}

/* The stack is about to change: what belongs to this tick and to the present call cannot wait. */
static void catch_up(Walk *walk, SlTicks time, gboolean opens_call) {
  write_all_before(walk, time);
  write_moments_of_top_call(walk, time);
  for (; walk->next_step < walk->steps->len; walk->next_step++) {
    const TeamStep *step = &g_array_index(walk->steps, TeamStep, walk->next_step);
    gboolean joins_team = step->kind == SL_EVENT_BEGIN_TEAM && is_worker(walk, step);
    if (step->time > time || !(joins_team ? opens_call : walk->anchor == path_of_team(walk, step)))
      break;
    write_step(walk, step);
  }
  walk->latest = time;
}

static void leave(Walk *walk, SlTicks time) {
  catch_up(walk, time, FALSE);
  Frame frame = *top(walk);
  sl_sheet_begin_region_row(walk->sheet, walk->writes_whole_calls ? SL_ROW_CALL : SL_ROW_LEAVE,
                            walk->writes_whole_calls ? frame.enter : time, walk->paths[frame.path].region);
  if (walk->writes_whole_calls)
    sl_sheet_put_number(walk->sheet, SL_CELL_DURATION, (guint64)(time - frame.enter));
  g_autofree char *lane = walk->lane > 0 ? g_strdup_printf("%u", walk->lane) : NULL;
  sl_sheet_put_attributes(walk->sheet, (const char *[]){"lane", lane, NULL});
  sl_sheet_end_row(walk->sheet);
  walk->anchor = frame.outer_anchor;
  g_array_set_size(walk->stack, walk->stack->len - 1);
}

static void enter(Walk *walk, SlTicks time, guint32 path, gboolean is_visit) {
  if (!walk->writes_whole_calls) {
    sl_sheet_begin_region_row(walk->sheet, is_visit ? SL_ROW_ENTER : SL_ROW_RESUME, time,
                              walk->paths[path].region);
    sl_sheet_end_row(walk->sheet);
  }
  g_array_append_vals(walk->stack, &(Frame){time, path, walk->anchor}, 1);
  walk->anchor = path;
}

static void change(Walk *walk, SlTicks time, guint32 path, gboolean is_enter) {
  const SlPath *paths = walk->paths;
  guint32 kept = is_enter ? paths[path].parent : path;
  while (top(walk) && !sl_path_is_within(paths, kept, top(walk)->path))
    leave(walk, time);
  if (path == (top(walk) ? top(walk)->path : SL_ROOT_PATH))
    return;
  catch_up(walk, time, TRUE);
  for (guint32 depth = paths[sl_path_common_ancestor(paths, kept, walk->anchor)].depth + 1;
       depth <= paths[path].depth; depth++)
    enter(walk, time, sl_path_ancestor(paths, path, depth), is_enter && depth == paths[path].depth);
}

static void write_lane(Walk *walk, const SlLane *lane) {
  walk->anchor = SL_ROOT_PATH;
  for (guint64 i = 0; i < lane->n_changes && !walk->sheet->error; i++)
    change(walk, sl_lane_time(lane, i), sl_lane_path(lane, i), sl_lane_is_enter(lane, i));
  write_all_before(walk, G_MAXINT64);
}

static void mark(SlSheet *sheet, SlTicks time) {
  sl_sheet_begin_row(sheet, sl_plain_row_word(SL_ROW_INSTANT), time);
  sl_sheet_end_row(sheet);
}

void sl_sheet_add_thread(SlSheet *sheet, const SlThread *thread, GArray *moments, const GArray *stays) {
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Frame));
  g_autoptr(GArray) steps = list_team_steps(thread, stays);
  g_autoptr(GArray) outer_anchors = g_array_new(FALSE, FALSE, sizeof(guint32));
  /* Enters and leaves cannot tell which of two overlapping calls of one name ends. */
  Walk walk = {sheet,   thread, sheet->trace->paths, thread->n_lanes > 1, stack, SL_ROOT_PATH,
               moments, steps,  outer_anchors};
  /* A thread without records still counts in the numbering, and its span may pass its calls. */
  gboolean has_span = thread->span.from <= thread->span.to;
  walk.latest = has_span ? thread->span.from : sheet->trace->span.from;
  if (thread->lanes[0].n_changes == 0 || sl_lane_time(&thread->lanes[0], 0) > walk.latest)
    mark(sheet, walk.latest);
  for (; walk.lane < thread->n_lanes; walk.lane++)
    write_lane(&walk, &thread->lanes[walk.lane]);
  if (has_span && walk.latest < thread->span.to)
    mark(sheet, thread->span.to);
}

/* What ties the threads of a process together: teams, barriers, locks, and the lives of POSIX threads. */
#include "core/i18n.h"
#include "core/id-map.h"
#include "store/trace/building/builder-private.h"

static const SlProblemKind unknown_fork = {
    "unknown_fork", N_("A thread joins a team whose fork is unknown. Its calls there start at the root.")};
static const SlProblemKind unbalanced_team = {"unbalanced_team",
                                              N_("A thread's stay in a team lacks its begin or its end.")};
static const SlProblemKind unmatched_release = {
    "unmatched_release",
    N_("A lock is released by a thread that did not acquire it. The release was ignored.")};

/* A team that the present thread is in. */
typedef struct {
  guint32 member, team, n_barriers;
  gboolean is_master;
  guint32 depth, inherited_path;
  guint32 outer_anchor, outer_task_floor;
  guint64 outer_task;
} Stay;

struct SlTeamLog {
  GHashTable *teams;       /* From (group, k) to the group's k-th team. */
  GHashTable *trunk_paths; /* Of a branch: its own id for each path of the trunk that it has needed. */

  /* Of the present thread. */
  GHashTable *n_begins;             /* By group. */
  GHashTable *holds, *hold_nesting; /* By hold_key(). */
  GArray *stays;
  SlTeam pending_fork;
  guint32 joinable_team;
};

SlTeamLog *sl_team_log_new(void) {
  SlTeamLog *log = g_new0(SlTeamLog, 1);
  log->teams = sl_id_map_new();
  log->trunk_paths = sl_id_map_new();
  sl_id_map_set(log->trunk_paths, SL_ROOT_PATH, SL_ROOT_PATH);
  log->n_begins = sl_id_map_new();
  log->holds = sl_id_map_new();
  log->hold_nesting = sl_id_map_new();
  log->stays = g_array_new(FALSE, FALSE, sizeof(Stay));
  log->pending_fork.thread = log->joinable_team = SL_NONE;
  return log;
}

void sl_team_log_free(SlTeamLog *log) {
  g_hash_table_unref(log->teams);
  g_hash_table_unref(log->trunk_paths);
  g_hash_table_unref(log->n_begins);
  g_hash_table_unref(log->holds);
  g_hash_table_unref(log->hold_nesting);
  g_array_unref(log->stays);
  g_free(log);
}

static Stay *innermost_stay(const SlBuilder *builder) {
  GArray *stays = builder->teams->stays;
  return stays->len ? &g_array_index(stays, Stay, stays->len - 1) : NULL;
}

guint32 sl_teams_inherited_path(const SlBuilder *builder) {
  const Stay *stay = innermost_stay(builder);
  return stay ? stay->inherited_path : SL_ROOT_PATH;
}

void sl_on_fork(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  builder->teams->pending_fork =
      (SlTeam){sl_builder_advance(builder, time), SL_NO_TIME, builder->thread, builder->stack.anchor};
}

static const SlBuilder *keeper_of_teams(const SlBuilder *builder) {
  return builder->setup.trunk ? builder->setup.trunk : builder;
}

static guint32 own_path(SlBuilder *builder, guint32 kept) {
  if (!builder->setup.trunk)
    return kept;
  const SlPath *paths = sl_call_tree_paths(builder->setup.trunk->tree);
  GHashTable *known = builder->teams->trunk_paths;
  g_autoptr(GSList) missing = NULL;
  for (; sl_id_map_get(known, kept) == SL_NONE; kept = paths[kept].parent)
    missing = g_slist_prepend(missing, GUINT_TO_POINTER(kept));
  guint32 own = sl_id_map_get(known, kept);
  for (const GSList *step = missing; step; step = step->next) {
    own = sl_call_tree_child(builder->tree, own, paths[GPOINTER_TO_UINT(step->data)].region);
    sl_id_map_set(known, GPOINTER_TO_UINT(step->data), own);
  }
  return own;
}

/* `fork` is NULL on a worker. SL_NONE on a branch that would have to make or change the team. */
static guint32 next_team_of_group(SlBuilder *builder, guint32 group, const SlTeam *fork) {
  SlTeamLog *log = builder->teams;
  guint32 ordinal = sl_id_map_get(log->n_begins, group) + 1;
  sl_id_map_set(log->n_begins, group, ordinal);
  guint32 team = sl_id_map_get(keeper_of_teams(builder)->teams->teams, sl_id_pair(group, ordinal));
  if (builder->setup.trunk)
    return fork ? SL_NONE : team;
  /* Teams of one thread may share a group, so a second master makes a second team. */
  if (team == SL_NONE || (fork && SL_RECORD(builder, SlTeam, teams, team)->thread != SL_NONE)) {
    SlTeam unknown = {SL_NO_TIME, SL_NO_TIME, SL_NONE, SL_ROOT_PATH};
    team = SL_APPEND(builder, teams, unknown);
    sl_id_map_set(log->teams, sl_id_pair(group, ordinal), team);
  }
  if (fork)
    *SL_RECORD(builder, SlTeam, teams, team) = *fork;
  return team;
}

void sl_on_begin_team(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  SlTeamLog *log = builder->teams;
  SlStack *stack = &builder->stack;
  time = sl_builder_advance(builder, time);
  gboolean is_master = log->pending_fork.thread != SL_NONE;
  SlTeamMember member = {
      time, time, next_team_of_group(builder, (guint32)event->key, is_master ? &log->pending_fork : NULL),
      builder->thread};
  log->pending_fork.thread = SL_NONE;
  if (member.team == SL_NONE) {
    sl_builder_abandon(builder);
    return;
  }
  Stay stay = {.member = SL_APPEND(builder, team_members, member),
               .team = member.team,
               .is_master = is_master,
               .depth = stack->depth,
               .inherited_path = sl_teams_inherited_path(builder),
               .outer_anchor = stack->anchor,
               .outer_task_floor = stack->task_floor,
               .outer_task = stack->task};
  if (!is_master) {
    const SlTeam *team = SL_RECORD(keeper_of_teams(builder), SlTeam, teams, member.team);
    sl_builder_report(builder, &unknown_fork, team->thread == SL_NONE);
    stack->anchor = stay.inherited_path = own_path(builder, team->local_path);
  }
  stack->task = 0;
  stack->task_floor = 0;
  g_array_append_val(log->stays, stay);
}

static void end_stay(SlBuilder *builder, const Stay *stay) {
  SlStack *stack = &builder->stack;
  SL_RECORD(builder, SlTeamMember, team_members, stay->member)->end = builder->lane_span.to;
  if (stack->depth == stay->depth)
    stack->anchor = stay->outer_anchor;
  else if (stack->depth > stay->depth)
    stack->frames[stay->depth + 1].outer_anchor = stay->outer_anchor;
  stack->task = stay->outer_task;
  stack->task_floor = MIN(stay->outer_task_floor, stack->depth);
  builder->teams->joinable_team = stay->is_master ? stay->team : SL_NONE;
  g_array_set_size(builder->teams->stays, builder->teams->stays->len - 1);
}

void sl_on_end_team(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  sl_builder_advance(builder, time);
  const Stay *stay = innermost_stay(builder);
  if (stay)
    end_stay(builder, stay);
  else
    sl_builder_report(builder, &unbalanced_team, 1);
}

void sl_on_join(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  SlTeamLog *log = builder->teams;
  time = sl_builder_advance(builder, time);
  if (log->joinable_team != SL_NONE)
    SL_RECORD(builder, SlTeam, teams, log->joinable_team)->join = time;
  log->joinable_team = log->pending_fork.thread = SL_NONE;
}

void sl_teams_enter_barrier(SlBuilder *builder, guint32 call) {
  Stay *stay = innermost_stay(builder);
  if (!stay)
    return;
  SlTeamBarrier barrier = {call, stay->team, stay->n_barriers++};
  g_array_append_val(SL_TABLE(builder, team_barriers), barrier);
}

/* The order is spread over all 64 bits, so that the few holds open on one thread do not collide. */
static guint64 hold_key(guint64 lock, guint32 order) {
  return lock ^ ((guint64)order * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15));
}

void sl_on_acquire(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  SlTeamLog *log = builder->teams;
  guint64 key = hold_key(event->key, event->tag);
  guint32 call = sl_builder_current_call(builder, time);
  /* A recursive lock that is taken again under the same order is still one hold. */
  guint32 nesting = sl_id_map_get(log->hold_nesting, key) + 1;
  sl_id_map_set(log->hold_nesting, key, nesting);
  SlLockHold hold = {builder->lane_span.to, SL_NO_TIME, event->key, call, SL_NONE, event->tag};
  if (nesting == 0)
    sl_id_map_set(log->holds, key, SL_APPEND(builder, lock_holds, hold));
}

void sl_on_release(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  SlTeamLog *log = builder->teams;
  guint64 key = hold_key(event->key, event->tag);
  guint32 call = sl_builder_current_call(builder, time), nesting = sl_id_map_take(log->hold_nesting, key);
  if (nesting == SL_NONE) {
    sl_builder_report(builder, &unmatched_release, 1);
  } else if (nesting > 0) {
    sl_id_map_set(log->hold_nesting, key, nesting - 1);
  } else {
    SlLockHold *hold = SL_RECORD(builder, SlLockHold, lock_holds, sl_id_map_take(log->holds, key));
    hold->released = builder->lane_span.to;
    hold->releasing_call = call;
  }
}

void sl_on_thread(SlBuilder *builder, SlTicks time, const SlEvent *event) {
  guint32 call = sl_builder_current_call(builder, time);
  SlThreadEvent record = {builder->lane_span.to, event->key, call, event->variant};
  g_array_append_val(SL_TABLE(builder, thread_events), record);
}

void sl_teams_end_thread(SlBuilder *builder) {
  SlTeamLog *log = builder->teams;
  sl_builder_report(builder, &unbalanced_team, log->stays->len);
  while (log->stays->len)
    end_stay(builder, innermost_stay(builder));
  g_hash_table_remove_all(log->n_begins);
  g_hash_table_remove_all(log->holds);
  g_hash_table_remove_all(log->hold_nesting);
  log->pending_fork.thread = log->joinable_team = SL_NONE;
}

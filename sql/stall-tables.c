/* What holds back GPUs and the ranks of a training run. */
#include "analysis/causes/costs.h"
#include "analysis/causes/critical-path.h"
#include "analysis/causes/holders.h"
#include "analysis/matching/devices.h"
#include "analysis/matching/roles.h"
#include "analysis/waits/summary.h"
#include "sql/cells.h"
#include "store/trace/passing.h"

static gboolean is_in_loader(const SlTrace *trace, const guint8 *is_loader, guint32 path) {
  while (path != SL_ROOT_PATH && !is_loader[path])
    path = trace->paths[path].parent;
  return path != SL_ROOT_PATH;
}

/* Between a helper's calls, the call path is that of its main thread, and so is the evidence. */
static const SlThread *thread_of(const SlTrace *trace, const SlThread *const *principals,
                                 const SlWeight *weight) {
  const SlThread *principal = principals[weight->thread];
  SlTicks middle = weight->worst.from + sl_range_length(weight->worst) / 2;
  return principal && sl_path_is_within(trace->paths, sl_lane_path_at(principal->lanes, middle), weight->path)
             ? principal
             : &trace->threads[weight->thread];
}

/* Empties `weights`. */
static void add_holders(const SlTrace *trace, SlTable *rows, const char *stall, GArray *weights,
                        const guint8 *is_loader) {
  static const char *const kinds[] = {"region", "backward", "kernels", "calls", "rest"};
  if (weights->len == 0)
    return;
  g_autofree const SlThread **principals = sl_find_principals(trace);
  g_autoptr(GArray) holders = sl_find_holders(trace, weights, is_loader);
  for (guint i = 0; i < holders->len; i++) {
    const SlHolder *holder = &g_array_index(holders, SlHolder, i);
    const SlThread *thread = thread_of(trace, principals, &holder->weight);
    sl_sql_add_row(rows, sl_cell_text(stall), SL_THREAD_CELLS(thread),
                   SL_PATH_CELLS(trace, holder->weight.path), sl_cell_text(kinds[holder->kind]),
                   sl_cell_seconds(trace, holder->weight.ticks), SL_RANGE_CELLS(trace, holder->weight.worst));
  }
  g_array_set_size(weights, 0);
}

static void weigh_idleness(const GArray *groups, GArray *weights) {
  for (guint i = 0; i < groups->len; i++) {
    const SlWaitGroup *group = &g_array_index(groups, SlWaitGroup, i);
    SlWeight weight = {group->path, group->sum.longest.wait->partner_thread, (double)group->sum.ticks,
                       group->sum.longest.range};
    if (group->pattern == SL_PATTERN_IDLE_DEVICE)
      g_array_append_val(weights, weight);
  }
}

/* The host's waiting for a waiting stream is the same loss over again, so the costs only divide the waits. */
static gboolean weigh_lateness(const SlSqlSource *source, const GArray *groups, SlPattern pattern,
                               GArray *weights, GError **error) {
  SlWaitSum sums[SL_N_PATTERNS];
  sl_waits_by_pattern(groups, sums);
  if (sums[pattern].ticks == 0)
    return TRUE;
  g_autoptr(SlCosts) costs = sl_costs_find(source->trace, source->filter, source->job, error);
  double total = 0;
  for (guint i = 0; costs && i < costs->effects->len; i++) {
    const SlEffect *effect = &g_array_index(costs->effects, SlEffect, i);
    total += effect->pattern == pattern ? effect->cost : 0;
    if (effect->pattern == pattern &&
        sl_filter_has_thread(source->filter, &source->trace->threads[effect->thread]))
      g_array_append_vals(weights, &(SlWeight){effect->path, effect->thread, effect->cost, effect->worst}, 1);
  }
  for (guint i = 0; i < weights->len; i++)
    g_array_index(weights, SlWeight, i).ticks *= MIN((double)sums[pattern].ticks / total, 1);
  return costs != NULL;
}

static gboolean weigh_loading(const SlSqlSource *source, const guint8 *is_loader, GArray *weights,
                              GError **error) {
  const SlTrace *trace = source->trace;
  if (!memchr(is_loader, TRUE, trace->n_paths))
    return TRUE;
  const SlCriticalPath *path = sl_critical_path_get(trace, source->job, error);
  g_autoptr(GArray) times = path ? sl_critical_path_profile(trace, path, source->filter) : NULL;
  for (guint i = 0; times && i < times->len; i++) {
    const SlCriticalTime *time = &g_array_index(times, SlCriticalTime, i);
    if (is_in_loader(trace, is_loader, time->path))
      g_array_append_vals(weights, &(SlWeight){time->path, time->thread, (double)time->ticks, time->heaviest},
                          1);
  }
  return times != NULL;
}

static gboolean fill_stalls(const SlSqlSource *source, gconstpointer waits, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(SlWeight));
  g_autoptr(GArray) groups = sl_waits_group(trace, waits, &(SlWaitQuery){source->filter, SL_N_PATTERNS});
  weigh_idleness(groups, weights);
  add_holders(trace, rows, sl_pattern_name(SL_PATTERN_IDLE_DEVICE), weights, NULL);
  for (SlPattern pattern = SL_PATTERN_LATE_RANK; pattern <= SL_PATTERN_LATE_PEER; pattern++) {
    if (!weigh_lateness(source, groups, pattern, weights, error))
      return FALSE;
    add_holders(trace, rows, sl_pattern_name(pattern), weights, NULL);
  }
  g_autofree guint8 *is_loader = sl_find_data_loaders(trace);
  if (!weigh_loading(source, is_loader, weights, error))
    return FALSE;
  add_holders(trace, rows, "data_loader", weights, is_loader);
  return TRUE;
}

const SlSqlTable sl_sql_stalls = {
    "stalls",
    N_("The part of a process’s idle GPUs, late arrivals or data loading that one piece of its code holds"),
    (const SlColumn[]){SL_SQL_COLUMN("stall", TEXT),
                       SL_THREAD_COLUMNS,
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("holder", TEXT),
                       SL_SQL_COLUMN("stall_s", SECONDS),
                       SL_RANGE_COLUMNS,
                       {NULL}},
    sl_sql_need_waits,
    .fill = fill_stalls,
};

static gboolean fill_pageable(const SlSqlSource *source, gconstpointer analysis, SlTable *rows,
                              GError **error) {
  const SlTrace *trace = source->trace;
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++) {
    g_autoptr(GArray) all = sl_device_work(trace, process);
    for (guint i = 0; i < all->len; i++) {
      const SlDeviceWork *work = &g_array_index(all, SlDeviceWork, i);
      const SlThread *stream = sl_process_thread(process, work->thread);
      SlTicks ticks = work->is_copy ? sl_filter_time_within(source->filter, stream, work->range) : 0;
      if (ticks > 0 && sl_device_work_is_pageable(trace, process, work))
        sl_sql_add_row(rows, SL_THREAD_CELLS(stream), SL_RANGE_CELLS(trace, work->range),
                       sl_cell_seconds(trace, (double)ticks),
                       SL_PATH_CELLS(trace, sl_process_path(process, work->local_path)));
    }
  }
  return sl_job_continue(source->job, error);
}

const SlSqlTable sl_sql_pageable_copies = {
    "pageable_copies",
    N_("One copy between a GPU and host memory that is not pinned"),
    (const SlColumn[]){
        SL_THREAD_COLUMNS, SL_RANGE_COLUMNS, SL_SQL_COLUMN("duration_s", SECONDS), SL_PATH_COLUMNS, {NULL}},
    sl_sql_need_calls,
    .fill = fill_pageable,
};

#include "analysis/energy/charging.h"

#include "analysis/cycles/pieces.h"
#include "analysis/energy/sharing.h"

/* Meters, and the threads or streams that share them. */
typedef struct {
  SlUnused kind;
  GPtrArray *meters, *threads;
  SlSharing sharing;
} Pool;

static void clear_pool(Pool *pool) {
  g_ptr_array_unref(pool->meters);
  g_ptr_array_unref(pool->threads);
  sl_sharing_clear(&pool->sharing);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pool, clear_pool)

static double growth(const SlCounterCurve *curve, SlRange range) {
  return sl_counter_curve_at(curve, range.to) - sl_counter_curve_at(curve, range.from);
}

/* A thread uses its node for as long as it lives, and a stream its GPU only while it works. */
static GArray *uses_of(const SlTrace *trace, const SlThread *thread) {
  SlSplit regions = {SL_SPLIT_REGION, trace->definitions->regions->len + 1};
  GArray *pieces = sl_pieces_within(sl_split_pieces(&regions, trace, thread), &thread->span, 1);
  guint n_kept = 0;
  for (guint i = 0; i < pieces->len; i++)
    if (thread->kind == SL_THREAD_CPU || g_array_index(pieces, SlPiece, i).path != SL_ROOT_PATH)
      g_array_index(pieces, SlPiece, n_kept++) = g_array_index(pieces, SlPiece, i);
  return g_array_set_size(pieces, n_kept);
}

static void share_pool(const SlTrace *trace, Pool *pool) {
  g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(SlRange));
  for (guint i = 0; i < pool->threads->len; i++) {
    const SlThread *thread = pool->threads->pdata[i];
    g_autoptr(GArray) pieces = thread->kind == SL_THREAD_CPU ? NULL : uses_of(trace, thread);
    if (!pieces && sl_range_length(thread->span) > 0)
      g_array_append_vals(uses, &thread->span, 1);
    for (guint at = 0; pieces && at < pieces->len; at++)
      g_array_append_val(uses, g_array_index(pieces, SlPiece, at).range);
  }
  pool->sharing = sl_share_meters(pool->meters, uses);
}

static SlCharge charge_of(const SlCharging *charging, const Pool *pool, const SlThread *thread,
                          SlRange range) {
  SlCharge charge = {growth(&pool->sharing.share, range), .ticks = growth(&pool->sharing.measured, range)};
  SlWaitRun run = charging->waits && thread->kind == SL_THREAD_CPU
                      ? sl_waits_overlapping(charging->waits, thread, range)
                      : (SlWaitRun){0};
  for (const SlWait *wait = run.first; wait != run.end; wait++)
    *(sl_pattern_is_idleness(wait->pattern) ? &charge.idle : &charge.waiting) +=
        growth(&pool->sharing.share, sl_range_intersect(wait->range, range));
  return charge;
}

static void charge_thread(SlCharging *charging, const Pool *pool, const SlThread *thread, SlCharge *sum) {
  charging->has_charged_threads |= thread->kind == SL_THREAD_CPU;
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(charging->filter, thread, &n_windows);
  g_autoptr(GArray) pieces = sl_pieces_within(uses_of(charging->trace, thread), windows, n_windows);
  for (guint i = 0; i < pieces->len; i++) {
    const SlPiece *piece = &g_array_index(pieces, SlPiece, i);
    SlCharge charge = charge_of(charging, pool, thread, piece->range);
    sl_charge_add(&charging->regions[piece->row], charge);
    sl_charge_add(&charging->processes[thread->process->index], charge);
    sl_charge_add(sum, charge);
  }
}

/* The stretches of its first selected thread stand for the node's. What no thread uses counts only if all are
 * selected. */
static SlCharge charge_pool(SlCharging *charging, Pool *pool) {
  SlCharge sum = {0};
  if (pool->meters->len == 0)
    return sum;
  share_pool(charging->trace, pool);
  SlRange range = sl_filter_range(charging->filter);
  const SlRange *windows = &range;
  guint n_windows = pool->threads->len == 0, n_selected = 0;
  for (guint i = 0; i < pool->threads->len; i++) {
    const SlThread *thread = pool->threads->pdata[i];
    if (!sl_filter_has_thread(charging->filter, thread))
      continue;
    if (n_selected++ == 0)
      windows = sl_filter_windows(charging->filter, thread, &n_windows);
    charge_thread(charging, pool, thread, &sum);
  }
  sum.ticks = 0;
  for (guint i = 0; i < n_windows; i++) {
    double joules = n_selected == pool->threads->len ? growth(&pool->sharing.unused, windows[i]) : 0;
    SlCharge unused = {joules, .idle = pool->kind == SL_UNUSED_GPU ? joules : 0};
    sl_charge_add(&charging->unused[pool->kind], unused);
    sl_charge_add(&sum, unused);
    sum.ticks += growth(&pool->sharing.measured, windows[i]);
  }
  return sum;
}

SlCharge sl_charge_node(SlCharging *charging, const SlMeteredNode *node) {
  g_auto(Pool) host = {SL_UNUSED_HOST, g_ptr_array_new(), g_ptr_array_new()},
               gpus = {SL_UNUSED_GPU, g_ptr_array_new(), g_ptr_array_new()};
  for (guint i = 0; i < node->processes->len; i++) {
    const SlProcess *process = &charging->trace->processes[g_array_index(node->processes, guint32, i)];
    for (const SlThread *thread = process->threads; thread < process->threads + process->n_threads; thread++)
      if (thread->kind != SL_THREAD_LABELS)
        g_ptr_array_add(thread->kind == SL_THREAD_CPU ? host.threads : gpus.threads, (gpointer)thread);
  }
  for (guint i = 0; i < node->n_meters; i++) {
    const SlMeter *meter = sl_meter_at(charging->meters, node->first_meter + i);
    if (meter->is_counted)
      g_ptr_array_add(meter->domain == SL_DOMAIN_GPU && gpus.threads->len > 0 ? gpus.meters : host.meters,
                      (gpointer)meter);
  }
  SlCharge sum = charge_pool(charging, &host), of_gpus = charge_pool(charging, &gpus);
  of_gpus.ticks = MAX(of_gpus.ticks - sum.ticks, 0);
  sl_charge_add(&sum, of_gpus);
  return sum;
}

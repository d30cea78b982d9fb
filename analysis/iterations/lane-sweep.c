#include "analysis/iterations/lane-sweep.h"

typedef struct {
  const SlLane *lane;
  guint32 resting_path; /* The call that it stays in until it is due; otherwise the root. */
  guint32 next_due;     /* The next lane that is due in the same iteration, or SL_NONE. */
} OtherLane;

struct SlLaneSweep {
  const SlLoopRow *row;
  const SlLane *own;
  GArray *others;      /* OtherLane */
  guint32 *first_due;  /* By iteration. */
  guint32 n_passed;    /* The iterations whose lanes have been read. */
  GHashTable *resting; /* From a path to the number of lanes that rest in it. */
};

static void add_changes(SlPathSum *sum, const SlLane *lane, SlRange range, SlChangeRange changes) {
  SlPathTime *top =
      sl_path_sum_entry(sum, changes.first > 0 ? sl_lane_path(lane, changes.first - 1) : SL_ROOT_PATH);
  SlTicks since = range.from;
  for (guint64 index = changes.first; index < changes.end;) {
    SlChange block[SL_BLOCK_SIZE];
    SlTicks base = sl_lane_block_start(lane, index);
    guint64 block_end = index + sl_lane_read(lane, index, block);
    for (const SlChange *change = block; index < MIN(changes.end, block_end); index++, change++) {
      guint32 state = lane->states[change->state];
      top->ticks += base + change->offset - since;
      since = base + change->offset;
      top = sl_path_sum_entry(sum, state >> 1);
      top->visits += state & 1;
    }
  }
  top->ticks += range.to - since;
}

static void count_resting(SlLaneSweep *sweep, guint32 path, int change) {
  if (path == SL_ROOT_PATH)
    return;
  int count = GPOINTER_TO_INT(g_hash_table_lookup(sweep->resting, GUINT_TO_POINTER(path))) + change;
  if (count)
    g_hash_table_insert(sweep->resting, GUINT_TO_POINTER(path), GINT_TO_POINTER(count));
  else
    g_hash_table_remove(sweep->resting, GUINT_TO_POINTER(path));
}

/* Makes the lane due in the iteration of its change `next`, and lets it rest until then. */
static void put_off(SlLaneSweep *sweep, guint32 index, guint64 next) {
  OtherLane *other = &g_array_index(sweep->others, OtherLane, index);
  const SlLoopRow *row = sweep->row;
  other->resting_path = SL_ROOT_PATH;
  if (next == other->lane->n_changes || sweep->n_passed == row->count)
    return;
  SlTicks time = sl_lane_time(other->lane, next);
  guint32 due = time < row->ranges[sweep->n_passed].to ? sweep->n_passed : sl_loop_row_seek(row, time);
  if (due > sweep->n_passed && next > 0)
    other->resting_path = sl_lane_path(other->lane, next - 1);
  if (due < row->count) {
    other->next_due = sweep->first_due[due];
    sweep->first_due[due] = index;
  }
}

SlLaneSweep *sl_lane_sweep_new(const SlProcess *process, const SlLoopRow *row) {
  SlLaneSweep *sweep = g_new(SlLaneSweep, 1);
  *sweep = (SlLaneSweep){row, sl_process_thread(process, row->thread)->lanes,
                         g_array_new(FALSE, FALSE, sizeof(OtherLane)), g_new(guint32, row->count),
                         .resting = g_hash_table_new(NULL, NULL)};
  for (guint32 i = 0; i < row->count; i++)
    sweep->first_due[i] = SL_NONE;
  for (const SlThread *thread = process->threads; thread < process->threads + process->n_threads; thread++)
    for (const SlLane *lane = thread->lanes; lane < thread->lanes + thread->n_lanes; lane++)
      if (lane != sweep->own && thread->kind != SL_THREAD_LABELS)
        put_off(sweep, g_array_append_vals(sweep->others, &(OtherLane){lane}, 1)->len - 1, 0);
  return sweep;
}

void sl_lane_sweep_free(SlLaneSweep *sweep) {
  g_array_unref(sweep->others);
  g_free(sweep->first_due);
  g_hash_table_unref(sweep->resting);
  g_free(sweep);
}

void sl_lane_sweep_add_own(const SlLaneSweep *sweep, guint32 iteration, SlPathSum *sum) {
  add_changes(sum, sweep->own, sweep->row->ranges[iteration], sweep->row->changes[iteration]);
}

static OtherLane *other_lane(const SlLaneSweep *sweep, guint32 index) {
  return &g_array_index(sweep->others, OtherLane, index);
}

static void add_resting(const SlLaneSweep *sweep, SlRange range, SlPathSum *sum) {
  GHashTableIter paths;
  gpointer path, count;
  for (g_hash_table_iter_init(&paths, sweep->resting); g_hash_table_iter_next(&paths, &path, &count);)
    sl_path_sum_entry(sum, GPOINTER_TO_UINT(path))->ticks += GPOINTER_TO_INT(count) * sl_range_length(range);
}

void sl_lane_sweep_add_others(SlLaneSweep *sweep, guint32 iteration, SlPathSum *sum) {
  /* The lanes of iterations that were left out are due as well. */
  guint32 first = sweep->n_passed;
  sweep->n_passed = iteration + 1;
  for (guint32 i = first; i <= iteration; i++)
    for (guint32 due = sweep->first_due[i]; due != SL_NONE; due = other_lane(sweep, due)->next_due)
      count_resting(sweep, other_lane(sweep, due)->resting_path, -1);
  SlRange range = sweep->row->ranges[iteration];
  add_resting(sweep, range, sum);

  SlTicks outside_calls = sl_path_sum_get(sum, SL_ROOT_PATH).ticks;
  for (guint32 i = first; i <= iteration; i++)
    for (guint32 due = sweep->first_due[i], next; due != SL_NONE; due = next) {
      const OtherLane *other = other_lane(sweep, due);
      next = other->next_due;
      SlChangeRange changes = {sl_lane_seek(other->lane, range.from), sl_lane_seek(other->lane, range.to)};
      add_changes(sum, other->lane, range, changes);
      put_off(sweep, due, changes.end);
      count_resting(sweep, other->resting_path, 1);
    }
  /* Any other thread is idle outside its calls. */
  if (sum->slots[SL_ROOT_PATH])
    sl_path_sum_entry(sum, SL_ROOT_PATH)->ticks = outside_calls;
}

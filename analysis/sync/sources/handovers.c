/* A main thread hands its work to another and rests until that is done, as PyTorch's does in backward(). Only
 * one of the two runs at a time, so nothing is lost, and no wait is listed. */
#include "analysis/matching/roles.h"
#include "analysis/sync/sources/streams.h"

SlStillness sl_stillness_at(const SlThread *thread, SlTicks time) {
  const SlLane *lane = &thread->lanes[0];
  guint64 next = sl_lane_seek(lane, time + 1), first = next;
  guint32 path = next > 0 ? sl_lane_state(lane, next - 1) >> 1 : SL_ROOT_PATH;
  /* Some changes only pad a block. */
  while (next < lane->n_changes && sl_lane_state(lane, next) == path << 1)
    next++;
  while (first > 1 && sl_lane_state(lane, first - 1) == path << 1 &&
         sl_lane_state(lane, first - 2) >> 1 == path)
    first--;
  return (SlStillness){{first > 0 ? sl_lane_time(lane, first - 1) : SL_NO_TIME,
                        next < lane->n_changes ? sl_lane_time(lane, next) : G_MAXINT64},
                       path,
                       first > 0 && next < lane->n_changes && sl_lane_state(lane, first - 1) & 1 &&
                           !(sl_lane_state(lane, next) & 1)};
}

/* What the helper does during one stillness of the main thread. */
typedef struct {
  SlRange range;
  SlTicks rested_since;
  SlDeeds deeds;
  gboolean is_whole; /* It begins and ends outside any call. */
} Turn;

static Turn take_turn(const SlLane *lane, const guint8 *deeds, guint64 *next, SlTicks until) {
  guint64 i = *next;
  Turn turn = {{sl_lane_time(lane, i), 0},
               i > 0 ? sl_lane_time(lane, i - 1) : SL_NO_TIME,
               .is_whole = i == 0 || sl_lane_state(lane, i - 1) >> 1 == SL_ROOT_PATH};
  do
    turn.deeds |= deeds[sl_lane_state(lane, i++) >> 1];
  while (i < lane->n_changes && sl_lane_time(lane, i) <= until && sl_lane_time(lane, i - 1) < until);
  turn.range.to = sl_lane_time(lane, i - 1);
  turn.is_whole &= sl_lane_state(lane, i - 1) >> 1 == SL_ROOT_PATH;
  *next = i;
  return turn;
}

/* Any other launching thread must fill the stillness, and be followed at once. */
static gboolean is_handed_over(const SlTrace *trace, const SlThread *host, SlStillness rest, Turn turn) {
  const SlRegion *region = sl_process_recorded_region(trace, host->process, rest.local_path);
  if (rest.range.from == SL_NO_TIME || turn.range.to > rest.range.to ||
      (region && region->activity != SL_ACTIVITY_USER))
    return FALSE;
  SlTicks length = sl_range_length(rest.range);
  if (turn.deeds & SL_DOES_BACKWARD && (turn.is_whole || sl_range_length(turn.range) >= length / 2))
    return TRUE;
  return turn.deeds & SL_DOES_LAUNCH && turn.is_whole && sl_range_length(turn.range) >= length / 2 &&
         rest.range.to - turn.range.to <= length / 10;
}

static void emit_turns(const SlEmitter *emitter, const SlThread *host, const SlThread *helper,
                       const guint8 *deeds) {
  const SlLane *lane = &helper->lanes[0];
  for (guint64 next = 0; next < lane->n_changes;) {
    if (sl_lane_state(lane, next) == SL_ROOT_PATH << 1) {
      next++;
      continue;
    }
    SlStillness rest = sl_stillness_at(host, sl_lane_time(lane, next));
    Turn turn = take_turn(lane, deeds, &next, rest.range.to);
    if (!is_handed_over(emitter->trace, host, rest, turn))
      continue;
    SlEdge start = {sl_moment_of_start(helper, turn.range), .ready = turn.rested_since,
                    .pattern = SL_NO_PATTERN};
    sl_emit(emitter, start, sl_moment_after(host, turn.range.from), SL_EDGE_INFERRED);
    SlEdge back = {sl_moment_before(host, rest.range.to), .ready = turn.range.from,
                   .local_path = rest.local_path, .pattern = SL_NO_PATTERN};
    if (rest.range.to != G_MAXINT64)
      sl_emit(emitter, back, sl_moment_after(helper, turn.range.to), SL_EDGE_INFERRED | SL_EDGE_SPREAD);
  }
}

void sl_emit_handovers(const SlEmitter *emitter, const SlProcess *process) {
  if (process->n_threads < 2 || process->counts.teams > 0)
    return;
  g_autofree guint8 *of_thread = sl_thread_deeds(emitter->trace, process), *of_path = NULL;
  const SlThread *host = NULL;
  for (guint32 number = 0; number < process->n_threads; number++) {
    if (!(of_thread[number] & (SL_DOES_BACKWARD | SL_DOES_LAUNCH)) ||
        process->threads[number].kind != SL_THREAD_CPU)
      continue;
    if (!host) {
      host = sl_process_main_thread(emitter->trace, process);
      of_path = sl_path_deeds(emitter->trace, process);
    }
    if (number != host->number)
      emit_turns(emitter, host, &process->threads[number], of_path);
  }
}

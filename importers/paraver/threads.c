/* Walks through the states and the events of each thread together, in time order. */
#include "importers/paraver/calls.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"
#include "importers/paraver/counters.h"
#include "importers/paraver/streams.h"

static const SlProblemKind overlapping_state = {
    "overlapping_state", N_("A state begins before the one before it has ended, and cuts that one short.")};

static void sort_by_time(GArray *records) {
  gsize size = g_array_get_element_size(records);
  for (gsize i = 1; i < records->len; i++)
    if (sl_compare_int64(records->data + (i - 1) * size, records->data + i * size) > 0) {
      g_array_sort(records, sl_compare_int64);
      return;
    }
}

typedef struct {
  SlPrvCalls calls;
  guint next_state, next_event;
  SlTicks state_end; /* G_MAXINT64 between states. */
} Walk;

static SlTicks next_time(const Walk *walk) {
  const SlPrvThread *thread = walk->calls.thread;
  SlTicks time = walk->state_end;
  if (walk->next_state < thread->states->len)
    time = MIN(time, g_array_index(thread->states, SlPrvState, walk->next_state).extent.from);
  if (walk->next_event < thread->events->len)
    time = MIN(time, g_array_index(thread->events, SlPrvEvent, walk->next_event).time);
  return time;
}

static void advance_state(Walk *walk, SlTicks time) {
  const GArray *states = walk->calls.thread->states;
  if (walk->state_end == time) {
    walk->state_end = G_MAXINT64;
    walk->calls.state = SL_PRV_IDLE;
  }
  for (; walk->next_state < states->len; walk->next_state++) {
    const SlPrvState *state = &g_array_index(states, SlPrvState, walk->next_state);
    if (state->extent.from > time)
      break;
    if (state->extent.to == time)
      continue;
    sl_problems_add(sl_import_problems(sl_unordered_import(walk->calls.prv->run)), &overlapping_state,
                    walk->state_end != G_MAXINT64);
    walk->state_end = state->extent.to;
    walk->calls.state = state->state;
  }
}

static void step(Walk *walk, SlTicks time) {
  const GArray *all = walk->calls.thread->events;
  gboolean has_events =
      walk->next_event < all->len && g_array_index(all, SlPrvEvent, walk->next_event).time == time;
  const SlPrvEvent *events = has_events ? &g_array_index(all, SlPrvEvent, walk->next_event) : NULL;
  guint count = has_events ? sl_prv_count_simultaneous(all, walk->next_event) : 0;
  walk->next_event += count;
  advance_state(walk, time);
  if (has_events)
    sl_prv_calls_apply(&walk->calls, events, count);
  if (time < walk->calls.prv->duration || next_time(walk) != G_MAXINT64)
    sl_prv_calls_show_state(&walk->calls, time);
  sl_prv_calls_sample(&walk->calls, events, count);
}

static gboolean translate(Walk *walk, GError **error) {
  enum { STEPS_BETWEEN_CHECKS = 1 << 16 };
  const SlPrv *prv = walk->calls.prv;
  SlTicks last = 0;
  guint n_steps = 0;
  for (SlTicks time = 0; time != G_MAXINT64; time = next_time(walk)) {
    if (n_steps++ % STEPS_BETWEEN_CHECKS == 0 &&
        !sl_job_continue(sl_import_job(sl_unordered_import(prv->run)), error))
      return FALSE;
    step(walk, last = time);
    if (walk->calls.frames->len > SL_MOST_CALL_DEPTH)
      return sl_fail(error, SL_ERROR_UNREADABLE, _("%s: calls nest deeper than the limit of %d."), prv->name,
                     SL_MOST_CALL_DEPTH);
  }
  sl_prv_calls_end(&walk->calls, prv->has_states ? MAX(last, prv->duration) : last);
  return TRUE;
}

gboolean sl_prv_translate_threads(SlPrv *prv, GError **error) {
  for (guint i = 0; i < prv->threads->len; i++) {
    sort_by_time(g_array_index(prv->threads, SlPrvThread, i).states);
    sort_by_time(g_array_index(prv->threads, SlPrvThread, i).events);
  }
  g_autoptr(SlPrvMeanings) meanings = sl_prv_meanings_new(prv);
  sl_prv_find_streams(prv);
  sl_prv_find_phases(prv, meanings);
  g_autoptr(SlPrvCounters) counters = sl_prv_counters_new(prv);
  g_autoptr(SlPrvStacks) stacks = sl_prv_stacks_new(prv, meanings);
  g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(SlPrvFrame));
  g_autoptr(GArray) parallel_regions = g_array_new(FALSE, FALSE, sizeof(SlRange));
  for (guint i = 0; i < prv->threads->len; i++) {
    SlPrvThread *thread = &g_array_index(prv->threads, SlPrvThread, i);
    if (thread->number == 0)
      g_array_set_size(parallel_regions, 0);
    Walk walk = {{prv, meanings, stacks, thread, frames, parallel_regions}, .state_end = G_MAXINT64};
    if (thread->is_stream)
      sl_prv_translate_stream(prv, meanings, thread);
    else if (!translate(&walk, error))
      return FALSE;
    sl_prv_add_counters(counters, thread);
    g_clear_pointer(&thread->states, g_array_unref);
    g_clear_pointer(&thread->events, g_array_unref);
  }
  return TRUE;
}

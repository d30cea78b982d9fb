/* Sends each call that cannot nest to the first lane where it can. */
#include "store/unordered/private.h"

typedef struct {
  const SlItem **open;
  guint depth, capacity;
} Lane;

static const SlItem *top_at(Lane *lane, SlTicks time) {
  while (lane->depth > 0 && lane->open[lane->depth - 1]->end <= time)
    lane->depth--;
  return lane->depth > 0 ? lane->open[lane->depth - 1] : NULL;
}

/* A kernel within the time of another runs beside it; it was not called by it. */
static gboolean holds(const SlLocation *location, const SlItem *outer, const SlItem *inner) {
  if (outer->end < inner->end)
    return FALSE;
  if (!location->device)
    return TRUE;
  return !sl_activity_is_gpu_work(sl_unordered_region_of(location->process->run, outer)->activity);
}

/* Calls made by an overlapping call follow it to its lane. MPI calls stay, since only the first lane has
 * messages. */
static guint choose_lane(const SlLocation *location, Lane *lanes, guint previous, const SlItem *call) {
  if (previous > 0 && sl_unordered_region_of(location->process->run, call)->activity != SL_ACTIVITY_MPI) {
    const SlItem *there = top_at(&lanes[previous], call->time), *first = top_at(&lanes[0], call->time);
    if (there && holds(location, there, call) && (!first || first->time < there->time))
      return previous;
  }
  guint lane = 0;
  for (; lane < location->n_lanes; lane++) {
    const SlItem *top = top_at(&lanes[lane], call->time);
    if (!top || holds(location, top, call))
      break;
  }
  return lane;
}

static void push(Lane *lane, const SlItem *call) {
  if (lane->depth == lane->capacity) {
    lane->capacity = 2 * lane->capacity + 1;
    lane->open = g_renew(const SlItem *, lane->open, lane->capacity);
  }
  lane->open[lane->depth++] = call;
}

void sl_location_assign_lanes(SlLocation *location, SlJob *job) {
  Lane lanes[SL_MOST_LANES + 1];
  lanes[0] = (Lane){0};
  guint previous = 0;
  gboolean has_own_calls = FALSE;
  g_autoptr(GPtrArray) aside = g_ptr_array_new();
  for (guint i = 0; i < location->items->len && location->n_lanes <= SL_MOST_LANES; i++) {
    SlItem *call = &g_array_index(location->items, SlItem, i);
    if ((i & SL_CANCELLATION_MASK) == 0 && sl_job_is_cancelled(job))
      break;
    if (call->lane > 0)
      g_ptr_array_add(aside, call);
    if (!sl_item_is_call(call) || call->lane > 0)
      continue;
    has_own_calls = TRUE;
    previous = choose_lane(location, lanes, previous, call);
    if (previous == location->n_lanes)
      lanes[location->n_lanes++] = (Lane){0};
    call->lane = (guint16)previous;
    location->n_overlapping += location->kind != SL_LOCATION_LABELS && call->end > call->time &&
                               previous > 0 && lanes[previous].depth == 0;
    push(&lanes[previous], call);
  }
  for (guint lane = 0; lane < location->n_lanes; lane++)
    g_free((gpointer)lanes[lane].open);
  for (guint i = 0, first = has_own_calls ? location->n_lanes : 0; i < aside->len; i++) {
    SlItem *call = aside->pdata[i];
    call->lane = (guint16)(first + call->lane - 1);
    location->n_lanes = MAX(location->n_lanes, call->lane + 1U);
  }
}

#include "analysis/profile/longest-call.h"

#include "analysis/profile/calls.h"
#include "core/parallel.h"

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  const SlPlace *total;
  SlLaneCall *longest; /* Of each thread. Its path is the root where there is none. */
} Search;

static gboolean names_path(const SlPlace *place) {
  return place->path != SL_NONE && place->path != SL_ROOT_PATH;
}

gboolean sl_place_is_total(const SlPlace *place) {
  return place->range.from == SL_NO_TIME && (names_path(place) || place->region != SL_NONE);
}

static gboolean outlasts(const SlLaneCall *call, const SlLaneCall *other) {
  return call->path != SL_ROOT_PATH &&
         (other->path == SL_ROOT_PATH || sl_range_length(call->range) > sl_range_length(other->range));
}

static gboolean is_wanted(const Search *search, guint32 path) {
  return names_path(search->total) ? path == search->total->path
                                   : search->trace->paths[path].region == search->total->region;
}

static void keep_if_longer(const Search *search, const SlThread *thread, SlLaneCall call,
                           SlLaneCall *longest) {
  guint n_windows = 0;
  SlTicks start = sl_filter_windows(search->filter, thread, &n_windows)->from;
  if (outlasts(&call, longest) &&
      (call.range.from < start ? call.range.to > start
                               : sl_filter_has_moment(search->filter, thread, call.range.from)))
    *longest = call;
}

static void search_calls(const Search *search, const SlThread *thread, const SlLane *lane, SlTicks end,
                         SlLaneCall *longest) {
  const SlPlace *total = search->total;
  SlCallWalk walk =
      sl_call_walk(search->trace, lane, (SlRange){search->trace->span.from, end},
                   names_path(total) ? search->trace->paths[total->path].region : total->region);
  for (SlLaneCall call; sl_call_walk_next(&walk, &call);)
    if (is_wanted(search, call.path))
      keep_if_longer(search, thread, call, longest);
}

/* A sample enters nothing, but may begin several frames. */
static void search_samples(const Search *search, const SlThread *thread, const SlLane *lane, SlTicks end,
                           SlLaneCall *longest) {
  const SlPath *paths = search->trace->paths;
  guint32 depth_before = 0;
  for (guint64 change = 0, last = sl_lane_seek(lane, end); change < last; change++) {
    guint32 top = sl_lane_path(lane, change);
    for (guint32 path = top; paths[path].depth > depth_before; path = paths[path].parent)
      if (is_wanted(search, path))
        keep_if_longer(search, thread,
                       (SlLaneCall){sl_lane_call_extent(lane, paths, change, paths[path].depth), path},
                       longest);
    depth_before = paths[top].depth;
  }
}

static void search_thread(guint index, guint worker, gpointer data) {
  const Search *search = data;
  const SlPlace *total = search->total;
  const SlThread *thread = &search->trace->threads[index];
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(search->filter, thread, &n_windows);
  SlLaneCall longest = {.path = SL_ROOT_PATH};
  gboolean is_meant = n_windows > 0 && (total->thread == SL_NONE || total->thread == index) &&
                      (total->process == SL_NONE || total->process == thread->process->index);
  for (guint lane = 0; is_meant && lane < thread->n_lanes; lane++)
    (thread->process->counts.stack_samples > 0 ? search_samples : search_calls)(
        search, thread, &thread->lanes[lane], windows[n_windows - 1].to, &longest);
  search->longest[index] = longest;
}

gboolean sl_find_longest_call(const SlTrace *trace, const SlFilter *filter, const SlPlace *total,
                              SlPlace *call, SlJob *job, GError **error) {
  g_autofree SlLaneCall *longest = g_new(SlLaneCall, trace->n_threads);
  if (!sl_parallel_for(trace->n_threads, search_thread, &(Search){trace, filter, total, longest}, job, error))
    return FALSE;
  SlLaneCall best = {.path = SL_ROOT_PATH};
  *call = SL_NOWHERE;
  for (guint32 thread = 0; thread < trace->n_threads; thread++)
    if (outlasts(&longest[thread], &best)) {
      best = longest[thread];
      *call = sl_thread_place(trace, thread, best.path, best.range);
    }
  return TRUE;
}

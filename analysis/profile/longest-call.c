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

static void search_thread(guint index, guint worker, gpointer data) {
  const Search *search = data;
  const SlPlace *total = search->total;
  const SlThread *thread = &search->trace->threads[index];
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(search->filter, thread, &n_windows);
  SlLaneCall longest = {.path = SL_ROOT_PATH};
  gboolean is_meant = (total->thread == SL_NONE || total->thread == index) &&
                      (total->process == SL_NONE || total->process == thread->process->index);
  guint32 region = names_path(total) ? search->trace->paths[total->path].region : total->region;
  for (guint lane = 0; is_meant && n_windows > 0 && lane < thread->n_lanes; lane++) {
    SlRange until_end = {search->trace->span.from, windows[n_windows - 1].to};
    SlCallWalk walk = sl_call_walk(search->trace, &thread->lanes[lane], until_end, region);
    for (SlLaneCall call; sl_call_walk_next(&walk, &call);)
      if ((!names_path(total) || call.path == total->path) && outlasts(&call, &longest) &&
          (call.range.from < windows->from ? call.range.to > windows->from
                                           : sl_filter_has_moment(search->filter, thread, call.range.from)))
        longest = call;
  }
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

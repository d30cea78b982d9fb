#include "analysis/timeline/search.h"

#include "analysis/waits/waits.h"

#define NOT_FOUND G_MAXUINT64

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  const gboolean *regions;
  SlJob *job;
} Search;

gboolean *sl_search_regions(const SlTrace *trace, const char *text) {
  g_autofree char *wanted = g_utf8_casefold(text, -1);
  gboolean *matches = g_new(gboolean, trace->definitions->regions->len + 1);
  for (guint32 i = 0; i < trace->definitions->regions->len; i++) {
    g_autofree char *name = g_utf8_casefold(sl_definitions_region(trace->definitions, i)->name, -1);
    matches[i] = strstr(name, wanted) != NULL;
  }
  return matches;
}

static gboolean is_wanted(const Search *search, guint32 path) {
  guint32 region = search->trace->paths[path].region;
  return region != SL_NONE && search->regions[region];
}

static gboolean is_sampled(const SlThread *thread) {
  return thread->process->counts.stack_samples > 0;
}

/* The wanted path that the change begins, or the root. A sample may begin several, and enters none. */
static guint32 match_at(const Search *search, const SlThread *thread, const SlLane *lane, guint64 change) {
  guint32 path = sl_lane_path(lane, change);
  if (!is_sampled(thread))
    return sl_lane_is_enter(lane, change) && is_wanted(search, path) ? path : SL_ROOT_PATH;
  const SlPath *paths = search->trace->paths;
  guint32 depth_before = change ? paths[sl_lane_path(lane, change - 1)].depth : 0;
  for (; paths[path].depth > depth_before; path = paths[path].parent)
    if (is_wanted(search, path))
      return path;
  return SL_ROOT_PATH;
}

static guint64 count_visits(const Search *search, const SlLane *lane, SlTallies tallies) {
  guint64 count = 0;
  for (SlTally tally; sl_tallies_next(&tallies, &tally);)
    if (is_wanted(search, sl_lane_translate(lane, tally.local_path)))
      count += tally.visits;
  return count;
}

static guint64 count_before(const Search *search, const SlThread *thread, const SlLane *lane, guint64 end) {
  guint64 count = 0;
  for (SlChapter chapter = {0}; chapter.end < end;) {
    chapter = sl_lane_chapter(lane, chapter.end);
    guint64 in_chapter = count_visits(search, lane, chapter.tallies);
    if (!is_sampled(thread) && (in_chapter == 0 || chapter.end <= end))
      count += in_chapter;
    else
      for (guint64 i = chapter.first; i < MIN(chapter.end, end); i++)
        count += match_at(search, thread, lane, i) != SL_ROOT_PATH;
  }
  return count;
}

/* The nearest match from `start` on, or before it. `step` is 1 or -1. */
static guint64 find_in_lane(const Search *search, const SlThread *thread, const SlLane *lane, guint64 start,
                            int step) {
  SlChapter chapter = {0};
  /* Going backward, the index wraps round below 0. */
  for (guint64 i = step > 0 ? start : start - 1; i < lane->n_changes; i += step) {
    gboolean is_new = i < chapter.first || i >= chapter.end;
    if (is_new)
      chapter = sl_lane_chapter(lane, i);
    if (is_new && !is_sampled(thread) && count_visits(search, lane, chapter.tallies) == 0)
      i = step > 0 ? chapter.end - 1 : chapter.first;
    else if (match_at(search, thread, lane, i) != SL_ROOT_PATH)
      return i;
  }
  return NOT_FOUND;
}

/* The lane's first change that does not lie before `position`, or with `skips_it` that lies after it. */
static guint64 split_lane(const SlThread *thread, guint32 lane, SlSearchPosition position,
                          gboolean skips_it) {
  int order = thread->index != position.thread ? SL_COMPARE(thread->index, position.thread)
                                               : SL_COMPARE(lane, position.lane);
  if (order == 0)
    return position.change + skips_it;
  return sl_lane_seek(&thread->lanes[lane], position.time + (order < 0));
}

static gboolean is_searched(const Search *search, guint32 thread) {
  return !sl_job_is_cancelled(search->job) &&
         sl_filter_has_thread(search->filter, &search->trace->threads[thread]);
}

static gboolean find_nearest(const Search *search, SlSearchPosition from, int step,
                             SlSearchPosition *nearest) {
  gboolean is_found = FALSE;
  for (guint32 i = 0; i < search->trace->n_threads; i++) {
    const SlThread *thread = &search->trace->threads[i];
    for (guint32 lane = 0; lane < thread->n_lanes && is_searched(search, i); lane++) {
      guint64 change =
          find_in_lane(search, thread, &thread->lanes[lane], split_lane(thread, lane, from, step > 0), step);
      if (change == NOT_FOUND)
        continue;
      SlTicks time = sl_lane_time(&thread->lanes[lane], change);
      if (!is_found || (step > 0 ? time < nearest->time : time >= nearest->time))
        *nearest = (SlSearchPosition){time, i, lane, change};
      is_found = TRUE;
    }
  }
  return is_found;
}

static void count_matches(const Search *search, SlSearchResult *result) {
  result->ordinal = 1;
  for (guint32 i = 0; i < search->trace->n_threads; i++) {
    const SlThread *thread = &search->trace->threads[i];
    for (guint32 lane = 0; lane < thread->n_lanes && is_searched(search, i); lane++) {
      result->count += count_before(search, thread, &thread->lanes[lane], thread->lanes[lane].n_changes);
      result->has_samples |= is_sampled(thread);
      result->ordinal += count_before(search, thread, &thread->lanes[lane],
                                      split_lane(thread, lane, result->position, FALSE));
    }
  }
}

gboolean sl_search(const SlTrace *trace, const SlFilter *filter, const char *text, SlSearchPosition from,
                   gboolean is_backward, SlSearchResult *result, SlJob *job, GError **error) {
  g_autofree gboolean *regions = sl_search_regions(trace, text);
  Search search = {trace, filter, regions, job};
  int step = is_backward ? -1 : 1;
  SlSearchPosition other_end = sl_search_position_at(is_backward ? trace->span.to + 1 : trace->span.from);
  *result = (SlSearchResult){.place = SL_NOWHERE};
  if (find_nearest(&search, from, step, &result->position) ||
      find_nearest(&search, other_end, step, &result->position)) {
    const SlThread *thread = &trace->threads[result->position.thread];
    const SlLane *lane = &thread->lanes[result->position.lane];
    guint32 path = match_at(&search, thread, lane, result->position.change);
    SlRange call = sl_lane_call_extent(lane, trace->paths, result->position.change, trace->paths[path].depth);
    result->place = sl_thread_place(trace, result->position.thread, path, call);
    count_matches(&search, result);
  }
  return sl_job_continue(job, error);
}

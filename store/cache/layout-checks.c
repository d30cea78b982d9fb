/* The threads, call paths and lanes of a stored process keep the promises of lane.h. */
#include "store/cache/checks.h"

static gboolean lies_within(SlRange inner, SlRange outer) {
  return outer.from <= inner.from && inner.from <= inner.to && inner.to <= outer.to;
}

static gboolean are_names_sound(const SlProcessStore *store) {
  if (store->n_names == 0 || store->names[store->n_names - 1] != '\0')
    return FALSE;
  for (const char *name = store->names; name < store->names + store->n_names; name += strlen(name) + 1)
    if (!g_utf8_validate(name, -1, NULL))
      return FALSE;
  return TRUE;
}

static gboolean are_paths_sound(const SlProcessStore *store, const SlDefinitions *definitions) {
  const SlPath *paths = store->paths;
  if (store->n_paths == 0 || store->n_paths > G_MAXINT32 || paths->parent != SL_ROOT_PATH ||
      paths->region != SL_NONE || paths->depth != 0)
    return FALSE;
  for (gsize i = 1; i < store->n_paths; i++)
    if (paths[i].parent >= i || paths[i].region >= definitions->regions->len ||
        paths[i].depth != paths[paths[i].parent].depth + 1)
      return FALSE;
  return TRUE;
}

/* Where a walk through a lane's changes stands. */
typedef struct {
  SlTicks time;
  guint32 path;
} Position;

static gboolean is_straight_step(const SlPath *paths, guint32 from, guint32 to) {
  return sl_path_is_within(paths, MAX(from, to), MIN(from, to));
}

static gboolean is_block_sound(const SlProcessStore *store, const SlChange *changes, guint count,
                               const SlSummary *summary, Position *position) {
  const SlPath *paths = store->paths;
  guint32 offset = 0, before = position->path, least_depth = G_MAXUINT16;
  for (const SlChange *change = changes; change < changes + count; change++) {
    guint32 path = change->state >> 1;
    if (G_UNLIKELY(change->offset < offset || change->state == 1))
      return FALSE;
    if (G_UNLIKELY(paths[MAX(path, before)].parent != MIN(path, before)) &&
        !is_straight_step(paths, before, path))
      return FALSE;
    least_depth = MIN(least_depth, paths[path].depth);
    offset = change->offset;
    before = path;
  }
  position->path = before;
  return changes->offset == 0 && summary->start >= position->time && summary->least_depth == least_depth &&
         !__builtin_add_overflow(summary->start, offset, &position->time);
}

static gboolean are_changes_sound(const SlProcessStore *store, const SlStoredLane *stored, SlRange span) {
  SlLane lane = sl_process_store_lane(store, (gsize)(stored - store->lanes), NULL);
  Position position = {span.from, SL_ROOT_PATH};
  for (guint64 first = 0; first < lane.n_changes; first += SL_PAGE_SIZE) {
    guint32 blob = store->page_blobs[stored->first_page + (first >> SL_PAGE_SHIFT)];
    guint64 end = MIN(first + SL_PAGE_SIZE, lane.n_changes);
    gsize size = 0;
    const SlBlockShape *page = sl_spool_blob(store->spool, blob, &size);
    if (!sl_page_is_readable(page, size, (guint)(end - first),
                             stored->n_renamings ? stored->n_renamings : 2 * store->n_paths))
      return FALSE;
    for (guint64 i = first; i < end; i += SL_BLOCK_SIZE) {
      SlChange changes[SL_BLOCK_SIZE];
      guint count = sl_lane_read(&lane, i, changes);
      if (!is_block_sound(store, changes, count, &lane.summaries[i >> SL_BLOCK_SHIFT], &position))
        return FALSE;
    }
    sl_spool_pass(store->spool, blob);
  }
  return position.path == SL_ROOT_PATH && position.time == lane.end && lane.end <= span.to;
}

/* Each level must agree with the one below. */
static gboolean are_summaries_sound(const SlProcessStore *store, const SlStoredLane *lane) {
  const guint fan = 1U << SL_LEVEL_SHIFT;
  guint64 total = 0, n_below = 0, room = store->n_summaries - lane->first_summary;
  for (guint64 count = (lane->n_changes + SL_BLOCK_SIZE - 1) >> SL_BLOCK_SHIFT; n_below != 1;
       total += count, n_below = count, count = (count + fan - 1) / fan) {
    if (count > room - total)
      return FALSE;
    const SlSummary *level = store->summaries + lane->first_summary + total, *below = level - n_below;
    for (guint64 i = 0; i < count; i++) {
      guint16 least_depth = n_below ? G_MAXUINT16 : level[i].least_depth;
      for (guint64 part = i * fan; part < MIN((i + 1) * fan, n_below); part++)
        least_depth = MIN(least_depth, below[part].least_depth);
      if (level[i].local_path >= store->n_paths || level[i].least_depth != least_depth ||
          (n_below && level[i].start != below[i * fan].start))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean do_tallies_add_up(const SlProcessStore *store, SlTallies tallies, SlTicks left) {
  for (SlTally tally; tallies.next < tallies.end; left -= tally.ticks)
    if (sl_tally_size(*tallies.next) > tallies.end - tallies.next || !sl_tallies_next(&tallies, &tally) ||
        tally.local_path >= store->n_paths || tally.ticks < 0 || tally.ticks > left)
      return FALSE;
  return left == 0;
}

static gboolean are_tallies_sound(const SlProcessStore *store, const SlStoredLane *stored, guint64 n_pages) {
  SlLane lane = sl_process_store_lane(store, (gsize)(stored - store->lanes), NULL);
  guint64 room = (store->n_tallies - stored->first_tally) * sizeof(guint64);
  guint64 start = 0;
  for (guint64 page = 0; page < n_pages; start = lane.page_tally_ends[page++]) {
    guint64 end = lane.page_tally_ends[page];
    if (end < start + (page + 1 == n_pages) || end > room || room - end < SL_BITS_SLACK)
      return FALSE;
  }
  for (SlChapter chapter = {0}; chapter.end < lane.n_changes;) {
    chapter = sl_lane_chapter(&lane, chapter.end);
    SlTicks until = chapter.end < lane.n_changes ? sl_lane_block_start(&lane, chapter.end) : lane.end;
    if (!do_tallies_add_up(store, chapter.tallies, until - sl_lane_block_start(&lane, chapter.first)))
      return FALSE;
  }
  return TRUE;
}

static gboolean is_lane_sound(const SlProcessStore *store, const SlStoredLane *lane, SlRange span) {
  if (lane->first_page > store->n_page_blobs || lane->first_summary > store->n_summaries ||
      lane->first_tally > store->n_tallies ||
      (guint64)lane->first_renaming + lane->n_renamings > store->n_renamings ||
      lane->n_changes > (store->n_page_blobs - lane->first_page) << SL_PAGE_SHIFT)
    return FALSE;
  return lane->n_changes == 0 ||
         (are_summaries_sound(store, lane) && are_changes_sound(store, lane, span) &&
          are_tallies_sound(store, lane, (lane->n_changes + SL_PAGE_SIZE - 1) >> SL_PAGE_SHIFT));
}

static gboolean is_thread_sound(const SlProcessStore *store, const SlStoredThread *thread) {
  if (thread->number != thread - store->threads || thread->kind > SL_THREAD_LABELS ||
      thread->name >= store->n_names || (thread->name > 0 && store->names[thread->name - 1] != '\0') ||
      thread->n_lanes == 0 || (guint64)thread->first_lane + thread->n_lanes > store->n_lanes ||
      !(sl_range_equal(thread->span, SL_NO_SPAN) || lies_within(thread->span, store->facts.span)))
    return FALSE;
  for (guint32 i = 0; i < thread->n_lanes; i++)
    if (!is_lane_sound(store, &store->lanes[thread->first_lane + i], thread->span))
      return FALSE;
  return TRUE;
}

gboolean sl_check_layout(const SlProcessStore *store, const SlDefinitions *definitions) {
  if ((store->facts.node != SL_NONE && store->facts.node >= definitions->nodes->len) ||
      store->n_tally_ends != store->n_page_blobs || !are_names_sound(store) ||
      !are_paths_sound(store, definitions))
    return FALSE;
  for (gsize i = 0; i < store->n_renamings; i++)
    if (store->renamings[i] >> 1 >= store->n_paths)
      return FALSE;
  guint64 n_lanes = 0;
  for (gsize i = 0; i < store->n_threads; i++) {
    n_lanes += store->threads[i].n_lanes;
    if (n_lanes > store->n_lanes || !is_thread_sound(store, &store->threads[i]))
      return FALSE;
  }
  return n_lanes == store->n_lanes;
}

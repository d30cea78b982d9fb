#include "store/trace/building/lane-writer.h"

typedef struct {
  SlTicks in_chapter, in_page, in_block;
  guint64 block;  /* The summary that `in_block` belongs to, plus one. */
  guint32 visits; /* In the chapter. */
  guint16 depth, is_in_chapter;
} PathSum;

void sl_lane_writer_begin_lane(SlLaneWriter *writer) {
  const SlProcessDraft *draft = writer->draft;
  g_array_set_size(writer->page_shares, 0);
  writer->n_in_page = 0;
  writer->chapter_start = 0;
  writer->tallies =
      (SlByteSink){SL_DRAFT_TABLE(draft, tallies), SL_DRAFT_TABLE(draft, tallies)->len * sizeof(guint64)};
  writer->lane = (SlStoredLane){.first_page = SL_DRAFT_TABLE(draft, page_blobs)->len,
                                .first_summary = SL_DRAFT_TABLE(draft, summaries)->len,
                                .first_tally = SL_DRAFT_TABLE(draft, tallies)->len};
}

SlLaneWriter *sl_lane_writer_new(SlProcessDraft *draft, const SlCallTree *tree) {
  SlLaneWriter *writer = g_new(SlLaneWriter, 1);
  writer->draft = draft;
  writer->tree = tree;
  writer->base = writer->limit = 0;
  writer->sums = g_array_new(FALSE, FALSE, sizeof(PathSum));
  writer->chapter_paths = g_array_new(FALSE, FALSE, sizeof(guint32));
  writer->page_shares = g_array_new(FALSE, FALSE, sizeof(guint16));
  sl_lane_writer_begin_lane(writer);
  return writer;
}

void sl_lane_writer_free(SlLaneWriter *writer) {
  g_array_unref(writer->sums);
  g_array_unref(writer->chapter_paths);
  g_array_unref(writer->page_shares);
  g_free(writer);
}

static PathSum *sums_for_all_paths(SlLaneWriter *writer) {
  for (guint32 path = writer->sums->len; path < sl_call_tree_size(writer->tree); path++) {
    PathSum sum = {.depth = (guint16)MIN(sl_call_tree_paths(writer->tree)[path].depth, G_MAXUINT16)};
    g_array_append_val(writer->sums, sum);
  }
  return (PathSum *)writer->sums->data;
}

static guint16 share_of(double part, SlTicks whole) {
  return whole ? (guint16)(part / (double)whole * G_MAXUINT16) : 0;
}

/* Also adds the block to the sums of the page. `stamp` differs from block to block. */
static SlSummary summarise_block(const SlChange *changes, guint count, SlRange span, guint64 stamp,
                                 PathSum *sums) {
  SlTicks most = -1;
  guint32 dominant = SL_ROOT_PATH, least_depth = G_MAXUINT16;
  SlTicks next = span.to - span.from;
  for (guint i = count; i-- > 0;) {
    guint32 path = changes[i].state >> 1;
    SlTicks duration = next - changes[i].offset;
    next = changes[i].offset;
    PathSum *sum = &sums[path];
    SlTicks in_block = (sum->in_block & -(SlTicks)(sum->block == stamp)) + duration;
    sum->block = stamp;
    sum->in_block = in_block;
    sum->in_page += duration;
    sum->visits += changes[i].state & 1;
    least_depth = MIN(least_depth, sum->depth);
    SlTicks claim = path == SL_ROOT_PATH ? -1 : in_block;
    dominant = claim > most ? path : dominant;
    most = MAX(most, claim);
  }
  return (SlSummary){span.from, dominant, share_of((double)MAX(most, 0), span.to - span.from),
                     (guint16)least_depth};
}

static void add_page_to_chapter(SlLaneWriter *writer, PathSum *sums) {
  /* Whichever list is shorter names all the paths of the page. */
  guint count = MIN(writer->sums->len, writer->n_in_page), n_paths = writer->chapter_paths->len;
  gboolean has_few_paths = count == writer->sums->len;
  guint32 *paths = (guint32 *)g_array_set_size(writer->chapter_paths, n_paths + count)->data;
  for (guint i = 0; i < count; i++) {
    guint32 path = paths[n_paths] = has_few_paths ? i : writer->page[i].state >> 1;
    PathSum *sum = &sums[path];
    guint16 is_in_chapter = sum->is_in_chapter | ((sum->in_page | sum->visits) != 0);
    n_paths += is_in_chapter - sum->is_in_chapter;
    sum->is_in_chapter = is_in_chapter;
    sum->in_chapter += sum->in_page;
    sum->in_page = 0;
  }
  g_array_set_size(writer->chapter_paths, n_paths);
}

static void end_chapter(SlLaneWriter *writer, PathSum *sums) {
  GArray *paths = writer->chapter_paths;
  /* Readers know the end of a chapter by its tallies. */
  if (paths->len == 0)
    g_array_append_vals(paths, &(guint32){SL_ROOT_PATH}, 1);
  guint8 *at = sl_sink_reserve(&writer->tallies, (gsize)paths->len * SL_LARGEST_TALLY);
  for (guint i = 0; i < paths->len; i++) {
    guint32 path = g_array_index(paths, guint32, i);
    at = sl_tally_put(at, (SlTally){sums[path].in_chapter, path, sums[path].visits});
    sums[path] = (PathSum){.depth = sums[path].depth};
  }
  sl_sink_advance_to(&writer->tallies, at);
  g_array_set_size(paths, 0);
  writer->chapter_start = writer->lane.n_changes;
}

static void seal_page(SlLaneWriter *writer, SlTicks end, gboolean is_last) {
  SlProcessDraft *draft = writer->draft;
  GArray *summaries = SL_DRAFT_TABLE(draft, summaries);
  PathSum *sums = sums_for_all_paths(writer);
  guint count = writer->n_in_page, n_blocks = (count + SL_BLOCK_SIZE - 1) / SL_BLOCK_SIZE,
        first = summaries->len;
  writer->block_starts[n_blocks] = end;
  g_array_set_size(summaries, first + n_blocks);
  for (guint block = 0, index = 0; block < n_blocks; block++, index += SL_BLOCK_SIZE)
    g_array_index(summaries, SlSummary, first + block) =
        summarise_block(&writer->page[index], MIN(SL_BLOCK_SIZE, count - index),
                        (SlRange){writer->block_starts[block], writer->block_starts[block + 1]},
                        (guint64)first + block + 1, sums);

  guint16 page_shares[SL_BLOCKS_PER_PAGE];
  for (guint block = 0; block < n_blocks; block++)
    page_shares[block] =
        share_of((double)sums[g_array_index(summaries, SlSummary, first + block).local_path].in_page,
                 end - writer->block_starts[0]);
  g_array_append_vals(writer->page_shares, page_shares, n_blocks);

  writer->lane.n_changes += count;
  add_page_to_chapter(writer, sums);
  if (is_last || writer->lane.n_changes - writer->chapter_start >=
                     (guint64)writer->chapter_paths->len * SL_CHANGES_PER_TALLY)
    end_chapter(writer, sums);
  guint64 tally_end = writer->tallies.size - writer->lane.first_tally * sizeof(guint64);
  g_array_append_val(SL_DRAFT_TABLE(draft, tally_ends), tally_end);

  struct iovec packed = {writer->packed,
                         sl_page_pack(writer->page, count, sl_call_tree_paths(writer->tree), writer->packed)};
  guint32 blob = sl_spool_append(draft->spool, &packed, 1);
  g_array_append_val(SL_DRAFT_TABLE(draft, page_blobs), blob);
  writer->n_in_page = 0;
}

void sl_lane_writer_append_slowly(SlLaneWriter *writer, SlTicks time, guint32 state) {
  if (writer->n_in_page % SL_BLOCK_SIZE && time - writer->base > G_MAXUINT32) {
    SlChange padding = writer->page[writer->n_in_page - 1];
    padding.state &= ~1U;
    while (writer->n_in_page % SL_BLOCK_SIZE)
      writer->page[writer->n_in_page++] = padding;
  }
  if (writer->n_in_page == SL_PAGE_SIZE)
    seal_page(writer, time, FALSE);
  if (writer->n_in_page % SL_BLOCK_SIZE == 0) {
    writer->base = writer->block_starts[writer->n_in_page / SL_BLOCK_SIZE] = time;
    writer->limit = MIN(time, G_MAXINT64 - G_MAXUINT32) + G_MAXUINT32;
  }
  writer->page[writer->n_in_page++] = (SlChange){(guint32)(time - writer->base), state};
}

/* A vote among the parts' dominant paths, each weighted by its time. That leaves out the time of a path in
 * the parts that it does not lead, so short calls that take turns would lose to any one long call: within a
 * page, a path counts with its exact share of the page if that is more. `page_shares` may be NULL. */
static SlSummary merge_summaries(const SlSummary *parts, const guint16 *page_shares, guint count, SlTicks end,
                                 guint *winner) {
  SlSummary merged = {parts[0].start, SL_ROOT_PATH, 0, G_MAXUINT16};
  double most = -1;
  for (guint i = 0; i < count; i++) {
    merged.least_depth = MIN(merged.least_depth, parts[i].least_depth);
    double ticks = 0;
    for (guint j = i; j < count; j++)
      if (parts[j].local_path == parts[i].local_path)
        ticks += (double)((j + 1 < count ? parts[j + 1].start : end) - parts[j].start) * parts[j].share;
    double votes = page_shares ? MAX(ticks, (double)(end - merged.start) * page_shares[i]) : ticks;
    if (parts[i].local_path != SL_ROOT_PATH && votes > most) {
      most = votes;
      *winner = i;
      merged.local_path = parts[i].local_path;
      merged.share = share_of(ticks / G_MAXUINT16, end - merged.start);
    }
  }
  return merged;
}

/* Each level's page shares replace those of the level below. */
static void stack_summaries(GArray *summaries, const SlStoredLane *lane, guint16 *page_shares) {
  const guint fan = 1U << SL_LEVEL_SHIFT;
  guint shift = SL_BLOCK_SHIFT + SL_LEVEL_SHIFT;
  for (guint first = (guint)lane->first_summary, end = summaries->len; end - first > 1;
       first = end, end = summaries->len, shift += SL_LEVEL_SHIFT)
    for (guint i = 0, winner = 0; first + i < end; i += fan, winner = 0) {
      const SlSummary *parts = &g_array_index(summaries, SlSummary, first + i);
      guint left = end - first - i;
      SlSummary merged = merge_summaries(parts, shift <= SL_PAGE_SHIFT ? page_shares + i : NULL,
                                         MIN(fan, left), fan < left ? parts[fan].start : lane->end, &winner);
      page_shares[i / fan] = page_shares[i + winner];
      if (shift == SL_PAGE_SHIFT && merged.local_path != SL_ROOT_PATH)
        merged.share = page_shares[i / fan];
      g_array_append_val(summaries, merged);
    }
}

void sl_lane_writer_end_lane(SlLaneWriter *writer) {
  if (writer->n_in_page) {
    writer->lane.end = writer->base + writer->page[writer->n_in_page - 1].offset;
    seal_page(writer, writer->lane.end, TRUE);
    sl_sink_close(&writer->tallies);
    stack_summaries(SL_DRAFT_TABLE(writer->draft, summaries), &writer->lane,
                    (guint16 *)writer->page_shares->data);
  }
  g_array_append_val(SL_DRAFT_TABLE(writer->draft, lanes), writer->lane);
  sl_lane_writer_begin_lane(writer);
}

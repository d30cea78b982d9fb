/* The pages of a branch are in the spool already, so they keep its path ids, and their lanes get renamings.
 */
#include "store/trace/building/builder-private.h"

/* Returns how many there are: none if no id differs. */
static guint32 add_renamings(GArray *renamings, const guint32 *paths, guint32 n_paths) {
  guint32 n_same = 0;
  while (n_same < n_paths && paths[n_same] == n_same)
    n_same++;
  if (n_same == n_paths)
    return 0;
  for (guint32 state = 0; state < 2 * n_paths; state++)
    g_array_append_vals(renamings, &(guint32){paths[state >> 1] << 1 | (state & 1)}, 1);
  return 2 * n_paths;
}

static void adopt_tallies(SlProcessDraft *trunk, const SlProcessDraft *branch, const SlStoredLane *lane,
                          const guint32 *paths) {
  const guint8 *bytes =
      (const guint8 *)&g_array_index(SL_DRAFT_TABLE(branch, tallies), guint64, lane->first_tally);
  const guint64 *ends = &g_array_index(SL_DRAFT_TABLE(branch, tally_ends), guint64, lane->first_page);
  gsize start = SL_DRAFT_TABLE(trunk, tallies)->len * sizeof(guint64);
  SlByteSink sink = {SL_DRAFT_TABLE(trunk, tallies), start};
  SlTallies tallies = {bytes};
  for (guint64 page = 0; page << SL_PAGE_SHIFT < lane->n_changes; page++) {
    tallies.end = bytes + ends[page];
    for (SlTally tally; sl_tallies_next(&tallies, &tally);) {
      tally.local_path = paths[tally.local_path];
      sl_sink_advance_to(&sink, sl_tally_put(sl_sink_reserve(&sink, SL_LARGEST_TALLY), tally));
    }
    g_array_append_vals(SL_DRAFT_TABLE(trunk, tally_ends), &(guint64){sink.size - start}, 1);
  }
  sl_sink_close(&sink);
}

void sl_adopt_lanes(SlProcessDraft *trunk, SlProcessDraft *branch, const guint32 *paths, guint32 n_paths) {
  guint32 first_renaming = SL_DRAFT_TABLE(trunk, renamings)->len;
  guint32 n_renamings = add_renamings(SL_DRAFT_TABLE(trunk, renamings), paths, n_paths);
  for (guint i = 0; i < SL_DRAFT_TABLE(branch, lanes)->len; i++) {
    const SlStoredLane *own = &g_array_index(SL_DRAFT_TABLE(branch, lanes), SlStoredLane, i);
    SlStoredLane lane = {.n_changes = own->n_changes,
                         .end = own->end,
                         .first_page = SL_DRAFT_TABLE(trunk, page_blobs)->len + own->first_page,
                         .first_summary = SL_DRAFT_TABLE(trunk, summaries)->len + own->first_summary,
                         .first_tally = SL_DRAFT_TABLE(trunk, tallies)->len,
                         .first_renaming = first_renaming,
                         .n_renamings = n_renamings};
    g_array_append_val(SL_DRAFT_TABLE(trunk, lanes), lane);
    if (own->n_changes > 0)
      adopt_tallies(trunk, branch, own, paths);
  }
  GArray *summaries = SL_DRAFT_TABLE(branch, summaries), *blobs = SL_DRAFT_TABLE(branch, page_blobs);
  for (guint i = 0; n_renamings > 0 && i < summaries->len; i++)
    g_array_index(summaries, SlSummary, i).local_path =
        paths[g_array_index(summaries, SlSummary, i).local_path];
  g_array_append_vals(SL_DRAFT_TABLE(trunk, summaries), summaries->data, summaries->len);
  g_array_append_vals(SL_DRAFT_TABLE(trunk, page_blobs), blobs->data, blobs->len);
}

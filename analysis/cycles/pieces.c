#include "analysis/cycles/pieces.h"

#include "core/i18n.h"

gboolean sl_split_init(SlSplit *split, SlSplitKind kind, const SlTrace *trace, const SlOptions *options,
                       SlJob *job, GError **error) {
  *split = (SlSplit){kind, trace->definitions->regions->len + 1};
  if (kind == SL_SPLIT_CLUSTER && (split->bursts = sl_bursts_get(trace, options, job, error)))
    split->n_rows = split->bursts->n_clusters + 1;
  if (kind == SL_SPLIT_ITERATION && (split->loop = sl_loop_get(trace, options, job, error)))
    split->n_rows = split->loop->most_iterations + 1;
  return kind == SL_SPLIT_REGION || split->bursts || split->loop;
}

char *sl_split_row_name(const SlSplit *split, const SlTrace *trace, guint32 row) {
  gboolean is_last = row == split->n_rows - 1;
  if (split->kind == SL_SPLIT_ITERATION)
    return g_strdup_printf(_("Iteration %u"), row);
  if (split->kind == SL_SPLIT_CLUSTER)
    return is_last ? g_strdup(_("Noise")) : g_strdup_printf("%u: %s", row, split->bursts->clusters[row].name);
  return g_strdup(is_last ? _("(outside any call)") : sl_definitions_region(trace->definitions, row)->name);
}

static GArray *new_pieces(void) {
  return g_array_new(FALSE, FALSE, sizeof(SlPiece));
}

static void add_piece(GArray *pieces, SlPiece piece, SlRange range) {
  piece.range = range;
  if (range.from < range.to)
    g_array_append_val(pieces, piece);
}

/* Counters are also read before a thread's first call and after its last. */
static void add_calls(GArray *pieces, const SlTrace *trace, const SlLane *lane, guint32 outside) {
  SlTicks since = G_MININT64;
  guint32 path = SL_ROOT_PATH;
  for (guint64 i = 0; i <= lane->n_changes; i++) {
    SlTicks time = i < lane->n_changes ? sl_lane_time(lane, i) : G_MAXINT64;
    add_piece(pieces, (SlPiece){.row = MIN(trace->paths[path].region, outside), path, SL_NONE},
              (SlRange){since, time});
    since = time;
    path = i < lane->n_changes ? sl_lane_path(lane, i) : SL_ROOT_PATH;
  }
}

GArray *sl_split_pieces(const SlSplit *split, const SlTrace *trace, const SlThread *thread) {
  GArray *pieces = new_pieces();
  if (split->kind == SL_SPLIT_REGION) {
    add_calls(pieces, trace, thread->lanes, split->n_rows - 1);
  } else if (split->kind == SL_SPLIT_CLUSTER) {
    const SlBurstRow *bursts = &split->bursts->rows[thread->index];
    for (guint32 i = 0; i < bursts->count; i++)
      add_piece(pieces, (SlPiece){.row = MIN(bursts->clusters[i], split->n_rows - 1), SL_NONE, SL_NONE},
                bursts->ranges[i]);
  } else {
    const SlLoopRow *iterations = &split->loop->rows[thread->process->index];
    for (guint32 i = 0; i < iterations->count; i++)
      add_piece(pieces, (SlPiece){.row = i, SL_NONE, SL_NONE}, iterations->ranges[i]);
  }
  return pieces;
}

/* With `clusters`, which has one for each range, what lies between the ranges is kept too. */
static GArray *cut(GArray *pieces, const SlRange *ranges, const guint32 *clusters, guint32 noise,
                   guint count) {
  GArray *result = new_pieces();
  for (guint i = 0, first = 0; i < pieces->len; i++) {
    SlPiece piece = g_array_index(pieces, SlPiece, i);
    while (first < count && ranges[first].to <= piece.range.from)
      first++;
    for (guint at = first; at < count && ranges[at].from < piece.range.to; at++) {
      SlPiece inner = piece;
      if (clusters) {
        add_piece(result, piece, (SlRange){piece.range.from, ranges[at].from});
        inner.cluster = MIN(clusters[at], noise);
      }
      add_piece(result, inner, sl_range_intersect(piece.range, ranges[at]));
      piece.range.from = MAX(piece.range.from, ranges[at].to);
    }
    if (clusters)
      add_piece(result, piece, piece.range);
  }
  g_array_unref(pieces);
  return result;
}

GArray *sl_pieces_within(GArray *pieces, const SlRange *ranges, guint count) {
  return cut(pieces, ranges, NULL, 0, count);
}

GArray *sl_pieces_cut_at_bursts(GArray *pieces, const SlBursts *bursts, const SlThread *thread) {
  const SlBurstRow *own = &bursts->rows[thread->index];
  return own->count > 0 ? cut(pieces, own->ranges, own->clusters, bursts->n_clusters, own->count) : pieces;
}

GArray *sl_pieces_cut_at_calls(GArray *pieces, const SlTrace *trace, const SlThread *thread) {
  g_autoptr(GArray) tiles = new_pieces();
  add_calls(tiles, trace, thread->lanes, trace->definitions->regions->len);
  const SlPiece *calls = (SlPiece *)tiles->data;
  GArray *result = new_pieces();
  for (guint i = 0, first = 0; i < pieces->len; i++) {
    SlPiece piece = g_array_index(pieces, SlPiece, i);
    while (first < tiles->len && calls[first].range.to <= piece.range.from)
      first++;
    for (guint at = first; at < tiles->len && calls[at].range.from < piece.range.to; at++) {
      piece.region = calls[at].row;
      add_piece(result, piece, sl_range_intersect(piece.range, calls[at].range));
    }
  }
  g_array_unref(pieces);
  return result;
}

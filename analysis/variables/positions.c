#include "analysis/variables/positions.h"
#include "core/order.h"

/* Samples within one such stretch of addresses, or in neighbouring ones, are in one segment. */
enum { STRETCH_SHIFT = 20 };

gboolean sl_use_position(const SlUse *use, SlPosition kind, guint64 *position) {
  const SlAccess *access = use->access;
  if (!access)
    return FALSE;
  switch (kind) {
  case SL_POSITION_INDEX:
    if (access->index == SL_NONE && use->block && use->block->element_bytes) {
      *position = (access->address - use->block->address) / use->block->element_bytes;
      return TRUE;
    }
    return (*position = access->index) != SL_NONE;
  case SL_POSITION_OFFSET:
    *position = use->block ? access->address - use->block->address : 0;
    return use->block != NULL;
  case SL_POSITION_ADDRESS:
    return (*position = access->address) != 0;
  default:
    return (*position = access->coordinates[kind - SL_POSITION_X]) != G_MAXUINT16;
  }
}

static void widen(SlSpread *spread, guint64 position) {
  spread->lowest = spread->count++ ? MIN(spread->lowest, position) : position;
  spread->highest = MAX(spread->highest, position);
}

static void spread_use(const SlUse *use, gpointer spreads) {
  guint64 position;
  for (SlPosition kind = 0; kind < SL_N_POSITIONS; kind++)
    if (sl_use_position(use, kind, &position))
      widen((SlSpread *)spreads + kind, position);
}

gboolean sl_measure_spreads(const SlScope *scope, SlSpread *spreads, GError **error) {
  for (SlPosition kind = 0; kind < SL_N_POSITIONS; kind++)
    spreads[kind] = (SlSpread){0};
  return sl_uses_visit(scope, SL_MEASURE_BIT(SL_MEASURE_SAMPLES), spread_use, spreads, error);
}

SlPosition sl_best_position(const SlSpread *spreads) {
  SlPosition best = SL_POSITION_INDEX;
  for (SlPosition kind = SL_POSITION_OFFSET; kind <= SL_POSITION_ADDRESS; kind++)
    if (spreads[kind].count > spreads[best].count)
      best = kind;
  return best;
}

SlBins sl_bins_over(const SlSpread *spreads, SlPosition kind, guint most) {
  guint64 start = kind == SL_POSITION_ADDRESS ? spreads[kind].lowest : 0,
          last = spreads[kind].highest - start;
  guint64 width = last / most + 1;
  return (SlBins){kind, start, width, (guint)(last / width) + 1};
}

gboolean sl_bins_find(const SlBins *bins, const SlUse *use, guint64 *bin) {
  guint64 position;
  if (!sl_use_position(use, bins->kind, &position))
    return FALSE;
  *bin = (position - bins->start) / bins->width;
  return TRUE;
}

static void spread_in_stretch(const SlUse *use, gpointer stretches) {
  guint64 address;
  if (!sl_use_position(use, SL_POSITION_ADDRESS, &address))
    return;
  gpointer key = GSIZE_TO_POINTER(address >> STRETCH_SHIFT);
  SlSpread *spread = g_hash_table_lookup(stretches, key);
  if (!spread)
    g_hash_table_insert(stretches, key, spread = g_new0(SlSpread, 1));
  widen(spread, address);
}

static int compare_spreads(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlSpread *)a)->lowest, ((const SlSpread *)b)->lowest);
}

GArray *sl_find_segments(const SlScope *scope, GError **error) {
  g_autoptr(GHashTable) stretches = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  if (!sl_uses_visit(scope, SL_MEASURE_BIT(SL_MEASURE_SAMPLES), spread_in_stretch, stretches, error))
    return NULL;
  g_autoptr(GList) spreads = g_list_sort(g_hash_table_get_values(stretches), compare_spreads);
  GArray *segments = g_array_new(FALSE, FALSE, sizeof(SlSegment));
  for (const GList *item = spreads; item; item = item->next) {
    const SlSpread *spread = item->data;
    SlSegment *last = segments->len ? &g_array_index(segments, SlSegment, segments->len - 1) : NULL;
    if (last && (spread->lowest - last->address - last->bytes) >> STRETCH_SHIFT == 0) {
      last->bytes = spread->highest - last->address + 1;
      continue;
    }
    SlSegment segment = {spread->lowest, spread->highest - spread->lowest + 1,
                         last ? last->start + last->bytes : 0};
    g_array_append_val(segments, segment);
  }
  return segments;
}

static const SlSegment *find_segment(const GArray *segments, guint64 value, gboolean is_address) {
  const SlSegment *low = &g_array_index(segments, SlSegment, 0);
  for (guint length = segments->len; length > 1; length -= length / 2)
    if ((is_address ? low[length / 2].address : low[length / 2].start) <= value)
      low += length / 2;
  return low;
}

guint64 sl_segments_close_gaps(const GArray *segments, guint64 address) {
  const SlSegment *segment = find_segment(segments, address, TRUE);
  return segment->start + (address - segment->address);
}

guint64 sl_segments_address(const GArray *segments, guint64 place) {
  const SlSegment *segment = find_segment(segments, place, FALSE);
  return segment->address + (place - segment->start);
}

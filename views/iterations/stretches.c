#include "views/iterations/stretches.h"

#include "analysis/matching/slices.h"
#include "core/statistics.h"
#include "views/charts/palette.h"

enum { MOST_VOTERS = 24, KEPT_COLOURS = 32 };

/* A vote weighted by time. Of very many stretches a scattered few vote, lest they fall in step with a period.
 */
static guint32 vote(const SlStretches *stretches, SlSlice slice, SlRange cell) {
  guint32 count = slice.end - slice.first, winner = SL_NONE;
  SlTicks lead = -1;
  for (guint32 voter = 0; voter < MIN(count, MOST_VOTERS); voter++) {
    guint32 i =
        slice.first + (count > MOST_VOTERS ? (guint32)(sl_scramble(slice.first + voter) % count) : voter);
    SlTicks weight = sl_range_length(sl_range_intersect(stretches->ranges[i], cell));
    lead += stretches->clusters[i] == winner ? weight : -weight;
    if (lead < 0) {
      lead = -lead;
      winner = stretches->clusters[i];
    }
  }
  return winner;
}

static char *key_of(const char *kind, guint32 cluster) {
  return cluster == SL_NONE ? g_strdup_printf("no %s", kind) : g_strdup_printf("%s %u", kind, cluster);
}

static SlColour colour_of(const SlTimelineCanvas *canvas, const char *kind, guint32 cluster) {
  g_autofree char *key = key_of(kind, cluster);
  return sl_timeline_filtered(canvas, key, sl_palette_category(cluster));
}

void sl_stretches_colour(const SlStretches *stretches, const SlTimelineCanvas *canvas, SlColour *cells) {
  struct {
    guint32 cluster;
    SlColour colour;
  } kept[KEPT_COLOURS] = {0};
  SlSlice slice = {0, 0};
  for (guint column = 0; column < canvas->grid.n_columns; column++) {
    SlRange cell = sl_grid_column(canvas->grid, column);
    slice.first = SL_FIRST_WHERE(i, slice.first, stretches->count, stretches->ranges[i].to > cell.from);
    slice.end = SL_FIRST_WHERE(i, slice.first, stretches->count, stretches->ranges[i].from >= cell.to);
    if (slice.first == slice.end)
      continue;
    guint32 cluster = vote(stretches, slice, cell), slot = cluster % KEPT_COLOURS;
    if (kept[slot].colour == SL_TRANSPARENT || kept[slot].cluster != cluster) {
      kept[slot].cluster = cluster;
      kept[slot].colour = colour_of(canvas, stretches->kind, cluster);
    }
    cells[column] = kept[slot].colour;
  }
}

void sl_stretches_add_to_legend(const SlTimelineCanvas *canvas, SlLegend *legend, const char *kind,
                                guint32 cluster, const char *label) {
  g_autofree char *key = key_of(kind, cluster);
  sl_timeline_add_filter(canvas, legend, key, label, sl_palette_category(cluster));
}

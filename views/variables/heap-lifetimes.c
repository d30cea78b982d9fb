#include "views/variables/heap.h"

#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"

#include <math.h>

enum { MOST_COLUMNS = 1000, MOST_TRACKS = 12 };

/* A band for each variable, in which blocks that live at the same time lie on different tracks. */
typedef struct {
  guint columns, n_bands, n_tracks;
  SlColour *cells;
  guint *track_ends; /* The first free column of each. */
} Gantt;

static void lay_block(Gantt *gantt, guint band, guint first, guint last, SlColour colour) {
  guint *ends = gantt->track_ends + (gsize)band * gantt->n_tracks, track = 0;
  for (guint other = 1; other < gantt->n_tracks && ends[track] > first; other++)
    if (ends[other] < ends[track])
      track = other;
  SlColour *cells = gantt->cells + ((gsize)band * gantt->n_tracks + track) * gantt->columns;
  for (guint column = MAX(first, ends[track] ? ends[track] - 1 : 0); column <= last; column++)
    cells[column] = colour;
  ends[track] = MAX(ends[track], last + 2);
}

static void lay_blocks(const SlHeapReport *report, Gantt *gantt) {
  const SlScope *scope = &report->scope;
  SlRange range = sl_filter_range(scope->filter);
  g_autofree guint *bands = g_new0(guint, scope->inventory->variables->len); /* From 1. */
  for (guint i = 0; i < gantt->n_bands; i++)
    bands[g_array_index(report->order, guint32, i)] = i + 1;
  for (guint i = 0, end = sl_heap_events_through(scope); i < end; i++) {
    SlHeapEvent event = g_array_index(scope->inventory->heap_events, SlHeapEvent, i);
    const SlBlock *block = sl_inventory_block(scope->inventory, event.block);
    if (!event.is_free && bands[block->variable] && block->life.to > range.from &&
        sl_heap_has_block(scope, block))
      lay_block(gantt, bands[block->variable] - 1, sl_step_of(range, gantt->columns, block->life.from),
                sl_step_of(range, gantt->columns, block->life.to),
                sl_palette_category(sl_block_is_leaked(block) ? 3 : 0));
  }
}

/* The tracks that are in use share the band's height. */
static void draw_band(const Gantt *gantt, guint band, SlScene *scene, SlRect area) {
  gsize first = (gsize)band * gantt->n_tracks;
  guint n_used = 1;
  while (n_used < gantt->n_tracks && gantt->track_ends[first + n_used] > 0)
    n_used++;
  area = sl_rect_inset(area, 0, 0.15 * area.height);
  double height = area.height / n_used;
  for (guint track = 0; track < n_used; track++) {
    SlRect rect = sl_rect_inset(sl_rect_cut_top(&area, height), 0, n_used > 1 ? 0.1 * height : 0);
    memcpy(sl_scene_add_raster(scene, rect, gantt->columns, 1),
           gantt->cells + (first + track) * gantt->columns, gantt->columns * sizeof(SlColour));
  }
}

void sl_draw_lifetimes(const SlHeapReport *report, SlScene *scene) {
  double em = sl_scene_em(scene), widest = 0;
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_legend_add(legend, _("A block, from allocation to release"), sl_palette_category(0), SL_SWATCH_BOX);
  sl_legend_add(legend, _("Never freed"), sl_palette_category(3), SL_SWATCH_BOX);
  SlRect area = sl_scope_draw_frame(&report->scope, scene, legend, _("Lifetimes"));
  guint n_bands =
      MIN(report->order->len, sl_bars_capacity(scene, area) - (sl_bars_capacity(scene, area) > 1));
  if (n_bands < report->order->len) {
    g_autofree char *note =
        g_strdup_printf(_("The %u of %u variables that allocate the most."), n_bands, report->order->len);
    sl_frame_add_note(scene, &area, note);
  }
  for (guint i = 0; i < n_bands; i++)
    widest =
        fmax(widest, sl_scene_text_width(scene, sl_heap_report_place(report, i).variable, (SlTextStyle){0}));
  SlAxis time = sl_scope_time_axis(&report->scope);
  sl_rect_cut_bottom(&area, sl_axis_height(scene, &time));
  SlRect labels = sl_rect_cut_left(&area, MIN(widest + 1, area.width / 3));
  area = sl_rect_inset(area, 0.6 * em, 0);
  area.height = MIN(area.height, 4 * em * n_bands);
  sl_axis_draw_below(scene, &time, area, TRUE);

  double height = area.height / n_bands;
  Gantt gantt = {(guint)CLAMP(area.width, 1, MOST_COLUMNS), n_bands,
                 (guint)CLAMP(height / 4 - 1, 1, MOST_TRACKS)};
  g_autofree guint *track_ends = gantt.track_ends = g_new0(guint, (gsize)n_bands * gantt.n_tracks);
  g_autofree SlColour *cells = gantt.cells =
      g_new0(SlColour, (gsize)n_bands * gantt.n_tracks * gantt.columns);
  lay_blocks(report, &gantt);
  for (guint i = 0; i < n_bands; i++) {
    SlPlace place = sl_heap_report_place(report, i);
    SlRect band = sl_rect_cut_top(&area, height);
    g_autofree char *count = sl_format_count((gint64)sl_heap_report_share(report, i)->allocations);
    g_autofree char *mean =
        sl_format_seconds(sl_heap_mean_lifetime(report->scope.trace, sl_heap_report_share(report, i)));
    g_autofree char *tooltip =
        g_strdup_printf(_("%s\nAllocations: %s\nMean life: %s"), place.variable, count, mean);
    sl_scene_add_label(scene, (SlRect){labels.x, band.y, labels.width, height}, place.variable,
                       (SlTextStyle){.align = SL_ALIGN_END});
    sl_scene_add_line(scene, (SlPoint){labels.x, band.y}, (SlPoint){sl_rect_right(band), band.y},
                      (SlStroke){sl_scene_theme(scene)->grid});
    draw_band(&gantt, i, scene, band);
    sl_scene_add_hit(scene, band, &place, tooltip);
  }
}

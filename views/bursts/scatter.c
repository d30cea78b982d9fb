/* A dot for each burst: instructions against IPC, or without counters, duration over time. */
#include "core/i18n.h"
#include "core/statistics.h"
#include "table/format.h"
#include "views/bursts/bursts-view.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/iterations/cluster-key.h"
#include "views/waits/wording.h"

#include <math.h>

enum { MOST_DOTS_OF_CLUSTER = 10000, PICKING_DISTANCE = 6 };

typedef struct {
  guint32 thread, burst;
} Burst;

typedef struct {
  SlTrace *trace;
  const SlBursts *bursts;
  SlPlot plot;
  GArray *points, *colours, *origins; /* SlPoint, SlColour and Burst. */
  gboolean is_thinned;
} Dots;

static void free_dots(gpointer data) {
  Dots *dots = data;
  sl_trace_unref(dots->trace);
  g_array_unref(dots->points);
  g_array_unref(dots->colours);
  g_array_unref(dots->origins);
  g_free(dots);
}

static SlPoint point_of(const SlTrace *trace, const SlBurstRow *row, guint32 burst) {
  if (row->instructions)
    return (SlPoint){row->instructions[burst] / row->cycles[burst], row->instructions[burst]};
  return (SlPoint){sl_trace_moment(trace, row->ranges[burst].from),
                   sl_trace_seconds(trace, sl_range_length(row->ranges[burst]))};
}

static Dots *collect_dots(const SlRequest *request, const SlBursts *bursts, const SlBurstTotal *totals) {
  Dots *dots = g_new(Dots, 1);
  *dots = (Dots){sl_trace_ref(request->trace),
                 bursts,
                 {0},
                 g_array_new(FALSE, FALSE, sizeof(SlPoint)),
                 g_array_new(FALSE, FALSE, sizeof(SlColour)),
                 g_array_new(FALSE, FALSE, sizeof(Burst))};
  for (guint32 thread = 0; thread < bursts->n_rows; thread++) {
    const SlBurstRow *row = &bursts->rows[thread];
    for (guint32 i = 0; i < row->count; i++) {
      guint64 count = totals[MIN(row->clusters[i], bursts->n_clusters)].count;
      dots->is_thinned |= count > MOST_DOTS_OF_CLUSTER;
      if (count == 0 || sl_scramble((guint64)thread << 32 | i) % count >= MOST_DOTS_OF_CLUSTER ||
          !sl_burst_passes(bursts, request->filter, &request->trace->threads[thread], i))
        continue;
      SlPoint point = point_of(request->trace, row, i);
      if (isnan(point.x))
        continue;
      g_array_append_val(dots->points, point);
      g_array_append_vals(dots->colours, &(SlColour){sl_palette_category(row->clusters[i])}, 1);
      g_array_append_vals(dots->origins, (&(Burst){thread, i}), 1);
    }
  }
  return dots;
}

static gboolean probe_dot(gconstpointer data, SlPoint at, SlHit *hit) {
  const Dots *dots = data;
  const Burst *nearest = NULL;
  double least = PICKING_DISTANCE;
  for (guint i = 0; i < dots->points->len; i++) {
    SlPoint point = g_array_index(dots->points, SlPoint, i);
    double x = sl_plot_x(&dots->plot, point.x);
    double distance =
        fabs(x - at.x) < least ? hypot(x - at.x, sl_plot_y(&dots->plot, point.y) - at.y) : least;
    if (distance < least) {
      least = distance;
      nearest = &g_array_index(dots->origins, Burst, i);
      hit->area = sl_rect_inset((SlRect){x, sl_plot_y(&dots->plot, point.y)}, -3, -3);
    }
  }
  if (!nearest)
    return FALSE;
  hit->place = sl_burst_place(dots->trace, dots->bursts, nearest->thread, nearest->burst);
  g_autofree char *cluster =
      sl_burst_cluster_label(dots->bursts, dots->bursts->rows[nearest->thread].clusters[nearest->burst]);
  g_autofree char *length = sl_ticks_label(dots->trace, (double)sl_range_length(hit->place.range));
  g_autofree char *thread = sl_thread_label(&dots->trace->threads[nearest->thread]);
  hit->tooltip = g_strdup_printf(_("%s\n%s on %s"), cluster, length, thread);
  return TRUE;
}

static SlPlot begin_plot(const SlRequest *request, const Dots *dots, SlScene *scene, SlRect area) {
  SlAxis x = {_("Instructions per cycle")},
         y = {_("Instructions"), SL_UNIT_COUNT, INFINITY, 0, .is_logarithmic = TRUE};
  for (guint i = 0; i < dots->points->len; i++) {
    SlPoint point = g_array_index(dots->points, SlPoint, i);
    x.maximum = fmax(x.maximum, 1.05 * point.x);
    y.minimum = fmin(y.minimum, point.y / 1.2);
    y.maximum = fmax(y.maximum, point.y * 1.2);
  }
  if (y.maximum < 20 * y.minimum)
    y = (SlAxis){y.title, y.unit, 0, y.maximum};
  if (dots->bursts->has_counters)
    return sl_plot_begin(scene, area, sl_axis_rounded(x), y);
  SlRange range = sl_filter_range(request->filter);
  y.title = _("Duration");
  y.unit = SL_UNIT_SECONDS;
  return sl_plot_begin(scene, area,
                       (SlAxis){_("Start"), SL_UNIT_SECONDS, sl_trace_moment(request->trace, range.from),
                                sl_trace_moment(request->trace, range.to)},
                       y);
}

static SlPlace typical_place(const SlTrace *trace, const SlBursts *bursts, guint32 id) {
  return id == SL_NONE ? SL_NOWHERE
                       : sl_burst_place(trace, bursts, bursts->clusters[id].typical_thread,
                                        bursts->clusters[id].typical_burst);
}

static GArray *make_key(const SlTrace *trace, const SlBursts *bursts, const SlBurstTotal *totals) {
  double all_ticks = 0;
  for (guint32 i = 0; i <= bursts->n_clusters; i++)
    all_ticks += (double)totals[i].ticks;
  GArray *rows = sl_cluster_key_new();
  for (guint32 i = 0; i <= bursts->n_clusters; i++) {
    guint32 id = i < bursts->n_clusters ? i : SL_NONE;
    if (totals[i].count == 0)
      continue;
    SlKeyRow row = {.label = sl_burst_cluster_label(bursts, id),
                    .remark = sl_format_percent(id == SL_NONE ? NAN : bursts->clusters[id].spmd),
                    .colour = sl_palette_category(id),
                    .share = (double)totals[i].ticks / all_ticks,
                    .place = typical_place(trace, bursts, id)};
    g_array_append_val(rows, row);
  }
  return rows;
}

gboolean sl_bursts_draw(const SlRequest *request, SlScene *scene, GError **error) {
  const SlBursts *bursts = sl_request_bursts(request, error);
  if (!bursts)
    return FALSE;
  g_autofree SlBurstTotal *totals = sl_bursts_add_up(request->trace, bursts, request->filter);
  gboolean is_wide = sl_scene_bounds(scene).width >= 62 * sl_scene_em(scene);
  g_autoptr(GArray) key = make_key(request->trace, bursts, totals);
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (guint i = 0; !is_wide && i < key->len; i++) {
    const SlKeyRow *row = &g_array_index(key, SlKeyRow, i);
    sl_legend_add_entry(legend, &(SlLegendEntry){row->label, row->colour, SL_SWATCH_DOT, &row->place});
  }
  g_autofree char *caption = sl_caption_of(request->trace, request->filter),
                  *note = sl_bursts_note(request->trace, bursts);
  SlRect area = sl_frame_draw(scene, _("Bursts of computation"), caption, legend);
  Dots *dots = collect_dots(request, bursts, totals);
  gboolean has_room = area.height >= 14 * sl_scene_em(scene);
  if (dots->is_thinned && has_room)
    sl_frame_add_note(scene, &area, _("Of a larger cluster, a sample of about 10,000 bursts is drawn."));
  if (note && has_room)
    sl_frame_add_note(scene, &area, note);
  if (dots->points->len == 0) {
    sl_frame_add_message(scene, area, _("No burst starts in the selection."));
    free_dots(dots);
    return TRUE;
  }
  if (is_wide) {
    sl_cluster_key_draw(key, _("SPMD"), scene,
                        sl_rect_cut_right(&area, MIN(sl_cluster_key_width(key, scene), area.width / 2)));
    sl_rect_cut_right(&area, sl_scene_em(scene));
  }
  dots->plot = begin_plot(request, dots, scene, area);
  sl_plot_add_dots(&dots->plot, (const SlPoint *)dots->points->data, (const SlColour *)dots->colours->data,
                   dots->points->len, SL_TRANSPARENT);
  sl_scene_add_probe(scene, dots->plot.area, probe_dot, dots, free_dots);
  return TRUE;
}

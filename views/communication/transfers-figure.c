/* Transfer time against size: where the messages lie, each locality's median, and the slow links. */
#include "views/communication/communication.h"

#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"

#include <math.h>

enum { MOST_SLOW_LINKS = 5 };

static SlColour colour_of_locality(SlLocality locality) {
  static const guint categories[] = {0, 0, 2, 4};
  return sl_palette_category(categories[locality]);
}

static SlColour colour_of_slow_link(guint rank) {
  static const guint categories[MOST_SLOW_LINKS] = {3, 1, 5, 8, 6};
  return sl_palette_category(categories[rank]);
}

/* An axis of logarithms has no place for 0, so empty messages lie at one byte. */
static double mean_size(const SlTransferSum *sum) {
  return fmax((double)sum->bytes / (double)sum->count, 1);
}

static SlPlot begin_plot(const SlLinks *links, SlScene *scene, SlRect area) {
  SlAxis x = {_("Message size"), SL_UNIT_BYTES, INFINITY, 0, .is_logarithmic = TRUE};
  SlAxis y = {_("Transfer time"), SL_UNIT_SECONDS, INFINITY, 0, .is_logarithmic = TRUE};
  for (SlLocality locality = 0; locality < SL_N_LOCALITIES; locality++)
    for (guint bin = 0; bin < SL_N_SIZE_BINS; bin++) {
      const SlTransferSpread *spread = links->transfers->spreads[locality][bin];
      if (!spread)
        continue;
      x.minimum = fmin(x.minimum, mean_size(&spread->sum) / 1.5);
      x.maximum = fmax(x.maximum, mean_size(&spread->sum) * 1.5);
      y.minimum = fmin(y.minimum, sl_trace_seconds(links->trace, spread->sum.shortest) / 1.3);
      y.maximum = fmax(y.maximum, sl_trace_seconds(links->trace, sl_range_length(spread->sum.longest)) * 1.3);
    }
  /* A factor of ten at least, so that noise looks like noise. */
  double widening = sqrt(fmax(10 * y.minimum / y.maximum, 1));
  y.minimum /= widening;
  y.maximum *= widening;
  return sl_plot_begin(scene, area, x, y);
}

static void add_hit(const SlLinks *links, SlScene *scene, SlRect area, const SlTransferSum *sum,
                    const char *heading, double typical) {
  SlPlace place = sl_transfer_sum_place(links->trace, sum);
  g_autofree char *size = sl_format_bytes((double)sum->bytes / (double)sum->count),
                  *count = sl_format_count((gint64)sum->count), *time = sl_format_seconds(typical),
                  *longest = sl_format_seconds(sl_trace_seconds(links->trace, sl_range_length(sum->longest)));
  g_autofree char *tooltip = g_strdup_printf(_("%s\nMean size: %s\nTimed: %s\nTypical: %s\nLongest: %s"),
                                             heading, size, count, time, longest);
  sl_scene_add_hit(scene, area, &place, tooltip);
}

static const char *title_of(SlLocality locality) {
  return locality == SL_LOCALITY_UNKNOWN ? _("Messages") : sl_locality_title(locality);
}

/* A mark for each bin of time, the stronger the more messages it holds. Localities stand side by side. */
static void draw_spread(const SlLinks *links, const SlPlot *plot, SlLocality locality, guint size_bin) {
  const SlTransferSpread *spread = links->transfers->spreads[locality][size_bin];
  double width =
      CLAMP(plot->area.width / log2(plot->x.maximum / plot->x.minimum) / 8, 1.5, sl_scene_em(plot->scene));
  double left = sl_plot_x(plot, mean_size(&spread->sum)) - width / 2,
         second = sl_trace_seconds(links->trace, 1);
  for (SlLocality other = 0; other < SL_N_LOCALITIES; other++)
    left += links->transfers->spreads[other][size_bin] ? SL_COMPARE(locality, other) * width / 2 : 0;
  for (guint bin = 0; bin < SL_N_TIME_BINS; bin++) {
    if (spread->bins[bin].count == 0)
      continue;
    double top = sl_plot_y(plot, exp2((bin + 1.0) / SL_TIME_BINS_PER_DOUBLING) * second);
    double bottom = sl_plot_y(plot, exp2((double)bin / SL_TIME_BINS_PER_DOUBLING) * second);
    double strength = log((double)spread->bins[bin].count) / log((double)spread->sum.count + 1);
    sl_scene_add_rect(plot->scene, (SlRect){left, top, width, fmax(bottom - top, 1)},
                      sl_colour_with_alpha(colour_of_locality(locality), 0.25 + 0.6 * strength));
  }
  add_hit(links, plot->scene, (SlRect){left - 1, plot->area.y, width + 2, plot->area.height}, &spread->sum,
          title_of(locality), sl_transfer_spread_quantile(spread, 0.5) * second);
}

static void draw_medians(const SlLinks *links, const SlPlot *plot, SlLocality locality) {
  SlPoint points[SL_N_SIZE_BINS];
  guint count = 0;
  for (guint bin = 0; bin < SL_N_SIZE_BINS; bin++) {
    const SlTransferSpread *spread = links->transfers->spreads[locality][bin];
    if (!spread)
      continue;
    points[count++] = (SlPoint){mean_size(&spread->sum),
                                sl_transfer_spread_quantile(spread, 0.5) * sl_trace_seconds(links->trace, 1)};
    if (sl_transfers_jump_at(links->transfers, locality, bin)) {
      g_autofree char *size = sl_format_bytes((double)spread->least_bytes);
      g_autofree char *label = g_strdup_printf(_("Jump at %s"), size);
      sl_plot_add_marker(plot, (double)spread->least_bytes, label);
    }
  }
  SlColour colour = sl_colour_mix(colour_of_locality(locality), sl_scene_theme(plot->scene)->text, 0.25);
  sl_plot_add_line(plot, points, count, (SlStroke){colour, 2});
  sl_plot_add_dots(plot, points, NULL, count, colour);
}

static int compare_slowdowns(gconstpointer a, gconstpointer b, gpointer data) {
  const SlLinkSpeed *speeds = data;
  return SL_COMPARE(speeds[*(const guint *)b].slowdown, speeds[*(const guint *)a].slowdown);
}

/* Their indices, the slowest first. */
static GArray *find_slow_links(const SlLinks *links) {
  GArray *slow = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < links->links->len; i++)
    if (links->speeds[i].is_slow)
      g_array_append_val(slow, i);
  g_array_sort_with_data(slow, compare_slowdowns, links->speeds);
  return slow;
}

static char *name_slow_link(const SlLinks *links, guint index) {
  const SlLink *link = &g_array_index(links->links, SlLink, index);
  g_autofree char *sender = sl_process_number_label(links->trace, link->sender),
                  *receiver = sl_process_number_label(links->trace, link->receiver),
                  *slowdown = sl_format_real(links->speeds[index].slowdown);
  return g_strdup_printf(_("%s → %s: %s × as long"), sender, receiver, slowdown);
}

static void draw_slow_link(const SlLinks *links, const SlPlot *plot, guint index, SlColour colour) {
  const SlLink *link = &g_array_index(links->links, SlLink, index);
  g_autofree char *name = name_slow_link(links, index);
  double radius = 0.33 * sl_scene_em(plot->scene);
  for (guint i = 0; i < links->transfers->groups->len; i++) {
    const SlTransferGroup *group = &g_array_index(links->transfers->groups, SlTransferGroup, i);
    if (links->trace->processes[group->sender].number != link->sender ||
        links->trace->processes[group->receiver].number != link->receiver)
      continue;
    double typical = sl_transfer_sum_typical(links->trace, &group->sum);
    SlPoint centre = {sl_plot_x(plot, mean_size(&group->sum)), sl_plot_y(plot, typical)};
    sl_scene_add_dot(plot->scene, centre, radius, colour);
    add_hit(links, plot->scene, sl_rect_inset((SlRect){centre.x, centre.y}, -radius - 2, -radius - 2),
            &group->sum, name, typical);
  }
}

static SlLegend *make_legend(const SlLinks *links, const GArray *slow) {
  SlLegend *legend = sl_legend_new();
  for (SlLocality locality = 0; locality < SL_N_LOCALITIES; locality++)
    for (guint bin = 0; bin < SL_N_SIZE_BINS; bin++)
      if (links->transfers->spreads[locality][bin]) {
        g_autofree char *label = g_strdup_printf(_("%s, with median"), title_of(locality));
        sl_legend_add(legend, label, colour_of_locality(locality), SL_SWATCH_LINE);
      }
  for (guint rank = 0; rank < MIN(slow->len, MOST_SLOW_LINKS); rank++) {
    g_autofree char *name = name_slow_link(links, g_array_index(slow, guint, rank));
    sl_legend_add(legend, name, colour_of_slow_link(rank), SL_SWATCH_DOT);
  }
  if (slow->len > MOST_SLOW_LINKS) {
    guint n_more = slow->len - MOST_SLOW_LINKS;
    g_autofree char *more =
        g_strdup_printf(ngettext("%u more slow link", "%u more slow links", n_more), n_more);
    sl_legend_add(legend, more, SL_TRANSPARENT, SL_SWATCH_DOT);
  }
  return legend;
}

void sl_transfers_draw(const SlLinks *links, const char *caption, SlScene *scene) {
  g_autoptr(GArray) slow = find_slow_links(links);
  g_autoptr(SlLegend) legend = make_legend(links, slow);
  g_autofree char *timing = sl_links_describe_timing(links);
  SlRect area = sl_frame_draw(scene, _("Transfer time by message size"), caption, legend);
  if (links->transfers->n_timed == 0) {
    sl_frame_add_message(scene, area, timing);
    return;
  }
  if (!sl_frame_is_low(scene))
    sl_frame_add_note(scene, &area, timing);
  SlPlot plot = begin_plot(links, scene, area);
  for (SlLocality locality = 0; locality < SL_N_LOCALITIES; locality++)
    for (guint bin = 0; bin < SL_N_SIZE_BINS; bin++)
      if (links->transfers->spreads[locality][bin])
        draw_spread(links, &plot, locality, bin);
  for (SlLocality locality = 0; locality < SL_N_LOCALITIES; locality++)
    draw_medians(links, &plot, locality);
  for (guint rank = MIN(slow->len, MOST_SLOW_LINKS); rank-- > 0;)
    draw_slow_link(links, &plot, g_array_index(slow, guint, rank), colour_of_slow_link(rank));
}

/* A panel for each counter, with its course over time. */
#include "views/counters/counters.h"

#include "analysis/counters/totals.h"
#include "core/i18n.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/plot.h"

/* The smallest panel, in font sizes. */
enum { PANEL_WIDTH = 24, PANEL_HEIGHT = 14 };
enum { PIXELS_PER_PART = 2 };

static SlColour extreme_colour(const SlScene *scene) {
  return sl_colour_mix(sl_scene_theme(scene)->accent, sl_scene_theme(scene)->background, 0.6);
}

static char *describe_unit(const SlCounter *counter) {
  gboolean has_unit = counter->unit && *counter->unit && !g_str_equal(counter->unit, "#");
  if (counter->mode == SL_COUNTER_ABSOLUTE)
    return g_strdup(has_unit ? counter->unit : counter->formula ? _("Ratio") : _("Level"));
  return g_strdup_printf(_("%s per second"), has_unit ? counter->unit : _("Count"));
}

static void draw_panel(const SlRequest *request, guint32 counter, SlScene *scene, SlRect area) {
  const SlTrace *trace = request->trace;
  sl_frame_add_heading(scene, &area, sl_trace_counter(trace, counter)->name);
  guint n_parts = (guint)MAX(area.width / PIXELS_PER_PART, 1);
  g_autofree SlCounterSpread *course =
      sl_counter_course(trace, request->filter, counter, n_parts, request->job);
  SlRange range = sl_filter_range(request->filter);
  g_autofree char *unit = describe_unit(sl_trace_counter(trace, counter));
  SlAxis x = {_("Time"), SL_UNIT_SECONDS, sl_trace_moment(trace, range.from),
              sl_trace_moment(trace, range.to)};
  SlAxis y = {unit, SL_UNIT_PLAIN};

  g_autofree SlPoint *least = g_new(SlPoint, n_parts);
  g_autofree SlPoint *mean = g_new(SlPoint, n_parts);
  g_autofree SlPoint *most = g_new(SlPoint, n_parts);
  gboolean has_values = FALSE;
  for (guint part = 0; part < n_parts; part++) {
    double moment = sl_axis_value(&x, (part + 0.5) / n_parts);
    least[part] = (SlPoint){moment, course[part].least};
    mean[part] = (SlPoint){moment, course[part].mean};
    most[part] = (SlPoint){moment, course[part].most};
    y.minimum = fmin(y.minimum, course[part].least);
    y.maximum = fmax(y.maximum, course[part].most);
    has_values |= !isnan(course[part].mean);
  }
  if (!has_values || isnan(x.maximum)) {
    sl_frame_add_message(scene, area, _("No readings in this stretch of time."));
    return;
  }
  SlPlot plot = sl_plot_begin(scene, area, x, sl_axis_rounded(y));
  sl_plot_add_line(&plot, least, n_parts, (SlStroke){extreme_colour(scene)});
  sl_plot_add_line(&plot, most, n_parts, (SlStroke){extreme_colour(scene)});
  sl_plot_add_line(&plot, mean, n_parts, (SlStroke){sl_scene_theme(scene)->accent, 1.5});
}

gboolean sl_counters_figure(const SlRequest *request, const gboolean *is_chosen, SlScene *scene,
                            GError **error) {
  g_autoptr(GArray) counters = g_array_new(FALSE, FALSE, sizeof(guint32));
  guint32 count = request->trace->definitions->counters->len;
  /* The derived ones say most, so they come first. */
  for (guint32 i = 0, first = sl_first_derived_counter(request->trace); i < count; i++)
    if (is_chosen[(first + i) % count])
      g_array_append_vals(counters, &(guint32){(first + i) % count}, 1);
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_legend_add(legend, _("Mean over locations"), sl_scene_theme(scene)->accent, SL_SWATCH_LINE);
  sl_legend_add(legend, _("Lowest and highest"), extreme_colour(scene), SL_SWATCH_LINE);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  SlRect area = sl_frame_draw(scene, _("Counters over time"), caption, legend);

  double em = sl_scene_em(scene);
  guint most_rows = (guint)MAX(area.height / (PANEL_HEIGHT * em), 1),
        most_columns = (guint)MAX(area.width / (PANEL_WIDTH * em), 1);
  guint n_shown = MIN(counters->len, most_rows * most_columns);
  guint n_columns = (n_shown + most_rows - 1) / most_rows, n_rows = (n_shown + n_columns - 1) / n_columns;
  if (n_shown < counters->len) {
    g_autofree char *note =
        g_strdup_printf(_("%u of %u counters find room; choose others by name."), n_shown, counters->len);
    sl_frame_add_note(scene, &area, note);
  }
  double width = (area.width + em) / n_columns, height = area.height / n_rows;
  for (guint i = 0; i < n_shown; i++) {
    guint column = i % n_columns, row = i / n_columns;
    draw_panel(request, g_array_index(counters, guint32, i), scene,
               (SlRect){area.x + column * width, area.y + row * height, width - em, height});
  }
  return sl_job_continue(request->job, error);
}

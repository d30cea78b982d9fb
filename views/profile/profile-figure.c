#include "views/profile/profile.h"

#include "analysis/profile/profiler.h"
#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/profile/flame.h"

static const SlRegion *region_of_row(const SlTrace *trace, const SlProfile *profile, guint32 row) {
  return sl_definitions_region(trace->definitions,
                               profile->key == SL_PROFILE_BY_PATH ? trace->paths[row].region : row);
}

/* The legend names the activities that take any time. */
static SlRect draw_frame(const SlRequest *request, const SlProfile *profile, const char *title,
                         gboolean needs_legend, SlScene *scene) {
  SlTicks time[SL_N_ACTIVITIES] = {0};
  for (guint32 row = 0; row < profile->n_rows; row++)
    if (profile->rows[row].n_processes > 0)
      time[region_of_row(request->trace, profile, row)->activity] += profile->rows[row].exclusive;
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (SlActivity activity = 0; activity < SL_N_ACTIVITIES; activity++)
    if (time[activity] > 0) {
      g_autofree char *share = sl_format_percent((double)time[activity] / (double)profile->total);
      g_autofree char *label = g_strdup_printf("%s (%s)", sl_activity_title(activity), share);
      sl_legend_add(legend, label, sl_palette_activity(scene, activity), SL_SWATCH_BOX);
    }
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  g_autofree char *outside = sl_profile_describe_outside(request->trace, profile);
  gboolean has_room = !sl_frame_is_low(scene);
  SlRect area = sl_frame_draw(scene, title, caption, has_room || needs_legend ? legend : NULL);
  if (outside && has_room)
    sl_frame_add_note(scene, &area, outside);
  return area;
}

/* The picked path, but for a leaf its caller: a picture of one box would say nothing. */
static guint32 path_to_zoom_to(const SlRequest *request, const SlProfile *profile) {
  guint32 path = request->focus.path;
  if (path >= profile->n_rows || profile->rows[path].inclusive == 0)
    return SL_ROOT_PATH;
  return profile->rows[path].inclusive == profile->rows[path].exclusive ? request->trace->paths[path].parent
                                                                        : path;
}

static void draw_callpaths(const SlRequest *request, const SlProfile *profile, SlScene *scene, SlRect area) {
  g_autofree SlTicks *weights = g_new(SlTicks, profile->n_rows);
  for (guint32 path = 0; path < profile->n_rows; path++) {
    const SlPath *node = &request->trace->paths[path];
    gboolean is_left_out = sl_profile_is_own_span(request->trace, profile, path) ||
                           (node->depth > 1 && weights[node->parent] == 0);
    weights[path] = is_left_out ? 0 : profile->rows[path].inclusive;
  }
  SlFlame flame = {request->trace->paths, profile->n_rows, weights, .are_paths = TRUE};
  /* A call picked in the timeline has a range; it is marked, but leaves the picture as it is. */
  gboolean zooms = request->focus.range.from == SL_NO_TIME;
  sl_flame_draw(&flame, zooms ? path_to_zoom_to(request, profile) : SL_ROOT_PATH, request, scene, area);
}

static void draw_callers(const SlRequest *request, const SlProfile *profile, SlScene *scene, SlRect area) {
  g_autoptr(SlCallers) callers = sl_callers_new(request->trace, profile);
  guint32 n_nodes = sl_call_tree_size(callers->tree);
  g_autofree SlTicks *weights = g_new(SlTicks, n_nodes);
  for (guint32 node = 0; node < n_nodes; node++)
    weights[node] = callers->totals[node].ticks;
  sl_flame_draw(&(SlFlame){sl_call_tree_paths(callers->tree), n_nodes, weights}, SL_ROOT_PATH, request, scene,
                area);
}

static int compare_heaviest_first(gconstpointer a, gconstpointer b, gpointer data) {
  const SlProfileRow *rows = data;
  SlTicks first = rows[*(const guint32 *)a].exclusive, second = rows[*(const guint32 *)b].exclusive;
  return (first < second) - (first > second);
}

static void draw_regions(const SlRequest *request, const SlProfile *profile, SlScene *scene, SlRect area) {
  const SlTrace *trace = request->trace;
  g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 region = 0; region < profile->n_rows; region++)
    if (profile->rows[region].exclusive > 0)
      g_array_append_val(regions, region);
  g_array_sort_with_data(regions, compare_heaviest_first, profile->rows);

  gboolean has_spread = profile->n_processes > 1;
  if (has_spread && !sl_frame_is_low(scene))
    sl_frame_add_note(scene, &area,
                      _("Whiskers run from the process with the least time to the one with the most."));
  g_autoptr(SlBars) bars = sl_bars_new(
      has_spread ? _("Exclusive time, mean over processes") : _("Exclusive time"), SL_UNIT_SECONDS);
  for (guint i = 0; i < regions->len; i++) {
    SlPlace place = sl_place_of_region(g_array_index(regions, guint32, i));
    const SlProfileRow *row = &profile->rows[place.region];
    const SlRegion *region = region_of_row(trace, profile, place.region);
    sl_bars_add_row(bars, region->name, &place, NULL);
    sl_bars_add_part(bars, NULL, sl_trace_seconds(trace, row->exclusive) / profile->n_processes,
                     sl_palette_region(scene, trace, place.region), FALSE);
    if (has_spread)
      sl_bars_set_spread(bars, sl_trace_seconds(trace, row->least), sl_trace_seconds(trace, row->most));
    if (place.region == request->focus.region)
      sl_bars_mark(bars);
  }
  sl_bars_draw(bars, scene, area);
}

/* Seconds by activity, then by thread. */
static double *time_by_activity(const SlRequest *request, const GPtrArray *threads) {
  double *seconds = g_new0(double, (gsize)threads->len *SL_N_ACTIVITIES);
  g_autoptr(SlProfiler) profiler = sl_profiler_new(request->trace, request->filter);
  for (guint thread = 0; thread < threads->len && !sl_job_is_cancelled(request->job); thread++) {
    const GArray *entries = sl_profiler_run(profiler, threads->pdata[thread], 1);
    for (guint i = 0; i < entries->len; i++) {
      const SlProfileEntry *entry = &g_array_index(entries, SlProfileEntry, i);
      gsize activity = sl_trace_path_activity(request->trace, entry->path);
      seconds[activity * threads->len + thread] += sl_trace_seconds(request->trace, entry->exclusive);
    }
  }
  return seconds;
}

static void draw_thread_bars(const GPtrArray *threads, const double *seconds, SlScene *scene, SlRect area) {
  g_autoptr(SlBars) bars = sl_bars_new(_("Time"), SL_UNIT_SECONDS);
  for (guint i = 0; i < threads->len; i++) {
    const SlThread *thread = threads->pdata[i];
    SlPlace place = SL_NOWHERE;
    place.process = thread->process->index;
    place.thread = thread->index;
    g_autofree char *label = sl_thread_label(thread);
    sl_bars_add_row(bars, label, &place, NULL);
    for (gsize activity = 0; activity < SL_N_ACTIVITIES; activity++)
      if (seconds[activity * threads->len + i] > 0)
        sl_bars_add_part(bars, sl_activity_title(activity), seconds[activity * threads->len + i],
                         sl_palette_activity(scene, activity), FALSE);
  }
  sl_bars_draw(bars, scene, area);
}

static void draw_thread_columns(guint n_threads, const double *seconds, SlScene *scene, SlRect area) {
  SlSeries series[SL_N_ACTIVITIES];
  for (gsize activity = 0; activity < SL_N_ACTIVITIES; activity++)
    series[activity] = (SlSeries){seconds + activity * n_threads, sl_palette_activity(scene, activity)};
  g_autofree double *edges = g_new(double, n_threads + 1);
  double highest = 0;
  edges[0] = -0.5;
  for (guint thread = 0; thread < n_threads; thread++) {
    double height = 0;
    for (gsize activity = 0; activity < SL_N_ACTIVITIES; activity++)
      height += series[activity].values[thread];
    highest = MAX(highest, height);
    edges[thread + 1] = thread + 0.5;
  }
  SlPlot plot = sl_plot_begin(
      scene, area, (SlAxis){_("Threads, process by process"), SL_UNIT_INDEX, edges[0], edges[n_threads]},
      sl_axis_rounded((SlAxis){_("Time"), SL_UNIT_SECONDS, 0, highest}));
  sl_plot_add_stack(&plot, edges, n_threads, series, SL_N_ACTIVITIES);
}

static void draw_locations(const SlRequest *request, const SlProfile *profile, SlScene *scene, SlRect area) {
  const SlTrace *trace = request->trace;
  g_autoptr(GPtrArray) threads = g_ptr_array_new();
  for (guint32 i = 0; i < trace->n_threads; i++)
    if (trace->threads[i].kind != SL_THREAD_LABELS &&
        sl_filter_has_thread(request->filter, &trace->threads[i]))
      g_ptr_array_add(threads, (gpointer)&trace->threads[i]);
  g_autofree double *seconds = time_by_activity(request, threads);
  if (threads->len <= sl_bars_capacity(scene, area))
    draw_thread_bars(threads, seconds, scene, area);
  else
    draw_thread_columns(threads->len, seconds, scene, area);
}

static gboolean calls_nest(const SlTrace *trace) {
  for (guint32 path = 1; path < trace->n_paths; path++)
    if (trace->paths[path].depth > 1)
      return TRUE;
  return FALSE;
}

gboolean sl_profile_figure(const SlRequest *request, SlProfileShape shape, SlScene *scene, GError **error) {
  static const struct {
    const char *title;
    void (*draw)(const SlRequest *request, const SlProfile *profile, SlScene *scene, SlRect area);
  } figures[] = {
      [SL_BY_CALLPATH] = {N_("Time by call path"), draw_callpaths},
      [SL_BY_CALLER] = {N_("Exclusive time by region, with its callers below"), draw_callers},
      [SL_BY_REGION] = {N_("Time by region"), draw_regions},
      [SL_BY_LOCATION] = {N_("Time by thread"), draw_locations},
  };
  /* A flame graph of one row says less than bars do. */
  if (shape != SL_BY_LOCATION && !calls_nest(request->trace))
    shape = SL_BY_REGION;
  SlProfileKey key = shape == SL_BY_REGION ? SL_PROFILE_BY_REGION : SL_PROFILE_BY_PATH;
  g_autoptr(SlProfile) profile = sl_profile_new(request->trace, request->filter, key, request->job, error);
  if (!profile)
    return FALSE;
  SlRect area = draw_frame(request, profile, _(figures[shape].title), shape == SL_BY_LOCATION, scene);
  if (profile->total == 0)
    sl_frame_add_message(scene, area, _("No call takes any time here."));
  else
    figures[shape].draw(request, profile, scene, area);
  return sl_job_continue(request->job, error);
}

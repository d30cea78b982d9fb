/* Where the critical path spends its time, and how much of that is imbalance. */
#include "analysis/causes/chain.h"
#include "analysis/causes/critical-path.h"
#include "core/i18n.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/view.h"
#include "views/waits/process-chart.h"
#include "views/waits/wording.h"

typedef enum { BY_CALL_PATH, BY_LOCATION, BY_SEGMENT } By;

static const SlChoice by_choices[] = {
    [BY_CALL_PATH] = {"callpath", N_("Call path")},
    [BY_LOCATION] = {"location", N_("Call path and thread")},
    [BY_SEGMENT] = {"segment", N_("Stretch on one thread")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("Group by"), N_("What one row stands for"), SL_OPTION_CHOICE, by_choices},
    {NULL},
};

typedef struct {
  const SlTrace *trace;
  const SlCriticalPath *path;
  GArray *locations; /* SlCriticalTime */
  GArray *paths;     /* The same for each call path, with its heaviest thread; the longest first. */
  double *means;
  SlTicks length;
} Report;

static void clear_report(Report *report) {
  g_clear_pointer(&report->locations, g_array_unref);
  g_clear_pointer(&report->paths, g_array_unref);
  g_free(report->means);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, clear_report)

static int compare_times(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlCriticalTime *)b)->ticks, ((const SlCriticalTime *)a)->ticks);
}

static gboolean fill_report(Report *report, const SlRequest *request, GError **error) {
  const SlTrace *trace = report->trace = request->trace;
  report->path =
      sl_require_timed_calls(trace, error) ? sl_critical_path_get(trace, request->job, error) : NULL;
  if (!report->path)
    return FALSE;
  report->locations = sl_critical_path_profile(trace, report->path, request->filter);
  report->means = sl_mean_path_times(trace, request->filter);
  report->paths = g_array_new(FALSE, FALSE, sizeof(SlCriticalTime));
  const SlCriticalTime *times = (const SlCriticalTime *)report->locations->data;
  for (guint first = 0, end; first < report->locations->len; first = end) {
    const SlCriticalTime *heaviest = &times[first];
    SlTicks ticks = 0;
    for (end = first; end < report->locations->len && times[end].path == times[first].path; end++) {
      ticks += times[end].ticks;
      heaviest = times[end].ticks > heaviest->ticks ? &times[end] : heaviest;
    }
    g_array_append_vals(report->paths,
                        &(SlCriticalTime){heaviest->path, heaviest->thread, ticks, heaviest->heaviest}, 1);
    report->length += ticks;
  }
  g_array_sort(report->paths, compare_times);
  return TRUE;
}

static double imbalance_of(const Report *report, const SlCriticalTime *time) {
  return MAX((double)time->ticks - report->means[time->path], 0);
}

static SlPlace place_of(const Report *report, const SlCriticalTime *time) {
  return sl_call_place_within(report->trace, time->thread, time->path, time->heaviest);
}

static char *make_headline(const Report *report) {
  double imbalance = 0;
  for (guint i = 0; i < report->paths->len; i++)
    imbalance += imbalance_of(report, &g_array_index(report->paths, SlCriticalTime, i));
  g_autofree char *length = sl_ticks_label(report->trace, (double)report->length),
                  *excess = sl_ticks_label(report->trace, imbalance);
  return g_strdup_printf(
      _("The path takes %s, of which %s is imbalance: time beyond the mean of the threads."), length, excess);
}

static SlTable *tabulate_times(const Report *report, By by) {
  static const SlColumn call_path = {"callpath", N_("Call path"), SL_COLUMN_PATH};
  static const SlColumn columns[] = {
      {"seconds", N_("On the path"), SL_COLUMN_SECONDS},
      {"share", N_("Of the path"), SL_COLUMN_FRACTION},
      {"mean_s", N_("Mean of threads"), SL_COLUMN_SECONDS},
      {"imbalance_s", N_("Imbalance"), SL_COLUMN_SECONDS},
  };
  SlTable *table = sl_table_new(report->trace, &call_path, by == BY_CALL_PATH);
  if (by == BY_LOCATION)
    sl_table_add_location_columns(table);
  for (gsize i = 0; i < (by == BY_LOCATION ? 2 : G_N_ELEMENTS(columns)); i++)
    sl_table_add_column(table, &columns[i]);

  const GArray *times = by == BY_LOCATION ? report->locations : report->paths;
  double tick = sl_trace_seconds(report->trace, 1);
  SlTicks outside = 0;
  for (guint i = 0; i < times->len; i++) {
    const SlCriticalTime *time = &g_array_index(times, SlCriticalTime, i);
    if (by == BY_LOCATION && time->path == SL_ROOT_PATH) {
      outside += time->ticks;
      continue;
    }
    SlPlace place = place_of(report, time);
    sl_table_add_row(table, &place);
    if (by == BY_LOCATION)
      sl_table_put_location(table, report->trace, time->path, time->thread);
    else
      sl_table_put_integer(table, time->path);
    sl_table_put_ticks(table, time->ticks);
    sl_table_put_real(table, (double)time->ticks / (double)report->length);
    if (by == BY_CALL_PATH) {
      sl_table_put_real(table, report->means[time->path] * tick);
      sl_table_put_real(table, imbalance_of(report, time) * tick);
    }
  }
  sl_table_sort(table, "seconds", TRUE);
  g_autofree char *unlisted = sl_ticks_label(report->trace, (double)outside);
  if (outside > 0)
    sl_table_add_note(table, _("A further %s of the path lies outside any call, and so has no row."),
                      unlisted);
  return table;
}

static SlTable *tabulate_segments(const Report *report, const SlFilter *filter) {
  static const SlColumn columns[] = {
      {"start_s", N_("Start"), SL_COLUMN_MOMENT},
      {"seconds", N_("Time"), SL_COLUMN_SECONDS},
      {"process", N_("Process"), SL_COLUMN_ID},
      {"thread", N_("Thread"), SL_COLUMN_ID},
  };
  const SlTrace *trace = report->trace;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  SlSlice slice = sl_critical_path_within(report->path, sl_filter_range(filter));
  for (guint32 i = slice.first; i < slice.end; i++) {
    const SlPathSegment *segment = &g_array_index(report->path->segments, SlPathSegment, i);
    const SlThread *thread = &trace->threads[segment->thread];
    if (!sl_filter_has_thread(filter, thread))
      continue;
    SlPlace place = sl_thread_place(trace, thread->index, SL_ROOT_PATH,
                                    sl_range_intersect(segment->range, sl_filter_range(filter)));
    place.path = SL_NONE;
    sl_table_add_row(table, &place);
    sl_table_put_real(table, sl_trace_moment(trace, place.range.from));
    sl_table_put_ticks(table, sl_range_length(place.range));
    sl_table_put_integer(table, thread->process->number);
    sl_table_put_integer(table, thread->number);
  }
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_auto(Report) report = {0};
  if (!fill_report(&report, request, error))
    return NULL;
  By by = sl_options_get_choice(request->options, "by", by_choices);
  SlTable *table =
      by == BY_SEGMENT ? tabulate_segments(&report, request->filter) : tabulate_times(&report, by);
  g_autofree char *headline = make_headline(&report);
  sl_table_add_note(table, "%s", headline);
  sl_table_note_problems(table, sl_graph_peek(request->trace)->problems);
  return table;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(Report) report = {0};
  if (!fill_report(&report, request, error))
    return FALSE;
  const char *const titles[] = {_("Mean of the threads"), _("Imbalance")};
  const SlColour colours[] = {sl_palette_category(0), sl_palette_category(1)},
                 grey = sl_scene_theme(scene)->dim_text;
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
    sl_legend_add(legend, titles[i], colours[i], SL_SWATCH_BOX);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter),
                  *headline = make_headline(&report);
  SlRect area = sl_frame_draw(scene, _("Critical path"), caption, legend);
  sl_frame_note_problems(scene, &area, sl_graph_peek(request->trace)->problems);
  if (!sl_frame_is_low(scene))
    sl_frame_add_note(scene, &area, headline);

  g_autoptr(SlProcessChart) chart = sl_process_chart_new(request->trace, 1);
  for (guint i = 0; i < report.locations->len; i++) {
    const SlCriticalTime *time = &g_array_index(report.locations, SlCriticalTime, i);
    SlPlace place = place_of(&report, time);
    sl_process_chart_add(chart, 0, (double)time->ticks, &place);
  }
  sl_process_chart_draw(chart, _("Time on the path"), &grey, scene, &area);

  g_autoptr(SlBars) bars = sl_bars_new(_("Time on the path"), SL_UNIT_SECONDS);
  double tick = sl_trace_seconds(request->trace, 1);
  for (guint i = 0; i < report.paths->len; i++) {
    const SlCriticalTime *time = &g_array_index(report.paths, SlCriticalTime, i);
    SlPlace place = place_of(&report, time);
    g_autofree char *label = sl_path_label(request->trace, time->path);
    sl_bars_add_row(bars, label, &place, NULL);
    sl_bars_add_part(bars, titles[0], ((double)time->ticks - imbalance_of(&report, time)) * tick, colours[0],
                     FALSE);
    sl_bars_add_part(bars, titles[1], imbalance_of(&report, time) * tick, colours[1], FALSE);
    if (request->focus.path == time->path)
      sl_bars_mark(bars);
  }
  sl_bars_draw(bars, scene, area);
  return TRUE;
}

const SlView sl_critical_path_view = {
    .name = "critical-path",
    .title = N_("Critical path"),
    .summary = N_("The chain of work that decides how long the run takes"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

/* The call paths and threads that cause the waiting, the costliest first. */
#include "analysis/causes/costs.h"
#include "analysis/waits/summary.h"
#include "core/i18n.h"
#include "table/folding.h"
#include "table/format.h"
#include "views/causes/why.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/waits/process-chart.h"
#include "views/waits/wording.h"

typedef enum { BY_SUMMARY, BY_LOCATION, BY_CHAIN } By;

static const SlChoice by_choices[] = {
    [BY_SUMMARY] = {"summary", N_("Call path")},
    [BY_LOCATION] = {"location", N_("Call path and thread")},
    [BY_CHAIN] = {"chain", N_("Why this wait?")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("Group by"), N_("What one row stands for"), SL_OPTION_CHOICE, by_choices},
    {"why", N_("Wait"), N_("The wait that --by chain explains: PROCESS.THREAD@TIME; the longest by default"),
     SL_OPTION_TEXT},
    {NULL},
};

/* The causes of one call path. */
typedef struct {
  SlCause sum; /* Its thread and worst stretch are those of the costliest. */
  SlSlice causes;
} PathCause;

typedef struct {
  const SlTrace *trace;
  SlCosts *costs;
  GArray *causes; /* SlCause: those on the filter's threads. */
  GArray *paths;  /* PathCause, the costliest first. */
} Report;

static void clear_report(Report *report) {
  g_clear_pointer(&report->costs, sl_costs_unref);
  g_clear_pointer(&report->causes, g_array_unref);
  g_clear_pointer(&report->paths, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, clear_report)

static double total_of(const SlCause *cause) {
  return cause->short_term + cause->long_term;
}

static int compare_paths(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(total_of(&((const PathCause *)b)->sum), total_of(&((const PathCause *)a)->sum));
}

static void sum_paths(Report *report) {
  const SlCause *causes = (const SlCause *)report->causes->data;
  report->paths = g_array_new(FALSE, FALSE, sizeof(PathCause));
  for (guint32 first = 0, end; first < report->causes->len; first = end) {
    const SlCause *costliest = &causes[first];
    double short_term = 0, long_term = 0;
    for (end = first; end < report->causes->len && causes[end].path == causes[first].path; end++) {
      short_term += causes[end].short_term;
      long_term += causes[end].long_term;
      costliest = total_of(&causes[end]) > total_of(costliest) ? &causes[end] : costliest;
    }
    g_array_append_vals(
        report->paths,
        &(PathCause){{costliest->path, costliest->thread, short_term, long_term, costliest->worst},
                     {first, end}},
        1);
  }
  g_array_sort(report->paths, compare_paths);
}

static gboolean fill_report(Report *report, const SlRequest *request, GError **error) {
  report->trace = request->trace;
  report->costs = sl_costs_find(request->trace, request->filter, request->job, error);
  if (!report->costs)
    return FALSE;
  report->causes = g_array_new(FALSE, FALSE, sizeof(SlCause));
  for (guint i = 0; i < report->costs->causes->len; i++) {
    const SlCause *cause = &g_array_index(report->costs->causes, SlCause, i);
    if (sl_filter_has_thread(request->filter, &request->trace->threads[cause->thread]))
      g_array_append_vals(report->causes, cause, 1);
  }
  sum_paths(report);
  return TRUE;
}

static char *make_headline(const Report *report) {
  if (report->trace->lacks_processes)
    return g_strdup(sl_lacking_processes_note());
  if (!sl_waits_are_measurable(report->trace))
    return g_strdup(_("No waits were found. They need records of messages, collectives, barriers or locks."));
  if (report->costs->waiting == 0)
    return g_strdup(_("There is no waiting to explain."));
  g_autofree char *waiting = sl_ticks_label(report->trace, (double)report->costs->waiting);
  g_autofree char *unexplained = sl_ticks_label(report->trace, report->costs->unexplained);
  return g_strdup_printf(_("All threads wait for %s, of which %s is unexplained."), waiting, unexplained);
}

static SlPlace place_of(const Report *report, const SlCause *cause) {
  return sl_call_place_within(report->trace, cause->thread, cause->path, cause->worst);
}

static guint add_row(SlTable *table, const Report *report, const SlCause *cause, const char *name) {
  SlPlace place = place_of(report, cause);
  guint row = sl_table_add_row(table, &place);
  double tick = sl_trace_seconds(report->trace, 1);
  if (name)
    sl_table_put_text(table, name);
  else
    sl_table_put_location(table, report->trace, cause->path, cause->thread);
  sl_table_put_real(table, total_of(cause) * tick);
  sl_table_put_real(table, total_of(cause) / (double)report->costs->waiting);
  sl_table_put_real(table, cause->short_term * tick);
  sl_table_put_real(table, cause->long_term * tick);
  return row;
}

static void add_tree(SlTable *table, const Report *report) {
  for (guint i = 0; i < report->paths->len; i++) {
    const PathCause *path = &g_array_index(report->paths, PathCause, i);
    g_autofree char *name = sl_path_label(report->trace, path->sum.path);
    guint parent = add_row(table, report, &path->sum, name);
    if (path->causes.end - path->causes.first > SL_MOST_UNFOLDED_LOCATIONS)
      sl_table_start_folded(table, parent);
    for (guint32 index = path->causes.first; index < path->causes.end; index++) {
      const SlCause *cause = &g_array_index(report->causes, SlCause, index);
      g_autofree char *thread = sl_thread_label(&report->trace->threads[cause->thread]);
      add_row(table, report, cause, thread);
      sl_table_set_parent(table, parent);
    }
  }
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn name = {"name", N_("Call path, thread"), SL_COLUMN_TEXT};
  static const SlColumn costs[] = {
      {"total_s", N_("Causes waiting of"), SL_COLUMN_SECONDS},
      {"share", N_("Of waiting"), SL_COLUMN_FRACTION},
      {"short_term_s", N_("Directly"), SL_COLUMN_SECONDS},
      {"long_term_s", N_("Through other waits"), SL_COLUMN_SECONDS},
  };
  By by = sl_options_get_choice(request->options, "by", by_choices);
  if (!sl_require_timed_calls(request->trace, error))
    return NULL;
  if (by == BY_CHAIN)
    return sl_why_table(request, error);
  g_auto(Report) report = {0};
  if (!fill_report(&report, request, error))
    return NULL;
  SlTable *table = sl_table_new(request->trace, &name, by == BY_SUMMARY);
  if (by == BY_LOCATION)
    sl_table_add_location_columns(table);
  for (gsize i = 0; i < G_N_ELEMENTS(costs); i++)
    sl_table_add_column(table, &costs[i]);
  if (by == BY_SUMMARY)
    add_tree(table, &report);
  for (guint i = 0; by == BY_LOCATION && i < report.causes->len; i++)
    add_row(table, &report, &g_array_index(report.causes, SlCause, i), NULL);
  sl_table_sort(table, "total_s", TRUE);
  g_autofree char *headline = make_headline(&report);
  sl_table_add_note(table, "%s", headline);
  sl_table_note_problems(table, sl_waits_peek(request->trace)->problems);
  return table;
}

static void draw_charts(const Report *report, const SlPlace *focus, const char *const *titles,
                        const SlColour *colours, SlScene *scene, SlRect area) {
  g_autoptr(SlProcessChart) chart = sl_process_chart_new(report->trace, 2);
  for (guint i = 0; i < report->causes->len; i++) {
    const SlCause *cause = &g_array_index(report->causes, SlCause, i);
    SlPlace place = place_of(report, cause);
    sl_process_chart_add(chart, 0, cause->short_term, &place);
    sl_process_chart_add(chart, 1, cause->long_term, &place);
  }
  sl_process_chart_draw(chart, _("Waiting caused"), colours, scene, &area);

  g_autoptr(SlBars) bars = sl_bars_new(_("Waiting caused"), SL_UNIT_SECONDS);
  double tick = sl_trace_seconds(report->trace, 1);
  for (guint i = 0; i < report->paths->len; i++) {
    const SlCause *sum = &g_array_index(report->paths, PathCause, i).sum;
    SlPlace place = place_of(report, sum);
    g_autofree char *label = sl_path_label(report->trace, sum->path);
    sl_bars_add_row(bars, label, &place, NULL);
    sl_bars_add_part(bars, titles[0], sum->short_term * tick, colours[0], FALSE);
    sl_bars_add_part(bars, titles[1], sum->long_term * tick, colours[1], FALSE);
    if (focus->path == sum->path)
      sl_bars_mark(bars);
  }
  sl_bars_draw(bars, scene, area);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  if (!sl_require_timed_calls(request->trace, error))
    return FALSE;
  if (sl_options_get_choice(request->options, "by", by_choices) == BY_CHAIN)
    return sl_why_figure(request, scene, error);
  g_auto(Report) report = {0};
  if (!fill_report(&report, request, error))
    return FALSE;
  const char *const titles[] = {_("Directly (short-term cost)"), _("Through other waits (long-term cost)")};
  const SlColour colours[] = {sl_palette_category(0), sl_palette_category(1)};
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (gsize i = 0; report.paths->len > 0 && i < G_N_ELEMENTS(titles); i++)
    sl_legend_add(legend, titles[i], colours[i], SL_SWATCH_BOX);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter),
                  *headline = make_headline(&report);
  SlRect area = sl_frame_draw(scene, _("Causes of waiting"), caption, legend);
  sl_frame_note_problems(scene, &area, sl_waits_peek(request->trace)->problems);
  if (report.paths->len == 0) {
    sl_frame_add_message(scene, area, headline);
    return TRUE;
  }
  if (!sl_frame_is_low(scene))
    sl_frame_add_note(scene, &area, headline);
  draw_charts(&report, &request->focus, titles, colours, scene, area);
  return TRUE;
}

const SlView sl_causes_view = {
    .name = "causes",
    .title = N_("Causes"),
    .summary = N_("Which code, on which thread, makes others wait"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

/* The source lines and functions that samples fall on. */
#include "analysis/samples/lines.h"
#include "analysis/samples/samples.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/source-file.h"
#include "core/statistics.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/view.h"

enum { LINES_DRAWN_IN_A_REGION = 4, LONGEST_DRAWN_CODE = 48 };

static const SlChoice groupings[] = {
    [SL_LINES_BY_LINE] = {"line", N_("By line")},
    [SL_LINES_BY_FUNCTION] = {"function", N_("By function")},
    [SL_LINES_BY_REGION] = {"region", N_("By region and line")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    {"region", N_("Region"), N_("Only the samples within this region"), SL_OPTION_REGION},
    {"event", N_("Event"), N_("A sampled event, such as cache-misses, in place of time"), SL_OPTION_TEXT},
    {"source-folder", N_("Source folder"), N_("Where to look for the source files"), SL_OPTION_TEXT},
    {NULL},
};

typedef struct {
  const SlTrace *trace;
  SlLineQuery query;
  char *event_names; /* NULL where there is no choice. */
  GArray *lines;     /* SlLineTotal */
  GArray *regions;   /* SlLineTotal: the sum of each region's lines, the heaviest first. */
  SlLineTotal total, lineless;
  SlSources *sources;
} Report;

static void clear_report(Report *report) {
  g_free(report->event_names);
  g_clear_pointer(&report->lines, g_array_unref);
  g_clear_pointer(&report->regions, g_array_unref);
  g_clear_pointer(&report->sources, sl_sources_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, clear_report)

static gboolean choose_event(Report *report, const char *wanted, GError **error) {
  g_autoptr(GArray) events = sl_require_sampled_events(report->trace, error);
  if (!events)
    return FALSE;
  g_autoptr(GString) names = g_string_new(NULL);
  guint chosen = wanted ? SL_NONE : 0;
  for (guint i = 0; i < events->len; i++) {
    const char *name = sl_event_name(report->trace, g_array_index(events, guint32, i));
    g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", name);
    chosen = g_strcmp0(name, wanted) == 0 ? i : chosen;
  }
  if (chosen == SL_NONE)
    return sl_fail(error, SL_ERROR_USAGE, _("“%s” was not sampled. The events are: %s."), wanted, names->str);
  report->query.event = g_array_index(events, guint32, chosen);
  report->event_names = events->len > 1 ? g_strdup(names->str) : NULL;
  return TRUE;
}

static gboolean check_region(const SlTrace *trace, const char *name, GError **error) {
  for (guint32 path = 1; name && path < trace->n_paths; path++)
    if (g_str_equal(sl_trace_path_region(trace, path)->name, name))
      return TRUE;
  return !name || sl_fail(error, SL_ERROR_USAGE, _("The trace has no region “%s”."), name);
}

static const SlLineTotal *line_at(const GArray *lines, guint index) {
  return &g_array_index(lines, SlLineTotal, index);
}

static gboolean make_report(const SlRequest *request, Report *report, GError **error) {
  report->trace = request->trace;
  report->query.region = sl_options_get(request->options, "region");
  report->query.grouping = sl_options_get_choice(request->options, "by", groupings);
  if (!choose_event(report, sl_options_get(request->options, "event"), error) ||
      !check_region(request->trace, report->query.region, error))
    return FALSE;
  report->lines = sl_line_totals(request->trace, request->filter, &report->query, request->job, error);
  if (!report->lines)
    return FALSE;
  report->sources = sl_sources_new(sl_options_get(request->options, "source-folder"));
  report->regions = sl_line_totals_by_region(report->lines);
  for (guint i = 0; i < report->lines->len; i++) {
    sl_line_total_add(&report->total, line_at(report->lines, i));
    if (line_at(report->lines, i)->file == SL_NONE)
      sl_line_total_add(&report->lineless, line_at(report->lines, i));
  }
  return TRUE;
}

static const char *region_name(const Report *report, const SlLineTotal *line) {
  return line->region == SL_NONE ? _("(outside any call)")
                                 : sl_trace_path_region(report->trace, line->path)->name;
}

static const char *code_of(const Report *report, const SlLineTotal *line) {
  const char *file = sl_definitions_string(report->trace->definitions, line->file);
  const char *code = file ? sl_sources_line(report->sources, file, line->line) : NULL;
  return code ? code + strspn(code, " ") : NULL;
}

static double amount_of(const Report *report, const SlLineTotal *line) {
  return report->query.event == SL_NONE ? sl_trace_seconds(report->trace, (SlTicks)line->weight)
                                        : line->weight;
}

static SlPlace place_of(const SlLineTotal *line) {
  return line->region == SL_NONE ? SL_NOWHERE : sl_place_of_region(line->region);
}

static char *describe_evidence(const Report *report) {
  g_autofree char *count = sl_format_count((gint64)report->total.samples);
  return g_strdup_printf(_("Estimated from %s samples. A row of 100 samples is good to about 10 %%."), count);
}

/* A region's own row has no function and no line. */
static guint add_row(SlTable *table, const Report *report, const SlLineTotal *line) {
  SlPlace place = place_of(line);
  guint row = sl_table_add_row(table, &place);
  gboolean has_line = line->file != SL_NONE && report->query.grouping != SL_LINES_BY_FUNCTION;
  if (report->query.grouping == SL_LINES_BY_REGION)
    sl_table_put_text(table, region_name(report, line));
  if (report->query.grouping != SL_LINES_BY_FUNCTION) {
    sl_table_put_text(table, sl_definitions_string(report->trace->definitions, line->file));
    has_line ? sl_table_put_integer(table, line->line) : sl_table_put_empty(table);
  }
  sl_table_put_text(table, line->function);
  if (report->query.event == SL_NONE)
    sl_table_put_real(table, amount_of(report, line));
  else
    sl_table_put_integer(table, (gint64)fmin(line->weight, 0x1p62));
  sl_table_put_real(table, sl_ratio(line->weight, report->total.weight));
  sl_table_put_integer(table, (gint64)line->samples);
  sl_table_put_text(table, has_line ? code_of(report, line) : NULL);
  return row;
}

static SlTable *new_table(const Report *report) {
  const SlColumn columns[] = {
      {"region", N_("Region"), SL_COLUMN_TEXT},
      {"file", N_("File"), SL_COLUMN_TEXT},
      {"line", N_("Line"), SL_COLUMN_ID},
      {"function", report->query.grouping == SL_LINES_BY_FUNCTION ? N_("Function") : N_("Mostly in"),
       SL_COLUMN_TEXT},
      report->query.event == SL_NONE ? (SlColumn){"seconds", N_("Time"), SL_COLUMN_SECONDS}
                                     : (SlColumn){"events", N_("Events"), SL_COLUMN_COUNT},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"samples", N_("Samples"), SL_COLUMN_COUNT},
      {"code", N_("Code"), SL_COLUMN_TEXT, TRUE},
  };
  static const guint first[] = {[SL_LINES_BY_REGION] = 0, [SL_LINES_BY_LINE] = 1, [SL_LINES_BY_FUNCTION] = 3};
  return sl_table_new(report->trace, columns + first[report->query.grouping],
                      G_N_ELEMENTS(columns) - first[report->query.grouping]);
}

static void add_notes(SlTable *table, const Report *report) {
  g_autofree char *evidence = describe_evidence(report);
  sl_table_add_note(table, "%s", evidence);
  g_autofree char *lineless = sl_format_percent(sl_ratio(report->lineless.weight, report->total.weight));
  if (report->lineless.weight > report->total.weight / 10 && report->query.grouping != SL_LINES_BY_FUNCTION)
    sl_table_add_note(table,
                      _("%s has no source line. Lines need a program that is compiled with -g, stacks, and "
                        "perf script -F +srcline."),
                      lineless);
  if (report->event_names)
    sl_table_add_note(table, _("The sampled events are: %s."), report->event_names);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_auto(Report) report = {0};
  if (!make_report(request, &report, error))
    return NULL;
  SlTable *table = new_table(&report);
  gboolean is_tree = report.query.grouping == SL_LINES_BY_REGION;
  g_autoptr(GHashTable) region_rows = sl_id_map_new();
  for (guint i = 0; is_tree && i < report.regions->len; i++) {
    sl_id_map_set(region_rows, line_at(report.regions, i)->region,
                  add_row(table, &report, line_at(report.regions, i)));
    sl_table_set_parent(table, SL_NONE);
  }
  for (guint i = 0; i < report.lines->len; i++) {
    add_row(table, &report, line_at(report.lines, i));
    if (is_tree)
      sl_table_set_parent(table, sl_id_map_get(region_rows, line_at(report.lines, i)->region));
  }
  sl_table_sort(table, report.query.event == SL_NONE ? "seconds" : "events", TRUE);
  add_notes(table, &report);
  return table;
}

static char *label_of(const Report *report, const SlLineTotal *line) {
  const char *function = line->function ? line->function : SL_NO_VALUE, *code = code_of(report, line);
  if (line->file == SL_NONE || report->query.grouping == SL_LINES_BY_FUNCTION)
    return g_strdup(function);
  g_autofree char *file = g_path_get_basename(sl_definitions_string(report->trace->definitions, line->file));
  if (!code || g_utf8_strlen(code, -1) <= LONGEST_DRAWN_CODE)
    return g_strdup_printf("%s:%u  %s", file, line->line, code ? code : function);
  g_autofree char *start = g_utf8_substring(code, 0, LONGEST_DRAWN_CODE);
  return g_strdup_printf("%s:%u  %s…", file, line->line, start);
}

typedef struct {
  const Report *report;
  SlScene *scene;
  SlBars *bars;
  SlLegend *legend;
} Chart;

static void add_bar(const Chart *chart, const SlLineTotal *line, const char *label, guint depth) {
  const Report *report = chart->report;
  SlPlace place = place_of(line);
  SlColour colour =
      line->function ? sl_palette_activity(chart->scene, line->activity) : sl_palette_muted(chart->scene);
  g_autofree char *name = sl_format_name(label);
  g_autofree char *amount = sl_unit_format(report->query.event == SL_NONE ? SL_UNIT_SECONDS : SL_UNIT_COUNT,
                                           amount_of(report, line));
  g_autofree char *share = sl_format_percent(sl_ratio(line->weight, report->total.weight));
  g_autofree char *caption = g_strdup_printf("%s, %s", amount, share);
  sl_bars_add_row(chart->bars, name, &place, NULL);
  sl_bars_add_part(chart->bars, line->function, amount_of(report, line), colour, FALSE);
  sl_bars_set_caption(chart->bars, caption);
  sl_bars_set_depth(chart->bars, depth);
  sl_legend_add(chart->legend, line->function ? sl_activity_title(line->activity) : _("Region"), colour,
                SL_SWATCH_BOX);
}

/* With a `region`, only its heaviest lines. */
static void add_line_bars(const Chart *chart, const SlLineTotal *region) {
  const GArray *lines = chart->report->lines;
  for (guint i = 0, count = 0; i < lines->len && (!region || count < LINES_DRAWN_IN_A_REGION); i++)
    if (!region || line_at(lines, i)->region == region->region) {
      g_autofree char *label = label_of(chart->report, line_at(lines, i));
      add_bar(chart, line_at(lines, i), label, region != NULL);
      count++;
    }
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(Report) report = {0};
  if (!make_report(request, &report, error))
    return FALSE;
  gboolean is_time = report.query.event == SL_NONE;
  g_autoptr(SlLegend) legend = sl_legend_new();
  g_autoptr(SlBars) bars =
      sl_bars_new(is_time ? _("Time, summed over threads") : sl_event_name(report.trace, report.query.event),
                  is_time ? SL_UNIT_SECONDS : SL_UNIT_COUNT);
  Chart chart = {&report, scene, bars, legend};
  guint room = sl_bars_capacity(scene, sl_scene_bounds(scene));
  for (guint i = 0; report.query.grouping == SL_LINES_BY_REGION && i < report.regions->len; i++) {
    add_bar(&chart, line_at(report.regions, i), region_name(&report, line_at(report.regions, i)), 0);
    if (i < room)
      add_line_bars(&chart, line_at(report.regions, i));
  }
  if (report.query.grouping != SL_LINES_BY_REGION)
    add_line_bars(&chart, NULL);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter),
                  *evidence = describe_evidence(&report);
  g_autofree char *title = report.query.region
                               ? g_strdup_printf(_("Where the samples in %s fall"), report.query.region)
                               : g_strdup(_("Where the samples fall"));
  SlRect area = sl_frame_draw(scene, title, caption, legend);
  if (report.lines->len == 0) {
    sl_frame_add_message(scene, area, _("No sample falls here."));
    return TRUE;
  }
  if (!sl_frame_is_low(scene))
    sl_frame_add_note(scene, &area, evidence);
  sl_bars_draw(bars, scene, area);
  return TRUE;
}

const SlView sl_lines_view = {
    .name = "lines",
    .title = N_("Lines"),
    .summary = N_("The source lines and functions that samples fall on"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

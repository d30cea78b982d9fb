#include "analysis/comparison/comparison.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/comparison/aligned.h"
#include "views/waits/wording.h"

enum { BY_TIMELINE = SL_COMPARE_PATTERNS + 1 };

static const SlChoice by_choices[] = {
    [SL_COMPARE_PATHS] = {"callpath", N_("Call path")},
    [SL_COMPARE_REGIONS] = {"region", N_("Region")},
    [SL_COMPARE_WAITS] = {"wait", N_("Wait pattern and call path")},
    [SL_COMPARE_PATTERNS] = {"pattern", N_("Wait pattern")},
    [BY_TIMELINE] = {"timeline", N_("Timelines and phases")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("By"), N_("What is compared"), SL_OPTION_CHOICE, by_choices},
    SL_PHASE_OPTION,
    SL_LOOP_OPTION,
    {NULL},
};

static gboolean is_of_waits(SlComparisonKey key) {
  return key == SL_COMPARE_WAITS || key == SL_COMPARE_PATTERNS;
}

/* The name that `name_of` gives its path, in whichever run has it. */
static char *name_change(const SlRun *runs, const SlChangeBetweenRuns *change,
                         char *(*name_of)(const SlTrace *trace, guint32 path)) {
  guint side = change->paths[0] == SL_NONE;
  return name_of(runs[side].trace, change->paths[side]);
}

static char *region_name(const SlTrace *trace, guint32 path) {
  return g_strdup(sl_trace_path_region(trace, path)->name);
}

static SlPlace place_of(const SlRun *runs, SlComparisonKey key, const SlChangeBetweenRuns *change) {
  SlPlace place = SL_NOWHERE;
  if (key != SL_COMPARE_REGIONS)
    place.path = change->paths[0];
  else if (change->paths[0] != SL_NONE)
    place.region = runs[0].trace->paths[change->paths[0]].region;
  return place;
}

static SlTable *tabulate_changes(const SlRun *runs, SlComparisonKey key, const GArray *changes) {
  SlTable *table = sl_table_new(runs[0].trace, NULL, 0);
  if (is_of_waits(key))
    sl_table_add_column(table, &(SlColumn){"pattern", N_("Pattern"), SL_COLUMN_TEXT});
  if (key != SL_COMPARE_PATTERNS)
    sl_table_add_column(table, key == SL_COMPARE_REGIONS
                                   ? &(SlColumn){"region", N_("Region"), SL_COLUMN_TEXT}
                                   : &(SlColumn){"callpath", N_("Call path"), SL_COLUMN_TEXT});
  sl_table_add_change_columns(table);
  sl_table_add_column(table, &(SlColumn){"a_count", N_("Count in A"), SL_COLUMN_REAL});
  sl_table_add_column(table, &(SlColumn){"b_count", N_("Count in B"), SL_COLUMN_REAL});
  for (guint i = 0; i < changes->len; i++) {
    const SlChangeBetweenRuns *change = &g_array_index(changes, SlChangeBetweenRuns, i);
    SlPlace place = place_of(runs, key, change);
    sl_table_add_row(table, &place);
    if (is_of_waits(key))
      sl_table_put_text(table, sl_pattern_name(change->pattern));
    if (key != SL_COMPARE_PATTERNS) {
      g_autofree char *name =
          name_change(runs, change, key == SL_COMPARE_REGIONS ? region_name : sl_trace_path_name);
      sl_table_put_text(table, name);
    }
    sl_table_put_change(table, change->seconds);
    sl_table_put_real(table, change->counts[0]);
    sl_table_put_real(table, change->counts[1]);
  }
  sl_table_add_note(table, "%s",
                    is_of_waits(key) ? _("Waiting over all threads, as a mean over processes.")
                                     : _("Exclusive time over all threads, as a mean over processes."));
  return table;
}

static char *describe_runs(const SlRun *runs) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint i = 0; i < 2; i++) {
    g_autofree char *label = sl_run_label(&runs[i], i);
    g_autofree char *length =
        sl_ticks_label(runs[i].trace, (double)sl_range_length(sl_filter_range(runs[i].filter)));
    g_autofree char *both = g_strdup_printf("%s, %s", label, length);
    g_strv_builder_add(builder, both);
  }
  g_auto(GStrv) parts = g_strv_builder_end(builder);
  return g_strjoinv(" · ", parts);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autoptr(GArray) array = sl_request_runs(request, FALSE, error);
  if (!array)
    return NULL;
  const SlRun *runs = (const SlRun *)array->data;
  guint by = sl_options_get_choice(request->options, "by", by_choices);
  g_autoptr(GArray) changes = by == BY_TIMELINE ? NULL : sl_compare_runs(runs, by, request->job, error);
  SlTable *table = by == BY_TIMELINE ? sl_aligned_tabulate(request, runs, error)
                   : changes         ? tabulate_changes(runs, by, changes)
                                     : NULL;
  g_autofree char *names = describe_runs(runs);
  if (table)
    sl_table_add_note(table, "%s", names);
  return table;
}

static SlColour colour_of_change(double seconds) {
  return sl_palette_diverging(seconds > 0 ? 0.85 : -0.85);
}

static void add_bar(SlBars *bars, const SlRun *runs, SlComparisonKey key, const SlChangeBetweenRuns *change) {
  g_autoptr(GString) label = g_string_new(is_of_waits(key) ? sl_pattern_title(change->pattern) : "");
  if (key != SL_COMPARE_PATTERNS) {
    g_autofree char *name =
        name_change(runs, change, key == SL_COMPARE_REGIONS ? region_name : sl_path_label);
    g_string_append_printf(label, "%s%s", label->len ? ": " : "", name);
  }
  g_autofree char *before = sl_format_seconds(change->seconds[0]),
                  *after = sl_format_seconds(change->seconds[1]);
  g_autofree char *caption = g_strdup_printf("%s → %s", before, after);
  SlPlace place = place_of(runs, key, change);
  double difference = change->seconds[1] - change->seconds[0];
  sl_bars_add_row(bars, label->str, &place, NULL);
  sl_bars_add_part(bars, NULL, difference, colour_of_change(difference), FALSE);
  sl_bars_set_caption(bars, caption);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(GArray) array = sl_request_runs(request, FALSE, error);
  if (!array)
    return FALSE;
  const SlRun *runs = (const SlRun *)array->data;
  guint by = sl_options_get_choice(request->options, "by", by_choices);
  if (by == BY_TIMELINE)
    return sl_aligned_draw(request, runs, scene, error);
  g_autoptr(GArray) changes = sl_compare_runs(runs, by, request->job, error);
  if (!changes)
    return FALSE;
  g_autoptr(SlBars) bars = sl_bars_new(_("B − A, mean over processes"), SL_UNIT_SECONDS);
  for (guint i = 0; i < changes->len; i++)
    add_bar(bars, runs, by, &g_array_index(changes, SlChangeBetweenRuns, i));
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_legend_add(legend, _("Shorter in B"), colour_of_change(-1), SL_SWATCH_BOX);
  sl_legend_add(legend, _("Longer in B"), colour_of_change(1), SL_SWATCH_BOX);
  g_autofree char *names = describe_runs(runs);
  SlRect area = sl_frame_draw(scene, is_of_waits(by) ? _("Change of waiting") : _("Change of exclusive time"),
                              names, legend);
  if (changes->len > 0)
    sl_bars_draw(bars, scene, area);
  else
    sl_frame_add_message(scene, area, _("Neither run has any."));
  return TRUE;
}

const SlView sl_compare_view = {
    .name = "compare",
    .title = N_("Compare"),
    .summary = N_("Compare two runs: their call paths, their waits or their timelines"),
    .options = options,
    .compares_runs = TRUE,
    .tabulate = tabulate,
    .draw = draw,
};

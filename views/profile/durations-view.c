/* The durations of one region's calls, which lead to the outliers. */
#include "analysis/profile/durations.h"
#include "analysis/profile/profile.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/charts/plot.h"
#include "views/view.h"

#include <math.h>

enum { BY_CALL, BY_BIN };
enum { USUAL_BINS = 40, MOST_BINS = 1000 };
/* Where one bin holds this many calls, a lone outlier would be invisible on a linear axis. */
enum { MOST_ON_LINEAR_AXIS = 200 };

static const SlChoice groupings[] = {
    [BY_CALL] = {"call", N_("Longest calls")},
    [BY_BIN] = {"bin", N_("Bins")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"region", N_("Region"), N_("Whose calls; without it, the repeated region with the most exclusive time"),
     SL_OPTION_REGION},
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    {"bins", N_("Bins"), N_("The most bins of the histogram (40)"), SL_OPTION_INTEGER, NULL, 1, MOST_BINS},
    {NULL},
};

static const SlRegion *region_at(const SlRequest *request, guint32 region) {
  return sl_definitions_region(request->trace->definitions, region);
}

static gboolean is_more_telling(const SlProfileRow *row, const SlProfileRow *other) {
  gboolean repeats = row->visits > row->n_processes;
  return repeats != (other->visits > other->n_processes) ? repeats : row->exclusive > other->exclusive;
}

static guint32 choose_region(const SlRequest *request, GError **error) {
  const SlTrace *trace = request->trace;
  const char *name = sl_options_get(request->options, "region");
  guint32 picked =
      request->focus.path < trace->n_paths ? trace->paths[request->focus.path].region : request->focus.region;
  if (!name && picked != SL_NONE)
    return picked;
  g_autoptr(SlProfile) profile =
      sl_profile_new(trace, request->filter, SL_PROFILE_BY_REGION, request->job, error);
  if (!profile)
    return SL_NONE;
  guint32 best = SL_NONE;
  for (guint32 region = 0; region < profile->n_rows; region++)
    if ((name ? g_str_equal(region_at(request, region)->name, name) : profile->rows[region].visits > 0) &&
        (best == SL_NONE || is_more_telling(&profile->rows[region], &profile->rows[best])))
      best = region;
  if (best == SL_NONE && name)
    sl_fail(error, SL_ERROR_USAGE, _("The trace has no region “%s”."), name);
  else if (best == SL_NONE)
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("No call is entered here. Durations need instrumented functions; samples do not show single "
              "calls."));
  return best;
}

static SlDurations *measure(const SlRequest *request, GError **error) {
  guint32 region = choose_region(request, error);
  guint most_bins = (guint)sl_options_get_integer(request->options, "bins", USUAL_BINS);
  return region == SL_NONE
             ? NULL
             : sl_durations_new(request->trace, request->filter, region, most_bins, request->job, error);
}

static double mean_seconds(const SlTrace *trace, const SlDurations *durations) {
  return durations->count > 0 ? sl_trace_seconds(trace, durations->total) / (double)durations->count : NAN;
}

static SlTable *tabulate_calls(const SlTrace *trace, const SlDurations *durations) {
  static const SlColumn columns[] = {
      {"callpath", N_("Call path"), SL_COLUMN_PATH},
      {"process", N_("Process"), SL_COLUMN_ID},
      {"thread", N_("Thread"), SL_COLUMN_ID},
      {"start_s", N_("Start"), SL_COLUMN_MOMENT},
      {"duration_s", N_("Duration"), SL_COLUMN_SECONDS},
      {"times_mean", N_("× mean"), SL_COLUMN_REAL},
  };
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < durations->longest->len; i++) {
    const SlTimedCall *call = &g_array_index(durations->longest, SlTimedCall, i);
    SlPlace place = sl_timed_call_place(trace, call);
    sl_table_add_row(table, &place);
    sl_table_put_integer(table, call->path);
    sl_table_put_integer(table, trace->processes[place.process].number);
    sl_table_put_integer(table, trace->threads[call->thread].number);
    sl_table_put_real(table, sl_trace_moment(trace, call->range.from));
    sl_table_put_ticks(table, sl_range_length(call->range));
    sl_table_put_real(table,
                      sl_trace_seconds(trace, sl_range_length(call->range)) / mean_seconds(trace, durations));
  }
  sl_table_sort(table, "duration_s", TRUE);
  return table;
}

static SlTable *tabulate_bins(const SlTrace *trace, const SlDurations *durations) {
  static const SlColumn columns[] = {
      {"from_s", N_("From"), SL_COLUMN_SECONDS},
      {"to_s", N_("Below"), SL_COLUMN_SECONDS},
      {"calls", N_("Calls"), SL_COLUMN_COUNT},
      {"seconds", N_("Time"), SL_COLUMN_SECONDS},
  };
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < durations->bins->len; i++) {
    const SlDurationBin *bin = &g_array_index(durations->bins, SlDurationBin, i);
    SlPlace place = bin->count > 0 ? sl_timed_call_place(trace, &bin->longest) : SL_NOWHERE;
    sl_table_add_row(table, &place);
    sl_table_put_ticks(table, bin->from);
    sl_table_put_ticks(table, bin->to);
    sl_table_put_integer(table, (gint64)bin->count);
    sl_table_put_ticks(table, bin->total);
  }
  return table;
}

static char *describe(const SlRequest *request, const SlDurations *durations) {
  const char *name = region_at(request, durations->region)->name;
  if (durations->count == 0)
    return g_strdup_printf(_("No call of %s is entered here."), name);
  g_autofree char *count = sl_format_count((gint64)durations->count);
  g_autofree char *mean = sl_format_seconds(mean_seconds(request->trace, durations));
  return g_strdup_printf(
      ngettext("%s call of %s, of %s.", "%s calls of %s, of %s on average.", durations->count), count, name,
      mean);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autoptr(SlDurations) durations = measure(request, error);
  if (!durations)
    return NULL;
  gboolean is_by_call = sl_options_get_choice(request->options, "by", groupings) == BY_CALL;
  SlTable *table = (is_by_call ? tabulate_calls : tabulate_bins)(request->trace, durations);
  g_autofree char *description = describe(request, durations);
  sl_table_add_note(table, "%s", description);
  if (is_by_call && durations->count > durations->longest->len)
    sl_table_add_note(table, _("Only the %u longest are listed."), durations->longest->len);
  return table;
}

static void draw_bin(const SlPlot *plot, const SlTrace *trace, const SlDurationBin *bin, SlColour colour) {
  double from = sl_trace_seconds(trace, bin->from), to = sl_trace_seconds(trace, bin->to);
  g_autofree char *count = sl_format_count((gint64)bin->count);
  g_autofree char *shortest = sl_format_seconds(from);
  g_autofree char *longest = sl_format_seconds(to);
  g_autofree char *tooltip = g_strdup_printf(
      ngettext("%s call\n%s to %s", "%s calls\n%s to %s\nLeads to the longest of them", bin->count), count,
      shortest, longest);
  SlPlace place = sl_timed_call_place(trace, &bin->longest);
  sl_plot_add_column(plot, MAX(from, plot->x.minimum), to, (double)bin->count, colour, &place, tooltip);
}

static void draw_histogram(const SlRequest *request, const SlDurations *durations, SlScene *scene,
                           SlRect area) {
  const SlTrace *trace = request->trace;
  const SlDurationBin *bins = &g_array_index(durations->bins, SlDurationBin, 0);
  guint n_bins = durations->bins->len;
  SlAxis x = {_("Duration of a call"), SL_UNIT_SECONDS, sl_trace_seconds(trace, bins[0].from),
              sl_trace_seconds(trace, bins[n_bins - 1].to), durations->is_logarithmic};
  if (x.is_logarithmic && bins[0].from == 0)
    x.minimum = sl_trace_seconds(trace, 1) / 2;
  SlAxis y = {_("Calls"), SL_UNIT_COUNT};
  for (guint i = 0; i < n_bins; i++)
    y.maximum = MAX(y.maximum, (double)bins[i].count);
  y.is_logarithmic = y.maximum > MOST_ON_LINEAR_AXIS;
  y = y.is_logarithmic ? (SlAxis){y.title, y.unit, 0.5, 1.5 * y.maximum, TRUE} : sl_axis_rounded(y);

  SlPlot plot = sl_plot_begin(scene, area, x, y);
  for (guint i = 0; i < n_bins; i++)
    if (bins[i].count > 0)
      draw_bin(&plot, trace, &bins[i], sl_palette_region(scene, trace, durations->region));
  sl_plot_add_marker(&plot, mean_seconds(trace, durations), _("mean"));
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(SlDurations) durations = measure(request, error);
  if (!durations)
    return FALSE;
  g_autofree char *title = g_strdup_printf(_("Durations of %s"), region_at(request, durations->region)->name);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  g_autofree char *description = describe(request, durations);
  SlRect area = sl_frame_draw(scene, title, caption, NULL);
  if (isnan(mean_seconds(request->trace, durations))) {
    sl_frame_add_message(scene, area, description);
  } else {
    if (!sl_frame_is_low(scene))
      sl_frame_add_note(scene, &area, description);
    draw_histogram(request, durations, scene, area);
  }
  return TRUE;
}

const SlView sl_durations_view = {
    .name = "durations",
    .title = N_("Durations"),
    .summary = N_("How long one region's calls take, and the longest of them"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

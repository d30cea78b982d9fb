/* The work of GPUs by name, or by the operator that launched it. */
#include "analysis/gpu/kernel-totals.h"
#include "core/i18n.h"
#include "core/statistics.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/gpu/common.h"

static const SlChoice groupings[] = {
    [SL_KERNELS_BY_NAME] = {"kernel", N_("By kernel")},
    [SL_KERNELS_BY_OPERATOR] = {"operator", N_("By operator")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    {NULL},
};

static SlKernelKey key_of(const SlRequest *request) {
  return sl_options_get_choice(request->options, "by", groupings);
}

static GArray *measure(const SlRequest *request, GError **error) {
  const SlKernels *kernels =
      (key_of(request) == SL_KERNELS_BY_OPERATOR ? sl_require_launches : sl_require_kernels)(request, error);
  return kernels ? sl_kernel_totals(request->trace, kernels, request->filter, key_of(request)) : NULL;
}

static const char *name_of(const SlTrace *trace, guint32 region) {
  return region == SL_NONE ? NULL : sl_definitions_region(trace->definitions, region)->name;
}

static double all_ticks(const GArray *totals) {
  double ticks = 0;
  for (guint i = 0; i < totals->len; i++)
    ticks += (double)g_array_index(totals, SlKernelTotal, i).ticks;
  return ticks;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autoptr(GArray) totals = measure(request, error);
  if (!totals)
    return NULL;
  const SlTrace *trace = request->trace;
  gboolean is_by_name = key_of(request) == SL_KERNELS_BY_NAME;
  const SlColumn columns[] = {
      is_by_name ? (SlColumn){"kernel", N_("Kernel"), SL_COLUMN_TEXT}
                 : (SlColumn){"operator", N_("Operator"), SL_COLUMN_TEXT},
      {"seconds", N_("GPU time"), SL_COLUMN_SECONDS},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"launches", N_("Launches"), SL_COLUMN_COUNT},
      {"mean_s", N_("Mean"), SL_COLUMN_SECONDS},
      {"longest_s", N_("Longest"), SL_COLUMN_SECONDS},
      is_by_name ? (SlColumn){"main_operator", N_("Mostly from"), SL_COLUMN_TEXT, .is_optional = TRUE}
                 : (SlColumn){"main_kernel", N_("Mostly in"), SL_COLUMN_TEXT},
      {"main_share", N_("Its share"), SL_COLUMN_FRACTION, .is_optional = TRUE},
  };
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  double all = all_ticks(totals);
  for (guint i = 0; i < totals->len; i++) {
    const SlKernelTotal *total = &g_array_index(totals, SlKernelTotal, i);
    SlPlace place = sl_kernel_place(trace, total->longest);
    sl_table_add_row(table, &place);
    sl_table_put_text(table, name_of(trace, total->region));
    sl_table_put_ticks(table, total->ticks);
    sl_table_put_real(table, sl_ratio((double)total->ticks, all));
    sl_table_put_integer(table, (gint64)total->count);
    sl_table_put_real(table, sl_trace_seconds(trace, total->whole_ticks) / (double)total->count);
    sl_table_put_ticks(table, sl_range_length(total->longest->range));
    sl_table_put_text(table, name_of(trace, total->partner));
    sl_table_put_real(table, total->partner == SL_NONE
                                 ? NAN
                                 : sl_ratio((double)total->partner_ticks, (double)total->ticks));
    if (total->region == SL_NONE)
      sl_table_add_note(
          table, "%s",
          _("The row without an operator holds work whose launch is not recorded, or lies in no "
            "other call. NVTX and ROCTx ranges serve as operators."));
  }
  sl_table_sort(table, "seconds", TRUE);
  return table;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(GArray) totals = measure(request, error);
  if (!totals)
    return FALSE;
  const SlTrace *trace = request->trace;
  g_autoptr(SlLegend) legend = sl_legend_new();
  g_autoptr(SlBars) bars = sl_bars_new(_("Time, summed over streams"), SL_UNIT_SECONDS);
  for (guint i = 0; i < totals->len; i++) {
    const SlKernelTotal *total = &g_array_index(totals, SlKernelTotal, i);
    SlPlace place = sl_kernel_place(trace, total->longest);
    sl_bars_add_row(bars, total->region == SL_NONE ? _("(no operator)") : name_of(trace, total->region),
                    &place, NULL);
    for (SlActivity activity = 0; activity < SL_N_ACTIVITIES; activity++)
      if (total->by_activity[activity] > 0) {
        SlColour colour = sl_palette_activity(scene, activity);
        sl_bars_add_part(bars, sl_activity_title(activity),
                         sl_trace_seconds(trace, total->by_activity[activity]), colour, FALSE);
        sl_legend_add(legend, sl_activity_title(activity), colour, SL_SWATCH_BOX);
      }
    g_autofree char *time = sl_format_seconds(sl_trace_seconds(trace, total->ticks));
    g_autofree char *count = sl_format_count((gint64)total->count);
    g_autofree char *caption =
        g_strdup_printf(ngettext("%s in %s launch", "%s in %s launches", total->count), time, count);
    sl_bars_set_caption(bars, caption);
    if (total->region != SL_NONE && total->region == request->focus.region)
      sl_bars_mark(bars);
  }
  g_autofree char *caption = sl_caption_of(trace, request->filter);
  SlRect area = sl_frame_draw(
      scene, key_of(request) == SL_KERNELS_BY_NAME ? _("GPU time by kernel") : _("GPU time by operator"),
      caption, legend);
  if (totals->len == 0)
    sl_frame_add_message(scene, area, _("No GPU works here."));
  else
    sl_bars_draw(bars, scene, area);
  return TRUE;
}

const SlView sl_kernels_view = {
    .name = "kernels",
    .title = N_("Kernels"),
    .summary = N_("GPU time by kernel, or by the operator that launched it"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

/* Energy by region, phase, node, process or meter. */
#include "analysis/loops/loop.h"
#include "core/i18n.h"
#include "core/order.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/energy/energy.h"

#include <math.h>

static const SlChoice groupings[] = {{"region", N_("By region")}, {"phase", N_("By phase")},
                                     {"node", N_("By node")},     {"process", N_("By process")},
                                     {"meter", N_("The meters")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    {"meter", N_("Meter"),
     N_("Count the meters that match, such as '*DRAM*', in place of the outermost; repeatable"),
     SL_OPTION_TEXT},
    SL_LOOP_OPTION,
    {NULL},
};

static SlEnergyGrouping grouping_of(const SlRequest *request) {
  return sl_options_get_choice(request->options, "by", groupings);
}

static int compare_joules(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(fmax(((const SlEnergyRow *)b)->joules, -1), fmax(((const SlEnergyRow *)a)->joules, -1));
}

static SlEnergy *measure(const SlRequest *request, GError **error) {
  SlEnergy *energy = sl_energy_new(request->trace, request->filter, grouping_of(request), request->options,
                                   request->job, error);
  if (energy && grouping_of(request) != SL_ENERGY_BY_PHASE)
    g_array_sort(energy->rows, compare_joules);
  return energy;
}

static const SlMeters *get_meters(const SlRequest *request, GError **error) {
  return sl_meters_get(request->trace, sl_options_get(request->options, "meter"), request->job, error);
}

static SlTable *tabulate_energy(const SlRequest *request, const SlEnergy *energy) {
  static const char *const subjects[] = {N_("Region"), N_("Phase"), N_("Node"), N_("Process")};
  SlEnergyGrouping grouping = grouping_of(request);
  gboolean is_per_thread = grouping == SL_ENERGY_BY_REGION || grouping == SL_ENERGY_BY_PROCESS;
  const SlColumn columns[] = {
      {"name", subjects[grouping], SL_COLUMN_TEXT},
      {"joules", N_("Energy (J)"), SL_COLUMN_REAL},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"waiting_joules", N_("Waiting (J)"), SL_COLUMN_REAL},
      {"idle_joules", N_("Idle (J)"), SL_COLUMN_REAL},
      {"seconds", is_per_thread ? N_("Time on all threads") : N_("Time"), SL_COLUMN_SECONDS},
      {"watts", is_per_thread ? N_("Power per thread (W)") : N_("Power (W)"), SL_COLUMN_REAL},
  };
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < energy->rows->len; i++) {
    const SlEnergyRow *row = sl_energy_row(energy, i);
    sl_table_add_row(table, &row->place);
    sl_table_put_text(table, row->name);
    sl_table_put_real(table, row->joules);
    sl_table_put_real(table, row->joules / energy->total.joules);
    sl_table_put_real(table, row->waiting);
    sl_table_put_real(table, row->idle);
    sl_table_put_real(table, row->seconds);
    sl_table_put_real(table, row->joules / row->seconds);
  }
  g_autofree char *headline = sl_energy_headline(energy);
  sl_table_add_note(table, "%s", headline);
  sl_note_sharing(table, energy->meters);
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  const SlMeters *meters = get_meters(request, error);
  gboolean lists_meters = grouping_of(request) == SL_N_ENERGY_GROUPINGS;
  g_autoptr(SlEnergy) energy = meters && !lists_meters ? measure(request, error) : NULL;
  if (!meters || (!lists_meters && !energy))
    return NULL;
  SlTable *table = energy ? tabulate_energy(request, energy) : sl_meters_table(request, meters);
  g_auto(GStrv) doubts = sl_energy_doubts(request, meters);
  for (GStrv doubt = doubts; *doubt; doubt++)
    sl_table_add_note(table, "%s", *doubt);
  return table;
}

typedef struct {
  SlBars *bars;
  SlLegend *legend;
} Chart;

static void add_part(Chart chart, const char *label, double joules, SlColour colour, gboolean is_hatched) {
  if (!(joules > 0))
    return;
  sl_bars_add_part(chart.bars, label, joules, colour, is_hatched);
  sl_legend_add(chart.legend, label, colour, is_hatched ? SL_SWATCH_HATCHED : SL_SWATCH_BOX);
}

static void set_caption(Chart chart, double joules, const char *remark) {
  g_autofree char *amount = sl_format_joules(joules), *caption = g_strjoin(" · ", amount, remark, NULL);
  sl_bars_set_caption(chart.bars, isnan(joules) ? _("not measured") : caption);
}

static void add_energy_bars(Chart chart, const SlScene *scene, const SlEnergy *energy) {
  for (guint i = 0; i < energy->rows->len; i++) {
    const SlEnergyRow *row = sl_energy_row(energy, i);
    g_autofree char *share = sl_format_percent(row->joules / energy->total.joules);
    sl_bars_add_row(chart.bars, row->name, &row->place, NULL);
    add_part(chart, isnan(energy->total.waiting) ? _("Energy") : _("Not waiting"),
             row->joules - fmax(row->waiting, 0) - fmax(row->idle, 0),
             sl_palette_activity(scene, SL_ACTIVITY_USER), FALSE);
    add_part(chart, _("Waiting"), row->waiting, sl_palette_activity(scene, SL_ACTIVITY_MPI), TRUE);
    add_part(chart, _("Idle"), row->idle, sl_palette_muted(scene), FALSE);
    set_caption(chart, row->joules, share);
  }
}

static void add_meter_bars(Chart chart, const SlScene *scene, const SlRequest *request,
                           const SlMeters *meters) {
  for (guint i = 0; i < meters->meters->len; i++) {
    const SlMeter *meter = sl_meter_at(meters, i);
    const SlMeteredNode *node = sl_metered_node(meters, meter->node);
    if (!sl_node_is_selected(request->trace, request->filter, node))
      continue;
    double joules = sl_meter_total(request->trace, meter, sl_filter_range(request->filter)).joules;
    g_autofree char *label = g_strjoin(", ", sl_trace_counter(request->trace, meter->counter)->name,
                                       sl_metered_node_name(request->trace, node), meter->source, NULL);
    sl_bars_add_row(chart.bars, label, NULL, NULL);
    add_part(chart, meter->is_counted ? _("Counted") : _("Not counted"), joules,
             meter->is_counted ? sl_palette_activity(scene, SL_ACTIVITY_USER) : sl_palette_muted(scene),
             FALSE);
    set_caption(chart, joules, sl_energy_domain_name(meter->domain));
  }
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  const SlMeters *meters = get_meters(request, error);
  gboolean lists_meters = grouping_of(request) == SL_N_ENERGY_GROUPINGS;
  g_autoptr(SlEnergy) energy = meters && !lists_meters ? measure(request, error) : NULL;
  if (!meters || (!lists_meters && !energy))
    return FALSE;
  g_autoptr(SlBars) bars = sl_bars_new(_("Energy (J)"), SL_UNIT_PLAIN);
  g_autoptr(SlLegend) legend = sl_legend_new();
  if (energy)
    add_energy_bars((Chart){bars, legend}, scene, energy);
  else
    add_meter_bars((Chart){bars, legend}, scene, request, meters);
  g_autofree char *title = energy ? sl_energy_headline(energy) : g_strdup(_("The meters")),
                  *caption = sl_caption_of(request->trace, request->filter);
  SlRect area = sl_frame_draw(scene, title, caption, legend);
  g_auto(GStrv) doubts = sl_energy_doubts(request, meters);
  for (GStrv doubt = doubts; *doubt; doubt++)
    sl_frame_add_note(scene, &area, *doubt);
  sl_bars_draw(bars, scene, area);
  return TRUE;
}

const SlView sl_energy_view = {
    .name = "energy",
    .title = N_("Energy"),
    .summary = N_("Joules by region, phase, node or process, and those spent waiting"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

#include "views/variables/common.h"

#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"

#include <math.h>

const SlChoice sl_measure_choices[] = {
    {"auto", N_("Automatic")},
    {"cost", N_("Cost")},
    {"samples", N_("Samples")},
    {"blame", N_("Blame")},
    {"direct", N_("Direct blame")},
    {"moved", N_("Bytes read and written")},
    {"allocated", N_("Bytes allocated")},
    {"read", N_("Bytes read")},
    {"written", N_("Bytes written")},
    {"remote", N_("Remote bytes")},
    {"operations", N_("Operations")},
    {"waiting", N_("Waiting")},
    {"peak", N_("Peak bytes")},
    {"leaked", N_("Bytes leaked")},
    {"allocations", N_("Allocations")},
    {NULL},
};
G_STATIC_ASSERT(G_N_ELEMENTS(sl_measure_choices) == SL_N_MEASURES + 2);

typedef enum { ACCESSES, TIME_SAMPLES, TRAFFIC, ALLOCATIONS, NO_SUM } Family;

static const struct {
  SlColumn column;
  Family family;
  const char *axis_title;
} kinds[SL_N_MEASURES] = {
    [SL_MEASURE_COST] = {{"cost", N_("Cost"), SL_COLUMN_COUNT},
                         ACCESSES,
                         N_("Cost, as the sum of sampled latencies")},
    [SL_MEASURE_SAMPLES] = {{"samples", N_("Samples"), SL_COLUMN_COUNT}, ACCESSES, N_("Access samples")},
    [SL_MEASURE_BLAME] = {{"time_samples", N_("Time samples"), SL_COLUMN_COUNT},
                          TIME_SAMPLES,
                          N_("Time samples blamed")},
    [SL_MEASURE_DIRECT] = {{"direct_samples", N_("Direct"), SL_COLUMN_COUNT},
                           TIME_SAMPLES,
                           N_("Time samples blamed directly")},
    [SL_MEASURE_MOVED] = {{"bytes_moved", N_("Moved"), SL_COLUMN_BYTES}, TRAFFIC, N_("Read and written")},
    [SL_MEASURE_ALLOCATED] = {{"allocated_bytes", N_("Allocated"), SL_COLUMN_BYTES},
                              ALLOCATIONS,
                              N_("Allocated")},
    [SL_MEASURE_READ] = {{"bytes_read", N_("Read"), SL_COLUMN_BYTES}, TRAFFIC, N_("Read")},
    [SL_MEASURE_WRITTEN] = {{"bytes_written", N_("Written"), SL_COLUMN_BYTES}, TRAFFIC, N_("Written")},
    [SL_MEASURE_REMOTE] = {{"remote_bytes", N_("Remote"), SL_COLUMN_BYTES},
                           TRAFFIC,
                           N_("Moved between processes")},
    [SL_MEASURE_OPERATIONS] = {{"operations", N_("Operations"), SL_COLUMN_COUNT}, TRAFFIC, N_("Operations")},
    [SL_MEASURE_WAITING] = {{"waiting_s", N_("Waiting"), SL_COLUMN_SECONDS}, TRAFFIC, N_("Waiting")},
    [SL_MEASURE_PEAK] = {{"peak_bytes", N_("Peak"), SL_COLUMN_BYTES}, NO_SUM, N_("Most held at once")},
    [SL_MEASURE_LEAKED] = {{"leaked_bytes", N_("Leaked"), SL_COLUMN_BYTES}, ALLOCATIONS, N_("Never freed")},
    [SL_MEASURE_ALLOCATIONS] = {{"allocations", N_("Allocations"), SL_COLUMN_COUNT},
                                ALLOCATIONS,
                                N_("Allocations")},
};

gboolean sl_choose_measure(const SlRequest *request, SlMeasures known, SlMeasure usual, SlMeasure *measure,
                           GError **error) {
  guint choice = sl_options_get_choice(request->options, "measure", sl_measure_choices);
  *measure = choice ? choice - 1 : usual;
  if (!choice || sl_measures_have(known, *measure))
    return TRUE;
  g_autoptr(GString) offered = g_string_new(sl_measure_choices[0].value);
  for (SlMeasure m = 0; m < SL_N_MEASURES; m++)
    if (sl_measures_have(known, m))
      g_string_append_printf(offered, ", %s", sl_measure_choices[m + 1].value);
  return sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                 _("The records do not give the measure “%s” here. They give: %s."),
                 sl_measure_choices[choice].value, offered->str);
}

SlMeasures sl_measure_family(SlMeasure measure) {
  SlMeasures family = 0;
  for (SlMeasure m = 0; m < SL_N_MEASURES; m++)
    family |= kinds[m].family == kinds[measure].family ? SL_MEASURE_BIT(m) : 0;
  return family;
}

const SlColumn *sl_measure_column(SlMeasure measure) {
  return &kinds[measure].column;
}

const char *sl_measure_axis_title(SlMeasure measure) {
  return _(kinds[measure].axis_title);
}

SlUnit sl_measure_unit(SlMeasure measure) {
  SlColumnKind kind = kinds[measure].column.kind;
  return kind == SL_COLUMN_BYTES     ? SL_UNIT_BYTES
         : kind == SL_COLUMN_SECONDS ? SL_UNIT_SECONDS
                                     : SL_UNIT_COUNT;
}

double sl_measure_value(const SlTrace *trace, const SlWeights *weights, SlMeasure measure) {
  guint64 amount = weights->amounts[measure];
  return measure == SL_MEASURE_WAITING ? sl_trace_seconds(trace, (SlTicks)amount) : (double)amount;
}

double sl_share_of(const SlWeights *part, const SlWeights *whole, SlMeasure measure) {
  return whole->amounts[measure] ? (double)part->amounts[measure] / (double)whole->amounts[measure] : NAN;
}

char *sl_format_weight(const SlTrace *trace, const SlWeights *weights, const SlWeights *total,
                       SlMeasure measure) {
  g_autofree char *amount =
      sl_unit_format(sl_measure_unit(measure), sl_measure_value(trace, weights, measure));
  g_autofree char *share = sl_format_percent(sl_share_of(weights, total, measure));
  return g_strdup_printf("%s · %s", amount, share);
}

void sl_table_add_measure_columns(SlTable *table, SlMeasures measures) {
  for (SlMeasure m = 0; m < SL_N_MEASURES; m++)
    if (sl_measures_have(measures, m))
      sl_table_add_column(
          table, &(SlColumn){kinds[m].column.name, kinds[m].column.title, kinds[m].column.kind, TRUE});
}

void sl_table_put_measures(SlTable *table, const SlWeights *weights, SlMeasures measures, SlMeasures known) {
  gboolean lacks_latencies = weights->amounts[SL_MEASURE_SAMPLES] > 0 && weights->timed_samples == 0;
  for (SlMeasure m = 0; m < SL_N_MEASURES; m++) {
    if (!sl_measures_have(measures, m))
      continue;
    if (!sl_measures_have(known, m) || (m == SL_MEASURE_COST && lacks_latencies))
      sl_table_put_empty(table);
    else if (m == SL_MEASURE_WAITING)
      sl_table_put_ticks(table, (SlTicks)weights->amounts[m]);
    else
      sl_table_put_integer(table, (gint64)weights->amounts[m]);
  }
}

static const struct {
  const char *name, *title;
  guint32 colour; /* Darker the further away. */
} levels[SL_N_LEVELS] = {
    {"unknown", N_("Level unknown")},         {"l1", N_("L1 cache"), 0x9cc7ec},
    {"l2", N_("L2 cache"), 0x5b9bd5},         {"l3", N_("L3 cache"), 0x2f5fa3},
    {"local_ram", N_("Local RAM"), 0xe69f00}, {"remote_ram", N_("Remote RAM"), 0xa8361c},
};

const char *sl_level_name(SlMemoryLevel level) {
  return levels[level].name;
}

const char *sl_level_title(SlMemoryLevel level) {
  return _(levels[level].title);
}

SlColour sl_level_colour(const SlScene *scene, SlMemoryLevel level) {
  return level == SL_LEVEL_UNKNOWN ? sl_palette_muted(scene) : SL_RGB(levels[level].colour);
}

gboolean sl_weights_have_levels(const SlWeights *total, SlMeasure measure) {
  return sl_measure_has_levels(measure) &&
         total->by_level[measure][SL_LEVEL_UNKNOWN] < total->amounts[measure];
}

typedef struct {
  const char *title;
  double value;
  SlColour colour;
} Part;

/* `total` decides how, so that all bars are split alike. */
static guint split(const SlScene *scene, const SlWeights *weights, const SlWeights *total, SlMeasure measure,
                   Part *parts) {
  const guint64 *amounts = weights->amounts;
  if (sl_weights_have_levels(total, measure)) {
    for (guint i = 0; i < SL_N_LEVELS; i++) {
      SlMemoryLevel level = (i + 1) % SL_N_LEVELS;
      parts[i] = (Part){sl_level_title(level), (double)weights->by_level[measure][level],
                        sl_level_colour(scene, level)};
    }
    return SL_N_LEVELS;
  }
  if (measure == SL_MEASURE_BLAME) {
    SlColour direct = sl_palette_category(0);
    parts[0] = (Part){_("Directly"), (double)amounts[SL_MEASURE_DIRECT], direct};
    parts[1] = (Part){_("Through other variables"), (double)(amounts[measure] - amounts[SL_MEASURE_DIRECT]),
                      sl_colour_mix(direct, SL_RGB(0xffffff), 0.6)};
    return 2;
  }
  if (measure == SL_MEASURE_MOVED) {
    parts[0] = (Part){_("Read"), (double)amounts[SL_MEASURE_READ], sl_palette_category(0)};
    parts[1] = (Part){_("Written"), (double)amounts[SL_MEASURE_WRITTEN], sl_palette_category(1)};
    return 2;
  }
  if (measure == SL_MEASURE_ALLOCATED && total->amounts[SL_MEASURE_LEAKED] > 0) {
    parts[0] = (Part){_("Not leaked"), (double)(amounts[measure] - amounts[SL_MEASURE_LEAKED]),
                      sl_palette_category(0)};
    parts[1] = (Part){_("Leaked"), (double)amounts[SL_MEASURE_LEAKED], sl_palette_category(3)};
    return 2;
  }
  return 0;
}

SlLegend *sl_weights_legend(const SlScene *scene, const SlWeights *total, SlMeasure measure) {
  SlLegend *legend = sl_legend_new();
  Part parts[SL_N_LEVELS];
  for (guint i = 0, count = split(scene, total, total, measure, parts); i < count; i++)
    /* The total counts each time sample as direct. */
    if (parts[i].value > 0 || measure == SL_MEASURE_BLAME)
      sl_legend_add(legend, parts[i].title, parts[i].colour, SL_SWATCH_BOX);
  return legend;
}

void sl_bars_add_weights(SlBars *bars, const SlScene *scene, const SlTrace *trace, const SlWeights *weights,
                         const SlWeights *total, SlMeasure measure) {
  double value = sl_measure_value(trace, weights, measure);
  Part parts[SL_N_LEVELS] = {{NULL, value, sl_palette_category(0)}};
  guint count = split(scene, weights, total, measure, parts);
  for (guint i = 0; i < MAX(count, 1); i++)
    sl_bars_add_part(bars, parts[i].title, parts[i].value, parts[i].colour, FALSE);
  g_autofree char *caption = sl_format_weight(trace, weights, total, measure);
  sl_bars_set_caption(bars, caption);
}

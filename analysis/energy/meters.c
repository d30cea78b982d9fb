#include "analysis/energy/meters.h"

#include "analysis/energy/counting.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/order.h"
#include "core/statistics.h"

#include <math.h>

/* Copies of one meter are read at slightly different times. */
static const double most_disagreement = 0.1;

/* One series of a meter. */
typedef struct {
  const SlProcess *process;
  const SlCounterSeries *series;
  const char *name, *source;
  SlTicks first;
} Copy;

static int compare_meters(const Copy *one, const Copy *other) {
  int order = strcmp(one->name, other->name);
  return order ? order : g_strcmp0(one->source, other->source);
}

static int compare_copies(gconstpointer a, gconstpointer b) {
  int order = compare_meters(a, b);
  return order ? order : SL_COMPARE(((const Copy *)a)->first, ((const Copy *)b)->first);
}

/* A location that is named after its rank tells who read the meter, not which meter it is. */
static const char *source_of(const SlTrace *trace, const SlProcess *process, const SlCounterSeries *series) {
  const char *source = sl_definitions_string(trace->definitions, series->source);
  gboolean is_reader = source && process->name && g_str_has_suffix(source, process->name);
  return source && *source && !is_reader ? source : NULL;
}

static GArray *find_copies(const SlTrace *trace, const SlMeteredNode *node) {
  GArray *copies = g_array_new(FALSE, FALSE, sizeof(Copy));
  for (guint i = 0; i < node->processes->len; i++) {
    const SlProcess *process = &trace->processes[g_array_index(node->processes, guint32, i)];
    for (gsize at = 0; at < process->counts.counter_series; at++) {
      const SlRecords *records = sl_process_records(process);
      const SlCounterSeries *series = &records->counter_series[at];
      if (series->count > 0 && sl_counter_is_meter(trace, series->counter))
        g_array_append_vals(copies,
                            &(Copy){process, series, sl_trace_counter(trace, series->counter)->name,
                                    source_of(trace, process, series),
                                    records->counter_values[series->first].time},
                            1);
    }
  }
  g_array_sort(copies, compare_copies);
  return copies;
}

/* Adds the steps from `since` on, and returns how often the total fell. */
static guint64 read_copy(const SlTrace *trace, const Copy *copy, SlTicks since, GArray *steps) {
  SlMeterKind kind = sl_trace_meter_kind(trace, copy->series->counter);
  SlCounterSteps readings =
      sl_counter_steps(trace, copy->process, copy->series, (SlRange){since, trace->span.to});
  for (SlCounterStep step; sl_counter_steps_next(&readings, &step);) {
    double joules =
        kind.scale * step.value * (kind.is_power ? sl_trace_seconds(trace, sl_range_length(step.range)) : 1);
    if (!step.is_open)
      g_array_append_vals(steps, &(SlEnergyStep){step.range, joules}, 1);
  }
  return readings.n_resets;
}

static gboolean disagrees(const SlTrace *trace, const SlMeter *meter, const Copy *copy) {
  g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(SlEnergyStep));
  read_copy(trace, copy, trace->span.from, steps);
  if (steps->len == 0)
    return FALSE;
  SlRange range = {copy->first, g_array_index(steps, SlEnergyStep, steps->len - 1).range.to};
  double own = sl_meter_total(trace, &(SlMeter){.steps = steps}, range).watts;
  return fabs(own - sl_meter_total(trace, meter, range).watts) > most_disagreement * own;
}

/* The copy that starts first counts, and each other only where it goes on for longer. */
static SlMeter join_copies(const SlTrace *trace, const Copy *copies, guint count) {
  SlMeter meter = {.counter = copies->series->counter,
                   .source = copies->source,
                   .domain = sl_energy_domain_of(copies->name),
                   .n_copies = count,
                   .steps = g_array_new(FALSE, FALSE, sizeof(SlEnergyStep))};
  if (meter.domain == SL_DOMAIN_UNKNOWN)
    meter.domain = sl_energy_domain_of(meter.source);
  for (guint i = 0; i < count; i++) {
    SlTicks since = meter.steps->len ? g_array_index(meter.steps, SlEnergyStep, meter.steps->len - 1).range.to
                                     : trace->span.from;
    meter.n_resets += read_copy(trace, &copies[i], since, meter.steps);
  }
  for (guint i = 1; i < count && !meter.copies_differ; i++)
    meter.copies_differ = disagrees(trace, &meter, &copies[i]);
  return meter;
}

static void add_meters(SlMeters *meters, const SlTrace *trace, guint32 index, const char *patterns) {
  SlMeteredNode *node = &g_array_index(meters->nodes, SlMeteredNode, index);
  g_autoptr(GArray) copies = find_copies(trace, node);
  const Copy *all = (Copy *)copies->data;
  node->first_meter = meters->meters->len;
  for (guint first = 0, end = 0; first < copies->len; first = end) {
    while (end < copies->len && compare_meters(&all[first], &all[end]) == 0)
      end++;
    SlMeter meter = join_copies(trace, all + first, end - first);
    meter.node = index;
    g_array_append_val(meters->meters, meter);
  }
  node->n_meters = meters->meters->len - node->first_meter;
  if (node->n_meters > 0)
    sl_choose_counted_meters(trace, &g_array_index(meters->meters, SlMeter, node->first_meter),
                             node->n_meters, patterns);
}

static void group_by_node(GArray *nodes, const SlTrace *trace) {
  g_autoptr(GHashTable) indices = sl_id_map_new();
  for (guint32 i = 0; i < trace->n_processes; i++) {
    guint32 id = trace->processes[i].node, index = sl_id_map_get(indices, id);
    if (index == SL_NONE) {
      sl_id_map_set(indices, id, index = nodes->len);
      g_array_append_vals(nodes, &(SlMeteredNode){id, g_array_new(FALSE, FALSE, sizeof(guint32))}, 1);
    }
    g_array_append_val(g_array_index(nodes, SlMeteredNode, index).processes, i);
  }
}

static void free_meters(gpointer data) {
  SlMeters *meters = data;
  for (guint i = 0; i < meters->nodes->len; i++)
    g_array_unref(sl_metered_node(meters, i)->processes);
  for (guint i = 0; i < meters->meters->len; i++)
    g_array_unref(sl_meter_at(meters, i)->steps);
  g_array_unref(meters->nodes);
  g_array_unref(meters->meters);
  g_free(meters);
}

static gpointer find_meters(const SlTrace *trace, const char *patterns, SlJob *job, GError **error) {
  SlMeters *meters = g_new(SlMeters, 1);
  *meters = (SlMeters){g_array_new(FALSE, FALSE, sizeof(SlMeteredNode)),
                       g_array_new(FALSE, FALSE, sizeof(SlMeter))};
  group_by_node(meters->nodes, trace);
  for (guint32 i = 0; i < meters->nodes->len && !sl_job_is_cancelled(job); i++)
    add_meters(meters, trace, i, patterns && *patterns ? patterns : NULL);
  if (!sl_job_continue(job, error))
    g_clear_pointer(&meters, free_meters);
  return meters;
}

static gboolean declares_meter(const SlTrace *trace) {
  for (guint32 i = 0; i < trace->definitions->counters->len; i++)
    if (sl_counter_is_meter(trace, i))
      return TRUE;
  return FALSE;
}

const SlMeters *sl_meters_get(const SlTrace *trace, const char *patterns, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {find_meters, free_meters};
  const SlMeters *meters =
      declares_meter(trace) ? sl_trace_analyse(trace, &analysis, patterns, job, NULL) : NULL;
  if (!sl_job_continue(job, error))
    return NULL;
  if (!trace->definitions->ticks_per_second || !meters || meters->meters->len == 0) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE, "%s",
            meters && meters->meters->len > 0
                ? _("Energy needs a clock with a unit, and this trace’s has none.")
                : _("This trace holds no counter of energy or power. Record with lo2s -X, with Score-P’s "
                    "x86_energy plugin or PAPI’s rapl component, or attach Remora’s GPU module."));
    return NULL;
  }
  for (guint i = 0; i < meters->meters->len; i++)
    if (sl_meter_at(meters, i)->is_counted)
      return meters;
  if (patterns && *patterns)
    sl_fail(error, SL_ERROR_USAGE, _("No meter with readings matches “%s”."), patterns);
  else
    sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("The meters of this trace measured nothing while it ran."));
  return NULL;
}

gboolean sl_counter_is_shared_energy(const SlTrace *trace, guint32 counter) {
  const SlMeters *meters =
      sl_counter_is_meter(trace, counter) && !sl_trace_meter_kind(trace, counter).is_power
          ? sl_meters_get(trace, NULL, NULL, NULL)
          : NULL;
  for (guint i = 0; meters && i < meters->meters->len; i++)
    if (sl_meter_at(meters, i)->n_copies > 1 && sl_meter_at(meters, i)->counter == counter)
      return TRUE;
  return FALSE;
}

gboolean sl_node_is_selected(const SlTrace *trace, const SlFilter *filter, const SlMeteredNode *node) {
  for (guint i = 0; i < node->processes->len; i++)
    if (sl_filter_has_process(filter, &trace->processes[g_array_index(node->processes, guint32, i)]))
      return TRUE;
  return FALSE;
}

const char *sl_metered_node_name(const SlTrace *trace, const SlMeteredNode *node) {
  return node->id == SL_NONE ? _("(unnamed node)") : sl_trace_node_name(trace, node->id);
}

SlMeterTotal sl_meter_total(const SlTrace *trace, const SlMeter *meter, SlRange range) {
  const SlEnergyStep *steps = (SlEnergyStep *)meter->steps->data;
  SlMeterTotal total = {0};
  SlTicks ticks = 0;
  for (guint64 i = SL_FIRST_WHERE(at, 0, meter->steps->len, steps[at].range.to >= range.from);
       i < meter->steps->len && steps[i].range.from < range.to; i++) {
    SlTicks whole = sl_range_length(steps[i].range),
            part = sl_range_length(sl_range_intersect(steps[i].range, range));
    total.joules += steps[i].joules * (whole > 0 ? (double)part / (double)whole : 1);
    total.n_steps += part > 0;
    ticks += part;
  }
  total.seconds = sl_trace_seconds(trace, ticks);
  total.joules = ticks > 0 ? total.joules : NAN;
  total.watts = sl_ratio(total.joules, total.seconds);
  return total;
}

double sl_meters_mean_power(const SlTrace *trace, const SlMeters *meters) {
  double watts = 0;
  for (guint i = 0; i < meters->meters->len; i++)
    if (sl_meter_at(meters, i)->is_counted)
      watts += sl_meter_total(trace, sl_meter_at(meters, i), trace->span).watts;
  return watts;
}

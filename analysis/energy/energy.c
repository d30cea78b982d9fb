#include "analysis/energy/energy.h"

#include "analysis/cycles/pieces.h"
#include "analysis/energy/charging.h"
#include "analysis/waits/summary.h"
#include "core/i18n.h"
#include "store/trace/names.h"

#include <math.h>

/* Takes `name`. */
static SlEnergyRow make_row(const SlCharging *charging, char *name, SlPlace place, SlCharge charge) {
  gboolean is_measured = charge.ticks > 0 || charge.joules > 0,
           has_waits = is_measured && charging->waits && charging->has_charged_threads;
  return (SlEnergyRow){name,
                       place,
                       is_measured ? charge.joules : NAN,
                       has_waits ? charge.waiting : NAN,
                       has_waits || charge.idle > 0 ? charge.idle : NAN,
                       charge.ticks > 0 ? charge.ticks * sl_trace_seconds(charging->trace, 1) : NAN};
}

static void add_row(GArray *rows, const SlCharging *charging, char *name, SlPlace place, SlCharge charge) {
  SlEnergyRow row = make_row(charging, name, place, charge);
  g_array_append_val(rows, row);
}

/* `rows` gets one for each node, unless it is NULL. The ticks of the sum are those of the longest. */
static SlCharge charge_nodes(SlCharging *charging, GArray *rows, SlJob *job) {
  SlCharge sum = {0};
  for (guint i = 0; i < charging->meters->nodes->len && !sl_job_is_cancelled(job); i++) {
    const SlMeteredNode *node = sl_metered_node(charging->meters, i);
    if (!sl_node_is_selected(charging->trace, charging->filter, node))
      continue;
    SlCharge charge = sl_charge_node(charging, node);
    if (rows)
      add_row(rows, charging, g_strdup(sl_metered_node_name(charging->trace, node)),
              sl_place_of_process(g_array_index(node->processes, guint32, 0)), charge);
    charge.ticks = MAX(charge.ticks - sum.ticks, 0);
    sl_charge_add(&sum, charge);
  }
  return sum;
}

static void add_regions(GArray *rows, const SlCharging *charging) {
  SlSplit split = {SL_SPLIT_REGION, charging->trace->definitions->regions->len + 1};
  for (guint32 i = 0; i < split.n_rows; i++)
    if (charging->regions[i].ticks > 0)
      add_row(rows, charging, sl_split_row_name(&split, charging->trace, i),
              i + 1 < split.n_rows ? sl_place_of_region(i) : SL_NOWHERE, charging->regions[i]);
}

static void add_processes(GArray *rows, const SlCharging *charging) {
  for (const SlProcess *process = charging->trace->processes;
       process < charging->trace->processes + charging->trace->n_processes; process++)
    if (process->n_threads > 0 && sl_filter_has_process(charging->filter, process))
      add_row(rows, charging, sl_process_label(process), sl_place_of_process(process->index),
              charging->processes[process->index]);
}

static void add_unused(GArray *rows, const SlCharging *charging) {
  static const char *const names[SL_N_UNUSED] = {N_("(no traced thread runs)"), N_("(GPUs without work)")};
  for (guint i = 0; i < SL_N_UNUSED; i++)
    if (charging->unused[i].joules > 0)
      add_row(rows, charging, g_strdup(_(names[i])), SL_NOWHERE, charging->unused[i]);
}

static void add_phases(GArray *rows, SlCharging charging, const SlLoop *loop, SlJob *job) {
  const SlFilter *whole = charging.filter;
  for (SlPhase phase = SL_PHASE_STARTUP; phase < SL_N_PHASES; phase++) {
    SlRange range = sl_range_intersect(sl_loop_phase(charging.trace, loop, phase), sl_filter_range(whole));
    if (sl_range_length(range) == 0)
      continue;
    g_autoptr(SlFilter) filter = sl_filter_copy(whole);
    sl_filter_limit_range(filter, range);
    charging.filter = filter;
    add_row(rows, &charging, g_strdup(_(sl_phase_choices[phase].title)), sl_place_of_range(range),
            charge_nodes(&charging, NULL, job));
  }
}

static void clear_row(gpointer row) {
  g_free(((SlEnergyRow *)row)->name);
}

SlEnergy *sl_energy_new(const SlTrace *trace, const SlFilter *filter, SlEnergyGrouping grouping,
                        const SlOptions *options, SlJob *job, GError **error) {
  const SlMeters *meters = sl_meters_get(trace, sl_options_get(options, "meter"), job, error);
  const SlLoop *loop =
      meters && grouping == SL_ENERGY_BY_PHASE ? sl_loop_get(trace, options, job, error) : NULL;
  if (!meters || (grouping == SL_ENERGY_BY_PHASE && !loop))
    return NULL;
  g_autofree SlCharge *regions = g_new0(SlCharge, trace->definitions->regions->len + 1),
                      *processes = g_new0(SlCharge, trace->n_processes);
  const SlWaits *waits = sl_waits_get(trace, job, NULL);
  SlCharging charging = {trace,  meters,  waits && sl_waits_are_measurable(trace) ? waits : NULL,
                         filter, regions, processes};
  g_autoptr(SlEnergy) energy = g_new(SlEnergy, 1);
  *energy = (SlEnergy){meters, g_array_new(FALSE, FALSE, sizeof(SlEnergyRow))};
  g_array_set_clear_func(energy->rows, clear_row);
  SlCharge total = charge_nodes(&charging, grouping == SL_ENERGY_BY_NODE ? energy->rows : NULL, job);
  energy->total = make_row(&charging, NULL, SL_NOWHERE, total);
  if (loop) {
    add_phases(energy->rows, charging, loop, job);
  } else if (grouping != SL_ENERGY_BY_NODE) {
    (grouping == SL_ENERGY_BY_REGION ? add_regions : add_processes)(energy->rows, &charging);
    add_unused(energy->rows, &charging);
  }
  return sl_job_continue(job, error) ? g_steal_pointer(&energy) : NULL;
}

void sl_energy_free(SlEnergy *energy) {
  g_array_unref(energy->rows);
  g_free(energy);
}

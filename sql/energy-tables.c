/* Energy by region, phase, node and process, and the meters that it comes from. */
#include "analysis/energy/energy.h"
#include "sql/cells.h"

static gconstpointer need_meters(const SlSqlSource *source, GError **error) {
  return sl_meters_get(source->trace, NULL, source->job, error);
}

static void add_row(SlTable *rows, const char *scope, const SlEnergyRow *row) {
  sl_sql_add_row(rows, sl_cell_text(scope), sl_cell_text(row->name), sl_cell_real(row->joules),
                 sl_cell_real(row->waiting), sl_cell_real(row->idle), sl_cell_real(row->seconds),
                 sl_cell_real(row->joules / row->seconds));
}

/* A run without a loop has no phases. */
static gboolean fill_energy(const SlSqlSource *source, gconstpointer meters, SlTable *rows, GError **error) {
  static const char *const scopes[SL_N_ENERGY_GROUPINGS] = {"region", "phase", "node", "process"};
  for (SlEnergyGrouping grouping = 0; grouping < SL_N_ENERGY_GROUPINGS; grouping++) {
    g_autoptr(SlEnergy) energy =
        sl_energy_new(source->trace, source->filter, grouping, NULL, source->job, NULL);
    if (energy && grouping == SL_ENERGY_BY_REGION)
      add_row(rows, "run", &energy->total);
    for (guint i = 0; energy && i < energy->rows->len; i++)
      add_row(rows, scopes[grouping], sl_energy_row(energy, i));
  }
  return sl_job_continue(source->job, error);
}

const SlSqlTable sl_sql_energy = {
    "energy",
    N_("The energy of the run, a region, a phase, a node or a process"),
    (const SlColumn[]){SL_SQL_COLUMN("scope", TEXT),
                       SL_SQL_COLUMN("name", TEXT),
                       SL_SQL_COLUMN("joules", REAL),
                       SL_SQL_COLUMN("waiting_joules", REAL),
                       SL_SQL_COLUMN("idle_joules", REAL),
                       SL_SQL_COLUMN("measured_s", SECONDS),
                       SL_SQL_COLUMN("watts", REAL),
                       {NULL}},
    need_meters,
    .fill = fill_energy,
};

static gboolean fill_meters(const SlSqlSource *source, gconstpointer analysis, SlTable *rows,
                            GError **error) {
  const SlMeters *meters = analysis;
  const SlTrace *trace = source->trace;
  for (guint i = 0; i < meters->meters->len; i++) {
    const SlMeter *meter = sl_meter_at(meters, i);
    SlMeterTotal total = sl_meter_total(trace, meter, sl_filter_range(source->filter));
    sl_sql_add_row(rows, sl_cell_text(sl_trace_node_name(trace, sl_metered_node(meters, meter->node)->id)),
                   sl_cell_text(sl_trace_counter(trace, meter->counter)->name), sl_cell_text(meter->source),
                   sl_cell_text(sl_energy_domain_name(meter->domain)), sl_cell_count(meter->is_counted != 0),
                   sl_cell_count(meter->n_copies), sl_cell_real(total.joules), sl_cell_real(total.seconds),
                   sl_cell_real(total.watts));
  }
  return TRUE;
}

const SlSqlTable sl_sql_meters = {
    "meters",
    N_("One meter of energy or power on one node"),
    (const SlColumn[]){SL_SQL_COLUMN("node", TEXT),
                       SL_SQL_COLUMN("counter", TEXT),
                       SL_SQL_COLUMN("location", TEXT),
                       SL_SQL_COLUMN("domain", TEXT),
                       SL_SQL_COLUMN("counted", COUNT),
                       SL_SQL_COLUMN("copies", COUNT),
                       SL_SQL_COLUMN("joules", REAL),
                       SL_SQL_COLUMN("measured_s", SECONDS),
                       SL_SQL_COLUMN("watts", REAL),
                       {NULL}},
    need_meters,
    .fill = fill_meters,
};

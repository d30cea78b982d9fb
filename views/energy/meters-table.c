#include "core/i18n.h"
#include "views/energy/energy.h"

static const SlColumn columns[] = {
    {"name", N_("Meter"), SL_COLUMN_TEXT},
    {"node", N_("Node"), SL_COLUMN_TEXT},
    {"domain", N_("Domain"), SL_COLUMN_TEXT},
    {"counted", N_("Counted"), SL_COLUMN_TEXT},
    {"joules", N_("Energy (J)"), SL_COLUMN_REAL},
    {"watts", N_("Power (W)"), SL_COLUMN_REAL},
    {"seconds", N_("Measured"), SL_COLUMN_SECONDS},
    {"copies", N_("Readers"), SL_COLUMN_COUNT},
    {"location", N_("Location"), SL_COLUMN_TEXT, TRUE},
};

SlTable *sl_meters_table(const SlRequest *request, const SlMeters *meters) {
  const SlTrace *trace = request->trace;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < meters->meters->len; i++) {
    const SlMeter *meter = sl_meter_at(meters, i);
    const SlMeteredNode *node = sl_metered_node(meters, meter->node);
    if (!sl_node_is_selected(trace, request->filter, node))
      continue;
    SlMeterTotal total = sl_meter_total(trace, meter, sl_filter_range(request->filter));
    sl_table_add_row(table, NULL);
    sl_table_put_text(table, sl_trace_counter(trace, meter->counter)->name);
    sl_table_put_text(table, sl_trace_node_name(trace, node->id));
    sl_table_put_text(table, sl_energy_domain_name(meter->domain));
    sl_table_put_text(table, meter->is_counted ? "yes" : "no");
    sl_table_put_real(table, total.joules);
    sl_table_put_real(table, total.watts);
    sl_table_put_real(table, total.seconds);
    sl_table_put_integer(table, meter->n_copies);
    sl_table_put_text(table, meter->source);
  }
  sl_table_add_note(table, _("A meter is not counted where another includes it or measures the same."));
  return table;
}

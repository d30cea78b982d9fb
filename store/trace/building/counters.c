/* The counter values of the location being built, series by series. */
#include "core/id-map.h"
#include "core/order.h"
#include "store/trace/building/builder-private.h"

typedef struct {
  SlCounterSeries series;
  GArray *values;
} OpenSeries;

struct SlCounterLog {
  GArray *open;       /* OpenSeries */
  GArray *own;        /* By counter: 1 + the index of the location's own series, or 0. */
  GHashTable *scoped; /* The indices of the others. */
};

static void clear_series(gpointer open) {
  g_array_unref(((OpenSeries *)open)->values);
}

SlCounterLog *sl_counter_log_new(void) {
  SlCounterLog *log = g_new(SlCounterLog, 1);
  *log = (SlCounterLog){g_array_new(FALSE, FALSE, sizeof(OpenSeries)),
                        g_array_new(FALSE, TRUE, sizeof(guint32)), sl_id_map_new()};
  g_array_set_clear_func(log->open, clear_series);
  return log;
}

void sl_counter_log_free(SlCounterLog *log) {
  g_array_unref(log->open);
  g_array_unref(log->own);
  g_hash_table_unref(log->scoped);
  g_free(log);
}

static guint32 open_series(SlCounterLog *log, guint32 counter, SlCounterScope scope) {
  OpenSeries open = {{.counter = counter, .thread = scope.thread, .source = scope.source},
                     g_array_new(FALSE, FALSE, sizeof(SlCounterValue))};
  return g_array_append_val(log->open, open)->len - 1;
}

static void add_value(SlBuilder *builder, guint32 index, SlTicks time, double value) {
  SlCounterValue reading = {sl_builder_advance(builder, time), value};
  g_array_append_val(g_array_index(builder->counters->open, OpenSeries, index).values, reading);
}

void sl_builder_counter(SlBuilder *builder, SlTicks time, guint32 counter, double value) {
  SlCounterLog *log = builder->counters;
  if (counter >= log->own->len)
    g_array_set_size(log->own, counter + 1);
  guint32 *place = &g_array_index(log->own, guint32, counter);
  if (!*place)
    *place = 1 + open_series(log, counter, (SlCounterScope){builder->thread, builder->source});
  add_value(builder, *place - 1, time, value);
}

void sl_builder_scoped_counter(SlBuilder *builder, SlTicks time, guint32 counter, double value,
                               SlCounterScope scope) {
  SlCounterLog *log = builder->counters;
  guint64 key = sl_id_pair(counter, scope.thread == SL_NONE ? scope.source : ~scope.thread);
  guint32 index = sl_id_map_get(log->scoped, key);
  if (index == SL_NONE)
    sl_id_map_set(log->scoped, key, index = open_series(log, counter, scope));
  add_value(builder, index, time, value);
}

static int compare_counters(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const OpenSeries *)a)->series.counter, ((const OpenSeries *)b)->series.counter);
}

void sl_counters_end_location(SlBuilder *builder) {
  SlCounterLog *log = builder->counters;
  g_array_sort(log->open, compare_counters);
  for (guint i = 0; i < log->open->len; i++) {
    OpenSeries *open = &g_array_index(log->open, OpenSeries, i);
    open->series.first = SL_TABLE(builder, counter_values)->len;
    open->series.count = open->values->len;
    g_array_append_val(SL_TABLE(builder, counter_series), open->series);
    g_array_append_vals(SL_TABLE(builder, counter_values), open->values->data, open->values->len);
  }
  g_array_set_size(log->open, 0);
  g_array_set_size(log->own, 0);
  g_hash_table_remove_all(log->scoped);
}

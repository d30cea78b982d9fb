#include "views/variables/detail.h"

#include "analysis/variables/partners.h"
#include "core/i18n.h"

enum { MOST_KEY_COLUMNS = 4 };

static const SlColumn key_columns[][MOST_KEY_COLUMNS] = {
    [SL_FACET_LINE] = {{"file", N_("File"), SL_COLUMN_TEXT}, {"line", N_("Line"), SL_COLUMN_ID}},
    [SL_FACET_CALLPATH] = {{"callpath", N_("Call path"), SL_COLUMN_PATH}},
    [SL_FACET_THREAD] = {{"process", N_("Process"), SL_COLUMN_ID}, {"thread", N_("Thread"), SL_COLUMN_ID}},
    [SL_FACET_ITERATION] = {{"iteration", N_("Iteration"), SL_COLUMN_ID}},
    [SL_FACET_LEVEL] = {{"level", N_("Level"), SL_COLUMN_TEXT}},
    [SL_FACET_LATENCY] = {{"first_latency", N_("Latency from"), SL_COLUMN_COUNT},
                          {"last_latency", N_("To"), SL_COLUMN_COUNT}},
    [SL_FACET_SLICE] = {{"first_column", N_("Column from"), SL_COLUMN_ID},
                        {"last_column", N_("To"), SL_COLUMN_ID},
                        {"first_row", N_("Row from"), SL_COLUMN_ID},
                        {"last_row", N_("To"), SL_COLUMN_ID}},
    [SL_FACET_NODE] = {{"from", N_("From"), SL_COLUMN_TEXT}, {"to", N_("To"), SL_COLUMN_TEXT}},
    [SL_FACET_PROCESS] = {{"from", N_("From"), SL_COLUMN_TEXT}, {"to", N_("To"), SL_COLUMN_TEXT}},
};

static void put_owned(SlTable *table, char *text) {
  sl_table_put_text(table, text);
  g_free(text);
}

static void put_bin(SlTable *table, const SlBins *bins, guint64 bin) {
  sl_table_put_integer(table, (gint64)(bins->start + bin * bins->width));
  sl_table_put_integer(table, (gint64)(bins->start + (bin + 1) * bins->width - 1));
}

static void put_key(const SlDetail *detail, SlTable *table, const SlGroup *group) {
  const SlTrace *trace = detail->scope.trace;
  const SlBins *bins = detail->result.bins;
  SlKey key = group->key;
  switch (detail->query.facet) {
  case SL_FACET_LINE:
    sl_table_put_text(table, sl_line_key_file(trace, key));
    sl_table_put_integer(table, sl_line_key_line(key));
    break;
  case SL_FACET_CALLPATH:
    if (detail->scope.inventory->has_heap_sites)
      put_owned(table, sl_detail_label(detail, group));
    else
      sl_table_put_integer(table, (gint64)key.first);
    break;
  case SL_FACET_THREAD:
    sl_table_put_integer(table, trace->threads[key.first].process->number);
    sl_table_put_integer(table, trace->threads[key.first].number);
    break;
  case SL_FACET_ITERATION:
    sl_table_put_integer(table, (gint64)key.first);
    break;
  case SL_FACET_LEVEL:
    sl_table_put_text(table, sl_level_name(key.first));
    break;
  case SL_FACET_LATENCY:
    sl_table_put_integer(table, (gint64)sl_latency_class_start(key.first));
    sl_table_put_integer(table, (gint64)sl_latency_class_start(key.first + 1) - 1);
    break;
  case SL_FACET_INDEX:
    sl_table_put_positions(table, bins->kind, bins->start + key.first * bins->width,
                           bins->start + (key.first + 1) * bins->width - 1);
    break;
  case SL_FACET_SLICE:
    put_bin(table, &bins[0], key.first);
    put_bin(table, &bins[1], key.second);
    break;
  default:
    put_owned(table, sl_partner_name(trace, key.first));
    put_owned(table, sl_partner_name(trace, key.second));
  }
}

static SlTable *new_table(const SlDetail *detail) {
  SlFacet facet = detail->query.facet;
  SlTable *table =
      sl_table_new(detail->scope.trace, &(SlColumn){"variable", N_("Variable"), SL_COLUMN_TEXT}, 1);
  if (facet == SL_FACET_INDEX)
    sl_table_add_position_columns(table, detail->result.bins->kind);
  for (guint i = 0; i < MOST_KEY_COLUMNS && key_columns[facet][i].name; i++) {
    SlColumn column = key_columns[facet][i];
    if (column.kind == SL_COLUMN_PATH && detail->scope.inventory->has_heap_sites)
      column.kind = SL_COLUMN_TEXT;
    sl_table_add_column(table, &column);
  }
  sl_table_add_column(table, &(SlColumn){"share", N_("Share"), SL_COLUMN_FRACTION});
  sl_table_add_measure_columns(table, detail->query.measures);
  return table;
}

SlTable *sl_tabulate_detail(const SlDetail *detail) {
  const SlBreakdown *breakdown = detail->result.breakdown;
  SlTable *table = new_table(detail);
  for (guint i = 0; i < breakdown->groups->len; i++) {
    const SlGroup *group = sl_breakdown_group(breakdown, i);
    SlPlace place = sl_detail_place(detail, group);
    sl_table_add_row(table, &place);
    sl_table_put_text(table, place.variable ? place.variable : "*");
    put_key(detail, table, group);
    sl_table_put_real(table, sl_share_of(&group->weights, &breakdown->total, detail->query.measure));
    sl_table_put_measures(table, &group->weights, detail->query.measures, detail->query.measures);
  }
  sl_table_add_note(table, _("Uses of: %s."), sl_scope_title(&detail->scope));
  g_autofree char *note = sl_detail_note(detail);
  if (note)
    sl_table_add_note(table, "%s", note);
  return table;
}

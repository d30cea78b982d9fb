#include "core/i18n.h"
#include "core/order.h"
#include "views/cycles/cycles.h"

static int compare_cycles(gconstpointer a, gconstpointer b, gpointer rows) {
  return SL_COMPARE(sl_count_row(rows, *(const guint *)b)->cycles,
                    sl_count_row(rows, *(const guint *)a)->cycles);
}

guint *sl_count_rows_order(const SlCountRows *rows) {
  guint *order = g_new(guint, rows->rows->len);
  for (guint i = 0; i < rows->rows->len; i++)
    order[i] = i;
  if (rows->split.kind != SL_SPLIT_ITERATION)
    g_qsort_with_data(order, (gint)rows->rows->len, sizeof *order, compare_cycles, (gpointer)rows);
  return order;
}

char *sl_count_row_name(const SlCountRows *rows, const SlTrace *trace, guint index) {
  return sl_split_row_name(&rows->split, trace, sl_count_row(rows, index)->number);
}

void sl_note_estimates(SlTable *table, const SlCountRows *rows) {
  guint i = 0;
  while (i < rows->rows->len && sl_count_row(rows, i)->estimated == 0)
    i++;
  if (i < rows->rows->len)
    sl_table_add_note(table,
                      _("Not all counters were recorded at once. Each gap is filled from the counter’s rate "
                        "per cycle in like computation; “Filled in” is the largest such share."));
}

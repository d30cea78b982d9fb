#include "views/widgets/table/table-sorting.h"

#include "core/i18n.h"

/* Under a view's name it holds that of the column, after "+" for rising or "-" for falling. */
static const char scope[] = "sorting";

void sl_table_sorting_keep(SlTableView *table_view, SlSelection *selection, const char *view) {
  SlRowQuery order = sl_table_view_order(table_view);
  g_autofree char *value =
      order.column == SL_NONE
          ? NULL
          : g_strconcat(order.is_descending ? "-" : "+",
                        sl_table_column(sl_table_view_table(table_view), order.column)->name, NULL);
  sl_selection_set_option(selection, scope, view, value);
}

void sl_table_sorting_restore(SlTableView *table_view, SlSelection *selection, const char *view) {
  const char *value = sl_options_get(sl_selection_options(selection, scope), view);
  guint column = value && *value ? sl_table_find_column(sl_table_view_table(table_view), value + 1) : SL_NONE;
  if (column != SL_NONE && column != sl_table_view_order(table_view).column)
    sl_table_view_sort(table_view, column, *value == '-');
}

void sl_table_sorting_offer(GMenu *menu, const SlTable *table, const char *action) {
  g_menu_remove_all(menu);
  for (guint i = 0; table && i < sl_table_n_columns(table); i++) {
    g_autofree char *detailed = g_strdup_printf("%s(%u)", action, i);
    if (sl_table_shows_column(table, i))
      g_menu_append(menu, _(sl_table_column(table, i)->title), detailed);
  }
}

void sl_table_sorting_turn(SlTableView *table_view, guint column) {
  SlRowQuery order = sl_table_view_order(table_view);
  SlColumnKind kind = sl_table_column(sl_table_view_table(table_view), column)->kind;
  sl_table_view_sort(table_view, column,
                     order.column == column ? !order.is_descending : sl_column_holds_amounts(kind));
}

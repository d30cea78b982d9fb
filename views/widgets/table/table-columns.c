#include "views/widgets/table/table-columns.h"

#include "core/i18n.h"
#include "table/text.h"
#include "views/widgets/table/cell-view.h"

#include <math.h>

enum {
  SAMPLED_ROWS = 100,
  WIDEST_NAME = 640,
  NARROWEST_CUT_NAME = 200,
  BAR_WIDTH = 120,
  TREE_ROOM = 110,
  CELL_ROOM = 20,
  TITLE_ROOM = 30
};

typedef struct {
  SlTableRows *rows;
  GHashTable *cells;
  guint column;
} CellSource;

static void free_cell_source(gpointer data) {
  CellSource *source = data;
  g_object_unref(source->rows);
  g_hash_table_unref(source->cells);
  g_free(source);
}

static void set_up_cell(GtkListItemFactory *factory, GtkListItem *item, CellSource *source) {
  gtk_list_item_set_child(item, sl_cell_view_new(source->rows, item, source->column));
}

static void bind_cell(GtkListItemFactory *factory, GtkListItem *item, CellSource *source) {
  g_hash_table_add(source->cells, g_object_ref(gtk_list_item_get_child(item)));
  gtk_widget_queue_draw(gtk_list_item_get_child(item));
}

static void unbind_cell(GtkListItemFactory *factory, GtkListItem *item, CellSource *source) {
  g_hash_table_remove(source->cells, gtk_list_item_get_child(item));
}

static GtkListItemFactory *new_factory(SlTableRows *rows, GHashTable *cells, guint column) {
  CellSource *source = g_new(CellSource, 1);
  *source = (CellSource){g_object_ref(rows), g_hash_table_ref(cells), column};
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_object_set_data_full(G_OBJECT(factory), "source", source, free_cell_source);
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_cell), source);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_cell), source);
  g_signal_connect(factory, "unbind", G_CALLBACK(unbind_cell), source);
  return factory;
}

/* GTK 4.8 does not tell which column sorts. So the view's sorter is asked to compare two probes, and the
 * first column that it turns to leaves its number on them. */
static int sign_probes(gconstpointer a, gconstpointer b, gpointer column) {
  g_object_set_data((GObject *)a, "column", column);
  g_object_set_data((GObject *)b, "column", column);
  return -1;
}

SlRowQuery sl_table_columns_order(GtkColumnView *view, const SlTable *table) {
  g_autoptr(GObject) a = g_object_new(G_TYPE_OBJECT, NULL);
  g_autoptr(GObject) b = g_object_new(G_TYPE_OBJECT, NULL);
  GtkOrdering ordering = gtk_sorter_compare(gtk_column_view_get_sorter(view), a, b);
  if (ordering == GTK_ORDERING_EQUAL)
    return (SlRowQuery){SL_NONE};
  guint column = GPOINTER_TO_UINT(g_object_get_data(a, "column"));
  /* The first click on an amount puts the largest on top. */
  gboolean is_amount = sl_column_holds_amounts(sl_table_column(table, column)->kind);
  return (SlRowQuery){column, (ordering == GTK_ORDERING_SMALLER) == is_amount};
}

static int text_width(GtkColumnView *view, const char *text) {
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(view), text);
  int width;
  pango_layout_get_pixel_size(layout, &width, NULL);
  return width;
}

static int content_width(GtkColumnView *view, const SlTable *table, guint column) {
  g_autofree char *longest = g_strdup("");
  for (guint row = 0; row < MIN(sl_table_n_rows(table), SAMPLED_ROWS); row++) {
    g_autofree char *text = sl_table_format_cell(table, row, column);
    if (g_utf8_strlen(text, -1) > g_utf8_strlen(longest, -1)) {
      g_free(longest);
      longest = g_steal_pointer(&text);
    }
  }
  int width =
      text_width(view, longest) + CELL_ROOM + (column == 0 && sl_table_is_tree(table) ? TREE_ROOM : 0);
  if (sl_column_holds_amounts(sl_table_column(table, column)->kind))
    width = MAX(width, column == sl_table_sorted_by(table, NULL) ? BAR_WIDTH
                                                                 : text_width(view, "000 ms") + CELL_ROOM);
  return MIN(width, WIDEST_NAME);
}

void sl_table_columns_build(GtkColumnView *view, SlTableRows *rows, const SlTable *table, GHashTable *cells) {
  gtk_column_view_sort_by_column(view, NULL, GTK_SORT_ASCENDING);
  GListModel *columns = gtk_column_view_get_columns(view);
  while (g_list_model_get_n_items(columns)) {
    g_autoptr(GtkColumnViewColumn) old = g_list_model_get_item(columns, 0);
    gtk_column_view_remove_column(view, old);
  }
  for (guint i = 0; i < sl_table_n_columns(table); i++) {
    if (!sl_table_shows_column(table, i))
      continue;
    const SlColumn *source = sl_table_column(table, i);
    g_autoptr(GtkColumnViewColumn) column =
        gtk_column_view_column_new(_(source->title), new_factory(rows, cells, i));
    g_autoptr(GtkSorter) sorter = GTK_SORTER(gtk_custom_sorter_new(sign_probes, GUINT_TO_POINTER(i), NULL));
    g_object_set(column, "sorter", sorter, "resizable", TRUE, NULL);
    g_object_set_data(G_OBJECT(column), "index", GUINT_TO_POINTER(i));
    gtk_column_view_append_column(view, column);
  }
}

static guint index_of(GtkColumnViewColumn *column) {
  return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(column), "index"));
}

/* It never shrinks, so that columns stay in place while the selection changes. */
static int wanted_width(GtkColumnView *view, GtkColumnViewColumn *column, const SlTable *table) {
  int before = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(column), "wanted"));
  int title = text_width(view, gtk_column_view_column_get_title(column)) * 9 / 10 + TITLE_ROOM;
  int content = content_width(view, table, index_of(column));
  int wanted = MAX(before, MAX(title, content));
  g_object_set_data(G_OBJECT(column), "wanted", GINT_TO_POINTER(wanted));
  return wanted;
}

/* A column that the user has resized stays so. */
static void set_width(GtkColumnViewColumn *column, int width) {
  int given = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(column), "given"));
  if (given && given != gtk_column_view_column_get_fixed_width(column))
    return;
  g_object_set_data(G_OBJECT(column), "given", GINT_TO_POINTER(width));
  gtk_column_view_column_set_fixed_width(column, width);
}

void sl_table_columns_fit(GtkColumnView *view, const SlTable *table, int room) {
  GListModel *columns = gtk_column_view_get_columns(view);
  guint count = g_list_model_get_n_items(columns);
  g_autofree int *wanted = g_new(int, count), *spare = g_new0(int, count);
  int excess = -room, all_spare = 0;
  for (guint i = 0; i < count; i++) {
    g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, i);
    excess += wanted[i] = wanted_width(view, column, table);
    if (sl_table_column_shows_names(table, index_of(column)))
      all_spare += spare[i] = MAX(wanted[i] - NARROWEST_CUT_NAME, 0);
  }
  double cut = all_spare ? CLAMP((double)excess / all_spare, 0, 1) : 0;
  for (guint i = 0; i < count; i++) {
    g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, i);
    set_width(column, wanted[i] - (int)ceil(spare[i] * cut));
  }
}

void sl_table_columns_sort(GtkColumnView *view, const SlTable *table, guint column, gboolean is_descending) {
  gboolean reverses = is_descending != sl_column_holds_amounts(sl_table_column(table, column)->kind);
  GListModel *columns = gtk_column_view_get_columns(view);
  for (guint i = 0; i < g_list_model_get_n_items(columns); i++) {
    g_autoptr(GtkColumnViewColumn) shown = g_list_model_get_item(columns, i);
    if (index_of(shown) == column)
      gtk_column_view_sort_by_column(view, shown, reverses ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
  }
}

gboolean sl_table_columns_equal(const SlTable *a, const SlTable *b) {
  if (sl_table_n_columns(a) != sl_table_n_columns(b) || sl_table_is_tree(a) != sl_table_is_tree(b))
    return FALSE;
  for (guint i = 0; i < sl_table_n_columns(a); i++) {
    const SlColumn *first = sl_table_column(a, i), *second = sl_table_column(b, i);
    if (!g_str_equal(first->title, second->title) || first->kind != second->kind ||
        sl_table_shows_column(a, i) != sl_table_shows_column(b, i))
      return FALSE;
  }
  return TRUE;
}

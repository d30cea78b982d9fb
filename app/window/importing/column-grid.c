#include "app/window/importing/column-grid.h"

#include "core/i18n.h"
#include "table/format.h"

enum { MOST_COLUMNS = 200, CELL_CHARACTERS = 24, CELL_MARGIN = 9 };
enum { MEANING_ROW, TITLE_ROW, FIRST_CELL_ROW };
enum { NOT_USED }; /* In each list, the fields follow this. */

typedef struct {
  GPtrArray *lists;
  void (*changed)(gpointer data);
  gpointer data;
} Columns;

static void free_columns(gpointer data) {
  g_ptr_array_unref(((Columns *)data)->lists);
  g_free(data);
}

static void on_chosen(GtkDropDown *list, GParamSpec *property, Columns *columns) {
  guint choice = gtk_drop_down_get_selected(list);
  for (guint i = 0; choice != NOT_USED && i < columns->lists->len; i++)
    if (columns->lists->pdata[i] != list && gtk_drop_down_get_selected(columns->lists->pdata[i]) == choice)
      gtk_drop_down_set_selected(columns->lists->pdata[i], NOT_USED);
  columns->changed(columns->data);
}

static GtkWidget *new_list(const SlTablePreview *preview, guint column) {
  const char *meanings[SL_N_FIELDS + 2] = {[NOT_USED] = _("Not used")};
  guint choice = NOT_USED;
  for (guint field = 0; field < SL_N_FIELDS; field++) {
    meanings[field + 1] = _(sl_fields[field].title);
    if (preview->mapping.columns[field] == column)
      choice = field + 1;
  }
  GtkWidget *list = gtk_drop_down_new_from_strings(meanings);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(list), choice);
  g_autofree char *title = sl_format_name(preview->titles[column]);
  g_autofree char *purpose = g_strdup_printf(_("What “%s” means"), title);
  gtk_widget_set_tooltip_text(list, purpose);
  gtk_accessible_update_property(GTK_ACCESSIBLE(list), GTK_ACCESSIBLE_PROPERTY_LABEL, purpose, -1);
  return list;
}

static void add_cell(GtkGrid *grid, guint column, guint row, const char *text) {
  g_autofree char *shown = sl_format_name(text);
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", shown, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                   "width-chars", (int)MIN(g_utf8_strlen(shown, -1), CELL_CHARACTERS), "max-width-chars",
                   CELL_CHARACTERS, "margin-start", CELL_MARGIN, NULL);
  gtk_widget_add_css_class(label, row == TITLE_ROW ? "heading" : "numeric");
  gtk_grid_attach(grid, label, (int)column, (int)row, 1, 1);
}

GtkWidget *sl_column_grid_new(const SlTablePreview *preview, GCallback changed, gpointer data) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, "margin-start", 12,
                               "margin-end", 12, "margin-top", 12, "margin-bottom", 12, NULL);
  Columns *columns = g_new(Columns, 1);
  *columns = (Columns){g_ptr_array_new(), (void (*)(gpointer))changed, data};
  g_object_set_data_full(G_OBJECT(grid), "columns", columns, free_columns);
  for (guint column = 0; column < MOST_COLUMNS && preview->titles[column]; column++) {
    GtkWidget *list = new_list(preview, column);
    g_ptr_array_add(columns->lists, list);
    g_signal_connect(list, "notify::selected", G_CALLBACK(on_chosen), columns);
    gtk_grid_attach(grid, list, (int)column, MEANING_ROW, 1, 1);
    add_cell(grid, column, TITLE_ROW, preview->titles[column]);
    for (guint row = 0; row < preview->rows->len; row++)
      add_cell(grid, column, FIRST_CELL_ROW + row, ((GStrv)preview->rows->pdata[row])[column]);
  }
  return GTK_WIDGET(grid);
}

void sl_column_grid_read(GtkWidget *grid, guint columns[SL_N_FIELDS]) {
  const GPtrArray *lists = ((Columns *)g_object_get_data(G_OBJECT(grid), "columns"))->lists;
  for (guint field = 0; field < SL_N_FIELDS; field++)
    columns[field] = SL_NONE;
  for (guint i = 0; i < lists->len; i++)
    if (gtk_drop_down_get_selected(lists->pdata[i]) != NOT_USED)
      columns[gtk_drop_down_get_selected(lists->pdata[i]) - 1] = i;
}

#include "table/text.h"

#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "table/grid.h"

enum { WIDEST_NAME = 64 };

static char *format_path(const SlTable *table, guint32 path) {
  const SlTrace *trace = sl_table_trace(table);
  if (path == SL_ROOT_PATH)
    return g_strdup(_("(outside any call)"));
  if (sl_table_is_tree(table))
    return sl_format_name(sl_trace_path_region(trace, path)->name);
  g_autofree char *name = sl_trace_path_name(trace, path);
  return sl_format_name(name);
}

/* SL_NONE unless `column` holds threads. */
static guint find_process_column(const SlTable *table, guint column) {
  const SlColumn *threads = sl_table_column(table, column);
  if (threads->kind != SL_COLUMN_ID || !sl_table_trace(table) || !g_str_has_suffix(threads->name, "thread"))
    return SL_NONE;
  g_autofree char *name =
      g_strdup_printf("%.*sprocess", (int)(strlen(threads->name) - strlen("thread")), threads->name);
  guint processes = sl_table_find_column(table, name);
  return processes != SL_NONE && sl_table_column(table, processes)->kind == SL_COLUMN_ID ? processes
                                                                                         : SL_NONE;
}

gboolean sl_table_column_shows_names(const SlTable *table, guint column) {
  return sl_column_holds_names(sl_table_column(table, column)->kind) ||
         find_process_column(table, column) != SL_NONE;
}

static char *format_id(const SlTable *table, guint row, guint column) {
  gint64 id = sl_table_cell(table, row, column).integer;
  guint processes = find_process_column(table, column);
  SlCell owner = processes == SL_NONE ? (SlCell){.is_empty = TRUE} : sl_table_cell(table, row, processes);
  const SlProcess *process = owner.is_empty || owner.integer != (guint32)owner.integer
                                 ? NULL
                                 : sl_trace_find_process(sl_table_trace(table), (guint32)owner.integer);
  if (!process || id < 0 || id >= process->n_threads)
    return g_strdup_printf("%" G_GINT64_FORMAT, id);
  g_autofree char *name = sl_thread_own_label(&process->threads[id]);
  return sl_format_name(name);
}

char *sl_table_format_cell(const SlTable *table, guint row, guint column) {
  SlCell cell = sl_table_cell(table, row, column);
  SlColumnKind kind = sl_table_column(table, column)->kind;
  if (cell.is_empty)
    return g_strdup(sl_column_holds_names(kind) ? "" : SL_NO_VALUE);
  switch (kind) {
  case SL_COLUMN_TEXT:
    return sl_format_name(cell.text);
  case SL_COLUMN_PATH:
    return format_path(table, (guint32)cell.integer);
  case SL_COLUMN_ID:
    return format_id(table, row, column);
  case SL_COLUMN_COUNT:
    return sl_format_count(cell.integer);
  case SL_COLUMN_BYTES:
    return sl_format_bytes((double)cell.integer);
  case SL_COLUMN_SECONDS:
    return sl_format_seconds(cell.real);
  case SL_COLUMN_MOMENT:
    return sl_format_moment(cell.real, 1e-6);
  case SL_COLUMN_FRACTION:
    return sl_format_percent(cell.real);
  case SL_COLUMN_REAL:
    return sl_format_real(cell.real);
  }
  g_assert_not_reached();
}

static guint terminal_width(const char *text) {
  guint width = 0;
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    if (!g_unichar_iszerowidth(character))
      width += g_unichar_iswide(character) ? 2 : 1;
  }
  return width;
}

/* A path keeps its end, where the call is; any other name keeps its start. */
static char *shorten(const char *name, gboolean keeps_end) {
  glong length = g_utf8_strlen(name, -1);
  if (length <= WIDEST_NAME)
    return g_strdup(name);
  if (keeps_end)
    return g_strconcat("…", g_utf8_offset_to_pointer(name, length - WIDEST_NAME + 1), NULL);
  g_autofree char *start = g_utf8_substring(name, 0, WIDEST_NAME - 1);
  return g_strconcat(start, "…", NULL);
}

static char *lay_out_cell(const SlValueGrid *grid, guint line, guint column) {
  g_autofree char *whole = sl_grid_text(grid, line, column);
  gboolean is_path = sl_grid_column(grid, column)->kind == SL_COLUMN_PATH;
  /* The last column pushes no other aside, so a sentence can stand there in full. */
  gboolean stays_whole = line == 0 || column + 1 == grid->columns->len;
  g_autofree char *text =
      stays_whole ? g_strdup(whole) : shorten(whole, is_path && !sl_table_is_tree(grid->table));
  return g_strdup_printf("%*s%s", column == 0 ? 2 * (int)sl_grid_indent(grid, line) : 0, "", text);
}

static void append_line(GString *text, const SlValueGrid *grid, char *const *cells, const guint *widths) {
  gsize start = text->len;
  for (guint column = 0; column < grid->columns->len; column++) {
    int padding = (int)(widths[column] - terminal_width(cells[column]));
    if (sl_grid_shows_names(grid, column))
      g_string_append_printf(text, "%s%*s  ", cells[column], padding, "");
    else
      g_string_append_printf(text, "%*s%s  ", padding, "", cells[column]);
  }
  while (text->len > start && text->str[text->len - 1] == ' ')
    g_string_truncate(text, text->len - 1);
  g_string_append_c(text, '\n');
}

char *sl_table_to_text(const SlTable *table, guint most_rows) {
  g_autoptr(SlValueGrid) grid = sl_grid_new(table, most_rows);
  guint n_columns = grid->columns->len;
  g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
  g_autofree guint *widths = g_new0(guint, n_columns);
  for (guint line = 0; line <= grid->rows->len; line++)
    for (guint column = 0; column < n_columns; column++) {
      char *cell = lay_out_cell(grid, line, column);
      g_ptr_array_add(cells, cell);
      widths[column] = MAX(widths[column], terminal_width(cell));
    }
  GString *text = g_string_new(NULL);
  for (guint first = 0; first < cells->len; first += n_columns)
    append_line(text, grid, (char *const *)&cells->pdata[first], widths);
  g_autofree char *rest = sl_grid_describe_rest(grid);
  if (rest)
    g_string_append_printf(text, "%s\n", rest);
  return g_string_free(text, FALSE);
}

#include "table/markdown.h"

#include "table/format.h"
#include "table/grid.h"

/* Between fences that are longer than any run of backticks in it. */
static void append_code(GString *markdown, const char *text) {
  g_autoptr(GString) fence = g_string_new("`");
  while (strstr(text, fence->str))
    g_string_append_c(fence, '`');
  const char *padding = fence->len > 1 || *text == ' ' ? " " : "";
  g_string_append_printf(markdown, "%s%s%s%s%s", fence->str, padding, text, padding, fence->str);
}

/* A dot before a letter may make an address, and GH-1 is a link. */
static gboolean is_plain(const char *word) {
  for (const char *at = word; *at; at++) {
    gboolean is_harmless = g_ascii_isalnum(*at) || (guchar)*at >= 0x80 || strchr(",;'\"()-+/=?", *at) ||
                           (*at == '.' && g_ascii_isdigit(at[1])) || (*at == '%' && !g_ascii_isalnum(at[1]));
    if (!is_harmless || g_ascii_strncasecmp(at, "GH-", 3) == 0)
      return FALSE;
  }
  return TRUE;
}

/* At the start of a block, these would open a list or draw a line. */
static gboolean opens_block(const char *word) {
  const char *rest = word + strspn(word, "0123456789");
  return strchr("-+=", *word) || (rest > word && (g_str_equal(rest, ".") || g_str_equal(rest, ")")));
}

static void append_word(GString *markdown, const char *word, gboolean is_first) {
  if (is_first && opens_block(word)) {
    append_code(markdown, word);
    return;
  }
  gsize length = strlen(word);
  while (length > 0 && strchr(".,;:", word[length - 1]))
    length--;
  g_autofree char *stem = g_strndup(word, length);
  if (is_plain(stem))
    g_string_append(markdown, stem);
  else
    append_code(markdown, stem);
  g_string_append(markdown, word + length);
}

void sl_markdown_append(GString *markdown, const char *text) {
  g_autofree char *line = sl_format_name(text);
  g_auto(GStrv) words = g_strsplit(g_strstrip(line), " ", -1);
  for (char **word = words; *word; word++) {
    if (word != words)
      g_string_append_c(markdown, ' ');
    append_word(markdown, *word, word == words);
  }
}

void sl_markdown_add_block(GString *markdown, const char *markup, const char *lead, const char *text) {
  g_string_append(markdown, markup);
  if (lead)
    g_string_append_printf(markdown, "**%s** ", lead);
  sl_markdown_append(markdown, text);
  g_string_append(markdown, "\n\n");
}

static void append_line(GString *markdown, const SlValueGrid *grid, guint line) {
  for (guint column = 0; column < grid->columns->len; column++) {
    g_autofree char *text = sl_grid_text(grid, line, column);
    g_autoptr(GString) cell = g_string_new(NULL);
    for (guint level = column == 0 ? sl_grid_indent(grid, line) : 0; level > 0; level--)
      g_string_append(cell, "&emsp;");
    if (line == 0)
      sl_markdown_append(cell, text);
    else if (*text && sl_grid_shows_names(grid, column))
      append_code(cell, text);
    else
      g_string_replace(g_string_append(cell, text), " ", "\u00a0", 0);
    g_string_replace(cell, "|", "\\|", 0);
    g_string_append_printf(markdown, "| %s ", cell->str);
  }
  g_string_append(markdown, "|\n");
}

void sl_markdown_add_table(GString *markdown, const SlTable *table, guint most_rows) {
  g_autoptr(SlValueGrid) grid = sl_grid_new(table, most_rows);
  append_line(markdown, grid, 0);
  for (guint column = 0; column < grid->columns->len; column++)
    g_string_append(markdown, sl_grid_shows_names(grid, column) ? "|---" : "|--:");
  g_string_append(markdown, "|\n");
  for (guint line = 1; line <= grid->rows->len; line++)
    append_line(markdown, grid, line);
  g_string_append_c(markdown, '\n');
  g_autofree char *rest = sl_grid_describe_rest(grid);
  if (rest)
    sl_markdown_add_block(markdown, "", NULL, rest);
}

#include "tests/support/tables.h"

#include "table/exact.h"
#include "views/catalog.h"
#include "views/filter-options.h"

#include <math.h>

static const SlView *parse_command(const char *command, SlOptions *options) {
  g_auto(GStrv) words = NULL;
  g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
  const SlView *view = sl_view_find(words[0]);
  g_assert_nonnull(view);
  for (char **word = words + 1; *word; word++) {
    g_assert_true(g_str_has_prefix(*word, "--"));
    const char *name = *word + 2;
    sl_options_set(options, name, word[1] && !g_str_has_prefix(word[1], "--") ? *++word : "true");
  }
  return view;
}

SlTable *test_try_view_table(const SlTrace *trace, const char *command, GError **error) {
  g_autoptr(SlOptions) options = sl_options_new();
  const SlView *view = parse_command(command, options);
  g_autoptr(SlFilter) filter = sl_filter_for_view(view, trace, options, NULL, error);
  if (!filter || !sl_options_validate(options, view->options, error))
    return NULL;
  return view->tabulate(
      &(SlRequest){.trace = trace, .filter = filter, .options = options, .focus = SL_NOWHERE}, error);
}

SlTable *test_view_table(const SlTrace *trace, const char *command) {
  g_autoptr(GError) error = NULL;
  SlTable *table = test_try_view_table(trace, command, &error);
  g_assert_no_error(error);
  return table;
}

SlScene *test_view_scene(const SlTrace *trace, const char *command) {
  g_autoptr(SlOptions) options = sl_options_new();
  const SlView *view = parse_command(command, options);
  g_autoptr(GError) error = NULL;
  g_autoptr(SlFilter) filter = sl_filter_for_view(view, trace, options, NULL, &error);
  SlScene *scene = sl_scene_new(NULL);
  if (filter && sl_options_validate(options, view->options, &error))
    view->draw(&(SlRequest){.trace = trace, .filter = filter, .options = options, .focus = SL_NOWHERE}, scene,
               &error);
  g_assert_no_error(error);
  return scene;
}

static guint find_column(const SlTable *table, const char *name) {
  guint column = sl_table_find_column(table, name);
  if (column == SL_NONE)
    g_error("The table has no column “%s”.", name);
  return column;
}

static void append_cell(GString *text, const SlTable *table, guint row, guint column) {
  SlCell cell = sl_table_cell(table, row, column);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (cell.is_empty)
    return;
  if (sl_column_holds_reals(sl_table_column(table, column)->kind))
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.6g", cell.real));
  else
    sl_append_exact_cell(text, table, row, column);
}

char *test_table_text(const SlTable *table, const char *header) {
  g_autofree char *first_line = g_strndup(header, strcspn(header, "\n"));
  g_auto(GStrv) names = g_strsplit(first_line, ",", -1);
  GString *text = g_string_append_c(g_string_new(first_line), '\n');
  for (guint row = 0; row < sl_table_n_rows(table); row++)
    for (char **name = names; *name; name++) {
      append_cell(text, table, row, find_column(table, *name));
      g_string_append_c(text, name[1] ? ',' : '\n');
    }
  return g_string_free(text, FALSE);
}

double test_table_number(const SlTable *table, guint row, const char *column) {
  guint index = find_column(table, column);
  SlCell cell = sl_table_cell(table, row, index);
  if (cell.is_empty)
    return NAN;
  return sl_column_holds_reals(sl_table_column(table, index)->kind) ? cell.real : (double)cell.integer;
}

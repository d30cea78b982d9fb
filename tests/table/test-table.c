#include "table/csv.h"
#include "table/exact.h"
#include "table/json.h"
#include "table/markdown.h"
#include "table/text.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"

#include <math.h>

static SlTable *new_table(void) {
  static const SlColumn columns[] = {{"name", "Name", SL_COLUMN_TEXT},
                                     {"seconds", "Time", SL_COLUMN_SECONDS}};
  return sl_table_new(NULL, columns, G_N_ELEMENTS(columns));
}

static void add(SlTable *table, const char *name, double seconds) {
  sl_table_add_row(table, NULL);
  sl_table_put_text(table, name);
  sl_table_put_real(table, seconds);
}

static void test_sorting(void) {
  g_autoptr(SlTable) table = new_table();
  add(table, "rank 10", NAN);
  add(table, "rank 2", 1);
  add(table, NULL, 3);
  add(table, "rank 1", 1);
  sl_table_sort(table, "seconds", TRUE);
  test_assert_table(table, "name,seconds\n,3\nrank 2,1\nrank 1,1\nrank 10,\n");
  sl_table_sort(table, "name", FALSE);
  test_assert_table(table, "name\nrank 1\nrank 2\nrank 10\n\n");
}

static void test_tree(void) {
  g_autoptr(SlTable) table = new_table();
  const struct {
    const char *name;
    double seconds;
    guint parent;
  } rows[] = {{"light", 4, SL_NONE}, {"heavy", 9, SL_NONE}, {"a", 1, 1}, {"b", 2, 0}, {"c", 5, 1}};
  for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
    add(table, rows[i].name, rows[i].seconds);
    sl_table_set_parent(table, rows[i].parent);
  }
  sl_table_sort(table, "seconds", TRUE);
  test_assert_table(table, "name\nheavy\nc\na\nlight\nb\n");
  g_assert_cmpuint(sl_table_parent(table, 4), ==, 3);
  g_autofree char *text = sl_table_to_text(table, 3);
  g_assert_cmpstr(text, ==,
                  "Name     Time\n"
                  "heavy  9.00 s\n"
                  "  c    5.00 s\n"
                  "light  4.00 s\n"
                  "… and 2 more rows\n");
}

static void test_awkward_cells(void) {
  g_autoptr(SlTable) table = new_table();
  add(table, "f(a, \"b\")\n", 0.1);
  add(table, "=1+1;@x", -2);
  add(table, "\033[2J\\", NAN);
  add(table, NULL, INFINITY);
  g_autofree char *csv = sl_table_to_csv(table);
  g_assert_cmpstr(csv, ==, "name,seconds\n\"f(a, \"\"b\"\")\n\",0.1\n'=1+1;'@x,-2\n␛[2J\\,\n,inf\n");
  g_autofree char *json = sl_table_to_json(table);
  g_assert_cmpstr(json, ==,
                  "[\n"
                  "  {\"name\": \"f(a, \\\"b\\\")\\u000a\", \"seconds\": 0.1},\n"
                  "  {\"name\": \"=1+1;@x\", \"seconds\": -2},\n"
                  "  {\"name\": \"\\u001b[2J\\\\\", \"seconds\": null},\n"
                  "  {\"name\": null, \"seconds\": null}\n"
                  "]\n");
}

static void test_names_stay_text_in_a_spreadsheet(void) {
  static const char *const cases[][2] = {
      {"=1+1", "'=1+1"},
      {"+x", "'+x"},
      {"-2+3", "'-2+3"},
      {" @SUM(A1)", "' @SUM(A1)"},
      {"\t=1", "'\t'=1"},
      {"＝1", "'＝1"},
      {"main;-f(x)", "main;'-f(x)"},
      {"a;\"=1", "\"a;'\"\"=1\""},
      {"a;=cmd|x)", "a;'=cmd|x)"},
      {"for(i=0;i<n;++i)", "for(i=0;i<n;++i)"},
      {"-1.5e3", "-1.5e3"},
      {"a-b", "a-b"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) cell = g_string_new(NULL);
    sl_csv_append_name(cell, cases[i][0]);
    g_assert_cmpstr(cell->str, ==, cases[i][1]);
  }
}

static void test_people_read_the_names_of_threads(void) {
  static const SlColumn columns[] = {{"on_process", "Process", SL_COLUMN_ID},
                                     {"on_thread", "Thread", SL_COLUMN_ID}};
  g_autoptr(SlTrace) trace = test_open_trace("hybrid");
  g_autoptr(SlTable) table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  const int threads[] = {0, 2, 9};
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++) {
    sl_table_add_row(table, NULL);
    sl_table_put_integer(table, 1);
    sl_table_put_integer(table, threads[i]);
  }
  g_autofree char *text = sl_table_to_text(table, 0), *csv = sl_table_to_csv(table);
  g_assert_cmpstr(text, ==, "Process  Thread\n      1  Master thread\n      1  OMP thread 2\n      1  9\n");
  g_assert_cmpstr(csv, ==, "on_process,on_thread\n1,0\n1,2\n1,9\n");
}

static void test_names_stay_text_in_markdown(void) {
  g_autoptr(SlTable) table = new_table();
  add(table, "a|b\\|", 1);
  add(table, "`x` <b>\n@all", NAN);
  g_autoptr(GString) text = g_string_new(NULL);
  sl_markdown_add_table(text, table, 0);
  g_assert_cmpstr(
      text->str, ==,
      "| Name | Time |\n|---|--:|\n| `a\\|b\\\\|` | 1.00\u00a0s |\n| `` `x` <b>␊@all `` | – |\n\n");
  static const char *const cases[][2] = {
      {"main takes 1.5 s (12.0 %), or 3,000 ms.", "main takes 1.5 s (12.0 %), or 3,000 ms."},
      {"a_b, *c* and [d](e).", "`a_b`, `*c*` and `[d](e)`."},
      {"see @all #1 GH-2 :x: $y$ &amp; www.example.org",
       "see `@all` `#1` `GH-2` `:x`: `$y$` `&amp`; `www.example.org`"},
      {"1. first", "`1.` first"},
      {"    - item", "`-` item"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    sl_markdown_append(g_string_truncate(text, 0), cases[i][0]);
    g_assert_cmpstr(text->str, ==, cases[i][1]);
  }
}

static void test_reals_read_back_the_same(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 2000; i++) {
    double value = ldexp(g_rand_double(random), g_rand_int_range(random, -60, 60));
    g_autoptr(GString) text = g_string_new(NULL);
    sl_append_exact_real(text, value);
    g_assert_cmpfloat(g_ascii_strtod(text->str, NULL), ==, value);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/table/people-read-the-names-of-threads", test_people_read_the_names_of_threads);
  g_test_add_func("/table/sorting", test_sorting);
  g_test_add_func("/table/tree", test_tree);
  g_test_add_func("/table/awkward-cells", test_awkward_cells);
  g_test_add_func("/table/reals-read-back-the-same", test_reals_read_back_the_same);
  g_test_add_func("/table/formulas", test_names_stay_text_in_a_spreadsheet);
  g_test_add_func("/table/markdown", test_names_stay_text_in_markdown);
  return g_test_run();
}

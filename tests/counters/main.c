#include "analysis/formulas/deriving.h"
#include "tests/counters/suites.h"
#include "tests/support/scratch.h"

static void add_readings(GString *definitions, GString *events, const char *row) {
  g_auto(GStrv) words = g_strsplit(row, " ", -1);
  for (GStrv word = words + 2; *word; word++) {
    char *sign = strrchr(*word, '=');
    *sign = '\0';
    g_autofree char *cell = g_strdup_printf(",%s,", *word);
    if (!strstr(definitions->str, cell))
      g_string_append_printf(definitions, "define_counter,,,,%s,,mode: 'accumulated'\n", *word);
    g_string_append_printf(events, "counter,%s,%s,,%s,%s,\n", words[0], words[1], *word, sign + 1);
  }
}

SlTrace *test_counted_trace(const char *rows, const char *formulas) {
  g_autoptr(GString) text = g_string_new("event_type,process,start (s),end (s),name,value,attributes,peer\n");
  g_autoptr(GString) events = g_string_new(NULL);
  g_auto(GStrv) lines = g_strsplit_set(rows, ";\n", -1);
  for (GStrv line = lines; *line; line++)
    if (*g_strstrip(*line) == '@')
      add_readings(text, events, *line + 1);
    else if (**line)
      g_string_append_printf(g_str_has_prefix(*line, "define_") ? text : events, "%s\n", *line);
  g_string_append(text, events->str);
  g_autofree char *path = g_build_filename(test_scratch(), "run.csv", NULL);
  g_assert_true(g_file_set_contents_full(path, text->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  g_autoptr(SlTrace) recorded = test_open_trace(path);
  g_autoptr(GError) error = NULL;
  SlTrace *trace = sl_trace_derive_counters(recorded, formulas, &error);
  g_assert_no_error(error);
  return trace;
}

SlTrace *test_one_call(const char *readings) {
  g_autoptr(GRegex) values = g_regex_new("=[0-9e]+( |$)", 0, 0, NULL);
  g_autofree char *zeros = g_regex_replace(values, readings, -1, 0, "=0\\1", 0, NULL),
                  *rows = g_strdup_printf("call,0,0,1,solve; @0 0 %s; @0 1 %s", zeros, readings);
  return test_counted_trace(rows, NULL);
}

SlTrace *test_made_up_example(void) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", "examples", "made-up-counters", NULL);
  g_autoptr(SlTrace) recorded = test_open_trace(path);
  test_assert_problems(recorded, "");
  return sl_trace_derive_counters(recorded, NULL, NULL);
}

void test_assert_refusal(const SlTrace *trace, const char *command, const char *part) {
  g_autoptr(GError) error = NULL;
  g_assert_null(test_try_view_table(trace, command, &error));
  if (!strstr(error->message, part))
    g_error("“%s” does not say “%s”.", error->message, part);
}

gboolean test_has_note(const SlTrace *trace, const char *command, const char *part) {
  g_autoptr(SlTable) table = test_view_table(trace, command);
  g_autofree char *notes = g_strjoinv("\n", (GStrv)sl_table_notes(table));
  return strstr(notes, part) != NULL;
}

void test_assert_query(const SlTrace *trace, const char *sql, const char *expected) {
  g_autofree char *quoted = g_shell_quote(sql), *command = g_strconcat("query --sql ", quoted, NULL);
  test_assert_view(trace, command, expected);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  test_add_formulas();
  test_add_cycles();
  test_add_energy();
  return g_test_run();
}

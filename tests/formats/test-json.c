/* JSON as programs really write it. */
#include "importers/text/json.h"
#include "tests/formats/inputs.h"

/* All of a file in the spelling of sl_json_append_value(), and its problems as "name:count". */
static char *read_back(const char *text) {
  g_autofree char *path = test_save("read.json", text);
  g_autoptr(SlProblems) problems = sl_problems_new();
  SlJson *json = sl_json_open(path, NULL, problems, NULL);
  GString *result = g_string_new(NULL);
  for (SlJsonToken token; sl_json_next(json, &token);)
    sl_json_append_value(json, &token, result);
  g_assert_true(sl_json_close(json, NULL));
  for (guint i = 0; i < sl_problems_length(problems); i++)
    g_string_append_printf(result, " %s:%u", sl_problems_at(problems, i)->kind.name,
                           (guint)sl_problems_at(problems, i)->count);
  return g_string_free(result, FALSE);
}

#define ONCE " json_repaired:1"

/* Quotes are written as apostrophes. */
static const char *const cases[][2] = {
    {"{'a':'x\\n\\u00e9\\ud83d\\ude00\\\\','b':null,'c':[1,-2e3,true,],}",
     "{'a': 'x\né😀\\', 'c': [1, -2e3, true]}"},
    {"{'a':'{\\'k\\': \\'v\\', \\'l\\': [\\'w\\']}','b':1}", "{'a': '{'k': 'v', 'l': ['w']}', 'b': 1}"},
    {"[NaN,-Infinity,inf,-nan]", "[NaN, -Infinity, inf, -nan] json_repaired:4"},
    {"{'a':'C:\\new\\lib\\train.py','b':1}", "{'a': 'C:\\new\\lib\\train.py', 'b': 1}" ONCE},
    {"{'a':'C:\\users\\', 'b':1}", "{'a': 'C:\\users\\', 'b': 1}" ONCE},
    {"{'a':'f('x', 'y')','b':1}", "{'a': 'f('x', 'y')', 'b': 1}" ONCE},
    {"{'a':''x'','b':['say 'hi' now']}", "{'a': ''x'', 'b': ['say 'hi' now']} json_repaired:2"},
    {"{'a':'x\ty\nz\x01','b':1}", "{'a': 'x\ty\nz\x01', 'b': 1}" ONCE},
    {"{'a': , 'b':1}", "{'b': 1}" ONCE},
    {"{'a':'x' 'b':1}", "{'a': 'x', 'b': 1}"},
    {"[{'a':1}},{'b':2}]", "[{'a': 1}, {'b': 2}]" ONCE},
    {"[{'a':[1,2},{'b':2}]", "[{'a': [1, 2]}, {'b': 2}]" ONCE},
    {"[{'a':{'b':1,\n{'c':2}]", "[{'a': {'b': 1}}, {'c': 2}]" ONCE},
    {"[{'a':'cu\n{'c':2}]", "[{'a': 'cu'}, {'c': 2}] json_repaired:2"},
    {"[{'a':'f({'k': 'v', 'l': {'m': 1}})','b':1}]", "[{'a': 'f({'k': 'v', 'l': {'m': 1}})', 'b': 1}]" ONCE},
    {"[{'a':'x','k':1}','b':'y'},{'c':'z'}]", "[{'a': 'x', 'k': 1}, {'c': 'z'}]" ONCE},
    {"[{'a':{'b':'x','k':1}'},'d':'y'},{'c':'z'}]", "[{'a': {'b': 'x', 'k': 1}}, {'c': 'z'}]" ONCE},
    {"[{'a':'x', }','b':1},{'c':'z','d':2}]", "[{'a': 'x'}, {'c': 'z', 'd': 2}]" ONCE},
    {"[{'a':1},", "[{'a': 1}]"},
    {"[{'a':1},{'a':'x", "[{'a': 1}, {}] file_cut_short:1"},
};

/* Wherever a chunk of the reader ends, the result is the same. */
static void test_repairs(void) {
  enum { CHUNK_SIZE = 128 << 10 };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
    g_autofree char *expected = g_strdelimit(g_strdup(cases[i][1]), "'", '"');
    for (gsize cut = 0; cut <= strlen(text); cut++) {
      g_autofree char *padded = g_strdup_printf("%*s%s", (int)(CHUNK_SIZE - cut), "", text);
      g_autofree char *actual = read_back(padded);
      g_assert_cmpstr(actual, ==, expected);
    }
  }
}

static void append_random_string(GRand *random, GString *written, GString *meant) {
  static const char letters[] = "\"\\\n,:{}[] a";
  g_string_append_c(written, '"');
  g_string_append_c(meant, '"');
  for (gint32 left = g_rand_int_range(random, 0, 8); left > 0; left--) {
    char letter = letters[g_rand_int_range(random, 0, sizeof letters - 1)];
    g_string_append(written, strchr("\"\\\n", letter) ? "\\" : "");
    g_string_append_c(written, letter == '\n' ? 'n' : letter);
    g_string_append_c(meant, letter);
  }
  g_string_append_c(written, '"');
  g_string_append_c(meant, '"');
}

static void test_valid_is_never_repaired(void) {
  enum { N_RECORDS = 50000 };
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) written = g_string_new(NULL), meant = g_string_new(NULL);
  for (guint i = 0; i < N_RECORDS; i++) {
    for (const char *part = i ? ", {s: s, s: [s, s], s: {s: s}}" : "[{s: s}"; *part; part++) {
      if (*part == 's') {
        append_random_string(random, written, meant);
        continue;
      }
      g_string_append_c(meant, *part);
      if (*part != ' ' || g_rand_boolean(random))
        g_string_append_c(written, *part == ' ' && g_rand_boolean(random) ? '\n' : *part);
    }
  }
  g_string_append_c(written, ']');
  g_autofree char *actual = read_back(written->str);
  g_assert_true(g_str_equal(actual, g_string_append_c(meant, ']')->str));
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/json/repairs", test_repairs);
  g_test_add_func("/json/valid-is-never-repaired", test_valid_is_never_repaired);
  return g_test_run();
}

/* From C source to blamed variables: recordings against the programs' own timers, and single samples in small
 * programs against what their source says. */
#include "importers/open.h"
#include "tests/variables/planted.h"

#include <math.h>

/* Runs in the scratch folder. Returns what it said on failing, or NULL. */
G_GNUC_PRINTF(1, 2) static char *try_command(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments), *complaint = NULL;
  va_end(arguments);
  int status = 0;
  g_assert_true(g_spawn_sync(test_scratch(), (char *[]){"/bin/sh", "-c", line, NULL}, NULL, G_SPAWN_DEFAULT,
                             NULL, NULL, NULL, &complaint, &status, NULL));
  return g_spawn_check_wait_status(status, NULL) ? NULL : g_steal_pointer(&complaint);
}

#define RUN(...) g_assert_cmpstr(try_command(__VA_ARGS__), ==, NULL)

static char *in_scratch(const char *name) {
  return g_build_filename(test_scratch(), name, NULL);
}

static void plant(const char *name, const char *text) {
  g_autofree char *path = in_scratch(name);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static SlTable *rank_variables(const char *samples) {
  g_autofree char *table = in_scratch("table.csv");
  g_autoptr(GError) error = NULL;
  g_autoptr(SlTrace) trace = sl_open_trace((const char *[]){samples, table, NULL},
                                           &(SlOpenSettings){.skips_cache = TRUE}, NULL, &error);
  g_assert_no_error(error);
  return test_view_table(trace, "variables");
}

static const char *name_in(const SlTable *table, guint row) {
  return sl_table_cell(table, row, sl_table_find_column(table, "variable")).text;
}

static double blame_of(const SlTable *table, const char *variable) {
  for (guint row = 0; row < sl_table_n_rows(table); row++)
    if (g_str_equal(name_in(table, row), variable))
      return test_table_number(table, row, "blame");
  return 0;
}

static void assert_timed_shares(const char *recording, const char *options_and_sources) {
  g_autofree char *folder = test_trace_path("blame"), *timed = NULL;
  g_autofree char *samples = g_strdup_printf("%s/%s.txt.gz", folder, recording);
  g_autofree char *shares = g_strdup_printf("%s/%s-shares.csv", folder, recording);
  RUN("rm -f *.bc; cp '%s'/*.[ch] . && $CLANG -g -c %s && $BLAME *.bc -o table.csv", folder,
      options_and_sources);
  g_autoptr(SlTable) table = rank_variables(samples);
  g_assert_true(g_file_get_contents(shares, &timed, NULL, NULL));
  g_auto(GStrv) cells = g_strsplit_set(g_strchomp(timed), ",\n", -1);
  g_assert_cmpuint(g_strv_length(cells), ==, 8);
  for (char **cell = cells + 2; *cell; cell += 2) {
    g_test_message("%s: %s has %.3f, and %s by the timers", recording, *cell, blame_of(table, *cell),
                   cell[1]);
    g_assert_cmpfloat_with_epsilon(blame_of(table, *cell), g_ascii_strtod(cell[1], NULL), 0.05);
  }
  g_assert_cmpfloat(blame_of(table, "unknown"), <, 0.05);
  g_assert_null(sl_table_notes(table)[1]);
}

static void test_recorded_shares(void) {
  assert_timed_shares("direct", "-O2 -save-temps direct.c");
  assert_timed_shares("temporaries", "-O2 -save-temps temporaries.c");
  assert_timed_shares("callees", "-O2 -save-temps callees.c relax.c");
  assert_timed_shares("callees-plain", "-emit-llvm callees.c relax.c");
}

/* `stack` has the lines of one sample from the inside out. 0 is a library's. */
static void plant_sample(const char *stack) {
  g_autoptr(GString) text = g_string_new("p 1/1 1.000000: 1000 cpu-clock: \n");
  g_auto(GStrv) lines = g_strsplit(stack, " ", -1);
  for (char **line = lines; *line; line++)
    g_string_append_printf(text, "\t 1%s f%s+0x1 (p)\n  %s:%s\n", *line, *line, **line == '0' ? "??" : "p.c",
                           *line);
  plant("samples.txt", g_string_append_c(text, '\n')->str);
}

static SlTable *blame_sample(const char *stack) {
  plant_sample(stack);
  g_autofree char *samples = in_scratch("samples.txt");
  return rank_variables(samples);
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

typedef struct {
  const char *name, *source;
  const char *samples[8]; /* "STACK: VARIABLES", the variables in alphabetical order. */
} Case;

static const Case cases[] = {
    {"data",
     "double a[9], b[9], c[9];\n"
     "void f(void) {\n"
     "  int i;\n"
     "  for (i = 0; i < 9; i++)\n"
     "    a[i] = i;\n"
     "  for (i = 0; i < 9; i++) {\n"
     "    double t = a[i] * 2;\n"
     "    b[i] = t;\n"
     "    t = i * 3;\n"
     "    c[i] = t; } }\n",
     {"4: a b", "5: a b", "6: b c", "7: b", "9: c"}},
    {"control",
     "#include <assert.h>\n"
     "int a, b, c, n;\n"
     "void f(int x) {\n"
     "  int odd = x % 2;\n"
     "  assert(x * x < 99);\n"
     "  if (odd)\n"
     "    a = 1;\n"
     "  b = 2;\n"
     "  while (n < x)\n"
     "    n += 3;\n"
     "  switch (x / 7) { case 1:\n"
     "    c = 4; } }\n",
     {"4: a", "5: unknown", "8: b", "9: n", "11: c"}},
    {"calls",
     "double a[9], b[9], c, d;\n"
     "void fill(double *to, double x) {\n"
     "  to[0] = x; }\n"
     "double twice(double x) {\n"
     "  return 2 * x; }\n"
     "void f(double x) {\n"
     "  double y = x * x;\n"
     "  fill(a, y);\n"
     "  fill(b, 1);\n"
     "  c = twice(b[0]);\n"
     "  d = twice(3); }\n",
     {"3 8: a", "3 9: b c", "7: a", "5 10: c", "5 11: d", "3: a b c"}},
    {"fields",
     "struct cell { double mass, speed; };\n"
     "struct mesh { struct cell *cells; int count; } mesh;\n"
     "void weigh(struct cell *cell) {\n"
     "  cell->mass = 1; }\n"
     "void f(int i) {\n"
     "  weigh(&mesh.cells[i]);\n"
     "  mesh.cells[i].speed = 2;\n"
     "  mesh.count = 3;\n"
     "}\n",
     {"4 6: mesh mesh.cells mesh.cells.mass", "7: mesh mesh.cells mesh.cells.speed", "8: mesh mesh.count"}},
    {"pointers",
     "#include <stdlib.h>\n"
     "double a[9], b[9];\n"
     "static double *make(void) {\n"
     "  double *made = malloc(72);\n"
     "  made[0] = 1;\n"
     "  return made; }\n"
     "int main(int argc, char **argv) {\n"
     "  double *p = a, *heap = make();\n"
     "  p[1] = 1;\n"
     "  p = b;\n"
     "  p[1] = 2;\n"
     "  heap[1] = 3;\n"
     "}\n",
     {"9: a", "11: b", "12: heap", "5 8: heap"}},
    {"libraries",
     "#include <math.h>\n"
     "#include <string.h>\n"
     "double a[99], b[99], c[99];\n"
     "void f(double x) {\n"
     "  a[0] = sin(x);\n"
     "  memcpy(b, a, sizeof b);\n"
     "  memset(c, 0, sizeof c);\n"
     "}\n",
     {"0 5: a b", "0 6: b", "0 7: c", "0 0 2: unknown"}},
    {"recursion-and-function-pointers",
     "int a[9], b[9];\n"
     "void down(int *to, int n) {\n"
     "  to[n] = n;\n"
     "  if (n) down(to, n - 1); }\n"
     "void (*chosen)(int *, int) = down;\n"
     "void f(void) {\n"
     "  down(a, 8);\n"
     "  chosen(b, 8); }\n",
     {"3 4 4 7: a", "3 4 8: b"}},
    {"calls-that-can-be-made",
     "int a[9], b[9], c[9];\n"
     "void fill(int *to) {\n"
     "  to[0] = 1; }\n"
     "void unused(void) { fill(c); }\n"
     "void used(void) { fill(b); }\n"
     "int main(void) {\n"
     "  fill(a);\n"
     "  used(); }\n",
     {"3: a b", "3 4: c", "3 8: b"}},
    {"threads",
     "#include <pthread.h>\n"
     "double a[99], b[99];\n"
     "void *work(void *to) {\n"
     "  ((double *)to)[0] = 1;\n"
     "  return 0; }\n"
     "void f(pthread_t *thread) {\n"
     "  pthread_create(thread, 0, work, a);\n"
     "  double *shared = b;\n"
     "#pragma omp parallel for\n"
     "  for (int i = 0; i < 99; i++)\n"
     "    shared[i] = i;\n"
     "}\n",
     {"4 0: a", "11 9 0: b f::shared"}},
};

static void test_case(gconstpointer data) {
  const Case *tested = data;
  plant("p.c", tested->source);
  RUN("$CLANG -g -fopenmp -c -emit-llvm p.c && $BLAME p.bc >table.csv");
  for (const char *const *sample = tested->samples; *sample; sample++) {
    g_autofree char *stack = g_strndup(*sample, strcspn(*sample, ":"));
    g_autoptr(SlTable) table = blame_sample(stack);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint row = 0; row < sl_table_n_rows(table); row++)
      if (test_table_number(table, row, "blame") > 0)
        g_ptr_array_add(names, (gpointer)name_in(table, row));
    g_ptr_array_sort(names, compare_names);
    g_autofree char *joined = g_strjoinv(" ", (GStrv)names->pdata),
                    *found = g_strjoin(": ", stack, joined, NULL);
    if (!g_str_equal(found, *sample))
      g_test_fail_printf("“%s” in place of “%s”", found, *sample);
  }
}

static void test_a_sample_without_its_call_is_doubted(void) {
  plant("p.c", cases[2].source);
  RUN("$CLANG -g -c -emit-llvm p.c && $BLAME p.bc >table.csv");
  g_autoptr(SlTable) placed = blame_sample("3 8"), unplaced = blame_sample("3");
  g_assert_null(sl_table_notes(placed)[1]);
  test_assert_contains(sl_table_notes(unplaced)[1], "do not tell which call");
}

static void test_samples_attached_to_calls(void) {
  plant("p.c", cases[2].source);
  RUN("$CLANG -g -c -emit-llvm p.c");
  plant_sample("0 3 8");
  plant("calls.csv", "name,start (s),end (s),process\nf,0,2,0\n");
  g_autofree char *blamed = test_cli_output("query '%1$s/calls.csv' --attach '%1$s/samples.txt' --attach "
                                            "'%1$s/p.bc' --attach-origin clock --format csv "
                                            "'SELECT variable, blame FROM variables WHERE blame > 0'",
                                            test_scratch());
  g_assert_cmpstr(blamed, ==, "variable,blame\na,1\n");
}

/* Each function of a ring writes a field and calls the next. */
static void test_fields_are_merged_in_large_cycles(void) {
  static const struct {
    int n_functions;
    double blame_of_field;
  } rings[] = {{32, 1}, {33, 0}};
  for (gsize r = 0; r < G_N_ELEMENTS(rings); r++) {
    g_autoptr(GString) source = g_string_new("struct state { int top; } state; void f0(struct state *); ");
    g_string_append(source, "int main(void) { f0(&state); }\n");
    for (int i = 0, count = rings[r].n_functions; i < count; i++)
      g_string_append_printf(
          source, "void f%2$d(struct state *); void f%1$d(struct state *s) { s->top++; f%2$d(s); }\n", i,
          (i + 1) % count);
    plant("p.c", source->str);
    RUN("$CLANG -g -c -emit-llvm p.c && $BLAME p.bc >table.csv");
    g_autoptr(SlTable) table = blame_sample("2 1");
    g_assert_cmpfloat(blame_of(table, "state"), ==, 1);
    g_assert_cmpfloat(blame_of(table, "state.top"), ==, rings[r].blame_of_field);
  }
}

static void test_bitcode_opens_like_its_table(void) {
  g_autofree char *example = g_test_build_filename(G_TEST_DIST, "data", "examples", "pond", NULL);
  RUN("cp '%s/pond.c' . && $CLANG -g -O2 -save-temps -c pond.c", example);
  g_autofree char *shipped = test_cli_output("variables '%s' --format csv", example);
  g_autofree char *derived =
      test_cli_output("variables '%s/pond.txt.gz' '%s/pond.bc' --format csv", example, test_scratch());
  g_assert_cmpstr(derived, ==, shipped);
  /* The source blurs depth six times a step, picture three times and height once. */
  g_autofree char *order = test_cli_output(
      "query '%s' --format csv \"SELECT variable FROM variables WHERE variable IN ('depth', 'picture', "
      "'pond.height') ORDER BY direct_samples DESC\"",
      example);
  g_assert_cmpstr(order, ==, "variable\ndepth\npicture\npond.height\n");
}

static void test_refusals(void) {
  static const char *const refusals[][2] = {
      {"$BLAME", "Give the bitcode"},
      {"$BLAME p.c", "no LLVM bitcode"},
      {"$BLAME missing.bc", "missing.bc"},
      {"$CLANG -c -emit-llvm p.c && $BLAME p.bc", "Compile it again with -g"},
      {"$CLANG -g -O2 -c -emit-llvm p.c && $BLAME p.bc", "is optimised"},
      {"$CLANG -g -c -emit-llvm p.c && $BLAME p.bc p.bc", "Give the files of one program"},
      {"head -c 900 p.bc >cut.bc && $BLAME cut.bc", "is damaged"},
      {"$BLAME p.bc -o p.bc", "is bitcode"},
  };
  plant("p.c", cases[2].source);
  for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_autofree char *complaint = try_command("%s", refusals[i][0]);
    test_assert_contains(complaint ? complaint : "", refusals[i][1]);
  }
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/blame/recorded-shares", test_recorded_shares);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/blame/through-", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/blame/a-sample-without-its-call-is-doubted", test_a_sample_without_its_call_is_doubted);
  g_test_add_func("/blame/samples-attached-to-calls", test_samples_attached_to_calls);
  g_test_add_func("/blame/fields-are-merged-in-large-cycles", test_fields_are_merged_in_large_cycles);
  g_test_add_func("/blame/bitcode-opens-like-its-table", test_bitcode_opens_like_its_table);
  g_test_add_func("/blame/refusals", test_refusals);
  return g_test_run();
}

/* Seeded mutations of each parser's samples, and what libFuzzer has found. */
#include "tests/fuzz/targets.h"
#include "tests/support/archives.h"
#include "tests/support/scratch.h"
#include "tests/support/traces.h"

enum { MUTANTS_OF_A_SEED = 60, MOST_EDITS = 3, LONGEST_PIECE = 60 };

static void mutate(GString *text, GRand *random) {
  static const char *const words[] = {",",
                                      ":",
                                      "\n",
                                      "\"",
                                      "-",
                                      "0",
                                      "1",
                                      ".",
                                      "e9",
                                      "{",
                                      "]",
                                      "\xff",
                                      "4294967295",
                                      "4611686018427387903",
                                      "18446744073709551615"};
  gssize at = g_rand_int_range(random, 0, (gint32)text->len + 1);
  gssize wanted = g_rand_int_range(random, 1, LONGEST_PIECE), length = MIN(wanted, (gssize)text->len - at);
  g_autofree char *piece = g_strndup(text->str + at, (gsize)length);
  switch (g_rand_int_range(random, 0, 4)) {
  case 0:
    g_string_erase(text, at, length);
    break;
  case 1:
    g_string_insert(text, g_rand_int_range(random, 0, (gint32)text->len + 1), piece);
    break;
  default:
    g_string_erase(text, at, (gssize)strspn(text->str + at, "0123456789"));
    g_string_insert(text, at, words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);
  }
}

/* In a file of pointers, an edit that moves bytes breaks everything at once. */
static void overwrite(GString *bytes, GRand *random) {
  gsize last = bytes->len - 8, at = (gsize)g_rand_int_range(random, 0, (gint32)last);
  if (g_rand_boolean(random))
    bytes->str[at] = (char)(g_rand_boolean(random) ? g_rand_int(random) : 0xff);
  else
    memmove(bytes->str + at / 8 * 8, bytes->str + (gsize)g_rand_int_range(random, 0, (gint32)last) / 8 * 8,
            8);
}

static void run_findings(const FuzzTarget *target, const char *traces) {
  g_autofree char *path = g_build_filename(traces, "findings", target->name, NULL);
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autoptr(GBytes) bytes = test_read_file(path, name);
    fuzz_run(target, test_scratch(), g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  }
}

static void test_target(gconstpointer data) {
  const FuzzTarget *target = data;
  g_autofree char *traces = test_trace_path("");
  g_auto(GStrv) seeds = g_strsplit(target->seeds, " ", -1);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  fuzz_prepare(target, traces, test_scratch());
  run_findings(target, traces);
  for (char **name = seeds; *name; name++) {
    g_autoptr(GBytes) seed = test_read_file(traces, *name);
    g_assert_true(fuzz_run(target, test_scratch(), g_bytes_get_data(seed, NULL), g_bytes_get_size(seed)));
    guint n_opened = 0;
    for (guint i = 0; i < (g_test_thorough() ? 20 * MUTANTS_OF_A_SEED : MUTANTS_OF_A_SEED); i++) {
      g_autoptr(GString) text =
          g_string_new_len(g_bytes_get_data(seed, NULL), (gssize)g_bytes_get_size(seed));
      for (guint edit = 0; edit <= i % MOST_EDITS; edit++)
        (g_str_has_suffix(target->file, ".db") ? overwrite : mutate)(text, random);
      n_opened += fuzz_run(target, test_scratch(), (guint8 *)text->str, text->len) != FALSE;
    }
    g_assert_cmpuint(n_opened, >, 0);
  }
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
    g_autofree char *name = g_strconcat("/mutations/", target->name, NULL);
    g_test_add_data_func(name, target, test_target);
  }
  return g_test_run();
}

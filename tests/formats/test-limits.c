/* Past a limit the refusal is clear, and below it the cost is linear. Both hold under a cap on memory and on
 * processor time, which a quadratic cost would break many times over. */
#include "importers/text/input.h"
#include "store/unordered/unordered.h"
#include "tests/formats/inputs.h"

#include <sys/resource.h>
#include <sys/wait.h>

#define HEADER "thread,name,start (ns),end (ns)\n"

static void cap(gpointer none) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  enum { SECONDS = 120 }; /* The sanitizer reserves terabytes, so memory has no cap there. */
#else
  enum { SECONDS = 20, BYTES = 768 << 20 };
  setrlimit(RLIMIT_DATA, &(struct rlimit){BYTES, BYTES});
#endif
  setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS, SECONDS});
}

/* `refusal` is NULL where the file must open. */
static void assert_capped(const char *command, const char *path, const char *refusal) {
  g_autofree char *program = g_test_build_filename(G_TEST_BUILT, "app", "cli", "slackline-cli", NULL);
  const char *words[] = {program, command, "--no-cache", path, NULL};
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "SLACKLINE_THREADS", "2", TRUE);
  g_autofree char *message = NULL;
  int status;
  g_assert_true(g_spawn_sync(NULL, (char **)words, environment, G_SPAWN_STDOUT_TO_DEV_NULL, cap, NULL, NULL,
                             &message, &status, NULL));
  if (!WIFEXITED(status) || WEXITSTATUS(status) != (refusal != NULL))
    g_error("%s ended with %#x: %s", path, (guint)status, message);
  if (refusal)
    test_assert_contains(message, refusal);
}

static void assert_text(const char *name, const GString *text, const char *refusal) {
  g_autofree char *path = test_save(name, text->str);
  assert_capped("info", path, refusal);
}

static GString *repeated(const char *before, char filling, gsize count, const char *after) {
  g_autofree char *middle = g_strnfill(count, filling);
  return g_string_append(g_string_append(g_string_new(before), middle), after);
}

static void test_names_and_lines(void) {
  g_autoptr(GString) longest = repeated(HEADER "0,", 'f', SL_LONGEST_NAME, ",0,1\n");
  assert_text("name.csv", longest, NULL);
  g_autoptr(GString) name = repeated(HEADER "0,", 'f', SL_LONGEST_NAME + 1, ",0,1\n");
  assert_text("name.csv", name, "a name is longer than the limit of 1 MiB");
  g_autoptr(GString) line = repeated(HEADER "0,f,0,1\n", 'f', SL_LONGEST_LINE + 1, "\n");
  assert_text("line.csv", line, "line 3: the line is longer than the limit of 16 MiB");
  g_autoptr(GString) value = repeated("[{\"name\":\"", 'f', SL_LONGEST_LINE + (2 << 20), "\"}]");
  assert_text("value.json", value, "a value longer than the limit of 16 MiB");
  g_autoptr(GString) columns = repeated("name,start (s),end (s)", ',', 5000, "last\n");
  assert_text("columns.csv", columns, "the limit of 4096 columns");
  g_autoptr(GString) nesting = repeated("{\"traceEvents\":", '[', 100000, "");
  assert_text("nesting.json", nesting, "the limit of 128 levels");
}

static GString *calls(guint count, gboolean are_nested) {
  GString *text = g_string_new(HEADER);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(text, "0,f,%u,%u\n", i, are_nested ? 2 * count - i : count + i);
  return text;
}

static void test_depth_and_lanes(void) {
  g_autoptr(GString) deepest = calls(SL_MOST_CALL_DEPTH, TRUE);
  assert_text("depth.csv", deepest, NULL);
  g_autoptr(GString) deeper = calls(20 * SL_MOST_CALL_DEPTH, TRUE);
  assert_text("depth.csv", deeper, "10000");
  g_autoptr(GString) widest = calls(SL_MOST_LANES, FALSE);
  assert_text("lanes.csv", widest, NULL);
  g_autoptr(GString) wider = calls(100 * SL_MOST_LANES, FALSE);
  assert_text("lanes.csv", wider, "than the limit of 1024");
}

static void test_locations(void) {
  g_autoptr(GString) declared = g_string_new("#Paraver (1/1/24 at 1:00):5_ns:1(1):1:1(4000000000:1)\n");
  assert_text("threads.prv", declared, "the limit of 1048576 threads");
  g_autoptr(GString) members = g_string_new("event_type,time (s),name,communicator,attributes\n");
  for (guint i = 0; i < 100; i++)
    g_string_append_printf(members, "define_communicator,,,0,members: 0-1000000\n");
  assert_text("members.csv", members, "members in all");
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  g_autoptr(GString) threads = g_string_new(HEADER);
  for (guint i = 0; i <= SL_MOST_LOCATIONS; i++)
    g_string_append_printf(threads, "%u,f,0,1\n", i);
  assert_text("threads.csv", threads, "the limit of 1048576 threads");
#endif
}

static void test_expansion(void) {
  enum { PIECE = 4 << 20, N_PIECES = 1000 };
  g_autoptr(GString) blanks = repeated(HEADER, ' ', PIECE, "\n");
  g_autofree char *path = test_save_gzip("bomb.csv.gz", blanks->str, blanks->len), *piece = NULL;
  gsize size;
  g_assert_true(g_file_get_contents(path, &piece, &size, NULL));
  g_autoptr(GString) bomb = g_string_new(NULL);
  for (guint i = 0; i < N_PIECES; i++)
    g_string_append_len(bomb, piece, (gssize)size);
  g_assert_true(g_file_set_contents(path, bomb->str, (gssize)bomb->len, NULL));
  assert_capped("info", path, "expands to more than 200 times its size");
}

static void test_linear_cost(void) {
  enum { COUNT = 100000 };
  g_autoptr(GString) reversed = g_string_new(HEADER);
  g_autoptr(GString) one_tick = g_string_new("event_type,process,time (ns),name,peer,bytes\n");
  g_autoptr(GString) quotes = g_string_new(HEADER "0,f,0,1\n");
  for (guint i = COUNT; i > 0; i--) {
    g_string_append_printf(reversed, "%u,f%u,%u,%u\n", i % 1000, i, i, i + 1);
    g_string_append_printf(one_tick, "enter,0,5,f%u,,\nsend,0,5,,0,8\nleave,0,5,f%u,,\n", i, i);
    g_string_append(quotes, "0,\"f,0,1\n");
  }
  assert_text("reversed.csv", reversed, NULL);
  assert_text("quotes.csv", quotes, NULL);
  g_autofree char *path = test_save("one-tick.csv", one_tick->str);
  assert_capped("convert", path, NULL);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/limits/names-and-lines", test_names_and_lines);
  g_test_add_func("/limits/depth-and-lanes", test_depth_and_lanes);
  g_test_add_func("/limits/locations", test_locations);
  g_test_add_func("/limits/expansion", test_expansion);
  g_test_add_func("/limits/linear-cost", test_linear_cost);
  return g_test_run();
}

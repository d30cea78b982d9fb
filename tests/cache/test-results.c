/* What is kept with the cache must equal what is computed afresh, and serve only the question it answered. */
#include "core/listing.h"
#include "store/cache/cache.h"
#include "tests/support/archives.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"

#include <glib/gstdio.h>

static GPtrArray *list_cache(void) {
  g_autofree char *folder = sl_cache_folder();
  return sl_files_ending_in(folder, "");
}

/* A file that is written again gets another inode, as its draft lies beside the old one. */
static char *list_inodes(void) {
  g_autoptr(GPtrArray) files = list_cache();
  GString *inodes = g_string_new(NULL);
  GStatBuf status;
  for (guint i = 0; i < files->len; i++)
    if (g_stat(files->pdata[i], &status) == 0)
      g_string_append_printf(inodes, "%" G_GUINT64_FORMAT " ", (guint64)status.st_ino);
  return g_string_free(inodes, FALSE);
}

static void assert_as_without_cache(const char *command) {
  g_autoptr(TestRun) kept = test_run_cli("%s", command), fresh = test_run_cli("%s --no-cache", command);
  if (fresh->status != 0)
    g_error("%s: %s", command, fresh->err);
  g_assert_cmpstr(kept->out, ==, fresh->out);
  g_assert_cmpstr(kept->err, ==, fresh->err);
}

static void test_second_answer_is_the_first(void) {
  static const char *const commands[] = {"diagnose hybrid", "diagnose pipeline --by rule --format csv",
                                         "diagnose small/cut-short --format json",
                                         "causes patterns --format csv"};
  test_scratch();
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    guint64 size = sl_cache_size();
    g_free(test_cli_output("%s", commands[i]));
    g_assert_cmpuint(sl_cache_size(), >, size);
    g_autofree char *before = list_inodes();
    assert_as_without_cache(commands[i]);
    g_autofree char *after = list_inodes();
    g_assert_cmpstr(after, ==, before);
  }
}

static void test_other_question_is_answered_afresh(void) {
  static const char rule[] =
      "[Rule]\nVersion=1\nName=late_sender\nTitle=Mine\nNeeds=profile\nExplanation=Mine.\nAdvice=None.\n"
      "[Query]\nSELECT 1.0 AS severity_s\n";
  test_write_file(test_scratch(), "mine.rule", rule, strlen(rule));
  g_autofree char *own_rule = g_strdup_printf("--rules '%s/mine.rule'", test_scratch());
  const char *const variants[] = {
      "",       "--replays 0",     "--to 0.5s",       "--load-to 0.5s",      "--hide 'MPI_*'",
      own_rule, "--repair-clocks", "--processes 1-3", "--load-processes 1-3"};
  for (gsize i = 0; i < G_N_ELEMENTS(variants); i++) {
    g_autofree char *command = g_strconcat("diagnose pipeline ", variants[i], NULL);
    assert_as_without_cache(command);
  }
}

static void test_damaged_result_is_computed_again(void) {
  test_scratch();
  g_free(test_cli_output("diagnose patterns"));
  g_autoptr(GPtrArray) files = list_cache();
  g_assert_cmpuint(files->len, >=, 5);
  for (guint i = 0; i < files->len; i++) {
    g_autoptr(GBytes) sound = test_read_file(files->pdata[i], NULL);
    gsize size = g_bytes_get_size(sound);
    g_autofree guint8 *damaged = g_memdup2(g_bytes_get_data(sound, NULL), size);
    memset(damaged + size / 4, 0x55, size / 8);
    test_write_file(files->pdata[i], NULL, damaged, size);
  }
  assert_as_without_cache("diagnose patterns");
}

static void test_scratch_in_a_file_gives_the_same(void) {
  test_scratch();
  g_autofree char *on_heap = test_cli_output("diagnose hybrid --no-cache");
  g_setenv("SLACKLINE_SCRATCH_MIB", "0", TRUE);
  g_autofree char *in_file = test_cli_output("diagnose hybrid");
  g_unsetenv("SLACKLINE_SCRATCH_MIB");
  g_assert_cmpstr(in_file, ==, on_heap);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/results/second-answer-is-the-first", test_second_answer_is_the_first);
  g_test_add_func("/results/other-question-is-answered-afresh", test_other_question_is_answered_afresh);
  g_test_add_func("/results/damaged-result-is-computed-again", test_damaged_result_is_computed_again);
  g_test_add_func("/results/scratch-in-a-file-gives-the-same", test_scratch_in_a_file_gives_the_same);
  return g_test_run();
}

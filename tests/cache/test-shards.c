/* Runs slackline-index under mpirun, and holds its index against an import on one machine. */
#include "core/listing.h"
#include "importers/open.h"
#include "store/cache/cache.h"
#include "table/json.h"
#include "tests/support/archives.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

/* Each rank's shell runs `prelude` first. */
static TestRun *run_ranks(guint n_ranks, const char *prelude, const char *archive, const char *output) {
  g_autofree char *program = g_test_build_filename(G_TEST_BUILT, "app", "index", "slackline-index", NULL),
                  *count = g_strdup_printf("%u", n_ranks), *source = test_trace_path(archive),
                  *script = g_strconcat(prelude, "\nexec \"$@\"", NULL);
  /* All ranks are on this machine. Open MPI never frees what it allocates, and hwloc would try each display.
   */
  const char *words[] = {"env",
                         "ASAN_OPTIONS=detect_leaks=0:abort_on_error=1",
                         "HWLOC_COMPONENTS=-gl",
                         "mpirun",
                         "--allow-run-as-root",
                         "--oversubscribe",
                         "--mca",
                         "pml",
                         "ob1",
                         "--mca",
                         "btl",
                         "self,vader",
                         "--mca",
                         "oob_tcp_if_include",
                         "lo",
                         "--mca",
                         "odls_base_sigkill_timeout",
                         "0",
                         "-n",
                         count,
                         "sh",
                         "-c",
                         script,
                         "sh",
                         program,
                         source,
                         "-o",
                         output,
                         NULL};
  TestRun *run = g_new0(TestRun, 1);
  g_autoptr(GError) error = NULL;
  g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &run->out, &run->err,
               &run->status, &error);
  g_assert_no_error(error);
  run->status = WEXITSTATUS(run->status);
  return run;
}

static char *index_with(guint n_ranks, const char *archive) {
  char *output = g_build_filename(test_scratch(), "run.slx", NULL);
  g_autoptr(TestRun) run = run_ranks(n_ranks, "", archive, output);
  if (run->status != 0)
    g_error("%u ranks failed on %s: %s", n_ranks, archive, run->err);
  return output;
}

static SlTrace *open_index(const char *path, gboolean skips_cache, GError **error) {
  return sl_open_trace((const char *[]){path, NULL}, &(SlOpenSettings){.skips_cache = skips_cache}, NULL,
                       error);
}

static void assert_same_table(const SlTrace *trace, const SlTrace *expected, const char *command) {
  g_autoptr(SlTable) got = test_view_table(trace, command), wanted = test_view_table(expected, command);
  g_autofree char *got_text = sl_table_to_json(got), *wanted_text = sl_table_to_json(wanted);
  g_assert_cmpstr(got_text, ==, wanted_text);
}

static void assert_same_answers(const char *index, const char *archive) {
  g_autoptr(GError) error = NULL;
  g_autoptr(SlTrace) trace = open_index(index, FALSE, &error), expected = test_open_trace(archive);
  g_assert_no_error(error);
  g_assert_cmpuint(trace->n_events, ==, expected->n_events);
  g_assert_cmpint(trace->origin, ==, expected->origin);
  assert_same_table(trace, expected, "profile --by location");
  assert_same_table(trace, expected, "waits --by location");
  /* Waits that this machine had computed would now be in its cache. */
  g_assert_cmpuint(sl_cache_size(), ==, 0);
  assert_same_table(trace, expected, "causes");
  assert_same_table(trace, expected, "critical-path");
  g_assert_true(sl_cache_clear(NULL));
}

static void test_any_number_of_ranks(void) {
  static const struct {
    guint n_ranks;
    const char *archive;
  } cases[] = {{1, "hybrid"},   {2, "hybrid"},   {2, "faults/healthy_polls"},
               {5, "patterns"}, {5, "onesided"}, {5, "small/cut-short"},
               {16, "lammps"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *index = index_with(cases[i].n_ranks, cases[i].archive);
    g_autoptr(GPtrArray) files = sl_files_ending_in(index, "");
    g_assert_cmpuint(files->len, ==, 1 + 4 * cases[i].n_ranks);
    /* The first opening trusts its own index; with an empty cache, the second checks it all. */
    assert_same_answers(index, cases[i].archive);
    assert_same_answers(index, cases[i].archive);
  }
}

static void assert_same_output(const char *command, const char *index, const char *archive) {
  g_autofree char *got = test_cli_output("%s '%s' --format csv", command, index),
                  *wanted = test_cli_output("%s %s --format csv --no-cache", command, archive);
  g_assert_cmpstr(got, ==, wanted);
}

static void assert_refused(const char *index, const char *message) {
  g_autoptr(GError) error = NULL;
  g_assert_null(open_index(index, FALSE, &error));
  test_assert_contains(error->message, message);
}

static void flip_a_bit(const char *index, const char *name) {
  g_autoptr(GBytes) sound = test_read_file(index, name);
  gsize size = g_bytes_get_size(sound);
  g_autofree guint8 *damaged = g_memdup2(g_bytes_get_data(sound, NULL), size);
  damaged[size / 2] ^= 1;
  test_write_file(index, name, damaged, size);
}

static void remove_file(const char *index, const char *name) {
  g_autofree char *path = g_build_filename(index, name, NULL);
  g_assert_cmpint(g_unlink(path), ==, 0);
}

static void test_missing_and_damaged_files(void) {
  g_autofree char *index = index_with(4, "pipeline"), *manifest = g_build_filename(index, "manifest", NULL);
  assert_same_output("diagnose", manifest, "pipeline");
  assert_same_output("waits --load-from 0.3s", index, "pipeline");

  flip_a_bit(index, "shard-0001.graph");
  remove_file(index, "shard-0002.waits");
  g_autoptr(TestRun) mended = test_run_cli("waits '%s' --format csv", index);
  g_autofree char *waits = test_cli_output("waits pipeline --format csv --no-cache");
  g_assert_cmpstr(mended->out, ==, waits);
  test_assert_contains(mended->err, "shard-*.graph is damaged");
  test_assert_contains(mended->err, "shard-0002.waits is missing");

  flip_a_bit(index, "shard-0003.store");
  assert_refused(index, "shard-0003.store is cut short or damaged");
  remove_file(index, "shard-0003.store");
  assert_refused(index, "lacks 1 of its 4 shards");
  assert_refused(index, "shard-0003.store");
  assert_same_output("profile --load-processes 1-2", index, "pipeline");
  remove_file(index, "manifest");
  assert_refused(index, "unfinished");
}

static void test_shard_of_another_run(void) {
  g_autofree char *index = index_with(2, "patterns");
  g_autoptr(GBytes) earlier = test_read_file(index, "shard-0001.store");
  g_free(index_with(2, "patterns"));
  test_write_file(index, "shard-0001.store", g_bytes_get_data(earlier, NULL), g_bytes_get_size(earlier));
  assert_refused(index, "shard-0001.store");
}

static void test_full_disk_keeps_the_earlier_index(void) {
  g_autofree char *index = index_with(2, "patterns"), *draft = g_strconcat(index, ".part", NULL);
  /* Shared memory is a file too, so these ranks talk over the loopback interface. */
  g_autoptr(TestRun) run = run_ranks(2,
                                     "export OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo "
                                     "PMIX_MCA_gds=hash; [ $OMPI_COMM_WORLD_RANK = 0 ] || ulimit -f 8",
                                     "lammps", index);
  g_assert_cmpint(run->status, ==, 1);
  test_assert_contains(run->err, "shard-0001.store” cannot be written");
  g_assert_false(g_file_test(draft, G_FILE_TEST_EXISTS));
  assert_same_answers(index, "patterns");
}

static void test_killed_rank_leaves_no_index(void) {
  g_autofree char *index = g_build_filename(test_scratch(), "run.slx", NULL),
                  *draft = g_strconcat(index, ".part", NULL);
  g_autofree char *archive = test_copy_archive("pipeline"),
                  *pipe = g_build_filename(archive, "traces.def", NULL);
  g_assert_true(g_unlink(pipe) == 0 && mkfifo(pipe, 0600) == 0);
  /* The second rank hangs on that pipe, and is killed once the first has written its shard. */
  g_autofree char *prelude =
      g_strdup_printf("[ $OMPI_COMM_WORLD_RANK = 0 ] || { set -- \"$1\" '%s' -o \"$4\"\n"
                      "(until [ -e '%s/shard-0000.store' ]; do sleep 0.05; done; kill -KILL $$) & }",
                      archive, draft);
  g_autoptr(TestRun) run = run_ranks(2, prelude, "pipeline", index);
  g_assert_cmpint(run->status, !=, 0);
  g_assert_false(g_file_test(index, G_FILE_TEST_EXISTS));
  assert_refused(draft, "unfinished");
  g_free(index_with(2, "pipeline"));
  g_assert_false(g_file_test(draft, G_FILE_TEST_EXISTS));
}

static void test_other_files_are_never_replaced(void) {
  g_autofree char *index = index_with(1, "patterns");
  test_write_file(index, "notes.txt", "mine", 4);
  g_autoptr(TestRun) run = run_ranks(2, "", "patterns", index);
  g_assert_cmpint(run->status, ==, 2);
  test_assert_contains(run->err, "is no sharded index");
  assert_same_answers(index, "patterns");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/shards/any-number-of-ranks", test_any_number_of_ranks);
  g_test_add_func("/shards/missing-and-damaged-files", test_missing_and_damaged_files);
  g_test_add_func("/shards/shard-of-another-run", test_shard_of_another_run);
  g_test_add_func("/shards/full-disk-keeps-the-earlier-index", test_full_disk_keeps_the_earlier_index);
  g_test_add_func("/shards/killed-rank-leaves-no-index", test_killed_rank_leaves_no_index);
  g_test_add_func("/shards/other-files-are-never-replaced", test_other_files_are_never_replaced);
  return g_test_run();
}

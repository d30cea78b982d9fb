#include "core/listing.h"
#include "core/number-ranges.h"
#include "importers/open.h"
#include "store/cache/cache.h"
#include "store/cache/index-file.h"
#include "table/json.h"
#include "tests/support/archives.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <utime.h>

static SlTrace *open_with(const char *name, SlOpenSettings settings) {
  /* So that the cache is emptied after the test. */
  test_scratch();
  g_autofree char *path = test_trace_path(name);
  g_autoptr(GError) error = NULL;
  SlTrace *trace = sl_open_trace((const char *[]){path, NULL}, &settings, NULL, &error);
  g_assert_no_error(error);
  return trace;
}

static char *table_text(const SlTrace *trace, const char *command) {
  g_autoptr(SlTable) table = test_view_table(trace, command);
  return sl_table_to_json(table);
}

/* `filter` is applied to `expected` alone. */
static void assert_same_results(const SlTrace *trace, const SlTrace *expected, const char *filter) {
  static const char *const commands[] = {"profile --by location", "waits --by location"};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *filtered = g_strconcat(commands[i], filter, NULL);
    g_autofree char *got = table_text(trace, commands[i]), *wanted = table_text(expected, filtered);
    g_assert_cmpstr(got, ==, wanted);
  }
}

/* Opens through the cache, and holds the result against a fresh import. */
static void assert_opens(const char *name) {
  g_autoptr(SlTrace) trace = open_with(name, (SlOpenSettings){0});
  g_autoptr(SlTrace) fresh = test_open_trace(name);
  g_assert_cmpuint(trace->n_events, ==, fresh->n_events);
  g_assert_cmpuint(sl_problems_length(trace->problems), ==, sl_problems_length(fresh->problems));
  assert_same_results(trace, fresh, "");
}

/* Without the results of analyses. */
static GPtrArray *cache_files(void) {
  g_autofree char *folder = sl_cache_folder();
  GPtrArray *files = sl_files_ending_in(folder, "");
  for (guint i = files->len; i-- > 0;)
    if (g_str_has_suffix(files->pdata[i], ".slx") && !sl_is_index_file(files->pdata[i]))
      g_ptr_array_remove_index(files, i);
  return files;
}

static char *only_entry(void) {
  g_autoptr(GPtrArray) files = cache_files();
  g_assert_cmpuint(files->len, ==, 1);
  return g_strdup(files->pdata[0]);
}

static guint64 inode_of(const char *path) {
  GStatBuf status;
  g_assert_cmpint(g_stat(path, &status), ==, 0);
  return status.st_ino;
}

static void test_second_opening_uses_the_entry(void) {
  /* While it is open, a rebuilt entry could not get the same inode. */
  g_autoptr(SlTrace) first = open_with("small/cut-short", (SlOpenSettings){0});
  g_autofree char *entry = only_entry();
  guint64 inode = inode_of(entry);
  assert_opens("small/cut-short/traces.otf2");
  g_assert_cmpuint(inode_of(entry), ==, inode);
  g_assert_true(sl_cache_clear(NULL));
  g_assert_cmpuint(sl_cache_size(), ==, 0);
  g_autoptr(SlTrace) fresh = test_open_trace("small/cut-short");
  assert_same_results(first, fresh, "");
  g_autoptr(GPtrArray) entries = cache_files();
  g_assert_cmpuint(entries->len, ==, 0);
}

static void test_changed_source_is_read_again(void) {
  g_autofree char *copy = test_copy_archive("pipeline");
  assert_opens(copy);
  g_autoptr(GBytes) events = test_read_file(copy, "traces/3.evt");
  test_write_file(copy, "traces/3.evt", g_bytes_get_data(events, NULL), 4000);
  assert_opens(copy);
  g_free(only_entry());
}

static void test_damaged_entry_is_rebuilt(void) {
  assert_opens("pipeline");
  g_autofree char *entry = only_entry();
  g_autoptr(GBytes) sound = test_read_file(entry, NULL);
  gsize size = g_bytes_get_size(sound);
  for (gsize at = 0; at < size; at += at < 56 ? 8 : size / 6) {
    g_autofree guint8 *damaged = g_memdup2(g_bytes_get_data(sound, NULL), size);
    damaged[at] ^= 0x10;
    GStatBuf before;
    g_assert_cmpint(g_stat(entry, &before), ==, 0);
    test_write_file(entry, NULL, damaged, size);
    g_assert_cmpint(utimensat(AT_FDCWD, entry, (struct timespec[]){before.st_atim, before.st_mtim}, 0), ==,
                    0);
    assert_opens("pipeline");
    g_autoptr(GBytes) rebuilt = test_read_file(entry, NULL);
    g_assert_cmpint(memcmp(g_bytes_get_data(rebuilt, NULL), damaged, size), !=, 0);
    test_write_file(entry, NULL, g_bytes_get_data(sound, NULL), at);
    assert_opens("pipeline");
    g_autoptr(GBytes) whole = test_read_file(entry, NULL);
    g_assert_cmpuint(g_bytes_get_size(whole), ==, size);
  }
}

static void test_large_entry_is_checked_after_a_change(void) {
  enum { SIZE = 20 << 20 };
  g_autofree char *path = g_build_filename(test_scratch(), "entry", NULL);
  int descriptor = open(path, O_RDWR | O_CREAT, 0600);
  g_assert_cmpint(ftruncate(descriptor, SIZE), ==, 0);
  g_assert_true(sl_cache_needs_check(path));
  sl_cache_note_use(path);
  g_assert_false(sl_cache_needs_check(path));
  struct stat marked;
  g_assert_cmpint(fstat(descriptor, &marked), ==, 0);
  g_assert_cmpint(pwrite(descriptor, "x", 1, SIZE / 2), ==, 1);
  g_assert_true(sl_cache_needs_check(path));
  /* As if it had been marked a minute ago, and that time were now put back. */
  marked.st_mtim.tv_sec -= 60;
  g_assert_cmpint(futimens(descriptor, (struct timespec[]){marked.st_atim, marked.st_mtim}), ==, 0);
  g_assert_true(sl_cache_needs_check(path));
  close(descriptor);
}

static void test_abandoned_file_is_removed(void) {
  g_autofree char *folder = sl_cache_folder();
  g_mkdir_with_parents(folder, 0700);
  test_write_file(folder, "killed.part", "half", 4);
  assert_opens("pipeline");
  g_autofree char *entry = only_entry();
  g_assert_true(g_str_has_suffix(entry, ".slx"));
}

static void test_full_disk_costs_only_the_cache(void) {
  struct rlimit usual;
  (void)signal(SIGXFSZ, SIG_IGN);
  getrlimit(RLIMIT_FSIZE, &usual);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, usual.rlim_max});
  g_autoptr(SlTrace) trace = open_with("hybrid", (SlOpenSettings){0});
  g_free(table_text(trace, "waits"));
  g_autofree char *path = test_trace_path("hybrid");
  g_autoptr(GError) error = NULL;
  g_assert_null(sl_index_trace((const char *[]){path, NULL}, NULL, NULL, NULL, &error));
  setrlimit(RLIMIT_FSIZE, &usual);
  test_assert_contains(error->message, "cannot be written");
  g_autoptr(SlTrace) fresh = test_open_trace("hybrid");
  assert_same_results(trace, fresh, "");
  g_clear_pointer(&trace, sl_trace_unref);
  g_assert_cmpuint(sl_cache_size(), ==, 0);
}

static void test_unwritable_folder_costs_only_the_cache(void) {
  g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
  test_write_file(g_get_user_cache_dir(), "slackline", "", 0);
  assert_opens("pipeline");
}

static void test_least_recently_used_entry_goes_first(void) {
  g_setenv("SLACKLINE_CACHE_MIB", "1", TRUE);
  assert_opens("hybrid");
  g_autofree char *old = only_entry();
  g_assert_cmpint(truncate(old, 900 << 10), ==, 0);
  g_utime(old, &(struct utimbuf){1, 1});
  g_autofree char *copy = test_copy_archive("hybrid");
  assert_opens(copy);
  g_autofree char *kept = only_entry();
  g_assert_cmpstr(kept, !=, old);
  /* Larger than the limit, so it must not push the others out. */
  assert_opens("lammps");
  g_autofree char *still_kept = only_entry();
  g_assert_cmpstr(still_kept, ==, kept);
  g_unsetenv("SLACKLINE_CACHE_MIB");
}

static void test_portable_index(void) {
  g_autofree char *copy = test_copy_archive("hybrid"), *moved = g_strconcat(copy, "-gone", NULL);
  g_autofree char *index = g_build_filename(test_scratch(), "run.slx", NULL);
  g_free(test_cli_output("index '%s' -o '%s'", copy, index));
  g_autoptr(TestRun) into_input = test_run_cli("index '%s' -o '%s/traces.def'", copy, copy);
  g_assert_cmpint(into_input->status, ==, 2);
  g_assert_cmpint(g_rename(copy, moved), ==, 0);
  g_autoptr(SlTrace) trace = open_with(index, (SlOpenSettings){0});
  g_autoptr(SlTrace) fresh = test_open_trace("hybrid");
  assert_same_results(trace, fresh, "");

  g_autoptr(GBytes) whole = test_read_file(index, NULL);
  test_write_file(test_scratch(), "half.slx", g_bytes_get_data(whole, NULL), g_bytes_get_size(whole) / 2);
  g_autoptr(TestRun) half = test_run_cli("info '%s/half.slx'", test_scratch());
  g_assert_cmpint(half->status, ==, 1);
  test_assert_contains(half->err, "cut short or damaged");
}

/* A change that fails one of these three needs a new FORMAT_VERSION. */
static void test_index_of_version_1(void) {
  g_autoptr(SlTrace) stored = test_open_trace("onesided-version-1.slx");
  g_autoptr(SlTrace) fresh = test_open_trace("onesided");
  /* It holds no records of RMA locks, so the waiting for those is inferred. */
  static const char *const commands[] = {"profile --by location",
                                         "waits --by instance --pattern wait_at_fence", "variable --by node"};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *got = table_text(stored, commands[i]), *wanted = table_text(fresh, commands[i]);
    g_assert_cmpstr(got, ==, wanted);
  }
}

static void test_index_of_version_2(void) {
  g_autoptr(SlTrace) stored = test_open_trace("rma-lock-version-2.slx");
  g_autoptr(SlTrace) fresh = test_open_trace("otf2/rma-lock");
  g_assert_cmpuint(stored->processes->counts.window_syncs, >, 0);
  assert_same_results(stored, fresh, "");
}

static void test_index_of_version_3(void) {
  g_autoptr(SlTrace) stored = test_open_trace("threads-version-3.slx");
  g_autoptr(SlTrace) fresh = test_open_trace("threads");
  g_assert_nonnull(stored->threads[1].lanes->renamings);
  g_autofree char *got = table_text(stored, "profile --from 1ms"),
                  *wanted = table_text(fresh, "profile --from 1ms");
  g_assert_cmpstr(got, ==, wanted);
  assert_same_results(stored, fresh, "");
}

static void test_sharded_index_of_version_1(void) {
  g_test_expect_message(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE, "Another version of Slackline wrote*");
  g_autoptr(SlTrace) stored = test_open_trace("rma-lock-shards-version-1.slx");
  g_test_assert_expected_messages();
  g_autoptr(SlTrace) fresh = test_open_trace("otf2/rma-lock");
  assert_same_results(stored, fresh, "");
}

static void test_time_range_equals_a_filter(void) {
  g_autoptr(SlTrace) whole = test_open_trace("hybrid");
  SlOpenSettings settings = {.part = {.has_from = TRUE, .has_to = TRUE, .from = 0.9, .to = 1.3}};
  g_autoptr(SlTrace) part = open_with("hybrid", settings);
  assert_same_results(part, whole, " --from 0.9s --to 1.3s");
  assert_opens("hybrid");
  g_autoptr(SlTrace) from_cache = open_with("hybrid", settings);
  assert_same_results(from_cache, whole, " --from 0.9s --to 1.3s");
}

static void test_no_answer_depends_on_the_cache(void) {
  static const char *const parts[] = {"hybrid --load-from 0 --load-to 40ms", "pipeline --load-from 0.1s",
                                      "hybrid --load-processes 1-2 --load-to 1s",
                                      "small/cut-short --load-processes 0"};
  static const char *const commands[] = {"info", "efficiency", "causes", "iterations"};
  test_scratch();
  g_free(test_cli_output("index hybrid"));
  g_free(test_cli_output("index pipeline"));
  g_free(test_cli_output("index small/cut-short"));
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    for (gsize k = 0; k < G_N_ELEMENTS(commands); k++) {
      g_autoptr(TestRun) fresh = test_run_cli("%s %s --format json --no-cache", commands[k], parts[i]);
      g_autoptr(TestRun) cached = test_run_cli("%s %s --format json", commands[k], parts[i]);
      g_assert_cmpint(cached->status, ==, k == 0 ? 0 : fresh->status);
      g_assert_cmpstr(cached->out, ==, fresh->out);
      g_assert_cmpstr(cached->err, ==, fresh->err);
    }
}

static void test_some_processes_keep_the_run_s_clock(void) {
  g_autoptr(SlTrace) whole = test_open_trace("hybrid");
  g_autoptr(GArray) numbers = sl_number_ranges_parse("3", NULL);
  g_autoptr(SlTrace) part = open_with("hybrid", (SlOpenSettings){.part.processes = numbers});
  g_assert_cmpuint(part->n_processes, ==, 1);
  g_assert_cmpint(part->origin, ==, whole->origin);
  g_autofree char *got = table_text(part, "profile --by location --to 1s");
  g_autofree char *wanted = table_text(whole, "profile --by location --to 1s --processes 3");
  g_assert_cmpstr(got, ==, wanted);
}

static void test_too_much_time_is_refused(void) {
  static const char rows[] =
      "process,name,start (ns),end (ns)\n0,a,0,1\n1,a,0,1\n2,a,1,4000000000000000000\n";
  test_write_file(test_scratch(), "long.csv", rows, strlen(rows));
  g_autoptr(TestRun) run = test_run_cli("profile '%s/long.csv'", test_scratch());
  g_assert_cmpint(run->status, ==, 1);
  test_assert_contains(run->err, "more time than can be added up");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/cache/reuse", test_second_opening_uses_the_entry);
  g_test_add_func("/cache/stale", test_changed_source_is_read_again);
  g_test_add_func("/cache/damaged", test_damaged_entry_is_rebuilt);
  g_test_add_func("/cache/large-entry", test_large_entry_is_checked_after_a_change);
  g_test_add_func("/cache/abandoned", test_abandoned_file_is_removed);
  g_test_add_func("/cache/full-disk", test_full_disk_costs_only_the_cache);
  g_test_add_func("/cache/unwritable", test_unwritable_folder_costs_only_the_cache);
  g_test_add_func("/cache/eviction", test_least_recently_used_entry_goes_first);
  g_test_add_func("/cache/portable", test_portable_index);
  g_test_add_func("/cache/index-of-version-1", test_index_of_version_1);
  g_test_add_func("/cache/index-of-version-2", test_index_of_version_2);
  g_test_add_func("/cache/index-of-version-3", test_index_of_version_3);
  g_test_add_func("/cache/sharded-index-of-version-1", test_sharded_index_of_version_1);
  g_test_add_func("/part/time-range", test_time_range_equals_a_filter);
  g_test_add_func("/part/with-and-without-cache", test_no_answer_depends_on_the_cache);
  g_test_add_func("/part/processes", test_some_processes_keep_the_run_s_clock);
  g_test_add_func("/import/too-much-time", test_too_much_time_is_refused);
  return g_test_run();
}

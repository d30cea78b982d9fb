#include "importers/open.h"
#include "importers/otf2/anchor.h"
#include "tests/support/archives.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/traces.h"

#include <glib/gstdio.h>

/* libotf2 leaks an id map that it cannot finish reading. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
  return "leak:OTF2_IdMap_Create";
}

static const char *first_detail(const SlTrace *trace, const char *name) {
  for (guint i = 0; i < sl_problems_length(trace->problems); i++)
    if (g_str_equal(sl_problems_at(trace->problems, i)->kind.name, name))
      return g_ptr_array_index(sl_problems_at(trace->problems, i)->details, 0);
  return "";
}

static void assert_refused(const char *path, const char *cause) {
  g_autoptr(GError) error = NULL;
  g_assert_null(
      sl_open_trace((const char *[]){path, NULL}, &(SlOpenSettings){.skips_cache = TRUE}, NULL, &error));
  test_assert_contains(error->message, cause);
}

static void test_cut_in_second_chunk(void) {
  g_autoptr(SlTrace) trace = test_open_trace("small/cut-in-second-chunk");
  g_assert_cmpuint(trace->n_events, ==, 195721);
  test_assert_contains(first_detail(trace, "damaged_event_file"), "process 1,");
}

static void test_missing_rank_keeps_the_others_numbers(void) {
  g_autoptr(SlTrace) trace = test_open_trace("small/rank-missing");
  g_assert_cmpuint(trace->n_processes, ==, 7);
  g_assert_cmpuint(trace->processes[5].number, ==, 6);
  test_assert_contains(first_detail(trace, "missing_event_file"), "process 5,");
}

/* Every enter of `cut` must be the same enter of `whole`. */
static void assert_is_prefix(const SlTrace *cut, const SlTrace *whole) {
  const SlLane *part = cut->threads[0].lanes, *all = whole->threads[0].lanes;
  for (guint64 i = 0; i < part->n_changes; i++) {
    if (!sl_lane_is_enter(part, i))
      continue;
    g_assert_cmpint(sl_lane_time(part, i), ==, sl_lane_time(all, i));
    g_assert_cmpuint(sl_lane_path(part, i), ==, sl_lane_path(all, i));
  }
}

static void test_no_cut_invents_an_event(void) {
  g_autofree char *copy = test_copy_archive("pipeline");
  g_autoptr(SlTrace) whole = test_open_trace(copy);
  g_autoptr(GBytes) events = test_read_file(copy, "traces/0.evt");
  guint64 n_before = 0;
  for (gsize size = 60; size < g_bytes_get_size(events) - 2; size += size < 110 ? 1 : 1499) {
    g_autofree guint8 *zeroed = g_malloc0(g_bytes_get_size(events));
    memcpy(zeroed, g_bytes_get_data(events, NULL), size);
    /* A lost tail is either gone, or there as zeros. */
    for (int is_gone = 0; is_gone <= 1; is_gone++) {
      test_write_file(copy, "traces/0.evt", zeroed, is_gone ? size : g_bytes_get_size(events));
      g_autoptr(SlTrace) cut = test_open_trace(copy);
      g_assert_cmpuint(sl_problems_count(cut->problems, "damaged_event_file"), ==, 1);
      if (cut->n_processes == whole->n_processes)
        assert_is_prefix(cut, whole);
      if (is_gone) {
        g_assert_cmpuint(cut->n_events, >=, n_before);
        n_before = cut->n_events;
      }
    }
  }
  g_assert_cmpuint(n_before, >, whole->n_events - 150);
}

static void test_empty_event_file(void) {
  g_autofree char *copy = test_copy_archive("pipeline");
  test_write_file(copy, "traces/2.evt", "", 0);
  g_autoptr(SlTrace) trace = test_open_trace(copy);
  g_assert_null(sl_trace_find_process(trace, 2));
  test_assert_contains(first_detail(trace, "missing_event_file"), "the file is empty");
}

static void test_local_definitions(void) {
  g_autofree char *copy = test_copy_archive("pipeline"),
                  *removed = g_build_filename(copy, "traces/4.def", NULL);
  g_autoptr(GBytes) definitions = test_read_file(copy, "traces/3.def");
  test_write_file(copy, "traces/3.def", g_bytes_get_data(definitions, NULL), 40);
  g_assert_cmpint(g_unlink(removed), ==, 0);
  g_autoptr(SlTrace) trace = test_open_trace(copy);
  g_assert_null(sl_trace_find_process(trace, 3));
  test_assert_contains(first_detail(trace, "damaged_local_definitions"), "process 3,");
  test_assert_contains(first_detail(trace, "missing_local_definitions"), "process 4,");
}

static void test_global_definitions(void) {
  g_autofree char *missing = test_trace_path("small/definitions-missing"),
                  *copy = test_copy_archive("pipeline");
  assert_refused(missing, "traces.def, cannot be read");
  g_autoptr(GBytes) definitions = test_read_file(copy, "traces.def");
  test_write_file(copy, "traces.def", g_bytes_get_data(definitions, NULL), 3000);
  assert_refused(copy, "traces.def, are cut short");
}

static void test_anchor_with_billions_of_properties(void) {
  g_autofree char *copy = test_copy_archive("pipeline"), *stem = g_build_filename(copy, "traces", NULL);
  g_assert_true(sl_otf2_anchor_is_plausible(stem));
  gsize size;
  g_autofree char *anchor = g_bytes_unref_to_data(test_read_file(copy, "traces.otf2"), &size);
  anchor[46] = 'x';
  test_write_file(copy, "traces.otf2", anchor, size);
  g_assert_false(sl_otf2_anchor_is_plausible(stem));
  assert_refused(copy, "traces.otf2 is damaged");
}

static void test_killed_run(void) {
  g_autofree char *copy = test_copy_archive("pipeline"),
                  *anchor = g_build_filename(copy, "traces.otf2", NULL);
  g_assert_cmpint(g_unlink(anchor), ==, 0);
  assert_refused(copy, "A run that is killed");
}

static void test_missing_folder(void) {
  g_autofree char *copy = test_copy_archive("pipeline"), *folder = g_build_filename(copy, "traces", NULL),
                  *elsewhere = g_build_filename(test_scratch(), "elsewhere", NULL);
  g_assert_cmpint(g_rename(folder, elsewhere), ==, 0);
  assert_refused(copy, "folder of events");
}

static void test_look_alikes(void) {
  static const char *const cases[][2] = {
      {"run.otf", "OTF1"}, {"profile.cubex", "SCOREP_ENABLE_TRACING"}, {"0.evt", "anchor"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *folder = g_strdup_printf("%s/%zu", test_scratch(), i);
    g_mkdir_with_parents(folder, 0700);
    test_write_file(folder, cases[i][0], "1:1\n", 4);
    assert_refused(folder, cases[i][1]);
  }
}

/* Whatever the bytes, the outcome is a message or a trace whose times lie in its span. */
static void test_mutations(void) {
  static const char *const files[] = {"traces.def", "traces/0.evt", "traces/1.evt", "traces/1.def"};
  g_autofree char *copy = test_copy_archive("heap");
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint round = 0; round < 80; round++) {
    const char *name = files[round % G_N_ELEMENTS(files)];
    g_autoptr(GBytes) original = test_read_file(copy, name);
    gsize size = g_bytes_get_size(original);
    g_autofree guint8 *changed = g_memdup2(g_bytes_get_data(original, NULL), size);
    changed[g_rand_int_range(random, 0, (int)size)] = (guint8)g_rand_int(random);
    test_write_file(copy, name, changed, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(SlTrace) trace =
        sl_open_trace((const char *[]){copy, NULL}, &(SlOpenSettings){.skips_cache = TRUE}, NULL, &error);
    g_assert_true((trace == NULL) == (error != NULL));
    for (guint32 i = 0; trace && i < trace->n_threads; i++)
      g_assert_cmpint(trace->threads[i].lanes->end, <=, trace->span.to);
    test_write_file(copy, name, g_bytes_get_data(original, NULL), size);
  }
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/otf2/cut-in-second-chunk", test_cut_in_second_chunk);
  g_test_add_func("/otf2/missing-rank", test_missing_rank_keeps_the_others_numbers);
  g_test_add_func("/otf2/every-cut", test_no_cut_invents_an_event);
  g_test_add_func("/otf2/empty-file", test_empty_event_file);
  g_test_add_func("/otf2/local-definitions", test_local_definitions);
  g_test_add_func("/otf2/global-definitions", test_global_definitions);
  g_test_add_func("/otf2/anchor", test_anchor_with_billions_of_properties);
  g_test_add_func("/otf2/killed-run", test_killed_run);
  g_test_add_func("/otf2/missing-folder", test_missing_folder);
  g_test_add_func("/otf2/look-alikes", test_look_alikes);
  g_test_add_func("/otf2/mutations", test_mutations);
  return g_test_run();
}

/* Which rows the timeline has, in which order, and how they share the height. */
#include "tests/drawing/frames.h"
#include "tests/support/cli.h"
#include "tests/support/traces.h"
#include "views/timeline/label-widths.h"
#include "views/timeline/row-set.h"
#include "views/timeline/timeline.h"

/* PROCESS.THREAD for a thread's row, and otherwise the first process, with the number of threads. */
static char *list_rows(const SlTrace *trace, const char *options) {
  g_autoptr(TestFrame) frame = test_frame(trace, options);
  const SlRows *rows = frame->picture->model->rows;
  GString *text = g_string_new(NULL);
  for (const SlRow *row = rows->rows; row < rows->rows + rows->n_rows; row++) {
    const SlTrack *track = sl_row_track(rows, row);
    g_string_append_printf(text, track ? "%u.%u " : "%u(%u) ", row->process->number,
                           track ? track->thread->number : row->end_track - row->first_track);
  }
  return g_strchomp(g_string_free(text, FALSE));
}

#define assert_rows(trace, options, expected)                \
  G_STMT_START {                                             \
    g_autofree char *listed = list_rows((trace), (options)); \
    g_assert_cmpstr(listed, ==, (expected));                 \
  }                                                          \
  G_STMT_END

static void test_order(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 10.0; 0 enter a; 5 leave; thread 2.0; 0 enter a; 1 leave; 1 enter b; 2 leave;"
                        "thread 2.1; 0 enter a; 3 leave; thread 1.0; 0 enter a; 4 leave");
  assert_rows(trace, "", "1.0 2.0 2.1 10.0");
  assert_rows(trace, "reverse", "10.0 2.1 2.0 1.0");
  assert_rows(trace, "sort=region:a", "10.0 1.0 2.1 2.0");
  assert_rows(trace, "sort=calls", "2.0 2.1 1.0 10.0");
  assert_rows(trace, "pin=10,2.1", "2.1 10.0 1.0 2.0");
  assert_rows(trace, "hide-rows=1,2.0,99", "2.1 10.0");
  assert_rows(trace, "collapse=0-20", "1.0 2(2) 10.0");
}

static void test_threads_go_by_the_numbers_in_their_names(void) {
  g_autoptr(SlTrace) trace = test_open_trace("threads");
  g_autoptr(TestFrame) frame = test_frame(trace, "");
  g_assert_cmpstr(trace->threads[2].name, ==, "Pthread thread 3");
  test_assert_contains(frame->text, "Master thread\nPthread thread 1\nPthread thread 2\nPthread thread 3\n");
}

static void test_nodes_group_and_collapse(void) {
  g_autoptr(SlTrace) trace = test_open_trace("hybrid");
  g_autoptr(TestFrame) frame = test_frame(trace, "");
  test_assert_contains(frame->text, "node02");
  assert_rows(trace, "collapse-node=node02;collapse=1", "0.0 0.1 0.2 1(3) 2(6)");
}

static void test_rows_merge_when_pixels_run_out(void) {
  enum { N_THREADS = 1200 };
  g_autoptr(GString) script = g_string_new(NULL);
  for (guint i = 0; i < N_THREADS; i++)
    g_string_append_printf(script, ";thread 0.%u; 0 enter %s; 10 leave", i, i == 700 ? "odd" : "usual");
  g_autoptr(SlTrace) trace = test_script_trace(script->str);
  g_autoptr(TestFrame) frame = test_frame(trace, "no-outliers");
  const SlTimelineLayout *layout = &frame->picture->layout;
  g_assert_cmpuint(layout->n_lines, <=, 200);
  g_assert_cmpuint(layout->lines[layout->n_lines - 1].end_row, ==, N_THREADS);
  test_assert_contains(frame->picture->notes->str, "Each line merges");
  g_assert_cmphex(test_frame_colour(frame, 700, 5), ==, test_frame_colour(frame, 100, 5));

  g_autoptr(TestFrame) searched = test_frame(trace, "search=odd;no-outliers");
  g_assert_cmphex(test_frame_colour(searched, 700, 5), !=, test_frame_colour(searched, 100, 5));

  g_autoptr(TestFrame) near = test_frame(trace, "first-row=695;rows=10");
  g_assert_cmpuint(near->picture->layout.n_lines, ==, 10);
  g_assert_cmphex(test_frame_colour(near, 700, 1), !=, test_frame_colour(near, 699, 1));
  test_assert_contains(near->picture->notes->str, "10 of 1,200 rows are shown.");
}

static void test_a_narrow_figure_keeps_the_numbers(void) {
  g_autoptr(SlTrace) trace = test_open_trace("hybrid");
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(SlScene) scene = sl_scene_new(&(SlSceneSettings){320, 245, .font_size = 8});
  g_assert_true(sl_timeline_view.draw(&(SlRequest){trace, filter, .focus = SL_NOWHERE}, scene, NULL));
  g_autofree char *text = sl_scene_text(scene);
  test_assert_contains(text, "2\n3\nMaster thread\nOMP thread 1\nOMP thread 2\n");
  test_assert_contains(text, "Processes go by number: 0 is MPI Rank 0.");
}

static void test_an_unfolded_row_among_thin_ones_has_its_name(void) {
  g_autoptr(SlTrace) trace = test_random_trace(1, 60, 1);
  for (guint row = 30; row < 34; row++) {
    g_autofree char *options = g_strdup_printf("unfold=%u", row);
    g_autofree char *name = g_strdup_printf(" %u\n", row);
    g_autoptr(TestFrame) frame = test_frame(trace, options);
    test_assert_contains(frame->text, name);
  }
}

static void test_a_shortened_name_keeps_its_number(void) {
  g_autoptr(SlScene) scene = sl_scene_new(NULL);
  SlTextStyle style = {0};
  g_autofree char *fitted =
      sl_fit_name(scene, "OMP thread 12 (idle)", style, sl_scene_text_width(scene, "OMP t…12", style));
  g_assert_cmpstr(fitted, ==, "OMP t…12");
}

static void test_sets_of_rows(void) {
  g_autoptr(SlTrace) trace = test_open_trace("hybrid");
  g_autoptr(SlRowSet) set = sl_row_set_parse(trace, "3.1, 0, 1.0,1.1,1.2, 7");
  g_autofree char *text = sl_row_set_format(set);
  g_assert_cmpstr(text, ==, "0-1,3.1");
}

static void test_bad_options_are_explained(void) {
  const char *const cases[][2] = {{"--pin first", "does not name rows"},
                                  {"--sort height", "This trace offers"},
                                  {"--counter absent", "no counter named"},
                                  {"--hide-rows 0-3", "no row to draw"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TestRun) run = test_run_cli("export timeline hybrid -o absent/a.svg %s", cases[i][0]);
    g_assert_cmpint(run->status, !=, 0);
    test_assert_contains(run->err, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/rows/order", test_order);
  g_test_add_func("/rows/threads-go-by-the-numbers-in-their-names",
                  test_threads_go_by_the_numbers_in_their_names);
  g_test_add_func("/rows/nodes-group-and-collapse", test_nodes_group_and_collapse);
  g_test_add_func("/rows/merge-when-pixels-run-out", test_rows_merge_when_pixels_run_out);
  g_test_add_func("/rows/a-narrow-figure-keeps-the-numbers", test_a_narrow_figure_keeps_the_numbers);
  g_test_add_func("/rows/an-unfolded-row-among-thin-ones-has-its-name",
                  test_an_unfolded_row_among_thin_ones_has_its_name);
  g_test_add_func("/rows/a-shortened-name-keeps-its-number", test_a_shortened_name_keeps_its_number);
  g_test_add_func("/rows/sets-of-rows", test_sets_of_rows);
  g_test_add_func("/rows/bad-options-are-explained", test_bad_options_are_explained);
  return g_test_run();
}

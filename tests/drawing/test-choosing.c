/* Choosing rows and messages, and rows that stand out. */
#include "tests/drawing/frames.h"
#include "tests/support/cli.h"
#include "tests/support/traces.h"
#include "views/timeline/picked-messages.h"

/* As a list of rows. */
static void assert_shown(const SlTrace *trace, const char *options, const char *expected) {
  g_autoptr(TestFrame) frame = test_frame(trace, options);
  g_autoptr(SlRowSet) set = sl_row_set_parse(trace, NULL);
  for (const SlThread *thread = trace->threads; thread < trace->threads + trace->n_threads; thread++)
    sl_row_set_put(set, thread->process, thread,
                   frame->picture->model->rows->row_of_thread[thread->index] != SL_NONE);
  g_autofree char *shown = sl_row_set_format(set);
  g_assert_cmpstr(shown, ==, expected);
}

static void test_rows_by_number_and_name(void) {
  g_autoptr(SlTrace) hybrid = test_open_trace("hybrid");
  assert_shown(hybrid, "show-rows=0-1,3.2,99", "0-1,3.2");
  assert_shown(hybrid, "show-rows=node02", "2-3");
  assert_shown(hybrid, "show-rows=MASTER", "0.0,1.0,2.0,3.0");
  assert_shown(hybrid, "show-rows=MPI Rank 1, OMP thread 2", "1.2");
  assert_shown(hybrid, "show-rows=node01, 3.0,", "0-1,3.0");
  assert_shown(hybrid, "show-rows=0;pin=3.1;hide-rows=0.1", "0.0,0.2,3.1");

  g_autoptr(SlTrace) many =
      test_script_trace("thread 7.0; 0 enter a; 1 leave; thread 70.0; 0 enter a; 1 leave");
  assert_shown(many, "show-rows=rank 7", "7");
  assert_shown(many, "show-rows=ank 7", "7,70");
}

static void test_rows_of_a_chain_and_a_finding(void) {
  /* 0 waits for 1, which waits for 2. Meanwhile 3 waits for 4, and 5 for nobody. */
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0; 0 enter MPI_Recv; 92 receive 1; 92 leave;"
      "thread 1.0; 0 enter MPI_Recv; 91 receive 2; 91 leave; 91 enter MPI_Send; 91 send 0; 92 leave;"
      "thread 2.0; 0 enter slow; 90 leave; 90 enter MPI_Send; 90 send 1; 91 leave;"
      "thread 3.0; 0 enter MPI_Recv; 6 receive 4; 6 leave; 6 enter work; 92 leave;"
      "thread 4.0; 0 enter work; 5 leave; 5 enter MPI_Send; 5 send 3; 6 leave; 6 enter work; 92 leave;"
      "thread 5.0; 0 enter work; 92 leave");
  assert_shown(trace, "why=longest;show-rows=why", "0-2");
  assert_shown(trace, "why=3.0@1s;show-rows=why,5", "3-5");
  assert_shown(trace, "show-rows=finding", "0-2");
  assert_shown(trace, "show-rows=finding:extra_work", "0-2");
}

enum { N_RANKS = 2048, STRAGGLER = 777 };

/* Each rank works for 60 to 69 ticks and meets the others, but the straggler for `long_work`. Then each works
 * for a random time of up to `tail` ticks. */
static SlTrace *crowd(guint long_work, guint tail) {
  g_autoptr(GString) script = g_string_new(NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint rank = 0; rank < N_RANKS; rank++) {
    guint work = rank == STRAGGLER ? long_work : (guint)g_rand_int_range(random, 60, 70);
    guint end = 100 + (guint)g_rand_int_range(random, (int)tail / 2, (int)tail + 1);
    g_string_append_printf(script,
                           "thread %u.0 n%u; 0 enter work; %u leave; %u enter MPI_Barrier; 100 barrier;"
                           "100 leave; 100 enter work; %u leave;",
                           rank, rank / 64, work, work, end);
  }
  return test_script_trace(script->str);
}

static void assert_straggler_shows(const TestFrame *frame) {
  const SlTimelineLayout *layout = &frame->picture->layout;
  g_assert_cmpuint(layout->n_lifted, ==, 1);
  g_assert_cmpfloat(layout->lines[layout->lifted[0]].band.height, >=, 13);
  test_assert_contains(frame->text, "Rank 777\n");
  SlRect band = layout->lines[layout->lifted[0]].band;
  SlPoint late = {test_frame_point(frame, STRAGGLER, 95).x, band.y + 4};
  g_assert_cmphex(test_pixel(frame->image, late), ==, test_frame_colour(frame, 5, 5));
  g_assert_cmphex(test_pixel(frame->image, late), !=, test_frame_colour(frame, 5, 95));
  g_auto(SlHit) hit = test_frame_hit(frame, late);
  g_assert_cmpuint(hit.place.thread, ==, STRAGGLER);
  test_assert_contains(hit.tooltip, "Stands out");
}

static void test_a_straggler_stays_visible(void) {
  g_autoptr(SlTrace) trace = crowd(99, 0);
  const char *const cases[] = {"", "no-waits", "collapse-node=n12"};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TestFrame) frame = test_frame(trace, cases[i]);
    g_assert_true(frame->picture->is_sampled);
    assert_straggler_shows(frame);
  }
  assert_shown(trace, "show-rows=outliers", "777");
  g_autoptr(TestFrame) merged = test_frame(trace, "no-outliers");
  g_assert_cmpuint(merged->picture->layout.n_lifted, ==, 0);
}

static void test_a_brief_delay_shows_when_zoomed_in(void) {
  g_autoptr(SlTrace) trace = crowd(99, 100000);
  g_autoptr(TestFrame) whole = test_frame(trace, "");
  g_assert_cmpuint(whole->picture->outliers->len, ==, 0);
  g_autoptr(TestFrame) near = test_frame_of(trace, "", (SlRange){0, 100});
  assert_straggler_shows(near);
}

static void test_noise_has_no_outliers(void) {
  g_autoptr(SlTrace) trace = crowd(69, 50);
  g_autoptr(TestFrame) frame = test_frame(trace, "");
  g_assert_cmpuint(frame->picture->outliers->len, ==, 0);
}

static guint count_arrows(const SlTrace *trace, const char *options) {
  g_autoptr(TestFrame) frame = test_frame(trace, options);
  return frame->picture->arrows->len;
}

static void test_filtering_messages(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0; 0 enter MPI_Send; 0 send 1 5; 1 send 1 6; 2 send 2 6; 3 leave;"
                        "thread 1.0; 0 enter MPI_Recv; 4 receive 0 5; 5 receive 0 6; 6 send 2 7; 7 leave;"
                        "thread 2.0; 0 enter MPI_Recv; 8 receive 0 6; 9 receive 1 7; 10 leave");
  const struct {
    const char *options;
    guint count;
  } cases[] = {{"", 4},
               {"message-tags=6", 2},
               {"message-tags=5,7-9", 2},
               {"message-partner=2", 2},
               {"message-partner=Rank 1;message-tags=6", 1},
               {"message-partner=0;show-rows=2", 1},
               {"message-size=8", 4},
               {"message-size=-7", 0},
               {"message-size=8 B - 1KiB", 4},
               {"message-size=0.5k-", 0},
               {"message-tags=99;message=1:1", 1}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    g_assert_cmpuint(count_arrows(trace, cases[i].options), ==, cases[i].count);

  g_autoptr(TestFrame) frame = test_frame(trace, "");
  const SlTimelineModel *model = frame->picture->model;
  g_autoptr(GString) keys = g_string_new(NULL);
  SlMessage message;
  for (guint n = 0;
       sl_message_after(model, &trace->threads[1], 0, n ? &(SlMessage[]){message}[0] : NULL, 1, &message);
       n++) {
    g_autofree char *key = sl_message_key(&message);
    g_string_append_printf(keys, "%s ", key);
  }
  g_assert_cmpstr(keys->str, ==, "0:1 0:2 1:1 ");
}

static void test_a_filter_finds_one_message_among_many(void) {
  enum { COUNT = 10000 };
  g_autoptr(GString) script = g_string_new(NULL);
  for (int is_receiver = FALSE; is_receiver <= TRUE; is_receiver++) {
    g_string_append_printf(script, "thread %d.0; 0 enter MPI_Sendrecv;", is_receiver);
    for (guint i = 0; i < COUNT; i++)
      g_string_append_printf(script, is_receiver ? "%u receive 0 %u;" : "%u send 1 %u;", i + is_receiver,
                             i == 6789);
    g_string_append_printf(script, "%u leave;", COUNT + 1);
  }
  g_autoptr(SlTrace) trace = test_script_trace(script->str);
  g_autoptr(TestFrame) rare = test_frame(trace, "message-tags=1");
  g_assert_cmpuint(rare->picture->arrows->len, ==, 1);
  g_assert_cmpint(g_array_index(rare->picture->arrows, SlArrow, 0).message.send->time, ==, 6789);
  g_autoptr(TestFrame) usual = test_frame(trace, "message-tags=0");
  test_assert_contains(usual->picture->notes->str, "9,999 messages in view pass the filter.");
}

static void test_bad_choices_are_explained(void) {
  const char *const cases[][2] = {{"--show-rows 3-", "does not name rows"},
                                  {"--show-rows why", "while it is not drawn"},
                                  {"--show-rows outliers", "No row stands out"},
                                  {"--message-size 4x", "no range of sizes"},
                                  {"--message-size 4K-1K", "no range of sizes"},
                                  {"--message-communicator absent", "no communicator named"},
                                  {"--message 0:99999", "no message 0:99999"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TestRun) run = test_run_cli("export timeline pipeline -o absent/a.svg %s", cases[i][0]);
    g_assert_cmpint(run->status, !=, 0);
    test_assert_contains(run->err, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/choosing/rows-by-number-and-name", test_rows_by_number_and_name);
  g_test_add_func("/choosing/rows-of-a-chain-and-a-finding", test_rows_of_a_chain_and_a_finding);
  g_test_add_func("/choosing/a-straggler-stays-visible", test_a_straggler_stays_visible);
  g_test_add_func("/choosing/a-brief-delay-shows-when-zoomed-in", test_a_brief_delay_shows_when_zoomed_in);
  g_test_add_func("/choosing/noise-has-no-outliers", test_noise_has_no_outliers);
  g_test_add_func("/choosing/filtering-messages", test_filtering_messages);
  g_test_add_func("/choosing/a-filter-finds-one-message-among-many",
                  test_a_filter_finds_one_message_among_many);
  g_test_add_func("/choosing/bad-choices-are-explained", test_bad_choices_are_explained);
  return g_test_run();
}

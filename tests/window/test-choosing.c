/* Choosing the timeline's rows and messages, by mouse and keyboard. */
#include "tests/support/cli.h"
#include "tests/window/timeline-rows.h"

#define CTRL_CLICK "keydown ctrl click 1 keyup ctrl"
#define SHIFT_CLICK "keydown shift click 1 keyup shift"

static const char *option(const char *name) {
  return sl_options_get(picture()->model->options, name);
}

/* As a list of rows. */
static void assert_shown(const char *expected) {
  const SlTimelineModel *model = picture()->model;
  g_autoptr(SlRowSet) set = sl_row_set_parse(model->trace, NULL);
  for (guint32 i = 0; i < model->trace->n_threads; i++)
    sl_row_set_put(set, model->trace->threads[i].process, &model->trace->threads[i],
                   model->rows->row_of_thread[i] != SL_NONE);
  g_autofree char *shown = sl_row_set_format(set);
  g_assert_cmpstr(shown, ==, expected);
}

static void enter(const char *text) {
  test_type(text);
  test_press("Return");
}

static void type_rows(const char *text) {
  test_press("ctrl+t r");
  enter(text);
}

/* The run has 4 ranks of 3 threads, two ranks on a node. */
static void test_typing_and_clicking_rows(void) {
  open_trace("hybrid");
  test_click("timeline-row-entry");
  enter("node02");
  assert_shown("2-3");
  type_rows("master");
  assert_shown("0.0,1.0,2.0,3.0");
  type_rows("zebra");
  test_find("“zebra” does not name rows*");
  assert_shown("0.0,1.0,2.0,3.0");
  test_press("Escape");
  assert_shown("0-3");

  point_and(in_row(1, 0.5), CTRL_CLICK);
  point_and(in_row(5, 0.5), SHIFT_CLICK);
  point_and(on_text("MPI Rank 3"), CTRL_CLICK);
  g_assert_cmpstr(option("highlight-rows"), ==, "0.1,0.2,1,3");
  point_and(in_row(4, 0.02), "click 3");
  test_click("Show Only the Highlighted Rows");
  assert_shown("0.1,0.2,1,3");

  test_press("shift+r Escape");
  assert_shown("0-3");
  test_press("Down space shift+Down p");
  g_assert_cmpstr(option("pin"), ==, "0.0,0.1");
  type_rows("2");
  assert_shown("0.0,0.1,2");
}

/* Each of 8 ranks passes its work down to the next, and rank 2 has extra work. */
static void test_the_rows_of_a_finding_and_a_chain(void) {
  open_trace("pipeline");
  type_rows("7");
  test_click("Show Me");
  test_press("ctrl+t i");
  /* All others wait for it, at the latest in the reduction. */
  assert_shown("0-7");

  test_click("Waits");
  test_double_click("MPI Rank 7");
  test_click("Follow this wait back*");
  test_choose("timeline-row-menu", "Only the Rows of the Why? Chain");
  assert_shown("2-7");
  test_choose("timeline-row-menu", "Show All Rows");
  assert_shown("0-7");
  test_press("y");
  assert_shown("2-7");
}

static void test_a_straggler_among_2048(void) {
  g_autoptr(GString) csv = g_string_new("process,name,start (ms),end (ms)\n");
  for (guint rank = 0; rank < 2048; rank++) {
    guint work = rank == 777 ? 99 : 60 + rank % 10;
    g_string_append_printf(csv, "%u,work,0,%u\n%u,MPI_Barrier,%u,100\n", rank, work, rank, work);
  }
  g_autofree char *path = test_write_scratch("crowd.csv", csv->str);
  open_trace(path);
  point_and(on_text("Process 777"), "click 1");
  g_assert_cmpuint(sl_selection_focus(selection).thread, ==, 777);
  test_press("Escape o");
  g_assert_cmpuint(sl_selection_focus(selection).thread, ==, 777);
  test_press("shift+o");
  assert_shown("777");
  type_rows("0-3,777");
  assert_shown("0-3,777");
}

static SlMessage picked(void) {
  SlMessage message = picture()->model->picked_message;
  g_assert_nonnull(message.send);
  return message;
}

static void test_following_a_message(void) {
  open_trace("pipeline");
  point_and(in_row(1, 0.5), "click --repeat 8 --delay 1 4");
  SlArrow arrow = g_array_index(picture()->arrows, SlArrow, 0);
  for (guint i = 0; i < picture()->arrows->len && arrow.from.x < picture()->canvas.area.x; i++)
    arrow = g_array_index(picture()->arrows, SlArrow, i);
  SlPoint middle = {(arrow.from.x + arrow.to.x) / 2, (arrow.from.y + arrow.to.y) / 2};
  point_and(middle, "click 3");
  g_assert_true(picked().send == arrow.message.send);
  test_click("Go to the Sender");
  g_assert_cmpuint(sl_selection_focus(selection).thread, ==, arrow.message.sender->index);
  test_press("e");
  SlPlace focus = sl_selection_focus(selection);
  g_assert_cmpuint(focus.thread, ==, arrow.message.receiver->index);
  g_assert_cmpint(focus.range.from, <=, arrow.message.receive->time);
  g_assert_cmpint(focus.range.to, >=, arrow.message.receive->time);
  test_press("n");
  g_assert_true(picked().send != arrow.message.send);
  test_press("shift+n b");
  g_assert_true(picked().send == arrow.message.send);
  g_assert_cmpuint(sl_selection_focus(selection).thread, ==, arrow.message.sender->index);
  test_press("Escape");
  g_assert_null(option("message"));
}

static void test_filtering_messages(void) {
  open_trace("pipeline");
  test_click("timeline-messages");
  test_click("message-partner");
  enter("0");
  test_press("Escape");
  const GArray *arrows = picture()->arrows;
  g_assert_cmpuint(arrows->len, >, 0);
  for (guint i = 0; i < arrows->len; i++) {
    SlMessage message = g_array_index(arrows, SlArrow, i).message;
    g_assert_true(message.sender->process->number == 0 || message.receiver->process->number == 0);
  }
  test_press("shift+m");
  enter("1G-");
  g_assert_cmpstr(option("message-size"), ==, "1G-");
  g_assert_cmpuint(picture()->arrows->len, ==, 0);
  test_press("Tab");
  enter("7");
  test_click("MPI_COMM_WORLD");
  g_assert_cmpstr(option("message-tags"), ==, "7");
  g_assert_cmpstr(option("message-communicator"), ==, "MPI_COMM_WORLD");
  test_click("Show All Messages");
  g_assert_null(picture()->model->message_filter);
}

int main(int argc, char **argv) {
  test_window_init(&argc, &argv);
  test_window_add("/choosing/typing-and-clicking-rows", test_typing_and_clicking_rows);
  test_window_add("/choosing/the-rows-of-a-finding-and-a-chain", test_the_rows_of_a_finding_and_a_chain);
  test_window_add("/choosing/a-straggler-among-2048", test_a_straggler_among_2048);
  test_window_add("/choosing/following-a-message", test_following_a_message);
  test_window_add("/choosing/filtering-messages", test_filtering_messages);
  return test_window_run();
}

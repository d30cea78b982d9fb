/* The views of the side tables: communication, I/O and counters. */
#include "core/error.h"
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"
#include "views/scene/shapes.h"

#include <math.h>

static void test_links(void) {
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0; 0 enter MPI_Recv; 6 receive 1; 6 leave; 7 enter MPI_Send; 7 send 1; 12 leave;"
      "thread 1.0; 4 enter MPI_Send; 4 send 0; 5 leave; 9 enter MPI_Recv; 12 receive 0; 12 leave; 13 enter "
      "MPI_Send; 13 send 0; 14 leave");
  test_assert_view(trace, "communication",
                   "sender,receiver,messages,bytes,waiting_s\n1,0,2,16,4\n0,1,1,8,2\n");
  test_assert_view(trace, "communication --from 5s --metric waiting",
                   "sender,receiver,messages,waiting_s\n0,1,1,2\n1,0,1,\n");
  test_assert_view(trace, "communication --by size --processes 1",
                   "min_bytes,max_bytes,messages,bytes\n8,15,2,16\n");
  g_autoptr(GError) error = NULL;
  g_assert_null(test_try_view_table(trace, "communication --by node", &error));
  g_assert_error(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE);
}

static void assert_timed(const char *script, const char *expected) {
  g_autoptr(SlTrace) trace = test_script_trace(script);
  g_autofree char *table = g_strconcat("sender,receiver,transfer_s\n", expected, NULL);
  test_assert_view(trace, "communication --metric transfer", table);
}

#define SEND_AT_10 "thread 1.0; 10 enter MPI_Send; 10 send 0; 11 leave;"
#define POST_TWO "thread 0.0; 0 enter MPI_Irecv; 0 post 1; 1 leave; 1 enter MPI_Irecv; 1 post 2; 2 leave;"

static void test_what_is_timed(void) {
  /* Neither the wait for a late sender counts, nor the time that a message lay waiting. */
  assert_timed(SEND_AT_10 "thread 0.0; 0 enter MPI_Recv; 14 receive 1; 14 leave", "1,0,4\n");
  assert_timed(SEND_AT_10 "thread 0.0; 50 enter MPI_Recv; 51 receive 1; 51 leave", "1,0,\n");
  assert_timed(SEND_AT_10 POST_TWO "50 enter MPI_Wait; 51 receive 1 0 1; 51 leave", "1,0,\n");
  /* A send that waits for its receive starts the transfer as that is posted. */
  assert_timed("thread 1.0; 10 enter MPI_Send; 10 send 0; 55 leave;"
               "thread 0.0; 50 enter MPI_Recv; 56 receive 1; 56 leave",
               "1,0,6\n");
  /* Which of two messages has kept the call is unknown, unless the other had ample time. */
  assert_timed(SEND_AT_10 "thread 2.0; 12 enter MPI_Send; 12 send 0; 13 leave;" POST_TWO
                          "2 enter MPI_Waitall; 40 receive 1 0 1; 40 receive 2 0 2; 40 leave",
               "1,0,\n2,0,\n");
  assert_timed(SEND_AT_10 "thread 2.0; 37 enter MPI_Send; 37 send 0; 38 leave;" POST_TWO
                          "2 enter MPI_Waitall; 40 receive 1 0 1; 40 receive 2 0 2; 40 leave",
               "2,0,3\n1,0,\n");
  /* Or its link has been quick before: the slow one is then found, though it starts first. */
  assert_timed(
      SEND_AT_10
      "thread 2.0; 12 enter MPI_Send; 12 send 0; 13 leave; 60 enter MPI_Send; 60 send 0; 61 leave;" POST_TWO
      "2 enter MPI_Waitall; 40 receive 1 0 1; 40 receive 2 0 2; 40 leave;"
      "40 enter MPI_Recv; 62 receive 2; 62 leave",
      "1,0,30\n2,0,2\n");
  /* The call also waits for the late receiver of its own large message. */
  assert_timed(SEND_AT_10 "thread 0.0; 0 enter MPI_Sendrecv; 0 send 2 0 -1 99999; 95 receive 1; 95 leave;"
                          "thread 2.0; 90 enter MPI_Recv; 95 receive 0 0 -1 99999; 95 leave",
               "0,2,5\n1,0,\n");
  /* A message that arrives before it is sent shows that the clocks cannot time the one that answers it. */
  assert_timed(
      "thread 1.0; 30 enter MPI_Send; 30 send 0; 31 leave; 31 enter MPI_Recv; 44 receive 0; 44 leave;"
      "thread 0.0; 0 enter MPI_Recv; 22 receive 1; 22 leave; 32 enter MPI_Send; 32 send 1; 33 leave",
      "0,1,\n1,0,\n");
}

/* A ring, in which a message takes 100 + bytes / 64, and 600 more from 8 KiB on. From rank 2 it takes three
 * times that. Every second message lies waiting for its receiver. */
static SlTrace *ring_trace(void) {
  g_autoptr(GString) script = g_string_new(NULL);
  for (guint rank = 0; rank < 4; rank++) {
    g_string_append_printf(script, "thread %u.0\n", rank);
    for (guint i = 0; i < 6 * 24; i++) {
      guint bytes = 512U << (i / 24), time = i * 10000, from = i % 4, to = (i + 1) % 4,
            lateness = i / 4 % 2 * 5000;
      guint arrival = time + 10 + (100 + bytes / 64 + (bytes >= 8192 ? 600 : 0)) * (from == 2 ? 3 : 1);
      if (rank == from)
        g_string_append_printf(script, "%u enter MPI_Send; %u send %u 0 -1 %u; %u leave\n", time + 10,
                               time + 10, to, bytes, time + 11);
      if (rank == to)
        g_string_append_printf(script, "%u enter MPI_Recv; %u receive %u 0 -1 %u; %u leave\n",
                               time + lateness, arrival + lateness, from, bytes, arrival + lateness);
    }
  }
  return test_script_trace(script->str);
}

static void test_slow_link_and_protocol(void) {
  g_autoptr(SlTrace) trace = ring_trace();
  test_assert_view(
      trace, "communication --by transfer",
      "min_bytes,timed,min_s,median_s,max_s,remark\n512,12,108,108,324,\n1024,12,116,116,348,\n"
      "2048,12,132,132,396,\n4096,12,164,164,492,\n8192,12,828,828,2484,jump\n16384,12,956,956,2868,\n");
  /* The six sizes take 2,304. The three from 4 KiB on make 28,672 bytes, and take 1,948. */
  test_assert_view(trace, "communication --metric bandwidth",
                   "sender,messages,timed,bytes_per_s,latency_s,transfer_s,slowdown\n2,36,18,5,324,1152,3\n"
                   "0,36,18,15,108,384,1\n1,36,18,15,108,384,1\n3,36,18,15,108,384,1\n");
  test_assert_view(trace, "communication --processes 1 --to 240000s",
                   "sender,messages,timed,transfer_s\n1,6,3,108\n0,0,0,\n");
  g_autoptr(SlScene) scene = test_view_scene(trace, "communication --by transfer");
  g_autofree char *text = sl_scene_text(scene);
  test_assert_contains(text, "Jump at 8.00 KiB");
  test_assert_contains(text, "3: 3.00 × as long");
  test_assert_contains(text, "72 of 144 messages are timed");
}

/* LAMMPS ran on one computer with Open MPI 4.1, whose btl_vader_eager_limit is 4,096 bytes. So it has one
 * switch of protocol, and no slow link. */
static void test_recorded_protocol(void) {
  g_autoptr(SlTrace) trace = test_open_trace("lammps");
  g_autoptr(SlScene) scene = test_view_scene(trace, "communication --by transfer");
  g_autofree char *text = sl_scene_text(scene);
  test_assert_contains(text, "Jump at 4.0");
  g_assert_true(strstr(text, "Jump") == g_strrstr(text, "Jump"));
  g_assert_null(strstr(text, "as long"));
}

static void test_recorded_links(void) {
  g_autoptr(SlTrace) trace = test_open_trace("lammps");
  test_assert_view(trace, "communication --by node",
                   "sender,receiver,messages\nnode02,node02,8448\nnode01,node01,8448\nnode01,node02,"
                   "4224\nnode02,node01,4224\n");
  g_autoptr(SlTrace) unmatched = test_open_trace("lammps-eztrace");
  g_autoptr(SlTable) table = test_view_table(unmatched, "communication");
  g_assert_true(isnan(test_table_number(table, 0, "waiting_s")));
}

static void test_files(void) {
  g_autoptr(SlTrace) trace = test_open_trace("threads");
  test_assert_view(trace, "io",
                   "file,processes,reads,writes,bytes_written\ndemo/project/result.bin,1,0,30,1966080\n");
  test_assert_view(trace, "io --by process --to 1us", "file,process\n");
}

static void test_running_totals(void) {
  g_autoptr(SlTrace) trace = test_script_trace(
      "thread 0.0; 0 counter ops 10; 2 counter ops 14; 4 counter ops 34; 5 counter ops 0; 7 counter ops 2;"
      "thread 1.0; 0 counter ops 0; 4 counter ops 4");
  test_assert_view(trace, "counters",
                   "counter,locations,measure,total,min,mean,max\nops,2,per_second,30,1,3,10\n");
  test_assert_view(trace, "counters --by location --from 1s --to 3s", "process,total,mean\n0,12,6\n1,2,1\n");
  g_autoptr(SlTable) table = test_view_table(trace, "counters");
  test_assert_contains(sl_table_notes(table)[0], "falls 1 time");
}

static void test_a_total_that_often_falls_is_a_level(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0; 0 counter watts 90; 3 counter watts 50; 4 counter watts 40");
  test_assert_view(trace, "counters", "measure,total,min,mean,max\nlevel,,40,80,90\n");
}

static void give_readings(SlBuilder *builder, guint index, guint worker, gpointer readings) {
  sl_builder_begin_counter_source(builder, 0);
  for (guint i = 0; i < 4; i++)
    sl_builder_counter(builder, i, 0, ((const double *)readings)[i]);
}

static void test_modes_pass_over_nan(void) {
  const struct {
    SlCounterMode mode;
    SlCounterTiming timing;
    const char *expected;
  } cases[] = {
      {SL_COUNTER_ACCUMULATED, SL_COUNTER_AT_POINT, "location,thread,total,mean\nmeter,,9,3\n"},
      {SL_COUNTER_RELATIVE, SL_COUNTER_AT_POINT, "total\n21\n"},
      {SL_COUNTER_ABSOLUTE, SL_COUNTER_UNTIL_NEXT, "min,mean,max\n3,4,12\n"},
      {SL_COUNTER_ABSOLUTE, SL_COUNTER_SINCE_LAST, "min,mean,max\n3,8,12\n"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(SlImport) import = sl_import_new("readings", NULL);
    SlDefinitions *definitions = sl_import_definitions(import);
    sl_definitions_set_clock(definitions, "test", 1);
    g_assert_cmpuint(sl_definitions_add_string(definitions, "meter"), ==, 0);
    sl_definitions_add_counter(definitions, &(SlCounter){"c", "", cases[i].mode, cases[i].timing});
    sl_import_add_process(import, 0, "node", SL_NONE);
    g_assert_true(sl_import_read_processes(import, give_readings, (double[]){3, NAN, 6, 12}, NULL));
    g_autoptr(SlTrace) trace = sl_import_finish(import, NULL);
    test_assert_view(trace, "counters --by location", cases[i].expected);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/communication/links", test_links);
  g_test_add_func("/communication/what-is-timed", test_what_is_timed);
  g_test_add_func("/communication/slow-link-and-protocol", test_slow_link_and_protocol);
  g_test_add_func("/communication/recorded-protocol", test_recorded_protocol);
  g_test_add_func("/communication/recorded-links", test_recorded_links);
  g_test_add_func("/io/files", test_files);
  g_test_add_func("/counters/running-totals", test_running_totals);
  g_test_add_func("/counters/a-total-that-often-falls-is-a-level", test_a_total_that_often_falls_is_a_level);
  g_test_add_func("/counters/modes-pass-over-nan", test_modes_pass_over_nan);
  return g_test_run();
}

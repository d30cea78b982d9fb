/* The views of the side tables: communication, I/O and counters. */
#include "core/error.h"
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"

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
  g_test_add_func("/communication/recorded-links", test_recorded_links);
  g_test_add_func("/io/files", test_files);
  g_test_add_func("/counters/running-totals", test_running_totals);
  g_test_add_func("/counters/a-total-that-often-falls-is-a-level", test_a_total_that_often_falls_is_a_level);
  g_test_add_func("/counters/modes-pass-over-nan", test_modes_pass_over_nan);
  return g_test_run();
}

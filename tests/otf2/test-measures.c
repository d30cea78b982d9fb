/* Counters, I/O, allocations and the clock, with values counted by hand. */
#include "tests/otf2/writing.h"

static void define_counter(TestArchive *archive, guint32 id, const char *name, OTF2_MetricMode mode) {
  OTF2_StringRef text = test_string(archive, name);
  OTF2_GlobalDefWriter_WriteMetricMember(archive->definitions, id, text, text, OTF2_METRIC_TYPE_OTHER, mode,
                                         OTF2_TYPE_UINT64, OTF2_BASE_DECIMAL, 0, text);
  OTF2_GlobalDefWriter_WriteMetricClass(archive->definitions, id, 1, &id, OTF2_METRIC_ASYNCHRONOUS,
                                        OTF2_RECORDER_KIND_ABSTRACT);
}

static void write_value(OTF2_EvtWriter *out, OTF2_TimeStamp time, OTF2_MetricRef metric, guint64 value) {
  OTF2_EvtWriter_Metric(out, NULL, time, metric, 1, (OTF2_Type[]){OTF2_TYPE_UINT64},
                        &(OTF2_MetricValue){.unsigned_int = value});
}

static void test_accumulated_over_an_interval(void) {
  TestArchive archive = test_archive_begin();
  define_counter(&archive, 0, "last", OTF2_METRIC_ACCUMULATED_LAST);
  define_counter(&archive, 1, "next", OTF2_METRIC_ACCUMULATED_NEXT);
  define_counter(&archive, 2, "start", OTF2_METRIC_ACCUMULATED_START);
  OTF2_EvtWriter *out = test_thread(&archive, 0, 0);
  for (guint64 step = 1; step <= 3; step++)
    for (guint32 metric = 0; metric < 3; metric++)
      write_value(out, 10 * step, metric, 100 * step);
  OTF2_EvtWriter_ProgramEnd(out, NULL, 40, 0);
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  /* The first value of “last” and the final one of “next” count, but have no known time to give a rate. */
  test_assert_view(trace, "counters", "counter,total,mean\nlast,600,25\nnext,600,15\nstart,200,10\n");
}

static void test_scopes_of_one_recorder(void) {
  g_autoptr(SlTrace) sockets = test_open_trace("otf2/metric-scopes");
  test_assert_view(sockets, "counters", "counter,total\nenergy,440\n");
  const SlCounterSeries *second = &sl_process_records(&sockets->processes[0])->counter_series[1];
  g_assert_cmpstr(sl_definitions_string(sockets->definitions, second->source), ==, "meter, socket1");
}

/* As lo2s writes them, and a thread that records for two cores of one name. */
static void test_scope_is_not_the_recorder(void) {
  TestArchive archive = test_archive_begin();
  define_counter(&archive, 0, "cycles", OTF2_METRIC_ACCUMULATED_START);
  OTF2_EvtWriter *first = test_thread(&archive, 0, 0), *second = test_thread(&archive, 1, 0);
  OTF2_EvtWriter *meter = test_location(&archive, 2, "meter", OTF2_LOCATION_TYPE_METRIC, 0);
  OTF2_GlobalDefWriter_WriteMetricInstance(archive.definitions, 1, 0, 2, OTF2_SCOPE_LOCATION, 1);
  for (guint32 core = 2; core < 4; core++) {
    OTF2_GlobalDefWriter_WriteSystemTreeNode(archive.definitions, core, test_string(&archive, "0"),
                                             test_string(&archive, "core"), OTF2_UNDEFINED_SYSTEM_TREE_NODE);
    OTF2_GlobalDefWriter_WriteMetricInstance(archive.definitions, core, 0, 0, OTF2_SCOPE_SYSTEM_TREE_NODE,
                                             core);
  }
  for (guint64 time = 0; time <= 10; time += 10) {
    write_value(meter, time, 1, time);
    write_value(first, time, 2, 2 * time);
    write_value(first, time, 3, 3 * time);
  }
  test_call(second, 0, 10, test_region(&archive, "work", OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_COMPILER));
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  test_assert_view(trace, "counters --by location",
                   "thread,location,total\n,core 0,20\n,core 0 (3),30\n1,thread,10\n");
}

static void begin_write(OTF2_EvtWriter *out, OTF2_TimeStamp time, OTF2_RegionRef region, guint64 match) {
  OTF2_EvtWriter_Enter(out, NULL, time, region);
  OTF2_EvtWriter_IoOperationBegin(out, NULL, time, 0, OTF2_IO_OPERATION_MODE_WRITE,
                                  OTF2_IO_OPERATION_FLAG_NON_BLOCKING, 100, match);
  OTF2_EvtWriter_IoOperationIssued(out, NULL, time + 1, 0, match);
  OTF2_EvtWriter_Leave(out, NULL, time + 1, region);
}

static void test_non_blocking_io(void) {
  g_autoptr(SlTrace) overlapped = test_open_trace("otf2/overlapped-io");
  test_assert_view(overlapped, "io", "seconds,writes,bytes_written\n0.002,1,1000000\n");

  /* Three writes of 1 s each, a test of 2 s, and one wait of 5 s for two of them on an earlier thread. */
  TestArchive archive = test_archive_begin();
  OTF2_RegionRef start = test_region(&archive, "aio_write", OTF2_REGION_ROLE_FILE_IO, OTF2_PARADIGM_NONE);
  OTF2_RegionRef wait = test_region(&archive, "aio_suspend", OTF2_REGION_ROLE_FILE_IO, OTF2_PARADIGM_NONE);
  OTF2_EvtWriter *waiter = test_thread(&archive, 0, 0), *writer = test_thread(&archive, 1, 0);
  for (guint64 match = 0; match < 3; match++)
    begin_write(writer, 10 * match, start, match);
  OTF2_EvtWriter_Enter(writer, NULL, 30, wait);
  OTF2_EvtWriter_IoOperationTest(writer, NULL, 32, 0, 0);
  OTF2_EvtWriter_IoOperationCancelled(writer, NULL, 32, 0, 2);
  OTF2_EvtWriter_Leave(writer, NULL, 32, wait);
  OTF2_EvtWriter_Enter(waiter, NULL, 50, wait);
  for (guint64 match = 0; match < 3; match++)
    OTF2_EvtWriter_IoOperationComplete(waiter, NULL, 55, 0, 100, match);
  OTF2_EvtWriter_Leave(waiter, NULL, 55, wait);
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  test_assert_view(trace, "io", "seconds,writes,bytes_written\n10,3,200\n");
  test_assert_problems(trace, "unmatched_io:1");
}

/* MPI_Alloc_mem has a size but no address. It calls malloc, and is followed by a malloc of nothing. */
static void test_size_ends_with_its_call(void) {
  TestArchive archive = test_archive_begin();
  OTF2_RegionRef outer = test_region(&archive, "MPI_Alloc_mem", OTF2_REGION_ROLE_ALLOCATE, OTF2_PARADIGM_MPI);
  OTF2_RegionRef inner = test_region(&archive, "malloc", OTF2_REGION_ROLE_ALLOCATE, OTF2_PARADIGM_NONE);
  OTF2_AttributeRef size = test_attribute(&archive, "ALLOCATION_SIZE", OTF2_TYPE_UINT64);
  OTF2_AttributeRef result = test_attribute(&archive, "RESULT_ADDRESS", OTF2_TYPE_UINT64);
  OTF2_EvtWriter *out = test_thread(&archive, 0, 0);
  g_autoptr(OTF2_AttributeList) list = OTF2_AttributeList_New();
  OTF2_AttributeList_AddUint64(list, size, 1000000);
  OTF2_EvtWriter_Enter(out, list, 0, outer);
  for (guint64 time = 1; time < 20; time += 10) {
    OTF2_EvtWriter_Enter(out, NULL, time, inner);
    OTF2_AttributeList_AddUint64(list, size, time);
    OTF2_AttributeList_AddUint64(list, result, 4096 * time);
    OTF2_EvtWriter_Leave(out, list, time + 1, inner);
    if (time == 1)
      OTF2_EvtWriter_Leave(out, NULL, 5, outer);
  }
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpuint(records->n_allocations, ==, 2);
  g_assert_cmpuint(records->allocations[0].bytes, ==, 1);
  g_assert_cmpuint(records->allocations[1].bytes, ==, 11);
}

static void test_eight_hours_of_femtoseconds(void) {
  g_autoptr(SlTrace) trace = test_open_trace("otf2/femtoseconds");
  test_assert_view(trace, "profile --by region", "region,inclusive_s\nmain,28800\n");
  test_assert_problems(trace, "coarsened_clock:1");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/otf2/counters/intervals", test_accumulated_over_an_interval);
  g_test_add_func("/otf2/counters/sockets", test_scopes_of_one_recorder);
  g_test_add_func("/otf2/counters/scopes", test_scope_is_not_the_recorder);
  g_test_add_func("/otf2/io/non-blocking", test_non_blocking_io);
  g_test_add_func("/otf2/allocations/size", test_size_ends_with_its_call);
  g_test_add_func("/otf2/clock", test_eight_hours_of_femtoseconds);
  return g_test_run();
}

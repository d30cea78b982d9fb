/* One written archive with the oddities that our recordings lack. */
#include "tests/otf2/writing.h"

enum { EMPTY, MAIN, REALLOC, KERNEL, SIZE, ARGUMENT, RESULT, STREAM, POWER, N_STRINGS };
enum { MAIN_ID = 4000000000U, REALLOC_ID = 7, KERNEL_ID = 2, NEW_KERNEL_ID = 3, INTER_ID = 9 };
enum { ROLE_KERNEL = 40 };
#define RANK_0 G_GUINT64_CONSTANT(0x500000001)
#define RANK_1 G_GUINT64_CONSTANT(3)
#define GPU G_GUINT64_CONSTANT(2)
#define METER G_GUINT64_CONSTANT(1)

static void write_realloc(OTF2_EvtWriter *out, uint64_t time, uint64_t old, uint64_t size, uint64_t result) {
  OTF2_AttributeList *attributes = OTF2_AttributeList_New();
  OTF2_AttributeList_AddUint64(attributes, ARGUMENT, old);
  OTF2_AttributeList_AddUint64(attributes, SIZE, size);
  OTF2_EvtWriter_Enter(out, attributes, time, REALLOC_ID);
  OTF2_AttributeList_AddUint64(attributes, RESULT, result);
  OTF2_EvtWriter_Leave(out, attributes, time + 1, REALLOC_ID);
  OTF2_AttributeList_Delete(attributes);
}

static void write_events(OTF2_Archive *archive) {
  OTF2_EvtWriter *out = OTF2_Archive_GetEvtWriter(archive, RANK_0);
  OTF2_EvtWriter_Enter(out, NULL, 100, MAIN_ID);
  OTF2_EvtWriter_MpiSend(out, NULL, 101, 0, INTER_ID, 5, 8);
  OTF2_EvtWriter_MpiSend(out, NULL, 102, 77, INTER_ID, 5, 8);
  write_realloc(out, 110, 0, 16, 4096);
  write_realloc(out, 120, 4096, 1000000, 0);
  write_realloc(out, 130, 4096, 32, 4096);
  OTF2_EvtWriter_Leave(out, NULL, 200, MAIN_ID);

  out = OTF2_Archive_GetEvtWriter(archive, RANK_1);
  OTF2_EvtWriter_Enter(out, NULL, 100, MAIN_ID);
  OTF2_EvtWriter_MpiRecv(out, NULL, 105, 0, INTER_ID, 5, 8);
  OTF2_EvtWriter_BufferFlush(out, NULL, 106, 120);
  OTF2_EvtWriter_Leave(out, NULL, 200, MAIN_ID);

  out = OTF2_Archive_GetEvtWriter(archive, GPU);
  OTF2_EvtWriter_Enter(out, NULL, 150, KERNEL_ID);
  OTF2_EvtWriter_Leave(out, NULL, 160, KERNEL_ID);
  OTF2_EvtWriter_Enter(out, NULL, 170, NEW_KERNEL_ID);
  OTF2_EvtWriter_Leave(out, NULL, 180, NEW_KERNEL_ID);

  out = OTF2_Archive_GetEvtWriter(archive, METER);
  OTF2_EvtWriter_Metric(out, NULL, 90, 1, 1, (OTF2_Type[]){OTF2_TYPE_INT64},
                        &(OTF2_MetricValue){.signed_int = -3});
}

static void write_region(OTF2_GlobalDefWriter *out, OTF2_RegionRef id, OTF2_StringRef name,
                         OTF2_Paradigm paradigm) {
  OTF2_GlobalDefWriter_WriteRegion(out, id, name, name, EMPTY, OTF2_REGION_ROLE_FUNCTION, paradigm, 0, EMPTY,
                                   0, 0);
}

/* Each definition comes before what it refers to. */
static void write_definitions(OTF2_GlobalDefWriter *out) {
  static const char *const strings[N_STRINGS] = {
      "",          "main", "realloc", "saxpy", "ALLOCATION_SIZE", "ARGUMENT_ADDRESS", "RESULT_ADDRESS",
      "CUDA[3:7]", "power"};
  OTF2_GlobalDefWriter_WriteInterComm(out, INTER_ID, EMPTY, 1, 2, OTF2_UNDEFINED_COMM, 0);
  OTF2_GlobalDefWriter_WriteGroup(out, 1, EMPTY, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0, 1,
                                  (uint64_t[]){0});
  OTF2_GlobalDefWriter_WriteGroup(out, 2, EMPTY, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0, 1,
                                  (uint64_t[]){1});
  OTF2_GlobalDefWriter_WriteGroup(out, 0, EMPTY, OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MPI, 0, 2,
                                  (uint64_t[]){RANK_0, RANK_1});
  OTF2_GlobalDefWriter_WriteMetricInstance(out, 1, 0, METER, OTF2_SCOPE_LOCATION_GROUP, 0);
  OTF2_GlobalDefWriter_WriteMetricClass(out, 0, 1, (OTF2_MetricMemberRef[]){4}, OTF2_METRIC_ASYNCHRONOUS,
                                        OTF2_RECORDER_KIND_ABSTRACT);
  OTF2_GlobalDefWriter_WriteMetricMember(out, 4, POWER, EMPTY, OTF2_METRIC_TYPE_OTHER,
                                         OTF2_METRIC_ABSOLUTE_POINT, OTF2_TYPE_INT64, OTF2_BASE_DECIMAL, 3,
                                         EMPTY);
  OTF2_GlobalDefWriter_WriteLocation(out, RANK_0, EMPTY, OTF2_LOCATION_TYPE_CPU_THREAD, 1, 8);
  OTF2_GlobalDefWriter_WriteLocation(out, RANK_1, EMPTY, OTF2_LOCATION_TYPE_CPU_THREAD, 1000000, 0);
  OTF2_GlobalDefWriter_WriteLocation(out, GPU, STREAM, OTF2_LOCATION_TYPE_ACCELERATOR_STREAM, 2, 5);
  OTF2_GlobalDefWriter_WriteLocation(out, METER, POWER, OTF2_LOCATION_TYPE_METRIC, 1, 0);
  OTF2_GlobalDefWriter_WriteLocationGroup(out, 5, EMPTY, OTF2_LOCATION_GROUP_TYPE_ACCELERATOR, 0, 0);
  OTF2_GlobalDefWriter_WriteLocationGroup(out, 8, EMPTY, OTF2_LOCATION_GROUP_TYPE_PROCESS, 0,
                                          OTF2_UNDEFINED_LOCATION_GROUP);
  OTF2_GlobalDefWriter_WriteLocationGroup(out, 0, EMPTY, OTF2_LOCATION_GROUP_TYPE_PROCESS, 0,
                                          OTF2_UNDEFINED_LOCATION_GROUP);
  write_region(out, MAIN_ID, MAIN, OTF2_PARADIGM_COMPILER);
  write_region(out, REALLOC_ID, REALLOC, OTF2_PARADIGM_NONE);
  write_region(out, KERNEL_ID, KERNEL, OTF2_PARADIGM_CUDA);
  OTF2_GlobalDefWriter_WriteRegion(out, NEW_KERNEL_ID, POWER, POWER, EMPTY, ROLE_KERNEL, OTF2_PARADIGM_HIP, 0,
                                   EMPTY, 0, 0);
  for (guint32 name = SIZE; name <= RESULT; name++)
    OTF2_GlobalDefWriter_WriteAttribute(out, name, name, EMPTY, OTF2_TYPE_UINT64);
  for (guint32 i = 0; i < N_STRINGS; i++)
    OTF2_GlobalDefWriter_WriteString(out, i, strings[i]);
}

static SlTrace *open_odd_archive(void) {
  TestArchive archive = test_archive_begin();
  write_events(archive.archive);
  write_definitions(archive.definitions);
  return test_archive_open(&archive);
}

static void test_processes_threads_and_span(void) {
  g_autoptr(SlTrace) trace = open_odd_archive();
  g_assert_cmpuint(trace->n_events, ==, 19);
  g_assert_cmpint(trace->origin, ==, 90);
  g_assert_cmpint(trace->span.to, ==, 200);
  const SlProcess *second = &trace->processes[1];
  g_assert_cmpuint(second->n_threads, ==, 2);
  g_assert_cmpint(second->threads[0].kind, ==, SL_THREAD_GPU_STREAM);
  g_assert_cmpuint(second->threads[0].device, ==, 3);
  g_assert_cmpint(sl_trace_path_activity(trace, test_find_path(trace, "saxpy")), ==, SL_ACTIVITY_GPU_KERNEL);
  g_assert_cmpint(sl_trace_path_activity(trace, test_find_path(trace, "power")), ==, SL_ACTIVITY_GPU_KERNEL);
  g_assert_cmpuint(sl_process_records(second)->counter_series[0].thread, ==, SL_NONE);
  g_assert_cmpfloat(sl_process_records(second)->counter_values[0].value, ==, -3000);
  g_assert_cmpuint(sl_problems_count(trace->problems, "buffer_flush"), ==, 1);
}

static void test_inter_communicator(void) {
  g_autoptr(SlTrace) trace = open_odd_archive();
  g_assert_cmpuint(trace->processes[0].counts.sends, ==, 1);
  g_assert_cmpuint(sl_process_records(&trace->processes[0])->sends[0].peer, ==, 1);
  g_assert_cmpuint(sl_process_records(&trace->processes[1])->receives[0].peer, ==, 0);
  g_assert_cmpuint(sl_problems_count(trace->problems, "undefined_reference"), ==, 1);
}

static void test_failed_realloc_keeps_its_block(void) {
  g_autoptr(SlTrace) trace = open_odd_archive();
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpuint(records->n_allocations, ==, 2);
  g_assert_cmpint(records->allocations[0].freed, ==, 130);
  g_assert_cmpuint(records->allocations[1].bytes, ==, 32);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/otf2/odd/processes", test_processes_threads_and_span);
  g_test_add_func("/otf2/odd/inter-communicator", test_inter_communicator);
  g_test_add_func("/otf2/odd/realloc", test_failed_realloc_keeps_its_block);
  return g_test_run();
}

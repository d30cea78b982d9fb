/* GPUs as Score-P and rocprofv3 write them. */
#include "tests/otf2/writing.h"

enum { HOST, FIRST, SECOND };

typedef struct {
  TestArchive archive;
  OTF2_EvtWriter *out[3];
  OTF2_AttributeRef stream, event;
  OTF2_RegionRef launch, kernel;
} Cuda;

static OTF2_RegionRef api(Cuda *cuda, const char *name) {
  return test_region(&cuda->archive, name, OTF2_REGION_ROLE_WRAPPER, OTF2_PARADIGM_CUDA);
}

static Cuda begin_cuda(void) {
  Cuda cuda = {test_archive_begin()};
  test_group(&cuda.archive, 0, OTF2_LOCATION_GROUP_TYPE_PROCESS);
  cuda.out[HOST] = test_thread(&cuda.archive, HOST, 0);
  cuda.out[FIRST] =
      test_location(&cuda.archive, FIRST, "CUDA[0:7]", OTF2_LOCATION_TYPE_ACCELERATOR_STREAM, 0);
  cuda.out[SECOND] =
      test_location(&cuda.archive, SECOND, "CUDA[0:8]", OTF2_LOCATION_TYPE_ACCELERATOR_STREAM, 0);
  cuda.stream = test_attribute(&cuda.archive, "CUDA_STREAM_REF", OTF2_TYPE_LOCATION);
  cuda.event = test_attribute(&cuda.archive, "CUDA_EVENT_REF", OTF2_TYPE_UINT64);
  cuda.launch = api(&cuda, "cuLaunchKernel");
  cuda.kernel = test_region(&cuda.archive, "saxpy", OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_CUDA);
  return cuda;
}

/* A call of one tick. 0 leaves out the stream or the event. A launch has them on its enter. */
static void host_call(Cuda *cuda, OTF2_TimeStamp time, OTF2_RegionRef region, OTF2_LocationRef stream,
                      guint64 event) {
  g_autoptr(OTF2_AttributeList) list = OTF2_AttributeList_New();
  if (stream)
    OTF2_AttributeList_AddLocationRef(list, cuda->stream, stream);
  if (event)
    OTF2_AttributeList_AddUint64(list, cuda->event, event);
  OTF2_EvtWriter_Enter(cuda->out[HOST], region == cuda->launch ? list : NULL, time, region);
  OTF2_EvtWriter_Leave(cuda->out[HOST], list, time + 1, region);
}

static void assert_launch(const SlLaunch *launch, SlTicks call, guint32 stream, SlTicks work) {
  g_assert_true(sl_range_equal(launch->call, (SlRange){call, call + 1}));
  g_assert_true(sl_range_equal(launch->work, (SlRange){work, work + 5}));
  g_assert_cmpuint(launch->stream, ==, stream);
}

static void test_streams_and_events(void) {
  Cuda cuda = begin_cuda();
  host_call(&cuda, 0, cuda.launch, FIRST, 0);
  host_call(&cuda, 1, api(&cuda, "cuEventRecord"), FIRST, 99);
  host_call(&cuda, 2, api(&cuda, "cuStreamWaitEvent"), SECOND, 99);
  host_call(&cuda, 3, cuda.launch, FIRST, 0);
  host_call(&cuda, 4, cuda.launch, SECOND, 0);
  host_call(&cuda, 15, api(&cuda, "cuEventSynchronize"), 0, 99);
  host_call(&cuda, 20, api(&cuda, "cuStreamSynchronize"), SECOND, 0);
  test_call(cuda.out[FIRST], 10, 15, cuda.kernel);
  test_call(cuda.out[SECOND], 15, 20, cuda.kernel);
  test_call(cuda.out[FIRST], 16, 21, cuda.kernel);
  g_autoptr(SlTrace) trace = test_archive_open(&cuda.archive);
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpuint(records->n_launches, ==, 3);
  assert_launch(&records->launches[0], 0, FIRST, 10);
  assert_launch(&records->launches[1], 4, SECOND, 15);
  assert_launch(&records->launches[2], 3, FIRST, 16);
  const SlDeviceWait expected[] = {{{2, 3}, 2, HOST, SECOND, FIRST},
                                   {{15, 16}, 2, HOST, SL_NONE, FIRST},
                                   {{20, 21}, 20, HOST, SL_NONE, SECOND}};
  g_assert_cmpmem(records->device_waits, records->n_device_waits * sizeof *expected, expected,
                  sizeof expected);
}

static void call_from_site(OTF2_EvtWriter *out, SlRange extent, OTF2_RegionRef region, guint64 site) {
  OTF2_EvtWriter_Enter(out, NULL, (guint64)extent.from, region);
  OTF2_EvtWriter_ParameterUnsignedInt(out, NULL, (guint64)extent.from, 0, site);
  OTF2_EvtWriter_Leave(out, NULL, (guint64)extent.to, region);
}

/* Site 9 has lost a kernel, so its other one could come from either launch. */
static void test_call_sites(void) {
  Cuda cuda = begin_cuda();
  OTF2_GlobalDefWriter_WriteParameter(cuda.archive.definitions, 0, test_string(&cuda.archive, "callsite id"),
                                      OTF2_PARAMETER_TYPE_UINT64);
  for (SlTicks time = 0; time < 4; time++)
    call_from_site(cuda.out[HOST], (SlRange){time, time + 1}, cuda.launch, (guint64)MIN(7 + time, 9));
  call_from_site(cuda.out[SECOND], (SlRange){5, 10}, cuda.kernel, 8);
  call_from_site(cuda.out[FIRST], (SlRange){6, 11}, cuda.kernel, 7);
  call_from_site(cuda.out[FIRST], (SlRange){11, 16}, cuda.kernel, 9);
  g_autoptr(SlTrace) trace = test_archive_open(&cuda.archive);
  g_assert_cmpuint(trace->processes[0].counts.launches, ==, 2);
  assert_launch(&sl_process_records(&trace->processes[0])->launches[0], 1, SECOND, 5);
  assert_launch(&sl_process_records(&trace->processes[0])->launches[1], 0, FIRST, 6);
  test_assert_problems(trace, "unpaired_launch:1");
}

static void test_copy_keeps_its_stream_busy(void) {
  Cuda cuda = begin_cuda();
  OTF2_GlobalDefWriter *out = cuda.archive.definitions;
  OTF2_GlobalDefWriter_WriteGroup(out, 0, 0, OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_CUDA, 0, 2,
                                  (uint64_t[]){HOST, FIRST});
  OTF2_GlobalDefWriter_WriteComm(out, 0, 0, 0, OTF2_UNDEFINED_COMM, 0);
  OTF2_GlobalDefWriter_WriteRmaWin(out, 0, 0, 0, 0);
  OTF2_EvtWriter_RmaGet(cuda.out[FIRST], NULL, 0, 0, 0, 64, 42);
  OTF2_EvtWriter_RmaOpCompleteBlocking(cuda.out[FIRST], NULL, 3, 0, 42);
  test_call(cuda.out[FIRST], 4, 9, cuda.kernel);
  g_autoptr(SlTrace) trace = test_archive_open(&cuda.archive);
  test_assert_view(trace, "profile --by region", "region,exclusive_s\nsaxpy,5\nCopy to device,3\n");
}

/* Two processes share the agents, as in an archive converted from rocpd. */
static void test_agents(void) {
  enum { CPU = 10, GPU = 11 };
  TestArchive archive = test_archive_begin();
  test_group(&archive, 0, OTF2_LOCATION_GROUP_TYPE_PROCESS);
  test_group(&archive, 1, OTF2_LOCATION_GROUP_TYPE_PROCESS);
  test_group(&archive, CPU, OTF2_LOCATION_GROUP_TYPE_ACCELERATOR);
  test_group(&archive, GPU, OTF2_LOCATION_GROUP_TYPE_ACCELERATOR);
  static const struct {
    const char *location, *region;
    OTF2_LocationGroupRef group;
    OTF2_RegionRole role;
    SlActivity expected;
  } rows[] = {
      {"Thread 7", "forward pass", 0, OTF2_REGION_ROLE_FUNCTION, SL_ACTIVITY_USER},
      {"Thread 8", "hipLaunchKernel", 1, OTF2_REGION_ROLE_FUNCTION, SL_ACTIVITY_GPU_API},
      {"Thread 8, Copy to CPU 0", "MEMORY_COPY_DEVICE_TO_HOST", CPU, OTF2_REGION_ROLE_DATA_TRANSFER,
       SL_ACTIVITY_GPU_COPY},
      {"Thread 8, Compute on GPU 3, Queue 0", "hipAddKernel", GPU, OTF2_REGION_ROLE_FUNCTION,
       SL_ACTIVITY_GPU_KERNEL},
      {"Thread 8, Memory Deallocate (Free)", "MEMORY_ALLOCATION_FREE", 0, OTF2_REGION_ROLE_DEALLOCATE,
       SL_ACTIVITY_GPU_API},
  };
  for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
    test_call(test_location(&archive, i, rows[i].location,
                            i < 2 ? OTF2_LOCATION_TYPE_CPU_THREAD : OTF2_LOCATION_TYPE_ACCELERATOR_STREAM,
                            rows[i].group),
              0, 1, test_region(&archive, rows[i].region, rows[i].role, OTF2_PARADIGM_HIP));
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  g_assert_cmpuint(trace->n_processes, ==, 2);
  const SlProcess *second = &trace->processes[1];
  g_assert_cmpuint(second->n_threads, ==, 4);
  g_assert_cmpuint(second->threads[1].device, ==, 3);
  g_assert_cmpuint(second->threads[2].device, ==, 3);
  g_assert_cmpint(second->threads[3].kind, ==, SL_THREAD_LABELS);
  for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
    g_assert_cmpint(sl_trace_path_activity(trace, test_find_path(trace, rows[i].region)), ==,
                    rows[i].expected);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/otf2/devices/streams-and-events", test_streams_and_events);
  g_test_add_func("/otf2/devices/call-sites", test_call_sites);
  g_test_add_func("/otf2/devices/copy", test_copy_keeps_its_stream_busy);
  g_test_add_func("/otf2/devices/agents", test_agents);
  return g_test_run();
}

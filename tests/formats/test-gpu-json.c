/* PyTorch's and rocprofv3's JSON, and the model of a GPU that all formats share. */
#include "store/trace/arguments.h"
#include "tests/formats/inputs.h"

#define BY_REGION "region,visits,exclusive_s\n"
#define X(category, name, pid, tid, start, length, arguments)                                          \
  "{'args':{" arguments "},'ph':'X','cat':'" category "','name':'" name "','pid':" #pid ",'tid':" #tid \
  ",'ts':" #start ",'dur':" #length "},"
#define OP(name, start, length) X("cpu_op", name, 9, 9, start, length, "")
#define CALL(name, start, length, id) X("cuda_runtime", name, 9, 9, start, length, "'correlation':" #id)
#define KERNEL(name, stream, start, length, id) \
  X("kernel", name, 0, stream, start, length, "'correlation':" #id)
#define PYTORCH(events, rest) "{'traceEvents':[" events "],'schemaVersion':1" rest "}"

static char *save(const char *name, const char *text) {
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
  return test_save(name, json);
}

static SlTrace *open_json(const char *text) {
  g_autofree char *path = save("gpu.json", text);
  return test_open(path);
}

static SlTrace *open_both(const char *one, const char *other) {
  g_autofree char *first = save("first.json", one), *second = save("second.json", other);
  g_autofree char *words = g_strjoin(" ", first, second, NULL);
  return test_open(words);
}

static void assert_argument(const SlTrace *trace, guint32 thread, SlTicks enter, const char *path,
                            const char *name, const char *expected) {
  SlCallKey call = {enter, thread, trace->paths[test_find_path(trace, path)].region};
  const SlArgument *argument = sl_call_argument(trace, trace->processes, call, name);
  g_autofree char *text = argument ? sl_argument_text(trace, argument) : NULL;
  g_assert_cmpstr(text, ==, expected);
}

static void test_labels(void) {
  g_autoptr(SlTrace) trace = open_json(PYTORCH(
      X("Trace", "PyTorch Profiler (0)", "Spans", "P", 1, 500, "") X("overhead", "Buffer", -1, 0, 12, 1, "")
          X("gpu_user_annotation", "forward", 0, 7, 19, 40, "") CALL("cudaLaunchKernel", 10, 2, 1)
              KERNEL("gemm", 7, 20, 30,
                     1) "{'name':'Record Window End','ph':'i','s':'g','pid':'','tid':'','ts':900}",
      ""));
  test_assert_problems(trace, "");
  g_assert_cmpuint(trace->n_processes, ==, 1);
  g_assert_cmpuint(sl_trace_count_threads(trace, SL_THREAD_LABELS), ==, 2);
  g_assert_true(sl_range_equal(trace->span, (SlRange){10000, 50000}));
  test_assert_view(trace, "profile --by region",
                   BY_REGION "gemm,1,3e-05\ncudaLaunchKernel,1,2e-06\nPyTorch Profiler (0),1,0\nBuffer,1,0\n"
                             "Record Window End,1,0\n");
}

static void test_device_waits(void) {
  g_autoptr(SlTrace) trace = open_json(PYTORCH(
      CALL("cudaLaunchKernel", 10, 1, 1) CALL("cudaEventRecord", 12, 1, 2)
          CALL("cudaStreamWaitEvent", 14, 1, 3) CALL("cudaGraphLaunch", 16, 1, 4)
              CALL("cudaStreamSynchronize", 18, 40, 5) CALL("cudaDeviceSynchronize", 60, 1,
                                                            6) CALL("cudaEventSynchronize", 62, 1, 7)
                  KERNEL("a", 7, 11, 20, 1) KERNEL("b", 20, 31, 20, 4) KERNEL("c", 20, 35, 5, 4)
                      X("cuda_sync", "Stream Wait Event", 0, 20, 14, 1,
                        "'correlation':3,'wait_on_stream':7,'wait_on_cuda_event_record_corr_id':2")
                          X("cuda_sync", "Stream Sync", 0, 20, 18, 40,
                            "'correlation':5") X("cuda_sync", "Context Sync", 0, -1, 60, 1, "'correlation':6")
                              X("cuda_sync", "Event Sync", 0, -1, 62, 1,
                                "'correlation':7,'wait_on_stream':-1,'wait_on_cuda_event_record_corr_id':-1"),
      ""));
  test_assert_problems(trace, "overlapping_call:1");
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  const SlDeviceWait expected[] = {{{14000, 15000}, 12000, 0, 2, 1},
                                   {{18000, 58000}, 18000, 0, SL_NONE, 2},
                                   {{60000, 61000}, 60000, 0, SL_NONE, SL_NONE}};
  g_assert_cmpmem(records->device_waits, records->n_device_waits * sizeof *expected, expected,
                  sizeof expected);
  g_assert_cmpuint(records->n_launches, ==, 3);
  g_assert_cmpint(records->launches[2].call.from, ==, 16000);
  assert_argument(trace, 0, 16000, "cudaGraphLaunch", SL_ARGUMENT_CORRELATION, "4");
}

static void test_impossible_stamps(void) {
  g_autoptr(SlTrace) trace =
      open_json(PYTORCH(CALL("hipLaunchKernel", 5000, 1, 1) CALL("hipLaunchKernel", 5002, 1, 2)
                            CALL("hipLaunchKernel", 5004, 1, 3) CALL("cudaLaunchKernelExC", 5006, 1, 4)
                                KERNEL("late", 7, 5010, 90, 1) KERNEL("next", 7, 5040, 20, 2)
                                    KERNEL("lost", 7, 0, 0, 3) KERNEL("early", 7, 5055, 10, 4),
                        ",'baseTimeNanoseconds':1700000000000000000"));
  test_assert_problems(trace, "overlapping_call:1 unstamped_gpu_work:1 overrunning_gpu_work:1");
  g_assert_cmpint(sl_range_length(trace->span), ==, 65000);
  test_assert_view(trace, "profile --by region",
                   BY_REGION "late,1,3e-05\nnext,1,2e-05\nearly,1,1e-05\n"
                             "hipLaunchKernel,3,3e-06\ncudaLaunchKernelExC,1,1e-06\nlost,1,0\n");
}

static void test_collectives_and_arguments(void) {
  g_autoptr(SlTrace) trace = open_json(PYTORCH(
      X("cpu_op", "record_param_comms", 9, 9, 10, 9,
        "'Process Group Name':'3','Seq':41,'Group size':4,'Ev Idx':5,"
        "'Process Group Ranks':'[1, 3, ..., 7]','Input Dims':[[2,3],[]]")
          X("user_annotation", "nccl:all_reduce", 9, 9, 11, 5, "") CALL("cuLaunchKernelEx", 12, 1, 1) X(
              "kernel", "ncclDevKernel_Generic(x)", 0, 7, 20, 5,
              "'correlation':1,'grid':[8,1,1],'warps per SM':1.25") OP("triton_add", 30, 2)
              KERNEL("triton_add", 7, 33, 1, 2) "{'ph':'i','name':'[memory]','pid':9,'tid':9,'ts':11,'args':{"
                                                "'Total Allocated':512,'Device Type':1,'Device Id':0}}",
      ",'host_name':'n1','distributedInfo':{'pg_config':[{'ranks':[],'pg_size':8,'pg_name':'0'}],'rank':3,'"
      "world_size':8}"));
  const char *kernel = "ncclDevKernel_Generic(x)";
  g_assert_cmpint(sl_trace_path_activity(trace, test_find_path(trace, kernel)), ==, SL_ACTIVITY_CCL);
  g_assert_cmpint(sl_trace_path_activity(trace, test_find_path(trace, "triton_add")), ==,
                  SL_ACTIVITY_GPU_KERNEL);
  g_assert_cmpint(sl_trace_path_activity(trace, test_find_path(trace, "triton_add (host)")), ==,
                  SL_ACTIVITY_USER);
  assert_argument(trace, 1, 20000, kernel, "grid", "[8, 1, 1]");
  assert_argument(trace, 1, 20000, kernel, "warps per SM", "1.25");
  assert_argument(trace, 1, 20000, kernel, "Seq", "41");
  assert_argument(trace, 1, 20000, kernel, SL_ARGUMENT_GROUP, "3");
  assert_argument(trace, 1, 20000, kernel, "Input Dims", NULL);
  assert_argument(trace, 0, 10000, "record_param_comms", "Input Dims", "[[2, 3], []]");
  const SlCommunicator *groups = (SlCommunicator *)trace->definitions->communicators->data;
  const guint32 odd[] = {1, 3, 5, 7};
  g_assert_cmpuint(groups[0].n_members, ==, 8);
  g_assert_cmpmem(groups[1].members, groups[1].n_members * sizeof *odd, odd, sizeof odd);
  g_assert_cmpstr(sl_trace_node_name(trace, trace->processes[0].node), ==, "n1");
  test_assert_view(trace, "counters", "counter,max\nGPU memory,512\n");
}

static void test_numbered_names(void) {
  g_autoptr(SlTrace) trace = open_json(PYTORCH(
      OP("ProfilerStep#7", 0, 50) OP("ProfilerStep#8", 50, 50) OP("layer_1", 1, 1) OP("layer_2", 3, 2)
          OP("layer_3", 6, 3) OP("iteration_1", 10, 4) OP("iteration_2", 20, 4) OP("iteration_3", 30, 4)
              OP("step 1", 40, 2) OP("step 2", 42, 3) OP("step 1", 60, 2) OP("step 2", 62, 3),
      ""));
  test_assert_view(
      trace, "profile --by region",
      "region,visits\nProfilerStep,2\niteration,3\nstep 2,2\nstep 1,2\nlayer_3,1\nlayer_2,1\nlayer_1,1\n");
  assert_argument(trace, 0, 50000, "ProfilerStep", SL_ARGUMENT_NUMBER, "8");
}

static void test_annotation_across_frames(void) {
  g_autoptr(SlTrace) trace = open_json(
      PYTORCH(X("python_function", "main", 9, 9, 0, 100, "") X("python_function", "enter", 9, 9, 10, 10, "")
                  X("python_function", "exit", 9, 9, 70, 25, "")
                      X("user_annotation", "forward", 9, 9, 14, 58, "") OP("mm", 30, 30),
              ""));
  test_assert_problems(trace, "");
  test_assert_view(trace, "profile --by region",
                   BY_REGION "mm,1,3e-05\nexit,1,2.5e-05\nforward,1,2e-05\nmain,1,1.5e-05\nenter,1,1e-05\n");
}

static void test_profiling_windows(void) {
  const char *first = PYTORCH(CALL("cudaLaunchKernel", 10, 5, 1) KERNEL("k", 7, 20, 5, 1), "");
  g_autoptr(SlTrace) trace =
      open_both(first, PYTORCH(CALL("cudaLaunchKernel", 900, 5, 1) KERNEL("k", 7, 910, 5, 1), ""));
  g_assert_cmpuint(trace->n_threads, ==, 2);
  g_assert_cmpint(sl_process_records(&trace->processes[0])->launches[1].call.from, ==, 900000);
  g_autoptr(SlTrace) containers = open_both(first, first);
  g_assert_cmpuint(containers->n_processes, ==, 2);
}

static void test_beside_the_stack(void) {
  g_autoptr(SlTrace) trace = open_json(
      "[" OP("main", 0,
             100) "{'ph':'i','name':'tick','pid':9,'tid':9,'ts':5},"
                  "{'ph':'e','id':1,'name':'get','pid':9,'tid':4,'ts':40},{'ph':'b','id':1,'name':'get','pid'"
                  ":9,'tid':9,'ts':10},"
                  "{'ph':'b','id':1,'name':'dns','pid':9,'tid':9,'ts':11},{'ph':'b','id':2,'name':'get','pid'"
                  ":9,'tid':9,'ts':12},"
                  "{'ph':'e','id':2,'name':'get','pid':9,'tid':9,'ts':14},{'ph':'e','id':1,'name':'dns','pid'"
                  ":9,'tid':9,'ts':16},"
                  "{'ph':'C','name':'queue','id':1,'pid':9,'ts':0,'args':{'value':3}},{'ph':'X','name':'cu\n"
                  "{'ph':'C','name':'queue','id':2,'pid':9,'ts':0,'args':{'value':4,'loss':NaN}}]");
  test_assert_problems(trace, "json_repaired:3 broken_event:1 bad_counter_value:1");
  g_assert_cmpuint(trace->n_threads, ==, 1);
  test_assert_view(
      trace, "profile --by location",
      "callpath,visits,inclusive_s\nmain,1,0.0001\nget,2,3.2e-05\nget;dns,1,5e-06\nmain;tick,1,0\n");
  test_assert_view(trace, "counters", "counter,max\nqueue[1],3\nqueue[2],4\n");
}

static void test_lengths_and_scopes(void) {
  g_autoptr(SlTrace) trace = open_json("[{'ph':'X','name':'lost','pid':9,'tid':9,'ts':0,'dur':NaN}," OP(
      "work", 10, 5) "{'ph':'b','id':1,'scope':'a','name':'get','pid':9,'tid':1,'ts':30},"
                     "{'ph':'b','id':1,'scope':'b','name':'get','pid':9,'tid':2,'ts':31},"
                     "{'ph':'e','id':1,'scope':'a','name':'get','pid':9,'tid':1,'ts':33},"
                     "{'ph':'e','id':1,'scope':'b','name':'get','pid':9,'tid':2,'ts':39}]");
  test_assert_problems(trace, "json_repaired:1 bad_event:1");
  test_assert_view(trace, "profile --by location",
                   "callpath,inclusive_s\nget,8e-06\nwork,5e-06\nget,3e-06\n");
}

static void test_names_of_libraries(void) {
  static const SlRegion known[] = {
      {"pthread_worker", .activity = SL_ACTIVITY_USER},
      {"pthread_mutex_lock", .activity = SL_ACTIVITY_THREADS},
      {"MPI_helper", .activity = SL_ACTIVITY_USER},
      {"MPI_WAITALL", .activity = SL_ACTIVITY_MPI, SL_ROLE_MPI_WAIT},
      {"cuCompute", .activity = SL_ACTIVITY_USER},
      {"cuMemcpyDtoH_v2", .activity = SL_ACTIVITY_GPU_API, SL_ROLE_BLOCKING_COPY},
      {"hipMemcpyAsync", .activity = SL_ACTIVITY_GPU_API},
      {"nccl:all_reduce", .activity = SL_ACTIVITY_USER},
      {"gloo:all_reduce", .activity = SL_ACTIVITY_CCL}};
  for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
    SlRegion region = {known[i].name};
    sl_region_classify(&region);
    g_assert_cmpint(region.activity, ==, known[i].activity);
    g_assert_cmpint(region.role, ==, known[i].role);
  }
}

static void test_rocprofv3(void) {
  g_autoptr(SlTrace) trace = open_json(
      "{'rocprofiler-sdk-tool':[{'buffer_records':{"
      "'hip_api':[{'kind':1,'operation':1,'thread_id':5,'correlation_id':{'internal':2},'start_timestamp':"
      "110,'end_timestamp':120,"
      "'args':[{'name':'kind','value':'3'}]}],"
      "'marker_api':[{'kind':0,'thread_id':5,'correlation_id':{'internal':1},'start_timestamp':100,'end_"
      "timestamp':200}],"
      "'memory_copy':[{'kind':2,'operation':0,'bytes':64,'src_agent_id':{'handle':31},'dst_agent_id':{'"
      "handle':30},"
      "'start_timestamp':180,'end_timestamp':185}],'scratch_memory':[{}],"
      "'kernel_dispatch':[{'correlation_id':{'internal':2},'start_timestamp':130,'end_timestamp':170,'"
      "dispatch_info':"
      "{'agent_id':{'handle':31},'queue_id':{'handle':1},'kernel_id':8,'grid_size':{'x':512,'y':1,'z':1}}}]},"
      "'agents':[{'id':{'handle':30},'type':1},{'id':{'handle':31},'type':2,'logical_node_type_id':3}],"
      "'kernel_symbols':[{'formatted_kernel_name':'saxpy','kernel_id':8,'kernel_name':'_Z5saxpy.kd'}],"
      "'strings':{'marker_api':[{'key':1,'value':'solve'}],'buffer_records':[{'kind':'NONE','operations':[]},"
      "{'operations':['hipFree','hipLaunchKernel']},{'operations':['MEMORY_COPY_DEVICE_TO_HOST']}]},'"
      "metadata':{'pid':5}}]}");
  test_assert_problems(trace, "unsupported_record:1");
  test_assert_view(
      trace, "profile --by region",
      BY_REGION
      "solve,1,9e-08\nsaxpy,1,4e-08\nhipLaunchKernel,1,1e-08\nMEMORY_COPY_DEVICE_TO_HOST,1,5e-09\n");
  g_assert_cmpstr(trace->threads[2].name, ==, "GPU 3, stream 0, queue 1");
  g_assert_cmpuint(trace->threads[1].device, ==, trace->threads[2].device);
  g_assert_cmpuint(trace->processes[0].counts.launches, ==, 1);
  assert_argument(trace, 2, 130, "saxpy", "grid", "[512, 1, 1]");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/pytorch/labels", test_labels);
  g_test_add_func("/pytorch/device-waits", test_device_waits);
  g_test_add_func("/pytorch/impossible-stamps", test_impossible_stamps);
  g_test_add_func("/pytorch/collectives-and-arguments", test_collectives_and_arguments);
  g_test_add_func("/pytorch/numbered-names", test_numbered_names);
  g_test_add_func("/pytorch/annotation-across-frames", test_annotation_across_frames);
  g_test_add_func("/pytorch/profiling-windows", test_profiling_windows);
  g_test_add_func("/chrome/beside-the-stack", test_beside_the_stack);
  g_test_add_func("/regions/names-of-libraries", test_names_of_libraries);
  g_test_add_func("/rocprofv3/json", test_rocprofv3);
  g_test_add_func("/gpu-json/lengths-and-scopes", test_lengths_and_scopes);
  return g_test_run();
}

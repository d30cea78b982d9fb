/* The tables of known tools, alone and as the files of one run. */
#include "tests/formats/inputs.h"

#define PATHS "callpath,process,thread,inclusive_s\n"
#define WAITS "pattern,callpath,process,seconds\n"

static void test_each_alone(void) {
  static const struct {
    const char *name, *format, *paths;
  } cases[] = {
      {"pipit.csv", "pipit", "MPI_Recv,1,0,4e-07\nMPI_Send,0,0,5e-08\n"},
      {"pipit-nsys.csv", "pipit-nsys", "stencil,0,0,8e-07\n"},
      {"nsys/run_nvtx_pushpop_trace.csv", "nsys-nvtx", "step;offload,0,0,2.15e-06\nstep,0,0,3e-06\n"},
      {"nsys/run_cuda_api_trace.csv", "nsys-cuda-api",
       "cudaDeviceSynchronize,0,0,1.6e-06\ncudaMemcpyAsync,0,0,2e-07\ncudaLaunchKernel,0,0,1e-07\n"},
      {"nsys/run_cuda_gpu_trace.csv", "nsys-gpu",
       "stencil(double *, int),0,0,1e-06\n[CUDA memcpy Host-to-Device],0,0,5e-07\n"},
      {"nvprof.csv", "nvprof", "stencil(double*, int),0,1,0.00012\n[CUDA memcpy HtoD],0,0,1.25e-05\n"},
      {"rocprof.csv", "rocprof", "stencil(double*, int) [clone .kd],0,0,7.03e-07\n"},
      {"rocprofv3/900_hip_api_trace.csv", "rocprofv3-api",
       "hipMemcpy,0,0,1.4e-06\nhipLaunchKernel,0,0,1e-07\n"},
      {"rocprofv3/900_kernel_trace.csv", "rocprofv3-kernel", "stencil,0,0,7e-07\n"},
      {"rocprofv3/900_memory_copy_trace.csv", "rocprofv3-copy", "MEMORY_COPY_DEVICE_TO_HOST,0,0,4e-07\n"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *name = g_build_filename("formats", cases[i].name, NULL);
    g_autofree char *expected = g_strconcat(PATHS, cases[i].paths, NULL);
    g_autoptr(SlTrace) trace = test_open(name);
    g_assert_cmpstr(trace->definitions->format, ==, cases[i].format);
    test_assert_view(trace, "profile --by location", expected);
  }
}

static void test_units_of_nvprof(void) {
  g_autoptr(SlTrace) trace = test_open("formats/nvprof.csv");
  test_assert_problems(trace, "");
  g_assert_cmpint(trace->span.from, ==, 250000000);
  g_assert_cmpint(sl_range_length(trace->span), ==, 240000);
  g_assert_cmpuint(sl_process_records(&trace->processes[0])->transfers[0].bytes_got, ==, 4096);
}

static void test_messages(void) {
  g_autoptr(SlTrace) pipit = test_open("formats/pipit.csv");
  test_assert_view(pipit, "waits --by location", WAITS "late_sender,MPI_Recv,1,3e-07\n");
  test_assert_problems(pipit, "time_rounded:1");
  g_autoptr(SlTrace) nsys = test_open("formats/nsys-mpi.csv");
  test_assert_view(nsys, "waits --by location",
                   WAITS "late_sender,MPI_Waitall,1,4e-07\nwait_at_nxn,MPI_Allreduce,0,2.5e-07\n");
  test_assert_problems(nsys, "assumed_completion:1");
}

static void assert_launch(const SlTrace *trace, guint index, const char *call, const char *work) {
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpuint(index, <, records->n_launches);
  g_assert_cmpstr(sl_definitions_region(trace->definitions, records->launches[index].call_region)->name, ==,
                  call);
  g_assert_cmpstr(sl_definitions_region(trace->definitions, records->launches[index].work_region)->name, ==,
                  work);
}

static void test_nsys_run(void) {
  g_autoptr(SlTrace) trace = test_open("formats/nsys");
  g_assert_cmpuint(trace->n_processes, ==, 1);
  g_assert_cmpint(trace->threads[1].kind, ==, SL_THREAD_GPU_STREAM);
  test_find_path(trace, "step;offload;cudaLaunchKernel");
  assert_launch(trace, 0, "cudaMemcpyAsync", "[CUDA memcpy Host-to-Device]");
  assert_launch(trace, 1, "cudaLaunchKernel", "stencil(double *, int)");
  test_assert_problems(trace, "table_without_events:2");
}

/* The communicator of the copies must not take the id of that of the messages. */
static void test_messages_beside_copies(void) {
  g_autoptr(SlTrace) trace = test_open(
      "formats/nsys/run_cuda_gpu_trace.csv formats/nsys/run_cuda_api_trace.csv formats/nsys-mpi.csv");
  g_assert_cmpuint(trace->n_processes, ==, 2);
  assert_launch(trace, 1, "cudaLaunchKernel", "stencil(double *, int)");
  const SlCollective *allreduce = sl_process_records(&trace->processes[0])->collectives;
  g_assert_cmpuint(
      g_array_index(trace->definitions->communicators, SlCommunicator, allreduce->communicator).n_members, ==,
      2);
}

static void test_rocprof_run(void) {
  g_autoptr(SlTrace) trace = test_open("formats/rocprofv3 formats/rocprofv3/900_kernel_trace.csv");
  g_assert_cmpuint(trace->n_processes, ==, 1);
  g_assert_cmpuint(trace->n_events, ==, 4);
  assert_launch(trace, 0, "hipLaunchKernel", "stencil");
  assert_launch(trace, 1, "hipMemcpy", "MEMORY_COPY_DEVICE_TO_HOST");
  test_assert_refused("formats/rocprof.csv formats/chrome-rocprof.json", SL_ERROR_UNREADABLE,
                      "different formats");
}

static void test_file_for_each_rank(void) {
  g_free(test_save("rank10.csv", "name,start (s),end (s)\nlate,0,1\n"));
  g_free(test_save("rank2.csv", "name,start (s),end (s)\nearly,0,2\n"));
  g_autoptr(SlTrace) trace = test_open(test_scratch());
  test_assert_view(trace, "profile --by location", PATHS "early,0,0,2\nlate,1,0,1\n");
}

static void test_reports_in_one_file(void) {
  g_autoptr(SlTrace) trace = test_open_text(
      "reports.csv",
      "Start (ns),Duration (ns),Name,Result,CorrID,Pid,Tid\n100,50,cudaLaunchKernel,0,4,9,9\n\n"
      "Time (%),Total Time (ns),Num Calls,Name\n100.0,50,1,cudaLaunchKernel\n\n"
      "Start (ns),Duration (ns),CorrId,GrdX,Bytes (MB),Device,Ctx,Strm,Name\n200,700,4,64,,A100 "
      "(0),1,7,stencil\n",
      NULL);
  test_assert_view(trace, "profile --by location", PATHS "stencil,0,1,7e-07\ncudaLaunchKernel,0,0,5e-08\n");
  assert_launch(trace, 0, "cudaLaunchKernel", "stencil");
  test_assert_problems(trace, "table_without_events:1");
}

static void test_row_for_each_counter(void) {
  g_autoptr(SlTrace) trace = test_open_text(
      "counters.csv",
      "Correlation_Id,Agent_Id,Queue_Id,Kernel_Name,Counter_Name,Counter_Value,Start_Timestamp,End_"
      "Timestamp\n"
      "1,Agent 1,1,stencil,SQ_WAVES,64.000000,100,300\n1,Agent 1,1,stencil,FETCH_SIZE,1.5e+03,100,300\n"
      "2,Agent 1,1,stencil,SQ_WAVES,32.000000,400,500\n2,Agent 1,1,stencil,FETCH_SIZE,5e+02,400,500\n",
      NULL);
  test_assert_view(trace, "profile --by region", "region,visits,inclusive_s\nstencil,2,3e-07\n");
  test_assert_view(trace, "counters", "counter,min,max\nFETCH_SIZE,500,1500\nSQ_WAVES,32,64\n");
}

static void test_further_nsys_reports(void) {
  g_autoptr(SlTrace) kernels = test_open_text("exec.csv",
                                              "API Start (ns),API Dur (ns),Kernel Start (ns),Kernel Dur "
                                              "(ns),Total Dur (ns),PID,TID,DevId,API Function,Kernel Name\n"
                                              "10,5,40,60,90,9,9,0,cudaLaunchKernel,stencil\n",
                                              NULL);
  test_assert_view(kernels, "profile --by location", PATHS "stencil,0,0,6e-08\n");
  g_autoptr(SlTrace) ranges = test_open_text("projected.csv",
                                             "Name,Projected Start (ns),Projected Duration (ns),Orig Start "
                                             "(ns),Orig Duration (ns),PID,TID,RangeId,RangeStack\n"
                                             ":step,40,70,5,20,9,9,1,:1\n",
                                             NULL);
  test_assert_view(ranges, "profile --by location", PATHS "step,0,0,7e-08\n");
}

#define API "Start (ns),Duration (ns),Name,Result,CorrID,Pid,Tid\n"
#define GPU "Start (ns),Duration (ns),CorrId,GrdX,GrdY,GrdZ,Reg/Trd,StcSMem (MB),Device,Ctx,Strm,Name\n"

static void test_reports_of_the_same_kernels(void) {
  g_free(test_save("r_cuda_api_trace.csv", API "10,5,cudaLaunchKernel,0,4,9,9\n"));
  g_free(test_save("r_cuda_gpu_trace.csv", GPU "40,60,4,8,2,1,32,0.002,A100 (0),1,7,stencil(int)\n"));
  g_free(test_save("r_cuda_gpu_trace_base.csv", GPU "40,60,4,8,2,1,32,0.002,A100 (0),1,7,stencil\n"));
  g_free(test_save("r_cuda_kern_exec_trace.csv",
                   "API Start (ns),API Dur (ns),Kernel Start (ns),Kernel Dur (ns),PID,TID,DevId,"
                   "API Function,Kernel Name\n10,5,40,60,9,9,0,cudaLaunchKernel,stencil(int)\n"));
  g_free(test_save("r_nvtx_gpu_proj_trace.csv",
                   "Name,Projected Start (ns),Projected Duration (ns),PID,TID\n:step,40,70,9,9\n"));
  g_autoptr(SlTrace) trace = test_open(test_scratch());
  test_assert_view(trace, "profile --by location",
                   PATHS "stencil(int),0,1,6e-08\ncudaLaunchKernel,0,0,5e-09\n");
  test_assert_problems(trace, "repeated_record:2");
  test_assert_arguments(trace, "stencil(int)",
                        "grid=[8, 2, 1] registers per thread=32 shared memory=2000 correlation=4");
  g_assert_cmpint(trace->threads[2].kind, ==, SL_THREAD_LABELS);
}

/* Either process can have launched the first kernel, but only one the second of GPU 1. */
static void test_kernels_of_two_processes(void) {
  g_free(test_save("r_cuda_api_trace.csv",
                   API "10,5,cudaLaunchKernel,0,4,8,8\n12,5,cudaLaunchKernel,0,4,9,9\n"
                       "20,5,cudaLaunchKernel,0,5,9,9\n500,5,cudaLaunchKernel,0,5,8,8\n"));
  g_free(test_save("r_cuda_gpu_trace.csv",
                   GPU "30,60,4,,,,,,A100 (1),1,7,b\n31,100,4,,,,,,A100 (0),1,7,a\n"
                       "90,60,5,,,,,,A100 (1),1,7,b\n510,100,5,,,,,,A100 (0),1,7,a\n"));
  g_autoptr(SlTrace) trace = test_open(test_scratch());
  test_assert_view(trace, "profile --by location",
                   PATHS
                   "a,0,1,2e-07\nb,1,1,1.2e-07\ncudaLaunchKernel,0,0,1e-08\ncudaLaunchKernel,1,0,1e-08\n");
  test_assert_problems(trace, "");
}

static void test_one_pid_on_two_hosts(void) {
  static const char api[] =
      "Domain,Function,Process_Id,Thread_Id,Correlation_Id,Start_Timestamp,End_Timestamp\n";
  static const char kernels[] =
      "Agent_Id,Queue_Id,Thread_Id,Kernel_Name,Correlation_Id,Start_Timestamp,End_Timestamp\n";
  const char *const files[][3] = {
      {"a_hip_api_trace.csv", api, "HIP,hipLaunchKernel,7,7,2,10,20\n"},
      {"a_marker_api_trace.csv", api, "MARKER,solve,7,7,1,0,90\n"},
      {"a_kernel_trace.csv", kernels, "1,1,7,first,2,30,80\n"},
      {"b_hip_api_trace.csv", api, "HIP,hipLaunchKernel,7,7,2,10,19\n"},
      {"b_kernel_trace.csv", kernels, "1,1,7,second,2,30,70\n"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *text = g_strconcat(files[i][1], files[i][2], NULL);
    g_free(test_save(files[i][0], text));
  }
  g_autoptr(SlTrace) trace = test_open(test_scratch());
  test_assert_view(
      trace, "profile --by location",
      "callpath,process\nsolve,0\nfirst,0\nsecond,1\nsolve;hipLaunchKernel,0\nhipLaunchKernel,1\n");
}

static void test_allocations(void) {
  g_autofree char *path = test_save(
      "900_memory_allocation_trace.csv",
      "Kind,Operation,Agent_Id,Allocation_Size,Address,Correlation_Id,Start_Timestamp,End_Timestamp\n"
      "M,MEMORY_ALLOCATION_FREE,,0,0x7f00,3,50,60\nM,MEMORY_ALLOCATION_ALLOCATE,Agent 1,1024,0x7f00,1,10,20\n"
      "M,MEMORY_ALLOCATION_ALLOCATE,Agent 1,64,0x8f00,2,30,40\n");
  g_autofree char *words = g_strconcat("formats/rocprofv3 ", path, NULL);
  g_autoptr(SlTrace) trace = test_open(words);
  g_assert_cmpuint(sl_trace_count_threads(trace, SL_THREAD_CPU), ==, 1);
  test_assert_view(trace, "counters", "counter,min,max\nGPU memory,64,1088\n");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/dialects/each-alone", test_each_alone);
  g_test_add_func("/dialects/units-of-nvprof", test_units_of_nvprof);
  g_test_add_func("/dialects/messages", test_messages);
  g_test_add_func("/dialects/nsys-run", test_nsys_run);
  g_test_add_func("/dialects/messages-beside-copies", test_messages_beside_copies);
  g_test_add_func("/dialects/rocprof-run", test_rocprof_run);
  g_test_add_func("/dialects/file-for-each-rank", test_file_for_each_rank);
  g_test_add_func("/dialects/reports-in-one-file", test_reports_in_one_file);
  g_test_add_func("/dialects/row-for-each-counter", test_row_for_each_counter);
  g_test_add_func("/dialects/further-nsys-reports", test_further_nsys_reports);
  g_test_add_func("/dialects/reports-of-the-same-kernels", test_reports_of_the_same_kernels);
  g_test_add_func("/dialects/kernels-of-two-processes", test_kernels_of_two_processes);
  g_test_add_func("/dialects/allocations", test_allocations);
  g_test_add_func("/dialects/one-pid-on-two-hosts", test_one_pid_on_two_hosts);
  return g_test_run();
}

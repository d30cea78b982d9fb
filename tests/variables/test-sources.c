/* The sources beside access samples: allocations, DHAT, RMA, copies, partitioned accesses and blame. */
#include "store/trace/added-records.h"
#include "tests/variables/planted.h"

static void test_the_heap(void) {
  g_autoptr(SlTrace) trace =
      test_planted(TEXTS("name,address,bytes,allocated (s),freed (s)\n"
                         "grid,1000,100,0,10\nscratch,2000,50,2,4\nscratch,2000,70,4,8\n"
                         "log,3000,5,6,\nlog,3100,5,9,\n"));
  test_assert_view(
      trace, "heap",
      "variable,peak_bytes,bytes_at_peak,leaked_bytes,allocations,min_lifetime_s,mean_lifetime_s\n"
      "grid,100,100,0,1,10,10\nscratch,70,70,0,2,2,3\nlog,10,5,10,2,,\n");
  test_assert_view(trace, "heap --by leak", "variable,leaked_bytes\nlog,10\n");
  test_assert_view(trace, "heap --by peak --to 4s", "variable,bytes_at_peak\ngrid,100\nscratch,50\n");
  test_assert_view(trace, "variables --from 8s --measure peak",
                   "variable,peak_bytes,allocated_bytes\ngrid,100,0\nlog,10,5\n");
  g_autofree char *file = g_build_filename(test_scratch(), "0.csv", NULL);
  g_autofree char *steps = test_cli_output("heap %s --by time --format csv", file);
  test_assert_contains(steps, "\n60,3,grid,100\n60,3,scratch,50\n61,");
  test_assert_contains(steps, "\n140,7,grid,100\n140,7,scratch,70\n140,7,log,5\n141,");
}

static void test_allocations_are_named_after_the_caller(void) {
  g_autoptr(SlTrace) trace =
      test_script_trace("thread 0.0; 0 enter read; 1 enter grow; 1 enter malloc; 1 allocate 100 8; 2 leave; "
                        "2 leave; 2 leave; 3 enter solve; 3 enter grow; 3 enter malloc; 3 allocate 200 32; "
                        "4 leave; 4 leave; 5 free 200; 6 leave");
  test_assert_view(trace, "variables",
                   "variable,allocated_bytes,peak_bytes,leaked_bytes\n"
                   "grow,40,40,8\ngrow ← solve,32,32,0\ngrow ← read,8,8,8\n");
}

/* arrays.c reads three doubles of one array, and writes one of another, 20 × 99,998 times. */
static void test_dhat(void) {
  g_autoptr(SlTrace) trace = test_open_trace("dhat/dhat.out.json");
  test_assert_view(trace, "variables",
                   "variable,bytes_read,bytes_written,allocated_bytes,leaked_bytes,cost\n"
                   "make_pressure,47999040,0,800000,0,\nmake_velocity,8,15999680,800000,0,\n"
                   "make_history,0,8,8000000,8000000,\n");
  g_autoptr(GError) error = NULL;
  g_assert_null(test_try_view_table(trace, "heap --by time", &error));
  test_assert_contains(error->message, "only totals");
}

static void test_dhat_sites_that_say_little(void) {
  g_autoptr(SlTrace) trace = test_planted(TEXTS(
      "{\"dhatFileVersion\":2,\"mode\":\"heap\",\"pps\":["
      "{\"tb\":800,\"tbk\":1,\"mb\":0,\"fs\":[0,1,2]},{\"tb\":64,\"tbk\":1,\"mb\":64,\"fs\":[0,3]}],\"ftbl\":"
      "["
      "\"0x1: malloc (vg_replace_malloc.c:381)\",\"0x2: std::vector<int>::resize(int) (stl_vector.h:9)\","
      "\"0x3: Mesh::grow(int) (mesh.cc:5)\",\"0x4: ??? (in /usr/lib/libfoo.so.6)\"]}"));
  test_assert_view(trace, "variables",
                   "variable,peak_bytes,bytes_read\nMesh::grow(int),800,\n??? (in libfoo.so.6),64,\n");
}

/* In ten rounds, each of four ranks of onesided.c puts 32 KiB to the next and gets 8 KiB from rank 0. */
static void test_rma_windows(void) {
  g_autoptr(SlTrace) trace = test_open_trace("onesided");
  test_assert_view(trace, "variables",
                   "variable,kind,bytes_written,bytes_read,remote_share\n"
                   "table,window,1310720,327680,0.95\ncounter,window,40,0,0.75\n");
  test_assert_view(trace, "variable --by node",
                   "from,to,bytes_moved\nnode01,node01,491520\nnode01,node02,327680\n"
                   "node02,node01,491520\nnode02,node02,327680\n");
  g_autoptr(SlTable) ranking = test_view_table(trace, "variables");
  g_autoptr(SlTable) waits = test_view_table(trace, "waits --by location");
  double on_windows = 0;
  for (guint row = 0; row < sl_table_n_rows(waits); row++) {
    guint32 path = (guint32)test_table_number(waits, row, "callpath");
    if (g_str_has_prefix(sl_trace_path_region(trace, path)->name, "MPI_Win_"))
      on_windows += test_table_number(waits, row, "seconds");
  }
  g_assert_cmpfloat(on_windows, >, 0.1);
  g_assert_cmpfloat_with_epsilon(test_table_number(ranking, 0, "waiting_s") +
                                     test_table_number(ranking, 1, "waiting_s"),
                                 on_windows, 1e-9);
}

static void test_copies_between_host_and_device(void) {
  g_autoptr(SlTrace) trace =
      test_planted(TEXTS("Start (ns),Duration (ns),CorrId,Bytes (B),Device,Ctx,Strm,Name\n"
                         "100,10,1,4000,GPU (0),1,7,[CUDA memcpy Host-to-Device]\n"
                         "200,10,2,,GPU (0),1,7,solve\n"
                         "300,10,3,96,GPU (0),1,7,[CUDA memcpy Device-to-Host]\n"));
  test_assert_view(trace, "variables",
                   "kind,bytes_written,bytes_read,operations,remote_share\ndevice,4000,96,2,\n");
  test_assert_view(trace, "variable --by node", "from,to,bytes_moved\nhost,device,4000\ndevice,host,96\n");
}

static void test_local_and_remote_accesses(void) {
  g_autoptr(SlTrace) trace = test_planted(TEXTS("variable,operation,bytes,from,to,count\n"
                                                "A,get,600,0,0,3\nA,put,100,0,1,\nA,GET,300,1,0,2\n"
                                                "B.sum,atomic,8,1,0,\nB.sum,fetch,8,1,0,\n"));
  test_assert_view(trace, "variables",
                   "variable,bytes_read,bytes_written,operations,remote_bytes,remote_share\n"
                   "A,900,100,6,400,0.4\nB,8,8,1,16,1\nB.sum,8,8,1,16,1\n");
  test_assert_view(
      trace, "variable --by process",
      "from,to,share\nprocess 0,process 0,0.6\nprocess 0,process 1,0.1\nprocess 1,process 0,0.3\n");
  g_assert_cmpuint(sl_problems_length(trace->problems), ==, 1);
}

static void test_remote_share_of_samples(void) {
  g_autoptr(SlTrace) trace =
      test_planted(TEXTS("variable,time,latency,level,node,home_node\n"
                         "a,1,4,L1,0,1\na,2,100,Local RAM,0,0\na,3,300,Remote RAM,0,1\n"
                         "a,4,300,,1,0\na,5,300,Remote RAM (1 hop),1,\nb,6,4,L2,0,1\n"));
  test_assert_view(trace, "variables", "variable,remote_share\na,0.75\nb,\n");
  test_assert_view(trace, "variable --by node",
                   "from,to,samples\nNUMA 0,NUMA 0,1\nNUMA 0,NUMA 1,1\nNUMA 1,NUMA 0,1\n"
                   "NUMA 1,another NUMA node,1\n");
}

/* One time sample a second, on these lines of src/solve.c. */
static SlTrace *sampled_on(const guint32 *lines, guint count) {
  g_autoptr(SlTrace) calls = test_script_trace("thread 0.0; 0 enter solve; 20 leave");
  g_autoptr(SlDefinitions) definitions = sl_definitions_copy(calls->definitions);
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(SlStackSample));
  g_autoptr(SlProblems) none = sl_problems_new();
  for (guint i = 0; i < count; i++) {
    SlStackSample sample = {i, 1, 0, sl_definitions_add_string(definitions, "src/solve.c"), lines[i]};
    g_array_append_val(samples, sample);
  }
  SlAddedTables tables = {{[SL_TABLE_stack_samples] = samples}};
  return sl_trace_add_records(calls, &(SlAddedRecords){definitions, &tables, none});
}

static void test_blame(void) {
  static const guint32 lines[] = {10, 11, 12, 12, 20, 20, 30, 40, 99, 99};
  g_autoptr(SlTrace) sampled = sampled_on(lines, G_N_ELEMENTS(lines));
  g_autoptr(SlTrace) trace = test_attached(sampled,
                                           TEXTS("variable,file,lines,depends_on\n"
                                                 "force,solve.c,10-12,\nspeed,solve.c,12 20,force\n"
                                                 "place,solve.c,30,speed\nleft,solve.c,40,right\n"
                                                 "right,,,left\nother,resolve.c,99,\n"),
                                           NULL);
  test_assert_view(trace, "variables",
                   "variable,blame\nplace,0.7\nspeed,0.6\nforce,0.4\nunknown,0.2\nleft,0.1\nright,0.1\n");
  test_assert_view(trace, "variables --from 4s --to 8s",
                   "variable,blame\nplace,0.75\nspeed,0.5\nleft,0.25\nright,0.25\n");
  test_assert_view(trace, "variable --variable speed", "line,time_samples\n12,2\n20,2\n10,1\n11,1\n");
}

static void test_blame_of_recorded_samples(void) {
  g_autoptr(SlTrace) sampled = test_open_trace("sampled");
  g_autoptr(SlTrace) trace = test_attached(sampled, TEXTS("variable,file,lines\nsum,threads.c,9\n"), NULL);
  test_assert_view(trace, "variables", "variable,time_samples,blame\nsum,216,1\n");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/sources/the-heap", test_the_heap);
  g_test_add_func("/sources/allocations-named-after-the-caller", test_allocations_are_named_after_the_caller);
  g_test_add_func("/sources/dhat", test_dhat);
  g_test_add_func("/sources/dhat-sites-that-say-little", test_dhat_sites_that_say_little);
  g_test_add_func("/sources/rma-windows", test_rma_windows);
  g_test_add_func("/sources/copies-between-host-and-device", test_copies_between_host_and_device);
  g_test_add_func("/sources/local-and-remote-accesses", test_local_and_remote_accesses);
  g_test_add_func("/sources/remote-share-of-samples", test_remote_share_of_samples);
  g_test_add_func("/sources/blame", test_blame);
  g_test_add_func("/sources/blame-of-recorded-samples", test_blame_of_recorded_samples);
  return g_test_run();
}

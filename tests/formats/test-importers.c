/* Paraver, Chrome JSON and Remora. */
#include "tests/formats/inputs.h"
#include "tests/support/archives.h"

#define PATHS "callpath,process,thread,inclusive_s\n"

static double seconds_in(const SlTrace *trace, guint thread, const char *path) {
  g_autofree SlPathTotal *totals = g_new0(SlPathTotal, trace->n_paths);
  sl_lane_add_profile(trace->threads[thread].lanes, trace->span, totals);
  return sl_trace_seconds(trace, totals[test_find_path(trace, path)].ticks);
}

static void test_paraver(void) {
  g_autoptr(SlTrace) trace = test_open("formats/paraver/run.prv");
  test_assert_problems(trace, "");
  test_assert_view(
      trace, "waits --by location",
      "pattern,callpath,process,seconds\nidle_thread,Running,0,5.9e-07\nlate_sender,MPI_Recv,1,2e-07\n"
      "idle_thread,MPI_Allreduce,0,2e-07\nwait_at_nxn,MPI_Allreduce,0,1.5e-07\n"
      "idle_thread,sweep._omp_fn.0,0,3e-08\nidle_thread,MPI_Send,0,1e-08\n");
  test_assert_view(trace, "counters", "counter,total\nPAPI_TOT_INS,2420\n");
  g_assert_cmpfloat(seconds_in(trace, 1, "sweep._omp_fn.0"), ==, 170e-9);
  g_assert_cmpuint(trace->processes[0].counts.team_members, ==, 2);
  g_assert_cmpstr(trace->threads[1].name, ==, "Helper");
  g_assert_cmpstr(g_array_index(trace->definitions->nodes, SlSystemNode, trace->processes[1].node).name, ==,
                  "n02");
  /* Neither sample holds all three frames. */
  g_assert_cmpfloat(seconds_in(trace, 2, "main;solve;apply_stencil"), ==, 200e-9);
  g_assert_cmpfloat(seconds_in(trace, 2, "main;solve"), ==, 250e-9);
}

static void test_paraver_parts(void) {
  g_autofree char *folder = test_trace_path("formats/paraver");
  g_autoptr(GBytes) records = test_read_file(folder, "run.prv");
  g_autofree char *path =
      test_save_gzip("run.prv.gz", g_bytes_get_data(records, NULL), g_bytes_get_size(records));
  g_autoptr(SlTrace) alone = test_open(path);
  test_assert_problems(alone, "missing_labels:1");
  g_assert_cmpfloat(seconds_in(alone, 2, "MPI_Recv"), ==, 220e-9);
  g_autoptr(SlTrace) by_labels = test_open("formats/paraver/run.pcf");
  g_assert_cmpuint(by_labels->n_events, ==, alone->n_events);

  g_autoptr(SlTrace) old = test_open_text(
      "old.prv", "#Paraver (26/01/04 at 16:35):50:1:1:1(1:1),0\n1:1:1:1:1:0:50:1\n1:1:1:9:1:0:5:1\n", NULL);
  g_assert_cmpfloat(seconds_in(old, 0, "Running"), ==, 50e-6);
  g_assert_cmpuint(sl_problems_count(old->problems, "bad_row"), ==, 1);
  test_assert_refused(test_scratch(), SL_ERROR_UNREADABLE, "one at a time");
  test_assert_text_refused("#Paraver (1/1/24 at 1:00):soon\n", SL_ERROR_UNREADABLE, "header");
}

static void test_chrome_ranks(void) {
  g_autoptr(SlTrace) trace = test_open("formats/chrome-ranks");
  test_assert_problems(trace, "");
  g_assert_cmpint(trace->origin, ==, G_GINT64_CONSTANT(1700000000000000125));
  g_assert_cmpuint(trace->n_threads, ==, 4);
  g_assert_cmpuint(trace->processes[1].number, ==, 3);
  g_assert_cmpstr(trace->threads[0].name, ==, "python");
  g_assert_cmpfloat(seconds_in(trace, 2, "aten::mm"), ==, 47e-6);
  g_assert_cmpfloat(seconds_in(trace, 3, "gemm"), ==, 100e-6);
  g_assert_cmpuint(trace->processes[1].counts.launches, ==, 1);
}

static void test_what_is_not_the_program(void) {
  g_autofree char *json = g_strdelimit(
      g_strdup("[{'ph':'X','cat':'Trace','name':'Profiler','pid':'Spans','tid':'P','ts':0,'dur':100},"
               "{'ph':'X','name':'f','pid':1,'tid':1,'ts':40,'dur':20},"
               "{'ph':'X','name':'f','pid':1,'tid':2,'ts':40,'dur':10}]"),
      "'", '"');
  g_autoptr(SlTrace) profiled = test_open_text("profiled.json", json, NULL);
  g_autoptr(SlTable) table = test_view_table(profiled, "efficiency");
  g_assert_cmpfloat(test_table_number(table, 0, "value"), ==, 0.75);
  g_autofree char *all_time =
      test_cli_output("query %s/profiled.json 'SELECT all_time_s FROM run' --format csv", test_scratch());
  g_assert_cmpstr(all_time, ==, "all_time_s\n4e-05\n");
  g_autoptr(SlTrace) watched = test_open_text(
      "watched.prv",
      "#Paraver (26/01/04 at 16:35):50:1:2:1(1:1),1(1:1),0\n1:1:1:1:1:0:50:1\n1:1:2:1:1:0:50:0\n", NULL);
  g_assert_cmpuint(watched->n_processes, ==, 2);
  test_assert_view(
      watched, "efficiency",
      "metric,value\nparallel,1\nload_balance,1\ncommunication,1\nserialisation,1\ntransfer,1\n");
}

static void test_chrome_of_rocprof(void) {
  g_autoptr(SlTrace) trace = test_open("formats/chrome-rocprof.json");
  test_assert_view(trace, "profile --by location",
                   PATHS "stencil,0,1,5.1e-06\nhipLaunchKernel,0,0,2.25e-06\n");
  g_assert_cmpuint(trace->processes[0].counts.launches, ==, 1);
}

static void test_chrome_array(void) {
  static const char text[] = "[{'ph':'B','name':'f','pid':1,'tid':1,'ts':0},"
                             "{'ph':'C','name':'heap','pid':1,'ts':0,'args':{'used':5}},"
                             "{'ph':'C','name':'heap','pid':1,'ts':8,'args':{'used':7}},"
                             "{'ph':'X','name':'g','pid':1,'tid':1,'ts':'soon'},{'ph':'N','ts':1},"
                             "{'ph':'E','pid':1,'tid':1,'ts':10},";
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
  g_autofree char *path = test_save_gzip("open.json.gz", json, strlen(json));
  g_autoptr(SlTrace) trace = test_open(path);
  test_assert_view(trace, "profile --by location", PATHS "f,0,0,1e-05\n");
  test_assert_view(trace, "counters", "counter,max\nheap used,7\n");
  test_assert_problems(trace, "bad_event:1 unsupported_event:1");

  g_autofree char *longer = g_strconcat(json, "{\"ph\":\"X\",\"ts\":11,\"dur\":1", NULL);
  g_autoptr(SlTrace) cut = test_open_text("cut.json", longer, NULL);
  g_assert_cmpuint(sl_problems_count(cut->problems, "file_cut_short"), ==, 1);
  g_assert_cmpint(cut->span.to, ==, 10000);
  test_assert_text_refused("{\"name\": \"settings\"}", SL_ERROR_UNREADABLE, "list of trace events");
}

static void test_remora_alone(void) {
  g_autoptr(SlTrace) trace = test_open("formats/remora");
  test_assert_problems(trace, "");
  test_assert_view(trace, "cores", "core,mean\nn02, core 0,0.75\nn02, core 1,0.2\n");
  test_assert_view(trace, "counters --counter *RMEM", "counter,unit,mean\nMemory RMEM,GiB,2\n");
  test_assert_view(trace, "counters --counter *rx_bytes", "counter,total,max\nNetwork rx_bytes,4000,300\n");
  test_assert_view(trace, "counters --counter *anon_Pg", "counter,unit,max\nNUMA anon_Pg,KiB,4096\n");
  /* The GPU's times of day are an hour ahead of UTC. */
  test_assert_view(trace, "counters --counter *power", "counter,unit,mean\nGPU 0 power,W,200\n");
  g_assert_cmpfloat(sl_trace_seconds(trace, sl_range_length(trace->span)), ==, 20);
  g_free(test_cli_output("export cores formats/remora -o %s/cores.svg", test_scratch()));
  g_autoptr(GBytes) svg = test_read_file(test_scratch(), "cores.svg");
  test_assert_contains((const char *)g_bytes_get_data(svg, NULL), "n02, core 1");
}

static void test_remora_attached(void) {
  g_autofree char *epoch =
      test_save("epoch.csv", "rank,node,name,start (s),end (s)\n0,n01,f,1700000005,1700000015\n"
                             "1,n02.cluster,f,1700000005,1700000015\n");
  g_autofree char *words = g_strconcat(epoch, " formats/remora", NULL);
  g_autoptr(SlTrace) trace = test_open(words);
  test_assert_problems(trace, "");
  test_assert_view(trace, "cores", "core,mean\nn02, core 0,0.75\nn02, core 1,0.2\n");
  test_assert_view(trace, "counters --counter *RMEM --by location", "process,location,mean\n1,n02,2\n");

  g_autofree char *own = test_save("own.csv", "name,start (s),end (s)\nf,0,5\n");
  g_autoptr(TestRun) guessed = test_run_cli("cores %s --attach formats/remora --format csv", own);
  test_assert_contains(guessed->out, "core 0\",1,");
  test_assert_contains(guessed->err, "remora_start_assumed");
  test_assert_contains(guessed->err, "remora_unknown_node");
  g_autofree char *moved =
      test_cli_output("cores %s --attach formats/remora --attach-offset -12s --format csv", own);
  test_assert_contains(moved, "core 0\",0.5,");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/paraver/whole", test_paraver);
  g_test_add_func("/paraver/parts", test_paraver_parts);
  g_test_add_func("/chrome/ranks", test_chrome_ranks);
  g_test_add_func("/efficiency/what-is-not-the-program", test_what_is_not_the_program);
  g_test_add_func("/chrome/rocprof", test_chrome_of_rocprof);
  g_test_add_func("/chrome/array", test_chrome_array);
  g_test_add_func("/remora/alone", test_remora_alone);
  g_test_add_func("/remora/attached", test_remora_attached);
  return g_test_run();
}

/* The layouts of memory files, what is wrong with them, and attaching them to a trace. */
#include "core/error.h"
#include "tests/variables/planted.h"

#define NAMED "variable,time (s),latency,thread\n"

static void test_the_layouts_of_memaxes_and_mitos(void) {
  static const char *const layouts[] = {
      "variable,source,line,time,iter,latency,dataSource,cpu,node,index,map3D,xidx,yidx,zidx\n"
      "u,a.c,7,a0,1,30,21,4,0,5,1,1,2,3\nu,??,0,ff,1,200,1a,4,0,6,0,0,0,0\n",
      "variable,source,line,time,iter,latency,data_source,cpu,node,index,map3D,xidx,yidx,zidx\n"
      "u,a.c,7,160,1,30,33,4,0,5,1,1,2,3\nu,??,0,255,1,200,26,4,0,6,0,0,0,0\n",
      "source,line,instruction,bytes,virt_addr_offset,ip,variable,buffer_size,dims,xidx,yidx,zidx,pid,tid,"
      "time,"
      "addr,cpu,latency,level,hit_type,op_type,snoop_mode,tlb_access,numa\n"
      "a.c,7,mov,8,0,1,u,80,1,5,0,0,9,9,160,18446741874686935032,4,30,L1,Hit,Load,None,Hit,0\n"
      "??,??,??,??,0,1,u,80,1,6,0,0,9,9,255,4096,4,200,Local RAM,Hit,Load,None,Hit,0\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(layouts); i++) {
    g_autoptr(SlTrace) trace = test_planted(TEXTS(layouts[i]));
    g_assert_cmpint(sl_range_length(trace->span), ==, 95);
    g_assert_cmpuint(sl_problems_length(trace->problems), ==, 0);
    test_assert_view(trace, "variables --by level", "variable,level,cost\nu,l1,30\nu,local_ram,200\n");
    test_assert_view(trace, "variable --by line", "file,line,cost\na.c,7,30\n");
    test_assert_view(trace, "variable --by index", "first_index,cost\n5,30\n6,200\n");
  }
}

static void test_bad_rows_are_counted(void) {
  g_autoptr(SlTrace) trace = test_planted(
      TEXTS("variable,time (s),latency,address\na,1,5,\na,soon,5,\na,,5,\na,2,slow,\na,2,-3,\na,2,5,0xZ\n"
            "a,2,99999999999,\na,3,??,\n",
            "name,address,bytes,allocated (s),freed (s)\nb,16,8,5,4\nc,16,-8,,\n,16,8,,\nd,16,8,,\n"));
  g_assert_cmpuint(sl_problems_length(trace->problems), ==, 1);
  g_assert_cmpuint(sl_problems_at(trace->problems, 0)->count, ==, 9);
  test_assert_view(trace, "variables", "variable,cost,samples,mean_latency\na,5,2,5\nd,,,\n");
}

static void test_a_total_is_no_variable(void) {
  g_autoptr(SlTrace) summed = test_planted(TEXTS(NAMED "a,1,5,0\nb,2,3,0\nTotal,3,8,0\n"));
  test_assert_view(summed, "variables", "variable,share\na,0.625\nb,0.375\n");
  g_assert_cmpuint(sl_problems_at(summed->problems, 0)->count, ==, 1);
  g_autoptr(SlTrace) named = test_planted(TEXTS(NAMED "a,1,5,0\nb,2,3,0\nc,3,8,0\ntotal,4,9,0\n"));
  test_assert_view(named, "variables", "variable,cost\ntotal,9\nc,8\na,5\nb,3\n");
}

static void test_titles_and_units(void) {
  g_autoptr(SlTrace) wide =
      test_planted(TEXTS("name,address,size (KiB),allocated（ms）,freed［ms］\na,16,1.5,1,3\nb,4096,1,2,\n"));
  test_assert_view(wide, "variables", "variable,allocated_bytes,leaked_bytes\na,1536,0\nb,1024,1024\n");
  g_assert_cmpuint(sl_problems_length(wide->problems), ==, 0);
  g_autoptr(SlTrace) odd = test_planted(TEXTS("name,address,bytes,created (s),released (s)\na,16,8,1,3\n"));
  g_assert_cmpstr(sl_problems_at(odd->problems, 0)->kind.name, ==, "unread_column");
  g_assert_cmpuint(sl_problems_at(odd->problems, 0)->count, ==, 2);
  g_autoptr(SlTrace) commas = test_try_planted(TEXTS("variable;time (us);latency\na;1,250;4\na;2,500;5\n"),
                                               "decimal-mark=comma", NULL);
  g_assert_cmpint(sl_range_length(commas->span), ==, 1250);
}

#define HOSTED "host,pid,address,time (s),latency\nn10,7,16,1,5\nn9,7,16,2,3\nn9,8,16,3,2\n"
#define DHAT(bytes)                                                            \
  "{\"dhatFileVersion\":2,\"mode\":\"heap\",\"pid\":7,\"pps\":[{\"tb\":" bytes \
  ",\"tbk\":1,\"fs\":[0]}],\"ftbl\":[\"f\"]}"

static void test_one_pid_on_two_hosts(void) {
  g_autoptr(SlTrace) trace =
      test_planted(TEXTS(HOSTED, "host,pid,name,address,bytes\nn9,7,a,16,8\nn10,7,b,16,8\n",
                         "pid,name,address,bytes\n8,c,16,8\n"));
  g_assert_cmpuint(trace->n_processes, ==, 3);
  test_assert_view(trace, "variables", "variable,cost\nb,5\na,3\nc,2\n");
  g_assert_cmpuint(sl_process_records(&trace->processes[2])->accesses[0].latency, ==, 5);
  test_assert_problems(trace, "");

  g_autoptr(GError) error = NULL;
  g_assert_null(test_try_planted(TEXTS(HOSTED, "pid,name,address,bytes\n7,c,16,8\n"), NULL, &error));
  test_assert_contains(error->message, "“host” column");
  g_autoptr(SlTrace) unnamed = test_planted(TEXTS("pid," NAMED "7,a,1,5,0\n", "pid," NAMED "7,a,1,5,0\n"));
  test_assert_problems(unnamed, "samples_joined:1");
  g_autoptr(SlTrace) profiles = test_planted(TEXTS(DHAT("8"), DHAT("16")));
  g_assert_cmpuint(profiles->n_processes, ==, 2);
}

static void test_files_that_cannot_be_used(void) {
  const struct {
    const char *const *texts;
    const char *cause;
  } cases[] = {
      {TEXTS("variable,latency\na,1\n"), "no “time” column"},
      {TEXTS("variable,operation,from,to\na,get,0,1\n"), "no “bytes” column"},
      {TEXTS("variable,file,lines\na,a.c,1\n"), "needs a trace with time samples"},
      {TEXTS("variable,time,latency\na,1,1\n", "name,address,bytes,allocated (s)\na,1,1,1\n"), "have none"},
      {TEXTS("\177ELF, and then nothing of the kind"), "is damaged"},
      {TEXTS("{\"dhatFileVersion\":1,\"mode\":\"heap\"}"), "version 2"},
      {TEXTS("{\"dhatFileVersion\":2,\"mode\":\"copy\"}"), "--mode=heap"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try_planted(cases[i].texts, NULL, &error));
    test_assert_contains(error->message, "0.csv");
    test_assert_contains(error->message, cases[i].cause);
  }
}

static SlTrace *two_steps(void) {
  return test_script_trace(
      "thread 0.0; 100 enter step; 100 enter pack; 104 leave; 104 enter solve; 110 leave; "
      "110 leave; 110 enter step; 110 enter pack; 114 leave; 114 enter solve; 120 leave; "
      "120 leave; thread 0.1; 100 enter help; 120 leave");
}

static void test_attached_samples_get_call_paths_and_iterations(void) {
  g_autoptr(SlTrace) calls = two_steps();
  g_autoptr(SlTrace) trace =
      test_attached(calls, TEXTS(NAMED "a,101,8,0\na,105,4,0\na,116,2,0\na,116,1,1\n"), NULL);
  g_assert_cmpuint(sl_problems_length(trace->problems), ==, 0);
  test_assert_view(trace, "variable --by callpath", "callpath,cost\nstep;pack,8\nstep;solve,6\nhelp,1\n");
  test_assert_view(trace, "variable --by iteration --loop step", "iteration,cost\n0,12\n1,3\n");
}

static void test_origin_and_offset_move_the_samples(void) {
  const struct {
    const char *samples, *options, *callpath;
    guint n_guesses;
  } cases[] = {
      {NAMED "a,101,1,0\n", "attach-offset=4s", "step;solve"},
      {NAMED "a,105,1,0\n", "attach-offset=-2000ms", "step;pack"},
      {NAMED "a,5,1,0\n", "attach-origin=start", "step;solve"},
      {NAMED "a,5,1,0\n", NULL, "step;solve", 1},
      {NAMED "a,9000,1,0\n", NULL, "step;pack", 1},
      {NAMED "a,9000,1,0\n", "attach-origin=first attach-offset=15s", "step;solve"},
      {"variable,time,latency\na,105000,1\n", "time-unit=ms", "step;solve"},
  };
  g_autoptr(SlTrace) calls = two_steps();
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(SlTrace) trace = test_attached(calls, TEXTS(cases[i].samples), cases[i].options);
    g_autofree char *expected = g_strdup_printf("callpath\n%s\n", cases[i].callpath);
    test_assert_view(trace, "variable --by callpath", expected);
    g_assert_cmpuint(sl_problems_count(trace->problems, "attachment_origin_guessed"), ==, cases[i].n_guesses);
  }
}

/* Otherwise a small correction could change the guess, and move everything far away. */
static void test_an_offset_does_not_sway_the_guess(void) {
  g_autoptr(SlTrace) calls = two_steps();
  g_autoptr(SlTrace) trace = test_attached(calls, TEXTS(NAMED "a,119,1,0\n"), "attach-offset=5s");
  g_assert_cmpuint(sl_problems_count(trace->problems, "attachment_outside_run"), ==, 1);
}

static void test_what_fits_nowhere_is_counted(void) {
  g_autoptr(SlTrace) calls = two_steps();
  g_autoptr(SlTrace) trace = test_attached(
      calls,
      TEXTS("variable,time (s),latency,tid,rank\na,101,1,700,0\na,101,2,701,0\na,101,4,702,0\na,121,8,700,0\n"
            "a,101,16,700,5\n",
            "variable,operation,bytes,from,to,time (s)\nb,get,8,0,0,500\n"),
      NULL);
  test_assert_view(trace, "variable --by thread", "thread,cost\n1,2\n0,1\n");
  g_assert_cmpuint(sl_problems_count(trace->problems, "attachment_without_thread"), ==, 2);
  g_assert_cmpuint(sl_problems_count(trace->problems, "attachment_outside_run"), ==, 2);
}

static void test_processors_are_not_threads(void) {
  g_autoptr(SlTrace) calls = two_steps();
  g_autoptr(SlTrace) trace = test_attached(calls, TEXTS("variable,time (s),latency,cpu\na,101,1,1\n"), NULL);
  g_assert_cmpuint(sl_problems_count(trace->problems, "attachment_threads_guessed"), ==, 1);
}

static void test_the_command_line_attaches(void) {
  g_auto(GStrv) paths = test_plant_files(
      TEXTS("name,start (s),end (s)\npack,0,4\nsolve,4,10\n", NAMED "a,1,3,0\n", NAMED "b,2,1,0\n"));
  g_autofree char *shifted = test_cli_output(
      "variable %s --attach %s --attach-offset 4s --by callpath --format csv", paths[0], paths[1]);
  test_assert_contains(shifted, "a,solve,1,3,1");
  g_autofree char *together =
      test_cli_output("variable %s %s --by callpath --format csv", paths[1], paths[0]);
  test_assert_contains(together, "a,pack,1,3,1");
  g_autofree char *both =
      test_cli_output("variables %s --attach %s --attach %s --format csv", paths[0], paths[1], paths[2]);
  test_assert_contains(both, "\na,sampled,0.75,3,1,");
  g_autofree char *folder = test_cli_output("variables %s --format csv", test_scratch());
  g_assert_cmpstr(folder, ==, both);
  g_autoptr(TestRun) dhat = test_run_cli("variables %s --attach dhat/dhat.out.json", paths[0]);
  g_assert_cmpint(dhat->status, ==, 1);
  test_assert_contains(dhat->err, "Open it alone");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/input/layouts-of-memaxes-and-mitos", test_the_layouts_of_memaxes_and_mitos);
  g_test_add_func("/input/bad-rows-are-counted", test_bad_rows_are_counted);
  g_test_add_func("/input/a-total-is-no-variable", test_a_total_is_no_variable);
  g_test_add_func("/input/titles-and-units", test_titles_and_units);
  g_test_add_func("/input/files-that-cannot-be-used", test_files_that_cannot_be_used);
  g_test_add_func("/attach/call-paths-and-iterations", test_attached_samples_get_call_paths_and_iterations);
  g_test_add_func("/attach/origin-and-offset", test_origin_and_offset_move_the_samples);
  g_test_add_func("/attach/an-offset-does-not-sway-the-guess", test_an_offset_does_not_sway_the_guess);
  g_test_add_func("/attach/what-fits-nowhere-is-counted", test_what_fits_nowhere_is_counted);
  g_test_add_func("/attach/processors-are-not-threads", test_processors_are_not_threads);
  g_test_add_func("/attach/command-line", test_the_command_line_attaches);
  g_test_add_func("/input/one-pid-on-two-hosts", test_one_pid_on_two_hosts);
  return g_test_run();
}

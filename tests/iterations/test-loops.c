#include "analysis/loops/loop.h"
#include "core/error.h"
#include "tests/iterations/program.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"

typedef struct {
  const char *name, *program;
  guint32 steps;
} Case;

/* Each is tried with all its calls and with its MPI calls alone, on several numbers of ranks. */
static const Case cases[] = {
    {"region", "read:3000 40*( step( work:1000 halo ) ) write:500", 40},
    {"body", "read:3000 MPI_Bcast 60*( a:700 shift1 shift-1 b:300 MPI_Allreduce ) write:500", 60},
    {"three-steps", "read:300 3*( a:700 halo b:300 MPI_Allreduce )", 3},
    {"one-call", "read:3000 MPI_Barrier 50*( a:1000 MPI_Allreduce )", 50},
    {"extras-every-7th", "90*( a:1000 halo b:400 %7( c:300 MPI_Allreduce ) )", 90},
    {"extras-every-2nd", "90*( a:1000 halo b:400 %2( c:100 MPI_Allreduce ) )", 90},
    {"extras-every-3rd", "90*( a:1000 shift1 shift-1 %3( c:100 MPI_Allreduce ) )", 90},
    {"extras-first", "90*( %6( sort:500 shift2 MPI_Allreduce ) a:1000 halo )", 90},
    {"extras-two-periods", "120*( a:1000 halo %4( c:200 MPI_Allreduce ) b:200 %15( io:4000 MPI_Gather ) )",
     120},
    {"extras-by-chance", "100*( a:1000 halo ?30( c:200 MPI_Allreduce ) ?30( d:100 MPI_Bcast ) b:300 )", 100},
    {"long-checkpoints", "100*( a:1000 halo %25( io:60000 MPI_Barrier ) )", 100},
    {"same-call-twice", "70*( a:1000 MPI_Allreduce b:200 MPI_Allreduce c:500 halo )", 70},
    {"two-exchanges", "70*( a:1000 halo b:400 halo c:100 MPI_Allreduce )", 70},
    {"polling", "60*( a:1000 poll halo poll b:200 )", 60},
    {"start-up-like-a-step",
     "read:4000 halo MPI_Allreduce plan:2000 MPI_Barrier 50*( a:1000 halo MPI_Allreduce )", 50},
    {"long-start-up", "read:200000 20*( :5 MPI_Bcast ) 50*( a:1000 halo MPI_Allreduce )", 50},
    {"ranks-differ", "80*( #0( lead:300 ) #1( a:1500 ) b:500 halo %8( #0( log:200 ) MPI_Reduce ) )", 80},
    {"drift", "80*( a:500-3000 halo MPI_Allreduce )", 80},
    {"change-of-phase", "100*( a:1000 halo @50-99( b:600 MPI_Alltoall ) MPI_Allreduce )", 100},
    {"v-cycle", "40*( s:800 halo s:200 halo s:50 halo MPI_Allreduce s:50 halo s:200 halo s:800 halo )", 40},
    {"sweeps", "40*( 8*( x:100 shift1 ) 8*( y:100 halo ) MPI_Allreduce )", 40},
};

/* Describes the first rank that has another count; NULL if there is none. */
static char *miscount(const char *program, TestSetup setup, guint32 steps) {
  g_autoptr(SlTrace) trace = test_program_trace(program, setup);
  const SlLoop *loop = sl_loop_get(trace, NULL, NULL, NULL);
  for (guint32 row = 0; row < setup.ranks; row++)
    if (!loop || loop->rows[row].count != steps)
      return g_strdup_printf("%u steps or %u on rank %u of %u, %s: %s", loop ? loop->rows[row].count : 0,
                             loop ? loop->rival_count : 0, row, setup.ranks,
                             setup.only_mpi ? "MPI calls" : "all calls", program);
  return NULL;
}

static void test_case(gconstpointer data) {
  const Case *tried = data;
  static const guint sizes[] = {2, 3, 6};
  for (guint i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
    g_autofree char *fault =
        miscount(tried->program, (TestSetup){sizes[i / 2], i, 0.1, .only_mpi = i % 2 == 1}, tried->steps);
    g_assert_cmpstr(fault, ==, NULL);
  }
}

static const char *pick(GRand *random, const char *const *words) {
  return words[g_rand_int_range(random, 0, (int)g_strv_length((GStrv)words))];
}

/* Start-up, a body of one to four phases, up to two kinds of extra calls, and shutdown. */
static char *invent_program(GRand *random, guint32 steps) {
  static const char *const edges[] = {"", "read:5000 ", "read:900 MPI_Bcast MPI_Bcast ",
                                      "io:300 MPI_Barrier ", NULL};
  static const char *const exchanges[][3] = {{"halo", "shift1 shift-1"},
                                             {"MPI_Allreduce", "MPI_Alltoall"},
                                             {"shift2", "MPI_Scan"},
                                             {"MPI_Allgather"}};
  static const char *const extras[][3] = {{"norm:200 MPI_Allreduce", "sort:2500 shift1 MPI_Alltoallv"},
                                          {"dump:3000 MPI_Gather MPI_Barrier", "#0( log:400 ) MPI_Reduce"}};
  GString *text = g_string_new(pick(random, edges));
  g_string_append_printf(text, "%u*( ", steps);
  for (int phase = 0, count = g_rand_int_range(random, 1, 5); phase < count; phase++) {
    g_string_append_printf(text, "%c:%d ", 'a' + phase, g_rand_int_range(random, 200, 2000));
    g_string_append_printf(text, "%s ", pick(random, exchanges[phase]));
  }
  for (int kind = 0, count = g_rand_int_range(random, 0, 3); kind < count; kind++) {
    g_string_append_printf(text, "%%%d( ", g_rand_int_range(random, 4 + 4 * kind, (int)steps / 2));
    g_string_append_printf(text, "%s ) ", pick(random, extras[kind]));
  }
  g_string_append_printf(text, ") %send:100", pick(random, edges));
  return g_string_free(text, FALSE);
}

/* Some are ambiguous: their extra calls repeat those of the body, or outweigh them. */
static void test_invented_programs(void) {
  guint count = g_test_thorough() ? 1500 : 100, n_wrong = 0;
  for (guint32 seed = 0; seed < count; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    guint32 steps = (guint32)g_rand_int_range(random, 20, 70);
    g_autofree char *program = invent_program(random, steps);
    g_autofree char *fault = miscount(program, (TestSetup){2 + seed % 5, seed, 0.2, seed % 3 > 0}, steps);
    if (fault)
      g_test_message("%s", fault);
    n_wrong += fault != NULL;
  }
  g_assert_cmpuint(n_wrong, <=, count / 50);
}

static void test_no_loop(void) {
  static const char *const programs[] = {
      "read:500 MPI_Bcast solve:9000 MPI_Reduce write:300",
      "a:900 halo b:300 MPI_Allreduce c:5000 shift1 d:100 MPI_Barrier",
      "30*( :2 MPI_Bcast ) solve:90000 MPI_Reduce",
      "solve:5000 poll poll poll MPI_Barrier",
  };
  for (guint i = 0; i < 2 * G_N_ELEMENTS(programs); i++) {
    g_autoptr(SlTrace) trace = test_program_trace(programs[i / 2], (TestSetup){.only_mpi = i % 2 == 1});
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try_view_table(trace, "iterations", &error));
    g_assert_error(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE);
    g_assert_true(g_str_has_prefix(error->message, "This trace has no loop"));
  }
}

static void test_nested_regions(void) {
  g_autoptr(SlTrace) trace =
      test_program_trace("10*( step( assemble:100 6*( sweep( relax:150 ) ) ) )", (TestSetup){0});
  test_assert_view(trace, "loops",
                   "loop,name,kind,iterations,within\n"
                   "0,step,region,10,\n"
                   "1,sweep,region,60,0\n");
  test_assert_view(trace, "iterations --loop 1", "members,mean_s\n240,150\n");
  test_assert_view(trace, "iterations --loop sweep", "members,mean_s\n240,150\n");
  test_assert_view(trace, "iterations --region assemble", "members,mean_s\n40,100\n");
}

static gboolean offers(const char *program, gboolean only_mpi, guint32 steps) {
  g_autoptr(SlTrace) trace = test_program_trace(program, (TestSetup){.noise = 0.1, .only_mpi = only_mpi});
  const GArray *candidates = sl_loop_candidates(trace, NULL, NULL);
  for (guint i = 0; i < candidates->len; i++) {
    g_autofree char *key = g_strdup_printf("%u", i);
    if (g_array_index(candidates, SlLoopCandidate, i).coverage > 0.9 &&
        sl_loop_of_key(trace, key, NULL, NULL)->most_iterations == steps)
      return TRUE;
  }
  return FALSE;
}

/* The calls cannot tell three stages a step from extra calls in every third step. */
static void test_both_levels_are_offered(void) {
  const char *stages = "50*( 3*( stage:600 halo ) dt:100 MPI_Allreduce )";
  const char *solver =
      "30*( assemble:2000 MPI_Barrier 5-15*( mv:300 halo dot:30 MPI_Allreduce ) MPI_Reduce )";
  for (gboolean only_mpi = FALSE; only_mpi <= TRUE; only_mpi++) {
    g_assert_true(offers(stages, only_mpi, 50));
    g_assert_true(offers(stages, only_mpi, 150));
    g_assert_true(offers(solver, only_mpi, 30));
  }
}

static void test_doubt_is_told(void) {
  g_autoptr(SlTrace) trace =
      test_program_trace("50*( 3*( stage:600 halo ) dt:100 MPI_Allreduce )", (TestSetup){.noise = 0.1});
  g_autoptr(SlTable) table = test_view_table(trace, "iterations");
  g_assert_nonnull(strstr(sl_table_notes(table)[0], "as 150 iterations or as 50"));
  g_autoptr(SlTrace) outweighed =
      test_program_trace("40*( a:210 halo %5( sort:4000 shift1 MPI_Alltoallv ) )", (TestSetup){.noise = 0.1});
  g_assert_cmpuint(sl_loop_get(outweighed, NULL, NULL, NULL)->rival_count, ==, 40);
  g_autoptr(SlTrace) plain =
      test_program_trace("50*( a:600 halo b:100 MPI_Allreduce )", (TestSetup){.noise = 0.1});
  g_assert_cmpuint(sl_loop_get(plain, NULL, NULL, NULL)->rival_count, ==, 0);
}

static void test_phases(void) {
  for (gboolean only_mpi = FALSE; only_mpi <= TRUE; only_mpi++) {
    g_autoptr(SlTrace) trace =
        test_program_trace("read:498 MPI_Barrier 20*( a:68 shift1 b:30 MPI_Allreduce ) MPI_Gather write:298",
                           (TestSetup){.only_mpi = only_mpi});
    test_assert_view(trace, "loops --by phase",
                     "phase,start_s,end_s\nstartup,0,500\nloop,500,2500\nshutdown,2500,2800\n");
    test_assert_view(trace, "iterations", "members,total_s\n80,8000\n");
  }
}

static void test_limit_to_phase(void) {
  g_autoptr(SlTrace) trace =
      test_program_trace("work:500 20*( step( work:100 ) ) work:70", (TestSetup){.ranks = 1});
  g_autoptr(SlTable) loop = test_view_table(trace, "profile --by region --phase loop");
  g_autoptr(SlTable) startup = test_view_table(trace, "profile --by region --phase startup");
  g_assert_cmpfloat(test_table_number(loop, 0, "exclusive_s"), ==, 2000);
  g_assert_cmpfloat(test_table_number(startup, 0, "exclusive_s"), ==, 500);
}

/* Paraver traces have one name for all computation, which repeats and covers the run but is no step. */
static void test_name_for_any_computation(void) {
  g_autoptr(SlTrace) trace =
      test_program_trace("12*( Running:9000 MPI_Allreduce 9*( Running:3 shift1 Running:3 shift-1 ) )",
                         (TestSetup){.noise = 0.1});
  g_assert_cmpuint(sl_loop_get(trace, NULL, NULL, NULL)->most_iterations, ==, 12);
}

static void test_wrong_choice(void) {
  g_autoptr(SlTrace) trace = test_program_trace("5*( step:10 )", (TestSetup){0});
  static const char *const commands[] = {"iterations --loop 7", "iterations --region absent",
                                         "profile --cluster 3"};
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try_view_table(trace, commands[i], &error));
    g_assert_error(error, SL_ERROR, SL_ERROR_USAGE);
  }
}

/* The first thread polls all the time, and the second runs three numbered steps. */
static void test_numbered_steps_win(void) {
  static const char call[] =
      "{\"ph\":\"X\",\"cat\":\"user_annotation\",\"pid\":1,\"tid\":%u,\"name\":\"%s\",\"ts\":%u,\"dur\":%u},";
  g_autoptr(GString) json = g_string_new("[");
  for (guint i = 0; i < 30; i++)
    g_string_append_printf(json, call, 1, "poll", 10 * i, 9);
  const char *steps[] = {"ProfilerStep#1", "ProfilerStep#2", "ProfilerStep#3"};
  for (guint i = 0; i < G_N_ELEMENTS(steps); i++)
    g_string_append_printf(json, call, 2, steps[i], 100 * i, 99);
  json->str[json->len - 1] = ']';
  g_autofree char *path = g_build_filename(test_scratch(), "steps.json", NULL);
  g_assert_true(g_file_set_contents(path, json->str, -1, NULL));
  g_autoptr(SlTrace) trace = test_open_trace(path);
  const SlLoop *loop = sl_loop_get(trace, NULL, NULL, NULL);
  g_assert_cmpstr(loop->title, ==, "ProfilerStep");
  g_assert_cmpuint(loop->most_iterations, ==, 3);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/loops/count/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/loops/count/invented-programs", test_invented_programs);
  g_test_add_func("/loops/no-loop", test_no_loop);
  g_test_add_func("/loops/nested-regions", test_nested_regions);
  g_test_add_func("/loops/both-levels-are-offered", test_both_levels_are_offered);
  g_test_add_func("/loops/doubt-is-told", test_doubt_is_told);
  g_test_add_func("/loops/phases", test_phases);
  g_test_add_func("/loops/limit-to-phase", test_limit_to_phase);
  g_test_add_func("/loops/name-for-any-computation", test_name_for_any_computation);
  g_test_add_func("/loops/wrong-choice", test_wrong_choice);
  g_test_add_func("/loops/numbered-steps", test_numbered_steps_win);
  return g_test_run();
}

#include "analysis/profile/longest-call.h"
#include "analysis/waits/waits.h"
#include "core/source-file.h"
#include "tests/support/cli.h"
#include "tests/support/traces.h"
#include "views/inspection/call-lines.h"

static const char run[] = "thread 0.0; 0 enter main; 1 enter MPI_Recv; 6 receive 1 7; 6 leave; 6 enter "
                          "MPI_Recv; 6 leave; 6 enter MPI_Recv; 8 leave; 10 leave;"
                          "thread 1.0; 0 enter main; 4 enter MPI_Send; 4 send 0 7; 5 leave; 5 leave";

static SlInspection *inspect(const SlTrace *trace, SlPlace focus) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  return sl_inspect(&(SlRequest){.trace = trace, .filter = filter, .focus = focus}, NULL);
}

/* A fact that leads to a time is followed by that time's thread and range. */
static char *describe(const SlTrace *trace, SlPlace focus) {
  g_autoptr(SlInspection) inspection = inspect(trace, focus);
  GString *text = g_string_new(inspection->title);
  for (guint i = 0; i < inspection->sections->len; i++) {
    const SlSection *section = &g_array_index(inspection->sections, SlSection, i);
    g_string_append_printf(text, "\n%s:", section->heading ? section->heading : "");
    for (guint j = 0; j < section->facts->len; j++) {
      const SlFact *fact = &g_array_index(section->facts, SlFact, j);
      g_string_append_printf(text, " %s=%s", fact->title, fact->value);
      if (fact->place.range.from != SL_NO_TIME)
        g_string_append_printf(text, "→%u@%d-%d", fact->place.thread, (int)fact->place.range.from,
                               (int)fact->place.range.to);
    }
  }
  return g_string_free(text, FALSE);
}

static void test_a_wait_shows_its_call(void) {
  g_autoptr(SlTrace) trace = test_script_trace(run);
  g_autofree char *text =
      describe(trace, sl_wait_place(trace, sl_thread_waits(sl_waits_get(trace, NULL, NULL), 0).first));
  g_assert_cmpstr(text, ==,
                  "MPI_Recv\n"
                  ": Duration=5.00 s Start=1 s End=6 s\n"
                  "Late sender: Waits=3.00 s For=MPI_Send on Rank 1→1@4-5\n"
                  "Messages received: From Rank 1=8 B, tag 7, 2.00 s→1@4-5\n"
                  "Stack: MPI_Recv=5.00 s→0@1-6 main=10.0 s→0@0-10");
}

static void test_calls_of_one_tick_are_told_apart(void) {
  g_autoptr(SlTrace) trace = test_script_trace(run);
  guint32 path = test_find_path(trace, "main;MPI_Recv");
  g_autofree char *empty = describe(trace, sl_thread_place(trace, 0, path, (SlRange){6, 6}));
  g_assert_cmpstr(empty, ==,
                  "MPI_Recv\n: Duration=0 s Start=6 s End=6 s\nStack: MPI_Recv=0 s→0@6-6 main=10.0 s→0@0-10");
  g_autofree char *part = describe(trace, sl_thread_place(trace, 0, path, (SlRange){6, 7}));
  test_assert_contains(part, "Start=6 s End=8 s");
  g_autofree char *none = describe(trace, sl_thread_place(trace, 0, path, (SlRange){8, 9}));
  test_assert_contains(none, "Stretch of time");
}

static void test_a_caller_sums_up(void) {
  g_autoptr(SlTrace) trace = test_script_trace(run);
  SlPlace place = sl_thread_place(trace, 0, test_find_path(trace, "main"), (SlRange){0, 10});
  g_autofree char *call = describe(trace, place);
  g_assert_cmpstr(call, ==,
                  "main\n: Duration=10.0 s Start=0 s End=10 s Exclusive=3.00 s Waiting within=3.00 s\nStack: "
                  "main=10.0 s→0@0-10");
  place = sl_thread_place(trace, 1, place.path, SL_NOWHERE.range);
  g_autofree char *totals = describe(trace, place);
  test_assert_contains(totals, "Inclusive=5.00 s Exclusive=4.00 s Visits=1 Longest call=5.00 s→1@0-5");
}

static void test_nothing_picked_sums_up_the_selection(void) {
  g_autoptr(SlTrace) trace = test_script_trace(run);
  g_autofree char *text = describe(trace, SL_NOWHERE);
  test_assert_contains(text, "Computation=46.7 % MPI=53.3 %\n"
                             "Most exclusive time: main=7.00 s MPI_Recv=7.00 s MPI_Send=1.00 s");
  g_autofree char *own = describe(trace, sl_thread_place(trace, 1, SL_ROOT_PATH, SL_NOWHERE.range));
  test_assert_contains(own, "Computation=80.0 % MPI=20.0 %");
}

static void test_source_of_the_nearest_caller(void) {
  g_autoptr(SlTrace) trace = test_open_trace("hybrid");
  SlPlace place = SL_NOWHERE;
  place.path = test_find_path(trace, "main;timestep;exchange;MPI_Waitall");
  g_autoptr(SlInspection) inspection = inspect(trace, place);
  g_assert_cmpstr(inspection->function, ==, "exchange");

  g_autofree char *folder = test_trace_path("hybrid");
  g_autofree char *found = NULL;
  g_assert_null(sl_read_source(inspection->file, NULL, &found));
  g_assert_null(sl_read_source(folder, NULL, &found));
  g_autofree char *text = sl_read_source("/elsewhere/src/hybrid.c", folder, &found);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  test_assert_contains(lines[inspection->first_line - 1], "exchange(");
  g_assert_true(g_str_has_suffix(found, "hybrid/hybrid.c"));
  g_autoptr(GArray) calls = sl_find_call_lines(inspection, text);
  g_assert_cmpuint(calls->len, ==, 1);
  test_assert_contains(lines[g_array_index(calls, guint32, 0) - 1], "MPI_Waitall(");
}

static void test_calls_are_found_within_their_caller(void) {
  static const struct {
    const char *callee, *text, *lines;
    guint32 last_line, next_line;
  } cases[] = {
      {"MPI_Send", "MPI_Send();\nf() {\n MPI_Sendrecv(); // MPI_Send()\n if (!MPI_Send (a))\n}\nMPI_Send();",
       "4"},
      {"MPI_Send",
       "\nsubroutine f\n call mpi_send(a)\n ! MPI_Send(b)\n call MPI_SEND(c)\nend subroutine\ncall "
       "mpi_send(d)",
       "35"},
      {"void grid::relax<double>(int)", "\nf() {\n g.relax<double>(1);\n}", "3"},
      {"cudaMalloc_v3020", "\nf() {\n cudaMalloc(&a, 1);\n}", "3"},
      {"step", "\ndef f():\n  step()\ndef g():\n  step()", "3", .next_line = 4},
      {"step", "\nf() {\n}\n step();\n step();", "4", .last_line = 4},
      {"MPI_Send", "\nf() {\n helper();\n}", ""},
      {"MPI_Send", "", ""},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    SlInspection inspection = {.first_line = 2,
                               .last_line = MAX(cases[i].last_line, 2),
                               .callee = (char *)cases[i].callee,
                               .next_line = cases[i].next_line};
    g_autoptr(GArray) calls = sl_find_call_lines(&inspection, cases[i].text);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint k = 0; k < calls->len; k++)
      g_string_append_printf(lines, "%u", g_array_index(calls, guint32, k));
    g_assert_cmpstr(lines->str, ==, cases[i].lines);
  }
}

static void assert_longest(const SlTrace *trace, const SlFilter *filter, SlPlace total, SlTicks from,
                           SlTicks to) {
  SlPlace call;
  g_assert_true(sl_find_longest_call(trace, filter, &total, &call, NULL, NULL));
  g_assert_cmpint(call.range.from, ==, from);
  g_assert_cmpint(call.range.to, ==, to);
}

static void test_a_total_leads_to_its_longest_call(void) {
  g_autoptr(SlTrace) trace = test_script_trace(run);
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  SlPlace receive = sl_place_of_path(trace, test_find_path(trace, "main;MPI_Recv")),
          whole = sl_place_of_region(trace->paths[test_find_path(trace, "main")].region);
  assert_longest(trace, filter, receive, 1, 6);
  whole.process = 1;
  assert_longest(trace, filter, whole, 0, 5);
  sl_filter_limit_range(filter, (SlRange){7, 9});
  assert_longest(trace, filter, receive, 6, 8);
  assert_longest(trace, filter, whole, SL_NO_TIME, SL_NO_TIME);

  g_autoptr(SlTrace) sampled =
      test_script_trace("thread 0.0; 1 sample main,solve 1; 2 sample main,save 1; 3 sample main,solve,halo 1;"
                        "4 sample main,solve 1; 5 sample main,save 1");
  g_autoptr(SlFilter) all = sl_filter_new(sampled);
  SlPlace solve = sl_place_of_path(sampled, test_find_path(sampled, "main;solve")), found;
  g_assert_true(sl_find_longest_call(sampled, all, &solve, &found, NULL, NULL));
  g_assert_cmpint(sl_range_length(found.range), ==, 2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/inspection/a-wait-shows-its-call", test_a_wait_shows_its_call);
  g_test_add_func("/inspection/calls-of-one-tick-are-told-apart", test_calls_of_one_tick_are_told_apart);
  g_test_add_func("/inspection/a-caller-sums-up", test_a_caller_sums_up);
  g_test_add_func("/inspection/source-of-the-nearest-caller", test_source_of_the_nearest_caller);
  g_test_add_func("/inspection/calls-are-found-within-their-caller",
                  test_calls_are_found_within_their_caller);
  g_test_add_func("/inspection/nothing-picked-sums-up-the-selection",
                  test_nothing_picked_sums_up_the_selection);
  g_test_add_func("/inspection/a-total-leads-to-its-longest-call", test_a_total_leads_to_its_longest_call);
  return g_test_run();
}

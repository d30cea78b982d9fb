#include "core/parallel.h"
#include "tests/support/traces.h"

typedef struct {
  GThread *worker;
  int n_done, n_freed, has_started, may_end;
} Witness;

static gpointer work(gpointer input, SlJob *job, GError **error) {
  Witness *witness = input;
  witness->worker = g_thread_self();
  g_atomic_int_set(&witness->has_started, TRUE);
  while (!g_atomic_int_get(&witness->may_end))
    g_thread_yield();
  return witness;
}

static void free_result(gpointer witness) {
  g_atomic_int_inc(&((Witness *)witness)->n_freed);
}

static void done(gpointer witness, const GError *error, gpointer user_data) {
  ((Witness *)witness)->n_done++;
}

static const SlJobSteps steps = {.work = work, .free_result = free_result, .done = done};

static void test_result_comes_from_a_worker(void) {
  Witness witness = {.may_end = TRUE};
  g_autoptr(SlJob) job = sl_job_new("work");
  sl_job_start(job, &steps, &witness, NULL);
  while (sl_job_is_running(job))
    g_main_context_iteration(NULL, TRUE);
  g_assert_cmpint(witness.n_done, ==, 1);
  g_assert_true(witness.worker != g_thread_self());
}

static void test_stale_result_is_dropped(void) {
  Witness witness = {0};
  SlJob *job = sl_job_new("work");
  sl_job_start(job, &steps, &witness, NULL);
  while (!g_atomic_int_get(&witness.has_started))
    g_thread_yield();
  sl_job_abandon(&job);
  g_atomic_int_set(&witness.may_end, TRUE);
  while (!g_atomic_int_get(&witness.n_freed))
    g_main_context_iteration(NULL, FALSE);
  g_assert_cmpint(witness.n_done, ==, 0);
}

static int n_computed;

static gpointer compute(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  g_atomic_int_inc(&n_computed);
  return sl_job_continue(job, error) ? g_strdup(variant) : NULL;
}

static const SlAnalysis analysis = {compute, g_free};

static void ask(guint index, guint worker, gpointer trace) {
  const char *variant = index % 2 ? "odd" : "even";
  g_assert_cmpstr(sl_trace_analyse(trace, &analysis, variant, NULL, NULL), ==, variant);
}

static void test_analysis_is_computed_once_but_failure_is_not_kept(void) {
  g_autoptr(SlTrace) trace = test_script_trace("thread 0.0; 0 enter a; 1 leave");
  g_autoptr(SlJob) cancelled = sl_job_new("work");
  sl_job_cancel(cancelled);
  g_assert_null(sl_trace_analyse(trace, &analysis, "odd", cancelled, NULL));
  g_assert_null(sl_trace_peek(trace, &analysis, "odd"));
  g_assert_true(sl_parallel_for(100, ask, trace, NULL, NULL));
  g_assert_cmpint(n_computed, ==, 3);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/job/result", test_result_comes_from_a_worker);
  g_test_add_func("/job/stale", test_stale_result_is_dropped);
  g_test_add_func("/job/kept-results", test_analysis_is_computed_once_but_failure_is_not_kept);
  return g_test_run();
}

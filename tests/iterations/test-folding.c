#include "core/error.h"
#include "tests/iterations/program.h"
#include "tests/support/cli.h"
#include "tests/support/tables.h"
#include "views/scene/shapes.h"

#include <math.h>

enum { LENGTH = 10000, N_STEPS = 20 };

/* The count at `position`, from 0 to 1, of a rate that swings between 1 and 5 a tick. */
static double planted_count(double position) {
  return LENGTH * (3 * position + (1 - cos(2 * G_PI * position)) / G_PI);
}

static void read_counter(GString *script, gint64 time, double count) {
  g_string_append_printf(script, ";%" G_GINT64_FORMAT " counter flops %.0f", time, count);
}

/* Each call has one sample at most, and runs `load` in its first 30 %. Every 40th is thrice as long. */
static SlTrace *sparse_trace(guint32 seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(GString) script = g_string_new("thread 0.0");
  gint64 now = 0, next_sample = 0;
  double count = 0;
  for (guint call = 1; call <= 800; call++) {
    double length = floor(LENGTH * (call % 40 ? g_rand_double_range(random, 0.95, 1.05) : 3));
    double work = g_rand_double_range(random, 0.97, 1.03);
    read_counter(script, now, count);
    g_string_append_printf(script, ";%" G_GINT64_FORMAT " enter kernel", now);
    for (; next_sample < now + (gint64)length; next_sample += g_rand_int_range(random, LENGTH, 2 * LENGTH)) {
      double position = (double)(next_sample - now) / length;
      read_counter(script, next_sample, count + work * planted_count(position));
      g_string_append_printf(script, ";%" G_GINT64_FORMAT " sample kernel,%s 1", next_sample,
                             position < 0.3 ? "load" : "multiply");
    }
    now += (gint64)length;
    count += work * planted_count(1);
    read_counter(script, now, count);
    g_string_append_printf(script, ";%" G_GINT64_FORMAT " leave kernel", now);
  }
  return test_script_trace(script->str);
}

static void test_recovers_rate(void) {
  for (guint32 seed = 0; seed < 5; seed++) {
    g_autoptr(SlTrace) trace = sparse_trace(seed);
    g_autoptr(SlTable) table = test_view_table(trace, "folding --region kernel --by counter --steps 20");
    g_assert_cmpuint(sl_table_n_rows(table), ==, N_STEPS);
    for (guint step = 0; step < N_STEPS; step++) {
      double gain = planted_count((step + 1.0) / N_STEPS) - planted_count((double)step / N_STEPS);
      g_assert_cmpfloat_with_epsilon(test_table_number(table, step, "rate"), gain * N_STEPS / LENGTH, 0.1);
    }
    test_assert_contains(sl_table_notes(table)[1], "Instances: 780");
  }
}

static void test_recovers_code(void) {
  g_autoptr(SlTrace) trace = sparse_trace(1);
  g_autoptr(SlTable) table = test_view_table(trace, "folding --region kernel --steps 10");
  g_autofree char *text = test_table_text(table, "step,region,share");
  g_assert_true(g_str_has_prefix(text, "step,region,share\n0,load,1\n1,load,1\n2,load,1\n3,multiply,1\n"));
  g_autoptr(SlScene) scene = test_view_scene(trace, "folding --region kernel");
  g_autofree char *words = sl_scene_text(scene);
  test_assert_contains(words, "multiply");
  test_assert_contains(words, "flops");
}

static void test_folds_recorded_calls(void) {
  g_autoptr(SlTrace) trace = test_program_trace("20*( step( a:75 b:25 %5( c:300 ) ) )", (TestSetup){0});
  test_assert_view(trace, "folding --steps 2",
                   "step,to_s,region,share\n0,50,a,1\n1,100,a,0.5\n1,100,b,0.5\n");
  test_assert_view(trace, "folding --steps 1 --cluster 1", "region,share\nc,0.75\na,0.1875\nb,0.0625\n");
}

static void test_folds_bursts(void) {
  g_autoptr(SlTrace) trace =
      test_program_trace("20*( a:500 b:500 MPI_Barrier c:100 MPI_Barrier )", (TestSetup){0});
  test_assert_view(trace, "folding --burst 0 --steps 2", "region,to_s\na,500\nb,1000\n");
  g_autoptr(GError) error = NULL;
  g_assert_null(test_try_view_table(trace, "folding --by counter", &error));
  g_assert_error(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/folding/recovers-rate", test_recovers_rate);
  g_test_add_func("/folding/recovers-code", test_recovers_code);
  g_test_add_func("/folding/recorded-calls", test_folds_recorded_calls);
  g_test_add_func("/folding/bursts", test_folds_bursts);
  return g_test_run();
}

/* The colours of MPI calls, and the legend. */
#include "tests/drawing/frames.h"
#include "tests/support/traces.h"

static void multiply(const double *matrix, double *vector) {
  double given[] = {vector[0], vector[1], vector[2]};
  for (gsize i = 0; i < 3; i++)
    vector[i] =
        CLAMP(matrix[3 * i] * given[0] + matrix[3 * i + 1] * given[1] + matrix[3 * i + 2] * given[2], 0, 1);
}

/* In CIELAB, as seen through `vision`. */
static double distance_seen(SlColour a, SlColour b, const double *vision) {
  static const double to_xyz[] = {0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728};
  double change[3] = {0};
  for (int sign = -1; sign <= 1; sign += 2) {
    double light[3];
    for (guint i = 0; i < 3; i++)
      light[i] = pow(sl_colour_channel(sign < 0 ? a : b, 16 - 8 * i), 2.2);
    multiply(vision, light);
    multiply(to_xyz, light);
    for (guint i = 0; i < 3; i++)
      change[i] += sign * cbrt(light[i]);
  }
  return hypot(116 * change[1], hypot(500 * (change[0] - change[1]), 200 * (change[1] - change[2])));
}

static void test_kinds_of_mpi_calls_look_different(void) {
  /* Full sight; then protanopia, deuteranopia and tritanopia after Machado, Oliveira and Fernandes, 2009. */
  static const double visions[][9] = {{1, 0, 0, 0, 1, 0, 0, 0, 1},
                                      {0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052},
                                      {0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969},
                                      {1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304}};
  enum { PER_KIND = 6 };
  static const char *const calls[] = {"Init",        "Finalize",   "Comm_split", "Comm_rank", "Type_commit",
                                      "Cart_create", "Allreduce",  "Barrier",    "Bcast",     "Gatherv",
                                      "Alltoall",    "Iallreduce", "Send",       "Recv",      "Waitall",
                                      "Isend",       "Sendrecv",   "Put",        "Test",      "Testall",
                                      "Testany",     "Iprobe",     "Improbe",    "Probe"};
  g_autoptr(GString) script = g_string_new("thread 0.0");
  for (guint i = 0; i < G_N_ELEMENTS(calls); i++)
    g_string_append_printf(script, "; %u enter MPI_%s; %u leave", i, calls[i], i + 1);
  g_autoptr(SlTrace) trace = test_script_trace(script->str);
  g_autoptr(TestFrame) frame = test_frame(trace, "no-waits");
  for (guint a = 0; a < G_N_ELEMENTS(calls); a++)
    for (guint i = 0; i < G_N_ELEMENTS(visions); i++) {
      SlColour colour = test_frame_colour(frame, 0, a);
      for (int is_dark = FALSE; is_dark <= TRUE; is_dark++)
        g_assert_cmpfloat(distance_seen(colour, sl_theme(is_dark)->band, visions[i]), >, 15);
      for (guint b = 0; b < a / PER_KIND * PER_KIND; b++)
        g_assert_cmpfloat(distance_seen(colour, test_frame_colour(frame, 0, b), visions[i]), >, 20);
    }
}

static void test_labels_stay_out_of_the_legend(void) {
  g_autoptr(SlTrace) trace = test_open_trace("small/profiler-span.json");
  g_assert_cmpuint(sl_trace_count_threads(trace, SL_THREAD_LABELS), >, 0);
  g_autoptr(TestFrame) frame = test_frame(trace, "");
  g_assert_nonnull(sl_legend_entry(frame->picture->legend, 0));
  const SlLegendEntry *entry = NULL;
  for (guint i = 0; (entry = sl_legend_entry(frame->picture->legend, i)); i++)
    g_assert_null(strstr(entry->label, "PyTorch Profiler"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/colours/kinds-of-mpi-calls-look-different", test_kinds_of_mpi_calls_look_different);
  g_test_add_func("/colours/labels-stay-out-of-the-legend", test_labels_stay_out_of_the_legend);
  return g_test_run();
}

/* tests/traces/programs/write-hpctoolkit.py says what these databases hold. */
#include "tests/formats/inputs.h"
#include "tests/support/archives.h"

#include <glib/gstdio.h>

static void test_contexts(void) {
  g_autoptr(SlTrace) trace = test_open("formats/hpctoolkit");
  test_assert_problems(trace, "hpctoolkit_bad_sample:1");
  g_assert_cmpstr(sl_trace_node_name(trace, trace->processes->node), ==, "host 7");
  test_assert_view(trace, "profile",
                   "callpath,inclusive_s,visits\nmain,0.06,\nmain;loop at run.c:10,0.04,\nmain;loop at "
                   "run.c:10;square,0.02,\n"
                   "main;MPI_Send,0.02,\nunknown entry,0.005,\nunknown "
                   "entry;[libz.so.1],0.005,\nsaxpy,0.004,1\n<gpu copyin>,0.001,1\n");
  test_assert_view(trace, "lines --region square", "file,line,seconds\nsrc/run.c,31,0.02\n");
  g_assert_cmpuint(trace->processes[0].n_threads, ==, 2);
  g_assert_cmpint(trace->processes[1].threads[1].kind, ==, SL_THREAD_GPU_STREAM);
}

static void test_example(void) {
  g_autoptr(SlTrace) trace = test_open("../../data/examples/hpctoolkit/trace.db");
  test_assert_problems(trace, "");
  test_assert_view(trace, "loops", "kind,iterations,callpath\nsamples,12,main;loop at heat.c:68\n");
  test_assert_view(trace, "lines --region radiate", "line,seconds,samples\n30,1.2,240\n");
}

/* Copies the database, with the last `n_cut` bytes of one file gone, and its byte `at` set if that is not 0.
 */
static void copy_database(const char *changed, gsize n_cut, gsize at, char value) {
  g_autofree char *from = test_trace_path("formats/hpctoolkit");
  for (const char *const *name = (const char *[]){"meta.db", "profile.db", "trace.db", NULL}; *name; name++) {
    gsize size;
    g_autofree char *bytes = g_bytes_unref_to_data(test_read_file(from, *name), &size);
    g_autofree char *path = g_build_filename(test_scratch(), *name, NULL);
    gboolean is_changed = g_str_equal(*name, changed);
    if (is_changed && at > 0)
      bytes[at] = value;
    g_remove(path);
    g_assert_true(
        g_file_set_contents_full(path, bytes, (gssize)(size - (is_changed ? n_cut : 0)), 0, 0600, NULL));
  }
}

static void test_damage(void) {
  copy_database("trace.db", 8 + 12 + 5, 0, 0);
  g_autoptr(SlTrace) trace = test_open(test_scratch());
  test_assert_problems(trace, "hpctoolkit_line_cut_short:1 hpctoolkit_bad_sample:1");
  copy_database("meta.db", 100, 0, 0);
  test_assert_refused(test_scratch(), SL_ERROR_UNREADABLE, "meta.db is damaged or cut short");
  copy_database("profile.db", 0, 0x0e, 5);
  test_assert_refused(test_scratch(), SL_ERROR_UNREADABLE, "profile.db is in HPCToolkit's format 5");
}

static void test_what_is_no_trace(void) {
  g_autofree char *measurement = test_save("app-000000-000-7f0101-4711-0.hpcrun", "HPCRUN-profile____");
  test_assert_refused(test_scratch(), SL_ERROR_UNREADABLE, "Run hpcstruct and hpcprof");
  g_free(test_save("experiment.xml", "<?xml version=\"1.0\"?>"));
  test_assert_refused(test_scratch(), SL_ERROR_UNREADABLE, "from before format 4");
  copy_database("", 0, 0, 0);
  g_autofree char *lines = g_build_filename(test_scratch(), "trace.db", NULL);
  g_assert_cmpint(g_remove(lines), ==, 0);
  test_assert_refused(test_scratch(), SL_ERROR_UNREADABLE, "hpcrun --trace");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/hpctoolkit/contexts", test_contexts);
  g_test_add_func("/hpctoolkit/example", test_example);
  g_test_add_func("/hpctoolkit/damage", test_damage);
  g_test_add_func("/hpctoolkit/no-trace", test_what_is_no_trace);
  return g_test_run();
}

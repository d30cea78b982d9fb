/* Columns of unknown title, ids that repeat, and files that are no tables. */
#include "importers/csv/preview.h"
#include "tests/formats/inputs.h"
#include "tests/support/archives.h"

#define TIMES "name,start (s),end (s)\n"
#define PLACES "callpath,process,thread\n"

static void test_places(void) {
  static const struct {
    const char *text, *options, *places, *problems;
  } cases[] = {
      {"PE," TIMES "0,f,0,10\n1,f,1,9\n2,f,2,8\n", NULL, "f,0,0\nf,1,0\nf,2,0\n", "column_inferred:1"},
      {"PE," TIMES "0,f,0,10\n1,f,1,9\n", "--column=process=", "f;f,0,0\nf,0,0\n", ""},
      {"depth," TIMES "0,f,0,10\n1,f,1,9\n", NULL, "f;f,0,0\nf,0,0\n", ""},
      /* Fibonacci's argument. */
      {"n," TIMES "3,f,0,20\n2,f,1,12\n1,f,2,7\n1,f,13,14\n", NULL, "f,0,0\nf;f,0,0\nf;f;f,0,0\n",
       "column_ignored:1"},
      {"step,Wer," TIMES "0,anna,f,0,5\n0,bert,f,1,7\n1,anna,f,7,12\n1,bert,f,8,15\n", NULL, "f,1,0\nf,0,0\n",
       "column_inferred:1"},
      {"rank,core," TIMES "0,4,f,0,5\n0,5,f,1,7\n", NULL, "f,0,1\nf,0,0\n", "column_inferred:1"},
      {"a,b," TIMES "0,0,f,0,9\n0,1,f,2,10\n1,0,f,4,11\n1,1,f,6,12\n", NULL, "f,0,0\nf,0,1\nf,1,0\nf,1,1\n",
       "column_inferred:2"},
      {"a,b," TIMES "0,0,f,0,10\n0,1,f,1,9\n1,0,f,2,8\n1,1,f,3,7\n", NULL, "f,0,0\nf,0,1\nf,1,0\nf,1,1\n",
       "column_inferred:2"},
      {"PE," TIMES "0,f,0,10\n1,f,10,20\n", NULL, "f,0,0\n", "column_ignored:1"},
      {"cpu,time (s),event type,name\n0,0,enter,f\n1,1,enter,f\n0,3,leave,f\n1,9,leave,f\n", NULL,
       "f,1,0\nf,0,0\n", "column_inferred:1"},
      {"task," TIMES "0,f,0,10\n1,g,1,3\n", NULL, "f,0,0\nf;g,0,0\n", "column_ignored:1"},
      {"step,group," TIMES "0,cpu,f,0,10\n0,io,g,1,3\n1,cpu,f,10,20\n1,io,g,11,13\n", NULL,
       "f,0,0\nf;g,0,0\n", ""},
      {"host,pid," TIMES "n1,100,f,0,10\nn2,100,f,1,9\n", NULL, "f,0,0\nf,1,0\n", ""},
      {"host," TIMES "n1,f,0,10\nn2,f,11,12\n", NULL, "f,0,0\nf,1,0\n", ""},
      {"host,rank," TIMES "n1,0,f,0,10\nn2,0,f,2,11\n", NULL, "f,0,0\nf,1,0\n", "column_inferred:1"},
      {"box,pid,tid," TIMES "a,7,7,f,0,10\nb,7,7,f,2,11\n", NULL, "f,0,0\nf,1,0\n", "column_inferred:1"},
      /* A rank that moves between NUMA nodes. */
      {"node,rank," TIMES "0,0,f,0,10\n1,0,f,10,11\n", NULL, "f,0,0\n", ""},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].text);
    g_autoptr(SlTrace) trace = test_open_text("own.csv", cases[i].text, cases[i].options);
    g_autofree char *expected = g_strconcat(PLACES, cases[i].places, NULL);
    test_assert_view(trace, "profile --by location", expected);
    test_assert_problems(trace, cases[i].problems);
  }
}

static void test_evidence_late_in_the_file(void) {
  g_autoptr(GString) text = g_string_new("image," TIMES);
  for (guint image = 1; image <= 2; image++)
    for (guint i = 0; i < 5000; i++)
      g_string_append_printf(text, "%u,f,%u,%u\n", image, 10 * i + image, 10 * i + image + 5);
  g_autoptr(SlTrace) trace = test_open_text("sorted.csv", text->str, NULL);
  g_assert_cmpuint(trace->n_processes, ==, 2);
  test_assert_contains(test_problem_detail(trace, 0), "“image” is read as with --column process=image");
}

static void test_peers(void) {
  static const char *const forms[] = {
      "event_type,rank,partner," TIMES "call,0,,f,0,30\nsend,0,1,MPI_Send,30,31\nreceive,1,0,MPI_Recv,5,32\n",
      "event_type,rank,src,dest," TIMES
      "call,0,,,f,0,30\nsend,0,0,1,MPI_Send,30,31\nrecv,1,0,1,MPI_Recv,5,32\n",
      "kind,PE,other," TIMES "work,0,,f,0,30\nsend,0,1,MPI_Send,30,31\nrecv,1,0,MPI_Recv,5,32\n",
      "rank,peer," TIMES "0,,f,0,30\n0,1,MPI_Send,30,31\n1,0,MPI_Recv,5,32\n",
      "rank,step,to,from," TIMES "0,1,,,f,0,30\n0,1,1,,MPI_Send,30,31\n1,1,,0,MPI_Recv,5,32\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_test_message("%s", forms[i]);
    g_autoptr(SlTrace) trace = test_open_text("own.csv", forms[i], NULL);
    test_assert_view(trace, "waits --by location", "pattern,process,seconds\nlate_sender,1,25\n");
  }
  g_autoptr(SlTrace) alone =
      test_open_text("own.csv", "event_type,rank,dest," TIMES "send,0,1,MPI_Send,30,31\n", NULL);
  test_assert_contains(test_problem_detail(alone, 0), "--column peer=dest");
}

static void test_what_else_messages_have(void) {
  static const char *const cases[][2] = {
      {"rank,peer,msgtag," TIMES
       "0,1,7,MPI_Send,10,11\n0,1,8,MPI_Send,30,31\n1,0,8,MPI_Recv,5,32\n1,0,7,MPI_Recv,33,34\n",
       "--column tag=msgtag"},
      {"rank,peer,n," TIMES "0,0,0,f,0,30\n0,1,800,MPI_Send,30,31\n1,0,800,MPI_Recv,5,32\n",
       "--column bytes=n"},
      {"rank,peer,step," TIMES
       "0,1,0,MPI_Send,10,11\n0,1,1,MPI_Send,30,31\n1,0,0,MPI_Recv,5,12\n1,0,1,MPI_Recv,13,34\n"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(SlTrace) trace = test_open_text("own.csv", cases[i][0], NULL);
    test_assert_problems(trace, cases[i][1] ? "column_ignored:1" : "");
    if (cases[i][1])
      test_assert_contains(test_problem_detail(trace, 0), cases[i][1]);
  }
}

static void test_pid_in_two_files(void) {
  g_free(test_save("a.csv", "pid," TIMES "7,f,0,10\n"));
  g_free(test_save("b.csv", "pid," TIMES "7,f,10,20\n"));
  g_autoptr(SlTrace) parts = test_open(test_scratch());
  g_assert_cmpuint(parts->n_processes, ==, 1);
  g_free(test_save("b.csv", "pid," TIMES "7,f,1,9\n"));
  g_autoptr(SlTrace) hosts = test_open(test_scratch());
  test_assert_view(hosts, "profile --by location", PLACES "f,0,0\nf,1,0\n");
  test_assert_problems(hosts, "repeated_pid:1");
}

static void test_preview_shows_what_is_inferred(void) {
  g_autofree char *path = test_save("own.csv", "PE," TIMES "0,f,0,5\n1,f,1,9\n");
  g_autoptr(SlTablePreview) preview = sl_table_preview_new((const char *[]){path, NULL}, NULL, NULL, NULL);
  g_assert_cmpuint(preview->mapping.columns[SL_FIELD_PROCESS], ==, 0);
  preview->mapping.columns[SL_FIELD_PROCESS] = SL_NONE;
  g_autofree char *choices = sl_table_preview_choices(preview, preview->mapping.columns);
  g_assert_cmpstr(choices, ==, "process=");
}

static void test_no_tables(void) {
  test_assert_text_refused("int main(int argc, char **argv) {\n  f(1, 2);\n  return 0;\n}\n",
                           SL_ERROR_UNREADABLE, "none of the formats");
  test_assert_text_refused("Dear all, the run is slow, again.\nIt took 3 hours, or so.\nBest, Anna\n",
                           SL_ERROR_UNREADABLE, "none of the formats");
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 200; i++) {
    g_autoptr(GString) noise = g_string_new(i % 2 ? "a,b\n" : "a");
    for (guint n = 20 + 10 * i; n > 0; n--)
      g_string_append_c(noise, (char)g_rand_int_range(random, 1, 256));
    test_assert_text_refused(noise->str, SL_ERROR_UNREADABLE, "none of the formats");
  }
}

static void test_process_of_memory_samples(void) {
  g_autoptr(SlTrace) trace =
      test_open_text("samples.csv", "PE,variable,time (ns),latency\n0,a,1,10\n1,a,2,30\n", NULL);
  test_assert_contains(test_problem_detail(trace, 0), "“PE” would be read under the title “rank”");
}

static void test_order_of_dhat_keys(void) {
  g_autofree char *padding = g_strnfill(100000, 'x');
  g_autofree char *text = g_strdup_printf("{\"ftbl\": [\"[root]\", \"0x1: make (a.c:3)\", \"%s\"], \"pps\": "
                                          "[{\"fs\": [1], \"tbk\": 2, \"tb\": 640}], "
                                          "\"mode\": \"heap\", \"dhatFileVersion\": 2}",
                                          padding);
  g_autoptr(SlTrace) trace = test_open_text("sorted.json", text, NULL);
  test_assert_view(trace, "variables", "allocated_bytes\n640\n");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/columns/places", test_places);
  g_test_add_func("/columns/evidence-late-in-the-file", test_evidence_late_in_the_file);
  g_test_add_func("/columns/peers", test_peers);
  g_test_add_func("/columns/what-else-messages-have", test_what_else_messages_have);
  g_test_add_func("/columns/pid-in-two-files", test_pid_in_two_files);
  g_test_add_func("/columns/preview-shows-what-is-inferred", test_preview_shows_what_is_inferred);
  g_test_add_func("/columns/no-tables", test_no_tables);
  g_test_add_func("/columns/order-of-dhat-keys", test_order_of_dhat_keys);
  g_test_add_func("/columns/process-of-memory-samples", test_process_of_memory_samples);
  return g_test_run();
}

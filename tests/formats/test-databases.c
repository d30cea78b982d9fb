/* The SQLite files of Nsight Systems and rocprofv3, and the files that have to be exported first. */
#include "tests/formats/inputs.h"
#include "tests/support/archives.h"

#include <sqlite3.h>
#include <unistd.h>

#define PATHS "callpath,thread,inclusive_s\n"
#define WAITS "pattern,callpath,process,seconds\n"

static void test_nsight(void) {
  g_autofree char *path = test_save_database("run.sqlite", "nsys.sql", "");
  g_autoptr(SlTrace) trace = test_open(path);
  test_assert_problems(trace, "untraced_process:1");
  g_assert_cmpuint(trace->n_processes, ==, 1);
  g_assert_cmpuint(sl_trace_count_threads(trace, SL_THREAD_CPU), ==, 1);
  g_assert_cmpuint(sl_trace_count_threads(trace, SL_THREAD_LABELS), ==, 3);
  test_assert_view(
      trace, "profile --by region",
      "region,inclusive_s\ncudaStreamSynchronize,7.1e-07\nstencil(double *),4.9e-07\n"
      "Memcpy HtoD (Pageable -> Device),2.75e-07\naten::mm,9.1e-07\nprepare,8e-08\nCUDA graph 3,6e-08\n"
      "cudaGraphLaunch,1.5e-08\ncudaLaunchKernel,1.3e-08\ncudaStreamWaitEvent,1.2e-08\n"
      "cudaEventRecord,1.1e-08\ncudaMemcpyAsync,1e-08\ncudaEventQuery,4e-09\nncclAllReduce,2e-09\n"
      "Flush,1e-08\nmain,8e-08\n");
  test_assert_view(trace, "counters", "counter,min,max\nGPU memory,1000,5096\n");
  test_assert_arguments(
      trace, "stencil(double *)",
      "grid=[64, 2, 1] block=[128, 1, 1] registers per thread=40 shared memory=1040 correlation=4");
  test_assert_arguments(trace, "aten::mm", "op_id=17 payload=-5");
  test_assert_arguments(trace, "ncclAllReduce", "Peer rank=-2 Message size=1024");
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  g_assert_cmpuint(records->n_launches, ==, 3);
  g_assert_cmpuint(records->transfers[0].bytes_got, ==, 4096);
  const SlDeviceWait waits[] = {{{140, 152}, 120, 0, 2, 1}, {{190, 900}, 190, 0, SL_NONE, 2}};
  g_assert_cmpmem(records->device_waits, records->n_device_waits * sizeof *waits, waits, sizeof waits);
}

static void test_several_reports(void) {
  g_free(test_save_database("a.sqlite", "nsys.sql", ""));
  g_free(test_save_database("a-again.sqlite", "nsys.sql", ""));
  g_free(test_save_database("b.sqlite", "nsys.sql",
                            "UPDATE TARGET_INFO_SESSION_START_TIME SET utcEpochNs = utcEpochNs + 7000"));
  g_autoptr(SlTrace) trace = test_open(test_scratch());
  g_assert_cmpuint(trace->n_processes, ==, 2);
  g_assert_cmpuint(trace->processes[0].counts.launches, ==, 3);
  g_assert_cmpuint(trace->processes[0].counts.device_waits, ==, 2);
  g_assert_cmpint(sl_process_records(&trace->processes[1])->launches[0].work.from -
                      sl_process_records(&trace->processes[0])->launches[0].work.from,
                  ==, 7000);
}

static void test_old_schema(void) {
  g_autofree char *path = test_save_database(
      "old.sqlite", NULL,
      "CREATE TABLE StringIds (id, value); INSERT INTO StringIds VALUES (1, 'stencil');"
      "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, globalPid, shortName);"
      "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (20, 50, 0, 7, 16777216, 1), (70, 60, 0, 7, 16777216, "
      "1);"
      "CREATE TABLE NVTX_EVENTS (start, end, eventType, text, globalTid, uint64Value, doubleValue);"
      "INSERT INTO NVTX_EVENTS VALUES (5, NULL, 59, 'open', 16777217, 0, 0), (10, 90, 59, 'f', 16777217, 0, "
      "0.5);");
  g_autoptr(SlTrace) trace = test_open(path);
  test_assert_view(trace, "profile --by location", PATHS "open;f,0,8e-08\nstencil,1,3e-08\nopen,0,8.5e-08\n");
  test_assert_problems(trace, "bad_record:1 unfinished_call:1");
  test_assert_arguments(trace, "f", "payload=0.5");
  test_assert_arguments(trace, "open", "");
}

/* Ranks 0 and 1 are 1 and 0 in their communicator, whose handle is each one's own. */
static void save_rank(guint rank, const char *rows) {
  g_autofree char
      *name = g_strdup_printf("rank%u.sqlite", rank),
      *script = g_strdup_printf(
          "CREATE TABLE StringIds (id, value); INSERT INTO StringIds VALUES (1, 'MPI_Send'), (2, "
          "'MPI_Irecv'), (3, 'MPI_Test'),"
          "(4, 'MPI_Waitall'), (5, 'MPI_Allreduce'), (6, 'MPI_Recv_init'), (7, 'MPI_Start');"
          "CREATE TABLE TARGET_INFO_SESSION_START_TIME AS SELECT 1700000000000000000 + %u utcEpochNs;"
          "CREATE TABLE MPI_RANKS AS SELECT 16777217 globalTid, %u rank;"
          "CREATE TABLE TARGET_INFO_SYSTEM_ENV AS SELECT 'Hostname' name, 'n%u' value;"
          "CREATE TABLE MPI_COMMUNICATORS AS SELECT %u rank, 0 timestamp, 5%u commHandle, %u localRank, 2 "
          "size, 1 groupRoot, 3 groupRootUid;"
          "CREATE TABLE MPI_P2P_EVENTS (start, end, textId, commHandle, tag, remoteRank, size, "
          "requestHandle, globalTid DEFAULT 16777217);"
          "CREATE TABLE MPI_START_WAIT_EVENTS (start, end, textId, requestHandle, globalTid);"
          "CREATE TABLE MPI_COLLECTIVES_EVENTS (start, end, textId, commHandle, size, globalTid); %s",
          1000 * rank, rank, rank, rank, rank, 1 - rank, rows);
  g_free(test_save_database(name, NULL, script));
}

static void test_mpi(void) {
  save_rank(0, "INSERT INTO MPI_P2P_EVENTS VALUES (1500, 1510, 1, 50, 1, 0, 8, NULL, 16777217), (1900, 1910, "
               "1, 50, 2, 0, 8, NULL, 16777217);"
               "INSERT INTO MPI_COLLECTIVES_EVENTS VALUES (2000, 2100, 5, 50, 8, 16777217)");
  save_rank(1, "INSERT INTO MPI_P2P_EVENTS VALUES (10, 20, 2, 51, 1, 1, 8, 77, 16777217), (30, 40, 6, 51, 2, "
               "1, 8, 78, 16777217);"
               "INSERT INTO MPI_START_WAIT_EVENTS VALUES (50, 60, 3, 77, 16777217), (100, 520, 4, 77, "
               "16777217), (100, 520, 4, 0, 16777217),"
               "(600, 610, 7, 78, 16777217), (700, 920, 4, 78, 16777217);"
               "INSERT INTO MPI_COLLECTIVES_EVENTS VALUES (950, 1100, 5, 51, 8, 16777217)");
  g_autoptr(SlTrace) trace = test_open(test_scratch());
  test_assert_problems(trace, "");
  test_assert_view(trace, "waits --by location",
                   WAITS "late_sender,MPI_Waitall,1,6e-07\nwait_at_nxn,MPI_Allreduce,1,5e-08\n");
}

static void test_rocpd(void) {
  static const char fourth_version[] =
      "CREATE TABLE rocpd_track_a1 AS SELECT 1 id, 900 pid, 900 tid;"
      "CREATE TABLE rocpd_timestamp_a1 AS SELECT start + 1 id, start value FROM rocpd_region_a1 UNION SELECT "
      "end + 1, end FROM rocpd_region_a1;"
      "CREATE TABLE new AS SELECT 1 track_id, start + 1 start_id, end + 1 end_id, name_id, event_id FROM "
      "rocpd_region_a1;"
      "DROP TABLE rocpd_region_a1; ALTER TABLE new RENAME TO rocpd_region_a1";
  g_autofree char *third = test_save_database("3.db", "rocpd.sql", "");
  g_autofree char *fourth = test_save_database("4.db", "rocpd.sql", fourth_version);
  const char *const runs[] = {third, fourth, test_scratch()};
  for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_autoptr(SlTrace) trace = test_open(runs[i]);
    test_assert_view(trace, "profile --by location",
                     PATHS "solve;hipMemcpy,0,1.4e-06\nstencil(),1,7e-07\nsolve,0,1.9e-06\n"
                           "MEMORY_COPY_DEVICE_TO_HOST,1,4e-07\nsolve;hipLaunchKernel,0,1e-07\n");
    test_assert_view(trace, "counters", "counter,min,max\nGPU memory,0,8192\n");
    test_assert_arguments(trace, "stencil()",
                          "grid=[4096, 1, 1] block=[64, 1, 1] registers per thread=24 correlation=2");
    g_assert_cmpuint(trace->processes[0].counts.launches, ==, 2);
  }
}

static void test_file_is_not_trusted(void) {
  g_autofree char *path =
      test_save_database("odd #?.sqlite", "nsys.sql",
                         "DROP TABLE OSRT_API; CREATE VIEW OSRT_API AS WITH RECURSIVE n(start) AS (SELECT 1 "
                         "UNION ALL SELECT 1 FROM n) SELECT * FROM n;"
                         "CREATE TABLE CUDNN_EVENTS (x, start AS (length(zeroblob(x)))); INSERT INTO "
                         "CUDNN_EVENTS VALUES (7); PRAGMA journal_mode = WAL");
  g_autofree char *quoted = g_shell_quote(path), *log = g_strconcat(path, "-wal", NULL);
  g_autoptr(GBytes) before = test_read_file(test_scratch(), "odd #?.sqlite");
  g_autoptr(SlTrace) trace = test_open(quoted);
  test_assert_problems(trace, "bad_record:1");
  g_autoptr(GBytes) after = test_read_file(test_scratch(), "odd #?.sqlite");
  g_assert_true(g_bytes_equal(before, after));
  g_assert_false(g_file_test(log, G_FILE_TEST_EXISTS));
  g_assert_cmpint(truncate(path, (off_t)g_bytes_get_size(before) / 2), ==, 0);
  test_assert_refused(quoted, SL_ERROR_UNREADABLE, "damaged or cut short");
}

static int add_change(void *changes, int n_columns, char **cells, char **titles) {
  g_ptr_array_add(changes, g_strdup_printf("UPDATE %s SET \"%s\"", cells[0], cells[1]));
  return 0;
}

/* Whatever a cell holds, the other rows are read, unless it is a time centuries away. */
static void test_any_value(gconstpointer sample) {
  static const char *const values[] = {
      "NULL",  "0",      "-1",     "9223372036854775807", "-9223372036854775808", "4611686018427387903",
      "1e300", "'text'", "x'ff00'"};
  g_autofree char *path = test_save_database("changed.db", sample, "");
  g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
  sqlite3 *database;
  g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
  sqlite3_exec(database,
               "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE NOT pk",
               add_change, changes, NULL);
  sqlite3_close(database);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < (g_test_thorough() ? 5000 : 150); i++) {
    g_autoptr(GString) script = g_string_new(NULL);
    for (guint n = 0; n < 4; n++)
      g_string_append_printf(script, "%s = %s WHERE rowid %% 2 = 1;",
                             (char *)changes->pdata[g_rand_int_range(random, 0, (gint32)changes->len)],
                             values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))]);
    unlink(path);
    g_free(test_save_database("changed.db", sample, script->str));
    g_autoptr(GError) error = NULL;
    g_autoptr(SlTrace) trace = test_try_open(path, &error);
    if (trace)
      g_assert_cmpint(trace->span.from, <, trace->span.to);
    else
      test_assert_contains(error->message, "time stamps");
  }
}

static void test_advice_for_other_files(void) {
  static const struct {
    const char *name, *bytes, *advice;
  } cases[] = {
      {"run.nsys-rep", "\1\2\3\4\5\6\7", "nsys export --type sqlite"},
      {"renamed", "NVIDIA Tegra Profiler Report 2024\1\2\3\4\5\6\7", "nsys export --type sqlite"},
      {"trace", "\n\2\x10\1\n\2\x10\2\n\2\x10\3", "traceconv json"},
      {"host.xplane.pb", "\n\x0f\x08\1\x12\x09/host:CPU\x1a\1", "create_perfetto_trace=True"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = test_save(cases[i].name, cases[i].bytes);
    test_assert_refused(path, SL_ERROR_UNREADABLE, cases[i].advice);
  }
  test_assert_refused(test_scratch(), SL_ERROR_UNREADABLE, "nsys export --type sqlite");
  g_autofree char *other = test_save_database("other.db", NULL, "CREATE TABLE addresses (name)");
  test_assert_refused(other, SL_ERROR_UNREADABLE, "is a database, but neither");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/databases/nsight", test_nsight);
  g_test_add_func("/databases/several-reports", test_several_reports);
  g_test_add_func("/databases/old-schema", test_old_schema);
  g_test_add_func("/databases/mpi", test_mpi);
  g_test_add_func("/databases/rocpd", test_rocpd);
  g_test_add_func("/databases/file-is-not-trusted", test_file_is_not_trusted);
  g_test_add_func("/databases/advice-for-other-files", test_advice_for_other_files);
  g_test_add_data_func("/databases/any-value/nsight", "nsys.sql", test_any_value);
  g_test_add_data_func("/databases/any-value/rocpd", "rocpd.sql", test_any_value);
  return g_test_run();
}

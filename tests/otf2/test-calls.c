/* What calls are, where they run and whom they talk to. */
#include "store/trace/arguments.h"
#include "tests/otf2/writing.h"

/* The task begins on the later thread, enters a second call on the earlier one, and ends where it began. */
static void test_untied_task_goes_there_and_back(void) {
  TestArchive archive = test_archive_begin();
  OTF2_RegionRef task = test_region(&archive, "task", OTF2_REGION_ROLE_TASK_UNTIED, OTF2_PARADIGM_OPENMP);
  OTF2_RegionRef solve = test_region(&archive, "solve", OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_COMPILER);
  OTF2_RegionRef pack = test_region(&archive, "pack", OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_COMPILER);
  OTF2_EvtWriter *earlier = test_thread(&archive, 0, 0), *later = test_thread(&archive, 1, 0);
  OTF2_EvtWriter_ThreadTaskSwitch(later, NULL, 0, 0, 1, 1);
  OTF2_EvtWriter_Enter(later, NULL, 0, task);
  OTF2_EvtWriter_Enter(later, NULL, 1, solve);
  OTF2_EvtWriter_ThreadTaskSwitch(later, NULL, 5, 0, 1, 0);
  OTF2_EvtWriter_ThreadTaskSwitch(earlier, NULL, 10, 0, 1, 1);
  OTF2_EvtWriter_Leave(earlier, NULL, 13, solve);
  OTF2_EvtWriter_Enter(earlier, NULL, 13, pack);
  OTF2_EvtWriter_ThreadTaskSwitch(earlier, NULL, 15, 0, 0, 0);
  OTF2_EvtWriter_ThreadTaskSwitch(later, NULL, 20, 0, 1, 1);
  OTF2_EvtWriter_Leave(later, NULL, 21, pack);
  OTF2_EvtWriter_Leave(later, NULL, 21, task);
  OTF2_EvtWriter_ThreadTaskComplete(later, NULL, 21, 0, 1, 1);
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  test_assert_problems(trace, "");
  test_assert_view(trace, "profile --by region",
                   "region,visits,inclusive_s\nsolve,1,7\npack,1,3\ntask,1,11\n");

  g_autoptr(SlTrace) in_barrier = test_open_trace("otf2/untied-task");
  test_assert_problems(in_barrier, "");
}

static SlActivity activity_of(const SlTrace *trace, const char *name) {
  return sl_trace_path_activity(trace, test_find_path(trace, name));
}

static void test_paradigm_wins_over_name(void) {
  static const struct {
    const char *name;
    OTF2_Paradigm paradigm;
    SlActivity expected;
  } regions[] = {
      {"pthread_worker", OTF2_PARADIGM_COMPILER, SL_ACTIVITY_USER},
      {"cudaSetup", OTF2_PARADIGM_COMPILER, SL_ACTIVITY_USER},
      {"MPI_Barrier", OTF2_PARADIGM_MPI, SL_ACTIVITY_MPI},
      {"MPI_Wait_for_halo", OTF2_PARADIGM_USER, SL_ACTIVITY_USER},
      /* This writer has the paradigm for none of the threads' calls. */
      {"pthread_join", OTF2_PARADIGM_USER, SL_ACTIVITY_THREADS},
      {"MPI_Send", OTF2_PARADIGM_SAMPLING, SL_ACTIVITY_MPI},
  };
  TestArchive archive = test_archive_begin();
  OTF2_EvtWriter *out = test_thread(&archive, 0, 0);
  for (guint i = 0; i < G_N_ELEMENTS(regions); i++)
    test_call(out, i, i + 1,
              test_region(&archive, regions[i].name, OTF2_REGION_ROLE_FUNCTION, regions[i].paradigm));
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  for (guint i = 0; i < G_N_ELEMENTS(regions); i++)
    g_assert_cmpint(activity_of(trace, regions[i].name), ==, regions[i].expected);
}

/* Process 2 is alone on one side of communicator 0, facing 0 and 1. Communicator 1 joins 0 and 1, each alone.
 */
static void test_self_in_inter_communicator(void) {
  enum { ALL, PAIR, SELF };
  TestArchive archive = test_archive_begin();
  OTF2_GlobalDefWriter *out = archive.definitions;
  OTF2_EvtWriter *ranks[] = {test_thread(&archive, 0, 0), test_thread(&archive, 1, 1),
                             test_thread(&archive, 2, 2)};
  const uint64_t members[] = {0, 1, 2};
  OTF2_GlobalDefWriter_WriteGroup(out, ALL, 0, OTF2_GROUP_TYPE_COMM_LOCATIONS, OTF2_PARADIGM_MPI, 0, 3,
                                  members);
  OTF2_GlobalDefWriter_WriteGroup(out, PAIR, 0, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0, 2, members);
  OTF2_GlobalDefWriter_WriteGroup(out, SELF, 0, OTF2_GROUP_TYPE_COMM_SELF, OTF2_PARADIGM_MPI, 0, 0, NULL);
  OTF2_GlobalDefWriter_WriteInterComm(out, 0, 0, SELF, PAIR, OTF2_UNDEFINED_COMM, 0);
  OTF2_GlobalDefWriter_WriteInterComm(out, 1, 0, SELF, SELF, OTF2_UNDEFINED_COMM, 0);
  OTF2_EvtWriter_MpiSend(ranks[2], NULL, 1, 1, 0, 0, 8);
  OTF2_EvtWriter_MpiRecv(ranks[1], NULL, 2, 0, 0, 0, 8);
  OTF2_EvtWriter_MpiSend(ranks[1], NULL, 3, 0, 1, 0, 8);
  OTF2_EvtWriter_MpiRecv(ranks[0], NULL, 4, 0, 1, 0, 8);
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  test_assert_problems(trace, "");
  g_assert_cmpuint(sl_process_records(&trace->processes[2])->sends[0].peer, ==, 1);
  g_assert_cmpuint(sl_process_records(&trace->processes[1])->receives[0].peer, ==, 2);
  g_assert_cmpuint(sl_process_records(&trace->processes[1])->sends[0].peer, ==, 0);
  g_assert_cmpuint(sl_process_records(&trace->processes[0])->receives[0].peer, ==, 1);
  g_assert_cmpuint(g_array_index(trace->definitions->communicators, SlCommunicator, 0).n_members, ==, 3);
}

static void test_attributes_and_parameters(void) {
  TestArchive archive = test_archive_begin();
  OTF2_RegionRef solve = test_region(&archive, "solve", OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_COMPILER);
  OTF2_GlobalDefWriter_WriteParameter(archive.definitions, 0, test_string(&archive, "method"),
                                      OTF2_PARAMETER_TYPE_STRING);
  OTF2_EvtWriter *out = test_thread(&archive, 0, 0);
  g_autoptr(OTF2_AttributeList) list = OTF2_AttributeList_New();
  OTF2_AttributeList_AddInt8(list, test_attribute(&archive, "level", OTF2_TYPE_INT8), -3);
  OTF2_AttributeList_AddRegionRef(list, test_attribute(&archive, "caller", OTF2_TYPE_REGION), solve);
  OTF2_EvtWriter_Enter(out, list, 1, solve);
  test_call(out, 2, 3, solve);
  OTF2_EvtWriter_ParameterString(out, NULL, 4, 0, test_string(&archive, "GMRES"));
  OTF2_AttributeList_AddFloat(list, test_attribute(&archive, "residual", OTF2_TYPE_FLOAT), 0.5F);
  OTF2_EvtWriter_Leave(out, list, 5, solve);
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  static const char *const expected[][2] = {
      {"level", "-3"}, {"caller", "solve"}, {"method", "GMRES"}, {"residual", "0.5"}};
  for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
    g_autofree char *text = sl_argument_text(
        trace, sl_call_argument(trace, trace->processes, (SlCallKey){1, 0, 0}, expected[i][0]));
    g_assert_cmpstr(text, ==, expected[i][1]);
    g_assert_null(sl_call_argument(trace, trace->processes, (SlCallKey){2, 0, 0}, expected[i][0]));
  }
}

/* Asked for and then acquired; acquired alone; and on all processes. */
static void test_one_record_for_each_lock(void) {
  TestArchive archive = test_archive_begin();
  OTF2_EvtWriter *out = test_thread(&archive, 0, 0);
  OTF2_GlobalDefWriter_WriteGroup(archive.definitions, 0, 0, OTF2_GROUP_TYPE_COMM_SELF, OTF2_PARADIGM_MPI, 0,
                                  0, NULL);
  OTF2_GlobalDefWriter_WriteComm(archive.definitions, 0, 0, 0, OTF2_UNDEFINED_COMM, 0);
  OTF2_GlobalDefWriter_WriteRmaWin(archive.definitions, 0, 0, 0, 0);
  OTF2_EvtWriter_RmaRequestLock(out, NULL, 1, 0, 0, 0, OTF2_LOCK_EXCLUSIVE);
  OTF2_EvtWriter_RmaAcquireLock(out, NULL, 2, 0, 0, 0, OTF2_LOCK_EXCLUSIVE);
  OTF2_EvtWriter_RmaReleaseLock(out, NULL, 3, 0, 0, 0);
  OTF2_EvtWriter_RmaAcquireLock(out, NULL, 4, 0, OTF2_UNDEFINED_UINT32, 0, OTF2_LOCK_SHARED);
  g_autoptr(SlTrace) trace = test_archive_open(&archive);
  const SlRecords *records = sl_process_records(&trace->processes[0]);
  const SlWindowSync expected[] = {{0, 0, 0, SL_WINDOW_LOCK_EXCLUSIVE},
                                   {1, 0, 0, SL_WINDOW_UNLOCK},
                                   {2, 0, SL_NONE, SL_WINDOW_LOCK_SHARED}};
  g_assert_cmpmem(records->window_syncs, records->n_window_syncs * sizeof *expected, expected,
                  sizeof expected);
  g_assert_cmpint(records->calls[0].enter, ==, 1);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/otf2/untied-task", test_untied_task_goes_there_and_back);
  g_test_add_func("/otf2/paradigm", test_paradigm_wins_over_name);
  g_test_add_func("/otf2/self-in-inter-communicator", test_self_in_inter_communicator);
  g_test_add_func("/otf2/arguments", test_attributes_and_parameters);
  g_test_add_func("/otf2/locks", test_one_record_for_each_lock);
  return g_test_run();
}

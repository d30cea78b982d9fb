/* The ways of waiting that a trace records in part or not at all, counted by hand. */
#include "tests/support/tables.h"
#include "tests/waits/scripts.h"

#define HEADER "pattern,process,thread,count,seconds\n"
#define BARRIER(from, to) HOLDING(from, "MPI_Barrier", "barrier", to)
#define BROADCAST(from, to) HOLDING(from, "MPI_Bcast", "broadcast 0", to)
#define POSTED HOLDING(0, "MPI_Irecv", "post 1", 1)

/* clang-format off */
static const struct {
  const char *name, *script, *waits;
} cases[] = {
    {"probe", "thread 0.0;" SEND(50, "1", 51) "thread 1.0;" CALL(10, "MPI_Probe", 52) RECEIVE(52, "0", 53),
     "probe_wait,1,0,1,40\n"},
    {"polling", "thread 0.0;" SEND(38, "1", 39)
     "thread 1.0;" POSTED CALL(10, "MPI_Test", 19) CALL(20, "MPI_Test", 29) CALL(30, "MPI_Test", 35)
     HOLDING(36, "MPI_Test", "receive 0 0 1", 40),
     "polling,1,0,1,28\n"},
    {"polls-between-work", "thread 0.0;" SEND(38, "1", 39)
     "thread 1.0;" POSTED CALL(10, "MPI_Test", 11) CALL(11, "work", 20) CALL(20, "MPI_Test", 21) CALL(21, "work", 39)
     HOLDING(39, "MPI_Test", "receive 0 0 1", 40), ""},
    {"a-broadcast-through-a-late-member",
     "thread 0.0;" BROADCAST(0, 1) "thread 1.0;" BROADCAST(100, 101) "thread 2.0;" BROADCAST(10, 102),
     "late_member,2,0,1,90\n"},
    {"a-member-that-has-left-did-not-wait",
     "thread 0.0;" BROADCAST(0, 1) "thread 1.0;" BROADCAST(100, 101) "thread 2.0;" BROADCAST(10, 99), ""},
    {"a-collective-without-records",
     "thread 0.0;" CALL(10, "MPI_Allreduce", 101) "thread 1.0;" CALL(100, "MPI_Allreduce", 101),
     "wait_at_nxn,0,0,1,90\n"},
    {"a-communicator",
     "thread 0.0;" CALL(10, "MPI_Comm_split", 101) "thread 1.0;" CALL(100, "MPI_Comm_split", 101),
     "wait_at_communicator,0,0,1,90\n"},
    {"collective-io",
     "thread 0.0;" CALL(10, "MPI_File_write_all", 101) "thread 1.0;" CALL(100, "MPI_File_write_all", 101),
     "wait_at_collective_io,0,0,1,90\n"},
    {"a-message-without-records",
     "thread 0.0;" CALL(100, "MPI_Send", 101) "thread 1.0;" CALL(10, "MPI_Recv", 102), "late_sender,1,0,1,90\n"},
    {"a-send-that-begins-later-is-no-partner",
     "thread 0.0;" CALL(103, "MPI_Send", 104) "thread 1.0;" CALL(10, "MPI_Recv", 102), ""},
    {"epochs",
     "thread 0.0;" CALL(100, "MPI_Win_post", 101) CALL(101, "MPI_Win_wait", 202)
     "thread 1.0;" CALL(10, "MPI_Win_start", 102) CALL(200, "MPI_Win_complete", 201),
     "late_complete,0,0,1,99\nlate_post,1,0,1,90\n"},
    {"a-condition",
     "thread 0.0;" CALL(100, "pthread_cond_signal", 101) "thread 0.1;" CALL(10, "pthread_cond_wait", 102),
     "condition_wait,0,1,1,90\n"},
    {"a-trace-that-starts-inside-a-collective",
     "thread 0.0;" BARRIER(0, 2) BARRIER(10, 51) BARRIER(60, 91) BARRIER(100, 121)
     "thread 1.0;" BARRIER(50, 51) BARRIER(90, 91) BARRIER(120, 121),
     "wait_at_barrier,0,0,3,90\n"},
};
/* clang-format on */

static void test_case(gconstpointer data) {
  guint index = GPOINTER_TO_UINT(data);
  g_autoptr(SlTrace) trace = test_script_trace(cases[index].script);
  g_autofree char *expected = g_strconcat(HEADER, cases[index].waits, NULL);
  test_assert_view(trace, "waits --by location", expected);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/kinds/", cases[i].name, NULL);
    g_test_add_data_func(path, GUINT_TO_POINTER(i), test_case);
  }
  return g_test_run();
}

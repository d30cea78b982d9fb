#include "analysis/sync/kinds.h"

#include "core/i18n.h"

// clang-format off
#define POST_EARLIER \
  N_("Post the receives earlier with MPI_Irecv, or send with MPI_Isend and do other work before " \
     "waiting for it.")
#define EVEN_OUT_RANKS \
  N_("Even out what the ranks do before it, combine collectives, or use their non-blocking forms.")
#define EVEN_OUT_THREADS \
  N_("Give each thread the same amount of work.")
#define HOLD_LESS \
  N_("Do less while holding the lock, or split it into several.")
#define KEEP_WINDOW \
  N_("Create each window once, and keep it.")

/* Name, title, family, who waits for what, and what helps. */
#define KINDS(X) \
  X(LATE_SENDER, "late_sender", N_("Late sender"), MESSAGE, \
    N_("A receive waits for its send to start."), \
    N_("Send earlier, or post the receive with MPI_Irecv and do other work before waiting for it.")) \
  X(WRONG_ORDER, "wrong_order", N_("Late sender, wrong order"), MESSAGE, \
    N_("A receive waits for its send while an earlier message is still to be received."), \
    N_("Receive the messages in the order they are sent, or handle them as they arrive, with " \
       "MPI_Waitany.")) \
  X(LATE_RECEIVER, "late_receiver", N_("Late receiver"), MESSAGE, \
    N_("A send waits for its receive to be posted."), \
    POST_EARLIER) \
  X(WAIT_AT_BARRIER, "wait_at_barrier", N_("Wait at barrier"), COLLECTIVE, \
    N_("A barrier waits for its last member."), \
    EVEN_OUT_RANKS) \
  X(WAIT_AT_NXN, "wait_at_nxn", N_("Wait at all-to-all"), COLLECTIVE, \
    N_("An all-to-all collective waits for its last member."), \
    EVEN_OUT_RANKS) \
  X(LATE_BROADCAST, "late_broadcast", N_("Late broadcast"), COLLECTIVE, \
    N_("A broadcast or scatter waits for its root."), \
    EVEN_OUT_RANKS) \
  X(EARLY_REDUCE, "early_reduce", N_("Early reduce"), COLLECTIVE, \
    N_("The root of a reduce or gather waits for the last sender."), \
    EVEN_OUT_RANKS) \
  X(EARLY_SCAN, "early_scan", N_("Early scan"), COLLECTIVE, \
    N_("A scan waits for a lower rank."), \
    EVEN_OUT_RANKS) \
  X(WAIT_AT_FINALIZE, "wait_at_finalize", N_("Wait at finalize"), COLLECTIVE, \
    N_("MPI_Finalize waits for the last process."), \
    N_("Even out what the ranks do after their last communication.")) \
  X(OMP_BARRIER_WAIT, "omp_barrier_wait", N_("Wait at OpenMP barrier"), THREAD, \
    N_("A barrier waits for the last thread of its team."), \
    EVEN_OUT_THREADS) \
  X(CONDITION_WAIT, "condition_wait", N_("Wait for a condition"), THREAD, \
    N_("A thread waits for another to signal a condition variable or a semaphore."), \
    N_("Speed up the thread that signals, add more of its kind, or let it work further ahead.")) \
  X(LOCK_CONTENTION, "lock_contention", N_("Lock contention"), LOCK, \
    N_("A thread waits for another to release a lock."), \
    HOLD_LESS) \
  X(EXCHANGE_WAIT, "exchange_wait", N_("Late receiver in an exchange"), MESSAGE, \
    N_("A call that both sends and receives has its message, but waits for its own to be taken."), \
    POST_EARLIER) \
  X(PROBE_WAIT, "probe_wait", N_("Wait in a probe"), MESSAGE, \
    N_("A blocking probe waits for a send to start."), \
    N_("Send earlier, or do other work while no message is there.")) \
  X(POLLING, "polling", N_("Polling"), MESSAGE, \
    N_("A thread tests again and again, with no work in between, until its partner is there."), \
    N_("Do useful work between the tests, or let the partner start earlier.")) \
  X(LATE_MEMBER, "late_member", N_("Late member"), COLLECTIVE, \
    N_("A member of a rooted collective cannot leave before a late one has passed on or taken its " \
       "data."), \
    EVEN_OUT_RANKS) \
  X(LATE_NEIGHBOUR, "late_neighbour", N_("Late neighbour"), COLLECTIVE, \
    N_("A neighbourhood collective waits for a neighbour."), \
    EVEN_OUT_RANKS) \
  X(NONBLOCKING_COLLECTIVE, "nonblocking_collective", N_("Wait for non-blocking collective"), COLLECTIVE, \
    N_("The call that completes a non-blocking collective waits for a member to start it."), \
    N_("Even out what the ranks do before it starts, or do more work before waiting for it.")) \
  X(WAIT_AT_COMMUNICATOR, "wait_at_communicator", N_("Wait at communicator creation"), COLLECTIVE, \
    N_("Making or freeing a communicator or topology waits for the last member."), \
    N_("Make the communicator once, and keep it.")) \
  X(WAIT_AT_COLLECTIVE_IO, "wait_at_collective_io", N_("Wait at collective I/O"), COLLECTIVE, \
    N_("A collective operation on a file waits for a late member."), \
    N_("Even out what the ranks do before it, or use its non-blocking form.")) \
  X(WAIT_AT_FENCE, "wait_at_fence", N_("Wait at RMA fence"), RMA, \
    N_("A fence waits for the last member of its window."), \
    N_("Synchronise only with the ranks whose data is needed, by locks or by post and start.")) \
  X(WAIT_AT_WINDOW_CREATE, "wait_at_window_create", N_("Wait at window creation"), RMA, \
    N_("The creation of an RMA window waits for its last member."), \
    KEEP_WINDOW) \
  X(WAIT_AT_WINDOW_FREE, "wait_at_window_free", N_("Wait at window release"), RMA, \
    N_("The release of an RMA window waits for its last member."), \
    KEEP_WINDOW) \
  X(LATE_POST, "late_post", N_("Late post"), RMA, \
    N_("An access to an RMA window waits for its target to call MPI_Win_post."), \
    N_("Call MPI_Win_post as soon as the window may be accessed.")) \
  X(LATE_COMPLETE, "late_complete", N_("Late complete"), RMA, \
    N_("MPI_Win_wait waits for an origin to call MPI_Win_complete."), \
    N_("Call MPI_Win_complete right after the last access, and do other work before MPI_Win_wait.")) \
  X(RMA_LOCK_CONTENTION, "rma_lock_contention", N_("RMA lock contention"), RMA, \
    N_("A process waits for another to unlock a window."), \
    N_("Do less while holding the lock, or use shared locks and atomic operations.")) \
  X(LATE_PROGRESS, "late_progress", N_("Late progress"), MESSAGE, \
    N_("An operation has started at both ends, but moves on only once the partner calls MPI again."), \
    N_("Let the partner call MPI_Test now and then while it computes, or turn on the library’s " \
       "progress thread.")) \
  X(TASK_WAIT, "task_wait", N_("Wait for a task"), THREAD, \
    N_("A thread has no task to run, and waits for one to be made or to end."), \
    N_("Split the longest tasks, and create them first.")) \
  X(ORDERED_WAIT, "ordered_wait", N_("Wait at ordered"), LOCK, \
    N_("A thread waits for the iteration before its own to leave an ordered section."), \
    N_("Move work out of the ordered section.")) \
  X(THREAD_BARRIER_WAIT, "thread_barrier_wait", N_("Wait at thread barrier"), THREAD, \
    N_("A POSIX barrier waits for its last thread."), \
    EVEN_OUT_THREADS) \
  X(THREAD_JOIN, "thread_join", N_("Thread join"), THREAD, \
    N_("A thread waits for another to end."), \
    N_("Give the joining thread a share of the work.")) \
  X(DEVICE_SYNC, "device_sync", N_("Device synchronisation"), DEVICE, \
    N_("The host waits for a GPU to finish its work."), \
    N_("Synchronise less often, or give the host other work meanwhile.")) \
  X(BLOCKING_COPY, "blocking_copy", N_("Blocking copy"), DEVICE, \
    N_("The host waits for a copy to or from a GPU, and for the work before it."), \
    N_("Pin the host’s memory, and copy asynchronously.")) \
  X(FULL_QUEUE, "full_queue", N_("Full launch queue"), DEVICE, \
    N_("A launch waits because the host is as far ahead of the GPU as the driver allows."), \
    N_("The GPU sets the pace here, so speed up its kernels.")) \
  X(LATE_RANK, "late_rank", N_("Late rank"), CCL, \
    N_("A collective of NCCL, RCCL or gloo waits for its last rank."), \
    N_("Even out what the ranks load and compute in each step.")) \
  X(LATE_PEER, "late_peer", N_("Late peer"), CCL, \
    N_("A send or receive of NCCL, RCCL or gloo waits for its other end."), \
    N_("Even out the stages of the pipeline, or use more microbatches.")) \
  X(COMMUNICATION_WAIT, "communication_wait", N_("Wait for gloo"), CCL, \
    N_("A thread waits for a collective that it has handed to one of gloo’s threads."), \
    N_("Start it earlier with async_op=True, and do other work before waiting for it.")) \
  X(IDLE_THREAD, "idle_thread", N_("Idle thread"), IDLE, \
    N_("An OpenMP worker has nothing to do outside parallel regions."), \
    N_("Put the serial code in a parallel region.")) \
  X(IDLE_DEVICE, "idle_device", N_("Idle device"), IDLE, \
    N_("No stream of a GPU has anything to do."), \
    N_("Launch work ahead, synchronise less often, and merge short kernels."))

const SlChoice sl_pattern_choices[] = {
    {"all", N_("All patterns")},
#define CHOICE(id, name, title, ...) [1 + SL_PATTERN_##id] = {name, title},
    KINDS(CHOICE)
    [1 + SL_N_PATTERNS] = {NULL},
};

static const struct {
  SlFamily family;
  const char *description, *advice;
} kinds[SL_N_PATTERNS] = {
#define ROW(id, name, title, family, description, advice) \
    [SL_PATTERN_##id] = {SL_FAMILY_##family, description, advice},
    KINDS(ROW)
};
// clang-format on

const char *sl_pattern_name(SlPattern pattern) {
  return sl_pattern_choices[1 + pattern].value;
}

const char *sl_pattern_title(SlPattern pattern) {
  return _(sl_pattern_choices[1 + pattern].title);
}

const char *sl_pattern_description(SlPattern pattern) {
  return _(kinds[pattern].description);
}

const char *sl_pattern_advice(SlPattern pattern) {
  return _(kinds[pattern].advice);
}

SlFamily sl_pattern_family(SlPattern pattern) {
  return kinds[pattern].family;
}

const char *sl_family_name(SlFamily family) {
  static const char *const names[] = {"message", "collective", "rma", "thread",
                                      "lock",    "device",     "ccl", "idle"};
  return names[family];
}

gboolean sl_pattern_blames_meanwhile(SlPattern pattern) {
  return kinds[pattern].family == SL_FAMILY_LOCK || kinds[pattern].family == SL_FAMILY_IDLE ||
         pattern == SL_PATTERN_RMA_LOCK_CONTENTION;
}

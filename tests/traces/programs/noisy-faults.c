/* Programs with noise on every rank and one planted fault each, in `culprit`.
 *
 * Called as `noisy-faults NAME [fixed]`, it runs 20 steps of one of them and prints the seconds they took.
 * With "fixed" the fault is left out or, where it is an uneven share, spread evenly. Sleeping stands in for
 * computing. The noise is seeded, so the mended run has the same noise as the faulty one. */
#include <mpi.h>
#include <omp.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define REGION __attribute__((noinline))
#define UNTRACED __attribute__((no_instrument_function))
#define WORLD MPI_COMM_WORLD

enum { STEPS = 20, SMALL = 8, LARGE = 1 << 14, MOST_RANKS = 8, THREADS = 4, COLUMNS = 4 };

static int rank, size;
static bool fixed;
static _Thread_local int step, thread;
static _Thread_local unsigned seed;
static double out[MOST_RANKS * LARGE], in[MOST_RANKS * LARGE];
static MPI_Comm row, column, grid;
static MPI_Group everyone, neighbours;
static MPI_Win window;
static MPI_File file;

UNTRACED static void doze(double ms) {
  nanosleep(&(struct timespec){.tv_nsec = (long)(ms * 1e6)}, NULL);
}

UNTRACED static double between(double low, double high) {
  return low + (high - low) * rand_r(&seed) / RAND_MAX;
}

REGION static void compute(double ms) {
  doze(ms);
}

REGION static void culprit(double ms) {
  doze(ms);
}

UNTRACED static void work(void) {
  compute(between(8, 12));
}

UNTRACED static void fault_if(bool here, double ms) {
  if (here && !fixed)
    culprit(ms);
}

/* The second slowest rank is hidden by the fault, and limits what mending it gains. */
UNTRACED static void work_with_runner_up(int runner_up, double ms) {
  compute(between(8, 12) + (rank == runner_up ? ms : 0));
}

UNTRACED static int left(void) {
  return (rank + size - 1) % size;
}

UNTRACED static int right(void) {
  return (rank + 1) % size;
}

UNTRACED static void agree(MPI_Comm comm) {
  MPI_Allreduce(out, in, 1, MPI_DOUBLE, MPI_SUM, comm);
}

typedef struct {
  int counts[MOST_RANKS], offsets[MOST_RANKS];
} Blocks;

UNTRACED static Blocks blocks(int first, int shrink) {
  Blocks made;
  for (int i = 0; i < size; i++) {
    made.counts[i] = first - i * shrink;
    made.offsets[i] = i * first;
  }
  return made;
}

/* Blocking collectives */

REGION static void scatter_late_root(void) {
  work();
  fault_if(rank == 3, 14);
  MPI_Scatter(out, SMALL, MPI_DOUBLE, in, SMALL, MPI_DOUBLE, 3, WORLD);
  compute(between(2, 5));
  MPI_Gather(out, SMALL, MPI_DOUBLE, in, SMALL, MPI_DOUBLE, 3, WORLD);
}

REGION static void scatterv_late_member(void) {
  Blocks parts = blocks(LARGE, 512);
  work();
  fault_if(rank == 2, 17);
  MPI_Scatterv(out, parts.counts, parts.offsets, MPI_DOUBLE, in, parts.counts[rank], MPI_DOUBLE, 0, WORLD);
}

REGION static void gatherv_late_member(void) {
  Blocks parts = blocks(LARGE, 512);
  work_with_runner_up(6, 5);
  fault_if(rank == 3, 19);
  MPI_Gatherv(out, parts.counts[rank], MPI_DOUBLE, in, parts.counts, parts.offsets, MPI_DOUBLE, 0, WORLD);
}

REGION static void scan_late(void) {
  work();
  fault_if(rank == 2, 15);
  MPI_Scan(out, in, SMALL, MPI_DOUBLE, MPI_SUM, WORLD);
  compute(between(1, 3));
  MPI_Bcast(in, 1, MPI_DOUBLE, size - 1, WORLD);
}

REGION static void exscan_late(void) {
  work_with_runner_up(1, 4);
  fault_if(rank == 4, 18);
  MPI_Exscan(out, in, 1, MPI_DOUBLE, MPI_SUM, WORLD);
}

REGION static void reduce_scatter_uneven(void) {
  Blocks parts = blocks(64, 4);
  work();
  culprit(fixed ? 8 : rank == 1 || rank == 6 ? 23 : 3);
  MPI_Reduce_scatter(out, in, parts.counts, MPI_DOUBLE, MPI_SUM, WORLD);
}

REGION static void allgatherv_hidden(void) {
  Blocks parts = blocks(64, 4);
  work_with_runner_up(1, 8);
  fault_if(rank == 5, 22);
  MPI_Allgatherv(out, parts.counts[rank], MPI_DOUBLE, in, parts.counts, parts.offsets, MPI_DOUBLE, WORLD);
}

/* The fault varies from step to step. */
REGION static void alltoallv_late(void) {
  Blocks parts = blocks(1024, 0);
  work();
  fault_if(rank == 7, between(6, 24));
  MPI_Alltoallv(out, parts.counts, parts.offsets, MPI_DOUBLE, in, parts.counts, parts.offsets, MPI_DOUBLE,
                WORLD);
}

REGION static void rows_and_columns(void) {
  work();
  fault_if(rank == 6, 16);
  agree(row);
  compute(between(2, 6));
  agree(column);
}

REGION static void moving_fault(void) {
  work();
  fault_if(rank == step * 3 % size, 16);
  MPI_Allgather(out, SMALL, MPI_DOUBLE, in, SMALL, MPI_DOUBLE, WORLD);
}

/* Messages */

REGION static void sendrecv_replace(void) {
  work();
  fault_if(rank == 4, 13);
  MPI_Sendrecv_replace(in, LARGE, MPI_DOUBLE, right(), 0, left(), 0, WORLD, MPI_STATUS_IGNORE);
}

REGION static void ssend_chain(void) {
  work();
  fault_if(rank == size - 2, 15);
  if (rank > 0)
    MPI_Recv(in, SMALL, MPI_DOUBLE, rank - 1, 0, WORLD, MPI_STATUS_IGNORE);
  if (rank < size - 1)
    MPI_Ssend(out, SMALL, MPI_DOUBLE, rank + 1, 0, WORLD);
}

REGION static void issend_chain(void) {
  MPI_Request request = MPI_REQUEST_NULL;
  if (rank < size - 1)
    MPI_Issend(out, SMALL, MPI_DOUBLE, rank + 1, 0, WORLD, &request);
  work_with_runner_up(1, 4);
  fault_if(rank == 4, 18);
  if (rank > 0)
    MPI_Recv(in, SMALL, MPI_DOUBLE, rank - 1, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

REGION static void matched_probe(void) {
  MPI_Message message;
  work();
  fault_if(rank == 1, 16);
  MPI_Send(out, SMALL, MPI_DOUBLE, right(), 0, WORLD);
  MPI_Mprobe(left(), 0, WORLD, &message, MPI_STATUS_IGNORE);
  MPI_Mrecv(in, SMALL, MPI_DOUBLE, &message, MPI_STATUS_IGNORE);
}

/* The master prepares each of the step's jobs as a worker asks for it. */
REGION static void master_and_workers(void) {
  enum { ASK, JOB, JOBS = 8 };
  double ms = 0;
  if (rank == 0) {
    for (int job = 0; job < JOBS + size - 1; job++) {
      MPI_Status status;
      MPI_Recv(in, 1, MPI_DOUBLE, MPI_ANY_SOURCE, ASK, WORLD, &status);
      fault_if(job < JOBS, 3.5);
      ms = job < JOBS ? between(4, 7) : 0;
      MPI_Send(&ms, 1, MPI_DOUBLE, status.MPI_SOURCE, JOB, WORLD);
    }
  } else {
    do {
      MPI_Send(out, 1, MPI_DOUBLE, 0, ASK, WORLD);
      MPI_Recv(&ms, 1, MPI_DOUBLE, 0, JOB, WORLD, MPI_STATUS_IGNORE);
      if (ms > 0)
        compute(ms);
    } while (ms > 0);
  }
  MPI_Barrier(WORLD);
}

REGION static void slow_worker(void) {
  if (rank == 0) {
    compute(between(1, 3));
    for (int worker = 1; worker < size; worker++)
      MPI_Send(out, SMALL, MPI_DOUBLE, worker, 0, WORLD);
    for (int worker = 1; worker < size; worker++)
      MPI_Recv(in, SMALL, MPI_DOUBLE, MPI_ANY_SOURCE, 1, WORLD, MPI_STATUS_IGNORE);
    return;
  }
  MPI_Recv(in, SMALL, MPI_DOUBLE, 0, 0, WORLD, MPI_STATUS_IGNORE);
  work();
  fault_if(rank == 4, 15);
  MPI_Send(out, SMALL, MPI_DOUBLE, 0, 1, WORLD);
}

REGION static void pipeline(void) {
  if (rank > 0)
    MPI_Recv(in, LARGE, MPI_DOUBLE, rank - 1, 0, WORLD, MPI_STATUS_IGNORE);
  work_with_runner_up(4, 5);
  fault_if(rank == 2, 17);
  if (rank < size - 1)
    MPI_Send(out, LARGE, MPI_DOUBLE, rank + 1, 0, WORLD);
}

/* Polling */

UNTRACED static void post_receives(MPI_Request requests[2]) {
  MPI_Irecv(in, SMALL, MPI_DOUBLE, left(), 0, WORLD, &requests[0]);
  MPI_Irecv(in + SMALL, SMALL, MPI_DOUBLE, right(), 1, WORLD, &requests[1]);
}

UNTRACED static void send_halo(void) {
  MPI_Send(out, SMALL, MPI_DOUBLE, right(), 0, WORLD);
  MPI_Send(out, SMALL, MPI_DOUBLE, left(), 1, WORLD);
}

UNTRACED static void poll_request(MPI_Request *request, double pause_ms) {
  for (int done; MPI_Test(request, &done, MPI_STATUS_IGNORE), !done;)
    if (pause_ms > 0)
      doze(pause_ms);
}

UNTRACED static void work_and_poll(MPI_Request requests[2], int pieces) {
  for (int piece = 0, done; piece < pieces; piece++) {
    compute(between(0.8, 1.2));
    MPI_Testall(2, requests, &done, MPI_STATUSES_IGNORE);
  }
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

REGION static void improbe_polling(void) {
  MPI_Message message;
  work();
  fault_if(rank == 2, 16);
  send_halo();
  for (int tag = 0; tag < 2; tag++) {
    for (int there; MPI_Improbe(MPI_ANY_SOURCE, tag, WORLD, &there, &message, MPI_STATUS_IGNORE), !there;)
      doze(0.2);
    MPI_Mrecv(in, SMALL, MPI_DOUBLE, &message, MPI_STATUS_IGNORE);
  }
}

REGION static void test_sleeping(void) {
  MPI_Request requests[2];
  post_receives(requests);
  work_with_runner_up(0, 5);
  fault_if(rank == 3, 20);
  send_halo();
  poll_request(&requests[0], 1);
  poll_request(&requests[1], 1);
}

REGION static void test_tight(void) {
  MPI_Request requests[2];
  post_receives(requests);
  work();
  fault_if(rank == 1, 9);
  send_halo();
  poll_request(&requests[0], 0);
  poll_request(&requests[1], 0);
}

REGION static void testany_polling(void) {
  MPI_Request requests[2];
  post_receives(requests);
  work();
  fault_if(rank == 5, 14);
  send_halo();
  for (int open = 2, which, done; open > 0; open -= done) {
    MPI_Testany(2, requests, &which, &done, MPI_STATUS_IGNORE);
    if (done)
      compute(1);
    else
      doze(0.25);
  }
}

/* The pauses between polls grow. */
REGION static void testsome_backoff(void) {
  MPI_Request requests[2];
  double pause_ms = 0.05;
  post_receives(requests);
  work();
  fault_if(rank == 0, 18);
  send_halo();
  for (int open = 2, which[2], done; open > 0; open -= done) {
    MPI_Testsome(2, requests, &done, which, MPI_STATUSES_IGNORE);
    if (!done)
      doze(pause_ms = pause_ms < 1 ? 2 * pause_ms : pause_ms);
  }
}

/* The pieces of work between the polls are needed, however early the messages come. */
REGION static void polls_between_work(void) {
  MPI_Request requests[2];
  post_receives(requests);
  compute(between(2, 5));
  fault_if(rank == 3, 16);
  send_halo();
  work_and_poll(requests, rank == 3 ? 4 : 10);
}

/* Communicators and files */

REGION static void comm_dup(void) {
  MPI_Comm copy;
  work();
  fault_if(rank == 5, 15);
  MPI_Comm_dup(WORLD, &copy);
  MPI_Bcast(in, SMALL, MPI_DOUBLE, 0, copy);
  MPI_Comm_free(&copy);
}

REGION static void comm_create(void) {
  MPI_Group half;
  MPI_Comm made;
  work_with_runner_up(2, 6);
  fault_if(rank == 7, 20);
  MPI_Group_incl(everyone, 4, (int[]){0, 2, 4, 6}, &half);
  MPI_Comm_create(WORLD, half, &made);
  MPI_Group_free(&half);
  if (made != MPI_COMM_NULL)
    MPI_Comm_free(&made);
}

UNTRACED static void make_grid(void) {
  MPI_Cart_create(WORLD, 2, (int[]){size / COLUMNS, COLUMNS}, (int[]){0, 0}, 0, &grid);
}

REGION static void cart_create(void) {
  work();
  fault_if(rank == 0, 13);
  make_grid();
  MPI_Comm_free(&grid);
}

REGION static void dist_graph_create(void) {
  int peers[] = {left(), right()}, weights[] = {1, 1};
  MPI_Comm graph;
  work();
  fault_if(rank == 3, 17);
  MPI_Dist_graph_create_adjacent(WORLD, 2, peers, weights, 2, peers, weights, MPI_INFO_NULL, 0, &graph);
  MPI_Neighbor_alltoall(out, SMALL, MPI_DOUBLE, in, SMALL, MPI_DOUBLE, graph);
  MPI_Comm_free(&graph);
}

UNTRACED static void open_file(void) {
  MPI_File_open(WORLD, "field.dat", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
}

UNTRACED static void view_own_part(void) {
  MPI_File_set_view(file, rank * 4096, MPI_DOUBLE, MPI_DOUBLE, "native", MPI_INFO_NULL);
}

REGION static void file_read_all(void) {
  work();
  fault_if(rank == 2, 16);
  MPI_File_read_all(file, in, SMALL, MPI_DOUBLE, MPI_STATUS_IGNORE);
}

REGION static void file_each_step(void) {
  work();
  fault_if(rank == 1, 12);
  open_file();
  view_own_part();
  MPI_File_write_all(file, out, SMALL, MPI_DOUBLE, MPI_STATUS_IGNORE);
  compute(between(1, 3));
  fault_if(rank == 1, 6);
  MPI_File_close(&file);
}

/* Neighbourhood and non-blocking collectives */

REGION static void neighbor_allgather(void) {
  work_with_runner_up(7, 5);
  fault_if(rank == 0, 19);
  MPI_Neighbor_allgather(out, SMALL, MPI_DOUBLE, in, SMALL, MPI_DOUBLE, grid);
}

REGION static void ineighbor_alltoall(void) {
  MPI_Request request;
  work();
  fault_if(rank == 5, 16);
  MPI_Ineighbor_alltoall(out, SMALL, MPI_DOUBLE, in, SMALL, MPI_DOUBLE, grid, &request);
  compute(between(2, 4));
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

REGION static void ibcast_late_root(void) {
  MPI_Request request;
  work();
  fault_if(rank == 2, 15);
  MPI_Ibcast(in, SMALL, MPI_DOUBLE, 2, WORLD, &request);
  compute(between(1, 3));
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

REGION static void ibarrier_polling(void) {
  MPI_Request request;
  work();
  fault_if(rank == 6, 17);
  MPI_Ibarrier(WORLD, &request);
  poll_request(&request, 0.2);
}

REGION static void ireduce_late(void) {
  MPI_Request request;
  work_with_runner_up(1, 4);
  fault_if(rank == 5, 18);
  MPI_Ireduce(out, in, SMALL, MPI_DOUBLE, MPI_SUM, 0, WORLD, &request);
  compute(2);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Bcast(in, 1, MPI_DOUBLE, 0, WORLD);
}

/* One-sided communication */

REGION static void rma_fence(void) {
  MPI_Win_fence(0, window);
  work_with_runner_up(0, 6);
  fault_if(rank == 4, 20);
  MPI_Put(out, SMALL, MPI_DOUBLE, right(), 0, SMALL, MPI_DOUBLE, window);
  MPI_Win_fence(0, window);
  compute(between(1, 2));
}

REGION static void rma_win_test(void) {
  MPI_Win_post(neighbours, 0, window);
  work();
  MPI_Win_start(neighbours, 0, window);
  fault_if(rank == 1, 15);
  MPI_Put(out, SMALL, MPI_DOUBLE, right(), 0, SMALL, MPI_DOUBLE, window);
  MPI_Win_complete(window);
  for (int done; MPI_Win_test(window, &done), !done;)
    doze(0.25);
}

UNTRACED static void lock_table(int kind) {
  MPI_Win_lock(kind, 0, 0, window);
  MPI_Get(in, 1, MPI_DOUBLE, 0, 0, 1, MPI_DOUBLE, window);
  MPI_Win_flush(0, window);
}

/* Readers, who could all hold the lock at once, wait for a slow writer. */
REGION static void rma_shared_lock(void) {
  bool writer = rank == 2;
  compute(writer ? 1 : between(3, 5));
  lock_table(writer ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED);
  fault_if(writer, 18);
  compute(writer ? 0.5 : between(2, 3));
  MPI_Win_unlock(0, window);
  compute(between(4, 7));
  MPI_Barrier(WORLD);
}

/* Every rank holds the lock for too long. */
REGION static void rma_exclusive_lock(void) {
  work();
  lock_table(MPI_LOCK_EXCLUSIVE);
  fault_if(true, 4);
  MPI_Win_unlock(0, window);
  agree(WORLD);
}

/* POSIX threads: each of THREADS threads runs the steps. */

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t not_empty = PTHREAD_COND_INITIALIZER, not_full = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static int queued;

UNTRACED static void put_item(void) {
  pthread_mutex_lock(&mutex);
  while (queued == THREADS - 1)
    pthread_cond_wait(&not_full, &mutex);
  queued++;
  pthread_cond_signal(&not_empty);
  pthread_mutex_unlock(&mutex);
}

UNTRACED static void take_item(void) {
  pthread_mutex_lock(&mutex);
  while (queued == 0)
    pthread_cond_wait(&not_empty, &mutex);
  queued--;
  pthread_cond_signal(&not_full);
  pthread_mutex_unlock(&mutex);
}

REGION static void slow_producer(void) {
  if (thread > 0) {
    take_item();
    work();
    return;
  }
  for (int item = 1; item < THREADS; item++) {
    compute(between(1, 3));
    fault_if(true, 7);
    put_item();
  }
}

REGION static void slow_consumer(void) {
  if (thread > 0) {
    work();
    put_item();
    return;
  }
  for (int item = 1; item < THREADS; item++) {
    take_item();
    compute(between(1, 3));
    fault_if(true, 6);
  }
}

REGION static void thread_barrier(void) {
  compute(between(8, 12) + (thread == 0 ? 4 : 0));
  fault_if(thread == 2, 18);
  pthread_barrier_wait(&barrier);
}

REGION static void thread_mutex(void) {
  work();
  pthread_mutex_lock(&mutex);
  compute(0.5);
  fault_if(true, 6);
  pthread_mutex_unlock(&mutex);
}

/* OpenMP. The noise is drawn beforehand, so that it does not depend on who runs what. */

typedef struct {
  double ms[2 * THREADS];
} Shares;

UNTRACED static Shares shares(double low, double high) {
  Shares drawn;
  for (int i = 0; i < 2 * THREADS; i++)
    drawn.ms[i] = between(low, high);
  return drawn;
}

REGION static void omp_critical(void) {
  Shares share = shares(8, 12);
#pragma omp parallel num_threads(THREADS)
  {
    compute(share.ms[omp_get_thread_num()]);
#pragma omp critical
    {
      compute(0.3);
      fault_if(true, 4);
    }
  }
}

REGION static void omp_taskgroup(void) {
  Shares share = shares(8, 12);
#pragma omp parallel num_threads(THREADS)
  {
#pragma omp single
    {
#pragma omp taskgroup
      {
        for (int i = 0; i < THREADS; i++) {
#pragma omp task firstprivate(i)
          {
            compute(share.ms[i]);
            fault_if(i == 1, 16);
          }
        }
      }
      compute(3);
    }
  }
}

REGION static void omp_nested_tasks(void) {
  Shares share = shares(6, 10);
#pragma omp parallel num_threads(THREADS)
  {
#pragma omp single
    {
      for (int parent = 0; parent < 2; parent++) {
#pragma omp task firstprivate(parent)
        {
          compute(1 + parent);
          for (int child = 0; child < 2; child++) {
#pragma omp task firstprivate(parent, child)
            {
              compute(share.ms[2 * parent + child]);
              fault_if(parent == 0 && child == 0, 17);
            }
          }
#pragma omp taskwait
          compute(2);
        }
      }
    }
  }
}

REGION static void omp_task_in_barrier(void) {
  Shares share = shares(4, 8);
#pragma omp parallel num_threads(THREADS)
  {
    int self = omp_get_thread_num();
#pragma omp task firstprivate(self)
    {
      compute(3);
      fault_if(self == 3, 15);
    }
    compute(share.ms[self]);
#pragma omp barrier
    compute(share.ms[THREADS + self] / 2);
  }
}

/* Nothing is at fault. */

REGION static void healthy_halo(void) {
  MPI_Request requests[2];
  post_receives(requests);
  compute(between(28, 31));
  send_halo();
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  if (step % 5 == 4)
    agree(WORLD);
}

REGION static void healthy_polls(void) {
  MPI_Request requests[2];
  post_receives(requests);
  work();
  send_halo();
  work_and_poll(requests, 12);
}

/* What some programs need before their first step */

UNTRACED static void split_grid(void) {
  MPI_Comm_split(WORLD, rank / COLUMNS, rank, &row);
  MPI_Comm_split(WORLD, rank % COLUMNS, rank, &column);
}

UNTRACED static void make_window(void) {
  void *base;
  MPI_Group_incl(everyone, 2, (int[]){left(), right()}, &neighbours);
  MPI_Win_allocate(SMALL * sizeof(double), sizeof(double), MPI_INFO_NULL, WORLD, &base, &window);
}

UNTRACED static void fill_file(void) {
  open_file();
  view_own_part();
  MPI_File_write_all(file, out, STEPS * SMALL, MPI_DOUBLE, MPI_STATUS_IGNORE);
  view_own_part();
}

typedef struct {
  const char *name;
  void (*step)(void);
  void (*prepare)(void);
  bool threaded;
} Program;

#define PROGRAM(function, ...) \
  { .name = #function, .step = function, __VA_ARGS__ }

static const Program programs[] = {
    PROGRAM(scatter_late_root),
    PROGRAM(scatterv_late_member),
    PROGRAM(gatherv_late_member),
    PROGRAM(scan_late),
    PROGRAM(exscan_late),
    PROGRAM(reduce_scatter_uneven),
    PROGRAM(allgatherv_hidden),
    PROGRAM(alltoallv_late),
    PROGRAM(rows_and_columns, .prepare = split_grid),
    PROGRAM(moving_fault),
    PROGRAM(sendrecv_replace),
    PROGRAM(ssend_chain),
    PROGRAM(issend_chain),
    PROGRAM(matched_probe),
    PROGRAM(master_and_workers),
    PROGRAM(slow_worker),
    PROGRAM(pipeline),
    PROGRAM(improbe_polling),
    PROGRAM(test_sleeping),
    PROGRAM(test_tight),
    PROGRAM(testany_polling),
    PROGRAM(testsome_backoff),
    PROGRAM(polls_between_work),
    PROGRAM(comm_dup),
    PROGRAM(comm_create),
    PROGRAM(cart_create),
    PROGRAM(dist_graph_create),
    PROGRAM(file_read_all, .prepare = fill_file),
    PROGRAM(file_each_step),
    PROGRAM(neighbor_allgather, .prepare = make_grid),
    PROGRAM(ineighbor_alltoall, .prepare = make_grid),
    PROGRAM(ibcast_late_root),
    PROGRAM(ibarrier_polling),
    PROGRAM(ireduce_late),
    PROGRAM(rma_fence, .prepare = make_window),
    PROGRAM(rma_win_test, .prepare = make_window),
    PROGRAM(rma_shared_lock, .prepare = make_window),
    PROGRAM(rma_exclusive_lock, .prepare = make_window),
    PROGRAM(slow_producer, .threaded = true),
    PROGRAM(slow_consumer, .threaded = true),
    PROGRAM(thread_barrier, .threaded = true),
    PROGRAM(thread_mutex, .threaded = true),
    PROGRAM(omp_critical),
    PROGRAM(omp_taskgroup),
    PROGRAM(omp_nested_tasks),
    PROGRAM(omp_task_in_barrier),
    PROGRAM(healthy_halo),
    PROGRAM(healthy_polls),
};
static const Program *program;

REGION static void *run_steps(void *number) {
  thread = (int)(intptr_t)number;
  seed = 2654435761u * (1 + rank + MOST_RANKS * thread) + 40503u * (unsigned)(program - programs);
  for (step = 0; step < STEPS; step++)
    program->step();
  return NULL;
}

UNTRACED static void run_threads(void) {
  pthread_t threads[THREADS];
  pthread_barrier_init(&barrier, NULL, THREADS);
  for (intptr_t i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, run_steps, (void *)i);
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
}

int main(int argc, char **argv) {
  for (size_t i = 0; argc > 1 && i < sizeof programs / sizeof *programs; i++)
    if (!strcmp(programs[i].name, argv[1]))
      program = &programs[i];
  if (!program) {
    fputs("usage: noisy-faults NAME [fixed]\n", stderr);
    return 2;
  }
  fixed = argc > 2;

  int provided;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  MPI_Comm_group(WORLD, &everyone);
  if (program->prepare)
    program->prepare();

  MPI_Barrier(WORLD);
  double start = MPI_Wtime();
  if (program->threaded)
    run_threads();
  else
    run_steps(NULL);
  MPI_Barrier(WORLD);
  if (rank == 0)
    printf("seconds %.4f\n", MPI_Wtime() - start);

  if (window)
    MPI_Win_free(&window);
  if (file && file != MPI_FILE_NULL)
    MPI_File_close(&file);
  MPI_Finalize();
}

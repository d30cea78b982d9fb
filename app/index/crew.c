#include "app/index/crew.h"

#include <mpi.h>
#include <sched.h>
#include <unistd.h>

/* MPI counts in an int. */
enum { MOST_WORDS = 1 << 28 };

static int own_rank(void) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

static guint count_ranks(MPI_Comm communicator) {
  int count;
  MPI_Comm_size(communicator, &count);
  return (guint)count;
}

static int find_least(int value) {
  int least;
  MPI_Allreduce(&value, &least, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  return least;
}

static gboolean agree(gboolean is_fine) {
  return find_least(is_fine != FALSE);
}

gboolean sl_mpi_is_first_with(gboolean condition) {
  return find_least(condition ? own_rank() : G_MAXINT) == own_rank();
}

static void start_transfer(GArray *requests, GArray *parcel, guint peer, gboolean is_sent) {
  for (gsize first = 0; first < parcel->len; first += MOST_WORDS) {
    guint32 *words = &g_array_index(parcel, guint32, first);
    int count = (int)MIN(parcel->len - first, MOST_WORDS);
    g_array_set_size(requests, requests->len + 1);
    MPI_Request *request = &g_array_index(requests, MPI_Request, requests->len - 1);
    if (is_sent)
      MPI_Isend(words, count, MPI_UINT32_T, (int)peer, 0, MPI_COMM_WORLD, request);
    else
      MPI_Irecv(words, count, MPI_UINT32_T, (int)peer, 0, MPI_COMM_WORLD, request);
  }
}

static void exchange(GArray **parcels) {
  guint n_ranks = count_ranks(MPI_COMM_WORLD);
  g_autofree guint32 *sent_sizes = g_new0(guint32, n_ranks), *received_sizes = g_new0(guint32, n_ranks);
  for (guint rank = 0; rank < n_ranks; rank++)
    sent_sizes[rank] = parcels[rank]->len;
  MPI_Alltoall(sent_sizes, 1, MPI_UINT32_T, received_sizes, 1, MPI_UINT32_T, MPI_COMM_WORLD);

  g_autoptr(GPtrArray) sent = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(MPI_Request));
  for (guint rank = 0; rank < n_ranks; rank++) {
    g_ptr_array_add(sent, parcels[rank]);
    parcels[rank] = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(guint32)), received_sizes[rank]);
    start_transfer(requests, parcels[rank], rank, FALSE);
  }
  for (guint rank = 0; rank < n_ranks; rank++)
    start_transfer(requests, sent->pdata[rank], rank, TRUE);
  MPI_Waitall((int)requests->len, (MPI_Request *)requests->data, MPI_STATUSES_IGNORE);
}

static void share_cores(void) {
  MPI_Comm node;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  long share = sysconf(_SC_NPROCESSORS_ONLN) / count_ranks(node);
  MPI_Comm_free(&node);
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    share = MIN(share, CPU_COUNT(&allowed));
  g_autofree char *threads = g_strdup_printf("%ld", MAX(share, 1));
  g_setenv("SLACKLINE_THREADS", threads, FALSE);
}

SlMpiWorld sl_mpi_begin(int *argc, char ***argv) {
  int granted;
  MPI_Init_thread(argc, argv, MPI_THREAD_FUNNELED, &granted);
  share_cores();
  return (SlMpiWorld){{(guint)own_rank(), agree, exchange}, count_ranks(MPI_COMM_WORLD)};
}

void sl_mpi_end(void) {
  MPI_Finalize();
}

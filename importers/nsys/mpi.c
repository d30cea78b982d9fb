/* MPI's calls and communicators. The members of a communicator are known only when all reports are read. */
#include "importers/nsys/report.h"

#include "core/order.h"

typedef struct {
  char *key;
  GArray *members; /* Member */
  guint32 id;
} Group;

typedef struct {
  gint64 local_rank;
  guint32 rank;
} Member;

/* From this time on, a handle of this rank stands for the group. */
typedef struct {
  guint32 rank;
  gint64 handle;
  SlTicks time;
  Group *group;
} Binding;

struct SlNsysMpi {
  GArray *calls;   /* SlMpiCall, with peers and roots as their communicators number them. */
  GArray *handles; /* For each call, its communicator's, or 0. */
  GArray *bindings;
  GHashTable *groups;
};

static void free_group(gpointer group) {
  g_array_unref(((Group *)group)->members);
  g_free(((Group *)group)->key);
  g_free(group);
}

SlNsysMpi *sl_nsys_mpi_new(void) {
  SlNsysMpi mpi = {g_array_new(FALSE, FALSE, sizeof(SlMpiCall)), g_array_new(FALSE, FALSE, sizeof(gint64)),
                   g_array_new(FALSE, FALSE, sizeof(Binding)),
                   g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_group)};
  return g_memdup2(&mpi, sizeof mpi);
}

static guint32 rank_at(SlDatabase *database, int column) {
  gint64 rank = sl_database_integer(database, column, -1);
  return rank >= 0 && rank <= G_MAXINT32 ? (guint32)rank : SL_NONE;
}

static void read_communicators(SlNsysReport *report) {
  enum { RANK, TIME, HANDLE, LOCAL_RANK, SIZE, ROOT, ROOTS_ID, UNIQUE_ID };
  SlDatabase *database = report->database;
  SlNsysMpi *mpi = report->whole->mpi;
  for (sl_database_scan(database, "MPI_COMMUNICATORS",
                        "rank timestamp commHandle localRank size groupRoot groupRootUid commUid");
       sl_database_next(database);) {
    Member member = {rank_at(database, LOCAL_RANK), rank_at(database, RANK)};
    gint64 size = sl_database_integer(database, SIZE, 0), root = sl_database_integer(database, ROOT, -1);
    gint64 id = sl_database_integer(database, UNIQUE_ID, sl_database_integer(database, ROOTS_ID, -1));
    if (member.rank == SL_NONE || member.local_rank >= size || (root == -1 && id == -1))
      continue;
    g_autofree char *key = g_strdup_printf("Communicator %lld.%lld",
                                           size == 1 ? member.rank : (long long)MAX(root, 0), (long long)id);
    Group *group = g_hash_table_lookup(mpi->groups, key);
    if (!group) {
      group = g_new(Group, 1);
      *group = (Group){g_steal_pointer(&key), g_array_new(FALSE, FALSE, sizeof(Member)), SL_NONE};
      g_hash_table_insert(mpi->groups, group->key, group);
    }
    g_array_append_val(group->members, member);
    Binding binding = {member.rank, sl_database_integer(database, HANDLE, 0), sl_nsys_time(report, TIME),
                       group};
    g_array_append_val(mpi->bindings, binding);
  }
}

static void read_calls(SlNsysReport *report, const char *table) {
  enum { NAME = SL_NSYS_FURTHER, HANDLE, PEER, ROOT, TAG, REQUEST, BYTES, BYTES_RECEIVED };
  SlDatabase *database = report->database;
  sl_database_scan(
      database, table,
      "start end globalTid textId commHandle remoteRank rootRank tag requestHandle size recvSize");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    SlNsysThread *thread = sl_nsys_thread(report);
    sl_nsys_note_call(report, thread, extent);
    SlMpiCall call = {thread->location,
                      extent,
                      thread->process->rank,
                      sl_unordered_region(report->whole->run, sl_nsys_name(report, NAME), SL_ACTIVITY_MPI),
                      rank_at(database, PEER),
                      rank_at(database, ROOT),
                      (guint32)sl_database_integer(database, TAG, 0),
                      SL_NONE,
                      (guint64)sl_database_integer(database, REQUEST, (gint64)SL_NO_REQUEST),
                      (guint64)MAX(sl_database_integer(database, BYTES, 0), 0),
                      (guint64)MAX(sl_database_integer(database, BYTES_RECEIVED, 0), 0)};
    g_array_append_val(report->whole->mpi->calls, call);
    g_array_append_vals(report->whole->mpi->handles, &(gint64){sl_database_integer(database, HANDLE, 0)}, 1);
  }
}

void sl_nsys_read_mpi(SlNsysReport *report) {
  static const char *const tables[] = {"MPI_P2P_EVENTS", "MPI_COLLECTIVES_EVENTS", "MPI_START_WAIT_EVENTS",
                                       "MPI_OTHER_EVENTS"};
  read_communicators(report);
  for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
    read_calls(report, tables[i]);
}

static int compare_bindings(gconstpointer a, gconstpointer b) {
  const Binding *one = a, *other = b;
  if (one->rank != other->rank)
    return SL_COMPARE(one->rank, other->rank);
  return one->handle != other->handle ? SL_COMPARE(one->handle, other->handle)
                                      : SL_COMPARE(one->time, other->time);
}

static int compare_members(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const Member *)a)->local_rank, ((const Member *)b)->local_rank);
}

static Group *find_group(const GArray *bindings, Binding use) {
  const Binding *all = (const Binding *)bindings->data;
  guint after = SL_FIRST_WHERE(i, 0, bindings->len, compare_bindings(&all[i], &use) > 0);
  return after > 0 && all[after - 1].rank == use.rank && all[after - 1].handle == use.handle
             ? all[after - 1].group
             : NULL;
}

/* Its members are those whose reports were given. */
static void declare_group(Group *group, SlCommunicators *communicators) {
  g_array_sort(group->members, compare_members);
  g_autoptr(GArray) ranks = g_array_new(FALSE, FALSE, sizeof(guint32));
  const Member *members = (const Member *)group->members->data;
  for (guint i = 0; i < group->members->len; i++)
    if (i == 0 || members[i].local_rank != members[i - 1].local_rank)
      g_array_append_val(ranks, members[i].rank);
  sl_communicators_declare(communicators, group->key, "", ranks);
  group->id = sl_communicators_use(communicators, group->key, SL_NONE);
}

static guint32 world_rank(const Group *group, guint32 local_rank) {
  const Member *members = (const Member *)group->members->data;
  guint at = SL_FIRST_WHERE(i, 0, group->members->len, members[i].local_rank >= local_rank);
  return at < group->members->len && members[at].local_rank == local_rank ? members[at].rank : SL_NONE;
}

void sl_nsys_mpi_finish(SlNsysMpi *mpi, SlUnordered *run) {
  SlCommunicators *communicators = sl_communicators_new();
  g_array_sort(mpi->bindings, compare_bindings);
  for (guint i = 0; i < mpi->calls->len; i++) {
    SlMpiCall *call = &g_array_index(mpi->calls, SlMpiCall, i);
    if (call->rank != SL_NONE)
      sl_communicators_add_rank(communicators, call->rank);
    Group *group = find_group(mpi->bindings,
                              (Binding){call->rank, g_array_index(mpi->handles, gint64, i), call->extent.to});
    if (!group)
      continue;
    if (group->id == SL_NONE)
      declare_group(group, communicators);
    call->communicator = group->id;
    call->peer = world_rank(group, call->peer);
    call->root = world_rank(group, call->root);
  }
  sl_add_mpi_calls(run, communicators, mpi->calls);
  sl_communicators_define(communicators, sl_import_definitions(sl_unordered_import(run)));
  sl_communicators_free(communicators);
  g_array_unref(mpi->calls);
  g_array_unref(mpi->handles);
  g_array_unref(mpi->bindings);
  g_hash_table_unref(mpi->groups);
  g_free(mpi);
}

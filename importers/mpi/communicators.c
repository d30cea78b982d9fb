#include "importers/mpi/communicators.h"
#include "core/order.h"

typedef struct {
  guint32 id;
  char *name;
  GHashTable *users;
  gboolean is_declared;
  GArray *members;
} Communicator;

struct SlCommunicators {
  GPtrArray *all;
  GHashTable *by_key;
  GHashTable *ranks;
};

static void free_communicator(gpointer data) {
  Communicator *communicator = data;
  g_free(communicator->name);
  g_hash_table_unref(communicator->users);
  g_clear_pointer(&communicator->members, g_array_unref);
  g_free(communicator);
}

SlCommunicators *sl_communicators_new(void) {
  SlCommunicators *communicators = g_new(SlCommunicators, 1);
  *communicators = (SlCommunicators){g_ptr_array_new_with_free_func(free_communicator),
                                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                     g_hash_table_new(NULL, NULL)};
  return communicators;
}

void sl_communicators_free(SlCommunicators *communicators) {
  g_ptr_array_unref(communicators->all);
  g_hash_table_unref(communicators->by_key);
  g_hash_table_unref(communicators->ranks);
  g_free(communicators);
}

static Communicator *find(SlCommunicators *communicators, const char *key) {
  Communicator *found = g_hash_table_lookup(communicators->by_key, key);
  if (found)
    return found;
  found = g_new(Communicator, 1);
  *found = (Communicator){communicators->all->len, g_strdup(*key ? key : "MPI_COMM_WORLD"),
                          *key ? g_hash_table_new(NULL, NULL) : g_hash_table_ref(communicators->ranks)};
  g_ptr_array_add(communicators->all, found);
  g_hash_table_insert(communicators->by_key, g_strdup(key), found);
  return found;
}

guint32 sl_communicators_use(SlCommunicators *communicators, const char *key, guint32 rank) {
  Communicator *used = find(communicators, key);
  if (rank != SL_NONE)
    g_hash_table_add(used->users, GUINT_TO_POINTER(rank));
  return used->id;
}

void sl_communicators_declare(SlCommunicators *communicators, const char *key, const char *name,
                              GArray *members) {
  Communicator *declared = find(communicators, key);
  if (declared->is_declared)
    return;
  declared->is_declared = TRUE;
  declared->members = members ? g_array_ref(members) : NULL;
  if (*name) {
    g_free(declared->name);
    declared->name = g_strdup(name);
  }
}

void sl_communicators_add_rank(SlCommunicators *communicators, guint32 rank) {
  g_hash_table_add(communicators->ranks, GUINT_TO_POINTER(rank));
}

static GArray *sorted_users(const Communicator *communicator) {
  GArray *members = g_array_new(FALSE, FALSE, sizeof(guint32));
  GHashTableIter users;
  g_hash_table_iter_init(&users, communicator->users);
  for (gpointer user; g_hash_table_iter_next(&users, &user, NULL);)
    g_array_append_vals(members, &(guint32){GPOINTER_TO_UINT(user)}, 1);
  g_array_sort(members, sl_compare_uint32);
  return members;
}

void sl_communicators_define(SlCommunicators *communicators, SlDefinitions *definitions) {
  for (guint i = 0; i < communicators->all->len; i++) {
    Communicator *communicator = g_ptr_array_index(communicators->all, i);
    if (!communicator->is_declared)
      communicator->members = sorted_users(communicator);
    const GArray *members = communicator->members;
    sl_definitions_add_communicator(
        definitions, &(SlCommunicator){communicator->name, !members, members ? members->len : 0,
                                       members ? (guint32 *)members->data : NULL});
  }
}

/* Communicators between two groups. A group may be COMM_SELF, which names no process: it is then whoever
 * uses the communicator without being in the other group. */
#include "importers/otf2/reading.h"

static OTF2_CallbackCode on_definition(void *data, OTF2_CommRef self, OTF2_StringRef name,
                                       OTF2_GroupRef first, OTF2_GroupRef second, OTF2_CommRef common,
                                       OTF2_CommFlag flags) {
  SlOtf2Bridge bridge = {self, name, {first, second}};
  g_array_append_val(((SlOtf2Archive *)data)->bridges, bridge);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_inter_communicators(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetInterCommCallback(callbacks, on_definition);
}

typedef struct {
  GHashTable *users; /* From a communicator with a COMM_SELF to a GArray of process numbers. */
  guint32 process;
} Scan;

static OTF2_CallbackCode on_use(SL_OTF2_EVENT, OTF2_CommRef communicator) {
  const Scan *scan = data;
  GArray *users = g_hash_table_lookup(scan->users, GUINT_TO_POINTER(communicator));
  if (users && (users->len == 0 || g_array_index(users, guint32, users->len - 1) != scan->process))
    g_array_append_val(users, scan->process);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_message(SL_OTF2_EVENT, uint32_t peer, OTF2_CommRef communicator, uint32_t tag,
                                    uint64_t bytes) {
  return on_use(location, time, position, data, attributes, communicator);
}

static OTF2_CallbackCode on_request(SL_OTF2_EVENT, uint32_t peer, OTF2_CommRef communicator, uint32_t tag,
                                    uint64_t bytes, uint64_t request) {
  return on_use(location, time, position, data, attributes, communicator);
}

static OTF2_CallbackCode on_collective(SL_OTF2_EVENT, OTF2_CollectiveOp operation, OTF2_CommRef communicator,
                                       uint32_t root, uint64_t sent, uint64_t received) {
  return on_use(location, time, position, data, attributes, communicator);
}

static OTF2_CallbackCode on_completion(SL_OTF2_EVENT, OTF2_CollectiveOp operation, OTF2_CommRef communicator,
                                       uint32_t root, uint64_t sent, uint64_t received, uint64_t request) {
  return on_use(location, time, position, data, attributes, communicator);
}

static void find_users(const SlOtf2Archive *archive, GHashTable *users) {
  static const SlOtf2Handlers handlers = {
      .CommCreate = on_use,
      .MpiSend = on_message,
      .MpiRecv = on_message,
      .MpiIsend = on_request,
      .MpiIrecv = on_request,
      .MpiCollectiveEnd = on_collective,
      .NonBlockingCollectiveComplete = on_completion,
  };
  for (guint i = 0; i < archive->locations->len; i++) {
    const SlOtf2Location *location = &g_array_index(archive->locations, SlOtf2Location, i);
    Scan scan = {users, g_array_index(archive->processes, SlOtf2Process, location->process).number};
    sl_otf2_scan_location(archive, location, &handlers, &scan);
  }
}

static const SlOtf2Group *side_of(const SlOtf2Archive *archive, const SlOtf2Bridge *bridge, guint side) {
  return sl_otf2_find(archive->group_ids, archive->groups, bridge->groups[side]);
}

static guint is_self(const SlOtf2Group *group) {
  return group && group->type == OTF2_GROUP_TYPE_COMM_SELF;
}

static GHashTable *set_of(const GArray *processes) {
  GHashTable *set = sl_id_map_new();
  for (guint i = 0; i < processes->len; i++)
    sl_id_map_set(set, g_array_index(processes, guint32, i), TRUE);
  return set;
}

/* Gives each COMM_SELF its process, where the users leave no doubt. */
static void fill_selves(const SlOtf2Group *const *groups, GArray *const *members, GArray *const *ranks,
                        const GArray *users) {
  g_autoptr(GHashTable) named = set_of(members[is_self(groups[0])]);
  g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; i < users->len; i++)
    if (sl_id_map_get(named, g_array_index(users, guint32, i)) == SL_NONE)
      g_array_append_val(others, g_array_index(users, guint32, i));
  if (others->len != is_self(groups[0]) + is_self(groups[1]))
    return;
  for (guint side = 0, next = 0; side < 2; side++)
    if (is_self(groups[side])) {
      guint32 process = g_array_index(others, guint32, next++);
      g_array_append_val(members[side], process);
      g_array_prepend_val(ranks[side], process);
    }
}

static void add_bridge(SlOtf2Archive *archive, const SlOtf2Bridge *bridge, const GArray *users) {
  const SlOtf2Group *groups[] = {side_of(archive, bridge, 0), side_of(archive, bridge, 1)};
  g_autoptr(GArray) first = sl_otf2_group_processes(archive, groups[0]);
  g_autoptr(GArray) second = sl_otf2_group_processes(archive, groups[1]);
  GArray *ranks[] = {sl_otf2_event_ranks(archive, groups[0]), sl_otf2_event_ranks(archive, groups[1])};
  if (users)
    fill_selves(groups, (GArray *[]){first, second}, ranks, users);
  SlOtf2Communicator translation = {
      .ranks = ranks[0], .other_ranks = ranks[1], .is_in_first_group = set_of(first)};
  g_array_append_vals(first, second->data, second->len);
  sl_otf2_add_communicator(archive, bridge->id, bridge->name, first, &translation);
}

void sl_otf2_add_inter_communicators(SlOtf2Archive *archive) {
  const SlOtf2Bridge *bridges = (const SlOtf2Bridge *)archive->bridges->data;
  g_autoptr(GHashTable) users = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  for (guint i = 0; i < archive->bridges->len; i++)
    if (is_self(side_of(archive, &bridges[i], 0)) || is_self(side_of(archive, &bridges[i], 1)))
      g_hash_table_insert(users, GUINT_TO_POINTER(bridges[i].id), g_array_new(FALSE, FALSE, sizeof(guint32)));
  if (g_hash_table_size(users) > 0)
    find_users(archive, users);
  for (guint i = 0; i < archive->bridges->len; i++)
    add_bridge(archive, &bridges[i], g_hash_table_lookup(users, GUINT_TO_POINTER(bridges[i].id)));
}

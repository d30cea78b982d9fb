/* Groups, communicators and RMA windows: from a rank in an event to a process. */
#include "importers/otf2/archive.h"

static OTF2_CallbackCode on_group(void *data, OTF2_GroupRef self, OTF2_StringRef name, OTF2_GroupType type,
                                  OTF2_Paradigm paradigm, OTF2_GroupFlag flags, uint32_t n_members,
                                  const uint64_t *members) {
  SlOtf2Archive *archive = data;
  SlOtf2Group group = {sl_otf2_string(archive, name),
                       type,
                       paradigm,
                       flags,
                       n_members,
                       g_memdup2(members, n_members * sizeof *members)};
  if (type == OTF2_GROUP_TYPE_COMM_LOCATIONS)
    sl_id_map_set(archive->location_lists, paradigm, archive->groups->len);
  /* EZTrace gives the list of locations and the world's group one id. A communicator means the group. */
  if (type != OTF2_GROUP_TYPE_COMM_LOCATIONS || sl_id_map_get(archive->group_ids, self) == SL_NONE)
    sl_id_map_set(archive->group_ids, self, archive->groups->len);
  g_array_append_val(archive->groups, group);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_groups(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetGroupCallback(callbacks, on_group);
}

static const SlOtf2Group *location_list(const SlOtf2Archive *archive, const SlOtf2Group *group) {
  return sl_otf2_find(archive->location_lists, archive->groups, group->paradigm);
}

static SlOtf2Location *member_location(const SlOtf2Archive *archive, const SlOtf2Group *group, guint32 rank) {
  guint64 member = group->members[rank];
  if (group->type == OTF2_GROUP_TYPE_COMM_GROUP) {
    const SlOtf2Group *all = location_list(archive, group);
    member = all && member < all->n_members ? all->members[member] : OTF2_UNDEFINED_LOCATION;
  }
  return sl_otf2_find(archive->location_ids, archive->locations, member);
}

/* An MPI rank whose location is not defined keeps its world rank. */
GArray *sl_otf2_group_processes(const SlOtf2Archive *archive, const SlOtf2Group *group) {
  GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 rank = 0; group && rank < group->n_members; rank++) {
    const SlOtf2Location *location = member_location(archive, group, rank);
    guint32 number = SL_NONE;
    if (location)
      number = g_array_index(archive->processes, SlOtf2Process, location->process).number;
    else if (group->paradigm == OTF2_PARADIGM_MPI)
      number = group->type == OTF2_GROUP_TYPE_COMM_GROUP ? (guint32)group->members[rank] : rank;
    g_array_append_val(numbers, number);
  }
  return numbers;
}

GArray *sl_otf2_event_ranks(const SlOtf2Archive *archive, const SlOtf2Group *group) {
  gboolean is_global = group && group->flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS;
  return sl_otf2_group_processes(archive, is_global ? location_list(archive, group) : group);
}

static gboolean has_device(const SlOtf2Archive *archive, const SlOtf2Group *group) {
  for (guint32 rank = 0; group && rank < group->n_members; rank++) {
    const SlOtf2Location *location = member_location(archive, group, rank);
    if (location && location->type == OTF2_LOCATION_TYPE_ACCELERATOR_STREAM)
      return TRUE;
  }
  return FALSE;
}

static void note_master(SlOtf2Archive *archive, const SlOtf2Group *team) {
  const SlOtf2Location *master = team->n_members ? member_location(archive, team, 0) : NULL;
  for (guint32 rank = 1; master && rank < team->n_members; rank++) {
    SlOtf2Location *worker = member_location(archive, team, rank);
    if (worker && worker->process == master->process)
      worker->masters = g_slist_prepend(worker->masters,
                                        GUINT_TO_POINTER(sl_id_map_get(archive->location_ids, master->id)));
  }
}

void sl_otf2_add_communicator(SlOtf2Archive *archive, OTF2_CommRef self, OTF2_StringRef name,
                              const GArray *members, const SlOtf2Communicator *translation) {
  SlCommunicator communicator = {sl_otf2_string(archive, name), translation->is_self, members->len,
                                 (const guint32 *)members->data};
  sl_definitions_add_communicator(archive->definitions, &communicator);
  sl_otf2_name_reference(archive, OTF2_TYPE_COMM, self, communicator.name);
  sl_otf2_define(archive->communicator_ids, archive->communicators, self, translation);
}

static OTF2_CallbackCode on_communicator(void *data, OTF2_CommRef self, OTF2_StringRef name,
                                         OTF2_GroupRef group_id, OTF2_CommRef parent, OTF2_CommFlag flags) {
  SlOtf2Archive *archive = data;
  const SlOtf2Group *group = sl_otf2_find(archive->group_ids, archive->groups, group_id);
  if (!group)
    return OTF2_CALLBACK_SUCCESS;
  if (group->paradigm == OTF2_PARADIGM_OPENMP && group->type == OTF2_GROUP_TYPE_COMM_GROUP)
    note_master(archive, group);
  g_autoptr(GArray) members = sl_otf2_group_processes(archive, group);
  SlOtf2Communicator translation = {group->type == OTF2_GROUP_TYPE_COMM_SELF, has_device(archive, group),
                                    sl_otf2_event_ranks(archive, group)};
  sl_otf2_add_communicator(archive, self, name, members, &translation);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_communicators(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetCommCallback(callbacks, on_communicator);
}

static OTF2_CallbackCode on_window(void *data, OTF2_RmaWinRef self, OTF2_StringRef name,
                                   OTF2_CommRef communicator, OTF2_RmaWinFlag flags) {
  SlOtf2Archive *archive = data;
  const SlOtf2Communicator *translation =
      sl_otf2_find(archive->communicator_ids, archive->communicators, communicator);
  if (translation) {
    SlRmaWindow window = {sl_otf2_string(archive, name),
                          sl_id_map_get(archive->communicator_ids, communicator), translation->has_device};
    sl_id_map_set(archive->window_ids, self, sl_definitions_add_window(archive->definitions, &window));
    static const char *const copy_names[] = {"Copy from device", "Copy to device"};
    for (guint i = 0; window.is_device_memory && i < G_N_ELEMENTS(copy_names); i++)
      archive->copy_regions[i] = sl_definitions_add_region(
          archive->definitions, &(SlRegion){copy_names[i], .activity = SL_ACTIVITY_GPU_COPY});
  }
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_windows(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetRmaWinCallback(callbacks, on_window);
}

guint32 sl_otf2_peer(const SlOtf2Archive *archive, guint32 communicator, guint32 rank, guint32 own) {
  if (communicator == SL_NONE)
    return SL_NONE;
  const SlOtf2Communicator *translation =
      &g_array_index(archive->communicators, SlOtf2Communicator, communicator);
  if (translation->is_self)
    return rank == 0 ? own : SL_NONE;
  const GArray *ranks = translation->ranks;
  if (translation->other_ranks && sl_id_map_get(translation->is_in_first_group, own) != SL_NONE)
    ranks = translation->other_ranks;
  return rank < ranks->len ? g_array_index(ranks, guint32, rank) : SL_NONE;
}

/* From the system tree, location groups and locations to nodes, processes and threads. */
#include "core/order.h"
#include "importers/otf2/archive.h"

#define LOCATION(archive, index) (&g_array_index((archive)->locations, SlOtf2Location, index))
#define PROCESS(archive, index) (&g_array_index((archive)->processes, SlOtf2Process, index))

/* Until link_nodes(), a node's parent is OTF2's id. */
static OTF2_CallbackCode on_node(void *data, OTF2_SystemTreeNodeRef self, OTF2_StringRef name,
                                 OTF2_StringRef kind, OTF2_SystemTreeNodeRef parent) {
  SlOtf2Archive *archive = data;
  SlSystemNode node = {sl_otf2_string(archive, name), sl_otf2_string(archive, kind), parent};
  sl_id_map_set(archive->node_ids, self, sl_definitions_add_node(archive->definitions, &node));
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_location_group(void *data, OTF2_LocationGroupRef self, OTF2_StringRef name,
                                           OTF2_LocationGroupType type, OTF2_SystemTreeNodeRef node,
                                           OTF2_LocationGroupRef creator) {
  SlOtf2Archive *archive = data;
  SlOtf2LocationGroup group = {sl_otf2_string(archive, name), type, node, creator};
  sl_otf2_define(archive->location_group_ids, archive->location_groups, self, &group);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_location(void *data, OTF2_LocationRef self, OTF2_StringRef name,
                                     OTF2_LocationType type, uint64_t n_events, OTF2_LocationGroupRef group) {
  SlOtf2Archive *archive = data;
  SlOtf2Location location = {
      self,         sl_otf2_string(archive, name), type, n_events, group, group, SL_NONE, SL_NONE, SL_NONE,
      SL_THREAD_CPU};
  if (self != OTF2_UNDEFINED_LOCATION && sl_id_map_get(archive->location_ids, self) == SL_NONE)
    sl_otf2_define(archive->location_ids, archive->locations, self, &location);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_locations(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetSystemTreeNodeCallback(callbacks, on_node);
  OTF2_GlobalDefReaderCallbacks_SetLocationGroupCallback(callbacks, on_location_group);
  OTF2_GlobalDefReaderCallbacks_SetLocationCallback(callbacks, on_location);
}

/* A node whose parents lead round in a circle becomes a root. */
static void link_nodes(SlOtf2Archive *archive) {
  SlSystemNode *nodes = (SlSystemNode *)archive->definitions->nodes->data;
  guint32 count = archive->definitions->nodes->len;
  for (guint32 i = 0; i < count; i++)
    nodes[i].parent = sl_id_map_get(archive->node_ids, nodes[i].parent);
  for (guint32 i = 0; i < count; i++) {
    guint32 above = nodes[i].parent;
    for (guint32 steps = 0; above != SL_NONE && above != i && steps < count; steps++)
      above = nodes[above].parent;
    if (above == i)
      nodes[i].parent = SL_NONE;
  }
}

static const SlOtf2LocationGroup *find_group(const SlOtf2Archive *archive, OTF2_LocationGroupRef id) {
  return sl_otf2_find(archive->location_group_ids, archive->location_groups, id);
}

static int compare_locations(gconstpointer left, gconstpointer right) {
  const SlOtf2Location *a = left, *b = right;
  return a->owner != b->owner ? SL_COMPARE(a->owner, b->owner) : SL_COMPARE(a->id, b->id);
}

/* World ranks, where the archive has them. Other processes count on from there. */
static void number_processes(SlOtf2Archive *archive) {
  const SlOtf2Group *world = sl_otf2_find(archive->location_lists, archive->groups, OTF2_PARADIGM_MPI);
  if (!world)
    world = sl_otf2_find(archive->location_lists, archive->groups, OTF2_PARADIGM_SHMEM);
  guint32 next = 0;
  for (; world && next < world->n_members; next++) {
    const SlOtf2Location *location =
        sl_otf2_find(archive->location_ids, archive->locations, world->members[next]);
    if (location && PROCESS(archive, location->process)->number == SL_NONE)
      PROCESS(archive, location->process)->number = next;
  }
  for (guint i = 0; i < archive->processes->len; i++)
    if (PROCESS(archive, i)->number == SL_NONE)
      PROCESS(archive, i)->number = next++;
}

void sl_otf2_form_processes(SlOtf2Archive *archive) {
  link_nodes(archive);
  sl_otf2_find_owners(archive);
  g_array_sort(archive->locations, compare_locations);
  guint32 n_threads = 0;
  for (guint32 i = 0; i < archive->locations->len; i++) {
    SlOtf2Location *location = LOCATION(archive, i);
    sl_id_map_set(archive->location_ids, location->id, i);
    OTF2_LocationGroupRef group = location->owner;
    if (i == 0 || group != PROCESS(archive, archive->processes->len - 1)->group) {
      SlOtf2Process process = {SL_NONE, group, g_array_new(FALSE, FALSE, sizeof(guint32))};
      g_array_append_val(archive->processes, process);
      n_threads = 0;
    }
    location->process = archive->processes->len - 1;
    if (location->type != OTF2_LOCATION_TYPE_METRIC)
      location->thread = n_threads++;
  }
  sl_otf2_find_devices(archive);
  number_processes(archive);
}

static void list_after_masters(SlOtf2Archive *archive, guint32 index, gboolean *is_listed) {
  if (is_listed[index])
    return;
  is_listed[index] = TRUE;
  const SlOtf2Location *location = LOCATION(archive, index);
  for (const GSList *master = location->masters; master; master = master->next)
    list_after_masters(archive, GPOINTER_TO_UINT(master->data), is_listed);
  g_array_append_val(PROCESS(archive, location->process)->locations, index);
}

void sl_otf2_declare_processes(SlOtf2Archive *archive) {
  g_autofree gboolean *is_listed = g_new0(gboolean, archive->locations->len);
  for (guint32 i = 0; i < archive->locations->len; i++)
    list_after_masters(archive, i, is_listed);
  for (guint i = 0; i < archive->processes->len; i++) {
    const SlOtf2LocationGroup *group = find_group(archive, PROCESS(archive, i)->group);
    sl_import_add_process(archive->import, PROCESS(archive, i)->number, group ? group->name : "",
                          group ? sl_id_map_get(archive->node_ids, group->node) : SL_NONE);
  }
}

/* Which process and which GPU a stream belongs to, and what runs on streams.
 *
 * Score-P's contexts name the process that created them. rocprofv3 has a group without a creator for each
 * agent, CPUs included, which all processes share. Its locations read "Thread 77, Compute on GPU 1, Queue 0",
 * "Thread 77, Copy to CPU 0" or "Thread 77, Memory Allocate at GPU 1". */
#include "importers/otf2/reading.h"

#define LOCATION(archive, index) (&g_array_index((archive)->locations, SlOtf2Location, index))

static const SlOtf2LocationGroup *find_group(const SlOtf2Archive *archive, OTF2_LocationGroupRef id) {
  return sl_otf2_find(archive->location_group_ids, archive->location_groups, id);
}

static gboolean is_stream(const SlOtf2Location *location) {
  return location->type == OTF2_LOCATION_TYPE_ACCELERATOR_STREAM;
}

/* rocprofv3's deallocations have no agent, and name group 0, whatever that is. */
static gboolean is_of_agent(const SlOtf2Archive *archive, const SlOtf2Location *location) {
  const SlOtf2LocationGroup *group = find_group(archive, location->group);
  if (is_stream(location) && (!group || strstr(location->name, ", Memory ")))
    return TRUE;
  return group && group->type == OTF2_LOCATION_GROUP_TYPE_ACCELERATOR && !find_group(archive, group->creator);
}

#define SEVERAL (SL_NONE - 1)
#define ANY_NODE G_MAXUINT64

static void note_host(GHashTable *hosts, guint64 node, OTF2_LocationGroupRef group) {
  guint32 known = sl_id_map_get(hosts, node);
  sl_id_map_set(hosts, node, known == SL_NONE || known == group ? group : SEVERAL);
}

/* The process of the thread that it is named after, or else the only one on its node or in the run. */
static OTF2_LocationGroupRef find_host(const SlOtf2Archive *archive, const SlOtf2Location *stream,
                                       GHashTable *threads, GHashTable *hosts) {
  g_autofree char *prefix = g_strndup(stream->name, strcspn(stream->name, ","));
  const SlOtf2Location *thread = g_hash_table_lookup(threads, prefix);
  if (thread)
    return thread->group;
  const SlOtf2LocationGroup *group = find_group(archive, stream->group);
  guint32 host = group ? sl_id_map_get(hosts, group->node) : SL_NONE;
  if (host >= SEVERAL)
    host = sl_id_map_get(hosts, ANY_NODE);
  return host < SEVERAL ? host : stream->group;
}

void sl_otf2_find_owners(SlOtf2Archive *archive) {
  g_autoptr(GHashTable) threads = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) hosts = sl_id_map_new();
  for (guint i = 0; i < archive->locations->len; i++) {
    SlOtf2Location *location = LOCATION(archive, i);
    const SlOtf2LocationGroup *group = find_group(archive, location->group);
    if (location->type == OTF2_LOCATION_TYPE_CPU_THREAD && group) {
      g_hash_table_insert(threads, (gpointer)location->name,
                          g_hash_table_contains(threads, location->name) ? NULL : location);
      note_host(hosts, group->node, location->group);
      note_host(hosts, ANY_NODE, location->group);
    }
  }
  for (guint i = 0; i < archive->locations->len; i++) {
    SlOtf2Location *location = LOCATION(archive, i);
    const SlOtf2LocationGroup *group = find_group(archive, location->group);
    if (is_of_agent(archive, location))
      location->owner = find_host(archive, location, threads, hosts);
    else
      location->owner =
          group && group->type == OTF2_LOCATION_GROUP_TYPE_ACCELERATOR ? group->creator : location->group;
  }
}

/* SL_NONE for a copy to the host, which does not name its GPU. */
static guint32 device_of(const SlOtf2Archive *archive, const SlOtf2Location *stream) {
  /* Score-P names a stream "CUDA[device:stream]". */
  const char *bracket = strchr(stream->name, '['), *gpu = strstr(stream->name, " GPU");
  if (bracket && g_ascii_isdigit(bracket[1]))
    return (guint16)g_ascii_strtoull(bracket + 1, NULL, 10);
  const SlOtf2LocationGroup *group = find_group(archive, stream->group);
  if (!is_of_agent(archive, stream))
    return group && group->type == OTF2_LOCATION_GROUP_TYPE_ACCELERATOR ? (guint16)group->node : 0;
  if (gpu && strpbrk(gpu, "0123456789"))
    return (guint16)g_ascii_strtoull(strpbrk(gpu, "0123456789"), NULL, 10);
  return strstr(stream->name, " CPU") ? SL_NONE : (guint16)stream->group;
}

void sl_otf2_find_devices(SlOtf2Archive *archive) {
  g_autoptr(GHashTable) first_devices = sl_id_map_new();
  for (guint i = archive->locations->len; i-- > 0;) {
    SlOtf2Location *location = LOCATION(archive, i);
    if (!is_stream(location))
      continue;
    /* These rows repeat what the host's own calls do. */
    location->kind = strstr(location->name, ", Memory ") ? SL_THREAD_LABELS : SL_THREAD_GPU_STREAM;
    location->device = location->kind == SL_THREAD_LABELS ? SL_NONE : device_of(archive, location);
    if (location->device != SL_NONE)
      sl_id_map_set(first_devices, location->process, location->device);
  }
  for (guint i = 0; i < archive->locations->len; i++) {
    SlOtf2Location *location = LOCATION(archive, i);
    guint32 first = sl_id_map_get(first_devices, location->process);
    if (location->kind == SL_THREAD_GPU_STREAM && location->device == SL_NONE)
      location->device = first == SL_NONE ? 0 : first;
  }
}

static OTF2_CallbackCode on_enter(SL_OTF2_EVENT, OTF2_RegionRef region) {
  sl_id_map_set(data, region, TRUE);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_find_stream_regions(SlOtf2Archive *archive) {
  for (guint i = 0; i < archive->location_groups->len; i++) {
    const SlOtf2LocationGroup *group = &g_array_index(archive->location_groups, SlOtf2LocationGroup, i);
    archive->has_agents |=
        group->type == OTF2_LOCATION_GROUP_TYPE_ACCELERATOR && !find_group(archive, group->creator);
  }
  static const SlOtf2Handlers handlers = {.Enter = on_enter};
  for (guint i = 0; archive->has_agents && i < archive->locations->len; i++)
    if (LOCATION(archive, i)->kind == SL_THREAD_GPU_STREAM)
      sl_otf2_scan_location(archive, LOCATION(archive, i), &handlers, archive->stream_regions);
}

/* The global definitions of an archive, translated into the trace's. Immutable while events are read.
 * OTF2's ids are sparse, so each kind has an id map to an index of ours. */
#pragma once

#include "core/id-map.h"
#include "importers/otf2/anchor.h"

typedef struct {
  guint64 id;
  const char *name;
  OTF2_LocationType type;
  guint64 n_declared_events;          /* A hint at best. */
  OTF2_LocationGroupRef group, owner; /* The owner is the group that stands for its process. */
  guint32 process;                    /* An index in `processes`. */
  guint32 thread, device;
  SlThreadKind kind;
  GSList *masters; /* Indices of the locations that fork its teams. */
} SlOtf2Location;

typedef struct {
  const char *name;
  OTF2_LocationGroupType type;
  OTF2_SystemTreeNodeRef node;
  OTF2_LocationGroupRef creator;
} SlOtf2LocationGroup;

typedef struct {
  guint32 number;
  OTF2_LocationGroupRef group;
  GArray *locations; /* Indices, masters before their workers. */
} SlOtf2Process;

typedef struct {
  const char *name;
  OTF2_GroupType type;
  OTF2_Paradigm paradigm;
  OTF2_GroupFlag flags;
  guint32 n_members;
  guint64 *members;
} SlOtf2Group;

/* Has the index of the trace's communicator. */
typedef struct {
  gboolean is_self, has_device;
  GArray *ranks;       /* The process number that each rank in an event stands for. */
  GArray *other_ranks; /* The second group of an inter-communicator; otherwise NULL. */
  GHashTable *is_in_first_group;
} SlOtf2Communicator;

/* An inter-communicator, as it is defined. */
typedef struct {
  OTF2_CommRef id;
  OTF2_StringRef name;
  OTF2_GroupRef groups[2];
} SlOtf2Bridge;

/* A class or an instance. */
typedef struct {
  guint32 first, count; /* Its counters: a slice of `metric_members`. */
  SlCounterScope scope; /* Both are SL_NONE where the values are about their recorder. */
  guint32 process;      /* The index of the one that the scope's thread is in. */
} SlOtf2Metric;

/* What Score-P means by an attribute or a parameter. */
typedef enum {
  SL_OTF2_PLAIN,
  SL_OTF2_ALLOCATION_SIZE,
  SL_OTF2_ARGUMENT_ADDRESS,
  SL_OTF2_RESULT_ADDRESS,
  SL_OTF2_STREAM,
  SL_OTF2_DEVICE_EVENT,
  SL_OTF2_CALL_SITE,
  SL_OTF2_N_MEANINGS
} SlOtf2Meaning;

typedef struct {
  guint32 name; /* A string id. */
  SlOtf2Meaning meaning;
} SlOtf2Attribute;

typedef struct {
  guint32 region, file, line;
  OTF2_CallingContextRef parent;
} SlOtf2Context;

typedef struct {
  guint32 file;
  gboolean is_nested;
} SlOtf2Handle;

typedef struct {
  SlImport *import;
  SlDefinitions *definitions;
  char *stem;
  guint64 event_chunk_size, definition_chunk_size;
  guint64 stamps_per_tick; /* 1, unless the clock is too fine. */
  GStringChunk *text;
  GPtrArray *strings;
  GArray *locations, *location_groups, *processes, *groups, *communicators, *contexts, *handles;
  GArray *bridges, *metrics, *attributes;
  GArray *dense_regions;  /* By id, for the ids that are small enough: the hottest look-up. */
  GArray *counter_scales; /* double, by counter. */
  GArray *metric_members; /* Counters. */
  GArray *periods;        /* SlTicks */
  GArray *source_lines;   /* SlOtf2Context, with only file and line. */
  GHashTable *string_ids, *node_ids, *location_ids, *location_group_ids, *region_ids, *group_ids;
  GHashTable *location_lists; /* From a paradigm to its group of all locations. */
  GHashTable *communicator_ids, *window_ids, *counter_ids, *metric_ids, *context_ids, *period_ids;
  GHashTable *source_line_ids, *file_ids, *handle_ids;
  GHashTable *attribute_ids, *parameter_ids, *texts, *scopes_by_name;
  GHashTable *stream_regions;          /* The ids that streams enter. Known only with `has_agents`. */
  guint32 copy_regions[2];             /* From the device, and to it. */
  guint32 declared_activities;         /* A bit for each that some region has by its paradigm. */
  guint8 is_type_used[G_MAXUINT8 + 1]; /* By an attribute or a parameter. */
  gboolean is_decodable;               /* Otherwise libotf2 reads the events. */
  gboolean is_from_scorep, has_local_definitions, has_agents, has_attributes, has_launches, has_untied_tasks;
} SlOtf2Archive;

SlOtf2Archive *sl_otf2_archive_read(const char *stem, SlImport *import, GError **error);
void sl_otf2_archive_free(SlOtf2Archive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlOtf2Archive, sl_otf2_archive_free)

/* "" for a string that is not defined. */
const char *sl_otf2_string(const SlOtf2Archive *archive, OTF2_StringRef id);
/* The item of `items` that `ids` maps `id` to, or NULL. */
gpointer sl_otf2_find(GHashTable *ids, GArray *items, guint64 id);
/* Appends `item`, and maps `id` to it. */
void sl_otf2_define(GHashTable *ids, GArray *items, guint64 id, gconstpointer item);

void sl_otf2_listen_for_paradigms(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_regions(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_locations(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_groups(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_communicators(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_inter_communicators(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_windows(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_contexts(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_measures(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_handles(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_attributes(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_texts(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_metric_members(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_metric_classes(OTF2_GlobalDefReaderCallbacks *callbacks);
void sl_otf2_listen_for_metric_instances(OTF2_GlobalDefReaderCallbacks *callbacks);

/* Once locations and groups are read: gives each location its process and thread. */
void sl_otf2_form_processes(SlOtf2Archive *archive);
/* Its parts for streams: each location's `owner`, and then its `kind` and `device`. */
void sl_otf2_find_owners(SlOtf2Archive *archive);
void sl_otf2_find_devices(SlOtf2Archive *archive);
/* Once processes are formed. Each looks ahead at the events where the definitions leave something open. */
gboolean sl_otf2_fit_clock(SlOtf2Archive *archive, GError **error);
void sl_otf2_find_stream_regions(SlOtf2Archive *archive);
void sl_otf2_add_inter_communicators(SlOtf2Archive *archive);
/* Once communicators are read: orders each process's locations, and declares it to the import. */
void sl_otf2_declare_processes(SlOtf2Archive *archive);

/* The process number of each member, or SL_NONE. `group` may be NULL. */
GArray *sl_otf2_group_processes(const SlOtf2Archive *archive, const SlOtf2Group *group);
/* The same for each rank that an event may name. */
GArray *sl_otf2_event_ranks(const SlOtf2Archive *archive, const SlOtf2Group *group);
/* Takes what `translation` holds. */
void sl_otf2_add_communicator(SlOtf2Archive *archive, OTF2_CommRef self, OTF2_StringRef name,
                              const GArray *members, const SlOtf2Communicator *translation);
/* The process that `rank` means to process `own`; SL_NONE if the definitions do not tell. */
guint32 sl_otf2_peer(const SlOtf2Archive *archive, guint32 communicator, guint32 rank, guint32 own);

/* The name that an attribute shows when it refers to `id`. The second gives a string id, or SL_NONE. */
void sl_otf2_name_reference(SlOtf2Archive *archive, OTF2_Type type, guint64 id, const char *text);
guint32 sl_otf2_reference_name(const SlOtf2Archive *archive, OTF2_Type type, guint64 id);

double sl_otf2_power(OTF2_Base base, gint64 exponent);

static inline const SlOtf2Location *sl_otf2_process_location(const SlOtf2Archive *archive,
                                                             const SlOtf2Process *process, guint index) {
  return &g_array_index(archive->locations, SlOtf2Location,
                        g_array_index(process->locations, guint32, index));
}

static inline guint32 sl_otf2_region(const SlOtf2Archive *archive, OTF2_RegionRef id) {
  return id < archive->dense_regions->len ? g_array_index(archive->dense_regions, guint32, id)
                                          : sl_id_map_get(archive->region_ids, id);
}

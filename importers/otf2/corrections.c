#include "importers/otf2/corrections.h"

static void copy_pair(uint64_t local, uint64_t global, void *copy) {
  OTF2_IdMap_AddIdPair(copy, local, global);
}

static OTF2_CallbackCode on_map(void *data, OTF2_MappingType type, const OTF2_IdMap *map) {
  SlOtf2Corrections *corrections = data;
  /* libotf2 refuses a second map of one type. */
  if (type >= OTF2_MAPPING_MAX || corrections->maps[type])
    return OTF2_CALLBACK_SUCCESS;
  OTF2_IdMapMode mode;
  uint64_t size;
  OTF2_IdMap_GetMode(map, &mode);
  OTF2_IdMap_GetSize(map, &size);
  corrections->maps[type] = OTF2_IdMap_Create(mode, MAX(size, 1));
  if (!corrections->maps[type])
    return OTF2_CALLBACK_INTERRUPT;
  OTF2_IdMap_Traverse(map, copy_pair, corrections->maps[type]);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_offset(void *data, OTF2_TimeStamp time, int64_t offset, double deviation) {
  g_array_append_vals(((SlOtf2Corrections *)data)->stretches, &(SlOtf2ClockStretch){time, .offset = offset},
                      1);
  return OTF2_CALLBACK_SUCCESS;
}

/* libotf2 has checked that the times rise. It ignores a single offset, and so do we. */
static void join_offsets(SlOtf2Corrections *corrections) {
  SlOtf2ClockStretch *stretches = (SlOtf2ClockStretch *)corrections->stretches->data;
  for (guint i = 1; i < corrections->stretches->len; i++) {
    SlOtf2ClockStretch *stretch = &stretches[i - 1];
    gint64 drift = (gint64)((guint64)stretches[i].offset - (guint64)stretch->offset);
    stretch->slope = (double)drift / (double)(stretches[i].from - stretch->from);
    stretch->to = i + 1 < corrections->stretches->len ? stretches[i].from : G_MAXUINT64;
    corrections->stretch = stretches;
  }
}

gboolean sl_otf2_corrections_read(SlOtf2Corrections *corrections, OTF2_Reader *reader,
                                  OTF2_LocationRef location) {
  OTF2_DefReader *definitions = OTF2_Reader_GetDefReader(reader, location);
  if (!definitions)
    return FALSE;
  corrections->stretches = g_array_new(FALSE, FALSE, sizeof(SlOtf2ClockStretch));
  OTF2_DefReaderCallbacks *callbacks = OTF2_DefReaderCallbacks_New();
  OTF2_DefReaderCallbacks_SetMappingTableCallback(callbacks, on_map);
  OTF2_DefReaderCallbacks_SetClockOffsetCallback(callbacks, on_offset);
  OTF2_Reader_RegisterDefCallbacks(reader, definitions, callbacks, corrections);
  OTF2_DefReaderCallbacks_Delete(callbacks);
  uint64_t count;
  gboolean is_read = OTF2_Reader_ReadAllLocalDefinitions(reader, definitions, &count) == OTF2_SUCCESS;
  OTF2_Reader_CloseDefReader(reader, definitions);
  if (is_read)
    join_offsets(corrections);
  return is_read;
}

void sl_otf2_corrections_clear(SlOtf2Corrections *corrections) {
  for (guint type = 0; type < OTF2_MAPPING_MAX; type++)
    OTF2_IdMap_Free(corrections->maps[type]);
  g_clear_pointer(&corrections->stretches, g_array_unref);
}

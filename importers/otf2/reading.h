/* Reads the event file of one location, through a libotf2 reader of its own, as far as the file is good. */
#pragma once

#include "importers/otf2/archive.h"

enum { SL_OTF2_PROGRESS_PER_LOCATION = 1 << 16 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OTF2_EvtReaderCallbacks, OTF2_EvtReaderCallbacks_Delete)

/* What every event callback begins with. */
#define SL_OTF2_EVENT                                                            \
  OTF2_LocationRef location, OTF2_TimeStamp time, uint64_t position, void *data, \
      OTF2_AttributeList *attributes

/* Tells `builder` of the number of events and of any damage, and advances the job. */
void sl_otf2_read_location(const SlOtf2Archive *archive, const SlOtf2Location *location, SlBuilder *builder,
                           const OTF2_EvtReaderCallbacks *callbacks, gpointer data);
/* A look ahead, for what the definitions leave open. It reports nothing. A callback may interrupt it. */
void sl_otf2_scan_location(const SlOtf2Archive *archive, const SlOtf2Location *location,
                           const OTF2_EvtReaderCallbacks *callbacks, gpointer data);
/* Fills in `has_local_definitions`. */
void sl_otf2_find_local_definitions(SlOtf2Archive *archive);

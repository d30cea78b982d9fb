/* Reads the event file of one location as far as the file is good. */
#pragma once

#include "importers/otf2/archive.h"
#include "importers/otf2/records.h"

enum { SL_OTF2_PROGRESS_PER_LOCATION = 1 << 16 };

/* Tells `builder` of the number of events and of any damage, and advances the job. */
void sl_otf2_read_location(const SlOtf2Archive *archive, const SlOtf2Location *location, SlBuilder *builder,
                           const SlOtf2Handlers *handlers, gpointer data);
/* A look ahead, for what the definitions leave open. It reports nothing. A handler may interrupt it. */
void sl_otf2_scan_location(const SlOtf2Archive *archive, const SlOtf2Location *location,
                           const SlOtf2Handlers *handlers, gpointer data);
/* Fills in `has_local_definitions`. */
void sl_otf2_find_local_definitions(SlOtf2Archive *archive);

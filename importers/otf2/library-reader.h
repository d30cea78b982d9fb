/* Reads events through libotf2, for archives that the decoder does not know. */
#pragma once

#include "importers/otf2/records.h"

/* Returns how many were read. `reader` must have read the location's own definitions. */
guint64 sl_otf2_read_with_library(OTF2_Reader *reader, const SlOtf2Order *order);

/* Reads events with our own decoder, one chunk at a time. */
#pragma once

#include "importers/otf2/decoder.h"

/* TRUE if the archive's version and storage are known. */
gboolean sl_otf2_can_decode(OTF2_Reader *reader);

/* Returns how many events were read. */
guint64 sl_otf2_read_chunks(const char *path, gsize chunk_size, SlOtf2Corrections *corrections,
                            const SlOtf2Order *order);

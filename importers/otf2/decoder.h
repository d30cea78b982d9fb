/* Decodes the chunks of one event file, and calls the handlers as libotf2 would. */
#pragma once

#include "importers/otf2/corrections.h"
#include "importers/otf2/records.h"

typedef struct SlOtf2Decoder SlOtf2Decoder;

SlOtf2Decoder *sl_otf2_decoder_new(const SlOtf2Order *order, SlOtf2Corrections *corrections);
void sl_otf2_decoder_free(SlOtf2Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlOtf2Decoder, sl_otf2_decoder_free)

/* Takes any bytes. TRUE if the events go on in the next chunk. */
gboolean sl_otf2_decode_chunk(SlOtf2Decoder *decoder, const guint8 *chunk, gsize size);
/* The events so far. */
guint64 sl_otf2_decoder_count(const SlOtf2Decoder *decoder);

#include "importers/otf2/chunk-reader.h"

#include <fcntl.h>
#include <unistd.h>

/* The newest version of OTF2 whose records are all in records.h. */
enum { KNOWN_MAJOR = 3, KNOWN_MINOR = 1 };

gboolean sl_otf2_can_decode(OTF2_Reader *reader) {
  uint8_t major, minor, patch;
  OTF2_FileSubstrate substrate;
  OTF2_Compression compression;
  return OTF2_Reader_GetVersion(reader, &major, &minor, &patch) == OTF2_SUCCESS &&
         (major < KNOWN_MAJOR || (major == KNOWN_MAJOR && minor <= KNOWN_MINOR)) &&
         OTF2_Reader_GetFileSubstrate(reader, &substrate) == OTF2_SUCCESS &&
         substrate == OTF2_SUBSTRATE_POSIX &&
         OTF2_Reader_GetCompression(reader, &compression) == OTF2_SUCCESS &&
         compression == OTF2_COMPRESSION_NONE;
}

/* Chunks are copied, not mapped: a mapped file that shrinks would end the program. */
guint64 sl_otf2_read_chunks(const char *path, gsize chunk_size, SlOtf2Corrections *corrections,
                            const SlOtf2Order *order) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return 0;
  g_autoptr(SlOtf2Decoder) decoder = sl_otf2_decoder_new(order, corrections);
  g_autofree guint8 *chunk = g_malloc(chunk_size);
  gboolean has_more = TRUE;
  for (off_t offset = 0; has_more; offset += (off_t)chunk_size) {
    ssize_t size = pread(descriptor, chunk, chunk_size, offset);
    has_more = size > 0 && sl_otf2_decode_chunk(decoder, chunk, (gsize)size);
    has_more &= order->advance(sl_otf2_decoder_count(decoder), order->owner);
  }
  close(descriptor);
  return sl_otf2_decoder_count(decoder);
}

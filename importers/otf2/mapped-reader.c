#include "importers/otf2/mapped-reader.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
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

/* One chunk at a time, so that a large file does not stay resident, and one that has shrunk ends there. */
static gboolean read_chunk(SlOtf2Decoder *decoder, int descriptor, off_t offset, gsize chunk_size) {
  struct stat status;
  if (fstat(descriptor, &status) != 0 || status.st_size <= offset)
    return FALSE;
  gsize size = MIN(chunk_size, (gsize)(status.st_size - offset)), lead = offset % sysconf(_SC_PAGESIZE);
  guint8 *pages =
      mmap(NULL, lead + size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, offset - (off_t)lead);
  if (pages == MAP_FAILED)
    return FALSE;
  gboolean has_more = sl_otf2_decode_chunk(decoder, pages + lead, size);
  munmap(pages, lead + size);
  return has_more;
}

guint64 sl_otf2_read_mapped(const char *path, gsize chunk_size, SlOtf2Corrections *corrections,
                            const SlOtf2Order *order) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return 0;
  g_autoptr(SlOtf2Decoder) decoder = sl_otf2_decoder_new(order, corrections);
  gboolean has_more = TRUE;
  for (off_t offset = 0; has_more; offset += (off_t)chunk_size) {
    has_more = read_chunk(decoder, descriptor, offset, chunk_size);
    has_more &= order->advance(sl_otf2_decoder_count(decoder), order->owner);
  }
  close(descriptor);
  return sl_otf2_decoder_count(decoder);
}

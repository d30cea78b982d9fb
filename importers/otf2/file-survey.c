#include "importers/otf2/file-survey.h"

#include "importers/otf2/framing.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static guint64 read_number(const guint8 *chunk, gsize offset) {
  guint64 number;
  memcpy(&number, chunk + offset, sizeof number);
  return chunk[1] == SL_OTF2_LITTLE_ENDIAN_MARK ? GUINT64_FROM_LE(number) : GUINT64_FROM_BE(number);
}

/* The size of the record at `offset`, which may be more than the chunk holds. */
static guint64 record_size(const guint8 *chunk, gsize offset, gsize size, gboolean holds_events) {
  if (holds_events && chunk[offset] == SL_OTF2_TIMESTAMP)
    return 9;
  if (offset + 2 > size)
    return 2;
  if (chunk[offset + 1] != SL_OTF2_LONG_LENGTH)
    return 2U + chunk[offset + 1];
  if (holds_events && sl_otf2_is_bare_number(chunk[offset]))
    return 2;
  return 10 + (offset + 10 > size ? 0 : MIN(read_number(chunk, offset + 2), size));
}

static void walk_chunk(const guint8 *chunk, gsize size, gboolean holds_events, SlOtf2Survey *survey) {
  gsize offset = SL_OTF2_HEADER_SIZE;
  guint64 n_events = 0;
  guint8 last_type = SL_OTF2_END_OF_CHUNK;
  while (offset < size && chunk[offset] != SL_OTF2_END_OF_CHUNK && chunk[offset] != SL_OTF2_END_OF_FILE) {
    last_type = chunk[offset];
    offset += record_size(chunk, offset, size, holds_events);
    n_events += offset <= size && last_type >= SL_OTF2_FIRST_EVENT_TYPE;
  }
  survey->is_whole = offset < size && chunk[offset] == SL_OTF2_END_OF_FILE;
  survey->has_records |= offset > SL_OTF2_HEADER_SIZE;
  /* Zeros where the header promises events are a lost tail, and may reach into the record before them. */
  guint64 first = MAX(read_number(chunk, 2), 1);
  if (offset < size && chunk[offset] == SL_OTF2_END_OF_CHUNK && last_type >= SL_OTF2_FIRST_EVENT_TYPE &&
      first + n_events <= read_number(chunk, 10))
    n_events--;
  survey->n_events = MIN(first - 1, survey->size) + n_events;
}

SlOtf2Survey sl_otf2_survey_file(const char *path, guint64 chunk_size, gboolean holds_events) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return (SlOtf2Survey){.failure = errno};
  struct stat status;
  SlOtf2Survey survey = {.size = fstat(descriptor, &status) == 0 ? (guint64)status.st_size : 0};
  gsize capacity = MIN(chunk_size, survey.size);
  g_autofree guint8 *chunk = g_malloc(capacity);
  for (guint64 count = (survey.size + chunk_size - 1) / chunk_size; count > 0; count--) {
    ssize_t size = pread(descriptor, chunk, capacity, (off_t)((count - 1) * chunk_size));
    if (size >= SL_OTF2_HEADER_SIZE && chunk[0] == SL_OTF2_CHUNK_HEADER) {
      survey.has_records = count > 1;
      walk_chunk(chunk, (gsize)size, holds_events, &survey);
      break;
    }
  }
  close(descriptor);
  return survey;
}

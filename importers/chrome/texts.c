#include "importers/chrome/texts.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_CAPACITY = 1 << 10, TEXT_CHUNK_SIZE = 1 << 16 };

typedef struct {
  guint64 hash;
  const char *text; /* NULL in a free slot. */
  guint32 length, id;
} Slot;

struct SlTexts {
  Slot *slots;
  gsize capacity;
  GPtrArray *by_id;
  GStringChunk *chunk;
};

SlTexts *sl_texts_new(void) {
  SlTexts *texts = g_new(SlTexts, 1);
  *texts = (SlTexts){g_new0(Slot, FIRST_CAPACITY), FIRST_CAPACITY, g_ptr_array_new(),
                     g_string_chunk_new(TEXT_CHUNK_SIZE)};
  return texts;
}

void sl_texts_free(SlTexts *texts) {
  g_free(texts->slots);
  g_ptr_array_unref(texts->by_id);
  g_string_chunk_free(texts->chunk);
  g_free(texts);
}

static inline Slot *find_slot(const SlTexts *texts, guint64 hash, const char *text, gsize length) {
  for (gsize at = hash;; at++) {
    Slot *slot = &texts->slots[at & (texts->capacity - 1)];
    if (!slot->text ||
        (slot->hash == hash && slot->length == length && memcmp(slot->text, text, length) == 0))
      return slot;
  }
}

static void grow(SlTexts *texts) {
  g_autofree Slot *old = texts->slots;
  gsize count = texts->capacity;
  texts->capacity *= 2;
  texts->slots = g_new0(Slot, texts->capacity);
  for (gsize i = 0; i < count; i++)
    if (old[i].text)
      *find_slot(texts, old[i].hash, old[i].text, old[i].length) = old[i];
}

guint32 sl_texts_add(SlTexts *texts, const char *text, gsize length) {
  guint64 hash = XXH3_64bits(text, length);
  Slot *slot = find_slot(texts, hash, text, length);
  if (G_LIKELY(slot->text))
    return slot->id;
  char *kept = g_string_chunk_insert_len(texts->chunk, text, (gssize)length);
  *slot = (Slot){hash, kept, (guint32)length, texts->by_id->len};
  g_ptr_array_add(texts->by_id, kept);
  if ((gsize)texts->by_id->len * 2 > texts->capacity)
    grow(texts);
  return texts->by_id->len - 1;
}

const char *sl_texts_at(const SlTexts *texts, guint32 id) {
  return g_ptr_array_index(texts->by_id, id);
}

guint sl_texts_count(const SlTexts *texts) {
  return texts->by_id->len;
}

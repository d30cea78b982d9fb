#include "core/id-map.h"

G_STATIC_ASSERT(sizeof(gpointer) == sizeof(guint64));

/* g_direct_hash() would drop the upper half. */
static guint hash_id(gconstpointer id) {
  return (guint)((GPOINTER_TO_SIZE(id) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15)) >> 32);
}

GHashTable *sl_id_map_new(void) {
  return g_hash_table_new(hash_id, NULL);
}

/* Indices are stored plus one, so that a missing entry wraps round to G_MAXUINT32. */
void sl_id_map_set(GHashTable *map, guint64 id, guint32 index) {
  g_hash_table_insert(map, GSIZE_TO_POINTER(id), GUINT_TO_POINTER(index + 1));
}

guint32 sl_id_map_get(GHashTable *map, guint64 id) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(map, GSIZE_TO_POINTER(id))) - 1;
}

guint32 sl_id_map_take(GHashTable *map, guint64 id) {
  gpointer stored = NULL;
  g_hash_table_steal_extended(map, GSIZE_TO_POINTER(id), NULL, &stored);
  return GPOINTER_TO_UINT(stored) - 1;
}

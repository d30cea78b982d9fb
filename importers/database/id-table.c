#include "importers/database/id-table.h"

guint64 sl_hash_numbers(const guint64 *numbers, guint count) {
  guint64 hash = 0;
  for (guint i = 0; i < count; i++) {
    hash = (hash ^ numbers[i]) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    hash ^= hash >> 32;
  }
  return hash;
}

/* g_int64_hash() ignores the upper half, where a process's id may lie. */
static guint hash_id(gconstpointer id) {
  return (guint)sl_hash_numbers(id, 1);
}

GHashTable *sl_id_table_new(GDestroyNotify free_value) {
  return g_hash_table_new_full(hash_id, g_int64_equal, g_free, free_value);
}

void sl_id_table_insert(GHashTable *table, gint64 id, gpointer value) {
  g_hash_table_insert(table, g_memdup2(&id, sizeof id), value);
}

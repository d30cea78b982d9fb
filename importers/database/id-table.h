/* Values by a gint64, for what a join would look up. */
#pragma once

#include <glib.h>

GHashTable *sl_id_table_new(GDestroyNotify free_value);
void sl_id_table_insert(GHashTable *table, gint64 id, gpointer value);

static inline gpointer sl_id_table_lookup(GHashTable *table, gint64 id) {
  return g_hash_table_lookup(table, &id);
}

/* One id for several numbers. */
guint64 sl_hash_numbers(const guint64 *numbers, guint count);

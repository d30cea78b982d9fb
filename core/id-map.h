/* A GHashTable from 64-bit ids to 32-bit indices, with both held in its pointers. */
#pragma once

#include <glib.h>

GHashTable *sl_id_map_new(void);
void sl_id_map_set(GHashTable *map, guint64 id, guint32 index);
/* Both give G_MAXUINT32, which is SL_NONE, for an id that is not there. Take also removes it. */
guint32 sl_id_map_get(GHashTable *map, guint64 id);
guint32 sl_id_map_take(GHashTable *map, guint64 id);

static inline guint64 sl_id_pair(guint32 high, guint32 low) {
  return (guint64)high << 32 | low;
}

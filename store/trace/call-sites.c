#include "store/trace/call-sites.h"

#include "core/id-map.h"

guint32 sl_keep_call_site(GArray *table, GHashTable *known, const SlCallSite *sites, guint32 site) {
  guint32 n_new = 0, at = site;
  for (; at != SL_NONE && sl_id_map_get(known, at) == SL_NONE; at = sites[at].caller)
    n_new++;
  guint32 first = table->len, outer = at == SL_NONE ? SL_NONE : sl_id_map_get(known, at);
  g_array_set_size(table, first + n_new);
  at = site;
  for (guint32 id = table->len; id-- > first; at = sites[at].caller) {
    g_array_index(table, SlCallSite, id) =
        (SlCallSite){sites[at].file, sites[at].line, id > first ? id - 1 : outer};
    sl_id_map_set(known, at, id);
  }
  return sl_id_map_get(known, site);
}

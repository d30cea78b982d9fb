/* A process keeps only those of a recording's call sites that its samples lie below. */
#pragma once

#include "store/trace/records.h"

/* Appends `sites[site]` and its callers to `table` unless they are there, and returns its index in `table`.
 * `known` is an id map that goes with the table. */
guint32 sl_keep_call_site(GArray *table, GHashTable *known, const SlCallSite *sites, guint32 site);

/* The folder of index files that make reopening quick. Anything in it may be deleted at any time.
 * These functions block. */
#pragma once

#include "store/trace/spool.h"

char *sl_cache_folder(void);
/* The path of the entry for `key`, which may be any text. Makes the folder if it can. */
char *sl_cache_entry_path(const char *key);

/* Marks an entry as used just now, and as intact: its hashes were just written or checked. */
void sl_cache_note_use(const char *path);
/* FALSE for a large entry that has that mark, if it has not been changed since, nor the machine restarted. */
gboolean sl_cache_needs_check(const char *path);

/* A spool whose file lies in the folder without a name, or else in memory. */
SlSpool *sl_cache_new_spool(void);

/* Remembers that a costly check has passed. `claim` says what was checked, and in which state. */
void sl_cache_vouch(const char *claim);
gboolean sl_cache_vouches(const char *claim);

/* In bytes. The limit is 32 GiB, or SLACKLINE_CACHE_MIB where that is set. */
guint64 sl_cache_limit(void);
guint64 sl_cache_size(void);

/* Removes what killed programs left half-written, then the entries that were used longest ago, until no more
 * than `size` bytes remain. Traces that are open stay usable. An entry whose path begins `spared` stays. */
gboolean sl_cache_shrink(guint64 size, const char *spared, GError **error);
gboolean sl_cache_clear(GError **error);

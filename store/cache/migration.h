/* Reads the processes of an index file of version 1 or 2, whose changes and records are not packed. */
#pragma once

#include "store/trace/process-store.h"

enum { SL_FIRST_PACKED_VERSION = 3 };

/* Gives the size of an item of each table of that version, and returns how many those are. */
guint sl_unpacked_item_sizes(guint64 version, guint64 sizes[SL_N_TABLES]);
/* Writes the process anew into `target`. NULL if the blob is none. The result still needs its checks. */
SlProcessStore *sl_migrate_process(guint64 version, SlSpool *source, guint32 blob, SlSpool *target);

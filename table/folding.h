/* Rows of a tree that the window keeps folded at first, however heavy they are. */
#pragma once

#include "table/table.h"

/* More rows than this, one for each process or thread, would push the other rows out of sight. */
enum { SL_MOST_UNFOLDED_LOCATIONS = 8 };

void sl_table_start_folded(SlTable *table, guint row);
gboolean sl_table_starts_folded(const SlTable *table, guint row);

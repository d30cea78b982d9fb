/* Reads the threads of one process in parallel, where the import has more cores than processes. The process
 * comes out as if they had been read one after another. */
#pragma once

#include "store/trace/arguments.h"

/* Begins the `index`-th thread or counter source, and gives all its records, but no whole tables and no call
 * sites. It may be called again for the same index, with another builder. */
typedef void (*SlLocationReader)(SlBuilder *builder, SlArgumentLog *arguments, guint index, gpointer data);

/* Only the first `n_masters` are expected to fork teams. From any other that does, the reading is serial. */
void sl_builder_read_locations(SlBuilder *builder, SlArgumentLog *arguments, guint count, guint n_masters,
                               SlLocationReader read, gpointer data);
/* TRUE once all that this builder gets will be thrown away. */
gboolean sl_builder_is_abandoned(const SlBuilder *builder);

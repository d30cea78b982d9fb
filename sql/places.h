/* Where in the trace a row of a query's result is, by the names of its columns. */
#pragma once

#include "table/table.h"

typedef struct SlPlaceReader SlPlaceReader;

/* Borrows both. `path_names` has the name of each call path that the query has read, and NULL for the others.
 */
SlPlaceReader *sl_place_reader_new(const SlTable *result, char *const *path_names);
void sl_place_reader_free(SlPlaceReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlPlaceReader, sl_place_reader_free)

/* What names nothing in the trace is left unset. */
SlPlace sl_place_reader_read(const SlPlaceReader *reader, const SlCell *row);

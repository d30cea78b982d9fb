/* A seeded archive of records of every kind, with attributes of every type. It makes no sense as a run. */
#pragma once

#include "tests/otf2/writing.h"

/* Location 0 has dense id maps and five clock offsets, 1 has sparse maps and two, 2 has no map and a single
 * offset, and 3 is a GPU stream with nothing. Each gets `n_rounds` records of each kind, and as many calls.
 */
/* The further threads belong to the second process, and only the last two of them join teams. */
SlTrace *test_every_record(guint32 seed, guint n_rounds, guint n_more_threads);

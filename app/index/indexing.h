/* One rank's part in writing a sharded index. */
#pragma once

#include "store/cache/home.h"

/* Every rank of the crew calls it, and all succeed or fail. A rank that is fine itself then gets
 * G_IO_ERROR_CANCELLED. The whole run is returned, mapped from the shards. */
SlTrace *sl_index_in_crew(const char *archive, const char *output, const SlCrew *crew, guint n_ranks,
                          GError **error);

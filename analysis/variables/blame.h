/* What one sampled stack blames: the variables that its line feeds, under the names that its callers gave
 * them, and all that depend on those. */
#pragma once

#include "analysis/variables/feed-graph.h"

typedef struct SlBlamer SlBlamer;

SlBlamer *sl_blamer_new(SlFeedGraph *graph, const SlInventory *inventory);
void sl_blamer_free(SlBlamer *blamer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlBlamer, sl_blamer_free)

/* `frames` holds, from the inside out, the feeds on the line of each frame whose file the table knows.
 *
 * A stack that was unwound by frame pointers has the lines after its calls, which may be other calls. So
 * every stack is checked first, and a function that seems to be called from a wrong line is not placed. */
void sl_blamer_check(SlBlamer *blamer, const GPtrArray *frames);
/* `is_in_library`: the innermost frame is none of `frames`. */
void sl_blamer_blame(SlBlamer *blamer, const GPtrArray *frames, gboolean is_in_library, SlBlame *blame);

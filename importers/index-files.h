/* Opens what `slackline-cli index -o` and slackline-index have written. Blocks. */
#pragma once

#include "importers/open.h"

/* An index file, or the folder or manifest of a sharded index. */
gboolean sl_is_index(const char *path);
/* Its contents are checked in full the first time, and again once one of its files has changed. The trace may
 * have more than the part that `settings` ask for. */
SlTrace *sl_open_index(const char *path, const SlOpenSettings *settings, SlJob *job, GError **error);
/* Spares the first opening those checks, for an index that this program has just written. */
void sl_vouch_for_index(const char *path);

/* A GPU's table may name no process, though several ran. Its rows belong to the processes that launched them.
 */
#pragma once

#include "importers/csv/event-table.h"

typedef struct {
  guint64 correlation;
  SlTicks time;
  SlDraft *process;
  const char *path;
  gboolean is_graph, is_used;
} SlLaunchCall;

/* NULL unless the table needs them. With `looks_ahead`, it is the first of its file, and is read once more.
 */
SlLaunchers *sl_launchers_new(const SlEventTable *table, gboolean looks_ahead);
void sl_launchers_free(SlLaunchers *launchers);

/* Of the present row. */
SlDraft *sl_launchers_choose(SlLaunchers *launchers, const SlEventTable *table);

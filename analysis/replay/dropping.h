/* The graph without some messages. A call costs nothing once all the messages that it handles are gone. */
#pragma once

#include "analysis/replay/scenario.h"
#include "analysis/sync/graph.h"

/* NULL if the job is cancelled. */
SlGraph *sl_graph_drop_messages(const SlTrace *trace, const SlScenario *scenario, SlJob *job, GError **error);
/* The graph in which the calls of that path no longer wait for a GPU. */
SlGraph *sl_graph_drop_syncs(const SlTrace *trace, guint32 path, SlJob *job, GError **error);

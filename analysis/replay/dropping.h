/* The graph without some messages. A call costs nothing once all the messages that it handles are gone. */
#pragma once

#include "analysis/replay/scenario.h"
#include "analysis/sync/graph.h"

/* NULL if the job is cancelled. */
SlGraph *sl_graph_drop_messages(const SlTrace *trace, const SlScenario *scenario, SlJob *job, GError **error);

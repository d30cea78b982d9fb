/* Waiting that is summed over threads says nothing of the wall clock. A replay does. */
#pragma once

#include "analysis/findings/finding.h"
#include "store/trace/filter.h"

/* Sets the finding's gain: by how much the whole run would be shorter with its change made within the
 * selection. FALSE if it proposes none, or the job is cancelled. For workers. */
gboolean sl_finding_predict_gain(SlFinding *finding, const SlTrace *trace, const SlFilter *selection,
                                 SlJob *job);

/* Which findings stand on their own, and in which order. */
#pragma once

#include "analysis/findings/finding.h"

/* For arrays of SlFinding pointers: the most severe first, and what has no severity last. */
int sl_finding_compare_severity(gconstpointer left, gconstpointer right);

/* One cause makes one finding: moves each that another explains among that one's symptoms. */
void sl_findings_fold(GPtrArray *findings, const SlTrace *trace);

/* Sorts by gain. `n_rows` is the number of threads and GPUs that severities are summed over. */
void sl_findings_rank(GPtrArray *findings, double n_rows);

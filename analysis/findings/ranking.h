/* Which findings stand on their own, and in which order. */
#pragma once

#include "analysis/findings/finding.h"

/* For arrays of SlFinding pointers: the most severe first, and what has no severity last. */
int sl_finding_compare_severity(gconstpointer left, gconstpointer right);

/* One cause makes one finding: moves each that another explains among that one's symptoms. */
void sl_findings_fold(GPtrArray *findings, const SlTrace *trace);

/* Where ranks run different paths, delay costs scatter over those, and name no one cause of a wait. A replay
 * still can: if balancing removes so much of the run's `waiting`, in seconds, that most of a finding's must
 * be among it, that finding is a symptom. */
void sl_findings_fold_by_gain(GPtrArray *findings, double waiting, guint n_processes);

/* Sets their worth, and sorts by it. `n_rows` is the number of threads and GPUs that severities are summed
 * over. */
void sl_findings_rank(GPtrArray *findings, double n_rows);

/* What people are shown: a GPtrArray of borrowed findings for each card, in the order of the findings. Three
 * or more of one rule and one advice share a card. */
GPtrArray *sl_findings_group(const GPtrArray *findings);

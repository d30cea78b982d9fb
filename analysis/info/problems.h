/* Everything that is wrong with a trace: what the import repaired, and what the analyses could not match. */
#pragma once

#include "table/table.h"

/* Runs the analyses that find problems, so it is for workers. */
SlProblems *sl_problems_gather(const SlTrace *trace, SlJob *job, GError **error);
/* Those of the import and of the analyses that have run so far. Never blocks. */
SlProblems *sl_problems_known(const SlTrace *trace);

/* Columns: name, count, description, details. */
SlTable *sl_problems_table(const SlProblems *problems);

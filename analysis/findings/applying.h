/* What a rule is applied to. A finding and its evidence must agree on that. */
#pragma once

#include "analysis/findings/rule.h"
#include "analysis/findings/scope.h"
#include "sql/database.h"

/* Fails with SL_ERROR_NOT_MEASURABLE where the trace lacks what the rule needs. */
gboolean sl_rule_check_needs(const SlRule *rule, SlSql *database, const SlTrace *trace, GError **error);
/* That of `scope`, or `selection` for a rule that also sees the start-up. */
const SlFilter *sl_rule_filter(const SlRule *rule, const SlDiagnosedPart *scope, const SlFilter *selection);

/* In seconds: the duration times the number of threads and GPUs. */
double sl_all_time(const SlTrace *trace, const SlFilter *filter);
/* What the rule's shares are of, unless it has a whole of its own. */
double sl_rule_all_time(const SlRule *rule, const SlTrace *trace, const SlFilter *filter);

/* The thresholds at which `diagnose` fails a CI job. */
#pragma once

#include "analysis/findings/diagnosis.h"

/* A threshold is exceeded. It makes the exit status 3. */
#define SL_GATE_ERROR (sl_gate_error_quark())
GQuark sl_gate_error_quark(void);

/* The values of --fail-above. `lines` may be NULL. */
GStrv sl_gates_split(const char *lines);
/* `lines`, which may be NULL, each hold "[RULE=]LIMIT", where the limit is a share, a time or "any". Fails
 * with SL_ERROR_USAGE. */
GArray *sl_gates_parse(const char *lines, const SlRuleSet *rules, GError **error);
/* Fails with SL_GATE_ERROR; or with SL_ERROR_USAGE where a rule that it depends on has failed. */
gboolean sl_gates_check(const GArray *gates, const SlDiagnosis *diagnosis, GError **error);

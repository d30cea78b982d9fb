/* Keeps the diagnosis of a whole run with the cache. */
#pragma once

#include "analysis/findings/diagnosis.h"

/* All that a diagnosis follows from, apart from its trace. */
char *sl_diagnosis_key(const SlTrace *trace, const SlRuleSet *rules, const SlDiagnosisOptions *options);

/* Fills in a diagnosis that has only its trace, its rules and empty lists. FALSE where none is kept. */
gboolean sl_diagnosis_recall(SlDiagnosis *diagnosis, const char *key, SlJob *job);
void sl_diagnosis_keep(const SlDiagnosis *diagnosis, const char *key);

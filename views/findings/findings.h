/* The views of SQL and of what the rules find. */
#pragma once

#include "analysis/efficiency/efficiency.h"
#include "analysis/findings/diagnosis.h"
#include "views/view.h"

extern const SlView sl_query_view, sl_rules_view, sl_evidence_view;

/* A project keeps its own rules as this option of the rules view. */
#define SL_PROJECT_RULES_OPTION "rule-text"

/* For lists of SlOptionSpec. */
#define SL_RULES_OPTION                                                                        \
  {                                                                                            \
    "rules", N_("Path"), N_("A rule file, or a folder of them, to apply as well; repeatable"), \
        SL_OPTION_TEXT                                                                         \
  }
#define SL_REPLAYS_OPTION                                                                   \
  {                                                                                         \
    "replays", N_("Replays"), N_("For how many findings a replay predicts the gain (all)"), \
        SL_OPTION_INTEGER, NULL, 0, 1000                                                    \
  }
#define SL_TIME_LIMIT_OPTION                                                                              \
  {                                                                                                       \
    "time-limit", N_("Time limit"), N_("Seconds after which a query is stopped (30)"), SL_OPTION_INTEGER, \
        NULL, 1, 86400                                                                                    \
  }

/* Takes `rules`; NULL stands for those in force under the request's options. */
SlDiagnosis *sl_diagnose_request(const SlRequest *request, SlRuleSet *rules, GError **error);

/* Those with which the evidence view shows this finding. */
SlOptions *sl_evidence_options(const SlTrace *trace, const SlFinding *finding);

/* A row for each finding, and one for each rule. */
SlTable *sl_findings_table(const SlDiagnosis *diagnosis);
SlTable *sl_outcomes_table(const SlDiagnosis *diagnosis);
/* Sentences on the rules that were left out or have failed. */
GStrv sl_diagnosis_faults(const SlDiagnosis *diagnosis);

/* Of what a diagnosis of the selection is about. For workers. */
SlEfficiency *sl_summary_efficiency(const SlTrace *trace, const SlFilter *selection, SlJob *job,
                                    GError **error);
/* Says that summed time is not wall-clock time. */
const char *sl_time_caveat(void);
/* The stretch of the timeline that shows `range` among what happens around it. */
SlRange sl_surroundings(const SlTrace *trace, SlRange range);

/* What the rules find in a trace. */
#pragma once

#include "analysis/findings/finding.h"
#include "analysis/findings/rule-set.h"
#include "analysis/findings/scope.h"
#include "sql/database.h"

typedef enum {
  SL_OUTCOME_FOUND,
  SL_OUTCOME_NOT_FOUND,
  SL_OUTCOME_NOT_MEASURABLE,
  SL_OUTCOME_FAILED,
  SL_N_OUTCOMES
} SlOutcomeKind;

typedef struct {
  const SlRule *rule;
  SlOutcomeKind kind;
  char *reason;           /* Why it cannot be measured, or has failed; otherwise NULL. */
  guint n_findings;       /* Those that another explains included. */
  const SlFinding *worst; /* NULL without any. */
} SlOutcome;

typedef struct {
  SlTrace *trace;
  SlRuleSet *rules;
  GPtrArray *findings; /* SlFinding that no other explains, the largest gain first. */
  GArray *outcomes;    /* SlOutcome, one for each rule. */
  guint counts[SL_N_OUTCOMES];
  SlDiagnosedPart scope;
  gboolean is_of_selection; /* The user has chosen a part of the run. */
  gboolean knows_waits;     /* The trace shows nearly all of who waits for whom. */
  double overhead_share;    /* Of all time: in runtime calls or idle, but not in starting or ending MPI. */
  double efficiency;        /* The parallel one. Measured only where there are no findings; otherwise NaN. */
} SlDiagnosis;

typedef struct {
  double time_limit;  /* For each rule, in seconds. */
  guint most_replays; /* For how many findings, the most severe first, the gain is predicted. */
  const char *limit;  /* As for sl_diagnosed_part_choose(). */
} SlDiagnosisOptions;

/* Takes `rules`. For workers; fails only if the job is cancelled. */
SlDiagnosis *sl_diagnose(const SlSqlSource *source, SlRuleSet *rules, const SlDiagnosisOptions *options,
                         GError **error);
SlDiagnosis *sl_diagnosis_ref(SlDiagnosis *diagnosis);
void sl_diagnosis_unref(SlDiagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlDiagnosis, sl_diagnosis_unref)

typedef enum { SL_VERDICT_HEALTHY, SL_VERDICT_UNCLEAR, SL_VERDICT_FINDINGS } SlVerdictKind;

typedef struct {
  SlVerdictKind kind;
  char *headline, *detail;
} SlVerdict;

SlVerdict sl_diagnosis_verdict(const SlDiagnosis *diagnosis);
void sl_verdict_clear(SlVerdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlVerdict, sl_verdict_clear)

/* Stable, for scripts: "not_found". */
const char *sl_outcome_name(SlOutcomeKind kind);

/* One row of a rule's query, put into words. */
#pragma once

#include "analysis/findings/rule.h"
#include "table/table.h"

typedef struct {
  const SlRule *rule;
  guint row;       /* Of the rule's query. */
  SlPlace place;   /* Of the evidence. Owns its variable. */
  double severity; /* Seconds, summed over threads; NaN for what costs no time that can be measured. */
  double share;    /* Of all time, unless the rule has a whole of its own. May be NaN. */
  char *explanation, *advice;
  GPtrArray *symptoms; /* SlFinding: those that this one explains, the most severe first. */

  gboolean names_cause; /* Otherwise any finding of the rules that explain it does so. */
  guint32 cause_path;   /* SL_NONE where it has no one cause. */

  /* The change to its region that a replay can try. */
  double scale; /* NaN for none. */
  gboolean balances, balances_threads, is_exclusive, keeps_to_caller;
  gboolean drops_sync; /* The calls of its path no longer wait for a GPU. */
  char *scales;        /* In place of all that, lines of REGION=FACTOR; may be NULL. */
  char *gain_wording;  /* The rule's sentence with only {gain} and {change} left to fill in. */

  /* NaN and NULL until a replay has told by how much the run would be shorter. */
  double gain;
  char *gain_sentence;
  gboolean gains_by_balance; /* Among the ranks, so that all of the gain comes out of waiting. */
  double worth; /* What findings are ranked by: the gain, or else an estimate of it. May be NaN. */
} SlFinding;

/* Reads the row's place and weight. `all_time` is in seconds. */
SlFinding *sl_finding_new(const SlRule *rule, const SlTable *rows, guint row, double all_time);
void sl_finding_free(SlFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlFinding, sl_finding_free)

/* Where it keeps the texts that it owns. */
typedef struct {
  char **slots[6];
} SlFindingTexts;

SlFindingTexts sl_finding_texts(SlFinding *finding);

/* The name of the place's variable, or else of its region, or else "". */
const char *sl_finding_subject(const SlTrace *trace, const SlPlace *place);

/* Fills in the rule's texts. Fails with SL_ERROR_USAGE where they name a column that the query lacks. */
gboolean sl_finding_put_in_words(SlFinding *finding, const SlTable *rows, guint row, GError **error);
/* The explanation, followed by the gain if that is known. */
char *sl_finding_text(const SlFinding *finding);
/* Translated: "401 ms to gain", or "about 20.0 ms to gain, estimated". */
char *sl_finding_worth_text(const SlFinding *finding);

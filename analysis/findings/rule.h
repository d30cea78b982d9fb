/* A rule is data: a query that finds something wrong, and the words for it. docs/findings.md gives the
 * format. */
#pragma once

#include "core/options.h"

#define SL_RULE_SUFFIX ".rule"

typedef enum { SL_RULE_BUILT_IN, SL_RULE_OF_USER, SL_RULE_OF_PROJECT, SL_RULE_OF_FILE } SlRuleOrigin;

/* Immutable and shared. */
typedef struct {
  char *name, *title, *explanation, *advice, *query;
  GStrv needs;               /* Tables. Never NULL. */
  char *condition, *missing; /* A query that has a row where the rule applies, and why not; or NULL. */
  double threshold;          /* The least share of all time that is worth a finding. */
  GStrv explained_by;        /* Rules whose findings may be its cause. Never NULL. */
  char *gain;                /* The sentence for what a replay saves, or NULL. */
  GHashTable *phrases;       /* As in SlWordSource. */
  char *evidence;            /* Names the table that breaks a finding's numbers down; or NULL. */
  char *view;                /* That tells more, or NULL. */
  gboolean is_of_whole_run;  /* It also sees the start-up that a diagnosis leaves out of itself. */
  char *text;                /* As it was written. */
  SlRuleOrigin origin;
} SlRule;

SlRule *sl_rule_ref(const SlRule *rule);
void sl_rule_unref(SlRule *rule);

/* The file that its `evidence` names, or NULL. */
GBytes *sl_rule_evidence_text(const SlRule *rule);

/* The one or more SlRule of a file's text. Fails with SL_ERROR_USAGE. */
GPtrArray *sl_rules_parse(const char *text, SlRuleOrigin origin, GError **error);
/* Blocks. The error names the file. */
GPtrArray *sl_rules_read(const char *path, SlRuleOrigin origin, GError **error);

/* NULL if there is none of that name. */
const SlRule *sl_rules_find(const GPtrArray *rules, const char *name);
/* Adds each of `more`, in place of the rule of its name if there is one. */
void sl_rules_merge(GPtrArray *rules, const GPtrArray *more);
/* The text of a file with all of them but the one named `left_out`, which may be NULL. */
char *sl_rules_write(const GPtrArray *rules, const char *left_out);

/* Reads "5%" as 0.05. FALSE unless it is from 0 to 100 %. */
gboolean sl_parse_share(const char *text, double *share);

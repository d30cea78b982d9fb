/* What the rule editor has a worker do: all that reads or writes a file, or applies a rule. */
#pragma once

#include "analysis/findings/rule-set.h"
#include "store/trace/trace.h"

typedef enum {
  SL_RULE_WORK_LIST,
  SL_RULE_WORK_TRY,
  SL_RULE_WORK_SAVE_IN_PROJECT,
  SL_RULE_WORK_SAVE_FOR_USER,
  SL_RULE_WORK_REMOVE,
  SL_RULE_WORK_IMPORT,
  SL_RULE_WORK_EXPORT,
} SlRuleWorkKind;

/* Owns all that it holds. */
typedef struct {
  SlRuleWorkKind kind;
  SlTrace *trace;
  char *path;         /* To import from or to export to. */
  char *text;         /* In the editor. An import replaces it. */
  char *name;         /* Of the chosen rule, or NULL. Saving replaces it. */
  char *project_text; /* The project's rules, before and after. */
  SlRuleSet *rules;   /* In force afterwards. */
  char *message;      /* For the user. */
} SlRuleWork;

SlRuleWork *sl_rule_work_new(void);
void sl_rule_work_unref(SlRuleWork *work);
/* An SlJobWork. `data` is an SlRuleWork, and it returns a new reference to that. */
gpointer sl_rule_work_do(gpointer data, SlJob *job, GError **error);

/* The numbers of one finding under their labels, and the rows that they are made of. Each kind of evidence is
 * a file in resources/evidence/; docs/findings.md gives its format. */
#pragma once

#include "analysis/findings/rule.h"
#include "sql/schema.h"

/* Finds a finding again, also in another part of the run. */
typedef struct {
  const SlRule *rule;
  const char *subject; /* As sl_finding_subject() gives it. NULL for any. */
  guint row;           /* Decides among those of one subject; where it fits none, the most severe counts. */
} SlFindingKey;

/* The rule's threshold does not apply. Fails with SL_ERROR_NOT_MEASURABLE where the selection holds no such
 * finding. For workers. */
SlTable *sl_evidence_table(const SlSqlSource *selection, const SlFindingKey *key, GError **error);

/* Processes and threads as users write them: "0-3,8.1" is four processes and thread 1 of process 8. */
#pragma once

#include "store/trace/trace.h"

typedef struct SlRowSet SlRowSet;

/* `text` may be NULL. What the trace lacks is passed over, so that a recipe serves other runs too. Fails with
 * SL_ERROR_USAGE. The trace must outlive the set. */
SlRowSet *sl_row_set_parse(const SlTrace *trace, const char *text, GError **error);
void sl_row_set_free(SlRowSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlRowSet, sl_row_set_free)
/* NULL for an empty set. */
char *sl_row_set_format(const SlRowSet *set);

/* A NULL thread stands for the whole process. */
gboolean sl_row_set_has(const SlRowSet *set, const SlProcess *process, const SlThread *thread);
void sl_row_set_put(SlRowSet *set, const SlProcess *process, const SlThread *thread, gboolean is_member);

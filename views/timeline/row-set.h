/* Processes and threads as users write them: "0-3,8.1" is four processes and thread 1 of process 8. Any other
 * item is the name of a node, process or thread or, where none has that name, a part of names. */
#pragma once

#include "store/trace/trace.h"

typedef struct SlRowSet SlRowSet;

/* `text` may be NULL. Numbers that the trace lacks are passed over, so that a recipe serves other runs too.
 * The trace must outlive the set. */
SlRowSet *sl_row_set_parse(const SlTrace *trace, const char *text);
void sl_row_set_free(SlRowSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlRowSet, sl_row_set_free)
/* By numbers, followed by the items that name nothing. NULL if there are neither. */
char *sl_row_set_format(const SlRowSet *set);

/* Fails with SL_ERROR_USAGE where an item is no number and names nothing. */
gboolean sl_row_set_check(const SlRowSet *set, GError **error);
gboolean sl_row_set_is_empty(const SlRowSet *set);

/* An item such as "why" that stands for rows which only an analysis can tell: see row-words.h. */
gboolean sl_is_row_word(const char *item);
/* Takes those out of the items that name nothing. */
GStrv sl_row_set_take_words(SlRowSet *set);

/* A NULL thread stands for the whole process. */
gboolean sl_row_set_has(const SlRowSet *set, const SlProcess *process, const SlThread *thread);
void sl_row_set_put(SlRowSet *set, const SlProcess *process, const SlThread *thread, gboolean is_member);
/* `threads` holds indices (guint32). */
void sl_row_set_put_threads(SlRowSet *set, const GArray *threads, gboolean is_member);

/* What the names in a formula stand for: recorded counters, however their tool spells them, and named
 * formulas. docs/counters.md gives the rules. */
#pragma once

#include "store/trace/trace.h"

/* A line "NAME [UNIT] = FORMULA". */
typedef struct {
  char *name, *unit, *text;
} SlNamedFormula;

/* SlNamedFormula. Empty lines, and those that begin with #, are none. Fails with SL_ERROR_USAGE. */
GPtrArray *sl_named_formulas_parse(const char *lines, GError **error);
/* Those of resources/formulas/`name`.formulas. */
GPtrArray *sl_named_formulas_built_in(const char *name);

typedef struct SlVocabulary SlVocabulary;

/* Knows `counters` (SlCounter), derived ones too, and the names that are the same for every tool, such as
 * "cycles". Borrows `counters`. */
SlVocabulary *sl_vocabulary_new(const GArray *counters);
void sl_vocabulary_free(SlVocabulary *vocabulary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlVocabulary, sl_vocabulary_free)

/* Each takes the place of an earlier one of its name. */
void sl_vocabulary_define(SlVocabulary *vocabulary, const GPtrArray *formulas);

const SlCounter *sl_vocabulary_counter(const SlVocabulary *vocabulary, guint32 counter);
/* A recorded counter of just that name, or of a name that is spelt otherwise. SL_NONE if there is none. */
guint32 sl_vocabulary_find_exact(const SlVocabulary *vocabulary, const char *name);
guint32 sl_vocabulary_find_alike(const SlVocabulary *vocabulary, const char *name);
/* The text of the formula of that name, or NULL. */
const char *sl_vocabulary_find_formula(const SlVocabulary *vocabulary, const char *name);

/* `name` without what tools spell differently: "cpu_core/LLC-load-misses/u" gives "llc_load_misses". */
char *sl_plain_counter_name(const char *name);

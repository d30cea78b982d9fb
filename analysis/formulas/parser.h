/* Reads a formula, and finds its counters. docs/counters.md gives the syntax. */
#pragma once

#include "analysis/formulas/formula.h"
#include "analysis/formulas/vocabulary.h"

typedef struct {
  const SlVocabulary *vocabulary;
  gboolean takes_levels; /* Otherwise a level counts as missing: events that only grow are meant. */
  GPtrArray *missing;    /* Gets the names of the counters that are lacking, once each. May be NULL. */
} SlFormulaSetting;

/* Fails with SL_ERROR_NOT_MEASURABLE where counters are lacking, and otherwise with SL_ERROR_USAGE. */
SlFormula *sl_formula_parse(const char *text, const SlFormulaSetting *setting, GError **error);

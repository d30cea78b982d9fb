/* A formula over the counters of a trace. Its value for any stretch of time is the formula of the counters'
 * sums there, so a ratio is never a mean of ratios. Immutable once it is parsed. */
#pragma once

#include "store/trace/definitions.h"

enum { SL_FORMULA_MOST_COUNTERS = 32, SL_FORMULA_MOST_TERMS = 8 };

typedef enum {
  SL_NODE_NUMBER,
  SL_NODE_GROWTH, /* A counter that grows. */
  SL_NODE_LEVEL,
  SL_NODE_SECONDS,
  SL_NODE_ADD,
  SL_NODE_SUBTRACT,
  SL_NODE_MULTIPLY,
  SL_NODE_DIVIDE,
  SL_NODE_MIN,
  SL_NODE_MAX,
} SlNodeKind;

typedef struct {
  SlNodeKind kind;
  guint32 left,
      right; /* Earlier nodes. Of a counter, `left` is its id and `right` its place in `counters`. */
  double number;
  int degree;   /* How it grows with the length of the stretch: 0 for a ratio or a level, 1 for a count. */
  guint32 term; /* Its place in SlFormulaSums, or SL_NONE. */
} SlFormulaNode;

typedef struct {
  GArray *nodes;    /* SlFormulaNode; the last is the whole. */
  GArray *counters; /* guint32: the recorded counters that it reads. */
  int degree;
  gboolean needs_time; /* It has seconds or a level in it. */
  guint n_terms;       /* May be too many for SlFormulaSums. */
  struct {
    guint32 node;
    gboolean is_level;
  } terms[SL_FORMULA_MOST_TERMS];
} SlFormula;

/* Copies what `root` reaches of `nodes`. */
SlFormula *sl_formula_new(const GArray *nodes, guint32 root);
void sl_formula_free(SlFormula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlFormula, sl_formula_free)

static inline guint32 sl_formula_counter(const SlFormula *formula, guint index) {
  return g_array_index(formula->counters, guint32, index);
}

/* `values` has a growth or a mean level for each of its counters. NaN after a division by zero. */
double sl_formula_evaluate(const SlFormula *formula, const double *values, double seconds);
/* With the recorded names of `counters` (SlCounter), so that it parses to the same again. */
char *sl_formula_write(const SlFormula *formula, const GArray *counters);
/* In quotes where it needs them. */
char *sl_formula_spell_name(const char *name);

/* What a formula needs to know of a stretch of time. Those of several stretches or threads add up. A term is
 * a weighted sum of counters, so that few serve a long formula. */
typedef struct {
  double ticks;
  double terms[SL_FORMULA_MOST_TERMS];
} SlFormulaSums;

SlFormulaSums sl_formula_sums(const SlFormula *formula, const double *values, double ticks);
/* `seconds` is the length of `sums->ticks`. */
double sl_formula_of_sums(const SlFormula *formula, const SlFormulaSums *sums, double seconds);

static inline void sl_formula_sums_add(SlFormulaSums *sums, const SlFormulaSums *more, double share) {
  sums->ticks += share * more->ticks;
  for (guint i = 0; i < SL_FORMULA_MOST_TERMS; i++)
    sums->terms[i] += share * more->terms[i];
}

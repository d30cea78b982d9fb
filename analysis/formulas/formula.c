#include "analysis/formulas/formula.h"

#include <math.h>

static const SlFormulaNode *node_at(const GArray *nodes, guint32 index) {
  return &g_array_index(nodes, SlFormulaNode, index);
}

static guint32 place_counter(SlFormula *formula, guint32 counter) {
  for (guint i = 0; i < formula->counters->len; i++)
    if (sl_formula_counter(formula, i) == counter)
      return i;
  return g_array_append_val(formula->counters, counter)->len - 1;
}

static guint32 copy_nodes(SlFormula *formula, const GArray *nodes, guint32 index) {
  SlFormulaNode node = *node_at(nodes, index);
  node.term = SL_NONE;
  if (node.kind >= SL_NODE_ADD) {
    node.left = copy_nodes(formula, nodes, node.left);
    node.right = copy_nodes(formula, nodes, node.right);
  } else if (node.kind == SL_NODE_GROWTH || node.kind == SL_NODE_LEVEL) {
    node.right = place_counter(formula, node.left);
  }
  formula->needs_time |= node.kind == SL_NODE_LEVEL || node.kind == SL_NODE_SECONDS;
  return g_array_append_val(formula->nodes, node)->len - 1;
}

typedef enum { CONSTANT, SUM_OF_GROWTHS, SUM_OF_LEVELS, OTHER } Shape;

static Shape combine_shapes(SlNodeKind kind, Shape left, Shape right) {
  if (left == CONSTANT && right == CONSTANT)
    return CONSTANT;
  if (kind == SL_NODE_MIN || kind == SL_NODE_MAX)
    return OTHER;
  if (right == CONSTANT || (left == CONSTANT && kind != SL_NODE_DIVIDE))
    return MAX(left, right);
  return left == right && (kind == SL_NODE_ADD || kind == SL_NODE_SUBTRACT) ? left : OTHER;
}

static void mark_term(SlFormula *formula, guint32 index, Shape shape) {
  if (shape == CONSTANT || shape == OTHER || formula->n_terms++ >= SL_FORMULA_MOST_TERMS)
    return;
  g_array_index(formula->nodes, SlFormulaNode, index).term = formula->n_terms - 1;
  formula->terms[formula->n_terms - 1].node = index;
  formula->terms[formula->n_terms - 1].is_level = shape == SUM_OF_LEVELS;
}

/* The terms are the largest parts that are linear in counters. */
static Shape find_terms(SlFormula *formula, guint32 index) {
  static const Shape leaves[] = {CONSTANT, SUM_OF_GROWTHS, SUM_OF_LEVELS, OTHER};
  const SlFormulaNode *node = node_at(formula->nodes, index);
  if (node->kind < SL_NODE_ADD)
    return leaves[node->kind];
  Shape left = find_terms(formula, node->left), right = find_terms(formula, node->right);
  Shape shape = combine_shapes(node->kind, left, right);
  if (shape == OTHER) {
    mark_term(formula, node->left, left);
    mark_term(formula, node->right, right);
  }
  return shape;
}

SlFormula *sl_formula_new(const GArray *nodes, guint32 root) {
  SlFormula *formula = g_new(SlFormula, 1);
  *formula = (SlFormula){g_array_new(FALSE, FALSE, sizeof(SlFormulaNode)),
                         g_array_new(FALSE, FALSE, sizeof(guint32)), node_at(nodes, root)->degree};
  guint32 last = copy_nodes(formula, nodes, root);
  mark_term(formula, last, find_terms(formula, last));
  return formula;
}

void sl_formula_free(SlFormula *formula) {
  if (!formula)
    return;
  g_array_unref(formula->nodes);
  g_array_unref(formula->counters);
  g_free(formula);
}

/* Has either the counters' values or the terms'. */
typedef struct {
  const GArray *nodes;
  const double *counters, *terms;
  double seconds;
} Inputs;

static double value_of(const Inputs *inputs, guint32 index) {
  const SlFormulaNode *node = node_at(inputs->nodes, index);
  if (inputs->terms && node->term != SL_NONE)
    return inputs->terms[node->term];
  if (node->kind == SL_NODE_NUMBER || node->kind == SL_NODE_SECONDS)
    return node->kind == SL_NODE_NUMBER ? node->number : inputs->seconds;
  if (node->kind < SL_NODE_ADD)
    return inputs->counters ? inputs->counters[node->right] : NAN;
  double left = value_of(inputs, node->left), right = value_of(inputs, node->right);
  switch (node->kind) {
  case SL_NODE_ADD:
    return left + right;
  case SL_NODE_SUBTRACT:
    return left - right;
  case SL_NODE_MULTIPLY:
    return left * right;
  case SL_NODE_DIVIDE:
    return right != 0 ? left / right : NAN;
  default:
    return isunordered(left, right) ? NAN : node->kind == SL_NODE_MIN ? MIN(left, right) : MAX(left, right);
  }
}

static double value_of_whole(const Inputs *inputs) {
  double value = value_of(inputs, inputs->nodes->len - 1);
  return isfinite(value) ? value : NAN;
}

double sl_formula_evaluate(const SlFormula *formula, const double *values, double seconds) {
  return value_of_whole(&(Inputs){formula->nodes, values, NULL, seconds});
}

SlFormulaSums sl_formula_sums(const SlFormula *formula, const double *values, double ticks) {
  SlFormulaSums sums = {ticks};
  for (guint i = 0; i < formula->n_terms; i++)
    sums.terms[i] = value_of(&(Inputs){formula->nodes, values}, formula->terms[i].node) *
                    (formula->terms[i].is_level ? ticks : 1);
  return sums;
}

double sl_formula_of_sums(const SlFormula *formula, const SlFormulaSums *sums, double seconds) {
  double terms[SL_FORMULA_MOST_TERMS];
  for (guint i = 0; i < formula->n_terms; i++)
    terms[i] = formula->terms[i].is_level ? sums->terms[i] / sums->ticks : sums->terms[i];
  return value_of_whole(&(Inputs){formula->nodes, NULL, terms, seconds});
}

char *sl_formula_spell_name(const char *name) {
  gboolean is_plain = g_ascii_isalpha(*name) && !g_str_equal(name, "seconds");
  for (const char *at = name; *at; at++)
    is_plain &= g_ascii_isalnum(*at) || strchr("_.:", *at);
  g_autoptr(GString) escaped = g_string_new(name);
  g_string_replace(escaped, "\"", "\"\"", 0);
  return g_strdup_printf(is_plain ? "%s" : "\"%s\"", escaped->str);
}

static void write_number(GString *text, double number) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, "%.15g", number);
  g_string_append(
      text, g_ascii_strtod(digits, NULL) == number ? digits : g_ascii_dtostr(digits, sizeof digits, number));
}

/* What binds less tightly than `least` gets brackets. */
static void write_node(GString *text, const SlFormula *formula, const GArray *counters, guint32 index,
                       int least) {
  static const struct {
    const char *opening, *sign;
    int binding;
  } operators[] = {{"(", " + ", 1}, {"(", " - ", 1},    {"(", " * ", 2},
                   {"(", " / ", 2}, {"min(", ", ", -1}, {"max(", ", ", -1}};
  const SlFormulaNode *node = node_at(formula->nodes, index);
  if (node->kind == SL_NODE_NUMBER) {
    write_number(text, node->number);
  } else if (node->kind == SL_NODE_SECONDS) {
    g_string_append(text, "seconds");
  } else if (node->kind < SL_NODE_ADD) {
    g_autofree char *name = sl_formula_spell_name(g_array_index(counters, SlCounter, node->left).name);
    g_string_append(text, name);
  } else {
    int binding = operators[node->kind - SL_NODE_ADD].binding;
    g_string_append(text, binding < least ? operators[node->kind - SL_NODE_ADD].opening : "");
    write_node(text, formula, counters, node->left, MAX(binding, 0));
    g_string_append(text, operators[node->kind - SL_NODE_ADD].sign);
    write_node(text, formula, counters, node->right, binding + 1);
    g_string_append(text, binding < least ? ")" : "");
  }
}

char *sl_formula_write(const SlFormula *formula, const GArray *counters) {
  GString *text = g_string_new(NULL);
  write_node(text, formula, counters, formula->nodes->len - 1, 0);
  return g_string_free(text, FALSE);
}

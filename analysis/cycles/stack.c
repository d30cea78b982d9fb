#include "analysis/cycles/stack.h"

#include "analysis/counters/derived.h"
#include "core/i18n.h"
#include "core/statistics.h"

#include <math.h>

/* Events are counted a little apart, so parts seldom add up exactly. */
static const double tolerance = 0.02;

static const SlModelPart *model_part(const SlCpiStack *stack, guint index) {
  return &g_array_index(stack->fit->model.parts, SlModelPart, index);
}

/* Adds the parts below the model's part `above`, which is the stack's `parent`. `formulas` gets one for each.
 * FALSE if none of them is measured. */
static gboolean add_parts(SlCpiStack *stack, GPtrArray *formulas, guint32 above, guint32 parent) {
  gboolean has_measured = FALSE;
  guint depth = parent == SL_NONE ? 0 : sl_stack_part(stack, parent)->depth + 1;
  for (guint i = 0; i < stack->fit->model.parts->len; i++) {
    const SlModelPart *own = model_part(stack, i);
    if (own->parent != above)
      continue;
    guint32 index = stack->parts->len;
    g_array_append_vals(stack->parts,
                        &(SlStackPart){g_strdup(own->name), own->title, own->kind, parent, FALSE, depth}, 1);
    g_ptr_array_add(formulas, stack->fit->shares->pdata[i]);
    gboolean is_split = add_parts(stack, formulas, i, index);
    has_measured |= is_split || formulas->pdata[index];
  }
  if (!has_measured)
    return FALSE;
  SlStackPart rest = {parent == SL_NONE ? g_strdup("unexplained")
                                        : g_strconcat(model_part(stack, above)->name, "_unexplained", NULL),
                      parent == SL_NONE ? _("Not explained") : _("Not explained further"),
                      NULL,
                      parent,
                      TRUE,
                      depth};
  g_array_append_val(stack->parts, rest);
  g_ptr_array_add(formulas, NULL);
  return TRUE;
}

/* NaN if none is measured. */
static double sum_below(const SlCpiStack *stack, const double *shares, guint32 parent) {
  double sum = NAN;
  for (guint i = parent + 1; i < stack->parts->len; i++)
    if (sl_stack_part(stack, i)->parent == parent && !isnan(shares[i]))
      sum = fmax(sum, 0) + shares[i];
  return sum;
}

/* Makes the parts below `parent` add up to `whole`. TRUE if they claimed clearly more. */
static gboolean fit_below(const SlCpiStack *stack, double *shares, guint32 parent, double whole) {
  double sum = fmax(sum_below(stack, shares, parent), 0);
  gboolean is_overfull = sum > whole + tolerance;
  for (guint i = parent + 1; i < stack->parts->len; i++) {
    if (sl_stack_part(stack, i)->parent != parent)
      continue;
    if (sl_stack_part(stack, i)->is_rest)
      shares[i] = whole - sum < 1e-9 ? 0 : whole - sum;
    else if (sum > whole)
      shares[i] *= whole / sum;
    is_overfull |= fit_below(stack, shares, i, shares[i]);
  }
  return is_overfull;
}

static void fill_row(SlCpiStack *stack, const SlTrace *trace, const GPtrArray *formulas, guint row) {
  double *shares = stack->shares + (gsize)row * stack->parts->len;
  for (guint i = stack->parts->len; i-- > 0;) {
    double share = sl_count_row_evaluate(stack->rows, row, trace, formulas->pdata[i]);
    shares[i] = isnan(share) ? sum_below(stack, shares, i) : MAX(share, 0);
  }
  stack->n_overfull += fit_below(stack, shares, SL_NONE, 1);
}

static void clear_part(gpointer part) {
  g_free(((SlStackPart *)part)->name);
}

SlCpiStack *sl_cpi_stack_new(const SlTrace *trace, const SlFilter *filter, SlSplitKind kind,
                             const SlOptions *options, SlJob *job, GError **error) {
  const char *path = sl_options_get(options, "model-file"), *name = sl_options_get(options, "model");
  g_autoptr(SlCpiStack) stack = g_new(SlCpiStack, 1);
  *stack = (SlCpiStack){sl_model_fits_new(trace, path, error), NULL,
                        g_array_new(FALSE, FALSE, sizeof(SlStackPart))};
  g_array_set_clear_func(stack->parts, clear_part);
  if (stack->fits)
    stack->fit = sl_model_fits_choose(stack->fits, path || g_strcmp0(name, "auto") == 0 ? NULL : name, error);
  SlSplit split;
  if (!stack->fit || !sl_split_init(&split, kind, trace, options, job, error))
    return NULL;
  g_autoptr(GPtrArray) formulas = g_ptr_array_new();
  add_parts(stack, formulas, SL_NONE, SL_NONE);
  g_autoptr(SlFormula) instructions =
      sl_formula_parse("instructions", &(SlFormulaSetting){sl_trace_vocabulary(trace)}, NULL);
  g_ptr_array_add(formulas, instructions);
  if (!(stack->rows = sl_count_rows_new(trace, filter, &split, formulas, job, error)))
    return NULL;
  guint n_rows = stack->rows->rows->len;
  stack->instructions = g_new(double, n_rows);
  stack->shares = g_new(double, (gsize)n_rows * stack->parts->len);
  for (guint row = 0; row < n_rows; row++) {
    stack->instructions[row] = sl_count_row_evaluate(stack->rows, row, trace, instructions);
    fill_row(stack, trace, formulas, row);
  }
  return g_steal_pointer(&stack);
}

SlStackAmount sl_stack_amount(const SlCpiStack *stack, const SlTrace *trace, guint row, guint32 part) {
  const SlCountRow *counts = sl_count_row(stack->rows, row);
  double share = part == SL_NONE ? 1 : sl_stack_share(stack, row, part), cycles = share * counts->cycles;
  return (SlStackAmount){share, cycles, sl_ratio(cycles, stack->instructions[row]),
                         share * counts->ticks * sl_trace_seconds(trace, 1)};
}

void sl_cpi_stack_free(SlCpiStack *stack) {
  g_clear_pointer(&stack->fits, sl_model_fits_free);
  g_clear_pointer(&stack->rows, sl_count_rows_free);
  g_array_unref(stack->parts);
  g_free(stack->instructions);
  g_free(stack->shares);
  g_free(stack);
}

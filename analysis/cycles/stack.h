/* The cycles of each region, burst cluster or iteration, split by cause. */
#pragma once

#include "analysis/cycles/count-rows.h"
#include "analysis/cycles/model.h"

/* A part of the model, or the rest: what the measured parts leave of their parent, or of all cycles. */
typedef struct {
  char *name;
  const char *title, *kind;
  guint32 parent; /* SL_NONE at the top. */
  gboolean is_rest;
  guint depth; /* 0 at the top. */
} SlStackPart;

typedef struct {
  SlModelFits *fits;
  const SlModelFit *fit;
  GArray *parts; /* SlStackPart, each followed by those below it. */
  SlCountRows *rows;
  double *instructions; /* For each row; NaN without them. */
  double *shares;       /* Of the row's cycles, for each row and part. NaN where it is not measured. */
  guint n_overfull;     /* Rows in which parts claimed more than their whole, and were scaled to fit. */
} SlCpiStack;

/* Reads the options "model" and "model-file", and those of the split. For workers. */
SlCpiStack *sl_cpi_stack_new(const SlTrace *trace, const SlFilter *filter, SlSplitKind kind,
                             const SlOptions *options, SlJob *job, GError **error);
void sl_cpi_stack_free(SlCpiStack *stack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlCpiStack, sl_cpi_stack_free)

static inline const SlStackPart *sl_stack_part(const SlCpiStack *stack, guint part) {
  return &g_array_index(stack->parts, SlStackPart, part);
}

/* What a part, or with SL_NONE the whole row, amounts to. Each is NaN where it is not measured. */
typedef struct {
  double share, cycles, cpi;
  double seconds; /* At an even clock rate. */
} SlStackAmount;

SlStackAmount sl_stack_amount(const SlCpiStack *stack, const SlTrace *trace, guint row, guint32 part);

static inline double sl_stack_share(const SlCpiStack *stack, guint row, guint part) {
  return stack->shares[(gsize)row * stack->parts->len + part];
}

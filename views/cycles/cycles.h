/* What the views of the CPI stack and the roofline share. */
#pragma once

#include "analysis/cycles/stack.h"
#include "views/scene/scene.h"
#include "views/view.h"

/* Indexed by SlSplitKind. */
#define SL_SPLIT_CHOICES                                              \
  {"region", N_("By region")}, {"cluster", N_("By burst cluster")}, { \
    "iteration", N_("By iteration")                                   \
  }

/* A new array of the rows' indices: iterations in their order, anything else with the most cycles first. */
guint *sl_count_rows_order(const SlCountRows *rows);
char *sl_count_row_name(const SlCountRows *rows, const SlTrace *trace, guint index);
/* Says so where counters had to be filled in. */
void sl_note_estimates(SlTable *table, const SlCountRows *rows);

extern const SlChoice sl_cpi_measures[];
void sl_cpi_stack_figure(const SlCpiStack *stack, const SlRequest *request, SlScene *scene);

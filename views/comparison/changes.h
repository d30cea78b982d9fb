/* The tables and figures of `compare`. */
#pragma once

#include "analysis/comparison/comparison.h"
#include "views/charts/frame.h"
#include "views/comparison/runs.h"

/* What sl_compare_runs() has found. */
typedef struct {
  const SlRun *runs;
  SlComparisonKey key;
  const SlChangeBetweenRuns *all;
  guint count;
} SlChanges;

SlTable *sl_changes_table(const SlChanges *changes);
void sl_changes_draw_bars(const SlChanges *changes, SlScene *scene);
/* Of SL_COMPARE_TREE. It zooms to the request's focus. */
void sl_changes_draw_flame(const SlChanges *changes, const SlRequest *request, SlScene *scene);

/* The name of its innermost call. */
char *sl_change_region_name(const SlChanges *changes, const SlChangeBetweenRuns *change);
SlPlace sl_change_place(const SlChanges *changes, const SlChangeBetweenRuns *change);

/* The lengths of start-up, loop, shutdown and a mean iteration. */
SlTable *sl_phases_table(const SlRequest *request, const SlRun runs[2], GError **error);

/* The columns a_s, b_s, difference_s and change, and their cells. */
void sl_table_add_change_columns(SlTable *table);
void sl_table_put_change(SlTable *table, const double seconds[2]);

/* The rows of a table as a list shows them: sorted, filtered, and each before those below it in a tree.
 * Made in a worker thread, and immutable from then on. */
#pragma once

#include "table/table.h"

typedef struct {
  guint32 row; /* In the table. */
  guint32 depth;
  guint32 n_below; /* How many of the entries that follow lie below this one. */
  guint32 key;     /* Tells the same row in the table of another selection. */
  gboolean is_hot; /* On the path through the heaviest row of each level. */
} SlOrderedRow;

typedef struct {
  SlTable *table;
  guint n_rows;
  SlOrderedRow *rows;
  gboolean is_tree, is_filtered;
  guint bar_column; /* The amount that the rows are ordered by, or SL_NONE. */
  double bar_maximum;
} SlRowOrder;

typedef struct {
  guint column; /* SL_NONE keeps the table's own order. */
  gboolean is_descending;
  const char *text; /* Keeps the rows with a name that holds it, and those above them. May be NULL. */
} SlRowQuery;

/* NULL if the job was cancelled. */
SlRowOrder *sl_row_order_new(const SlTable *table, const SlRowQuery *query, SlJob *job, GError **error);
void sl_row_order_free(SlRowOrder *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlRowOrder, sl_row_order_free)

/* The uppermost row about the place's call path or, failing that, its region. In a list of variables,
 * the one about its variable. NULL if there is none. */
const SlOrderedRow *sl_row_order_find(const SlRowOrder *order, const SlPlace *place);
/* The length of a row's bar, from 0 to 1. */
double sl_row_order_bar(const SlRowOrder *order, guint row);
/* TRUE for the columns of which the largest value matters most. */
gboolean sl_column_holds_amounts(SlColumnKind kind);

/* How a table is held, for the files that fill and sort it. */
#pragma once

#include "table/table.h"

typedef struct {
  SlPlace place;
  guint parent;
  gboolean starts_folded;
} Row;

struct SlTable {
  SlTrace *trace;
  GArray *columns; /* SlColumn */
  GArray *rows;    /* Row */
  GArray *cells;   /* SlCell, row by row. */
  GPtrArray *notes;
  GStringChunk *text;
  guint next_cell;
  guint sorted_by;
  gboolean is_descending, is_tree;
};

static inline Row *row_at(const SlTable *table, guint row) {
  return &g_array_index(table->rows, Row, row);
}

static inline SlCell *cells_of(const SlTable *table, guint row) {
  return &g_array_index(table->cells, SlCell, (gsize)row * table->columns->len);
}

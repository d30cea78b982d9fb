/* Cells in full precision, for the CSV and JSON writers. */
#pragma once

#include "table/table.h"

/* Digits that read back as the same double. */
void sl_append_exact_real(GString *text, double value);
/* A cell that is not empty. A path is written with all its names. */
void sl_append_exact_cell(GString *text, const SlTable *table, guint row, guint column);

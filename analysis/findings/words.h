/* The words of rules and of their evidence, filled in from a query's row. */
#pragma once

#include "table/table.h"

typedef struct {
  const SlTable *rows;
  guint row;
  double share;        /* What {share} stands for. */
  GHashTable *phrases; /* From the value of a column named *_phrase to the words that it stands for. */
} SlWordSource;

/* Leaves {gain} and {change} as they are. Fails with SL_ERROR_USAGE where a name stands for nothing. */
char *sl_words_fill_in(const char *wording, const SlWordSource *source, GError **error);
/* NaN where there is no such number. */
double sl_number_in_row(const SlTable *rows, guint row, const char *name);

/* The header row of a table, and its names compared as people vary them. */
#pragma once

#include "store/trace/ticks.h"

typedef struct {
  char *title; /* As written. */
  char *key;   /* Lower-case letters and digits, without the unit: "Start_Time (ns)" has "starttime". */
  char *unit;  /* From "(ns)", "[us]", "_ms" or "BeginNs". "" where there is none. */
} SlCsvColumn;

void sl_csv_column_init(SlCsvColumn *column, const char *title);
void sl_csv_column_clear(gpointer column);

/* The keys and units of an array of SlCsvColumn in one string, equal for tables of one layout. */
char *sl_csv_columns_signature(const GArray *columns);

/* TRUE if `key` is one of `keys`, which are joined by "|". */
gboolean sl_csv_key_is(const char *key, const char *keys);
/* In an array of SlCsvColumn, the first with the earliest of `keys`, joined by "|". Otherwise SL_NONE. */
guint sl_csv_columns_find(const GArray *columns, const char *keys);

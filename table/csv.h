/* A table as CSV (RFC 4180, with LF line ends): every row, in full precision, the same in every locale.
 * Control characters other than tab and line feed are replaced, as by sl_format_name().
 * A name that a spreadsheet would run as a formula gets an apostrophe in front. */
#pragma once

#include "table/table.h"

char *sl_table_to_csv(const SlTable *table);
/* One cell of text, quoted where it has to be. */
void sl_csv_append_name(GString *csv, const char *name);

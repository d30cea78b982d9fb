/* The one reader of tables, as programs write them and as people save them: plain or gzip, with commas,
 * semicolons, tabs or bars, title lines above the header, empty rows and decimal commas.
 *
 *   while (sl_csv_next(csv))
 *     if (sl_csv_integer(csv, column, &value))
 *       ...
 *   return sl_csv_finish(csv, error);
 */
#pragma once

#include "importers/text/csv-header.h"
#include "importers/text/lines.h"

typedef struct SlCsv SlCsv;

/* TRUE for a column key that the caller understands. It tells the header from the title lines. */
typedef gboolean (*SlCsvKnows)(const char *key);

/* Reads up to the header. `import` may be NULL, as for sl_input_open(). The caller counts the events. */
SlCsv *sl_csv_open(const char *path, SlCsvKnows knows, SlImport *import, GError **error);
void sl_csv_free(SlCsv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlCsv, sl_csv_free)

/* Of SlCsvColumn. */
const GArray *sl_csv_columns(const SlCsv *csv);
/* See sl_csv_columns_find(). */
guint sl_csv_find(const SlCsv *csv, const char *keys);
/* For the file's name, and to fail. */
SlLines *sl_csv_lines(const SlCsv *csv);
/* The choice "point" or "comma" overrides what the first rows suggest; "auto" and NULL do not. */
void sl_csv_choose_decimal_mark(SlCsv *csv, const char *choice);
/* As sl_parse_scaled() takes it. */
char sl_csv_decimal_mark(const SlCsv *csv);

/* From now on, sl_csv_next() also stops at another header, which then gives the columns. */
void sl_csv_expect_further_tables(SlCsv *csv);
gboolean sl_csv_is_at_header(const SlCsv *csv);

/* Moves to the next row, past empty rows, comments and repeats of the header. A row with too many cells or
 * an open quote is rejected. FALSE at the end and on failure; sl_csv_finish() tells which. */
gboolean sl_csv_next(SlCsv *csv);
gboolean sl_csv_finish(SlCsv *csv, GError **error);

/* Trimmed, and "" for SL_NONE or beyond the row's end. Valid until the next row. Not always valid UTF-8. */
const char *sl_csv_text(const SlCsv *csv, guint column);

/* These four reject the row and return FALSE where the cell is no such value. An ambiguous number ends the
 * reading with SL_ERROR_NEEDS_MAPPING. */
gboolean sl_csv_integer(SlCsv *csv, guint column, gint64 *value);
/* In bytes, rounded: a number of `factor` bytes, or a number with its own unit. */
gboolean sl_csv_scaled(SlCsv *csv, guint column, gint64 factor, gint64 *value);
gboolean sl_csv_real(SlCsv *csv, guint column, double *value);
/* In nanoseconds: a number of `unit` nanoseconds, a number with its own unit, or a date and time. A bare
 * number where `unit` is 0 ends the reading with SL_ERROR_NEEDS_MAPPING. Rounding is counted as a problem. */
gboolean sl_csv_time(SlCsv *csv, guint column, gint64 unit, SlTicks *time);

/* Rejects a spreadsheet's row of totals. Functions and variables are called "total" too, so the label is not
 * enough: `amount`, which the caller takes from each row, must also be the sum of those above. */
gboolean sl_csv_is_no_total(SlCsv *csv, guint64 amount);

/* Counts the row as bad, with its line number and a translated cause. Returns FALSE. */
gboolean sl_csv_reject(SlCsv *csv, const char *cause);
/* The same, for a cell that cannot be understood. */
gboolean sl_csv_reject_cell(SlCsv *csv, guint column);

/* The columns and cells that the memory tables have in common. An empty cell or "??" is unknown. */
#pragma once

#include "importers/memory/recording.h"

#define SL_VARIABLE_KEYS "variable|var|array|object|symbol"
#define SL_OBJECT_KEYS SL_VARIABLE_KEYS "|name"
#define SL_ADDRESS_KEYS "address|addr"
#define SL_BYTES_KEYS "bytes|size"
#define SL_TIME_KEYS "time|timestamp"
#define SL_LATENCY_KEYS "latency|latencycycles|weight"
#define SL_FILE_KEYS "source|file"
#define SL_OPERATION_KEYS "operation|op"

/* What is inline here is so that the many columns which a table lacks cost nothing. */
static inline gboolean sl_cell_is_unknown(const SlCsv *csv, guint column) {
  const char *text = column == SL_NONE ? "" : sl_csv_text(csv, column);
  return !text[0] || (text[0] == '?' && text[1] == '?' && !text[2]);
}

/* A string id, or SL_NONE. */
static inline guint32 sl_cell_string(SlRecording *recording, const SlCsv *csv, guint column) {
  return sl_cell_is_unknown(csv, column)
             ? SL_NONE
             : sl_definitions_add_string(recording->definitions, sl_csv_text(csv, column));
}

/* Decimal, or hexadecimal behind "0x". */
gboolean sl_parse_address(const char *text, guint base, guint64 *value);

/* These reject the row and return FALSE where the cell is no such value. */

/* `base` is 16 where hexadecimal numbers have no prefix, otherwise 10. Leaves `value` alone if unknown. */
static inline gboolean sl_cell_address(SlCsv *csv, guint column, guint base, guint64 *value) {
  return sl_cell_is_unknown(csv, column) || sl_parse_address(sl_csv_text(csv, column), base, value) ||
         sl_csv_reject_cell(csv, column);
}

gboolean sl_cell_known_number(SlCsv *csv, guint column, guint32 *value);

/* SL_NONE if unknown, as -1 is. */
static inline gboolean sl_cell_number(SlCsv *csv, guint column, guint32 *value) {
  *value = SL_NONE;
  return sl_cell_is_unknown(csv, column) || sl_cell_known_number(csv, column, value);
}

/* In bytes, where the title has a unit such as "(KiB)". */
gboolean sl_cell_size(SlCsv *csv, guint column, guint64 *value);
gboolean sl_cell_require(SlCsv *csv, guint column);

/* For a table that lacks the column `title`: reports the columns whose key matches the regular expression
 * `stems`, since they were probably meant to be it. */
void sl_report_lookalike(SlRecording *recording, const SlCsv *csv, const char *stems, const char *title);

typedef struct {
  guint column;
  gint64 unit; /* In nanoseconds; 1 where it is unknown. */
} SlTimeColumn;

/* The unit is the header's, else the user's, else `usual_unit`, which may be 0. */
SlTimeColumn sl_time_column(SlRecording *recording, SlCsv *csv, const char *keys, gint64 usual_unit);
/* SL_NO_TIME if unknown. */
gboolean sl_cell_time(SlCsv *csv, SlTimeColumn time, SlTicks *value);

typedef struct {
  guint column;
  gboolean is_rank;
  guint host; /* SL_NONE beside a rank, which counts across hosts. */
} SlProcessColumn;

SlProcessColumn sl_process_column(SlRecording *recording, const SlCsv *csv);
/* Without such a column, the first process. */
gboolean sl_cell_process(SlRecording *recording, SlCsv *csv, SlProcessColumn process, SlProcessId *id);

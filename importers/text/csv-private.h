/* What the parts of the CSV reader share. */
#pragma once

#include "importers/text/csv-reader.h"

#include <csv.h>

enum { SL_CSV_MOST_COLUMNS = 4096 };

struct SlCsv {
  SlLines *lines;
  SlImport *import;
  struct csv_parser parser;
  SlCsvKnows knows;
  GArray *columns;
  gboolean expects_further_tables, is_at_header;
  char decimal_mark;
  guint64 n_rounded;
  guint64 n_summed, sum; /* See sl_csv_is_no_total(). */

  /* The present row. */
  guint64 line_number;
  char *text; /* Its cells, each ended by a NUL. */
  gsize text_length, text_capacity;
  gsize cells[SL_CSV_MOST_COLUMNS];
  guint n_cells;
  guint width; /* Up to the last cell that is not empty. */
  gboolean is_complete;
};

/* Makes one line the present row. FALSE where a quote stays open. */
gboolean sl_csv_split(SlCsv *csv, const SlTextLine *line);
/* Picks the delimiter and the decimal mark, and reads up to the header. */
gboolean sl_csv_read_header(SlCsv *csv, GError **error);
/* Makes the present row the header, if it can be nothing else. */
gboolean sl_csv_take_further_header(SlCsv *csv);

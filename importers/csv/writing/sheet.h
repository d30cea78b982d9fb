/* The rows of a Slackline CSV, as they are written. */
#pragma once

#include "importers/csv/row-types.h"
#include "importers/csv/writing/writer.h"

typedef enum {
  SL_CELL_TYPE,
  SL_CELL_PROCESS,
  SL_CELL_THREAD,
  SL_CELL_TIME,
  SL_CELL_NAME,
  SL_CELL_DURATION,
  SL_CELL_PEER,
  SL_CELL_TAG,
  SL_CELL_COMMUNICATOR,
  SL_CELL_BYTES,
  SL_CELL_BYTES_RECEIVED,
  SL_CELL_ID,
  SL_CELL_VALUE,
  SL_CELL_ATTRIBUTES,
  SL_N_CELLS
} SlSheetCell;

typedef struct {
  const SlTrace *trace;
  SlTextSink sink;
  gpointer data;
  SlJob *job;
  SlProblems *left_out;
  GError *error; /* The first. From then on, rows go nowhere. */
  GString *text;
  GHashTable *regions;     /* The one that each name stands for, as the rows so far have defined it. */
  guint32 process, thread; /* Of the rows to come; SL_NONE leaves the cell empty. */
  SlSheetCell cell;
} SlSheet;

void sl_sheet_add_header(SlSheet *sheet, const char *time_unit);
void sl_sheet_flush(SlSheet *sheet);

/* `time` may be SL_NO_TIME. A row's further cells are put from left to right. */
void sl_sheet_begin_row(SlSheet *sheet, const char *type, SlTicks time);
void sl_sheet_put_number(SlSheet *sheet, SlSheetCell cell, guint64 number);
void sl_sheet_put_time(SlSheet *sheet, SlSheetCell cell, SlTicks time);
void sl_sheet_put_real(SlSheet *sheet, SlSheetCell cell, double number);
void sl_sheet_put_text(SlSheet *sheet, SlSheetCell cell, const char *text);
/* Keys and values in turn, up to a NULL key. Those with a NULL value are left out. */
void sl_sheet_put_attributes(SlSheet *sheet, const char *const *pairs);
void sl_sheet_end_row(SlSheet *sheet);

/* Begins a row with the region's name, after a row that defines it where that is needed. */
void sl_sheet_begin_region_row(SlSheet *sheet, SlCsvRowKind kind, SlTicks time, guint32 region);

static inline const char *sl_plain_row_word(SlCsvRowKind kind) {
  return sl_row_type_word(kind, 0, 0);
}

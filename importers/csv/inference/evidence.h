/* The rows of a table in brief, with the values of the columns that its mapping does not use. */
#pragma once

#include "importers/csv/inference/inference.h"

typedef enum { SL_CLUE_MOMENT, SL_CLUE_CALL, SL_CLUE_ENTER, SL_CLUE_LEAVE } SlClueKind;
typedef enum { SL_NO_MESSAGE, SL_SENDS, SL_RECEIVES } SlDirection;

typedef struct {
  SlRange extent;
  guint64 place; /* Equal for rows of one thread, as the mapping has it. */
  guint32 row;   /* Its index in a column's `cells`. */
  guint32 name;  /* A hash; 0 for none. */
  guint32 rank;
  guint8 kind, direction;
} SlClue;

typedef struct {
  guint32 number; /* SL_NONE unless it is a count. */
  guint8 direction;
} SlCellValue;

typedef struct {
  guint index;
  const SlCsvColumn *header;
  GArray *cells;  /* For each row, a guint32 index into `values`. */
  GArray *values; /* SlCellValue. The first stands for an empty cell. */
  GHashTable *ids;
  gboolean has_text;
  gboolean is_taken;
} SlUnusedColumn;

typedef struct {
  SlMapping *mapping;
  const SlInquiry *inquiry;
  const SlCsv *csv;
  GArray *clues;      /* SlClue, by start; of calls that start together, the longest first. */
  GPtrArray *columns; /* SlUnusedColumn, without those that hold measurements. */
} SlEvidence;

void sl_evidence_gather(SlEvidence *evidence);
void sl_evidence_clear(SlEvidence *evidence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlEvidence, sl_evidence_clear)

static inline guint32 sl_value_id(const SlUnusedColumn *column, const SlClue *clue) {
  return g_array_index(column->cells, guint32, clue->row);
}

static inline SlCellValue sl_value_of(const SlUnusedColumn *column, const SlClue *clue) {
  return g_array_index(column->values, SlCellValue, sl_value_id(column, clue));
}

/* These tell the user. `field` is the one that the column is taken for, or might be. */
void sl_evidence_take(SlEvidence *evidence, SlUnusedColumn *column, SlField field);
void sl_evidence_doubt(const SlEvidence *evidence, const SlUnusedColumn *column, SlField field);

void sl_infer_places(SlEvidence *evidence);
void sl_infer_peers(SlEvidence *evidence);

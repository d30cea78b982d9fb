/* A result as rows and typed columns. The command line prints it and the window lists it, so both show the
 * same numbers. Filled by its maker, then immutable and shared. */
#pragma once

#include "store/trace/place.h"
#include "store/trace/trace.h"

typedef enum {
  SL_COLUMN_TEXT,
  SL_COLUMN_PATH,     /* An integer: a call path of the table's trace, shown by name. */
  SL_COLUMN_ID,       /* An integer that names something, such as a process. */
  SL_COLUMN_COUNT,    /* An integer. */
  SL_COLUMN_BYTES,    /* An integer. */
  SL_COLUMN_SECONDS,  /* A real. */
  SL_COLUMN_MOMENT,   /* A real: seconds since the first event. People see it to the microsecond. */
  SL_COLUMN_FRACTION, /* A real, shown to people as a percentage. */
  SL_COLUMN_REAL,
} SlColumnKind;

static inline gboolean sl_column_holds_reals(SlColumnKind kind) {
  return kind == SL_COLUMN_SECONDS || kind == SL_COLUMN_MOMENT || kind == SL_COLUMN_FRACTION ||
         kind == SL_COLUMN_REAL;
}

static inline gboolean sl_column_holds_names(SlColumnKind kind) {
  return kind == SL_COLUMN_TEXT || kind == SL_COLUMN_PATH;
}

typedef struct {
  const char *name;  /* Stable, for scripts: "exclusive_s". */
  const char *title; /* Marked with N_(). */
  SlColumnKind kind;
  gboolean is_optional; /* People see it only where a cell of it is filled. */
} SlColumn;

typedef struct {
  gboolean is_empty; /* The trace cannot supply it. */
  union {
    const char *text;
    gint64 integer;
    double real;
  };
} SlCell;

typedef struct SlTable SlTable;

/* `trace` may be NULL where no column holds paths. The columns are copied. */
SlTable *sl_table_new(const SlTrace *trace, const SlColumn *columns, guint n_columns);
SlTable *sl_table_ref(const SlTable *table);
void sl_table_unref(SlTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlTable, sl_table_unref)

/* Before the first row. */
void sl_table_add_column(SlTable *table, const SlColumn *column);
/* Starts a row and returns its index. `place` may be NULL. Each put then fills the row's next cell. */
guint sl_table_add_row(SlTable *table, const SlPlace *place);
/* Makes the table a tree, with the last row below `parent`: an earlier row, or SL_NONE. */
void sl_table_set_parent(SlTable *table, guint parent);
/* NULL is an empty cell. */
void sl_table_put_text(SlTable *table, const char *text);
void sl_table_put_integer(SlTable *table, gint64 value);
/* NaN is an empty cell. */
void sl_table_put_real(SlTable *table, double value);
/* A duration of the table's trace, in seconds. */
void sl_table_put_ticks(SlTable *table, SlTicks duration);
void sl_table_put_empty(SlTable *table);
/* A translated sentence that goes with the result, such as what it leaves out. */
void sl_table_add_note(SlTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Stable. In a tree it orders siblings, and each row is followed by those below it. Names are in natural
 * order, 2 before 10. Empty cells come last. */
void sl_table_sort(SlTable *table, const char *column, gboolean descending);

guint sl_table_n_rows(const SlTable *table);
guint sl_table_n_columns(const SlTable *table);
const SlColumn *sl_table_column(const SlTable *table, guint column);
/* SL_NONE if there is no such column. */
guint sl_table_find_column(const SlTable *table, const char *name);
/* FALSE for an optional column whose cells are all empty. */
gboolean sl_table_shows_column(const SlTable *table, guint column);
SlCell sl_table_cell(const SlTable *table, guint row, guint column);
const SlPlace *sl_table_place(const SlTable *table, guint row);
/* SL_NONE for a row at the top. */
guint sl_table_parent(const SlTable *table, guint row);
gboolean sl_table_is_tree(const SlTable *table);
/* NULL where it was made without one. */
const SlTrace *sl_table_trace(const SlTable *table);
/* The column of the last sort, or SL_NONE. `descending` may be NULL. */
guint sl_table_sorted_by(const SlTable *table, gboolean *descending);
/* A new array of all rows, ordered by `column` (SL_NONE: as they are) with no regard to the tree. */
guint *sl_table_order_rows(const SlTable *table, guint column, gboolean descending);
/* A new array of the index that each row would have after sl_table_sort(). `column` may be SL_NONE. */
guint *sl_table_rank_rows(const SlTable *table, guint column, gboolean descending);
/* NULL-terminated. */
const char *const *sl_table_notes(const SlTable *table);

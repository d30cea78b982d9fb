/* What the parts of the CSV importer share: the tables of one run, and the one that is being read. */
#pragma once

#include "importers/csv/mapping.h"
#include "importers/csv/row-types.h"
#include "importers/gpu/call-arguments.h"
#include "importers/mpi/mpi-calls.h"
#include "store/unordered/unordered.h"

enum { SL_MOST_MEMBERS = 1 << 26 };

extern const SlProblemKind sl_table_without_events;

typedef struct {
  SlUnordered *run;
  const SlOptions *options;
  guint64 most_rows; /* Of each file. */
  SlCommunicators *communicators;
  GHashTable *claims;    /* For each pid, the processes that have had it: see places.c. */
  GHashTable *by_thread; /* The SlDraft that earlier tables have shown for an id. */
  GHashTable *windows;   /* Ids by name, plus one. */
  GArray *mpi_calls;     /* SlMpiCall */
  GArray *launches;      /* SlLaunchCall */
  GArray *allocations;   /* SlGpuAllocation */
  GHashTable
      *works; /* The first SlWorkSource of each kernel's times. NULL where no two tables can have them. */
  GPtrArray *sources;      /* Owns those. */
  gint64 ticks_per_second; /* 0 until a table has shown it. */
  GHashTable *label_rows;  /* For each thread that was defined as a row of labels, that row. */
  guint64 n_device_waits;
  guint64 n_members; /* Of the declared communicators. */
} SlTableSet;

typedef struct {
  const char *path;
  GQuark header;
} SlWorkSource;

/* The columns of GPU profilers that are no fields. */
enum {
  SL_GPU_GRID,
  SL_GPU_BLOCK = SL_GPU_GRID + 3,
  SL_GPU_REGISTERS = SL_GPU_BLOCK + 3,
  SL_GPU_STATIC_MEMORY,
  SL_GPU_DYNAMIC_MEMORY,
  SL_GPU_SOURCE,
  SL_GPU_DESTINATION,
  SL_GPU_CALL_START,
  SL_GPU_CALL_DURATION,
  SL_GPU_CALL_NAME,
  SL_N_GPU_COLUMNS
};

typedef struct SlLaunchers SlLaunchers;
typedef struct SlEventTable SlEventTable;

/* `type` is NULL in a table of plain calls. FALSE ends the reading. */
typedef gboolean (*SlRowViewer)(SlEventTable *table, const SlRowType *type, gpointer data);

struct SlEventTable {
  SlTableSet *set;
  SlCsv *csv;
  SlMapping mapping;
  const char *path;
  GQuark header;      /* Equal for tables of one layout. */
  SlRowViewer viewer; /* Gets the rows in place of the run. Usually NULL. */
  gpointer viewer_data;
  gboolean has_ended;
  gboolean has_escapes;       /* See escapes.h. */
  GHashTable *processes;      /* The claim of each pid. */
  gint64 scales[SL_N_FIELDS]; /* The nanoseconds or bytes in one of a field's units; 0 if unknown. */
  gboolean counts_ticks;
  guint gpu_columns[SL_N_GPU_COLUMNS];
  gint64 gpu_scales[SL_N_GPU_COLUMNS];
  SlWorkSource *source;
  gboolean follows_several_processes; /* The table named most like it has several. */
  SlLaunchers *launchers;             /* Usually NULL. */
  SlDraft *home;                      /* Of rows that name no process. */
  SlDraft *only_process;              /* NULL unless all rows so far have had the same. */
  gboolean has_several_processes;
  guint64 n_ranked, n_unranked, first_unranked_line; /* Where there is a column of processes. */
  gboolean is_skipped;                               /* A further table in the file, which holds no events. */
  GString *name;
  SlRange last_call;
  guint64 last_correlation;

  /* The present row. */
  SlRange extent;
  gboolean is_call, is_repeated;
  guint32 rank; /* SL_NONE where it has none. */
  SlDraft *process;
  SlLocation *location;
  gboolean is_on_gpu;
};

static inline const char *sl_row_text(const SlEventTable *table, SlField field) {
  guint column = table->mapping.columns[field];
  return column == SL_NONE ? "" : sl_csv_text(table->csv, column);
}

static inline gboolean sl_row_reject_field(const SlEventTable *table, SlField field) {
  return sl_csv_reject_cell(table->csv, table->mapping.columns[field]);
}

/* TRUE for an empty cell and for the words that tools put in its place. */
gboolean sl_cell_is_blank(const char *text);
gboolean sl_row_has(const SlEventTable *table, SlField field);
/* The name, without what its dialect adds. Valid until the next call. */
const char *sl_row_name(SlEventTable *table);
/* These leave `value` alone where the row lacks the field, and reject the row where it is invalid. */
gboolean sl_row_number(const SlEventTable *table, SlField field, guint32 *value);
gboolean sl_row_bytes(const SlEventTable *table, SlField field, guint64 *value);
/* A decimal or hexadecimal number is itself; any other text stands for its hash. */
guint64 sl_row_key(const SlEventTable *table, SlField field, guint64 otherwise);
/* A value among the attributes, written as a Python or JSON dictionary. NULL if it is absent. */
char *sl_row_attribute(const SlEventTable *table, const char *key);
guint64 sl_row_attribute_number(const SlEventTable *table, const char *key, guint64 otherwise);

/* The number of the present row's process, or SL_NONE. */
guint32 sl_row_rank(const SlEventTable *table);
const char *sl_row_device(const SlEventTable *table);
/* Fills in the process and the location of the present row. */
void sl_row_locate(SlEventTable *table);

/* Reads all the rows. */
gboolean sl_event_table_read(SlEventTable *table, GError **error);
/* Shows `viewer` the rows of a file's first table, up to `most_rows`, and adds nothing to any run. Faults of
 * the table are left for the reading proper to report. */
void sl_event_table_view(const char *path, const SlMapping *mapping, const SlOptions *options,
                         guint64 most_rows, SlJob *job, SlRowViewer viewer, gpointer data);

void sl_table_set_init(SlTableSet *set, SlImport *import, const SlOptions *options, guint64 most_rows);
void sl_table_set_clear(SlTableSet *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlTableSet, sl_table_set_clear)

/* How many bytes two paths share at their start. */
gsize sl_likeness_of_paths(const char *one, const char *other);

/* The file that holds one analysis's results for some processes: a header, a blob for each, and their list.
 */
#pragma once

#include "store/cache/results.h"
#include "store/trace/spool.h"

/* One process's tables, which follow each other in a blob. */
typedef struct {
  SlExtent extent;
  guint64 counts[SL_MOST_RESULT_TABLES];
} SlResultEntry;

/* What a file must have been written for. */
typedef struct {
  const SlResultKind *kind;
  const char *stamp;
  guint32 n_processes;
} SlResultLabel;

typedef struct SlResultWriter SlResultWriter;

/* Nothing appears at `path` before the commit. */
SlResultWriter *sl_result_writer_new(const char *path, const SlResultLabel *label, GError **error);
/* Ends the life of its blobs. */
void sl_result_writer_free(SlResultWriter *writer);
/* Returns where the tables now lie. `process` counts from the file's first. Thread-safe. */
const char *sl_result_writer_add(SlResultWriter *writer, guint32 process, const gconstpointer *tables,
                                 const guint64 *counts);
guint64 sl_result_writer_size(const SlResultWriter *writer);
gboolean sl_result_writer_commit(SlResultWriter *writer, gboolean is_disposable, GError **error);

/* An entry for each process. NULL unless the file has that label, and its entries lie within it. */
const SlResultEntry *sl_result_file_entries(GMappedFile *file, const SlResultLabel *label);
gboolean sl_result_entry_has_hash(GMappedFile *file, const SlResultEntry *entry);

/* What a table takes of its blob. */
static inline guint64 sl_result_table_size(const SlResultKind *kind, guint table, guint64 count) {
  return (count * kind->item_sizes[table] + 7) & ~(guint64)7;
}

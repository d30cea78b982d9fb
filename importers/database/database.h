/* A profiler's SQLite file, which is not trusted and never written. Only plain scans of stored columns are
 * run: no view, trigger or computed column, and no join, whose time a missing index could square. */
#pragma once

#include "importers/database/id-table.h"
#include "importers/importer.h"
#include "store/trace/import.h"

#define SL_SQLITE_MAGIC "SQLite format 3"

typedef struct SlDatabase SlDatabase;

/* `import` gets the problems and the count of events. It may be NULL, for a look at the tables' names. */
SlDatabase *sl_database_open(const char *path, SlImport *import, GError **error);
void sl_database_free(SlDatabase *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlDatabase, sl_database_free)

/* What follows `prefix` in the names of the tables that begin with it. */
GStrv sl_database_find_tables(SlDatabase *database, const char *prefix);

/* The NULL-terminated `paths`, each folder replaced by its databases that have a table with this prefix. */
GStrv sl_list_databases(const char *const *paths, const char *prefix);
/* The same for one path, as an importer's `list_sources` does it. */
void sl_add_databases(GPtrArray *files, const char *path, const char *prefix);
gboolean sl_probe_has_table(const SlProbe *probe, const char *prefix);

/* Moves through the rows of `table`, of which there are none if it is absent:
 *
 *   for (sl_database_scan(database, "kernels", "start end name|title"); sl_database_next(database);)
 *
 * `columns` are separated by blanks, each with its alternatives. One that is absent is NULL in every row.
 * Damage ends a scan and is counted as a problem. Cancellation ends it too. */
void sl_database_scan(SlDatabase *database, const char *table, const char *columns);
gboolean sl_database_next(SlDatabase *database);

/* Of the present row. `otherwise` stands for NULL and for what is no number. */
gint64 sl_database_integer(SlDatabase *database, int column, gint64 otherwise);
gboolean sl_database_real(SlDatabase *database, int column, double *value);
/* NULL for NULL. Valid until the next row. */
const char *sl_database_text(SlDatabase *database, int column);
const guint8 *sl_database_bytes(SlDatabase *database, int column, gsize *size);
/* The text at `path` in a cell of JSON, or NULL. */
char *sl_database_json_text(SlDatabase *database, int column, const char *path);

/* Counts the row as an event if the times are possible, and otherwise as a bad row. */
gboolean sl_database_accept(SlDatabase *database, SlRange extent);

/* The texts in the second of two columns by the numbers in the first. */
GHashTable *sl_database_read_texts(SlDatabase *database, const char *table, const char *columns);

/* One import under way, as an importer sees it. The importer fills the definitions, declares the processes,
 * and has them read in parallel. */
#pragma once

#include "store/trace/builder.h"
#include "store/trace/spool.h"

typedef struct SlImport SlImport;

/* Called from a worker thread with a trace of the processes read so far, which it may keep a reference to. */
typedef void (*SlPreviewFunc)(SlTrace *preview, gpointer data);

/* Keeps the columns in memory. `job` may be NULL. */
SlImport *sl_import_new(const char *name, SlJob *job);
void sl_import_free(SlImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlImport, sl_import_free)

/* For whoever opens the trace, before the importer runs. `part` must outlive the import. */
void sl_import_set_spool(SlImport *import, SlSpool *spool);
/* After that. Records in a spool are packed, and a process unpacks all of its own at their first use. Plain
 * ones take more room, and suit whoever reads a few of each process. */
void sl_import_keep_records_plain(SlImport *import);
void sl_import_set_part(SlImport *import, const SlPart *part);
/* Cuts the declared processes into `count` runs, and reads the `index`-th alone. It may be empty, and so then
 * is the trace. The first share keeps the problems and events that belong to no process. */
void sl_import_set_share(SlImport *import, guint index, guint count);
void sl_import_set_preview(SlImport *import, SlPreviewFunc on_preview, gpointer data);

SlDefinitions *sl_import_definitions(SlImport *import);
SlJob *sl_import_job(SlImport *import);
/* For what belongs to no process. Not for use while the processes are read. */
SlProblems *sl_import_problems(SlImport *import);
void sl_import_count_events(SlImport *import, guint64 count);

/* Where only some processes are wanted, an importer that tells the time of the run's first event beforehand
 * saves reading the others. A time range is always cut from the whole run, since what a call waited for, or
 * which iteration it is in, depends on the time before it. */
gboolean sl_import_wants_origin(const SlImport *import);
void sl_import_set_origin(SlImport *import, SlTicks origin);

/* Numbers must be distinct. A process that gets no record is absent from the trace. `node` is a system node,
 * or SL_NONE. */
void sl_import_add_process(SlImport *import, guint32 number, const char *name, guint32 node);

/* Gives the records of the `index`-th declared process to `builder`. See SlLoopBody for `worker`. */
typedef void (*SlProcessReader)(SlBuilder *builder, guint index, guint worker, gpointer data);

/* Call once. Fails if the job was cancelled, or calls nest too deep. */
gboolean sl_import_read_processes(SlImport *import, SlProcessReader read, gpointer data, GError **error);

/* Fails if no record was read. */
SlTrace *sl_import_finish(SlImport *import, GError **error);

/* Opens a trace of any format, through the cache. Blocks, so it is for workers. */
#pragma once

#include "core/options.h"
#include "store/trace/import.h"

typedef struct {
  const SlOptions *options; /* Those of the importers. May be NULL. */
  SlPart part;
  gboolean skips_cache;
  SlPreviewFunc on_preview; /* May be NULL. */
  gpointer preview_data;
} SlOpenSettings;

/* `paths`, NULL-terminated, are the files or the folder of one run. Files whose importer can attach them
 * are attached to the trace of the others. `settings` and `job` may be NULL. */
SlTrace *sl_open_trace(const char *const *paths, const SlOpenSettings *settings, SlJob *job, GError **error);

/* A derived trace that also has the records of these files. See `attach` in SlImporter. */
SlTrace *sl_attach_files(const SlTrace *trace, const char *const *paths, const SlOptions *options, SlJob *job,
                         GError **error);

/* Makes sure that the cache holds the whole trace, or writes it to `output` if that is not NULL. Unlike in
 * opening, a file that cannot be written is an error. `options` are the importers', and may be NULL. */
SlTrace *sl_index_trace(const char *const *paths, const SlOptions *options, const char *output, SlJob *job,
                        GError **error);

/* What the trace at `path` is called. */
char *sl_name_of_run(const char *path);
/* Differs between any two versions of the code that reads and analyses traces. */
const char *sl_code_digest(void);

/* The files and folders that `paths` stand for, as absolute paths. */
GPtrArray *sl_trace_sources(const char *const *paths);

/* An importer knows the syntax of one format, and nothing else. */
#pragma once

#include "core/options.h"
#include "store/trace/import.h"

/* What an importer is shown of an input to tell whether it is its own. */
typedef struct {
  const char *path;
  gboolean is_folder;
  const char *head; /* The first bytes of a file, decompressed and followed by a NUL; "" for a folder. */
  gsize head_length;
} SlProbe;

typedef struct {
  gboolean (*recognises)(const SlProbe *probe);
  /* Reads the NULL-terminated `paths` of one run. An error names the file and the cause. */
  gboolean (*read)(const char *const *paths, const SlOptions *options, SlImport *import, GError **error);
  /* Adds the files and folders that `path` stands for, so that the cache notices when they change. NULL
   * where that is `path` alone. Folders count with everything in them. */
  void (*list_sources)(const char *path, GPtrArray *sources);
  const SlOptionSpec *options; /* May be NULL. */
  /* For files that add to a trace of the same run; otherwise NULL. Gives a trace that shares the columns of
   * `trace`. `options` also has "attach-origin" and "attach-offset"; it and `job` may be NULL. */
  SlTrace *(*attach)(const SlTrace *trace, const char *const *paths, const SlOptions *options, SlJob *job,
                     GError **error);
  gboolean is_whole_trace; /* Such files are also a trace that others attach to. */
  /* Where files to attach may lie among those of a run: the files that the folder `path` holds. May be NULL.
   */
  GStrv (*list_folder)(const char *path);
} SlImporter;

/* Finds and reads the source file that a trace names. Blocks, so it is for workers. */
#pragma once

#include <glib.h>

/* With a `folder`, tries ever shorter ends of the `recorded` path below it first: a/b/c.c, b/c.c, c.c.
 * Returns the text as UTF-8 and sets `found` to its path, or returns NULL. */
char *sl_read_source(const char *recorded, const char *folder, char **found);
/* The same in the folder of a trace, and in the one above, where a program most often ran. */
char *sl_read_source_beside(const char *recorded, const char *trace_path, char **found);

/* Reads each file once, for a listing of many lines. */
typedef struct SlSources SlSources;

/* `folder`, as for sl_read_source(), must outlive it, as must the names of the files. */
SlSources *sl_sources_new(const char *folder);
void sl_sources_free(SlSources *sources);
/* With blanks for tabs. NULL where the file or the line is not there. */
const char *sl_sources_line(SlSources *sources, const char *recorded, guint32 line);

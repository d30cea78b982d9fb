/* A whole store as one file that is mapped, not read: an entry of the cache, or what `index -o` writes. */
#pragma once

#include "store/trace/spool.h"
#include "store/trace/trace.h"

typedef struct SlIndexWriter SlIndexWriter;

/* Nothing appears at `path` before the commit. */
SlIndexWriter *sl_index_writer_new(const char *path, GError **error);
/* Without a commit, the file goes once the traces that use it are closed. */
void sl_index_writer_free(SlIndexWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlIndexWriter, sl_index_writer_free)

/* For the import of the trace. */
SlSpool *sl_index_writer_spool(SlIndexWriter *writer);
guint64 sl_index_writer_size(const SlIndexWriter *writer);

/* `stamp` identifies the sources of a cache entry. Without one, the file is the user's, and is flushed to
 * the disk first. */
gboolean sl_index_writer_commit(SlIndexWriter *writer, const SlTrace *trace, const char *stamp,
                                GError **error);

gboolean sl_is_index_file(const char *path);
/* With a `stamp`, fails unless the file has the same. `name` is for the trace. */
SlTrace *sl_index_file_open(const char *path, const char *stamp, const char *name, SlJob *job,
                            GError **error);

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

typedef enum {
  SL_INDEX_LASTING,    /* It is flushed to the disk first. */
  SL_INDEX_DISPOSABLE, /* It can be made again. */
} SlIndexLife;

/* `stamp` identifies what the file was made from, and may be NULL. */
gboolean sl_index_writer_commit(SlIndexWriter *writer, const SlTrace *trace, const char *stamp,
                                SlIndexLife life, GError **error);

/* Who wrote a file decides how much of it is read on opening. */
typedef enum {
  SL_INDEX_FOREIGN, /* Anyone: its hashes are checked, and every offset and id in it. */
  SL_INDEX_OWN,     /* This code, some time ago: its hashes are checked. */
  SL_INDEX_FRESH,   /* This code, and it is known to be intact: only its directory is read. */
} SlIndexAuthor;

gboolean sl_is_index_file(const char *path);
/* With a `stamp`, fails unless the file has the same. `name` is for the trace. */
SlTrace *sl_index_file_open(const char *path, const char *stamp, SlIndexAuthor author, const char *name,
                            SlJob *job, GError **error);

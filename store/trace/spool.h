/* Where the bytes of a store lie: a numbered list of immutable blobs, in a mapped file or in memory.
 * Thread-safe. */
#pragma once

#include "core/job.h"
#include "store/trace/scratch.h"

#include <sys/uio.h>

typedef struct SlSpool SlSpool;

/* A blob's place in the file. Offsets are multiples of 8. */
typedef struct {
  guint64 offset, size, hash;
} SlExtent;

SlSpool *sl_spool_new_in_memory(void);
/* Writes from `offset` on. After a write fails, blobs stay in memory. */
SlSpool *sl_spool_new_writing(int descriptor, guint64 offset);
/* NULL if an extent lies outside the file. */
SlSpool *sl_spool_new_reading(GMappedFile *file, const SlExtent *extents, gsize n_extents);
SlSpool *sl_spool_ref(SlSpool *spool);
void sl_spool_unref(SlSpool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlSpool, sl_spool_unref)
/* `notify` is called in whichever thread frees a spool, and so closes a trace. Set it before any is made. */
void sl_spools_on_release(void (*notify)(void));

/* Stores the parts, joined, and returns the blob's number. */
guint32 sl_spool_append(SlSpool *spool, const struct iovec *parts, guint n_parts);
/* Valid as long as the spool. NULL if there is no such blob. */
gconstpointer sl_spool_blob(SlSpool *spool, guint32 blob, gsize *size);

/* For what is unpacked from its blobs. It is all on the heap unless a folder is set, before any use. */
SlScratch *sl_spool_scratch(SlSpool *spool);
void sl_spool_set_scratch_folder(SlSpool *spool, const char *folder);

/* For when the appending is over. */
const SlExtent *sl_spool_extents(const SlSpool *spool, gsize *count);
/* The errno of the write that failed, or 0. */
int sl_spool_failure(const SlSpool *spool);
/* For whoever reads a whole file once: call after each blob. Now and then it gives the pages back to the
 * system's cache, so that they do not count as the program's memory. */
void sl_spool_pass(SlSpool *spool, guint32 blob);
/* Reads every blob. FALSE if one differs from its hash, or the job was cancelled. */
gboolean sl_spool_verify(SlSpool *spool, SlJob *job);

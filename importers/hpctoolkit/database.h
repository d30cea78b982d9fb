/* What a database says of its trace lines: the contexts that they name, and whose they are. */
#pragma once

#include "importers/hpctoolkit/file.h"
#include "importers/sampling/code-tree.h"

/* Adds meta.db's context tree to `tree`, and returns an id map from each context to its frame. Functions,
 * inlined ones too, and loops are frames. NULL if the file is damaged. */
GHashTable *sl_hpc_read_contexts(SlHpcFile *meta, SlCodeTree *tree, SlDefinitions *definitions,
                                 GError **error);

/* A time stamp of 8 bytes, and a context of 4. */
enum { SL_HPC_ELEMENT_SIZE = 12 };

/* A thread or a GPU stream. Ids that its tuple lacks are SL_NONE. */
typedef struct {
  guint32 rank, node, gpu_context, stream, thread;
  guint64 host; /* The node's host id. */
  const guint8 *elements;
  guint64 count;
} SlHpcLine;

/* An array of SlHpcLine without the empty ones, by process, and the threads before the streams. */
GArray *sl_hpc_read_lines(SlHpcFile *meta, SlHpcFile *profiles, SlHpcFile *traces, SlProblems *problems,
                          GError **error);

static inline gboolean sl_hpc_share_process(const SlHpcLine *a, const SlHpcLine *b) {
  return a->rank == b->rank && (a->rank != SL_NONE || a->node == b->node);
}

/* The list of a sharded index's parts. It is written last, so a folder without it is unfinished. */
#pragma once

#include "store/trace/ticks.h"

#define SL_MANIFEST_NAME "manifest"

/* The numbers of a shard's processes lie from `first` to `last`. */
typedef struct {
  guint32 n_processes, first, last;
} SlShardFacts;

typedef struct {
  char *run;  /* Drawn by lot, and repeated in each file, so that those of two indexes cannot be mixed. */
  char *code; /* The digest of the code that computed the results. */
  SlTicks origin;
  GArray *shards; /* SlShardFacts */
} SlManifest;

/* Without shards so far. */
SlManifest *sl_manifest_new(const char *run, const char *code);
void sl_manifest_free(SlManifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlManifest, sl_manifest_free)

gboolean sl_manifest_write(const SlManifest *manifest, const char *folder, GError **error);
SlManifest *sl_manifest_read(const char *folder, GError **error);

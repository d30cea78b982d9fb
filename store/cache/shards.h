/* A sharded index: a folder with a manifest and, for each shard, an index file of some processes and the
 * results of their analyses. These functions block. */
#pragma once

#include "store/cache/index-file.h"
#include "store/cache/manifest.h"

/* The folder of the sharded index that `path` is, or is the manifest of, finished or not. Otherwise NULL. */
char *sl_shards_folder(const char *path);
char *sl_shard_store_path(const char *folder, guint shard);
char *sl_shard_stamp(const SlManifest *manifest, guint shard);

typedef struct {
  const char *folder;
  const SlManifest *manifest;
  SlIndexAuthor author;
  const GArray *processes; /* SlNumberRange: only the shards with some of these are opened. NULL for all. */
  const char *name;
} SlShardsRequest;

/* One trace of the shards' processes. An error names the file that is missing or damaged. */
SlTrace *sl_shards_open(const SlShardsRequest *request, SlJob *job, GError **error);
/* Lets the analyses of `trace`, which has all processes, find the results in the shards. */
void sl_shards_lend_results(const SlTrace *trace, const char *folder, const SlManifest *manifest);

/* Whether it holds nothing but files of a sharded index, so that it may be replaced. */
gboolean sl_holds_only_shards(const char *folder);
void sl_shards_remove_passing(const char *folder);
/* Removes those files, and then the folder. */
void sl_shards_remove(const char *folder);

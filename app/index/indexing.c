/* The index grows in a draft folder, which gets its manifest and its name once every rank is done. */
#include "app/index/indexing.h"

#include "analysis/waits/waits.h"
#include "app/opening/opening.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/output-file.h"
#include "importers/index-files.h"
#include "importers/otf2/otf2-importer.h"
#include "importers/registry.h"
#include "store/cache/shards.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
  const char *const *paths;
  const char *name, *output, *draft;
  const SlCrew *crew;
  guint n_ranks;
} Indexing;

/* What each rank tells all others of its shard. */
typedef struct {
  SlTicks start;
  SlShardFacts facts;
} Report;

/* Each rank's `size` bytes, by rank. */
static gpointer gather(const Indexing *indexing, gconstpointer own, gsize size) {
  g_autoptr(GPtrArray) parcels = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint rank = 0; rank < indexing->n_ranks; rank++)
    g_ptr_array_add(parcels, g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint32)), own,
                                                 (guint)(size / sizeof(guint32))));
  indexing->crew->exchange((GArray **)parcels->pdata);
  char *all = g_malloc_n(indexing->n_ranks, size);
  for (guint rank = 0; rank < indexing->n_ranks; rank++)
    memcpy(all + rank * size, ((GArray *)parcels->pdata[rank])->data, size);
  return all;
}

static gboolean fail_to_write(const char *path, GError **error) {
  const char *cause = g_strerror(errno);
  g_autofree char *shown = g_filename_display_name(path);
  return sl_fail(error, SL_ERROR_UNREADABLE, _("“%s” cannot be written: %s."), shown, cause);
}

static gboolean may_replace(const char *path, GError **error) {
  GStatBuf status;
  g_autofree char *shown = g_filename_display_name(path);
  return g_lstat(path, &status) != 0 || (S_ISDIR(status.st_mode) && sl_holds_only_shards(path)) ||
         sl_fail(error, SL_ERROR_USAGE, _("“%s” exists, and is no sharded index. Choose another name."),
                 shown);
}

/* A draft that is there already is what a killed job has left. */
static gboolean make_draft(const Indexing *indexing, GError **error) {
  const SlImporter *importer = sl_importer_for(indexing->paths, error);
  if (importer && importer != &sl_otf2_importer)
    return sl_fail(error, SL_ERROR_USAGE,
                   _("%s is no OTF2 archive. Index it on one machine, with “slackline-cli index”."),
                   indexing->name);
  if (!importer || !sl_check_output(indexing->output, indexing->paths, error) ||
      !may_replace(indexing->output, error) || !may_replace(indexing->draft, error))
    return FALSE;
  sl_shards_remove(indexing->draft);
  return g_mkdir(indexing->draft, 0777) == 0 || fail_to_write(indexing->draft, error);
}

static SlManifest *begin_manifest(const Indexing *indexing) {
  guint32 lot[] = {g_random_int(), g_random_int()};
  g_autofree guint32 *lots = gather(indexing, lot, sizeof lot);
  g_autofree char *run = g_strdup_printf("%08x%08x", lots[0], lots[1]);
  return sl_manifest_new(run, sl_code_digest());
}

static gboolean write_shard(const Indexing *indexing, const SlManifest *manifest, Report *report,
                            GError **error) {
  g_autofree char *path = sl_shard_store_path(indexing->draft, indexing->crew->rank),
                  *stamp = sl_shard_stamp(manifest, indexing->crew->rank);
  g_autoptr(SlIndexWriter) writer = sl_index_writer_new(path, error);
  if (!writer)
    return FALSE;
  g_autoptr(SlImport) import = sl_import_new(indexing->name, NULL);
  sl_import_set_spool(import, sl_index_writer_spool(writer));
  /* Each rank reads a few records of every process. */
  sl_import_keep_records_plain(import);
  sl_import_set_share(import, indexing->crew->rank, indexing->n_ranks);
  g_autoptr(SlTrace) share =
      sl_otf2_importer.read(indexing->paths, NULL, import, error) ? sl_import_finish(import, error) : NULL;
  if (share && share->n_processes > 0) {
    report->start = share->origin;
    report->facts = (SlShardFacts){share->n_processes, share->processes[0].number,
                                   share->processes[share->n_processes - 1].number};
  }
  return share && sl_index_writer_commit(writer, share, stamp, SL_INDEX_LASTING, error);
}

static gboolean write_shards(const Indexing *indexing, SlManifest *manifest, GError **error) {
  Report own = {G_MAXINT64};
  if (!sl_crew_agree(indexing->crew, write_shard(indexing, manifest, &own, error), error))
    return FALSE;
  g_autofree Report *reports = gather(indexing, &own, sizeof own);
  manifest->origin = G_MAXINT64;
  for (guint rank = 0; rank < indexing->n_ranks; rank++) {
    manifest->origin = MIN(manifest->origin, reports[rank].start);
    g_array_append_val(manifest->shards, reports[rank].facts);
  }
  return manifest->origin < G_MAXINT64 ||
         sl_fail(error, SL_ERROR_UNREADABLE, _("%s: the trace is empty: it holds no events."),
                 indexing->name);
}

static SlTrace *analyse(const Indexing *indexing, const SlManifest *manifest, GError **error) {
  g_autoptr(SlTrace) trace = sl_shards_open(
      &(SlShardsRequest){indexing->draft, manifest, SL_INDEX_FRESH, .name = indexing->name}, NULL, error);
  if (!sl_crew_agree(indexing->crew, trace != NULL, error))
    return NULL;
  sl_shards_lend_results(trace, indexing->draft, manifest);
  sl_trace_make_home(trace)->crew = indexing->crew;
  return sl_crew_agree(indexing->crew, sl_waits_get(trace, NULL, error) != NULL, error)
             ? g_steal_pointer(&trace)
             : NULL;
}

static gboolean publish(const Indexing *indexing, const SlManifest *manifest, GError **error) {
  sl_shards_remove_passing(indexing->draft);
  if (!sl_manifest_write(manifest, indexing->draft, error))
    return FALSE;
  sl_shards_remove(indexing->output);
  if (g_rename(indexing->draft, indexing->output) != 0)
    return fail_to_write(indexing->output, error);
  sl_vouch_for_index(indexing->output);
  return TRUE;
}

static SlTrace *fill_draft(const Indexing *indexing, GError **error) {
  g_autoptr(SlManifest) manifest = begin_manifest(indexing);
  g_autoptr(SlTrace) trace =
      write_shards(indexing, manifest, error) ? analyse(indexing, manifest, error) : NULL;
  return trace && sl_crew_agree(indexing->crew,
                                indexing->crew->rank > 0 || publish(indexing, manifest, error), error)
             ? g_steal_pointer(&trace)
             : NULL;
}

SlTrace *sl_index_in_crew(const char *archive, const char *output, const SlCrew *crew, guint n_ranks,
                          GError **error) {
  g_autofree char *name = sl_name_of_run(archive), *folder = g_canonicalize_filename(output, NULL),
                  *draft = g_strconcat(folder, SL_UNFINISHED_SUFFIX, NULL);
  Indexing indexing = {(const char *[]){archive, NULL}, name, folder, draft, crew, n_ranks};
  if (!sl_crew_agree(crew, crew->rank > 0 || make_draft(&indexing, error), error))
    return NULL;
  SlTrace *trace = fill_draft(&indexing, error);
  /* Every rank has closed its files by now. */
  crew->agree(TRUE);
  if (!trace && crew->rank == 0)
    sl_shards_remove(draft);
  return trace;
}

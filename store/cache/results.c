#include "store/cache/results.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/parallel.h"
#include "store/cache/cache.h"
#include "store/cache/result-file.h"
#include "store/trace/process-store.h"

#include <stdatomic.h>
#include <utime.h>

typedef struct {
  gconstpointer tables[SL_MOST_RESULT_TABLES];
  guint64 counts[SL_MOST_RESULT_TABLES];
  GMappedFile *file; /* This and the entry are set where it was read from a file. */
  const SlResultEntry *entry;
} Part;

struct SlResults {
  const SlTrace *trace;
  const SlHome *home; /* May be NULL. */
  const SlResultKind *kind;
  SlOwnProcesses own;
  Part *parts; /* For each process. */
  SlScratch *scratch;
  GPtrArray *files;
  SlResultWriter *writer;
  char *entry_path; /* Where the writer is one of the cache. */
  GError *failure;  /* Of making the writer. */
  gboolean needs_checks;
  atomic_bool is_damaged;
};

static SlResults *new_results(const SlTrace *trace, const SlResultKind *kind) {
  SlResults *results = g_new0(SlResults, 1);
  results->trace = trace;
  results->home = sl_trace_home(trace);
  results->kind = kind;
  results->own = sl_own_processes(trace);
  results->parts = g_new0(Part, trace->n_processes + 1);
  results->scratch = sl_trace_new_scratch(trace);
  results->files = g_ptr_array_new_with_free_func((GDestroyNotify)g_mapped_file_unref);
  return results;
}

void sl_results_free(SlResults *results) {
  g_clear_pointer(&results->writer, sl_result_writer_free);
  g_clear_error(&results->failure);
  g_ptr_array_unref(results->files);
  sl_scratch_free(results->scratch);
  g_free(results->entry_path);
  g_free(results->parts);
  g_free(results);
}

static void point_into(Part *part, const SlResultKind *kind, const char *blob, const guint64 *counts) {
  for (guint table = 0; table < SL_MOST_RESULT_TABLES; table++) {
    part->tables[table] = blob;
    part->counts[table] = counts[table];
    blob += sl_result_table_size(kind, table, counts[table]);
  }
}

static gboolean map_file(SlResults *results, const char *path, const char *stamp, SlOwnProcesses processes) {
  GMappedFile *file = g_mapped_file_new(path, FALSE, NULL);
  if (!file)
    return FALSE;
  g_ptr_array_add(results->files, file);
  const SlResultEntry *entry =
      sl_result_file_entries(file, &(SlResultLabel){results->kind, stamp, processes.end - processes.first});
  for (guint32 i = processes.first; entry && i < processes.end; i++, entry++) {
    results->parts[i] = (Part){.file = file, .entry = entry};
    point_into(&results->parts[i], results->kind, g_mapped_file_get_contents(file) + entry->extent.offset,
               entry->counts);
  }
  return entry != NULL;
}

static char *stamp_of_shard(const SlHome *home, guint shard) {
  return g_strdup_printf("%s %u", home->shard_stamp, shard);
}

static char *path_in_shard(const SlResults *results, guint shard) {
  g_autofree char *name =
      g_strconcat(results->kind->name, results->kind->is_passing ? SL_PASSING_SUFFIX : "", NULL);
  return sl_shard_path(results->home->folder, shard, name);
}

/* The first shard whose file cannot be used; their number if there is none. */
static guint map_shards(SlResults *results) {
  const SlHome *home = results->home;
  for (guint shard = 0; shard < home->n_shards; shard++) {
    g_autofree char *path = path_in_shard(results, shard), *stamp = stamp_of_shard(home, shard);
    if (!(home->crew && home->crew->rank == shard) &&
        !map_file(results, path, stamp,
                  (SlOwnProcesses){home->shard_starts[shard], home->shard_starts[shard + 1]}))
      return shard;
  }
  return home->n_shards;
}

static void verify_part(guint index, guint worker, gpointer data) {
  SlResults *results = data;
  if (!sl_result_entry_has_hash(results->parts[index].file, results->parts[index].entry))
    results->is_damaged = TRUE;
}

static gboolean verify(SlResults *results, SlJob *job) {
  return sl_parallel_for(results->trace->n_processes, verify_part, results, job, NULL) &&
         !results->is_damaged;
}

/* Traces that share a home may differ in these. */
static void describe_outlook(GString *key, const SlTrace *trace) {
  g_string_append_printf(key, "%s\n%" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n", trace->name,
                         trace->span.from, trace->span.to);
  for (guint i = 0; i < sl_problems_length(trace->problems); i++)
    g_string_append_printf(key, "%" G_GUINT64_FORMAT " ", sl_problems_at(trace->problems, i)->count);
  const SlRange *limit = sl_trace_parts(trace).limit;
  g_string_append(key, limit && limit->to == trace->span.to ? "cut\n" : "");
  for (guint i = 0; i < trace->definitions->counters->len; i++) {
    const SlCounter *counter = &g_array_index(trace->definitions->counters, SlCounter, i);
    if (counter->formula)
      g_string_append_printf(key, "%s [%s] = %s\n", counter->name, counter->unit, counter->formula);
  }
}

static char *path_in_cache(const SlResults *results, const char *variant) {
  g_autoptr(GString) key = g_string_new(NULL);
  g_string_printf(key, "%s\n%s\n%s\n", results->home->key, results->kind->name, variant ? variant : "");
  if (!results->kind->is_of_events)
    describe_outlook(key, results->trace);
  return sl_cache_entry_path(key->str);
}

static SlResults *find_in_shards(const SlTrace *trace, const SlResultKind *kind, SlJob *job) {
  g_autoptr(SlResults) results = new_results(trace, kind);
  guint unread = map_shards(results);
  if (unread < results->home->n_shards) {
    g_autofree char *path = path_in_shard(results, unread), *shown = g_filename_display_name(path);
    g_message(_("%s is missing or damaged, so this machine computes that step for the whole run again."),
              shown);
    return NULL;
  }
  results->needs_checks = !sl_home_is_vouched(results->home, kind->name);
  if (!results->needs_checks || verify(results, job))
    return g_steal_pointer(&results);
  if (!sl_job_is_cancelled(job))
    sl_results_judge(results, FALSE);
  return NULL;
}

static SlResults *find_in_cache(const SlTrace *trace, const SlResultKind *kind, const char *variant,
                                SlJob *job) {
  g_autoptr(SlResults) results = new_results(trace, kind);
  g_autofree char *path = path_in_cache(results, variant);
  if (!map_file(results, path, results->home->stamp, results->own) ||
      (sl_cache_needs_check(path) && !verify(results, job)))
    return NULL;
  sl_cache_note_use(path);
  return g_steal_pointer(&results);
}

SlResults *sl_results_find(const SlTrace *trace, const SlResultKind *kind, const char *variant, SlJob *job) {
  const SlHome *home = sl_trace_home(trace);
  if (!home || home->crew)
    return NULL;
  SlResults *results = home->key ? find_in_cache(trace, kind, variant, job) : NULL;
  return results || !home->shard_stamp || !kind->is_of_events ? results : find_in_shards(trace, kind, job);
}

gboolean sl_results_need_checks(const SlResults *results) {
  return results->needs_checks;
}

gboolean sl_results_judge(const SlResults *results, gboolean are_sound) {
  g_autofree char *folder = g_filename_display_name(results->home->folder);
  if (are_sound)
    sl_home_vouch(results->home, results->kind->name);
  else
    g_message(_("A file %s/shard-*.%s is damaged, so this machine computes what it holds again."), folder,
              results->kind->name);
  return are_sound;
}

static void open_shard(SlResults *results) {
  const SlHome *home = results->home;
  g_autofree char *path = path_in_shard(results, home->crew->rank),
                  *stamp = stamp_of_shard(home, home->crew->rank);
  results->writer = sl_result_writer_new(
      path, &(SlResultLabel){results->kind, stamp, results->own.end - results->own.first}, &results->failure);
}

SlResults *sl_results_begin(const SlTrace *trace, const SlResultKind *kind, const char *variant) {
  SlResults *results = new_results(trace, kind);
  const SlHome *home = kind->is_passing ? NULL : results->home;
  if (home && home->crew) {
    open_shard(results);
  } else if (home && home->key) {
    results->entry_path = path_in_cache(results, variant);
    results->writer = sl_result_writer_new(results->entry_path,
                                           &(SlResultLabel){kind, home->stamp, trace->n_processes}, NULL);
  }
  return results;
}

void sl_results_put(SlResults *results, guint32 process, GArray *const *tables) {
  Part *part = &results->parts[process], given = {0};
  for (guint i = 0; i < SL_MOST_RESULT_TABLES && results->kind->item_sizes[i]; i++)
    if (tables[i]) {
      given.counts[i] = tables[i]->len;
      given.tables[i] = results->writer ? tables[i]->data : sl_scratch_take(results->scratch, tables[i]);
    }
  *part = given;
  if (!results->writer)
    return;
  point_into(part, results->kind,
             sl_result_writer_add(results->writer, process - results->own.first, given.tables, given.counts),
             given.counts);
  for (guint i = 0; i < SL_MOST_RESULT_TABLES && results->kind->item_sizes[i]; i++)
    if (tables[i])
      g_array_unref(tables[i]);
}

static gboolean write_shard(SlResults *results, GError **error) {
  if (results->kind->is_passing) {
    open_shard(results);
    for (guint32 i = results->own.first; results->writer && i < results->own.end; i++)
      sl_result_writer_add(results->writer, i - results->own.first, results->parts[i].tables,
                           results->parts[i].counts);
  }
  if (results->failure)
    g_propagate_error(error, g_steal_pointer(&results->failure));
  gboolean is_written =
      results->writer && sl_result_writer_commit(results->writer, results->kind->is_passing, error);
  if (results->kind->is_passing)
    g_clear_pointer(&results->writer, sl_result_writer_free);
  return is_written;
}

static gboolean read_others(SlResults *results, GError **error) {
  guint unread = map_shards(results);
  g_autofree char *path = path_in_shard(results, unread);
  return unread == results->home->n_shards ||
         sl_fail(error, SL_ERROR_UNREADABLE, _("%s cannot be read. All ranks must share the file system."),
                 path);
}

gboolean sl_results_finish(SlResults *results, GError **error) {
  const SlHome *home = results->home;
  if (home && home->crew && (home->n_shards > 1 || !results->kind->is_passing))
    return sl_crew_agree(home->crew, write_shard(results, error), error) &&
           sl_crew_agree(home->crew, read_others(results, error), error);
  guint64 size = home && results->writer ? sl_result_writer_size(results->writer) : G_MAXUINT64;
  if (home && results->writer && size <= home->room &&
      sl_cache_shrink(sl_cache_limit() - size, home->key, NULL) &&
      sl_result_writer_commit(results->writer, TRUE, NULL))
    sl_cache_note_use(results->entry_path);
  return TRUE;
}

gconstpointer sl_results_get(const SlResults *results, guint32 process, guint table, gsize *count) {
  static const guint64 empty;
  const Part *part = &results->parts[process];
  if (count)
    *count = part->counts[table];
  return part->tables[table] ? part->tables[table] : &empty;
}

GArray *sl_results_copy(const SlResults *results, guint32 process, guint table) {
  gsize count;
  gconstpointer items = sl_results_get(results, process, table, &count);
  return g_array_append_vals(g_array_new(FALSE, FALSE, (guint)results->kind->item_sizes[table]), items,
                             (guint)count);
}

void sl_results_keep(const SlTrace *trace, const SlResultKind *kind, const char *variant,
                     GArray *const *tables) {
  g_autoptr(SlResults) results = sl_results_begin(trace, kind, variant);
  sl_results_put(results, 0, tables);
  sl_results_finish(results, NULL);
}

GArray *sl_table_of_none(gsize count, gsize item_size) {
  GArray *table =
      g_array_set_size(g_array_sized_new(FALSE, FALSE, (guint)item_size, (guint)count + 1), (guint)count);
  memset(table->data, 0xff, count * item_size);
  return table;
}

GArray *sl_table_of_one(gconstpointer item, gsize item_size) {
  return g_array_append_vals(g_array_new(FALSE, FALSE, (guint)item_size), item, 1);
}

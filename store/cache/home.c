#include "store/cache/home.h"

#include "core/order.h"
#include "core/parallel.h"
#include "store/cache/cache.h"

gboolean sl_crew_agree(const SlCrew *crew, gboolean is_fine, GError **error) {
  if (crew->agree(is_fine))
    return TRUE;
  if (is_fine)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Another rank has failed.");
  return FALSE;
}

static gpointer new_home(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  return g_new0(SlHome, 1);
}

void sl_home_clear(SlHome *home) {
  g_free(home->key);
  g_free(home->stamp);
  g_free(home->folder);
  g_free(home->shard_stamp);
  g_free(home->shard_starts);
}

static void free_home(gpointer home) {
  sl_home_clear(home);
  g_free(home);
}

static char *state_claim(const SlHome *home, const char *part) {
  return g_strjoin("\n", "checked", home->key, home->stamp, part, NULL);
}

void sl_home_vouch(const SlHome *home, const char *part) {
  g_autofree char *claim = home->key ? state_claim(home, part) : NULL;
  if (claim)
    sl_cache_vouch(claim);
}

gboolean sl_home_is_vouched(const SlHome *home, const char *part) {
  if (!home->key)
    return FALSE;
  g_autofree char *of_all = state_claim(home, NULL), *of_part = state_claim(home, part);
  return sl_cache_vouches(of_all) || sl_cache_vouches(of_part);
}

static const SlAnalysis kept_home = {new_home, free_home};

SlHome *sl_trace_make_home(const SlTrace *trace) {
  return (SlHome *)sl_trace_analyse(trace, &kept_home, NULL, NULL, NULL);
}

const SlHome *sl_trace_home(const SlTrace *trace) {
  return sl_trace_peek(trace, &kept_home, NULL);
}

void sl_trace_settle(const SlTrace *trace, const char *key, const char *stamp, guint64 room) {
  if (!key)
    return;
  SlHome *home = sl_trace_make_home(trace);
  home->key = g_strdup(key);
  home->stamp = g_strdup(stamp);
  home->room = room;
}

void sl_trace_inherit_home(const SlTrace *derived, const SlTrace *base, const char *derivation) {
  const SlHome *home = sl_trace_home(base);
  if (!home || !home->key || sl_trace_home(derived))
    return;
  g_autofree char *key = g_strdup_printf("%s\n%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s", home->key,
                                         base->span.from, base->span.to, derivation);
  sl_trace_settle(derived, key, home->stamp, home->room);
}

void sl_trace_share_home(const SlTrace *derived, const SlTrace *base) {
  const SlHome *home = sl_trace_home(base);
  if (!home || sl_trace_home(derived))
    return;
  *sl_trace_make_home(derived) =
      (SlHome){g_strdup(home->key),
               g_strdup(home->stamp),
               home->room,
               g_strdup(home->folder),
               g_strdup(home->shard_stamp),
               home->n_shards,
               g_memdup2(home->shard_starts, (home->n_shards + 1) * sizeof *home->shard_starts)};
}

SlScratch *sl_trace_new_scratch(const SlTrace *trace) {
  const SlHome *home = sl_trace_home(trace);
  g_autofree char *cache = home && home->key ? sl_cache_folder() : NULL;
  return sl_scratch_new(home && home->crew ? home->folder : cache);
}

const SlCrew *sl_trace_crew(const SlTrace *trace) {
  const SlHome *home = sl_trace_home(trace);
  return home && home->n_shards > 1 ? home->crew : NULL;
}

guint sl_home_shard_of(const SlHome *home, guint32 process) {
  return SL_FIRST_WHERE(shard, 0, home->n_shards, home->shard_starts[shard + 1] > process);
}

char *sl_shard_path(const char *folder, guint shard, const char *name) {
  return g_strdup_printf("%s/shard-%04u.%s", folder, shard, name);
}

SlOwnProcesses sl_own_processes(const SlTrace *trace) {
  const SlCrew *crew = sl_trace_crew(trace);
  const guint32 *starts = crew ? &sl_trace_home(trace)->shard_starts[crew->rank] : NULL;
  return starts ? (SlOwnProcesses){starts[0], starts[1]} : (SlOwnProcesses){0, trace->n_processes};
}

typedef struct {
  const SlProcess *first;
  SlProcessBody body;
  gpointer data;
} Loop;

static void run_body(guint index, guint worker, gpointer data) {
  const Loop *loop = data;
  loop->body(&loop->first[index], loop->data);
}

gboolean sl_for_own_processes(const SlTrace *trace, SlProcessBody body, gpointer data, SlJob *job,
                              GError **error) {
  SlOwnProcesses own = sl_own_processes(trace);
  return sl_parallel_for(own.end - own.first, run_body, &(Loop){trace->processes + own.first, body, data},
                         job, error);
}

#include "analysis/replay/balance.h"

#include "analysis/matching/slices.h"

/* For each region, how many processes call it; under NULL, how many call any. */
static GHashTable *count_callers(const SlTrace *trace) {
  GHashTable *counts = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++) {
    g_hash_table_remove_all(seen);
    for (guint32 path = 0; process->n_local_paths > 1 && path < process->n_local_paths; path++) {
      gpointer region = (gpointer)sl_process_recorded_region(trace, process, path);
      if (g_hash_table_add(seen, region))
        g_hash_table_insert(counts, region,
                            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, region)) + 1));
    }
  }
  return counts;
}

void sl_balance_find_hosts(const SlTrace *trace, GHashTable *balanced, GHashTable *hosts) {
  g_autoptr(GHashTable) counts = count_callers(trace);
  gconstpointer all = g_hash_table_lookup(counts, NULL);
  for (const SlProcess *process = trace->processes; process != trace->processes + trace->n_processes;
       process++)
    for (guint32 path = SL_ROOT_PATH + 1; path < process->n_local_paths; path++) {
      const SlRegion *region = sl_process_recorded_region(trace, process, path);
      if (!g_hash_table_contains(balanced, region))
        continue;
      for (guint32 host = path; g_hash_table_lookup(counts, region) != all;) {
        host = process->threads[0].lanes[0].local_paths[host].parent;
        region = sl_process_recorded_region(trace, process, host);
      }
      g_hash_table_add(hosts, (gpointer)region);
    }
}

static inline SlVisit sum_work(const SlVisits *visits, SlSlice slice) {
  SlVisit sum = {0};
  for (guint32 i = slice.first; i < MIN(slice.end, visits->count); i++)
    sum = (SlVisit){sum.balanced + visits->work[i].balanced, sum.host + visits->work[i].host};
  return sum;
}

static inline SlVisit find_factors(SlVisit work, double mean) {
  if (work.balanced > 0)
    return (SlVisit){mean / work.balanced, 1};
  return (SlVisit){1, work.host > 0 ? 1 + mean / work.host : 1};
}

/* A peer that does no work at all in these visits cannot take any. */
static inline void level_visits(const GPtrArray *peers, SlSlice slice) {
  double total = 0;
  guint n_working = 0;
  for (guint i = 0; i < peers->len; i++) {
    SlVisit work = sum_work(peers->pdata[i], slice);
    total += work.balanced;
    n_working += work.balanced + work.host > 0;
  }
  double mean = total / MAX(n_working, 1);
  for (guint i = 0; i < peers->len; i++) {
    const SlVisits *visits = peers->pdata[i];
    SlVisit factors = find_factors(sum_work(visits, slice), mean);
    for (guint32 visit = slice.first; visit < MIN(slice.end, visits->count); visit++)
      visits->factors[visit] = factors;
  }
}

void sl_balance_visits(const GPtrArray *peers) {
  guint32 count = peers->len > 0 ? ((const SlVisits *)peers->pdata[0])->count : 0;
  for (guint i = 1; i < peers->len; i++)
    if (((const SlVisits *)peers->pdata[i])->count != count) {
      level_visits(peers, (SlSlice){0, G_MAXUINT32});
      return;
    }
  for (guint32 visit = 0; visit < count; visit++)
    level_visits(peers, (SlSlice){visit, visit + 1});
}

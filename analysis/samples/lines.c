#include "analysis/samples/lines.h"

#include "analysis/samples/samples.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/order.h"
#include "core/statistics.h"

static guint hash_site(gconstpointer data) {
  const SlLineTotal *site = data;
  return (guint)sl_scramble(
      sl_scramble(sl_id_pair(site->file, site->line) ^ GPOINTER_TO_SIZE(site->function)) + site->path);
}

static gboolean are_one_site(gconstpointer left, gconstpointer right) {
  const SlLineTotal *a = left, *b = right;
  return a->path == b->path && a->function == b->function && a->file == b->file && a->line == b->line;
}

static void add_sample(GHashTable *sites, const SlTrace *trace, const SlSample *sample) {
  SlLineTotal key = {sample->path, trace->paths[sample->path].region, sample->function, sample->file,
                     sample->line, .activity = sample->activity};
  SlLineTotal *site = g_hash_table_lookup(sites, &key);
  if (!site)
    g_hash_table_add(sites, site = g_memdup2(&key, sizeof key));
  site->samples++;
  site->weight += (double)sample->weight;
}

static guint8 *mark_paths_within(const SlTrace *trace, const char *region) {
  guint8 *is_within = g_new(guint8, trace->n_paths);
  is_within[SL_ROOT_PATH] = !region;
  for (guint32 path = 1; path < trace->n_paths; path++)
    is_within[path] = is_within[trace->paths[path].parent] ||
                      g_strcmp0(sl_trace_path_region(trace, path)->name, region) == 0;
  return is_within;
}

static int compare_rows(const SlLineTotal *a, const SlLineTotal *b, SlLineGrouping grouping) {
  if (grouping == SL_LINES_BY_REGION && a->region != b->region)
    return SL_COMPARE(a->region, b->region);
  if (grouping == SL_LINES_BY_FUNCTION || (a->file == SL_NONE && b->file == SL_NONE))
    return g_strcmp0(a->function, b->function);
  return SL_COMPARE(sl_id_pair(a->file, a->line), sl_id_pair(b->file, b->line));
}

/* A total order, so that no result depends on where the strings lie in memory. */
static int compare_heaviest_first(gconstpointer left, gconstpointer right) {
  const SlLineTotal *a = left, *b = right;
  int order = SL_COMPARE(b->weight, a->weight);
  order = order ? order : compare_rows(a, b, SL_LINES_BY_REGION);
  order = order ? order : compare_rows(a, b, SL_LINES_BY_FUNCTION);
  return order ? order : SL_COMPARE(a->path, b->path);
}

static int compare_sites(gconstpointer a, gconstpointer b, gpointer grouping) {
  int order = compare_rows(a, b, GPOINTER_TO_UINT(grouping));
  return order ? order : compare_heaviest_first(a, b);
}

/* In place. */
static GArray *group_sites(GArray *sites, SlLineGrouping grouping) {
  g_array_sort_with_data(sites, compare_sites, GUINT_TO_POINTER(grouping));
  SlLineTotal *rows = (SlLineTotal *)sites->data;
  guint count = 0;
  for (guint i = 0; i < sites->len; i++)
    if (count > 0 && compare_rows(&rows[count - 1], &rows[i], grouping) == 0)
      sl_line_total_add(&rows[count - 1], &rows[i]);
    else
      rows[count++] = rows[i];
  g_array_sort(g_array_set_size(sites, count), compare_heaviest_first);
  return sites;
}

GArray *sl_line_totals(const SlTrace *trace, const SlFilter *filter, const SlLineQuery *query, SlJob *job,
                       GError **error) {
  g_autoptr(GHashTable) sites = g_hash_table_new_full(hash_site, are_one_site, g_free, NULL);
  g_autofree guint8 *is_within = mark_paths_within(trace, query->region);
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    if (!sl_job_continue(job, error))
      return NULL;
    SlThreadSamples samples = sl_thread_samples(trace, thread);
    for (gsize i = 0; i < samples.count && sl_filter_has_thread(filter, thread); i++) {
      SlSample sample = sl_thread_sample(&samples, i);
      if (sample.event == query->event && is_within[sample.path] &&
          sl_filter_has_moment(filter, thread, sample.time))
        add_sample(sites, trace, &sample);
    }
  }
  GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(SlLineTotal), g_hash_table_size(sites));
  GHashTableIter each;
  g_hash_table_iter_init(&each, sites);
  for (gpointer site; g_hash_table_iter_next(&each, &site, NULL);)
    g_array_append_vals(lines, site, 1);
  return group_sites(lines, query->grouping);
}

GArray *sl_line_totals_by_region(const GArray *lines) {
  GArray *regions = g_array_sized_new(FALSE, FALSE, sizeof(SlLineTotal), lines->len);
  for (guint i = 0; i < lines->len; i++) {
    const SlLineTotal *line = &g_array_index(lines, SlLineTotal, i);
    g_array_append_vals(
        regions, &(SlLineTotal){line->path, line->region, NULL, SL_NONE, 0, line->samples, line->weight}, 1);
  }
  return group_sites(regions, SL_LINES_BY_REGION);
}

GArray *sl_require_sampled_events(const SlTrace *trace, GError **error) {
  g_autoptr(GArray) events = sl_sampled_events(trace);
  if (events->len > 0)
    return g_steal_pointer(&events);
  sl_fail(error, SL_ERROR_NOT_MEASURABLE,
          _("This trace holds no samples. Run the program under perf record -k CLOCK_MONOTONIC --call-graph "
            "dwarf while you trace it, and attach the files that perf writes."));
  return NULL;
}

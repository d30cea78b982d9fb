#include "analysis/bursts/bursts.h"

#include "analysis/bursts/stages.h"
#include "analysis/clustering/labels.h"
#include "analysis/samples/samples.h"
#include "core/error.h"
#include "core/i18n.h"

#include <math.h>

enum { USUAL_RADIUS = 5 };

SlBurstTotal *sl_bursts_add_up(const SlTrace *trace, const SlBursts *bursts, const SlFilter *filter) {
  SlBurstTotal *totals = g_new0(SlBurstTotal, bursts->n_clusters + 1);
  g_autofree guint32 *last_thread = g_new0(guint32, bursts->n_clusters + 1);
  for (guint32 thread = 0; thread < bursts->n_rows; thread++) {
    const SlBurstRow *row = &bursts->rows[thread];
    for (guint32 i = 0; i < row->count; i++) {
      if (!sl_burst_passes(bursts, filter, &trace->threads[thread], i))
        continue;
      guint32 id = MIN(row->clusters[i], bursts->n_clusters);
      totals[id].count++;
      totals[id].ticks += sl_range_length(row->ranges[i]);
      totals[id].n_threads += last_thread[id] != thread + 1;
      last_thread[id] = thread + 1;
      if (row->instructions && !isnan(row->instructions[i] + row->cycles[i])) {
        totals[id].n_counted++;
        totals[id].instructions += row->instructions[i];
        totals[id].cycles += row->cycles[i];
      }
    }
  }
  return totals;
}

static void find_typical_members(const SlTrace *trace, SlBursts *bursts) {
  g_autoptr(SlFilter) whole = sl_filter_new(trace);
  g_autofree SlBurstTotal *totals = sl_bursts_add_up(trace, bursts, whole);
  g_autofree double *closeness = g_new0(double, bursts->n_clusters);
  for (guint32 thread = 0; thread < bursts->n_rows; thread++)
    for (guint32 i = 0; i < bursts->rows[thread].count; i++) {
      guint32 id = bursts->rows[thread].clusters[i];
      if (id == SL_NONE)
        continue;
      double mean = (double)totals[id].ticks / (double)totals[id].count;
      double own = 1 / (1 + fabs((double)sl_range_length(bursts->rows[thread].ranges[i]) - mean));
      if (own > closeness[id]) {
        closeness[id] = own;
        bursts->clusters[id].typical_thread = thread;
        bursts->clusters[id].typical_burst = i;
      }
    }
}

static char *name_cluster(const SlTrace *trace, const SlBursts *bursts, const SlBurstCluster *cluster) {
  const SlLane *lane = &trace->threads[cluster->typical_thread].lanes[0];
  SlRange range = bursts->rows[cluster->typical_thread].ranges[cluster->typical_burst];
  g_autofree SlPathTotal *totals = g_new0(SlPathTotal, trace->n_paths);
  sl_lane_add_profile(lane, range, totals);
  guint32 heaviest = SL_ROOT_PATH, next = sl_lane_path_at(lane, range.to);
  for (guint32 path = 1; path < trace->n_paths; path++)
    heaviest = totals[path].ticks > totals[heaviest].ticks ? path : heaviest;
  g_autoptr(GString) name = g_string_new(NULL);
  sl_path_append_brief_name(name, trace, heaviest);
  if (next == SL_ROOT_PATH)
    return g_strdup(name->str);
  return heaviest == SL_ROOT_PATH
             ? g_strdup_printf(_("before %s"), sl_path_short_name(trace, next))
             : g_strdup_printf(_("%s before %s"), name->str, sl_path_short_name(trace, next));
}

static void free_bursts(gpointer data) {
  SlBursts *bursts = data;
  for (SlBurstRow *row = bursts->rows; row < bursts->rows + bursts->n_rows; row++) {
    g_free(row->ranges);
    g_free(row->clusters);
    g_free(row->instructions);
    g_free(row->cycles);
  }
  for (guint32 id = 0; id < bursts->n_clusters; id++)
    g_free(bursts->clusters[id].name);
  g_free(bursts->rows);
  g_free(bursts->clusters);
  g_free(bursts);
}

static gpointer compute_bursts(const SlTrace *trace, const char *radius, SlJob *job, GError **error) {
  SlBursts *bursts = g_new(SlBursts, 1);
  *bursts = (SlBursts){trace->n_threads, g_new0(SlBurstRow, trace->n_threads)};
  if (sl_bursts_extract(bursts, trace, job, error)) {
    sl_bursts_cluster(bursts, g_ascii_strtod(radius, NULL) / 100);
    bursts->clusters = g_new0(SlBurstCluster, bursts->n_clusters);
    find_typical_members(trace, bursts);
    sl_bursts_align(bursts, job);
    for (guint32 id = 0; id < bursts->n_clusters; id++)
      bursts->clusters[id].name = name_cluster(trace, bursts, &bursts->clusters[id]);
    if (sl_job_continue(job, error))
      return bursts;
  }
  free_bursts(bursts);
  return NULL;
}

const SlBursts *sl_bursts_get(const SlTrace *trace, const SlOptions *options, SlJob *job, GError **error) {
  static const SlAnalysis analysis = {compute_bursts, free_bursts};
  if (trace->n_threads == 0) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("This trace has no threads, and so no bursts of computation."));
    return NULL;
  }
  if (sl_trace_is_sampled(trace)) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("A burst lies between two calls, and samples miss most calls. Record the run with a tracer."));
    return NULL;
  }
  g_autofree char *radius =
      g_strdup_printf("%u", (guint)sl_options_get_integer(options, "radius", USUAL_RADIUS));
  return sl_trace_analyse(trace, &analysis, radius, job, error);
}

SlPlace sl_burst_place(const SlTrace *trace, const SlBursts *bursts, guint32 thread, guint32 burst) {
  SlPlace place = SL_NOWHERE;
  place.range = bursts->rows[thread].ranges[burst];
  place.process = trace->threads[thread].process->index;
  place.thread = thread;
  return place;
}

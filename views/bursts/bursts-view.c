#include "views/bursts/bursts-view.h"

#include "core/i18n.h"
#include "table/format.h"
#include "views/waits/wording.h"

#include <math.h>

enum { BY_CLUSTER, BY_BURST };

static const SlChoice by_choices[] = {
    [BY_CLUSTER] = {"cluster", N_("Cluster")}, [BY_BURST] = {"burst", N_("Burst")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("By"), N_("What a row stands for"), SL_OPTION_CHOICE, by_choices},
    SL_RADIUS_OPTION,
    {NULL},
};

const SlBursts *sl_request_bursts(const SlRequest *request, GError **error) {
  return sl_require_timed_calls(request->trace, error)
             ? sl_bursts_get(request->trace, request->options, request->job, error)
             : NULL;
}

char *sl_burst_cluster_label(const SlBursts *bursts, guint32 cluster) {
  return cluster == SL_NONE ? g_strdup(_("Noise"))
                            : g_strdup_printf("%u: %s", cluster, bursts->clusters[cluster].name);
}

char *sl_bursts_note(const SlTrace *trace, const SlBursts *bursts) {
  if (bursts->n_left_out == 0)
    return NULL;
  g_autofree char *count = sl_format_count((gint64)bursts->n_left_out);
  g_autofree char *shortest = sl_ticks_label(trace, (double)bursts->shortest);
  g_autofree char *total = sl_ticks_label(trace, (double)bursts->ticks_left_out);
  return g_strdup_printf(_("Bursts shorter than %s are left out: %s of them, with %s in all."), shortest,
                         count, total);
}

static void put_cluster(SlTable *table, guint32 cluster) {
  if (cluster == SL_NONE)
    sl_table_put_empty(table);
  else
    sl_table_put_integer(table, cluster);
}

static void add_cluster_row(SlTable *table, const SlTrace *trace, const SlBursts *bursts, guint32 id,
                            const SlBurstTotal *total, double all_ticks) {
  const SlBurstCluster *cluster = id == SL_NONE ? NULL : &bursts->clusters[id];
  SlPlace place =
      cluster ? sl_burst_place(trace, bursts, cluster->typical_thread, cluster->typical_burst) : SL_NOWHERE;
  sl_table_add_row(table, &place);
  put_cluster(table, id);
  sl_table_put_text(table, cluster ? cluster->name : _("noise"));
  sl_table_put_integer(table, (gint64)total->count);
  sl_table_put_integer(table, total->n_threads);
  sl_table_put_real(table, (double)total->ticks / all_ticks);
  sl_table_put_ticks(table, total->ticks);
  sl_table_put_real(table, sl_trace_seconds(trace, total->ticks) / (double)total->count);
  sl_table_put_real(table, cluster ? cluster->spmd : NAN);
  sl_table_put_real(table, total->n_counted ? total->instructions / (double)total->n_counted : NAN);
  sl_table_put_real(table, total->n_counted ? total->instructions / total->cycles : NAN);
}

static SlTable *tabulate_clusters(const SlRequest *request, const SlBursts *bursts) {
  static const SlColumn columns[] = {
      {"cluster", N_("Cluster"), SL_COLUMN_ID},
      {"name", N_("Name"), SL_COLUMN_TEXT},
      {"bursts", N_("Bursts"), SL_COLUMN_COUNT},
      {"threads", N_("Threads"), SL_COLUMN_COUNT},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"total_s", N_("Total"), SL_COLUMN_SECONDS},
      {"mean_s", N_("Mean"), SL_COLUMN_SECONDS},
      {"spmd", N_("SPMD score"), SL_COLUMN_FRACTION},
      {"instructions", N_("Mean instructions"), SL_COLUMN_REAL},
      {"ipc", N_("IPC"), SL_COLUMN_REAL},
  };
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  g_autofree SlBurstTotal *totals = sl_bursts_add_up(request->trace, bursts, request->filter);
  double all_ticks = 0;
  for (guint32 id = 0; id <= bursts->n_clusters; id++)
    all_ticks += (double)totals[id].ticks;
  for (guint32 id = 0; id <= bursts->n_clusters; id++)
    if (totals[id].count > 0)
      add_cluster_row(table, request->trace, bursts, id < bursts->n_clusters ? id : SL_NONE, &totals[id],
                      all_ticks);
  if (bursts->is_aligned_in_part)
    sl_table_add_note(
        table,
        _("SPMD scores are from a sample: %u threads, over at most 1,000 bursts from the middle of the run."),
        bursts->n_aligned_threads);
  return table;
}

static SlTable *tabulate_bursts(const SlRequest *request, const SlBursts *bursts) {
  static const SlColumn columns[] = {
      {"process", N_("Process"), SL_COLUMN_ID},   {"thread", N_("Thread"), SL_COLUMN_ID},
      {"start_s", N_("Start"), SL_COLUMN_MOMENT}, {"duration_s", N_("Duration"), SL_COLUMN_SECONDS},
      {"cluster", N_("Cluster"), SL_COLUMN_ID},   {"instructions", N_("Instructions"), SL_COLUMN_REAL},
      {"ipc", N_("IPC"), SL_COLUMN_REAL},
  };
  const SlTrace *trace = request->trace;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (const SlThread *thread = trace->threads;
       thread < trace->threads + trace->n_threads && !sl_job_is_cancelled(request->job); thread++) {
    const SlBurstRow *row = &bursts->rows[thread->index];
    for (guint32 i = 0; i < row->count; i++) {
      if (!sl_burst_passes(bursts, request->filter, thread, i))
        continue;
      SlPlace place = sl_burst_place(trace, bursts, thread->index, i);
      sl_table_add_row(table, &place);
      sl_table_put_integer(table, thread->process->number);
      sl_table_put_integer(table, thread->number);
      sl_table_put_real(table, sl_trace_moment(trace, place.range.from));
      sl_table_put_ticks(table, sl_range_length(place.range));
      put_cluster(table, row->clusters[i]);
      sl_table_put_real(table, row->instructions ? row->instructions[i] : NAN);
      sl_table_put_real(table, row->instructions ? row->instructions[i] / row->cycles[i] : NAN);
    }
  }
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  const SlBursts *bursts = sl_request_bursts(request, error);
  if (!bursts)
    return NULL;
  g_autoptr(SlTable) table = sl_options_get_choice(request->options, "by", by_choices) == BY_BURST
                                 ? tabulate_bursts(request, bursts)
                                 : tabulate_clusters(request, bursts);
  g_autofree char *note = sl_bursts_note(request->trace, bursts);
  if (note)
    sl_table_add_note(table, "%s", note);
  return sl_job_continue(request->job, error) ? g_steal_pointer(&table) : NULL;
}

const SlView sl_bursts_view = {
    .name = "bursts",
    .title = N_("Bursts"),
    .summary = N_("Cluster the computation between runtime calls"),
    .options = options,
    .tabulate = tabulate,
    .draw = sl_bursts_draw,
};

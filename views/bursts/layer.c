/* Colours the timeline by the clusters of bursts. */
#include "core/i18n.h"
#include "core/order.h"
#include "views/bursts/bursts-view.h"
#include "views/iterations/stretches.h"

static gpointer prepare(const SlRequest *request, GError **error) {
  return g_strcmp0(sl_options_get(request->options, "colour"), "burst") == 0
             ? (gpointer)sl_request_bursts(request, error)
             : NULL;
}

static void colour(gconstpointer data, const SlTimelineCanvas *canvas, const SlThread *thread,
                   SlColour *cells) {
  const SlBurstRow *row = &((const SlBursts *)data)->rows[thread->index];
  sl_stretches_colour(&(SlStretches){row->count, row->ranges, row->clusters, "burst"}, canvas, cells);
}

static void add_legend(gconstpointer data, const SlTimelineCanvas *canvas, SlLegend *legend) {
  const SlBursts *bursts = data;
  for (guint32 i = 0; i <= bursts->n_clusters; i++) {
    guint32 id = i < bursts->n_clusters ? i : SL_NONE;
    g_autofree char *label = sl_burst_cluster_label(bursts, id);
    sl_stretches_add_to_legend(canvas, legend, "burst", id, label);
  }
}

static void describe(gconstpointer data, const SlThread *thread, SlTicks time, GString *tooltip,
                     SlPlace *place) {
  const SlBurstRow *row = &((const SlBursts *)data)->rows[thread->index];
  guint32 burst = SL_FIRST_WHERE(i, 0, row->count, row->ranges[i].to > time);
  if (burst == row->count || row->ranges[burst].from > time)
    return;
  g_autofree char *label = sl_burst_cluster_label(data, row->clusters[burst]);
  g_string_append_c(tooltip, '\n');
  g_string_append_printf(tooltip, _("Burst cluster %s"), label);
}

const SlTimelineLayer sl_burst_layer = {
    .prepare = prepare,
    .colouring = "burst",
    .colour = colour,
    .add_legend = add_legend,
    .describe = describe,
    .followed_view = "bursts",
    .followed_options = (const char *const[]){"radius", NULL},
};

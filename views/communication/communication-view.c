#include "views/communication/communication.h"

#include "core/error.h"
#include "core/i18n.h"
#include "views/charts/caption.h"

enum { BY_SIZE = SL_TRAFFIC_BY_NODE + 1, BY_TRANSFER };

static const SlChoice groupings[] = {
    [SL_TRAFFIC_BY_PROCESS] = {"process", N_("By process")},
    [SL_TRAFFIC_BY_NODE] = {"node", N_("By node")},
    [BY_SIZE] = {"size", N_("By size")},
    [BY_TRANSFER] = {"transfer", N_("Transfer time by size")},
    {NULL},
};

static const SlChoice metrics[] = {
    [SL_LINK_BYTES] = {"bytes", N_("Bytes")},          [SL_LINK_MESSAGES] = {"messages", N_("Messages")},
    [SL_LINK_WAITING] = {"waiting", N_("Waiting")},    [SL_LINK_BANDWIDTH] = {"bandwidth", N_("Bandwidth")},
    [SL_LINK_LATENCY] = {"latency", N_("Latency")},    [SL_LINK_TRANSFER] = {"transfer", N_("Transfer time")},
    [SL_LINK_SLOWDOWN] = {"slowdown", N_("Slowdown")}, {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("How messages are grouped"), SL_OPTION_CHOICE, groupings},
    {"metric", N_("Metric"), N_("What colours the matrix and orders its table"), SL_OPTION_CHOICE, metrics},
    {NULL},
};

static gboolean can_measure(const SlTrace *trace, guint grouping, GError **error) {
  gboolean has_sends = FALSE, has_nodes = FALSE;
  for (guint32 i = 0; i < trace->n_processes; i++) {
    has_sends |= trace->processes[i].counts.sends > 0;
    has_nodes |= trace->processes[i].node != SL_NONE;
  }
  if (!has_sends)
    return sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                   _("This trace holds no point-to-point messages. Score-P records them in a program that "
                     "uses MPI's sends and receives."));
  return has_nodes || grouping != SL_TRAFFIC_BY_NODE ||
         sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                 _("This trace does not say on which nodes its processes ran."));
}

static SlTrafficKey key_of(guint grouping) {
  return grouping == SL_TRAFFIC_BY_NODE ? SL_TRAFFIC_BY_NODE : SL_TRAFFIC_BY_PROCESS;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  guint grouping = sl_options_get_choice(request->options, "by", groupings);
  SlLinkMetric metric = sl_options_get_choice(request->options, "metric", metrics);
  if (!can_measure(request->trace, grouping, error))
    return NULL;
  if (grouping == BY_SIZE)
    return sl_sizes_table(request, error);
  g_auto(SlLinks) links = {0};
  if (!sl_links_measure(&links, request, key_of(grouping), error))
    return NULL;
  return grouping == BY_TRANSFER ? sl_transfers_table(&links) : sl_links_table(&links, metric);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  guint grouping = sl_options_get_choice(request->options, "by", groupings);
  SlLinkMetric metric = sl_options_get_choice(request->options, "metric", metrics);
  if (!can_measure(request->trace, grouping, error))
    return FALSE;
  if (grouping == BY_SIZE)
    return sl_sizes_figure(request, scene, error);
  g_auto(SlLinks) links = {0};
  if (!sl_links_measure(&links, request, key_of(grouping), error))
    return FALSE;
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  if (grouping == BY_TRANSFER)
    sl_transfers_draw(&links, caption, scene);
  else
    sl_links_draw_matrix(&links, metric, caption, scene);
  return TRUE;
}

const SlView sl_communication_view = {
    .name = "communication",
    .title = N_("Communication"),
    .summary = N_("Who sends how much to whom, in what sizes, and how fast"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

/* The parts of the communication view. */
#pragma once

#include "analysis/communication/transfers.h"
#include "views/charts/axis.h"
#include "views/view.h"

typedef enum {
  SL_LINK_BYTES,
  SL_LINK_MESSAGES,
  SL_LINK_WAITING,
  SL_LINK_BANDWIDTH, /* From here on, they need transfer times. */
  SL_LINK_LATENCY,
  SL_LINK_TRANSFER,
  SL_LINK_SLOWDOWN,
  SL_N_LINK_METRICS
} SlLinkMetric;

/* The links of a request, with their speeds. */
typedef struct {
  const SlTrace *trace;
  SlTrafficKey key;
  GArray *links; /* SlLink */
  SlTransfers *transfers;
  SlLinkSpeed *speeds;
} SlLinks;

gboolean sl_links_measure(SlLinks *links, const SlRequest *request, SlTrafficKey key, GError **error);
void sl_links_clear(SlLinks *links);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlLinks, sl_links_clear)
/* NaN where it cannot be measured. */
double sl_link_value(const SlTrace *trace, const SlLink *link, const SlLinkSpeed *speed, SlLinkMetric metric);
/* A sentence on how many messages are timed, and why the others are not. */
char *sl_links_describe_timing(const SlLinks *links);

SlTable *sl_links_table(const SlLinks *links, SlLinkMetric metric);
void sl_links_draw_matrix(const SlLinks *links, SlLinkMetric metric, const char *caption, SlScene *scene);

SlTable *sl_transfers_table(const SlLinks *links);
void sl_transfers_draw(const SlLinks *links, const char *caption, SlScene *scene);

SlTable *sl_sizes_table(const SlRequest *request, GError **error);
gboolean sl_sizes_figure(const SlRequest *request, SlScene *scene, GError **error);

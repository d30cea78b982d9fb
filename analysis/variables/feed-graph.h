/* A blame table as a graph. Its first nodes are the inventory's variables. The others are the table's steps,
 * whose names begin with "%": a function is "%f", and what it writes for its callers is "%f/x". */
#pragma once

#include "analysis/variables/inventory.h"

typedef struct {
  GArray *dependants; /* guint32: nodes. */
  GArray *calls;      /* guint32: the feeds that pass it on to a caller. For a function, its calls. */
  guint32 function;   /* The node of a step's function, or SL_NONE. */
} SlFeedNode;

typedef struct {
  const SlDefinitions *definitions;
  const SlFeed *feeds;
  gsize n_feeds;
  GArray *nodes;         /* SlFeedNode */
  guint32 *string_nodes; /* Indexed by string id. */
  guint32 main;          /* The node of main(), or SL_NONE. */

  /*< private >*/
  GHashTable *files, *lines;
} SlFeedGraph;

/* Adds the table's variables to the inventory. */
SlFeedGraph *sl_feed_graph_new(SlInventory *inventory, const SlTrace *trace);
void sl_feed_graph_free(SlFeedGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlFeedGraph, sl_feed_graph_free)

/* The feeds (guint32) on these lines, kept by the graph. NULL where the table does not know the file, a
 * string id. */
const GArray *sl_feed_graph_find(SlFeedGraph *graph, guint32 file, guint32 first_line, guint32 last_line);

static inline SlFeedNode *sl_feed_node(const SlFeedGraph *graph, guint32 node) {
  return &g_array_index(graph->nodes, SlFeedNode, node);
}

/* The node that a feed feeds. */
static inline guint32 sl_feed_target(const SlFeedGraph *graph, guint32 feed) {
  return graph->string_nodes[graph->feeds[feed].variable];
}

/* The node that it takes from, or SL_NONE. */
static inline guint32 sl_feed_source(const SlFeedGraph *graph, guint32 feed) {
  return graph->feeds[feed].dependency == SL_NONE ? SL_NONE
                                                  : graph->string_nodes[graph->feeds[feed].dependency];
}

static inline gboolean sl_feed_node_is_function(const SlFeedGraph *graph, guint32 node) {
  return node != SL_NONE && sl_feed_node(graph, node)->function == node;
}

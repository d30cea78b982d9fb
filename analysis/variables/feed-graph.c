#include "analysis/variables/feed-graph.h"

#include "analysis/variables/inventory-private.h"

#include <string.h>

static const char *without_dot(const char *path) {
  return g_str_has_prefix(path, "./") ? path + 2 : path;
}

/* Either may be given with fewer of its folders. */
static gboolean is_same_file(const char *a, const char *b) {
  a = without_dot(a);
  b = without_dot(b);
  const char *longer = strlen(a) > strlen(b) ? a : b, *shorter = longer == a ? b : a;
  gsize folders = strlen(longer) - strlen(shorter);
  return g_str_equal(longer + folders, shorter) && (folders == 0 || longer[folders - 1] == '/');
}

static GArray *new_ids(void) {
  return g_array_new(FALSE, FALSE, sizeof(guint32));
}

static void free_ids(gpointer ids) {
  if (ids)
    g_array_unref(ids);
}

static void clear_node(gpointer data) {
  SlFeedNode *node = data;
  g_array_unref(node->dependants);
  g_array_unref(node->calls);
}

static guint32 add_node(SlFeedGraph *graph) {
  g_array_append_vals(graph->nodes, &(SlFeedNode){new_ids(), new_ids(), SL_NONE}, 1);
  return graph->nodes->len - 1;
}

static guint32 step_named(SlFeedGraph *graph, const char *name, GHashTable *steps) {
  gpointer known = NULL;
  if (g_hash_table_lookup_extended(steps, name, NULL, &known))
    return GPOINTER_TO_UINT(known);
  guint32 node = add_node(graph);
  g_hash_table_insert(steps, g_strdup(name), GUINT_TO_POINTER(node));
  g_autofree char *function = g_strndup(name, strcspn(name, "/"));
  guint32 function_node = function[1] ? step_named(graph, function, steps) : SL_NONE;
  sl_feed_node(graph, node)->function = function_node;
  if (g_str_equal(name, "%main"))
    graph->main = node;
  return node;
}

static void add_nodes(SlFeedGraph *graph, SlInventory *inventory, const SlTrace *trace) {
  g_autoptr(GArray) step_names = new_ids();
  for (const SlFeed *feed = graph->feeds; feed < graph->feeds + graph->n_feeds; feed++) {
    const guint32 names[] = {feed->variable, feed->dependency};
    for (guint i = 0; i < G_N_ELEMENTS(names) && names[i] != SL_NONE; i++) {
      guint32 *node = &graph->string_nodes[names[i]];
      if (*sl_definitions_string(graph->definitions, names[i]) != '%') {
        *node = sl_inventory_add_expression(inventory, trace, names[i], SL_VARIABLE_BLAMED);
      } else if (*node != SL_NONE) {
        *node = SL_NONE;
        g_array_append_val(step_names, names[i]);
      }
    }
  }
  while (graph->nodes->len < inventory->variables->len)
    add_node(graph);
  g_autoptr(GHashTable) steps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < step_names->len; i++) {
    guint32 name = g_array_index(step_names, guint32, i);
    graph->string_nodes[name] = step_named(graph, sl_definitions_string(graph->definitions, name), steps);
  }
}

SlFeedGraph *sl_feed_graph_new(SlInventory *inventory, const SlTrace *trace) {
  const SlRecords *first = sl_process_records(&trace->processes[0]);
  SlFeedGraph *graph = g_new(SlFeedGraph, 1);
  *graph = (SlFeedGraph){trace->definitions,
                         first->feeds,
                         first->n_feeds,
                         g_array_new(FALSE, FALSE, sizeof(SlFeedNode)),
                         g_new0(guint32, trace->definitions->strings->len),
                         SL_NONE,
                         g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_ids),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_ids)};
  g_array_set_clear_func(graph->nodes, clear_node);
  add_nodes(graph, inventory, trace);
  for (guint32 feed = 0; feed < graph->n_feeds; feed++) {
    guint32 source = sl_feed_source(graph, feed), target = sl_feed_target(graph, feed);
    if (graph->feeds[feed].file == SL_NONE) {
      g_array_append_val(sl_feed_node(graph, source)->dependants, target);
      continue;
    }
    if (source != SL_NONE)
      g_array_append_val(sl_feed_node(graph, source)->calls, feed);
    const char *file = sl_definitions_string(graph->definitions, graph->feeds[feed].file);
    if (!g_hash_table_contains(graph->files, file))
      g_hash_table_insert(graph->files, (gpointer)file, new_ids());
    g_array_append_val(g_hash_table_lookup(graph->files, file), feed);
  }
  return graph;
}

void sl_feed_graph_free(SlFeedGraph *graph) {
  g_array_unref(graph->nodes);
  g_free(graph->string_nodes);
  g_hash_table_unref(graph->files);
  g_hash_table_unref(graph->lines);
  g_free(graph);
}

const GArray *sl_feed_graph_find(SlFeedGraph *graph, guint32 file, guint32 first_line, guint32 last_line) {
  g_autofree char *key = g_strdup_printf("%u-%u %u", first_line, last_line, file);
  GArray *found = NULL, *feeds = NULL;
  if (g_hash_table_lookup_extended(graph->lines, key, NULL, (gpointer *)&found))
    return found;
  GHashTableIter files;
  g_hash_table_iter_init(&files, graph->files);
  for (gpointer name = NULL; g_hash_table_iter_next(&files, &name, (gpointer *)&feeds);) {
    if (!is_same_file(sl_definitions_string(graph->definitions, file), name))
      continue;
    found = found ? found : new_ids();
    for (const guint32 *id = (guint32 *)feeds->data; id < (guint32 *)feeds->data + feeds->len; id++)
      if (graph->feeds[*id].first_line <= last_line && graph->feeds[*id].last_line >= first_line)
        g_array_append_val(found, *id);
  }
  g_hash_table_insert(graph->lines, g_steal_pointer(&key), found);
  return found;
}

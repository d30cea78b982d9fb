#include "analysis/waits/locality.h"

#include "core/i18n.h"

static const struct {
  const char *name, *title;
} localities[SL_N_LOCALITIES] = {
    [SL_LOCALITY_UNKNOWN] = {NULL, N_("Unknown")},
    [SL_LOCALITY_WITHIN_NODE] = {"within_node", N_("Within a node")},
    [SL_LOCALITY_BETWEEN_NODES] = {"between_nodes", N_("Between nodes")},
    [SL_LOCALITY_BETWEEN_MACHINES] = {"between_machines", N_("Between machines")},
};

/* The outermost ancestor of that kind, or SL_NONE. With no kind, the root. */
static guint32 find_ancestor(const GArray *nodes, guint32 node, const char *kind) {
  guint32 found = SL_NONE;
  for (guint steps = 0; node < nodes->len && steps < nodes->len; steps++) {
    const SlSystemNode *here = &g_array_index(nodes, SlSystemNode, node);
    if (!kind || (here->kind && g_ascii_strcasecmp(here->kind, kind) == 0))
      found = node;
    node = here->parent;
  }
  return found;
}

/* Processes may hang below a socket or a core of their node. */
static guint32 find_host(const GArray *nodes, guint32 node) {
  guint32 host = find_ancestor(nodes, node, "node");
  return host == SL_NONE ? node : host;
}

/* A tree that is only a list of nodes stands for one machine. */
static guint32 find_machine(const GArray *nodes, guint32 host) {
  guint32 machine = find_ancestor(nodes, host, "machine");
  if (machine == SL_NONE)
    machine = find_ancestor(nodes, host, NULL);
  return machine == host ? SL_NONE : machine;
}

SlLocality sl_locality_between(const SlTrace *trace, const SlProcess *a, const SlProcess *b) {
  if (a == b)
    return SL_LOCALITY_WITHIN_NODE;
  if (a->node == SL_NONE || b->node == SL_NONE)
    return SL_LOCALITY_UNKNOWN;
  if (a->node == b->node)
    return SL_LOCALITY_WITHIN_NODE;
  const GArray *nodes = trace->definitions->nodes;
  guint32 here = find_host(nodes, a->node), there = find_host(nodes, b->node);
  if (here == there)
    return SL_LOCALITY_WITHIN_NODE;
  return find_machine(nodes, here) == find_machine(nodes, there) ? SL_LOCALITY_BETWEEN_NODES
                                                                 : SL_LOCALITY_BETWEEN_MACHINES;
}

const char *sl_locality_name(SlLocality locality) {
  return localities[locality].name;
}

const char *sl_locality_title(SlLocality locality) {
  return _(localities[locality].title);
}

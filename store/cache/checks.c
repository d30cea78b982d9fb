#include "store/cache/checks.h"

#include "core/parallel.h"

#include <stdatomic.h>

static gboolean are_nodes_sound(const GArray *nodes) {
  /* By node: the walk to a root that first came by, plus one. A walk that meets itself is in a circle. */
  g_autofree guint32 *walks = g_new0(guint32, nodes->len);
  for (guint32 start = 0; start < nodes->len; start++) {
    guint32 node = start;
    for (; node < nodes->len && !walks[node]; node = g_array_index(nodes, SlSystemNode, node).parent)
      walks[node] = start + 1;
    if (node != SL_NONE && (node >= nodes->len || walks[node] == start + 1))
      return FALSE;
  }
  return TRUE;
}

static gboolean are_definitions_sound(const SlDefinitions *definitions) {
  for (guint i = 0; i < definitions->counters->len; i++) {
    const SlCounter *counter = &g_array_index(definitions->counters, SlCounter, i);
    if (counter->mode > SL_COUNTER_RELATIVE || counter->timing > SL_COUNTER_UNTIL_NEXT)
      return FALSE;
  }
  for (guint i = 0; i < definitions->windows->len; i++) {
    guint32 communicator = g_array_index(definitions->windows, SlRmaWindow, i).communicator;
    if (communicator != SL_NONE && communicator >= definitions->communicators->len)
      return FALSE;
  }
  return are_nodes_sound(definitions->nodes);
}

static gboolean do_processes_fit(const SlTraceParts *parts) {
  SlRange span = parts->origin == SL_NO_TIME ? SL_NO_SPAN : (SlRange){parts->origin, parts->origin};
  for (guint i = 0; i < parts->n_stores; i++) {
    const SlProcessFacts *facts = &parts->stores[i]->facts;
    if (facts->span.from > facts->span.to)
      return FALSE;
    span = sl_span_union(span, facts->span);
  }
  SlTicks length;
  return parts->n_stores == 0 || (span.from != SL_NO_TIME && span.to != G_MAXINT64 &&
                                  !__builtin_sub_overflow(span.to, span.from, &length));
}

typedef struct {
  const SlTraceParts *parts;
  atomic_bool is_unsound;
} Checking;

static void check_process(guint index, guint worker, gpointer data) {
  Checking *checking = data;
  const SlProcessStore *store = checking->parts->stores[index];
  if (!sl_check_layout(store, checking->parts->definitions) ||
      !sl_check_records(store, checking->parts->definitions))
    checking->is_unsound = TRUE;
  sl_spool_pass(store->spool, store->blob);
}

gboolean sl_check_trace_parts(const SlTraceParts *parts, SlJob *job) {
  Checking checking = {parts};
  return are_definitions_sound(parts->definitions) && do_processes_fit(parts) &&
         sl_parallel_for(parts->n_stores, check_process, &checking, job, NULL) && !checking.is_unsound;
}

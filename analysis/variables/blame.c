#include "analysis/variables/blame.h"

/* Each holds for the present stack where it equals the blamer's `mark`. */
typedef struct {
  guint32 blamed;
  guint32 running; /* Of a function: it is on the stack, or has left it by a tail call. */
  guint32 placed;  /* Of a function: the stack tells which call of it runs. */
} Marks;

struct SlBlamer {
  SlFeedGraph *graph;
  const SlInventory *inventory;
  guint32 mark;
  Marks *nodes;
  guint32 *running_calls;    /* Marks, by feed. */
  gboolean *is_doubted;      /* By node. */
  gboolean *may_run;         /* By node. NULL until it is first needed. */
  gboolean *is_sampled;      /* By node: a function that is on some stack. */
  GArray *blamed;            /* guint32: nodes. */
  GPtrArray *possible_calls; /* By node: a GArray of feeds, or NULL. */
};

SlBlamer *sl_blamer_new(SlFeedGraph *graph, const SlInventory *inventory) {
  SlBlamer *blamer = g_new(SlBlamer, 1);
  *blamer = (SlBlamer){graph,
                       inventory,
                       0,
                       g_new0(Marks, graph->nodes->len),
                       g_new0(guint32, graph->n_feeds),
                       g_new0(gboolean, graph->nodes->len),
                       NULL,
                       g_new0(gboolean, graph->nodes->len),
                       g_array_new(FALSE, FALSE, sizeof(guint32)),
                       g_ptr_array_new()};
  g_ptr_array_set_size(blamer->possible_calls, (int)graph->nodes->len);
  return blamer;
}

void sl_blamer_free(SlBlamer *blamer) {
  g_free(blamer->nodes);
  g_free(blamer->running_calls);
  g_free(blamer->is_doubted);
  g_free(blamer->may_run);
  g_free(blamer->is_sampled);
  g_array_unref(blamer->blamed);
  for (guint i = 0; i < blamer->possible_calls->len; i++)
    g_clear_pointer((GArray **)&blamer->possible_calls->pdata[i], g_array_unref);
  g_ptr_array_unref(blamer->possible_calls);
  g_free(blamer);
}

static guint32 id_at(const GArray *ids, guint index) {
  return g_array_index(ids, guint32, index);
}

/* The function that holds a feed's line, where the feed says so; else SL_NONE. */
static guint32 holder_of(const SlBlamer *blamer, guint32 feed) {
  guint32 node = sl_feed_target(blamer->graph, feed);
  return sl_feed_node_is_function(blamer->graph, node) ? node : SL_NONE;
}

static guint32 callee_of(const SlBlamer *blamer, guint32 feed) {
  guint32 node = sl_feed_source(blamer->graph, feed);
  return sl_feed_node_is_function(blamer->graph, node) ? node : SL_NONE;
}

static gboolean is_running(const SlBlamer *blamer, guint32 function) {
  return function != SL_NONE && blamer->nodes[function].running == blamer->mark;
}

static void mark_callees(SlBlamer *blamer, const GArray *line) {
  for (guint i = 0; i < line->len; i++)
    if (callee_of(blamer, id_at(line, i)) != SL_NONE)
      blamer->nodes[callee_of(blamer, id_at(line, i))].running = blamer->mark;
}

static gboolean runs_or_may_be_called(const SlBlamer *blamer, guint32 function) {
  const GArray *calls = sl_feed_node(blamer->graph, function)->calls;
  for (guint i = 0; i < calls->len; i++)
    if (is_running(blamer, holder_of(blamer, id_at(calls, i))))
      return TRUE;
  return is_running(blamer, function);
}

void sl_blamer_check(SlBlamer *blamer, const GPtrArray *frames) {
  for (guint f = 0; f < frames->len; f++)
    for (guint i = 0; i < ((const GArray *)frames->pdata[f])->len; i++)
      if (holder_of(blamer, id_at(frames->pdata[f], i)) != SL_NONE)
        blamer->is_sampled[holder_of(blamer, id_at(frames->pdata[f], i))] = TRUE;
  for (guint f = 1; f < frames->len; f++) {
    const GArray *inner = frames->pdata[f - 1];
    gboolean fits = FALSE;
    blamer->mark++;
    mark_callees(blamer, frames->pdata[f]);
    for (guint i = 0; i < inner->len && !fits; i++)
      fits = holder_of(blamer, id_at(inner, i)) != SL_NONE &&
             runs_or_may_be_called(blamer, holder_of(blamer, id_at(inner, i)));
    for (guint i = 0; i < inner->len && !fits; i++)
      if (holder_of(blamer, id_at(inner, i)) != SL_NONE)
        blamer->is_doubted[holder_of(blamer, id_at(inner, i))] = TRUE;
  }
}

/* Takes the calls on a line as the running ones: of `only`, or with SL_NONE of any function. */
static void place_calls(SlBlamer *blamer, const GArray *line, guint32 only) {
  for (guint i = 0; i < line->len; i++) {
    guint32 source = sl_feed_source(blamer->graph, id_at(line, i));
    guint32 function = source == SL_NONE ? SL_NONE : sl_feed_node(blamer->graph, source)->function;
    if (function == SL_NONE || blamer->is_doubted[function] || (only != SL_NONE && function != only))
      continue;
    blamer->running_calls[id_at(line, i)] = blamer->mark;
    blamer->nodes[function].running = blamer->nodes[function].placed = blamer->mark;
  }
}

/* A function that ends in a call leaves no frame, so its callee lies right below its caller. */
static void place_tail_call(SlBlamer *blamer, guint32 function) {
  const GArray *calls = sl_feed_node(blamer->graph, function)->calls;
  for (guint i = 0; i < calls->len; i++) {
    const SlFeed *call = &blamer->graph->feeds[id_at(calls, i)];
    if (is_running(blamer, holder_of(blamer, id_at(calls, i))))
      place_calls(blamer, sl_feed_graph_find(blamer->graph, call->file, call->first_line, call->last_line),
                  function);
  }
}

static void place_functions(SlBlamer *blamer, const GPtrArray *frames) {
  for (guint f = 1; f < frames->len; f++)
    place_calls(blamer, frames->pdata[f], SL_NONE);
  for (guint f = 0; f < frames->len; f++) {
    const GArray *line = frames->pdata[f];
    for (guint i = 0; i < line->len; i++) {
      guint32 function = holder_of(blamer, id_at(line, i));
      /* The stack may be cut short within a recursion. */
      if (function != SL_NONE && f + 1 == frames->len)
        blamer->nodes[function].placed = 0;
      else if (function != SL_NONE && blamer->nodes[function].placed != blamer->mark)
        place_tail_call(blamer, function);
    }
  }
}

/* The functions that main() or a sampled one leads to. Without main(), any may have been called. */
static void find_what_may_run(SlBlamer *blamer) {
  const SlFeedGraph *graph = blamer->graph;
  gboolean *may_run = blamer->may_run = g_new(gboolean, graph->nodes->len);
  for (guint32 node = 0; node < graph->nodes->len; node++)
    may_run[node] = graph->main == SL_NONE || node == graph->main || blamer->is_sampled[node];
  for (gboolean has_more = TRUE; has_more;) {
    has_more = FALSE;
    for (guint32 feed = 0; feed < graph->n_feeds; feed++) {
      guint32 holder = holder_of(blamer, feed), callee = callee_of(blamer, feed);
      if (holder != SL_NONE && callee != SL_NONE && may_run[holder] && !may_run[callee])
        has_more = may_run[callee] = TRUE;
    }
  }
}

static gboolean may_be_made(SlBlamer *blamer, const SlFeed *call) {
  if (!blamer->may_run)
    find_what_may_run(blamer);
  const GArray *line = sl_feed_graph_find(blamer->graph, call->file, call->first_line, call->last_line);
  gboolean has_holder = FALSE;
  for (guint i = 0; i < line->len; i++) {
    guint32 holder = holder_of(blamer, id_at(line, i));
    if (holder != SL_NONE && blamer->may_run[holder])
      return TRUE;
    has_holder |= holder != SL_NONE;
  }
  return !has_holder;
}

/* Of the calls that pass the node on, those that can be the running one, where the stack does not tell. If
 * all seem to be dead, the caller lies in a file that the table lacks, and all count. */
static const GArray *possible_calls(SlBlamer *blamer, guint32 id) {
  const GArray *calls = sl_feed_node(blamer->graph, id)->calls;
  GArray **possible = (GArray **)&blamer->possible_calls->pdata[id];
  if (calls->len > 1 && !*possible) {
    *possible = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0; i < calls->len; i++)
      if (may_be_made(blamer, &blamer->graph->feeds[id_at(calls, i)]))
        g_array_append_vals(*possible, &g_array_index(calls, guint32, i), 1);
  }
  return *possible && (*possible)->len > 0 ? *possible : calls;
}

static void blame_node(SlBlamer *blamer, guint32 node) {
  if (node == SL_NONE || blamer->nodes[node].blamed == blamer->mark ||
      sl_feed_node_is_function(blamer->graph, node))
    return;
  blamer->nodes[node].blamed = blamer->mark;
  g_array_append_val(blamer->blamed, node);
}

/* Blames what the node is part of, and what its callers call it. TRUE if it had to take several of them. */
static gboolean blame_other_names(SlBlamer *blamer, guint32 id) {
  const SlFeedGraph *graph = blamer->graph;
  const SlFeedNode *node = sl_feed_node(graph, id);
  if (id < blamer->inventory->variables->len)
    blame_node(blamer, sl_inventory_variable(blamer->inventory, id)->parent);
  gboolean is_placed = node->function != SL_NONE && blamer->nodes[node->function].placed == blamer->mark;
  gboolean is_unsure = FALSE;
  const GArray *calls = is_placed ? node->calls : possible_calls(blamer, id);
  for (guint i = 0; i < calls->len; i++) {
    const SlFeed *call = &graph->feeds[id_at(calls, i)], *first = &graph->feeds[id_at(calls, 0)];
    if (!is_placed || blamer->running_calls[id_at(calls, i)] == blamer->mark)
      blame_node(blamer, sl_feed_target(graph, id_at(calls, i)));
    is_unsure |= call->variable != first->variable &&
                 (call->first_line != first->first_line || call->file != first->file);
  }
  return is_unsure && !is_placed;
}

static gboolean calls_doubted(const SlBlamer *blamer, const GArray *line) {
  for (guint i = 0; i < line->len; i++)
    if (callee_of(blamer, id_at(line, i)) != SL_NONE && blamer->is_doubted[callee_of(blamer, id_at(line, i))])
      return TRUE;
  return FALSE;
}

void sl_blamer_blame(SlBlamer *blamer, const GPtrArray *frames, gboolean is_in_library, SlBlame *blame) {
  GArray *blamed = g_array_set_size(blamer->blamed, 0);
  if (frames->len == 0 || (is_in_library && calls_doubted(blamer, frames->pdata[0])))
    return;
  blamer->mark++;
  place_functions(blamer, frames);
  const GArray *line = frames->pdata[0];
  for (guint i = 0; i < line->len; i++)
    blame_node(blamer, sl_feed_target(blamer->graph, id_at(line, i)));
  for (guint i = 0; i < blamed->len; i++)
    blame->is_unsure |= blame_other_names(blamer, id_at(blamed, i));
  guint n_direct = blamed->len;
  for (guint i = 0; i < blamed->len; i++) {
    guint32 id = id_at(blamed, i);
    const GArray *dependants = sl_feed_node(blamer->graph, id)->dependants;
    if (i >= n_direct)
      blame_other_names(blamer, id);
    for (guint d = 0; d < dependants->len; d++)
      blame_node(blamer, id_at(dependants, d));
    if (id < blamer->inventory->variables->len) {
      g_array_append_val(blame->variables, id);
      blame->n_direct += i < n_direct;
    }
  }
}

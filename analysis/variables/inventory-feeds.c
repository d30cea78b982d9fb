/* Gives each time sample what it blames. Samples with the same lines share the work. */
#include "analysis/variables/blame.h"
#include "analysis/variables/inventory-private.h"

#include <string.h>

typedef struct {
  guint32 file, line, process, site;
} StackKey;

typedef struct {
  SlBlame blame; /* First, since the inventory frees this as one. */
  StackKey key;
} Stack;

static guint hash_key(gconstpointer data) {
  const StackKey *key = data;
  return ((key->file * 1000003 + key->line) * 1000003 + key->process) * 1000003 + key->site;
}

static gboolean is_same_key(gconstpointer a, gconstpointer b) {
  return memcmp(a, b, sizeof(StackKey)) == 0;
}

/* TRUE if any sample has a line. */
static gboolean find_stacks(SlInventory *inventory, const SlProcess *process, GHashTable *stacks) {
  const SlRecords *records = sl_process_records(process);
  const SlBlame **blames = inventory->processes[process->index].blames =
      g_new(const SlBlame *, records->n_stack_samples);
  gboolean has_lines = FALSE;
  for (gsize i = 0, next = 0; i < records->n_stack_samples; i++) {
    StackKey key = {records->stack_samples[i].file, records->stack_samples[i].line, 0, SL_NONE};
    if (next < records->n_sample_sites && records->sample_sites[next].sample == i)
      key = (StackKey){key.file, key.line, process->index, records->sample_sites[next++].site};
    Stack *stack = g_hash_table_lookup(stacks, &key);
    if (!stack) {
      stack = g_new(Stack, 1);
      *stack = (Stack){{g_array_new(FALSE, FALSE, sizeof(guint32))}, key};
      g_hash_table_insert(stacks, &stack->key, stack);
      g_ptr_array_add(inventory->blames, stack);
    }
    blames[i] = &stack->blame;
    has_lines |= key.file != SL_NONE || key.site != SL_NONE;
  }
  return has_lines;
}

static void add_frame(SlFeedGraph *graph, GPtrArray *frames, guint32 file, guint32 line) {
  const GArray *feeds = file == SL_NONE ? NULL : sl_feed_graph_find(graph, file, line, line);
  if (feeds)
    g_ptr_array_add(frames, (gpointer)feeds);
}

/* FALSE if the innermost frame is not among them. */
static gboolean find_frames(SlFeedGraph *graph, const SlTrace *trace, StackKey key, GPtrArray *frames) {
  g_ptr_array_set_size(frames, 0);
  add_frame(graph, frames, key.file, key.line);
  gboolean has_innermost = frames->len > 0;
  const SlCallSite *sites = sl_process_records(&trace->processes[key.process])->call_sites;
  for (guint32 site = key.site; site != SL_NONE; site = sites[site].caller)
    add_frame(graph, frames, sites[site].file, sites[site].line);
  return has_innermost;
}

static void blame_stacks(SlInventory *inventory, SlFeedGraph *graph, const SlTrace *trace, SlJob *job) {
  g_autoptr(SlBlamer) blamer = sl_blamer_new(graph, inventory);
  g_autoptr(GPtrArray) frames = g_ptr_array_new();
  for (guint i = 0; i < inventory->blames->len && !sl_job_is_cancelled(job); i++) {
    find_frames(graph, trace, ((Stack *)inventory->blames->pdata[i])->key, frames);
    sl_blamer_check(blamer, frames);
  }
  for (guint i = 0; i < inventory->blames->len && !sl_job_is_cancelled(job); i++) {
    Stack *stack = inventory->blames->pdata[i];
    gboolean has_innermost = find_frames(graph, trace, stack->key, frames);
    sl_blamer_blame(blamer, frames, !has_innermost, &stack->blame);
  }
}

gboolean sl_inventory_add_feeds(SlInventory *inventory, const SlTrace *trace, SlJob *job, GError **error) {
  if (trace->n_processes == 0 || trace->processes[0].counts.feeds == 0)
    return TRUE;
  g_autoptr(SlFeedGraph) graph = sl_feed_graph_new(inventory, trace);
  g_autoptr(GHashTable) stacks = g_hash_table_new(hash_key, is_same_key);
  gboolean has_lines = FALSE;
  for (guint32 p = 0; p < trace->n_processes && !sl_job_is_cancelled(job); p++)
    has_lines |= find_stacks(inventory, &trace->processes[p], stacks);
  if (has_lines) {
    blame_stacks(inventory, graph, trace, job);
    sl_inventory_measure(inventory, SL_UNKNOWN_VARIABLE, SL_BLAME_MEASURES);
    for (guint32 feed = 0; feed < graph->n_feeds; feed++)
      if (sl_feed_target(graph, feed) < inventory->variables->len)
        sl_inventory_measure(inventory, sl_feed_target(graph, feed), SL_BLAME_MEASURES);
  }
  return sl_job_continue(job, error);
}

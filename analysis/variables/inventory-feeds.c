/* Blame: a time sample counts for the variables that its line feeds, and for all that depend on them. */
#include "analysis/variables/inventory-private.h"

#include <string.h>

typedef struct {
  SlInventory *inventory;
  const SlTrace *trace;
  const SlFeed *feeds;
  gsize n_feeds;
  GPtrArray *dependants; /* For each variable, a GArray of the variables that it feeds. */
  guint32 *marks, mark;  /* The variables that the present line blames carry `mark`. */
} Blame;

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

static void blame_variable(Blame *blame, guint32 id, GArray *blamed) {
  if (id == SL_NONE || blame->marks[id] == blame->mark)
    return;
  blame->marks[id] = blame->mark;
  g_array_append_val(blamed, id);
}

static GArray *blame_line(Blame *blame, const char *file, guint32 line) {
  GArray *blamed = g_array_new(FALSE, FALSE, sizeof(guint32));
  blame->mark++;
  for (const SlFeed *feed = blame->feeds; feed < blame->feeds + blame->n_feeds; feed++)
    if (feed->file != SL_NONE && line >= feed->first_line && line <= feed->last_line &&
        is_same_file(file, sl_definitions_string(blame->trace->definitions, feed->file)))
      blame_variable(blame, blame->inventory->string_variables[feed->variable], blamed);
  for (guint next = 0; next < blamed->len; next++) {
    guint32 id = g_array_index(blamed, guint32, next);
    const GArray *dependants = blame->dependants->pdata[id];
    blame_variable(blame, sl_inventory_variable(blame->inventory, id)->parent, blamed);
    for (guint i = 0; i < dependants->len; i++)
      blame_variable(blame, g_array_index(dependants, guint32, i), blamed);
  }
  return blamed;
}

static void link_variables(Blame *blame) {
  SlInventory *inventory = blame->inventory;
  for (const SlFeed *feed = blame->feeds; feed < blame->feeds + blame->n_feeds; feed++) {
    guint32 id = sl_inventory_add_expression(inventory, blame->trace, feed->variable, SL_VARIABLE_BLAMED);
    guint32 source =
        feed->dependency == SL_NONE
            ? SL_NONE
            : sl_inventory_add_expression(inventory, blame->trace, feed->dependency, SL_VARIABLE_BLAMED);
    while (blame->dependants->len < inventory->variables->len)
      g_ptr_array_add(blame->dependants, g_array_new(FALSE, FALSE, sizeof(guint32)));
    if (source != SL_NONE)
      g_array_append_val(blame->dependants->pdata[source], id);
  }
}

static void blame_samples(Blame *blame, const SlRecords *records) {
  GHashTable *lines = blame->inventory->blamed_lines;
  for (gsize i = 0; i < records->n_stack_samples; i++) {
    const SlStackSample *sample = &records->stack_samples[i];
    gpointer key = sl_line_key(sample->file, sample->line);
    if (sample->file != SL_NONE && !g_hash_table_contains(lines, key))
      g_hash_table_insert(
          lines, key,
          blame_line(blame, sl_definitions_string(blame->trace->definitions, sample->file), sample->line));
  }
}

gboolean sl_inventory_add_feeds(SlInventory *inventory, const SlTrace *trace, SlJob *job, GError **error) {
  if (trace->n_processes == 0 || trace->processes[0].counts.feeds == 0)
    return TRUE;
  g_autoptr(GPtrArray) dependants = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  const SlRecords *first = sl_process_records(&trace->processes[0]);
  Blame blame = {inventory, trace, first->feeds, first->n_feeds, dependants};
  link_variables(&blame);
  g_autofree guint32 *marks = blame.marks = g_new0(guint32, inventory->variables->len);
  for (guint32 p = 0; p < trace->n_processes && !sl_job_is_cancelled(job); p++)
    blame_samples(&blame, sl_process_records(&trace->processes[p]));
  if (g_hash_table_size(inventory->blamed_lines) > 0) {
    sl_inventory_measure(inventory, SL_UNKNOWN_VARIABLE, SL_MEASURE_BIT(SL_MEASURE_BLAME));
    for (gsize i = 0; i < blame.n_feeds; i++)
      sl_inventory_measure(inventory, inventory->string_variables[blame.feeds[i].variable],
                           SL_MEASURE_BIT(SL_MEASURE_BLAME));
  }
  return sl_job_continue(job, error);
}

const GArray *sl_inventory_blamed(const SlInventory *inventory, guint32 file, guint32 line) {
  const GArray *blamed = g_hash_table_lookup(inventory->blamed_lines, sl_line_key(file, line));
  return blamed && blamed->len > 0 ? blamed : NULL;
}

/* Each process counts its correlations for itself, so several have a launch with a kernel's. The right one
 * has a launch, made in time, for every row of that GPU. */
#include "importers/csv/launchers.h"

#include "core/i18n.h"
#include "core/order.h"

static const SlProblemKind assumed_launcher = {
    "assumed_launcher",
    N_("A GPU’s table names no process, and the launches of several fit it equally. They are given "
       "a GPU each, in order. Nsight’s SQLite export leaves no doubt.")};

typedef struct {
  GHashTable *votes; /* For each SlDraft, the number of rows that it can have launched. */
  SlDraft *latest;   /* Of the last row. */
} Device;

struct SlLaunchers {
  GArray *calls; /* SlLaunchCall, by correlation. */
  GHashTable *devices;
  GHashTable *served; /* The processes that have got a row. */
};

static void free_device(gpointer device) {
  g_hash_table_unref(((Device *)device)->votes);
  g_free(device);
}

static Device *device_of(const SlLaunchers *launchers, const SlEventTable *table) {
  const char *name = sl_row_text(table, SL_FIELD_DEVICE);
  Device *device = g_hash_table_lookup(launchers->devices, name);
  if (!device) {
    device = g_new0(Device, 1);
    device->votes = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(launchers->devices, g_strdup(name), device);
  }
  return device;
}

/* The first of the calls that can have launched the present row, and in `count` how many. */
static SlLaunchCall *find_calls(const SlLaunchers *launchers, const SlEventTable *table, guint *count) {
  SlLaunchCall *calls = (SlLaunchCall *)launchers->calls->data;
  guint64 correlation = sl_row_key(table, SL_FIELD_CORRELATION, 0);
  guint first = SL_FIRST_WHERE(i, 0, launchers->calls->len, calls[i].correlation >= correlation);
  *count = SL_FIRST_WHERE(i, first, launchers->calls->len,
                          calls[i].correlation > correlation || calls[i].time > table->extent.from) -
           first;
  return calls + first;
}

static guint votes_for(const Device *device, const SlLaunchCall *call) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(device->votes, call->process));
}

static gboolean vote(SlEventTable *table, const SlRowType *type, gpointer launchers) {
  Device *device = device_of(launchers, table);
  guint count;
  for (const SlLaunchCall *call = find_calls(launchers, table, &count); count > 0; count--, call++)
    g_hash_table_insert(device->votes, call->process, GUINT_TO_POINTER(votes_for(device, call) + 1));
  return TRUE;
}

static int compare_calls(gconstpointer a, gconstpointer b) {
  const SlLaunchCall *one = a, *other = b;
  return one->correlation != other->correlation ? SL_COMPARE(one->correlation, other->correlation)
                                                : SL_COMPARE(one->time, other->time);
}

/* Those of the file that is named most like the table's. */
static GArray *list_calls(const SlEventTable *table) {
  const GArray *all = table->set->launches;
  const char *nearest = NULL, *tried = NULL;
  for (guint i = 0; i < all->len; i++) {
    const char *path = g_array_index(all, SlLaunchCall, i).path;
    if (path != tried &&
        (!nearest || sl_likeness_of_paths(table->path, path) > sl_likeness_of_paths(table->path, nearest)))
      nearest = path;
    tried = path;
  }
  GArray *calls = g_array_new(FALSE, FALSE, sizeof(SlLaunchCall));
  for (guint i = 0; i < all->len; i++)
    if (g_array_index(all, SlLaunchCall, i).path == nearest)
      g_array_append_val(calls, g_array_index(all, SlLaunchCall, i));
  return calls;
}

SlLaunchers *sl_launchers_new(const SlEventTable *table, gboolean looks_ahead) {
  const guint *columns = table->mapping.columns;
  if (!(table->mapping.dialect->quirks & SL_QUIRK_GPU_TOOL) || !table->follows_several_processes ||
      columns[SL_FIELD_CORRELATION] == SL_NONE || columns[SL_FIELD_PROCESS] != SL_NONE ||
      columns[SL_FIELD_PID] != SL_NONE)
    return NULL;
  g_autoptr(GArray) calls = list_calls(table);
  if (calls->len == 0)
    return NULL;
  g_array_sort(calls, compare_calls);
  SlLaunchers *launchers = g_new(SlLaunchers, 1);
  *launchers = (SlLaunchers){g_steal_pointer(&calls),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_device),
                             g_hash_table_new(NULL, NULL)};
  if (looks_ahead)
    sl_event_table_view(table->path, &table->mapping, table->set->options, table->set->most_rows,
                        sl_import_job(sl_unordered_import(table->set->run)), vote, launchers);
  return launchers;
}

void sl_launchers_free(SlLaunchers *launchers) {
  g_array_unref(launchers->calls);
  g_hash_table_unref(launchers->devices);
  g_hash_table_unref(launchers->served);
  g_free(launchers);
}

/* A launch has one kernel, unless it is of a graph. A process tends to keep to one GPU. */
static guint64 merit_of(const SlLaunchers *launchers, const Device *device, const SlLaunchCall *call) {
  return (guint64)(!call->is_used || call->is_graph) << 34 | (guint64)votes_for(device, call) << 2 |
         (guint)(call->process == device->latest) << 1 |
         (guint)!g_hash_table_contains(launchers->served, call->process);
}

SlDraft *sl_launchers_choose(SlLaunchers *launchers, const SlEventTable *table) {
  Device *device = device_of(launchers, table);
  SlLaunchCall *best = NULL;
  gboolean is_tied = FALSE;
  guint count;
  for (SlLaunchCall *call = find_calls(launchers, table, &count); count > 0; count--, call++) {
    int order = best ? SL_COMPARE(merit_of(launchers, device, call), merit_of(launchers, device, best)) : 1;
    is_tied = order == 0 ? is_tied || call->process != best->process : is_tied && order < 0;
    if (order > 0)
      best = call;
  }
  if (!best)
    return device->latest ? device->latest : g_array_index(launchers->calls, SlLaunchCall, 0).process;
  sl_problems_add(sl_import_problems(sl_unordered_import(table->set->run)), &assumed_launcher, is_tied);
  best->is_used = TRUE;
  g_hash_table_add(launchers->served, best->process);
  return device->latest = best->process;
}

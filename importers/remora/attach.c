#include "importers/remora/attach.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/attaching.h"
#include "importers/remora/remora-importer.h"
#include "importers/text/numbers.h"
#include "store/trace/added-records.h"

static const SlProblemKind start_assumed = {"remora_start_assumed",
                                            N_("The trace’s clock is not the time of day, so Remora’s first "
                                               "sample was put at the trace’s first event. "
                                               "Move it with --attach-offset.")};
static const SlProblemKind unknown_node = {"remora_unknown_node",
                                           N_("No process of the trace runs on a node that Remora watched. "
                                              "Its counters went to the first process.")};

typedef struct {
  const SlTrace *trace, *remora;
  SlDefinitions *definitions;
  SlProblems *problems;
  SlAddedTables *tables;
  GPtrArray *arrays;
  guint32 first_counter;
  SlTicks from, to; /* One moment on Remora's clock, and on the trace's. */
} Joining;

static SlTicks convert(const Joining *joining, SlTicks time) {
  __int128 ticks =
      joining->to + ((__int128)time - joining->from) * joining->definitions->ticks_per_second / SL_SECOND;
  return (SlTicks)CLAMP(ticks, -SL_LATEST_NANOSECOND, SL_LATEST_NANOSECOND);
}

static gboolean align(Joining *joining, const SlOptions *options, GError **error) {
  const SlTrace *trace = joining->trace;
  const char *origin = sl_options_get(options, "attach-origin"),
             *offset = sl_options_get(options, "attach-offset");
  SlTicks ticks;
  if (!sl_attach_read_offset(trace, options, &ticks, error))
    return FALSE;
  gboolean is_chosen = origin && strcmp(origin, "auto") != 0;
  gboolean shares_clock = is_chosen ? strcmp(origin, "clock") == 0
                                    : convert(joining, joining->remora->span.from) <= trace->span.to &&
                                          convert(joining, joining->remora->span.to) >= trace->origin;
  if (!shares_clock) {
    joining->from = joining->remora->origin;
    joining->to = trace->origin;
  }
  sl_problems_add(joining->problems, &start_assumed, !shares_clock && !is_chosen && !offset);
  joining->to += ticks;
  return TRUE;
}

/* One tool may add the domain to a host's name where the other does not. */
static gboolean is_same_host(const char *one, const char *other) {
  gsize length = strcspn(one, ".");
  return length == strcspn(other, ".") && g_ascii_strncasecmp(one, other, length) == 0;
}

static const SlProcess *first_process_on(const SlTrace *trace, const char *node) {
  for (const SlProcess *process = trace->processes; process < trace->processes + trace->n_processes;
       process++)
    if (process->node != SL_NONE && is_same_host(sl_trace_node_name(trace, process->node), node))
      return process;
  return NULL;
}

static GArray *table_of(const Joining *joining, const SlProcess *host, SlRecordTable table, guint item_size) {
  GArray **array = &joining->tables[host->index].tables[table];
  if (!*array)
    g_ptr_array_add(joining->arrays, *array = g_array_new(FALSE, FALSE, item_size));
  return *array;
}

static void add_node(const Joining *joining, const SlProcess *node) {
  const SlProcess *host = first_process_on(joining->trace, node->name);
  if (!host && joining->trace->lacks_processes)
    return;
  if (!host) {
    sl_problems_add_detailed(joining->problems, &unknown_node, 1, "%s", node->name);
    host = joining->trace->processes;
  }
  GArray *all_series = table_of(joining, host, SL_TABLE_counter_series, sizeof(SlCounterSeries));
  GArray *values = table_of(joining, host, SL_TABLE_counter_values, sizeof(SlCounterValue));
  for (gsize i = 0; i < node->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(node)->counter_series[i];
    const char *source = sl_definitions_string(joining->remora->definitions, series->source);
    SlCounterSeries moved = {host->counts.counter_values + values->len, series->count,
                             joining->first_counter + series->counter, SL_NONE,
                             sl_definitions_add_string(joining->definitions, source)};
    g_array_append_val(all_series, moved);
    for (guint64 at = series->first; at < series->first + series->count; at++) {
      SlCounterValue value = sl_process_records(node)->counter_values[at];
      value.time = convert(joining, value.time);
      g_array_append_val(values, value);
    }
  }
}

SlTrace *sl_remora_attach(const SlTrace *trace, const char *const *paths, const SlOptions *options,
                          SlJob *job, GError **error) {
  if (!trace->definitions->ticks_per_second) {
    sl_fail(error, SL_ERROR_UNREADABLE, _("Remora’s times have a unit, but those of %s have none."),
            trace->name);
    return NULL;
  }
  g_autofree char *name = g_filename_display_basename(paths[0]);
  g_autoptr(SlImport) import = sl_import_new(name, job);
  g_autoptr(SlTrace) remora =
      sl_remora_importer.read(paths, options, import, error) ? sl_import_finish(import, error) : NULL;
  g_autoptr(SlDefinitions) definitions = sl_definitions_copy(trace->definitions);
  g_autoptr(SlProblems) problems = sl_problems_new();
  g_autofree SlAddedTables *tables = g_new0(SlAddedTables, trace->n_processes);
  g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  Joining joining = {trace, remora, definitions, problems, tables, arrays, definitions->counters->len};
  if (!remora || !align(&joining, options, error))
    return NULL;
  sl_problems_merge(problems, remora->problems);
  for (guint i = 0; i < remora->definitions->counters->len; i++)
    sl_definitions_add_counter(definitions, &g_array_index(remora->definitions->counters, SlCounter, i));
  for (guint32 i = 0; i < remora->n_processes; i++)
    add_node(&joining, &remora->processes[i]);
  return sl_trace_add_records(trace, &(SlAddedRecords){definitions, tables, problems, remora->n_events});
}

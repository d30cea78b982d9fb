#include "views/variables/heap.h"

#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

enum { TABLE_STEPS = 200 };

static const SlChoice by_choices[] = {{"variable", N_("Variable")}, {"time", N_("Time")},
                                      {"lifetime", N_("Lifetime")}, {"peak", N_("Live at the peak")},
                                      {"leak", N_("Leaks")},        {NULL}};

static void clear_report(SlHeapReport *report) {
  g_clear_pointer(&report->heap, sl_heap_free);
  g_clear_pointer(&report->order, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlHeapReport, clear_report)

static guint64 weight_of(const SlHeapReport *report, guint32 id) {
  const SlHeapShare *share = &report->heap->shares[id];
  switch (report->aspect) {
  case SL_HEAP_LIFETIME:
    return share->allocated_bytes;
  case SL_HEAP_PEAK:
    return share->bytes_at_peak;
  case SL_HEAP_LEAK:
    return share->leaked_bytes;
  default:
    return share->peak_bytes;
  }
}

static int compare_variables(gconstpointer a, gconstpointer b, gpointer report) {
  guint64 x = weight_of(report, *(const guint32 *)a), y = weight_of(report, *(const guint32 *)b);
  return (x < y) - (x > y);
}

static gboolean make_report(const SlRequest *request, SlHeapReport *report, GError **error) {
  report->aspect = sl_options_get_choice(request->options, "by", by_choices);
  if (!sl_scope_of_request(request, &report->scope, error) ||
      !(report->heap = sl_heap_measure(&report->scope, error)))
    return FALSE;
  if (report->aspect == SL_HEAP_TIME && report->scope.inventory->has_heap_sites)
    return sl_fail(
        error, SL_ERROR_NOT_MEASURABLE,
        _("DHAT keeps only totals. For the heap over time, record with SCOREP_MEMORY_RECORDING=true."));
  report->order = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 id = 0; id < report->scope.inventory->variables->len; id++)
    if (weight_of(report, id) > 0)
      g_array_append_val(report->order, id);
  g_array_sort_with_data(report->order, compare_variables, report);
  return TRUE;
}

SlPlace sl_heap_report_place(const SlHeapReport *report, guint index) {
  const SlBlock *block = sl_heap_report_share(report, index)->example;
  SlPlace place = sl_variable_place(&report->scope, g_array_index(report->order, guint32, index));
  if (block) {
    place.range = sl_range_intersect(block->life, report->scope.trace->span);
    place.path = block->path;
    place.thread = block->thread;
    place.process = report->scope.trace->threads[block->thread].process->index;
  }
  return place;
}

double sl_heap_mean_lifetime(const SlTrace *trace, const SlHeapShare *share) {
  if (share->site)
    return share->allocations ? share->lifetimes / (double)share->allocations : NAN;
  return share->n_freed ? share->lifetimes / (double)share->n_freed * sl_trace_seconds(trace, 1) : NAN;
}

char *sl_heap_peak_text(const SlHeapReport *report) {
  const SlTrace *trace = report->scope.trace;
  g_autofree char *size = sl_format_bytes((double)report->heap->peak_bytes);
  if (report->heap->peak_time == SL_NO_TIME || !trace->definitions->ticks_per_second)
    return g_strdup_printf(_("Peak: %s"), size);
  double resolution = sl_trace_seconds(trace, sl_range_length(sl_filter_range(report->scope.filter))) / 1000;
  g_autofree char *time = sl_format_moment(sl_trace_moment(trace, report->heap->peak_time), resolution);
  return g_strdup_printf(_("Peak: %s at %s"), size, time);
}

static void put_lifetimes(SlTable *table, const SlTrace *trace, const SlHeapShare *share) {
  if (share->site) {
    sl_table_put_real(table, sl_heap_mean_lifetime(trace, share));
    return;
  }
  sl_table_put_real(table, share->n_freed ? sl_trace_seconds(trace, share->shortest) : NAN);
  sl_table_put_real(table, sl_heap_mean_lifetime(trace, share));
  sl_table_put_real(table, share->n_freed ? sl_trace_seconds(trace, share->longest) : NAN);
}

static SlTable *tabulate_variables(const SlHeapReport *report) {
  static const SlColumn columns[] = {
      {"variable", N_("Variable"), SL_COLUMN_TEXT},
      {"peak_bytes", N_("Own peak"), SL_COLUMN_BYTES},
      {"bytes_at_peak", N_("At the peak"), SL_COLUMN_BYTES},
      {"leaked_bytes", N_("Leaked"), SL_COLUMN_BYTES},
      {"allocated_bytes", N_("Allocated"), SL_COLUMN_BYTES},
      {"allocations", N_("Allocations"), SL_COLUMN_COUNT},
      {"min_lifetime_s", N_("Shortest life"), SL_COLUMN_SECONDS},
      {"mean_lifetime_s", N_("Mean life"), SL_COLUMN_SECONDS},
      {"max_lifetime_s", N_("Longest life"), SL_COLUMN_SECONDS},
  };
  static const char *const sort_columns[] = {"peak_bytes", NULL, "allocated_bytes", "bytes_at_peak",
                                             "leaked_bytes"};
  const SlTrace *trace = report->scope.trace;
  gboolean has_sites = report->scope.inventory->has_heap_sites;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns) - (has_sites ? 3 : 0));
  if (has_sites)
    sl_table_add_column(
        table, &(SlColumn){"mean_lifetime_instructions", N_("Mean life, in instructions"), SL_COLUMN_REAL});
  sl_table_add_column(table, &(SlColumn){"callpath", N_("Allocated in"), SL_COLUMN_TEXT, TRUE});
  for (guint i = 0; i < report->order->len; i++) {
    const SlHeapShare *share = sl_heap_report_share(report, i);
    SlPlace place = sl_heap_report_place(report, i);
    sl_table_add_row(table, &place);
    sl_table_put_text(table, place.variable);
    if (share->n_sites > 1)
      sl_table_put_empty(table);
    else
      sl_table_put_integer(table, (gint64)share->peak_bytes);
    const guint64 counts[] = {share->bytes_at_peak, share->leaked_bytes, share->allocated_bytes,
                              share->allocations};
    for (guint c = 0; c < G_N_ELEMENTS(counts); c++)
      sl_table_put_integer(table, (gint64)counts[c]);
    put_lifetimes(table, trace, share);
    g_autofree char *path = place.path == SL_NONE ? NULL : sl_trace_path_name(trace, place.path);
    sl_table_put_text(table,
                      share->site ? sl_definitions_string(trace->definitions, share->site->callpath) : path);
  }
  sl_table_sort(table, sort_columns[report->aspect], TRUE);
  return table;
}

static SlTable *tabulate_steps(const SlHeapReport *report) {
  static const SlColumn columns[] = {{"step", N_("Step"), SL_COLUMN_ID},
                                     {"start_s", N_("Start"), SL_COLUMN_MOMENT},
                                     {"variable", N_("Variable"), SL_COLUMN_TEXT},
                                     {"live_bytes", N_("Live"), SL_COLUMN_BYTES}};
  const SlScope *scope = &report->scope;
  guint count = report->order->len;
  g_autofree double *live = sl_heap_history(scope, (const guint32 *)report->order->data, count, TABLE_STEPS);
  SlTable *table = sl_table_new(scope->trace, columns, G_N_ELEMENTS(columns));
  for (guint step = 0; step < TABLE_STEPS; step++)
    for (guint i = 0; i < count; i++) {
      if (live[(gsize)i * TABLE_STEPS + step] == 0)
        continue;
      SlPlace place = sl_variable_place(scope, g_array_index(report->order, guint32, i));
      place.range = sl_step_range(sl_filter_range(scope->filter), TABLE_STEPS, step);
      sl_table_add_row(table, &place);
      sl_table_put_integer(table, step);
      sl_table_put_real(table, sl_trace_moment(scope->trace, place.range.from));
      sl_table_put_text(table, place.variable);
      sl_table_put_integer(table, (gint64)live[(gsize)i * TABLE_STEPS + step]);
    }
  sl_table_add_note(table, _("Each of %d equal steps shows the heap where it is largest within the step."),
                    TABLE_STEPS);
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_auto(SlHeapReport) report = {0};
  if (!make_report(request, &report, error))
    return NULL;
  SlTable *table = report.aspect == SL_HEAP_TIME ? tabulate_steps(&report) : tabulate_variables(&report);
  g_autofree char *peak = sl_heap_peak_text(&report);
  sl_table_add_note(table, "%s.", peak);
  return table;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(SlHeapReport) report = {0};
  if (!make_report(request, &report, error))
    return FALSE;
  return sl_draw_heap(&report, sl_inventory_find(report.scope.inventory, request->focus.variable), scene,
                      error);
}

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What to show of the heap"), SL_OPTION_CHOICE, by_choices},
    {NULL},
};

const SlView sl_heap_view = {
    "heap",  N_("Heap"),           N_("Show the heap over time, lifetimes, the peak and leaks"),
    options, .tabulate = tabulate, .draw = draw};

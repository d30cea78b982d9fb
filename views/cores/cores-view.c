/* The load of each core: a table, and a heat map over time. */
#include "analysis/cores/cores.h"
#include "analysis/counters/totals.h"
#include "analysis/timeline/counter-columns.h"
#include "analysis/timeline/grid.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/heat-map.h"
#include "views/view.h"

enum { PIXELS_PER_PART = 2, MOST_CELLS = 1 << 22 };

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"core", N_("Core"), SL_COLUMN_TEXT},
      {"mean", N_("Mean load"), SL_COLUMN_FRACTION},
      {"min", N_("Lowest"), SL_COLUMN_FRACTION},
      {"max", N_("Highest"), SL_COLUMN_FRACTION},
  };
  const SlTrace *trace = request->trace;
  g_autoptr(GArray) cores = sl_cores_list(trace, request->filter, error);
  if (!cores)
    return NULL;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < cores->len; i++) {
    const SlCore *core = &g_array_index(cores, SlCore, i);
    SlCounterTotal total = SL_NO_COUNTER_TOTAL;
    sl_counter_total_add(&total, trace, request->filter, core->process,
                         &sl_process_records(core->process)->counter_series[core->series],
                         sl_trace_find_counter(trace, SL_CORE_LOAD_COUNTER));
    sl_table_add_row(table, &total.peak);
    sl_table_put_text(table, core->name);
    sl_table_put_real(table, sl_counter_total_mean(&total, trace) / 100);
    sl_table_put_real(table, total.least / 100);
    sl_table_put_real(table, total.most / 100);
  }
  sl_table_sort(table, "mean", TRUE);
  return table;
}

typedef struct {
  GStrv names;
  SlGrid grid;
  double *loads;
} Cells;

static void free_cells(gpointer data) {
  Cells *cells = data;
  g_strfreev(cells->names);
  g_free(cells->loads);
  g_free(cells);
}

static void describe_cell(gconstpointer data, guint column, guint row, SlHit *hit) {
  const Cells *cells = data;
  g_autofree char *load = sl_format_percent(cells->loads[(gsize)row * cells->grid.n_columns + column]);
  hit->tooltip = g_strdup_printf(_("%s\nLoad: %s"), cells->names[row], load);
  hit->place.range = sl_grid_column(cells->grid, column);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  const SlTrace *trace = request->trace;
  g_autoptr(GArray) cores = sl_cores_list(trace, request->filter, error);
  if (!cores)
    return FALSE;
  g_autofree char *caption = sl_caption_of(trace, request->filter);
  SlRect area = sl_frame_draw(scene, _("Load of the cores"), caption, NULL);
  SlRange range = sl_filter_range(request->filter);
  if (cores->len == 0 || sl_range_length(range) == 0) {
    sl_frame_add_message(scene, area, _("No core was measured here."));
    return TRUE;
  }
  guint n_parts = (guint)MAX(MIN(area.width / PIXELS_PER_PART, (double)MOST_CELLS / cores->len), 1);
  double *loads = sl_cores_loads(trace, cores, range, n_parts, request->job, error);
  if (!loads)
    return FALSE;
  Cells *cells = g_new(Cells, 1);
  *cells = (Cells){g_new0(char *, cores->len + 1), {range, n_parts}, loads};
  for (guint i = 0; i < cores->len; i++)
    cells->names[i] = g_strdup(g_array_index(cores, SlCore, i).name);
  SlHeatMap map = {
      .columns = n_parts,
      .rows = cores->len,
      .x = {_("Time"), SL_UNIT_SECONDS, sl_trace_moment(trace, range.from), sl_trace_moment(trace, range.to)},
      .row_labels = (const char *const *)cells->names,
      .values = loads,
      .scale = {_("Load"), SL_UNIT_FRACTION, 0, 1},
      .merge = SL_MERGE_MEAN,
      .describe = describe_cell,
      .data = cells,
      .free_data = free_cells,
  };
  sl_heat_map_draw(&map, scene, area);
  return TRUE;
}

const SlView sl_cores_view = {
    .name = "cores",
    .title = N_("Cores"),
    .summary = N_("The load of each core, as Remora measured it"),
    .tabulate = tabulate,
    .draw = draw,
};

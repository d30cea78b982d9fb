/* The sender × receiver matrix. */
#include "views/communication/communication.h"

#include "core/i18n.h"
#include "core/order.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "views/charts/frame.h"
#include "views/charts/heat-map.h"
#include "views/charts/palette.h"

#include <math.h>

/* Beyond this many processes, neighbours share a cell. */
enum { MOST_CELLS_A_SIDE = 256 };

/* Its links add up, but for their speed: that is the worst one's, so that a single slow link shows. */
typedef struct {
  SlLink sum;
  SlLinkSpeed speed;
  guint32 sender, receiver; /* Of that link. */
} Cell;

typedef struct {
  SlTrace *trace;
  GArray *nodes; /* The ids of the nodes in use, rising; NULL by process. */
  guint32 first; /* The lowest process number. */
  guint32 per_cell;
  guint side;
  SlLinkMetric metric;
  Cell *cells;
} Matrix;

static void free_matrix(gpointer data) {
  Matrix *matrix = data;
  sl_trace_unref(matrix->trace);
  g_clear_pointer(&matrix->nodes, g_array_unref);
  g_free(matrix->cells);
  g_free(matrix);
}

static GArray *list_nodes(const SlTrace *trace) {
  GArray *nodes = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autofree gboolean *is_used = g_new0(gboolean, trace->definitions->nodes->len);
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (trace->processes[i].node != SL_NONE)
      is_used[trace->processes[i].node] = TRUE;
  for (guint32 node = 0; node < trace->definitions->nodes->len; node++)
    if (is_used[node])
      g_array_append_val(nodes, node);
  return nodes;
}

static gboolean is_known(const SlLink *link) {
  return link->sender != SL_NONE && link->receiver != SL_NONE;
}

static gboolean is_blank(const SlLink *cell) {
  return cell->messages == 0 && cell->waiting == 0;
}

static guint cell_of(const Matrix *matrix, guint32 end) {
  guint position = end - matrix->first;
  if (matrix->nodes)
    g_array_binary_search(matrix->nodes, &end, sl_compare_uint32, &position);
  return position / matrix->per_cell;
}

static const char *first_node_of(const Matrix *matrix, gsize cell) {
  return sl_trace_node_name(matrix->trace, g_array_index(matrix->nodes, guint32, cell * matrix->per_cell));
}

static double badness_of(const Matrix *matrix, const SlLink *link, const SlLinkSpeed *speed) {
  SlLinkMetric metric = matrix->metric >= SL_LINK_BANDWIDTH ? matrix->metric : SL_LINK_TRANSFER;
  double value = speed->sum.count > 0 ? sl_link_value(matrix->trace, link, speed, metric) : NAN;
  return isnan(value) ? -INFINITY : metric == SL_LINK_BANDWIDTH ? -value : value;
}

static void add_link(Matrix *matrix, const SlLink *link, const SlLinkSpeed *speed) {
  Cell *cell = &matrix->cells[cell_of(matrix, link->sender) * matrix->side + cell_of(matrix, link->receiver)];
  SlLink *sum = &cell->sum;
  if (is_blank(sum) || badness_of(matrix, link, speed) > badness_of(matrix, sum, &cell->speed))
    *cell = (Cell){*sum, *speed, link->sender, link->receiver};
  if (link->longest_wait > sum->longest_wait || is_blank(sum)) {
    sum->place = link->place;
    sum->longest_wait = link->longest_wait;
  }
  sum->messages += link->messages;
  sum->bytes += link->bytes;
  sum->waiting += link->waiting;
  sum->has_match |= link->has_match;
}

static Matrix *new_matrix(const SlLinks *measured, SlLinkMetric metric) {
  const SlTrace *trace = measured->trace;
  const GArray *links = measured->links;
  Matrix *matrix = g_new(Matrix, 1);
  *matrix = (Matrix){sl_trace_ref(trace), measured->key == SL_TRAFFIC_BY_NODE ? list_nodes(trace) : NULL,
                     .metric = metric};
  const SlLink *all = (const SlLink *)links->data;
  guint32 first = trace->processes[0].number, last = trace->processes[trace->n_processes - 1].number;
  for (guint i = 0; i < links->len; i++)
    if (is_known(&all[i])) {
      first = MIN(first, all[i].receiver);
      last = MAX(last, all[i].receiver);
    }
  matrix->first = matrix->nodes ? 0 : first;
  guint32 last_position = matrix->nodes ? matrix->nodes->len - 1 : last - first;
  matrix->per_cell = last_position / MOST_CELLS_A_SIDE + 1;
  matrix->side = last_position / matrix->per_cell + 1;
  matrix->cells = g_new0(Cell, (gsize)matrix->side * matrix->side);
  for (guint i = 0; i < links->len; i++)
    if (is_known(&all[i]))
      add_link(matrix, &all[i], &measured->speeds[i]);
  return matrix;
}

static char *name_end(const Matrix *matrix, guint32 end) {
  return matrix->nodes ? g_strdup(sl_trace_node_name(matrix->trace, end))
                       : sl_process_number_label(matrix->trace, end);
}

static char *name_cell(const Matrix *matrix, guint cell) {
  guint32 position = cell * matrix->per_cell;
  g_autofree char *first = name_end(matrix, matrix->nodes ? g_array_index(matrix->nodes, guint32, position)
                                                          : matrix->first + position);
  return matrix->per_cell == 1 ? g_steal_pointer(&first)
                               : g_strdup_printf(_("%s and the next %u"), first, matrix->per_cell - 1);
}

static const struct {
  const char *title, *scale;
  SlUnit unit;
} looks[] = {
    [SL_LINK_BYTES] = {N_("Bytes sent, by sender and receiver"), N_("Sent"), SL_UNIT_BYTES},
    [SL_LINK_MESSAGES] = {N_("Messages, by sender and receiver"), N_("Messages"), SL_UNIT_COUNT},
    [SL_LINK_WAITING] = {N_("Waiting for messages, by sender and receiver"), N_("Waiting"), SL_UNIT_SECONDS},
    [SL_LINK_BANDWIDTH] = {N_("Bandwidth, by sender and receiver"), N_("Bytes per second"), SL_UNIT_BYTES},
    [SL_LINK_LATENCY] = {N_("Latency, by sender and receiver"), N_("Latency"), SL_UNIT_SECONDS},
    [SL_LINK_TRANSFER] = {N_("Transfer time, by sender and receiver"), N_("Mean transfer"), SL_UNIT_SECONDS},
    [SL_LINK_SLOWDOWN] = {N_("Transfer time against like links, by sender and receiver"), N_("Slowdown"),
                          SL_UNIT_PLAIN},
};

static void describe_cell(gconstpointer data, guint column, guint row, SlHit *hit) {
  const Matrix *matrix = data;
  const Cell *cell = &matrix->cells[row * matrix->side + column];
  g_autofree char *sender = name_cell(matrix, row), *receiver = name_cell(matrix, column);
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("From %s to %s"), sender, receiver);
  for (SlLinkMetric metric = 0; metric < (is_blank(&cell->sum) ? SL_LINK_WAITING : SL_N_LINK_METRICS);
       metric++) {
    if (metric == SL_LINK_BANDWIDTH && matrix->per_cell > 1) {
      g_autofree char *from = name_end(matrix, cell->sender), *to = name_end(matrix, cell->receiver);
      g_string_append_printf(text, _("\nThe slowest, from %s to %s:"), from, to);
    }
    g_autofree char *value =
        sl_unit_format(looks[metric].unit, sl_link_value(matrix->trace, &cell->sum, &cell->speed, metric));
    g_string_append_printf(text, "\n%s: %s", _(looks[metric].scale), value);
  }
  hit->tooltip = g_string_free(text, FALSE);
  if (matrix->metric >= SL_LINK_BANDWIDTH && cell->speed.sum.count > 0)
    hit->place = sl_transfer_sum_place(matrix->trace, &cell->speed.sum);
  else if (!is_blank(&cell->sum))
    hit->place = cell->sum.place;
}

static double *values_of(const Matrix *matrix, gboolean *has_unknown) {
  gsize n_cells = (gsize)matrix->side * matrix->side;
  double *values = g_new(double, n_cells);
  for (gsize i = 0; i < n_cells; i++) {
    const Cell *cell = &matrix->cells[i];
    double value = sl_link_value(matrix->trace, &cell->sum, &cell->speed, matrix->metric);
    values[i] = is_blank(&cell->sum) ? NAN : isnan(value) ? SL_HEAT_UNKNOWN : value;
    *has_unknown |= isinf(values[i]);
  }
  return values;
}

/* A scale of speeds spans a factor of four at least, so that noise does not look like a fault. */
static SlAxis scale_of(const Matrix *matrix, const double *values) {
  SlAxis scale = {_(looks[matrix->metric].scale), looks[matrix->metric].unit, INFINITY, 0,
                  .is_logarithmic = matrix->metric >= SL_LINK_BANDWIDTH};
  for (gsize i = 0; i < (gsize)matrix->side * matrix->side; i++)
    if (isfinite(values[i])) {
      scale.minimum = fmin(scale.minimum, values[i]);
      scale.maximum = fmax(scale.maximum, values[i]);
    }
  if (!scale.is_logarithmic || scale.maximum == 0)
    return (SlAxis){scale.title, scale.unit, 0, scale.maximum};
  if (matrix->metric == SL_LINK_BANDWIDTH)
    scale.minimum = fmin(scale.minimum, scale.maximum / 4);
  else
    scale.maximum = fmax(scale.maximum, 4 * scale.minimum);
  return scale;
}

static void draw_matrix(Matrix *matrix, const double *values, SlScene *scene, SlRect area) {
  g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
  for (guint row = 0; matrix->nodes && row < matrix->side; row++)
    g_ptr_array_add(labels, g_strdup_printf("%s (%u)", first_node_of(matrix, row), row * matrix->per_cell));
  double start = matrix->first - 0.5, end = start + (double)matrix->side * matrix->per_cell;
  SlHeatMap map = {
      .columns = matrix->side,
      .rows = matrix->side,
      .x = {matrix->nodes ? _("Receiving node") : _("Receiving process"), SL_UNIT_INDEX, start, end},
      .y = {matrix->nodes ? _("Sending node") : _("Sending process"), SL_UNIT_INDEX, start, end},
      .row_labels = matrix->nodes ? (const char *const *)labels->pdata : NULL,
      .has_square_cells = !sl_frame_is_low(scene),
      .values = values,
      .scale = scale_of(matrix, values),
      .merge = matrix->metric == SL_LINK_BANDWIDTH ? SL_MERGE_MINIMUM : SL_MERGE_MAXIMUM,
      .describe = describe_cell,
      .data = matrix,
      .free_data = free_matrix,
  };
  sl_heat_map_draw(&map, scene, area);
}

static void add_notes(const Matrix *matrix, const GArray *links, SlScene *scene, SlRect *area) {
  guint64 n_unknown = 0;
  for (guint i = 0; i < links->len; i++)
    n_unknown += is_known(&g_array_index(links, SlLink, i)) ? 0 : g_array_index(links, SlLink, i).messages;
  g_autofree char *count = sl_format_count((gint64)n_unknown);
  g_autofree char *unknown = g_strdup_printf(_("Messages left out because one end is unknown: %s."), count);
  g_autofree char *merged =
      g_strdup_printf(matrix->metric >= SL_LINK_BANDWIDTH ? _("Each cell shows the slowest of %u × %u pairs.")
                                                          : _("Each cell sums %u × %u pairs."),
                      matrix->per_cell, matrix->per_cell);
  if (n_unknown > 0)
    sl_frame_add_note(scene, area, unknown);
  if (matrix->per_cell > 1)
    sl_frame_add_note(scene, area, merged);
}

void sl_links_draw_matrix(const SlLinks *links, SlLinkMetric metric, const char *caption, SlScene *scene) {
  g_autofree char *timing = sl_links_describe_timing(links);
  gboolean is_unknown = metric >= SL_LINK_BANDWIDTH
                            ? links->transfers->n_timed == 0
                            : metric == SL_LINK_WAITING && sl_matching_peek(links->trace)->n_messages == 0;
  if (links->links->len == 0 || is_unknown) {
    sl_frame_add_message(scene, sl_frame_draw(scene, _(looks[metric].title), caption, NULL),
                         links->links->len == 0 ? _("No message is sent here.") : timing);
    return;
  }
  Matrix *matrix = new_matrix(links, metric);
  gboolean has_unknown = FALSE;
  g_autofree double *values = values_of(matrix, &has_unknown);
  g_autoptr(SlLegend) legend = sl_legend_new();
  if (has_unknown)
    sl_legend_add(legend,
                  metric == SL_LINK_LATENCY     ? _("Not measurable: no small message is timed")
                  : metric == SL_LINK_BANDWIDTH ? _("Not measurable: no message of 4 KiB or more is timed")
                                                : _("Not measurable"),
                  sl_palette_category(SL_NONE), SL_SWATCH_BOX);
  SlRect area = sl_frame_draw(scene, _(looks[metric].title), caption, legend);
  if (metric >= SL_LINK_BANDWIDTH && !sl_frame_is_low(scene))
    sl_frame_add_note(scene, &area, timing);
  add_notes(matrix, links->links, scene, &area);
  draw_matrix(matrix, values, scene, area);
}

/* The sender × receiver matrix. */
#include "views/communication/communication.h"

#include "analysis/matching/matching.h"
#include "core/i18n.h"
#include "core/order.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/heat-map.h"

#include <math.h>

/* Beyond this many processes, neighbours share a cell. */
enum { MOST_CELLS_A_SIDE = 256 };

typedef struct {
  SlTrace *trace;
  GArray *nodes; /* The ids of the nodes in use, rising; NULL by process. */
  guint32 first; /* The lowest process number. */
  guint32 per_cell;
  guint side;
  SlLink *cells;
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

static void add_link(Matrix *matrix, const SlLink *link) {
  SlLink *cell =
      &matrix->cells[cell_of(matrix, link->sender) * matrix->side + cell_of(matrix, link->receiver)];
  if (link->longest_wait > cell->longest_wait || is_blank(cell)) {
    cell->place = link->place;
    cell->longest_wait = link->longest_wait;
  }
  cell->messages += link->messages;
  cell->bytes += link->bytes;
  cell->waiting += link->waiting;
  cell->has_match |= link->has_match;
}

static Matrix *new_matrix(const SlTrace *trace, const GArray *links, SlTrafficKey key) {
  Matrix *matrix = g_new(Matrix, 1);
  *matrix = (Matrix){sl_trace_ref(trace), key == SL_TRAFFIC_BY_NODE ? list_nodes(trace) : NULL};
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
  matrix->cells = g_new0(SlLink, (gsize)matrix->side * matrix->side);
  for (guint i = 0; i < links->len; i++)
    if (is_known(&all[i]))
      add_link(matrix, &all[i]);
  return matrix;
}

static char *name_cell(const Matrix *matrix, guint cell) {
  g_autofree char *first =
      matrix->nodes ? g_strdup(first_node_of(matrix, cell))
                    : sl_process_number_label(matrix->trace, matrix->first + cell * matrix->per_cell);
  return matrix->per_cell == 1 ? g_steal_pointer(&first)
                               : g_strdup_printf(_("%s and the next %u"), first, matrix->per_cell - 1);
}

static void describe_cell(gconstpointer data, guint column, guint row, SlHit *hit) {
  const Matrix *matrix = data;
  const SlLink *cell = &matrix->cells[row * matrix->side + column];
  g_autofree char *sender = name_cell(matrix, row);
  g_autofree char *receiver = name_cell(matrix, column);
  g_autofree char *messages = sl_format_count((gint64)cell->messages);
  g_autofree char *bytes = sl_format_bytes((double)cell->bytes);
  g_autofree char *waiting =
      sl_format_seconds(cell->has_match ? sl_trace_seconds(matrix->trace, cell->waiting) : NAN);
  hit->tooltip = g_strdup_printf(_("From %s to %s\nMessages: %s\nBytes: %s\nWaiting: %s"), sender, receiver,
                                 messages, bytes, waiting);
  if (!is_blank(cell))
    hit->place = cell->place;
}

static double value_of(const SlTrace *trace, const SlLink *cell, SlLinkMetric metric) {
  if (is_blank(cell))
    return NAN;
  if (metric == SL_LINK_WAITING)
    return cell->has_match ? sl_trace_seconds(trace, cell->waiting) : NAN;
  return (double)(metric == SL_LINK_BYTES ? cell->bytes : cell->messages);
}

static void draw_matrix(Matrix *matrix, SlAxis scale, SlLinkMetric metric, SlScene *scene, SlRect area) {
  gsize n_cells = (gsize)matrix->side * matrix->side;
  g_autofree double *values = g_new(double, n_cells);
  for (gsize i = 0; i < n_cells; i++) {
    values[i] = value_of(matrix->trace, &matrix->cells[i], metric);
    scale.maximum = fmax(scale.maximum, values[i]);
  }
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
      .has_square_cells = TRUE,
      .values = values,
      .scale = scale,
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
      g_strdup_printf(_("Each cell sums %u × %u pairs."), matrix->per_cell, matrix->per_cell);
  if (n_unknown > 0)
    sl_frame_add_note(scene, area, unknown);
  if (matrix->per_cell > 1)
    sl_frame_add_note(scene, area, merged);
}

gboolean sl_links_figure(const SlRequest *request, SlTrafficKey key, SlLinkMetric metric, SlScene *scene,
                         GError **error) {
  static const struct {
    const char *title, *scale;
    SlUnit unit;
  } looks[] = {
      [SL_LINK_BYTES] = {N_("Bytes sent, by sender and receiver"), N_("Sent"), SL_UNIT_BYTES},
      [SL_LINK_MESSAGES] = {N_("Messages, by sender and receiver"), N_("Messages"), SL_UNIT_COUNT},
      [SL_LINK_WAITING] = {N_("Waiting for messages, by sender and receiver"), N_("Waiting"),
                           SL_UNIT_SECONDS},
  };
  g_autoptr(GArray) links = sl_traffic_links(request->trace, request->filter, key, request->job, error);
  if (!links)
    return FALSE;
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  SlRect area = sl_frame_draw(scene, _(looks[metric].title), caption, NULL);
  if (links->len == 0) {
    sl_frame_add_message(scene, area, _("No message is sent here."));
  } else if (metric == SL_LINK_WAITING && sl_matching_peek(request->trace)->n_messages == 0) {
    sl_frame_add_message(scene, area, _("No send is matched with a receive, so waiting cannot be measured."));
  } else {
    Matrix *matrix = new_matrix(request->trace, links, key);
    add_notes(matrix, links, scene, &area);
    draw_matrix(matrix, (SlAxis){_(looks[metric].scale), looks[metric].unit}, metric, scene, area);
  }
  return TRUE;
}

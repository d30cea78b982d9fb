#include "views/variables/detail.h"

#include "analysis/variables/partners.h"
#include "core/i18n.h"
#include "core/order.h"
#include "views/charts/heat-map.h"

#include <math.h>

/* A matrix with more partners than this merges neighbours. */
enum { MOST_PARTNERS = 512 };

static GArray *list_partners(const SlBreakdown *breakdown) {
  GArray *partners = g_array_new(FALSE, FALSE, sizeof(guint64));
  for (guint i = 0; i < breakdown->groups->len; i++) {
    g_array_append_val(partners, sl_breakdown_group(breakdown, i)->key.first);
    g_array_append_val(partners, sl_breakdown_group(breakdown, i)->key.second);
  }
  g_array_sort(partners, sl_compare_uint64);
  guint64 *keys = (guint64 *)partners->data;
  guint count = 0;
  for (guint i = 0; i < partners->len; i++)
    if (count == 0 || keys[i] != keys[count - 1])
      keys[count++] = keys[i];
  return g_array_set_size(partners, count);
}

typedef struct {
  guint size;
  GStrv names;
  double *cells;
  SlUnit unit;
} Matrix;

static void free_matrix(gpointer data) {
  Matrix *matrix = data;
  g_strfreev(matrix->names);
  g_free(matrix->cells);
  g_free(matrix);
}

static Matrix *new_matrix(const SlDetail *detail) {
  const SlBreakdown *breakdown = detail->result.breakdown;
  g_autoptr(GArray) partners = list_partners(breakdown);
  guint merged = (partners->len - 1) / MOST_PARTNERS + 1, size = (partners->len - 1) / merged + 1;
  Matrix *matrix = g_new(Matrix, 1);
  *matrix = (Matrix){size, g_new0(char *, size + 1), g_new(double, (gsize)size *size),
                     sl_measure_unit(detail->query.measure)};
  for (gsize i = 0; i < (gsize)size * size; i++)
    matrix->cells[i] = NAN;
  for (guint i = 0; i < size; i++) {
    g_autofree char *name =
        sl_partner_name(detail->scope.trace, g_array_index(partners, guint64, (gsize)i * merged));
    matrix->names[i] = g_strconcat(name, merged > 1 ? "…" : "", NULL);
  }
  for (guint i = 0; i < breakdown->groups->len; i++) {
    const SlGroup *group = sl_breakdown_group(breakdown, i);
    guint row = 0, column = 0;
    g_array_binary_search(partners, &group->key.first, sl_compare_uint64, &row);
    g_array_binary_search(partners, &group->key.second, sl_compare_uint64, &column);
    double *cell = &matrix->cells[(gsize)(row / merged) * size + column / merged];
    *cell = (isnan(*cell) ? 0 : *cell) +
            sl_measure_value(detail->scope.trace, &group->weights, detail->query.measure);
  }
  return matrix;
}

static void describe_pair(gconstpointer data, guint column, guint row, SlHit *hit) {
  const Matrix *matrix = data;
  double value = matrix->cells[(gsize)row * matrix->size + column];
  g_autofree char *amount = sl_unit_format(matrix->unit, isnan(value) ? 0 : value);
  hit->tooltip = g_strdup_printf("%s → %s\n%s", matrix->names[row], matrix->names[column], amount);
}

void sl_draw_detail_matrix(const SlDetail *detail, SlScene *scene, SlRect area) {
  Matrix *matrix = new_matrix(detail);
  SlHeatMap map = {matrix->size,
                   matrix->size,
                   {_("To")},
                   {_("From")},
                   (const char *const *)matrix->names,
                   .column_labels = (const char *const *)matrix->names,
                   .has_square_cells = TRUE,
                   .values = matrix->cells,
                   .scale = {sl_measure_axis_title(detail->query.measure), matrix->unit},
                   .describe = describe_pair,
                   .data = matrix,
                   .free_data = free_matrix};
  sl_heat_map_draw(&map, scene, area);
}

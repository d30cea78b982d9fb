#include "app/blame/rows.h"

#include "core/order.h"

static void free_row(gpointer data) {
  SlSlicedPlace *row = data;
  g_array_unref(row->lines);
  g_array_unref(row->reads);
  g_free(row);
}

static int compare_places(const SlDataPlace *a, const SlDataPlace *b) {
  return SL_COMPARE(a ? a->number : 0, b ? b->number : 0);
}

static int compare_reads(gconstpointer a, gconstpointer b) {
  const SlRead *x = a, *y = b;
  return x->place != y->place ? compare_places(x->place, y->place) : SL_COMPARE(x->is_whole, y->is_whole);
}

static int compare_lines(gconstpointer a, gconstpointer b) {
  const SlSlicedLine *x = a, *y = b;
  if (x->through != y->through)
    return compare_places(x->through, y->through);
  return x->line.file != y->line.file ? strcmp(x->line.file, y->line.file)
                                      : SL_COMPARE(x->line.line, y->line.line);
}

static void tidy(GArray *items, GCompareFunc compare) {
  gsize size = g_array_get_element_size(items), count = 0;
  g_array_sort(items, compare);
  for (gsize i = 0; i < items->len; i++)
    if (count == 0 || compare(items->data + (count - 1) * size, items->data + i * size) != 0)
      memmove(items->data + count++ * size, items->data + i * size, size);
  g_array_set_size(items, (guint)count);
}

void sl_reads_tidy(GArray *reads) {
  tidy(reads, compare_reads);
}

void sl_row_lines_tidy(GArray *lines) {
  tidy(lines, compare_lines);
}

static SlSlicedPlace *row_of(SlFlow *flow, SlDataPlace *place) {
  SlSlicedPlace *row = g_new(SlSlicedPlace, 1);
  *row = (SlSlicedPlace){place, g_array_new(FALSE, FALSE, sizeof(SlSlicedLine)),
                         g_array_new(FALSE, FALSE, sizeof(SlRead))};
  g_autoptr(GPtrArray) slice = sl_flow_slice(flow, place, SL_PLACE_TEMPORARY);
  for (guint i = 0; i < slice->len; i++) {
    const SlNode *node = slice->pdata[i];
    if (node->line.file)
      g_array_append_vals(row->lines, &(SlSlicedLine){node->line, node->through}, 1);
    if (node->read.place && node->read.place->root->kind != SL_PLACE_TEMPORARY)
      g_array_append_val(row->reads, node->read);
  }
  sl_row_lines_tidy(row->lines);
  sl_reads_tidy(row->reads);
  return row;
}

/* Temporaries are left out, but for results: those that feed nothing else, and the outermost ones of main().
 */
static gboolean is_result(const SlFlow *flow, const SlDataPlace *place) {
  const GPtrArray *writes = ((SlNode *)g_hash_table_lookup(flow->writes, place))->sources;
  for (guint i = 0; i < writes->len; i++) {
    const SlNode *write = writes->pdata[i];
    if (!write->visit && write->line.file)
      return TRUE;
  }
  return g_str_equal(flow->function->name, "main") && sl_debug_variable_function(place->root->variable);
}

GPtrArray *sl_rows_of(SlFlow *flow) {
  GPtrArray *rows = g_ptr_array_new_with_free_func(free_row);
  g_autoptr(GPtrArray) results = g_ptr_array_new();
  const SlCodeFunction *function = flow->function;
  for (guint i = 0; i < flow->written->len; i++) {
    SlDataPlace *place = flow->written->pdata[i];
    if (place->root->kind != SL_PLACE_TEMPORARY && (place->root != function->result || function->has_callers))
      g_ptr_array_add(rows, row_of(flow, place));
  }
  for (guint i = 0; i < flow->written->len; i++) {
    SlDataPlace *place = flow->written->pdata[i], *root = place->root;
    if (root->kind == SL_PLACE_TEMPORARY && root->name && is_result(flow, place) &&
        !sl_is_counter(root->value))
      g_ptr_array_add(results, place);
  }
  for (guint i = 0; i < results->len; i++)
    g_ptr_array_add(rows, row_of(flow, results->pdata[i]));
  return rows;
}

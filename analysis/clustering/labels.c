#include "analysis/clustering/labels.h"

#include "analysis/replay/work-clock.h"
#include "core/i18n.h"
#include "core/order.h"

guint32 *sl_sort_by_label(const guint32 *labels, guint32 count, guint32 n_labels, guint32 **starts) {
  guint32 *next = *starts = g_new0(guint32, n_labels + 2), *order = g_new(guint32, count);
  for (guint32 i = 0; i < count; i++)
    next[labels[i] + 2]++;
  for (guint32 label = 0; label < n_labels; label++)
    next[label + 2] += next[label + 1];
  for (guint32 i = 0; i < count; i++)
    order[next[labels[i] + 1]++] = i;
  return order;
}

static int compare_by_weight(gconstpointer a, gconstpointer b, gpointer data) {
  const double *weights = data;
  return SL_COMPARE(weights[*(const guint32 *)b], weights[*(const guint32 *)a]);
}

guint32 *sl_number_by_weight(const double *weights, guint32 n_labels) {
  g_autofree guint32 *order = g_new(guint32, n_labels);
  for (guint32 i = 0; i < n_labels; i++)
    order[i] = i;
  g_qsort_with_data(order, (int)n_labels, sizeof *order, compare_by_weight, (gpointer)weights);
  guint32 *numbers = g_new(guint32, n_labels);
  for (guint32 i = 0; i < n_labels; i++)
    numbers[order[i]] = i;
  return numbers;
}

const char *sl_path_short_name(const SlTrace *trace, guint32 path) {
  return path == SL_ROOT_PATH ? _("computation") : sl_trace_path_region(trace, path)->name;
}

void sl_path_append_brief_name(GString *text, const SlTrace *trace, guint32 path) {
  enum { LONGEST = 48 };
  const char *name = sl_path_short_name(trace, path);
  if (g_utf8_strlen(name, -1) <= LONGEST) {
    g_string_append(text, name);
    return;
  }
  g_autofree char *bare = g_strndup(name, 1 + strcspn(name + 1, "<("));
  glong excess = g_utf8_strlen(bare, -1) - LONGEST;
  g_string_append_printf(text, "%s%s", excess > 0 ? "…" : "", g_utf8_offset_to_pointer(bare, MAX(excess, 0)));
}

double sl_path_telling_weight(const SlTrace *trace, guint32 path) {
  return sl_activity_is_runtime(sl_trace_path_activity(trace, path)) ? 0.3 : 1;
}

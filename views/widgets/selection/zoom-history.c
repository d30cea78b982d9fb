#include "views/widgets/selection/zoom-history.h"

enum { MOST_REMEMBERED = 200 };

struct SlZoomHistory {
  GArray *past, *future; /* SlRange, nearest last. */
};

SlZoomHistory *sl_zoom_history_new(void) {
  SlZoomHistory *history = g_new(SlZoomHistory, 1);
  history->past = g_array_new(FALSE, FALSE, sizeof(SlRange));
  history->future = g_array_new(FALSE, FALSE, sizeof(SlRange));
  return history;
}

void sl_zoom_history_free(SlZoomHistory *history) {
  g_array_unref(history->past);
  g_array_unref(history->future);
  g_free(history);
}

void sl_zoom_history_remember(SlZoomHistory *history, SlRange shown) {
  GArray *past = history->past;
  g_array_set_size(history->future, 0);
  if (past->len && sl_range_equal(g_array_index(past, SlRange, past->len - 1), shown))
    return;
  if (past->len == MOST_REMEMBERED)
    g_array_remove_index(past, 0);
  g_array_append_val(past, shown);
}

static guint useful_length(const GArray *ranges, SlRange shown) {
  guint length = ranges->len;
  while (length && sl_range_equal(g_array_index(ranges, SlRange, length - 1), shown))
    length--;
  return length;
}

gboolean sl_zoom_history_can_travel(const SlZoomHistory *history, SlRange shown, int step) {
  return useful_length(step < 0 ? history->past : history->future, shown) > 0;
}

SlRange sl_zoom_history_travel(SlZoomHistory *history, SlRange shown, int step) {
  GArray *ahead = step < 0 ? history->past : history->future;
  guint length = useful_length(ahead, shown);
  if (!length)
    return shown;
  SlRange destination = g_array_index(ahead, SlRange, length - 1);
  g_array_set_size(ahead, length - 1);
  g_array_append_val(step < 0 ? history->future : history->past, shown);
  return destination;
}

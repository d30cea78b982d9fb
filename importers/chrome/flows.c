#include "core/order.h"
#include "importers/chrome/file.h"

/* rocprof's flows have whole microseconds, where its calls also have exact times. */
static SlTicks microsecond_of(SlTicks time) {
  return time / 1000;
}

static int compare_events(gconstpointer a, gconstpointer b, gpointer file) {
  const SlChromeEvent *one = *(SlChromeEvent *const *)a, *other = *(SlChromeEvent *const *)b;
  const SlChromePlace *here = sl_chrome_place(file, one), *there = sl_chrome_place(file, other);
  if (here->pid != there->pid)
    return SL_COMPARE(here->pid, there->pid);
  if (here->tid != there->tid)
    return SL_COMPARE(here->tid, there->tid);
  SlTicks first = one->extent.from, second = other->extent.from;
  if (((const SlChromeFile *)file)->has_exact_times) {
    first = microsecond_of(first);
    second = microsecond_of(second);
  }
  return first != second ? SL_COMPARE(first, second) : (one->phase == 's') - (other->phase == 's');
}

static gboolean has_streams(const SlChromeFile *file) {
  for (guint i = 0; i < file->places->len; i++)
    if (g_array_index(file->places, SlChromePlace, i).kind == SL_PLACE_STREAM)
      return TRUE;
  return FALSE;
}

void sl_chrome_follow_flows(SlChromeFile *file) {
  if (file->has_correlations || !has_streams(file))
    return;
  g_autoptr(GPtrArray) events = g_ptr_array_new();
  for (guint i = 0; i < file->events->len; i++)
    if (strchr("Xs", g_array_index(file->events, SlChromeEvent, i).phase))
      g_ptr_array_add(events, &g_array_index(file->events, SlChromeEvent, i));
  g_ptr_array_sort_with_data(events, compare_events, file);
  SlChromeEvent *call = NULL;
  for (guint i = 0; i < events->len; i++) {
    SlChromeEvent *event = g_ptr_array_index(events, i);
    if (event->phase == 'X')
      call = event;
    else if (call && sl_chrome_place(file, call)->pid == sl_chrome_place(file, event)->pid &&
             sl_chrome_place(file, call)->tid == sl_chrome_place(file, event)->tid &&
             event->extent.from <= call->extent.to)
      call->correlation = event->correlation;
  }
}

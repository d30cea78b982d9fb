/* An annotation such as ProfilerStep begins within one Python function and ends within another, so that it
 * cannot nest. Those functions are split at its borders, which keeps every time and count as recorded. */
#include "core/order.h"
#include "importers/chrome/file.h"

typedef struct {
  guint32 place;
  SlTicks time, other_end;
} Border;

static int compare_borders(gconstpointer left, gconstpointer right) {
  const Border *a = left, *b = right;
  return a->place != b->place ? SL_COMPARE(a->place, b->place) : SL_COMPARE(a->time, b->time);
}

static GArray *find_borders(const SlChromeFile *file) {
  GArray *borders = g_array_new(FALSE, FALSE, sizeof(Border));
  for (guint i = 0; i < file->events->len; i++) {
    const SlChromeEvent *event = &g_array_index(file->events, SlChromeEvent, i);
    SlRange extent = event->extent;
    if (event->phase == 'X' && event->category == SL_WORD_ANNOTATION)
      g_array_append_vals(
          borders,
          ((Border[]){{event->place, extent.from, extent.to}, {event->place, extent.to, extent.from}}), 2);
  }
  g_array_sort(borders, compare_borders);
  return borders;
}

/* Frames that more annotations cross are no frames of the profiler, and are left to overlap. */
enum { MOST_PARTS = 16 };

static void split(SlChromeFile *file, guint index, const GArray *sorted) {
  const Border *borders = (const Border *)sorted->data;
  const SlChromeEvent whole = g_array_index(file->events, SlChromeEvent, index);
  Border start = {whole.place, whole.extent.from}, end = {whole.place, whole.extent.to};
  guint at = SL_FIRST_WHERE(i, 0, sorted->len, compare_borders(&borders[i], &start) > 0);
  for (guint n_parts = 1; at < sorted->len && compare_borders(&borders[at], &end) < 0 && n_parts < MOST_PARTS;
       at++) {
    SlChromeEvent *part = &g_array_index(file->events, SlChromeEvent, index);
    if ((borders[at].other_end >= start.time && borders[at].other_end <= end.time) ||
        borders[at].time == part->extent.from)
      continue;
    part->extent.to = borders[at].time;
    SlChromeEvent rest = {
        {borders[at].time, end.time}, .place = whole.place, .name = whole.name, .phase = 'r'};
    index = g_array_append_val(file->events, rest)->len - 1;
    n_parts++;
  }
}

void sl_chrome_split_frames(SlChromeFile *file) {
  g_autoptr(GArray) borders = find_borders(file);
  for (guint i = 0, count = file->events->len; i < count && borders->len > 0; i++) {
    const SlChromeEvent *event = &g_array_index(file->events, SlChromeEvent, i);
    if (event->phase == 'X' && event->category == SL_WORD_FRAME)
      split(file, i, borders);
  }
}

/* Pairs the beginnings and ends of asynchronous spans, and gives them lanes beside their thread's calls. */
#include "core/i18n.h"
#include "core/order.h"
#include "importers/chrome/file.h"

enum { MOST_LANES = SL_MOST_LANES / 2 };

static const SlProblemKind crowded_span = {
    "crowded_span",
    N_("An asynchronous span began while 512 others were open on its thread, and was left out.")};

static int compare_series(gconstpointer left, gconstpointer right) {
  const SlChromeEvent *a = *(SlChromeEvent *const *)left, *b = *(SlChromeEvent *const *)right;
  return a->series != b->series ? SL_COMPARE(a->series, b->series)
                                : SL_COMPARE(a->extent.from, b->extent.from);
}

static int compare_for_nesting(gconstpointer left, gconstpointer right) {
  const SlChromeEvent *a = *(SlChromeEvent *const *)left, *b = *(SlChromeEvent *const *)right;
  if (a->place != b->place)
    return SL_COMPARE(a->place, b->place);
  return a->extent.from != b->extent.from ? SL_COMPARE(a->extent.from, b->extent.from)
                                          : SL_COMPARE(b->extent.to, a->extent.to);
}

/* An end belongs to the latest open span of its name, and else to the latest. */
static void close_span(SlChromeFile *file, GPtrArray *open, const SlChromeEvent *end) {
  if (open->len == 0) {
    sl_problems_add(file->problems, &sl_unmatched_leave, 1);
    return;
  }
  guint chosen = open->len - 1;
  for (guint i = open->len; i-- > 0 && open->len - i <= MOST_LANES;)
    if (((SlChromeEvent *)open->pdata[i])->name == end->name) {
      chosen = i;
      break;
    }
  ((SlChromeEvent *)g_ptr_array_remove_index(open, chosen))->extent.to = end->extent.from;
}

static void pair(SlChromeFile *file, GPtrArray *marks, SlTicks last, GPtrArray *spans) {
  g_ptr_array_sort(marks, compare_series);
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  for (guint i = 0; i < marks->len; i++) {
    SlChromeEvent *mark = marks->pdata[i];
    if (mark->phase == 'b') {
      mark->extent.to = last;
      g_ptr_array_add(open, mark);
      g_ptr_array_add(spans, mark);
    } else {
      close_span(file, open, mark);
    }
    if (i + 1 == marks->len || ((SlChromeEvent *)marks->pdata[i + 1])->series != mark->series) {
      sl_problems_add(file->problems, &sl_unfinished_call, open->len);
      g_ptr_array_set_size(open, 0);
    }
  }
}

typedef struct {
  guint32 top;    /* The innermost open span, or SL_NONE. */
  guint32 series; /* Only spans of one series nest. */
} Lane;

static void assign_lanes(SlChromeFile *file, const GPtrArray *spans) {
  SlChromeEvent *const *all = (SlChromeEvent *const *)spans->pdata;
  g_autofree guint32 *outer = g_new(guint32, spans->len);
  Lane lanes[MOST_LANES];
  for (guint i = 0, n_lanes = 0; i < spans->len; i++) {
    SlChromeEvent *span = all[i];
    if (i > 0 && all[i - 1]->place != span->place)
      n_lanes = 0;
    guint chosen = n_lanes;
    for (guint lane = 0; lane < n_lanes; lane++) {
      guint32 *top = &lanes[lane].top;
      while (*top != SL_NONE && all[*top]->extent.to <= span->extent.from)
        *top = outer[*top];
      if (*top == SL_NONE ? chosen == n_lanes
                          : lanes[lane].series == span->series && all[*top]->extent.to >= span->extent.to)
        chosen = lane;
    }
    if (chosen == MOST_LANES) {
      sl_problems_add(file->problems, &crowded_span, 1);
      span->phase = 'e';
      continue;
    }
    outer[i] = chosen < n_lanes ? lanes[chosen].top : SL_NONE;
    n_lanes = MAX(n_lanes, chosen + 1);
    lanes[chosen] = (Lane){i, span->series};
    span->series = chosen;
    sl_chrome_place(file, span)->has_calls = TRUE;
  }
}

void sl_chrome_pair_asynchronous(SlChromeFile *file) {
  g_autoptr(GPtrArray) marks = g_ptr_array_new();
  SlTicks last = SL_NO_TIME;
  for (guint i = 0; i < file->events->len; i++) {
    SlChromeEvent *event = &g_array_index(file->events, SlChromeEvent, i);
    last = MAX(last, event->extent.to);
    if (event->phase == 'b' || event->phase == 'e')
      g_ptr_array_add(marks, event);
  }
  g_autoptr(GPtrArray) spans = g_ptr_array_new();
  pair(file, marks, last, spans);
  g_ptr_array_sort(spans, compare_for_nesting);
  assign_lanes(file, spans);
}

#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/waits/process-chart.h"
#include "views/waits/waits-view.h"
#include "views/waits/wording.h"

/* A bar: a call path by pattern, or a pattern by locality. */
typedef struct {
  SlWaitSum sum;
  SlTicks parts[SL_N_PATTERNS];
  guint32 key;
} Stack;

typedef enum { KEY_PATH, KEY_PATTERN } Key;

/* Stacked parts must not overlap, as wrong order and late sender do. */
static gboolean is_stacked(const SlWaitsReport *report, SlPattern pattern) {
  return report->patterns[pattern].ticks > 0 &&
         (pattern != SL_PATTERN_WRONG_ORDER || report->query.only == pattern);
}

static GArray *make_stacks(const SlWaitsReport *report, Key by) {
  GArray *stacks = g_array_new(FALSE, TRUE, sizeof(Stack));
  g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < report->groups->len; i++) {
    const SlWaitGroup *group = &g_array_index(report->groups, SlWaitGroup, i);
    guint32 key = by == KEY_PATH ? group->path : group->pattern;
    if (by != KEY_PATTERN && !is_stacked(report, group->pattern))
      continue;
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(positions, GUINT_TO_POINTER(key)));
    if (position == 0) {
      position = g_array_append_vals(stacks, &(Stack){.key = key}, 1)->len;
      g_hash_table_insert(positions, GUINT_TO_POINTER(key), GUINT_TO_POINTER(position));
    }
    Stack *stack = &g_array_index(stacks, Stack, position - 1);
    sl_wait_sum_merge(&stack->sum, &group->sum);
    stack->parts[report->query.by_locality ? group->locality : group->pattern] += group->sum.ticks;
  }
  return stacks;
}

static int compare_stacks(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const Stack *)b)->sum.ticks, ((const Stack *)a)->sum.ticks);
}

static const char *part_title(const SlWaitsReport *report, guint part) {
  return report->query.by_locality ? sl_locality_title(part) : sl_pattern_title(part);
}

static SlColour part_colour(const SlWaitsReport *report, guint part) {
  /* An unknown locality is 0, which makes it SL_NONE and grey. */
  return report->query.by_locality ? sl_palette_category(part - 1) : sl_palette_pattern(part);
}

static void draw_bars(const SlWaitsReport *report, const SlPlace *focus, Key by, SlScene *scene,
                      SlRect area) {
  g_autoptr(GArray) stacks = make_stacks(report, by);
  g_array_sort(stacks, compare_stacks);
  g_autoptr(SlBars) bars = sl_bars_new(_("Waiting, all threads"), SL_UNIT_SECONDS);
  for (guint i = 0; i < stacks->len; i++) {
    const Stack *stack = &g_array_index(stacks, Stack, i);
    SlPlace place = sl_wait_part_place(report->trace, stack->sum.longest);
    g_autofree char *label =
        by == KEY_PATH ? sl_path_label(report->trace, stack->key) : g_strdup(sl_pattern_title(stack->key));
    sl_bars_add_row(bars, label, &place, NULL);
    for (guint part = 0; part < SL_N_PATTERNS; part++)
      if (stack->parts[part] > 0)
        sl_bars_add_part(bars, part_title(report, part), sl_trace_seconds(report->trace, stack->parts[part]),
                         part_colour(report, part), FALSE);
    if (by == KEY_PATH && focus->path == stack->key)
      sl_bars_mark(bars);
  }
  sl_bars_draw(bars, scene, area);
}

static void draw_processes(const SlWaitsReport *report, SlScene *scene, SlRect *area) {
  g_autoptr(SlProcessChart) chart = sl_process_chart_new(report->trace, SL_N_PATTERNS);
  SlColour colours[SL_N_PATTERNS];
  for (guint pattern = 0; pattern < SL_N_PATTERNS; pattern++)
    colours[pattern] = sl_palette_pattern(pattern);
  for (guint i = 0; i < report->groups->len; i++) {
    const SlWaitGroup *group = &g_array_index(report->groups, SlWaitGroup, i);
    SlPlace place = sl_wait_part_place(report->trace, group->sum.longest);
    if (is_stacked(report, group->pattern))
      sl_process_chart_add(chart, group->pattern, (double)group->sum.ticks, &place);
  }
  sl_process_chart_draw(chart, _("Waiting"), colours, scene, area);
}

static void draw_instances(const SlWaitsReport *report, SlScene *scene, SlRect area) {
  const SlTrace *trace = report->trace;
  guint64 n_passing = 0;
  g_autoptr(GArray) longest =
      sl_waits_longest(trace, report->waits, &report->query, sl_bars_capacity(scene, area), &n_passing);
  g_autoptr(SlBars) bars = sl_bars_new(_("Length of the wait"), SL_UNIT_SECONDS);
  for (guint i = 0; i < longest->len; i++) {
    SlWaitPart part = g_array_index(longest, SlWaitPart, i);
    const SlWait *wait = part.wait;
    SlPlace place = sl_wait_part_place(trace, part);
    double seconds = sl_trace_seconds(trace, sl_range_length(part.range));
    g_autofree char *path = sl_path_label(trace, wait->path),
                    *thread = sl_thread_label(&trace->threads[wait->thread]);
    g_autofree char *start = sl_format_moment(sl_trace_moment(trace, part.range.from), seconds);
    g_autofree char *label = g_strdup_printf("%s · %s · %s", path, thread, start);
    SlPattern pattern = report->query.only == SL_N_PATTERNS ? wait->pattern : report->query.only;
    sl_bars_add_row(bars, label, &place, NULL);
    sl_bars_add_part(bars, sl_pattern_title(pattern), seconds, sl_palette_pattern(pattern), FALSE);
  }
  sl_bars_draw(bars, scene, area);
}

static SlLegend *make_legend(const SlWaitsReport *report) {
  SlLegend *legend = sl_legend_new();
  for (guint i = 0; report->by != SL_WAITS_BY_PATTERN && i < report->groups->len; i++) {
    const SlWaitGroup *group = &g_array_index(report->groups, SlWaitGroup, i);
    guint part = report->query.by_locality ? group->locality : group->pattern;
    if (is_stacked(report, group->pattern))
      sl_legend_add(legend, part_title(report, part), part_colour(report, part), SL_SWATCH_BOX);
  }
  return legend;
}

void sl_waits_figure(const SlWaitsReport *report, const SlRequest *request, SlScene *scene) {
  g_autoptr(SlLegend) legend = make_legend(report);
  g_autofree char *caption = sl_caption_of(report->trace, request->filter),
                  *headline = sl_waits_headline(report);
  SlRect area = sl_frame_draw(
      scene, report->by == SL_WAITS_BY_INSTANCE ? _("Longest waits") : _("Wait states"), caption, legend);
  sl_frame_note_problems(scene, &area, report->waits->problems);
  if (report->waiting == 0) {
    sl_frame_add_message(scene, area, headline);
    return;
  }
  g_autofree char *note = g_strjoin(" ", headline, sl_waits_idleness_note(report), NULL);
  if (!sl_frame_is_low(scene))
    sl_frame_add_note(scene, &area, note);
  if (report->by == SL_WAITS_BY_INSTANCE) {
    draw_instances(report, scene, area);
  } else if (report->by == SL_WAITS_BY_PATTERN || report->by == SL_WAITS_BY_LOCALITY) {
    draw_bars(report, &request->focus, KEY_PATTERN, scene, area);
  } else {
    draw_processes(report, scene, &area);
    draw_bars(report, &request->focus, KEY_PATH, scene, area);
  }
}

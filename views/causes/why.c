#include "views/causes/why.h"

#include "analysis/waits/summary.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/timeline/timeline.h"
#include "views/waits/wording.h"

static const SlWait *find_named(const SlTrace *trace, const SlWaits *waits, const char *subject,
                                GError **error) {
  g_auto(GStrv) parts = g_regex_split_simple("^([0-9]{1,9})(?:\\.([0-9]{1,9}))?@", subject, 0, 0);
  double seconds = 0;
  guint count = g_strv_length(parts);
  if (count < 3 || !sl_parse_seconds(parts[count - 1], &seconds, NULL)) {
    sl_fail(error, SL_ERROR_USAGE,
            _("“%s” names no wait. Write longest, or PROCESS.THREAD@TIME, such as 3.0@1.25s."), subject);
    return NULL;
  }
  const SlProcess *process = sl_trace_find_process(trace, g_ascii_strtoull(parts[1], NULL, 10));
  guint64 number = count > 3 ? g_ascii_strtoull(parts[2], NULL, 10) : 0;
  const SlWait *wait = NULL;
  if (process && number < process->n_threads && sl_trace_time_at(trace, seconds) <= trace->span.to)
    wait = sl_waits_at(waits, sl_process_thread(process, number), sl_trace_time_at(trace, seconds));
  if (!wait)
    sl_fail(error, SL_ERROR_USAGE, _("There is no wait at %s."), subject);
  return wait;
}

static const SlWait *find_longest(const SlRequest *request, const SlWaits *waits) {
  guint64 n_passing = 0;
  g_autoptr(GArray) longest =
      sl_waits_longest(request->trace, waits, &(SlWaitQuery){request->filter, SL_N_PATTERNS}, 1, &n_passing);
  return longest->len > 0 ? g_array_index(longest, SlWaitPart, 0).wait : NULL;
}

GArray *sl_why_chain(const SlRequest *request, const char *subject, GError **error) {
  const SlMeetings *meetings = sl_meetings_get(request->trace, request->job, error);
  if (!meetings)
    return NULL;
  gboolean is_named = subject && !g_str_equal(subject, "longest");
  const SlWait *wait = is_named ? find_named(request->trace, meetings->waits, subject, error)
                                : find_longest(request, meetings->waits);
  if (is_named && !wait)
    return NULL;
  return wait ? sl_chain_follow(request->trace, meetings, wait)
              : g_array_new(FALSE, FALSE, sizeof(SlChainLink));
}

char *sl_why_subject(const SlTrace *trace, const SlPlace *wait) {
  const SlThread *thread = &trace->threads[wait->thread];
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_dtostr(seconds, sizeof seconds,
                 sl_trace_moment(trace, wait->range.from + sl_range_length(wait->range) / 2));
  return g_strdup_printf("%u.%u@%ss", thread->process->number, thread->number, seconds);
}

char *sl_why_describe_wait(const SlTrace *trace, const SlWait *wait) {
  g_autofree char *own = sl_thread_label(&trace->threads[wait->thread]),
                  *partner = sl_thread_label(&trace->threads[wait->partner_thread]);
  g_autofree char *time = sl_ticks_label(trace, (double)sl_range_length(wait->range)),
                  *path = sl_path_label(trace, wait->path);
  if (sl_pattern_is_idleness(wait->pattern))
    return g_strdup_printf(_("%s idles for %s until %s has work for it"), own, time, partner);
  if (wait->is_inferred)
    return g_strdup_printf(_("%s waits %s in %s for %s, as inferred from the times"), own, time, path,
                           partner);
  return g_strdup_printf(_("%s waits %s in %s for %s"), own, time, path, partner);
}

char *sl_why_describe_cause(const SlTrace *trace, const SlChainLink *last) {
  g_autofree char *partner = sl_thread_label(&trace->threads[last->largest.thread]);
  if (last->largest.path == SL_NONE)
    return g_strdup_printf(_("No cause is recorded: %s did no more work than the thread that waits for it."),
                           partner);
  g_autofree char *time = sl_ticks_label(trace, (double)last->largest.ticks),
                  *path = sl_path_label(trace, last->largest.path);
  return g_strdup_printf(_("The cause: %s spends %s more in %s."), partner, time, path);
}

SlPlace sl_why_cause_place(const SlTrace *trace, const SlChainLink *last) {
  return sl_thread_place(trace, last->largest.thread,
                         last->largest.path == SL_NONE ? SL_ROOT_PATH : last->largest.path, last->extent);
}

SlRange sl_why_range(const GArray *chain) {
  SlRange range = g_array_index(chain, SlChainLink, 0).wait->range;
  for (guint i = 1; i < chain->len; i++)
    range.from = MIN(range.from, g_array_index(chain, SlChainLink, i).wait->range.from);
  range.from = MIN(range.from, g_array_index(chain, SlChainLink, chain->len - 1).extent.from);
  SlTicks margin = sl_range_length(range) / 12 + 1;
  return (SlRange){range.from - margin, range.to + margin};
}

static void add_step(SlTable *table, const SlTrace *trace, const char *kind, const SlPlace *place,
                     SlTicks ticks) {
  guint step = sl_table_add_row(table, place) + 1;
  sl_table_put_integer(table, step);
  sl_table_put_text(table, kind);
  sl_table_put_location(table, trace, place->path, place->thread);
  sl_table_put_real(table, sl_trace_moment(trace, place->range.from));
  sl_table_put_ticks(table, ticks);
}

SlTable *sl_why_table(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"step", N_("Step"), SL_COLUMN_ID},
      {"kind", N_("Kind"), SL_COLUMN_TEXT},
      {"callpath", N_("Call path"), SL_COLUMN_PATH},
      {"process", N_("Process"), SL_COLUMN_ID},
      {"thread", N_("Thread"), SL_COLUMN_ID},
      {"start_s", N_("Start"), SL_COLUMN_MOMENT},
      {"seconds", N_("Time"), SL_COLUMN_SECONDS},
  };
  const SlTrace *trace = request->trace;
  g_autoptr(GArray) chain = sl_why_chain(request, sl_options_get(request->options, "why"), error);
  if (!chain)
    return NULL;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  const SlChainLink *link = NULL;
  for (guint i = 0; i < chain->len; i++) {
    link = &g_array_index(chain, SlChainLink, i);
    SlPlace place = sl_wait_place(trace, link->wait);
    add_step(table, trace, sl_pattern_name(link->wait->pattern), &place, sl_range_length(link->wait->range));
  }
  if (link && link->largest.path != SL_NONE) {
    SlPlace place = sl_why_cause_place(trace, link);
    add_step(table, trace, "delay", &place, link->largest.ticks);
  }
  g_autofree char *note =
      link ? sl_why_describe_cause(trace, link) : g_strdup(_("There is no wait to explain."));
  sl_table_add_note(table, "%s", note);
  return table;
}

static SlFilter *filter_chain(const SlTrace *trace, const GArray *chain) {
  g_autofree gboolean *is_involved = g_new0(gboolean, trace->n_threads);
  for (guint i = 0; i < chain->len; i++) {
    const SlWait *wait = g_array_index(chain, SlChainLink, i).wait;
    is_involved[wait->thread] = is_involved[wait->partner_thread] = TRUE;
    is_involved[g_array_index(chain, SlChainLink, i).largest.thread] = TRUE;
  }
  SlFilter *filter = sl_filter_new(trace);
  for (guint32 thread = 0; thread < trace->n_threads; thread++)
    if (!is_involved[thread])
      sl_filter_exclude_thread(filter, &trace->threads[thread]);
  sl_filter_limit_range(filter, sl_why_range(chain));
  return filter;
}

/* The steps in words, from the top of `area`, as far as they fit. */
static void draw_steps(const SlTrace *trace, const GArray *chain, SlScene *scene, SlRect area) {
  double em = sl_scene_em(scene);
  guint room = (guint)(area.height / (1.6 * em));
  for (guint i = 0; i < MIN(chain->len, room); i++) {
    const SlWait *wait = g_array_index(chain, SlChainLink, i).wait;
    SlPlace place = sl_wait_place(trace, wait);
    SlRect row = sl_rect_cut_top(&area, 1.6 * em);
    g_autofree char *step = sl_why_describe_wait(trace, wait),
                    *text = g_strdup_printf("%u.  %s", i + 1, step);
    gboolean is_cut = i + 1 == room && chain->len > room;
    sl_scene_add_label(scene, row, is_cut ? "…" : text, (SlTextStyle){0});
    sl_scene_add_hit(scene, row, &place, NULL);
  }
}

gboolean sl_why_figure(const SlRequest *request, SlScene *scene, GError **error) {
  const SlTrace *trace = request->trace;
  g_autoptr(GArray) chain = sl_why_chain(request, sl_options_get(request->options, "why"), error);
  if (!chain)
    return FALSE;
  if (chain->len == 0) {
    sl_frame_add_message(scene, sl_frame_draw(scene, _("Why?"), NULL, NULL),
                         _("There is no wait to explain."));
    return TRUE;
  }
  const SlWait *subject = g_array_index(chain, SlChainLink, 0).wait;
  g_autoptr(SlFilter) filter = filter_chain(trace, chain);
  g_autoptr(SlOptions) options = sl_options_new();
  SlPlace place = sl_wait_place(trace, subject);
  g_autofree char *name = sl_why_subject(trace, &place);
  sl_options_set(options, "why", name);
  sl_options_set(options, "no-messages", "");
  SlRequest rows = {trace, filter, options, SL_NOWHERE, .job = request->job};
  g_autofree char *wait = sl_why_describe_wait(trace, subject), *title = g_strdup_printf(_("Why %s"), wait);
  g_autofree char *cause = sl_why_describe_cause(trace, &g_array_index(chain, SlChainLink, chain->len - 1));
  SlRect area = sl_frame_draw(scene, title, cause, NULL);
  SlRect below = sl_rect_cut_bottom(&area, 3.5 * sl_scene_em(scene));
  double rows_height = (4 + 3.0 * (chain->len + 1)) * sl_scene_em(scene);
  SlRect steps = area;
  area = sl_rect_cut_top(&steps, MIN(rows_height, area.height));
  draw_steps(trace, chain, scene, steps);
  g_autoptr(SlLegend) legend = sl_legend_new();
  if (!sl_timeline_draw_into(&rows, sl_filter_range(filter), scene, area, legend, error))
    return FALSE;
  sl_legend_draw(legend, scene, below);
  return TRUE;
}

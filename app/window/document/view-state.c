#include "app/window/document/view-state.h"

#include "core/number-ranges.h"

static void put_number(SlOptions *options, const char *name, gint64 number) {
  g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, number);
  sl_options_set(options, name, text);
}

static void put_index(SlOptions *options, const char *name, guint32 index) {
  if (index != SL_NONE)
    put_number(options, name, index);
}

static guint32 get_index(const SlOptions *options, const char *name, guint32 count) {
  gint64 index = sl_options_get_integer(options, name, -1);
  return index >= 0 && index < count ? (guint32)index : SL_NONE;
}

static SlRange to_offsets(const SlTrace *trace, SlRange range) {
  return (SlRange){range.from - trace->origin, range.to - trace->origin};
}

static SlRange from_offsets(const SlTrace *trace, SlRange offsets) {
  SlTicks most = (G_MAXINT64 - MAX(trace->origin, 0)) / 2;
  return (SlRange){trace->origin + CLAMP(offsets.from, 0, most), trace->origin + CLAMP(offsets.to, 0, most)};
}

static void put_range(SlOptions *options, const char *name, const SlTrace *trace, SlRange range) {
  range = to_offsets(trace, range);
  g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, range.from, range.to);
  sl_options_set(options, name, text);
}

static gboolean get_range(const SlOptions *options, const char *name, const SlTrace *trace, SlRange *range) {
  char *text = (char *)sl_options_get(options, name);
  if (!text)
    return FALSE;
  SlTicks from = g_ascii_strtoll(text, &text, 10);
  *range = from_offsets(trace, (SlRange){from, g_ascii_strtoll(text, NULL, 10)});
  return TRUE;
}

static void put_threads(SlOptions *options, const GArray *threads) {
  g_autofree char *text =
      threads ? sl_number_ranges_format((const guint32 *)threads->data, threads->len) : NULL;
  sl_options_set(options, "threads", text);
}

static void restore_threads(SlSelection *selection, const char *text) {
  g_autoptr(GArray) ranges = text ? sl_number_ranges_parse(text, NULL) : NULL;
  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; ranges && i < sl_selection_trace(selection)->n_threads; i++)
    if (sl_number_ranges_contain(ranges, i))
      g_array_append_val(threads, i);
  sl_selection_set_threads(selection, (const guint32 *)threads->data, threads->len);
}

/* Tells whether saved places are still those of this trace. Stored in projects, so its form must stay. */
static char *make_fingerprint(const SlTrace *trace) {
  return g_strdup_printf("%" G_GUINT64_FORMAT " events, %" G_GINT64_FORMAT " ticks, %u threads, %u paths",
                         trace->n_events, sl_range_length(trace->span), trace->n_threads, trace->n_paths);
}

static SlOptions *capture_places(SlSelection *selection) {
  const SlTrace *trace = sl_selection_trace(selection);
  SlOptions *places = sl_options_new();
  g_autofree char *description = make_fingerprint(trace);
  sl_options_set(places, "trace", description);
  put_range(places, "visible", trace, sl_selection_visible(selection));
  SlRange range;
  if (sl_selection_range(selection, &range))
    put_range(places, "range", trace, range);
  put_threads(places, sl_selection_threads(selection));
  SlPlace focus = sl_selection_focus(selection);
  if (focus.range.from != SL_NO_TIME)
    put_range(places, "focus", trace, (SlRange){focus.range.from, MAX(focus.range.from, focus.range.to)});
  put_index(places, "process", focus.process);
  put_index(places, "thread", focus.thread);
  put_index(places, "path", focus.path);
  put_index(places, "region", focus.region);
  sl_options_set(places, "variable", focus.variable);
  return places;
}

static void restore_places(SlSelection *selection, const SlOptions *places) {
  const SlTrace *trace = sl_selection_trace(selection);
  SlRange range;
  if (get_range(places, "visible", trace, &range))
    sl_selection_set_visible(selection, range);
  if (get_range(places, "range", trace, &range))
    sl_selection_set_range(selection, &range);
  restore_threads(selection, sl_options_get(places, "threads"));
  SlPlace focus = SL_NOWHERE;
  get_range(places, "focus", trace, &focus.range);
  focus.process = get_index(places, "process", trace->n_processes);
  focus.thread = get_index(places, "thread", trace->n_threads);
  focus.path = get_index(places, "path", trace->n_paths);
  focus.region = get_index(places, "region", trace->definitions->regions->len);
  focus.variable = sl_options_get(places, "variable");
  sl_selection_set_focus(selection, &focus);
}

void sl_view_state_restore_options(SlSelection *selection, const SlProject *project) {
  for (GTreeNode *node = g_tree_node_first(project->settings); node; node = g_tree_node_next(node))
    sl_selection_set_options(selection, g_tree_node_key(node), g_tree_node_value(node));
}

void sl_view_state_restore_places(SlSelection *selection, SlProject *project) {
  const SlTrace *trace = sl_selection_trace(selection);
  for (guint i = 0; i < project->marks->len; i++) {
    const SlProjectMark *mark = &g_array_index(project->marks, SlProjectMark, i);
    sl_selection_add_mark(selection, &(SlMark){from_offsets(trace, mark->range), mark->title, mark->note});
  }
  const SlOptions *places = sl_project_settings(project, SL_SCOPE_PLACES);
  g_autofree char *description = make_fingerprint(trace);
  if (g_strcmp0(description, sl_options_get(places, "trace")) == 0)
    restore_places(selection, places);
}

void sl_view_state_capture(SlSelection *selection, SlProject *project) {
  g_auto(GStrv) scopes = sl_selection_option_scopes(selection);
  for (GStrv scope = scopes; *scope; scope++)
    sl_project_set_settings(project, *scope, sl_selection_options(selection, *scope));
  g_autoptr(SlOptions) places = capture_places(selection);
  sl_project_set_settings(project, SL_SCOPE_PLACES, places);
  const GArray *marks = sl_selection_marks(selection);
  for (guint i = 0; i < marks->len; i++) {
    const SlMark *mark = &g_array_index(marks, SlMark, i);
    sl_project_add_mark(project, to_offsets(sl_selection_trace(selection), mark->range), mark->title,
                        mark->note);
  }
}

/* What clicks, keys and menus do to the timeline. A command is a verb with a colon, then its object. */
#include "views/widgets/timeline/timeline-private.h"

static const double row_zoom_step = 1.6;

typedef enum { TOGGLE, ADD, REMOVE } Change;

static const SlThread *thread_named(SlTimeline *self, const char *object) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  guint64 index = g_ascii_strtoull(object, NULL, 10);
  return index < trace->n_threads ? &trace->threads[index] : NULL;
}

static const SlProcess *process_named(SlTimeline *self, const char *object) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  guint64 index = g_ascii_strtoull(object, NULL, 10);
  return index < trace->n_processes ? &trace->processes[index] : NULL;
}

static void change_rows(SlTimeline *self, const char *option, const SlProcess *process,
                        const SlThread *thread, Change change) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  g_autoptr(SlRowSet) set =
      sl_row_set_parse(trace, sl_options_get(sl_timeline_settings(self->selection), option));
  process = thread ? thread->process : process;
  if (!process)
    return;
  gboolean is_member = sl_row_set_has(set, process, thread);
  if (change == (is_member ? ADD : REMOVE))
    return;
  sl_row_set_put(set, process, thread, !is_member);
  g_autofree char *text = sl_row_set_format(set);
  sl_timeline_set(self->selection, option, text);
}

static void toggle_thread(SlTimeline *self, const char *option, const char *object) {
  change_rows(self, option, NULL, thread_named(self, object), TOGGLE);
}

static void toggle_process(SlTimeline *self, const char *option, const char *object) {
  change_rows(self, option, process_named(self, object), NULL, TOGGLE);
}

static void show_thread(SlTimeline *self, const char *option, const char *object) {
  const SlThread *thread = thread_named(self, object);
  change_rows(self, "hide-rows", NULL, thread, REMOVE);
  if (sl_options_get(sl_timeline_settings(self->selection), "show-rows"))
    change_rows(self, "show-rows", NULL, thread, ADD);
}

static void set_option(SlTimeline *self, const char *option, const char *object) {
  sl_timeline_set(self->selection, option, *object ? object : NULL);
}

static void unset_options(SlTimeline *self, const char *option, const char *object) {
  g_auto(GStrv) names = g_strsplit(object, ",", -1);
  for (GStrv name = names; *name; name++)
    sl_timeline_set(self->selection, *name, NULL);
}

static void toggle_line(SlTimeline *self, const char *option, const char *object) {
  g_auto(GStrv) lines = sl_options_get_list(sl_timeline_settings(self->selection), option);
  g_autofree char *value = sl_list_toggle(lines, object);
  sl_timeline_set(self->selection, option, value);
}

/* Once the user has asked for only some entries, clicks add to those and take from them. */
static void toggle_muted(SlTimeline *self, const char *option, const char *object) {
  toggle_line(self, sl_options_get(sl_timeline_settings(self->selection), "only") ? "only" : option, object);
}

static void keep_only(SlTimeline *self, const char *option, const char *object) {
  sl_timeline_set(self->selection, "mute", NULL);
  set_option(self, option, object);
}

/* "NAME=" alone brings the region's own colour back. */
static void choose_colour(SlTimeline *self, const char *option, const char *object) {
  gsize name_length = strrchr(object, '=') - object + 1;
  g_auto(GStrv) lines = sl_options_get_list(sl_timeline_settings(self->selection), option);
  for (GStrv line = lines; *line; line++)
    if (strncmp(*line, object, name_length) == 0 && !strchr(*line + name_length, '='))
      toggle_line(self, option, *line);
  if (object[name_length])
    toggle_line(self, option, object);
}

static void collapse_processes(SlTimeline *self, const char *option, const char *object) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  g_autofree char *all =
      g_strdup_printf("0-%u", trace->n_processes ? trace->processes[trace->n_processes - 1].number : 0);
  sl_timeline_set(self->selection, option, all);
}

static void collapse_nodes(SlTimeline *self, const char *option, const char *object) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint32 i = 0; i < trace->n_processes; i++) {
    const char *name = sl_trace_node_name(trace, trace->processes[i].node);
    if (name && g_hash_table_add(seen, (gpointer)name))
      g_string_append_printf(names, "%s%s", names->len ? "\n" : "", name);
  }
  set_option(self, option, names->str);
}

static void zoom_rows(SlTimeline *self, const char *option, const char *object) {
  sl_timeline_zoom_rows(self, g_str_equal(object, "in") ? 1 / row_zoom_step : row_zoom_step, 0.5);
}

static void limit_to_thread(SlTimeline *self, const char *option, const char *object) {
  const SlThread *thread = thread_named(self, object);
  sl_selection_set_threads(self->selection, thread ? &thread->index : NULL, thread != NULL);
}

static void limit_to_process(SlTimeline *self, const char *option, const char *object) {
  const SlProcess *process = process_named(self, object);
  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; process && i < process->n_threads; i++)
    g_array_append_val(threads, process->threads[i].index);
  sl_selection_set_threads(self->selection, (const guint32 *)threads->data, threads->len);
}

static void limit_to_shown(SlTimeline *self, const char *option, const char *object) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; picture && i < picture->model->trace->n_threads; i++)
    if (sl_timeline_line_of_row(&picture->layout, picture->model->rows->row_of_thread[i]))
      g_array_append_val(threads, i);
  sl_selection_set_threads(self->selection, (const guint32 *)threads->data, threads->len);
}

static void go_to_mark(SlTimeline *self, const char *option, const char *object) {
  const GArray *marks = sl_selection_marks(self->selection);
  guint64 index = g_ascii_strtoull(object, NULL, 10);
  if (index < marks->len)
    sl_selection_zoom_to(self->selection, g_array_index(marks, SlMark, index).range);
}

static void zoom_to_focus(SlTimeline *self, const char *option, const char *object) {
  SlPlace focus = sl_selection_focus(self->selection);
  if (!sl_timeline_zoom_to_message(self))
    sl_selection_reveal(self->selection, &focus);
}

static void select_focus(SlTimeline *self, const char *option, const char *object) {
  SlRange range = sl_selection_focus(self->selection).range;
  if (range.from != SL_NO_TIME)
    sl_selection_set_range(self->selection, &range);
}

static void zoom_to_range(SlTimeline *self, const char *option, const char *object) {
  SlRange range;
  if (sl_selection_range(self->selection, &range))
    sl_selection_zoom_to(self->selection, range);
}

static void open_legend(SlTimeline *self, const char *option, const char *object) {
  gtk_menu_button_popup(GTK_MENU_BUTTON(self->legend_button));
}

static const SlTimelineCommand commands[] = {
    {SL_ACTION_UNFOLD, toggle_thread, "unfold"},
    {SL_ACTION_COLLAPSE, toggle_process, "collapse"},
    {SL_ACTION_COLLAPSE_NODE, toggle_line, "collapse-node"},
    {SL_ACTION_MUTE, toggle_muted, "mute"},
    {SL_ACTION_MARK, go_to_mark},
    {"pin:", toggle_thread, "pin"},
    {"pin-process:", toggle_process, "pin"},
    {"hide:", toggle_thread, "hide-rows"},
    {"hide-process:", toggle_process, "hide-rows"},
    {"show:", show_thread},
    {"only:", keep_only, "only"},
    {"sort:", set_option, "sort"},
    {"search:", set_option, "search"},
    {"region-colour:", choose_colour, "region-colour"},
    {"unset:", unset_options},
    {"collapse-processes:", collapse_processes, "collapse"},
    {"collapse-nodes:", collapse_nodes, "collapse-node"},
    {"zoom-rows:", zoom_rows},
    {"limit:", limit_to_thread},
    {"limit-process:", limit_to_process},
    {"limit-shown:", limit_to_shown},
    {"zoom-to-focus:", zoom_to_focus},
    {"zoom-to-range:", zoom_to_range},
    {SL_ACTION_LEGEND, open_legend},
    {"select-focus:", select_focus},
    {NULL},
};

void sl_timeline_run(SlTimeline *self, const char *command) {
  /* It may belong to a scene or a menu that is replaced on the way. */
  g_autofree char *kept = g_strdup(command);
  const SlTimelineCommand *lists[] = {commands, sl_row_choice_commands, sl_message_commands};
  for (guint i = 0; i < G_N_ELEMENTS(lists) && sl_selection_trace(self->selection); i++)
    for (const SlTimelineCommand *known = lists[i]; known->verb; known++)
      if (g_str_has_prefix(kept, known->verb))
        known->run(self, known->option, kept + strlen(known->verb));
}

void sl_timeline_run_on(SlTimeline *self, const char *verb, guint32 index) {
  g_autofree char *command = g_strdup_printf("%s%u", verb, index);
  sl_timeline_run(self, command);
}

#include "views/widgets/selection/selection.h"
#include "core/order.h"
#include "views/widgets/selection/zoom-history.h"

struct _SlSelection {
  GObject parent;
  SlJobList *jobs;
  SlTrace *trace;
  GPtrArray *other_runs;
  SlRange visible, range;
  SlZoomHistory *history;
  GArray *threads;
  SlFilter *windows;
  char *windows_title;
  SlPlace focus;
  char *variable;
  GHashTable *options; /* From a view's name to its SlOptions. */
  GArray *marks;
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE(SlSelection, sl_selection, G_TYPE_OBJECT)

static guint changed_signal, revealed_signal;

static void announce(SlSelection *self, guint aspects) {
  if (!self->is_closed)
    g_signal_emit(self, changed_signal, 0, aspects);
}

static void replace_text(char **slot, const char *text) {
  char *copy = g_strdup(text);
  g_free(*slot);
  *slot = copy;
}

SlSelection *sl_selection_new(void) {
  return g_object_new(SL_TYPE_SELECTION, NULL);
}

SlJobList *sl_selection_jobs(SlSelection *self) {
  return self->jobs;
}

const SlTrace *sl_selection_trace(SlSelection *self) {
  return self->trace;
}

static SlRange fit_into_span(SlRange range, SlRange span) {
  SlTicks whole = MAX(sl_range_length(span), 1);
  SlTicks length = CLAMP(sl_range_length(range), 1, whole);
  SlTicks from = CLAMP(range.from, span.from, span.from + whole - length);
  return (SlRange){from, from + length};
}

static void forget_windows(SlSelection *self) {
  g_clear_pointer(&self->windows, sl_filter_unref);
  g_clear_pointer(&self->windows_title, g_free);
}

void sl_selection_set_trace(SlSelection *self, const SlTrace *trace) {
  if (trace == self->trace)
    return;
  g_autoptr(SlTrace) old = self->trace;
  self->trace = sl_trace_ref(trace);
  gboolean showed_all = !old || sl_range_length(self->visible) >= sl_range_length(old->span);
  self->visible = fit_into_span(showed_all ? trace->span : self->visible, trace->span);
  self->range = sl_range_intersect(self->range, trace->span);
  if (!old || old->n_threads != trace->n_threads)
    g_clear_pointer(&self->threads, g_array_unref);
  forget_windows(self);
  self->focus = SL_NOWHERE;
  announce(self, SL_ASPECT_TRACE | SL_ASPECT_VISIBLE | SL_ASPECT_FILTER | SL_ASPECT_FOCUS);
}

void sl_selection_close(SlSelection *self) {
  self->is_closed = TRUE;
  forget_windows(self);
  g_clear_pointer(&self->trace, sl_trace_unref);
  g_ptr_array_unref(self->other_runs);
  self->other_runs = g_ptr_array_new();
}

GPtrArray *sl_selection_other_runs(SlSelection *self) {
  return self->other_runs;
}

void sl_selection_set_other_runs(SlSelection *self, GPtrArray *runs) {
  g_autoptr(GPtrArray) old = self->other_runs;
  self->other_runs = g_ptr_array_ref(runs);
  if (old->len || runs->len)
    announce(self, SL_ASPECT_OTHER_RUNS);
}

SlRange sl_selection_visible(SlSelection *self) {
  return self->visible;
}

void sl_selection_set_visible(SlSelection *self, SlRange range) {
  if (!self->trace)
    return;
  range = fit_into_span(range, self->trace->span);
  if (sl_range_equal(range, self->visible))
    return;
  self->visible = range;
  announce(self, SL_ASPECT_VISIBLE);
}

void sl_selection_remember_visible(SlSelection *self) {
  sl_zoom_history_remember(self->history, self->visible);
}

void sl_selection_zoom_to(SlSelection *self, SlRange range) {
  if (!self->trace || sl_range_equal(fit_into_span(range, self->trace->span), self->visible))
    return;
  sl_selection_remember_visible(self);
  sl_selection_set_visible(self, range);
}

gboolean sl_selection_can_travel(SlSelection *self, int step) {
  return sl_zoom_history_can_travel(self->history, self->visible, step);
}

void sl_selection_travel(SlSelection *self, int step) {
  sl_selection_set_visible(self, sl_zoom_history_travel(self->history, self->visible, step));
}

gboolean sl_selection_range(SlSelection *self, SlRange *range) {
  gboolean is_selected = sl_range_length(self->range) > 0;
  *range = is_selected || !self->trace ? self->range : self->trace->span;
  return is_selected;
}

void sl_selection_set_range(SlSelection *self, const SlRange *range) {
  SlRange wanted = range && self->trace ? sl_range_intersect(*range, self->trace->span) : (SlRange){0, 0};
  if (sl_range_equal(wanted, self->range) || (!sl_range_length(wanted) && !sl_range_length(self->range)))
    return;
  self->range = wanted;
  announce(self, SL_ASPECT_RANGE);
}

const GArray *sl_selection_threads(SlSelection *self) {
  return self->threads;
}

void sl_selection_set_threads(SlSelection *self, const guint32 *threads, guint count) {
  if (!count && !self->threads)
    return;
  g_autoptr(GArray) old = g_steal_pointer(&self->threads);
  if (count) {
    self->threads = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint32)), threads, count);
    g_array_sort(self->threads, sl_compare_uint32);
  }
  if (!old || old->len != count || memcmp(old->data, self->threads->data, count * sizeof(guint32)) != 0)
    announce(self, SL_ASPECT_THREADS);
}

void sl_selection_set_windows(SlSelection *self, const SlFilter *windows, const char *title) {
  if (windows == self->windows)
    return;
  forget_windows(self);
  if (windows) {
    self->windows = sl_filter_ref(windows);
    self->windows_title = g_strdup(title);
  }
  announce(self, SL_ASPECT_WINDOWS);
}

const char *sl_selection_windows_title(SlSelection *self) {
  return self->windows_title;
}

SlFilter *sl_selection_make_filter(SlSelection *self, SlAspect aspects) {
  gboolean has_windows = self->windows && (aspects & SL_ASPECT_WINDOWS);
  SlFilter *filter = has_windows ? sl_filter_copy(self->windows) : sl_filter_new(self->trace);
  if (sl_range_length(self->range) && (aspects & SL_ASPECT_RANGE))
    sl_filter_limit_range(filter, self->range);
  if (self->threads && (aspects & SL_ASPECT_THREADS))
    for (guint32 i = 0; i < self->trace->n_threads; i++)
      if (!g_array_binary_search(self->threads, &i, sl_compare_uint32, NULL))
        sl_filter_exclude_thread(filter, &self->trace->threads[i]);
  return filter;
}

SlPlace sl_selection_focus(SlSelection *self) {
  SlPlace focus = self->focus;
  focus.variable = self->variable;
  return focus;
}

static gboolean places_equal(const SlPlace *a, const SlPlace *b) {
  return sl_range_equal(a->range, b->range) && a->process == b->process && a->thread == b->thread &&
         a->path == b->path && a->region == b->region && a->cluster == b->cluster;
}

void sl_selection_set_focus(SlSelection *self, const SlPlace *place) {
  guint aspects = places_equal(place, &self->focus) ? 0 : SL_ASPECT_FOCUS;
  self->focus = *place;
  self->focus.variable = NULL;
  if (place->variable && g_strcmp0(place->variable, self->variable) != 0) {
    replace_text(&self->variable, place->variable);
    aspects |= SL_ASPECT_FOCUS | SL_ASPECT_VARIABLE;
  }
  if (aspects)
    announce(self, aspects);
}

void sl_selection_reveal(SlSelection *self, const SlPlace *place) {
  /* An observer may free whatever holds the place. */
  SlRange range = place->range;
  sl_selection_set_focus(self, place);
  if (range.from != SL_NO_TIME) {
    SlTicks margin = MAX(sl_range_length(range) / 2, 1);
    sl_selection_zoom_to(self, (SlRange){range.from - margin, MAX(range.from, range.to) + margin});
  }
  g_signal_emit(self, revealed_signal, 0);
}

void sl_selection_set_variable(SlSelection *self, const char *variable) {
  if (g_strcmp0(variable, self->variable) == 0)
    return;
  replace_text(&self->variable, variable);
  announce(self, SL_ASPECT_FOCUS | SL_ASPECT_VARIABLE);
}

static SlOptions *options_of(SlSelection *self, const char *view) {
  if (!g_hash_table_contains(self->options, view))
    g_hash_table_insert(self->options, g_strdup(view), sl_options_new());
  return g_hash_table_lookup(self->options, view);
}

const SlOptions *sl_selection_options(SlSelection *self, const char *view) {
  return options_of(self, view);
}

void sl_selection_set_option(SlSelection *self, const char *view, const char *name, const char *value) {
  SlOptions *options = options_of(self, view);
  if (g_strcmp0(value, sl_options_get(options, name)) == 0)
    return;
  sl_options_set(options, name, value);
  announce(self, SL_ASPECT_OPTIONS);
}

void sl_selection_set_options(SlSelection *self, const char *view, const SlOptions *options) {
  if (sl_options_equal(options, options_of(self, view)))
    return;
  g_hash_table_insert(self->options, g_strdup(view), sl_options_copy(options));
  announce(self, SL_ASPECT_OPTIONS);
}

GStrv sl_selection_option_scopes(SlSelection *self) {
  g_autofree gpointer *names = g_hash_table_get_keys_as_array(self->options, NULL);
  return g_strdupv((GStrv)names);
}

const char *sl_selection_region_colours(SlSelection *self) {
  return sl_options_get(options_of(self, "timeline"), "region-colour");
}

const GArray *sl_selection_marks(SlSelection *self) {
  return self->marks;
}

void sl_selection_add_mark(SlSelection *self, const SlMark *mark) {
  guint index = 0;
  while (index < self->marks->len && g_array_index(self->marks, SlMark, index).range.from <= mark->range.from)
    index++;
  SlMark copy = {mark->range, g_strdup(mark->title), g_strdup(mark->note)};
  g_array_insert_val(self->marks, index, copy);
  announce(self, SL_ASPECT_MARKS);
}

void sl_selection_remove_mark(SlSelection *self, guint index) {
  g_array_remove_index(self->marks, index);
  announce(self, SL_ASPECT_MARKS);
}

static void clear_mark(gpointer data) {
  SlMark *mark = data;
  g_free(mark->title);
  g_free(mark->note);
}

static void sl_selection_finalize(GObject *object) {
  SlSelection *self = SL_SELECTION(object);
  forget_windows(self);
  g_object_unref(self->jobs);
  g_clear_pointer(&self->trace, sl_trace_unref);
  g_ptr_array_unref(self->other_runs);
  sl_zoom_history_free(self->history);
  g_clear_pointer(&self->threads, g_array_unref);
  g_free(self->variable);
  g_hash_table_unref(self->options);
  g_array_unref(self->marks);
  G_OBJECT_CLASS(sl_selection_parent_class)->finalize(object);
}

static void sl_selection_class_init(SlSelectionClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = sl_selection_finalize;
  changed_signal = g_signal_new("changed", SL_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT);
  revealed_signal =
      g_signal_new("revealed", SL_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void sl_selection_init(SlSelection *self) {
  self->jobs = sl_job_list_new();
  self->other_runs = g_ptr_array_new();
  self->history = sl_zoom_history_new();
  self->focus = SL_NOWHERE;
  self->options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sl_options_free);
  self->marks = g_array_new(FALSE, FALSE, sizeof(SlMark));
  g_array_set_clear_func(self->marks, clear_mark);
}

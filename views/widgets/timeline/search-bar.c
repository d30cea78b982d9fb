/* Typing highlights the regions and counts their calls; Enter and the buttons go from one to the next. */
#include "views/widgets/timeline/timeline-private.h"

#include "analysis/timeline/search.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/widgets/controls/flat-button.h"

#include <adwaita.h>

#define SL_TYPE_SEARCH_BAR (sl_search_bar_get_type())
G_DECLARE_FINAL_TYPE(SlSearchBar, sl_search_bar, SL, SEARCH_BAR, AdwBin)

struct _SlSearchBar {
  AdwBin parent;
  SlSelection *selection;
  GtkWidget *entry, *count, *focus_after;
  char *text; /* What was last searched for. */
  SlJob *job;
  int step;            /* Of that job; 0 where it only counts. */
  int waiting_steps;   /* Asked for while it runs. */
  SlSearchResult last; /* Of the last step. */
};

G_DEFINE_FINAL_TYPE(SlSearchBar, sl_search_bar, ADW_TYPE_BIN)

typedef struct {
  SlTrace *trace;
  SlFilter *filter;
  char *text;
  SlSearchPosition from;
  gboolean is_backward;
} Query;

static gpointer run_query(gpointer data, SlJob *job, GError **error) {
  const Query *query = data;
  SlSearchResult result;
  return sl_search(query->trace, query->filter, query->text, query->from, query->is_backward, &result, job,
                   error)
             ? g_memdup2(&result, sizeof result)
             : NULL;
}

static void free_query(gpointer data) {
  Query *query = data;
  sl_trace_unref(query->trace);
  sl_filter_unref(query->filter);
  g_free(query->text);
  g_free(query);
}

static void search(SlSearchBar *self, int step);

static void show_result(gpointer data, const GError *error, gpointer bar) {
  SlSearchBar *self = bar;
  g_autofree SlSearchResult *result = data;
  g_autofree char *count = sl_format_count((gint64)result->count);
  g_autofree char *ordinal = sl_format_count((gint64)result->ordinal);
  gboolean moves = self->step != 0 && result->count > 0;
  g_autofree char *text = moves ? g_strdup_printf(_("%s of %s"), ordinal, count)
                          : result->has_samples
                              ? g_strdup_printf(ngettext("%s hit", "%s hits", result->count), count)
                              : g_strdup_printf(ngettext("%s call", "%s calls", result->count), count);
  gtk_label_set_text(GTK_LABEL(self->count), text);
  if (moves) {
    self->last = *result;
    sl_selection_reveal(self->selection, &result->place);
  }
  int step = SL_COMPARE(self->waiting_steps, 0);
  self->waiting_steps -= step;
  if (step)
    search(self, step);
}

/* From the last hit while that is still what is picked, otherwise from the edge of the view. */
static SlSearchPosition start_of(SlSearchBar *self, int step) {
  SlPlace focus = sl_selection_focus(self->selection);
  SlRange visible = sl_selection_visible(self->selection);
  if (self->last.count && focus.thread == self->last.place.thread &&
      focus.range.from == self->last.place.range.from)
    return self->last.position;
  return sl_search_position_at(step < 0 ? visible.to : visible.from);
}

static void search(SlSearchBar *self, int step) {
  static const SlJobSteps steps = {run_query, free_query, g_free, show_result};
  const SlTrace *trace = sl_selection_trace(self->selection);
  if (!self->text || !trace || trace->is_preview) {
    sl_job_abandon(&self->job);
    gtk_label_set_text(GTK_LABEL(self->count), "");
    return;
  }
  Query query = {sl_trace_ref(trace), sl_selection_make_filter(self->selection, SL_ASPECT_THREADS),
                 g_strdup(self->text), start_of(self, step), step < 0};
  self->step = step;
  sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _("Searching"), &steps,
                    g_memdup2(&query, sizeof query), self);
}

static void on_changed(SlSearchBar *self, guint aspects) {
  const char *text = sl_options_get(sl_timeline_settings(self->selection), "search");
  if (g_strcmp0(text, self->text) == 0 && !(aspects & (SL_ASPECT_TRACE | SL_ASPECT_THREADS)))
    return;
  g_free(self->text);
  self->text = g_strdup(text);
  self->last.count = 0;
  self->waiting_steps = 0;
  if (!g_str_equal(gtk_editable_get_text(GTK_EDITABLE(self->entry)), text ? text : ""))
    gtk_editable_set_text(GTK_EDITABLE(self->entry), text ? text : "");
  if (text)
    gtk_widget_show(GTK_WIDGET(self));
  search(self, 0);
}

static void on_text(SlSearchBar *self) {
  const char *text = gtk_editable_get_text(GTK_EDITABLE(self->entry));
  sl_timeline_set(self->selection, "search", *text ? text : NULL);
}

static void take_step(SlSearchBar *self, int step) {
  on_text(self);
  if (self->job && sl_job_is_running(self->job))
    self->waiting_steps += step;
  else
    search(self, step);
}

static void on_next(SlSearchBar *self) {
  take_step(self, 1);
}

static void on_previous(SlSearchBar *self) {
  take_step(self, -1);
}

static void on_close(SlSearchBar *self) {
  gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
  on_text(self);
  gtk_widget_grab_focus(self->focus_after);
  gtk_widget_hide(GTK_WIDGET(self));
}

static void add_button(SlSearchBar *self, GtkWidget *box, const char *icon, const char *label,
                       GCallback on_click) {
  GtkWidget *button = sl_flat_button_new(icon, label);
  g_signal_connect_swapped(button, "clicked", on_click, self);
  gtk_box_append(GTK_BOX(box), button);
}

GtkWidget *sl_search_bar_new(SlSelection *selection, GtkWidget *focus_after) {
  SlSearchBar *self = g_object_new(SL_TYPE_SEARCH_BAR, "visible", FALSE, NULL);
  self->selection = g_object_ref(selection);
  self->focus_after = focus_after;
  self->entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "name", "timeline-search", "placeholder-text",
                             _("Region"), "width-chars", 20, NULL);
  self->count =
      g_object_new(GTK_TYPE_LABEL, "name", "timeline-hits", "margin-start", 8, "margin-end", 4, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Search for a region"), -1);
  g_object_connect(self->entry, "swapped-signal::search-changed", on_text, self, "swapped-signal::activate",
                   on_next, self, "swapped-signal::next-match", on_next, self,
                   "swapped-signal::previous-match", on_previous, self, "swapped-signal::stop-search",
                   on_close, self, NULL);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_box_append(GTK_BOX(box), self->entry);
  gtk_box_append(GTK_BOX(box), self->count);
  add_button(self, box, "go-up-symbolic", _("Previous call (Shift+Ctrl+G)"), G_CALLBACK(on_previous));
  add_button(self, box, "go-down-symbolic", _("Next call (Enter)"), G_CALLBACK(on_next));
  add_button(self, box, "window-close-symbolic", _("End the search (Escape)"), G_CALLBACK(on_close));
  gtk_widget_add_css_class(box, "compact-bar");
  gtk_widget_set_halign(box, GTK_ALIGN_END);
  adw_bin_set_child(ADW_BIN(self), box);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  on_changed(self, 0);
  return GTK_WIDGET(self);
}

void sl_search_bar_open(GtkWidget *bar) {
  SlSearchBar *self = SL_SEARCH_BAR(bar);
  gtk_widget_show(bar);
  gtk_widget_grab_focus(self->entry);
  gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, -1);
}

static void sl_search_bar_dispose(GObject *object) {
  SlSearchBar *self = SL_SEARCH_BAR(object);
  sl_job_abandon(&self->job);
  G_OBJECT_CLASS(sl_search_bar_parent_class)->dispose(object);
  g_clear_pointer(&self->text, g_free);
  g_clear_object(&self->selection);
}

static void sl_search_bar_class_init(SlSearchBarClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_search_bar_dispose;
}

static void sl_search_bar_init(SlSearchBar *self) {}

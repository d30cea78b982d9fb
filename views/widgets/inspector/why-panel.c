#include "views/widgets/inspector/why-panel.h"

#include "core/error.h"
#include "core/i18n.h"
#include "views/causes/why.h"
#include "views/widgets/controls/flat-button.h"

enum { MOST_STEPS = 30 };

struct _SlWhyPanel {
  AdwBin parent;
  SlSelection *selection;
  SlJob *job;
  char *offered, *shown; /* Subjects; NULL for none. */
  gboolean zooms;        /* To the next answer, since the user has just asked for it. */
  GtkWidget *ask, *answer;
  GtkLabel *verdict;
  AdwBin *steps;
};

G_DEFINE_FINAL_TYPE(SlWhyPanel, sl_why_panel, ADW_TYPE_BIN)

typedef struct {
  SlTrace *trace;
  char *subject;
} Question;

typedef struct {
  char *text;
  SlPlace place;
} Step;

typedef struct {
  char *verdict;
  GArray *steps;
  SlRange range;
} Answer;

static void free_question(gpointer data) {
  Question *question = data;
  sl_trace_unref(question->trace);
  g_free(question->subject);
  g_free(question);
}

static void free_answer(gpointer data) {
  Answer *answer = data;
  g_free(answer->verdict);
  g_array_unref(answer->steps);
  g_free(answer);
}

static void clear_step(gpointer step) {
  g_free(((Step *)step)->text);
}

/* A long chain is listed by its two ends; the numbers show the gap. */
static GArray *list_steps(const SlTrace *trace, const GArray *chain) {
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
  g_array_set_clear_func(steps, clear_step);
  for (guint i = 0; i < chain->len; i++) {
    if (i == MOST_STEPS / 2 && chain->len > MOST_STEPS)
      i = chain->len - MOST_STEPS / 2;
    const SlWait *wait = g_array_index(chain, SlChainLink, i).wait;
    g_autofree char *text = sl_why_describe_wait(trace, wait);
    g_array_append_vals(steps, &(Step){g_strdup_printf("%u. %s", i + 1, text), sl_wait_place(trace, wait)},
                        1);
  }
  const SlChainLink *last = &g_array_index(chain, SlChainLink, chain->len - 1);
  if (last->largest.path != SL_NONE)
    g_array_append_vals(steps, &(Step){g_strdup(_("Go to the cause")), sl_why_cause_place(trace, last)}, 1);
  return steps;
}

static gpointer find_answer(gpointer input, SlJob *job, GError **error) {
  const Question *question = input;
  const SlTrace *trace = question->trace;
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(GArray) chain =
      sl_why_chain(&(SlRequest){trace, filter, .focus = SL_NOWHERE, .job = job}, question->subject, error);
  if (chain && chain->len == 0)
    sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("There is no wait to explain."));
  if (!chain || chain->len == 0)
    return NULL;
  Answer answer = {sl_why_describe_cause(trace, &g_array_index(chain, SlChainLink, chain->len - 1)),
                   list_steps(trace, chain), sl_why_range(chain)};
  return g_memdup2(&answer, sizeof answer);
}

static GtkWidget *make_text(const char *text) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, NULL);
}

static void add_step(GtkListBox *list, const char *text, SlPlace place) {
  GtkWidget *label = make_text(text);
  g_object_set(label, "margin-start", 8, "margin-end", 8, "margin-top", 4, "margin-bottom", 4, NULL);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);
  g_object_set_data_full(G_OBJECT(row), "place", g_memdup2(&place, sizeof place), g_free);
  gtk_list_box_append(list, row);
}

static void visit_step(SlWhyPanel *self, GtkListBoxRow *row) {
  sl_selection_reveal(self->selection, g_object_get_data(G_OBJECT(row), "place"));
}

static GtkWidget *make_steps(SlWhyPanel *self, const GArray *steps) {
  GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(list), "boxed-list");
  for (guint i = 0; i < steps->len; i++)
    add_step(list, g_array_index(steps, Step, i).text, g_array_index(steps, Step, i).place);
  g_signal_connect_swapped(list, "row-activated", G_CALLBACK(visit_step), self);
  return GTK_WIDGET(list);
}

static void show_answer(gpointer result, const GError *error, gpointer user_data) {
  SlWhyPanel *self = user_data;
  Answer *answer = result;
  gtk_label_set_text(self->verdict, answer ? answer->verdict : error->message);
  if (answer)
    adw_bin_set_child(self->steps, make_steps(self, answer->steps));
  if (answer && self->zooms)
    sl_selection_zoom_to(self->selection, answer->range);
  self->zooms = FALSE;
  g_clear_pointer(&answer, free_answer);
}

static void show_parts(SlWhyPanel *self) {
  gtk_widget_set_visible(self->ask, self->offered && g_strcmp0(self->offered, self->shown) != 0);
  gtk_widget_set_visible(self->answer, self->shown != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self), self->offered || self->shown);
}

static void on_selection_changed(SlWhyPanel *self, guint aspects) {
  static const SlJobSteps steps = {find_answer, free_question, free_answer, show_answer};
  const SlTrace *trace = sl_selection_trace(self->selection);
  const char *subject = sl_options_get(sl_selection_options(self->selection, "timeline"), "why");
  if (!(aspects & SL_ASPECT_TRACE) && g_strcmp0(subject, self->shown) == 0)
    return;
  g_free(self->shown);
  self->shown = g_strdup(subject);
  sl_job_abandon(&self->job);
  adw_bin_set_child(self->steps, NULL);
  gtk_label_set_text(self->verdict, _("Following the chain…"));
  show_parts(self);
  if (subject && trace && !trace->is_preview)
    sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _("Finding the cause"), &steps,
                      g_memdup2(&(Question){sl_trace_ref(trace), g_strdup(subject)}, sizeof(Question)), self);
}

static void ask(SlWhyPanel *self) {
  self->zooms = TRUE;
  sl_selection_set_option(self->selection, "timeline", "why", self->offered);
}

static void dismiss(SlWhyPanel *self) {
  sl_selection_set_option(self->selection, "timeline", "why", NULL);
}

void sl_why_panel_offer(SlWhyPanel *self, const SlPlace *wait) {
  g_free(self->offered);
  self->offered = wait->thread == SL_NONE ? NULL : sl_why_subject(sl_selection_trace(self->selection), wait);
  show_parts(self);
}

static GtkWidget *make_answer(SlWhyPanel *self) {
  GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", _("Why?"), "xalign", 0.0F, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class(title, "heading");
  GtkWidget *close = sl_flat_button_new("window-close-symbolic", _("Hide the chain"));
  g_signal_connect_swapped(close, "clicked", G_CALLBACK(dismiss), self);
  GtkBox *heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  gtk_box_append(heading, title);
  gtk_box_append(heading, close);

  self->verdict = GTK_LABEL(make_text(NULL));
  self->steps = ADW_BIN(adw_bin_new());
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
  gtk_box_append(box, GTK_WIDGET(heading));
  gtk_box_append(box, GTK_WIDGET(self->verdict));
  gtk_box_append(box, GTK_WIDGET(self->steps));
  return GTK_WIDGET(box);
}

static void sl_why_panel_init(SlWhyPanel *self) {
  self->ask = g_object_new(GTK_TYPE_BUTTON, "label", _("Wh_y?"), "use-underline", TRUE, "tooltip-text",
                           _("Follow this wait back to the computation that caused it"), NULL);
  gtk_widget_add_css_class(self->ask, "suggested-action");
  g_signal_connect_swapped(self->ask, "clicked", G_CALLBACK(ask), self);
  self->answer = make_answer(self);
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  gtk_box_append(box, self->ask);
  gtk_box_append(box, self->answer);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}

static void sl_why_panel_dispose(GObject *object) {
  SlWhyPanel *self = SL_WHY_PANEL(object);
  sl_job_abandon(&self->job);
  g_clear_object(&self->selection);
  g_clear_pointer(&self->offered, g_free);
  g_clear_pointer(&self->shown, g_free);
  G_OBJECT_CLASS(sl_why_panel_parent_class)->dispose(object);
}

static void sl_why_panel_class_init(SlWhyPanelClass *class) {
  G_OBJECT_CLASS(class)->dispose = sl_why_panel_dispose;
}

GtkWidget *sl_why_panel_new(SlSelection *selection) {
  SlWhyPanel *self = g_object_new(SL_TYPE_WHY_PANEL, NULL);
  self->selection = g_object_ref(selection);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
  on_selection_changed(self, SL_ASPECT_TRACE);
  return GTK_WIDGET(self);
}

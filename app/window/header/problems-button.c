#include "app/window/header/problems-button.h"

#include "analysis/info/problems.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "table/format.h"

struct _SlProblemsButton {
  AdwBin parent;
  SlSelection *selection;
  SlJob *job;
  GtkWidget *button, *icon, *count, *list;
};

G_DEFINE_FINAL_TYPE(SlProblemsButton, sl_problems_button, ADW_TYPE_BIN)

static void add_text(SlProblemsButton *self, const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "width-chars", 50, "max-width-chars", 60, NULL);
  gtk_widget_add_css_class(label, style);
  gtk_box_append(GTK_BOX(self->list), label);
}

static void add_problem(SlProblemsButton *self, const SlProblem *problem) {
  g_autofree char *count = sl_format_count((gint64)problem->count);
  g_autofree char *heading = g_strdup_printf("%s × %s", count, problem->kind.name);
  add_text(self, heading, "heading");
  add_text(self, _(problem->kind.description), "body");
  for (guint i = 0; problem->details && i < problem->details->len; i++)
    add_text(self, problem->details->pdata[i], "dim-label");
}

static void show_problems(SlProblemsButton *self, const SlProblems *problems, gboolean is_complete) {
  guint length = sl_problems_length(problems);
  g_autofree char *count = g_strdup_printf(ngettext("%u problem", "%u problems", length), length);
  gtk_label_set_text(GTK_LABEL(self->count), length ? count : _("No problems"));
  gtk_widget_set_visible(self->icon, length > 0);
  gtk_widget_set_visible(self->button, length || is_complete);
  sl_remove_children(self->list);
  for (guint i = 0; i < length; i++)
    add_problem(self, sl_problems_at(problems, i));
  if (!length)
    add_text(self, _("Nothing in this trace had to be repaired, skipped or left unmatched."), "body");
}

static gpointer gather(gpointer trace, SlJob *job, GError **error) {
  return sl_problems_gather(trace, job, error);
}

static void show_gathered(gpointer result, const GError *error, gpointer data) {
  g_autoptr(SlProblems) problems = result;
  if (problems)
    show_problems(data, problems, TRUE);
}

static void on_selection_changed(SlProblemsButton *self, guint aspects) {
  static const SlJobSteps steps = {gather, (GDestroyNotify)sl_trace_unref, (GDestroyNotify)sl_problems_free,
                                   show_gathered};
  const SlTrace *trace = sl_selection_trace(self->selection);
  if (!(aspects & SL_ASPECT_TRACE) || trace->is_preview)
    return;
  g_autoptr(SlProblems) known = sl_problems_known(trace);
  show_problems(self, known, FALSE);
  sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _("Checking the trace"), &steps,
                    sl_trace_ref(trace), self);
}

GtkWidget *sl_problems_button_new(SlSelection *selection) {
  SlProblemsButton *self = g_object_new(SL_TYPE_PROBLEMS_BUTTON, NULL);
  self->selection = g_object_ref(selection);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void sl_problems_button_dispose(GObject *object) {
  SlProblemsButton *self = SL_PROBLEMS_BUTTON(object);
  sl_job_abandon(&self->job);
  g_clear_object(&self->selection);
  G_OBJECT_CLASS(sl_problems_button_parent_class)->dispose(object);
}

static void sl_problems_button_class_init(SlProblemsButtonClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_problems_button_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/problems-button.ui");
  gtk_widget_class_bind_template_child(widget_class, SlProblemsButton, button);
  gtk_widget_class_bind_template_child(widget_class, SlProblemsButton, icon);
  gtk_widget_class_bind_template_child(widget_class, SlProblemsButton, count);
  gtk_widget_class_bind_template_child(widget_class, SlProblemsButton, list);
}

static void sl_problems_button_init(SlProblemsButton *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

#include "analysis/findings/overview.h"
#include "analysis/findings/ranking.h"
#include "app/window/controls/iteration-limit.h"
#include "app/window/findings/finding-row.h"
#include "app/window/findings/findings.h"
#include "app/window/findings/summary-side.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "views/findings/findings.h"

#define SL_TYPE_SUMMARY_PAGE (sl_summary_page_get_type())
G_DECLARE_FINAL_TYPE(SlSummaryPage, sl_summary_page, SL, SUMMARY_PAGE, AdwBin)

enum { LEAST_WIDTH_OF_TWO_COLUMNS = 760 };

typedef enum { DOUBTS, EFFICIENCY, FINDINGS, N_PARTS } Part;

struct _SlSummaryPage {
  AdwBin parent;
  SlSelection *selection;
  SlOptions *rule_options; /* Those of the last diagnosis. */
  SlDiagnosis *diagnosis;
  gboolean is_stale, is_pending[N_PARTS];
  SlJob *jobs[N_PARTS];
  GtkLabel *headline, *run, *detail;
  GtkWidget *icon, *retry, *findings;
  GtkBox *efficiency, *doubts, *main_column;
  GtkWidget *side_column;
  GtkScrolledWindow *main_scroller, *side_scroller;
  guint fitting;
};

G_DEFINE_FINAL_TYPE(SlSummaryPage, sl_summary_page, ADW_TYPE_BIN)

static void show_headline(SlSummaryPage *self, const char *headline, const char *icon, const char *class) {
  gtk_label_set_text(self->headline, headline);
  g_object_set(self->icon, "icon-name", icon ? icon : "content-loading-symbolic", "css-classes",
               (const char *[]){class, NULL}, NULL);
}

static void show_verdict(SlSummaryPage *self) {
  static const char *const looks[][2] = {[SL_VERDICT_HEALTHY] = {"emblem-ok-symbolic", "success"},
                                         [SL_VERDICT_UNCLEAR] = {"dialog-question-symbolic", "dim-label"},
                                         [SL_VERDICT_FINDINGS] = {"dialog-warning-symbolic", "warning"}};
  g_auto(SlVerdict) verdict = sl_diagnosis_verdict(self->diagnosis);
  show_headline(self, verdict.headline, looks[verdict.kind][0], looks[verdict.kind][1]);
  if (self->diagnosis->scope.sentence) {
    g_autofree char *run =
        g_strjoin("\n", gtk_label_get_text(self->run), self->diagnosis->scope.sentence, NULL);
    gtk_label_set_text(self->run, run);
  }
  g_auto(GStrv) faults = sl_diagnosis_faults(self->diagnosis);
  g_autofree char *all_faults = g_strjoinv("\n", faults);
  g_autofree char *detail = g_strjoin("\n", all_faults, verdict.detail,
                                      verdict.kind == SL_VERDICT_FINDINGS ? sl_time_caveat() : NULL, NULL);
  gtk_label_set_text(self->detail, g_strstrip(detail));
}

SlViewTask *sl_diagnosis_task_new(SlSelection *selection) {
  g_autoptr(SlOptions) options = sl_options_copy(sl_selection_options(selection, sl_rules_view.name));
  sl_options_merge(options, sl_selection_options(selection, SL_SCOPE_LIMIT));
  return sl_view_task_new(&sl_rules_view, selection, SL_ASPECT_FILTER, options);
}

static gpointer diagnose(gpointer data, SlJob *job, GError **error) {
  const SlViewTask *task = data;
  return sl_diagnose_request(&(SlRequest){task->trace, task->filter, task->options, .job = job}, NULL, error);
}

static void show_findings(gpointer diagnosis, const GError *error, gpointer data) {
  SlSummaryPage *self = data;
  self->is_pending[FINDINGS] = FALSE;
  self->diagnosis = diagnosis;
  show_verdict(self);
  g_autoptr(GPtrArray) groups = sl_findings_group(self->diagnosis->findings);
  for (guint i = 0; i < groups->len; i++)
    gtk_box_append(GTK_BOX(self->findings),
                   sl_finding_row_new(self->diagnosis, groups->pdata[i], self->selection));
  gtk_widget_set_opacity(self->findings, self->diagnosis->findings->len > 0 ? 1 : 0);
}

static gpointer find_doubts(gpointer trace, SlJob *job, GError **error) {
  return sl_find_doubts(trace, job, error);
}

static void show_doubts(gpointer doubts, const GError *error, gpointer data) {
  SlSummaryPage *self = data;
  self->is_pending[DOUBTS] = FALSE;
  sl_show_doubts(self->doubts, doubts);
  g_strfreev(doubts);
}

static gpointer measure_efficiency(gpointer data, SlJob *job, GError **error) {
  const SlViewTask *task = data;
  return sl_summary_efficiency(task->trace, task->filter, job, error);
}

static void show_efficiency(gpointer efficiency, const GError *error, gpointer data) {
  SlSummaryPage *self = data;
  self->is_pending[EFFICIENCY] = FALSE;
  if (efficiency)
    sl_show_efficiency(self->efficiency, sl_selection_trace(self->selection), efficiency);
  else
    sl_show_remark(self->efficiency, error->message);
  g_free(efficiency);
}

static void forget(SlSummaryPage *self) {
  for (Part part = 0; part < N_PARTS; part++) {
    sl_job_abandon(&self->jobs[part]);
    self->is_pending[part] = FALSE;
  }
  sl_remove_children(self->findings);
  g_clear_pointer(&self->diagnosis, sl_diagnosis_unref);
}

static void compute(SlSummaryPage *self) {
  static const SlJobSteps doubting = {find_doubts, (GDestroyNotify)sl_trace_unref, (GDestroyNotify)g_strfreev,
                                      show_doubts},
                          measuring = {measure_efficiency, (GDestroyNotify)sl_view_task_free, g_free,
                                       show_efficiency},
                          diagnosing = {diagnose, (GDestroyNotify)sl_view_task_free,
                                        (GDestroyNotify)sl_diagnosis_unref, show_findings};
  const SlTrace *trace = sl_selection_trace(self->selection);
  if (!self->is_stale || !gtk_widget_get_mapped(GTK_WIDGET(self)) || !trace || trace->is_preview)
    return;
  self->is_stale = FALSE;
  for (Part part = 0; part < N_PARTS; part++)
    self->is_pending[part] = TRUE;
  SlJobList *jobs = sl_selection_jobs(self->selection);
  sl_job_list_start(jobs, &self->jobs[DOUBTS], _("Checking the trace"), &doubting, sl_trace_ref(trace), self);
  sl_job_list_start(jobs, &self->jobs[FINDINGS], _("Applying the rules"), &diagnosing,
                    sl_diagnosis_task_new(self->selection), self);
  sl_job_list_start(jobs, &self->jobs[EFFICIENCY], _("Measuring the efficiency"), &measuring,
                    sl_diagnosis_task_new(self->selection), self);
}

static void start_over(SlSummaryPage *self) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  gboolean is_read = trace && !trace->is_preview;
  g_autofree char *run = is_read ? sl_describe_run(trace) : NULL;
  forget(self);
  g_clear_pointer(&self->rule_options, sl_options_free);
  self->rule_options = sl_options_copy(sl_selection_options(self->selection, sl_rules_view.name));
  show_headline(self, is_read ? _("Looking for what holds this run back…") : _("Reading the trace…"), NULL,
                NULL);
  gtk_label_set_text(self->run, run);
  gtk_label_set_text(self->detail, NULL);
  /* Of a box that is filled while hidden, GTK 4.8 may not learn that its height depends on its width. */
  gtk_widget_set_opacity(self->findings, 0);
  gtk_widget_hide(self->retry);
  sl_show_remark(self->efficiency, _("Measuring…"));
  sl_show_remark(self->doubts, _("Checking…"));
  self->is_stale = TRUE;
  compute(self);
}

static void on_selection_changed(SlSummaryPage *self, guint aspects) {
  if ((aspects & (SL_ASPECT_TRACE | SL_ASPECT_FILTER)) ||
      ((aspects & SL_ASPECT_OPTIONS) &&
       !sl_options_equal(self->rule_options, sl_selection_options(self->selection, sl_rules_view.name))))
    start_over(self);
}

static void on_cancelled(SlSummaryPage *self) {
  if (self->is_pending[DOUBTS])
    sl_show_remark(self->doubts, _("Stopped."));
  if (self->is_pending[EFFICIENCY])
    sl_show_remark(self->efficiency, _("Stopped."));
  if (self->is_pending[FINDINGS])
    show_headline(self, _("The search for findings was stopped"), "process-stop-symbolic", "dim-label");
  gtk_widget_set_visible(self->retry, self->is_pending[DOUBTS] || self->is_pending[EFFICIENCY] ||
                                          self->is_pending[FINDINGS]);
}

/* Beside another page, the side column goes below the cards. */
static void fit_columns(gpointer data) {
  SlSummaryPage *self = data;
  self->fitting = 0;
  gboolean has_room = gtk_widget_get_width(GTK_WIDGET(self)) >= LEAST_WIDTH_OF_TWO_COLUMNS;
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) ||
      has_room == gtk_widget_get_visible(GTK_WIDGET(self->side_scroller)))
    return;
  g_autoptr(GtkWidget) side = g_object_ref(self->side_column);
  GtkViewport *viewport = GTK_VIEWPORT(gtk_scrolled_window_get_child(self->side_scroller));
  if (has_room)
    gtk_box_remove(self->main_column, side);
  gtk_viewport_set_child(viewport, has_room ? side : NULL);
  if (!has_room)
    gtk_box_append(self->main_column, side);
  gtk_widget_set_visible(GTK_WIDGET(self->side_scroller), has_room);
}

static void on_resized(SlSummaryPage *self) {
  if (self->selection && !self->fitting)
    self->fitting = g_idle_add_once(fit_columns, self);
}

static void open_view(GtkWidget *widget, const char *action, GVariant *view) {
  sl_show_view(SL_SUMMARY_PAGE(widget)->selection, g_variant_get_string(view, NULL));
}

GtkWidget *sl_summary_page_new(SlDocument *document) {
  SlSummaryPage *self = g_object_new(SL_TYPE_SUMMARY_PAGE, "name", "summary", NULL);
  self->selection = g_object_ref(sl_document_selection(document));
  start_over(self);
  g_signal_connect_object(self->selection, "changed", G_CALLBACK(on_selection_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(sl_selection_jobs(self->selection), "cancelled", G_CALLBACK(on_cancelled), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(gtk_scrolled_window_get_hadjustment(self->main_scroller), "notify::page-size",
                          G_CALLBACK(on_resized), self, G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(compute), NULL);
  return GTK_WIDGET(self);
}

static void sl_summary_page_dispose(GObject *object) {
  SlSummaryPage *self = SL_SUMMARY_PAGE(object);
  if (self->selection) {
    forget(self);
    g_signal_handlers_disconnect_by_data(self->selection, self);
    g_signal_handlers_disconnect_by_data(sl_selection_jobs(self->selection), self);
  }
  g_clear_handle_id(&self->fitting, g_source_remove);
  g_clear_object(&self->selection);
  g_clear_pointer(&self->rule_options, sl_options_free);
  G_OBJECT_CLASS(sl_summary_page_parent_class)->dispose(object);
}

static void sl_summary_page_class_init(SlSummaryPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_summary_page_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/summary-page.ui");
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, headline);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, run);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, detail);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, icon);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, retry);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, findings);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, efficiency);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, doubts);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, main_column);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, side_column);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, main_scroller);
  gtk_widget_class_bind_template_child(widget_class, SlSummaryPage, side_scroller);
  gtk_widget_class_bind_template_callback(widget_class, start_over);
  gtk_widget_class_install_action(widget_class, "summary.show", "s", open_view);
}

static void sl_summary_page_init(SlSummaryPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

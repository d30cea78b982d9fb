#include "app/window/findings/finding-bar.h"

#include "analysis/findings/ranking.h"
#include "app/window/findings/finding-row.h"
#include "core/i18n.h"
#include "views/report/prose.h"

struct _SlFindingBar {
  AdwBin parent;
  SlSelection *selection;
  SlDiagnosis *diagnosis;
  GPtrArray *findings; /* Those of the diagnosis, card by card. */
  guint index;
  GtkLabel *count, *text, *advice;
  GtkWidget *outdated;
};

G_DEFINE_FINAL_TYPE(SlFindingBar, sl_finding_bar, ADW_TYPE_BIN)

static void forget(SlFindingBar *self) {
  g_clear_pointer(&self->findings, g_ptr_array_unref);
  g_clear_pointer(&self->diagnosis, sl_diagnosis_unref);
}

void sl_finding_bar_close(SlFindingBar *self) {
  forget(self);
  gtk_widget_hide(GTK_WIDGET(self));
}

void sl_finding_bar_step(SlFindingBar *self, int step) {
  if (!self->findings)
    return;
  self->index = (self->index + self->findings->len + (guint)step) % self->findings->len;
  const SlFinding *finding = self->findings->pdata[self->index];
  g_autofree char *count = g_strdup_printf(_("%u of %u"), self->index + 1, self->findings->len),
                  *lead = g_strconcat(finding->rule->title, ":", NULL), *text = sl_finding_text(finding),
                  *markup = sl_prose_markup(lead, text),
                  *advice = sl_prose_markup(_("Advice:"), finding->advice),
                  *whole = g_strjoin("\n\n", markup, advice, NULL);
  gtk_label_set_text(self->count, count);
  gtk_label_set_markup(self->text, markup);
  gtk_label_set_markup(self->advice, whole);
  gtk_widget_show(GTK_WIDGET(self));
  g_autoptr(SlDiagnosis) holder = sl_diagnosis_ref(self->diagnosis);
  sl_show_finding(self->selection, finding);
}

void sl_finding_bar_show(SlFindingBar *self, SlDiagnosis *diagnosis, const SlFinding *finding) {
  forget(self);
  self->diagnosis = sl_diagnosis_ref(diagnosis);
  self->findings = g_ptr_array_new();
  g_autoptr(GPtrArray) groups = sl_findings_group(diagnosis->findings);
  for (guint i = 0; i < groups->len; i++)
    g_ptr_array_extend(self->findings, groups->pdata[i], NULL, NULL);
  g_ptr_array_find(self->findings, finding, &self->index);
  gtk_widget_hide(self->outdated);
  sl_finding_bar_step(self, 0);
}

/* The places of findings hold ids of their trace. */
static void on_selection_changed(SlFindingBar *self, guint aspects) {
  if (aspects & SL_ASPECT_TRACE)
    sl_finding_bar_close(self);
  else if (aspects & SL_ASPECT_FILTER)
    gtk_widget_show(self->outdated);
}

SlFindingBar *sl_finding_bar_new(SlSelection *selection) {
  SlFindingBar *self = g_object_new(SL_TYPE_FINDING_BAR, "name", "finding-bar", "visible", FALSE, NULL);
  self->selection = g_object_ref(selection);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
  return self;
}

static void sl_finding_bar_dispose(GObject *object) {
  SlFindingBar *self = SL_FINDING_BAR(object);
  forget(self);
  g_clear_object(&self->selection);
  G_OBJECT_CLASS(sl_finding_bar_parent_class)->dispose(object);
}

static void sl_finding_bar_class_init(SlFindingBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_finding_bar_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/finding-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, SlFindingBar, count);
  gtk_widget_class_bind_template_child(widget_class, SlFindingBar, text);
  gtk_widget_class_bind_template_child(widget_class, SlFindingBar, advice);
  gtk_widget_class_bind_template_child(widget_class, SlFindingBar, outdated);
}

static void sl_finding_bar_init(SlFindingBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

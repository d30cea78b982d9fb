#include "app/window/findings/finding-row.h"

#include "app/window/findings/parts.h"
#include "app/window/rows.h"
#include "app/window/workspace/page-book.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/report/prose.h"

#include <math.h>

static const SlFinding *finding_of(GtkWidget *row) {
  return g_object_get_data(G_OBJECT(row), "finding");
}

static void show_evidence(GtkWidget *row) {
  const SlFinding *finding = finding_of(row);
  SlSelection *selection = g_object_get_data(G_OBJECT(row), "selection");
  sl_selection_reveal(selection, &finding->place);
  if (finding->rule->view)
    sl_show_view(selection, finding->rule->view);
}

static void show_weight(GtkWidget *row, const SlFinding *finding) {
  g_autofree char *share = isnan(finding->share)   ? g_strdup(SL_NO_VALUE)
                           : finding->share < 0.01 ? g_strdup("< 1 %")
                                                   : g_strdup_printf("%.0f %%", 100 * finding->share);
  gtk_label_set_text(sl_widget_part(row, "share"), share);
  gtk_widget_add_css_class(sl_widget_part(row, "share"), finding->share >= 0.2    ? "error"
                                                         : finding->share >= 0.05 ? "warning"
                                                                                  : "dim-label");
  if (isnan(finding->share))
    gtk_widget_set_tooltip_text(sl_widget_part(row, "share"),
                                _("The trace does not tell how much time this costs"));
}

static void add_detail(GtkWidget *row, const char *lead, const char *text) {
  g_autofree char *markup = sl_prose_markup(lead, text);
  GtkWidget *label = sl_paragraph_new(NULL, "finding-detail");
  gtk_label_set_markup(GTK_LABEL(label), markup);
  gtk_box_append(sl_widget_part(row, "details"), label);
}

GtkWidget *sl_finding_row_new(const SlFinding *finding, SlSelection *selection) {
  GtkWidget *row = sl_load_widget("finding-row");
  g_object_set_data(G_OBJECT(row), "finding", (gpointer)finding);
  g_object_set_data(G_OBJECT(row), "selection", selection);
  gtk_label_set_text(sl_widget_part(row, "title"), finding->rule->title);
  g_autofree char *text = sl_finding_text(finding), *markup = sl_prose_markup(NULL, text);
  gtk_label_set_markup(sl_widget_part(row, "explanation"), markup);
  show_weight(row, finding);
  add_detail(row, _("Advice:"), finding->advice);
  for (guint i = 0; i < finding->symptoms->len; i++)
    add_detail(row, _("Symptom:"), ((const SlFinding *)finding->symptoms->pdata[i])->explanation);
  g_signal_connect_swapped(sl_widget_part(row, "show"), "clicked", G_CALLBACK(show_evidence), row);
  return row;
}

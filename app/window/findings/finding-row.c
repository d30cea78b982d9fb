#include "app/window/findings/finding-row.h"

#include "app/window/findings/parts.h"
#include "app/window/rows.h"
#include "app/window/window.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/report/prose.h"

#include <math.h>

static const SlFinding *finding_of(GtkWidget *row) {
  return g_object_get_data(G_OBJECT(row), "finding");
}

static void show_evidence(GtkWidget *row) {
  g_autoptr(GtkWidget) holder = g_object_ref(row);
  GtkWidget *card = row;
  while (!g_object_get_data(G_OBJECT(card), "diagnosis"))
    card = gtk_widget_get_parent(card);
  SlWorkspace *workspace = sl_window_workspace(sl_window_of(row));
  sl_finding_bar_show(sl_workspace_finding_bar(workspace), g_object_get_data(G_OBJECT(card), "diagnosis"),
                      finding_of(row));
  if (!gtk_widget_get_mapped(row))
    sl_page_book_focus(sl_workspace_pages(workspace), SL_SPOT_TABS);
}

static void show_worth(GtkWidget *row, const SlFinding *finding, double duration) {
  gboolean is_known = !isnan(finding->worth), is_estimated = is_known && isnan(finding->gain);
  g_autofree char *time = sl_format_seconds(finding->worth),
                  *worth = g_strconcat(is_estimated ? "≈ " : "", time, NULL);
  gtk_label_set_text(sl_widget_part(row, "worth"), worth);
  gtk_label_set_text(sl_widget_part(row, "meaning"), is_estimated ? _("gain, estimated")
                                                     : is_known   ? _("to gain")
                                                                  : _("gain unknown"));
  double share = finding->worth / duration;
  gtk_widget_add_css_class(sl_widget_part(row, "worth"), share >= 0.15   ? "error"
                                                         : share >= 0.02 ? "warning"
                                                                         : "dim-label");
  gtk_widget_set_tooltip_text(sl_widget_part(row, "badge"),
                              is_estimated ? _("No replay tells how much shorter the run would be. This is "
                                               "half of what the average thread loses.")
                              : is_known   ? _("How much shorter the run would be, by a replay of the trace")
                                           : _("The trace does not tell how much time this costs"));
}

static void add_detail(GtkWidget *row, const char *lead, const char *text) {
  g_autofree char *markup = sl_prose_markup(lead, text);
  GtkWidget *label = sl_paragraph_new(NULL, "finding-detail");
  gtk_label_set_markup(GTK_LABEL(label), markup);
  gtk_box_append(sl_widget_part(row, "details"), label);
}

/* A finding below the first of its card has neither title nor advice of its own. */
static GtkWidget *new_row(const SlFinding *finding, gboolean is_first, double duration,
                          SlSelection *selection) {
  GtkWidget *row = sl_load_widget("finding-row");
  g_object_set_data(G_OBJECT(row), "finding", (gpointer)finding);
  g_autofree char *text = is_first ? sl_finding_text(finding) : g_strdup(finding->explanation),
                  *markup = sl_prose_markup(NULL, text);
  gtk_label_set_markup(sl_widget_part(row, "explanation"), markup);
  gtk_label_set_text(sl_widget_part(row, "title"),
                     is_first ? finding->rule->title
                              : sl_finding_subject(sl_selection_trace(selection), &finding->place));
  show_worth(row, finding, duration);
  if (is_first)
    add_detail(row, _("Advice:"), finding->advice);
  for (guint i = 0; i < finding->symptoms->len; i++)
    add_detail(row, _("Symptom:"), ((const SlFinding *)finding->symptoms->pdata[i])->explanation);
  g_signal_connect_swapped(sl_widget_part(row, "show"), "clicked", G_CALLBACK(show_evidence), row);
  return row;
}

static GtkWidget *new_others(const SlTrace *trace, const GPtrArray *group, double duration,
                             SlSelection *selection) {
  guint count = group->len - 1;
  g_autoptr(GString) title = g_string_new(NULL);
  g_string_printf(title, ngettext("%u more like it", "%u more like it", count), count);
  GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  const char *separator = ": ";
  for (guint i = 1; i < group->len; i++) {
    const SlFinding *finding = group->pdata[i];
    gtk_box_append(GTK_BOX(rows), new_row(finding, FALSE, duration, selection));
    g_autofree char *subject = sl_format_name(sl_finding_subject(trace, &finding->place));
    if (*subject) {
      g_string_append_printf(title, "%s%s", separator, subject);
      separator = ", ";
    }
  }
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title->str, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "xalign", 0.0F, NULL);
  GtkWidget *expander =
      g_object_new(GTK_TYPE_EXPANDER, "label-widget", label, "child", rows, "margin-top", 4, NULL);
  /* A click does not do that, and Tab should go on into what it has opened. */
  g_signal_connect(expander, "notify::expanded", G_CALLBACK(gtk_widget_grab_focus), NULL);
  return expander;
}

GtkWidget *sl_finding_row_new(const SlDiagnosis *diagnosis, const GPtrArray *group, SlSelection *selection) {
  double duration =
      sl_trace_seconds(diagnosis->trace, sl_range_length(sl_filter_range(diagnosis->scope.filter)));
  GtkWidget *row = new_row(group->pdata[0], TRUE, duration, selection);
  g_object_set_data(G_OBJECT(row), "diagnosis", (gpointer)diagnosis);
  if (group->len > 1)
    gtk_box_append(sl_widget_part(row, "details"), new_others(diagnosis->trace, group, duration, selection));
  return row;
}

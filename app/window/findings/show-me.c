/* The way from a finding to its evidence, and on to the view that tells more. */
#include "app/window/findings/finding-row.h"
#include "app/window/findings/findings.h"
#include "app/window/workspace/page-book.h"
#include "core/i18n.h"
#include "views/catalog.h"
#include "views/findings/findings.h"

/* The selection keeps the view of the rule whose evidence is shown as this scope's option "view". */
static const char further_scope[] = "beyond-evidence";

void sl_show_finding(SlSelection *selection, const SlFinding *finding) {
  const SlRule *rule = finding->rule;
  if (rule->evidence) {
    g_autoptr(SlOptions) options = sl_evidence_options(sl_selection_trace(selection), finding);
    sl_selection_set_options(selection, sl_evidence_view.name, options);
    sl_selection_set_option(selection, further_scope, "view", rule->view);
  }
  sl_selection_reveal(selection, &finding->place);
  if (rule->evidence || rule->view)
    sl_show_view(selection, rule->evidence ? sl_evidence_view.name : rule->view);
}

/* NULL where there is none. */
static const SlView *further_view(SlSelection *selection) {
  const char *name = sl_options_get(sl_selection_options(selection, further_scope), "view");
  return name ? sl_view_find(name) : NULL;
}

static void name_further_view(GtkWidget *button, guint aspects, SlSelection *selection) {
  if (!(aspects & SL_ASPECT_OPTIONS))
    return;
  const SlView *view = further_view(selection);
  gtk_widget_set_visible(button, view != NULL);
  if (!view)
    return;
  g_autofree char *label = g_strdup_printf(_("Go On to %s"), _(view->title));
  g_object_set(button, "label", label, "tooltip-text", _(view->summary), NULL);
}

static void open_further_view(SlSelection *selection) {
  sl_show_view(selection, further_view(selection)->name);
}

GtkWidget *sl_further_view_button_new(SlSelection *selection) {
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_object(button, "clicked", G_CALLBACK(open_further_view), selection, G_CONNECT_SWAPPED);
  g_signal_connect_object(selection, "changed", G_CALLBACK(name_further_view), button, G_CONNECT_SWAPPED);
  name_further_view(button, SL_ASPECT_OPTIONS, selection);
  return button;
}

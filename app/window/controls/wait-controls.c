#include "app/window/controls/wait-controls.h"

#include "analysis/matching/matching.h"
#include "app/window/document/document.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/widgets/controls/option-control.h"

static const SlOptionSpec repair = {"repair-clocks", N_("Repair clocks"),
                                    N_("Shift events forward until nothing is received before it is sent"),
                                    SL_OPTION_FLAG};

static gpointer count_errors(gpointer trace, SlJob *job, GError **error) {
  const SlMatching *matching = sl_matching_get(trace, job, error);
  if (!matching)
    return NULL;
  guint64 count =
      MAX(matching->n_clock_errors, sl_problems_count(((SlTrace *)trace)->problems, "repaired_clock"));
  return g_memdup2(&count, sizeof count);
}

static void show_count(gpointer result, const GError *error, gpointer button) {
  g_autofree guint64 *count = result;
  if (!count)
    return;
  g_autofree char *number = sl_format_count((gint64)*count);
  g_autofree char *label =
      g_strdup_printf(ngettext("Repair %s clock error", "Repair %s clock errors", *count), number);
  g_object_set(button, "label", label, "visible", *count > 0, NULL);
}

static void follow_trace(GtkWidget *button, guint aspects, SlSelection *selection) {
  static const SlJobSteps steps = {count_errors, (GDestroyNotify)sl_trace_unref, g_free, show_count};
  const SlTrace *trace = sl_selection_trace(selection);
  if (aspects & SL_ASPECT_TRACE && trace && !trace->is_preview)
    sl_job_list_start(sl_selection_jobs(selection), g_object_get_data(G_OBJECT(button), "job"),
                      _("Checking the clocks"), &steps, sl_trace_ref(trace), button);
}

static void free_job_slot(gpointer slot) {
  sl_job_abandon(slot);
  g_free(slot);
}

GtkWidget *sl_clock_switch_new(SlSelection *selection) {
  GtkWidget *button = sl_option_control_new(selection, SL_SCOPE_DERIVE, &repair);
  gtk_widget_hide(button);
  gtk_widget_add_css_class(button, "warning");
  g_object_set_data_full(G_OBJECT(button), "job", g_new0(SlJob *, 1), free_job_slot);
  g_signal_connect_object(selection, "changed", G_CALLBACK(follow_trace), button, G_CONNECT_SWAPPED);
  follow_trace(button, SL_ASPECT_TRACE, selection);
  return button;
}

GtkWidget *sl_critical_path_switch_new(SlSelection *selection) {
  static const SlOptionSpec overlay = {"critical-path", N_("Show on the timeline"),
                                       N_("Draw the critical path through the rows"), SL_OPTION_FLAG};
  return sl_option_control_new(selection, "timeline", &overlay);
}

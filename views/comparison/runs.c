#include "views/comparison/runs.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/statistics.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/filter-options.h"
#include "views/waits/wording.h"

#include <math.h>

static void clear_run(gpointer run) {
  sl_filter_unref((SlFilter *)((SlRun *)run)->filter);
}

GArray *sl_request_runs(const SlRequest *request, gboolean allows_more, GError **error) {
  guint n_others = request->other_runs ? request->other_runs->len : 0;
  if (n_others == 0 || (n_others > 1 && !allows_more)) {
    sl_fail(error, SL_ERROR_USAGE, "%s",
            n_others == 0 ? _("This needs the traces of two runs. Add another run to set this one against.")
                          : _("This needs the traces of exactly two runs. For more, see their scaling."));
    return NULL;
  }
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(SlRun));
  g_array_set_clear_func(runs, clear_run);
  for (guint i = 0; i <= n_others; i++) {
    SlRun run = {i == 0 ? request->trace : request->other_runs->pdata[i - 1]};
    if (!sl_require_timed_calls(run.trace, error) ||
        !(run.filter = sl_filter_for_view(NULL, run.trace, request->options, request->job, error))) {
      g_prefix_error(error, "%s: ", run.trace->name);
      return NULL;
    }
    g_array_append_val(runs, run);
  }
  return g_steal_pointer(&runs);
}

char *sl_run_label(const SlRun *run, guint index) {
  g_autofree char *scope = sl_scope_of(run->trace, run->filter, ", ");
  return g_strdup_printf("%c: %s (%s)", 'A' + index, run->trace->name, scope);
}

char *sl_describe_outcome(const SlRun runs[2]) {
  double before = sl_run_seconds(&runs[0]), after = sl_run_seconds(&runs[1]);
  if (before == after)
    return g_strdup(_("B takes as long as A"));
  g_autofree char *time = sl_format_seconds(fabs(after - before)),
                  *share = sl_format_percent(sl_ratio(fabs(after - before), before));
  return g_strdup_printf(after < before ? _("B is %s shorter (%s)") : _("B is %s longer (%s)"), time, share);
}

char *sl_describe_runs(const SlRun runs[2]) {
  g_autofree char *outcome = sl_describe_outcome(runs), *first = sl_run_label(&runs[0], 0),
                  *second = sl_run_label(&runs[1], 1);
  return g_strjoin(" · ", outcome, first, second, NULL);
}

SlRect sl_runs_draw_frame(const SlRun runs[2], SlScene *scene, const char *title, const SlLegend *legend) {
  g_autofree char *description = sl_describe_runs(runs);
  SlRect area = sl_frame_draw(scene, title, description, legend);
  const char *own_title = sl_scene_settings(scene)->title;
  /* Without it, nothing would say which run is which. */
  if (own_title && !*own_title)
    sl_frame_add_note(scene, &area, description);
  return area;
}

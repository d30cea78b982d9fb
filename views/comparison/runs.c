#include "views/comparison/runs.h"

#include "core/error.h"
#include "core/i18n.h"
#include "views/filter-options.h"
#include "views/waits/wording.h"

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
  return g_strdup_printf("%c: %s", 'A' + index, run->trace->name);
}

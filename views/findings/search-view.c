#include "analysis/findings/search.h"
#include "analysis/iterations/iterations.h"
#include "core/i18n.h"
#include "store/trace/names.h"
#include "views/view.h"
#include "views/waits/wording.h"

/* Indexed by SlHypothesis. */
static const SlOptionSpec options[] = {
    {"computing", N_("Computing"), N_("The percentage from which computing is refined (30)"),
     SL_OPTION_INTEGER, NULL, 1, 100},
    {"waiting", N_("Waiting"), N_("The percentage from which waiting and communicating are refined (20)"),
     SL_OPTION_INTEGER, NULL, 1, 100},
    {"io", N_("I/O"), N_("The percentage from which I/O is refined (20)"), SL_OPTION_INTEGER, NULL, 1, 100},
    {NULL},
};
static const int usual_percentages[SL_N_HYPOTHESES] = {30, 20, 20};

static char *name_focus(const SlRequest *request, const SlSearchTest *test) {
  static const char *const questions[] = {N_("Much computing?"), N_("Much waiting or communicating?"),
                                          N_("Much I/O?")};
  if (test->process != SL_NONE) {
    g_autofree char *process = sl_process_label(&request->trace->processes[test->process]);
    return g_strdup_printf(_("on %s"), process);
  }
  if (test->cluster != SL_NONE)
    return g_strdup_printf(_("in iterations “%s”"),
                           sl_iterations_get(request->trace, NULL, NULL, NULL)->clusters[test->cluster].name);
  return g_strdup(test->path == SL_ROOT_PATH ? _(questions[test->hypothesis])
                                             : sl_trace_path_region(request->trace, test->path)->name);
}

static SlPlace place_of(const SlTrace *trace, const SlSearchTest *test) {
  SlPlace place = SL_NOWHERE;
  if (test->cluster != SL_NONE) {
    const SlIterations *iterations = sl_iterations_get(trace, NULL, NULL, NULL);
    const SlCluster *cluster = &iterations->clusters[test->cluster];
    return sl_iterations_place(trace, iterations, cluster->typical_process, cluster->typical_iteration);
  }
  place.process = test->process;
  place.path = test->path == SL_ROOT_PATH ? SL_NONE : test->path;
  place.region = trace->paths[test->path].region;
  return place;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"focus", N_("Test"), SL_COLUMN_TEXT},
      {"holds", N_("Holds"), SL_COLUMN_TEXT},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"seconds", N_("Time"), SL_COLUMN_SECONDS},
      {"hypothesis", N_("Hypothesis"), SL_COLUMN_TEXT},
      {"depth", N_("Depth"), SL_COLUMN_ID},
  };
  const SlTrace *trace = request->trace;
  double thresholds[SL_N_HYPOTHESES];
  for (guint i = 0; i < SL_N_HYPOTHESES; i++)
    thresholds[i] =
        (double)sl_options_get_integer(request->options, options[i].name, usual_percentages[i]) / 100;
  g_autoptr(GArray) tests = sl_require_timed_calls(trace, error)
                                ? sl_guided_search(trace, request->filter, thresholds, request->job, error)
                                : NULL;
  if (!tests)
    return NULL;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < tests->len; i++) {
    const SlSearchTest *test = &g_array_index(tests, SlSearchTest, i);
    SlPlace place = place_of(trace, test);
    g_autofree char *focus = name_focus(request, test);
    sl_table_add_row(table, &place);
    sl_table_set_parent(table, test->parent);
    sl_table_put_text(table, focus);
    sl_table_put_text(table, test->holds ? "yes" : "no");
    sl_table_put_real(table, test->share);
    sl_table_put_real(table, test->ticks * sl_trace_seconds(trace, 1));
    sl_table_put_text(table, options[test->hypothesis].name);
    sl_table_put_integer(table, trace->paths[test->path].depth +
                                    (test->process != SL_NONE || test->cluster != SL_NONE));
  }
  sl_table_sort(table, "share", TRUE);
  sl_table_add_note(
      table,
      _("Only what holds is refined. The share of a process or of a kind of iteration is of its own time."));
  return table;
}

const SlView sl_search_view = {
    .name = "search",
    .title = N_("Guided search"),
    .summary = N_("Narrow down where computing, waiting or I/O takes the time"),
    .options = options,
    .tabulate = tabulate,
};

#include "views/counters/counters.h"

#include "analysis/counters/steps.h"
#include "core/error.h"
#include "core/i18n.h"

static const SlChoice groupings[] = {{"counter", N_("By counter")}, {"location", N_("By thread")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    {"counter", N_("Counter"), N_("Only the counters that match, such as 'PAPI_*'"), SL_OPTION_TEXT},
    {NULL},
};

static gboolean matches_any(char **patterns, const char *name) {
  while (*patterns && !g_pattern_match_simple(*patterns, name))
    patterns++;
  return *patterns != NULL;
}

static gboolean *choose_counters(const SlRequest *request, GError **error) {
  const SlTrace *trace = request->trace;
  const char *lines = sl_options_get(request->options, "counter");
  g_auto(GStrv) patterns = g_strsplit(lines && *lines ? lines : "*", "\n", -1);
  g_autofree gboolean *is_chosen = g_new0(gboolean, trace->definitions->counters->len);
  gboolean has_counters = FALSE, has_chosen = FALSE;
  for (const SlProcess *process = trace->processes; process < trace->processes + trace->n_processes;
       process++)
    for (gsize i = 0; i < process->counts.counter_series; i++) {
      guint32 counter = sl_process_records(process)->counter_series[i].counter;
      is_chosen[counter] =
          is_chosen[counter] || matches_any(patterns, sl_trace_counter(trace, counter)->name);
      has_chosen |= is_chosen[counter];
      has_counters = TRUE;
    }
  for (guint32 id = sl_first_derived_counter(trace); id < trace->definitions->counters->len; id++)
    has_chosen |= is_chosen[id] = matches_any(patterns, sl_trace_counter(trace, id)->name);
  if (has_chosen)
    return g_steal_pointer(&is_chosen);
  if (has_counters)
    sl_fail(error, SL_ERROR_USAGE, _("No counter matches “%s”."), lines);
  else
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("This trace holds no counters. Score-P records them when SCOREP_METRIC_PAPI, "
              "SCOREP_METRIC_PERF or SCOREP_METRIC_RUSAGE is set."));
  return NULL;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autofree gboolean *is_chosen = choose_counters(request, error);
  gboolean is_by_location = sl_options_get_choice(request->options, "by", groupings) == 1;
  return is_chosen ? sl_counters_table(request, is_chosen, is_by_location, error) : NULL;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_autofree gboolean *is_chosen = choose_counters(request, error);
  return is_chosen && sl_counters_figure(request, is_chosen, scene, error);
}

const SlView sl_counters_view = {
    .name = "counters",
    .title = N_("Counters"),
    .summary = N_("The levels, rates and totals of the recorded and the derived counters"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

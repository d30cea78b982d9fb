#include "views/whatif/whatif-view.h"

#include "analysis/sync/unexplained.h"
#include "analysis/waits/summary.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/energy/energy.h"
#include "views/waits/wording.h"

#include <math.h>

typedef enum { BY_METRIC, BY_PATTERN } By;

static const SlChoice by_choices[] = {
    [BY_METRIC] = {"metric", N_("Totals")}, [BY_PATTERN] = {"pattern", N_("Wait pattern")}, {NULL}};

static const SlOptionSpec options[] = {
    {"scale", N_("Scale"), N_("REGION=FACTOR: multiply the time of a region, such as solve=0.5; repeatable"),
     SL_OPTION_TEXT},
    {"balance", N_("Balance"), N_("Spread the work of a region evenly over the processes; repeatable"),
     SL_OPTION_REGION},
    {"among-threads", N_("Among threads"),
     N_("Balance over the threads of each process, and not over the processes"), SL_OPTION_FLAG},
    {"drop-messages", N_("Drop messages"),
     N_("Leave out the messages that meet every condition: all, tag=, from=, to=, region=, communicator=, "
        "min-bytes=, max-bytes=; repeatable"),
     SL_OPTION_TEXT},
    {"ideal-network", N_("Ideal network"), N_("Let MPI calls take no time beyond their waiting"),
     SL_OPTION_FLAG},
    {"by", N_("Group by"), N_("What one row stands for"), SL_OPTION_CHOICE, by_choices},
    {NULL},
};

SlScenarioText sl_whatif_changes(const SlOptions *given) {
  return (SlScenarioText){sl_options_get(given, "scale"), sl_options_get(given, "balance"),
                          sl_options_get(given, "drop-messages"),
                          sl_options_get(given, "ideal-network") != NULL,
                          sl_options_get(given, "among-threads") != NULL};
}

static SlPrediction *predict(const SlRequest *request, GError **error) {
  SlScenarioText changes = sl_whatif_changes(request->options);
  return sl_require_timed_calls(request->trace, error)
             ? sl_predict(request->trace, &changes, request->job, error)
             : NULL;
}

char *sl_whatif_headline(const SlTrace *trace, const SlPrediction *prediction) {
  if (!prediction->trace)
    return g_strdup(
        _("Nothing is changed yet. Scale or balance a region, drop messages, or make the network ideal."));
  SlTicks saved = prediction->original - prediction->predicted;
  g_autofree char *before = sl_ticks_label(trace, (double)prediction->original),
                  *after = sl_ticks_label(trace, (double)prediction->predicted);
  g_autofree char *share = sl_format_percent((double)ABS(saved) / (double)prediction->original);
  if (saved == 0)
    return g_strdup_printf(_("The run would still take %s."), before);
  if (saved < 0)
    return g_strdup_printf(_("The run would take %s in place of %s: %s more."), after, before, share);
  return g_strdup_printf(_("The run would take %s in place of %s: %s less."), after, before, share);
}

typedef struct {
  SlWaitSum patterns[SL_N_PATTERNS];
  SlTicks total;
} Waiting;

static gboolean sum_waiting(Waiting *waiting, const SlTrace *trace, SlJob *job, GError **error) {
  const SlWaits *waits = sl_waits_get(trace, job, error);
  if (!waits)
    return FALSE;
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  g_autoptr(GArray) groups = sl_waits_group(trace, waits, &(SlWaitQuery){filter, SL_N_PATTERNS});
  waiting->total = sl_waits_by_pattern(groups, waiting->patterns);
  return TRUE;
}

static SlTable *tabulate_metrics(const SlTrace *trace, const SlPrediction *prediction, const Waiting *before,
                                 const Waiting *after, double watts) {
  static const SlColumn columns[] = {{"name", N_("Total"), SL_COLUMN_TEXT},
                                     {"value", N_("Value"), SL_COLUMN_SECONDS},
                                     {"metric", N_("Metric"), SL_COLUMN_TEXT},
                                     {"joules", N_("Energy (J)"), SL_COLUMN_REAL, TRUE}};
  const struct {
    const char *name, *title;
    SlTicks ticks;
    double watts;
  } metrics[] = {
      {"original_s", _("Recorded run"), prediction->original, watts},
      {"predicted_s", _("Predicted run"), prediction->predicted, watts},
      {"saved_s", _("Saved"), prediction->original - prediction->predicted, watts},
      {"original_waiting_s", _("Recorded waiting"), before->total, NAN},
      {"predicted_waiting_s", _("Waiting that remains"), after->total, NAN},
  };
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (gsize i = 0; i < G_N_ELEMENTS(metrics); i++) {
    sl_table_add_row(table, NULL);
    sl_table_put_text(table, metrics[i].title);
    sl_table_put_ticks(table, metrics[i].ticks);
    sl_table_put_text(table, metrics[i].name);
    sl_table_put_real(table, metrics[i].watts * sl_trace_seconds(trace, metrics[i].ticks));
  }
  return table;
}

static SlTable *tabulate_patterns(const SlTrace *trace, const Waiting *before, const Waiting *after) {
  static const SlColumn columns[] = {
      {"pattern", N_("Pattern"), SL_COLUMN_TEXT},
      {"original_s", N_("Recorded"), SL_COLUMN_SECONDS},
      {"predicted_s", N_("Predicted"), SL_COLUMN_SECONDS},
  };
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (SlPattern pattern = 0; pattern < SL_N_PATTERNS; pattern++) {
    if (before->patterns[pattern].ticks == 0 && after->patterns[pattern].ticks == 0)
      continue;
    sl_table_add_row(table, NULL);
    sl_table_put_text(table, sl_pattern_name(pattern));
    sl_table_put_ticks(table, before->patterns[pattern].ticks);
    sl_table_put_ticks(table, after->patterns[pattern].ticks);
  }
  sl_table_sort(table, "predicted_s", TRUE);
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  const SlTrace *trace = request->trace;
  g_autoptr(SlPrediction) prediction = predict(request, error);
  Waiting before, after;
  if (!prediction || !sum_waiting(&before, trace, request->job, error) ||
      !sum_waiting(&after, prediction->trace ? prediction->trace : trace, request->job, error))
    return NULL;
  SlTable *table = sl_options_get_choice(request->options, "by", by_choices) == BY_PATTERN
                       ? tabulate_patterns(trace, &before, &after)
                       : tabulate_metrics(trace, prediction, &before, &after, sl_whatif_watts(request));
  g_autofree char *headline = sl_whatif_headline(trace, prediction);
  sl_table_add_note(table, "%s", headline);
  g_autofree char *energy = sl_whatif_energy_sentence(request, prediction->original - prediction->predicted);
  if (energy)
    sl_table_add_note(table, "%s", energy);
  if (!sl_filter_is_whole(request->filter))
    sl_table_add_note(table, _("A replay covers the whole run, whatever is selected."));
  double unexplained = sl_unexplained_share(trace, sl_graph_peek(trace), NULL);
  g_autofree char *share = sl_format_percent(unexplained);
  if (unexplained >= SL_LITTLE_UNEXPLAINED)
    sl_table_add_note(table,
                      _("Calls whose partners the trace does not show take %s of the time. They keep their "
                        "length, though they may be waiting."),
                      share);
  sl_table_note_problems(table, prediction->problems);
  return table;
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(SlPrediction) prediction = predict(request, error);
  return prediction && sl_whatif_figure(prediction, request, scene, error);
}

const SlView sl_whatif_view = {
    .name = "whatif",
    .title = N_("What if"),
    .summary = N_("The run time and the waits that a change would leave"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

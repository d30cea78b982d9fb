#include "views/comparison/pair.h"

#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

static void widen(SlPairRange *range, const SlTrace *trace, SlTicks anchor, SlRange more) {
  range->from = fmin(range->from, sl_trace_seconds(trace, more.from - anchor));
  range->to = fmax(range->to, sl_trace_seconds(trace, more.to - anchor));
}

static gboolean align(SlRunPair *pair, guint index, GError **error) {
  const SlRun *run = &g_array_index(pair->runs, SlRun, index);
  const SlLoop *loop = pair->loops[index];
  SlRange aligned = run->trace->span;
  if (loop) {
    SlRunIteration iteration = sl_run_iteration(run, loop, pair->number);
    if (isnan(iteration.seconds))
      return sl_fail(error, SL_ERROR_USAGE,
                     _("%s has no number %u of %s in these processes. In all, it has those from 0 to %u."),
                     run->trace->name, pair->number, loop->title, loop->most_iterations - 1);
    aligned = iteration.range;
  }
  pair->anchors[index] = aligned.from;
  widen(&pair->aligned, run->trace, aligned.from, aligned);
  widen(&pair->whole, run->trace, aligned.from, sl_filter_range(run->filter));
  return TRUE;
}

static gboolean model(SlRunPair *pair, guint index, const SlRequest *request, GError **error) {
  g_autoptr(SlOptions) options = sl_options_new();
  sl_options_set(options, "no-messages", sl_options_get(request->options, "messages") ? NULL : "true");
  sl_options_set(options, "iterations", pair->loops[0] && !pair->is_of_region ? "true" : NULL);
  sl_options_set(options, "loop", sl_options_get(request->options, "loop"));
  const SlRun *run = &g_array_index(pair->runs, SlRun, index);
  SlRequest own = {run->trace, run->filter, options, SL_NOWHERE, .job = request->job};
  return (pair->models[index] = sl_timeline_model_new(&own, SL_MODEL_STRICT, error)) != NULL;
}

SlRunPair *sl_run_pair_new(const SlRequest *request, GError **error) {
  g_autoptr(SlRunPair) pair = g_atomic_rc_box_new0(SlRunPair);
  pair->number = (guint32)sl_options_get_integer(request->options, "number", 0);
  pair->is_of_region = sl_options_get(request->options, "region") != NULL;
  pair->whole = pair->aligned = (SlPairRange){INFINITY, -INFINITY};
  if (!(pair->runs = sl_request_runs(request, FALSE, error)))
    return NULL;
  if (!sl_options_get(request->options, "from-start") &&
      !sl_find_both_loops((const SlRun *)pair->runs->data, request->options, pair->loops, request->job,
                          error))
    return NULL;
  for (guint i = 0; i < 2; i++)
    if (!align(pair, i, error) || !model(pair, i, request, error))
      return NULL;
  return g_steal_pointer(&pair);
}

SlRunPair *sl_run_pair_ref(const SlRunPair *pair) {
  return g_atomic_rc_box_acquire((gpointer)pair);
}

static void clear_pair(gpointer data) {
  SlRunPair *pair = data;
  g_clear_pointer(&pair->runs, g_array_unref);
  for (guint i = 0; i < 2; i++)
    g_clear_pointer(&pair->models[i], sl_timeline_model_unref);
}

void sl_run_pair_unref(SlRunPair *pair) {
  g_atomic_rc_box_release_full(pair, clear_pair);
}

static gboolean read_end(const SlOptions *options, const char *name, double *seconds, GError **error) {
  const char *text = sl_options_get(options, name);
  gboolean is_before = text && *text == '-';
  if (text && !sl_parse_seconds(text + is_before, seconds, error))
    return FALSE;
  *seconds *= is_before ? -1 : 1;
  return TRUE;
}

gboolean sl_pair_range_from_options(SlPairRange *range, const SlOptions *options, GError **error) {
  *range = (SlPairRange){-INFINITY, INFINITY};
  return read_end(options, "left", &range->from, error) && read_end(options, "right", &range->to, error) &&
         (range->from < range->to || sl_fail(error, SL_ERROR_USAGE, _("--right must be later than --left.")));
}

static void write_end(SlOptions *options, const char *name, double seconds) {
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *text = g_strconcat(g_ascii_dtostr(number, sizeof number, seconds), "s", NULL);
  sl_options_set(options, name, isfinite(seconds) ? text : NULL);
}

void sl_pair_range_to_options(SlPairRange range, SlOptions *options) {
  write_end(options, "left", range.from);
  write_end(options, "right", range.to);
}

SlPairRange sl_run_pair_close_range(const SlRunPair *pair, SlPairRange range) {
  /* So that a run of no length, or an end beyond both runs, still gives an axis. */
  double length = pair->whole.to > pair->whole.from ? pair->whole.to - pair->whole.from : 1;
  if (isinf(range.from))
    range.from = range.to > pair->whole.from ? pair->whole.from : range.to - length;
  if (isinf(range.to))
    range.to = pair->whole.to > range.from ? pair->whole.to : range.from + length;
  return range;
}

#include "analysis/findings/gains.h"

#include "analysis/replay/replay.h"
#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

/* Of the selection. Less is within what a replay gets wrong. */
static const double least_gain = 0.005;

/* 0 if the job is cancelled. */
static SlTicks replay_saving(const SlTrace *trace, const SlScenario *scenario, const SlFilter *selection,
                             SlJob *job) {
  g_autoptr(SlReplayModel) model = sl_replay_model_new(trace, scenario, job, NULL);
  g_autoptr(SlReplay) replay = model ? sl_replay_new(model) : NULL;
  if (replay && !sl_filter_is_whole(selection))
    sl_replay_confine(replay, selection);
  if (!replay || !sl_replay_run(replay, trace->span, job, NULL))
    return 0;
  return sl_range_length(trace->span) - sl_replay_duration(replay, NULL);
}

static SlTicks predict_saving(const SlTrace *trace, const SlRemedy *remedy, const SlFilter *selection,
                              SlJob *job) {
  g_autoptr(SlScenario) scenario = sl_scenario_of_remedy(trace, remedy);
  return replay_saving(trace, scenario, selection, job);
}

static const char *name_change(const SlRemedy *remedy) {
  if (remedy->kind == SL_REMEDY_SCALE)
    return remedy->factor == 0 ? _("Without it") : _("With it that much faster");
  return remedy->kind == SL_REMEDY_BALANCE ? _("With it spread evenly over the ranks")
                                           : _("With it spread evenly over the threads");
}

static void set_gain(SlFinding *finding, const SlTrace *trace, const SlRemedy *remedy, SlTicks saved,
                     SlTicks selected) {
  /* Nobody would make a change that lengthens the run. */
  finding->gain = sl_trace_seconds(trace, MAX(saved, 0));
  finding->gains_by_balance = remedy->kind == SL_REMEDY_BALANCE;
  g_autofree char *gain = sl_format_seconds(finding->gain);
  GString *sentence = g_string_new(finding->gain_wording);
  g_string_replace(sentence, "{gain}", gain, 0);
  g_string_replace(sentence, "{change}", name_change(remedy), 0);
  if ((double)saved < least_gain * (double)selected)
    g_string_assign(sentence, _("A replay shows that changing this alone would hardly shorten the run."));
  finding->gain_sentence = g_string_free(sentence, FALSE);
}

/* For the changes that concern more, or other things, than the time of the finding's region. */
static gboolean predict_scenario(SlFinding *finding, const SlTrace *trace, const SlFilter *selection,
                                 SlJob *job) {
  g_autoptr(SlScenario) scenario = finding->scales
                                       ? sl_scenario_new(trace, &(SlScenarioText){finding->scales}, NULL)
                                       : sl_scenario_without_sync(trace, finding->place.path);
  if (!scenario)
    return FALSE;
  set_gain(finding, trace, &(SlRemedy){.kind = SL_REMEDY_SCALE},
           replay_saving(trace, scenario, selection, job), sl_range_length(sl_filter_range(selection)));
  return !sl_job_is_cancelled(job);
}

gboolean sl_finding_predict_gain(SlFinding *finding, const SlTrace *trace, const SlFilter *selection,
                                 SlJob *job) {
  if (finding->gain_wording && (finding->scales || finding->drops_sync))
    return predict_scenario(finding, trace, selection, job);
  gboolean scales = !isnan(finding->scale), balances = finding->balances || finding->balances_threads;
  if (!finding->gain_wording || (!scales && !balances) ||
      (finding->place.region == SL_NONE && finding->place.path != SL_ROOT_PATH))
    return FALSE;
  SlRemedy remedy = {finding->place.region, finding->is_exclusive,
                     finding->balances_threads ? SL_REMEDY_BALANCE_THREADS : SL_REMEDY_BALANCE,
                     finding->scale};
  SlTicks saved = balances ? predict_saving(trace, &remedy, selection, job) : 0;
  if (scales) {
    /* Work that takes turns is already spread, and spreading it gains next to nothing. */
    SlRemedy scaling = {remedy.region, remedy.is_exclusive, SL_REMEDY_SCALE, finding->scale};
    if (finding->keeps_to_caller && finding->place.path != SL_NONE && finding->place.path != SL_ROOT_PATH)
      scaling.caller = sl_trace_path_region(trace, trace->paths[finding->place.path].parent);
    SlTicks by_scaling = predict_saving(trace, &scaling, selection, job);
    if (!balances || saved < by_scaling / 4) {
      remedy = scaling;
      saved = by_scaling;
    }
  }
  set_gain(finding, trace, &remedy, saved, sl_range_length(sl_filter_range(selection)));
  return !sl_job_is_cancelled(job);
}

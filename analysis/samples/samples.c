#include "analysis/samples/samples.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"

static gboolean makes_calls(const SlThread *thread) {
  SlTallies tallies = sl_lane_tallies(&thread->lanes[0]);
  for (SlTally tally; sl_tallies_next(&tallies, &tally);)
    if (tally.visits > 0)
      return TRUE;
  return FALSE;
}

static gboolean has_only_samples(const SlTrace *trace) {
  gboolean has_samples = FALSE;
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    if (thread->kind == SL_THREAD_CPU && makes_calls(thread))
      return FALSE;
    has_samples |= thread->process->counts.stack_samples > 0;
  }
  return has_samples;
}

static gpointer find_whether_sampled(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  return g_memdup2(&(gboolean){has_only_samples(trace)}, sizeof(gboolean));
}

gboolean sl_trace_is_sampled(const SlTrace *trace) {
  static const SlAnalysis analysis = {find_whether_sampled, g_free};
  return *(const gboolean *)sl_trace_analyse(trace, &analysis, NULL, NULL, NULL);
}

gboolean sl_samples_hide_waits(const SlTrace *trace) {
  return trace->n_threads > 1 && sl_trace_is_sampled(trace);
}

gboolean sl_require_dependencies(const SlTrace *trace, GError **error) {
  return !sl_samples_hide_waits(trace) ||
         sl_fail(
             error, SL_ERROR_NOT_MEASURABLE,
             _("Samples do not show who waits for whom. Record the run with a tracer such as Score-P, and "
               "attach the samples to its trace."));
}

static gboolean runs_openmp(const SlTrace *trace, const SlThread *thread) {
  SlTallies tallies = sl_lane_tallies(&thread->lanes[0]);
  for (SlTally tally; sl_tallies_next(&tallies, &tally);)
    for (guint32 path = sl_lane_translate(&thread->lanes[0], tally.local_path); path != SL_ROOT_PATH;
         path = trace->paths[path].parent)
      if (sl_trace_path_activity(trace, path) == SL_ACTIVITY_OPENMP)
        return TRUE;
  return FALSE;
}

void sl_mark_seldom_sampled(const SlTrace *trace, const SlProcess *process, guint8 *marks) {
  for (const SlThread *thread = process->threads; thread != process->threads + process->n_threads; thread++)
    if (thread->kind == SL_THREAD_CPU &&
        sl_thread_samples(trace, thread).n_shown * 100 * process->n_threads < process->counts.stack_samples &&
        !runs_openmp(trace, thread))
      marks[thread->index] = TRUE;
}

GArray *sl_sampled_events(const SlTrace *trace) {
  GArray *events = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autofree guint8 *is_event = g_new0(guint8, trace->definitions->strings->len + 1);
  for (guint32 p = 0; p < trace->n_processes; p++) {
    const SlProcess *process = &trace->processes[p];
    if (events->len == 0 && process->counts.stack_samples > 0)
      g_array_append_vals(events, &(guint32){SL_NONE}, 1);
    for (gsize i = 0; i < process->counts.event_samples; i++)
      if (sl_process_records(process)->event_samples[i].event != SL_NONE)
        is_event[sl_process_records(process)->event_samples[i].event] = TRUE;
  }
  for (guint32 id = 0; id < trace->definitions->strings->len; id++)
    if (is_event[id])
      g_array_append_val(events, id);
  return events;
}

const char *sl_event_name(const SlTrace *trace, guint32 event) {
  return event == SL_NONE ? "time" : sl_definitions_string(trace->definitions, event);
}

/* Attached time samples are in both tables, and only the event samples know their function. */
static gboolean is_attached(const SlStackSample *sample, const SlEventSample *others, gsize first,
                            gsize end) {
  gsize twin = SL_FIRST_WHERE(i, first, end, others[i].time >= sample->time);
  return twin < end && others[twin].event == SL_NONE;
}

SlThreadSamples sl_thread_samples(const SlTrace *trace, const SlThread *thread) {
  if (thread->process->counts.stack_samples + thread->process->counts.event_samples == 0)
    return (SlThreadSamples){trace, thread};
  const SlRecords *records = sl_process_records(thread->process);
  const SlStackSample *shown = records->stack_samples;
  const SlEventSample *others = records->event_samples;
  gsize first = SL_FIRST_WHERE(i, 0, records->n_stack_samples, shown[i].thread >= thread->number);
  gsize end = SL_FIRST_WHERE(i, first, records->n_stack_samples, shown[i].thread > thread->number);
  gsize first_other = SL_FIRST_WHERE(i, 0, records->n_event_samples, others[i].thread >= thread->number);
  gsize other_end =
      SL_FIRST_WHERE(i, first_other, records->n_event_samples, others[i].thread > thread->number);
  gsize n_shown = first < end && is_attached(&shown[first], others, first_other, other_end) ? 0 : end - first;
  return (SlThreadSamples){trace, thread, first, n_shown, first_other, n_shown + other_end - first_other};
}

static SlCallSite find_line(const SlRecords *records, gsize sample) {
  SlCallSite site = {records->stack_samples[sample].file, records->stack_samples[sample].line, SL_NONE};
  if (site.file != SL_NONE)
    return site;
  gsize row = SL_FIRST_WHERE(i, 0, records->n_sample_sites, records->sample_sites[i].sample >= sample);
  if (row < records->n_sample_sites && records->sample_sites[row].sample == sample)
    site.caller = records->sample_sites[row].site;
  while (site.file == SL_NONE && site.caller != SL_NONE)
    site = records->call_sites[site.caller];
  return site;
}

/* It holds until the next sample, or until the lane shows something else. */
static SlSample shown_sample(const SlThreadSamples *samples, gsize index) {
  const SlProcess *process = samples->thread->process;
  const SlStackSample *sample = &sl_process_records(process)->stack_samples[samples->first_shown + index];
  const SlLane *lane = &samples->thread->lanes[0];
  guint32 path = sl_process_path(process, sample->local_path);
  SlTicks end = index + 1 < samples->n_shown ? sample[1].time : lane->end;
  for (guint64 i = sl_lane_seek(lane, sample->time + 1); i < lane->n_changes && sl_lane_time(lane, i) < end;
       i++)
    if (sl_lane_path(lane, i) != path)
      end = sl_lane_time(lane, i);
  const SlRegion *region = sl_trace_path_region(samples->trace, path);
  SlCallSite site = find_line(sl_process_records(process), samples->first_shown + index);
  return (SlSample){sample->time,
                    (guint64)sl_range_length((SlRange){sample->time, end}),
                    SL_NONE,
                    path,
                    region ? region->name : NULL,
                    site.file,
                    site.line,
                    sl_trace_path_activity(samples->trace, path)};
}

SlSample sl_thread_sample(const SlThreadSamples *samples, gsize index) {
  if (index < samples->n_shown)
    return shown_sample(samples, index);
  const SlEventSample *sample = &sl_process_records(samples->thread->process)
                                     ->event_samples[samples->first_other + index - samples->n_shown];
  return (SlSample){sample->time,
                    sample->weight,
                    sample->event,
                    sl_lane_path_at(&samples->thread->lanes[0], sample->time),
                    sl_definitions_string(samples->trace->definitions, sample->function),
                    sample->file,
                    sample->line,
                    sample->activity};
}

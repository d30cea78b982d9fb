/* Which code runs in each step of the folded instance. */
#include "analysis/folding/folds.h"

#include <math.h>

static guint32 first_sample_from(const SlRecords *records, guint32 thread, SlTicks time) {
  const SlStackSample *samples = records->stack_samples;
  return SL_FIRST_WHERE(i, 0, (guint32)records->n_stack_samples,
                        samples[i].thread > thread ||
                            (samples[i].thread == thread && samples[i].time >= time));
}

SlSlice sl_instance_samples(const SlTrace *trace, const SlFoldedInstance *instance) {
  const SlThread *thread = &trace->threads[instance->thread];
  return (SlSlice){
      first_sample_from(sl_process_records(thread->process), thread->number, instance->range.from),
      first_sample_from(sl_process_records(thread->process), thread->number, instance->range.to)};
}

static int compare_samples(gconstpointer a, gconstpointer b) {
  const SlFoldedCode *first = a, *second = b;
  const int orders[] = {SL_COMPARE(first->step, second->step), SL_COMPARE(first->region, second->region),
                        SL_COMPARE(first->file, second->file)};
  for (guint i = 0; i < G_N_ELEMENTS(orders); i++)
    if (orders[i])
      return orders[i];
  return SL_COMPARE(first->line, second->line);
}

static GArray *collect_samples(const SlTrace *trace, const SlInstances *instances, guint n_steps) {
  GArray *samples = g_array_new(FALSE, FALSE, sizeof(SlFoldedCode));
  for (guint i = 0; i < instances->instances->len; i++) {
    const SlFoldedInstance *instance = sl_instance_at(instances, i);
    const SlProcess *process = trace->threads[instance->thread].process;
    for (SlSlice slice = sl_instance_samples(trace, instance); slice.first < slice.end; slice.first++) {
      const SlStackSample *sample = &sl_process_records(process)->stack_samples[slice.first];
      SlFoldedCode code = {sl_step_at(sl_instance_position(instance, sample->time), n_steps),
                           trace->paths[sl_process_path(process, sample->local_path)].region,
                           0,
                           0,
                           sample->file,
                           sample->line};
      g_array_append_val(samples, code);
    }
  }
  g_array_sort(samples, compare_samples);
  return samples;
}

GArray *sl_fold_samples(const SlTrace *trace, const SlInstances *instances, guint n_steps) {
  g_autoptr(GArray) array = collect_samples(trace, instances, n_steps);
  const SlFoldedCode *samples = (const SlFoldedCode *)array->data;
  GArray *code = g_array_new(FALSE, FALSE, sizeof(SlFoldedCode));
  g_autofree double *in_step = g_new0(double, n_steps);
  for (guint i = 0, run = 0, longest = 0; i < array->len; i++) {
    if (i == 0 || samples[i].step != samples[i - 1].step || samples[i].region != samples[i - 1].region) {
      g_array_append_val(code, samples[i]);
      longest = 0;
    }
    SlFoldedCode *last = &g_array_index(code, SlFoldedCode, code->len - 1);
    run = i > 0 && compare_samples(&samples[i], &samples[i - 1]) == 0 ? run + 1 : 1;
    if (run > longest) {
      longest = run;
      last->file = samples[i].file;
      last->line = samples[i].line;
    }
    last->n_samples++;
    in_step[last->step]++;
  }
  for (guint i = 0; i < code->len; i++) {
    SlFoldedCode *own = &g_array_index(code, SlFoldedCode, i);
    own->share = (double)own->n_samples / in_step[own->step];
  }
  return code;
}

/* `from` and `to` are in steps. */
static void spread(double *shares, guint n_steps, double from, double to) {
  for (guint step = (guint)from; step < n_steps && step < to; step++)
    shares[step] += fmin(to, step + 1) - fmax(from, step);
}

/* `shares` has an array of steps for each region that was met, and last for the time outside calls. */
static void add_calls(const SlTrace *trace, const SlFoldedInstance *instance, guint n_steps,
                      double **shares) {
  const SlLane *lane = &trace->threads[instance->thread].lanes[0];
  guint64 index = sl_lane_seek(lane, instance->range.from + 1);
  for (double from = 0; from < n_steps; index++) {
    guint32 path = index > 0 ? sl_lane_path(lane, index - 1) : SL_ROOT_PATH;
    double **own = &shares[MIN(trace->paths[path].region, trace->definitions->regions->len)];
    double to = index < lane->n_changes ? sl_instance_position(instance, sl_lane_time(lane, index)) * n_steps
                                        : n_steps;
    *own = *own ? *own : g_new0(double, n_steps);
    spread(*own, n_steps, from, to);
    from = to;
  }
}

GArray *sl_fold_calls(const SlTrace *trace, const SlInstances *instances, guint n_steps, SlJob *job) {
  guint32 n_regions = trace->definitions->regions->len;
  g_autoptr(GPtrArray) array = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(array, (int)n_regions + 1);
  double **shares = (double **)array->pdata;
  for (guint i = 0; i < instances->instances->len && !sl_job_is_cancelled(job); i++)
    add_calls(trace, sl_instance_at(instances, i), n_steps, shares);
  GArray *code = g_array_new(FALSE, FALSE, sizeof(SlFoldedCode));
  for (guint step = 0; step < n_steps; step++)
    for (guint32 region = 0; region <= n_regions; region++)
      if (shares[region] && shares[region][step] > 0) {
        SlFoldedCode own = {step, region < n_regions ? region : SL_NONE,
                            shares[region][step] / instances->instances->len, 0, SL_NONE};
        g_array_append_val(code, own);
      }
  return code;
}

/* Where the time of some threads goes: by activity, and in the leading regions. */
#include "analysis/gpu/gpu-time.h"
#include "analysis/profile/activities.h"
#include "analysis/profile/profile.h"
#include "core/i18n.h"
#include "core/statistics.h"
#include "table/format.h"
#include "views/inspection/facts.h"

enum { LEADING_REGIONS = 5 };

static void add_activities(SlInspection *inspection, const SlTrace *trace, const SlProfile *profile,
                           const char *heading) {
  SlTicks ticks[SL_N_ACTIVITIES];
  sl_profile_sum_activities(trace, profile, ticks);
  sl_inspection_add_section(inspection, heading, NULL);
  /* Time outside calls comes last. */
  for (guint i = 1; i <= SL_N_ACTIVITIES; i++) {
    SlActivity activity = i % SL_N_ACTIVITIES;
    if (ticks[activity] > 0)
      sl_inspection_add_fact(
          inspection, sl_activity_title(activity),
          sl_format_percent((double)ticks[activity] / (double)(profile->total + profile->outside)), NULL);
  }
}

static void add_leading_regions(SlInspection *inspection, const SlTrace *trace, SlProfile *profile) {
  sl_inspection_add_section(inspection, _("Most exclusive time"), NULL);
  for (guint shown = 0; shown < LEADING_REGIONS; shown++) {
    SlProfileRow *best = profile->rows;
    for (SlProfileRow *row = profile->rows; row < profile->rows + profile->n_rows; row++)
      best = row->exclusive > best->exclusive ? row : best;
    if (best->exclusive == 0)
      return;
    SlPlace place = sl_place_of_region((guint32)(best - profile->rows));
    sl_inspection_add_time(inspection, sl_definitions_region(trace->definitions, place.region)->name, trace,
                           best->exclusive, &place);
    best->exclusive = 0;
  }
}

/* FALSE where no GPU passes the filter. */
static gboolean add_gpus(SlInspection *inspection, const SlRequest *request) {
  const SlKernels *kernels = sl_kernels_get(request->trace, request->job, NULL);
  g_autoptr(GArray) times = kernels ? sl_gpu_times(request->trace, kernels, request->filter) : NULL;
  SlTicks parts[SL_N_GPU_PARTS] = {0}, span = 0;
  for (guint i = 0; times && i < times->len; i++) {
    span += g_array_index(times, SlGpuTime, i).span;
    for (SlGpuPart part = 0; part < SL_N_GPU_PARTS; part++)
      parts[part] += sl_gpu_part(&g_array_index(times, SlGpuTime, i), part);
  }
  if (span > 0)
    sl_inspection_add_section(inspection, _("GPU time, first to last work"), NULL);
  for (SlGpuPart part = 0; part < SL_N_GPU_PARTS; part++)
    if (parts[part] > 0)
      sl_inspection_add_fact(inspection, sl_gpu_part_title(part),
                             sl_format_percent(sl_ratio((double)parts[part], (double)span)), NULL);
  return span > 0;
}

/* Streams are no threads: a share of both together would be true of neither. */
static gboolean add_hosts(SlInspection *inspection, const SlRequest *request, GError **error) {
  const SlTrace *trace = request->trace;
  g_autoptr(SlFilter) hosts = sl_filter_copy(request->filter);
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++)
    if (thread->kind != SL_THREAD_CPU)
      sl_filter_exclude_thread(hosts, thread);
  g_autoptr(SlProfile) profile = sl_profile_new(trace, hosts, SL_PROFILE_BY_REGION, request->job, error);
  if (profile && profile->total > 0)
    add_activities(inspection, trace, profile, _("Time of CPU threads"));
  return profile != NULL;
}

gboolean sl_inspection_add_time_spent(SlInspection *inspection, const SlRequest *request, GError **error) {
  g_autoptr(SlProfile) profile =
      sl_profile_new(request->trace, request->filter, SL_PROFILE_BY_REGION, request->job, error);
  if (!profile || profile->total == 0)
    return profile != NULL;
  if (!add_gpus(inspection, request))
    add_activities(inspection, request->trace, profile, _("Time by activity"));
  else if (!add_hosts(inspection, request, error))
    return FALSE;
  add_leading_regions(inspection, request->trace, profile);
  return TRUE;
}

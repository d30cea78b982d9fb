#include "views/gpu/common.h"

#include "core/error.h"
#include "core/i18n.h"
#include "store/trace/names.h"
#include "views/waits/wording.h"

char *sl_gpu_name(const SlThread *stream) {
  const char *end = strstr(stream->name, ", stream ");
  return end ? g_strndup(stream->name, (gsize)(end - stream->name))
             : g_strdup_printf(_("GPU %u"), stream->device);
}

char *sl_label_in_run(const SlTrace *trace, const SlProcess *process, const char *name) {
  g_autofree char *owner = sl_process_label(process);
  return trace->n_processes > 1 ? g_strdup_printf("%s, %s", owner, name) : g_strdup(name);
}

char *sl_gpu_label(const SlTrace *trace, const SlThread *stream) {
  g_autofree char *name = sl_gpu_name(stream);
  return sl_label_in_run(trace, stream->process, name);
}

const SlKernels *sl_require_kernels(const SlRequest *request, GError **error) {
  const SlKernels *kernels = sl_kernels_get(request->trace, request->job, error);
  return kernels && sl_require_timed_calls(request->trace, error) ? kernels : NULL;
}

const SlKernels *sl_require_launches(const SlRequest *request, GError **error) {
  const SlKernels *kernels = sl_require_kernels(request, error);
  if (!kernels || kernels->has_launches)
    return kernels;
  sl_fail(
      error, SL_ERROR_NOT_MEASURABLE,
      _("This trace does not tell which call launched which kernel. Record the host's calls too: with "
        "ProfilerActivity.CPU in PyTorch's profiler, with nsys profile --trace=cuda,nvtx, or with rocprofv3 "
        "--runtime-trace."));
  return NULL;
}

SlAxis sl_request_time_axis(const SlRequest *request) {
  SlRange range = sl_filter_range(request->filter);
  return (SlAxis){_("Time"), SL_UNIT_SECONDS, sl_trace_moment(request->trace, range.from),
                  sl_trace_moment(request->trace, MAX(range.to, range.from + 1))};
}

GArray *sl_level_points(const SlTrace *trace, const GArray *levels, SlRange range, SlAxis *y) {
  const SlCounterValue *all = (const SlCounterValue *)levels->data;
  GArray *points = g_array_new(FALSE, FALSE, sizeof(SlPoint));
  for (guint i = 0; i < levels->len; i++) {
    SlRange step =
        sl_range_intersect((SlRange){all[i].time, i + 1 < levels->len ? all[i + 1].time : range.to}, range);
    if (step.from > step.to)
      continue;
    SlPoint ends[] = {{sl_trace_moment(trace, step.from), all[i].value},
                      {sl_trace_moment(trace, step.to), all[i].value}};
    g_array_append_vals(points, ends, G_N_ELEMENTS(ends));
    y->maximum = MAX(y->maximum, all[i].value);
  }
  return points;
}

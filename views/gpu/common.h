/* What the views of GPUs share. */
#pragma once

#include "analysis/gpu/gpu-time.h"
#include "views/charts/plot.h"
#include "views/view.h"

/* "GPU 3", as the trace names the device of that stream. */
char *sl_gpu_name(const SlThread *stream);
/* `name` after its process's, where there are several processes. */
char *sl_label_in_run(const SlTrace *trace, const SlProcess *process, const char *name);
/* The two together. */
char *sl_gpu_label(const SlTrace *trace, const SlThread *stream);
/* As sl_kernels_get(), but also fails where the trace's clock has no unit. */
const SlKernels *sl_require_kernels(const SlRequest *request, GError **error);
/* The same, and where no launch is recorded. */
const SlKernels *sl_require_launches(const SlRequest *request, GError **error);

SlAxis sl_request_time_axis(const SlRequest *request);
/* SlPoint: the corners of a line through `levels` (SlCounterValue), within `range`. Widens `y` to hold them.
 */
GArray *sl_level_points(const SlTrace *trace, const GArray *levels, SlRange range, SlAxis *y);

/* `times` are SlGpuTime: one for each GPU, or with `loop` one for each of its steps. */
void sl_draw_gpu_times(const SlRequest *request, const SlKernels *kernels, const GArray *times,
                       const SlLoop *loop, SlScene *scene);

/* What the views of GPUs share. */
#pragma once

#include "analysis/gpu/gpu-time.h"
#include "views/view.h"

/* "GPU 3", as the trace names the device of that stream. */
char *sl_gpu_name(const SlThread *stream);
/* The same after its process's name, where there are several processes. */
char *sl_gpu_label(const SlTrace *trace, const SlThread *stream);
/* As sl_kernels_get(), but also fails where the trace's clock has no unit. */
const SlKernels *sl_require_kernels(const SlRequest *request, GError **error);

/* `times` are SlGpuTime: one for each GPU, or with `loop` one for each of its steps. */
void sl_draw_gpu_times(const SlRequest *request, const SlKernels *kernels, const GArray *times,
                       const SlLoop *loop, SlScene *scene);

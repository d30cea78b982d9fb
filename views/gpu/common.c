#include "views/gpu/common.h"

#include "analysis/core/i18n.h"
#include "views/waits/wording.h"

char *sl_gpu_name(const SlThread *stream) {
  const char *end = strstr(stream->name, ", stream ");
  return end ? g_strndup(stream->name, (gsize)(end - stream->name))
             : g_strdup_printf(_("GPU %u"), stream->device);
}

char *sl_gpu_label(const SlTrace *trace, const SlThread *stream) {
  g_autofree char *name = sl_gpu_name(stream);
  return trace->n_processes > 1 ? g_strdup_printf("%s, %s", stream->process->name, name)
                                : g_steal_pointer(&name);
}

const SlKernels *sl_require_kernels(const SlRequest *request, GError **error) {
  const SlKernels *kernels = sl_kernels_get(request->trace, request->job, error);
  return kernels && sl_require_timed_calls(request->trace, error) ? kernels : NULL;
}

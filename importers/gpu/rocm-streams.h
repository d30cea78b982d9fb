/* The rows of a GPU as rocprofv3 tells them, in any of its formats. */
#pragma once

#include "store/unordered/unordered.h"

/* Streams are known only where HIP was traced. The default one is 0, and so is an unknown one. `gpu` may be
 * NULL. */
static inline SlLocation *sl_rocm_stream(SlDraft *process, const char *gpu, gint64 stream, gint64 queue) {
  g_autofree char *id = stream > 0  ? g_strdup_printf("%lld", (long long)stream)
                        : queue > 0 ? g_strdup_printf("0, queue %lld", (long long)queue)
                                    : g_strdup("");
  return sl_draft_stream(process, gpu ? gpu : "", id);
}

#include "importers/text/known-names.h"

#include "analysis/sync/call-kinds.h"
#include "core/i18n.h"

const SlProblemKind sl_repeated_record = {"repeated_record",
                                          N_("Two reports hold the same kernel or call. It counts once.")};

gboolean sl_collective_named(const char *name, SlCollectiveKind *kind) {
  g_autofree char *full = g_strconcat(g_ascii_strncasecmp(name, "MPI_", 4) == 0 ? "" : "MPI_", name, NULL);
  return sl_call_kind_collective(sl_call_kind_named(full), kind);
}

gboolean sl_is_mpi_send(const char *name) {
  return sl_call_kind_named(name)->uses == SL_USE_SENDS;
}

gboolean sl_is_mpi_receive(const char *name) {
  return sl_call_kind_named(name)->uses == SL_USE_RECEIVES;
}

gboolean sl_is_gpu_copy(const char *name) {
  static const char *const prefixes[] = {
      "[CUDA mem", "[CUDA Unified Memory", "[Unified Memory", "CUDA_MEM", "MEMORY_COPY", "Memcpy ",
      "Memset ",   "CopyHostTo",           "CopyDeviceTo",    "HOST_TO_", "DEVICE_TO_"};
  for (guint i = 0; i < G_N_ELEMENTS(prefixes); i++)
    if (g_str_has_prefix(name, prefixes[i]))
      return TRUE;
  return FALSE;
}

void sl_location_named_copy(SlLocation *stream, SlRange extent, const char *name, guint64 bytes) {
  g_autoptr(GString) letters = g_string_new(NULL);
  for (; *name; name++)
    if (g_ascii_isalpha(*name))
      g_string_append_c(letters, g_ascii_tolower(*name));
  gboolean is_to_device = strstr(letters->str, "htod") || strstr(letters->str, "hosttodevice");
  if (is_to_device || strstr(letters->str, "dtoh") || strstr(letters->str, "devicetohost"))
    sl_location_copy(stream, extent, bytes, is_to_device);
}

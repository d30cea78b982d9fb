#include "importers/text/known-names.h"

#include "core/i18n.h"
#include "importers/text/csv-header.h"

const SlProblemKind sl_repeated_record = {"repeated_record",
                                          N_("Two reports hold the same kernel or call. It counts once.")};

gboolean sl_collective_named(const char *name, SlCollectiveKind *kind) {
  static const char *const names[] = {
      [SL_COLLECTIVE_BARRIER] = "barrier",
      [SL_COLLECTIVE_ALL_TO_ALL] = ("allreduce|allgather|allgatherv|alltoall|alltoallv|alltoallw|"
                                    "reduce_scatter|reduce_scatter_block"),
      [SL_COLLECTIVE_ONE_TO_ALL] = "bcast|scatter|scatterv",
      [SL_COLLECTIVE_ALL_TO_ONE] = "reduce|gather|gatherv",
      [SL_COLLECTIVE_SCAN] = "scan|exscan",
  };
  g_autofree char *lower = g_ascii_strdown(name, -1);
  const char *bare = g_str_has_prefix(lower, "mpi_") ? lower + strlen("mpi_") : lower;
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    if (sl_csv_key_is(bare, names[i])) {
      *kind = i;
      return TRUE;
    }
  return FALSE;
}

gboolean sl_is_mpi_send(const char *name) {
  return g_str_has_prefix(name, "MPI_") && (g_str_has_suffix(name, "send") || strcmp(name, "MPI_Send") == 0);
}

gboolean sl_is_mpi_receive(const char *name) {
  return sl_csv_key_is(name, "MPI_Recv|MPI_Irecv|MPI_Mrecv|MPI_Imrecv");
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

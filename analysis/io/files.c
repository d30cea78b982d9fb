#include "analysis/io/files.h"

#include "analysis/matching/slices.h"
#include "analysis/profile/calls.h"

static void count_operation(SlFiles *files, SlFileUse *use, const SlIoOperation *operation) {
  SlIoTotal *total = &use->totals[operation->kind];
  total->time += sl_range_length((SlRange){operation->begin, operation->end});
  if (operation->is_wait)
    return;
  total->operations++;
  if (operation->bytes != SL_UNKNOWN_BYTES) {
    total->n_sized++;
    total->bytes += operation->bytes;
  } else {
    files->n_unsized += operation->kind != SL_IO_FLUSH;
  }
  files->n_unfinished += operation->end == SL_NO_TIME;
}

static SlFileUse *use_of(SlFiles *files, GHashTable *indices, const SlProcess *process, guint32 file) {
  gpointer index = NULL;
  if (!g_hash_table_lookup_extended(indices, GUINT_TO_POINTER(file), NULL, &index)) {
    SlFileUse first = {file, SL_NONE, .longest = SL_NOWHERE};
    index = GUINT_TO_POINTER(files->uses->len);
    g_hash_table_insert(indices, GUINT_TO_POINTER(file), index);
    g_array_append_val(files->uses, first);
  }
  SlFileUse *use = &g_array_index(files->uses, SlFileUse, GPOINTER_TO_UINT(index));
  use->n_processes += use->process != process->index;
  use->process = process->index;
  return use;
}

static void count_process(SlFiles *files, GHashTable *indices, const SlTrace *trace, const SlFilter *filter,
                          const SlProcess *process) {
  for (gsize i = 0; i < process->counts.io_operations; i++) {
    const SlIoOperation *operation = &sl_process_records(process)->io_operations[i];
    if (!sl_filter_has_moment(filter, sl_call_thread(process, operation->call), operation->begin))
      continue;
    if (operation->is_nested) {
      files->n_nested += !operation->is_wait;
      continue;
    }
    SlFileUse *use = use_of(files, indices, process, operation->file);
    count_operation(files, use, operation);
    SlRange range = {operation->begin, MAX(operation->begin, operation->end)};
    if (use->longest.thread == SL_NONE || sl_range_length(range) > sl_range_length(use->longest.range)) {
      use->longest = sl_call_place(trace, process, operation->call);
      use->longest.range = range;
    }
  }
}

SlFiles *sl_files_new(const SlTrace *trace, const SlFilter *filter, gboolean is_per_process) {
  SlFiles *files = g_new0(SlFiles, 1);
  files->uses = g_array_new(FALSE, FALSE, sizeof(SlFileUse));
  g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
  for (guint32 process = 0; process < trace->n_processes; process++) {
    count_process(files, indices, trace, filter, &trace->processes[process]);
    if (is_per_process)
      g_hash_table_remove_all(indices);
  }
  return files;
}

void sl_files_free(SlFiles *files) {
  g_array_unref(files->uses);
  g_free(files);
}

SlTicks sl_file_use_time(const SlFileUse *use) {
  return use->totals[SL_IO_READ].time + use->totals[SL_IO_WRITE].time + use->totals[SL_IO_FLUSH].time;
}

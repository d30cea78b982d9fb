/* From the ids in a trace to what they stand for. */
#include "core/order.h"
#include "store/trace/process-store.h"

static int compare_number_to_process(const void *number, const void *process) {
  return SL_COMPARE(*(const guint32 *)number, ((const SlProcess *)process)->number);
}

const SlProcess *sl_trace_find_process(const SlTrace *trace, guint32 number) {
  if (number < trace->n_processes && trace->processes[number].number == number)
    return &trace->processes[number];
  return bsearch(&number, trace->processes, trace->n_processes, sizeof(SlProcess), compare_number_to_process);
}

const SlRegion *sl_trace_path_region(const SlTrace *trace, guint32 path) {
  return path == SL_ROOT_PATH ? NULL : sl_definitions_region(trace->definitions, trace->paths[path].region);
}

SlActivity sl_trace_path_activity(const SlTrace *trace, guint32 path) {
  return path == SL_ROOT_PATH ? SL_ACTIVITY_NONE : sl_trace_path_region(trace, path)->activity;
}

char *sl_trace_path_name(const SlTrace *trace, guint32 path) {
  guint32 depth = trace->paths[path].depth;
  g_autofree const char **names = g_new0(const char *, depth + 1);
  for (; path != SL_ROOT_PATH; path = trace->paths[path].parent)
    names[--depth] = sl_trace_path_region(trace, path)->name;
  return g_strjoinv(";", (char **)names);
}

const SlRegion *sl_process_recorded_region(const SlTrace *trace, const SlProcess *process,
                                           guint32 local_path) {
  if (local_path == SL_ROOT_PATH)
    return NULL;
  return sl_definitions_region(trace->definitions, process->store->paths[local_path].region);
}

const char *sl_trace_node_name(const SlTrace *trace, guint32 node) {
  return node == SL_NONE ? NULL : g_array_index(trace->definitions->nodes, SlSystemNode, node).name;
}

guint32 sl_trace_count_threads(const SlTrace *trace, SlThreadKind kind) {
  guint32 count = 0;
  for (guint32 i = 0; i < trace->n_threads; i++)
    count += trace->threads[i].kind == kind;
  return count;
}

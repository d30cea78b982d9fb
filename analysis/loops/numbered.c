#include "analysis/loops/numbered.h"

#include "store/trace/arguments.h"

static gboolean has_number(const SlTrace *trace, const SlRecords *records, const SlArgumentList *list) {
  for (guint32 i = list->first; i < list->first + list->count; i++)
    if (g_str_equal(sl_definitions_string(trace->definitions, records->arguments[i].name),
                    SL_ARGUMENT_NUMBER))
      return TRUE;
  return FALSE;
}

const SlThread *sl_numbered_thread(const SlTrace *trace, const SlProcess *process, gboolean *is_numbered) {
  const SlThread *first = NULL;
  for (gsize i = 0; i < process->counts.argument_lists; i++) {
    const SlArgumentList *list = &sl_process_records(process)->argument_lists[i];
    const SlThread *thread = sl_process_thread(process, list->thread);
    if (thread->kind != SL_THREAD_CPU || !has_number(trace, sl_process_records(process), list))
      continue;
    if (!first || thread < first)
      first = thread;
    if (is_numbered)
      is_numbered[list->region] = TRUE;
  }
  return first;
}

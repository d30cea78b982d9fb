#include "store/trace/names.h"

#include "core/i18n.h"

#include <string.h>

static char *name_by_number(guint32 number) {
  return g_strdup_printf(_("Process %u"), number);
}

char *sl_process_label(const SlProcess *process) {
  char number[16];
  g_snprintf(number, sizeof number, "%u", process->number);
  if (!process->name || !*process->name || g_str_equal(process->name, number) ||
      g_str_equal(process->name, "Process"))
    return name_by_number(process->number);
  for (const char *found = process->name; (found = strstr(found, number)); found++)
    if (!g_ascii_isdigit(found[strlen(number)]) && (found == process->name || !g_ascii_isdigit(found[-1])))
      return g_strdup(process->name);
  return g_strdup_printf("%s: %s", number, process->name);
}

char *sl_process_number_label(const SlTrace *trace, guint32 number) {
  const SlProcess *process = sl_trace_find_process(trace, number);
  return process ? sl_process_label(process) : name_by_number(number);
}

char *sl_thread_own_label(const SlThread *thread) {
  const SlProcess *process = thread->process;
  if (!thread->name || !*thread->name)
    return g_strdup_printf(_("Thread %u"), thread->number);
  for (const SlThread *other = process->threads; other < process->threads + process->n_threads; other++)
    if (other != thread && g_strcmp0(other->name, thread->name) == 0)
      return g_strdup_printf("%s #%u", thread->name, thread->number);
  return g_strdup(thread->name);
}

char *sl_thread_label(const SlThread *thread) {
  g_autofree char *process = sl_process_label(thread->process);
  if (thread->process->n_threads == 1 && thread->kind == SL_THREAD_CPU)
    return g_steal_pointer(&process);
  g_autofree char *own = sl_thread_own_label(thread);
  return g_strdup_printf("%s, %s", process, own);
}

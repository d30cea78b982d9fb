#include "views/timeline/row-set.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "core/order.h"

struct SlRowSet {
  const SlTrace *trace;
  guint8 *processes, *threads; /* A process is a member when all its threads are. */
};

void sl_row_set_free(SlRowSet *set) {
  g_free(set->processes);
  g_free(set->threads);
  g_free(set);
}

gboolean sl_row_set_has(const SlRowSet *set, const SlProcess *process, const SlThread *thread) {
  return thread ? set->threads[thread->index] : set->processes[process->index];
}

void sl_row_set_put(SlRowSet *set, const SlProcess *process, const SlThread *thread, gboolean is_member) {
  gboolean has_all = is_member != FALSE;
  for (const SlThread *other = process->threads; other < process->threads + process->n_threads; other++) {
    if (!thread || other == thread)
      set->threads[other->index] = is_member != FALSE;
    has_all &= set->threads[other->index];
  }
  set->processes[process->index] = (guint8)has_all;
}

static gboolean add_item(SlRowSet *set, char *item) {
  const SlTrace *trace = set->trace;
  char *dot = strchr(item, '.');
  guint64 thread = 0;
  if (dot)
    *dot = '\0';
  g_autoptr(GArray) ranges = sl_number_ranges_parse(item, NULL);
  if (!ranges || ranges->len != 1 ||
      (dot && !g_ascii_string_to_unsigned(dot + 1, 10, 0, G_MAXUINT32, &thread, NULL)))
    return FALSE;
  SlNumberRange range = g_array_index(ranges, SlNumberRange, 0);
  guint32 first = SL_FIRST_WHERE(i, 0, trace->n_processes, trace->processes[i].number >= range.first);
  for (const SlProcess *process = trace->processes + first;
       process < trace->processes + trace->n_processes && process->number <= range.last; process++)
    if (!dot || thread < process->n_threads)
      sl_row_set_put(set, process, dot ? &process->threads[thread] : NULL, TRUE);
  return TRUE;
}

SlRowSet *sl_row_set_parse(const SlTrace *trace, const char *text, GError **error) {
  g_autoptr(SlRowSet) set = g_new(SlRowSet, 1);
  *set = (SlRowSet){trace, g_new0(guint8, trace->n_processes), g_new0(guint8, trace->n_threads)};
  g_auto(GStrv) items = g_strsplit_set(text ? text : "", ",\n", -1);
  for (GStrv item = items; *item; item++)
    if (!add_item(set, g_strstrip(*item))) {
      sl_fail(error, SL_ERROR_USAGE, _("“%s” does not name rows. Write processes and threads as in 0-3,8.1."),
              text);
      return NULL;
    }
  return g_steal_pointer(&set);
}

char *sl_row_set_format(const SlRowSet *set) {
  const SlTrace *trace = set->trace;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint32 i = 0; i < trace->n_processes; i++) {
    const SlProcess *process = &trace->processes[i];
    for (guint32 thread = 0; !set->processes[i] && thread < process->n_threads; thread++)
      if (set->threads[process->threads[thread].index])
        g_string_append_printf(text, ",%u.%u", process->number, thread);
    if (!set->processes[i])
      continue;
    g_string_append_printf(text, ",%u", process->number);
    while (i + 1 < trace->n_processes && set->processes[i + 1])
      i++;
    if (i > process->index)
      g_string_append_printf(text, "-%u", trace->processes[i].number);
  }
  return text->len ? g_strdup(text->str + 1) : NULL;
}

#include "core/i18n.h"
#include "views/timeline/label-widths.h"
#include "views/timeline/rows.h"

char *sl_process_label(const SlProcess *process) {
  char number[16];
  g_snprintf(number, sizeof number, "%u", process->number);
  if (!process->name || !*process->name || g_str_equal(process->name, number) ||
      g_str_equal(process->name, "Process"))
    return g_strdup_printf(_("Process %u"), process->number);
  const char *found = g_strrstr(process->name, number);
  gboolean tells = found && !g_ascii_isdigit(found[strlen(number)]) &&
                   (found == process->name || !g_ascii_isdigit(found[-1]));
  return tells ? g_strdup(process->name) : g_strdup_printf("%s: %s", number, process->name);
}

char *sl_track_label(const SlTrack *track) {
  const SlThread *thread = track->thread;
  if (track->lane > 0)
    return g_strdup_printf(_("lane %u"), track->lane);
  return thread->name && *thread->name ? g_strdup(thread->name)
                                       : g_strdup_printf(_("Thread %u"), thread->number);
}

char *sl_row_label(const SlRows *rows, const SlRow *row, gboolean is_terse) {
  const SlTrack *track = sl_row_track(rows, row);
  if (row->kind != SL_ROW_STREAMS)
    return !track ? NULL : is_terse ? sl_terse_track_label(track) : sl_track_label(track);
  guint count = 0;
  for (guint32 i = row->first_track; i < row->end_track; i++)
    count += rows->tracks[i].lane == 0;
  return g_strdup_printf(is_terse ? "+%u" : _("%u minor streams"), count);
}

char *sl_thread_row_label(const SlThread *thread) {
  g_autofree char *process = sl_process_label(thread->process);
  g_autofree char *own = sl_track_label(&(SlTrack){thread});
  return thread->process->n_threads > 1 ? g_strdup_printf("%s, %s", process, own) : g_steal_pointer(&process);
}

void sl_keep_longer(char **longest, char *label) {
  if (!*longest || strlen(label) >= strlen(*longest)) {
    g_free(*longest);
    *longest = g_steal_pointer(&label);
  }
  g_free(label);
}

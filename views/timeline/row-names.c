#include "core/i18n.h"
#include "views/timeline/rows.h"

char *sl_track_label(const SlTrack *track) {
  return track->lane > 0 ? g_strdup_printf(_("lane %u"), track->lane) : sl_thread_own_label(track->thread);
}

char *sl_row_label(const SlRows *rows, const SlRow *row) {
  const SlTrack *track = sl_row_track(rows, row);
  if (row->kind != SL_ROW_STREAMS)
    return track ? sl_track_label(track) : NULL;
  guint count = 0;
  for (guint32 i = row->first_track; i < row->end_track; i++)
    count += rows->tracks[i].lane == 0;
  return g_strdup_printf(_("%u minor streams"), count);
}

void sl_keep_longer(char **longest, char *label) {
  if (!*longest || strlen(label) >= strlen(*longest)) {
    g_free(*longest);
    *longest = g_steal_pointer(&label);
  }
  g_free(label);
}

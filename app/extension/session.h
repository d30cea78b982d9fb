/* What one connection of the host has open. */
#pragma once

#include "sql/host.h"

typedef struct {
  SlSqlHost host;
  SlOptions *options; /* Those that it was opened with. */
  GStrv paths;
  SlTrace *trace;
  SlFilter *filter;

  /*< private >*/
  GPtrArray *notes;
  GHashTable *told_problems;
} SlSession;

SlSession *sl_session_new(const sqlite3_api_routines *api);
void sl_session_free(SlSession *session);

/* `words` are files and options. Only once, since statements and tables refer to the trace. */
gboolean sl_session_open(SlSession *session, const char *const *words, GError **error);
/* Another run, read with the same options. */
SlTrace *sl_session_read(SlSession *session, const char *const *paths, GError **error);

/* What the command line would print beside a result is kept until it is asked for. */
void sl_session_note(SlSession *session, const char *note);
void sl_session_note_problems(SlSession *session, const SlTrace *trace);
/* One a line; NULL without any. */
char *sl_session_take_notes(SlSession *session);

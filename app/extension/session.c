#include "app/extension/session.h"

#include "analysis/info/problems.h"
#include "analysis/iterations/iterations.h"
#include "analysis/profile/hiding.h"
#include "app/extension/arguments.h"
#include "app/opening/opening.h"
#include "core/error.h"
#include "core/i18n.h"
#include "importers/registry.h"
#include "views/filter-options.h"

/* What the libraries log is of no one connection, and goes to the next that asks. */
static GAsyncQueue *logged;

static void keep_logged(const char *domain, GLogLevelFlags level, const char *message, gpointer none) {
  g_async_queue_push(logged, g_strdup(message));
}

static gpointer set_up_libraries(gpointer none) {
  /* What scripts read and compare is not translated, and no catalogue lies below a device. */
  bindtextdomain(GETTEXT_PACKAGE, "/dev/null");
  logged = g_async_queue_new();
  g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE, keep_logged, NULL);
  return NULL;
}

SlSession *sl_session_new(const sqlite3_api_routines *api) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, set_up_libraries, NULL);
  SlSession *session = g_new(SlSession, 1);
  *session = (SlSession){{api},
                         .notes = g_ptr_array_new_null_terminated(1, g_free, TRUE),
                         .told_problems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return session;
}

static void close_trace(SlSession *session) {
  g_clear_pointer(&session->host.database, sl_sql_free);
  g_clear_pointer(&session->filter, sl_filter_unref);
  g_clear_pointer(&session->trace, sl_trace_unref);
  g_clear_pointer(&session->paths, g_strfreev);
  g_clear_pointer(&session->options, sl_options_free);
}

void sl_session_free(SlSession *session) {
  close_trace(session);
  g_ptr_array_unref(session->notes);
  g_hash_table_unref(session->told_problems);
  g_free(session);
}

SlTrace *sl_session_read(SlSession *session, const char *const *paths, GError **error) {
  g_auto(SlOpening) opening = {0};
  if (!sl_opening_read(&opening, session->options, error))
    return NULL;
  g_autoptr(SlTrace) trace = sl_open_trace(paths, &opening.open, NULL, error);
  if (!trace)
    return NULL;
  g_auto(GStrv) patterns = sl_options_get_list(session->options, "hide");
  for (char **pattern = patterns; *pattern; pattern++)
    if (!sl_pattern_matches_any_region(trace, *pattern)) {
      g_autofree char *note = g_strdup_printf(_("--hide “%s” matches no region."), *pattern);
      sl_session_note(session, note);
    }
  return sl_derive_trace(trace, session->options, NULL, error);
}

static GPtrArray *list_specs(void) {
  GPtrArray *specs = g_ptr_array_new();
  g_ptr_array_add(specs, (gpointer)sl_import_options);
  g_ptr_array_add(specs, (gpointer)sl_derive_options);
  g_ptr_array_add(specs, (gpointer)sl_filter_options);
  g_ptr_array_add(specs, (gpointer)sl_iteration_limit_options);
  for (const SlImporter *const *importer = sl_importers(); *importer; importer++)
    g_ptr_array_add(specs, (gpointer)(*importer)->options);
  return specs;
}

gboolean sl_session_open(SlSession *session, const char *const *words, GError **error) {
  if (session->host.database)
    return sl_fail(error, SL_ERROR_USAGE, _("This connection has %s open. Make another for each trace."),
                   session->trace->name);
  close_trace(session);
  g_autoptr(GPtrArray) specs = list_specs();
  session->options = sl_options_new();
  session->paths = sl_read_arguments(words, specs, session->options, error);
  if (!session->paths)
    return FALSE;
  if (!session->paths[0])
    return sl_fail(error, SL_ERROR_USAGE, _("Name the file or the folder of a trace."));
  session->trace = sl_session_read(session, (const char *const *)session->paths, error);
  session->filter =
      session->trace ? sl_filter_for_view(NULL, session->trace, session->options, NULL, error) : NULL;
  if (session->filter)
    session->host.database = sl_sql_new(&(SlSqlSource){session->trace, session->filter}, 0);
  return session->filter != NULL;
}

void sl_session_note(SlSession *session, const char *note) {
  g_autofree char *line = g_strdelimit(g_utf8_make_valid(note, -1), "\r\n", ' ');
  if (!g_ptr_array_find_with_equal_func(session->notes, line, g_str_equal, NULL))
    g_ptr_array_add(session->notes, g_steal_pointer(&line));
}

void sl_session_note_problems(SlSession *session, const SlTrace *trace) {
  g_autoptr(SlProblems) problems = sl_problems_known(trace);
  for (guint i = 0; i < sl_problems_length(problems); i++) {
    const SlProblem *problem = sl_problems_at(problems, i);
    char *note = g_strdup_printf("%s: %" G_GUINT64_FORMAT " × %s: %s", trace->name, problem->count,
                                 problem->kind.name, _(problem->kind.description));
    if (g_hash_table_add(session->told_problems, note))
      sl_session_note(session, note);
  }
}

char *sl_session_take_notes(SlSession *session) {
  for (char *message; (message = g_async_queue_try_pop(logged)); g_free(message))
    sl_session_note(session, message);
  if (session->host.database) {
    g_auto(GStrv) lacks = sl_sql_take_notes(session->host.database);
    for (char **lack = lacks; *lack; lack++)
      sl_session_note(session, *lack);
    sl_session_note_problems(session, session->trace);
  }
  char *notes = session->notes->len > 0 ? g_strjoinv("\n", (GStrv)session->notes->pdata) : NULL;
  g_ptr_array_set_size(session->notes, 0);
  return notes;
}

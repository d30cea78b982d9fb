/* The loadable SQLite extension, which docs/notebooks.md describes. Rules and importers keep to the SQLite
 * that we link, so that no result depends on the host's. */
#include "app/extension/listings.h"
#include "app/extension/results.h"
#include "app/extension/views.h"
#include "core/error.h"
#include "core/i18n.h"

/* The first with SQLITE_DIRECTONLY for functions. */
enum { OLDEST_SQLITE = 3031000 };

/* A function needs it to find its session, so there is one for the process. */
static const sqlite3_api_routines *api;

typedef void (*Function)(SlSession *session, sqlite3_context *result, const char *const *words,
                         GError **error);

static void open_trace(SlSession *session, sqlite3_context *result, const char *const *words,
                       GError **error) {
  if (sl_session_open(session, words, error))
    api->result_text(result, g_strdup(session->trace->name), -1, g_free);
}

static void draw_figure(SlSession *session, sqlite3_context *result, const char *const *words,
                        GError **error) {
  if (!session->host.database || !*words) {
    sl_fail(error, SL_ERROR_USAGE, _("A figure needs an open trace, a format and the name of a view."));
    return;
  }
  GBytes *figure = sl_session_draw(session, words[0], words + 1, error);
  gsize size = 0;
  gpointer data = figure ? g_bytes_unref_to_data(figure, &size) : NULL;
  if (data)
    api->result_blob64(result, data, size, g_free);
}

static void take_notes(SlSession *session, sqlite3_context *result, const char *const *words,
                       GError **error) {
  char *notes = sl_session_take_notes(session);
  if (notes)
    api->result_text(result, notes, -1, g_free);
}

typedef struct {
  SlSession *session;
  Function function;
} Binding;

static void call(sqlite3_context *result, int argc, sqlite3_value **argv) {
  const Binding *binding = api->user_data(result);
  g_autofree const char **words = g_new0(const char *, argc + 1);
  g_autoptr(GError) error = NULL;
  for (int i = 0; i < argc && !error; i++)
    if (!(words[i] = (const char *)api->value_text(argv[i])))
      sl_fail(&error, SL_ERROR_USAGE, _("Argument %d is NULL."), i + 1);
  if (!error)
    binding->function(binding->session, result, words, &error);
  g_autofree char *message = error ? g_utf8_make_valid(error->message, -1) : NULL;
  if (message)
    api->result_error(result, message, -1);
}

static int add_functions(SlSession *session, sqlite3 *connection) {
  static const struct {
    const char *name;
    int n_arguments;
    Function function;
  } functions[] = {
      {"slackline_open", -1, open_trace},
      {"slackline_figure", -1, draw_figure},
      {"slackline_notes", 0, take_notes},
  };
  int status = SQLITE_OK;
  /* They read files, so the views and triggers of someone's database must not call them. */
  for (gsize i = 0; i < G_N_ELEMENTS(functions) && status == SQLITE_OK; i++)
    status = api->create_function_v2(
        connection, functions[i].name, functions[i].n_arguments, SQLITE_UTF8 | SQLITE_DIRECTONLY,
        g_memdup2(&(Binding){session, functions[i].function}, sizeof(Binding)), call, NULL, NULL, g_free);
  return status;
}

static int add_tables(SlSession *session, sqlite3 *connection) {
  int status = api->create_module_v2(connection, "slackline", &sl_view_module, session,
                                     (GDestroyNotify)sl_session_free);
  for (const SlSqlTable *const *table = sl_sql_tables; *table && status == SQLITE_OK; table++)
    status = sl_sql_host_offer(&session->host, connection, *table);
  for (const char *const *name = sl_listing_names; *name && status == SQLITE_OK; name++)
    status = api->create_module(connection, *name, &sl_listing_module, session);
  return status;
}

static gboolean is_loaded(sqlite3 *connection) {
  sqlite3_stmt *statement = NULL;
  int status = api->prepare_v2(connection, "SELECT slackline_notes()", -1, &statement, NULL);
  api->finalize(statement);
  return status == SQLITE_OK;
}

/* SQLite derives this name from the file's. */
__attribute__((visibility("default"))) int sqlite3_slackline_init(sqlite3 *connection, char **message,
                                                                  const sqlite3_api_routines *host);

int sqlite3_slackline_init(sqlite3 *connection, char **message, const sqlite3_api_routines *host) {
  if (host->libversion_number() < OLDEST_SQLITE) {
    *message = host->mprintf("Slackline needs SQLite 3.31 or later, and this is %s.", host->libversion());
    return SQLITE_ERROR;
  }
  if (!g_atomic_pointer_compare_and_exchange(&api, NULL, host) && api != host) {
    *message = host->mprintf("Another copy of SQLite in this process has loaded Slackline already.");
    return SQLITE_ERROR;
  }
  if (is_loaded(connection))
    return SQLITE_OK;
  SlSession *session = sl_session_new(api);
  int status = add_tables(session, connection);
  return status == SQLITE_OK ? add_functions(session, connection) : status;
}

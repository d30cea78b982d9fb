/* Reads the reports of one run, on one clock. */
#include "importers/nsys/nsys-importer.h"

#include "core/i18n.h"
#include "importers/gpu/gpu-memory.h"
#include "importers/nsys/report.h"
#include "importers/text/numbers.h"

static const char telling_table[] = "StringIds";

static const SlProblemKind unaligned_reports = {
    "unaligned_reports",
    N_("A report does not say when its recording began. All are taken to begin together.")};

typedef struct {
  char *host;
  SlTicks start; /* Since 1970; 0 where unknown. */
  guint first;   /* The index of the first report of this session. */
} Session;

static gboolean recognises(const SlProbe *probe) {
  return sl_probe_has_table(probe, telling_table);
}

static void list_sources(const char *path, GPtrArray *sources) {
  sl_add_databases(sources, path, telling_table);
}

static void clear_session(gpointer session) {
  g_free(((Session *)session)->host);
}

static Session read_session(SlDatabase *database) {
  Session session = {0};
  for (sl_database_scan(database, "TARGET_INFO_SYSTEM_ENV", "name value");
       !session.host && sl_database_next(database);)
    if (g_strcmp0(sl_database_text(database, 0), "Hostname") == 0)
      session.host = g_strdup(sl_database_text(database, 1));
  if (!session.host)
    session.host = g_strdup("");
  sl_database_scan(database, "TARGET_INFO_SESSION_START_TIME", "utcEpochNs");
  if (sl_database_next(database))
    session.start = CLAMP(sl_database_integer(database, 0, 0), 0, SL_LATEST_NANOSECOND);
  return session;
}

static GArray *read_sessions(GStrv files, GError **error) {
  g_autoptr(GArray) sessions = g_array_new(FALSE, FALSE, sizeof(Session));
  g_array_set_clear_func(sessions, clear_session);
  for (guint i = 0; files[i]; i++) {
    g_autoptr(SlDatabase) database = sl_database_open(files[i], NULL, error);
    if (!database)
      return NULL;
    Session session = read_session(database);
    const Session *earlier = (const Session *)sessions->data;
    while (session.first < i && (!session.start || earlier[session.first].start != session.start ||
                                 strcmp(earlier[session.first].host, session.host) != 0))
      session.first++;
    g_array_append_val(sessions, session);
  }
  return g_steal_pointer(&sessions);
}

static void read_report(SlNsysRun *whole, SlDatabase *database, guint index, const Session *session,
                        gboolean is_aligned) {
  g_auto(SlNsysReport) report = {whole,          database,      index,
                                 session->first, session->host, is_aligned ? session->start : 0};
  sl_nsys_begin(&report);
  sl_nsys_read_cuda(&report);
  sl_nsys_read_mpi(&report);
  sl_nsys_read_nvtx(&report);
  sl_nsys_read_synchronisation(&report);
  sl_nsys_read_system(&report);
}

static gboolean read_reports(SlNsysRun *whole, GStrv files, const GArray *sessions, GError **error) {
  SlImport *import = sl_unordered_import(whole->run);
  guint n_undated = 0;
  for (guint i = 0; i < sessions->len; i++) {
    n_undated += g_array_index(sessions, Session, i).start == 0;
    if (g_array_index(sessions, Session, i).first != i && !whole->records)
      whole->records = sl_id_table_new(NULL);
  }
  sl_problems_add(sl_import_problems(import), &unaligned_reports, sessions->len > 1 ? n_undated : 0);
  sl_job_begin_stage(sl_import_job(import), sessions->len);
  for (guint i = 0; i < sessions->len; i++) {
    g_autoptr(SlDatabase) database = sl_database_open(files[i], import, error);
    if (!database)
      return FALSE;
    sl_unordered_set_source(whole->run, files[i]);
    read_report(whole, database, i, &g_array_index(sessions, Session, i),
                sessions->len > 1 && n_undated == 0);
    sl_job_advance(sl_import_job(import), 1);
    if (!sl_job_continue(sl_import_job(import), error))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_run(const char *const *paths, const SlOptions *options, SlImport *import,
                         GError **error) {
  g_auto(GStrv) files = sl_list_databases(paths, telling_table);
  g_autoptr(GArray) sessions = read_sessions(files, error);
  if (!sessions)
    return FALSE;
  sl_definitions_set_clock(sl_import_definitions(import), "nsys-sqlite", SL_SECOND);
  g_autoptr(SlUnordered) run = sl_unordered_new(import);
  g_autoptr(GHashTable) ranks = sl_id_table_new(g_free);
  g_autoptr(GArray) allocations = g_array_new(FALSE, FALSE, sizeof(SlGpuAllocation));
  SlNsysRun whole = {run, ranks, NULL, sl_nsys_mpi_new(), allocations};
  gboolean is_read = read_reports(&whole, files, sessions, error);
  g_clear_pointer(&whole.records, g_hash_table_unref);
  sl_nsys_mpi_finish(whole.mpi, run);
  sl_add_gpu_memory(run, allocations);
  return is_read && sl_unordered_finish(run, error);
}

const SlImporter sl_nsys_importer = {recognises, read_run, list_sources};

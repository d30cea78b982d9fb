/* The processes, threads and clock of one report. */
#include "importers/nsys/report.h"

#include "core/i18n.h"
#include "importers/text/known-names.h"
#include "importers/text/numbers.h"

/* Times past this count from 1970, as those of `nsys export --ts-normalize` do. */
#define EPOCH_TIMES (1000000000 * SL_SECOND)

static const SlProblemKind repeated_rank = {
    "repeated_rank",
    N_("Two processes have the same MPI rank, as in reports of different runs. The second gets a "
       "further number, and no messages.")};

static void free_process(gpointer data) {
  SlNsysProcess *process = data;
  g_hash_table_unref(process->streams);
  g_hash_table_unref(process->queries);
  g_free(process);
}

static void free_thread(gpointer thread) {
  g_array_unref(((SlNsysThread *)thread)->calls);
  g_free((gpointer)((SlNsysThread *)thread)->name);
  g_free(thread);
}

void sl_nsys_begin(SlNsysReport *report) {
  SlDatabase *database = report->database;
  report->latest = SL_NO_TIME;
  report->processes = sl_id_table_new(free_process);
  report->threads = sl_id_table_new(free_thread);
  report->strings = sl_database_read_texts(database, "StringIds", "id value");
  report->process_names = sl_database_read_texts(database, "PROCESSES", "globalPid name");
  report->thread_names = sl_id_table_new(NULL);
  for (sl_database_scan(database, "ThreadNames", "globalTid nameId"); sl_database_next(database);)
    sl_id_table_insert(report->thread_names, sl_database_integer(database, 0, 0),
                       (gpointer)sl_nsys_string(report, 1));
  report->ranks = sl_id_table_new(NULL);
  for (sl_database_scan(database, "MPI_RANKS", "globalTid rank"); sl_database_next(database);) {
    gint64 rank = sl_database_integer(database, 1, -1);
    if (rank >= 0 && rank <= G_MAXINT32)
      sl_id_table_insert(report->ranks, sl_database_integer(database, 0, 0) >> SL_NSYS_ID_BITS,
                         GUINT_TO_POINTER((guint)rank + 1));
  }
  sl_database_scan(database, "COMPOSITE_EVENTS", "id");
  report->has_samples = sl_database_next(database);
}

void sl_nsys_clear(SlNsysReport *report) {
  GHashTable *tables[] = {report->strings,      report->ranks,     report->process_names,
                          report->thread_names, report->processes, report->threads};
  for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
    g_hash_table_unref(tables[i]);
}

SlTicks sl_nsys_time(const SlNsysReport *report, int column) {
  SlTicks time = sl_database_integer(report->database, column, SL_NO_TIME);
  return time == SL_NO_TIME || time > EPOCH_TIMES ? time : time + report->offset;
}

static gboolean is_repeated(SlNsysReport *report, SlRange extent) {
  if (!report->whole->records)
    return FALSE;
  const guint64 parts[] = {(guint64)extent.from, (guint64)extent.to, (guintptr)sl_nsys_process(report)->draft,
                           (guint64)sl_database_integer(report->database, SL_NSYS_OWNER, 0)};
  gint64 hash = (gint64)sl_hash_numbers(parts, G_N_ELEMENTS(parts));
  guint first = GPOINTER_TO_UINT(sl_id_table_lookup(report->whole->records, hash));
  if (!first)
    sl_id_table_insert(report->whole->records, hash, GUINT_TO_POINTER(first = report->index + 1));
  return first != report->index + 1;
}

gboolean sl_nsys_accept(SlNsysReport *report, SlRange *extent) {
  SlProblems *problems = sl_import_problems(sl_unordered_import(report->whole->run));
  if (is_repeated(report, *extent)) {
    sl_problems_add(problems, &sl_repeated_record, 1);
    return FALSE;
  }
  gboolean is_open = extent->to == SL_NO_TIME;
  if (is_open)
    extent->to = MAX(extent->from, report->latest);
  if (!sl_database_accept(report->database, *extent))
    return FALSE;
  sl_problems_add(problems, &sl_unfinished_call, is_open);
  report->latest = MAX(report->latest, extent->to);
  return TRUE;
}

gboolean sl_nsys_next(SlNsysReport *report, SlRange *extent) {
  while (!sl_unordered_has_failed(report->whole->run) && sl_database_next(report->database)) {
    *extent = (SlRange){sl_nsys_time(report, SL_NSYS_START), sl_nsys_time(report, SL_NSYS_END)};
    if (sl_nsys_accept(report, extent))
      return TRUE;
  }
  return FALSE;
}

/* The reports of one process's capture ranges share its rank. */
static guint32 claim_rank(const SlNsysReport *report, gint64 id) {
  guint32 rank = GPOINTER_TO_UINT(sl_id_table_lookup(report->ranks, id)) - 1;
  if (rank == SL_NONE)
    return SL_NONE;
  g_autofree char *identity = g_strdup_printf("%s %lld", report->host, (long long)id);
  const char *owner = sl_id_table_lookup(report->whole->ranks, rank);
  if (!owner)
    sl_id_table_insert(report->whole->ranks, rank, g_strdup(identity));
  if (!owner || strcmp(owner, identity) == 0)
    return rank;
  sl_problems_add_detailed(sl_import_problems(sl_unordered_import(report->whole->run)), &repeated_rank, 1,
                           _("rank %u"), rank);
  return SL_NONE;
}

static SlNsysProcess *add_process(SlNsysReport *report, gint64 id) {
  SlNsysProcess *process = g_new(SlNsysProcess, 1);
  *process =
      (SlNsysProcess){NULL, claim_rank(report, id), FALSE, sl_id_table_new(NULL), sl_id_table_new(NULL)};
  g_autofree char *key = g_strdup_printf("%u %lld", report->session, (long long)id);
  process->draft = process->rank != SL_NONE ? sl_unordered_rank(report->whole->run, process->rank)
                                            : sl_unordered_process(report->whole->run, key);
  const char *program = sl_id_table_lookup(report->process_names, (gint64)((guint64)id << SL_NSYS_ID_BITS));
  guint pid = id & SL_NSYS_ID_MASK;
  g_autofree char *name =
      program ? g_strdup_printf("%s, PID %u", program, pid) : g_strdup_printf("PID %u", pid);
  if (process->rank == SL_NONE)
    sl_draft_set_name(process->draft, name);
  if (*report->host)
    sl_draft_set_node(process->draft, report->host);
  sl_id_table_insert(report->processes, id, process);
  return process;
}

SlNsysProcess *sl_nsys_process(SlNsysReport *report) {
  gint64 owner = sl_database_integer(report->database, SL_NSYS_OWNER, -1);
  gpointer process = NULL;
  if (owner == -1 && g_hash_table_size(report->processes) == 1) {
    GHashTableIter only;
    g_hash_table_iter_init(&only, report->processes);
    g_hash_table_iter_next(&only, NULL, &process);
    return process;
  }
  process = sl_id_table_lookup(report->processes, owner >> SL_NSYS_ID_BITS);
  return process ? process : add_process(report, owner >> SL_NSYS_ID_BITS);
}

SlNsysThread *sl_nsys_thread(SlNsysReport *report) {
  gint64 id = sl_database_integer(report->database, SL_NSYS_OWNER, 0);
  SlNsysThread *thread = sl_id_table_lookup(report->threads, id);
  if (thread)
    return thread;
  SlNsysProcess *process = sl_nsys_process(report);
  g_autofree char *tid = g_strdup_printf("%u", (guint)(id & SL_NSYS_ID_MASK));
  const char *name = sl_id_table_lookup(report->thread_names, id);
  thread = g_new(SlNsysThread, 1);
  *thread = (SlNsysThread){process, sl_draft_thread(process->draft, tid),
                           name && *name ? g_strdup_printf("Thread %s (%s)", tid, name)
                                         : g_strconcat("Thread ", tid, NULL),
                           .calls = g_array_new(FALSE, FALSE, sizeof(SlRange))};
  sl_location_set_name(thread->location, thread->name);
  sl_id_table_insert(report->threads, id, thread);
  return thread;
}

const char *sl_nsys_string(const SlNsysReport *report, int column) {
  return sl_id_table_lookup(report->strings, sl_database_integer(report->database, column, -1));
}

const char *sl_nsys_name(const SlNsysReport *report, int column) {
  const char *name = sl_nsys_string(report, column);
  return name ? name : "(unnamed)";
}

void sl_nsys_note_call(SlNsysReport *report, SlNsysThread *thread, SlRange extent) {
  thread->is_traced = thread->process->is_traced = report->has_traced_process = TRUE;
  if (report->has_samples)
    g_array_append_val(thread->calls, extent);
}

SlLocation *sl_nsys_thread_labels(const SlNsysThread *thread, const char *purpose) {
  g_autofree char *name = g_strjoin(", ", thread->name, purpose, NULL);
  return sl_draft_labels(thread->process->draft, name);
}

/* Which threads make a process, and which rank that is. perf knows nothing of MPI. */
#include "importers/perf/recording.h"

#include "core/i18n.h"
#include "core/order.h"

static const SlProblemKind no_pids = {
    "perf_without_pids",
    N_("The samples do not say which threads belong to one process, so each is shown as a process. Print "
       "them with perf script -F +pid.")};

static const SlProblemKind launcher_samples = {
    "perf_launcher_samples", N_("A sample is of a small process beside the ranks, such as a script or "
                                "mpirun, and was left out so that it "
                                "does not pass for an idle rank. --keep-launchers keeps these.")};

/* A process with a tenth of the busiest one's samples may be part of the program. */
enum { LAUNCHER_SHARE = 10 };

static int compare_files(gconstpointer a, gconstpointer b) {
  return strverscmp((*(SlPerfFile *const *)a)->name, (*(SlPerfFile *const *)b)->name);
}

static gsize common_start(const GPtrArray *files) {
  const char *first = ((const SlPerfFile *)files->pdata[0])->name;
  gsize length = strlen(first);
  for (guint i = 1; i < files->len; i++)
    while (strncmp(first, ((const SlPerfFile *)files->pdata[i])->name, length) != 0)
      length--;
  while (length > 0 && g_ascii_isdigit(first[length - 1]))
    length--;
  return length;
}

/* The number after "rank", or else that in which the names differ, if it counts from 0: pids and the numbers
 * of nodes seldom do. */
static void find_ranks(GPtrArray *files) {
  g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
  gsize start = common_start(files);
  gboolean are_ranks = FALSE;
  for (guint i = 0; i < files->len; i++) {
    SlPerfFile *file = files->pdata[i];
    g_auto(GStrv) named = g_regex_split_simple(".*rank[-_.]?(\\d+)", file->name, G_REGEX_CASELESS, 0);
    const char *digits = g_strv_length(named) > 1 ? named[1] : file->name + start;
    guint64 rank = g_ascii_isdigit(*digits) ? g_ascii_strtoull(digits, NULL, 10) : SL_NONE;
    file->rank = rank <= G_MAXINT32 ? (guint32)rank : SL_NONE;
    are_ranks |= g_strv_length(named) > 1 || file->rank == 0;
    if (file->rank != SL_NONE)
      g_hash_table_add(ranks, GUINT_TO_POINTER(file->rank));
  }
  for (guint i = 0; (!are_ranks || g_hash_table_size(ranks) < files->len) && i < files->len; i++)
    ((SlPerfFile *)files->pdata[i])->rank = SL_NONE;
}

static int compare_threads(gconstpointer a, gconstpointer b) {
  const SlPerfThread *x = *(SlPerfThread *const *)a, *y = *(SlPerfThread *const *)b;
  if (x->pid != y->pid)
    return SL_COMPARE(x->pid, y->pid);
  return (x->tid == x->pid) != (y->tid == y->pid) ? (x->tid == x->pid ? -1 : 1) : SL_COMPARE(x->tid, y->tid);
}

static void supply_pids(SlPerfRecording *recording, SlPerfFile *file, gboolean is_one_process) {
  guint32 lowest = SL_NONE, n_lacking = 0;
  for (guint i = 0; i < file->threads->len; i++)
    lowest = MIN(lowest, ((const SlPerfThread *)file->threads->pdata[i])->tid);
  for (guint i = 0; i < file->threads->len; i++) {
    SlPerfThread *thread = file->threads->pdata[i];
    n_lacking += thread->pid == SL_NONE;
    if (thread->pid == SL_NONE)
      thread->pid = is_one_process ? lowest : thread->tid;
  }
  if (n_lacking > 1 && !is_one_process)
    sl_problems_add_detailed(sl_import_problems(recording->import), &no_pids, 1, "%s", file->name);
}

static gboolean runs_mpi(const SlPerfRecording *recording) {
  for (guint32 i = 0; i < recording->definitions->regions->len; i++)
    if (sl_definitions_region(recording->definitions, i)->activity == SL_ACTIVITY_MPI)
      return TRUE;
  return FALSE;
}

static const char *command_of(const SlPerfProcess *process) {
  return ((const SlPerfThread *)process->threads->pdata[0])->command->str;
}

/* Among the processes from `first` on. Where a file holds many ranks, one that mostly sleeps has their name.
 */
static void drop_launchers(const SlPerfRecording *recording, GArray *processes, guint first,
                           SlPerfProcess busiest) {
  for (guint i = processes->len; i-- > first;) {
    const SlPerfProcess *process = &g_array_index(processes, SlPerfProcess, i);
    if (process->n_samples * LAUNCHER_SHARE >= busiest.n_samples ||
        (!busiest.is_rank && g_str_equal(command_of(process), command_of(&busiest))))
      continue;
    sl_problems_add_detailed(sl_import_problems(recording->import), &launcher_samples, process->n_samples,
                             "%s %u", command_of(process), process->pid);
    g_array_remove_index(processes, i);
  }
}

/* The rank of a file is that of its busiest process: the others are scripts and daemons around it. */
static void add_processes(const SlPerfRecording *recording, SlPerfFile *file, GArray *processes,
                          gboolean drops_launchers) {
  g_ptr_array_sort(file->threads, compare_threads);
  guint first = processes->len, busiest = first;
  for (guint i = 0; i < file->threads->len; i++) {
    SlPerfThread *thread = file->threads->pdata[i];
    if (i == 0 || thread->pid != ((const SlPerfThread *)file->threads->pdata[i - 1])->pid)
      g_array_append_vals(processes, &(SlPerfProcess){file, thread->pid, .threads = g_ptr_array_new()}, 1);
    SlPerfProcess *process = &g_array_index(processes, SlPerfProcess, processes->len - 1);
    g_ptr_array_add(process->threads, thread);
    process->n_samples += thread->samples->len;
    if (process->n_samples > g_array_index(processes, SlPerfProcess, busiest).n_samples)
      busiest = processes->len - 1;
  }
  if (processes->len > first && file->rank != SL_NONE) {
    g_array_index(processes, SlPerfProcess, busiest).is_rank = TRUE;
    g_array_index(processes, SlPerfProcess, busiest).number = file->rank;
  }
  if (processes->len > first && drops_launchers)
    drop_launchers(recording, processes, first, g_array_index(processes, SlPerfProcess, busiest));
}

static void clear_process(gpointer process) {
  g_ptr_array_unref(((SlPerfProcess *)process)->threads);
}

static int compare_processes(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlPerfProcess *)a)->number, ((const SlPerfProcess *)b)->number);
}

GArray *sl_perf_processes(SlPerfRecording *recording, gboolean is_one_process) {
  GArray *processes = g_array_new(FALSE, FALSE, sizeof(SlPerfProcess));
  g_array_set_clear_func(processes, clear_process);
  g_ptr_array_sort(recording->files, compare_files);
  if (recording->files->len > 0)
    find_ranks(recording->files);
  guint32 next = 0;
  gboolean drops_launchers = !recording->keeps_launchers && runs_mpi(recording);
  for (guint i = 0; i < recording->files->len; i++) {
    SlPerfFile *file = recording->files->pdata[i];
    supply_pids(recording, file, is_one_process || file->rank != SL_NONE);
    add_processes(recording, file, processes, drops_launchers);
    next = file->rank == SL_NONE ? next : MAX(next, file->rank + 1);
  }
  for (guint i = 0; i < processes->len; i++)
    if (!g_array_index(processes, SlPerfProcess, i).is_rank)
      g_array_index(processes, SlPerfProcess, i).number = next++;
  g_array_sort(processes, compare_processes);
  return processes;
}

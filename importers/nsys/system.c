/* What Nsight records of every process below the one it starts: calls of the OS, samples, its own overhead.
 */
#include "importers/nsys/report.h"

#include "core/i18n.h"
#include "core/order.h"

static const SlProblemKind untraced_process = {
    "untraced_process",
    N_("A record belongs to a process without CUDA, NVTX or MPI, such as a launcher, and was left out.")};

typedef struct {
  gint64 chain, depth;
  guint32 region;
} Frame;

typedef struct {
  SlNsysThread *thread;
  SlTicks time;
  gint64 chain;
} Sample;

/* NULL for a thread of a process that is no part of the program. */
static SlNsysThread *thread_of_program(SlNsysReport *report) {
  SlNsysThread *thread = sl_nsys_thread(report);
  if (thread->process->is_traced || !report->has_traced_process)
    return thread;
  sl_problems_add(sl_import_problems(sl_unordered_import(report->whole->run)), &untraced_process, 1);
  return NULL;
}

static SlActivity activity_of(const char *name) {
  static const char *const sleeps[] = {"poll",  "select",  "sleep", "accept", "waitpid",
                                       "wait4", "sigwait", "pause", "yield"};
  if (g_str_has_prefix(name, "pthread_") || g_str_has_prefix(name, "sem") || strstr(name, "futex"))
    return SL_ACTIVITY_THREADS;
  for (guint i = 0; i < G_N_ELEMENTS(sleeps); i++)
    if (strstr(name, sleeps[i]))
      return SL_ACTIVITY_IDLE;
  return strstr(name, "mmap") || strstr(name, "munmap") ? SL_ACTIVITY_MEMORY : SL_ACTIVITY_IO;
}

/* A thread that has nothing but these is a helper that sleeps. */
static void read_runtime(SlNsysReport *report) {
  sl_database_scan(report->database, "OSRT_API", "start end globalTid nameId");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    SlNsysThread *thread = thread_of_program(report);
    if (!thread)
      continue;
    const char *name = sl_nsys_name(report, SL_NSYS_FURTHER);
    gboolean is_helper = !thread->is_traced && report->has_traced_process;
    sl_location_call(is_helper ? sl_nsys_thread_labels(thread, "OS runtime") : thread->location, extent,
                     sl_unordered_region(report->whole->run, name, activity_of(name)));
    if (!is_helper && report->has_samples)
      g_array_append_val(thread->calls, extent);
  }
}

static void read_overhead(SlNsysReport *report, const char *table) {
  sl_database_scan(report->database, table, "start end globalTid nameId");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    const SlNsysThread *thread = thread_of_program(report);
    if (thread)
      sl_location_call(sl_nsys_thread_labels(thread, "profiler"), extent,
                       sl_unordered_region(report->whole->run, sl_nsys_name(report, SL_NSYS_FURTHER),
                                           SL_ACTIVITY_MEASUREMENT));
  }
}

static int compare_frames(gconstpointer a, gconstpointer b) {
  const Frame *one = a, *other = b;
  return one->chain != other->chain ? SL_COMPARE(one->chain, other->chain)
                                    : SL_COMPARE(other->depth, one->depth);
}

/* By chain, the outermost first. An unresolved frame is named by its address, so its module serves better. */
static GArray *read_frames(SlNsysReport *report) {
  enum { CHAIN, DEPTH, SYMBOL, MODULE, IS_UNRESOLVED };
  SlDatabase *database = report->database;
  GArray *frames = g_array_new(FALSE, FALSE, sizeof(Frame));
  for (sl_database_scan(database, "SAMPLING_CALLCHAINS", "id stackDepth symbol module unresolved");
       sl_database_next(database);) {
    const char *name =
        sl_nsys_name(report, sl_database_integer(database, IS_UNRESOLVED, 0) ? MODULE : SYMBOL);
    Frame frame = {sl_database_integer(database, CHAIN, -1), sl_database_integer(database, DEPTH, 0),
                   sl_unordered_region(report->whole->run, name, SL_ACTIVITY_USER)};
    g_array_append_val(frames, frame);
  }
  g_array_sort(frames, compare_frames);
  return frames;
}

/* SL_NONE for a chain without frames. */
static guint32 context_of(SlUnordered *run, const GArray *frames, gint64 chain) {
  const Frame *all = (const Frame *)frames->data;
  g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint at = SL_FIRST_WHERE(i, 0, frames->len, all[i].chain >= chain);
       at < frames->len && all[at].chain == chain && regions->len < SL_MOST_CALL_DEPTH; at++)
    g_array_append_val(regions, all[at].region);
  return regions->len > 0
             ? sl_unordered_add_context(run, &(SlContext){(guint32 *)regions->data, regions->len, SL_NONE})
             : SL_NONE;
}

static int compare_samples(gconstpointer a, gconstpointer b) {
  const Sample *one = a, *other = b;
  return one->thread != other->thread ? SL_COMPARE((guintptr)one->thread, (guintptr)other->thread)
                                      : SL_COMPARE(one->time, other->time);
}

/* Also for an SlRange, by its start. */
static int compare_times(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(*(const SlTicks *)a, *(const SlTicks *)b);
}

/* A thread is sampled only while it runs, so a sample holds for no more than two of the usual gaps. */
static SlTicks longest_hold(const GArray *samples) {
  const Sample *all = (const Sample *)samples->data;
  g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(SlTicks));
  for (guint i = 1; i < samples->len; i++)
    if (all[i].thread == all[i - 1].thread)
      g_array_append_vals(gaps, &(SlTicks){MIN(all[i].time - all[i - 1].time, G_MAXINT32)}, 1);
  g_array_sort(gaps, compare_times);
  return gaps->len > 0 ? MAX(2 * g_array_index(gaps, SlTicks, (gaps->len - 1) / 2), 1) : 1;
}

/* Within a recorded call a sample would take that call's time, so there it is only drawn. */
static void add_samples(SlUnordered *run, const GArray *samples, const GArray *frames) {
  SlTicks hold = longest_hold(samples), busy_until = SL_NO_TIME;
  for (guint i = 0, n_begun = 0; i < samples->len; i++) {
    const Sample *sample = &g_array_index(samples, Sample, i);
    GArray *calls = sample->thread->calls;
    if (i == 0 || sample[-1].thread != sample->thread) {
      g_array_sort(calls, compare_times);
      n_begun = 0;
      busy_until = SL_NO_TIME;
    }
    for (; n_begun < calls->len && g_array_index(calls, SlRange, n_begun).from <= sample->time; n_begun++)
      busy_until = MAX(busy_until, g_array_index(calls, SlRange, n_begun).to);
    guint32 context = context_of(run, frames, sample->chain);
    if (context != SL_NONE)
      sl_location_sample(sample->time < busy_until ? sl_nsys_thread_labels(sample->thread, "samples")
                                                   : sample->thread->location,
                         sample->time, context, hold);
  }
}

/* A row without cycles is the stack of a thread that the scheduler took off its core. */
static void read_samples(SlNsysReport *report) {
  enum { CHAIN = SL_NSYS_FURTHER, CYCLES };
  g_autoptr(GArray) frames = read_frames(report);
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  sl_database_scan(report->database, "COMPOSITE_EVENTS", "start start globalTid id cpuCycles");
  for (SlRange extent; sl_nsys_next(report, &extent);) {
    Sample sample = {sl_database_integer(report->database, CYCLES, 1) ? thread_of_program(report) : NULL,
                     extent.from, sl_database_integer(report->database, CHAIN, 0)};
    if (sample.thread)
      g_array_append_val(samples, sample);
  }
  g_array_sort(samples, compare_samples);
  add_samples(report->whole->run, samples, frames);
}

void sl_nsys_read_system(SlNsysReport *report) {
  read_runtime(report);
  read_overhead(report, "PROFILER_OVERHEAD");
  read_overhead(report, "CUPTI_ACTIVITY_KIND_OVERHEAD");
  if (report->has_samples)
    read_samples(report);
}

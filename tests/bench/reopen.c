/* Opens and closes a trace 50 times, then cancels its import in mid-load.
 *
 *   reopen TRACE      prints: KIB_AFTER_5_ROUNDS KIB_AFTER_50_ROUNDS WORST_SECONDS_TO_CANCEL
 */
#include "importers/open.h"

#include <malloc.h>
#include <stdio.h>

enum { N_ROUNDS = 50, N_WARM_UP_ROUNDS = 5, N_CANCELS = 5 };

typedef struct {
  SlJob *job;
  double fraction;
  gint64 cancelled;
} Canceller;

static guint64 resident_kib(void) {
  /* As the window does once it has closed a trace. */
  malloc_trim(0);
  g_autofree char *status = NULL;
  g_file_get_contents("/proc/self/status", &status, NULL, NULL);
  return g_ascii_strtoull(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL, 10);
}

static gpointer cancel_at_fraction(gpointer data) {
  Canceller *canceller = data;
  while (sl_job_fraction(canceller->job) < canceller->fraction)
    g_usleep(100);
  canceller->cancelled = g_get_monotonic_time();
  sl_job_cancel(canceller->job);
  return NULL;
}

static double seconds_to_cancel(const char *const *paths, double fraction) {
  g_autoptr(SlJob) job = sl_job_new("open");
  Canceller canceller = {job, fraction};
  GThread *thread = g_thread_new("cancel", cancel_at_fraction, &canceller);
  g_autoptr(SlTrace) trace = sl_open_trace(paths, &(SlOpenSettings){.skips_cache = TRUE}, job, NULL);
  gint64 ended = g_get_monotonic_time();
  g_thread_join(thread);
  if (trace)
    g_error("the trace is too small to be cancelled");
  return (double)(ended - canceller.cancelled) / G_USEC_PER_SEC;
}

int main(int argc, char **argv) {
  if (argc != 2)
    return 2;
  const char *paths[] = {argv[1], NULL};
  guint64 early_kib = 0;
  for (int round = 1; round <= N_ROUNDS; round++) {
    g_autoptr(GError) error = NULL;
    SlTrace *trace =
        sl_open_trace(paths, &(SlOpenSettings){.skips_cache = round % N_WARM_UP_ROUNDS == 1}, NULL, &error);
    if (!trace)
      g_error("%s", error->message);
    sl_trace_unref(trace);
    if (round == N_WARM_UP_ROUNDS)
      early_kib = resident_kib();
  }
  guint64 late_kib = resident_kib();
  double worst = 0;
  for (int i = 1; i <= N_CANCELS; i++) {
    double seconds = seconds_to_cancel(paths, 0.1 * i);
    worst = MAX(worst, seconds);
  }
  printf("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %f\n", early_kib, late_kib, worst);
  return 0;
}

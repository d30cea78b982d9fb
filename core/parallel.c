#include "core/parallel.h"

#include <stdatomic.h>

enum { MOST_WORKERS = 256 };

typedef struct {
  guint count;
  SlLoopBody body;
  gpointer data;
  SlJob *job;
  atomic_uint next_index, next_worker;
} Loop;

guint sl_worker_count(void) {
  const char *chosen = g_getenv("SLACKLINE_THREADS");
  guint64 count = chosen ? g_ascii_strtoull(chosen, NULL, 10) : g_get_num_processors();
  return (guint)CLAMP(count, 1, MOST_WORKERS);
}

static gpointer work_through(gpointer data) {
  Loop *loop = data;
  guint worker = loop->next_worker++;
  for (guint index = loop->next_index++; index < loop->count && !sl_job_is_cancelled(loop->job);
       index = loop->next_index++)
    loop->body(index, worker, loop->data);
  return NULL;
}

gboolean sl_parallel_for(guint count, SlLoopBody body, gpointer data, SlJob *job, GError **error) {
  Loop loop = {.count = count, .body = body, .data = data, .job = job};
  GThread *helpers[MOST_WORKERS];
  guint n_workers = sl_worker_count(), n_helpers = 0;
  /* Where the system grants fewer threads, those do all the work. */
  for (; n_helpers + 1 < MIN(count, n_workers); n_helpers++) {
    helpers[n_helpers] = g_thread_try_new("slackline-worker", work_through, &loop, NULL);
    if (!helpers[n_helpers])
      break;
  }
  work_through(&loop);
  for (guint i = 0; i < n_helpers; i++)
    g_thread_join(helpers[i]);
  return sl_job_continue(job, error);
}

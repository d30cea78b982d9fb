#include "core/job.h"

#include <stdatomic.h>

struct SlJob {
  char *title;
  GCancellable *cancellable;
  atomic_uint_fast64_t total, completed;
  gboolean is_started;
  const SlJobSteps *steps;
  gpointer input, user_data;
};

SlJob *sl_job_new(const char *title) {
  SlJob *job = g_atomic_rc_box_new0(SlJob);
  job->title = g_strdup(title);
  job->cancellable = g_cancellable_new();
  return job;
}

SlJob *sl_job_ref(SlJob *job) {
  return g_atomic_rc_box_acquire(job);
}

static void clear_job(gpointer data) {
  SlJob *job = data;
  g_free(job->title);
  g_object_unref(job->cancellable);
}

void sl_job_unref(SlJob *job) {
  g_atomic_rc_box_release_full(job, clear_job);
}

static void run_in_worker(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  SlJob *job = data;
  GError *error = NULL;
  gpointer result = sl_job_continue(job, &error) ? job->steps->work(job->input, job, &error) : NULL;
  if (job->steps->free_input)
    job->steps->free_input(job->input);
  if (error)
    g_task_return_error(task, error);
  else
    g_task_return_pointer(task, result, job->steps->free_result);
}

static void hand_over(GObject *source, GAsyncResult *outcome, gpointer data) {
  SlJob *job = data;
  job->is_started = FALSE;
  if (sl_job_is_cancelled(job))
    return;
  g_autoptr(GError) error = NULL;
  gpointer result = g_task_propagate_pointer(G_TASK(outcome), &error);
  job->steps->done(result, error, job->user_data);
}

void sl_job_start(SlJob *job, const SlJobSteps *steps, gpointer input, gpointer user_data) {
  job->steps = steps;
  job->input = input;
  job->user_data = user_data;
  job->is_started = TRUE;
  g_autoptr(GTask) task = g_task_new(NULL, job->cancellable, hand_over, job);
  g_task_set_task_data(task, sl_job_ref(job), (GDestroyNotify)sl_job_unref);
  g_task_run_in_thread(task, run_in_worker);
}

void sl_job_cancel(SlJob *job) {
  g_cancellable_cancel(job->cancellable);
}

void sl_job_abandon(SlJob **slot) {
  if (*slot)
    sl_job_cancel(*slot);
  g_clear_pointer(slot, sl_job_unref);
}

const char *sl_job_title(const SlJob *job) {
  return job->title;
}

gboolean sl_job_is_running(const SlJob *job) {
  return job->is_started && !sl_job_is_cancelled(job);
}

double sl_job_fraction(const SlJob *job) {
  guint64 total = job->total;
  return total ? MIN(1.0, (double)job->completed / (double)total) : -1.0;
}

GCancellable *sl_job_cancellable(const SlJob *job) {
  return job ? job->cancellable : NULL;
}

gboolean sl_job_is_cancelled(const SlJob *job) {
  return g_cancellable_is_cancelled(sl_job_cancellable(job));
}

gboolean sl_job_continue(const SlJob *job, GError **error) {
  return !g_cancellable_set_error_if_cancelled(sl_job_cancellable(job), error);
}

void sl_job_begin_stage(SlJob *job, guint64 total) {
  if (!job)
    return;
  job->completed = 0;
  job->total = total;
}

void sl_job_advance(SlJob *job, guint64 amount) {
  if (job)
    job->completed += amount;
}

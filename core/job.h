/* A job is one piece of background work: its progress, its cancellation and the way back to the main loop.
 * The functions that a worker calls accept NULL, for work that nobody watches. */
#pragma once

#include <gio/gio.h>

typedef struct SlJob SlJob;

SlJob *sl_job_new(const char *title);
SlJob *sl_job_ref(SlJob *job);
void sl_job_unref(SlJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlJob, sl_job_unref)

/* Runs in a worker thread. Returns the result, or NULL with `error` set. */
typedef gpointer (*SlJobWork)(gpointer input, SlJob *job, GError **error);
/* Runs in the main loop, and owns `result`. Never called once the job is cancelled. */
typedef void (*SlJobDone)(gpointer result, const GError *error, gpointer user_data);

typedef struct {
  SlJobWork work;
  GDestroyNotify free_input; /* Called in the worker. May be NULL. */
  GDestroyNotify free_result;
  SlJobDone done;
} SlJobSteps;

/* Takes `input`. `steps` must be static. */
void sl_job_start(SlJob *job, const SlJobSteps *steps, gpointer input, gpointer user_data);

void sl_job_cancel(SlJob *job);
/* Cancels and releases the job in `slot`, if any: how a newer request replaces an older one. */
void sl_job_abandon(SlJob **slot);

const char *sl_job_title(const SlJob *job);
/* TRUE from sl_job_start() until the job is done or cancelled. For the main thread. */
gboolean sl_job_is_running(const SlJob *job);
/* Progress of the present stage from 0 to 1, or a negative number where it is unknown. */
double sl_job_fraction(const SlJob *job);

GCancellable *sl_job_cancellable(const SlJob *job);
gboolean sl_job_is_cancelled(const SlJob *job);
/* FALSE, with G_IO_ERROR_CANCELLED, once the job is cancelled. */
gboolean sl_job_continue(const SlJob *job, GError **error);
void sl_job_begin_stage(SlJob *job, guint64 total);
void sl_job_advance(SlJob *job, guint64 amount);

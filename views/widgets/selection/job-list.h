/* The jobs of one open trace that the user may watch and cancel. For the main thread.
 *
 * Signals:
 *   "started" ()
 *   "cancelled" ()   the user cancelled all jobs, whose `done` will therefore never be called */
#pragma once

#include "core/job.h"

#define SL_TYPE_JOB_LIST (sl_job_list_get_type())
G_DECLARE_FINAL_TYPE(SlJobList, sl_job_list, SL, JOB_LIST, GObject)

SlJobList *sl_job_list_new(void);

/* Abandons the job in `slot` and starts a new one there, as sl_job_start() does. The owner of the slot calls
 * sl_job_abandon() on it before `user_data` goes away. `title` is translated: "Finding waits". */
void sl_job_list_start(SlJobList *self, SlJob **slot, const char *title, const SlJobSteps *steps,
                       gpointer input, gpointer user_data);

/* The job that has been running longest, or NULL. `count` may be NULL. */
SlJob *sl_job_list_oldest(SlJobList *self, guint *count);
void sl_job_list_cancel(SlJobList *self);

#include "views/widgets/selection/job-list.h"

struct _SlJobList {
  GObject parent;
  GPtrArray *jobs;
};

G_DEFINE_FINAL_TYPE(SlJobList, sl_job_list, G_TYPE_OBJECT)

static guint started_signal, cancelled_signal;

SlJobList *sl_job_list_new(void) {
  return g_object_new(SL_TYPE_JOB_LIST, NULL);
}

static void drop_finished(SlJobList *self) {
  for (guint i = self->jobs->len; i-- > 0;)
    if (!sl_job_is_running(g_ptr_array_index(self->jobs, i)))
      g_ptr_array_remove_index(self->jobs, i);
}

void sl_job_list_start(SlJobList *self, SlJob **slot, const char *title, const SlJobSteps *steps,
                       gpointer input, gpointer user_data) {
  sl_job_abandon(slot);
  drop_finished(self);
  *slot = sl_job_new(title);
  g_ptr_array_add(self->jobs, sl_job_ref(*slot));
  sl_job_start(*slot, steps, input, user_data);
  g_signal_emit(self, started_signal, 0);
}

SlJob *sl_job_list_oldest(SlJobList *self, guint *count) {
  drop_finished(self);
  if (count)
    *count = self->jobs->len;
  return self->jobs->len ? g_ptr_array_index(self->jobs, 0) : NULL;
}

void sl_job_list_cancel(SlJobList *self) {
  for (guint i = 0; i < self->jobs->len; i++)
    sl_job_cancel(g_ptr_array_index(self->jobs, i));
  g_signal_emit(self, cancelled_signal, 0);
}

static void sl_job_list_finalize(GObject *object) {
  g_ptr_array_unref(SL_JOB_LIST(object)->jobs);
  G_OBJECT_CLASS(sl_job_list_parent_class)->finalize(object);
}

static void sl_job_list_class_init(SlJobListClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = sl_job_list_finalize;
  started_signal =
      g_signal_new("started", SL_TYPE_JOB_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  cancelled_signal =
      g_signal_new("cancelled", SL_TYPE_JOB_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void sl_job_list_init(SlJobList *self) {
  self->jobs = g_ptr_array_new_with_free_func((GDestroyNotify)sl_job_unref);
}

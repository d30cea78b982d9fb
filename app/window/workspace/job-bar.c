#include "app/window/workspace/job-bar.h"

#include "core/i18n.h"

enum { UPDATE_INTERVAL_MS = 100 };

struct _SlJobBar {
  AdwBin parent;
  SlJobList *jobs;
  SlJob *watched;
  guint timer;
  GtkWidget *title, *progress;
};

G_DEFINE_FINAL_TYPE(SlJobBar, sl_job_bar, ADW_TYPE_BIN)

static gboolean update(gpointer data) {
  SlJobBar *self = data;
  guint count;
  SlJob *job = sl_job_list_oldest(self->jobs, &count);
  gboolean has_lasted = job && (job == self->watched || gtk_widget_get_visible(GTK_WIDGET(self)));
  g_clear_pointer(&self->watched, sl_job_unref);
  gtk_widget_set_visible(GTK_WIDGET(self), has_lasted);
  if (!job) {
    self->timer = 0;
    return G_SOURCE_REMOVE;
  }
  self->watched = sl_job_ref(job);
  g_autofree char *several = g_strdup_printf(_("%s, and %u more"), sl_job_title(job), count - 1);
  gtk_label_set_text(GTK_LABEL(self->title), count > 1 ? several : sl_job_title(job));
  if (sl_job_fraction(job) < 0)
    gtk_progress_bar_pulse(GTK_PROGRESS_BAR(self->progress));
  else
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), sl_job_fraction(job));
  return G_SOURCE_CONTINUE;
}

static void watch(SlJobBar *self) {
  if (!self->timer)
    self->timer = g_timeout_add(UPDATE_INTERVAL_MS, update, self);
}

static void cancel(SlJobBar *self) {
  sl_job_list_cancel(self->jobs);
}

GtkWidget *sl_job_bar_new(SlJobList *jobs) {
  SlJobBar *self = g_object_new(SL_TYPE_JOB_BAR, "visible", FALSE, NULL);
  self->jobs = g_object_ref(jobs);
  g_signal_connect_object(jobs, "started", G_CALLBACK(watch), self, G_CONNECT_SWAPPED);
  watch(self);
  return GTK_WIDGET(self);
}

static void sl_job_bar_dispose(GObject *object) {
  SlJobBar *self = SL_JOB_BAR(object);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->watched, sl_job_unref);
  g_clear_object(&self->jobs);
  G_OBJECT_CLASS(sl_job_bar_parent_class)->dispose(object);
}

static void sl_job_bar_class_init(SlJobBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_job_bar_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/job-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, SlJobBar, title);
  gtk_widget_class_bind_template_child(widget_class, SlJobBar, progress);
  gtk_widget_class_bind_template_callback(widget_class, cancel);
}

static void sl_job_bar_init(SlJobBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

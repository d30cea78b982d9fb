#include "views/widgets/pane/result-frame.h"

#include "core/error.h"
#include "core/i18n.h"

struct _SlResultFrame {
  AdwBin parent;
  GtkWidget *content, *busy, *status, *title, *message, *retry;
};

G_DEFINE_FINAL_TYPE(SlResultFrame, sl_result_frame, ADW_TYPE_BIN)

static guint retry_signal;

SlResultFrame *sl_result_frame_new(GtkWidget *content) {
  SlResultFrame *self = g_object_new(SL_TYPE_RESULT_FRAME, NULL);
  self->content = content;
  gtk_overlay_set_child(GTK_OVERLAY(adw_bin_get_child(ADW_BIN(self))), content);
  return self;
}

/* No spinner: drawn in software, one takes processor time from the work that it stands for. */
static void set_busy(SlResultFrame *self, gboolean is_busy) {
  gtk_widget_set_visible(self->busy, is_busy);
  (is_busy ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->content, "out-of-date");
}

void sl_result_frame_show_busy(SlResultFrame *self) {
  set_busy(self, TRUE);
}

static void show_status(SlResultFrame *self, const char *title, const char *message, gboolean offers_retry) {
  set_busy(self, FALSE);
  gtk_label_set_text(GTK_LABEL(self->title), title);
  gtk_label_set_text(GTK_LABEL(self->message), message);
  gtk_widget_set_visible(self->retry, offers_retry);
  gtk_widget_set_visible(self->status, TRUE);
  gtk_widget_set_sensitive(self->content, FALSE);
}

void sl_result_frame_show_outcome(SlResultFrame *self, const GError *error) {
  if (error) {
    gboolean is_missing = g_error_matches(error, SL_ERROR, SL_ERROR_NOT_MEASURABLE);
    show_status(self, is_missing ? _("Nothing to Show") : _("Cannot Show This"), error->message, FALSE);
    return;
  }
  set_busy(self, FALSE);
  gtk_widget_set_visible(self->status, FALSE);
  gtk_widget_set_sensitive(self->content, TRUE);
}

void sl_result_frame_show_cancelled(SlResultFrame *self) {
  if (gtk_widget_get_visible(self->busy))
    show_status(self, _("Cancelled"), "", TRUE);
}

static void retry(SlResultFrame *self) {
  g_signal_emit(self, retry_signal, 0);
}

static void sl_result_frame_class_init(SlResultFrameClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  retry_signal =
      g_signal_new("retry", SL_TYPE_RESULT_FRAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/result-frame.ui");
  gtk_widget_class_bind_template_child(widget_class, SlResultFrame, busy);
  gtk_widget_class_bind_template_child(widget_class, SlResultFrame, status);
  gtk_widget_class_bind_template_child(widget_class, SlResultFrame, title);
  gtk_widget_class_bind_template_child(widget_class, SlResultFrame, message);
  gtk_widget_class_bind_template_child(widget_class, SlResultFrame, retry);
  gtk_widget_class_bind_template_callback(widget_class, retry);
}

static void sl_result_frame_init(SlResultFrame *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

#include "app/window/document/document.h"

#include "app/opening/opening.h"
#include "app/window/document/loading.h"
#include "core/i18n.h"

struct _SlDocument {
  GObject parent;
  SlSelection *selection;
  SlLoading *wanted; /* The newest request, without traces. */
  SlLoading *shown;  /* NULL unless the first run of `wanted` is read. */
  SlJob *job;
  GError *error;
};

G_DEFINE_FINAL_TYPE(SlDocument, sl_document, G_TYPE_OBJECT)

static guint state_changed_signal, notice_signal;

typedef struct {
  SlLoading *loading;
  SlDocument *document; /* Only for the main thread. */
} Input;

static void show_preview(const SlTrace *preview, gpointer data) {
  SlDocument *self = data;
  gboolean is_first = !sl_selection_trace(self->selection);
  sl_selection_set_trace(self->selection, preview);
  if (is_first)
    g_signal_emit(self, state_changed_signal, 0);
}

static gpointer load(gpointer data, SlJob *job, GError **error) {
  Input *input = data;
  return sl_loading_run(input->loading, show_preview, input->document, job, error);
}

static void free_input(gpointer data) {
  sl_loading_free(((Input *)data)->loading);
  g_free(data);
}

static void want(SlDocument *self, const GPtrArray *runs, const SlOptions *derive_options) {
  g_autoptr(SlLoading) old = self->wanted;
  self->wanted =
      sl_loading_new(runs, sl_selection_options(self->selection, SL_SCOPE_OPEN), derive_options, NULL);
}

/* So that the controls never claim what the shown trace lacks. */
static void take_back_request(SlDocument *self) {
  want(self, self->shown->runs, self->shown->derive_options);
  sl_selection_set_options(self->selection, SL_SCOPE_DERIVE, self->shown->derive_options);
  g_signal_emit(self, state_changed_signal, 0);
}

void sl_document_fail(SlDocument *self, const GError *error) {
  sl_job_abandon(&self->job);
  if (self->shown) {
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
      sl_document_notify(self, "%s", error->message);
    take_back_request(self);
    return;
  }
  g_clear_error(&self->error);
  self->error = g_error_copy(error);
  g_signal_emit(self, state_changed_signal, 0);
}

/* Until the user names another, for the views that show code. */
static void suggest_source_folder(SlDocument *self) {
  const char *path = sl_document_paths(self)[0];
  g_autofree char *folder = g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
  if (!sl_options_get(sl_selection_options(self->selection, "inspector"), "source-folder"))
    sl_selection_set_option(self->selection, "inspector", "source-folder", folder);
}

static void show_result(gpointer result, const GError *error, gpointer data) {
  SlDocument *self = data;
  g_clear_pointer(&self->job, sl_job_unref);
  if (error) {
    sl_document_fail(self, error);
    return;
  }
  g_clear_pointer(&self->shown, sl_loading_free);
  self->shown = result;
  g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func((GDestroyNotify)sl_trace_unref);
  for (guint i = 1; i < self->shown->derived->len; i++)
    g_ptr_array_add(others, sl_trace_ref(self->shown->derived->pdata[i]));
  if (self->shown->attach_failure) {
    sl_document_notify(self, _("The attached files are left out. %s"), self->shown->attach_failure);
    want(self, self->shown->runs, self->shown->derive_options);
    sl_selection_set_options(self->selection, SL_SCOPE_DERIVE, self->shown->derive_options);
  }
  suggest_source_folder(self);
  sl_selection_set_trace(self->selection, self->shown->derived->pdata[0]);
  sl_selection_set_other_runs(self->selection, others);
  g_signal_emit(self, state_changed_signal, 0);
}

void sl_document_open(SlDocument *self, GPtrArray *runs) {
  static const SlJobSteps steps = {load, free_input, (GDestroyNotify)sl_loading_free, show_result};
  want(self, runs, sl_selection_options(self->selection, SL_SCOPE_DERIVE));
  Input *input = g_new(Input, 1);
  *input = (Input){sl_loading_new(self->wanted->runs, self->wanted->open_options,
                                  self->wanted->derive_options, self->shown),
                   self};
  if (!input->loading->recorded->pdata[0])
    g_clear_pointer(&self->shown, sl_loading_free);
  g_clear_error(&self->error);
  sl_job_list_start(sl_selection_jobs(self->selection), &self->job,
                    self->shown ? _("Preparing the trace") : _("Reading the trace"), &steps, input, self);
  g_signal_emit(self, state_changed_signal, 0);
}

void sl_document_reload(SlDocument *self) {
  g_clear_pointer(&self->shown, sl_loading_free);
  if (self->wanted->runs->len)
    sl_document_open(self, self->wanted->runs);
}

static void on_selection_changed(SlDocument *self, guint aspects) {
  if ((aspects & SL_ASPECT_OPTIONS) && self->wanted->runs->len &&
      (!sl_options_equal(self->wanted->open_options, sl_selection_options(self->selection, SL_SCOPE_OPEN)) ||
       !sl_options_equal(self->wanted->derive_options,
                         sl_selection_options(self->selection, SL_SCOPE_DERIVE))))
    sl_document_open(self, self->wanted->runs);
}

static void on_cancelled(SlDocument *self) {
  g_autoptr(GError) error =
      g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CANCELLED, _("The trace was not read to its end."));
  if (self->job)
    sl_document_fail(self, error);
}

void sl_document_close(SlDocument *self) {
  sl_job_abandon(&self->job);
  g_signal_handlers_disconnect_by_data(self->selection, self);
}

SlDocument *sl_document_new(void) {
  return g_object_new(SL_TYPE_DOCUMENT, NULL);
}

SlSelection *sl_document_selection(SlDocument *self) {
  return self->selection;
}

GPtrArray *sl_document_runs(SlDocument *self) {
  return self->wanted->runs;
}

const char *const *sl_document_paths(SlDocument *self) {
  return self->wanted->runs->len ? self->wanted->runs->pdata[0] : NULL;
}

const SlTrace *sl_document_recorded(SlDocument *self) {
  return self->shown ? self->shown->recorded->pdata[0] : NULL;
}

const GError *sl_document_error(SlDocument *self) {
  return self->error;
}

void sl_document_notify(SlDocument *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_signal_emit(self, notice_signal, 0, message);
}

gboolean sl_document_may_write(SlDocument *self, const char *path) {
  g_autoptr(GError) error = NULL;
  for (guint i = 0; !error && i < self->wanted->runs->len; i++)
    if (!sl_check_output(path, self->wanted->runs->pdata[i], &error))
      sl_document_notify(self, "%s", error->message);
  return !error;
}

static void sl_document_finalize(GObject *object) {
  SlDocument *self = SL_DOCUMENT(object);
  sl_job_abandon(&self->job);
  sl_selection_close(self->selection);
  g_object_unref(self->selection);
  sl_loading_free(self->wanted);
  g_clear_pointer(&self->shown, sl_loading_free);
  g_clear_error(&self->error);
  G_OBJECT_CLASS(sl_document_parent_class)->finalize(object);
}

static void sl_document_class_init(SlDocumentClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = sl_document_finalize;
  state_changed_signal =
      g_signal_new("state-changed", SL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  notice_signal = g_signal_new("notice", SL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void sl_document_init(SlDocument *self) {
  g_autoptr(GPtrArray) no_runs = g_ptr_array_new();
  self->selection = sl_selection_new();
  self->wanted = sl_loading_new(no_runs, NULL, NULL, NULL);
  g_signal_connect_object(self->selection, "changed", G_CALLBACK(on_selection_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(sl_selection_jobs(self->selection), "cancelled", G_CALLBACK(on_cancelled), self,
                          G_CONNECT_SWAPPED);
}

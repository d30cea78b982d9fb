#include "app/window/exporting/saving.h"

#include "core/i18n.h"

typedef struct {
  char *path;
  SlFileWriter write;
  gpointer input;
  GDestroyNotify free_input;
} Saving;

static void free_saving(gpointer data) {
  Saving *saving = data;
  saving->free_input(saving->input);
  g_free(saving->path);
  g_free(saving);
}

static gpointer save(gpointer data, SlJob *job, GError **error) {
  const Saving *saving = data;
  return saving->write(saving->input, saving->path, job, error) ? g_filename_display_basename(saving->path)
                                                                : NULL;
}

static void tell_outcome(gpointer name, const GError *error, gpointer document) {
  if (error)
    sl_document_notify(document, "%s", error->message);
  else
    sl_document_notify(document, _("Saved “%s”."), (char *)name);
  g_free(name);
}

/* Closing the document cancels all its jobs. */
void sl_save_in_job(SlDocument *document, const char *title, const char *path, SlFileWriter write,
                    gpointer input, GDestroyNotify free_input) {
  static const SlJobSteps steps = {save, free_saving, g_free, tell_outcome};
  Saving *saving = g_new(Saving, 1);
  *saving = (Saving){g_strdup(path), write, input, free_input};
  g_autoptr(SlJob) job = NULL;
  if (sl_document_may_write(document, path))
    sl_job_list_start(sl_selection_jobs(sl_document_selection(document)), &job, title, &steps, saving,
                      document);
  else
    free_saving(saving);
}

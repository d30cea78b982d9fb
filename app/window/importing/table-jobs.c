#include "app/window/importing/table-jobs.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/csv/preview.h"
#include "importers/csv/remembered.h"

static const char job_key[] = "table-job";

typedef struct {
  GStrv words; /* Paths or titles. */
  SlOptions *options;
} Input;

typedef struct {
  SlJob *job;
  SlJobDone done;
  gpointer owner;
} Slot;

static void free_input(gpointer data) {
  g_strfreev(((Input *)data)->words);
  sl_options_free(((Input *)data)->options);
  g_free(data);
}

static void free_slot(gpointer slot) {
  sl_job_abandon(&((Slot *)slot)->job);
  g_free(slot);
}

static void deliver(gpointer result, const GError *error, gpointer data) {
  const Slot *slot = data;
  slot->done(result, error, slot->owner);
}

static void start(const SlJobSteps *steps, gpointer owner, const char *const *words, const SlOptions *options,
                  SlJobDone done) {
  Input *input = g_new(Input, 1);
  *input = (Input){g_strdupv((GStrv)words), sl_options_copy(options)};
  Slot *slot = g_new(Slot, 1);
  *slot = (Slot){sl_job_new(_("Reading the table")), done, owner};
  g_object_set_data_full(owner, job_key, slot, free_slot);
  sl_job_start(slot->job, steps, input, slot);
}

void sl_table_job_abandon(gpointer owner) {
  g_object_set_data(owner, job_key, NULL);
}

static gpointer preview(gpointer data, SlJob *job, GError **error) {
  const Input *input = data;
  return sl_table_preview_new((const char *const *)input->words, input->options, job, error);
}

void sl_table_job_preview(gpointer owner, const char *const *paths, const SlOptions *options,
                          SlJobDone done) {
  static const SlJobSteps steps = {preview, free_input, (GDestroyNotify)sl_table_preview_free, deliver};
  start(&steps, owner, paths, options, done);
}

static gpointer recall(gpointer data, SlJob *job, GError **error) {
  g_autoptr(SlTablePreview) table = preview(data, job, error);
  SlOptions *options = table ? sl_mapping_recall((const char *const *)table->titles) : NULL;
  if (table && !options)
    sl_fail(error, SL_ERROR_NEEDS_MAPPING, _("No columns are remembered for this header."));
  return options;
}

void sl_table_job_recall(gpointer owner, const char *const *paths, SlJobDone done) {
  static const SlJobSteps steps = {recall, free_input, (GDestroyNotify)sl_options_free, deliver};
  start(&steps, owner, paths, NULL, done);
}

static gpointer remember(gpointer data, SlJob *job, GError **error) {
  const Input *input = data;
  return sl_mapping_remember((const char *const *)input->words, input->options, error) ? g_strdup("") : NULL;
}

void sl_table_job_remember(gpointer owner, const char *const *titles, const SlOptions *options,
                           SlJobDone done) {
  static const SlJobSteps steps = {remember, free_input, g_free, deliver};
  start(&steps, owner, titles, options, done);
}

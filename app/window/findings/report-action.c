#include "app/report/compose.h"
#include "app/window/document/view-state.h"
#include "app/window/exporting/saving.h"
#include "app/window/findings/findings.h"
#include "core/i18n.h"
#include "views/findings/findings.h"
#include "views/widgets/controls/file-choice.h"
#include "views/widgets/pane/view-task.h"

typedef struct {
  SlViewTask *rules;
  GPtrArray *runs;
  SlProject *project;
} Input;

static void free_input(gpointer data) {
  Input *input = data;
  sl_view_task_free(input->rules);
  g_ptr_array_unref(input->runs);
  sl_project_free(input->project);
  g_free(input);
}

static gboolean write_report(gpointer data, const char *path, SlJob *job, GError **error) {
  const Input *input = data;
  const SlViewTask *task = input->rules;
  g_autoptr(SlDiagnosis) diagnosis =
      sl_diagnose_request(&(SlRequest){task->trace, task->filter, task->options, .job = job}, NULL, error);
  return diagnosis &&
         sl_report_write(&(SlReportSource){diagnosis, input->runs, input->project, job}, path, error);
}

static void save_to(GtkWidget *window, const char *const *paths) {
  SlDocument *document = sl_window_document(SL_WINDOW(window));
  if (!document || !sl_document_recorded(document))
    return;
  SlSelection *selection = sl_document_selection(document);
  Input *input = g_new(Input, 1);
  *input = (Input){sl_diagnosis_task_new(selection),
                   g_ptr_array_new_with_free_func((GDestroyNotify)sl_trace_unref), sl_project_new()};
  g_ptr_array_add(input->runs, sl_trace_ref(sl_document_recorded(document)));
  for (guint i = 0; i < input->rules->other_runs->len; i++)
    g_ptr_array_add(input->runs, sl_trace_ref(input->rules->other_runs->pdata[i]));
  sl_view_state_capture(selection, input->project);
  const GPtrArray *recipes = sl_keeper_project(sl_window_keeper(SL_WINDOW(window)))->recipes;
  for (guint i = 0; i < recipes->len; i++) {
    const SlRecipe *recipe = recipes->pdata[i];
    sl_project_keep_recipe(input->project, recipe->name, recipe->view, recipe->options);
  }
  sl_save_in_job(document, _("Writing the report"), paths[0], write_report, input, free_input);
}

void sl_window_save_report(SlWindow *window) {
  const SlTrace *trace = sl_selection_trace(sl_document_selection(sl_window_document(window)));
  g_autofree char *name = g_strconcat(trace->name, ".html", NULL);
  sl_choose_files(GTK_WIDGET(window), SL_CHOOSE_NEW_FILE, _("Save the Report as .html or .pdf"), name,
                  save_to);
}

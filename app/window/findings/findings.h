/* What the window's list of pages and its actions refer to. */
#pragma once

#include "app/window/window.h"
#include "views/widgets/pane/view-task.h"

/* What is wrong with the whole run, whatever is selected. It is filled as its jobs finish. */
GtkWidget *sl_summary_page_new(SlDocument *document);
/* The editor beside the query view, with the tables, examples and history. */
GtkWidget *sl_query_panel_new(SlSelection *selection);
/* Opens the dialog in which rules are added, changed and shared. */
GtkWidget *sl_edit_rules_button_new(SlSelection *selection);
/* Leads from the evidence of a finding to the view that its rule names. */
GtkWidget *sl_further_view_button_new(SlSelection *selection);
/* Asks for the file, and writes the report in a job. */
void sl_window_save_report(SlWindow *window);
/* What the Summary and the report are about: the selection, with the rules and the limit in force. */
SlViewTask *sl_diagnosis_task_new(SlSelection *selection);

#include "app/window/findings/findings.h"
#include "app/window/findings/parts.h"
#include "app/window/findings/rule-work.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "views/findings/findings.h"
#include "views/widgets/controls/file-choice.h"

static const char new_rule[] =
    "[Rule]\nVersion=1\nName=my_rule\nTitle=A region that takes much time\nNeeds=profile\nThreshold=10%\n"
    "View=profile\nExplanation={region} takes {severity_s}, {share} of all time.\nAdvice=Make it faster.\n\n"
    "[Query]\nSELECT process, thread, path, sum(exclusive_s) AS severity_s, max(exclusive_s)\n"
    "FROM profile\nWHERE activity = 'user'\nGROUP BY region\n";

/* The selection keeps a text that was not saved under this name, so that closing or quitting loses nothing.
 */
static const char draft_scope[] = "rule-draft";

typedef struct {
  GtkWidget *dialog, *text;
  SlSelection *selection;
  char *name;       /* Of the chosen rule; NULL for one that is not saved. */
  char *saved_text; /* Of that rule. */
  SlJob *job;
} Editor;

static void free_editor(gpointer data) {
  Editor *editor = data;
  sl_job_abandon(&editor->job);
  g_object_unref(editor->selection);
  g_free(editor->name);
  g_free(editor->saved_text);
  g_free(editor);
}

static Editor *editor_of(GtkWidget *part) {
  return g_object_get_data(G_OBJECT(gtk_widget_get_root(part)), "editor");
}

static void tell(Editor *editor, const char *message, gboolean is_error) {
  g_object_set(sl_widget_part(editor->dialog, "message"), "label", message, "visible", message != NULL,
               "css-classes", (const char *[]){"notes", is_error ? "error" : NULL, NULL}, NULL);
}

/* `rule` is NULL for a text that is not saved. */
static void show_text(Editor *editor, const SlRule *rule, const char *text) {
  g_free(editor->name);
  editor->name = g_strdup(rule ? rule->name : NULL);
  g_free(editor->saved_text);
  editor->saved_text = g_strdup(rule ? rule->text : NULL);
  sl_editor_replace(editor->text, text);
  gtk_widget_set_sensitive(sl_widget_part(editor->dialog, "remove"),
                           rule && rule->origin != SL_RULE_BUILT_IN);
  if (!rule)
    gtk_list_box_unselect_all(sl_widget_part(editor->dialog, "list"));
}

/* NULL where there is none. */
static char *unsaved_text(const Editor *editor) {
  g_autofree char *text = sl_editor_text(editor->text);
  return *text && g_strcmp0(text, editor->saved_text) != 0 ? g_steal_pointer(&text) : NULL;
}

static void select_shown_rule(Editor *editor) {
  GtkListBox *list = sl_widget_part(editor->dialog, "list");
  gtk_list_box_unselect_all(list);
  GtkListBoxRow *row;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(list, i)); i++)
    if (g_strcmp0(((const SlRule *)g_object_get_data(G_OBJECT(row), "rule"))->name, editor->name) == 0)
      gtk_list_box_select_row(list, row);
}

/* `action` replaces the text, and is called with `control`. */
static void ask_to_discard(GtkWidget *control, void (*action)(GtkWidget *)) {
  Editor *editor = editor_of(control);
  g_autofree char *text = unsaved_text(editor);
  if (!text || g_str_equal(text, new_rule)) {
    action(control);
    return;
  }
  select_shown_rule(editor);
  AdwMessageDialog *question =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(editor->dialog), _("Discard the Unsaved Text?"),
                                                _("What you have written is in no saved rule.")));
  adw_message_dialog_add_responses(question, "close", _("_Keep Editing"), "discard", _("_Discard"), NULL);
  adw_message_dialog_set_response_appearance(question, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response(question, "close");
  g_signal_connect_object(question, "response::discard", G_CALLBACK(action), control, G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(question));
}

static void choose_rule(GtkWidget *row) {
  Editor *editor = editor_of(row);
  const SlRule *rule = g_object_get_data(G_OBJECT(row), "rule");
  show_text(editor, rule, rule->text);
  select_shown_rule(editor);
  tell(editor, NULL, FALSE);
}

static void list_rules(Editor *editor, const GPtrArray *rules, const char *chosen_name) {
  static const char *const origins[] = {N_("Built in"), N_("For all your traces"), N_("In this project")};
  GtkListBox *list = sl_widget_part(editor->dialog, "list");
  const SlRule *chosen =
      sl_rules_find(rules, chosen_name) ? sl_rules_find(rules, chosen_name) : rules->pdata[0];
  sl_remove_children(GTK_WIDGET(list));
  for (int origin = SL_RULE_OF_PROJECT; origin >= SL_RULE_BUILT_IN; origin--)
    for (guint i = 0; i < rules->len; i++) {
      const SlRule *rule = rules->pdata[i];
      if ((int)rule->origin != origin)
        continue;
      AdwActionRow *row = sl_action_row_new(rule->title, _(origins[origin]));
      g_object_set_data_full(G_OBJECT(row), "rule", sl_rule_ref(rule), (GDestroyNotify)sl_rule_unref);
      g_signal_connect(row, "activated", G_CALLBACK(ask_to_discard), choose_rule);
      gtk_list_box_append(list, GTK_WIDGET(row));
      if (rule == chosen)
        gtk_list_box_select_row(list, GTK_LIST_BOX_ROW(row));
    }
  show_text(editor, chosen, chosen->text);
}

/* The pages follow the options alone, so a change in the user's folder must show there too. */
static void announce(Editor *editor, const SlRuleWork *work) {
  g_autoptr(SlOptions) options = sl_options_copy(sl_selection_options(editor->selection, sl_rules_view.name));
  g_autofree char *revision =
      g_strdup_printf("%" G_GINT64_FORMAT, sl_options_get_integer(options, "revision", 0) + 1);
  sl_options_set(options, SL_PROJECT_RULES_OPTION, *work->project_text ? work->project_text : NULL);
  sl_options_set(options, "revision", revision);
  sl_selection_set_options(editor->selection, sl_rules_view.name, options);
}

static void keep_draft(GtkWidget *dialog) {
  Editor *editor = editor_of(dialog);
  g_autofree char *text = unsaved_text(editor);
  sl_selection_set_option(editor->selection, draft_scope, "text", text);
}

static void finish_work(gpointer result, const GError *error, gpointer data) {
  Editor *editor = data;
  SlRuleWork *work = result;
  tell(editor, work ? work->message : error->message, !work);
  if (!work)
    return;
  gboolean has_changed = work->kind >= SL_RULE_WORK_SAVE_IN_PROJECT && work->kind <= SL_RULE_WORK_REMOVE;
  if (has_changed)
    announce(editor, work);
  /* Listing replaces the text, and so the draft. */
  g_autofree char *draft =
      g_strdup(sl_options_get(sl_selection_options(editor->selection, draft_scope), "text"));
  if (has_changed || work->kind == SL_RULE_WORK_LIST)
    list_rules(editor, work->rules->rules, work->name);
  if (work->kind == SL_RULE_WORK_LIST && draft) {
    show_text(editor, NULL, draft);
    tell(editor, _("You left this text unsaved."), FALSE);
  }
  if (work->kind == SL_RULE_WORK_IMPORT)
    show_text(editor, NULL, work->text);
  sl_rule_work_unref(work);
}

static void start_work(Editor *editor, SlRuleWorkKind kind, const char *path) {
  static const SlJobSteps steps = {sl_rule_work_do, (GDestroyNotify)sl_rule_work_unref,
                                   (GDestroyNotify)sl_rule_work_unref, finish_work};
  const char *project_text =
      sl_options_get(sl_selection_options(editor->selection, sl_rules_view.name), SL_PROJECT_RULES_OPTION);
  SlRuleWork *work = sl_rule_work_new();
  *work = (SlRuleWork){kind,
                       sl_trace_ref(sl_selection_trace(editor->selection)),
                       g_strdup(path),
                       sl_editor_text(editor->text),
                       g_strdup(editor->name),
                       g_strdup(project_text ? project_text : "")};
  if (kind == SL_RULE_WORK_TRY)
    tell(editor, _("Trying…"), FALSE);
  sl_job_list_start(sl_selection_jobs(editor->selection), &editor->job, _("Rules"), &steps, work, editor);
}

static void on_work_clicked(GtkWidget *button, gpointer kind) {
  start_work(editor_of(button), GPOINTER_TO_INT(kind), NULL);
}

static void add_rule(GtkWidget *button) {
  show_text(editor_of(button), NULL, new_rule);
  tell(editor_of(button), NULL, FALSE);
}

static void import_from(GtkWidget *button, const char *const *paths) {
  start_work(editor_of(button), SL_RULE_WORK_IMPORT, paths[0]);
}

static void ask_import(GtkWidget *button) {
  sl_choose_files(button, SL_CHOOSE_FILE, _("Import Rules"), NULL, import_from);
}

static void export_to(GtkWidget *button, const char *const *paths) {
  if (sl_document_may_write(sl_window_document(sl_window_of(button)), paths[0]))
    start_work(editor_of(button), SL_RULE_WORK_EXPORT, paths[0]);
}

static void ask_export(GtkWidget *button) {
  g_autofree char *name =
      g_strconcat(editor_of(button)->name ? editor_of(button)->name : "new", SL_RULE_SUFFIX, NULL);
  sl_choose_files(button, SL_CHOOSE_NEW_FILE, _("Export the Rule"), name, export_to);
}

static void stop_work(GtkWidget *dialog, Editor *editor) {
  sl_job_abandon(&editor->job);
}

static void open_editor(GtkWidget *button, SlSelection *selection) {
  static const char *const buttons[] = {[SL_RULE_WORK_TRY] = "try",
                                        [SL_RULE_WORK_SAVE_IN_PROJECT] = "save-in-project",
                                        [SL_RULE_WORK_SAVE_FOR_USER] = "save-for-user",
                                        [SL_RULE_WORK_REMOVE] = "remove"};
  if (!sl_selection_trace(selection))
    return;
  GtkWidget *dialog = sl_load_widget("rule-editor");
  Editor *editor = g_new(Editor, 1);
  *editor = (Editor){dialog, sl_sql_editor_new(_("Text of the rule")), g_object_ref(selection)};
  g_object_set_data_full(G_OBJECT(dialog), "editor", editor, free_editor);
  gtk_scrolled_window_set_child(sl_widget_part(dialog, "text"), editor->text);
  for (guint kind = SL_RULE_WORK_TRY; kind < G_N_ELEMENTS(buttons); kind++)
    g_signal_connect(sl_widget_part(dialog, buttons[kind]), "clicked", G_CALLBACK(on_work_clicked),
                     GINT_TO_POINTER(kind));
  g_signal_connect(sl_widget_part(dialog, "new"), "clicked", G_CALLBACK(ask_to_discard), add_rule);
  g_signal_connect(sl_widget_part(dialog, "import"), "clicked", G_CALLBACK(ask_to_discard), ask_import);
  g_signal_connect(sl_widget_part(dialog, "export"), "clicked", G_CALLBACK(ask_export), NULL);
  g_signal_connect_object(gtk_text_view_get_buffer(GTK_TEXT_VIEW(editor->text)), "changed",
                          G_CALLBACK(keep_draft), dialog, G_CONNECT_SWAPPED);
  g_signal_connect(dialog, "unmap", G_CALLBACK(stop_work), editor);
  gtk_window_set_transient_for(GTK_WINDOW(dialog), GTK_WINDOW(gtk_widget_get_root(button)));
  gtk_window_present(GTK_WINDOW(dialog));
  start_work(editor, SL_RULE_WORK_LIST, NULL);
}

GtkWidget *sl_edit_rules_button_new(SlSelection *selection) {
  GtkWidget *button = gtk_button_new_with_label(_("Edit Rules…"));
  g_signal_connect_object(button, "clicked", G_CALLBACK(open_editor), selection, 0);
  return button;
}

#include "app/window/controls/formula-button.h"

#include "analysis/formulas/deriving.h"
#include "analysis/formulas/formula.h"
#include "app/window/document/document.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "views/widgets/controls/region-button.h"

enum { WIDTH = 480, MOST_LIST_HEIGHT = 160 };

typedef struct {
  SlSelection *selection;
  GtkWidget *list, *entry, *fault;
  char *shown;
  SlJob *check;
} Editor;

static const char *stored_formulas(const Editor *editor) {
  return sl_options_get(sl_selection_options(editor->selection, SL_SCOPE_DERIVE), "formula");
}

static void show_fault(Editor *editor, const char *message) {
  gtk_label_set_text(GTK_LABEL(editor->fault), message ? message : "");
  gtk_widget_set_visible(editor->fault, message != NULL);
}

typedef struct {
  SlTrace *trace;
  char *formulas;
} Check;

static void free_check(gpointer data) {
  Check *check = data;
  sl_trace_unref(check->trace);
  g_free(check->formulas);
  g_free(check);
}

static gpointer run_check(gpointer input, SlJob *job, GError **error) {
  Check *check = input;
  return sl_check_last_formula(check->trace, check->formulas, error) ? g_strdup(check->formulas) : NULL;
}

static void finish_check(gpointer result, const GError *error, gpointer data) {
  Editor *editor = data;
  g_autofree char *formulas = result;
  show_fault(editor, error ? error->message : NULL);
  if (!formulas)
    return;
  gtk_editable_set_text(GTK_EDITABLE(editor->entry), "");
  sl_selection_set_option(editor->selection, SL_SCOPE_DERIVE, "formula", formulas);
}

static void add_typed(Editor *editor) {
  static const SlJobSteps steps = {run_check, free_check, g_free, finish_check};
  const SlTrace *trace = sl_selection_trace(editor->selection);
  if (!trace)
    return;
  Check *check = g_new(Check, 1);
  *check = (Check){sl_trace_ref(trace), sl_formulas_with(stored_formulas(editor),
                                                         gtk_editable_get_text(GTK_EDITABLE(editor->entry)))};
  sl_job_list_start(sl_selection_jobs(editor->selection), &editor->check, _("Checking the formula"), &steps,
                    check, editor);
}

static void focus_entry(Editor *editor, int position) {
  gtk_entry_grab_focus_without_selecting(GTK_ENTRY(editor->entry));
  gtk_editable_set_position(GTK_EDITABLE(editor->entry), position);
}

static void insert_counter(Editor *editor, const char *name) {
  if (!name)
    return;
  g_autofree char *spelt = sl_formula_spell_name(name);
  int position = gtk_editable_get_position(GTK_EDITABLE(editor->entry));
  gtk_editable_insert_text(GTK_EDITABLE(editor->entry), spelt, -1, &position);
  focus_entry(editor, position);
}

static const char *line_of(GtkWidget *button) {
  return gtk_label_get_text(GTK_LABEL(gtk_widget_get_first_child(gtk_widget_get_parent(button))));
}

static void edit_formula(GtkWidget *button, Editor *editor) {
  gtk_editable_set_text(GTK_EDITABLE(editor->entry), line_of(button));
  focus_entry(editor, -1);
}

static void remove_formula(GtkWidget *button, Editor *editor) {
  g_auto(GStrv) lines = g_strsplit(stored_formulas(editor), "\n", -1);
  g_autofree char *rest = sl_list_change(lines, (const char *[]){line_of(button), NULL}, FALSE);
  focus_entry(editor, -1);
  sl_selection_set_option(editor->selection, SL_SCOPE_DERIVE, "formula", rest);
}

static void list_formulas(GtkWidget *button) {
  Editor *editor = g_object_get_data(G_OBJECT(button), "editor");
  if (g_strcmp0(stored_formulas(editor), editor->shown) == 0)
    return;
  g_free(editor->shown);
  editor->shown = g_strdup(stored_formulas(editor));
  sl_remove_children(editor->list);
  gtk_widget_set_visible(gtk_widget_get_ancestor(editor->list, GTK_TYPE_SCROLLED_WINDOW),
                         editor->shown != NULL);
  g_auto(GStrv) lines = g_strsplit(editor->shown ? editor->shown : "", "\n", -1);
  for (GStrv line = lines; *line; line++) {
    GtkWidget *row =
        sl_removable_row_new(*line, _("Remove this formula"), G_CALLBACK(remove_formula), editor);
    gtk_box_insert_child_after(GTK_BOX(row),
                               sl_icon_button_new("document-edit-symbolic", _("Change this formula"),
                                                  G_CALLBACK(edit_formula), editor),
                               gtk_widget_get_first_child(row));
    gtk_box_append(GTK_BOX(editor->list), row);
  }
}

static void free_editor(gpointer data) {
  Editor *editor = data;
  g_object_unref(editor->selection);
  g_free(editor->shown);
  g_free(editor);
}

static void stop_checking(Editor *editor) {
  sl_job_abandon(&editor->check);
}

static GtkWidget *new_small_print(const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "xalign", 0.0F, "max-width-chars", 50, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

static GtkWidget *new_buttons(Editor *editor) {
  GtkWidget *insert = sl_region_button_new_for_counters(editor->selection, _("Insert a counter"));
  GtkWidget *add =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Add"), "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class(add, "suggested-action");
  g_signal_connect_swapped(insert, "chosen", G_CALLBACK(insert_counter), editor);
  g_signal_connect_swapped(add, "clicked", G_CALLBACK(add_typed), editor);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(box), insert);
  gtk_box_append(GTK_BOX(box), add);
  return box;
}

GtkWidget *sl_formula_button_new(SlSelection *selection) {
  Editor *editor = g_new(Editor, 1);
  *editor = (Editor){g_object_ref(selection), gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
                     g_object_new(GTK_TYPE_ENTRY, "name", "formula", "placeholder-text",
                                  "CPI = cycles / instructions", NULL),
                     new_small_print("", "error")};
  gtk_accessible_update_property(GTK_ACCESSIBLE(editor->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Formula"),
                                 -1);
  g_signal_connect_swapped(editor->entry, "activate", G_CALLBACK(add_typed), editor);
  g_signal_connect_swapped(editor->entry, "destroy", G_CALLBACK(stop_checking), editor);
  show_fault(editor, NULL);

  GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                             "width-request", WIDTH, NULL);
  gtk_box_append(box, editor->entry);
  gtk_box_append(box, editor->fault);
  gtk_box_append(box, new_buttons(editor));
  gtk_box_append(
      box, new_small_print(_("NAME = FORMULA, or NAME [UNIT] = FORMULA, with counters, numbers, seconds, "
                             "+ - * /, min() and max(). The project keeps it."),
                           "dim-label"));
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", editor->list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                                     MOST_LIST_HEIGHT, "visible", FALSE, NULL);
  gtk_box_append(box, scroller);
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Formulas"), "has-frame", FALSE,
                                   "tooltip-text", _("Derive counters of your own"), "popover",
                                   g_object_new(GTK_TYPE_POPOVER, "child", box, NULL), NULL);
  /* Above the button there is room to grow, and the table stays in sight. */
  gtk_popover_set_position(gtk_menu_button_get_popover(GTK_MENU_BUTTON(button)), GTK_POS_TOP);
  g_object_set_data_full(G_OBJECT(button), "editor", editor, free_editor);
  g_signal_connect_object(selection, "changed", G_CALLBACK(list_formulas), button, G_CONNECT_SWAPPED);
  list_formulas(button);
  return button;
}

#include "views/widgets/inspector/inspector.h"

#include "core/i18n.h"
#include "core/source-file.h"
#include "views/inspection/call-lines.h"
#include "views/widgets/inspector/source-lines.h"
#include "views/widgets/inspector/why-panel.h"

enum { MARGIN = 12 };

struct _SlInspector {
  AdwBin parent;
  SlSelection *selection;
  SlJob *job;
  char *source_folder; /* That of the last inspection. */
  char *trace_path;
  GtkStack *pages;
  GtkLabel *title, *subtitle;
  AdwBin *sections;
  GtkWidget *source;
  AdwBin *why;
};

G_DEFINE_FINAL_TYPE(SlInspector, sl_inspector, ADW_TYPE_BIN)

typedef struct {
  SlTrace *trace;
  SlFilter *filter;
  SlPlace focus;
  char *source_folder, *trace_path;
} Question;

typedef struct {
  SlInspection *inspection;
  char *source_path, *source_text;
  GArray *call_lines;
} Answer;

static void free_question(gpointer data) {
  Question *question = data;
  sl_filter_unref(question->filter);
  sl_trace_unref(question->trace);
  g_free((char *)question->focus.variable);
  g_free(question->source_folder);
  g_free(question->trace_path);
  g_free(question);
}

static void free_answer(gpointer data) {
  Answer *answer = data;
  sl_inspection_free(answer->inspection);
  g_free(answer->source_path);
  g_free(answer->source_text);
  g_array_unref(answer->call_lines);
  g_free(answer);
}

static gpointer find_answer(gpointer input, SlJob *job, GError **error) {
  const Question *question = input;
  SlRequest request = {
      .trace = question->trace, .filter = question->filter, .focus = question->focus, .job = job};
  SlInspection *inspection = sl_inspect(&request, error);
  if (!inspection)
    return NULL;
  Answer *answer = g_new0(Answer, 1);
  answer->inspection = inspection;
  if (inspection->file)
    answer->source_text = sl_read_source(inspection->file, question->source_folder, &answer->source_path);
  if (inspection->file && !answer->source_text && question->trace_path)
    answer->source_text = sl_read_source_beside(inspection->file, question->trace_path, &answer->source_path);
  answer->call_lines = sl_find_call_lines(inspection, answer->source_text);
  return answer;
}

static GtkWidget *make_label(const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

static GtkWidget *make_row(const SlFact *fact) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, "margin-start", 8, "margin-end", 8, "margin-top",
                                3, "margin-bottom", 3, NULL);
  GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", fact->title, "xalign", 0.0F, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkWidget *value = make_label(fact->value, "numeric");
  g_object_set(value, "xalign", 1.0F, "justify", GTK_JUSTIFY_RIGHT, "hexpand", TRUE, "width-chars",
               (int)MIN(g_utf8_strlen(fact->value, -1), 8), NULL);
  gtk_box_append(GTK_BOX(box), title);
  gtk_box_append(GTK_BOX(box), value);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", fact->leads_there,
                                "focusable", fact->leads_there, NULL);
  if (fact->leads_there) {
    gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name("go-next-symbolic"));
    gtk_widget_set_tooltip_text(row, fact->title);
    g_object_set_data_full(G_OBJECT(row), "place", g_memdup2(&fact->place, sizeof fact->place), g_free);
  } else {
    gtk_widget_add_css_class(title, "dim-label");
  }
  return row;
}

static void follow_row(SlInspector *self, GtkListBoxRow *row) {
  SlPlace place = *(const SlPlace *)g_object_get_data(G_OBJECT(row), "place");
  sl_selection_reveal(self->selection, &place);
}

static GtkWidget *make_section(SlInspector *self, const SlSection *section) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
  if (section->heading)
    gtk_box_append(box, make_label(section->heading, "heading"));
  if (section->note)
    gtk_box_append(box, make_label(section->note, "dim-label"));
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class(list, "boxed-list");
  for (guint i = 0; i < section->facts->len; i++)
    gtk_list_box_append(GTK_LIST_BOX(list), make_row(&g_array_index(section->facts, SlFact, i)));
  g_signal_connect_swapped(list, "row-activated", G_CALLBACK(follow_row), self);
  gtk_box_append(box, list);
  return GTK_WIDGET(box);
}

static void show_inspection(SlInspector *self, const Answer *answer) {
  const SlInspection *inspection = answer->inspection;
  gtk_label_set_text(self->title, inspection->title);
  gtk_label_set_text(self->subtitle, inspection->subtitle ? inspection->subtitle : "");
  gtk_widget_set_visible(GTK_WIDGET(self->subtitle), inspection->subtitle != NULL);
  GtkWidget *sections = gtk_box_new(GTK_ORIENTATION_VERTICAL, MARGIN);
  for (guint i = 0; i < inspection->sections->len; i++)
    if (g_array_index(inspection->sections, SlSection, i).facts->len > 0)
      gtk_box_append(GTK_BOX(sections),
                     make_section(self, &g_array_index(inspection->sections, SlSection, i)));
  adw_bin_set_child(self->sections, sections);
  gtk_widget_set_sensitive(GTK_WIDGET(self->sections), TRUE);
  gtk_widget_set_visible(self->source, inspection->file != NULL);
  if (inspection->file)
    sl_source_lines_show(SL_SOURCE_LINES(self->source), inspection, answer->source_path, answer->source_text,
                         answer->call_lines);
}

static void show_answer(gpointer result, const GError *error, gpointer user_data) {
  SlInspector *self = user_data;
  Answer *answer = result;
  gboolean has_details = answer && answer->inspection->title;
  if (has_details)
    show_inspection(self, answer);
  sl_why_panel_offer(SL_WHY_PANEL(adw_bin_get_child(self->why)),
                     has_details ? &answer->inspection->wait : &SL_NOWHERE);
  gtk_stack_set_visible_child_name(self->pages, has_details ? "details" : "empty");
  g_clear_pointer(&answer, free_answer);
}

static const char *source_folder(SlInspector *self) {
  return sl_options_get(sl_selection_options(self->selection, "inspector"), "source-folder");
}

static void refresh(SlInspector *self) {
  static const SlJobSteps steps = {find_answer, free_question, free_answer, show_answer};
  const SlTrace *trace = sl_selection_trace(self->selection);
  if (!trace)
    return;
  g_free(self->source_folder);
  self->source_folder = g_strdup(source_folder(self));
  Question question = {sl_trace_ref(trace), sl_selection_make_filter(self->selection, SL_ASPECT_FILTER),
                       sl_selection_focus(self->selection), g_strdup(self->source_folder),
                       g_strdup(self->trace_path)};
  question.focus.variable = g_strdup(question.focus.variable);
  sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _("Inspecting"), &steps,
                    g_memdup2(&question, sizeof question), self);
}

static void on_selection_changed(SlInspector *self, guint aspects) {
  /* The rows on show hold ids of the trace before. */
  if (aspects & SL_ASPECT_TRACE)
    gtk_widget_set_sensitive(GTK_WIDGET(self->sections), FALSE);
  if (aspects & (SL_ASPECT_TRACE | SL_ASPECT_FOCUS | SL_ASPECT_VARIABLE | SL_ASPECT_FILTER) ||
      g_strcmp0(source_folder(self), self->source_folder) != 0)
    refresh(self);
}

static void on_folder_chosen(SlInspector *self, const char *folder) {
  sl_selection_set_option(self->selection, "inspector", "source-folder", folder);
}

static GtkWidget *make_details(SlInspector *self) {
  self->title = GTK_LABEL(make_label(NULL, "title-4"));
  self->subtitle = GTK_LABEL(make_label(NULL, "dim-label"));
  self->sections = ADW_BIN(adw_bin_new());
  self->why = ADW_BIN(adw_bin_new());
  self->source = sl_source_lines_new();
  g_signal_connect_swapped(self->source, "folder-chosen", G_CALLBACK(on_folder_chosen), self);
  GtkBox *heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  gtk_box_append(heading, GTK_WIDGET(self->title));
  gtk_box_append(heading, GTK_WIDGET(self->subtitle));
  GtkBox *box =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", MARGIN, "margin-start",
                   MARGIN, "margin-end", MARGIN, "margin-top", MARGIN, "margin-bottom", MARGIN, NULL);
  gtk_box_append(box, GTK_WIDGET(heading));
  gtk_box_append(box, GTK_WIDGET(self->why));
  gtk_box_append(box, GTK_WIDGET(self->sections));
  gtk_box_append(box, self->source);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", box, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static void sl_inspector_init(SlInspector *self) {
  GtkWidget *empty = g_object_new(
      ADW_TYPE_STATUS_PAGE, "title", _("Nothing Picked"), "description",
      _("Click a call, a message or a row of a table to see its stack, its partners and its source."), NULL);
  gtk_widget_add_css_class(empty, "compact");
  self->pages = GTK_STACK(gtk_stack_new());
  gtk_stack_add_named(self->pages, empty, "empty");
  gtk_stack_add_named(self->pages, make_details(self), "details");
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->pages));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Inspector"), -1);
}

static void sl_inspector_dispose(GObject *object) {
  SlInspector *self = SL_INSPECTOR(object);
  sl_job_abandon(&self->job);
  g_clear_object(&self->selection);
  g_clear_pointer(&self->source_folder, g_free);
  g_clear_pointer(&self->trace_path, g_free);
  G_OBJECT_CLASS(sl_inspector_parent_class)->dispose(object);
}

static void sl_inspector_class_init(SlInspectorClass *class) {
  G_OBJECT_CLASS(class)->dispose = sl_inspector_dispose;
}

GtkWidget *sl_inspector_new(SlSelection *selection, const char *trace_path) {
  SlInspector *self = g_object_new(SL_TYPE_INSPECTOR, NULL);
  self->trace_path = g_strdup(trace_path);
  self->selection = g_object_ref(selection);
  adw_bin_set_child(self->why, sl_why_panel_new(selection));
  g_object_bind_property(adw_bin_get_child(self->why), "visible", self->why, "visible",
                         G_BINDING_SYNC_CREATE);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
  refresh(self);
  return GTK_WIDGET(self);
}

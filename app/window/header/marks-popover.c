#include "app/window/header/marks-popover.h"

#include "analysis/findings/scope.h"
#include "app/window/rows.h"
#include "app/window/workspace/limit-bar.h"
#include "core/i18n.h"

static const SlMark *mark_at(SlSelection *selection, guint index) {
  return &g_array_index(sl_selection_marks(selection), SlMark, index);
}

static SlRange range_to_mark(SlSelection *selection, guint index) {
  SlRange range;
  if (index != SL_NONE)
    return mark_at(selection, index)->range;
  return sl_selection_range(selection, &range) ? range : sl_selection_visible(selection);
}

static GtkTextBuffer *note_of(GtkWidget *dialog) {
  return gtk_text_view_get_buffer(sl_widget_part(dialog, "note"));
}

static void keep_mark(GtkWidget *dialog, const char *response, SlSelection *selection) {
  guint index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(dialog), "index"));
  g_autofree char *title = NULL, *note = NULL;
  g_object_get(sl_widget_part(dialog, "title"), "text", &title, NULL);
  g_object_get(note_of(dialog), "text", &note, NULL);
  SlMark mark = {range_to_mark(selection, index), *g_strstrip(title) ? title : _("Bookmark"),
                 g_strstrip(note)};
  if (index != SL_NONE)
    sl_selection_remove_mark(selection, index);
  sl_selection_add_mark(selection, &mark);
}

void sl_mark_dialog_show(GtkWindow *parent, SlSelection *selection, guint index) {
  GtkWidget *dialog = sl_load_widget("mark-dialog");
  g_autofree char *times = sl_describe_range(sl_selection_trace(selection), range_to_mark(selection, index));
  g_object_set(dialog, "transient-for", parent, "body", times, NULL);
  if (index != SL_NONE) {
    g_object_set(sl_widget_part(dialog, "title"), "text", mark_at(selection, index)->title, NULL);
    g_object_set(note_of(dialog), "text", mark_at(selection, index)->note, NULL);
  }
  g_object_set_data(G_OBJECT(dialog), "index", GUINT_TO_POINTER(index));
  g_signal_connect_object(dialog, "response::keep", G_CALLBACK(keep_mark), selection, G_CONNECT_DEFAULT);
  gtk_window_present(GTK_WINDOW(dialog));
  gtk_widget_grab_focus(sl_widget_part(dialog, "title"));
}

static guint index_of(GtkWidget *widget) {
  return gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(widget, GTK_TYPE_LIST_BOX_ROW)));
}

static void pop_down(GtkWidget *widget) {
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER)));
}

static void go_to_mark(GtkWidget *row, SlSelection *selection) {
  pop_down(row);
  sl_selection_zoom_to(selection, mark_at(selection, index_of(row))->range);
}

static void edit_mark(GtkWidget *button, SlSelection *selection) {
  pop_down(button);
  sl_mark_dialog_show(GTK_WINDOW(gtk_widget_get_root(button)), selection, index_of(button));
}

static void remove_mark(GtkWidget *button, SlSelection *selection) {
  sl_selection_remove_mark(selection, index_of(button));
}

static void list_marks(GtkWidget *popover, guint aspects, SlSelection *selection) {
  if (!(aspects & SL_ASPECT_MARKS))
    return;
  GtkWidget *list = sl_widget_part(popover, "list");
  sl_remove_children(list);
  guint count = sl_selection_marks(selection)->len;
  gtk_widget_set_visible(sl_widget_part(popover, "scroller"), count > 0);
  for (guint i = 0; i < count; i++) {
    const SlMark *mark = mark_at(selection, i);
    g_autofree char *times = sl_describe_range(sl_selection_trace(selection), mark->range);
    g_autofree char *subtitle = g_strconcat(times, *mark->note ? "\n" : "", mark->note, NULL);
    AdwActionRow *row = sl_action_row_new(mark->title, subtitle);
    adw_action_row_add_suffix(row, sl_icon_button_new("document-edit-symbolic", _("Edit the bookmark"),
                                                      G_CALLBACK(edit_mark), selection));
    adw_action_row_add_suffix(row, sl_icon_button_new("user-trash-symbolic", _("Delete the bookmark"),
                                                      G_CALLBACK(remove_mark), selection));
    g_signal_connect(row, "activated", G_CALLBACK(go_to_mark), selection);
    gtk_list_box_append(GTK_LIST_BOX(list), GTK_WIDGET(row));
  }
}

GtkWidget *sl_marks_popover_new(SlSelection *selection) {
  GtkWidget *popover = sl_load_widget("marks-popover");
  g_signal_connect(sl_widget_part(popover, "add"), "clicked", G_CALLBACK(pop_down), NULL);
  g_signal_connect_object(selection, "changed", G_CALLBACK(list_marks), popover, G_CONNECT_SWAPPED);
  list_marks(popover, SL_ASPECT_MARKS, selection);
  return popover;
}

#include "views/widgets/inspector/source-lines.h"

#include "core/i18n.h"
#include "views/widgets/controls/file-choice.h"
#include "views/widgets/controls/flat-button.h"
#include "views/widgets/inspector/source-buffer.h"

enum { TEXT_HEIGHT = 220, WINDOW_WIDTH = 900, WINDOW_HEIGHT = 600 };

struct _SlSourceLines {
  AdwBin parent;
  GtkLabel *place, *missing;
  GtkWidget *frame, *enlarge;
  GtkWindow *window; /* That shows the same buffer at full width. NULL until it is asked for. */
  GtkSourceBuffer *buffer;
  GtkTextTag *highlight;
};

G_DEFINE_FINAL_TYPE(SlSourceLines, sl_source_lines, ADW_TYPE_BIN)

static guint folder_chosen_signal;

static void on_folder_chosen(GtkWidget *self, const char *const *paths) {
  g_signal_emit(self, folder_chosen_signal, 0, paths[0]);
}

static void choose_folder(GtkWidget *self) {
  sl_choose_files(self, SL_CHOOSE_FOLDER, _("Choose the Source Folder"), NULL, on_folder_chosen);
}

/* The view's own scrolling gets lost while it is still measuring its lines. Until it has come to the last,
 * lines move, so this follows the cursor's. */
static gboolean scroll_to_cursor(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  GtkTextView *view = GTK_TEXT_VIEW(widget);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
  GtkTextIter cursor, end;
  int top = 0, height = 0, last_top = 0, last_height = 0;
  gtk_text_buffer_get_selection_bounds(gtk_text_view_get_buffer(view), &cursor, NULL);
  gtk_text_view_get_line_yrange(view, &cursor, &top, &height);
  gtk_text_buffer_get_end_iter(gtk_text_view_get_buffer(view), &end);
  gtk_text_view_get_line_yrange(view, &end, &last_top, &last_height);
  gtk_adjustment_set_value(adjustment, top - 3 * MIN(height, last_height));
  return gtk_widget_get_mapped(widget) && (gtk_widget_get_height(widget) == 0 || last_height == 0 ||
                                           gtk_adjustment_get_upper(adjustment) < last_top + last_height);
}

static void scroll_soon(GtkWidget *view) {
  if (gtk_widget_get_mapped(view))
    gtk_widget_add_tick_callback(view, scroll_to_cursor, NULL, NULL);
}

static void mark_lines(SlSourceLines *self, guint32 first_line, guint32 last_line) {
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
  GtkTextIter first, end;
  gtk_text_buffer_get_iter_at_line(buffer, &first, (int)MIN(first_line - 1, G_MAXINT));
  gtk_text_buffer_get_iter_at_line(buffer, &end, (int)MIN(last_line, G_MAXINT));
  gtk_text_buffer_apply_tag(buffer, self->highlight, &first, &end);
  gtk_text_buffer_place_cursor(buffer, &first);
}

static void show_text(SlSourceLines *self, const SlInspection *inspection, const char *path, const char *text,
                      const GArray *call_lines) {
  gtk_text_buffer_set_text(GTK_TEXT_BUFFER(self->buffer), text, -1);
  gtk_source_buffer_set_language(self->buffer, gtk_source_language_manager_guess_language(
                                                   gtk_source_language_manager_get_default(), path, NULL));
  if (call_lines->len == 0)
    mark_lines(self, inspection->first_line, inspection->last_line);
  /* Backwards, which leaves the cursor on the first. */
  for (guint i = call_lines->len; i-- > 0;)
    mark_lines(self, g_array_index(call_lines, guint32, i), g_array_index(call_lines, guint32, i));
}

static char *describe_marks(const SlInspection *inspection, const GArray *call_lines) {
  g_autofree char *name = g_path_get_basename(inspection->file);
  if (call_lines->len == 0)
    return g_strdup_printf(inspection->callee ? _("Its caller %s in %s:%u") : _("%s in %s:%u"),
                           inspection->function, name, inspection->first_line);
  if (call_lines->len == 1)
    return g_strdup_printf(_("Called by %s in %s:%u"), inspection->function, name,
                           g_array_index(call_lines, guint32, 0));
  return g_strdup_printf(_("One of %u calls by %s in %s"), call_lines->len, inspection->function, name);
}

void sl_source_lines_show(SlSourceLines *self, const SlInspection *inspection, const char *path,
                          const char *text, const GArray *call_lines) {
  g_autofree char *place = describe_marks(inspection, call_lines);
  g_autofree char *missing = g_strdup_printf(
      _("%s is not on this computer under that name. Choose the folder that holds the program's source."),
      inspection->file);
  g_autofree char *shown_path = path ? g_filename_display_name(path) : NULL;
  gtk_label_set_text(self->place, place);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->place), shown_path);
  gtk_label_set_text(self->missing, missing);
  gtk_widget_set_visible(GTK_WIDGET(self->missing), text == NULL);
  gtk_widget_set_visible(self->frame, text != NULL);
  gtk_widget_set_visible(self->enlarge, text != NULL);
  if (text)
    show_text(self, inspection, path, text, call_lines);
  else
    gtk_text_buffer_set_text(GTK_TEXT_BUFFER(self->buffer), "", 0);
}

/* Long lines wrap, so that a narrow pane cuts nothing off. */
static GtkWidget *make_text(SlSourceLines *self) {
  GtkWidget *view = g_object_new(GTK_SOURCE_TYPE_VIEW, "buffer", self->buffer, "editable", FALSE,
                                 "cursor-visible", FALSE, "monospace", TRUE, "show-line-numbers", TRUE,
                                 "tab-width", 4, "wrap-mode", GTK_WRAP_WORD_CHAR, "indent", -16, NULL);
  gtk_widget_add_css_class(view, "source-lines");
  g_signal_connect(view, "map", G_CALLBACK(scroll_soon), NULL);
  g_signal_connect_object(self->buffer, "changed", G_CALLBACK(scroll_soon), view, G_CONNECT_SWAPPED);
  gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Source code"), -1);
  /* The view measures lines as it is drawn, which is too late for a scrollbar: GTK 4.8 then warns. */
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE, "min-content-height",
                      TEXT_HEIGHT, "vexpand", TRUE, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                      "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
}

static void open_window(SlSourceLines *self) {
  if (!self->window) {
    self->window = g_object_new(GTK_TYPE_WINDOW, "transient-for", gtk_widget_get_root(GTK_WIDGET(self)),
                                "titlebar", gtk_header_bar_new(), "default-width", WINDOW_WIDTH,
                                "default-height", WINDOW_HEIGHT, "child", make_text(self), NULL);
    gtk_window_set_hide_on_close(self->window, TRUE);
    g_object_bind_property(self->place, "label", self->window, "title", G_BINDING_SYNC_CREATE);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0), gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(self->window), keys);
  }
  gtk_window_present(self->window);
}

static GtkWidget *make_heading(SlSourceLines *self) {
  GtkWidget *title =
      g_object_new(GTK_TYPE_LABEL, "label", _("Source"), "xalign", 0.0F, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class(title, "heading");
  GtkWidget *button = sl_flat_button_new("folder-open-symbolic", _("Choose the Source Folder"));
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(choose_folder), self);
  GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(heading), title);
  self->enlarge = sl_flat_button_new("window-new-symbolic", _("Show the Source in a Wide Window"));
  g_signal_connect_swapped(self->enlarge, "clicked", G_CALLBACK(open_window), self);
  gtk_box_append(GTK_BOX(heading), self->enlarge);
  gtk_box_append(GTK_BOX(heading), button);
  return heading;
}

static void sl_source_lines_init(SlSourceLines *self) {
  self->place = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                             "lines", 3, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  self->missing =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->missing), "dim-label");
  self->buffer = sl_source_buffer_new();
  gtk_text_buffer_set_enable_undo(GTK_TEXT_BUFFER(self->buffer), FALSE);
  gtk_source_buffer_set_highlight_matching_brackets(self->buffer, FALSE);
  self->highlight = gtk_text_buffer_create_tag(GTK_TEXT_BUFFER(self->buffer), NULL, "paragraph-background",
                                               "rgba(246, 211, 45, 0.3)", NULL);
  self->frame = make_text(self);
  gtk_widget_add_css_class(self->frame, "caption");
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  gtk_box_append(GTK_BOX(box), make_heading(self));
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->place));
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->missing));
  gtk_box_append(GTK_BOX(box), self->frame);
  adw_bin_set_child(ADW_BIN(self), box);
}

static void sl_source_lines_dispose(GObject *object) {
  SlSourceLines *self = SL_SOURCE_LINES(object);
  g_clear_pointer(&self->window, gtk_window_destroy);
  g_clear_object(&self->buffer);
  G_OBJECT_CLASS(sl_source_lines_parent_class)->dispose(object);
}

static void sl_source_lines_class_init(SlSourceLinesClass *class) {
  gtk_source_init();
  G_OBJECT_CLASS(class)->dispose = sl_source_lines_dispose;
  folder_chosen_signal = g_signal_new("folder-chosen", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

GtkWidget *sl_source_lines_new(void) {
  return g_object_new(SL_TYPE_SOURCE_LINES, NULL);
}

#include "app/window/findings/parts.h"

#include "views/widgets/inspector/source-buffer.h"

GtkWidget *sl_paragraph_new(const char *text, const char *classes) {
  g_auto(GStrv) list = g_strsplit(classes, " ", -1);
  /* Without a least width, GTK lays the text out one letter to a line, which stalls the window. */
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "yalign", 0.0F, "wrap", TRUE,
                      "width-chars", 16, "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes", list, NULL);
}

GtkWidget *sl_sql_editor_new(const char *title) {
  gtk_source_init();
  g_autoptr(GtkSourceBuffer) buffer = sl_source_buffer_new();
  gtk_source_buffer_set_language(
      buffer, gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(), "sql"));
  GtkWidget *editor = g_object_new(GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "name", title, "monospace", TRUE,
                                   "accepts-tab", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", 8,
                                   "right-margin", 8, "top-margin", 6, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(editor), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  return editor;
}

char *sl_editor_text(GtkWidget *editor) {
  char *text = NULL;
  g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(editor)), "text", &text, NULL);
  return text;
}

void sl_editor_replace(GtkWidget *editor, const char *text) {
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(editor));
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(buffer, &start, &end);
  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, valid, -1);
  gtk_text_buffer_end_user_action(buffer);
}

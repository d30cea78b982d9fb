/* What a test checks beside the screen: files, the clipboard, and what a screen reader is told. */
#include "tests/window/harness.h"

char *test_write_scratch(const char *name, const char *text) {
  char *path = test_scratch_path(name);
  g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

char *test_read_text(const char *path) {
  char *text;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

const char *test_option(SlWindow *window, const char *view, const char *name) {
  return sl_options_get(sl_selection_options(test_selection(window), view), name);
}

static void read_clipboard(GValue *value, GType type) {
  GdkContentProvider *content =
      gdk_clipboard_get_content(gdk_display_get_clipboard(gdk_display_get_default()));
  g_assert_nonnull(content);
  g_assert_true(gdk_content_provider_get_value(content, g_value_init(value, type), NULL));
}

char *test_clipboard_text(void) {
  g_auto(GValue) value = G_VALUE_INIT;
  read_clipboard(&value, G_TYPE_STRING);
  return g_value_dup_string(&value);
}

GdkTexture *test_clipboard_image(void) {
  g_auto(GValue) value = G_VALUE_INIT;
  read_clipboard(&value, GDK_TYPE_TEXTURE);
  return g_value_dup_object(&value);
}

static gboolean shows_text(GtkWidget *widget) {
  gboolean shows = GTK_IS_LABEL(widget) && *gtk_label_get_text(GTK_LABEL(widget));
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !shows;
       child = gtk_widget_get_next_sibling(child))
    shows = !GTK_IS_POPOVER(child) && shows_text(child);
  return shows;
}

static gboolean is_named(GtkWidget *widget) {
  g_autoptr(GList) mnemonics = gtk_widget_list_mnemonic_labels(widget);
  return mnemonics || shows_text(widget) ||
         gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL);
}

void test_assert_controls_are_named(GtkWidget *widget) {
  /* These, and the arrows of a notebook, are GTK's own. */
  if (GTK_IS_WINDOW_CONTROLS(widget) || g_str_equal(gtk_widget_get_css_name(widget), "arrow"))
    return;
  if (GTK_IS_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) || ADW_IS_SPLIT_BUTTON(widget) ||
      GTK_IS_CHECK_BUTTON(widget) || GTK_IS_DROP_DOWN(widget) || GTK_IS_EDITABLE(widget) ||
      GTK_IS_TEXT_VIEW(widget)) {
    if (gtk_widget_get_mapped(widget) && !is_named(widget))
      g_error("A %s in a %s (%s) has no accessible name", gtk_widget_get_name(widget),
              gtk_widget_get_name(gtk_widget_get_parent(widget)), gtk_widget_get_tooltip_text(widget));
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    test_assert_controls_are_named(child);
}

gboolean test_is_row_selected(const char *text) {
  GtkWidget *row = test_find(text);
  while (!g_str_equal(gtk_widget_get_css_name(row), "row"))
    row = gtk_widget_get_parent(row);
  return (gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED) != 0;
}

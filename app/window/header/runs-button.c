#include "app/window/header/runs-button.h"

#include "app/window/rows.h"
#include "core/i18n.h"
#include "views/widgets/controls/file-choice.h"

static SlDocument *document_of(GtkWidget *widget) {
  return g_object_get_data(G_OBJECT(gtk_widget_get_ancestor(widget, GTK_TYPE_MENU_BUTTON)), "document");
}

static GPtrArray *copy_runs(SlDocument *document) {
  GPtrArray *runs = sl_document_runs(document),
            *copy = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add(copy, g_strdupv(runs->pdata[i]));
  return copy;
}

static void add_runs(GtkWidget *button, const char *const *paths) {
  g_autoptr(GPtrArray) runs = copy_runs(document_of(button));
  for (; *paths; paths++)
    g_ptr_array_add(runs, g_strdupv((char *[]){(char *)*paths, NULL}));
  sl_document_open(document_of(button), runs);
}

static void choose_runs(GtkWidget *chooser, gpointer choice) {
  GtkWidget *button = gtk_widget_get_ancestor(chooser, GTK_TYPE_MENU_BUTTON);
  gtk_menu_button_popdown(GTK_MENU_BUTTON(button));
  sl_choose_files(button, GPOINTER_TO_UINT(choice), _("Add Runs"), NULL, add_runs);
}

static void remove_run(GtkWidget *button, gpointer index) {
  SlDocument *document = document_of(button);
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER)));
  g_autoptr(GPtrArray) runs = copy_runs(document);
  if (GPOINTER_TO_UINT(index) < runs->len)
    g_ptr_array_remove_index(runs, GPOINTER_TO_UINT(index));
  sl_document_open(document, runs);
}

static void add_chooser(GtkWidget *box, const char *title, SlFileChoice choice) {
  GtkWidget *button = gtk_button_new_with_mnemonic(title);
  g_signal_connect(button, "clicked", G_CALLBACK(choose_runs), GUINT_TO_POINTER(choice));
  gtk_box_append(GTK_BOX(box), button);
}

static void fill_popup(GtkMenuButton *button, gpointer unused) {
  GPtrArray *runs = sl_document_runs(document_of(GTK_WIDGET(button)));
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  gtk_widget_add_css_class(box, "form");
  for (guint i = 1; i < runs->len; i++) {
    g_autofree char *name = g_filename_display_name(((GStrv)runs->pdata[i])[0]);
    gtk_box_append(GTK_BOX(box), sl_removable_row_new(name, _("Leave this run out"), G_CALLBACK(remove_run),
                                                      GUINT_TO_POINTER(i)));
  }
  add_chooser(box, _("Add _Files…"), SL_CHOOSE_FILES);
  add_chooser(box, _("Add a F_older…"), SL_CHOOSE_FOLDER);
  gtk_popover_set_child(gtk_menu_button_get_popover(button), box);
}

static void show_count(GtkWidget *button) {
  guint count = sl_document_runs(document_of(button))->len;
  g_autofree char *title = g_strdup_printf(ngettext("%u Run", "%u Runs", count), count);
  gtk_menu_button_set_label(GTK_MENU_BUTTON(button), count > 1 ? title : _("Add Runs"));
}

GtkWidget *sl_runs_button_new(SlDocument *document) {
  GtkWidget *popover = gtk_popover_new();
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "popover", popover, "valign", GTK_ALIGN_CENTER,
                                   "tooltip-text", _("The runs that this one is compared with"), NULL);
  g_object_set_data_full(G_OBJECT(button), "document", g_object_ref(document), g_object_unref);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_popup, NULL, NULL);
  g_signal_connect_object(document, "state-changed", G_CALLBACK(show_count), button, G_CONNECT_SWAPPED);
  show_count(button);
  return button;
}

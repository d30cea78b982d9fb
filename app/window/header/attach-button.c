#include "app/window/header/attach-button.h"

#include "app/opening/opening.h"
#include "app/window/document/document.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "importers/memory/memory.h"
#include "views/widgets/controls/file-choice.h"
#include "views/widgets/controls/option-control.h"

static GtkWidget *button_of(GtkWidget *widget) {
  return gtk_widget_get_ancestor(widget, GTK_TYPE_MENU_BUTTON);
}

static SlSelection *selection_of(GtkWidget *widget) {
  return g_object_get_data(G_OBJECT(button_of(widget)), "selection");
}

static GStrv attached_files(SlSelection *selection) {
  return sl_options_get_list(sl_selection_options(selection, SL_SCOPE_DERIVE), "attach");
}

/* A file that is chosen again still counts once. */
static void change_files(SlSelection *selection, const char *const *paths, gboolean attaches) {
  g_auto(GStrv) old = attached_files(selection);
  g_autofree char *files = sl_list_change(old, paths, attaches);
  sl_selection_set_option(selection, SL_SCOPE_DERIVE, "attach", files);
}

static void attach(GtkWidget *button, const char *const *paths) {
  change_files(selection_of(button), paths, TRUE);
}

static void choose_files(GtkWidget *button) {
  gtk_menu_button_popdown(GTK_MENU_BUTTON(button));
  sl_choose_files(button, SL_CHOOSE_FILES, _("Attach Files"), NULL, attach);
}

static void choose_folder(GtkWidget *button) {
  gtk_menu_button_popdown(GTK_MENU_BUTTON(button));
  sl_choose_files(button, SL_CHOOSE_FOLDER, _("Attach a Folder"), NULL, attach);
}

static void detach(GtkWidget *remover, gpointer index) {
  SlSelection *selection = selection_of(remover);
  g_auto(GStrv) files = attached_files(selection);
  gtk_menu_button_popdown(GTK_MENU_BUTTON(button_of(remover)));
  if (GPOINTER_TO_UINT(index) < g_strv_length(files))
    change_files(selection, (const char *[]){files[GPOINTER_TO_UINT(index)], NULL}, FALSE);
}

static void list_files(GtkWidget *list) {
  g_auto(GStrv) files = attached_files(selection_of(list));
  sl_remove_children(list);
  for (guint i = 0; files[i]; i++) {
    g_autofree char *name = g_filename_display_basename(files[i]);
    gtk_box_append(GTK_BOX(list), sl_removable_row_new(name, _("Detach this file"), G_CALLBACK(detach),
                                                       GUINT_TO_POINTER(i)));
  }
}

static void show_count(GtkWidget *button) {
  g_auto(GStrv) files = attached_files(selection_of(button));
  guint count = g_strv_length(files);
  g_autofree char *title = g_strdup_printf(ngettext("%u Attached", "%u Attached", count), count);
  gtk_menu_button_set_label(GTK_MENU_BUTTON(button), count ? title : _("Attach"));
}

static GtkWidget *new_options(SlSelection *selection) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  for (const SlOptionSpec *spec = sl_derive_options; spec->name; spec++)
    if (g_str_has_prefix(spec->name, "attach-"))
      sl_option_grid_append(grid, spec, sl_option_control_new(selection, SL_SCOPE_DERIVE, spec));
  for (const SlOptionSpec *spec = sl_memory_importer.options; spec->name; spec++)
    sl_option_grid_append(grid, spec, sl_option_control_new(selection, SL_SCOPE_DERIVE, spec));
  return GTK_WIDGET(grid);
}

GtkWidget *sl_attach_button_new(SlSelection *selection) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8), *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *adder = gtk_button_new_with_label(_("Add Files…"));
  GtkWidget *folder_adder = gtk_button_new_with_label(_("Add a Folder…"));
  GtkWidget *help = g_object_new(
      GTK_TYPE_LABEL, "label",
      _("Files of perf or memory samples of this run, a table of its objects, its program for the "
        "symbols, a blame table, or the folder that Remora wrote."),
      "wrap", TRUE, "max-width-chars", 40, "xalign", 0.0F, NULL);
  gtk_widget_add_css_class(box, "form");
  gtk_widget_add_css_class(help, "dim-label");
  GtkWidget *parts[] = {help, list, adder, folder_adder, new_options(selection)};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    gtk_box_append(GTK_BOX(box), parts[i]);

  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "popover", popover, "valign", GTK_ALIGN_CENTER,
                                   "tooltip-text", _("Attach samples and other files of this run"), NULL);
  g_object_set_data_full(G_OBJECT(button), "selection", g_object_ref(selection), g_object_unref);
  g_signal_connect_swapped(adder, "clicked", G_CALLBACK(choose_files), button);
  g_signal_connect_swapped(folder_adder, "clicked", G_CALLBACK(choose_folder), button);
  g_signal_connect_swapped(popover, "show", G_CALLBACK(list_files), list);
  g_signal_connect_object(selection, "changed", G_CALLBACK(show_count), button, G_CONNECT_SWAPPED);
  show_count(button);
  return button;
}

#include "app/window/controls/message-class-form.h"

#include "core/i18n.h"
#include "views/timeline/options.h"

static const struct {
  const char *prefix, *title, *example;
} conditions[] = {
    {"tag=", N_("With tag"), "7,10-12"},
    {"from=", N_("From process"), "0-3,8"},
    {"to=", N_("To process"), "0-3,8"},
    {"min-bytes=", N_("Least bytes"), "0"},
    {"max-bytes=", N_("Most bytes"), "1024"},
    {"region=", N_("Sent within"), "halo_*"},
    {"communicator=", N_("Communicator"), "MPI_COMM_WORLD"},
};

typedef struct {
  SlSelection *selection;
  const char *scope, *option;
  char *shown;
  gboolean is_showing;
  GtkCheckButton *drops;
  GtkEditable *entries[G_N_ELEMENTS(conditions)];
} Form;

static void store(Form *form) {
  if (form->is_showing)
    return;
  g_autoptr(GString) lines = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(conditions); i++)
    if (*gtk_editable_get_text(form->entries[i]))
      g_string_append_printf(lines, "\n%s%s", conditions[i].prefix, gtk_editable_get_text(form->entries[i]));
  g_clear_pointer(&form->shown, g_free);
  if (gtk_check_button_get_active(form->drops))
    form->shown = g_strdup(lines->len > 0 ? lines->str + 1 : "all");
  sl_selection_set_option(form->selection, form->scope, form->option, form->shown);
}

static void follow_selection(GtkWidget *widget) {
  Form *form = g_object_get_data(G_OBJECT(widget), "form");
  const SlOptions *options = sl_selection_options(form->selection, form->scope);
  if (g_strcmp0(sl_options_get(options, form->option), form->shown) == 0)
    return;
  g_free(form->shown);
  form->shown = g_strdup(sl_options_get(options, form->option));
  g_auto(GStrv) lines = sl_options_get_list(options, form->option);
  form->is_showing = TRUE;
  gtk_check_button_set_active(form->drops, form->shown != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(conditions); i++) {
    GStrv line = lines;
    while (*line && !g_str_has_prefix(*line, conditions[i].prefix))
      line++;
    gtk_editable_set_text(form->entries[i], *line ? *line + strlen(conditions[i].prefix) : "");
  }
  form->is_showing = FALSE;
}

static void add_field(Form *form, GtkGrid *grid, int index) {
  g_autofree char *hint = g_strdup_printf(_("Such as %s"), conditions[index].example);
  GtkWidget *entry =
      g_object_new(GTK_TYPE_ENTRY, "name", conditions[index].prefix, "placeholder-text", _("any"),
                   "tooltip-text", hint, "hexpand", TRUE, "width-chars", 6, "max-width-chars", 6, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(conditions[index].title), -1);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(store), form);
  gtk_widget_add_controller(entry, focus);
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(store), form);
  form->entries[index] = GTK_EDITABLE(entry);
  gtk_grid_attach(grid,
                  g_object_new(GTK_TYPE_LABEL, "label", _(conditions[index].title), "xalign", 0.0F, NULL), 0,
                  index, 1, 1);
  gtk_grid_attach(grid, entry, 1, index, 1, 1);
}

static void free_form(gpointer data) {
  Form *form = data;
  g_object_unref(form->selection);
  g_free(form->shown);
  g_free(form);
}

GtkWidget *sl_message_class_form_new(SlSelection *selection, const char *scope, const char *option) {
  Form *form = g_new(Form, 1);
  *form = (Form){g_object_ref(selection), scope, option};
  form->drops = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Drop messages"), "tooltip-text",
                             _("Leave out the messages that meet every condition"), NULL);
  g_signal_connect_swapped(form->drops, "toggled", G_CALLBACK(store), form);
  GtkGrid *grid =
      g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 8, "margin-start", 26, NULL);
  for (int i = 0; i < (int)G_N_ELEMENTS(conditions); i++)
    add_field(form, grid, i);
  g_object_bind_property(form->drops, "active", grid, "visible", G_BINDING_SYNC_CREATE);

  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(form->drops));
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(grid));
  g_object_set_data_full(G_OBJECT(box), "form", form, free_form);
  g_signal_connect_object(selection, "changed", G_CALLBACK(follow_selection), box, G_CONNECT_SWAPPED);
  follow_selection(box);
  return box;
}

#include "app/window/welcome.h"

#include "app/window/examples.h"
#include "app/window/preferences.h"
#include "app/window/rows.h"
#include "core/i18n.h"

struct _SlWelcome {
  AdwBin parent;
  GtkWidget *recent_group, *recent, *examples;
};

G_DEFINE_FINAL_TYPE(SlWelcome, sl_welcome, ADW_TYPE_BIN)

static AdwActionRow *add_row(GtkWidget *list, const char *title, const char *subtitle, GStrv paths) {
  AdwActionRow *row = sl_action_row_new(title, subtitle);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "^aay", paths);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-paths");
  gtk_list_box_append(GTK_LIST_BOX(list), GTK_WIDGET(row));
  return row;
}

static void list_recent(SlWelcome *self);

static void forget(GtkWidget *button, SlWelcome *self) {
  GtkWidget *row = gtk_widget_get_ancestor(button, ADW_TYPE_ACTION_ROW);
  g_auto(GStrv) paths =
      g_variant_dup_bytestring_array(gtk_actionable_get_action_target_value(GTK_ACTIONABLE(row)), NULL);
  sl_preferences_remove_recent((const char *const *)paths);
  list_recent(self);
}

static void list_recent(SlWelcome *self) {
  g_autoptr(GPtrArray) recent = sl_preferences_recent();
  sl_remove_children(self->recent);
  gtk_widget_set_visible(self->recent_group, recent->len > 0);
  for (guint i = 0; i < recent->len; i++) {
    GStrv paths = recent->pdata[i];
    g_autofree char *name = g_filename_display_basename(paths[0]);
    g_autofree char *several = g_strdup_printf(_("%s, and %u more"), name, g_strv_length(paths) - 1);
    g_autofree char *folder = g_path_get_dirname(paths[0]);
    g_autofree char *place = g_filename_display_name(folder);
    AdwActionRow *row = add_row(self->recent, paths[1] ? several : name, place, paths);
    adw_action_row_add_suffix(
        row, sl_icon_button_new("window-close-symbolic", _("Take off the list"), G_CALLBACK(forget), self));
  }
}

static void sl_welcome_class_init(SlWelcomeClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/welcome.ui");
  gtk_widget_class_bind_template_child(widget_class, SlWelcome, recent_group);
  gtk_widget_class_bind_template_child(widget_class, SlWelcome, recent);
  gtk_widget_class_bind_template_child(widget_class, SlWelcome, examples);
  gtk_widget_class_bind_template_callback(widget_class, list_recent);
}

static void sl_welcome_init(SlWelcome *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (const SlExample *example = sl_examples; example->name; example++) {
    g_auto(GStrv) paths = sl_example_paths(example);
    add_row(self->examples, example->name, _(example->summary), paths);
  }
}

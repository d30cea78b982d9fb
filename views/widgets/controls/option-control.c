#include "views/widgets/controls/option-control.h"

#include "core/i18n.h"
#include "views/widgets/controls/file-choice.h"
#include "views/widgets/controls/region-button.h"

typedef struct Binding Binding;

/* One kind of control. `show` puts a value, which may be NULL, into the widget. */
typedef struct {
  GtkWidget *(*create)(Binding *binding);
  void (*show)(Binding *binding, const char *value);
} ControlKind;

struct Binding {
  SlSelection *selection;
  char *scope;
  const SlOptionSpec *spec;
  const ControlKind *kind;
  GtkWidget *widget;
  char *shown;
  gboolean is_showing;
};

static void set_value(Binding *binding, const char *value) {
  if (!binding->is_showing)
    sl_selection_set_option(binding->selection, binding->scope, binding->spec->name, value);
}

static void on_flag(GtkCheckButton *button, Binding *binding) {
  set_value(binding, gtk_check_button_get_active(button) ? "" : NULL);
}

static GtkWidget *create_flag(Binding *binding) {
  GtkWidget *button = gtk_check_button_new_with_label(_(binding->spec->title));
  g_signal_connect(button, "toggled", G_CALLBACK(on_flag), binding);
  return button;
}

static void show_flag(Binding *binding, const char *value) {
  gtk_check_button_set_active(GTK_CHECK_BUTTON(binding->widget), value != NULL);
}

static void on_choice(GtkDropDown *list, GParamSpec *property, Binding *binding) {
  guint index = gtk_drop_down_get_selected(list);
  if (index != GTK_INVALID_LIST_POSITION)
    set_value(binding, binding->spec->choices[index].value);
}

static GtkWidget *create_choice(Binding *binding) {
  GtkStringList *titles = gtk_string_list_new(NULL);
  for (const SlChoice *choice = binding->spec->choices; choice->value; choice++)
    gtk_string_list_append(titles, _(choice->title));
  GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(titles), NULL);
  g_signal_connect(list, "notify::selected", G_CALLBACK(on_choice), binding);
  return list;
}

static void show_choice(Binding *binding, const char *value) {
  const SlOptions *options = sl_selection_options(binding->selection, binding->scope);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(binding->widget),
                             sl_options_get_choice(options, binding->spec->name, binding->spec->choices));
}

/* One step below the least value stands for leaving the option unset. */
static gboolean is_automatic(GtkSpinButton *spin, Binding *binding) {
  return gtk_spin_button_get_value(spin) < (double)binding->spec->minimum;
}

static void on_integer(GtkSpinButton *spin, Binding *binding) {
  g_autofree char *text = g_strdup_printf("%.0f", gtk_spin_button_get_value(spin));
  set_value(binding, is_automatic(spin, binding) ? NULL : text);
}

static gboolean write_automatic(GtkSpinButton *spin, Binding *binding) {
  if (is_automatic(spin, binding))
    gtk_editable_set_text(GTK_EDITABLE(spin), _("auto"));
  return is_automatic(spin, binding);
}

static int read_automatic(GtkSpinButton *spin, double *value, Binding *binding) {
  *value = (double)binding->spec->minimum - 1;
  return !strpbrk(gtk_editable_get_text(GTK_EDITABLE(spin)), "0123456789");
}

static GtkWidget *create_integer(Binding *binding) {
  GtkWidget *spin =
      gtk_spin_button_new_with_range((double)binding->spec->minimum - 1, (double)binding->spec->maximum, 1);
  g_object_set(spin, "numeric", FALSE, "width-chars", 5, "max-width-chars", 5, NULL);
  g_signal_connect(spin, "value-changed", G_CALLBACK(on_integer), binding);
  g_signal_connect(spin, "output", G_CALLBACK(write_automatic), binding);
  g_signal_connect(spin, "input", G_CALLBACK(read_automatic), binding);
  return spin;
}

static void show_integer(Binding *binding, const char *value) {
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(binding->widget),
                            value ? g_ascii_strtod(value, NULL) : (double)binding->spec->minimum - 1);
}

/* An option that is given several times holds a line for each. In an entry, this stands between them. */
static const char separator[] = " | ";

static char *replace(const char *text, const char *old, const char *new) {
  GString *result = g_string_new(text);
  g_string_replace(result, old, new, 0);
  return g_string_free(result, FALSE);
}

static void on_text(Binding *binding) {
  g_autofree char *text = replace(gtk_editable_get_text(GTK_EDITABLE(binding->widget)), separator, "\n");
  set_value(binding, *text ? text : NULL);
}

static GtkWidget *create_text(Binding *binding) {
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 10, "max-width-chars", 18, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_text), binding);
  gtk_widget_add_controller(entry, focus);
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_text), binding);
  return entry;
}

static void show_text(Binding *binding, const char *value) {
  g_autofree char *text = replace(value, "\n", separator);
  if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(binding->widget))))
    gtk_editable_set_text(GTK_EDITABLE(binding->widget), text);
}

static void take_file(GtkWidget *widget, const char *const *paths) {
  set_value(g_object_get_data(G_OBJECT(widget), "binding"), paths[0]);
}

static void choose_file(Binding *binding) {
  sl_choose_files(binding->widget, SL_CHOOSE_FILE, _(binding->spec->title), NULL, take_file);
}

/* An entry, so that a folder can be named and the option emptied too. */
static GtkWidget *create_file(Binding *binding) {
  GtkWidget *entry = create_text(binding);
  g_object_set(entry, "secondary-icon-name", "document-open-symbolic", "secondary-icon-tooltip-text",
               _("Choose a file"), NULL);
  g_signal_connect_swapped(entry, "icon-release", G_CALLBACK(choose_file), binding);
  return entry;
}

static void take_region(SlRegionButton *button, const char *name, Binding *binding) {
  set_value(binding, name);
}

static GtkWidget *create_region(Binding *binding) {
  GtkWidget *button = sl_region_button_new(binding->selection, _("Automatic"));
  g_signal_connect(button, "chosen", G_CALLBACK(take_region), binding);
  return button;
}

static GtkWidget *create_counter(Binding *binding) {
  GtkWidget *button = sl_region_button_new_for_counters(binding->selection, _("Automatic"));
  g_signal_connect(button, "chosen", G_CALLBACK(take_region), binding);
  return button;
}

static void show_region(Binding *binding, const char *value) {
  sl_region_button_show(SL_REGION_BUTTON(binding->widget), value);
}

static const ControlKind kinds[] = {
    [SL_OPTION_FLAG] = {create_flag, show_flag},          [SL_OPTION_CHOICE] = {create_choice, show_choice},
    [SL_OPTION_INTEGER] = {create_integer, show_integer}, [SL_OPTION_TEXT] = {create_text, show_text},
    [SL_OPTION_REGION] = {create_region, show_region},    [SL_OPTION_FILE] = {create_file, show_text},
};

/* In every view, the option of this name takes the name of a counter. */
static const ControlKind *kind_of(const SlOptionSpec *spec) {
  static const ControlKind counter = {create_counter, show_region};
  return g_str_equal(spec->name, "counter") ? &counter : &kinds[spec->kind];
}

static void show_value(Binding *binding) {
  const SlOptions *options = sl_selection_options(binding->selection, binding->scope);
  g_free(binding->shown);
  binding->shown = g_strdup(sl_options_get(options, binding->spec->name));
  binding->is_showing = TRUE;
  binding->kind->show(binding, binding->shown);
  binding->is_showing = FALSE;
}

static void on_selection_changed(GtkWidget *widget, guint aspects) {
  Binding *binding = g_object_get_data(G_OBJECT(widget), "binding");
  const SlOptions *options = sl_selection_options(binding->selection, binding->scope);
  if (g_strcmp0(binding->shown, sl_options_get(options, binding->spec->name)) != 0)
    show_value(binding);
}

static void free_binding(gpointer data) {
  Binding *binding = data;
  g_object_unref(binding->selection);
  g_free(binding->scope);
  g_free(binding->shown);
  g_free(binding);
}

GtkWidget *sl_option_control_new(SlSelection *selection, const char *scope, const SlOptionSpec *spec) {
  Binding *binding = g_new(Binding, 1);
  *binding = (Binding){g_object_ref(selection), g_strdup(scope), spec, kind_of(spec)};
  GtkWidget *widget = binding->widget = binding->kind->create(binding);
  g_object_set_data_full(G_OBJECT(widget), "binding", binding, free_binding);
  g_object_set(widget, "name", spec->name, "valign", GTK_ALIGN_CENTER, "tooltip-text",
               spec->help ? _(spec->help) : NULL, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, _(spec->title), -1);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), widget, G_CONNECT_SWAPPED);
  show_value(binding);
  return widget;
}

void sl_option_grid_append(GtkGrid *grid, const SlOptionSpec *spec, GtkWidget *control) {
  if (spec->kind == SL_OPTION_FLAG) {
    gtk_grid_attach_next_to(grid, control, NULL, GTK_POS_BOTTOM, 2, 1);
    return;
  }
  GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", _(spec->title), "xalign", 0.0F, NULL);
  gtk_widget_set_hexpand(control, TRUE);
  gtk_grid_attach_next_to(grid, title, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to(grid, control, title, GTK_POS_RIGHT, 1, 1);
}

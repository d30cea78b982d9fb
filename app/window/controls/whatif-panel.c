#include "app/window/controls/whatif-panel.h"

#include "app/window/controls/message-class-form.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "views/catalog.h"
#include "views/timeline/options.h"
#include "views/widgets/controls/option-control.h"
#include "views/widgets/controls/region-button.h"

enum { WIDTH = 270, FIRST_PERCENT = 50, MOST_PERCENT = 100000 };
static const char scope[] = "whatif";

struct _SlWhatifPanel {
  AdwBin parent;
  SlSelection *selection;
  SlOptions *shown;
  GtkWidget *regions, *add_picked;
};

G_DEFINE_FINAL_TYPE(SlWhatifPanel, sl_whatif_panel, ADW_TYPE_BIN)

/* A row of `regions` has one of these as its data "change". */
typedef struct {
  GtkLabel *name;
  GtkSpinButton *percent;
  GtkCheckButton *balance;
} Change;

static Change *change_of(GtkWidget *row) {
  return g_object_get_data(G_OBJECT(row), "change");
}

static void set_lines(SlOptions *options, const char *name, const GString *lines) {
  sl_options_set(options, name, lines->len > 0 ? lines->str + 1 : NULL);
}

static void store_changes(SlWhatifPanel *self) {
  g_autoptr(GString) scaled = g_string_new(NULL), balanced = g_string_new(NULL);
  for (GtkWidget *row = gtk_widget_get_first_child(self->regions); row;
       row = gtk_widget_get_next_sibling(row)) {
    const Change *change = change_of(row);
    char factor[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(factor, sizeof factor, "%g", gtk_spin_button_get_value(change->percent) / 100);
    gboolean is_balanced = gtk_check_button_get_active(change->balance);
    if (is_balanced)
      g_string_append_printf(balanced, "\n%s", gtk_label_get_text(change->name));
    if (!is_balanced || !g_str_equal(factor, "1"))
      g_string_append_printf(scaled, "\n%s=%s", gtk_label_get_text(change->name), factor);
  }
  set_lines(self->shown, "scale", scaled);
  set_lines(self->shown, "balance", balanced);
  g_autoptr(SlOptions) options = sl_options_copy(self->shown);
  sl_selection_set_options(self->selection, scope, options);
}

static void remove_change(GtkWidget *button, SlWhatifPanel *self) {
  gtk_box_remove(GTK_BOX(self->regions), gtk_widget_get_parent(button));
  store_changes(self);
}

static GtkWidget *new_row(SlWhatifPanel *self, const char *name, double percent, gboolean is_balanced) {
  Change *change = g_new(Change, 1);
  change->name = g_object_new(GTK_TYPE_LABEL, "label", name, "tooltip-text", name, "xalign", 0.0F, "hexpand",
                              TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(change->name), "heading");
  change->percent = GTK_SPIN_BUTTON(gtk_spin_button_new_with_range(0, MOST_PERCENT, 10));
  g_object_set(change->percent, "value", percent, "width-chars", 4, "max-width-chars", 4, "tooltip-text",
               _("Its time, in per cent of the recorded"), NULL);
  change->balance =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Balanced"), "active", is_balanced, "halign",
                   GTK_ALIGN_END, "tooltip-text", _("Spread its work evenly over all processes"), NULL);
  g_signal_connect_swapped(change->percent, "value-changed", G_CALLBACK(store_changes), self);
  g_signal_connect_swapped(change->balance, "toggled", G_CALLBACK(store_changes), self);

  GtkGrid *row = g_object_new(GTK_TYPE_GRID, "column-spacing", 4, NULL);
  g_object_set_data_full(G_OBJECT(row), "change", change, g_free);
  gtk_grid_attach(row, GTK_WIDGET(change->name), 0, 0, 3, 1);
  gtk_grid_attach(
      row,
      sl_icon_button_new("window-close-symbolic", _("Undo this change"), G_CALLBACK(remove_change), self), 3,
      0, 1, 1);
  gtk_grid_attach(row, GTK_WIDGET(change->percent), 0, 1, 1, 1);
  gtk_grid_attach(row, gtk_label_new("%"), 1, 1, 1, 1);
  gtk_grid_attach(row, GTK_WIDGET(change->balance), 2, 1, 2, 1);
  return GTK_WIDGET(row);
}

static gboolean has_row(SlWhatifPanel *self, const char *name) {
  GtkWidget *row = gtk_widget_get_first_child(self->regions);
  while (row && !g_str_equal(gtk_label_get_text(change_of(row)->name), name))
    row = gtk_widget_get_next_sibling(row);
  return row != NULL;
}

static void add_region(SlWhatifPanel *self, const char *name) {
  if (!name || has_row(self, name))
    return;
  gtk_box_append(GTK_BOX(self->regions), new_row(self, name, FIRST_PERCENT, FALSE));
  store_changes(self);
}

/* NULL where none is picked. */
static const char *picked_region(SlWhatifPanel *self) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  SlPlace focus = sl_selection_focus(self->selection);
  const SlRegion *region = focus.region != SL_NONE ? sl_definitions_region(trace->definitions, focus.region)
                           : focus.path != SL_NONE ? sl_trace_path_region(trace, focus.path)
                                                   : NULL;
  return region ? region->name : NULL;
}

static void add_picked(SlWhatifPanel *self) {
  add_region(self, picked_region(self));
}

static void offer_picked(SlWhatifPanel *self) {
  const char *name = picked_region(self);
  g_autofree char *label = g_strdup_printf(_("Change %s"), name ? name : "");
  gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->add_picked))), label);
  gtk_widget_set_visible(self->add_picked, name && !has_row(self, name));
}

static void show_changes(SlWhatifPanel *self, const SlOptions *options) {
  sl_remove_children(self->regions);
  g_auto(GStrv) scaled = sl_options_get_list(options, "scale"),
                balanced = sl_options_get_list(options, "balance");
  for (GStrv line = scaled; *line; line++) {
    char *sign = strrchr(*line, '=');
    if (!sign)
      continue;
    *sign = '\0';
    gtk_box_append(GTK_BOX(self->regions), new_row(self, *line, 100 * g_ascii_strtod(sign + 1, NULL),
                                                   g_strv_contains((const char *const *)balanced, *line)));
  }
  for (GStrv name = balanced; *name; name++)
    if (!has_row(self, *name))
      gtk_box_append(GTK_BOX(self->regions), new_row(self, *name, 100, TRUE));
}

static void follow_selection(SlWhatifPanel *self) {
  const SlOptions *options = sl_selection_options(self->selection, scope);
  if (!sl_options_agree_on(options, self->shown, "scale") ||
      !sl_options_agree_on(options, self->shown, "balance"))
    show_changes(self, options);
  sl_options_free(self->shown);
  self->shown = sl_options_copy(options);
  offer_picked(self);
}

static GtkWidget *new_network_switch(SlSelection *selection) {
  const SlOptionSpec *spec = sl_view_find(scope)->options;
  while (!g_str_equal(spec->name, "ideal-network"))
    spec++;
  return sl_option_control_new(selection, scope, spec);
}

GtkWidget *sl_whatif_panel_new(SlSelection *selection) {
  SlWhatifPanel *self = g_object_new(SL_TYPE_WHATIF_PANEL, "width-request", WIDTH, "hexpand", FALSE, NULL);
  self->selection = g_object_ref(selection);
  self->shown = sl_options_new();
  self->regions = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  self->add_picked =
      g_object_new(GTK_TYPE_BUTTON, "tooltip-text", _("Try a change to the region that is picked"), "child",
                   g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                                "hexpand", TRUE, NULL),
                   NULL);
  g_signal_connect_swapped(self->add_picked, "clicked", G_CALLBACK(add_picked), self);
  GtkWidget *add = sl_region_button_new(selection, _("Change a region"));
  g_signal_connect_swapped(add, "chosen", G_CALLBACK(add_region), self);

  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  gtk_widget_add_css_class(GTK_WIDGET(box), "compact-bar");
  gtk_box_append(box, self->regions);
  gtk_box_append(box, self->add_picked);
  gtk_box_append(box, add);
  gtk_box_append(box, new_network_switch(selection));
  gtk_box_append(box, sl_message_class_form_new(selection, scope, "drop-messages"));
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", box, "hscrollbar-policy",
                                                GTK_POLICY_NEVER, NULL));
  g_signal_connect_object(selection, "changed", G_CALLBACK(follow_selection), self, G_CONNECT_SWAPPED);
  follow_selection(self);
  return GTK_WIDGET(self);
}

static void sl_whatif_panel_finalize(GObject *object) {
  SlWhatifPanel *self = SL_WHATIF_PANEL(object);
  g_object_unref(self->selection);
  sl_options_free(self->shown);
  G_OBJECT_CLASS(sl_whatif_panel_parent_class)->finalize(object);
}

static void sl_whatif_panel_class_init(SlWhatifPanelClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = sl_whatif_panel_finalize;
}

static void sl_whatif_panel_init(SlWhatifPanel *self) {}

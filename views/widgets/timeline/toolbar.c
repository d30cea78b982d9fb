/* The menus above the rows. They are made as they open, from the trace and the options. */
#include "views/widgets/timeline/timeline-private.h"

#include "analysis/counters/modes.h"
#include "core/i18n.h"

typedef struct {
  SlTimeline *timeline;
  GtkMenuButton *button;
  GSimpleActionGroup *actions;
  const SlOptions *options;
  const SlTrace *trace;
} Builder;

/* An underscore would make a mnemonic. */
static void append_item(GMenu *menu, const char *label, const char *action, const char *target) {
  g_autoptr(GString) escaped = g_string_new(label);
  g_string_replace(escaped, "_", "__", 0);
  g_autofree char *name = g_strconcat("option.", action, NULL);
  g_autoptr(GMenuItem) item = g_menu_item_new(escaped->str, NULL);
  g_menu_item_set_action_and_target_value(item, name, target ? g_variant_new_string(target) : NULL);
  g_menu_append_item(menu, item);
}

static GSimpleAction *add_action(const Builder *builder, const char *name, GVariant *state,
                                 GCallback on_change) {
  gboolean is_choice = g_variant_is_of_type(state, G_VARIANT_TYPE_STRING);
  g_autoptr(GSimpleAction) action =
      g_simple_action_new_stateful(name, is_choice ? G_VARIANT_TYPE_STRING : NULL, state);
  g_object_set_data(G_OBJECT(action), "button", builder->button);
  g_signal_connect_object(action, "change-state", on_change, builder->timeline, 0);
  g_action_map_add_action(G_ACTION_MAP(builder->actions), G_ACTION(action));
  return action;
}

static void on_choice(GAction *action, GVariant *state, SlTimeline *self) {
  const char *value = g_variant_get_string(state, NULL);
  /* Each colouring has a legend of its own. */
  if (g_str_equal(g_action_get_name(action), "colour"))
    sl_timeline_run(self, "unset:mute,only");
  sl_timeline_set(self->selection, g_action_get_name(action), *value ? value : NULL);
  gtk_menu_button_popdown(g_object_get_data(G_OBJECT(action), "button"));
}

static void on_flag(GAction *action, GVariant *state, SlTimeline *self) {
  g_simple_action_set_state(G_SIMPLE_ACTION(action), state);
  sl_timeline_set(self->selection, g_action_get_name(action), g_variant_get_boolean(state) ? "" : NULL);
}

/* A heat map shows one counter, so a new one replaces it. */
static void on_counter(GObject *action, GVariant *state, SlTimeline *self) {
  const SlOptions *options = sl_timeline_settings(self->selection);
  const char *name = g_object_get_data(action, "counter");
  g_auto(GStrv) shown = sl_timeline_counter_names(sl_selection_trace(self->selection), options);
  g_autofree char *toggled = sl_list_toggle(shown, name);
  gboolean is_heat_map = g_strcmp0(sl_options_get(options, "colour"), "counter") == 0;
  g_simple_action_set_state(G_SIMPLE_ACTION(action), state);
  sl_timeline_set(self->selection, "counter", is_heat_map ? name : toggled);
  if (is_heat_map)
    gtk_menu_button_popdown(g_object_get_data(action, "button"));
}

static void add_choice_action(const Builder *builder, const char *option, const char *otherwise) {
  const char *value = sl_options_get(builder->options, option);
  add_action(builder, option, g_variant_new_string(value ? value : otherwise), G_CALLBACK(on_choice));
}

static gboolean is_about_order(const SlOptionSpec *spec) {
  return g_str_equal(spec->name, "reverse") || g_str_equal(spec->name, "no-nodes");
}

static void add_flags(const Builder *builder, GMenu *menu, gboolean about_order) {
  for (const SlOptionSpec *spec = sl_timeline_options; spec->name; spec++)
    if (spec->kind == SL_OPTION_FLAG && is_about_order(spec) == about_order) {
      add_action(builder, spec->name,
                 g_variant_new_boolean(sl_options_get(builder->options, spec->name) != NULL),
                 G_CALLBACK(on_flag));
      append_item(menu, _(spec->title), spec->name, NULL);
    }
}

static void fill_colours(const Builder *builder, GMenu *menu) {
  add_choice_action(builder, "colour", sl_timeline_colourings->value);
  GMenu *section = sl_menu_add_section(menu);
  for (const SlChoice *choice = sl_timeline_colourings; choice->value; choice++)
    if (choice != &sl_timeline_colourings[SL_COLOUR_BY_COUNTER] || builder->trace->definitions->counters->len)
      append_item(section, _(choice->title), "colour", choice->value);
  sl_menu_add_command(sl_menu_add_section(menu), _("Show All in Colour"), "unset:mute,only");
}

static void fill_order(const Builder *builder, GMenu *menu) {
  g_auto(GStrv) names = sl_thread_metric_names(builder->trace);
  add_choice_action(builder, "sort", "");
  GMenu *section = sl_menu_add_section(menu);
  append_item(section, _("Number"), "sort", "");
  for (GStrv name = names; *name; name++) {
    g_autofree char *title = sl_thread_metric_title(builder->trace, *name);
    append_item(section, title, "sort", *name);
  }
  add_flags(builder, sl_menu_add_section(menu), TRUE);
}

static void fill_rows(const Builder *builder, GMenu *menu) {
  GMenu *section = sl_menu_add_section(menu);
  if (sl_options_get(builder->options, "highlight-rows"))
    sl_menu_add_command(section, _("Only the Highlighted Rows"), "keep-meant:");
  if (sl_options_get(builder->options, "why"))
    sl_menu_add_command(section, _("Only the Rows of the Why? Chain"), "show-only:why");
  sl_menu_add_command(section, _("Only the Rows Involved in the Finding or Call"), "keep-involved:");
  sl_menu_add_command(section, _("Only the Rows That Stand Out"), "keep-outliers:");
  sl_menu_add_command(section, _("Show All Rows"), "show-all:");
  section = sl_menu_add_section(menu);
  sl_menu_add_command(section, _("Taller Rows"), "zoom-rows:in");
  sl_menu_add_command(section, _("Thinner Rows"), "zoom-rows:out");
  sl_menu_add_command(section, _("Fit All Rows"), "unset:rows,first-row");
  section = sl_menu_add_section(menu);
  sl_menu_add_command(section, _("Collapse All Processes"), "collapse-processes:");
  sl_menu_add_command(section, _("Collapse All Nodes"), "collapse-nodes:");
  sl_menu_add_command(section, _("Expand All"), "unset:collapse,collapse-node");
  section = sl_menu_add_section(menu);
  sl_menu_add_command(section, _("Fold All Flame Charts"), "unset:unfold");
  sl_menu_add_command(section, _("Unpin All"), "unset:pin");
  sl_menu_add_command(sl_menu_add_section(menu), _("Analyse Only the Rows in Sight"), "limit-shown:");
}

static void fill_layers(const Builder *builder, GMenu *menu) {
  add_flags(builder, menu, FALSE);
}

static void fill_counters(const Builder *builder, GMenu *menu) {
  g_auto(GStrv) shown = sl_timeline_counter_names(builder->trace, builder->options);
  const GArray *counters = builder->trace->definitions->counters;
  /* The derived ones say most, so they come first. */
  for (guint32 i = 0, first = sl_first_derived_counter(builder->trace); i < counters->len; i++) {
    const char *counter = g_array_index(counters, SlCounter, (first + i) % counters->len).name;
    g_autofree char *name = g_strdup_printf("counter-%u", i);
    GVariant *state = g_variant_new_boolean(g_strv_contains((const char *const *)shown, counter));
    g_object_set_data_full(G_OBJECT(add_action(builder, name, state, G_CALLBACK(on_counter))), "counter",
                           g_strdup(counter), g_free);
    append_item(menu, counter, name, NULL);
  }
}

typedef struct {
  const char *name, *label;
  void (*fill)(const Builder *builder, GMenu *menu);
  void (*update)(GtkWidget *button, guint aspects, SlSelection *selection); /* May be NULL. */
} Menu;

static gboolean leave_button(gpointer button) {
  GtkWidget *timeline = gtk_widget_get_ancestor(button, SL_TYPE_TIMELINE);
  if (timeline && gtk_widget_get_focus_child(button) &&
      !gtk_widget_get_visible(GTK_WIDGET(gtk_menu_button_get_popover(button))))
    gtk_widget_grab_focus(timeline);
  return G_SOURCE_REMOVE;
}

/* Newer versions of GTK give the focus to the button after this signal. */
static void on_closed(GtkWidget *popover, SlTimeline *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  g_idle_add_full(G_PRIORITY_HIGH, leave_button,
                  g_object_ref(gtk_widget_get_ancestor(popover, GTK_TYPE_MENU_BUTTON)), g_object_unref);
}

void sl_timeline_take_focus_after(SlTimeline *self, GtkPopover *popover) {
  g_signal_connect_object(popover, "closed", G_CALLBACK(on_closed), self, G_CONNECT_AFTER);
}

static void make_menu(GtkMenuButton *button, gpointer data) {
  SlTimeline *self = SL_TIMELINE(gtk_widget_get_ancestor(GTK_WIDGET(button), SL_TYPE_TIMELINE));
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_autoptr(GMenu) menu = g_menu_new();
  Builder builder = {self, button, actions, sl_timeline_settings(self->selection),
                     sl_selection_trace(self->selection)};
  if (builder.trace)
    ((const Menu *)data)->fill(&builder, menu);
  gtk_widget_insert_action_group(GTK_WIDGET(button), "option", G_ACTION_GROUP(actions));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
  sl_timeline_take_focus_after(self, gtk_menu_button_get_popover(button));
}

static void update_colour_button(GtkWidget *widget, guint aspects, SlSelection *selection) {
  GtkMenuButton *button = GTK_MENU_BUTTON(widget);
  guint choice = sl_options_get_choice(sl_timeline_settings(selection), "colour", sl_timeline_colourings);
  g_autofree char *label = g_strdup_printf(_("Colour: %s"), _(sl_timeline_colourings[choice].title));
  if (g_strcmp0(label, gtk_menu_button_get_label(button)) != 0)
    gtk_menu_button_set_label(button, label);
}

static void update_counters_button(GtkWidget *button, guint aspects, SlSelection *selection) {
  const SlTrace *trace = sl_selection_trace(selection);
  gtk_widget_set_visible(button, trace && trace->definitions->counters->len > 0);
}

GtkWidget *sl_timeline_toolbar_new(SlTimeline *self) {
  static const Menu menus[] = {
      {"timeline-colour", N_("Colour"), fill_colours, update_colour_button},
      {"timeline-sort", N_("Sort"), fill_order},
      {"timeline-row-menu", N_("Rows"), fill_rows},
      {"timeline-layers", N_("Layers"), fill_layers},
      {"timeline-counters", N_("Counters"), fill_counters, update_counters_button},
  };
  GtkWidget *toolbar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class(toolbar, "compact-bar");
  for (const Menu *menu = menus; menu < menus + G_N_ELEMENTS(menus); menu++) {
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "name", menu->name, "label", _(menu->label),
                                     "has-frame", FALSE, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_menu, (gpointer)menu, NULL);
    gtk_box_append(GTK_BOX(toolbar), button);
    if (menu->update) {
      g_signal_connect_object(self->selection, "changed", G_CALLBACK(menu->update), button,
                              G_CONNECT_SWAPPED);
      menu->update(button, 0, self->selection);
    }
  }
  gtk_box_insert_child_after(GTK_BOX(toolbar), self->legend_button, gtk_widget_get_first_child(toolbar));
  gtk_box_append(GTK_BOX(toolbar), self->messages_button);
  gtk_box_append(GTK_BOX(toolbar), sl_timeline_row_entry_new(self));
  gtk_box_append(GTK_BOX(toolbar), self->notes);
  return toolbar;
}

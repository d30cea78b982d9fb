/* The button whose popover filters the arrows. */
#include "views/widgets/timeline/timeline-private.h"

#include "core/i18n.h"
#include "views/widgets/controls/option-control.h"

enum { MOST_COMMUNICATORS = 100, TALLEST_LIST = 130, WIDEST_LABEL = 30 };

static void add_control(SlTimeline *self, GtkGrid *grid, const char *name, const char *example) {
  const SlOptionSpec *spec = sl_timeline_options;
  while (!g_str_equal(spec->name, name))
    spec++;
  GtkWidget *control = sl_option_control_new(self->selection, sl_timeline_view.name, spec);
  if (example)
    gtk_entry_set_placeholder_text(GTK_ENTRY(control), example);
  sl_option_grid_append(grid, spec, control);
}

static void on_communicator(GtkWidget *check, SlTimeline *self) {
  g_auto(GStrv) names = sl_options_get_list(sl_timeline_settings(self->selection), "message-communicator");
  g_autofree char *value = sl_list_toggle(names, gtk_widget_get_name(check));
  sl_timeline_set(self->selection, "message-communicator", value);
}

static GtkWidget *make_check(SlTimeline *self, const char *key, gboolean is_active) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", key, "xalign", 0.0F, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", WIDEST_LABEL, NULL);
  GtkWidget *check =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, "active", is_active, "name", key, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_LABEL, key, -1);
  g_signal_connect(check, "toggled", G_CALLBACK(on_communicator), self);
  return check;
}

static void add_communicators(SlTimeline *self, GtkGrid *grid, const SlTrace *trace) {
  const GArray *all = trace->definitions->communicators;
  g_auto(GStrv) chosen = sl_options_get_list(sl_timeline_settings(self->selection), "message-communicator");
  g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  if (all->len == 0)
    return;
  GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  guint32 next = 0;
  for (; next < all->len && g_hash_table_size(listed) < MOST_COMMUNICATORS; next++) {
    char *key = sl_communicator_key(trace, next);
    if (g_hash_table_add(listed, key))
      gtk_box_append(GTK_BOX(list), make_check(self, key, g_strv_contains((const char *const *)chosen, key)));
  }
  if (next < all->len)
    gtk_box_append(GTK_BOX(list), gtk_label_new(_("For the others, use an arrow’s menu.")));
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", list, "scroll-to-focus", TRUE, NULL);
  sl_option_grid_append(grid, &(SlOptionSpec){.title = N_("Communicators"), .kind = SL_OPTION_TEXT},
                        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "propagate-natural-width", TRUE,
                                     "propagate-natural-height", TRUE, "max-content-height", TALLEST_LIST,
                                     NULL));
}

static void on_clear(SlTimeline *self) {
  gtk_menu_button_popdown(GTK_MENU_BUTTON(self->messages_button));
  sl_timeline_run(self, "unset:no-messages," SL_MESSAGE_FILTER_OPTIONS);
}

/* The notes say how many pass, or what is wrong with an entry. */
static GtkWidget *make_verdict(SlTimeline *self) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "yalign", 0.0F, "wrap", TRUE, "max-width-chars", 1,
                   "css-classes", (const char *[]){"dim-label", "caption", NULL}, NULL);
  g_object_bind_property(self->notes, "label", label, "label", G_BINDING_SYNC_CREATE);
  return label;
}

static void make_popover(GtkMenuButton *button, gpointer timeline) {
  SlTimeline *self = timeline;
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  add_control(self, grid, "message-size", _("4K-1M, 64K- or -100"));
  add_control(self, grid, "message-tags", "0-3,99");
  add_control(self, grid, "message-partner", _("0-3,7 or a name"));
  if (sl_selection_trace(self->selection))
    add_communicators(self, grid, sl_selection_trace(self->selection));
  add_control(self, grid, "no-messages", NULL);
  GtkWidget *clear = gtk_button_new_with_label(_("Show All Messages"));
  g_signal_connect_swapped(clear, "clicked", G_CALLBACK(on_clear), self);
  gtk_grid_attach_next_to(grid, clear, NULL, GTK_POS_BOTTOM, 2, 1);
  gtk_grid_attach_next_to(grid, make_verdict(self), NULL, GTK_POS_BOTTOM, 2, 1);
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", grid, NULL);
  gtk_menu_button_set_popover(button, popover);
  sl_timeline_take_focus_after(self, GTK_POPOVER(popover));
}

static void update_button(GtkWidget *button, guint aspects, SlSelection *selection) {
  const SlTrace *trace = sl_selection_trace(selection);
  const SlOptions *options = sl_timeline_settings(selection);
  const char *label = sl_options_get(options, "no-messages") ? _("Messages: Hidden")
                      : sl_options_filter_messages(options)  ? _("Messages: Some")
                                                             : _("Messages");
  if (g_strcmp0(label, gtk_menu_button_get_label(GTK_MENU_BUTTON(button))) != 0)
    gtk_menu_button_set_label(GTK_MENU_BUTTON(button), label);
  if (!(aspects & SL_ASPECT_TRACE))
    return;
  gboolean has_sends = FALSE;
  for (guint32 i = 0; trace && i < trace->n_processes && !has_sends; i++)
    has_sends = trace->processes[i].counts.sends > 0;
  gtk_widget_set_visible(button, has_sends);
}

GtkWidget *sl_timeline_messages_button_new(SlTimeline *self) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "name", "timeline-messages", "has-frame", FALSE, NULL);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_popover, self, NULL);
  g_signal_connect_object(self->selection, "changed", G_CALLBACK(update_button), button, G_CONNECT_SWAPPED);
  update_button(button, SL_ASPECT_TRACE, self->selection);
  return button;
}

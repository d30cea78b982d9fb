#include "views/widgets/pane/view-pane.h"

#include "core/i18n.h"
#include "views/catalog.h"
#include "views/scene/shapes.h"
#include "views/widgets/controls/tab-order.h"
#include "views/widgets/figure/figure-view.h"
#include "views/widgets/pane/result-frame.h"
#include "views/widgets/pane/row-picking.h"
#include "views/widgets/table/table-sorting.h"

enum { WIDE_WINDOW = 1800, LEAST_HALF = 240 };

/* The selection keeps each view's layout under this name. */
static const char layout_scope[] = "layout";
static const SlChoice layouts[] = {
    [SL_SHOW_TABLE] = {"table"}, [SL_SHOW_FIGURE] = {"figure"}, [SL_SHOW_BOTH] = {"both"}, {NULL}};

struct _SlViewPane {
  AdwBin parent;
  SlSelection *selection;
  const SlPaneSpec *spec;
  const SlView *view;
  SlOptions *options; /* Those of the last computation. */
  gboolean is_table_stale, is_figure_stale, has_table, has_table_failed;
  SlRowPicking picking;
  gboolean awaits_figure, is_focus_marked;
  GMenu *sort_menu;
  SlJob *job;
  GSimpleAction *layout_action;
  SlResultFrame *table_frame, *figure_frame;
  GtkWidget *table, *figure;
  GtkWidget *controls, *filter, *layout_buttons, *table_menu, *body, *halves, *notes;
};

G_DEFINE_FINAL_TYPE(SlViewPane, sl_view_pane, ADW_TYPE_BIN)

static SlPaneLayout choose_layout(SlViewPane *self) {
  if (!self->view->draw || !self->view->tabulate)
    return self->view->draw ? SL_SHOW_FIGURE : SL_SHOW_TABLE;
  const SlOptions *chosen = sl_selection_options(self->selection, layout_scope);
  if (sl_options_get(chosen, self->view->name))
    return sl_options_get_choice(chosen, self->view->name, layouts);
  GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
  return window && gtk_widget_get_width(GTK_WIDGET(window)) >= WIDE_WINDOW ? SL_SHOW_BOTH
                                                                           : self->spec->layout;
}

/* Those of the table that the figure does not have already. The old ones stay until both are there. */
static void show_notes(SlViewPane *self) {
  const SlTable *table = sl_view_pane_table(self);
  gboolean shows_figure = gtk_widget_get_visible(GTK_WIDGET(self->figure_frame));
  if (!self->has_table_failed && (!table || (shows_figure && self->awaits_figure)))
    return;
  const SlScene *scene =
      shows_figure && !self->spec->own_figure ? sl_figure_view_scene(SL_FIGURE_VIEW(self->figure)) : NULL;
  g_autofree char *said = scene ? g_strdelimit(sl_scene_text(scene), "\n", ' ') : g_strdup("");
  g_autoptr(GString) notes = g_string_new(NULL);
  for (const char *const *note = table ? sl_table_notes(table) : NULL; note && *note; note++)
    if (!strstr(said, *note))
      g_string_append_printf(notes, "%s%s", notes->len ? " " : "", *note);
  g_object_set(self->notes, "label", notes->str, "tooltip-text", notes->str, "visible", notes->len > 0, NULL);
}

static void arrange(SlViewPane *self) {
  SlPaneLayout layout = choose_layout(self);
  g_simple_action_set_state(self->layout_action, g_variant_new_string(layouts[layout].value));
  /* One reason is enough where neither can be shown. */
  if (layout == SL_SHOW_BOTH && self->has_table_failed)
    layout = SL_SHOW_TABLE;
  gtk_widget_set_visible(GTK_WIDGET(self->table_frame), layout != SL_SHOW_FIGURE);
  gtk_widget_set_visible(GTK_WIDGET(self->figure_frame), layout != SL_SHOW_TABLE);
  gtk_widget_set_visible(self->filter, layout != SL_SHOW_FIGURE && !self->has_table_failed);
  show_notes(self);
}

static void mark_focus(SlViewPane *self) {
  if (self->is_focus_marked || !sl_view_pane_table(self))
    return;
  SlPlace focus = sl_selection_focus(self->selection);
  sl_table_view_select(SL_TABLE_VIEW(self->table), &focus);
  self->is_focus_marked = TRUE;
}

static void show_table(gpointer result, const GError *error, gpointer data) {
  SlViewPane *self = data;
  g_autoptr(SlTable) table = result;
  self->has_table = table != NULL;
  self->has_table_failed = !table;
  if (table) {
    sl_table_view_set_table(SL_TABLE_VIEW(self->table), table);
    sl_table_sorting_restore(SL_TABLE_VIEW(self->table), self->selection, self->view->name);
  }
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "pane.unfold", table && sl_table_is_tree(table));
  sl_result_frame_show_outcome(self->table_frame, error);
  mark_focus(self);
  sl_table_sorting_offer(self->sort_menu, table, "pane.sort");
  arrange(self);
}

static void on_figure_finished(SlViewPane *self, const GError *error) {
  self->awaits_figure = FALSE;
  sl_result_frame_show_outcome(self->figure_frame, error);
  show_notes(self);
}

static gpointer tabulate(gpointer task, SlJob *job, GError **error) {
  return sl_view_task_tabulate(task, job, error);
}

static void compute(SlViewPane *self) {
  static const SlJobSteps steps = {tabulate, (GDestroyNotify)sl_view_task_free,
                                   (GDestroyNotify)sl_table_unref, show_table};
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !(self->is_table_stale || self->is_figure_stale))
    return;
  if (self->is_table_stale) {
    self->has_table = FALSE;
    self->awaits_figure = TRUE;
    sl_result_frame_show_busy(self->table_frame);
    sl_result_frame_show_busy(self->figure_frame);
  }
  const SlTrace *trace = sl_selection_trace(self->selection);
  if (!trace || trace->is_preview)
    return;
  g_autoptr(SlViewTask) task = sl_pane_spec_task(self->spec, self->selection);
  if (self->view->tabulate && self->is_table_stale)
    sl_job_list_start(sl_selection_jobs(self->selection), &self->job, _(self->view->title), &steps,
                      sl_view_task_copy(task), self);
  if (self->spec->own_figure)
    self->spec->own_figure->set_task(self->figure, task);
  else if (self->view->draw)
    sl_figure_view_set_task(SL_FIGURE_VIEW(self->figure), task, self->is_table_stale);
  self->is_table_stale = self->is_figure_stale = FALSE;
}

static void recompute(SlViewPane *self) {
  self->is_table_stale = TRUE;
  compute(self);
}

static gboolean take_options(SlViewPane *self) {
  g_autoptr(SlOptions) old = self->options;
  self->options = sl_pane_spec_options(self->spec, self->selection);
  return !sl_options_equal(old, self->options);
}

static void on_selection_changed(SlViewPane *self, guint aspects) {
  guint followed = SL_ASPECT_TRACE | (SL_ASPECT_FILTER & ~self->spec->ignores) | self->spec->follows |
                   (self->view->compares_runs ? SL_ASPECT_OTHER_RUNS : 0);
  if (aspects & SL_ASPECT_OPTIONS) {
    self->is_table_stale |= take_options(self);
    arrange(self);
  }
  self->is_table_stale |= (aspects & followed) != 0;
  self->is_figure_stale |= (aspects & SL_ASPECT_FOCUS) != 0;
  if (aspects & (SL_ASPECT_FOCUS | SL_ASPECT_VARIABLE))
    self->is_focus_marked = self->picking.is_picking;
  if (aspects & (SL_ASPECT_FOCUS | SL_ASPECT_FILTER))
    sl_row_picking_stop(&self->picking);
  mark_focus(self);
  compute(self);
}

static void on_cancelled(SlViewPane *self) {
  sl_result_frame_show_cancelled(self->table_frame);
  sl_result_frame_show_cancelled(self->figure_frame);
}

static void on_picked(SlViewPane *self, const SlPlace *place, gboolean is_activated, GtkWidget *source) {
  if (is_activated && source == self->table)
    sl_row_picking_go(&self->picking, place);
  else
    sl_row_picking_pick(&self->picking, place, is_activated);
}

static void on_option_picked(SlViewPane *self, const char *name, const char *value) {
  sl_pane_spec_set_option(self->spec, self->selection, name, value);
}

static void on_map(SlViewPane *self) {
  arrange(self);
  compute(self);
}

static void filter_rows(SlViewPane *self) {
  sl_table_view_set_filter(SL_TABLE_VIEW(self->table), gtk_editable_get_text(GTK_EDITABLE(self->filter)));
}

static void clear_filter(SlViewPane *self) {
  gtk_editable_set_text(GTK_EDITABLE(self->filter), "");
}

static void change_layout(SlViewPane *self, GVariant *layout) {
  sl_selection_set_option(self->selection, layout_scope, self->view->name,
                          g_variant_get_string(layout, NULL));
}

static void unfold(GtkWidget *widget, const char *action, GVariant *unfolding) {
  sl_table_rows_unfold(sl_table_view_rows(SL_TABLE_VIEW(SL_VIEW_PANE(widget)->table)),
                       g_variant_get_int32(unfolding));
}

static void sort(GtkWidget *widget, const char *action, GVariant *column) {
  sl_table_sorting_turn(SL_TABLE_VIEW(SL_VIEW_PANE(widget)->table), (guint)g_variant_get_int32(column));
}

static void keep_sorting(SlViewPane *self) {
  sl_table_sorting_keep(SL_TABLE_VIEW(self->table), self->selection, self->view->name);
}

static void start_filter(GtkWidget *widget, const char *action, GVariant *none) {
  gtk_widget_grab_focus(SL_VIEW_PANE(widget)->filter);
}

static void open_menu(GtkWidget *widget, const char *action, GVariant *none) {
  gtk_menu_button_popup(GTK_MENU_BUTTON(SL_VIEW_PANE(widget)->table_menu));
}

static gboolean sl_view_pane_grab_focus(GtkWidget *widget) {
  SlViewPane *self = SL_VIEW_PANE(widget);
  return gtk_widget_grab_focus(gtk_widget_get_visible(self->filter) ? self->table : self->figure);
}

static SlResultFrame *frame(SlViewPane *self, GtkWidget *content) {
  SlResultFrame *result = sl_result_frame_new(content);
  /* The divider starts where their least widths put it. */
  gtk_widget_set_size_request(GTK_WIDGET(result), LEAST_HALF, -1);
  g_signal_connect_swapped(content, "picked", G_CALLBACK(on_picked), self);
  g_signal_connect_swapped(result, "retry", G_CALLBACK(recompute), self);
  return result;
}

SlViewPane *sl_view_pane_new(SlSelection *selection, const SlPaneSpec *spec) {
  SlViewPane *self = g_object_new(SL_TYPE_VIEW_PANE, "name", spec->view, NULL);
  self->selection = self->picking.selection = g_object_ref(selection);
  self->spec = spec;
  self->view = sl_view_find(spec->view);
  self->options = sl_pane_spec_options(spec, selection);
  self->is_table_stale = TRUE;

  self->table_frame = frame(self, self->table = sl_table_view_new(sl_selection_jobs(selection)));
  self->figure = (spec->own_figure ? spec->own_figure->new_widget : sl_figure_view_new)(selection);
  self->figure_frame = frame(self, self->figure);
  g_signal_connect_swapped(self->table, "sorted", G_CALLBACK(keep_sorting), self);
  g_signal_connect_swapped(self->figure, "finished", G_CALLBACK(on_figure_finished), self);
  if (!spec->own_figure)
    g_signal_connect_swapped(self->figure, "option-picked", G_CALLBACK(on_option_picked), self);
  g_object_set(self->halves, "start-child", self->table_frame, "end-child", self->figure_frame, NULL);
  gtk_widget_set_visible(self->layout_buttons, self->view->draw && self->view->tabulate);
  gtk_widget_set_visible(self->table_menu, self->view->tabulate != NULL);
  sl_pane_spec_add_controls(spec, selection, GTK_BOX(self->controls));
  if (spec->new_side_panel)
    gtk_box_prepend(GTK_BOX(self->body), spec->new_side_panel(selection));

  g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(sl_selection_jobs(selection), "cancelled", G_CALLBACK(on_cancelled), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(on_map), NULL);
  return self;
}

void sl_view_pane_prepend_control(SlViewPane *self, GtkWidget *control) {
  gtk_box_prepend(GTK_BOX(self->controls), control);
}

const SlPaneSpec *sl_view_pane_spec(SlViewPane *self) {
  return self->spec;
}

const SlTable *sl_view_pane_table(SlViewPane *self) {
  return self->has_table && !self->is_table_stale ? sl_table_view_table(SL_TABLE_VIEW(self->table)) : NULL;
}

static void sl_view_pane_dispose(GObject *object) {
  SlViewPane *self = SL_VIEW_PANE(object);
  sl_job_abandon(&self->job);
  sl_row_picking_stop(&self->picking);
  if (self->selection)
    g_signal_handlers_disconnect_by_data(self->selection, self);
  g_clear_object(&self->selection);
  g_clear_pointer(&self->options, sl_options_free);
  G_OBJECT_CLASS(sl_view_pane_parent_class)->dispose(object);
}

static void sl_view_pane_class_init(SlViewPaneClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_view_pane_dispose;
  widget_class->grab_focus = sl_view_pane_grab_focus;
  widget_class->focus = sl_focus_children;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/view-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, SlViewPane, controls);
  gtk_widget_class_bind_template_child(widget_class, SlViewPane, filter);
  gtk_widget_class_bind_template_child(widget_class, SlViewPane, layout_buttons);
  gtk_widget_class_bind_template_child(widget_class, SlViewPane, table_menu);
  gtk_widget_class_bind_template_child(widget_class, SlViewPane, body);
  gtk_widget_class_bind_template_child(widget_class, SlViewPane, halves);
  gtk_widget_class_bind_template_child(widget_class, SlViewPane, notes);
  gtk_widget_class_bind_template_child(widget_class, SlViewPane, sort_menu);
  gtk_widget_class_bind_template_callback(widget_class, filter_rows);
  gtk_widget_class_bind_template_callback(widget_class, clear_filter);
  gtk_widget_class_install_action(widget_class, "pane.unfold", "i", unfold);
  gtk_widget_class_install_action(widget_class, "pane.sort", "i", sort);
  gtk_widget_class_install_action(widget_class, "pane.filter", NULL, start_filter);
  gtk_widget_class_install_action(widget_class, "pane.menu", NULL, open_menu);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "pane.menu", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Menu, 0, "pane.menu", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_slash, 0, "pane.filter", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_asterisk, 0, "pane.unfold", "i",
                                      SL_UNFOLD_HOT_PATH);
}

static void sl_view_pane_init(SlViewPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_autoptr(GSimpleAction) layout =
      g_simple_action_new_stateful("show", G_VARIANT_TYPE_STRING, g_variant_new_string(""));
  g_signal_connect_object(layout, "change-state", G_CALLBACK(change_layout), self, G_CONNECT_SWAPPED);
  g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(layout));
  gtk_widget_insert_action_group(GTK_WIDGET(self), "layout", G_ACTION_GROUP(actions));
  self->layout_action = layout;
}

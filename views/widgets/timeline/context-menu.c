/* The menu of a row, a call or an entry of the legend. */
#include "views/widgets/timeline/timeline-private.h"

#include "core/i18n.h"

void sl_menu_add_command(GMenu *menu, const char *label, const char *command, ...) {
  va_list arguments;
  va_start(arguments, command);
  g_autofree char *target = g_strdup_vprintf(command, arguments);
  va_end(arguments);
  g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
  g_menu_item_set_action_and_target(item, "timeline.run", "s", target);
  g_menu_append_item(menu, item);
}

GMenu *sl_menu_add_section(GMenu *menu) {
  g_autoptr(GMenu) section = g_menu_new();
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  return section;
}

static void add_colours(GMenu *menu, const char *region) {
  static const SlChoice colours[] = {
      {"#0060a0", N_("Blue")},    {"#56b4e9", N_("Sky blue")}, {"#009e73", N_("Green")},
      {"#f0e442", N_("Yellow")},  {"#e69f00", N_("Orange")},   {"#d52b1e", N_("Red")},
      {"#e040b0", N_("Magenta")}, {"#5b3a94", N_("Purple")},   {"#303030", N_("Black")},
      {"", N_("Its own")},
  };
  g_autoptr(GMenu) choices = g_menu_new();
  for (guint i = 0; i < G_N_ELEMENTS(colours); i++)
    sl_menu_add_command(choices, _(colours[i].title), "region-colour:%s=%s", region, colours[i].value);
  g_menu_append_submenu(menu, _("Colour of the Region"), G_MENU_MODEL(choices));
}

static void add_key_items(GMenu *menu, const SlTimelineModel *model, const char *key) {
  sl_menu_add_command(menu, sl_timeline_model_is_muted(model, key) ? _("Show in Colour") : _("Grey Out"),
                      SL_ACTION_MUTE "%s", key);
  sl_menu_add_command(menu, _("Grey Out the Others"), "only:%s", key);
  if (g_hash_table_size(model->muted) || g_hash_table_size(model->only))
    sl_menu_add_command(menu, _("Show All in Colour"), "unset:mute,only");
  if (model->colouring == SL_COLOUR_BY_REGION)
    add_colours(menu, key);
}

static void add_call_items(GMenu *menu, const SlTimelineModel *model, const SlRegion *region) {
  GMenu *section = sl_menu_add_section(menu);
  sl_menu_add_command(section, _("Zoom to the Call"), "zoom-to-focus:");
  sl_menu_add_command(section, _("Select Its Time"), "select-focus:");
  sl_menu_add_command(section, _("Find Its Other Calls"), "search:%s", region->name);
  sl_menu_add_command(section, _("Sort Rows by This Region"), "sort:region:%s", region->name);
  if (sl_timeline_model_shows_calls(model))
    add_key_items(sl_menu_add_section(menu), model,
                  model->colouring == SL_COLOUR_BY_REGION ? region->name
                                                          : sl_activity_name(region->activity));
}

static void add_row_items(GMenu *menu, const SlTimelineModel *model, const SlRow *row) {
  const SlTrack *track = sl_row_track(model->rows, row);
  const SlProcess *process = row->process;
  const char *node = model->rows->has_nodes ? sl_trace_node_name(model->trace, process->node) : NULL;
  GMenu *section = sl_menu_add_section(menu);
  if (track) {
    guint32 thread = track->thread->index;
    sl_menu_add_command(section,
                        row->flame_depth ? _("Fold the Flame Chart") : _("Unfold into a Flame Chart"),
                        SL_ACTION_UNFOLD "%u", thread);
    sl_menu_add_command(section, row->is_pinned ? _("Unpin the Row") : _("Pin the Row"), "pin:%u", thread);
    sl_menu_add_command(section, _("Hide the Row"), "hide:%u", thread);
    sl_menu_add_command(section, _("Analyse Only This Row"), "limit:%u", thread);
  }
  section = sl_menu_add_section(menu);
  if (row->kind == SL_ROW_PROCESS || (track && process->n_threads > 1)) {
    sl_menu_add_command(section, track ? _("Collapse the Process") : _("Expand the Process"),
                        SL_ACTION_COLLAPSE "%u", process->index);
    sl_menu_add_command(section, row->is_pinned ? _("Pin or Unpin the Process") : _("Pin the Process"),
                        "pin-process:%u", process->index);
    sl_menu_add_command(section, _("Hide the Process"), "hide-process:%u", process->index);
    sl_menu_add_command(section, _("Analyse Only This Process"), "limit-process:%u", process->index);
  }
  if (node)
    sl_menu_add_command(section, row->kind == SL_ROW_NODE ? _("Expand the Node") : _("Collapse the Node"),
                        SL_ACTION_COLLAPSE_NODE "%s", node);
}

static void add_highlight_items(GMenu *menu) {
  sl_menu_add_command(menu, _("Show Only the Highlighted Rows"), "keep-meant:");
  sl_menu_add_command(menu, _("Pin or Unpin Them"), "pin-meant:");
  sl_menu_add_command(menu, _("Hide Them"), "hide-meant:");
  sl_menu_add_command(menu, _("Analyse Only Them"), "limit-meant:");
  sl_menu_add_command(menu, _("Drop the Highlight"), "unset:highlight-rows");
}

static void add_choice_items(GMenu *menu, const SlTimelineModel *model, const SlPlace *place,
                             const SlProcess *process) {
  const char *node = model->rows->has_nodes ? sl_trace_node_name(model->trace, process->node) : NULL;
  g_autoptr(GMenu) choices = g_menu_new();
  if (place->thread != SL_NONE)
    sl_menu_add_command(choices, _("The Rows Involved"), "keep-involved:");
  sl_menu_add_command(choices, _("This Process"), "show-only:%u", process->number);
  if (node)
    sl_menu_add_command(choices, _("This Node"), "show-only:%s", node);
  if (model->matching && model->matching->n_messages > 0)
    sl_menu_add_command(choices, _("This Process’s Messages"), "message-partner:%u", process->number);
  g_menu_append_submenu(menu, _("Show Only"), G_MENU_MODEL(choices));
}

void sl_timeline_open_menu(SlTimeline *self, SlPoint at, const SlPlace *place, const char *action) {
  const SlTimelinePicture *picture = sl_timeline_picture(self);
  const SlTimelineModel *model = picture->model;
  const SlLine *line = sl_timeline_line_at(&picture->layout, at.y);
  guint32 row = place->thread < model->trace->n_threads ? model->rows->row_of_thread[place->thread]
                : line                                  ? line->first_row
                                                        : SL_NONE;
  g_autoptr(GMenu) menu = g_menu_new();
  if (action && g_str_has_prefix(action, SL_ACTION_MUTE))
    add_key_items(menu, model, action + strlen(SL_ACTION_MUTE));
  SlRange range;
  if (sl_selection_range(self->selection, &range) && sl_rect_contains(picture->canvas.area, at.x, at.y))
    sl_menu_add_command(menu, _("Zoom to the Selected Range"), "zoom-to-range:");
  gboolean is_highlighted =
      row != SL_NONE && sl_tracks_are_highlighted(model->rows, (SlSlice){model->rows->rows[row].first_track,
                                                                         model->rows->rows[row].end_track});
  gboolean is_on_message =
      place->thread != SL_NONE && sl_options_get(sl_timeline_settings(self->selection), "message");
  if (place->thread != SL_NONE)
    sl_timeline_add_message_items(self, menu);
  if (is_on_message) {
    sl_menu_add_command(menu, _("Zoom to the Message"), "zoom-to-focus:");
  } else if (is_highlighted) {
    add_highlight_items(sl_menu_add_section(menu));
  } else if (row != SL_NONE) {
    if (place->region < model->trace->definitions->regions->len && place->range.from != SL_NO_TIME)
      add_call_items(menu, model, sl_definitions_region(model->trace->definitions, place->region));
    add_choice_items(sl_menu_add_section(menu), model, place, model->rows->rows[row].process);
    add_row_items(menu, model, &model->rows->rows[row]);
  }
  if (g_menu_model_get_n_items(G_MENU_MODEL(menu)) == 0)
    return;
  g_clear_pointer(&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model_full(G_MENU_MODEL(menu), GTK_POPOVER_MENU_NESTED);
  g_object_set(self->menu, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to",
               &(GdkRectangle){(int)at.x, (int)at.y, 1, 1}, NULL);
  gtk_widget_set_parent(self->menu, GTK_WIDGET(self->area));
  gtk_popover_popup(GTK_POPOVER(self->menu));
}

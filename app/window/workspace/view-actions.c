#include "app/window/workspace/view-actions.h"

#include "app/window/controls/iteration-limit.h"
#include "app/window/header/adjust-popover.h"
#include "app/window/workspace/limit-bar.h"
#include "app/window/workspace/page-actions.h"

static SlWorkspace *workspace_of(gpointer group) {
  return g_object_get_data(group, "workspace");
}

static SlSelection *selection_of(gpointer group) {
  return g_object_get_data(group, "selection");
}

static void go_back(GSimpleAction *action, GVariant *none, gpointer group) {
  sl_selection_travel(selection_of(group), -1);
}

static void go_forward(GSimpleAction *action, GVariant *none, gpointer group) {
  sl_selection_travel(selection_of(group), 1);
}

static void zoom_to_whole(GSimpleAction *action, GVariant *none, gpointer group) {
  sl_selection_zoom_to(selection_of(group), sl_selection_trace(selection_of(group))->span);
}

static void zoom_to_range(GSimpleAction *action, GVariant *none, gpointer group) {
  SlRange range;
  sl_selection_range(selection_of(group), &range);
  sl_selection_zoom_to(selection_of(group), range);
}

static void select_visible(GSimpleAction *action, GVariant *none, gpointer group) {
  SlRange visible = sl_selection_visible(selection_of(group));
  sl_selection_set_range(selection_of(group), &visible);
}

static void lift_limits(GSimpleAction *action, GVariant *none, gpointer group) {
  sl_lift_limits(selection_of(group));
}

static void hide_picked(GSimpleAction *action, GVariant *none, gpointer group) {
  sl_hide_picked_region(selection_of(group));
}

static void search(GSimpleAction *action, GVariant *none, gpointer group) {
  sl_workspace_start_search(workspace_of(group));
}

static void focus_timeline(GSimpleAction *action, GVariant *none, gpointer group) {
  sl_workspace_focus_timeline(workspace_of(group));
}

static void step_finding(GSimpleAction *action, GVariant *step, gpointer group) {
  sl_finding_bar_step(sl_workspace_finding_bar(workspace_of(group)), g_variant_get_int32(step));
}

static void show_rows_of_finding(GSimpleAction *action, GVariant *none, gpointer group) {
  sl_finding_bar_step(sl_workspace_finding_bar(workspace_of(group)), 0);
  sl_workspace_show_involved(workspace_of(group));
}

static void close_finding(GSimpleAction *action, GVariant *none, gpointer group) {
  sl_finding_bar_close(sl_workspace_finding_bar(workspace_of(group)));
  sl_page_book_focus(sl_workspace_pages(workspace_of(group)), SL_SPOT_TABS);
}

/* The action has the name of the window's option. */
static void change_arrangement(GSimpleAction *action, GVariant *is_on, gpointer group) {
  sl_selection_set_option(selection_of(group), SL_SCOPE_WINDOW, g_action_get_name(G_ACTION(action)),
                          g_variant_get_boolean(is_on) ? "1" : "0");
}

static void change_loop_only(GSimpleAction *action, GVariant *is_on, gpointer group) {
  g_autoptr(SlOptions) limit = sl_options_new();
  sl_options_set(limit, "phase", g_variant_get_boolean(is_on) ? "loop" : NULL);
  sl_selection_set_options(selection_of(group), SL_SCOPE_LIMIT, limit);
}

static GSimpleAction *find(GActionMap *group, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(group, name));
}

static void update(GActionMap *group) {
  SlSelection *selection = selection_of(group);
  SlRange range;
  gboolean is_zoomed =
      sl_range_length(sl_selection_visible(selection)) < sl_range_length(sl_selection_trace(selection)->span);
  const char *phase = sl_options_get(sl_selection_options(selection, SL_SCOPE_LIMIT), "phase");
  g_simple_action_set_enabled(find(group, "back"), sl_selection_can_travel(selection, -1));
  g_simple_action_set_enabled(find(group, "forward"), sl_selection_can_travel(selection, 1));
  g_simple_action_set_enabled(find(group, "zoom-to-whole"), is_zoomed);
  g_simple_action_set_enabled(find(group, "zoom-to-range"), sl_selection_range(selection, &range));
  g_simple_action_set_enabled(find(group, "hide-picked"), sl_picked_region(selection) != NULL);
  g_simple_action_set_state(find(group, "loop-only"), g_variant_new_boolean(g_strcmp0(phase, "loop") == 0));
  g_simple_action_set_state(find(group, "inspector"),
                            g_variant_new_boolean(sl_workspace_shows_inspector(workspace_of(group))));
  g_simple_action_set_state(find(group, "pages-only"),
                            g_variant_new_boolean(sl_workspace_shows_pages_only(workspace_of(group))));
}

GSimpleActionGroup *sl_view_actions_new(SlWorkspace *workspace, SlSelection *selection) {
  static const GActionEntry entries[] = {
      {"back", go_back},
      {"forward", go_forward},
      {"zoom-to-whole", zoom_to_whole},
      {"zoom-to-range", zoom_to_range},
      {"select-visible", select_visible},
      {"lift-limits", lift_limits},
      {"hide-picked", hide_picked},
      {"search", search},
      {"timeline", focus_timeline},
      {"step-finding", step_finding, "i"},
      {"rows-of-finding", show_rows_of_finding},
      {"close-finding", close_finding},
      {"inspector", .state = "true", .change_state = change_arrangement},
      {"pages-only", .state = "false", .change_state = change_arrangement},
      {"loop-only", .state = "false", .change_state = change_loop_only},
  };
  GSimpleActionGroup *group = g_simple_action_group_new();
  g_object_set_data(G_OBJECT(group), "workspace", workspace);
  g_object_set_data(G_OBJECT(group), "selection", selection);
  g_action_map_add_action_entries(G_ACTION_MAP(group), entries, G_N_ELEMENTS(entries), group);
  sl_add_page_actions(G_ACTION_MAP(group), workspace);
  g_signal_connect_object(selection, "changed", G_CALLBACK(update), group, G_CONNECT_SWAPPED);
  update(G_ACTION_MAP(group));
  return group;
}

#include "app/window/workspace/page-actions.h"

#include "app/window/workspace/page-window.h"

static SlSpot spot_in_use(SlWorkspace *workspace) {
  return sl_page_window_in_use() ? SL_SPOT_APART : sl_page_book_spot(sl_workspace_pages(workspace));
}

static void go_to(SlWorkspace *workspace, SlSpot spot) {
  sl_workspace_raise(workspace);
  sl_page_book_focus(sl_workspace_pages(workspace), spot);
}

static void move_page(SlWorkspace *workspace, SlSpot from, SlSpot to) {
  SlSelection *selection = sl_workspace_selection(workspace);
  if (from == SL_SPOT_APART && !sl_page_window_in_use())
    return;
  const SlPage *page =
      from == SL_SPOT_APART ? sl_page_window_page(sl_page_window_in_use()) : sl_layout_page(selection, from);
  if (!page)
    return;
  sl_workspace_raise(workspace);
  sl_layout_move(selection, page, from, to);
  sl_page_book_focus(sl_workspace_pages(workspace), to == SL_SPOT_APART ? SL_SPOT_TABS : to);
}

static void turn_to_page(GSimpleAction *action, GVariant *index, gpointer workspace) {
  sl_workspace_raise(workspace);
  sl_page_book_turn(sl_workspace_pages(workspace), (guint)g_variant_get_int32(index));
}

static void turn_page(GSimpleAction *action, GVariant *step, gpointer workspace) {
  sl_workspace_raise(workspace);
  sl_page_book_turn_by(sl_workspace_pages(workspace), g_variant_get_int32(step));
}

static void go_beside(GSimpleAction *action, GVariant *none, gpointer workspace) {
  go_to(workspace, SL_SPOT_BESIDE);
}

static void close_beside(GSimpleAction *action, GVariant *none, gpointer workspace) {
  sl_layout_remove(sl_workspace_selection(workspace), SL_SPOT_BESIDE, NULL);
  go_to(workspace, SL_SPOT_TABS);
}

/* These two take the page in use there, or back below the tabs if it is there already. */
static void toggle_beside(GSimpleAction *action, GVariant *none, gpointer workspace) {
  SlSpot from = spot_in_use(workspace);
  move_page(workspace, from, from == SL_SPOT_BESIDE ? SL_SPOT_TABS : SL_SPOT_BESIDE);
}

static void toggle_apart(GSimpleAction *action, GVariant *none, gpointer workspace) {
  SlSpot from = spot_in_use(workspace);
  move_page(workspace, from, from == SL_SPOT_APART ? SL_SPOT_TABS : SL_SPOT_APART);
}

static SlSpot spot_named(const char *name) {
  return g_str_equal(name, "apart")    ? SL_SPOT_APART
         : g_str_equal(name, "beside") ? SL_SPOT_BESIDE
                                       : SL_SPOT_TABS;
}

static void move_between(GSimpleAction *action, GVariant *spots, gpointer workspace) {
  const char *from, *to;
  g_variant_get(spots, "(&s&s)", &from, &to);
  move_page(workspace, spot_named(from), spot_named(to));
}

static void divide_width(GSimpleAction *action, GVariant *percent, gpointer workspace) {
  sl_page_book_move_divider(sl_workspace_pages(workspace), g_variant_get_int32(percent));
}

static void divide_height(GSimpleAction *action, GVariant *percent, gpointer workspace) {
  sl_workspace_move_divider(workspace, g_variant_get_int32(percent));
}

void sl_add_page_actions(GActionMap *group, SlWorkspace *workspace) {
  static const GActionEntry entries[] = {
      {"page", turn_to_page, "i"},
      {"turn-page", turn_page, "i"},
      {"go-beside", go_beside},
      {"close-beside", close_beside},
      {"beside", toggle_beside},
      {"apart", toggle_apart},
      {"move-page", move_between, "(ss)"},
      {"divide-width", divide_width, "i"},
      {"divide-height", divide_height, "i"},
  };
  g_action_map_add_action_entries(group, entries, G_N_ELEMENTS(entries), workspace);
}

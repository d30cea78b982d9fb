#include "app/window/workspace/layout.h"

#include "app/window/workspace/page-window.h"

enum { LEAST_SIDE = 200, MOST_SIDE = 16384 };

/* Under the name of each page that has a window of its own, the size of that. */
static const char windows_scope[] = "page-windows";
static const char default_size[] = "900 560";
static const char *const page_options[] = {[SL_SPOT_TABS] = "page", [SL_SPOT_BESIDE] = "beside"};

static const char *option(SlSelection *selection, const char *scope, const char *name) {
  return sl_options_get(sl_selection_options(selection, scope), name);
}

const SlPage *sl_layout_page(SlSelection *selection, SlSpot spot) {
  const char *name = option(selection, SL_SCOPE_WINDOW, page_options[spot]);
  const SlTrace *trace = sl_selection_trace(selection);
  if (spot == SL_SPOT_TABS && !name && trace && trace->n_paths <= 1)
    name = trace->definitions->counters->len > 0 ? "counters" : "variables";
  for (const SlPage *page = sl_pages; page->name; page++)
    if (g_strcmp0(page->name, name) == 0)
      return page;
  return spot == SL_SPOT_TABS ? sl_pages : NULL;
}

gboolean sl_layout_has(SlSelection *selection, SlSpot spot, const SlPage *page) {
  return spot == SL_SPOT_APART ? option(selection, windows_scope, page->name) != NULL
                               : sl_layout_page(selection, spot) == page;
}

void sl_layout_put(SlSelection *selection, SlSpot spot, const SlPage *page) {
  if (spot != SL_SPOT_APART)
    sl_selection_set_option(selection, SL_SCOPE_WINDOW, page_options[spot], page->name);
  else if (sl_layout_has(selection, spot, page))
    sl_page_window_present(selection, page);
  else
    sl_selection_set_option(selection, windows_scope, page->name, default_size);
}

static const SlPage *first_page_out_of_sight(SlSelection *selection) {
  for (const SlPage *page = sl_pages; page->name; page++)
    if (!sl_layout_has(selection, SL_SPOT_TABS, page) && !sl_layout_has(selection, SL_SPOT_BESIDE, page) &&
        !sl_layout_has(selection, SL_SPOT_APART, page))
      return page;
  return sl_pages;
}

void sl_layout_remove(SlSelection *selection, SlSpot spot, const SlPage *page) {
  if (spot == SL_SPOT_TABS)
    sl_layout_put(selection, spot, first_page_out_of_sight(selection));
  else if (spot == SL_SPOT_BESIDE)
    sl_selection_set_option(selection, SL_SCOPE_WINDOW, page_options[spot], NULL);
  else
    sl_selection_set_option(selection, windows_scope, page->name, NULL);
}

const char *sl_layout_views_scope(SlSpot spot) {
  static const char *const scopes[] = {
      [SL_SPOT_TABS] = "pages", [SL_SPOT_BESIDE] = "pages-beside", [SL_SPOT_APART] = "pages-apart"};
  return scopes[spot];
}

void sl_layout_move(SlSelection *selection, const SlPage *page, SlSpot from, SlSpot to) {
  sl_selection_set_option(selection, sl_layout_views_scope(to), page->name,
                          sl_layout_pane(selection, from, page)->view);
  sl_layout_remove(selection, from, page);
  sl_layout_put(selection, to, page);
}

const SlPaneSpec *sl_layout_pane(SlSelection *selection, SlSpot spot, const SlPage *page) {
  const char *view = option(selection, sl_layout_views_scope(spot), page->name);
  for (const SlPaneSpec *pane = page->panes; pane->view; pane++)
    if (g_strcmp0(pane->view, view) == 0)
      return pane;
  return page->panes;
}

static int read_side(char **text) {
  gint64 side = g_ascii_strtoll(*text, text, 10);
  return (int)CLAMP(side, LEAST_SIDE, MOST_SIDE);
}

void sl_layout_get_size(SlSelection *selection, const SlPage *page, int *width, int *height) {
  char *size = (char *)option(selection, windows_scope, page->name);
  *width = read_side(&size);
  *height = read_side(&size);
}

void sl_layout_set_size(SlSelection *selection, const SlPage *page, int width, int height) {
  g_autofree char *size = g_strdup_printf("%d %d", width, height);
  if (sl_layout_has(selection, SL_SPOT_APART, page))
    sl_selection_set_option(selection, windows_scope, page->name, size);
}

static SlSpot spot_for(SlSelection *selection, const SlPage *page, const SlPaneSpec *pane) {
  SlSpot first_with_page = SL_SPOT_TABS;
  gboolean is_open = FALSE;
  for (SlSpot spot = SL_SPOT_TABS; spot <= SL_SPOT_APART; spot++) {
    if (!sl_layout_has(selection, spot, page))
      continue;
    if (sl_layout_pane(selection, spot, page) == pane)
      return spot;
    first_with_page = is_open ? first_with_page : spot;
    is_open = TRUE;
  }
  return first_with_page;
}

void sl_show_view(SlSelection *selection, const char *view) {
  const SlPage *page;
  const SlPaneSpec *pane = sl_pages_find(view, &page);
  if (!pane)
    return;
  SlSpot spot = spot_for(selection, page, pane);
  sl_selection_set_option(selection, sl_layout_views_scope(spot), page->name, view);
  sl_layout_put(selection, spot, page);
}

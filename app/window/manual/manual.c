#include "app/window/manual/manual.h"

static gboolean has_path(gconstpointer page, gconstpointer path) {
  return g_str_equal(((const SlManualPage *)page)->path, path);
}

static gboolean add_page(GPtrArray *pages, const char *folder, const char *path, GError **error) {
  if (g_ptr_array_find_with_equal_func(pages, path, has_path, NULL))
    return TRUE;
  SlManualPage *page = sl_manual_page_read(folder, path, error);
  if (page)
    g_ptr_array_add(pages, page);
  return page != NULL;
}

GPtrArray *sl_manual_read(const char *folder, GError **error) {
  g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func((GDestroyNotify)sl_manual_page_free);
  if (!add_page(pages, folder, "README.md", error))
    return NULL;
  for (guint i = 0; i < pages->len; i++) {
    const GPtrArray *links = ((const SlManualPage *)pages->pdata[i])->links;
    for (guint link = 0; link < links->len; link++)
      if (!add_page(pages, folder, links->pdata[link], error))
        return NULL;
  }
  return g_steal_pointer(&pages);
}

/* As the sites that show Markdown name a heading. */
static gboolean has_anchor(const SlManualBlock *block, const char *anchor) {
  g_autoptr(GString) name = g_string_new(NULL);
  for (const char *next = block->text->str; block->kind == SL_MANUAL_HEADING && *next;
       next = g_utf8_next_char(next)) {
    gunichar letter = g_utf8_get_char(next);
    if (g_unichar_isalnum(letter) || letter == ' ' || letter == '-' || letter == '_')
      g_string_append_unichar(name, letter == ' ' ? '-' : g_unichar_tolower(letter));
  }
  return g_str_equal(name->str, anchor);
}

gboolean sl_manual_follow(const GPtrArray *pages, const char *link, guint *page, guint *block) {
  g_auto(GStrv) parts = g_strsplit(link, "#", 2);
  *block = SL_MANUAL_NO_BLOCK;
  if (!parts[0] || !g_ptr_array_find_with_equal_func((GPtrArray *)pages, parts[0], has_path, page))
    return FALSE;
  const SlManualPage *found = pages->pdata[*page];
  return !parts[1] ||
         g_ptr_array_find_with_equal_func(found->blocks, parts[1], (GEqualFunc)has_anchor, block);
}

const char *sl_manual_page_title(const SlManualPage *page) {
  return page->blocks->len ? ((const SlManualBlock *)page->blocks->pdata[0])->text->str : page->path;
}

guint sl_manual_page_search(const SlManualPage *page, const char *text, guint first) {
  g_autofree char *wanted = g_utf8_casefold(text, -1);
  for (guint i = first; i < page->blocks->len; i++) {
    g_autofree char *said = g_utf8_casefold(((const SlManualBlock *)page->blocks->pdata[i])->text->str, -1);
    if (strstr(said, wanted))
      return i;
  }
  return SL_MANUAL_NO_BLOCK;
}

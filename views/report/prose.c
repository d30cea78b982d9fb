#include "views/report/prose.h"

char *sl_prose_markup(const char *lead, const char *text) {
  g_autofree char *markup = lead ? g_markup_printf_escaped("<b>%s</b>%s%s", lead, *text ? " " : "", text)
                                 : g_markup_escape_text(text, -1);
  g_autoptr(GRegex) quantity = g_regex_new(SL_QUANTITY_PATTERN, 0, 0, NULL);
  g_autofree char *unbroken =
      g_regex_replace(quantity, markup, -1, 0, "<span allow_breaks=\"false\">\\0</span>", 0, NULL);
  /* A hyphen would pass for a part of a name. */
  return g_strconcat("<span insert_hyphens=\"false\">", unbroken, "</span>", NULL);
}

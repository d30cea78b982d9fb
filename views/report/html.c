#include "table/format.h"
#include "views/paint/paint.h"
#include "views/report/prose.h"
#include "views/report/report.h"
#include "views/scene/font.h"

static const char style[] =
    "body { color: #222; background: #fff; margin: 2.5em auto; padding: 0 1em }\n"
    "h1 { margin-bottom: 0 }\n"
    "h2 { margin-top: 1.8em; border-bottom: 1px solid #ddd }\n"
    "h3 { margin: 1.6em 0 0 }\n"
    "h2, h3 { break-after: avoid }\n"
    "p, li { margin: 0.45em 0; white-space: pre-line; overflow-wrap: anywhere }\n"
    ".small { color: #5e5e5e; font-size: 0.9em }\n"
    "h1, h3 { overflow-wrap: anywhere }\n"
    "figure { margin: 0.8em 0 }\n"
    ".table { margin: 0.8em 0; overflow-x: auto }\n"
    "table { width: 100%; border-collapse: collapse; font-size: 0.9em }\n"
    "th, td { padding: 0.2em 0.5em; border-bottom: 1px solid #ddd; text-align: right; white-space: nowrap }\n"
    ".name { min-width: 10em; text-align: left; white-space: normal; overflow-wrap: anywhere }\n"
    "svg { max-width: 100%; height: auto }\n";

static void append_text(GString *html, const char *open, const SlReportBlock *block, const char *close) {
  g_autofree char *text = block->lead ? g_markup_printf_escaped("<b>%s</b> %s", block->lead, block->text)
                                      : g_markup_escape_text(block->text, -1);
  g_autoptr(GRegex) quantity = g_regex_new(SL_QUANTITY_PATTERN, 0, 0, NULL);
  g_autofree char *unbroken = g_regex_replace(quantity, text, -1, 0, "\\1\u00a0\\2", 0, NULL);
  g_string_append_printf(html, "%s%s%s\n", open, unbroken, close);
}

/* The figures of one page share their ids, so each gets a prefix. Quotes in a figure's text are escaped. */
static void append_figure(GString *html, const SlReportBlock *block, guint number) {
  g_autoptr(GBytes) bytes = sl_figure_encode(block->scene, SL_FIGURE_SVG, NULL);
  g_autoptr(GString) svg = g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
  g_autofree char *id = g_strdup_printf(" id=\"f%u", number),
                  *reference = g_strdup_printf("=\"url(#f%u", number),
                  *open = g_markup_printf_escaped("<figure role=\"img\" aria-label=\"%s\">", block->text);
  g_string_replace(svg, " id=\"", id, 0);
  g_string_replace(svg, "=\"url(#", reference, 0);
  g_string_append_printf(html, "%s%s</figure>\n", open, strstr(svg->str, "<svg"));
}

static void append_table(GString *html, const SlReportBlock *block) {
  g_autofree char *open =
      g_markup_printf_escaped("<div class=\"table\"><table aria-label=\"%s\">\n", block->text);
  g_string_append(html, open);
  for (guint line = 0; line <= block->grid->rows->len; line++) {
    const char *tag = line == 0 ? "th" : "td";
    g_string_append(html, "<tr>");
    for (guint column = 0; column < block->grid->columns->len; column++) {
      g_autofree char *cell = sl_grid_text(block->grid, line, column), *text = sl_format_for_document(cell),
                      *escaped = g_markup_escape_text(text, -1);
      gboolean is_name = sl_grid_shows_names(block->grid, column);
      g_string_append_printf(html, "<%s%s>%s</%s>", tag, is_name ? " class=\"name\"" : "", escaped, tag);
    }
    g_string_append(html, "</tr>\n");
  }
  g_string_append(html, "</table></div>\n");
}

GBytes *sl_report_to_html(const GArray *report, const char *font) {
  static const char *const tags[][2] = {
      [SL_REPORT_TITLE] = {"<h1>", "</h1>"},      [SL_REPORT_HEADING] = {"<h2>", "</h2>"},
      [SL_REPORT_SUBHEADING] = {"<h3>", "</h3>"}, [SL_REPORT_PARAGRAPH] = {"<p>", "</p>"},
      [SL_REPORT_ITEM] = {"<li>", "</li>"},       [SL_REPORT_SMALL_PRINT] = {"<p class=\"small\">", "</p>"},
  };
  const SlReportBlock *blocks = (const SlReportBlock *)report->data;
  GString *html = g_string_new("<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\"/>\n"
                               "<meta name=\"viewport\" content=\"width=device-width\"/>\n");
  append_text(html, "<title>", blocks, "</title>");
  g_autofree char *families = sl_font_to_css(font);
  g_string_append_printf(
      html, "<style>\n%sbody { font: 15px/1.5 %s; max-width: %dpx }\n</style>\n</head>\n<body>\n", style,
      families, SL_REPORT_WIDTH);
  for (guint i = 0; i < report->len; i++) {
    gboolean is_item = blocks[i].kind == SL_REPORT_ITEM;
    if (is_item && blocks[i - 1].kind != SL_REPORT_ITEM)
      g_string_append(html, "<ul>\n");
    if (blocks[i].scene)
      append_figure(html, &blocks[i], i);
    else if (blocks[i].grid)
      append_table(html, &blocks[i]);
    else
      append_text(html, tags[blocks[i].kind][0], &blocks[i], tags[blocks[i].kind][1]);
    if (is_item && (i + 1 == report->len || blocks[i + 1].kind != SL_REPORT_ITEM))
      g_string_append(html, "</ul>\n");
  }
  return g_string_free_to_bytes(g_string_append(html, "</body>\n</html>\n"));
}

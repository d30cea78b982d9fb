/* Lays the blocks out on A4 pages, in logical pixels that are scaled to fit the paper. */
#include "core/error.h"
#include "core/i18n.h"
#include "views/paint/painters.h"
#include "views/report/prose.h"
#include "views/report/report.h"
#include "views/scene/font.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>

/* In points. */
static const double paper_width = 595.28, paper_height = 841.89, margin = 48;

enum { INDENT = 22 };

typedef struct {
  double size, space_before;
  double room; /* What must follow it on its page. */
  gboolean is_bold, is_dim;
} Style;

static const Style styles[] = {
    [SL_REPORT_TITLE] = {32, 0, 0, TRUE},
    [SL_REPORT_HEADING] = {23, 32, 220, TRUE},
    [SL_REPORT_SUBHEADING] = {18, 24, 110, TRUE},
    [SL_REPORT_PARAGRAPH] = {16, 8},
    [SL_REPORT_ITEM] = {16, 6},
    [SL_REPORT_SMALL_PRINT] = {14, 6, .is_dim = TRUE},
    [SL_REPORT_FIGURE] = {0, 10},
};

typedef struct {
  cairo_t *cr;
  PangoContext *context;
  double y, height;
  guint number;
} Page;

static PangoLayout *lay_out(const Page *page, const SlReportBlock *block, double width) {
  const Style *style = &styles[block->kind];
  PangoLayout *layout = pango_layout_new(page->context);
  PangoFontDescription *font = pango_font_description_new();
  pango_font_description_set_family_static(font, SL_FONT_FAMILIES);
  pango_font_description_set_absolute_size(font, style->size * PANGO_SCALE);
  pango_font_description_set_weight(font, style->is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
  g_autofree char *markup = sl_prose_markup(block->lead, block->text);
  pango_layout_set_markup(layout, markup, -1);
  pango_layout_set_width(layout, pango_units_from_double(width));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  cairo_set_source_rgb(page->cr, style->is_dim ? 0.37 : 0.13, style->is_dim ? 0.37 : 0.13,
                       style->is_dim ? 0.37 : 0.13);
  return layout;
}

static void end_page(Page *page) {
  g_autofree char *number = g_strdup_printf("%u", ++page->number);
  cairo_save(page->cr);
  g_autoptr(PangoLayout) layout =
      lay_out(page, &(SlReportBlock){SL_REPORT_SMALL_PRINT, NULL, number}, SL_REPORT_WIDTH);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  cairo_move_to(page->cr, 0, page->height + 24);
  pango_cairo_show_layout(page->cr, layout);
  cairo_restore(page->cr);
  cairo_show_page(page->cr);
  page->y = 0;
}

static void make_room(Page *page, double height) {
  if (page->y > 0 && page->y + height > page->height)
    end_page(page);
}

static void add_text(Page *page, const SlReportBlock *block) {
  const Style *style = &styles[block->kind];
  double indent = block->kind == SL_REPORT_ITEM ? INDENT : 0, line_height = 1.4 * style->size;
  g_autoptr(PangoLayout) layout = lay_out(page, block, SL_REPORT_WIDTH - indent);
  make_room(page, line_height + style->room);
  if (indent > 0) {
    cairo_new_path(page->cr);
    cairo_arc(page->cr, indent / 2.5, page->y + 0.68 * style->size, 2.2, 0, 2 * G_PI);
    cairo_fill(page->cr);
  }
  for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
    make_room(page, line_height);
    cairo_move_to(page->cr, indent, page->y + style->size);
    pango_cairo_show_layout_line(page->cr, line->data);
    page->y += line_height;
  }
}

static void add_figure(Page *page, const SlScene *scene) {
  SlRect bounds = sl_scene_bounds(scene);
  double scale = MIN(1, MIN(SL_REPORT_WIDTH / bounds.width, page->height / bounds.height));
  make_room(page, bounds.height * scale);
  cairo_save(page->cr);
  cairo_new_path(page->cr);
  cairo_translate(page->cr, 0, page->y);
  cairo_scale(page->cr, scale, scale);
  cairo_rectangle(page->cr, 0, 0, bounds.width, bounds.height);
  cairo_clip(page->cr);
  sl_paint(scene, page->cr);
  cairo_restore(page->cr);
  page->y += bounds.height * scale;
}

static PangoContext *new_text_context(void) {
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  return context;
}

GBytes *sl_report_to_pdf(const GArray *report, GError **error) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream(sl_append_bytes, bytes, paper_width, paper_height);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE,
                                 g_array_index(report, SlReportBlock, 0).text);
  double scale = (paper_width - 2 * margin) / SL_REPORT_WIDTH;
  Page page = {cairo_create(surface), new_text_context(), 0, (paper_height - 2 * margin) / scale};
  cairo_translate(page.cr, margin, margin);
  cairo_scale(page.cr, scale, scale);
  for (guint i = 0; i < report->len; i++) {
    const SlReportBlock *block = &g_array_index(report, SlReportBlock, i);
    page.y += styles[block->kind].space_before;
    if (block->scene)
      add_figure(&page, block->scene);
    else
      add_text(&page, block);
  }
  end_page(&page);
  cairo_status_t status = cairo_status(page.cr);
  cairo_destroy(page.cr);
  g_object_unref(page.context);
  cairo_surface_finish(surface);
  status = status == CAIRO_STATUS_SUCCESS ? cairo_surface_status(surface) : status;
  cairo_surface_destroy(surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
  sl_fail(error, SL_ERROR_USAGE, _("The report cannot be painted: %s."), cairo_status_to_string(status));
  return NULL;
}

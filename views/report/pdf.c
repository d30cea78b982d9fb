/* Lays the blocks out on A4 pages, in logical pixels that are scaled to fit the paper. */
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/paint/painters.h"
#include "views/report/prose.h"
#include "views/report/report.h"
#include "views/scene/font.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>

/* In points. */
static const double paper_width = 595.28, paper_height = 841.89, margin = 48;

enum { INDENT = 22, COLUMN_GAP = 16, ROW_GAP = 5, LEAST_NAME_WIDTH = 120, MOST_NAME_LINES = 4 };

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
    [SL_REPORT_TABLE] = {14, 10},
};

typedef struct {
  cairo_t *cr;
  PangoContext *context;
  const char *font;
  double y, height;
  guint number;
} Page;

static PangoLayout *lay_out(const Page *page, const SlReportBlock *block, double width) {
  const Style *style = &styles[block->kind];
  PangoLayout *layout = pango_layout_new(page->context);
  PangoFontDescription *font = sl_font_describe((SlFont){style->size, 1, style->is_bold, page->font});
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

static PangoLayout *lay_out_cell(const Page *page, const SlValueGrid *grid, guint line, guint column,
                                 double width) {
  g_autofree char *cell = sl_grid_text(grid, line, column), *text = sl_format_for_document(cell);
  SlReportBlock block = {SL_REPORT_TABLE, line == 0 ? text : NULL, line == 0 ? "" : text};
  PangoLayout *layout = lay_out(page, &block, width);
  pango_layout_set_height(layout, -MOST_NAME_LINES);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  return layout;
}

/* The first column, of names, gets what the others leave. */
static double *measure_columns(const Page *page, const SlValueGrid *grid) {
  double *widths = g_new0(double, grid->columns->len), rest = SL_REPORT_WIDTH;
  for (guint column = 1; column < grid->columns->len; column++) {
    for (guint line = 0; line <= grid->rows->len; line++) {
      g_autoptr(PangoLayout) layout = lay_out_cell(page, grid, line, column, SL_REPORT_WIDTH);
      int width = 0;
      pango_layout_get_pixel_size(layout, &width, NULL);
      widths[column] = MAX(widths[column], width + COLUMN_GAP);
    }
    rest -= widths[column];
  }
  widths[0] = MAX(rest, LEAST_NAME_WIDTH);
  return widths;
}

static void add_table_line(Page *page, const SlValueGrid *grid, guint line, const double *widths) {
  g_autoptr(PangoLayout) name = lay_out_cell(page, grid, line, 0, widths[0]);
  int height = 0;
  pango_layout_get_pixel_size(name, NULL, &height);
  make_room(page, (height + ROW_GAP) * (line == 0 ? 3 : 1));
  double x = 0;
  for (guint column = 0; column < grid->columns->len; column++) {
    g_autoptr(PangoLayout) layout = lay_out_cell(page, grid, line, column, widths[column]);
    pango_layout_set_alignment(layout, column == 0 ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT);
    cairo_move_to(page->cr, x, page->y + ROW_GAP / 2.0);
    pango_cairo_show_layout(page->cr, layout);
    x += widths[column];
  }
  page->y += height + ROW_GAP;
  cairo_set_source_rgb(page->cr, 0.85, 0.85, 0.85);
  cairo_rectangle(page->cr, 0, page->y - 0.7, x, 0.7);
  cairo_fill(page->cr);
}

static void add_table(Page *page, const SlValueGrid *grid) {
  g_autofree double *widths = measure_columns(page, grid);
  for (guint line = 0; line <= grid->rows->len; line++)
    add_table_line(page, grid, line, widths);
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

GBytes *sl_report_to_pdf(const GArray *report, const char *font, GError **error) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  cairo_surface_t *surface = sl_pdf_surface_new(bytes, paper_width, paper_height);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE,
                                 g_array_index(report, SlReportBlock, 0).text);
  double scale = (paper_width - 2 * margin) / SL_REPORT_WIDTH;
  Page page = {cairo_create(surface), new_text_context(), font, 0, (paper_height - 2 * margin) / scale};
  cairo_translate(page.cr, margin, margin);
  cairo_scale(page.cr, scale, scale);
  for (guint i = 0; i < report->len; i++) {
    const SlReportBlock *block = &g_array_index(report, SlReportBlock, i);
    page.y += styles[block->kind].space_before;
    if (block->scene)
      add_figure(&page, block->scene);
    else if (block->grid)
      add_table(&page, block->grid);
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

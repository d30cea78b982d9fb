#include "views/paint/painters.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/output-file.h"

#include <cairo-pdf.h>

static const double points_per_pixel = 72.0 / 96;

cairo_status_t sl_append_bytes(void *array, const unsigned char *data, unsigned length) {
  g_byte_array_append(array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *sl_pdf_surface_new(GByteArray *bytes, double width, double height) {
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(sl_append_bytes, bytes, width, height);
  /* Left to itself, cairo 1.18 writes version 1.7, which an older pdfLaTeX warns of. */
  cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_4);
  return surface;
}

static cairo_status_t encode_png(const SlScene *scene, GByteArray *bytes) {
  cairo_surface_t *image = sl_paint_image(scene);
  cairo_status_t status = cairo_surface_write_to_png_stream(image, sl_append_bytes, bytes);
  cairo_surface_destroy(image);
  return status;
}

static cairo_status_t encode_pdf(const SlScene *scene, GByteArray *bytes) {
  SlRect bounds = sl_scene_bounds(scene);
  cairo_surface_t *page =
      sl_pdf_surface_new(bytes, bounds.width * points_per_pixel, bounds.height * points_per_pixel);
  cairo_t *cr = cairo_create(page);
  cairo_scale(cr, points_per_pixel, points_per_pixel);
  sl_paint(scene, cr);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  cairo_surface_finish(page);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(page);
  cairo_surface_destroy(page);
  return status;
}

GBytes *sl_figure_encode(const SlScene *scene, SlFigureFormat format, GError **error) {
  if (format == SL_FIGURE_SVG)
    return sl_paint_svg(scene);
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  cairo_status_t status = format == SL_FIGURE_PNG ? encode_png(scene, bytes) : encode_pdf(scene, bytes);
  if (status != CAIRO_STATUS_SUCCESS) {
    sl_fail(error, SL_ERROR_USAGE, _("The figure cannot be painted: %s."), cairo_status_to_string(status));
    return NULL;
  }
  return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

gboolean sl_figure_format_of(const char *path, SlFigureFormat *format, GError **error) {
  static const char *const endings[] = {
      [SL_FIGURE_SVG] = ".svg", [SL_FIGURE_PDF] = ".pdf", [SL_FIGURE_PNG] = ".png"};
  g_autofree char *lowered = g_ascii_strdown(path, -1);
  for (*format = 0; *format < G_N_ELEMENTS(endings); ++*format)
    if (g_str_has_suffix(lowered, endings[*format]))
      return TRUE;
  g_autofree char *name = g_filename_display_name(path);
  return sl_fail(error, SL_ERROR_USAGE, _("The name of a figure must end in .svg, .pdf or .png: %s"), name);
}

gboolean sl_figure_save(const SlScene *scene, const char *path, GError **error) {
  SlFigureFormat format = SL_FIGURE_SVG;
  if (!sl_figure_format_of(path, &format, error))
    return FALSE;
  g_autoptr(GBytes) bytes = sl_figure_encode(scene, format, error);
  return bytes && sl_save_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

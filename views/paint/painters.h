/* What the painters share. */
#pragma once

#include "views/paint/paint.h"
#include "views/scene/shapes.h"

/* An image that borrows the cells of a raster. */
cairo_surface_t *sl_raster_image(const SlShape *raster);
/* A cairo_write_func_t that appends to a GByteArray. */
cairo_status_t sl_append_bytes(void *array, const unsigned char *data, unsigned length);
/* Appends to `bytes`. The size is in points. */
cairo_surface_t *sl_pdf_surface_new(GByteArray *bytes, double width, double height);

/* cairo's own SVG turns text into outlines, which cannot be edited or searched. */
GBytes *sl_paint_svg(const SlScene *scene);

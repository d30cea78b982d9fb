/* Measures and shows single lines of text, from any thread. Shaped text is cached. */
#pragma once

#include <cairo.h>
#include <pango/pango-font.h>

typedef struct {
  double size;  /* In logical pixels. */
  double scale; /* Glyphs are spaced for this many device pixels to the logical one. */
  gboolean is_bold;
  const char *family; /* NULL for the usual one. */
} SlFont;

/* The names of the families that are installed, sorted. */
GStrv sl_font_families(void);
/* Fails with SL_ERROR_USAGE unless it is one of them, in any case, or NULL. */
gboolean sl_font_check_family(const char *family, GError **error);
/* The value of font-family in CSS: `family`, which may be NULL, and those to fall back on. It holds no sign
 * that XML would need escaped. */
char *sl_font_to_css(const char *family);
PangoFontDescription *sl_font_describe(SlFont font);

double sl_font_measure(SlFont font, const char *text);
/* `text`, cut with an ellipsis where it is wider than `width`. NULL where too little would be left. */
char *sl_font_shorten(SlFont font, const char *text, double width);
/* Starts the baseline at the origin of `cr`. */
void sl_font_show(SlFont font, const char *text, cairo_t *cr);

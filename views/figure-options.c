#include "views/figure-options.h"

#include "core/error.h"
#include "core/i18n.h"
#include "views/scene/font.h"

static const double PIXELS_PER_INCH = 96, PIXELS_PER_POINT = 96.0 / 72;

enum { SHORTEST_SIDE = 96, LONGEST_SIDE = 16384, PRINT_DPI = 300, SMALLEST_FONT = 4, LARGEST_FONT = 72 };

static const SlChoice themes[] = {{"light", N_("Light")}, {"dark", N_("Dark")}, {NULL}};

const SlOptionSpec sl_figure_options[] = {
    {"size", N_("Size"), N_("Such as 170x90mm, 7x4in or 1920x1080px, or column, two-columns or slide"),
     SL_OPTION_TEXT},
    SL_FONT_OPTION,
    {"font-size", N_("Points"), N_("The size of the text, in points"), SL_OPTION_TEXT},
    {"dpi", N_("Resolution"), N_("Pixels to the inch of a PNG"), SL_OPTION_INTEGER, NULL, 48, 1200},
    {"title", N_("Title"), N_("Replaces the title; an empty one leaves it out"), SL_OPTION_TEXT},
    {"theme", N_("Theme"), N_("The colours"), SL_OPTION_CHOICE, themes},
    {"region-colour", N_("Region colour"), N_("A region's colour, as NAME=#RRGGBB"), SL_OPTION_TEXT},
    {NULL},
};

/* From 6 to 9 points: in a small figure, the usual text would leave no room for the chart. */
static double fitting_font_size(const SlSceneSettings *settings) {
  enum { EMS_WIDE = 45, EMS_HIGH = 28 };
  return CLAMP(MIN(settings->width / EMS_WIDE, settings->height / EMS_HIGH), 6 * PIXELS_PER_POINT,
               9 * PIXELS_PER_POINT);
}

static gboolean parse_dimensions(const char *text, SlSceneSettings *settings, GError **error) {
  /* A PNG whose size is given in pixels has just that many. */
  static const struct {
    const char *name;
    double per_inch, dpi;
  } units[] = {
      {"mm", 25.4, PRINT_DPI}, {"cm", 2.54, PRINT_DPI}, {"in", 1, PRINT_DPI}, {"px", 96, 96}, {"", 96, 96}};
  char *rest = NULL;
  double width = g_ascii_strtod(text, &rest);
  double height = *rest == 'x' ? g_ascii_strtod(rest + 1, &rest) : 0;
  for (guint i = 0; height > 0 && width > 0 && i < G_N_ELEMENTS(units); i++)
    if (g_str_equal(rest, units[i].name)) {
      settings->width = width * PIXELS_PER_INCH / units[i].per_inch;
      settings->height = height * PIXELS_PER_INCH / units[i].per_inch;
      settings->scale = units[i].dpi / PIXELS_PER_INCH;
      if (settings->font_size == 0)
        settings->font_size = fitting_font_size(settings);
      return TRUE;
    }
  return sl_fail(error, SL_ERROR_USAGE,
                 _("“%s” is not a size. Write it as 170x90mm, 7x4in or 1920x1080px, or name column, "
                   "two-columns or slide."),
                 text);
}

static gboolean parse_size(const char *text, SlSceneSettings *settings, GError **error) {
  static const struct {
    const char *name, *dimensions;
    double points;
  } presets[] = {{"column", "85x65mm", 6}, {"two-columns", "178x100mm", 7}, {"slide", "320x180mm", 14}};
  for (guint i = 0; i < G_N_ELEMENTS(presets); i++)
    if (g_str_equal(text, presets[i].name)) {
      settings->font_size = presets[i].points * PIXELS_PER_POINT;
      return parse_dimensions(presets[i].dimensions, settings, error);
    }
  return parse_dimensions(text, settings, error);
}

static gboolean parse_font_size(const char *text, SlSceneSettings *settings, GError **error) {
  char *unit = NULL;
  double points = g_ascii_strtod(text, &unit);
  settings->font_size = points * PIXELS_PER_POINT;
  return (points >= SMALLEST_FONT && points <= LARGEST_FONT && (!*unit || g_str_equal(unit, "pt"))) ||
         sl_fail(error, SL_ERROR_USAGE, _("The font size must be from %d to %d points, not “%s”."),
                 SMALLEST_FONT, LARGEST_FONT, text);
}

static gboolean check_colours(const char *text, GError **error) {
  g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
  for (GStrv line = lines; *line; line++) {
    SlColour colour = 0;
    g_autofree char *name = sl_colour_parse_named(*line, &colour);
    if (!name)
      return sl_fail(error, SL_ERROR_USAGE, _("“%s” is not of the form NAME=#RRGGBB."), *line);
  }
  return TRUE;
}

gboolean sl_scene_settings_from_options(SlSceneSettings *settings, const SlOptions *options, GError **error) {
  const char *size = sl_options_get(options, "size"), *font_size = sl_options_get(options, "font-size");
  *settings = (SlSceneSettings){
      .is_dark = sl_options_get_choice(options, "theme", themes) == 1,
      .title = sl_options_get(options, "title"),
      .region_colours = sl_options_get(options, "region-colour"),
      .font = sl_options_get(options, "font"),
  };
  if ((size && !parse_size(size, settings, error)) ||
      (font_size && !parse_font_size(font_size, settings, error)))
    return FALSE;
  if (sl_options_get(options, "dpi"))
    settings->scale = (double)sl_options_get_integer(options, "dpi", 0) / PIXELS_PER_INCH;
  if (size && (MIN(settings->width, settings->height) < SHORTEST_SIDE ||
               MAX(settings->width, settings->height) * MAX(settings->scale, 1) > LONGEST_SIDE))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("Each side of a figure must be at least an inch (%d pixels), and at most %d pixels."),
                   SHORTEST_SIDE, LONGEST_SIDE);
  return sl_font_check_family(settings->font, error) && check_colours(settings->region_colours, error);
}

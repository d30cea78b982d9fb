#include "views/scene/font.h"

#include "core/error.h"
#include "core/i18n.h"

#include <pango/pangocairo.h>
#include <stdlib.h>

enum { MOST_CACHED = 8192, MOST_CHARACTERS = 400, FEWEST_KEPT = 2 };

#define ELLIPSIS "…"
#define USUAL_FAMILIES "Cantarell,Helvetica,Arial,sans-serif"

/* Pango is not thread-safe, and a font map for each worker would load the fonts again and again. */
static GMutex lock;
static PangoContext *context;
static GHashTable *layouts;

static void set_up(void) {
  g_autoptr(PangoFontMap) fonts = pango_cairo_font_map_new();
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  context = pango_font_map_create_context(fonts);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static int compare_names(const void *a, const void *b) {
  return g_ascii_strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv sl_font_families(void) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  if (!context)
    set_up();
  g_autofree PangoFontFamily **families = NULL;
  int count = 0;
  pango_context_list_families(context, &families, &count);
  GStrv names = g_new0(char *, count + 1);
  for (int i = 0; i < count; i++)
    names[i] = g_strdup(pango_font_family_get_name(families[i]));
  qsort(names, count, sizeof *names, compare_names);
  return names;
}

gboolean sl_font_check_family(const char *family, GError **error) {
  g_auto(GStrv) names = family ? sl_font_families() : NULL;
  return !family || bsearch(&family, names, g_strv_length(names), sizeof *names, compare_names) ||
         sl_fail(error, SL_ERROR_USAGE,
                 _("The font “%s” is not installed. Choose Sans, Serif, Monospace, or one that “fc-list : "
                   "family” lists."),
                 family);
}

char *sl_font_to_css(const char *family) {
  if (!family)
    return g_strdup(USUAL_FAMILIES);
  if (g_ascii_strcasecmp(family, "Sans") == 0)
    return g_strdup("sans-serif");
  if (g_ascii_strcasecmp(family, "Serif") == 0 || g_ascii_strcasecmp(family, "Monospace") == 0)
    return g_ascii_strdown(family, -1);
  GString *css = g_string_new("'");
  for (const char *at = family; *at; at++)
    g_string_append_printf(css, g_ascii_isalnum(*at) || *at == ' ' || (guchar)*at >= 0x80 ? "%c" : "\\%06x ",
                           *at);
  return g_string_free(g_string_append(css, "'," USUAL_FAMILIES), FALSE);
}

static int pango_size_of(SlFont font) {
  return pango_units_from_double(font.size * font.scale);
}

PangoFontDescription *sl_font_describe(SlFont font) {
  PangoFontDescription *description = pango_font_description_new();
  pango_font_description_set_family(description, font.family ? font.family : USUAL_FAMILIES);
  pango_font_description_set_weight(description, font.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(description, pango_size_of(font));
  return description;
}

static PangoLayout *new_layout(SlFont font, const char *text) {
  PangoLayout *layout = pango_layout_new(context);
  PangoFontDescription *description = sl_font_describe(font);
  pango_layout_set_font_description(layout, description);
  pango_font_description_free(description);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  const char *end = g_utf8_offset_to_pointer(text, MIN(g_utf8_strlen(text, -1), MOST_CHARACTERS));
  pango_layout_set_text(layout, text, (int)(end - text));
  return layout;
}

/* Valid while the lock is held, until the next call. */
static PangoLayout *find_layout(SlFont font, const char *text) {
  if (!context)
    set_up();
  g_autofree char *key = g_strdup_printf("%d %d %s\n%s", pango_size_of(font), font.is_bold,
                                         font.family ? font.family : "", text);
  PangoLayout *layout = g_hash_table_lookup(layouts, key);
  if (layout)
    return layout;
  if (g_hash_table_size(layouts) >= MOST_CACHED)
    g_hash_table_remove_all(layouts);
  layout = new_layout(font, text);
  g_hash_table_insert(layouts, g_steal_pointer(&key), layout);
  return layout;
}

static double width_of(SlFont font, PangoLayout *layout) {
  int width = 0;
  pango_layout_get_size(layout, &width, NULL);
  return pango_units_to_double(width) / font.scale;
}

double sl_font_measure(SlFont font, const char *text) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  return width_of(font, find_layout(font, text));
}

char *sl_font_shorten(SlFont font, const char *text, double width) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  double room = width - width_of(font, find_layout(font, ELLIPSIS));
  PangoLayout *layout = find_layout(font, text);
  if (width_of(font, layout) <= width)
    return g_strdup(pango_layout_get_text(layout));
  int cut = 0;
  pango_layout_xy_to_index(layout, pango_units_from_double(MAX(room, 0) * font.scale), 0, &cut, NULL);
  if (g_utf8_strlen(text, cut) < FEWEST_KEPT)
    return NULL;
  return g_strdup_printf("%.*s" ELLIPSIS, cut, text);
}

void sl_font_show(SlFont font, const char *text, cairo_t *cr) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  cairo_save(cr);
  cairo_scale(cr, 1 / font.scale, 1 / font.scale);
  cairo_move_to(cr, 0, 0);
  pango_cairo_show_layout_line(cr, pango_layout_get_line_readonly(find_layout(font, text), 0));
  cairo_restore(cr);
}

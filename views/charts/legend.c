#include "views/charts/frame.h"

#include "core/i18n.h"
#include "views/charts/palette.h"

#include <math.h>

/* In font sizes. */
static const double line_height = 1.5;
static const double swatch_width = 1.5;
static const double gap = 1.2;
static const double label_widths[] = {INFINITY, 40, 32, 24, 18};
static const double room_for_count = 6;

typedef struct {
  SlLegendEntry given;
  SlPlace place;
} Entry;

struct SlLegend {
  GArray *entries;
  GHashTable *labels;
  GStringChunk *strings;
};

SlLegend *sl_legend_new(void) {
  SlLegend *legend = g_new(SlLegend, 1);
  *legend = (SlLegend){g_array_new(FALSE, FALSE, sizeof(Entry)), g_hash_table_new(g_str_hash, g_str_equal),
                       g_string_chunk_new(512)};
  return legend;
}

void sl_legend_free(SlLegend *legend) {
  g_array_unref(legend->entries);
  g_hash_table_unref(legend->labels);
  g_string_chunk_free(legend->strings);
  g_free(legend);
}

static const char *keep(SlLegend *legend, const char *text) {
  return text ? g_string_chunk_insert(legend->strings, text) : NULL;
}

void sl_legend_add_entry(SlLegend *legend, const SlLegendEntry *entry) {
  if (g_hash_table_contains(legend->labels, entry->label))
    return;
  Entry added = {*entry, entry->place ? *entry->place : SL_NOWHERE};
  added.given.place = NULL;
  added.given.label = keep(legend, entry->label);
  added.given.action = keep(legend, entry->action);
  added.place.variable = keep(legend, added.place.variable);
  g_hash_table_add(legend->labels, (gpointer)added.given.label);
  g_array_append_val(legend->entries, added);
}

void sl_legend_add(SlLegend *legend, const char *label, SlColour colour, SlSwatch swatch) {
  sl_legend_add_entry(legend, &(SlLegendEntry){label, colour, swatch});
}

const SlLegendEntry *sl_legend_entry(const SlLegend *legend, guint index) {
  return index < legend->entries->len ? &g_array_index(legend->entries, Entry, index).given : NULL;
}

/* The boxes of the entries that fit, from the origin. */
static GArray *fit_entries(const SlLegend *legend, const SlScene *scene, double width, guint most_lines,
                           double widest_label, double count_width) {
  double em = sl_scene_em(scene);
  GArray *boxes = g_array_new(FALSE, FALSE, sizeof(SlRect));
  SlRect box = {.height = line_height * em};
  for (guint i = 0, line = 1; i < legend->entries->len; i++) {
    const char *label = g_array_index(legend->entries, Entry, i).given.label;
    double text = sl_scene_text_width(scene, label, (SlTextStyle){0}) + 0.01;
    box.width = MIN(MIN(text, widest_label * em) + swatch_width * em, width);
    if (box.x + box.width > width && line < most_lines) {
      box.x = 0;
      box.y += box.height;
      line++;
    }
    gboolean may_need_count = line >= most_lines && i + 1 < legend->entries->len;
    if (box.x > 0 && box.x + box.width + (may_need_count ? count_width * em : 0) > width)
      break;
    g_array_append_val(boxes, box);
    box.x += box.width + gap * em;
  }
  return boxes;
}

/* Labels are cut only where that makes room for more entries. */
static GArray *lay_out(const SlLegend *legend, const SlScene *scene, double width, guint most_lines) {
  GArray *best = NULL;
  for (guint i = 0; i < G_N_ELEMENTS(label_widths); i++) {
    g_autoptr(GArray) boxes = fit_entries(legend, scene, width, most_lines, label_widths[i], 0);
    if (boxes->len < legend->entries->len) {
      g_array_unref(boxes);
      boxes = fit_entries(legend, scene, width, most_lines, label_widths[i], room_for_count);
    }
    if (!best || boxes->len > best->len) {
      g_clear_pointer(&best, g_array_unref);
      best = g_steal_pointer(&boxes);
    }
  }
  return best;
}

double sl_legend_height(const SlLegend *legend, const SlScene *scene, double width, guint most_lines) {
  g_autoptr(GArray) boxes = lay_out(legend, scene, width, most_lines);
  return boxes->len ? sl_rect_bottom(g_array_index(boxes, SlRect, boxes->len - 1)) : 0;
}

static void draw_swatch(SlScene *scene, SlRect cell, const SlLegendEntry *entry) {
  double em = sl_scene_em(scene);
  SlRect box = {cell.x, cell.y + (cell.height - 0.9 * em) / 2, 1.1 * em, 0.9 * em};
  SlPoint left = {box.x, box.y + box.height / 2};
  SlPoint right = {sl_rect_right(box), left.y};
  SlColour colour = entry->is_dimmed ? sl_colour_with_alpha(entry->colour, 0.25) : entry->colour;
  if (entry->swatch == SL_SWATCH_LINE)
    sl_scene_add_line(scene, left, right, (SlStroke){colour, 2});
  else if (entry->swatch == SL_SWATCH_ARROW)
    sl_scene_add_arrow(scene, left, right, (SlStroke){colour});
  else if (entry->swatch == SL_SWATCH_DOT)
    sl_scene_add_dot(scene, (SlPoint){box.x + box.width / 2, left.y}, 0.33 * em, colour);
  else
    sl_scene_add_rect(scene, box, colour);
  if (entry->swatch == SL_SWATCH_HATCHED)
    sl_scene_add_hatch(scene, box, sl_palette_hatch_on(colour));
}

/* Long names, as those of C++, often differ only at their ends. */
static char *shorten_in_the_middle(const SlScene *scene, const char *label, double width) {
  enum { FEWEST_KEPT = 3, MOST_KEPT = 64 }; /* Characters at either end. */
  glong length = g_utf8_strlen(label, -1);
  char *shown = g_strdup(label);
  double excess = sl_scene_text_width(scene, shown, (SlTextStyle){0}) / MAX(width, 1);
  /* A little more than would fit if all letters were of one width. */
  glong likely = (glong)((double)length / MAX(excess, 1) * 0.6);
  for (glong kept = MIN(MIN(length / 2 - 1, likely), MOST_KEPT);
       kept >= FEWEST_KEPT && sl_scene_text_width(scene, shown, (SlTextStyle){0}) > width; kept--) {
    g_free(shown);
    shown = g_strdup_printf("%.*s…%s", (int)(g_utf8_offset_to_pointer(label, kept) - label), label,
                            g_utf8_offset_to_pointer(label, length - kept));
  }
  return shown;
}

void sl_legend_draw(const SlLegend *legend, SlScene *scene, SlRect area) {
  double em = sl_scene_em(scene);
  const SlTheme *theme = sl_scene_theme(scene);
  guint lines = (guint)MAX(1, area.height / (line_height * em) + 0.01);
  g_autoptr(GArray) boxes = lay_out(legend, scene, area.width, lines);
  SlRect box = area;
  for (guint i = 0; i < boxes->len; i++) {
    const Entry *entry = &g_array_index(legend->entries, Entry, i);
    box = g_array_index(boxes, SlRect, i);
    box.x += area.x;
    box.y += area.y;
    if (entry->given.action)
      sl_scene_add_action(scene, box, entry->given.action, entry->given.label);
    else
      sl_scene_add_hit(scene, box, &entry->place, entry->given.label);
    draw_swatch(scene, sl_rect_cut_left(&box, swatch_width * em), &entry->given);
    g_autofree char *label = shorten_in_the_middle(scene, entry->given.label, box.width);
    sl_scene_add_label(scene, box, label, (SlTextStyle){entry->given.is_dimmed ? theme->axis : 0});
  }
  if (boxes->len < legend->entries->len) {
    guint n_more = legend->entries->len - boxes->len;
    g_autofree char *more = g_strdup_printf(ngettext("%u more", "%u more", n_more), n_more);
    box.x = sl_rect_right(box) + gap * em;
    box.width = sl_scene_add_text(scene, (SlPoint){box.x, box.y + box.height / 2}, more,
                                  (SlTextStyle){theme->dim_text});
    sl_scene_add_action(scene, box, SL_ACTION_LEGEND, NULL);
  }
}

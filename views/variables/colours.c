#include "views/variables/colours.h"

#include "core/i18n.h"
#include "views/charts/palette.h"

static gboolean same_key(const SlUse *use, gconstpointer unused, SlKey *key) {
  return TRUE;
}

GArray *sl_scope_heaviest_leaves(const SlScope *scope, SlMeasure measure, GError **error) {
  g_autoptr(SlBreakdown) leaves = sl_break_down(scope, SL_MEASURE_BIT(measure), same_key, NULL, TRUE, error);
  if (!leaves)
    return NULL;
  sl_breakdown_rank(leaves, measure);
  GArray *ids = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; i < MIN(leaves->groups->len, SL_MOST_VARIABLE_COLOURS); i++)
    g_array_append_vals(ids, &(guint32){(guint32)sl_breakdown_group(leaves, i)->key.second}, 1);
  return ids;
}

static gpointer find_favourites(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  g_autoptr(SlFilter) everything = sl_filter_new(trace);
  SlScope whole = {trace, sl_inventory(trace, job, error), everything, SL_NONE, job};
  return whole.inventory
             ? sl_scope_heaviest_leaves(&whole, sl_measures_first(whole.inventory->measures), error)
             : NULL;
}

static guint position_in(const GArray *ids, guint32 id) {
  for (guint i = 0; i < MIN(ids->len, SL_MOST_VARIABLE_COLOURS); i++)
    if (g_array_index(ids, guint32, i) == id)
      return i;
  return SL_NONE;
}

SlColour *sl_variable_colours(const SlScope *scope, const GArray *coloured, GError **error) {
  static const SlAnalysis analysis = {find_favourites, (GDestroyNotify)g_array_unref};
  const GArray *favourites = sl_trace_analyse(scope->trace, &analysis, NULL, scope->job, error);
  if (!favourites)
    return NULL;
  SlColour *colours = g_new(SlColour, scope->inventory->variables->len);
  for (guint32 id = 0; id < scope->inventory->variables->len; id++)
    colours[id] = sl_palette_category(SL_NONE);
  /* The others take the colours that belong to nobody, then those whose owners are not shown. */
  guint next = favourites->len;
  for (guint i = 0; i < MIN(coloured->len, SL_MOST_VARIABLE_COLOURS); i++) {
    guint32 id = g_array_index(coloured, guint32, i);
    guint slot = position_in(favourites, id);
    while (slot == SL_NONE) {
      guint candidate = next++ % SL_MOST_VARIABLE_COLOURS;
      if (candidate >= favourites->len ||
          position_in(coloured, g_array_index(favourites, guint32, candidate)) == SL_NONE)
        slot = candidate;
    }
    if (id != SL_UNKNOWN_VARIABLE)
      colours[id] = sl_palette_category(slot);
  }
  return colours;
}

void sl_legend_add_variables(SlLegend *legend, const SlScope *scope, const GArray *coloured,
                             const SlColour *colours, SlSwatch swatch) {
  for (guint i = 0; i < coloured->len; i++) {
    guint32 id = g_array_index(coloured, guint32, i);
    SlPlace place = sl_variable_place(scope, id);
    sl_legend_add_entry(legend, &(SlLegendEntry){place.variable, colours[id], swatch, &place});
  }
  if (coloured->len == SL_MOST_VARIABLE_COLOURS)
    sl_legend_add(legend, _("Any other variable"), sl_palette_category(SL_NONE), swatch);
}

SlColour *sl_scope_colour_variables(const SlScope *scope, SlMeasure measure, SlLegend *legend,
                                    GError **error) {
  g_autoptr(GArray) coloured = sl_scope_heaviest_leaves(scope, measure, error);
  SlColour *colours = coloured ? sl_variable_colours(scope, coloured, error) : NULL;
  if (colours)
    sl_legend_add_variables(legend, scope, coloured, colours, SL_SWATCH_BOX);
  return colours;
}

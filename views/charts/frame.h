/* What every figure has around its chart: margins, a title, a subtitle and a legend. */
#pragma once

#include "views/scene/scene.h"

typedef enum { SL_SWATCH_BOX, SL_SWATCH_HATCHED, SL_SWATCH_LINE, SL_SWATCH_DOT, SL_SWATCH_ARROW } SlSwatch;

typedef struct {
  const char *label;
  SlColour colour;
  SlSwatch swatch;
  const SlPlace *place; /* Where a click leads. May be NULL. */
  const char *action;   /* See SlHit. May be NULL. */
  gboolean is_dimmed;
} SlLegendEntry;

typedef struct SlLegend SlLegend;

/* The action of the count of entries that find no room. */
#define SL_ACTION_LEGEND "legend:"

SlLegend *sl_legend_new(void);
void sl_legend_free(SlLegend *legend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlLegend, sl_legend_free)

/* Add the most important first: what finds no room is only counted. A label that is there is skipped. */
void sl_legend_add(SlLegend *legend, const char *label, SlColour colour, SlSwatch swatch);
void sl_legend_add_entry(SlLegend *legend, const SlLegendEntry *entry);
/* NULL after the last. Its place is not kept. */
const SlLegendEntry *sl_legend_entry(const SlLegend *legend, guint index);
/* What it needs at that width, in at most `most_lines`. */
double sl_legend_height(const SlLegend *legend, const SlScene *scene, double width, guint most_lines);
void sl_legend_draw(const SlLegend *legend, SlScene *scene, SlRect area);

/* Draws the frame and returns the room left for the chart. `subtitle` and `legend` may be NULL. */
SlRect sl_frame_draw(SlScene *scene, const char *title, const char *subtitle, const SlLegend *legend);
/* What the frame gives to a legend out of `area`: for a view that draws its legend last. */
double sl_frame_legend_height(const SlScene *scene, const SlLegend *legend, SlRect area);
/* TRUE in a strip as low as a pane of a small window, where the chart needs the room of its small print. */
gboolean sl_frame_is_low(const SlScene *scene);
/* Takes a heading off the top of `area`, for a figure with several panels. */
void sl_frame_add_heading(SlScene *scene, SlRect *area, const char *heading);
/* Takes small print off the bottom of `area`. */
void sl_frame_add_note(SlScene *scene, SlRect *area, const char *note);
/* A sentence in place of a chart that has nothing to show. */
void sl_frame_add_message(SlScene *scene, SlRect area, const char *message);

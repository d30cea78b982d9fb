/* One frame of a timeline: a model at a time range and a size. It outlives the drawing, to answer for what
 * lies under the pointer. */
#pragma once

#include "views/timeline/layout.h"

/* The actions of its hits. A key of the legend, a node's name or an index in the trace follows. */
#define SL_ACTION_MUTE "mute:"
#define SL_ACTION_COLLAPSE_NODE "collapse-node:"
#define SL_ACTION_COLLAPSE "collapse:"
#define SL_ACTION_UNFOLD "unfold:"

typedef struct {
  SlRange range;
  SlRowWindow rows;
  SlPlace focus;
  gboolean is_on_screen;    /* Has controls, and a ruler above in place of an axis below. */
  gboolean omits_axis;      /* In a figure whose next timeline has it. */
  gboolean is_draft;        /* While the user moves: where a line has many threads, a few stand for all. */
  double least_label_width; /* So that the columns of two timelines lie above each other. */
  const GArray *outliers;   /* For a draft: those of an earlier picture of the trace. May be NULL. */
} SlViewport;

typedef struct {
  SlTimelineCanvas canvas; /* Its scene is for the drawing only. */
  SlViewport viewport;
  SlTimelineModel *model;
  SlTimelineLayout layout;
  SlRect labels;
  GPtrArray *shown_threads;
  GArray *outliers;    /* SlOutlier. Empty unless rows are thin or collapsed. */
  GArray *arrows;      /* SlArrow */
  GString *notes;      /* Sentences on what is merged and left out. */
  guint32 most_tracks; /* That one line reads. */
  gboolean is_sampled; /* Some line has more. */
  gboolean is_rough;   /* It is a draft, and the full picture would differ. */

  /* What was drawn, for the legend. */
  guint8 *has_region;
  guint64 patterns;
  gboolean has_hatching;
  SlLegend *legend; /* Empty in a figure. */
} SlTimelinePicture;

typedef struct {
  SlPoint from, to;
  SlMessage message;
} SlArrow;

/* Draws into `area`, on screen without a time axis. The scene owns the picture. */
const SlTimelinePicture *sl_timeline_draw(const SlTimelineModel *model, const SlViewport *viewport,
                                          SlScene *scene, SlRect area, SlJob *job);
/* While its scene is still being filled. */
void sl_timeline_add_legend(const SlTimelinePicture *picture, SlLegend *legend);

/* The message whose arrow passes there, or NULL. */
const SlMessage *sl_timeline_message_at(const SlTimelinePicture *picture, SlPoint at);

static inline const SlTimelinePicture *sl_timeline_picture_of(const SlTimelineCanvas *canvas) {
  return (const SlTimelinePicture *)canvas;
}

/* In columns, which is beyond the grid for a point outside the rows. */
static inline double sl_timeline_position(const SlTimelineCanvas *canvas, double x) {
  return (x - canvas->area.x) / canvas->area.width * canvas->grid.n_columns;
}

/* The part of `rect` that lies over the columns from `first` up to `end`. */
static inline SlRect sl_timeline_span(const SlTimelineCanvas *canvas, SlRect rect, guint first, guint end) {
  double width = canvas->area.width / canvas->grid.n_columns;
  return (SlRect){canvas->area.x + first * width, rect.y, (end - first) * width, rect.height};
}

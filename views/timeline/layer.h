/* A layer adds one analysis to the timeline: it colours the rows, draws over them, or both. Each is a file,
 * listed in layers.c. Its options go into the list in options.c, where a FLAG also becomes a check box in the
 * window and a choice of "colour" becomes a colouring. */
#pragma once

#include "analysis/timeline/grid.h"
#include "views/charts/frame.h"
#include "views/view.h"

typedef struct SlTimelineModel SlTimelineModel;
typedef struct SlTimelineLayout SlTimelineLayout;

/* One frame, as it is being drawn. */
typedef struct {
  SlScene *scene;
  const SlTrace *trace;
  SlGrid grid; /* The visible time, and the cells of a row. */
  SlRect area; /* Of the rows, without their labels. */
  const SlTimelineModel *model;
  const SlTimelineLayout *layout;
} SlTimelineCanvas;

/* Any field but `prepare` may be NULL. Only `prepare` may be slow; the cost of the rest must follow the
 * pixels. `data` is what `prepare` returned. */
typedef struct {
  /* Runs in a worker whenever the trace, the options or the focus change, never on a preview. Returns NULL
   * without an error where the layer is not wanted. An error is shown as a note in the window, and fails an
   * export. The trace outlives the result; the request does not. */
  gpointer (*prepare)(const SlRequest *request, GError **error);
  GDestroyNotify free;

  /* The value of the "colour" option under which this layer alone colours the rows. */
  const char *colouring;
  /* Fills the thread's cells, one for each column, which are SL_TRANSPARENT at first. Called under that
   * colouring only, from several threads at once, so it must not add to the scene. */
  void (*colour)(gconstpointer data, const SlTimelineCanvas *canvas, const SlThread *thread, SlColour *cells);

  /* Draws over the rows, clipped to them. Hits that it adds lie above the timeline's own. */
  void (*draw)(gconstpointer data, const SlTimelineCanvas *canvas);
  void (*add_legend)(gconstpointer data, const SlTimelineCanvas *canvas, SlLegend *legend);
  /* Appends lines, each after a "\n", to the tooltip, and may add to the place. For the main thread. */
  void (*describe)(gconstpointer data, const SlThread *thread, SlTicks time, GString *tooltip,
                   SlPlace *place);

  /* What stands for its threads in a list of rows, and how it adds their indices (guint32). */
  const char *row_word;
  void (*list_threads)(gconstpointer data, GArray *threads);

  /* The window copies these options (NULL-terminated) of that view into the timeline's own. */
  const char *followed_view;
  const char *const *followed_options;
} SlTimelineLayer;

/* NULL-terminated, from the bottom up. */
const SlTimelineLayer *const *sl_timeline_layers(void);

/* Where a time lies in the scene. Far outside the area, it is pulled closer. */
double sl_timeline_x(const SlTimelineCanvas *canvas, SlTicks time);
/* The band in which the thread is drawn, across the whole area. Rows may share one. Returns FALSE where it
 * is not shown; `band` then has no height, and lies above or below the area on the side of the thread. */
gboolean sl_timeline_band(const SlTimelineCanvas *canvas, const SlThread *thread, SlRect *band);
/* One thread for each band on show, from the top: a few hundred at most. NULL after the last. */
const SlThread *sl_timeline_shown_thread(const SlTimelineCanvas *canvas, guint index);

/* Adds an entry that the user can click to grey out what has that `key`, such as "cluster 3". */
void sl_timeline_add_filter(const SlTimelineCanvas *canvas, SlLegend *legend, const char *key,
                            const char *label, SlColour colour);
/* `colour`, or grey where the user has filtered `key` out. A hash look-up: not for each cell. */
SlColour sl_timeline_filtered(const SlTimelineCanvas *canvas, const char *key, SlColour colour);

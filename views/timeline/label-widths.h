/* The columns beside the rows: an upright strip for nodes, then processes, threads and what they are sorted
 * by. */
#pragma once

#include "views/timeline/picture.h"

/* In font sizes. */
#define SL_LABEL_SIZE 0.92
#define SL_LABEL_TOGGLE_WIDTH 1.1
#define SL_LABEL_GAP 0.7

typedef struct {
  double node, process, thread, metric;
  gboolean is_terse; /* Processes go by their numbers, to leave the room to the threads. */
} SlLabelWidths;

/* The total may be more than `most`. */
SlLabelWidths sl_label_widths(const SlTimelinePicture *picture, const SlScene *scene, double most);
double sl_label_widths_total(SlLabelWidths widths);

/* Shortens the name to `width` if need be, but keeps its last number: "OMP t…12". */
char *sl_fit_name(const SlScene *scene, const char *name, SlTextStyle style, double width);

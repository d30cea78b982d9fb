/* A list of clusters that is a legend and a chart of their shares at once, with room for long names. */
#pragma once

#include "views/scene/scene.h"

typedef struct {
  char *label;
  char *remark;  /* A second column, or NULL. */
  char *tooltip; /* May be NULL. */
  SlColour colour;
  double share;
  SlPlace place;
  gboolean is_marked;
} SlKeyRow;

/* An array of SlKeyRow that owns their strings. */
GArray *sl_cluster_key_new(void);
/* What it needs for no label to be cut. */
double sl_cluster_key_width(const GArray *rows, const SlScene *scene);
double sl_cluster_key_height(const GArray *rows, const SlScene *scene);
/* Draws the rows that fit, and says how many do not. `remark_title` is NULL where no row has a remark. */
void sl_cluster_key_draw(const GArray *rows, const char *remark_title, SlScene *scene, SlRect area);

/* A flame graph: a tree as rows of boxes, each as wide as its time, the heaviest to the left. */
#pragma once

#include "views/scene/scene.h"
#include "views/view.h"

/* What a box shows. The flame graph frees the strings. */
typedef struct {
  char *name, *figure, *tooltip;
  SlColour colour;
  SlPlace place;
} SlFlameBox;

typedef struct {
  const SlPath *nodes;
  guint32 n_nodes;
  const SlTicks *weights; /* By node; each is at least the sum of its children's. */
  gboolean are_paths;     /* The nodes are the trace's call paths. */
  const char *measure;    /* The title of the axis, where the weights are not the threads' time. */
  /* For a tree that is not of the request's regions and ticks. */
  void (*describe)(gconstpointer data, const SlScene *scene, guint32 node, SlFlameBox *box);
  gconstpointer data;
  double seconds_per_weight;
} SlFlame;

/* The node `top` spans the width, with its callers above it; SL_ROOT_PATH shows all. */
void sl_flame_draw(const SlFlame *flame, guint32 top, const SlRequest *request, SlScene *scene, SlRect area);

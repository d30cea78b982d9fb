/* What the files of the widget share. */
#pragma once

#include "views/comparison/pair.h"
#include "views/widgets/pair/pair-view.h"
#include "views/widgets/timeline/scene-area.h"

struct _SlPairView {
  GtkBox parent;
  SlSelection *selection;
  SlSceneArea *area;
  SlViewTask *task; /* The newest, without its range. */
  SlRunPair *pair;  /* NULL while there is none for the task's runs. */
  SlJob *job, *aligning_job;
  SlPairRange range;
  SlPairRange kept; /* The range in the options, which follows once the user rests. */
  guint rest_timer;
  double pointer_x, pinched;
  SlPairRange dragged; /* The range as the drag began. */
  gboolean has_dragged;
};

/* A range that sticks out is moved in, and one that holds both runs shows all. Needs a pair. */
void sl_pair_view_show(SlPairView *self, SlPairRange range);
/* Aligns at that iteration, or at that call of `region`. */
void sl_pair_view_align(SlPairView *self, const char *region, guint32 number);

void sl_pair_view_add_input(SlPairView *self);

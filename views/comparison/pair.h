/* The timelines of two runs on one axis, whose 0 is a moment that corresponds in both. */
#pragma once

#include "analysis/comparison/alignment.h"
#include "views/comparison/runs.h"
#include "views/timeline/picture.h"

extern const SlView sl_timelines_view;

/* Seconds from the moments that are aligned. */
typedef struct {
  double from, to;
} SlPairRange;

/* What does not change with zooming, panning or size. Immutable and shared. */
typedef struct {
  GArray *runs;           /* SlRun. The models keep their traces. */
  const SlLoop *loops[2]; /* Both NULL where the first events are aligned. */
  guint32 number;         /* Of the iteration or call that is aligned. */
  gboolean is_of_region;
  SlTicks anchors[2];
  SlPairRange whole;   /* Holds both runs. */
  SlPairRange aligned; /* Holds that iteration of both. */
  SlTimelineModel *models[2];
} SlRunPair;

/* From the options of sl_timelines_view. For workers. */
SlRunPair *sl_run_pair_new(const SlRequest *request, GError **error);
SlRunPair *sl_run_pair_ref(const SlRunPair *pair);
void sl_run_pair_unref(SlRunPair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlRunPair, sl_run_pair_unref)

/* What the options "left" and "right" ask for. An end that they leave open is infinite. */
gboolean sl_pair_range_from_options(SlPairRange *range, const SlOptions *options, GError **error);
void sl_pair_range_to_options(SlPairRange range, SlOptions *options);
/* `range` with the pair's own ends for infinite ones. */
SlPairRange sl_run_pair_close_range(const SlRunPair *pair, SlPairRange range);

typedef struct {
  SlPairRange range;
  SlPlace focus; /* In the first run. */
  gboolean is_draft;
} SlPairViewport;

/* Fills the scene but for its title, which `area` leaves room for. Returns the second run's picture, which is
 * rough if either is. Hits in that run have no place, since places are the first run's. */
const SlTimelinePicture *sl_run_pair_draw(const SlRunPair *pair, const SlPairViewport *viewport,
                                          SlScene *scene, SlRect area, SlJob *job);

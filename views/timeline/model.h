/* What a timeline needs that does not change with zooming, panning or size. Immutable and shared. */
#pragma once

#include "analysis/timeline/call-columns.h"
#include "analysis/timeline/counter-columns.h"
#include "analysis/timeline/outliers.h"
#include "analysis/waits/waits.h"
#include "views/timeline/layer.h"
#include "views/timeline/message-filter.h"
#include "views/timeline/options.h"
#include "views/timeline/rows.h"

typedef enum {
  SL_MODEL_AT_ONCE, /* Starts no analysis, and does without what is not ready. */
  SL_MODEL_LENIENT, /* Turns what cannot be done into notes. */
  SL_MODEL_STRICT,
} SlModelEffort;

typedef struct {
  const SlTimelineLayer *layer;
  gpointer data;
} SlPreparedLayer;

struct SlTimelineModel {
  SlTrace *trace;
  SlFilter *filter;
  SlOptions *options;
  SlModelEffort effort;
  SlRows *rows;
  char *longest_process, *longest_track; /* Labels, by their length. The latter is NULL if none is needed. */

  SlColouring colouring;
  GHashTable *muted, *only; /* Keys of the legend. */
  SlContender *contenders;  /* A path that yields is greyed out. */
  const GArray *regions;    /* guint32, the one with the most time first. */

  /* Any of these may be NULL. */
  const SlWaits *waits;
  const SlMatching *matching;
  SlMessageFilter *message_filter;
  const GArray *run_outliers; /* SlOutlier */
  const SlThreadMetric *metric;
  const SlCounterIndex **counter_indices; /* For each counter. */
  const SlPreparedLayer *colouring_layer;

  SlMessage picked_message; /* Zeroed where there is none. */
  gboolean greys_out;       /* Some calls or patterns are picked out among the others. */

  GArray *counters; /* guint32: those with tracks, or the one that colours the rows. */
  GArray *layers;   /* SlPreparedLayer */
  GPtrArray *notes; /* Sentences. */
};

/* For workers. The filter's range is not used. A preview is always modelled SL_MODEL_AT_ONCE. */
SlTimelineModel *sl_timeline_model_new(const SlRequest *request, SlModelEffort effort, GError **error);
SlTimelineModel *sl_timeline_model_ref(const SlTimelineModel *model);
void sl_timeline_model_unref(SlTimelineModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlTimelineModel, sl_timeline_model_unref)

gboolean sl_timeline_model_is_muted(const SlTimelineModel *model, const char *key);

static inline gboolean sl_timeline_model_shows_calls(const SlTimelineModel *model) {
  return model->colouring == SL_COLOUR_BY_REGION || model->colouring == SL_COLOUR_BY_ACTIVITY;
}

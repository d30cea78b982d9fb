/* The ranking, as its table and its two figures read it. */
#pragma once

#include "analysis/variables/ranking.h"
#include "views/variables/common.h"

typedef struct {
  SlScope scope;
  SlMeasure measure;
  SlRanking *ranking;
  GArray *order; /* See sl_ranking_order(). */
} SlRanked;

static inline const SlWeights *sl_ranked_weights(const SlRanked *ranked, guint32 id) {
  return &ranked->ranking->ranks[id].weights;
}

/* A note on time samples whose blame may be too wide; NULL without any. */
char *sl_ranked_doubt(const SlRanked *ranked);

/* `picked` is a variable, or SL_NONE. */
void sl_draw_ranking_bars(const SlRanked *ranked, guint32 picked, SlScene *scene);
void sl_draw_ranking_treemap(const SlRanked *ranked, guint32 picked, SlScene *scene);

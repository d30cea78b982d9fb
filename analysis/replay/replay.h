/* Runs the trace again under a scenario: computations take their new lengths, and each call that depends on
 * another thread ends as soon after that allows as it did when recorded. */
#pragma once

#include "analysis/replay/scenario.h"
#include "analysis/sync/graph.h"
#include "store/trace/filter.h"

/* FALSE where so much time in calls is unexplained that a replay would let threads run free of each other.
 * An ideal network needs nearly all explained, or it takes waiting for transfer. After sl_graph_get(). */
gboolean sl_replay_is_credible(const SlTrace *trace, gboolean has_ideal_network);

/* What a scenario makes of a trace. Immutable, so that several replays can share it. */
typedef struct {
  const SlTrace *trace;
  const SlGraph *graph;
  SlEdgeFlags ignored;
  SlWorkClock *clock;
  guint8 *is_bystander;       /* For each thread. */
  const SlScenario *dropping; /* NULL unless it drops messages. */
  SlGraph *own_graph;         /* The same as `graph`, where the scenario changes edges. */
} SlReplayModel;

/* NULL if the job is cancelled. The trace must outlive it. */
SlReplayModel *sl_replay_model_new(const SlTrace *trace, const SlScenario *scenario, SlJob *job,
                                   GError **error);
void sl_replay_model_free(SlReplayModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlReplayModel, sl_replay_model_free)

typedef struct SlReplay SlReplay;

SlReplay *sl_replay_new(const SlReplayModel *model);
void sl_replay_free(SlReplay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlReplay, sl_replay_free)

/* From now on, computations change only within `filter`, which must outlive the replay. */
void sl_replay_confine(SlReplay *replay, const SlFilter *filter);
/* Replays what lies within `range`, with all threads starting as recorded. FALSE if the job is cancelled. */
gboolean sl_replay_run(SlReplay *replay, SlRange range, SlJob *job, GError **error);
/* How long the range now takes, until the last of the threads that pass `filter` (which may be NULL) is
 * through. */
SlTicks sl_replay_duration(const SlReplay *replay, const SlFilter *filter);
/* Counts the dependencies that had to be ignored. */
void sl_replay_add_problems(const SlReplay *replay, SlProblems *problems);
/* The predicted run as a trace, after a run over the whole span. The scenario must still exist. */
SlTrace *sl_replay_trace(const SlReplay *replay, SlJob *job, GError **error);

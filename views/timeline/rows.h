/* The rows of a timeline, in their order: what is pinned, then node by node and process by process. */
#pragma once

#include "analysis/matching/slices.h"
#include "analysis/timeline/thread-metrics.h"
#include "store/trace/names.h"
#include "views/timeline/row-set.h"
#include "views/view.h"

typedef struct {
  const SlThread *thread;
  guint32 lane;
} SlTrack;

typedef struct {
  guint32 counter;
  guint32 series; /* The one of the row's process that carries it. */
} SlCounterTrack;

typedef enum {
  SL_ROW_LANE,
  SL_ROW_PROCESS, /* A collapsed one, or one without threads. */
  SL_ROW_NODE,    /* A collapsed one. */
  SL_ROW_STREAMS, /* A process's crowd of streams that are hardly used. */
} SlRowKind;

typedef struct {
  SlRowKind kind;
  const SlProcess *process;       /* Of a node, the first. */
  guint32 first_track, end_track; /* What it shows. Those of the next row follow. */
  guint32 first_series, n_series; /* Its counter tracks. */
  guint32 flame_depth;            /* 0 unless it is unfolded. */
  gboolean is_pinned;
  double metric; /* What it is sorted by: the mean of its threads. */
} SlRow;

typedef struct {
  guint32 n_rows, n_pinned;
  SlRow *rows;
  SlTrack *tracks;
  SlCounterTrack *series;
  guint32 *row_of_thread; /* SL_NONE where it is hidden. */
  guint32 n_hidden;       /* Threads that the user has hidden. */
  guint32 n_left_out;     /* Further threads that are not among those chosen. */
  SlRowSet *highlighted;
  guint32 n_highlighted;
  gboolean has_nodes; /* Processes are grouped by node. */
} SlRows;

/* The options that list rows, NULL-terminated. */
extern const char *const sl_row_list_options[];

/* `metric` may be NULL. `tracked` holds the counters (guint32) to give tracks. */
SlRows *sl_rows_new(const SlRequest *request, const SlThreadMetric *metric, const GArray *tracked);
void sl_rows_free(SlRows *rows);

/* NULL unless the row is a lane. */
static inline const SlTrack *sl_row_track(const SlRows *rows, const SlRow *row) {
  return row->kind == SL_ROW_LANE ? &rows->tracks[row->first_track] : NULL;
}

/* TRUE if any of them is. */
gboolean sl_tracks_are_highlighted(const SlRows *rows, SlSlice tracks);

char *sl_track_label(const SlTrack *track);
/* What a row is called below its process; NULL for a row that stands for a whole process or node. */
char *sl_row_label(const SlRows *rows, const SlRow *row);
/* Takes `label`. `longest` may hold NULL. */
void sl_keep_longer(char **longest, char *label);

/* The runs of a request that compares them. */
#pragma once

#include "analysis/comparison/run.h"
#include "analysis/loops/loop.h"
#include "views/charts/frame.h"
#include "views/view.h"

/* An array of SlRun, the request's own trace first. The options filter each of them in the same way, so a
 * phase is that of the run's own loop. Fails with SL_ERROR_USAGE unless there are two, or with `allows_more`,
 * more. */
GArray *sl_request_runs(const SlRequest *request, gboolean allows_more, GError **error);

/* "A: name (4 processes, 1.57 s)" for the first. */
char *sl_run_label(const SlRun *run, guint index);
/* Which of two runs is the shorter, and by how much. */
char *sl_describe_outcome(const SlRun runs[2]);
/* That, and their labels. */
char *sl_describe_runs(const SlRun runs[2]);
/* A frame that tells that. */
SlRect sl_runs_draw_frame(const SlRun runs[2], SlScene *scene, const char *title, const SlLegend *legend);

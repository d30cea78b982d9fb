/* Labels and notes that the views of waits and of their causes share. */
#pragma once

#include "store/trace/names.h"
#include "table/table.h"
#include "views/scene/scene.h"

/* The innermost call after its caller, past any OpenMP constructs: "exchange › MPI_Waitall". Where several
 * paths would read alike, also the caller in which they differ. For workers. */
char *sl_path_label(const SlTrace *trace, guint32 path);
/* A duration with its unit. */
char *sl_ticks_label(const SlTrace *trace, double ticks);

/* The columns callpath, process and thread, and their cells. */
void sl_table_add_location_columns(SlTable *table);
void sl_table_put_location(SlTable *table, const SlTrace *trace, guint32 path, guint32 thread);
/* Says what an analysis has left out. */
void sl_table_note_problems(SlTable *table, const SlProblems *problems);
/* The same in a line of small print, taken off the bottom of `area`. */
void sl_frame_note_problems(SlScene *scene, SlRect *area, const SlProblems *problems);

/* Fails with SL_ERROR_NOT_MEASURABLE unless the trace has calls and a clock with a unit. */
gboolean sl_require_timed_calls(const SlTrace *trace, GError **error);

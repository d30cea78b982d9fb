/* What the user is looking at in one open trace. Every widget observes it, and none knows another.
 * For the main thread only; workers get a filter and copies.
 *
 * Signals:
 *   "changed" (guint aspects)   SlAspect bits; not emitted where nothing changed
 *   "revealed" ()               the focus should be brought into view: the timeline scrolls to its row */
#pragma once

#include "core/options.h"
#include "store/trace/filter.h"
#include "store/trace/place.h"
#include "views/widgets/selection/job-list.h"

typedef enum {
  SL_ASPECT_TRACE = 1 << 0,
  SL_ASPECT_VISIBLE = 1 << 1,
  SL_ASPECT_RANGE = 1 << 2,
  SL_ASPECT_THREADS = 1 << 3,
  SL_ASPECT_WINDOWS = 1 << 4,
  SL_ASPECT_FOCUS = 1 << 5,
  SL_ASPECT_VARIABLE = 1 << 6,
  SL_ASPECT_OPTIONS = 1 << 7,
  SL_ASPECT_MARKS = 1 << 8,
  SL_ASPECT_OTHER_RUNS = 1 << 9,
  SL_ASPECT_FILTER = SL_ASPECT_RANGE | SL_ASPECT_THREADS | SL_ASPECT_WINDOWS,
} SlAspect;

#define SL_TYPE_SELECTION (sl_selection_get_type())
G_DECLARE_FINAL_TYPE(SlSelection, sl_selection, SL, SELECTION, GObject)

SlSelection *sl_selection_new(void);
/* Where widgets start their jobs, so that the window shows progress and offers Cancel. */
SlJobList *sl_selection_jobs(SlSelection *self);

/* NULL until the first preview. It is replaced by later previews (`is_preview`), by the whole trace, and by
 * traces derived from that. Times are kept across this; threads are kept where their number is the same. */
const SlTrace *sl_selection_trace(SlSelection *self);
void sl_selection_set_trace(SlSelection *self, const SlTrace *trace);
/* Lets go of the traces, and announces no more changes. GTK leaks some widgets that are hidden while they
 * have the focus, and those must not keep gigabytes alive. */
void sl_selection_close(SlSelection *self);

/* SlTrace: the runs that this one is compared with. Never NULL, and replaced rather than changed. */
GPtrArray *sl_selection_other_runs(SlSelection *self);
void sl_selection_set_other_runs(SlSelection *self, GPtrArray *runs);

/* What the timeline shows: within the trace's span, and at least a tick long. It filters nothing. */
SlRange sl_selection_visible(SlSelection *self);
/* For the steps of a drag or of the wheel; leaves the history alone. A range that sticks out is moved in. */
void sl_selection_set_visible(SlSelection *self, SlRange range);
/* Adds the visible range to the history: call it as a gesture begins. */
void sl_selection_remember_visible(SlSelection *self);
/* Remembers, then sets. */
void sl_selection_zoom_to(SlSelection *self, SlRange range);
/* `step` is -1 for back and 1 for forward. */
gboolean sl_selection_can_travel(SlSelection *self, int step);
void sl_selection_travel(SlSelection *self, int step);

/* The selected range, which the analyses follow. FALSE, giving the trace's span, where there is none. */
gboolean sl_selection_range(SlSelection *self, SlRange *range);
/* NULL or an empty range selects none. */
void sl_selection_set_range(SlSelection *self, const SlRange *range);

/* Rising indices (guint32) of the threads that the analyses are limited to; NULL for all. */
const GArray *sl_selection_threads(SlSelection *self);
/* A count of 0 stands for all. */
void sl_selection_set_threads(SlSelection *self, const guint32 *threads, guint count);

/* Limits the analyses to the stretches that pass `windows`, such as the iterations of a cluster. `title`
 * names them to the user. NULL lifts the limit, as does a new trace. */
void sl_selection_set_windows(SlSelection *self, const SlFilter *windows, const char *title);
/* NULL where there is no such limit. */
const char *sl_selection_windows_title(SlSelection *self);

/* A new filter from the limits named in `aspects`: SL_ASPECT_FILTER for all of them. Needs a trace. */
SlFilter *sl_selection_make_filter(SlSelection *self, SlAspect aspects);

/* What the user has picked. Its `variable` is the selected one, and lives until that changes. */
SlPlace sl_selection_focus(SlSelection *self);
/* A place that names a variable selects it; any other leaves the variable as it is. */
void sl_selection_set_focus(SlSelection *self, const SlPlace *place);
/* Focuses the place, zooms to its range if it has one, and emits "revealed". */
void sl_selection_reveal(SlSelection *self, const SlPlace *place);
/* NULL selects none. */
void sl_selection_set_variable(SlSelection *self, const char *variable);

/* The options of the view of that name, never NULL. They are saved in the project, and exports use them. */
const SlOptions *sl_selection_options(SlSelection *self, const char *view);
/* A NULL value unsets the option. */
void sl_selection_set_option(SlSelection *self, const char *view, const char *name, const char *value);
void sl_selection_set_options(SlSelection *self, const char *view, const SlOptions *options);
/* The names for which options are kept. */
GStrv sl_selection_option_scopes(SlSelection *self);

/* The colours that the user gave to regions, for SlSceneSettings. May be NULL. */
const char *sl_selection_region_colours(SlSelection *self);

/* A bookmark or a note. */
typedef struct {
  SlRange range;
  char *title, *note; /* Never NULL. */
} SlMark;

/* SlMark, by start time. */
const GArray *sl_selection_marks(SlSelection *self);
/* Copies the mark. */
void sl_selection_add_mark(SlSelection *self, const SlMark *mark);
void sl_selection_remove_mark(SlSelection *self, guint index);

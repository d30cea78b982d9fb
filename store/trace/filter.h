/* The part of a trace that a result is about. Filled by its maker, then immutable and shared. */
#pragma once

#include "store/trace/trace.h"

typedef struct SlFilter SlFilter;

/* Lets everything in the trace's span through, its last tick included. */
SlFilter *sl_filter_new(const SlTrace *trace);
SlFilter *sl_filter_copy(const SlFilter *filter);
SlFilter *sl_filter_ref(const SlFilter *filter);
void sl_filter_unref(SlFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlFilter, sl_filter_unref)

/* Each of these only narrows the filter. A range that reaches the end of the trace includes its last tick. */
void sl_filter_limit_range(SlFilter *filter, SlRange range);
void sl_filter_exclude_thread(SlFilter *filter, const SlThread *thread);
/* Keeps only these stretches of one process, such as the iterations of a cluster. Sorted and disjoint. */
void sl_filter_limit_windows(SlFilter *filter, const SlProcess *process, const SlRange *windows, guint count);

/* Within the trace's span: what an axis shows, and what a share is taken of. */
SlRange sl_filter_range(const SlFilter *filter);
gboolean sl_filter_has_thread(const SlFilter *filter, const SlThread *thread);
/* TRUE if it has any of its threads, or the process has none. */
gboolean sl_filter_has_process(const SlFilter *filter, const SlProcess *process);
/* The sorted, disjoint stretches that pass for the thread: most often one, and none if it is excluded or a
 * row of labels. So labels count in no total. */
const SlRange *sl_filter_windows(const SlFilter *filter, const SlThread *thread, guint *count);
/* The same for drawing, where labels pass too. */
const SlRange *sl_filter_shown_windows(const SlFilter *filter, const SlThread *thread, guint *count);
gboolean sl_filter_has_moment(const SlFilter *filter, const SlThread *thread, SlTicks time);
/* TRUE if nothing is filtered out. */
gboolean sl_filter_is_whole(const SlFilter *filter);

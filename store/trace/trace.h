/* A trace: immutable and reference-counted, so that workers and views read it without locks. */
#pragma once

#include "core/job.h"
#include "store/trace/definitions.h"
#include "store/trace/lane.h"
#include "store/trace/problems.h"
#include "store/trace/records.h"

#include <stdatomic.h>

typedef struct SlProcess SlProcess;
typedef struct SlProcessStore SlProcessStore;

typedef enum {
  SL_THREAD_CPU,
  SL_THREAD_GPU_STREAM,
  SL_THREAD_LABELS, /* Drawn, but no work and no host. No time of it passes a filter. */
} SlThreadKind;

typedef struct {
  const SlProcess *process;
  guint32 index;  /* In the trace's `threads`. */
  guint32 number; /* Within the process, as the user sees it. */
  const char *name;
  SlThreadKind kind;
  guint32 device;  /* Streams of one GPU share it, within the process. SL_NONE for other rows. */
  SlRange span;    /* Its first and last record. */
  guint32 n_lanes; /* At least one. The others hold calls that overlap those of the first. */
  const SlLane *lanes;
} SlThread;

struct SlProcess {
  guint32 index;  /* In the trace's `processes`. */
  guint32 number; /* As the user sees it: the world rank, where there are ranks. */
  const char *name;
  guint32 node; /* In the definitions' `nodes`, or SL_NONE. */
  guint32 n_threads;
  const SlThread *threads; /* A slice of the trace's. */
  SlRecordCounts counts;
  const SlRecords *stored_records; /* Both are for sl_process_records(). */
  const atomic_bool *is_unpacked;
  guint32 n_local_paths;
  const guint32 *states; /* See SlLane. */
  SlProcessStore *store;
};

typedef struct {
  const char *name; /* Of its file or folder, for titles. */
  SlDefinitions *definitions;
  SlTicks origin; /* The first event of the run: second 0. */
  SlRange span;   /* First to last event, or the part that was loaded. */
  guint64 n_events;
  guint64 n_locations;
  gboolean is_preview;      /* Import is still running, and more processes will follow. */
  gboolean lacks_processes; /* Some were left out on request. */
  guint32 n_processes, n_threads, n_paths;
  const SlProcess *processes; /* By rising number. */
  const SlThread *threads;    /* Process by process. */
  const SlPath *paths;
  const SlProblems *problems; /* Those of the import. Analyses report their own. */
} SlTrace;

SlTrace *sl_trace_ref(const SlTrace *trace);
void sl_trace_unref(SlTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlTrace, sl_trace_unref)

/* A trace that shares the columns of `trace`, in which the time of each region marked in `is_hidden`
 * (indexed by region) goes to its caller. Path ids differ between the two; all other ids are the same. */
SlTrace *sl_trace_hide_regions(const SlTrace *trace, const gboolean *is_hidden);

/* A part of a run. Times are seconds since the first event. */
typedef struct {
  gboolean has_from, has_to;
  double from, to;
  GArray *processes; /* SlNumberRange, as sl_number_ranges_parse() gives them; NULL for all. */
} SlPart;

gboolean sl_part_is_whole(const SlPart *part);
/* A trace of only these processes, whose span is only this range. Its records still cover the whole run, so
 * that messages match as they do there. Fails if nothing lies in the part. */
SlTrace *sl_trace_select_part(const SlTrace *trace, const SlPart *part, GError **error);

/* NULL if the process is absent. */
const SlProcess *sl_trace_find_process(const SlTrace *trace, guint32 number);
guint32 sl_trace_count_threads(const SlTrace *trace, SlThreadKind kind);
/* NULL for SL_NONE. */
const char *sl_trace_node_name(const SlTrace *trace, guint32 node);

/* NULL for the root path. */
const SlRegion *sl_trace_path_region(const SlTrace *trace, guint32 path);
SlActivity sl_trace_path_activity(const SlTrace *trace, guint32 path);
/* Region names from the outermost call down, joined by ";". */
char *sl_trace_path_name(const SlTrace *trace, guint32 path);

/* NaN where the trace's clock has no unit. */
double sl_trace_seconds(const SlTrace *trace, SlTicks duration);
/* Seconds since the first event, and back. */
double sl_trace_moment(const SlTrace *trace, SlTicks time);
SlTicks sl_trace_time_at(const SlTrace *trace, double seconds);

const SlRecords *sl_process_store_records(SlProcessStore *store);

/* Valid as long as the trace. The first call unpacks them, which reading `counts` does not. */
static inline const SlRecords *sl_process_records(const SlProcess *process) {
  return G_LIKELY(atomic_load_explicit(process->is_unpacked, memory_order_acquire))
             ? process->stored_records
             : sl_process_store_records(process->store);
}

static inline guint32 sl_process_path(const SlProcess *process, guint32 local_path) {
  return process->states[(gsize)local_path << 1] >> 1;
}

static inline const SlThread *sl_process_thread(const SlProcess *process, guint32 number) {
  return &process->threads[number];
}

/* The region as it was recorded, also where it is hidden: rules go by this. NULL for the root path. */
const SlRegion *sl_process_recorded_region(const SlTrace *trace, const SlProcess *process,
                                           guint32 local_path);

/* An analysis of a whole trace whose result is worth keeping. Defined as a static constant. */
typedef struct {
  /* Returns NULL with `error` set on failure. The result must not hold a reference to the trace. */
  gpointer (*compute)(const SlTrace *trace, const char *variant, SlJob *job, GError **error);
  GDestroyNotify free;
} SlAnalysis;

/* Computes once for each `variant` (which may be NULL); the result lives as long as the trace. Blocks while
 * another thread computes the same, so it is for workers only. A failure is not kept. */
gconstpointer sl_trace_analyse(const SlTrace *trace, const SlAnalysis *analysis, const char *variant,
                               SlJob *job, GError **error);
/* The result if it is ready, otherwise NULL. Never blocks. */
gconstpointer sl_trace_peek(const SlTrace *trace, const SlAnalysis *analysis, const char *variant);

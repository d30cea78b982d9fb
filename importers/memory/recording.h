/* What the memory files of one run hold, before it becomes a trace or joins one. */
#pragma once

#include "core/options.h"
#include "importers/text/csv-reader.h"

enum { SL_NANOSECONDS = 1000000000 };

/* How a file tells processes apart. */
typedef struct {
  gboolean is_rank; /* The id is the process's number. Other ids are only an order. */
  guint32 id;
  guint32 host; /* From 1, where ids count for each host; otherwise 0. */
} SlProcessId;

typedef struct {
  guint32 id;
  SlRange span; /* Its first and last access. */
} SlRecordedThread;

typedef struct {
  SlProcessId id;
  GArray *threads; /* SlRecordedThread; the accesses index it. */
  GArray *accesses, *objects, *heap_sites, *partition_accesses;
  SlRange span;         /* Of all but its accesses; from > to where nothing has a time. */
  guint64 load_address; /* Of the program. */
  gboolean is_load_known;
  GHashTable *thread_indices;
  guint sample_file; /* The latest that gave it samples, counted from 1. */
} SlRecordedProcess;

typedef struct {
  SlImport *import;           /* For progress and problems. */
  SlDefinitions *definitions; /* For strings. */
  const SlOptions *options;
  GPtrArray *processes;   /* SlRecordedProcess */
  GArray *common_objects; /* SlObject, of every process. */
  GArray *symbols;        /* SlObject, at the addresses in the program's file. */
  GArray *feeds;
  char *movable_program;           /* The name of the program's file, if it is position-independent. */
  char *timed_file, *untimed_file; /* One whose time stamps have a unit, and one whose have none. */
  gboolean threads_are_cpus, lacks_threads;
  guint64 n_events;
  guint n_sample_files;
  guint n_unranked;          /* Once settled: the processes whose rank was taken from their order. */
  SlRange span, sample_span; /* Once settled: of all times, and of those of accesses. As a process's. */
  GHashTable *process_index, *host_numbers;
  GPtrArray *hosts; /* Their names. */
} SlRecording;

SlRecording *sl_recording_new(SlImport *import, SlDefinitions *definitions, const SlOptions *options);
void sl_recording_free(SlRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlRecording, sl_recording_free)

/* Reads the NULL-terminated `paths`, whichever layout each has. */
gboolean sl_recording_read(SlRecording *recording, const char *const *paths, GError **error);

/* Each of these three adds what is new. */
guint32 sl_recording_host(SlRecording *recording, const char *name);
SlRecordedProcess *sl_recording_process(SlRecording *recording, SlProcessId id);
guint32 sl_recorded_thread(SlRecordedProcess *process, guint32 id);

static inline void sl_span_include(SlRange *span, SlTicks time) {
  if (time != SL_NO_TIME)
    *span = (SlRange){MIN(span->from, time), MAX(span->to, time)};
}

static inline void sl_span_widen(SlRange *span, SlRange more) {
  *span = sl_span_union(*span, more);
}

/* Gives every process a rank, sorts them by it and their threads by id, and hands each the common objects
 * and the symbols. With a `trace`, its processes are those that exist and that ids are an order of. */
gboolean sl_recording_settle(SlRecording *recording, const SlTrace *trace, GError **error);

/* The readers. A table's has the header behind it. */
gboolean sl_read_samples(SlRecording *recording, SlCsv *csv, GError **error);
gboolean sl_read_objects(SlRecording *recording, SlCsv *csv, GError **error);
gboolean sl_read_partition_accesses(SlRecording *recording, SlCsv *csv, GError **error);
gboolean sl_read_feeds(SlRecording *recording, SlCsv *csv, GError **error);
gboolean sl_read_dhat(SlRecording *recording, const char *path, GError **error);
gboolean sl_read_symbols(SlRecording *recording, const char *path, GError **error);

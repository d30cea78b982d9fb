/* What perf's files of one run hold, before it becomes a trace or joins one. Times are nanoseconds. */
#pragma once

#include "core/options.h"
#include "importers/perf/syntax.h"
#include "importers/text/lines.h"

/* How well an event's samples stand for running time. Only the best in a recording give it. */
typedef enum { SL_PERF_NO_TIMER, SL_PERF_INSTRUCTIONS, SL_PERF_CYCLES, SL_PERF_CLOCK } SlPerfTimer;

typedef struct {
  char *name;
  gsize name_length;
  SlPerfTimer timer;
  gboolean is_tracepoint, is_fault, has_periods;
  gboolean gives_time; /* Once settled. */
} SlPerfEvent;

typedef struct {
  SlTicks time;
  guint64 period;
  guint32 frame, event;
  guint32 duration; /* Once settled: the running time that it stands for, from `time` on. */
} SlPerfSample;

typedef struct {
  char *name, *host; /* The host is NULL without perf's header. */
  char *clock;       /* As perf record -k named it; NULL where unknown. */
  SlTicks epoch;     /* The time of day at its clock's zero, or SL_NO_TIME. */
  guint32 rank;      /* Once settled: from its name, or SL_NONE. */
  SlRange span;
  GPtrArray *threads;        /* SlPerfThread */
  GHashTable *by_tid, *pids; /* From a tid: an index of `threads`, and the pid that a record gave. */
} SlPerfFile;

typedef struct {
  const SlPerfFile *file;
  guint32 pid, tid; /* SL_NONE where unknown. */
  GString *command; /* Its latest name. */
  GArray *samples;  /* SlPerfSample; once settled, in time order. */
  GArray *accesses; /* SlAccess, without their thread. */
} SlPerfThread;

typedef struct {
  SlImport *import;           /* For progress and problems. */
  SlDefinitions *definitions; /* For regions and strings. */
  SlCodeTree *tree;
  SlPerfStacks *stacks;
  GArray *events;   /* SlPerfEvent */
  GPtrArray *files; /* SlPerfFile */
  guint64 n_samples;
  gboolean keeps_launchers;
} SlPerfRecording;

SlPerfRecording *sl_perf_recording_new(SlImport *import, SlDefinitions *definitions);
void sl_perf_recording_free(SlPerfRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlPerfRecording, sl_perf_recording_free)

/* Each of these three adds what is new. */
SlPerfFile *sl_perf_add_file(SlPerfRecording *recording, const char *name);
guint32 sl_perf_event(SlPerfRecording *recording, SlPerfText name);
SlPerfThread *sl_perf_thread(SlPerfFile *file, const SlPerfStart *start);

static inline const SlPerfEvent *sl_perf_event_at(const SlPerfRecording *recording, guint32 index) {
  return &g_array_index(recording->events, SlPerfEvent, index);
}

/* Sorts the samples, and gives each its duration. */
void sl_perf_settle(SlPerfRecording *recording);
/* Adds `ticks` to all times of the file. */
void sl_perf_shift(SlPerfFile *file, SlTicks ticks);

/* String ids for the recording's regions and events. */
typedef struct {
  guint32 *functions, *events;
} SlPerfNames;

SlPerfNames sl_perf_add_names(const SlPerfRecording *recording, SlDefinitions *definitions);
void sl_perf_names_clear(SlPerfNames *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlPerfNames, sl_perf_names_clear)
/* Without its thread. A time sample weighs its nanoseconds, and the file is a string of the recording. */
SlEventSample sl_perf_event_sample(const SlPerfRecording *recording, const SlPerfSample *sample,
                                   const SlPerfNames *names);

/* TRUE for what `perf script` prints, also where it lacks what a trace needs. `head` ends in a NUL. */
gboolean sl_perf_is_script(const char *head);
gboolean sl_perf_read_script(SlPerfRecording *recording, SlLines *lines, GError **error);
/* Runs the user's perf. */
gboolean sl_perf_read_data(SlPerfRecording *recording, const char *path, gboolean with_lines, GError **error);

/* TRUE for the first bytes of perf.data or of a script. */
gboolean sl_perf_is_file(const char *head);
/* Adds `path` or, for a folder, perf's files in it. */
void sl_perf_list_files(const char *path, GPtrArray *files);
/* Reads and settles the NULL-terminated `paths`, whichever form each has. */
gboolean sl_perf_read(SlPerfRecording *recording, const char *const *paths, const SlOptions *options,
                      GError **error);

typedef struct {
  const SlPerfFile *file;
  guint32 pid;    /* That of its first thread where perf printed none. */
  guint32 number; /* A rank where `is_rank`; otherwise only an order. */
  gboolean is_rank;
  guint64 n_samples;
  GPtrArray *threads; /* SlPerfThread, by rising tid, but the main thread first. */
} SlPerfProcess;

/* An array of SlPerfProcess, by rising number. With `is_one_process`, that is known of each file. */
GArray *sl_perf_processes(SlPerfRecording *recording, gboolean is_one_process);

/* Makes a trace of the recording alone. */
gboolean sl_perf_build(SlPerfRecording *recording, GError **error);
/* The `attach` of an SlImporter. */
SlTrace *sl_perf_attach(const SlTrace *trace, const char *const *paths, const SlOptions *options, SlJob *job,
                        GError **error);

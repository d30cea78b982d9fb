/* One file, read apart from the others. Its events are kept until its end, since its rank and its names may
 * come last. Texts are ids of its `texts`. */
#pragma once

#include "importers/chrome/texts.h"
#include "importers/chrome/words.h"
#include "importers/text/json.h"
#include "store/trace/arguments.h"
#include "store/unordered/unordered.h"

typedef enum {
  SL_PLACE_THREAD,
  SL_PLACE_STREAM,
  SL_PLACE_STREAM_LABELS,
  SL_PLACE_PROFILER, /* Its span and its overhead. */
} SlChromePlaceKind;

/* A row as the file names it. */
typedef struct {
  guint32 pid, tid; /* As the event has them: names and flows go by these. */
  guint32 process, thread, device;
  guint32 kind; /* SlChromePlaceKind */
  gboolean has_calls;
  SlLocation *location; /* NULL until it is needed. */
} SlChromePlace;

typedef struct {
  SlRange extent;
  union {
    guint64 correlation; /* 0 where there is none. For a flow, its id. */
    double value;
    guint32 series; /* Of an asynchronous event: its category and id. */
  };
  guint32 place, name;
  union {
    guint32 first_list; /* In the file's `arguments`. */
    guint32 gpu;        /* Of a counter: the text of its number, or EMPTY. */
  };
  guint8 n_lists;
  char phase;      /* X, B, E, i, C, s for a point of a flow, and b or e for an asynchronous event. */
  guint8 category; /* An SlChromeWord; EMPTY for any other. */
} SlChromeEvent;

/* A process group of PyTorch. */
typedef struct {
  guint32 name, ranks; /* The ranks as in "[0, 1]". */
  guint32 size;
} SlChromeGroup;

typedef struct {
  const char *path;
  SlProblems *problems;
  SlTexts *texts;
  SlTexts *place_keys; /* The bytes that tell the places apart, by place. */
  GArray *places, *events, *groups;
  SlArgumentLog *arguments; /* Their keys mean nothing here. */
  GHashTable *names;        /* Of processes by "pid", and of threads by "pid\ntid". */
  guint32 rank, world_size; /* SL_NONE and 0 where the file gives none. */
  guint32 host;
  SlTicks base; /* To be added to all times. */
  guint64 n_seen, n_rounded;
  gboolean is_pytorch, has_correlations, has_exact_times, is_one_process;
} SlChromeFile;

/* NULL on failure. Safe to call for several files at once. */
SlChromeFile *sl_chrome_read_file(const char *path, SlImport *import, GError **error);
void sl_chrome_file_free(SlChromeFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlChromeFile, sl_chrome_file_free)

static inline const char *sl_chrome_text(const SlChromeFile *file, guint32 id) {
  return sl_texts_at(file->texts, id);
}

static inline SlChromePlace *sl_chrome_place(const SlChromeFile *file, const SlChromeEvent *event) {
  return &g_array_index(file->places, SlChromePlace, event->place);
}

/* NULL where the event has none of that name. */
const SlArgument *sl_chrome_argument(const SlChromeFile *file, const SlChromeEvent *event, SlChromeWord name);
/* -1 unless it is a whole number. */
gint64 sl_chrome_integer(const SlChromeFile *file, const SlChromeEvent *event, SlChromeWord name);
/* The name that the file gives to the place's process, or to its thread; otherwise "". */
const char *sl_chrome_given_name(const SlChromeFile *file, const SlChromePlace *place, gboolean of_thread);

/* The steps of reading, in their order. The first reads on to the end of an array. */
void sl_chrome_read_events(SlChromeFile *file, SlJson *json);
/* Gives the calls that flows connect the flow's id as their correlation, where they have none. */
void sl_chrome_follow_flows(SlChromeFile *file);
/* Gives kernels what only the host's record says of their collective, and lists their groups. */
void sl_chrome_describe_collectives(SlChromeFile *file);
/* Splits the Python functions that an annotation begins or ends in. The later parts have the phase 'r'. */
void sl_chrome_split_frames(SlChromeFile *file);
/* Makes each asynchronous span one event 'b' with a length, whose `series` is its lane. */
void sl_chrome_pair_asynchronous(SlChromeFile *file);

/* What the files of a run share. Files are added one at a time. */
typedef struct {
  SlUnordered *unordered;
  GHashTable *groups;  /* "name\nfirst rank" of the communicators that are defined. */
  GHashTable *windows; /* By "host\npid": a GArray of the processes without a rank that have those. */
} SlChromeRun;

void sl_chrome_define_groups(const SlChromeFile *file, SlChromeRun *run);
void sl_chrome_add_file(SlChromeFile *file, SlChromeRun *run);

/* Finds the rows of the run for the places of one file. */
typedef struct {
  SlChromeFile *file;
  SlChromeRun *run;
  SlRange span;          /* Of the calls on threads, as the file has them. */
  guint32 main_pid;      /* Of the first place that has calls, or else of the first. */
  GHashTable *processes; /* By pid. */
  GHashTable *streams;   /* SlChromePlace by the text of its id. */
} SlChromePlacer;

void sl_chrome_placer_init(SlChromePlacer *placer, SlChromeFile *file, SlChromeRun *run);
void sl_chrome_placer_clear(SlChromePlacer *placer);
SlDraft *sl_chrome_process_of(SlChromePlacer *placer, const SlChromePlace *place);
SlDraft *sl_chrome_main_process(SlChromePlacer *placer);
SlLocation *sl_chrome_location_of(SlChromePlacer *placer, SlChromePlace *place);
/* NULL if no work ran on a stream of that id. */
SlLocation *sl_chrome_stream_named(SlChromePlacer *placer, const char *id);

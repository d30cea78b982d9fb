/* What the parts of the buffer share. */
#pragma once

#include "store/trace/arguments.h"
#include "store/unordered/unordered.h"

/* Loops over items look for cancellation where their index has none of these bits. */
enum { SL_CANCELLATION_MASK = (1 << 16) - 1 };

typedef enum {
  SL_ITEM_CALL,
  SL_ITEM_RESUMED_CALL,
  SL_ITEM_CONTEXT_CALL,
  SL_ITEM_ENTER,
  SL_ITEM_LEAVE,
  SL_ITEM_NOTE,
  SL_ITEM_COUNTER,
  SL_ITEM_SAMPLE,
  SL_ITEM_EVENT,
  SL_ITEM_COPY,
} SlItemKind;

/* The order of what happens in one tick. */
typedef enum {
  SL_PHASE_CLOSING, /* Within the calls that end. */
  SL_PHASE_BETWEEN,
  SL_PHASE_CALL,
  SL_PHASE_RUNTIME_CALL, /* Of two calls with the same extent, the program's own is the outer one. */
  SL_PHASE_OPENING,      /* Within the calls that begin. */
} SlPhase;

typedef struct {
  SlTicks time;
  union {
    SlTicks end;            /* Of a call. */
    gboolean is_resumed;    /* Of an enter. */
    gboolean is_completion; /* Of a copy. */
    SlTicks period;
    double value;
  };
  guint32 id; /* Of a region, context or counter; or an index into the location's events. */
  guint16 lane;
  guint8 kind, phase;
} SlItem;

typedef struct {
  guint64 correlation;
  SlRange extent;
  guint32 region;
  guint32 serial; /* Of its location. */
} SlCorrelated;

typedef enum {
  SL_LOCATION_THREAD,
  SL_LOCATION_STREAM,
  SL_LOCATION_LABELS,
  SL_LOCATION_COUNTERS,
  SL_N_LOCATION_KINDS
} SlLocationKind;

struct SlLocation {
  SlDraft *process;
  SlLocationKind kind;
  const char *id, *name;
  const char *device;            /* NULL unless it runs on a GPU. */
  GArray *items;                 /* SlItem */
  GArray *events, *correlated;   /* SlEvent and SlCorrelated; NULL until needed. */
  SlLocation *labels, *labelled; /* A stream and its row of labels know each other. */
  guint32 serial;                /* Stands for its number until that is known. */
  SlTicks first_fork;
  gboolean has_calls, has_marks; /* Marks are enters and leaves. */

  /* Filled when the run is finished. */
  guint32 number; /* SL_NONE if it has no records. */
  guint32 device_number, name_id;
  guint n_lanes;
  guint64 n_overlapping, n_unmatched, n_unfinished, n_unstamped, n_overruns;
};

struct SlDraft {
  SlUnordered *run;
  const char *key, *name;
  guint32 number, node;
  GHashTable *locations_by_id[SL_N_LOCATION_KINDS];
  GPtrArray *by_serial; /* Owns the locations. */
  GPtrArray *locations; /* In the end, those that have records. */
  GArray *syncs;        /* SlDeviceSync; NULL until needed, like the next. */
  SlArgumentLog *arguments;
  GArray *launches, *device_waits; /* Filled when the run is finished. */
};

struct SlUnordered {
  SlImport *import;
  SlDefinitions *definitions;
  GStringChunk *text;
  char *source;
  GString *stream_key; /* Scratch space. */
  GError *error;
  GHashTable *regions[SL_N_ACTIVITIES], *counters, *nodes, *by_key, *by_rank;
  GArray *contexts;     /* SlContext */
  GPtrArray *processes; /* SlDraft */
  guint n_locations;
  gboolean is_as_given;
  SlLocation *overflow; /* Takes the records past SL_MOST_LOCATIONS. */
  gboolean has_copies, has_only_labels;
  guint32 correlation_name;
  guint32 device_window; /* Defined last, since importers count on the ids of their own communicators. */
};

static inline gboolean sl_item_is_call(const SlItem *item) {
  return item->kind <= SL_ITEM_CONTEXT_CALL;
}

/* A copy that lives as long as the run, made valid and checked against the limit. */
const char *sl_unordered_keep_name(SlUnordered *run, const char *name);
void sl_unordered_exceed(SlUnordered *run, const char *format, int limit) G_GNUC_PRINTF(2, 0);
const SlRegion *sl_unordered_region_of(const SlUnordered *run, const SlItem *call);
/* Gives the item its phase. */
void sl_unordered_make_call(const SlUnordered *run, SlItem *item, SlItemKind kind, SlTicks end);

SlLocation *sl_location_new(SlDraft *process, SlLocationKind kind, const char *id);
void sl_location_free(gpointer location);
char *sl_location_title(const SlLocation *location);

SlArgumentLog *sl_draft_arguments(SlDraft *process);

static inline guint32 sl_draft_number_of(const SlDraft *process, guint32 serial) {
  return ((const SlLocation *)process->by_serial->pdata[serial])->number;
}

/* Stable sorts. */
void sl_items_sort_by_time(GArray *items, SlJob *job);
void sl_items_sort_for_nesting(GArray *items, SlJob *job);

/* Leaves `has_marks` set only where the items can be replayed as they are. */
void sl_location_pair_marks(SlLocation *location, SlJob *job);
/* For items sorted for nesting. Stops at SL_MOST_LANES + 1. */
void sl_location_assign_lanes(SlLocation *location, SlJob *job);
void sl_location_replay(const SlLocation *location, SlBuilder *builder, SlJob *job);

/* For numbered locations whose items are not yet sorted. */
void sl_draft_join_launches(SlDraft *process);
/* `calls` are the SlCorrelated of the threads, sorted by correlation. Where one repeats, as in two recordings
 * of a process, the call nearest to `time` is meant. */
const SlCorrelated *sl_find_correlated(const GArray *calls, guint64 correlation, SlTicks time);
void sl_draft_repair_stamps(SlDraft *process, const GArray *calls);
/* For items in time order. */
void sl_unordered_merge_numbered(SlUnordered *run, const GPtrArray *locations);

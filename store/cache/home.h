/* Where a trace keeps the results of its analyses, and who shares the work on them. A trace that is only in
 * memory has no home. */
#pragma once

#include "store/trace/scratch.h"
#include "store/trace/trace.h"

/* The ranks of a parallel program that index a trace together. Each must make the same calls in turn. */
typedef struct {
  guint rank;
  /* Waits for all. TRUE if all are fine. */
  gboolean (*agree)(gboolean is_fine);
  /* Sends each rank its parcel of guint32, and puts what that rank has sent in its place. */
  void (*exchange)(GArray **parcels);
} SlCrew;

/* FALSE unless all are fine. A rank that is fine itself then gets G_IO_ERROR_CANCELLED. */
gboolean sl_crew_agree(const SlCrew *crew, gboolean is_fine, GError **error);

typedef struct {
  char *key;    /* Names its files in the cache, and begins with the path of its store. May be NULL. */
  char *stamp;  /* They hold for this state of its sources and of the code. */
  guint64 room; /* In the cache, beside the trace itself. */

  /* Of a sharded index. */
  char *folder;
  char *shard_stamp; /* NULL where its results are of another version of the code. */
  guint n_shards;
  guint32 *shard_starts; /* For each shard and one more, the index of its first process. */
  const SlCrew *crew;    /* While it is made: a rank for each shard. */
} SlHome;

/* Frees its texts and lists. */
void sl_home_clear(SlHome *home);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlHome, sl_home_clear)

/* The cache remembers that this part of an index, or for NULL all of it, has passed its checks. */
void sl_home_vouch(const SlHome *home, const char *part);
gboolean sl_home_is_vouched(const SlHome *home, const char *part);

/* Its home, at first empty, to fill in before any analysis has run. */
SlHome *sl_trace_make_home(const SlTrace *trace);
/* Gives it a place in the cache, unless `key` is NULL. */
void sl_trace_settle(const SlTrace *trace, const char *key, const char *stamp, guint64 room);
/* NULL if it has none. */
const SlHome *sl_trace_home(const SlTrace *trace);
/* For a trace that always follows from `base` in the way that `derivation` says. */
void sl_trace_inherit_home(const SlTrace *derived, const SlTrace *base, const char *derivation);
/* For one with the very processes and call paths of `base`. Its name, span and derived counters may differ.
 */
void sl_trace_share_home(const SlTrace *derived, const SlTrace *base);

/* Its file lies with the others of the trace. */
SlScratch *sl_trace_new_scratch(const SlTrace *trace);

/* NULL unless several ranks are at work. */
const SlCrew *sl_trace_crew(const SlTrace *trace);
guint sl_home_shard_of(const SlHome *home, guint32 process);
/* Ends the names of files that the ranks need only while they work. */
#define SL_PASSING_SUFFIX ".passing"
/* The file of a shard's part with that name. */
char *sl_shard_path(const char *folder, guint shard, const char *name);

/* Indices of the processes that this rank works on. Without a crew, all. */
typedef struct {
  guint32 first, end;
} SlOwnProcesses;

SlOwnProcesses sl_own_processes(const SlTrace *trace);

static inline gboolean sl_owns(SlOwnProcesses own, const SlProcess *process) {
  return process->index >= own.first && process->index < own.end;
}

/* Calls `body` for each of those, in parallel. FALSE if the job is cancelled. */
typedef void (*SlProcessBody)(const SlProcess *process, gpointer data);
gboolean sl_for_own_processes(const SlTrace *trace, SlProcessBody body, gpointer data, SlJob *job,
                              GError **error);

/* Collects the records of a run in any order, then sorts and nests them and feeds the builder. Filled by one
 * thread. Past a limit it keeps the error, drops what follows, and fails in sl_unordered_finish(). */
#pragma once

#include "store/trace/import.h"
#include "store/unordered/location.h"

enum {
  SL_LONGEST_NAME = 1 << 20,   /* In bytes. */
  SL_MOST_LOCATIONS = 1 << 20, /* Threads, streams and counter sources. */
  SL_MOST_LANES = 1 << 10,     /* Of one thread. */
};

typedef struct SlUnordered SlUnordered;
typedef struct SlDraft SlDraft; /* A process. */

SlUnordered *sl_unordered_new(SlImport *import);
void sl_unordered_free(SlUnordered *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlUnordered, sl_unordered_free)

SlImport *sl_unordered_import(const SlUnordered *run);
/* Names the file that is being read, for messages. */
void sl_unordered_set_source(SlUnordered *run, const char *path);
/* For what Slackline itself wrote: no stamp is repaired, no name merged, and no correlation made an argument.
 */
void sl_unordered_take_as_given(SlUnordered *run);
gboolean sl_unordered_has_failed(const SlUnordered *run);

/* These find by name, and add what is new. Names need not be valid UTF-8. */
guint32 sl_unordered_region(SlUnordered *run, const char *name, SlActivity activity);
guint32 sl_unordered_counter(SlUnordered *run, const SlCounter *counter);
/* The same for a region of which more is known. Its name alone then finds it, as the program's own or MPI's.
 */
guint32 sl_unordered_described_region(SlUnordered *run, const SlRegion *region);
/* A string id, for the name or the text of an argument. */
guint32 sl_unordered_string(SlUnordered *run, const char *text);
/* Returns an id for sl_location_sample() and sl_location_open_context(). */
guint32 sl_unordered_add_context(SlUnordered *run, const SlContext *context);

/* Processes without a rank are numbered after those with one, in the natural order of their keys. */
SlDraft *sl_unordered_process(SlUnordered *run, const char *key);
SlDraft *sl_unordered_rank(SlUnordered *run, guint32 rank);
/* The first name and the first node hold. A node may follow its machine, as in "machine/node". */
void sl_draft_set_name(SlDraft *process, const char *name);
void sl_draft_set_node(SlDraft *process, const char *node);

/* Threads are numbered in the natural order of their ids, then streams, then rows of labels. Those that stay
 * without records are left out, as are processes without any. */
SlLocation *sl_draft_thread(SlDraft *process, const char *id);
SlLocation *sl_draft_stream(SlDraft *process, const char *device, const char *id);
/* A row that is drawn, but is no work and no host, such as the profiler's own. See also sl_location_labels().
 * In a run that has nothing else, such rows count as threads. */
SlLocation *sl_draft_labels(SlDraft *process, const char *name);
SlLocation *sl_draft_counter_source(SlDraft *process, const char *name);

/* What a call waits for, or makes a stream wait for. Calls are named by their sl_location_correlate(). */
typedef struct {
  guint64 correlation;
  gboolean has_event;
  guint64 event_record;       /* The correlation of the call that recorded the event. */
  SlLocation *waiting_stream; /* NULL where the calling thread waits. */
  SlLocation *awaited_stream; /* NULL for every stream. */
  SlTicks time;               /* Near that of the call. Needed only where correlations repeat. */
} SlDeviceSync;

void sl_draft_device_sync(SlDraft *process, const SlDeviceSync *sync);

/* Declares and reads the processes of the import. Call once. */
gboolean sl_unordered_finish(SlUnordered *run, GError **error);

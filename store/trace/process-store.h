/* One finished process as it lies in the spool: a blob for each page of changes, and one for all its tables.
 * Immutable, and shared by the traces that hold the process. Private to the store and the cache. */
#pragma once

#include "store/trace/spool.h"
#include "store/trace/trace.h"

typedef struct {
  SlRange span;
  guint32 number, kind, device;
  guint32 name; /* An offset in `names`. */
  guint32 first_lane, n_lanes;
} SlStoredThread;

typedef struct {
  guint64 n_changes;
  SlTicks end;
  guint64 first_page, first_summary, first_tally;
  guint32 first_renaming, n_renamings;
} SlStoredLane;

/* `names` begins with the process's own. `page_blobs` and `tally_ends` have an item for each page. `tallies`
 * and `packed_records` are bytes. */
#define SL_LAYOUT_TABLES(X)  \
  X(SlStoredThread, threads) \
  X(SlStoredLane, lanes)     \
  X(SlPath, paths)           \
  X(SlSummary, summaries)    \
  X(guint64, tallies)        \
  X(guint64, tally_ends)     \
  X(guint32, page_blobs)     \
  X(guint32, renamings)      \
  X(guint64, packed_records) \
  X(char, names)

enum {
  SL_LAST_RECORD_TABLE = SL_N_RECORD_TABLES - 1,
#define SL_NAME_TABLE(Type, name) SL_TABLE_##name,
  SL_LAYOUT_TABLES(SL_NAME_TABLE)
#undef SL_NAME_TABLE
      SL_N_TABLES
};

typedef struct {
  SlRange span;
  guint64 n_events, n_locations;
  guint32 number, node;
} SlProcessFacts;

struct SlProcessStore {
  SlSpool *spool;
  guint32 blob;
  SlProcessFacts facts;
  SlRecords records;     /* Until `is_unpacked`, a packed table has only its count. */
  guint64 packed_tables; /* A bit for each. */
  atomic_bool is_unpacked;
  GMutex unpacking;
#define SL_DECLARE_TABLE(Type, name) \
  const Type *name;                  \
  gsize n_##name;
  SL_LAYOUT_TABLES(SL_DECLARE_TABLE)
#undef SL_DECLARE_TABLE
  const SlBlockShape **pages;
  SlProcessStore *base; /* Of a derived store, which borrows all that is not in `added` from it. */
  GPtrArray *added;     /* GArray */
};

/* The tables of a process while they grow. */
typedef struct {
  SlSpool *spool;
  SlProcessFacts facts;
  GArray *tables[SL_N_TABLES];
  gboolean packs_records;
} SlProcessDraft;

#define SL_DRAFT_TABLE(draft, name) ((draft)->tables[SL_TABLE_##name])

void sl_process_draft_init(SlProcessDraft *draft, SlSpool *spool);
void sl_process_draft_clear(SlProcessDraft *draft);
SlProcessStore *sl_process_draft_seal(const SlProcessDraft *draft);

gsize sl_table_item_size(guint table);

/* Finds where each table starts. FALSE unless they, each padded to a multiple of 8, fill the bytes exactly.
 */
gboolean sl_locate_tables(gconstpointer bytes, gsize size, const guint64 *counts, const guint64 *item_sizes,
                          guint n_tables, gconstpointer *starts);

/* NULL if the blob is no process. */
SlProcessStore *sl_process_store_open(SlSpool *spool, guint32 blob);
SlLane sl_process_store_lane(const SlProcessStore *store, gsize index, const guint32 *states);
/* Points the packed tables of `records` at copies in `scratch`. FALSE if the bytes are no such tables. */
gboolean sl_process_store_unpack(const SlProcessStore *store, SlScratch *scratch, SlRecords *records);
/* A copy whose `records` may be pointed at arrays that are put into its `added`. */
SlProcessStore *sl_process_store_derive(SlProcessStore *base);
SlProcessStore *sl_process_store_ref(SlProcessStore *store);
void sl_process_store_unref(SlProcessStore *store);

/* What a trace is put together from. */
typedef struct {
  const char *name;
  SlDefinitions *definitions;
  SlProcessStore *const *stores; /* In any order. */
  guint n_stores;
  const SlProblems *problems;
  guint64 n_loose_events;    /* Those that no process counted. */
  SlTicks origin;            /* SL_NO_TIME for the first event of these processes. */
  const SlRange *limit;      /* What the span is cut to; may be NULL. */
  const gboolean *is_hidden; /* By region; may be NULL. */
  gboolean is_preview, lacks_processes;
} SlTraceParts;

/* Every analysis adds up ticks over threads. `stores` are those of the trace that is called `name`. */
gboolean sl_check_total_time(const GPtrArray *stores, const char *name, GError **error);
SlTrace *sl_trace_assemble(const SlTraceParts *parts);
/* The parts of `trace`, borrowed, from which to derive another. */
SlTraceParts sl_trace_parts(const SlTrace *trace);

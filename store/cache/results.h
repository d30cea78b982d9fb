/* The result of an analysis as tables of plain structs, a set for each process. They are written to a file in
 * the trace's home, where it has one, and are mapped from there at the next opening. In a crew, each rank
 * puts those of its own processes, and can then read all. */
#pragma once

#include "store/cache/home.h"

enum { SL_MOST_RESULT_TABLES = 8 };

typedef struct SlResults SlResults;

/* Defined as a static constant. */
typedef struct {
  const char *name;
  gsize item_sizes[SL_MOST_RESULT_TABLES]; /* Of each table. */
  gboolean is_passing; /* A step on the way: it is not kept, and its owner may change it in place. */
  gboolean
      is_of_events; /* It follows from them alone, whatever the trace's span. A sharded index holds it. */
} SlResultKind;

/* What an earlier run has kept. NULL unless all of it is there and has its hashes. */
SlResults *sl_results_find(const SlTrace *trace, const SlResultKind *kind, const char *variant, SlJob *job);
/* TRUE for those that came with a sharded index: like its records, their ids must be checked. */
gboolean sl_results_need_checks(const SlResults *results);
/* Notes what the checks have found, so that they are made once. Returns `are_sound`. */
gboolean sl_results_judge(const SlResults *results, gboolean are_sound);

SlResults *sl_results_begin(const SlTrace *trace, const SlResultKind *kind, const char *variant);
void sl_results_free(SlResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlResults, sl_results_free)

/* Takes the arrays, one for each table, in place of any that the process has. NULL is an empty one. Processes
 * may be put in parallel, and can be read at once. */
void sl_results_put(SlResults *results, guint32 process, GArray *const *tables);
/* Results that the cache has no room for are simply not kept. Only a crew can fail, as it needs the files. */
gboolean sl_results_finish(SlResults *results, GError **error);

/* Never NULL. `count` may be. */
gconstpointer sl_results_get(const SlResults *results, guint32 process, guint table, gsize *count);
GArray *sl_results_copy(const SlResults *results, guint32 process, guint table);

/* For a small result of the whole run: takes the tables, and keeps them as those of the first process. */
void sl_results_keep(const SlTrace *trace, const SlResultKind *kind, const char *variant,
                     GArray *const *tables);

/* An array of `count` items, in which every id is SL_NONE. */
GArray *sl_table_of_none(gsize count, gsize item_size);
/* An array of this one item. */
GArray *sl_table_of_one(gconstpointer item, gsize item_size);

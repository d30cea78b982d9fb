/* The work of a document: reading its runs and deriving the traces that are shown. */
#pragma once

#include "core/options.h"
#include "store/trace/trace.h"

typedef struct {
  GPtrArray *runs;     /* GStrv */
  GPtrArray *recorded; /* SlTrace for each run; NULL for one that is yet to be read. */
  GPtrArray *derived;  /* SlTrace for each run, in a result. */
  SlOptions *open_options, *derive_options;
  char *attach_failure; /* In a result: why it lacks the attached files that were asked for. */
} SlLoading;

/* Copies its arguments. Takes over the traces of `earlier`, which may be NULL, that need no new reading. */
SlLoading *sl_loading_new(const GPtrArray *runs, const SlOptions *open_options,
                          const SlOptions *derive_options, const SlLoading *earlier);
void sl_loading_free(SlLoading *loading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlLoading, sl_loading_free)

/* Runs in the main loop, and only while the job runs. */
typedef void (*SlPreviewShow)(const SlTrace *preview, gpointer data);

/* For workers. Returns a copy of `loading` with all its traces. Previews are of the first run. */
SlLoading *sl_loading_run(const SlLoading *loading, SlPreviewShow show, gpointer data, SlJob *job,
                          GError **error);

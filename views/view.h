/* A view is one way of looking at a trace: as a table, as a figure, or both. Its table is a command of
 * slackline-cli, its figure is what `export` writes, and the window shows the two with controls for its
 * options. Both are made in worker threads, from the request alone. */
#pragma once

#include "core/options.h"
#include "store/trace/filter.h"
#include "table/table.h"

typedef struct SlScene SlScene;

typedef struct {
  const SlTrace *trace;
  const SlFilter *filter;
  const SlOptions *options;    /* Already validated. May be NULL. */
  SlPlace focus;               /* What the user has picked, to be marked or explained. */
  const GPtrArray *other_runs; /* SlTrace, for a view that compares runs; otherwise NULL. */
  SlJob *job;
} SlRequest;

typedef struct {
  const char *name;            /* Stable, for scripts: "critical-path". */
  const char *title, *summary; /* Marked with N_(). */
  const SlOptionSpec *options; /* May be NULL. */
  gboolean compares_runs;
  /* Either may be NULL. A trace that cannot fill the view gives SL_ERROR_NOT_MEASURABLE. */
  SlTable *(*tabulate)(const SlRequest *request, GError **error);
  gboolean (*draw)(const SlRequest *request, SlScene *scene, GError **error);
} SlView;

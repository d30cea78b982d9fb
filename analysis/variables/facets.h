/* The ways in which the uses of one variable can be split. */
#pragma once

#include "analysis/variables/breakdown.h"
#include "analysis/variables/positions.h"
#include "core/options.h"

/* With the key of each. */
typedef enum {
  SL_FACET_LINE,      /* sl_line_key_of() */
  SL_FACET_CALLPATH,  /* A path, and 0; or for a heap site SL_NONE, and the string id of its call path. */
  SL_FACET_THREAD,    /* Its index in the trace. */
  SL_FACET_ITERATION, /* Its number. */
  SL_FACET_LEVEL,     /* SlMemoryLevel */
  SL_FACET_LATENCY,   /* A class of latencies: see sl_latency_class_start(). */
  SL_FACET_INDEX,     /* One of the first bins. */
  SL_FACET_SLICE,     /* One of the first bins, and one of the second. */
  SL_FACET_NODE,      /* See partners.h. */
  SL_FACET_PROCESS,
} SlFacet;

/* A plane of the coordinates. */
typedef struct {
  SlPosition axes[2], normal;
  gint64 layer; /* The coordinate along the normal; negative to sum over all. */
} SlCut;

typedef struct {
  SlFacet facet;
  SlMeasure measure;        /* What groups are ranked and drawn by. */
  SlMeasures measures;      /* All that its source gives. */
  const SlOptions *options; /* Choose the loop. */
  SlCut cut;
} SlFacetQuery;

typedef struct {
  SlBreakdown *breakdown; /* Never without groups. */
  SlBins bins[2];
  gboolean has_layers; /* Of a slice: samples have a third coordinate. */
} SlFacetResult;

/* Fails with SL_ERROR_NOT_MEASURABLE where no use has such a key. For workers. */
gboolean sl_split_by_facet(const SlScope *scope, const SlFacetQuery *query, SlFacetResult *result,
                           GError **error);

/* Classes grow by a factor of 2^(1/4). The least latency of one is the end of the class before. */
guint64 sl_latency_class_start(guint64 latency_class);

/* An SlKeyFunc: the file's string id above 32 bits of the line, as the key's first part. */
gboolean sl_line_key_of(const SlUse *use, gconstpointer unused, SlKey *key);

static inline const char *sl_line_key_file(const SlTrace *trace, SlKey key) {
  return sl_definitions_string(trace->definitions, (guint32)(key.first >> 32));
}

static inline guint32 sl_line_key_line(SlKey key) {
  return (guint32)key.first;
}

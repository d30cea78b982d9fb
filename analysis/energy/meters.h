/* The meters of each node, each once, however many ranks have read it. docs/energy.md gives the rules. */
#pragma once

#include "analysis/counters/steps.h"
#include "store/trace/filter.h"

/* What a meter measured between two readings. */
typedef struct {
  SlRange range;
  double joules;
} SlEnergyStep;

typedef struct {
  guint32 node; /* In SlMeters. */
  guint32 counter;
  const char *source; /* The name of its location, or NULL. */
  SlEnergyDomain domain;
  gboolean is_counted; /* FALSE if another meter includes it, or measures the same. */
  guint n_copies;
  gboolean copies_differ;
  guint64 n_resets;
  GArray *steps; /* SlEnergyStep, in time order and disjoint. */
} SlMeter;

typedef struct {
  guint32 id;        /* In the definitions. SL_NONE stands for all processes whose node is not recorded. */
  GArray *processes; /* guint32: their indices. */
  guint first_meter, n_meters;
} SlMeteredNode;

typedef struct {
  GArray *nodes;  /* SlMeteredNode: all that run a process, also those without a meter. */
  GArray *meters; /* SlMeter, node by node. */
} SlMeters;

/* `patterns`, one a line, choose the counters that are counted; NULL leaves that to their domains. Lives as
 * long as the trace. Fails with SL_ERROR_NOT_MEASURABLE where there is no meter. For workers. */
const SlMeters *sl_meters_get(const SlTrace *trace, const char *patterns, SlJob *job, GError **error);

static inline const SlMeteredNode *sl_metered_node(const SlMeters *meters, guint index) {
  return &g_array_index(meters->nodes, SlMeteredNode, index);
}

static inline const SlMeter *sl_meter_at(const SlMeters *meters, guint index) {
  return &g_array_index(meters->meters, SlMeter, index);
}

/* TRUE for a counter of energy that several threads of a node read, so that their sum means nothing. */
gboolean sl_counter_is_shared_energy(const SlTrace *trace, guint32 counter);
gboolean sl_node_is_selected(const SlTrace *trace, const SlFilter *filter, const SlMeteredNode *node);
/* For people. */
const char *sl_metered_node_name(const SlTrace *trace, const SlMeteredNode *node);

typedef struct {
  double joules, watts; /* NaN where it measured nothing. */
  double seconds;       /* That its readings cover. */
  guint64 n_steps;
} SlMeterTotal;

SlMeterTotal sl_meter_total(const SlTrace *trace, const SlMeter *meter, SlRange range);
/* The mean power of all counted meters together, over the whole run. */
double sl_meters_mean_power(const SlTrace *trace, const SlMeters *meters);

/* What a variable can be weighed by. docs/variables.md defines each. */
#pragma once

#include "store/trace/records.h"

/* In the order of preference: a ranking goes by the first that its trace has. */
typedef enum {
  SL_MEASURE_COST,
  SL_MEASURE_SAMPLES,
  SL_MEASURE_BLAME,  /* In time samples. */
  SL_MEASURE_DIRECT, /* The part of the blame that comes through no other variable. */
  SL_MEASURE_MOVED,  /* Bytes read and written. */
  SL_MEASURE_ALLOCATED,
  SL_MEASURE_READ,
  SL_MEASURE_WRITTEN,
  SL_MEASURE_REMOTE, /* Bytes moved between processes. */
  SL_MEASURE_OPERATIONS,
  SL_MEASURE_WAITING, /* In ticks. */
  SL_MEASURE_PEAK,
  SL_MEASURE_LEAKED,
  SL_MEASURE_ALLOCATIONS,
  SL_N_MEASURES
} SlMeasure;

/* A set of measures, one bit each. */
typedef guint32 SlMeasures;

#define SL_MEASURE_BIT(measure) (1U << (measure))

static inline gboolean sl_measures_have(SlMeasures measures, SlMeasure measure) {
  return (measures & SL_MEASURE_BIT(measure)) != 0;
}

/* `measures` must not be empty. */
static inline SlMeasure sl_measures_first(SlMeasures measures) {
  return (SlMeasure)g_bit_nth_lsf(measures, -1);
}

typedef struct {
  guint64 amounts[SL_N_MEASURES];
  guint64 by_level[SL_MEASURE_SAMPLES + 1][SL_N_LEVELS]; /* Cost and samples. */
  guint64 timed_samples;                                 /* The samples that have a latency. */
  guint64 unsure_samples;                                /* See SlBlame. */
  guint64 ram_samples, remote_samples;                   /* See sl_access_locality(). */
} SlWeights;

static inline gboolean sl_measure_has_levels(SlMeasure measure) {
  return measure <= SL_MEASURE_SAMPLES;
}

typedef enum { SL_ACCESS_NOT_PLACED, SL_ACCESS_LOCAL, SL_ACCESS_REMOTE } SlAccessLocality;

/* Whether an access went to the RAM of its own NUMA node. One that a cache served went to neither. */
static inline SlAccessLocality sl_access_locality(const SlAccess *access) {
  if (access->level == SL_LEVEL_UNKNOWN && access->node != G_MAXUINT8 && access->home != G_MAXUINT8)
    return access->node == access->home ? SL_ACCESS_LOCAL : SL_ACCESS_REMOTE;
  return access->level == SL_LEVEL_LOCAL_RAM    ? SL_ACCESS_LOCAL
         : access->level == SL_LEVEL_REMOTE_RAM ? SL_ACCESS_REMOTE
                                                : SL_ACCESS_NOT_PLACED;
}

/* Of the bytes moved between processes, or without those of the samples that went to RAM. NaN for neither. */
double sl_weights_remote_share(const SlWeights *weights, SlMeasures measures);

/* Delay costs: all waiting, charged to the call paths and threads whose excess work caused it. */
#pragma once

#include "analysis/waits/waits.h"
#include "store/trace/filter.h"

/* Costs are in ticks. */
typedef struct {
  guint32 path, thread;
  double short_term;    /* Waiting that it caused directly. */
  double long_term;     /* Waiting that those waits went on to cause. */
  SlRange worst;        /* The stretch of the thread in which it cost most, */
  double worst_cost;    /* and that cost. */
  guint32 first_effect; /* Private: counted from 1. */
} SlCause;

/* The part of a cause's costs that began with waits of one pattern in one call path. */
typedef struct {
  guint32 path, thread;
  guint32 waiting_path;
  SlPattern pattern;
  double cost;
  double inferred; /* Of that cost. */
  SlRange worst;
  double worst_cost;
  guint32 next; /* Private: the cause's next effect, counted from 1. */
} SlEffect;

typedef struct {
  GArray *causes;  /* SlCause, by path and thread. */
  GArray *effects; /* SlEffect, in no particular order. */
  SlTicks waiting;
  double unexplained; /* With all costs, this sums to `waiting`. */
} SlCosts;

/* Explains the waiting within the filter's time windows, on whichever thread. A filter that excludes
 * a thread stands for its whole range there, since a cause is most often on another thread than its wait.
 * The result for a whole trace is computed once. For workers only; fails only if the job is cancelled. */
SlCosts *sl_costs_find(const SlTrace *trace, const SlFilter *filter, SlJob *job, GError **error);
void sl_costs_unref(SlCosts *costs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlCosts, sl_costs_unref)

/* Every source of evidence in one shape, so that each analysis of variables is written once. */
#pragma once

#include "analysis/variables/inventory.h"
#include "store/trace/filter.h"

#include <math.h>

/* What a result is about. */
typedef struct {
  const SlTrace *trace;
  const SlInventory *inventory;
  const SlFilter *filter;
  guint32 variable; /* With those below it; SL_NONE for all. */
  SlJob *job;
} SlScope;

/* One record about a variable. What it cannot tell is SL_NONE, SL_NO_TIME or NULL. */
typedef struct {
  guint32 variable;
  guint32 container; /* It counts toward the variables above its own, up to but without this one. */
  const SlThread *thread;
  SlTicks time;
  guint32 path; /* See sl_use_path(). */
  guint32 file, line;
  guint32 target;   /* The number of the process whose memory was put to or got from. */
  guint32 upcoming; /* A variable that is visited soon, for prefetching. */
  guint64 amounts[SL_N_MEASURES];
  const SlAccess *access;
  const SlBlock *block; /* That was accessed or allocated. */
  const SlHeapSite *site;
  const SlBlame *blame; /* Of a time sample that blames any; `variable` is one of them. */
} SlUse;

typedef void (*SlUseFunc)(const SlUse *use, gpointer data);

#define SL_ALL_MEASURES (SL_MEASURE_BIT(SL_N_MEASURES) - 1)

/* Visits the uses within the scope, in no particular order, from the sources that give any of `measures`.
 * No use has a peak: that is no sum. FALSE if the job was cancelled. For workers. */
gboolean sl_uses_visit(const SlScope *scope, SlMeasures measures, SlUseFunc visit, gpointer data,
                       GError **error);

/* What the trace can tell of the scope's variable, or of any. */
SlMeasures sl_scope_measures(const SlScope *scope);
gboolean sl_scope_has_variable(const SlScope *scope, guint32 variable);

/* The call path that made the use; for a sample, the one its thread was in. SL_NONE outside any call. */
guint32 sl_use_path(const SlUse *use);

/* A time sample as a use of one of the variables that it blames. */
SlUse sl_use_of_blamed(const SlUse *use, guint index);

void sl_weights_add(SlWeights *weights, const SlUse *use);

/* Boyer and Moore's vote: it ends on the variable with more than half of the votes, wherever there is one. */
typedef struct {
  guint32 variable, lead;
} SlVote;

static inline void sl_vote_for(SlVote *vote, guint32 variable) {
  if (vote->lead == 0)
    vote->variable = variable;
  vote->lead = vote->variable == variable ? vote->lead + 1 : vote->lead - 1;
}

/* Which of `n_steps` equal steps of `range` a time lies in; the range's end belongs to the last. */
static inline guint sl_step_of(SlRange range, guint n_steps, SlTicks time) {
  double fraction =
      (double)(CLAMP(time, range.from, range.to) - range.from) / (double)MAX(range.to - range.from, 1);
  return MIN((guint)(fraction * n_steps), n_steps - 1);
}

static inline SlRange sl_step_range(SlRange range, guint n_steps, guint step) {
  double length = (double)sl_range_length(range) / n_steps;
  return (SlRange){range.from + (SlTicks)ceil(step * length),
                   range.from + (SlTicks)ceil((step + 1) * length)};
}

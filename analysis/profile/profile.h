/* The call-path profile of the threads and times that pass a filter, and how it spreads over processes. */
#pragma once

#include "store/trace/filter.h"

typedef enum { SL_PROFILE_BY_PATH, SL_PROFILE_BY_REGION } SlProfileKey;

typedef struct {
  guint64 visits;
  SlTicks exclusive;
  SlTicks inclusive; /* Of a region, a recursive nest counts once. */
  /* The least and the most that one process has: inclusive time of a path, exclusive time of a region. */
  SlTicks least, most;
  guint32 busiest;     /* The index of the first process that has the most. */
  guint32 n_processes; /* Those in which it occurs. With 0, the row is not part of the profile. */
} SlProfileRow;

typedef struct {
  SlProfileKey key;
  guint32 n_rows;
  SlProfileRow *rows;  /* By path or by region. */
  guint32 n_processes; /* Those with a thread that passes the filter. */
  SlTicks total;       /* All exclusive time. */
  SlTicks outside;     /* Of the time between the threads' first and last records, what is in no call. */
} SlProfile;

/* Fails only if the job is cancelled. */
SlProfile *sl_profile_new(const SlTrace *trace, const SlFilter *filter, SlProfileKey key, SlJob *job,
                          GError **error);
void sl_profile_free(SlProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlProfile, sl_profile_free)

/* The time that `least` and `most` are about, summed over the processes. */
static inline SlTicks sl_profile_weight(const SlProfile *profile, const SlProfileRow *row) {
  return profile->key == SL_PROFILE_BY_PATH ? row->inclusive : row->exclusive;
}

/* 1 - mean / most: the part of the busiest process's time that an even spread would save. NaN without time.
 */
double sl_profile_imbalance(const SlProfile *profile, const SlProfileRow *row);

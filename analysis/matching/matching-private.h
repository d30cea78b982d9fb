/* The steps of sl_matching_get(), and what they store for each process. */
#pragma once

#include "analysis/matching/matching.h"
#include "analysis/matching/queues.h"
#include "store/cache/results.h"

typedef struct {
  guint32 init_call, finalize_call;
  SlTicks finalize_enter;
} SlMpiCalls;

typedef struct {
  SlMpiCalls calls;
  guint64 n_clock_errors;
  SlTicks skew;
  guint32 n_received, n_sent; /* Those that are matched. */
  guint32 n_doubtful, n_unmatched_collectives;
} SlMatchingFacts;

typedef struct {
  guint32 first_member, n_members;
  guint16 kind, all_overlap;
} SlStoredInstance;

enum {
  SL_MATCHED_FACTS,
  SL_MATCHED_RECEIVES, /* SlRecordRef, for each send. */
  SL_MATCHED_SENDS,
  SL_MATCHED_ARRIVALS,
  SL_MATCHED_MEMBERSHIPS,
  SL_MATCHED_INSTANCES,
  SL_MATCHED_MEMBERS,
  SL_N_MATCHED_TABLES
};

extern const SlResultKind sl_matching_results;

/* Takes `results`. NULL if they need checks and fail them. */
SlMatching *sl_matching_load(const SlTrace *trace, SlResults *results);
void sl_matching_free(SlMatching *matching);

SlMpiCalls sl_find_mpi_calls(const SlTrace *trace, const SlProcess *process);
/* TRUE if each process that belongs to MPI has its `finalize_call`. */
gboolean sl_all_members_finalize(const SlTrace *trace, const SlMatching *matching);

/* Each of these makes its tables for one process, and adds to its facts. */
void sl_match_messages(const SlTrace *trace, const SlQueues *sends, const SlQueues *receives,
                       const SlProcess *process, GArray **tables, SlMatchingFacts *facts);
typedef struct SlAllSeries SlAllSeries;
void sl_match_collectives(const SlTrace *trace, const SlAllSeries *all, const SlProcess *process,
                          GArray **tables, SlMatchingFacts *facts);

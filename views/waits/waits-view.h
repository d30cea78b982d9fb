/* Who waits, where, and in which pattern. */
#pragma once

#include "analysis/waits/summary.h"
#include "views/view.h"

extern const SlView sl_waits_view;

/* What its table and its figure share. */

typedef enum {
  SL_WAITS_BY_SUMMARY,
  SL_WAITS_BY_PATTERN,
  SL_WAITS_BY_LOCALITY,
  SL_WAITS_BY_LOCATION,
  SL_WAITS_BY_INSTANCE,
} SlWaitsBy;

typedef struct {
  const SlTrace *trace;
  const SlWaits *waits;
  SlWaitsBy by;
  SlWaitQuery query;
  GArray *groups;
  SlWaitSum patterns[SL_N_PATTERNS];
  SlTicks waiting, unexplained;
  double thread_time; /* The range, times the threads: what a share is taken of. */
} SlWaitsReport;

SlTable *sl_waits_table(const SlWaitsReport *report, guint limit);
void sl_waits_figure(const SlWaitsReport *report, const SlRequest *request, SlScene *scene);
/* "1.25 s of waiting, 12.5 % of the threads' time". */
char *sl_waits_headline(const SlWaitsReport *report);
/* Says how much more may be waiting. NULL where that is next to nothing. */
char *sl_waits_doubt(const SlWaitsReport *report);
/* Says which call paths idleness is listed under. NULL where no such rows are shown. */
const char *sl_waits_idleness_note(const SlWaitsReport *report);

/* How an import makes the builder of a process, and takes its result. */
#pragma once

#include "store/trace/builder.h"
#include "store/trace/process-store.h"

typedef struct SlWave SlWave;

enum { SL_N_SPARE_TABLES = 7 };

/* The largest arrays of a builder, for the next on the same worker: fresh memory costs a fault for each page.
 * All zeros at first. */
typedef struct {
  GArray *tables[SL_N_SPARE_TABLES], *request_steps;
} SlSpares;

void sl_spares_clear(SlSpares *spares);

typedef struct {
  const SlDefinitions *definitions;
  SlSpool *spool;
  gboolean packs_records;
  SlProblems *problems;
  guint32 number, node;
  const char *name;
  SlSpares *spares; /* May be NULL. */
  guint n_workers;  /* For its threads. */

  /* Of a branch: see side-by-side.c. */
  const SlBuilder *trunk;
  SlWave *wave;
  guint location;
} SlBuilderSetup;

SlBuilder *sl_builder_new(const SlBuilderSetup *setup);
/* Whether calls have nested deeper than SL_MOST_CALL_DEPTH. */
gboolean sl_builder_is_too_deep(const SlBuilder *builder);
/* NULL if the process has no records. */
SlProcessStore *sl_builder_finish(SlBuilder *builder);
void sl_builder_free(SlBuilder *builder);

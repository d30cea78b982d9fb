/* A change to the recorded program, for a replay to try. */
#pragma once

#include "analysis/matching/matching.h"
#include "analysis/replay/work-clock.h"

/* As users write it; with a line for each item; each text may be NULL. docs/efficiency.md gives the syntax.
 */
typedef struct {
  const char *scale;         /* "solve=0.5\noutput=0" */
  const char *balance;       /* "solve" */
  const char *drop_messages; /* "tag=7\nmax-bytes=64" */
  gboolean has_ideal_network;
  gboolean balances_threads; /* Those of each process, and not the processes. */
} SlScenarioText;

typedef struct SlScenario SlScenario;

/* Fails with SL_ERROR_USAGE. The trace must outlive it. */
SlScenario *sl_scenario_new(const SlTrace *trace, const SlScenarioText *text, GError **error);

/* One change, as a finding proposes it. */
typedef struct {
  guint32 region;        /* With all others of its name. SL_NONE for the time outside any call. */
  gboolean is_exclusive; /* What it calls stays as it is. */
  enum { SL_REMEDY_SCALE, SL_REMEDY_BALANCE, SL_REMEDY_BALANCE_THREADS } kind;
  double factor;
  const SlRegion *caller; /* Unless NULL, only the calls that this one makes are scaled. */
} SlRemedy;

SlScenario *sl_scenario_of_remedy(const SlTrace *trace, const SlRemedy *remedy);
/* The calls of that path no longer wait for a GPU. */
SlScenario *sl_scenario_without_sync(const SlTrace *trace, guint32 path);
void sl_scenario_free(SlScenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlScenario, sl_scenario_free)

/* How fast each call path now runs. */
SlPaceRule sl_scenario_pace_rule(const SlScenario *scenario);
gboolean sl_scenario_has_ideal_network(const SlScenario *scenario);
/* Such a path, or SL_NONE. */
guint32 sl_scenario_dropped_sync(const SlScenario *scenario);
gboolean sl_scenario_drops_any(const SlScenario *scenario);
/* For a scenario that drops any. Called from several threads. */
gboolean sl_scenario_drops(const SlScenario *scenario, const SlMessage *message);

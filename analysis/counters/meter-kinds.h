/* Which counters measure energy or power, in what unit, and of which part of a node. Known by their units and
 * names, as docs/energy.md lists them. */
#pragma once

#include "store/trace/definitions.h"

typedef struct {
  double scale; /* To joules or watts. 0 for a counter that is no meter. */
  gboolean is_power;
} SlMeterKind;

SlMeterKind sl_meter_kind_of(const SlCounter *counter);

/* The outermost first. */
typedef enum {
  SL_DOMAIN_NODE,
  SL_DOMAIN_HOST, /* A node without its GPUs. */
  SL_DOMAIN_PACKAGE,
  SL_DOMAIN_CORES, /* Any part of a package. */
  SL_DOMAIN_MEMORY,
  SL_DOMAIN_GPU,
  SL_DOMAIN_UNKNOWN,
  SL_N_DOMAINS,
} SlEnergyDomain;

/* By the name of a counter or of its location, which may be NULL. */
SlEnergyDomain sl_energy_domain_of(const char *name);
/* Stable, for scripts. */
const char *sl_energy_domain_name(SlEnergyDomain domain);

/* What a running total of energy gained if its register wrapped around between two readings, or NaN if it
 * was reset. `usual` is what it gains in that time otherwise. All are in the counter's own unit. */
double sl_energy_across_wrap(SlMeterKind kind, double before, double after, double usual);

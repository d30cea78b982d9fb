/* The parts of the energy view. */
#pragma once

#include "analysis/energy/energy.h"
#include "views/view.h"

/* "1.25 kJ". */
char *sl_format_joules(double joules);
/* "The meters measured 1.25 kJ, at 310 W. Of that, 120 J (9.6 %) went into waiting." */
char *sl_energy_headline(const SlEnergy *energy);
/* NULL-terminated sentences on what the energy leaves out or may get wrong. Most often none. */
GStrv sl_energy_doubts(const SlRequest *request, const SlMeters *meters);
/* What the energy is that of, and how it is shared. */
void sl_note_sharing(SlTable *table, const SlMeters *meters);

/* The power at which a what-if saves energy, or NaN where the trace has no meter. */
double sl_whatif_watts(const SlRequest *request);
/* The energy that `saved` less time saves, with its assumption. NULL without meters or a saving. */
char *sl_whatif_energy_sentence(const SlRequest *request, SlTicks saved);

SlTable *sl_meters_table(const SlRequest *request, const SlMeters *meters);

/* The events that are numbers: hardware counters, resource use, and the program's own types. */
#pragma once

#include "importers/paraver/prv.h"

typedef struct SlPrvCounters SlPrvCounters;

SlPrvCounters *sl_prv_counters_new(const SlPrv *prv);
void sl_prv_counters_free(SlPrvCounters *counters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlPrvCounters, sl_prv_counters_free)

/* Once the thread's events are in time order. */
void sl_prv_add_counters(SlPrvCounters *counters, const SlPrvThread *thread);

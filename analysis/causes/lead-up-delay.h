/* The delay of a wait that involves a GPU or gloo. Between ranks, the two lead-ups are compared. Within one,
 * the cause is what the partner's lead-up holds meanwhile. */
#pragma once

#include "analysis/causes/delay.h"

typedef struct SlLeadUpMeter SlLeadUpMeter;

SlLeadUpMeter *sl_lead_up_meter_new(const SlTrace *trace, const SlWaits *waits);
void sl_lead_up_meter_free(SlLeadUpMeter *meter);

/* As sl_delay_measure(). */
SlDelay sl_lead_up_measure(SlLeadUpMeter *meter, const SlWait *wait, GArray *excesses);

/* Adds the thread's waiting within `stretch` to the delay and its excesses. */
void sl_delay_add_waiting(SlDelay *delay, const SlWaits *waits, const SlThread *thread, SlRange stretch,
                          GArray *excesses);

static inline gboolean sl_pattern_has_lead_up(SlPattern pattern) {
  SlFamily family = sl_pattern_family(pattern);
  return family == SL_FAMILY_DEVICE || family == SL_FAMILY_CCL || pattern == SL_PATTERN_IDLE_DEVICE;
}
